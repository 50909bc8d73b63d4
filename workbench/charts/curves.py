"""A what-if sweep as an SVG chart or a coloured grid. Neither needs a script, so they last when saved."""

import math
from collections.abc import Iterator
from fractions import Fraction
from html import escape
from typing import Any

from workbench.analysis.what_if.findings import Axis, Curves
from workbench.charts import palette
from workbench.charts.as_html import small_print
from workbench.engine import Length
from workbench.engine.names import in_words
from workbench.engine.prose import for_players
from workbench.engine.solving.sweeps import for_a_frame
from workbench.engine.wording import Chance, describe

WIDTH, HEIGHT, LEFT, TOP, RIGHT = 680, 290, 58, 12, 20
MOST_TICKS, LONGEST_TICK, MOST_FIGURES_SHOWN = 25, 22, 13
DASHES = ("none", "7 3", "2 3", "9 3 2 3", "13 4")
ILLEGAL = "×"
_BOOK = f'stroke="{palette.GREY}" stroke-width="1.6"'


def cell_in_words(curves: Curves, place: tuple[Any, ...]) -> str:
    where = ", ".join(f"{a.parameter.label} {describe(v)}" for a, v in zip(curves.axes, place, strict=True))
    cell = curves.cells[place]
    return f"{where}: {for_players(cell) if isinstance(cell, str) else curves.goal.in_full(cell)}"


def _finite(curves: Curves) -> list[float]:
    return [float(each) for each in curves.values if each is not None and math.isfinite(each)]


def _levels(curves: Curves, other: Curves) -> list[float]:
    """Round figures for the grid lines, from at most 0 to above every value."""
    values = _finite(curves) + _finite(other)
    low, high = min([0.0, *values]), max([0.0, *values])
    if not curves.goal.is_mean and high > 0.3:
        return [0, 0.25, 0.5, 0.75, 1]
    rough = (high - low or 1) / 5
    power = 10 ** math.floor(math.log10(rough))
    step = next(each * power for each in (1, 2, 5, 10) if each * power >= rough)
    first = math.floor(low / step)
    return [each * step for each in range(first, max(math.ceil(high / step), first + 1) + 1)]


def _is_numeric(axis: Axis) -> bool:
    return all(
        isinstance(v, int | float | Fraction | Length) and not isinstance(v, bool) for v in axis.values
    )


def _places(axis: Axis) -> dict[Any, float]:
    """Numbers lie to scale, and anything else evenly."""
    numbers = [
        float(for_a_frame(value, axis.parameter.kind)) if _is_numeric(axis) else float(place)
        for place, value in enumerate(axis.values)
    ]
    low, span = min(numbers), max(numbers) - min(numbers)
    shares = [(each - low) / span if span else 0.5 for each in numbers]
    room = WIDTH - LEFT - RIGHT - 32
    return dict(
        sorted(zip(axis.values, (LEFT + 16 + room * s for s in shares), strict=True), key=lambda p: p[1])
    )


