"""A user's own code on the core."""

import struct
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from typing import Any, Self

from eccop_asm import Program, assemble, assemble_file
from eccop_asm.errors import quote
from eccop_asm.places import COUNTER, LENGTH, REGISTER, TABLE, Place, named_place
from eccop_asm.program import Contract, called_address, doubtful_calls, routine_starts
from eccop_asm.reach import find_overwrite, width_error
from eccop_isa.curves import Curve
from eccop_isa.instructions import ERRORS, MACHINE, UNDEFINED_WORD, WORDS
from eccop_isa.memory import USER_WORDS
from eccop_isa.protocol import MAX_DATA
from eccop_sim.tree import FIRMWARE

from . import access
from .errors import EccopError, InputError, SourceError
from .link.messages import Field
from .link.session import Session
from .scheme_entries import fitted, is_scheme_word, session_length

DEFAULT_TIMEOUT_MS = 25
PROGRAMS = FIRMWARE / "programs"
LIBRARY = PROGRAMS / "library.s"

_WORDS_AT_ONCE = MAX_DATA // 4


class ProgramError(InputError):
    """The core stopped a program, or the timeout did. The registers can still be read.

    `address` is that of the word at fault, if it came from the program memory.
    """

    address: int | None = None


@cache
def library() -> Program:
    """The resident library, whose entries a user's program may call."""
    return assemble_file(LIBRARY)


@cache
def curve_interface(scheme: bool = False) -> Program:
    """What `eccop.s` or `eccop_scheme.s` declares. Its contract is what a session starts from."""
    file, macro = ("eccop_scheme.s", "uses_scheme") if scheme else ("eccop.s", "uses_curve")
    return assemble(f'include "{file}"\n{macro}', include_dirs=[PROGRAMS])


def needs_scheme(program: Program) -> bool:
    """Whether it calls an entry that only a scheme session has."""
    called = set(map(called_address, program.words)) - program.memory.keys()
    return not called.isdisjoint(_scheme_entries())


def _scheme_entries() -> range:
    addresses = curve_interface(scheme=True).constants
    return range(addresses["SQUARE_ROOT"], addresses["SECRET_MULTIPLY"] + 1, 2)


def curve_contract(
    curve: Curve, protection: str = "none", width: int = 0, scheme: bool = False
) -> Contract:
    """The contract of `curve_interface`, with the lengths that the firmware sets for this curve."""
    if type(curve) is not Curve:
        raise InputError(f"{curve.name} is not a short Weierstrass curve, as a program's must be")
    interface, order_bits = curve_interface(scheme), curve.n.bit_length()
    lengths = {
        LENGTH: session_length(curve, protection, width),
        Place(COUNTER, interface.counters["order_bits"]): order_bits,
    }
    assumed = {place: range(bits, bits + 1) for place, bits in lengths.items()}
    return replace(interface.top.contract, assumed=interface.top.contract.assumed | assumed)


def _pack(words: Sequence[int]) -> bytes:
    try:
        return struct.pack(f">{len(words)}I", *words)
    except struct.error:
        raise InputError("a word is not a 32-bit number") from None


def call_word(address: int) -> int:
    if not 0 <= address < MACHINE.program_words:
        raise InputError(f"address {address} is outside the program memory")
    return WORDS["call"].encode(immediate=address)


