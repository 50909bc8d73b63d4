"""How a game offers its minefields to a panel: laying them, paying for them, and getting through them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from fractions import Fraction
from typing import Generic, TypeVar

from workbench.adapters.base import Adapter
from workbench.battlefield import Battlefield, Cell, Minefield, Point, Unit
from workbench.engine import Odds, Verdict, allowed
from workbench.engine.wording import Chance

Options = TypeVar("Options")
T = TypeVar("T")


@dataclass(frozen=True)
class Opening:
    """A worked situation: whose mines they are, who tries to pass, and by which waypoints."""

    battlefield: Battlefield
    side: str
    unit: str
    route: tuple[Point, ...]


@dataclass(frozen=True)
class Purchase:
    """One line of a bill. A figure is None where the game has none; `laying` is the time, in words."""

    mines: str
    cells: int
    cost: int | Fraction | None = None
    turns: int | Fraction | None = None
    laying: str = ""


@dataclass(frozen=True)
class Bill:
    """What some minefields take. `currency` follows a cost, as in "12 TV"; `laying` is the whole time."""

    purchases: tuple[Purchase, ...]
    currency: str
    laying: str = ""

    @property
    def cost(self) -> int | Fraction | None:
        costs = [each.cost for each in self.purchases if each.cost is not None]
        return sum(costs) if costs else None


class Fate(StrEnum):
    """A unit gets through unharmed or harmed, or else is stopped, whether or not it survives."""

    UNHARMED = auto()
    HARMED = auto()
    STOPPED = auto()


@dataclass(frozen=True)
class Outcome:
    """`name` is in the game's words, such as "immobilized"."""

    fate: Fate
    name: str
    chance: Chance


@dataclass(frozen=True)
class Way:
    """One way of getting along a route.

    `name` is an order that can follow "to", such as "clear a lane". The outcomes' chances sum to 1.
    A way that is closed to the unit has none, and its `working` says why.
    """

    name: str
    outcomes: tuple[Outcome, ...] = ()
    working: tuple[str, ...] = ()

    def chance(self, *fates: Fate) -> Chance:
        return sum((each.chance for each in self.outcomes if each.fate in fates), Fraction())

    @property
    def gets_through(self) -> Chance:
        return self.chance(Fate.UNHARMED, Fate.HARMED)


def outcomes_of(odds: Odds[T], meaning: Callable[[T], tuple[Fate, str]]) -> tuple[Outcome, ...]:
    """A rule's odds as outcomes, best first."""
    outcomes = [Outcome(fate, name, chance) for (fate, name), chance in odds.map(meaning).items()]
    if odds.leftover:
        outcomes.append(Outcome(Fate.STOPPED, "never finishes", odds.leftover))
    return tuple(sorted(outcomes, key=lambda each: list(Fate).index(each.fate)))


class MinefieldAdapter(Adapter, ABC, Generic[Options]):
    """`options` is a frozen dataclass whose fields are the panel's controls.

    An adapter knows of no mines but those on the battlefield passed to it, so a player's copy gives that
    player's odds. A route is a unit's own cell and then each that it enters. A route of one cell gives
    that cell's own risk, by which routes can be compared.
    """

    role = "minefields"
    options: type[Options]

    @abstractmethod
    def opening(self) -> Opening: ...

    def applies(self, option: str, unit: Unit | None) -> bool:
        """False for an option that plays no part for this unit."""
        return True

    @abstractmethod
    def brush(self, field: Battlefield, cell: Cell, options: Options) -> Minefield:
        """What one tap on a cell lays, which may cover several. The panel gives it a side."""

    def may_lay(self, field: Battlefield, mines: Minefield, options: Options) -> Verdict:
        """Whether the rules allow these mines on this ground, beside those laid already."""
        return allowed("Any ground may be mined.")

    @abstractmethod
    def bill(self, field: Battlefield, minefields: Sequence[Minefield], options: Options) -> Bill: ...

    def may_enter(self, field: Battlefield, unit: Unit, cell: Cell) -> Verdict:
        """Whether the ground itself lets a unit in."""
        return allowed("Any ground may be entered.")

    @abstractmethod
    def crossing(self, field: Battlefield, unit: Unit, route: Sequence[Cell], options: Options) -> Way:
        """Going along a route and taking what comes."""

    @abstractmethod
    def breaches(
        self, field: Battlefield, unit: Unit, route: Sequence[Cell], options: Options
    ) -> Sequence[Way]:
        """Each way of dealing with the mines on a route, the most usual first."""
