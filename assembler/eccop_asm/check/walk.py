"""Takes one routine along its only path, for given values of its input counters."""

from dataclasses import dataclass, field
from typing import NamedTuple

from eccop_isa.builds import Build
from eccop_isa.instructions import ERRORS, WORDS

from .. import limits
from ..decode import Operation
from ..errors import AsmError, Location
from ..image import Image
from ..model.sequencer import Sequencer, Stop, checked
from ..places import LENGTH, Place, Z
from ..program import Contract, Routine, Word
from ..timeline import Timeline
from .flow import Flow


class Issue(NamedTuple):
    """An operation at the clock in which it issues."""

    clock: int
    operation: Operation
    length: int
    word: int
    location: Location


@dataclass
class Walk:
    """What one pass found. `cycles` is None if the routine does not reach its end."""

    findings: list[AsmError] = field(default_factory=list)
    cycles: int | None = None
    depth: int = 0
    issues: list[Issue] = field(default_factory=list)
    addresses: set[int] = field(default_factory=set)


def walk(
    image: Image,
    routine: Routine,
    contract: Contract,
    build: Build,
    values: dict[Place, int],
    recorded: range = range(0),
) -> Walk:
    """Calls the routine from the FIFO. Keeps the operations that issue in the `recorded` clocks."""
    sequencer, result = Sequencer(build), Walk()
    sequencer.memory = image.words
    for place, value in values.items():
        if place == LENGTH:
            sequencer.length = value
        else:
            sequencer.counters[place.number] = value
    location = routine.location
    seen: set[tuple[Location, str]] = set()

    def describe(place: Place) -> str:
        address = sequencer.address
        return image.describe(place, routine.address if address is None else address)

    def complain(message: str) -> None:
        if (location, message) not in seen:
            seen.add((location, message))
            result.findings.append(AsmError(location, message))

    flow, timeline = Flow(contract, sequencer, describe, complain), Timeline(sequencer)
    written_at: dict[Place, Location] = {}
    try:
        for steps, word in enumerate(
            sequencer.follow(WORDS["call"].encode(immediate=routine.address))
        ):
            if (address := sequencer.address) is None:
                source = Word(word, location)
            else:
                source = image.sources.get(address) or Word(word, location)
                location = source.location
                result.addresses.add(address)
            if steps > limits.CHECKED_WORDS:
                raise AsmError(location, f"still running after {limits.CHECKED_WORDS} words")
            operations = checked(word, sequencer.build.options)
            flow.run(source, operations)
            if len(flow.written) > len(written_at):
                written_at = dict.fromkeys(flow.written, location) | written_at
            for operation in operations:
                sequencer.control(operation)
                if (clock := timeline.run(operation)) is not None and clock in recorded:
                    result.issues.append(Issue(clock, operation, sequencer.length, word, location))
            if len(sequencer.stack) > result.depth:
                result.depth = len(sequencer.stack)
    except Stop as stop:
        complain(_reason(stop, sequencer))
        return result
    except AsmError as runaway:
        result.findings.append(runaway)
        return result

    result.cycles, location = timeline.cycles, routine.location
    for place, name in contract.outputs.items():
        if place not in flow.facts:
            complain(f"the output '{name}' is never written")
        elif place in flow.temporaries:
            complain(f"'{name}' is an output, but {flow.spoilt(place)}")
    allowed = {*contract.outputs, *contract.clobbers, *contract.scratch}
    for place, where in sorted(written_at.items()) if contract.clobbers else ():
        if place not in allowed and place.kind != Z:
            message = f"{describe(place)} is changed, but is neither 'out' nor 'clobbers'"
            result.findings.append(AsmError(where, message))
    return result


def _reason(stop: Stop, sequencer: Sequencer) -> str:
    if stop.cause == "program_parity":
        return f"execution goes on at address {sequencer.address}, where there is no program"
    return f"the core stops here: {ERRORS[stop.cause].doc}"