class Core:
    """The core, wiped and lent to the caller until `close`. State carries over between calls."""

    def __init__(
        self, session: Session, curve: Curve | None, slowdown: float, scheme: bool = False
    ) -> None:
        if scheme and curve is None:
            raise InputError("a scheme session needs a curve", "no_curve")
        self._session, self._slowdown = session, slowdown
        self._scheme = (curve, session.protection) if curve and scheme else None
        self._loaded: dict[int, int] = {}
        self._origins: set[int] = set()
        self._programs: list[Program] = []  # those that give names, the latest first
        self._has_curve = curve is not None
        session.require_core()
        with session.job("program"):
            if scheme:
                session.begin(curve, "program_begin_scheme")
            else:
                session.begin(curve, "program_begin", with_curve=curve is not None)
        self._open = session.core_is_lent = True

    def library(self) -> Program:
        """The library's words as this session began with them."""
        if self._scheme is None:
            return library()
        return fitted(library(), *self._scheme, self._session.info.width)

    def _request(self, name: str, seconds: float = 0, /, **fields: Field) -> dict[str, Any]:
        if not self._open:
            raise InputError("the core has been handed back", "state")
        return self._session.proceed(name, seconds, **fields)

    def load(self, words: Sequence[int] | Program, origin: int = 0) -> None:
        """Writes the program memory. A Program brings its origin, its names and a last `return`."""
        if isinstance(words, Program):
            if origin not in (0, words.origin):
                raise InputError(f"the program is assembled for address {words.origin}")
            self.load(list(words.memory.values()), words.origin)
            self._programs.insert(0, words)
            return
        if not 0 <= origin <= MACHINE.program_words - len(words):
            raise InputError(f"the program does not fit {MACHINE.program_words} words of memory")
        self._write_words(words, origin)
        self._loaded.update(enumerate(words, origin))
        self._origins.add(origin)
        self._programs = [each for each in self._programs if each.origin != origin]

    def _write_words(self, words: Sequence[int], origin: int) -> None:
        for start in range(0, len(words), _WORDS_AT_ONCE):
            piece = _pack(words[start : start + _WORDS_AT_ONCE])
            self._request("program_load", address=origin + start, words=piece)

    def __setitem__(self, register: int | str, value: int) -> None:
        place, width = self._place(register), self._session.info.width
        access.check_setting(place, value, width)
        if place.kind == REGISTER:
            self._request("program_set", index=place.number, value=value.to_bytes(width // 8))
            return
        with self._borrowing(place):
            self[access.VALUE] = value
            self._feed(access.writing(place, value))

    def __getitem__(self, register: int | str) -> int:
        place = self._place(register)
        if place.kind == REGISTER:
            return int.from_bytes(self._request("program_get", index=place.number)["value"])
        with self._borrowing(place):
            return self._fetch(place)

    def _place(self, name: int | str) -> Place:
        if not isinstance(name, str):
            if not 0 <= name < MACHINE.registers:
                raise InputError(f"there is no register r{name}")
            return Place(REGISTER, name)
        for program in self._programs:
            if place := program.place(name):
                return place
        find = curve_interface(self._scheme is not None).place if self._has_curve else named_place
        if place := find(name):
            return place
        raise self._unknown("register", name)

    def _unknown(self, kind: str, name: str) -> InputError:
        hint = "" if self._programs else "; for a program's names, load it and not its words"
        return InputError(f"there is no {kind} {quote(name)}{hint}")

    @contextmanager
    def _borrowing(self, place: Place) -> Iterator[None]:
        """Restores what the access to `place` goes through, and the cycles of the last call."""
        value, cycles = self[access.VALUE], self._session.cycles
        index = self._fetch(access.INDEX) if place.kind == TABLE else None
        yield
        if index is not None:
            self._feed(access.writing(access.INDEX, index))
        self[access.VALUE], self._session.cycles = value, cycles

    def _fetch(self, place: Place) -> int:
        words = access.reading(place)
        if place.kind == COUNTER:
            self._write_words(words, 0)
            self._feed([call_word(0)])
            self._write_words([self._loaded.get(n, UNDEFINED_WORD) for n in range(len(words))], 0)
        else:
            self._feed(words)
        return self[access.VALUE]

    @property
    def table(self) -> list[int]:
        """All of its entries."""
        entries = [Place(TABLE, number) for number in range(MACHINE.table_entries)]
        with self._borrowing(entries[0]):
            return [self._fetch(entry) for entry in entries]

    @property
    def registers(self) -> list[int]:
        """All of them, from r0."""
        return [self[register] for register in range(MACHINE.registers)]

    def seed(self) -> None:
        """Seeds the core's generator, for the `random` word. Clears r63."""
        self._request("program_seed")

    def call(self, address: int | str, timeout_ms: int = DEFAULT_TIMEOUT_MS) -> int:
        """Runs a routine or a library entry, given by address or name, and returns its cycles."""
        if isinstance(address, str):
            address = self._routine(address)
        for program in self._programs:
            if cut := width_error(program, address, self._session.info.width):
                raise SourceError(str(cut))
        return self.run([call_word(address)], timeout_ms)

    def run(self, words: Sequence[int], timeout_ms: int = DEFAULT_TIMEOUT_MS) -> int:
        """Feeds up to 256 words to the FIFO, and returns their cycles."""
        if len(words) > _WORDS_AT_ONCE:
            raise InputError(f"load and call a program of more than {_WORDS_AT_ONCE} words")
        _pack(words)
        self._refuse_overwrite(words)
        return self._feed(words, timeout_ms)

    def _routine(self, name: str) -> int:
        for program in self._programs:
            if name in program.routines:
                return program.routines[name].address
        if name.isupper() and (entry := library().routines.get(f"entry_{name.lower()}")):
            return entry.address
        raise self._unknown("routine", name)

    def _feed(self, words: Sequence[int], timeout_ms: int = DEFAULT_TIMEOUT_MS) -> int:
        packed, self._session.cycles = _pack(words), 0
        seconds = self._slowdown * timeout_ms / 1000
        try:
            self._request("program_run", seconds, timeout_ms=timeout_ms, words=packed)
        except EccopError as error:
            if error.status == "timeout":
                message = f"the program was stopped after {timeout_ms} ms of the board's time"
                raise ProgramError(message, error.status) from None
            if error.status == "program":
                raise self._explain() from None
            raise
        return self._session.cycles

    def _refuse_overwrite(self, words: Sequence[int]) -> None:
        entries = [entry for word in words if (entry := called_address(word)) is not None]
        doubtful = doubtful_calls(self._loaded, self._origins | routine_starts(self._loaded))
        if found := find_overwrite(self._loaded, entries, doubtful, self.library):
            raise InputError(str(found))

    def _explain(self) -> ProgramError:
        state = self._request("program_state")
        causes = {error.code: error.doc for error in ERRORS.values()}
        where = f" at address {state['address']}" if state["in_program"] else ""
        cause = causes.get(state["cause"], f"cause {state['cause']}")
        if state["in_program"] and self._lacks_scheme(state["address"]):
            cause += "; the entries of eccop_scheme.s need a scheme session"
        error = ProgramError(f"the core stopped{where}: {cause}", "program")
        error.address = state["address"] if state["in_program"] else None
        return error

    def _lacks_scheme(self, address: int) -> bool:
        if self._scheme or address < USER_WORDS or address in self._loaded:
            return False
        return is_scheme_word(library(), address)

    @property
    def r_bits(self) -> int:
        """log2 of the Montgomery factor R, at the present operand length."""
        return int(self._request("program_state")["r_bits"])

    def close(self) -> None:
        """Wipes the core and hands it back to the library."""
        if self._open:
            self._open = self._session.core_is_lent = False
            self._session.tidy("abort", job="program")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
