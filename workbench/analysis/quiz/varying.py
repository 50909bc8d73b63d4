"""Drawing set-ups near a sensible one."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import Any

from workbench.engine import Length, Ruleset
from workbench.engine.wording import fields_of
from workbench.engine.writing.compound_kinds import Many, Maybe, Parameter, Record
from workbench.engine.writing.kinds import Amount, Kind, Text

NEAREST_SAMPLES = 6
RARE_GROUP = "More"


def usual(parameters: Mapping[str, Parameter], rules: Ruleset) -> dict[str, Any]:
    """The defaults, in their proper types."""
    return {name: each.kind.convert(each.default, name, rules) for name, each in parameters.items()}


def everyday(parameters: Mapping[str, Parameter]) -> list[Parameter]:
    """Those that a panel does not fold away."""
    return [each for each in parameters.values() if not each.group.startswith(RARE_GROUP)]


def varied(
    values: Mapping[str, Any], parameters: Iterable[Parameter], rules: Ruleset, draw: Random, most: int = 3
) -> dict[str, Any]:
    """A sensible set-up with a few of its inputs changed, and its figures not by much."""
    free = [each for each in parameters if values[each.name] is not None and not isinstance(each.kind, Text)]
    picked = draw.sample(free, min(len(free), draw.randint(1, most)))
    return {**values, **{each.name: _another(each.kind, values[each.name], rules, draw) for each in picked}}


def _another(kind: Kind, value: Any, rules: Ruleset, draw: Random) -> Any:
    if isinstance(kind, Maybe):
        return _another(kind.inner, value, rules, draw)
    if isinstance(kind, Record):
        return kind.holds(**varied(fields_of(value), kind.fields.values(), rules, draw, most=1))
    if isinstance(kind, Many):
        first = value[0] if value else draw.choice(kind.item.samples(rules))
        items = [first, _another(kind.item, first, rules, draw)]
        return tuple(draw.choices(items, k=max(kind.fewest, min(draw.randint(2, 3), kind.most or 3))))
    samples = kind.samples(rules)
    if isinstance(kind, Amount):
        samples = sorted(samples, key=lambda each: abs(_size(each) - _size(value)))[:NEAREST_SAMPLES]
    return draw.choice(samples)


def _size(amount: Any) -> float:
    return float(amount.millimetres if isinstance(amount, Length) else amount)
