"""How a game offers one attack, and the table behind it, to a panel."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from workbench.adapters.base import Adapter
from workbench.engine import Odds

Setup = TypeVar("Setup")


class Outcome(NamedTuple):
    """A result as the game writes it, and its meaning for this target.

    `harm` runs from 0, for nothing, to 1, for the worst. It orders and colours the outcomes.
    """

    harm: float
    result: str
    meaning: str = ""

    def __str__(self) -> str:
        return f"{self.result}: {self.meaning}" if self.meaning else self.result


class Heading(NamedTuple):
    """Names a row or a column. The note stands at its far end."""

    label: str
    note: str = ""


@dataclass(frozen=True)
class ResultsTable:
    """Outcomes by one roll and a printed column, or by two rolls, as in an opposed test or a hit and a save.

    `cells` has a tuple for each row. The live rows and columns bound the cells that this attack can give;
    if either is empty, nothing is marked.
    """

    row_title: str
    column_title: str
    rows: tuple[Heading, ...]
    columns: tuple[Heading, ...]
    cells: tuple[tuple[Outcome, ...], ...]
    live_rows: range = range(0)
    live_columns: range = range(0)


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
    """

    role = "combat"
    modes: Mapping[str, type[Setup]]

    def matters(self, setup: Setup, field: str) -> bool:
        """False for a field that plays no part in this set-up, whose control is then hidden."""
        return True

    @abstractmethod
    def odds(self, setup: Setup) -> Odds[Outcome]: ...

    @abstractmethod
    def table(self, setup: Setup) -> ResultsTable: ...

    @abstractmethod
    def briefing(self, setup: Setup) -> Briefing: ...
