"""A strike in words, figures and HTML."""

import math
from collections import defaultdict
from fractions import Fraction
from html import escape
from itertools import groupby

import pandas as pd

from workbench.adapters.templates import Briefing, Ladder, Risk, Severity, Strike
from workbench.battlefield import Battlefield
from workbench.charts import palette
from workbench.charts.as_html import block, grid, heading, small_print
from workbench.engine.wording import Chance, chance_in_words, counted, fraction, number, percent

_COLUMNS = ("unit", "side", "friendly", "outcome", "harmed", "lost", "chance", "exact")
_MOST_UNITS_LISTED = 40


def frame(strike: Strike) -> pd.DataFrame:
    """A row for each thing that may become of each unit."""
    rows = [
        (
            risk.unit.name,
            risk.unit.side,
            risk.friendly,
            effect.name,
            effect.severity >= Severity.HARMED,
            effect.severity >= Severity.LOST,
            float(chance),
            chance if isinstance(chance, Fraction) else None,
        )
        for risk in strike.risks
        for effect, chance in risk.effects.items()
    ]
    return pd.DataFrame(rows, columns=list(_COLUMNS))


def _harm(risk: Risk) -> Chance:
    return risk.at_least(Severity.HARMED)


def sentence(strike: Strike, briefing: Briefing) -> str:
    parts = []
    if not strike.on_target:
        parts.append(briefing.advice or "The attack cannot land on the aim point.")
    elif strike.on_target < 1:
        parts.append(f"The attack lands on the aim point {percent(strike.on_target)} of the time.")
    at_risk = sorted(filter(_harm, strike.risks), key=_harm, reverse=True)
    enemy = next((risk for risk in at_risk if not risk.friendly), None)
    friend = next((risk for risk in at_risk if risk.friendly), None)
    if enemy:
        parts.append(f"Likeliest to be harmed: {enemy.unit.name}, {percent(_harm(enemy))}.")
    else:
        parts.append("No enemy can be harmed.")
    if friend:
        parts.append(f"Friendly fire: {friend.unit.name}, {percent(_harm(friend))}.")
    return " ".join(parts)


def _chance_html(chance: Chance) -> str:
    return f'<span title="{fraction(chance)}">{escape(percent(chance))}</span>'


def _bar(chance: Chance, colour: str, longest: int) -> str:
    size = f"height:10px;width:{float(chance) * longest:.0f}px;min-width:{int(chance > 0)}px"
    return f'<span style="display:inline-block;{size};background:{colour};border-radius:2px"></span>'


def risks_html(strike: Strike) -> str:
    caught = sorted((risk for risk in strike.risks if risk.caught), key=_harm, reverse=True)
    rows = [
        (
            escape(risk.unit.name) + " <b>(friendly)</b>" * risk.friendly,
            _chance_html(risk.caught),
            f"<b>{_chance_html(_harm(risk))}</b>",
            _chance_html(risk.at_least(Severity.LOST)),
            _effects_html(risk),
        )
        for risk in caught[:_MOST_UNITS_LISTED]
    ]
    table = grid(rows, ("Unit", "Covered", "Harmed", "Lost", "Each result")) if rows else ""
    unlisted, safe = len(caught) - len(rows), len(strike.risks) - len(caught)
    more = f"{unlisted} more at risk are in .result. " if unlisted else ""
    return table + small_print(more + (f"{counted(safe, 'unit')} out of reach." if safe else ""))


def _effects_html(risk: Risk) -> str:
    harms = (
        f'<span style="white-space:nowrap">{escape(effect.name)} {_chance_html(chance)}</span>'
        for effect, chance in risk.effects.items()
        if effect.severity
    )
    return f'<span style="font-size:90%">{" · ".join(harms)}</span>'


def working_html(field: Battlefield, strike: Strike, briefing: Briefing) -> str:
    lines = "".join(f"<div>{escape(line)}</div>" for line in briefing.working)
    falls: dict[tuple[str, float], Chance] = defaultdict(Fraction)
    for landing in strike.landings:
        falls[landing.mishap, round(math.dist(landing.aim.at, strike.aim.at), 1)] += landing.chance
    if len(falls) == 1:
        return lines
    rows = [
        (
            escape(f"{number(off)} {field.scale.unit} off" if off else "On the aim point")
            + escape(f" ({mishap})" if mishap else ""),
            escape(chance_in_words(chance)),
        )
        for (mishap, off), chance in sorted(falls.items())
    ]
    return lines + grid(rows)


def ladder_html(ladder: Ladder) -> str:
    """A bar for each value. Neighbours with the same chance share one."""
    lines, last = [], max(ladder.chances)
    for chance, run in groupby(ladder.chances, key=ladder.chances.__getitem__):
        values = list(run)
        ending = "" if len(values) == 1 else "+" if values[-1] == last else f"–{values[-1]}"
        is_current = ladder.current in values
        bar = _bar(chance, palette.BLUE if is_current else palette.NEUTRAL, 120)
        lines.append(
            f'<div style="font-size:12px;line-height:15px;font-weight:{700 if is_current else 400}">'
            f'<span style="display:inline-block;width:1em">{"▸" * is_current}</span>'
            f'<span style="display:inline-block;width:2.6em">{values[0]}{ending}</span>'
            f"{f'{bar} {_chance_html(chance)}' if chance else 'cannot hit'}</div>"
        )
    return block('<div style="margin-top:8px">', heading(ladder.title), *lines, "</div>")
