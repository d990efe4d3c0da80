"""Scatter plots as SVG."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape

_WIDTH, _HEIGHT = 720, 420
_LEFT, _RIGHT, _TOP, _BOTTOM = 70, 690, 50, 365
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7")


@dataclass(frozen=True)
class Point:
    x: float
    y: float
    label: str = ""


@dataclass(frozen=True)
class Series:
    name: str
    points: Sequence[Point]
    joined: bool = False
    labels_left: bool = False


def _round_numbers(low: float, high: float) -> Iterator[float]:
    """1, 2 and 5 times the powers of ten, from below `low` to above `high`."""
    for power in range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1):
        yield from (digit * 10.0**power for digit in (1, 2, 5))


class _Axis:
    def __init__(self, values: Sequence[float], start: int, end: int, logarithmic: bool) -> None:
        low, high = min(values), max(values)
        if logarithmic:
            ticks = list(_round_numbers(low, high))
            first, last = max(t for t in ticks if t <= low), min(t for t in ticks if t > high)
            self.ticks = [tick for tick in ticks if first <= tick <= last]
        else:
            step = next(n for n in _round_numbers(high / 8, high) if n >= high / 8)
            self.ticks = [step * i for i in range(math.floor(high * 1.1 / step) + 2)]
        self._scale = math.log if logarithmic else float
        self._start, self._end = start, end

    def place(self, value: float) -> float:
        low, at, high = map(self._scale, (self.ticks[0], value, self.ticks[-1]))
        return round(self._start + (self._end - self._start) * (at - low) / (high - low), 1)


def _text(x: float, y: float, text: str, style: str = "") -> str:
    return f'<text x="{x:g}" y="{y:g}" {style}>{escape(text)}</text>'


def _marker(x: float, y: float, label: str, colour: str, *, left: bool) -> Iterator[str]:
    yield f'<circle cx="{x:g}" cy="{y:g}" r="4" fill="{colour}"/>'
    if label:
        anchor = ' text-anchor="end"' if left else ""
        yield _text(x - 8 if left else x + 8, y + 4, label, f'fill="{colour}"{anchor}')


def scatter(series: Sequence[Series], x_title: str, y_title: str, *, log_y: bool = False) -> str:
    points = [point for one in series for point in one.points]
    x_axis = _Axis([point.x for point in points], _LEFT, _RIGHT, logarithmic=False)
    y_axis = _Axis([point.y for point in points], _BOTTOM, _TOP, log_y)
    middle = 'text-anchor="middle"'
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" '
        'font-family="sans-serif" font-size="12">',
        f'<rect width="{_WIDTH}" height="{_HEIGHT}" fill="white"/>',
        _text((_LEFT + _RIGHT) / 2, _HEIGHT - 15, x_title, middle),
        _text(-(_TOP + _BOTTOM) / 2, 18, y_title, f'{middle} transform="rotate(-90)"'),
    ]
    for tick in x_axis.ticks:
        x = x_axis.place(tick)
        parts.append(f'<path d="M{x} {_TOP}V{_BOTTOM}" stroke="#ddd"/>')
        parts.append(_text(x, _BOTTOM + 18, f"{tick:,g}", middle))
    for tick in y_axis.ticks:
        y = y_axis.place(tick)
        parts.append(f'<path d="M{_LEFT} {y}H{_RIGHT}" stroke="#ddd"/>')
        parts.append(_text(_LEFT - 8, y + 4, f"{tick:,g}", 'text-anchor="end"'))
    for number, (one, colour) in enumerate(zip(series, _COLOURS, strict=False)):
        places = [(x_axis.place(point.x), y_axis.place(point.y)) for point in one.points]
        key = (_LEFT + number * (_RIGHT - _LEFT) / len(series), _TOP - 25.0)
        if one.joined:
            line = " ".join(f"{x},{y}" for x, y in places)
            parts.append(f'<polyline points="{line}" fill="none" stroke="{colour}"/>')
        parts += _marker(*key, one.name, colour, left=False)
        for place, point in zip(places, one.points, strict=True):
            parts += _marker(*place, point.label, colour, left=one.labels_left)
    return "\n".join([*parts, "</svg>", ""])
