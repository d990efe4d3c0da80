"""`cavp`."""

import argparse
from collections import Counter
from itertools import groupby

from ..cavp import CannotRun, run_case
from ..errors import InputError
from ..formats.cavp import load_cases
from . import WRONG, boards


def cavp_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="SigVer, SigGen or ECC CDH files")
    boards.add_board(parser)
    boards.add_protection(parser)


def cavp_command(args: argparse.Namespace) -> int:
    cases = [(path, case) for path in args.files for case in load_cases(path)]
    total: Counter[str] = Counter()
    with boards.open_board(args) as board:
        for (path, section), group in groupby(cases, lambda item: (item[0], item[1].section)):
            counts: Counter[str] = Counter()
            excuse = ""
            for _, case in group:
                try:
                    if failure := run_case(board, case):
                        print(f"{case.where}: FAILED: {failure}")
                    counts["failed" if failure else "ok"] += 1
                except CannotRun as cause:
                    counts["skipped"] += 1
                    excuse = f" ({cause})"
            tally = ", ".join(f"{outcome} {count}" for outcome, count in counts.items())
            print(f"{path} [{section}]: {tally}{excuse}", flush=True)
            total += counts
    if total["skipped"]:
        print(f"{total['skipped']} skipped")
    print(f"{total['ok']} passed, {total['failed']} failed")
    if not total["ok"] + total["failed"]:
        raise InputError("the board can run none of these cases")
    return WRONG if total["failed"] else 0
