"""Draws the t-tests' results as SVG: a row for each level, and a column for each operation."""

from html import escape
from itertools import groupby

_PANEL_WIDTH, _PANEL_HEIGHT, _LEFT, _TOP, _COLUMN, _ROW = 400, 130, 50, 62, 460, 200
_CEILING = 30  # a greater |t| is drawn at the top
_QUIET, _LEAK, _INK, _BAND = "#0072b2", "#d55e00", "#333", "#eee"


def _text(x, y, words, anchor="start", weight="normal"):
    style = f'text-anchor="{anchor}" font-weight="{weight}"'
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{escape(words)}</text>'


def _y(t):
    return _PANEL_HEIGHT * (1 - min(t, _CEILING) / _CEILING)


def _panel(title, result, threshold):
    """Each pixel shows the greatest |t| of its clocks. Grey marks those spent mostly on the bus."""
    clocks = len(result.t)
    columns = [
        list(group) for _, group in groupby(range(clocks), lambda c: c * _PANEL_WIDTH // clocks)
    ]
    strokes = {_BAND: "", _QUIET: "", _LEAK: ""}
    for x, column in enumerate(columns):
        if 2 * sum(result.on_the_bus(clock) for clock in column) > len(column):
            strokes[_BAND] += f"M{x}.5 {_PANEL_HEIGHT}V0"
        peak = max(abs(result.t[clock]) for clock in column)
        strokes[_LEAK if peak > threshold else _QUIET] += f"M{x}.5 {_PANEL_HEIGHT}V{_y(peak):.0f}"
    yield from (f'<path stroke="{colour}" d="{path}"/>' for colour, path in strokes.items() if path)
    yield f'<path stroke="{_INK}" stroke-dasharray="4" d="M0 {_y(threshold):.1f}H{_PANEL_WIDTH}"/>'
    yield f'<path stroke="{_INK}" fill="none" d="M0 0V{_PANEL_HEIGHT}H{_PANEL_WIDTH}"/>'
    yield _text(0, -10, title, weight="bold")
    for t, label in (0, "0"), (threshold, f"{threshold}"), (_CEILING, f"≥ {_CEILING}"):
        yield _text(-6, _y(t) + 4, label, "end")
    yield _text(-6, _PANEL_HEIGHT / 2, "|t|", "end")
    yield _text(0, _PANEL_HEIGHT + 16, "0")
    yield _text(_PANEL_WIDTH, _PANEL_HEIGHT + 16, f"{clocks:,} clocks", "end")


def draw(results, threshold):
    """`results` maps each level to a result for each operation."""
    width = _LEFT + _COLUMN * (max(map(len, results.values())) - 1) + _PANEL_WIDTH + 20
    height = _TOP + _ROW * (len(results) - 1) + _PANEL_HEIGHT + 30
    legend = "Simulated toggles, fixed against random keys. Orange: a leak. Grey: bus transfers."
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
        f'font-family="sans-serif" font-size="13" fill="{_INK}">',
        f'<rect width="{width}" height="{height}" fill="white"/>',
        _text(_LEFT, 22, legend),
    ]
    for row, (level, by_operation) in enumerate(results.items()):
        for column, (operation, result) in enumerate(by_operation.items()):
            corner = f"{_LEFT + _COLUMN * column} {_TOP + _ROW * row}"
            panel = _panel(f"{operation} at {level}", result, threshold)
            parts += [f'<g transform="translate({corner})">', *panel, "</g>"]
    return "\n".join([*parts, "</svg>\n"])
