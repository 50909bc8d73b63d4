"""The answers to what-if questions, as text and as HTML."""

import math
from collections.abc import Callable
from html import escape

from workbench.analysis.what_if.findings import Curves, Finding, HeatMap, Influences, Least, Luck, Wait
from workbench.charts import palette
from workbench.charts.as_html import block, grid, heading, small_print, stand_ins_html
from workbench.charts.as_text import aligned
from workbench.charts.curves import ILLEGAL, curves_html, heat_map_html
from workbench.engine.names import in_words
from workbench.engine.prose import for_players
from workbench.engine.solving.intervals import interval_of
from workbench.engine.solving.provenance import FLOATING, SAMPLED, stand_in_warnings
from workbench.engine.solving.simulation import ROLLS_IN_AN_ESTIMATE
from workbench.engine.wording import Chance, chance_in_words, describe, number, percent

BAR_ROOM = 220
MOST_REASONS = 3


def bar_html(start: Chance, end: Chance, room: int = BAR_ROOM) -> str:
    """A bar from one share of its track to another."""
    fill = f"margin-left:{float(start):.1%};width:{float(end - start):.1%};background:{palette.BLUE}"
    return (
        f'<div style="width:{room}px;background:{palette.GREY}33;border-radius:2px">'
        f'<div style="{fill};height:13px;min-width:2px;border-radius:2px"></div></div>'
    )


def _table(finding: Finding) -> list[list[str]]:
    """Headings, and then each row."""
    goal = finding.goal
    if isinstance(finding, Curves):
        across, *others = finding.axes
        show = goal.brief if others else goal.in_full
        words = {at: ILLEGAL if isinstance(cell, str) else show(cell) for at, cell in finding.cells.items()}
        if not others:
            return [
                [across.parameter.label, in_words(goal)],
                *([describe(x), words[x,]] for x in across.values),
            ]
        down = others[0]
        return [
            [f"{across.parameter.label} \\ {down.parameter.label}", *map(describe, down.values)],
            *([describe(x), *(words[x, y] for y in down.values)] for x in across.values),
        ]
    if isinstance(finding, Influences):
        rows = (
            [
                e.label,
                f"{goal.brief(e.lowest)} at {e.lowest_at}",
                f"{goal.brief(e.highest)} at {e.highest_at}",
            ]
            if e.swing
            else [e.label, "no change", ""]
            for e in finding.ranked
        )
        return [["Input", "Lowest", "Highest"], *rows]
    if isinstance(finding, Wait):
        return [
            ["To be this sure", "Tries"],
            *([percent(a), number(b)] for a, b in finding.sure_after.items()),
        ]
    assert isinstance(finding, Luck)
    return [
        ["Score", "Chance"],
        [f"{number(finding.score)} or less", chance_in_words(finding.chance)],
        [f"{number(finding.score)} or more", chance_in_words(finding.chance_or_more)],
    ]


def _spans(finding: Finding) -> list[tuple[Chance, Chance]]:
    """The bar beside each row, as shares of its track."""
    if isinstance(finding, Influences):
        ends = [float(v) for each in finding.ranked for v in (each.lowest, each.highest) if math.isfinite(v)]
        low, high = (min([0.0, *ends]), max([0.0, *ends])) if finding.goal.is_mean else (0, 1)

        def share(value: Chance) -> float:
            return min((float(value) - low) / (high - low or 1), 1)

        return [(share(each.lowest), share(each.highest)) for each in finding.ranked]
    if isinstance(finding, Wait):
        longest = max(finding.sure_after.values())
        return [(0, tries / longest if finding.chance else 1) for tries in finding.sure_after.values()]
    assert isinstance(finding, Luck)
    return [(0, finding.chance), (1 - finding.chance_or_more, 1)]


def _figures(finding: Finding) -> list[Chance]:
    """The goal's values that a finding shows."""
    finding = finding.tried if isinstance(finding, Least) else finding
    if isinstance(finding, Curves):
        return [value for value in finding.values if value is not None]
    if isinstance(finding, Influences):
        return [value for each in finding.ranked for value in (each.lowest, each.highest)]
    return [finding.chance] if isinstance(finding, Wait) else []


def _footnotes(finding: Finding) -> list[str]:
    curves = finding.tried if isinstance(finding, Least) else finding
    cells = curves.cells.values() if isinstance(curves, Curves) else ()
    reasons = list(dict.fromkeys(f"{ILLEGAL} {cell}" for cell in cells if isinstance(cell, str)))
    more = [f"{ILLEGAL} And {len(reasons) - MOST_REASONS} more such."] if len(reasons) > MOST_REASONS else []
    exactness = "Worked out in floating point." if FLOATING in finding.reads else "Exact."
    if SAMPLED in finding.reads:
        ends = [interval_of(value) for value in _figures(finding)]
        margin = finding.goal.brief(max((high - low for low, high in ends), default=0) / 2)
        within = f": 95% intervals reach about {margin} either way" if ends else ""
        exactness = f"Too large to work out exactly, so sampled from {ROLLS_IN_AN_ESTIMATE:,} rolls{within}."
    return [*reasons[:MOST_REASONS], *more, f"{finding.situation}; {finding.goal}. {exactness}"]


def picture_html(finding: Finding, book: Finding | None = None) -> str:
    """The chart and its footnotes, without the sentence. A single curve has the `book`'s behind it."""
    curves = finding.tried if isinstance(finding, Least) else finding
    if isinstance(curves, Curves):
        behind = book.tried if isinstance(book, Least) else book
        behind = behind if isinstance(behind, Curves) and len(behind.axes) == 1 else None
        picture = heat_map_html(curves) if isinstance(curves, HeatMap) else curves_html(curves, behind)
    else:
        headings, *rows = _table(finding)
        bars = (bar_html(*span) for span in _spans(finding))
        picture = grid(([*map(escape, row), bar] for row, bar in zip(rows, bars, strict=True)), headings)
    return block(picture, *(small_print(for_players(each)) for each in _footnotes(finding)))


def _html(finding: Finding) -> str:
    return block(heading(finding.sentence), picture_html(finding), stand_ins_html(finding.reads))


def _text(finding: Finding) -> str:
    table = [] if isinstance(finding, Least) else [f"  {line}" for line in aligned(_table(finding))]
    return "\n".join([finding.sentence, *table, *_footnotes(finding), *stand_in_warnings(finding.reads)])


FORMS: dict[str, Callable[[Finding], str]] = {"text": _text, "html": _html}
