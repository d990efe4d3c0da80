"""Settings for all tests."""

import os

os.environ.setdefault("ECCOP_CFLAGS", "-Werror")
