"""A strike in words, figures and HTML."""

import math
from collections import defaultdict
from fractions import Fraction
from html import escape
from itertools import groupby, zip_longest

import pandas as pd

from workbench.adapters.templates import Briefing, Ladder, Severity
from workbench.analysis.placement.strikes import Risk, Salvo, Strike
from workbench.battlefield import Coverage
from workbench.charts import palette
from workbench.charts.as_html import block, grid, heading, small_print
from workbench.charts.battle_map.layers import shortened
from workbench.engine.wording import Chance, chance_in_words, counted, fraction, number, percent

_COLUMNS = ("unit", "side", "friendly", "outcome", "harmed", "lost", "chance", "exact")
_MOST_UNITS_LISTED = 20
_MOST_EFFECTS_LISTED = 4
_MOST_DISTANCES_LISTED = 8
_COVERED_WHEN = {
    Coverage.TOUCH: "the template touches it",
    Coverage.CENTRE: "its centre is under the template",
    Coverage.HALF: "at least half of it is under the template",
    Coverage.WHOLE: "all of it is under the template",
}


def _figures(chance: Chance) -> tuple[float, Fraction | None]:
    return float(chance), chance if isinstance(chance, Fraction) else None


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
            *_figures(chance),
        )
        for risk in strike.risks
        for effect, chance in risk.effects.items()
    ]
    return pd.DataFrame(rows, columns=list(_COLUMNS))


def totals_frame(strike: Strike) -> pd.DataFrame:
    rows = [
        (friendly, severity.name.lower(), count, *_figures(chance))
        for (friendly, severity), chances in strike.totals.items()
        for count, chance in enumerate(chances)
    ]
    return pd.DataFrame(rows, columns=["friendly", "counting", "units", "chance", "exact"])


def _mean(value: Chance) -> str:
    return "<0.01" if 0 < value < 0.01 else number(round(float(value), 2))


def sentence(salvo: Salvo, strike: Strike, briefing: Briefing, shown: Severity) -> str:
    verb, on_target = salvo.adapter.harmless(salvo.shot.options) or "harms", salvo.on_target
    target = next((risk for risk in strike.risks if risk.unit.name == salvo.shot.aim.target), None)
    if target:
        worst = Severity.LOST if target.at_least[Severity.LOST] else Severity.HARMED
        fate = f"is {worst.name.lower()} {percent(target.at_least[worst])} of the time"
        opening = f"{shortened(target.unit.name, 20)} {fate}; the attack"
    elif not on_target:
        opening = f"{briefing.advice or 'It cannot land on the aim point'}; it"
    else:
        opening = "The attack" if on_target == 1 else f"On target {percent(on_target)} of the time, it"
    mean, risk = strike.mean(False, shown), 1 - strike.totals[True, shown][0]
    is_certain = max(strike.totals[False, shown]) == 1
    enemies = f"{_mean(mean)} {'enemy' if mean == 1 else 'enemies'}{'' if is_certain else ' on average'}"
    friends = (
        f"a friend {percent(risk)} of the time" if 0 < risk < 1 else "a friend too" if risk else "no friend"
    )
    return f"{opening} {verb} {enemies if mean else 'no enemy'}, and {friends}."


def _chance_html(chance: Chance) -> str:
    return f'<span title="{fraction(chance)}">{escape(percent(chance))}</span>'


def _bar(chance: Chance, colour: str, longest: int) -> str:
    size = f"height:10px;width:{float(chance) * longest:.0f}px;min-width:{int(chance > 0)}px"
    return f'<span style="display:inline-block;{size};background:{colour};border-radius:2px"></span>'


