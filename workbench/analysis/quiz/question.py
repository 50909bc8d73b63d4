"""A quiz question, and its choices."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Any, NamedTuple, TypeVar

from workbench.analysis.quiz.stating import FINEST_FRACTION, is_countable
from workbench.battlefield import Battlefield, Cell
from workbench.engine import Rule, Ruleset
from workbench.engine.solving.provenance import Read
from workbench.engine.wording import Chance, percent

Figure = TypeVar("Figure", bound=int | Fraction)

CHANCE = "what is the chance?"
CHOICES = 4
# Closer choices than this could not be told apart without a calculator.
LEAST_GAP = Fraction(7, 100)


class Sketch(NamedTuple):
    """The map that a question is about: who looks, and at which unit or cells."""

    battlefield: Battlefield
    observer: str
    target: str = ""
    cells: tuple[Cell, ...] = ()


@dataclass(frozen=True)
class Question:
    """Plain text, and perhaps a map. The `prompt` has a line for each fact, and its last line asks.

    `answer` is the index of the right choice. `reference` is what a player would look up at the table, and
    may be shown before the guess; `working` gives the answer away. `rule` names the rule that it is on.
    """

    kind: str
    prompt: str
    choices: tuple[str, ...]
    answer: int
    working: tuple[str, ...]
    reference: tuple[str, ...] = ()
    source: str = ""
    reads: frozenset[Read] = frozenset()
    rule: str = ""
    map: Sketch | None = None


@dataclass(frozen=True)
class Syllabus:
    """A ruleset, and the names of those of its rules that may be asked about."""

    rules: Ruleset
    names: tuple[str, ...]

    def __contains__(self, rule: Rule[..., Any]) -> bool:
        return rule.name in self.names


# It gives nothing where the set-up that it drew is dull, unclear or off the syllabus.
Maker = Callable[[Syllabus, Random], Question | None]


def is_open(chance: Chance) -> bool:
    """Whether a chance is far enough from nothing and from certainty to be worth asking."""
    return 0.04 < chance < 0.96


def asking_for(chance: Chance) -> str:
    """A question's opening words. They call for a guess where nobody could count the dice."""
    return "What is the chance" if is_countable(chance) else "What is your estimate of the chance"


def nearest_choices(right: Figure, others: Iterable[Figure], draw: Random) -> list[Figure]:
    """The right one and some near it, in order."""
    near: list[Figure] = sorted(
        set(others) - {right}, key=lambda each: (abs(float(each) - float(right)), float(each))
    )[: CHOICES + 1]
    return sorted([right, *draw.sample(near, min(len(near), CHOICES - 1))], key=float)


def chance_choices(
    right: Chance, slips: Iterable[Chance], draw: Random, die: int = 6, slip: Chance | None = None
) -> tuple[tuple[str, ...], int]:
    """Percentages in rising order, and the right one's place. The others are likely slips, or near misses.

    `slip` is one that must be among them.
    """
    parts = min(Fraction(right).denominator, FINEST_FRACTION)
    parts = die if die % parts == 0 else parts
    likely, near = [*slips, 1 - right], [Fraction(n, parts) for n in range(1, parts)]
    draw.shuffle(likely)
    near.sort(key=lambda each: abs(float(each - right)) * draw.random())
    chosen = [right] if slip is None else [right, slip]
    for each in (*likely[:2], *near, *(Fraction(n, 12) for n in draw.sample(range(1, 12), 11))):
        if (
            len(chosen) < CHOICES
            and is_open(each)
            and all(max(each, x) - min(each, x) >= LEAST_GAP for x in chosen)
        ):
            chosen.append(each)
    chosen.sort()
    return tuple(map(percent, chosen)), chosen.index(right)
