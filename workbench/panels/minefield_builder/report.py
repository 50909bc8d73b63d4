"""A bill and the ways through a minefield, as a sentence, a table and bars."""

from collections.abc import Sequence
from fractions import Fraction
from html import escape

import pandas as pd

from workbench.battlefield import Cell
from workbench.board.effects import Effect
from workbench.board.questions import Question
from workbench.charts import palette
from workbench.charts.as_html import grid, small_print
from workbench.charts.figures import chance_html, folded_away, section, unbroken
from workbench.engine import Odds
from workbench.engine.solving.cache import memoised
from workbench.engine.wording import Chance, chance_in_words, counted, number, percent
from workbench.panels.answer import Answer
from workbench.panels.minefield_builder.bills import Bill
from workbench.panels.minefield_builder.ways import Attempt, Fate, Mean, Way

# Stripes as well as colour tell the fates apart.
_FILLS = {
    Fate.UNHARMED: palette.GOOD,
    Fate.HARMED: f"repeating-linear-gradient(135deg,{palette.WARNING} 0 4px,{palette.YELLOW} 4px 7px)",
    Fate.STOPPED: f"repeating-linear-gradient(90deg,{palette.BAD} 0 4px,{palette.INK} 4px 5px)",
}
_MOST_SITES_LISTED = 12
_ALL_BUT_SURE = 0.999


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
    if attempt.hazards:
        sentence += f"; it also risks bad going in {attempt.hazards[0][0][0]}"
    if bill.lines and (not attempt.risks or 0 < bill.limit < bill.cost):
        sentence += f"; {bill}"
    details = f'<div style="max-width:520px">{_ways_html(attempt.ways)}{_bill_html(bill)}</div>'
    if attempt.barred_at:
        details = f"<div>Move the goal or a waypoint, or press Safest route to go round.</div>{details}"
    return Answer(f"{sentence}.", pd.DataFrame(rows, columns=columns), details, _working(attempt, map_unit))


def alone(cell: Cell, way: Way) -> str:
    return f"{cell} alone: " + ", ".join(f"{end.name} {percent(end.chance)}" for end in way.outcomes)


def _outlook(attempt: Attempt, is_safest: bool) -> str:
    unit, crossing = attempt.unit, attempt.ways[0]
    if not attempt.dangers:
        meets = "no mine that can harm it" if attempt.risks else "no mines"
        return f"{unit}: the {'safest route' if is_safest else 'route'} meets {meets}"
    unharmed = _how_often(crossing.chance(Fate.UNHARMED))
    if is_safest and crossing.gets_through:
        cell, _ = min(attempt.dangers, key=lambda danger: danger[1].chance(Fate.UNHARMED))
        return f"{unit} can cross unharmed {unharmed} at the weak spot, {cell}"
    if crossing.lost and crossing.gets_through > _ALL_BUT_SURE:
        return f"{unit} can cross unharmed {unharmed}, with {_mean(crossing.lost)} lost on average"
    best = max(attempt.ways, key=lambda way: way.gets_through)
    if not crossing.gets_through:
        helped = f" alone, but can {_how_often(best.gets_through)} if you {best.name}"
        return f"{unit} cannot get through{helped if best.gets_through else ''}"
    through = f"{unit} can get through {_how_often(crossing.gets_through)}"
    if best is not crossing:
        return f"{through}, or {percent(best.gets_through)} if you {best.name}"
    return f"{through}, and unharmed {unharmed}" if crossing.chance(Fate.HARMED) else through


def _how_often(chance: Chance) -> str:
    return f"{percent(chance)} of the time"


def _mean(mean: Mean) -> str:
    return counted(round(mean.amount, 1), mean.of)


def _averages(way: Way) -> str:
    figures = [f"{verb} {_mean(mean)}" for verb, mean in (("takes", way.takes), ("loses", way.lost)) if mean]
    return f"On average it {' and '.join(figures)}." if figures else ""


def _ways_html(ways: Sequence[Way]) -> str:
    listed = "".join(section(_way_html(way)) for way in ways if way.outcomes)
    return listed and _spread("<b>Way</b>", "<b>Gets through</b>") + listed


