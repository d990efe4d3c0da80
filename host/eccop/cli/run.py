"""`run`: results and cycles come from the board, and only the trace and profile from the model."""

import argparse
import contextlib
import json
import secrets
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from eccop_asm import Program
from eccop_asm.model import Model
from eccop_asm.reach import overwrite_error
from eccop_isa.curves import Curve
from eccop_isa.instructions import MACHINE, WORDS

from ..errors import InputError, SourceError
from ..files import PathLike, blame, open_output
from ..programs import (
    DEFAULT_TIMEOUT_MS,
    Core,
    ProgramError,
    curve_interface,
    library,
    needs_scheme,
)
from . import assembly, boards
from .options import add_json
from .outputs import add_force, check_output
from .replay import Replay, add_replay

_SEED_REGISTER = MACHINE.registers - 1
_SEED_WORDS = [
    WORDS["seed"].encode(a=_SEED_REGISTER),
    WORDS["addw"].encode(d=_SEED_REGISTER, a=0, b=0),
]


def milliseconds(text: str) -> int:
    if not 0 < int(text) < 1 << 16:
        raise argparse.ArgumentTypeError("it must be 1 to 65535")
    return int(text)


def run_options(parser: argparse.ArgumentParser) -> None:
    assembly.add_source(parser)
    parser.add_argument(
        "--set",
        action="append",
        default=[],
        metavar="NAME=NUMBER",
        help="such as r2=0x1f, f0=1, i3=256 or 'table[5]=7', or by a name that the source gives",
    )
    parser.add_argument("--routine", metavar="NAME", help="call this one, and not the first word")
    parser.add_argument("--seed", action="store_true", help="seed the generator for `random`")
    add_json(parser)
    add_replay(parser)
    parser.add_argument("--vcd", metavar="FILE", help="write the RTL's waveforms (sim only)")
    add_force(parser)
    parser.add_argument(
        "--timeout",
        type=milliseconds,
        default=DEFAULT_TIMEOUT_MS,
        metavar="MS",
        help=f"stop the program after this much of the board's time (default {DEFAULT_TIMEOUT_MS})",
    )
    boards.add_curve(parser, by_name=True)
    boards.add_board(parser)
    boards.add_protection(parser)
    boards.add_stats(parser)


def _setting(text: str, program: Program, curve: Curve | None) -> tuple[str, int]:
    name, _, digits = (part.strip() for part in text.partition("="))
    is_curves = curve and curve_interface(needs_scheme(program)).place(name)
    if not program.place(name) and not is_curves:
        raise InputError(f"--set: there is no register {name!r}, nor such a flag, counter or entry")
    try:
        return name, int(digits, 10 if digits.isdigit() else 0)
    except ValueError:
        raise InputError(f"--set: expected {name}=NUMBER, such as {name}=0x1f") from None


def _entry(program: Program, args: argparse.Namespace) -> int:
    with assembly.source_errors():
        entry = program.routine(args.routine).address if args.routine else program.origin
    if lost := overwrite_error(program, entry, library):
        raise SourceError(str(lost))
    return entry


def _seed(core: Core, model: Model) -> None:
    """From the host, so that the model draws the same numbers."""
    core[_SEED_REGISTER] = model.registers[_SEED_REGISTER] = secrets.randbits(MACHINE.seed_bits)
    core.run(_SEED_WORDS)
    for word in _SEED_WORDS:
        model.push(word)


def _located(error: ProgramError, program: Program, args: argparse.Namespace) -> InputError:
    index = -1 if error.address is None else error.address - program.origin
    if 0 <= index < len(program.locations):
        return SourceError(f"{program.locations[index]}: error: {error}", error.status)
    hint = "; --timeout allows more" if error.status == "timeout" else ""
    return InputError(f"{args.source}: {error}{hint}", error.status)


@contextlib.contextmanager
def _waveforms(args: argparse.Namespace, inputs: list[PathLike]) -> Iterator[Path | None]:
    """A file for the simulator to write. It is also kept if the core stops the program."""
    if args.vcd is None:
        yield None
        return
    check_output(args.vcd, inputs, force=args.force)
    stopped = None
    with open_output(args.vcd) as target, tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "run.vcd")
        try:
            yield path
        except InputError as error:
            if error.status != "program":
                raise
            stopped = error
        with path.open("rb") as file:
            shutil.copyfileobj(file, target)
    if stopped:
        raise stopped


def _as_json(registers: list[int], cycles: int, r_bits: int) -> dict[str, Any]:
    values = {f"r{number}": hex(value) for number, value in enumerate(registers)}
    return {"registers": values, "cycles": cycles, "r_bits": r_bits}


def _as_lines(registers: list[int], cycles: int, r_bits: int, program: Program) -> Iterator[str]:
    names = {number: f" ({name})" for name, number in reversed(program.registers.items())}
    for number, value in enumerate(registers):
        if value and number > 1:
            yield f"r{number}{names.get(number, '')} = {value:#x}"
    yield f"{cycles} cycles, R = 2^{r_bits}; the other registers are 0"


def run_command(args: argparse.Namespace) -> None:
    inputs = boards.check_inputs(args, args.source)
    program = assembly.load(args.source, args)
    entry = _entry(program, args)
    curve = boards.given_curve(args)
    if (is_scheme := needs_scheme(program)) and curve is None:
        raise InputError(f"{args.source} calls entries that need --curve or --curve-file")
    settings = [_setting(text, program, curve) for text in args.set]
    with (
        _waveforms(args, [*inputs, *program.sources]) as vcd,
        boards.open_board(args, curve, vcd=vcd) as board,
        board.core(curve, scheme=is_scheme) as core,
    ):
        model = Model(board.info.build)
        replay = Replay(program, core, model, args)
        core.load(program)
        if args.seed or is_scheme:
            _seed(core, model)
        for name, value in settings:
            with blame("--set"):
                core[name] = value
        replay.copy_state(core, curve, entry)
        try:
            cycles = core.call(entry, args.timeout)
        except ProgramError as error:
            replay.follow(entry, None)
            raise _located(error, program, args) from None
        registers, r_bits = core.registers, core.r_bits
    replay.follow(entry, cycles)
    replay.compare(registers, cycles)
    if args.json:
        print(json.dumps(_as_json(registers, cycles, r_bits) | replay.as_json()))
    else:
        print(*_as_lines(registers, cycles, r_bits, program), *replay.as_table(cycles), sep="\n")
    boards.report(args, cycles)
