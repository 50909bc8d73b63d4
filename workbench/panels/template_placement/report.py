"""A strike in words, figures and HTML."""

from fractions import Fraction
from html import escape
from itertools import zip_longest

import pandas as pd

from workbench.analysis.placement.attacks import Attack
from workbench.analysis.placement.strikes import Risk, Strike
from workbench.board.effects import Severity
from workbench.charts import palette
from workbench.charts.as_html import grid, heading, small_print
from workbench.charts.battle_map.layers import shortened
from workbench.charts.figures import chance_html, chance_on_bar, section
from workbench.engine.wording import Chance, counted, number, percent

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
    """The target's fate or the enemy's losses, and then any risk to a friend."""
    verb, falls = attack.mission.pattern.harmless or "harms", attack.falls
    target = next((risk for risk in strike.risks if risk.unit.name == attack.mission.aim.target), None)
    mean, risk = strike.mean(False, shown), 1 - strike.totals[True, shown][0]
    average = "" if max(strike.totals[False, shown]) == 1 else " on average"
    enemies = f"{_mean(mean)} {'enemy' if mean == 1 else 'enemies'}{average}" if mean else "no enemy"
    friends = (
        "a friend too" if risk == 1 else f"a friend {percent(risk)} of the time" if risk else "no friend"
    )
    if not falls.on_target and len(falls.landings) == 1:
        off = f"{number(round(float(falls.distances[0]), 1))} {attack.mission.field.scale.unit} off"
        return f"The {falls.landings[0].mishap or 'attack'} lands {off}; it {verb} {enemies}, and {friends}."
    if target:
        worst = Severity.LOST if target.at_least[Severity.LOST] else Severity.HARMED
        chance, name = target.at_least[worst], shortened(target.unit.name, 20)
        fate = f"is {worst.name.lower()} {percent(chance)} of the time" if chance else "cannot be harmed"
        if risk:
            return f"{name} {fate}, and the attack {verb} {friends}."
        return f"{name} {fate}" + (
            f"; the attack {verb} {enemies}." if mean > target.at_least[shown] else "."
        )
    if not falls.on_target:
        return f"{advice or 'It cannot land on the aim point'}; it {verb} {friends if risk else enemies}."
    return f"The attack {verb} {enemies}, and {friends}."


def details_html(strike: Strike, shown: Severity, on_target: Chance) -> str:
    severities: list[Severity] = [shown] if shown is Severity.AFFECTED else [shown, Severity.LOST]
    caught = sorted((risk for risk in strike.risks if risk.caught), key=lambda r: -float(r.at_least[shown]))
    listed = caught[:_MOST_UNITS_LISTED]
    rows = [
        (
            escape(risk.unit.name) + " <b>(friend)</b>" * risk.friendly,
            chance_html(risk.caught),
            *(f"<b>{chance_html(risk.at_least[each])}</b>" for each in severities),
        )
        for risk in listed
    ]
    headings = ("Unit", "Covered", *(each.name.capitalize() for each in severities))
    unlisted, safe = len(caught) - len(rows), len(strike.risks) - len(caught)
    more = f"{unlisted} more at less risk. " if unlisted else ""
    note = small_print(more + (f"{counted(safe, 'unit')} out of reach." if safe else ""))
    aim = f"<div>On target <b>{chance_html(on_target)}</b> of the time.</div>" if on_target < 1 else ""
    if not rows:
        return aim + note
    results = "".join(_effects_html(risk) for risk in listed if risk.at_least[Severity.AFFECTED])
    below = _totals_html(strike, severities), results and heading("Each result") + results
    return aim + grid(rows, headings) + note + "".join(map(section, below))


def _effects_html(risk: Risk) -> str:
    """The likeliest in full, and the rest on hovering."""
    chances = {effect.name: chance for effect, chance in risk.effects.items() if effect.severity}
    rarer = sorted(chances, key=lambda name: -float(chances[name]))[_MOST_EFFECTS_LISTED:]
    harms = [f"{escape(name)}&nbsp;{chance_html(chances[name])}" for name in chances if name not in rarer]
    if rarer:
        rest = ", ".join(f"{name} {percent(chances[name])}" for name in chances if name in rarer)
        harms.append(f'<abbr title="{escape(rest)}">{len(rarer)}&nbsp;rarer</abbr>')
    return f'<div style="font-size:90%"><b>{escape(risk.unit.name)}:</b> {", ".join(harms)}</div>'


def _totals_html(strike: Strike, severities: list[Severity]) -> str:
    keys = [(friendly, each) for friendly in (False, True) for each in severities]
    keys = [key for key in keys if len(strike.totals[key]) > 1]
    rows = [
        (
            str(count),
            *(
                chance_on_bar(chance, palette.SIDES[not friendly]) if chance else ""
                for (friendly, _), chance in zip(keys, chances, strict=True)
            ),
        )
        for count, chances in enumerate(zip_longest(*(strike.totals[key] for key in keys), fillvalue=0))
        if any(chances)
    ]
    rows.append(("Mean", *(escape(_mean(strike.mean(*key))) for key in keys)))
    names = (f"{'Friends' if friendly else 'Enemies'} {each.name.lower()}" for friendly, each in keys)
    return grid(rows, ("How many", *names)) if keys else ""