def _spread(left: str, right: str) -> str:
    return (
        f'<div style="display:flex;justify-content:space-between;gap:12px"><span>{left}</span>{right}</div>'
    )


def _way_html(way: Way) -> str:
    bar, key = "", ""
    for each in way.outcomes:
        fill = f"background:{_FILLS[each.fate]}"
        title = f'title="{escape(each.name)} {escape(chance_in_words(each.chance))}"'
        bar += f'<div {title} style="flex:{float(each.chance):.4f} 0 1px;{fill}"></div>'
        swatch = f'<span style="display:inline-block;width:9px;height:9px;{fill}"></span>'
        words = escape(f"{each.name} {percent(each.chance)}")
        key += f'<span {title} style="display:inline-block;margin-right:8px">{swatch} {words}</span> '
    return (
        _spread(escape(_capitalised(way.name)), f"<b>{chance_html(way.gets_through)}</b>")
        + f'<div style="display:flex;gap:1px;height:8px">{bar}</div><div style="font-size:11.5px">{key}</div>'
        + small_print(_averages(way))
    )


def _bill_html(bill: Bill) -> str:
    if not bill.lines:
        return ""
    lines = [(line.name, line.cost, line.laying) for line, _ in bill.lines]
    lines.append(("In all", bill.cost, bill.laying))
    rows = [
        [escape(name), "" if cost is None else unbroken(escape(bill.amount(cost))), escape(laying)]
        for name, cost, laying in lines
    ]
    rows[-1] = [f"<b>{cell}</b>" for cell in rows[-1]]
    if bill.limit:
        left = bill.limit - bill.cost
        fill = _FILLS[Fate.STOPPED if left < 0 else Fate.UNHARMED]
        spent = (
            f'<div style="height:8px;width:{min(float(bill.cost / bill.limit), 1):.0%};background:{fill}">'
        )
        gauge = f'<div style="min-width:70px;border:1px solid {palette.NEUTRAL}">{spent}</div></div>'
        rows.append(
            ["Over budget" if left < 0 else "Left to spend", escape(bill.amount(max(left, -left))), gauge]
        )
    headings = "Laid", "Cost", "Laying" if any(laying for *_, laying in lines) else ""
    return section(grid(rows, headings) + small_print(bill.note))


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _bad_going(cells: Sequence[Cell], odds: Odds[Effect]) -> str:
    ends = odds.map(lambda effect: effect.name if effect.severity else "")
    risks = ", ".join(f"{name} {percent(chance)}" for name, chance in ends.items() if name)
    where = cells[0] if len(cells) == 1 else f"each of {len(cells)} cells from {cells[0]}"
    return f"Bad going in {where}, which the odds above leave out: {risks}"


def _working(attempt: Attempt, map_unit: str) -> str:
    lines, told = [], ""
    if attempt.travel and attempt.travel.length:
        length, cost, moves = attempt.travel
        far = counted(round(length, 1), map_unit, "hexes" if map_unit == "hex" else map_unit)
        takes = f", or {counted(moves, 'move')}" if moves else ""
        lines.append(f"The route is {far}, which costs {number(round(cost, 1))} of movement{takes}.")
        lines += [_bad_going(*hazard) for hazard in attempt.hazards]
        lines += list(dict.fromkeys(alone(*risk) for risk in attempt.risks))[:_MOST_SITES_LISTED]
    for way in attempt.ways:
        if way.question:
            told += f"<b>{escape(_capitalised(way.name))}</b>{_told(way.question)}"
        elif way.refusal:
            lines.append(f"You cannot {way.name}. {_capitalised(way.refusal)}")
    said = "".join(f"<div>{escape(line)}</div>" for line in lines)
    return said + (told and folded_away("What each rule was told", told))


@memoised(most=256)
def _told(question: Question[object]) -> str:
    rule = question.rule
    facts = rule.definition.read(rule.ruleset, (), dict(question.inputs))
    return small_print(f"{rule.summary} {' '.join(rule.notes)}") + small_print(rule.definition.heading(facts))
