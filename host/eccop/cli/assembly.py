"""`eccop asm`, `disasm` and `check`."""

import argparse
import contextlib
import json
from collections.abc import Iterator
from pathlib import Path

from eccop_asm import AsmError, Program, disassemble, formats
from eccop_asm.check import Checker, Report, Result
from eccop_asm.check.picture import STRIP_CLOCKS, draw
from eccop_isa.curves import CURVES

from ..errors import InputError, SourceError
from ..files import STANDARD_STREAM, write_output
from ..programs import PROGRAMS, curve_contract, library, needs_scheme
from ..scheme_entries import fitted
from . import WRONG, boards, options, say
from .outputs import add_force, add_output, check_output

_DRAWN_CLOCKS = 6 * STRIP_CLOCKS


@contextlib.contextmanager
def source_errors() -> Iterator[None]:
    try:
        yield
    except AsmError as error:
        raise SourceError(str(error)) from None


def add_source(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="SOURCE", help="assembly, or words in .hex or .bin")
    parser.add_argument(
        "-I",
        "--include",
        action="append",
        default=[],
        metavar="FOLDER",
        help="where to look for included files, before the shipped programs",
    )


def _input(path: str) -> str:
    return "/dev/stdin" if path == STANDARD_STREAM else path


def load(path: str, args: argparse.Namespace) -> Program:
    beside = ["."] if path == STANDARD_STREAM else []
    with source_errors():
        program = formats.load_program(_input(path), [*beside, *args.include, PROGRAMS])
    for warning in program.warnings:
        say(str(warning))
    return program


def _write(path: str, data: bytes | str, program: Program, force: bool) -> None:
    check_output(path, program.sources, force=force)
    write_output(path, data)


def asm_options(parser: argparse.ArgumentParser) -> None:
    add_source(parser)
    add_output(parser, "WORDS", required=False)
    parser.add_argument(
        "--format",
        choices=formats.FORMATS,
        help="the default is bin for a .bin file, c for a .h file, and else hex",
    )
    parser.add_argument("--prefix", help="of a C header's names; the default is the source's name")


def asm_command(args: argparse.Namespace) -> None:
    program = load(args.source, args)
    form = args.format or formats.format_of(args.output) or "hex"
    with source_errors():
        data = formats.render(program, form, args.prefix or Path(args.source).stem)
    _write(args.output, data, program, args.force)


def disasm_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("words", metavar="WORDS", help="hex, or binary if it ends in .bin")
    add_output(parser, "SOURCE", required=False)


def disasm_command(args: argparse.Namespace) -> None:
    read = formats.read_binary if formats.format_of(args.words) == "bin" else formats.read_hex
    with source_errors():
        program = read(_input(args.words))
    _write(args.output, disassemble(program.words, program.origin), program, args.force)


def _assumption(text: str) -> tuple[str, int]:
    name, _, value = text.partition("=")
    try:
        return name.strip(), int(value, 0)
    except ValueError:
        raise argparse.ArgumentTypeError(f"expected NAME=NUMBER, not {text!r}") from None


def check_options(parser: argparse.ArgumentParser) -> None:
    add_source(parser)
    options.add_build(parser)
    boards.add_curve(parser, by_name=True)
    boards.add_protection(parser)
    parser.add_argument("--routine", metavar="NAME", help="check and draw only this routine")
    parser.add_argument(
        "--assume",
        action="append",
        default=[],
        type=_assumption,
        metavar="NAME=N",
        help="the value of an input counter, or of length, in place of the source's",
    )
    parser.add_argument("--svg", metavar="FILE", help="draw the schedule of the first routine")
    add_force(parser)
    parser.add_argument(
        "--from",
        dest="first",
        type=int,
        default=0,
        metavar="CLOCK",
        help=f"the first of the {_DRAWN_CLOCKS} clocks that are drawn",
    )
    options.add_json(parser)


def check_command(args: argparse.Namespace) -> int:
    inputs = boards.check_inputs(args, args.source)
    program = load(args.source, args)
    if args.svg:
        check_output(args.svg, [*inputs, *program.sources], force=args.force)
    curve, width, is_scheme = boards.given_curve(args), args.build.width, needs_scheme(program)
    level = args.protection if is_scheme else "none"
    given = curve_contract(curve, level, width, is_scheme) if curve else None
    with source_errors():
        libraries = [library()] if program.calls_outside else []
        if is_scheme:
            libraries = [fitted(library(), curve or CURVES["P-256"], level, width)]
        checker = Checker(program, args.build, libraries, dict(args.assume), given)
        routines = [checker.routine(args.routine)] if args.routine else None
    report = checker.check(routines)
    if not report.results:
        raise InputError(f"{args.source}: there are no words to check")
    if args.svg:
        routine = (routines or checker.entries)[0]
        clocks = range(args.first, args.first + _DRAWN_CLOCKS)
        title = f"{Path(args.source).name}, {routine.name}, on {args.build.name}"
        picture = draw(checker.issues(routine, clocks), args.build, title, clocks)
        write_output(args.svg, picture)
    for finding in report.findings:
        say(str(finding))
    if args.svg != STANDARD_STREAM:
        print(_as_json(report, args) if args.json else _as_table(report, args))
    return WRONG if report.findings else 0


def _as_json(report: Report, args: argparse.Namespace) -> str:
    routines = {
        result.name: {
            "passed": not result.findings,
            "cycles": result.cycles and {"low": result.cycles[0], "high": result.cycles[1]},
            "stack": result.depth,
        }
        for result in report.results
    }
    return json.dumps(
        {
            "build": args.build.name,
            "routines": routines,
            "unreached": report.unreached,
            "errors": [str(finding) for finding in report.findings],
        }
    )


def _as_table(report: Report, args: argparse.Namespace) -> str:
    rows = [("routine", "check", "stack", f"cycles on {args.build.name}")]
    rows += [
        (result.name, "FAILED" if result.findings else "ok", str(result.depth), _cycles(result))
        for result in report.results
    ]
    width = max(len(row[0]) for row in rows)
    lines = [f"{a:<{width}}  {b:<6}  {c:<5}  {d}" for a, b, c, d in rows]
    if report.unreached:
        lines.append(f"not reached, and so not checked: {', '.join(report.unreached)}")
    return "\n".join(lines)


def _cycles(result: Result) -> str:
    if result.cycles is None:
        return "-"
    low, high = result.cycles
    return str(low) if low == high else f"{low} to {high}"
