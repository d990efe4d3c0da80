"""`bench`: cycles, time and area, beside the published figures."""

import argparse
import json
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from eccop_sim.toolchain import is_at_hand

from ..bench import SECTIONS, calls, headline, report
from ..bench.store import Store
from ..errors import InputError
from ..files import write_output
from ..synth import record
from . import WRONG
from .options import add_json, parse_build
from .outputs import add_force, check_output

_README_BLOCK = "make bench"
_WITHOUT_TOOLS = (
    "The C calls were not measured. `eccop bench --section calls` sets up the MicroBlaze compiler "
    "and QEMU, which they need."
)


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
    parser.add_argument(
        "--calls",
        nargs="?",
        const="",
        metavar="TEXT",
        help="only count the C calls whose names hold TEXT, or all, on a MicroBlaze in QEMU",
    )
    parser.add_argument(
        "--profile", action="store_true", help="with --calls, list the instructions by function"
    )
    parser.add_argument("--page", metavar="FILE.md", help="also write a page, and plots beside it")
    parser.add_argument("--readme", metavar="FILE.md", help="also rewrite the tables in a README")
    parser.add_argument(
        "--data",
        type=Path,
        metavar="FILE.json",
        help="keep the measurements here, and repeat only those whose sources have changed",
    )
    parser.add_argument(
        "--study", action="store_true", help="with --data, repeat the slow K-163 study too"
    )
    parser.add_argument(
        "--check",
        action="store_true",
        help="measure and write nothing, but say whether the routes, data or pages are stale",
    )
    add_force(parser)
    add_json(parser)


def bench_command(args: argparse.Namespace) -> int | None:
    if args.calls is not None:
        return _count_calls(args)
    if args.profile:
        raise InputError("--profile needs --calls")
    if args.check and not args.data:
        raise InputError("--check needs --data")
    for path in filter(None, () if args.check else (args.page, args.readme, args.data)):
        check_output(str(path), force=args.force)
    if args.readme:
        # This fails now, and not after the work.
        report.page_with_block(args.readme, _README_BLOCK, "")
    store = Store.open(args.data, frozen=args.check, studies=args.study)
    store.microblaze = not args.check and ("calls" in (args.section or ()) or is_at_hand())
    sections = [SECTIONS[name](args.build, store) for name in args.section or SECTIONS]
    pages = render(store, sections, args.page, args.readme)
    if args.check:
        findings = list(_stale(store, pages))
        print("\n".join(findings) or f"everything is of today's RTL, {store.rtl}")
        return WRONG if findings else None

    tables = report.as_json(sections)
    print(json.dumps(tables) if args.json else report.as_text(sections, _hashes(store)))
    if not (store.microblaze or args.section):
        print(_WITHOUT_TOOLS, file=sys.stderr)
    for path, text in pages.items():
        write_output(path, text.encode())
    if not (args.build or args.section):
        store.drop_unused()
    return None


def _count_calls(args: argparse.Namespace) -> int | None:
    if args.section or args.page or args.readme or args.data or args.check or args.study:
        raise InputError("--calls goes only with --build, --profile and --json")
    section = calls.chosen(args.build, args.calls, args.profile)
    print(json.dumps(report.as_json([section])) if args.json else report.tables_as_text([section]))
    return None


def _hashes(store: Store) -> list[str]:
    return sorted({store.rtl_of(name) for name in store.used if name.startswith("cycles")})


def render(
    store: Store, sections: Sequence[report.Section], page: str | None, readme: str | None
) -> dict[str, str]:
    """The text of each file."""
    files = {}
    if page:
        plots = (plot for section in sections for plot in section.plots)
        files = {str(Path(page).with_name(plot.file_name)): plot.svg for plot in plots}
        files[page] = report.as_page(sections, _hashes(store))
    if readme:
        files[readme] = report.page_with_block(readme, _README_BLOCK, headline.markdown(store))
    return files


def _stale(store: Store, pages: Mapping[str, str]) -> Iterator[str]:
    for entry in record.best(record.read()).values():
        if entry.rtl != store.rtl:
            yield f"make route: {entry.build} is of RTL {entry.rtl}, and today's is {store.rtl}"
    for name, is_study in store.stale.items():
        yield f"make {'study' if is_study else 'bench'}: {name} is stale"
    for path, text in pages.items():
        if not Path(path).exists() or Path(path).read_bytes() != text.encode():
            yield f"make bench: {path} does not follow from {store.path}"
