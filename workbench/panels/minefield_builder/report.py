"""A bill and the ways through a minefield, as a sentence, a table and bars."""

from collections.abc import Sequence
from fractions import Fraction
from html import escape
from typing import NamedTuple

import pandas as pd

from workbench.adapters.minefields import Bill, Fate, Outcome, Way
from workbench.battlefield import Cell, Unit
from workbench.charts import palette
from workbench.charts.as_html import grid, small_print
from workbench.engine import Verdict
from workbench.engine.wording import Chance, chance_in_words, counted, number, percent
from workbench.engine.writing.kinds import plain
from workbench.panels.answer import Answer

# Stripes as well as colour tell the fates apart.
_FILLS = {
    Fate.UNHARMED: palette.GOOD,
    Fate.HARMED: f"repeating-linear-gradient(135deg,{palette.WARNING} 0 4px,{palette.YELLOW} 4px 7px)",
    Fate.STOPPED: f"repeating-linear-gradient(90deg,{palette.BAD} 0 4px,{palette.INK} 4px 5px)",
}


class Budget(NamedTuple):
    """A bill against what may be spent, where a `limit` of 0 is none."""

    bill: Bill
    limit: int
    currency: tuple[str, str]

    def amount(self, cost: int | Fraction) -> str:
        return counted(cost, *self.currency)

    def __str__(self) -> str:
        if not self.limit:
            return f"{self.amount(self.bill.cost)} laid"
        over = self.bill.cost - self.limit
        spent = f"{number(self.bill.cost)} of {self.amount(self.limit)} laid"
        return f"{spent}, {number(over)} over budget" if over > 0 else spent


def answer(budget: Budget, outlook: str, unit: Unit | None, ways: Sequence[Way]) -> Answer:
    rows = [
        (unit and unit.name, way.name, each.name, each.fate.value, float(each.chance), _exact(each.chance))
        for way in ways
        for each in way.outcomes
    ]
    frame = pd.DataFrame(rows, columns=["unit", "way", "outcome", "fate", "chance", "exact"])
    sentence = f"{outlook}; {budget}." if budget.bill.purchases else f"{outlook}."
    return Answer(sentence, frame, _ways_html(ways) + _bill_html(budget), _working_html(ways))


def barred(unit: Unit, cell: Cell, verdict: Verdict) -> str:
    return f"{unit.name} cannot pass {cell}: {verdict.reason[:1].lower()}{verdict.reason[1:].rstrip('.')}"


def outlook(unit: Unit, ways: Sequence[Way], risks: Sequence[tuple[Cell, Way]], is_safest: bool) -> str:
    if not risks:
        return f"{unit.name}: the {'safest ' * is_safest}route meets no mines"
    crossing, best = ways[0], max(ways, key=_merit)
    if is_safest:
        cell, _ = min(risks, key=lambda each: each[1].chance(Fate.UNHARMED))
        return f"{unit.name}: {_chances(crossing)} at the weak spot, {cell}"
    return f"{unit.name}: {_chances(crossing)}" + f", or {_chances(best)}" * (best is not crossing)


def _merit(way: Way) -> tuple[Chance, Chance]:
    return way.gets_through, way.chance(Fate.UNHARMED)


def _chances(way: Way) -> str:
    unharmed = f" ({percent(way.chance(Fate.UNHARMED))} unharmed)" * bool(way.chance(Fate.HARMED))
    return f"{percent(way.gets_through)} to {way.name}{unharmed}"


def bill_frame(bill: Bill) -> pd.DataFrame:
    rows = [(each.mines, each.cells, plain(each.cost), plain(each.turns)) for each in bill.purchases]
    return pd.DataFrame(rows, columns=["mines", "cells", "cost", "turns"])


def _ways_html(ways: Sequence[Way]) -> str:
    rows = [
        (
            escape(_capitalised(way.name)) + small_print(way.takes),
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
        f'<div style="width:360px"><div style="display:flex;gap:1px;height:10px">{bar}</div>'
        f'<div style="font-size:11.5px">{key}</div></div>'
    )


def _bill_html(budget: Budget) -> str:
    bill = budget.bill
    if not bill.purchases:
        return ""
    rows = [
        [*map(escape, (each.mines, "" if each.cost is None else budget.amount(each.cost), each.laying))]
        for each in bill.purchases
    ]
    rows.append([f"<b>{escape(each)}</b>" for each in ("In all", budget.amount(bill.cost), bill.laying)])
    if budget.limit:
        left = budget.limit - bill.cost
        fill = _FILLS[Fate.STOPPED if left < 0 else Fate.UNHARMED]
        spent = (
            f'<div style="height:10px;width:{min(float(bill.cost / budget.limit), 1):.0%};background:{fill}">'
        )
        gauge = f'<div style="width:140px;border:1px solid {palette.NEUTRAL}">{spent}</div></div>'
        rows.append(
            ["Over budget" if left < 0 else "Left to spend", escape(budget.amount(max(left, -left))), gauge]
        )
    return grid(rows, ["Laid", "Cost", "Laying"]) + small_print(bill.note)


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _working_html(ways: Sequence[Way]) -> str:
    rows = [
        (escape(_capitalised(way.name)), "".join(map(small_print, way.working)))
        for way in ways
        if way.working
    ]
    return grid(rows) if rows else ""


def _exact(chance: Chance) -> Fraction | None:
    return chance if isinstance(chance, Fraction) else None
