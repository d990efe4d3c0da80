"""`bench`: cycles, estimated time and area, beside the published figures."""

import argparse
import json
from pathlib import Path

from ..bench import SECTIONS, report
from ..files import write_output
from ..synth import yosys_version
from .options import add_json, parse_build
from .outputs import add_force, check_output


def bench_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--build",
        type=parse_build,
        action="append",
        default=[],
        metavar="WIDTH-PROFILE",
        help="measure this build instead of the usual ones; may be repeated",
    )
    parser.add_argument(
        "--section", choices=SECTIONS, action="append", help="measure only this; may be repeated"
    )
    parser.add_argument("--page", metavar="FILE.md", help="also write a page, and plots beside it")
    add_force(parser)
    add_json(parser)


def bench_command(args: argparse.Namespace) -> None:
    if args.page:
        check_output(args.page, force=args.force)
    yosys = ".".join(yosys_version().split(".")[:2])
    sections = [SECTIONS[name](args.build) for name in args.section or SECTIONS]
    print(json.dumps(report.as_json(sections)) if args.json else report.as_text(sections, yosys))
    if args.page:
        for plot in (plot for section in sections for plot in section.plots):
            write_output(Path(args.page).with_name(plot.file_name), plot.svg.encode())
        write_output(args.page, report.as_page(sections, yosys).encode())
