"""A strike in words, figures and HTML."""

from fractions import Fraction
from html import escape
from itertools import zip_longest

import pandas as pd

from workbench.analysis.placement.attacks import Attack
from workbench.analysis.placement.strikes import Risk, Strike
from workbench.board.effects import Severity
from workbench.charts import palette
from workbench.charts.as_html import grid, small_print
from workbench.charts.battle_map.layers import shortened
from workbench.engine.wording import Chance, counted, fraction, number, percent

_COLUMNS = ("unit", "side", "friendly", "outcome", "harmed", "lost", "chance", "exact")
_MOST_UNITS_LISTED = 20
_MOST_EFFECTS_LISTED = 4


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


def sentence(attack: Attack, strike: Strike, advice: str, shown: Severity) -> str:
    verb, on_target = attack.mission.pattern.harmless or "harms", attack.falls.on_target
    target = next((risk for risk in strike.risks if risk.unit.name == attack.mission.aim.target), None)
    if not on_target and len(attack.falls.landings) == 1:
        off = f"{number(round(float(attack.falls.distances[0]), 1))} {attack.mission.field.scale.unit} off"
        opening = f"The {attack.falls.landings[0].mishap or 'attack'} lands {off}; it"
    elif target:
        worst = Severity.LOST if target.at_least[Severity.LOST] else Severity.HARMED
        fate = f"is {worst.name.lower()} {percent(target.at_least[worst])} of the time"
        opening = f"{shortened(target.unit.name, 20)} {fate}; the attack"
    elif not on_target:
        opening = f"{advice or 'It cannot land on the aim point'}; it"
    else:
        opening = "The attack" if on_target == 1 else f"On target {percent(on_target)} of the time, it"
    mean, risk = strike.mean(False, shown), 1 - strike.totals[True, shown][0]
    is_certain = max(strike.totals[False, shown]) == 1
    enemies = f"{_mean(mean)} {'enemy' if mean == 1 else 'enemies'}{'' if is_certain else ' on average'}"
    friends = (
        f"a friend {percent(risk)} of the time" if 0 < risk < 1 else "a friend too" if risk else "no friend"
    )
    return f"{opening} {verb} {enemies if mean else 'no enemy'}, and {friends}."


def chance_html(chance: Chance) -> str:
    return f'<span title="{fraction(chance)}">{escape(percent(chance))}</span>'


def bar_html(chance: Chance, colour: str, longest: int) -> str:
    size = f"height:10px;width:{float(chance) * longest:.0f}px;min-width:{int(chance > 0)}px"
    return f'<span style="display:inline-block;{size};background:{colour};border-radius:2px"></span>'


def details_html(strike: Strike, shown: Severity) -> str:
    severities: list[Severity] = [shown] if shown is Severity.AFFECTED else [shown, Severity.LOST]
    caught = sorted((risk for risk in strike.risks if risk.caught), key=lambda r: -float(r.at_least[shown]))
    rows = [
        (
            escape(risk.unit.name) + " <b>(friendly)</b>" * risk.friendly,
            chance_html(risk.caught),
            *(f"<b>{chance_html(risk.at_least[each])}</b>" for each in severities),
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
        f'<span style="white-space:nowrap">{escape(name)} {chance_html(chance)}</span>'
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
                f"{bar_html(chance, palette.SIDES[not friendly], 70)} {chance_html(chance)}" if chance else ""
                for (friendly, _), chance in zip(keys, chances, strict=True)
            ),
        )
        for count, chances in enumerate(zip_longest(*(strike.totals[key] for key in keys), fillvalue=0))
        if any(chances)
    ]
    rows.append(("Mean", *(escape(_mean(strike.mean(*key))) for key in keys)))
    names = (f"{'Friends' if friendly else 'Enemies'} {each.name.lower()}" for friendly, each in keys)
    return f'<div style="margin-top:8px">{grid(rows, ("Units in all", *names))}</div>' if keys else ""
