"""Draws a schedule as an SVG: time runs to the right, and wraps into strips."""

from collections.abc import Iterator
from xml.sax.saxutils import escape

from eccop_isa.builds import MUL448_LATENCY, MUL_SPACING, Build, digits
from eccop_isa.instructions import WORDS

from ..disassembler import disassemble_word
from ..places import AUS
from ..timing import DRAINING, PRODUCTS, IssueSlots, product_latency
from .walk import Issue

STRIP_CLOCKS = 200
_CLOCK, _ROW, _LEFT, _TOP, _AXIS, _GAP = 5, 26, 64, 66, 16, 12  # pixels
_TICK_CLOCKS = 20
_SUMS = {"addm", "subm", "modadd", "modsub", "addw", "subw", "add"}
_LEGEND = {
    "product": "product in its lane",
    "tail": "its last reduction",
    "sum": "sum or difference",
    "drain": "waits for all earlier work",
    "other": "other",
}
_STYLE = (
    "text{font:11px sans-serif;fill:#222}.title{font-size:14px;font-weight:bold}"
    ".name{fill:#fff;text-anchor:middle;pointer-events:none}.row{fill:#f3f4f6}.tick{stroke:#d1d5db}"
    ".product{fill:#2563a8}.tail{fill:#8fb8e6}.sum{fill:#d97706}.drain{fill:#9d2b5a}"
    ".other{fill:#6b7280}"
)


def draw(issues: list[Issue], build: Build, title: str, clocks: range) -> str:
    """The operations that issue in `clocks`. Pointing at one shows its word and its source."""
    boxes = list(_boxes(issues, build))
    end = min(clocks.stop, max((box[2] for box in boxes), default=clocks.start + 1))
    starts = range(clocks.start, end, STRIP_CLOCKS)
    rows = _row_names(build)
    strip_height = len(rows) * _ROW + _AXIS + _GAP
    width, height = _LEFT + STRIP_CLOCKS * _CLOCK + 20, _TOP + len(starts) * strip_height
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}"><style>{_STYLE}</style>',
        f'<rect width="{width}" height="{height}" fill="#fff"/>',
        _text(10, 22, title, "title"),
    ]
    for position, (kind, meaning) in enumerate(_LEGEND.items()):
        x = _LEFT + 190 * position
        parts += [_rect(x, 35, 12, 12, kind), _text(x + 17, 45, meaning)]
    for number, start in enumerate(starts):
        top = _TOP + number * strip_height
        parts += _frame(rows, start, top)
        for row, first, last, kind, issue in boxes:
            left, right = max(first, start) - start, min(last, start + STRIP_CLOCKS) - start
            if left < right:
                parts += _box(_LEFT + left * _CLOCK, top + row * _ROW, right - left, kind, issue)
    return "\n".join([*parts, "</svg>", ""])


def _row_names(build: Build) -> list[str]:
    optional = ["p448"] if WORDS["mul448"].option in build.options else []
    return [*_lane_names(build), *optional, "the rest"]


def _lane_names(build: Build) -> list[str]:
    return [au.upper() for au in AUS for _ in range(max(build.lanes // len(AUS), 1))]


def _boxes(issues: list[Issue], build: Build) -> Iterator[tuple[int, int, int, str, Issue]]:
    """Each as its row, its first clock, the clock after its last, its kind and its operation."""
    rows = len(_row_names(build))
    lanes = IssueSlots(len(_lane_names(build)))
    for issue in issues:
        name, clock = issue.operation.name, issue.clock
        if name in PRODUCTS:
            row, count = lanes.take_turn(issue.operation.fields["au"]), digits(issue.length)
            yield row, clock, clock + count, "product", issue
            yield row, clock + count, clock + product_latency(count), "tail", issue
        elif name == "mul448":
            yield rows - 2, clock, clock + MUL_SPACING, "product", issue
            yield rows - 2, clock + MUL_SPACING, clock + MUL448_LATENCY, "tail", issue
        elif name != "nop":
            kind = "sum" if name in _SUMS else "drain" if name in DRAINING else "other"
            yield rows - 1, clock, clock + 1, kind, issue


def _frame(rows: list[str], start: int, top: int) -> Iterator[str]:
    bottom = top + len(rows) * _ROW
    for row, name in enumerate(rows):
        yield _rect(_LEFT, top + row * _ROW, STRIP_CLOCKS * _CLOCK, _ROW - 2, "row")
        yield _text(10, top + row * _ROW + 15, name)
    for offset in range(0, STRIP_CLOCKS, _TICK_CLOCKS):
        x = _LEFT + offset * _CLOCK
        yield f'<line class="tick" x1="{x}" x2="{x}" y1="{top}" y2="{bottom + 10}"/>'
        yield _text(x + 3, bottom + 10, str(start + offset))


def _box(x: int, y: int, clocks: int, kind: str, issue: Issue) -> Iterator[str]:
    """A tail runs under the next product in its lane."""
    y, height = (y + _ROW - 7, 4) if kind == "tail" else (y + 1, _ROW - 9)
    width = clocks * _CLOCK - 1
    tip = f"clock {issue.clock}: {disassemble_word(issue.word)} ({issue.location})"
    yield f"<g><title>{_escaped(tip)}</title>{_rect(x, y, width, height, kind)}</g>"
    label = f"{issue.operation.writes}, line {issue.location.line}"
    if kind == "product" and width >= 6 * len(label):
        yield _text(x + width // 2, y + 12, label, "name")


def _rect(x: int, y: int, width: int, height: int, kind: str) -> str:
    return f'<rect class="{kind}" x="{x}" y="{y}" width="{width}" height="{height}"/>'


def _text(x: int, y: int, text: str, kind: str = "") -> str:
    return f'<text class="{kind}" x="{x}" y="{y}">{_escaped(text)}</text>'


def _escaped(text: str) -> str:
    return escape("".join(c if c.isprintable() else "?" for c in text))
