"""`python -m eccop` is the `eccop` command."""

import sys

from .cli import main

sys.exit(main())
