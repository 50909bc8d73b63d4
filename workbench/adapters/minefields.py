"""How a game offers its minefields to a panel: laying them, paying for them, and getting through them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from fractions import Fraction
from itertools import pairwise, product
from typing import Generic, NamedTuple, TypeVar

from shapely.geometry.base import BaseGeometry

from workbench.adapters.base import Adapter, remembered
from workbench.battlefield import Battlefield, Cell, Minefield, Point, Unit, cells_along
from workbench.engine import Length, Odds, Verdict, allowed
from workbench.engine.wording import Chance

Options = TypeVar("Options", bound=Hashable)
# What a unit meets at one spot, in the game's own terms: a mined square, a counter, a blocked road.
Met = TypeVar("Met", bound=Hashable)
T = TypeVar("T")

_PASSABLE = allowed("The ground can be crossed.")


@dataclass(frozen=True)
class Opening:
    """A worked situation: whose mines they are, who tries to pass, and by which waypoints."""

    battlefield: Battlefield
    side: str
    unit: str
    route: tuple[Point, ...]
    budget: int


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
    """What some minefields take. `laying` is the whole time, and `note` says what the sources leave out."""

    purchases: tuple[Purchase, ...]
    laying: str = ""
    note: str = ""

    @property
    def cost(self) -> int | Fraction:
        return sum(each.cost or 0 for each in self.purchases)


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
    A way that is closed to the unit has none, and its `working` says why. `takes` is its time, in words.
    """

    name: str
    outcomes: tuple[Outcome, ...] = ()
    working: tuple[str, ...] = ()
    takes: str = ""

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


def block_at(field: Battlefield, cell: Cell, width: Length, height: Length) -> frozenset[Cell]:
    """The cells under a piece of this size, rounded to whole cells, and kept on the map."""
    grid, spans = field.grid, []
    places = divmod(grid.index(cell), grid.shape[1])
    for middle, most, length in zip(places, grid.shape, (width, height), strict=True):
        count = min(max(round(field.scale.to_units(length) / grid.spacing), 1), most)
        first = min(max(middle - (count - 1) // 2, 0), most - count)
        spans.append(range(first, first + count))
    return frozenset(grid.cells[column * grid.shape[1] + row] for column, row in product(*spans))


class Encounter(NamedTuple, Generic[Met]):
    cell: Cell
    met: Met


class Course(ABC, Generic[Met]):
    """A battlefield as one unit finds it: where it may go, and what it meets there."""

    def __init__(self, field: Battlefield) -> None:
        self.field = field

    def watched(self) -> set[Cell]:
        """The cells in which something may be met, or whose entry turns on more than their terrain."""
        return {cell for mines in self.field.minefields for cell in mines.cells}

    def may_enter(self, terrain: str) -> Verdict:
        return _PASSABLE

    def may_step(self, left: Cell, entered: Cell) -> Verdict:
        return self.may_enter(self.terrain_in(entered))

    @abstractmethod
    def met(self, left: Cell | None, entered: Cell) -> Iterable[Met]:
        """What one step runs into. `left` is None for the cell in which the unit starts."""

    def along(self, path: Sequence[Point]) -> list[Encounter[Met]]:
        """All that a path runs into, in order."""
        cells = cells_along(self.field.grid, path)
        return [
            Encounter(entered, met)
            for left, entered in zip((None, *cells), cells, strict=False)
            for met in self.met(left, entered)
        ]

    def barred(self, path: Sequence[Point]) -> tuple[Cell, Verdict] | None:
        """The first cell of a path that the unit cannot enter, and why."""
        for left, entered in pairwise(cells_along(self.field.grid, path)):
            if not (verdict := self.may_step(left, entered)):
                return entered, verdict
        return None

    def terrain_in(self, cell: Cell) -> str:
        return self.field.ground.cells[self.field.grid.index(cell)].kind

    def newly_entered(self, left: Cell | None, entered: Cell) -> list[Minefield]:
        return [mines for mines in self.field.mines_in(entered) if left not in mines.cells]


class MinefieldAdapter(Adapter, ABC, Generic[Options, Met]):
    """`options` is a frozen dataclass whose fields are the panel's controls.

    An adapter knows of no mines but those on the battlefield passed to it, so a player's copy gives that
    player's odds.
    """

    role = "minefields"
    options: type[Options]
    # What a cost is counted in, for one and for several.
    currency: tuple[str, str]
    # True where each `Minefield` is one piece, laid and lifted whole; False where mines go by the cell.
    in_pieces = False

    @abstractmethod
    def opening(self) -> Opening: ...

    def applies(self, option: str, unit: Unit | None, options: Options) -> bool:
        """False for an option that plays no part just now."""
        return True

    def seen_by(self, field: Battlefield, side: str | None) -> Battlefield:
        """What a player knows, or with None an onlooker."""
        return field.seen_by(side)

    @abstractmethod
    def brush(self, field: Battlefield, cell: Cell, options: Options) -> Minefield:
        """What one tap on a cell lays, which may cover several. The panel gives it a side."""

    def reach(self, field: Battlefield, mines: Minefield) -> Sequence[BaseGeometry]:
        """The ground that these mines threaten beyond their own cells."""
        return ()

    def may_lay(self, field: Battlefield, mines: Minefield, options: Options) -> Verdict:
        """Whether the rules allow these mines on this ground, beside those laid already."""
        return allowed("Any ground may be mined.")

    @abstractmethod
    def bill(self, field: Battlefield, minefields: Sequence[Minefield], options: Options) -> Bill: ...

    def may_move(self, unit: Unit) -> Verdict:
        return allowed("It can move.")

    @abstractmethod
    def course(self, field: Battlefield, unit: Unit, options: Options) -> Course[Met]: ...

    @abstractmethod
    def crossing(self, unit: Unit, met: tuple[Met, ...], options: Options) -> Way:
        """Going through these things in order, and taking what comes."""

    @abstractmethod
    def breaches(self, unit: Unit, met: tuple[Met, ...], options: Options) -> Sequence[Way]:
        """Each way of dealing with them instead."""

    @remembered
    def risk(self, unit: Unit, met: Met, options: Options) -> Way:
        return self.crossing(unit, (met,), options)

    @remembered
    def ways(self, unit: Unit, met: tuple[Met, ...], options: Options) -> tuple[Way, ...]:
        """The plain crossing, and then the breaches."""
        if not met:
            return (Way("cross", (Outcome(Fate.UNHARMED, "unharmed", Fraction(1)),)),)
        return self.crossing(unit, met, options), *self.breaches(unit, met, options)
