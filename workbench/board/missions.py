"""A template attack as one side declares it: the questions that it puts to the blast role's rules."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from workbench.battlefield import Coverage, HexGrid, Marker, Point, Scale
from workbench.battlefield.bases import Bases
from workbench.battlefield.grids import turned
from workbench.battlefield.types import Floats, Indices, Mask
from workbench.board.facts import UnitFacts
from workbench.board.questions import Question
from workbench.board.roles.blast import (
    EVERYONE,
    NO_TARGET,
    AimFacts,
    Aiming,
    Blast,
    BurstFacts,
    Landing,
    NoAttackError,
    Pattern,
    Zone,
)
from workbench.board.scene import Scene
from workbench.board.zones import MapZone, in_map_units
from workbench.engine import Length
from workbench.engine.errors import InputError, RuleError


@dataclass(frozen=True)
class Aim:
    """Where a template is put down, which way it points, and the unit that it is fired at, if any."""

    at: Point
    facing: float = 0.0
    target: str = ""


def blast_role(scene: Scene) -> Blast:
    if scene.board.blast is None:
        raise InputError(f"{scene.rules.game.title} has no rules for templates.")
    return scene.board.blast


def possible_firers(scene: Scene, side: str) -> list[UnitFacts]:
    role = blast_role(scene)
    friends = [unit for unit in scene.units if unit.side == side and role.firer]
    return [
        unit
        for unit in friends
        if not role.may_fire or scene.ask(role.may_fire, scene.acting(unit)).outcome()
    ]


class Scatter:
    """Landings as arrays, ready to be laid about many aim points."""

    def __init__(self, landings: Sequence[Landing], scale: Scale) -> None:
        self.landings = tuple(landings)
        for landing in self.landings:
            if not isinstance(landing, Landing):
                raise RuleError(f"A rule for scatter must give a wb.Landing, not {landing!r}.")
        self.distances = np.array([in_map_units(landing.distance, scale) for landing in self.landings])
        angles = np.radians([float(landing.bearing) for landing in self.landings])
        self.offsets = (self.distances * -1j * np.exp(1j * angles)).round(9)
        self.along_the_line = np.array([landing.off == "the line of fire" for landing in self.landings])
        self.homing = np.array([landing.off == "the nearest friend" for landing in self.landings])


class Mission:
    """`by` overrides how much of a base the game wants under the template. Measure only a settled one."""

    def __init__(self, scene: Scene, side: str, aim: Aim, by: Coverage | None = None) -> None:
        self.scene, self.side, self.aim, self._by = scene, side, aim, by
        self.role, self.field, self.units = blast_role(scene), scene.field, scene.units

    def aimed(self, aim: Aim) -> "Mission":
        other = Mission(self.scene, self.side, aim, self._by)
        vars(other).update({name: vars(self)[name] for name in ("firers", "bases") if name in vars(self)})
        return other

    # What the rules are asked.

    @cached_property
    def firers(self) -> tuple[UnitFacts, ...]:
        """The unit that the controls name, or else the first that may fire, or all if they combine."""
        able, chosen = possible_firers(self.scene, self.side), self.scene.controls.get(self.role.firer)
        if chosen in (None, EVERYONE):
            return tuple(able if self.role.combines else able[:1])
        return tuple(unit for unit in able if unit.name == chosen)

    @cached_property
    def _declared(self) -> dict[str, object]:
        enemies = (unit for unit in self.units if unit.side != self.side)
        target = next((unit for unit in enemies if unit.name == self.aim.target), None)
        return {
            "side": self.side,
            "_find_firers": lambda: self.firers,
            "_aim": self.aim.at,
            "_target": target,
        }

    @property
    def _fired(self) -> dict[str, object]:
        return self._declared | {"_find_firers": tuple} if self.pattern.off_map else self._declared

    @cached_property
    def template_question(self) -> Question[Any]:
        return self.scene.ask(self.role.template, AimFacts(self.scene, **self._declared))

    @cached_property
    def scatter_question(self) -> Question[Landing] | None:
        rule = self.role.scatter
        return self.scene.ask(rule, self.fired()) if rule else None

    def effect_question(self, unit: UnitFacts, zone: str, roll: Hashable) -> Question[Any]:
        return self.scene.ask(self.role.effect, self.burst(unit, zone, roll))

    def fired(self) -> AimFacts:
        return AimFacts(self.scene, **self._fired)

    def burst(self, unit: UnitFacts, zone: str, roll: Hashable) -> BurstFacts:
        return BurstFacts(self.scene, **self._fired, unit=unit, zone=zone, roll=roll)

    @cached_property
    def pattern(self) -> Pattern:
        shape = self.template_question.outcome()
        if isinstance(shape, Pattern):
            return shape
        if isinstance(shape, int | float | Fraction | Length) and not isinstance(shape, bool):
            return Pattern((Zone("blast", shape),))
        raise RuleError(f"{self.role.template.name} must give a radius or a wb.Pattern, not {shape!r}.")

    # Where it may be aimed.

    @property
    def _firer(self) -> UnitFacts:
        if not self.firers:
            raise self._nobody()
        return self.firers[0]

    def _nobody(self) -> NoAttackError:
        return NoAttackError(f"Nobody can fire: put a {self.side} unit that can make this attack on the map.")

    @property
    def reach(self) -> tuple[Point, float] | None:
        """The centre and radius of the circle within which the aim point must lie."""
        if self.pattern.reach is None:
            return None
        return self._firer._at, in_map_units(self.pattern.reach, self.field.scale)

    def in_reach(self, aims: Floats, slack: float = 0.0) -> Mask:
        if (reach := self.reach) is None:
            return np.ones(len(aims), dtype=bool)
        return np.asarray(self.field.grid.distances(reach[0], aims) <= reach[1] + slack + 1e-6)

    @property
    def arc(self) -> tuple[float, float] | None:
        """The middle of the legal facings, and how far they go either way. None if it does not turn."""
        if self.pattern.aiming is Aiming.PIVOTS:
            return self._firer.facing, 180 if self.pattern.arc is None else self.pattern.arc
        return None if self.pattern.arc is None else (0, self.pattern.arc)

    def settled(self) -> "Mission":
        """The mission at the nearest legal aim: on its target, or in range, and within its arc."""
        if self.pattern.aiming is Aiming.ON_TARGET:
            if not isinstance(target := self._declared["_target"], UnitFacts):
                raise NoAttackError(NO_TARGET)
            if self.role.firer and not (self.firers or self.pattern.off_map):
                raise self._nobody()
            aim = Aim(target._at, target=target.name)
        else:
            at = self._muzzle() if self.pattern.aiming is Aiming.PIVOTS else self._drawn_into_range()
            facing = 0.0
            if arc := self.arc:
                off = (self.aim.facing - arc[0] + 180) % 360 - 180
                facing = self.aim.facing if abs(off) <= arc[1] else arc[0] + math.copysign(arc[1], off)
            aim = Aim(at, facing % 360)
        return self if aim == self.aim else self.aimed(aim)

    def _muzzle(self) -> Point:
        gun = self._firer
        ahead = self.field.scale.to_units(gun._unit.base.depth or gun._unit.base.width) / 2
        x, y = (turned(np.array([0, ahead]), gun.facing) + gun._at).round(9).tolist()
        return x, y

    def _drawn_into_range(self) -> Point:
        grid, at, reach = self.field.grid, self.field.snap(self.aim.at), self.reach
        if reach is None or self.in_reach(np.array([at]))[0]:
            return at
        if isinstance(grid, HexGrid):
            centres = grid.centres[self.in_reach(grid.centres)]
            x, y = centres[np.hypot(*(centres - at).T).argmin()].tolist()
        else:
            share = reach[1] / math.dist(reach[0], at)
            x, y = np.round(reach[0] + np.subtract(at, reach[0]) * share, 7).tolist()
        return x, y

    # What it covers.

    @property
    def by_cells(self) -> bool:
        return (self.pattern.covers or ("cell" if isinstance(self.field.grid, HexGrid) else "")) == "cell"

    @property
    def by(self) -> Coverage:
        return Coverage.CENTRE if self.by_cells else self._by or Coverage(self.pattern.covers or "touch")

    @cached_property
    def zones(self) -> tuple[MapZone, ...]:
        return tuple(MapZone.of(zone, self.scene) for zone in self.pattern.zones)

    @cached_property
    def friendly(self) -> Mask:
        return np.array([unit.side == self.side for unit in self.units], dtype=bool)

    @cached_property
    def bases(self) -> Bases:
        if self.by_cells:
            return Bases.points(self._cell_centres(np.array([unit._at for unit in self.units])))
        return Bases.of([unit._unit for unit in self.units], self.field.scale)

    def _cell_centres(self, points: Floats) -> Floats:
        """A point off the map stays where it is."""
        grid = self.field.grid
        spots = ((x, y) for x, y in points.tolist())
        centres = [grid.centre(self.scene.cell_at(spot)) if grid.contains(spot) else spot for spot in spots]
        return np.array(centres, dtype=float).reshape(-1, 2)

    def spots(self, scatter: Scatter, aims: Floats) -> Floats:
        """Where each landing falls, for one aim after another."""
        points, offsets = aims[:, :1] + 1j * aims[:, 1:], scatter.offsets
        if scatter.along_the_line.any():
            offsets = _turned_to(points - complex(*self._firer._at), offsets, scatter.along_the_line)
        if scatter.homing.any() and self.friendly.any():
            ways = self.bases.at[self.friendly] @ np.array([1, 1j]) - points
            nearest = np.take_along_axis(ways, np.abs(ways).argmin(axis=1)[:, None], axis=1)
            offsets = _turned_to(nearest, offsets, scatter.homing)
        spots = (points + offsets).ravel()
        found = np.stack([spots.real, spots.imag], axis=-1)
        return self._cell_centres(found) if self.by_cells else found

    def under(self, spots: Floats, facing: float, slack: float = 0.0) -> list[Indices]:
        """For each zone, what it covers: each is a spot's number times the units, plus a unit's number."""
        found = [zone.under(self.field, self.bases, spots, facing, self.by, slack) for zone in self.zones]
        if self.pattern.aiming is Aiming.PIVOTS:
            gun = self.units.index(self._firer)
            return [pairs[pairs % len(self.units) != gun] for pairs in found]
        return found

    def hits(self, spots: Floats, facing: float) -> tuple[Indices, Indices, Indices]:
        """Each spot and unit covered from it, with the first zone that covers it."""
        found = self.under(spots, facing) or [np.zeros(0, dtype=int)]
        pairs, first = np.unique(np.concatenate(found), return_index=True)
        zones = np.repeat(np.arange(len(found)), [len(covered) for covered in found])[first]
        rows, columns = np.divmod(pairs, max(len(self.units), 1))
        return rows, columns, zones

    def markers_at(self, spot: Point) -> tuple[Marker, ...]:
        """What the shell leaves if it lands here."""
        if (cloud := self.pattern.leaves) is None or not self.field.grid.contains(spot):
            return ()
        marker = self.scene.pieces.make_marker(cloud.kind, spot, self.side)
        return (replace(marker, radius=in_map_units(cloud.radius, self.field.scale), options=cloud.options),)


def _turned_to(ways: np.ndarray, offsets: np.ndarray, which: Mask) -> np.ndarray:
    """These offsets turned, so that up the map becomes along each way. Positions are complex numbers."""
    return np.where(which, offsets * 1j * np.exp(1j * np.angle(np.where(ways == 0, -1j, ways))), offsets)
