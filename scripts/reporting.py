"""The command line that the report scripts share."""

import argparse
import sys
from collections.abc import Callable
from pathlib import Path

from eccop import EccopError
from eccop.bench.report import page_with_block
from eccop.cli import describe
from eccop.files import write_output
from eccop_sim import SimError


def publish(report: Callable[..., str], command: str, description: str, *paths: str) -> None:
    """Prints the report, and puts it into the part of a page that `command` writes.

    `paths` names the report's own arguments, which come before the page.
    """
    parser = argparse.ArgumentParser(description=description)
    for name in paths:
        parser.add_argument(name, type=Path)
    parser.add_argument("page", nargs="?", type=Path, help="also put the tables into this page")
    arguments = vars(parser.parse_args())
    try:
        if page := arguments.pop("page"):
            page_with_block(page, command, "")  # which fails now, and not after the work
        print(text := report(**arguments))
        if page:
            write_output(page, page_with_block(page, command, text))
    except (EccopError, OSError, SimError) as error:
        sys.exit(f"error: {describe(error)}")
