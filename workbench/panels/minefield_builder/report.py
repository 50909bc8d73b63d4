"""A bill and the ways through a minefield, as a sentence, a table and bars."""

from collections.abc import Sequence
from fractions import Fraction
from html import escape

import pandas as pd

from workbench.battlefield import Cell
from workbench.board.effects import Effect
from workbench.charts import palette
from workbench.charts.as_html import grid, small_print
from workbench.engine import Odds
from workbench.engine.wording import chance_in_words, counted, number, percent
from workbench.panels.answer import Answer
from workbench.panels.minefield_builder.bills import Bill
from workbench.panels.minefield_builder.ways import Attempt, Fate, Mean, Outcome, Way

# Stripes as well as colour tell the fates apart.
_FILLS = {
    Fate.UNHARMED: palette.GOOD,
    Fate.HARMED: f"repeating-linear-gradient(135deg,{palette.WARNING} 0 4px,{palette.YELLOW} 4px 7px)",
    Fate.STOPPED: f"repeating-linear-gradient(90deg,{palette.BAD} 0 4px,{palette.INK} 4px 5px)",
}


_MOST_SITES_LISTED = 12


def answer(attempt: Attempt, bill: Bill, is_safest: bool, map_unit: str) -> Answer:
    rows = [
        {
            "unit": attempt.unit,
            "way": way.name,
            "outcome": outcome.name,
            "fate": outcome.fate.value,
            "chance": float(outcome.chance),
            "exact": outcome.chance if isinstance(outcome.chance, Fraction) else None,
            "time": way.takes.amount if way.takes else 0.0,
            "losses": way.lost.amount if way.lost else 0.0,
        }
        for way in attempt.ways
        for outcome in way.outcomes
    ]
    columns = ["unit", "way", "outcome", "fate", "chance", "exact", "time", "losses"]
    sentence = attempt.refusal or _outlook(attempt, is_safest)
    if bill.lines and (not attempt.risks or 0 < bill.limit < bill.cost):
        sentence += f"; {bill}"
    details = _ways_html(attempt.ways) + _bill_html(bill)
    return Answer(f"{sentence}.", pd.DataFrame(rows, columns=columns), details, _working(attempt, map_unit))


def alone(cell: Cell, way: Way) -> str:
    return f"{cell} alone: " + ", ".join(f"{end.name} {percent(end.chance)}" for end in way.outcomes)


def _outlook(attempt: Attempt, is_safest: bool) -> str:
    unit, crossing = attempt.unit, attempt.ways[0]
    if not attempt.dangers:
        meets = "no mine that can harm it" if attempt.risks else "no mines"
        return f"{unit}: the {'safest route' if is_safest else 'route'} meets {meets}"
    through, unharmed = percent(crossing.gets_through), percent(crossing.chance(Fate.UNHARMED))
    if is_safest and crossing.gets_through:
        cell, _ = min(attempt.dangers, key=lambda danger: danger[1].chance(Fate.UNHARMED))
        return f"{unit}: {unharmed} to cross unharmed at the weak spot, {cell}"
    if crossing.lost and crossing.gets_through > 0.999:
        return f"{unit}: {unharmed} to cross unharmed, and {_mean(crossing.lost)} lost on average"
    best = max(attempt.ways, key=lambda way: way.gets_through)
    if best is not crossing:
        return f"{unit}: {through} to cross, or {percent(best.gets_through)} to {best.name}"
    return f"{unit}: {through} to cross" + (f", {unharmed} unharmed" if unharmed != through else "")


def _mean(mean: Mean) -> str:
    return counted(round(mean.amount, 1), mean.of)


def _averages(way: Way) -> str:
    figures = [f"{verb} {_mean(mean)}" for verb, mean in (("takes", way.takes), ("loses", way.lost)) if mean]
    return f"on average {' and '.join(figures)}" if figures else ""


def _ways_html(ways: Sequence[Way]) -> str:
    rows = [
        (
            escape(_capitalised(way.name)) + small_print(_averages(way)),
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


def _bill_html(bill: Bill) -> str:
    if not bill.lines:
        return ""
    rows = [
        [*map(escape, (line.name, "" if line.cost is None else bill.amount(line.cost), line.laying))]
        for line, _ in bill.lines
    ]
    rows.append([f"<b>{escape(each)}</b>" for each in ("In all", bill.amount(bill.cost), bill.laying)])
    if bill.limit:
        left = bill.limit - bill.cost
        fill = _FILLS[Fate.STOPPED if left < 0 else Fate.UNHARMED]
        spent = (
            f'<div style="height:10px;width:{min(float(bill.cost / bill.limit), 1):.0%};background:{fill}">'
        )
        gauge = f'<div style="width:140px;border:1px solid {palette.NEUTRAL}">{spent}</div></div>'
        rows.append(
            ["Over budget" if left < 0 else "Left to spend", escape(bill.amount(max(left, -left))), gauge]
        )
    return grid(rows, ["Laid", "Cost", "Laying"]) + small_print(bill.note)


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _bad_going(cells: Sequence[Cell], odds: Odds[Effect]) -> str:
    ends = odds.map(lambda effect: effect.name if effect.severity else "")
    risks = ", ".join(f"{name} {percent(chance)}" for name, chance in ends.items() if name)
    where = cells[0] if len(cells) == 1 else f"each of {len(cells)} cells from {cells[0]}"
    return f"Bad going in {where}, which the odds above leave out: {risks}"


def _working(attempt: Attempt, map_unit: str) -> str:
    rows = []
    if attempt.travel and attempt.travel.length:
        length, cost, moves = attempt.travel
        far = counted(round(length, 1), map_unit, "hexes" if map_unit == "hex" else map_unit)
        takes = f", or {counted(moves, 'move')}" if moves else ""
        words = f"{far}, which costs it {number(round(cost, 1))} of movement{takes}."
        going = [_bad_going(*hazard) for hazard in attempt.hazards]
        sites = list(dict.fromkeys(alone(*risk) for risk in attempt.risks))[:_MOST_SITES_LISTED]
        rows.append(("Route", "".join(map(small_print, [words, *going, *sites]))))
    for way in attempt.ways:
        if way.question:
            rule = way.question.rule
            facts = rule.definition.read(rule.ruleset, (), dict(way.question.inputs))
            lines = [f"{rule.summary} {' '.join(rule.notes)}", rule.definition.heading(facts)]
            rows.append((escape(_capitalised(way.name)), "".join(map(small_print, lines))))
        elif way.refusal:
            rows.append((escape(_capitalised(way.name)), small_print(_capitalised(way.refusal))))
    return grid(rows) if rows else ""
