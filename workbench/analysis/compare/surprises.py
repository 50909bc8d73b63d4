"""Effects of a house rule that its author may not have meant."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from itertools import pairwise
from typing import Any, Literal

from workbench.analysis.compare.trials import Inputs, Trial
from workbench.engine import Length, Odds, Rule
from workbench.engine.solving.ordering import rank
from workbench.engine.wording import Chance, describe, percent

# With more values than this, losing one of them is no surprise.
MOST_VALUES_WATCHED = 6


@dataclass(frozen=True)
class Surprise:
    """`gap` is the chance at stake. Those of one `rule`, `kind` and `subject` tell the same story."""

    rule: str
    kind: Literal["impossible", "certain", "reversal"]
    subject: str
    inputs: Inputs
    gap: Chance
    text: str

    def __str__(self) -> str:
        return f"{self.rule}: {self.text}"


def surprises_in(rule: Rule[..., Any], trials: Sequence[Trial]) -> Iterator[Surprise]:
    exact = [each for each in trials if not each.noise]
    both = [(each.inputs, each.before, each.after) for each in exact if each.before and each.after]
    fields = both[0][1].fields if both else ()
    for field in fields or [""]:
        views = [
            (inputs, _part(before, field), _part(after, field))
            for inputs, before, after in both
            if not field or (field in before.fields and field in after.fields)
        ]
        prefix = f"{field.replace('_', ' ')} " if field else ""
        for inputs, before, after in views:
            yield from _lost_or_assured(rule, prefix, inputs, before, after)
        if all(_is_ordered(before) and _is_ordered(after) for _, before, after in views):
            for name in views[0][0] if views else ():
                yield from _reversals(rule, prefix, name, views)


def _part(odds: Odds[Any], field: str) -> Odds[Any]:
    return odds.marginal(field) if field else odds


def _lost_or_assured(
    rule: Rule[..., Any], prefix: str, inputs: Inputs, before: Odds[Any], after: Odds[Any]
) -> Iterator[Surprise]:
    if len(before) < 2 or (len(before) > MOST_VALUES_WATCHED and len(after) > 1):
        return
    at = f" at {stated}" if (stated := rule.definition.in_words(inputs)) else ""
    for outcome, chance in before.items():
        named = f"{prefix}{describe(outcome)}"
        # One warning speaks for all the values of a number.
        subject = f"{prefix}value" if type(outcome) in (int, float, Fraction) else named
        if outcome not in after:
            text = f"{named} becomes impossible{at}; it was {percent(chance)}."
            yield Surprise(rule.id, "impossible", subject, inputs, chance, text)
        elif after.get(outcome) == 1:
            text = f"{named} becomes certain{at}; it was {percent(chance)}."
            yield Surprise(rule.id, "certain", subject, inputs, 1 - chance, text)


def _is_ordered(odds: Odds[Any]) -> bool:
    return all(isinstance(each, int | float | Fraction | Enum) for each in odds)


def _reversals(
    rule: Rule[..., Any], prefix: str, name: str, views: Iterable[tuple[Inputs, Odds[Any], Odds[Any]]]
) -> Iterator[Surprise]:
    """Where more of an input always pushed the outcome one way, and now somewhere pushes it back."""
    lines = defaultdict(list)
    for view in views:
        value = view[0][name]
        if isinstance(value, int | float | Fraction | Length) and not isinstance(value, bool):
            lines[tuple(each for other, each in view[0].items() if other != name)].append(view)
    steps = [
        step for line in lines.values() for step in pairwise(sorted(line, key=lambda view: view[0][name]))
    ]
    trend = {gain > 0 for low, high in steps for _, gain in _gains(low[1], high[1])}
    if len(trend) != 1:
        return
    rises = trend.pop()
    for low, high in steps:
        if against := [each for each in _gains(low[2], high[2]) if (each[1] > 0) != rises]:
            outcome, gain = max(against, key=lambda each: abs(each[1]))
            others = rule.definition.in_words(
                {other: each for other, each in high[0].items() if other != name}
            )
            text = (
                f"better odds do worse. Raising {name.replace('_', ' ')} from {describe(low[0][name])} to "
                f"{describe(high[0][name])}{f' at {others}' if others else ''} takes the chance of "
                f"{prefix}{describe(outcome)} or beyond from {percent(_at_least(low[2], outcome))} to "
                f"{percent(_at_least(high[2], outcome))}; before, it never {'fell' if rises else 'rose'}."
            )
            yield Surprise(rule.id, "reversal", f"{prefix}{name}", high[0], abs(gain), text)


def _at_least(odds: Odds[Any], outcome: Any) -> Chance:
    return 1 - sum(chance for other, chance in odds.items() if rank(other) < rank(outcome))


def _gains(low: Odds[Any], high: Odds[Any]) -> Iterator[tuple[Any, float]]:
    """How the chance of each outcome or any beyond it changes, where it does by more than a cut tail."""
    noise = float(low.leftover + high.leftover) + 1e-12
    gain = 0.0
    for outcome in sorted({*low, *high}, key=rank, reverse=True):
        gain += float(high.get(outcome, 0)) - float(low.get(outcome, 0))
        if abs(gain) > noise:
            yield outcome, gain
