"""How a game offers one attack, and the table behind it, to a panel."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import takewhile
from typing import Any, Generic, NamedTuple, TypeVar

from workbench.adapters.base import Adapter
from workbench.engine import Odds, Ruleset
from workbench.engine.solving.odds import ROUNDING_NOISE
from workbench.engine.solving.traces import Roll
from workbench.engine.wording import Chance

Setup = TypeVar("Setup")
Key = TypeVar("Key")


class Outcome(NamedTuple):
    """A result as the game writes it, and its meaning for this target.

    `harm` runs from 0, for nothing, to 1, for the worst. It orders and colours the outcomes.
    """

    harm: float
    result: str
    meaning: str = ""

    def __str__(self) -> str:
        if not self.meaning or self.meaning.split()[:1] == [self.result]:
            return self.meaning or self.result
        return self.meaning if self.meaning == self.result else f"{self.result}: {self.meaning}"


class Heading(NamedTuple):
    """Names a row or a column. The note stands at its far end."""

    label: str
    note: str = ""


@dataclass(frozen=True)
class ResultsTable:
    """Outcomes by one roll and a printed column, or by two rolls, as in an opposed test or a hit and a save.

    `cells` has a tuple for each row. The live rows and columns bound the cells that this attack can give;
    if either is empty, nothing is marked. `tap` says what tapping a column does, if anything.
    """

    row_title: str
    column_title: str
    rows: tuple[Heading, ...]
    columns: tuple[Heading, ...]
    cells: tuple[tuple[Outcome, ...], ...]
    live_rows: range = range(0)
    live_columns: range = range(0)
    tap: str = ""


NO_TABLE = ResultsTable("", "", (), (), ())


class DieFaces(NamedTuple):
    """One die of an attack, and what each face gives, from 1 up."""

    title: str
    faces: tuple[Outcome, ...]


@dataclass(frozen=True)
class Briefing:
    """`subject` opens the answer, as in "4 against 2, at 2-1". `advice` is what a player might act on."""

    subject: str
    working: tuple[str, ...] = ()
    advice: tuple[str, ...] = ()


class CombatAdapter(Adapter, ABC, Generic[Setup]):
    """`modes` names each way to set up an attack, the opening one first.

    A mode is a frozen dataclass whose fields, all with defaults, are the panel's controls, and a set-up is
    one of its instances. An adapter keeps no set-up, so a panel may ask about many: to draw a curve over
    one field, or to show two side by side. An attack that the rules forbid raises an `IllegalError`.

    A curve opens over the first field in `curve_over` that the mode has.
    """

    role = "combat"
    modes: Mapping[str, type[Setup]]
    curve_over: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        """What the game picker and a comparison call it."""
        return self.rules.name

    def respelt(self, inputs: Mapping[str, Any]) -> Mapping[str, Any]:
        """Inputs from Python, with any that has several spellings in the one that its control knows."""
        return inputs

    def matters(self, setup: Setup, field: str) -> bool:
        """False for a field that plays no part in this set-up, whose control is then hidden."""
        return True

    @abstractmethod
    def odds(self, setup: Setup) -> Odds[Outcome]: ...

    @abstractmethod
    def table(self, setup: Setup) -> ResultsTable: ...

    @abstractmethod
    def briefing(self, setup: Setup) -> Briefing: ...

    def dice(self, setup: Setup) -> tuple[DieFaces, ...]:
        """The dice whose faces can each be read alone. Without any, the panel shows an imagined die."""
        return ()

    def at_column(self, setup: Setup, column: int) -> Mapping[str, Any]:
        """The inputs to change so that the table's column at this place is the live one."""
        return {}


class Attack(ABC):
    """A set-up that answers for itself, for a game whose modes have little in common."""

    @abstractmethod
    def odds(self, rules: Ruleset) -> Odds[Outcome]: ...

    @abstractmethod
    def table(self, rules: Ruleset) -> ResultsTable: ...

    @abstractmethod
    def briefing(self, rules: Ruleset) -> Briefing: ...

    def idle_fields(self) -> set[str]:
        return set()

    def dice(self, rules: Ruleset) -> tuple[DieFaces, ...]:
        return ()

    def at_column(self, rules: Ruleset, column: int) -> Mapping[str, Any]:
        return {}


class AttackAdapter(CombatAdapter[Attack]):
    """Passes each question on to the set-up."""

    def matters(self, setup: Attack, field: str) -> bool:
        return field not in setup.idle_fields()

    def odds(self, setup: Attack) -> Odds[Outcome]:
        return setup.odds(self.rules)

    def table(self, setup: Attack) -> ResultsTable:
        return setup.table(self.rules)

    def briefing(self, setup: Attack) -> Briefing:
        return setup.briefing(self.rules)

    def dice(self, setup: Attack) -> tuple[DieFaces, ...]:
        return setup.dice(self.rules)

    def at_column(self, setup: Attack, column: int) -> Mapping[str, Any]:
        return setup.at_column(self.rules, column)


def read_off(rolls: Iterable[tuple[Key, Chance]], odds: Odds[Outcome]) -> dict[Key, Outcome]:
    """The outcome of each roll, where a better roll never does less harm. `rolls` come worst first.

    A table made this way cannot belie the odds. It is empty if they do not fit the rolls, as when a house
    rule brings other dice.
    """
    outcomes, read = iter(odds.items()), {}
    left: Chance = 0
    slack = 0 if odds.exactness == "exact" else ROUNDING_NOISE
    for roll, chance in rolls:
        if left <= slack:
            outcome, left = next(outcomes, (Outcome(0, ""), 0))
        if chance > left + slack:
            return {}
        read[roll], left = outcome, left - chance
    return read


def on_one_die(sides: int, odds: Odds[Outcome]) -> tuple[Outcome, ...]:
    """The outcome of each face, where high is good for the attacker; nothing if the odds do not fit."""
    return tuple(read_off(((face, Fraction(1, sides)) for face in range(sides)), odds).values())


def before_the_dice(roll: Roll[Any]) -> tuple[str, ...]:
    """The sums and notes of a roll's working that no die has a part in. Of like-named sums, the first."""
    lines: dict[str, str] = {}
    for step in takewhile(lambda step: step.kind != "die", roll.steps):
        if step.kind == "note" or (step.kind == "sum" and step.terms):
            lines.setdefault(step.label or step.text, step.text)
    return tuple(lines.values())
