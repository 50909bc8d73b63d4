"""An attack's working: what its rules were told and said, where it may land, and what improves the aim."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction
from html import escape
from itertools import groupby, takewhile
from typing import Any

from workbench.analysis.placement.attacks import Attack, Falls
from workbench.analysis.placement.strikes import Strike
from workbench.battlefield import Coverage
from workbench.board.questions import Question
from workbench.board.roles.blast import AimAid
from workbench.charts import palette
from workbench.charts.as_html import block, grid, heading
from workbench.charts.figures import chance_html, folded_away
from workbench.engine.names import in_words
from workbench.engine.solving.cache import memoised
from workbench.engine.wording import Chance, chance_in_words, counted, describe, number
from workbench.engine.writing.compound_kinds import Many, Maybe, Parameter, Record
from workbench.engine.writing.kinds import Amount, Kind, plain

_MOST_DISTANCES_LISTED = 8
_MOST_UNITS_WORKED = 6
_MOST_ITEMS = 8
_LONGEST_BAR = 120
_COVERED_WHEN = {
    Coverage.TOUCH: "the template touches it",
    Coverage.CENTRE: "its centre is under the template",
    Coverage.HALF: "at least half of it is under the template",
    Coverage.WHOLE: "all of it is under the template",
}


def questions_asked(attack: Attack, strike: Strike) -> dict[str, Question[Any]]:
    """By heading. A unit's is for the way in which it is most often caught."""
    mission = attack.mission
    asked = {"The template": mission.template_question}
    if mission.scatter_question:
        asked["Where it lands"] = mission.scatter_question
    for risk in sorted(strike.risks, key=lambda risk: -float(risk.caught))[:_MOST_UNITS_WORKED]:
        if case := risk.likeliest:
            asked[f"{risk.unit.name}, in the {mission.zones[case[1]].name}"] = attack.question(*case)
    return asked


def working_html(attack: Attack, strike: Strike, search: str) -> str:
    mission = attack.mission
    opening = filter(None, (mission.template_question, mission.scatter_question))
    said = [search, *(line for question in opening for line in _before_the_dice(question))]
    if not mission.by_cells:
        said.append(f"A base is covered if {_COVERED_WHEN[mission.by]}.")
    lines = "".join(f"<div>{escape(line)}</div>" for line in dict.fromkeys(said) if line)
    scatter = _scatter_html(attack.falls, mission.field.scale.unit) if attack.falls.on_target < 1 else ""
    asked = ""
    for title, question in questions_asked(attack, strike).items():
        steps = (line for line in dict.fromkeys(_before_the_dice(question)) if line not in said)
        worked = "".join(f'<div style="margin-left:1em">{escape(line)}</div>' for line in steps)
        asked += f"<div><b>{escape(title)}.</b> {escape(_told(question))}</div>{worked}"
    return lines + scatter + folded_away("What each rule was told", asked)


@memoised(most=1024)
def _before_the_dice(question: Question[Any]) -> tuple[str, ...]:
    """The notes and sums that every roll of a rule shares."""
    steps = takewhile(lambda step: step.kind != "die", question.roll(seed=0).steps)
    return tuple(step.text for step in steps if step.kind == "note" or (step.kind == "sum" and step.terms))


@memoised(most=1024)
def _told(question: Question[Any]) -> str:
    facts = "; ".join(_facts(question.rule.inputs, dict(question.inputs)))
    return f"{in_words(question.rule.name)}, given {facts or 'nothing unusual'}."


def _facts(parameters: Mapping[str, Parameter], values: Mapping[str, object]) -> Iterator[str]:
    """Those that are not as the rule usually has them."""
    for name, value in values.items():
        parameter = parameters[name]
        if parameter.required or (value != "" and plain(value) != plain(parameter.default)):
            yield f"{parameter.label}: {_fact(parameter.kind, value)}"


def _fact(kind: Kind, value: object) -> str:
    """A record goes by its first field, if it must have that."""
    kind = kind.inner if isinstance(kind, Maybe) else kind
    if isinstance(kind, Record) and value is not None:
        fields, first = {name: getattr(value, name) for name in kind.fields}, next(iter(kind.fields.values()))
        is_named = first.required and not isinstance(first.kind, Amount)
        name = _fact(first.kind, fields.pop(first.name)) if is_named else ""
        rest = ", ".join(_facts(kind.fields, fields))
        return f"{name} ({rest})".strip() if rest else name or "as usual"
    if isinstance(kind, Many) and isinstance(value, tuple):
        more = f" and {len(value) - _MOST_ITEMS} more" if len(value) > _MOST_ITEMS else ""
        return (", ".join(_fact(kind.item, item) for item in value[:_MOST_ITEMS]) or "none") + more
    return describe(value)


@memoised(most=64)
def _scatter_html(falls: Falls, unit: str) -> str:
    """The chance of straying each distance, or each band of them where there are many."""
    offs = falls.distances.round(1).tolist()
    band = math.ceil(max(offs) / 6) if len(set(offs)) > _MOST_DISTANCES_LISTED else 0
    bands: dict[tuple[str, float], Chance] = defaultdict(Fraction)
    for landing, off, chance in zip(falls.landings, offs, falls.exact, strict=True):
        bands[landing.mishap, math.ceil(off / band) * band if band else off] += chance
    rows = []
    for (mishap, off), chance in sorted(bands.items()):
        span = f"{number(off - band)} to {number(off)}" if band else number(off)
        where = f"{span} {unit} off" if off else "On the aim point"
        rows.append((escape(f"{where} ({mishap})" if mishap else where), escape(chance_in_words(chance))))
    return grid(rows)


def advice(ladder: AimAid, chances: Mapping[int, Chance]) -> str:
    """For an attack that cannot land on its aim point."""
    needed = next((count for count, chance in chances.items() if chance), None)
    if needed is None:
        return f"No {ladder.noun} can bring it on target"
    return f"To land on target it needs {counted(needed, ladder.noun)}"


def _bar_html(chance: Chance, colour: str) -> str:
    size = f"height:10px;width:{float(chance) * _LONGEST_BAR:.0f}px;min-width:1px"
    return f'<span style="display:inline-block;{size};background:{colour};border-radius:2px"></span>'


def ladder_html(ladder: AimAid, chances: Mapping[int, Chance], current: int) -> str:
    """A bar for each value. Neighbours with the same chance share one."""
    lines, last = [], max(chances)
    for chance, run in groupby(chances, key=chances.__getitem__):
        values = list(run)
        ending = "" if len(values) == 1 else "+" if values[-1] == last else f"–{values[-1]}"
        is_current = current in values
        bar = _bar_html(chance, palette.BLUE if is_current else palette.NEUTRAL)
        lines.append(
            f'<div style="font-size:12px;line-height:15px;font-weight:{700 if is_current else 400}">'
            f'<span style="display:inline-block;width:1em">{"▸" * is_current}</span>'
            f'<span style="display:inline-block;width:2.6em">{values[0]}{ending}</span>'
            f"{f'{bar} {chance_html(chance)}' if chance else 'cannot hit'}</div>"
        )
    return block('<div style="margin-top:8px">', heading(f"On target, by {ladder.noun}s"), *lines, "</div>")
