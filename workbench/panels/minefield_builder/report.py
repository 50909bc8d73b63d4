"""A bill and the ways through a minefield, as a sentence, a table and bars."""

from collections.abc import Sequence
from fractions import Fraction
from html import escape

import pandas as pd

from workbench.adapters.minefields import Bill, Fate, Outcome, Way
from workbench.battlefield import Unit
from workbench.charts import palette
from workbench.charts.as_html import grid, small_print
from workbench.engine.kinds import plain
from workbench.engine.names import in_words
from workbench.engine.wording import Chance, chance_in_words, number, percent
from workbench.panels.answer import Answer

# Stripes as well as colour tell the fates apart.
_FILLS = {
    Fate.UNHARMED: palette.GOOD,
    Fate.HARMED: f"repeating-linear-gradient(135deg,{palette.WARNING} 0 4px,{palette.YELLOW} 4px 7px)",
    Fate.STOPPED: f"repeating-linear-gradient(90deg,{palette.BAD} 0 4px,{palette.INK} 4px 5px)",
}


def answer(bill: Bill, outlook: str, unit: Unit | None, ways: Sequence[Way]) -> Answer:
    rows = [
        (unit and unit.name, way.name, each.name, each.fate.value, float(each.chance), _exact(each.chance))
        for way in ways
        for each in way.outcomes
    ]
    frame = pd.DataFrame(rows, columns=["unit", "way", "outcome", "fate", "chance", "exact"])
    details = _ways_html(ways) + _bill_html(bill)
    return Answer(f"{_cost_in_words(bill)} {outlook}", frame, details, _working_html(ways))


def outlook(unit: Unit, ways: Sequence[Way], meets_mines: bool) -> str:
    if not meets_mines:
        return f"{unit.name}: the route meets no mines."
    crossing, *breaches = ways
    unharmed = percent(crossing.chance(Fate.UNHARMED))
    chances = [
        f"{percent(crossing.gets_through)} to {crossing.name} ({unharmed} unharmed)",
        *(f"{percent(way.gets_through)} to {way.name}" for way in breaches[:1] if way.outcomes),
    ]
    return f"{unit.name}: {', '.join(chances)}."


def bill_frame(bill: Bill) -> pd.DataFrame:
    rows = [(each.mines, each.cells, plain(each.cost), plain(each.turns)) for each in bill.purchases]
    return pd.DataFrame(rows, columns=["mines", "cells", "cost", "turns"])


def _cost_in_words(bill: Bill) -> str:
    if not bill.purchases:
        return "No mines are laid."
    facts = [
        "" if bill.cost is None else f"{number(bill.cost)} {bill.currency}",
        bill.laying and f"{bill.laying} to lay",
    ]
    return f"Mines: {', '.join(filter(None, facts)) or 'laid'}."


def _ways_html(ways: Sequence[Way]) -> str:
    rows = [
        (
            escape(in_words(way.name)),
            f"<b>{escape(percent(way.gets_through))}</b>",
            _outcomes_html(way.outcomes),
        )
        for way in ways
        if way.outcomes
    ]
    return grid(rows, ["Way", "Gets through", ""]) if rows else ""


def _outcomes_html(outcomes: Sequence[Outcome]) -> str:
    bar, key = "", ""
    for each in outcomes:
        fill = f"background:{_FILLS[each.fate]}"
        title = f'title="{escape(each.name)} {escape(chance_in_words(each.chance))}"'
        bar += f'<div {title} style="flex:{float(each.chance):.4f} 0 1px;{fill}"></div>'
        swatch = f'<span style="display:inline-block;width:9px;height:9px;{fill}"></span>'
        words = escape(f"{each.name} {percent(each.chance)}")
        key += f'<span {title} style="white-space:nowrap;margin-right:8px">{swatch} {words}</span> '
    return (
        f'<div style="width:420px"><div style="display:flex;gap:1px;height:10px">{bar}</div>'
        f'<div style="font-size:11.5px">{key}</div></div>'
    )


def _bill_html(bill: Bill) -> str:
    rows = [
        (
            each.mines,
            str(each.cells),
            "" if each.cost is None else f"{number(each.cost)} {bill.currency}",
            each.laying,
        )
        for each in bill.purchases
    ]
    return grid(([*map(escape, row)] for row in rows), ["Mines", "Cells", "Cost", "Laying"]) if rows else ""


def _working_html(ways: Sequence[Way]) -> str:
    rows = [
        (escape(in_words(way.name)), "".join(map(small_print, way.working))) for way in ways if way.working
    ]
    return grid(rows) if rows else ""


def _exact(chance: Chance) -> Fraction | None:
    return chance if isinstance(chance, Fraction) else None