def _text(x: float, y: float, words: str, anchor: str = "middle", more: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" {more}>{escape(words)}</text>'


def _stroke(index: int) -> str:
    dashes = DASHES[index % len(DASHES)]
    return f'fill="none" stroke="{palette.series(index)}" stroke-width="2.2" stroke-dasharray="{dashes}"'


def curves_html(curves: Curves, book: Curves | None = None) -> str:
    """`book` is drawn behind a single curve, where it has the same places."""
    across, *others = curves.axes
    xs, levels = _places(across), _levels(curves, book or curves)
    labels = {value: describe(value)[:LONGEST_TICK] for value in xs}
    ticks = list(xs)[:: math.ceil(len(xs) / MOST_TICKS)]
    longest = max(map(len, labels.values()))
    slanted = longest * 7 * len(ticks) > WIDTH - LEFT - RIGHT
    height = HEIGHT + 42 + (longest * 4 if slanted else 0)

    def y_of(value: Chance) -> float:
        share = (min(float(value), levels[-1]) - levels[0]) / (levels[-1] - levels[0])
        return HEIGHT - (HEIGHT - TOP - 8) * share

    def series(index: int, rest: tuple[Any, ...]) -> Iterator[str]:
        path, pen = [], "M"
        for value, x in xs.items():
            cell = curves.cells[value, *rest]
            tip = f"<title>{escape(cell_in_words(curves, (value, *rest)))}</title>"
            colour = f'fill="{palette.series(index)}"'
            if isinstance(cell, str) or not math.isfinite(cell):
                mark, y = (ILLEGAL, HEIGHT - 3 - 9 * index) if isinstance(cell, str) else ("∞", TOP + 12)
                yield f'<g font-size="17" {colour}>{tip}{_text(x, y, mark)}</g>'
                pen = "M"
                continue
            path.append(f"{pen}{x:.1f},{y_of(cell):.1f}")
            pen = "L" if _is_numeric(across) or others else "M"
            yield f'<circle cx="{x:.1f}" cy="{y_of(cell):.1f}" r="4" {colour}>{tip}</circle>'
            if not others and len(xs) <= MOST_FIGURES_SHOWN:
                yield _text(x, y_of(cell) - 9, curves.goal.brief(cell))
        yield f'<path d="{" ".join(path)}" {_stroke(index)} pointer-events="none"/>'

    def by_the_book(book: Curves) -> Iterator[str]:
        points = []
        for value, x in xs.items():
            if not isinstance(cell := book.cells.get((value,), ""), str) and math.isfinite(cell):
                points.append(f"{x:.1f},{y_of(cell):.1f}")
                tip = f"<title>By the book. {escape(cell_in_words(book, (value,)))}</title>"
                yield f'<circle cx="{x:.1f}" cy="{y_of(cell):.1f}" r="6" {_BOOK} fill="#0000">{tip}</circle>'
        if _is_numeric(across):
            yield f'<polyline points="{" ".join(points)}" {_BOOK} fill="none" stroke-dasharray="4 3"/>'

    parts = list(by_the_book(book)) if book else []
    key = small_print("○ Grey rings are by the book, and dots by the house rules.") if book else ""
    for level in levels:
        line = f"M{LEFT},{y_of(level):.1f}H{WIDTH - RIGHT}"
        parts += [f'<path d="{line}" stroke="currentColor" opacity=".18"/>']
        parts += [_text(LEFT - 6, y_of(level) + 4, curves.goal.brief(level), "end")]
    for value in ticks:
        turned = f'transform="rotate(-35 {xs[value]:.1f} {HEIGHT + 17})"' if slanted else ""
        parts.append(_text(xs[value], HEIGHT + 17, labels[value], "end" if slanted else "middle", turned))
    parts.append(_text((LEFT + WIDTH) / 2, height - 5, across.parameter.label, more='font-weight="600"'))
    upright = f'font-weight="600" transform="rotate(-90 12 {HEIGHT / 2})"'
    parts.append(_text(12, HEIGHT / 2, in_words(curves.goal), more=upright))
    for index, rest in enumerate([(each,) for each in others[0].values] if others else [()]):
        parts += series(index, rest)
    return (
        f'<svg viewBox="0 0 {WIDTH} {height}" role="img" aria-label="{escape(curves.sentence)}" '
        'font-size="12" '
        f'fill="currentColor" style="width:100%;max-width:{WIDTH * 1.2:.0f}px;height:auto;display:block">'
        f"{''.join(parts)}</svg>{_legend(others[0]) if others else key}"
    )


def _legend(axis: Axis) -> str:
    keys = (
        '<span style="white-space:nowrap">'
        f'<svg width="30" height="8"><path d="M0,4H30" {_stroke(index)}/></svg> '
        f"{escape(describe(value))}</span>"
        for index, value in enumerate(axis.values)
    )
    return (
        '<div style="display:flex;flex-wrap:wrap;gap:0 14px">'
        f"<b>{escape(axis.parameter.label)}</b>{''.join(keys)}</div>"
    )


def heat_map_html(curves: Curves) -> str:
    across, down = curves.axes
    values = _finite(curves)
    low, high = (min(values, default=0), max(values, default=1)) if curves.goal.is_mean else (0, 1)
    crowded = len(across.values) > MOST_FIGURES_SHOWN
    box = f"text-align:center;padding:3px {1 if crowded else 7}px;max-width:none"

    def square(place: tuple[Any, ...]) -> str:
        cell, tip = curves.cells[place], escape(cell_in_words(curves, place))
        if isinstance(cell, str):
            return f'<td title="{tip}" style="{box}">{ILLEGAL}</td>'
        colour, words = palette.ramp((float(cell) - low) / (high - low or 1)), curves.goal.brief(cell)
        if crowded and not curves.goal.is_mean:
            words = "<1" if 0 < cell < 0.01 else ">99" if 0.99 < cell < 1 else f"{float(cell) * 100:.0f}"
        paint = f"background:{colour};color:{palette.text_on(colour)}"
        return f'<td title="{tip}" style="{box};{paint}">{escape(words)}</td>'

    def head(words: str, span: int = 1) -> str:
        return f'<th colspan="{span}" style="{box}">{escape(words)}</th>'

    unit = " (the figures are percentages)" if crowded and not curves.goal.is_mean else ""
    rows = [
        head("") + head(across.parameter.label + unit, len(across.values)),
        head(down.parameter.label) + "".join(head(describe(each)) for each in across.values),
        *(head(describe(y)) + "".join(square((x, y)) for x in across.values) for y in down.values),
    ]
    body = "".join(f'<tr style="background:none">{row}</tr>' for row in rows)
    table = "border-collapse:collapse;table-layout:auto;color:inherit;font-size:12px;margin:0"
    table += ";width:100%" * crowded
    return f'<div style="overflow:auto;max-height:480px"><table style="{table}">{body}</table></div>'
