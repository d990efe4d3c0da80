"""The package's exceptions. Each message is one line that names the cause."""


class EccopError(Exception):
    """The base of every error raised on purpose. `status` names a board's refusal."""

    def __init__(self, message: str, status: str | None = None) -> None:
        super().__init__(message)
        self.status = status


class InputError(EccopError, ValueError):
    """A file, key, curve or option cannot be used."""


class SourceError(InputError):
    """A mistake in a program. The message is `file:line:column: error: cause`."""


class VerificationError(EccopError):
    """A signature, tag or check is wrong."""


class BoardError(EccopError):
    """The board cannot be reached, or failed."""
