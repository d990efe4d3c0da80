"""The `eccop` command: picks the subcommand, and turns errors into one line and an exit status.

The module of subcommand NAME has `NAME_options(parser)` and `NAME_command(args)`, which returns the
exit status or None. Only that module is imported, so start-up stays quick.
"""

import argparse
import contextlib
import importlib
import io
import os
import signal
import sys
import traceback
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NoReturn

from eccop_sim import SimError

from ..errors import EccopError, InputError, SourceError, VerificationError

WRONG, UNUSABLE = 1, 2

# Each subcommand's module in this package, and its summary.
COMMANDS = {
    "demo": ("demo", "go from Brainpool to X448 and back, and show the cycles"),
    "info": ("info", "describe the board and its coprocessor"),
    "curves": ("info", "list the named curves, or check and export your own"),
    "keygen": ("keys", "make a private key"),
    "seal": ("keys", "turn a private key into one that only this board can open"),
    "pubkey": ("keys", "write a key's public half"),
    "csr": ("requests", "make a certificate request"),
    "sign": ("signatures", "sign files with ECDSA or EdDSA"),
    "verify": ("signatures", "check ECDSA or EdDSA signatures"),
    "derive": ("keys", "agree on a secret with ECDH"),
    "encrypt": ("ecies", "encrypt a file with ECIES"),
    "decrypt": ("ecies", "decrypt an ECIES file"),
    "token": ("token", "make a PKCS #11 token, or print its module's path"),
    "cavp": ("cavp", "run NIST's conformance files"),
    "asm": ("assembly", "assemble a program"),
    "disasm": ("assembly", "turn words back into assembly"),
    "check": ("assembly", "check a program for constant time, and count its cycles"),
    "run": ("run", "run a program on the coprocessor"),
    "koblitz": ("koblitz", "self-certified signatures on the K-163 engine"),
    "trng": ("trng", "capture the TRNG's raw samples, to assess its entropy"),
    "sdk": ("sdk", "print the folder for CMake's eccop_DIR"),
    "bench": ("bench", "count cycles, and give time and area"),
    "synth": ("synth", "synthesise a build, and estimate its clock or route it"),
    "completion": ("completion", "print the script that completes commands in a shell"),
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see '{self.prog} --help')")


def _parser(command: Sequence[str]) -> argparse.ArgumentParser:
    """With the options of `command`, a list of at most one name."""
    parser = _Parser(
        prog="eccop",
        description="Elliptic-curve cryptography on the eccop coprocessor.",
        epilog="Exit status: 0 success; 1 a signature, tag or check is wrong; 2 any other failure.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    parser.set_defaults(handler=lambda args: _version() if args.version else parser.print_help())
    subcommands = parser.add_subparsers(metavar="COMMAND", title="commands")
    for name, (module_name, summary) in COMMANDS.items():
        subparser = subcommands.add_parser(
            name,
            help=summary,
            description=f"{summary[0].upper()}{summary[1:]}.",
            allow_abbrev=False,
        )
        if name in command:
            module = importlib.import_module(f".{module_name}", __name__)
            getattr(module, f"{name}_options")(subparser)
            subparser.set_defaults(handler=getattr(module, f"{name}_command"))
    return parser


def _parse(argv: Sequence[str]) -> argparse.Namespace:
    if "_ARGCOMPLETE" in os.environ:  # the shell asks what may follow, and that call exits
        typed = os.environ["COMP_LINE"].split()
        importlib.import_module("argcomplete").autocomplete(_parser(typed[1:2]))
    parser = _parser(argv[:1])
    if argv and argv[0].startswith("-") and set(argv) & set(COMMANDS):
        parser.error("options follow the command")
    return parser.parse_args(argv)


def _version() -> None:
    print("eccop", importlib.import_module("importlib.metadata").version("eccop"))


def printable(message: str) -> str:
    """One line, whatever a file or its name put into the message."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in message)


def describe(error: Exception) -> str:
    """Its message, which for a system's error names the file in place of the number."""
    if not isinstance(error, OSError):
        return str(error)
    return f"{f'{error.filename}: ' if error.filename else ''}{error.strerror or error}"


def say(message: str) -> None:
    """A line on standard error. If that is full, the line is lost and the outcome stands."""
    with contextlib.suppress(OSError):
        print(printable(message), file=sys.stderr)


@contextlib.contextmanager
def _unwinding_on(number: signal.Signals) -> Iterator[None]:
    """The signal unwinds like Ctrl-C, so that no staged file or open session stays behind."""
    previous = signal.getsignal(number)
    if previous is not signal.SIG_IGN:  # as under nohup
        signal.signal(number, lambda *_: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(number, previous)


def _drop_unwritable_output() -> None:
    """Python would try again at exit, and then complain and change the exit status."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def main(argv: Sequence[str] | None = None) -> int:
    """Runs one command line, and returns its exit status."""
    for name in ("stdout", "stderr"):
        # `2>&-` leaves None, which `print` takes for standard output.
        setattr(sys, name, getattr(sys, name) or Path(os.devnull).open("w"))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # for names that the locale lacks
    try:
        with _unwinding_on(signal.SIGTERM), _unwinding_on(signal.SIGHUP):
            args = _parse(sys.argv[1:] if argv is None else argv)
            status: int | None = args.handler(args)
        sys.stdout.flush()
        return status or 0
    except SourceError as error:
        say(str(error))
    except BrokenPipeError:
        pass  # the reader has left
    except (EccopError, OSError, SimError) as error:
        say(f"eccop: error: {describe(error)}")
        return WRONG if isinstance(error, VerificationError) else UNUSABLE
    except KeyboardInterrupt:
        # Python then dies of the signal, and only that stops a shell's loop as well.
        sys.excepthook = lambda *_: None
        raise
    except Exception:  # Python's own status for a crash is that of a wrong signature
        with contextlib.suppress(OSError):
            traceback.print_exc()
    finally:
        _drop_unwritable_output()
    return UNUSABLE
