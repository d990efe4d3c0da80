"""What can go wrong in building or running a simulated board."""


class SimError(Exception):
    """A board cannot be built or run. The text is one line; a note may hold a tool's output."""


class MissingToolError(SimError):
    """This system lacks a tool. The text says how to install it."""
