"""How a game offers its blast and fire templates to a panel."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from fractions import Fraction
from typing import ClassVar, Generic, TypeVar

import numpy as np

from workbench.adapters.base import Adapter
from workbench.battlefield import Battlefield, Coverage, Point, Template, Unit
from workbench.engine.wording import Chance

Options = TypeVar("Options")


@dataclass(frozen=True)
class Aim:
    """Where a template is put down, and which way it points."""

    at: Point
    facing: float = 0.0


@dataclass(frozen=True)
class Zone:
    """A part of a template. `stopped_by` names the kinds of terrain and feature that cut it short."""

    name: str
    template: Template
    stopped_by: frozenset[str] = frozenset()

    def placed(self, field: Battlefield, aim: Aim) -> Template:
        template = self.template.moved(aim.at).turned(aim.facing)
        return template.cut(field, self.stopped_by) if self.stopped_by else template


@dataclass(frozen=True)
class Landing:
    """One way that the attack may fall.

    `mishap` names a way that calls for a warning, such as "Fumble". `roll` is whatever the game needs
    to remember of dice that all the targets share; given it, each unit's fate is its own.
    """

    aim: Aim
    chance: Chance
    mishap: str = ""
    roll: Hashable = None


class Severity(IntEnum):
    UNHARMED = 0
    HARMED = 1
    LOST = 2


@dataclass(frozen=True, order=True)
class Effect:
    """What becomes of a unit, in the game's words. `rank` orders effects of one severity."""

    severity: Severity
    rank: int
    name: str


UNHARMED = Effect(Severity.UNHARMED, 0, "unharmed")


@dataclass(frozen=True)
class Risk:
    """One unit's prospects over every landing. `caught` is its chance of lying under the template."""

    unit: Unit
    friendly: bool
    caught: Chance
    effects: Mapping[Effect, Chance]

    def at_least(self, severity: Severity) -> Chance:
        return sum(
            (chance for effect, chance in self.effects.items() if effect.severity >= severity), Fraction()
        )


@dataclass(frozen=True)
class Ladder:
    """The chance of landing on the aim point, for each value of the option that improves it."""

    title: str
    chances: Mapping[int, Chance]
    current: int


@dataclass(frozen=True)
class Briefing:
    """What a game has to say of an attack. `advice` is shown if it cannot land on the aim point."""

    working: tuple[str, ...] = ()
    advice: str = ""
    ladder: Ladder | None = None


@dataclass(frozen=True)
class Strike:
    """An attack worked out in full."""

    aim: Aim
    zones: tuple[Zone, ...]
    landings: tuple[Landing, ...]
    risks: tuple[Risk, ...]

    @property
    def on_target(self) -> Chance:
        return sum((each.chance for each in self.landings if each.aim == self.aim), Fraction())


class TemplateAdapter(Adapter, ABC, Generic[Options]):
    """A game says what its template looks like, where it may land and what it does to one unit.

    `options` is a frozen dataclass whose fields are the panel's controls, and `example` is where they
    start. An attack that the rules forbid raises an `IllegalError`.
    """

    role = "templates"
    options: type[Options]
    example: ClassVar[Mapping[str, object]] = {}
    coverage: ClassVar[Coverage] = Coverage.TOUCH

    @abstractmethod
    def battlefield(self) -> Battlefield:
        """The battlefield on which the panel opens."""

    def opening_aim(self, field: Battlefield, side: str) -> Aim:
        """On the enemy unit that stands most in the midst of the others."""
        spots = [unit.at for unit in field.units if unit.side != side] or field.grid.centres.tolist()
        apart = np.hypot(*(np.array(spots) - np.mean(spots, axis=0)).T)
        return Aim(field.snap(spots[int(apart.argmin())]))

    def settle(self, field: Battlefield, aim: Aim, options: Options) -> Aim:
        """The nearest aim that the game allows, such as a hex's centre or the end of an arc."""
        return Aim(field.snap(aim.at), aim.facing if self.turns(options) else 0.0)

    def turns(self, options: Options) -> bool:
        """Whether it matters which way the template points."""
        return False

    @abstractmethod
    def zones(self, field: Battlefield, aim: Aim, options: Options) -> Sequence[Zone]:
        """The template's parts, deadliest first. A unit counts as in the first that covers it."""

    def landings(self, field: Battlefield, aim: Aim, side: str, options: Options) -> Sequence[Landing]:
        """Each way that an attack by this side may fall. The chances sum to 1."""
        return [Landing(aim, Fraction(1))]

    @abstractmethod
    def effects(
        self, field: Battlefield, unit: Unit, zone: Zone, landing: Landing, options: Options
    ) -> Mapping[Effect, Chance]:
        """What may become of a unit in a zone. The chances sum to 1."""

    @abstractmethod
    def briefing(self, field: Battlefield, aim: Aim, options: Options) -> Briefing: ...

    def strike(
        self, field: Battlefield, aim: Aim, side: str, options: Options, coverage: Coverage | None = None
    ) -> Strike:
        """Every unit's risk from an attack by this side."""
        aim = self.settle(field, aim, options)
        zones = tuple(self.zones(field, aim, options))
        landings = tuple(self.landings(field, aim, side, options))
        under = _zones_over_units(field, zones, [each.aim for each in landings], coverage or self.coverage)
        risks = []
        for column, unit in enumerate(field.units):
            caught: Chance = Fraction()
            chances: dict[Effect, Chance] = defaultdict(Fraction)
            for row in np.flatnonzero(under[:, column] >= 0):
                landing, zone = landings[row], zones[under[row, column]]
                caught += landing.chance
                for effect, chance in self.effects(field, unit, zone, landing, options).items():
                    chances[effect] += landing.chance * chance
            chances[UNHARMED] += 1 - caught
            possible = {effect: chances[effect] for effect in sorted(chances) if chances[effect] > 0}
            risks.append(Risk(unit, unit.side == side, caught, possible))
        return Strike(aim, zones, landings, tuple(risks))


def _zones_over_units(
    field: Battlefield, zones: Sequence[Zone], aims: Sequence[Aim], by: Coverage
) -> np.ndarray:
    """The number of the zone that each unit is in, or -1: a row an aim, a column a unit."""
    under = np.full((len(aims), len(field.units)), -1)
    for number, zone in reversed(list(enumerate(zones))):
        # A template that is neither cut nor turned afresh is measured at all its positions at once.
        alike = defaultdict(list)
        for row, aim in enumerate(aims):
            alike[aim if zone.stopped_by else aim.facing].append(row)
        for rows in alike.values():
            covered = zone.placed(field, aims[rows[0]]).coverage(field, [aims[row].at for row in rows], by)
            under[rows] = np.where(covered, number, under[rows])
    return under
