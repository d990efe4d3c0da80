"""ECCOP_FULL=1 adds to the tests what would take CI too long."""

import os

FULL = bool(os.environ.get("ECCOP_FULL"))
