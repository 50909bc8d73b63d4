"""How a game offers its blast and fire templates to a panel."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, IntEnum, auto
from fractions import Fraction
from functools import lru_cache
from typing import ClassVar, Generic, NamedTuple, TypeVar

from workbench.adapters.base import Adapter, remembered
from workbench.battlefield import Battlefield, Coverage, Point, Template, Unit
from workbench.battlefield.types import TOLERANCE
from workbench.engine.errors import WorkbenchError
from workbench.engine.wording import Chance

Options = TypeVar("Options")
NOBODY = "nobody"


class NoAttackError(WorkbenchError):
    """Nobody can fire, or there is nothing to fire at. A panel gives the reason as its answer."""


class Aiming(Enum):
    """A template goes anywhere, is centred on an enemy, or swings about the unit that fires it."""

    FREE = auto()
    ON_TARGET = auto()
    PIVOTS = auto()


@dataclass(frozen=True)
class Aim:
    """Where a template is put down, which way it points, and the unit that it is fired at, if any."""

    at: Point
    facing: float = 0.0
    target: str = ""


@dataclass(frozen=True)
class Shot(Generic[Options]):
    """An attack as it is declared."""

    field: Battlefield
    side: str
    options: Options
    aim: Aim

    @property
    def friends(self) -> list[Unit]:
        return [unit for unit in self.field.units if unit.side == self.side]

    def aimed(self, aim: Aim) -> "Shot[Options]":
        return replace(self, aim=aim)


class SetUp(NamedTuple):
    """A worked situation."""

    field: Battlefield
    aim: Aim


@dataclass(frozen=True)
class Zone:
    """A part of a template. `stopped_by` names the kinds of terrain and feature that cut it short.

    With `bursting_in`, it exists only where the attack lands on those kinds of terrain, and if it is
    `confined`, it stays within them. It never covers the unit that it `spares`.
    """

    name: str
    template: Template
    stopped_by: frozenset[str] = frozenset()
    bursting_in: frozenset[str] | None = None
    confined: bool = False
    spares: str = ""

    def placed(self, field: Battlefield, aim: Aim) -> Template | None:
        if self.bursting_in is not None and field.terrain(aim.at).kind not in self.bursting_in:
            return None
        template = self.template.moved(aim.at).turned(aim.facing)
        return template.cut(field, self.stopped_by, confined=self.confined) if self.stopped_by else template


@lru_cache(maxsize=64)
def circle(radius: float) -> Template:
    """A radius of 0 is the point of impact itself."""
    return Template.circle(max(float(radius), TOLERANCE))


@dataclass(frozen=True)
class Landing:
    """One way that the attack may fall, `offset` from the aim point.

    `mishap` names a way that calls for a warning, such as "Fumble". If it `homes`, the offset is turned so
    that up the map becomes towards the nearest friend. `roll` is whatever the game needs to remember of the
    attack and of dice that all the targets share; given it, each unit's fate is its own.
    """

    offset: Point = (0.0, 0.0)
    chance: Chance = Fraction(1)
    mishap: str = ""
    roll: Hashable = None
    homes: bool = False


class Severity(IntEnum):
    """A unit in smoke or in a flare's light is affected, but not harmed."""

    UNHARMED = 0
    AFFECTED = 1
    HARMED = 2
    LOST = 3


@dataclass(frozen=True, order=True)
class Effect:
    """What becomes of a unit, in the game's words. `rank` orders effects of one severity."""

    severity: Severity
    rank: int
    name: str


UNHARMED = Effect(Severity.UNHARMED, 0, "unharmed")


@dataclass(frozen=True)
class Victim:
    """A unit under a template, on a kind of `ground`. Like units are equal, so they share their odds."""

    unit: Unit = field(compare=False)
    ground: str
    is_target: bool
    likeness: Hashable

    @classmethod
    def of(cls, unit: Unit, ground: str, aim: Aim) -> "Victim":
        likeness = unit.kind, unit.symbol, unit.traits, unit.facing, unit.level
        return cls(unit, ground, unit.name == aim.target, likeness)


@dataclass(frozen=True)
class Ladder:
    """The chance of landing on the aim point, for each value of the option that improves it."""

    title: str
    chances: Mapping[int, Chance]
    current: int


@dataclass(frozen=True)
class Briefing:
    """What a game has to say of an attack.

    `advice` opens the answer if the attack cannot land on the aim point. `directions` says how scatter's
    direction was made discrete. `firers` names the units on the map that make the attack.
    """

    working: tuple[str, ...] = ()
    advice: str = ""
    ladder: Ladder | None = None
    directions: str = ""
    firers: tuple[str, ...] = ()


class TemplateAdapter(Adapter, ABC, Generic[Options]):
    """A game says what its template looks like, where it may land and what it does to one unit.

    `options` is a frozen dataclass whose fields are the panel's controls, and `example` is where they
    start. An attack that the rules forbid raises an `IllegalError`.
    """

    role = "templates"
    options: type[Options]
    example: ClassVar[Mapping[str, object]] = {}

    @abstractmethod
    def set_ups(self) -> Mapping[str, SetUp]:
        """Worked situations by name. The panel opens on the first."""

    def choices(self, field: Battlefield, side: str) -> Mapping[str, Sequence[str]]:
        """The values of each option that depends on the map or the ruleset, such as who fires."""
        return {}

    def uses(self, name: str, options: Options) -> bool:
        """Whether an option plays any part, given the others."""
        return True

    def aiming(self, options: Options) -> Aiming:
        return Aiming.FREE

    def coverage(self, options: Options) -> Coverage | None:
        """How much of a base the game wants under the template. None if it goes by whole cells."""
        return Coverage.TOUCH

    def harmless(self, options: Options) -> str:
        """What a harmless template does to units, such as "lights"."""
        return ""

    def origin(self, shot: Shot[Options]) -> Point:
        """The point about which a template pivots."""
        return shot.aim.at

    def arc(self, shot: Shot[Options]) -> tuple[float, float] | None:
        """The middle of the legal facings, and how far they go either way. None if it does not turn."""
        return None

    def reach(self, shot: Shot[Options]) -> tuple[Point, float] | None:
        """The centre and radius of the circle within which the aim point must lie."""
        return None

    @abstractmethod
    def zones(self, shot: Shot[Options]) -> Sequence[Zone]:
        """The template's parts, deadliest first. A unit counts as in the first that covers it."""

    def landings(self, shot: Shot[Options]) -> Sequence[Landing]:
        """Each way that the attack may fall; the chances sum to 1. A free template's ignore the aim."""
        return [Landing()]

    @abstractmethod
    def effects(self, victim: Victim, zone: str, roll: Hashable, options: Options) -> Mapping[Effect, Chance]:
        """What may become of a unit in a zone. The chances sum to 1."""

    @abstractmethod
    def briefing(self, shot: Shot[Options]) -> Briefing: ...

    @remembered
    def prospects(self, victim: Victim, zone: str, roll: Hashable, options: Options) -> "Prospects":
        effects = dict(self.effects(victim, zone, roll, options))
        tails = (sum((p for each, p in effects.items() if each.severity >= s), Fraction()) for s in Severity)
        return Prospects(effects, tuple(tails))


class Prospects(NamedTuple):
    """The chance of each effect, and of each severity or worse."""

    effects: Mapping[Effect, Chance]
    at_least: tuple[Chance, ...]
