"""A quiz question, and the parts from which every kind of question is made."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from random import Random
from typing import Any

from workbench.engine import Length, Ruleset
from workbench.engine.names import in_words
from workbench.engine.ruleset.tables import Row
from workbench.engine.solving.provenance import Read
from workbench.engine.wording import Chance, chance_in_words, describe, percent
from workbench.engine.writing.compound_kinds import Many, Maybe, Parameter, Record
from workbench.engine.writing.kinds import Amount

CHOICES = 4
# Closer choices than this could not be told apart without a calculator.
LEAST_GAP = Fraction(7, 100)
FINEST_FRACTION = 216
NEAREST_SAMPLES = 6
RARE_GROUP = "More"


@dataclass(frozen=True)
class Question:
    """All plain text. The `prompt` has a line for each fact, and its last line asks.

    `answer` is the index of the right choice. `reference` is what a player would look up at the table, and
    may be shown before the guess; `working` gives the answer away.
    """

    kind: str
    prompt: str
    choices: tuple[str, ...]
    answer: int
    working: tuple[str, ...]
    reference: tuple[str, ...] = ()
    source: str = ""
    reads: frozenset[Read] = frozenset()


def sentence(text: str) -> str:
    text = text[:1].upper() + text[1:]
    return text if text.endswith((".", "?")) else f"{text}."


def is_open(chance: Chance) -> bool:
    """Whether a chance is far enough from nothing and from certainty to be worth asking."""
    return 0.04 < chance < 0.96


def chance_said(chance: Chance) -> str:
    """With its fraction, if that is one that a player could have reached."""
    return chance_in_words(chance) if Fraction(chance).denominator <= FINEST_FRACTION else percent(chance)


def chance_choices(
    right: Chance, slips: Iterable[Chance], draw: Random, die: int = 6
) -> tuple[tuple[str, ...], int]:
    """Percentages in rising order, and the right one's place. The others are likely slips, or near misses."""
    parts = min(Fraction(right).denominator, FINEST_FRACTION)
    parts = die if die % parts == 0 else parts
    likely, near = [*slips, 1 - right], [Fraction(n, parts) for n in range(1, parts)]
    draw.shuffle(likely)
    near.sort(key=lambda each: abs(float(each - right)) * draw.random())
    chosen = [right]
    for each in (*likely[:2], *near, *(Fraction(n, 12) for n in draw.sample(range(1, 12), 11))):
        if (
            len(chosen) < CHOICES
            and is_open(each)
            and all(max(each, x) - min(each, x) >= LEAST_GAP for x in chosen)
        ):
            chosen.append(each)
    chosen.sort()
    return tuple(map(percent, chosen)), chosen.index(right)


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
    free = [each for each in parameters if not isinstance(each.kind, Maybe | Record)]
    picked = draw.sample(free, min(len(free), draw.randint(1, most)))
    return {**values, **{each.name: _another(each, values[each.name], rules, draw) for each in picked}}


def _another(parameter: Parameter, value: Any, rules: Ruleset, draw: Random) -> Any:
    kind = parameter.kind
    if isinstance(kind, Many):
        items = [*value[:1], draw.choice(kind.item.samples(rules))]
        return tuple(draw.choices(items, k=max(kind.fewest, min(draw.randint(2, 3), kind.most or 3))))
    samples = kind.samples(rules)
    if isinstance(kind, Amount):
        samples = sorted(samples, key=lambda each: abs(_size(each) - _size(value)))[:NEAREST_SAMPLES]
    return draw.choice(samples)


def _size(amount: Any) -> float:
    return float(amount.millimetres if isinstance(amount, Length) else amount)


def stated(parameters: Iterable[Parameter], values: Mapping[str, Any]) -> str:
    """Such as "Weapon: Laser; Range: 4 MU; Moving". What is switched off or not given goes unsaid."""
    facts = []
    for each in parameters:
        value = values[each.name]
        if value is True:
            facts.append(each.label)
        elif value is not False and value is not None and value != ():
            unit = each.kind.unit if isinstance(each.kind, Amount) and not isinstance(value, Length) else ""
            facts.append(f"{each.label}: {_said(value)} {'' if unit in each.label else unit}".rstrip())
    return "; ".join(facts)


def stated_by_group(parameters: Iterable[Parameter], values: Mapping[str, Any]) -> list[str]:
    groups = groupby(sorted(parameters, key=lambda each: each.group), lambda each: each.group)
    facts = ((group, stated(members, values)) for group, members in groups)
    return [sentence(f"{group} – {said}" if group else said) for group, said in facts if said]


def _said(value: Any) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(_said, value))
    return (str(value.name) if isinstance(value, Row) else describe(value)).replace("_", " ")


def row_figures(values: Iterable[Any]) -> tuple[str, ...]:
    """A line for each row of a table, such as a unit or a weapon, that these inputs name."""
    return tuple(map(row_in_words, dict.fromkeys(_rows_among(values))))


def _rows_among(values: Iterable[Any]) -> Iterator[Row]:
    for value in values:
        if isinstance(value, Row):
            yield value
        elif isinstance(value, tuple):
            yield from _rows_among(value)


def row_in_words(row: Row) -> str:
    shown = [name for name, cell in row.cells.items() if cell is not False and cell not in (None, "", ())]
    cells = ", ".join(f"{name.replace('_', ' ')} {_said(row.cells[name])}" for name in shown)
    return sentence(f"{in_words(row.name)}: {cells or 'no effect'}")


def listed(chances: Iterable[tuple[str, Chance]]) -> str:
    return sentence("; ".join(f"{name}: {chance_said(chance)}" for name, chance in chances))


def runs(labels: Sequence[str], results: Iterable[object]) -> str:
    """Such as "1 to 3 → miss; 4 → hit"."""
    parts = []
    for result, run in groupby(zip(labels, results, strict=True), lambda pair: pair[1]):
        first, *rest = (label for label, _ in run)
        parts.append(f"{first}{f' to {rest[-1]}' if rest else ''} → {result}")
    return "; ".join(parts)