def details_html(strike: Strike, shown: Severity) -> str:
    severities: list[Severity] = [shown] if shown is Severity.AFFECTED else [shown, Severity.LOST]
    caught = sorted((risk for risk in strike.risks if risk.caught), key=lambda r: -float(r.at_least[shown]))
    rows = [
        (
            escape(risk.unit.name) + " <b>(friendly)</b>" * risk.friendly,
            _chance_html(risk.caught),
            *(f"<b>{_chance_html(risk.at_least[each])}</b>" for each in severities),
            _effects_html(risk),
        )
        for risk in caught[:_MOST_UNITS_LISTED]
    ]
    headings = ("Unit", "Covered", *(each.name.capitalize() for each in severities), "Each result")
    unlisted, safe = len(caught) - len(rows), len(strike.risks) - len(caught)
    more = f"{unlisted} more at risk are in .result. " if unlisted else ""
    note = small_print(more + (f"{counted(safe, 'unit')} out of reach." if safe else ""))
    return grid(rows, headings) + note + _totals_html(strike, severities) if rows else note


def _effects_html(risk: Risk) -> str:
    """The likeliest in full, and the rest on hovering."""
    chances = {effect.name: chance for effect, chance in risk.effects.items() if effect.severity}
    rarer = sorted(chances, key=lambda name: -float(chances[name]))[_MOST_EFFECTS_LISTED:]
    harms = [
        f'<span style="white-space:nowrap">{escape(name)} {_chance_html(chance)}</span>'
        for name, chance in chances.items()
        if name not in rarer
    ]
    if rarer:
        rest = ", ".join(f"{name} {percent(chances[name])}" for name in chances if name in rarer)
        harms.append(f'<abbr title="{escape(rest)}">{len(rarer)}&nbsp;rarer</abbr>')
    return f'<span style="font-size:90%">{" · ".join(harms)}</span>'


def _totals_html(strike: Strike, severities: list[Severity]) -> str:
    keys = [(friendly, each) for friendly in (False, True) for each in severities]
    keys = [key for key in keys if len(strike.totals[key]) > 1]
    rows = [
        (
            str(count),
            *(
                f"{_bar(chance, palette.SIDES[not friendly], 70)} {_chance_html(chance)}" if chance else ""
                for (friendly, _), chance in zip(keys, chances, strict=True)
            ),
        )
        for count, chances in enumerate(zip_longest(*(strike.totals[key] for key in keys), fillvalue=0))
        if any(chances)
    ]
    rows.append(("Mean", *(escape(_mean(strike.mean(*key))) for key in keys)))
    names = (f"{'Friends' if friendly else 'Enemies'} {each.name.lower()}" for friendly, each in keys)
    return f'<div style="margin-top:8px">{grid(rows, ("Units in all", *names))}</div>' if keys else ""


def working_html(salvo: Salvo, briefing: Briefing, search: str) -> str:
    covered = f"A base is covered if {_COVERED_WHEN[salvo.by]}." * (not salvo.by_cells)
    said = (search, *briefing.working, covered, briefing.directions * (salvo.on_target < 1))
    lines = "".join(f"<div>{escape(line)}</div>" for line in said if line)
    return lines + (_scatter_html(salvo) if salvo.on_target < 1 else "")


def _scatter_html(salvo: Salvo) -> str:
    """The chance of straying each distance, or each band of them where there are many."""
    offs = [round(math.hypot(*landing.offset), 1) for landing in salvo.landings]
    band = math.ceil(max(offs) / 6) if len(set(offs)) > _MOST_DISTANCES_LISTED else 0
    alike: dict[tuple[str, float, tuple[int, int]], int] = defaultdict(int)
    for landing, off in zip(salvo.landings, offs, strict=True):
        alike[
            landing.mishap, math.ceil(off / band) * band if band else off, landing.chance.as_integer_ratio()
        ] += 1
    falls: dict[tuple[str, float], Chance] = defaultdict(Fraction)
    for (mishap, off, ratio), count in alike.items():
        falls[mishap, off] += count * Fraction(*ratio)
    unit, rows = salvo.shot.field.scale.unit, []
    for (mishap, off), chance in sorted(falls.items()):
        span = f"{number(off - band)} to {number(off)}" if band else number(off)
        where = f"{span} {unit} off" if off else "On the aim point"
        rows.append((escape(where + f" ({mishap})" * bool(mishap)), escape(chance_in_words(chance))))
    return grid(rows)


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
