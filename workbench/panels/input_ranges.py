"""The values that an input takes along a curve, or in a handout's control."""

from typing import Any

from workbench.engine import Ruleset
from workbench.engine.writing.compound_kinds import Many, Maybe, Parameter
from workbench.engine.writing.kinds import Amount, Kind

LONGEST_LIST = 6
MOST_STEPS = 30


def inner_kind(parameter: Parameter) -> Kind:
    return parameter.kind.inner if isinstance(parameter.kind, Maybe) else parameter.kind


def repeated_item(kind: Many, now: Any, rules: Ruleset) -> Any:
    return now[-1] if now else kind.item.samples(rules)[0]


def values_along(parameter: Parameter, now: Any, rules: Ruleset) -> list[Any]:
    """A list varies in length, repeating its last item."""
    kind = inner_kind(parameter)
    if isinstance(kind, Many):
        items = now or ()
        longest = min(max(LONGEST_LIST, len(items) + 1), kind.most or len(items) + LONGEST_LIST)
        padded = (*items, *[repeated_item(kind, items, rules)] * longest)
        return [padded[:length] for length in range(kind.fewest, longest + 1)]
    if isinstance(kind, Amount):
        return sorted({*_round_steps(kind), now} - {None})
    values = parameter.kind.samples(rules)
    return values if now in values else [*values, now]


def _round_steps(kind: Amount) -> list[Any]:
    """The usual range in even steps of a round size."""
    low, high = kind.span
    steps = ((kind.step or 1) * size for size in (1, 2, 5, 10, 25, 50))
    step = next((step for step in steps if high - low <= MOST_STEPS * step), (high - low) // MOST_STEPS)
    return [kind.convert(low + at * step, "A step", None) for at in range(int((high - low) / step) + 1)]
