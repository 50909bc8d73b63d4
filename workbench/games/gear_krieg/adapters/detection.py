"""Gear Krieg's eyes and passive sensors, for the detection panel.

Beside those in `forces`, it reads the traits that `UnitOptions` names.
"""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Annotated, Any

import numpy as np

from workbench.adapters.base import remembered
from workbench.adapters.detection import Check, Look, Opening, SightAdapter, sums_in
from workbench.battlefield import Battlefield, SightLine, SightMap, SightRules, Unit, sight_line, sight_map
from workbench.battlefield.checked import Floats
from workbench.engine import Input, Row, Rule
from workbench.engine.errors import InputError
from workbench.engine.inputs import fields_of_record
from workbench.engine.rulesets import by_the_book
from workbench.games.gear_krieg import GAME
from workbench.games.gear_krieg.adapters import forces
from workbench.games.gear_krieg.adapters.forces import Force
from workbench.games.gear_krieg.combat import Direction, attack_direction
from workbench.games.gear_krieg.detection import Arc, Sighting, sensor_detection, visual_detection
from workbench.games.gear_krieg.obscurement import (
    HILLS_BLOCK,
    OWN_COVER,
    Crossed,
    obscuring_depth,
    tactical_obscurement,
)
from workbench.games.gear_krieg.scales import Scale
from workbench.games.gear_krieg.vehicles import is_walker

_ARCS = {Direction.FRONT: Arc.FRONT, Direction.REAR_FLANK: Arc.FLANK, Direction.REAR: Arc.REAR}

# A rule, and its inputs apart from where the two units stand.
Means = tuple[Rule[..., Sighting], dict[str, Any]]


@dataclass(frozen=True)
class Options:
    night: Annotated[bool, Input("Night")] = False


@dataclass(frozen=True)
class UnitOptions:
    moved: Annotated[int, Input("MUs moved", 0, 999, usual=(0, 20))] = 0
    facing: Annotated[float, Input("Facing", 0, 360, step=5, unit="°", group="More")] = 0
    binoculars: Annotated[bool, Input("Binoculars")] = False
    troopers: Annotated[int, Input("Troopers", 1, 100, usual=(1, 20), group="More")] = 10
    walking: Annotated[bool, Input("In Walk mode", group="More")] = False
    rof_used: Annotated[int, Input("ROF points used", 0, 20, usual=(0, 4), group="More")] = 0
    improved_rear_defense: Annotated[bool, Input("Improved Rear Defense", group="More")] = False
    sensors: Annotated[bool, Input("Has sensors", group="More")] = False
    sensor_rating: Annotated[int, Input("Sensor Rating", -10, 10, usual=(-3, 3), group="More")] = 0
    sensor_range: Annotated[
        int, Input("Sensor Range, if used this turn", 0, 100, usual=(0, 5), unit="km", group="More")
    ] = 0


_UNIT_OPTIONS = fields_of_record(UnitOptions)


class Detection(SightAdapter[Options]):
    options, unit_options = Options, UnitOptions

    def opening(self) -> Opening:
        field = forces.crossroads()
        for kind, name, side, at, facing, moved in (
            (forces.INFANTRY, "Marines", "Allies", (6.0, 6.8), 70, 0),
            ("T34/76A", "T34", "Allies", (12.5, 14.5), 70, 3),
            ("Shiki 38", "Shiki", "Axis", (16.6, 3.0), 250, 4),
            (forces.INFANTRY, "Rifles", "Axis", (28.5, 7.5), 270, 2),
        ):
            field = field.add_unit(
                forces.make_unit(by_the_book(GAME), kind, name, side, at, facing=facing, moved=moved)
            )
        return Opening(field, "Marines", "Shiki")

    def traits(self, unit: Unit) -> Mapping[str, Any]:
        force = Force(self.rules, unit)

        def given(name: str, default: object = None) -> dict[str, Any]:
            option = _UNIT_OPTIONS[name]
            value: object = unit.trait(name)
            if value is None:
                value = option.default if default is None else default
            return {name: option.kind.read(value, f"The trait {name!r} of {unit.name}")}

        found = {"moved": force.moved} | given("binoculars") | given("rof_used")
        if force.card is None:
            return found | {"troopers": force.troopers}
        found |= {"facing": unit.facing} | given("improved_rear_defense")
        if is_walker(force.card):
            found["walking"] = force.walking
        found |= given("sensors", force.sensors is not None)
        if found["sensors"]:
            found |= given("sensor_rating", force.sensors) | given("sensor_range")
        return found

    def look(self, field: Battlefield, observer: Unit, target: Unit, options: Options) -> Look:
        line = sight_line(field, observer, target, self._sight(field, "start"))
        distance = field.distance(observer, target)
        if line.blocked and self.rules.setting(HILLS_BLOCK.name):
            reason = "higher ground blocks the line"
            return Look(
                observer.name, target.name, Fraction(0), reason, (), (), distance, line, (), line.blocker
            )
        obscuring = self.rules[tactical_obscurement].roll(self._crossed(line))
        where = {
            "distance": math.ceil(round(distance, 6)),
            "arc": _ARCS[Force(self.rules, observer).direction_of(target.at)],
            "obscurement": obscuring.outcome,
        }
        checks: list[Check] = []
        for name, (rule, inputs) in self._means(observer, target, options).items():
            roll = rule.roll(**inputs, **where)
            found = roll.outcome
            comparison = "is at least" if found.detected else "is below"
            reason = f"Detection {found.detection} {comparison} Concealment {found.concealment}"
            terrain = sums_in(obscuring) if not checks else ()
            checks.append(Check(name, Fraction(found.detected), reason, sums_in(roll) + terrain))
        best = max(checks, key=lambda check: check.chance)
        reason = best.reason if best is checks[0] else f"by sensors, {best.reason}"
        cover = tuple(each for each in line.stretches if each.depth and self._terrain(each.kind).obscurement)
        return Look(observer.name, target.name, best.chance, reason, tuple(checks), (), distance, line, cover)

    def seen_from(self, field: Battlefield, observer: Unit, target: Unit, options: Options) -> Floats:
        sight = sight_map(field, target, self._sight(field, "end"), observer.level)
        return self._seen(sight, np.zeros(len(sight.blocked)), self._means(observer, target, options))

    def seen_in(self, field: Battlefield, observer: Unit, target: Unit, options: Options) -> Floats:
        sight = sight_map(field, observer, self._sight(field, "start"), target.level)
        arcs = np.zeros(len(sight.blocked))
        if not Force(self.rules, observer).is_squad:
            across, down = (field.grid.centres - observer.at).T
            bearings = (np.degrees(np.arctan2(across, -down)) - observer.facing + 180) % 360 - 180
            arcs = _for_each(self._arc_number, np.ceil(np.abs(bearings).round(6)) * (sight.distances > 0))
        return self._seen(sight, arcs, self._means(observer, target, options))

    def _means(self, observer: Unit, target: Unit, options: Options) -> dict[str, Means]:
        ours, theirs, sought = self.traits(observer), self.traits(target), Force(self.rules, target)
        both = {
            "target_size": sought.size,
            "walker": sought.walking,
            "improved_rear_defense": ours.get("improved_rear_defense", False),
        }
        eyes = {
            "night": options.night,
            "binoculars": ours["binoculars"],
            "target_moved": sought.moved,
            "target_rof": theirs["rof_used"],
        }
        means: dict[str, Means] = {"Sight": (self.rules[visual_detection], both | eyes)}
        if ours.get("sensors"):
            sensors = {
                "sensor_rating": ours["sensor_rating"],
                "skill": Force(self.rules, observer).skill,
                "target_sensor_range": theirs.get("sensor_range", 0),
                "large_sensor_profile": sought.large_sensor_profile,
            }
            means["Sensors"] = self.rules[sensor_detection], both | sensors
        return means

    def _sight(self, field: Battlefield, observer_at: Any) -> SightRules:
        if forces.scale_of(self.rules, field) is not Scale.TACTICAL:
            raise InputError("Detection is worked out at Tactical scale, and this map is at Skirmish scale.")
        # Terrain only obscures. Walls count for nothing at this scale.
        kinds = {piece.kind for piece in field.areas} | {piece.kind for piece in field.features}
        return SightRules(kinds, clear_within=self.rules.setting(OWN_COVER.name), clear_at=observer_at)

    @remembered
    def _terrain(self, kind: str) -> Row:
        return forces.terrain_row(self.rules, kind)

    def _crossed(self, line: SightLine) -> tuple[Crossed, ...]:
        kinds = sorted({each.kind for each in line.stretches if each.depth})
        return tuple(Crossed(self._terrain(kind), float(_measured(line.depth(kind)))) for kind in kinds)

    def _seen(self, sight: SightMap, arcs: Floats, means: Mapping[str, Means]) -> Floats:
        """Cells that the rules cannot tell apart are asked about once."""
        depths: dict[Row, Floats] = {}
        for kind, depth in sight.depths.items():
            if (terrain := self._terrain(kind)).obscurement:
                depths[terrain] = depths.get(terrain, 0) + _measured(depth)
        counted = [_for_each(self._whole_mus, depth.round(6)) for depth in depths.values()]
        obscurement = np.zeros(len(arcs))
        if counted:
            obscurement = _for_each(
                lambda *mus: self._obscurement(tuple(map(Crossed, depths, mus))), *counted
            )
        seen = np.zeros(len(arcs))
        for rule, inputs in means.values():
            known = tuple(inputs.items())
            found = _for_each(
                partial(self._detects, rule.name, known), np.ceil(sight.distances.round(6)), arcs, obscurement
            )
            seen = np.maximum(seen, found)
        if sight.blocked.any() and self.rules.setting(HILLS_BLOCK.name):
            seen[sight.blocked] = 0
        return seen

    @remembered
    def _arc_number(self, bearing: float) -> int:
        return list(Arc).index(_ARCS[self.rules[attack_direction](bearing)])

    @remembered
    def _whole_mus(self, depth: float) -> int:
        return self.rules[obscuring_depth](depth)

    @remembered
    def _obscurement(self, crossed: tuple[Crossed, ...]) -> int:
        return self.rules[tactical_obscurement](crossed)

    @remembered
    def _detects(
        self, rule: str, known: tuple[tuple[str, Any], ...], distance: float, arc: float, obscurement: float
    ) -> bool:
        where = {"distance": distance, "arc": list(Arc)[int(arc)], "obscurement": obscurement}
        return bool(self.rules[rule](**dict(known), **where).detected)


def _measured(depth: float | Floats) -> Any:
    """To a tenth of an MU, which is as fine as a tape reads."""
    return np.round(depth, 1)


def _for_each(ask: Callable[..., float], *columns: Floats) -> Floats:
    """An answer for each row of the columns, asking once for each distinct row."""
    rows, places = np.unique(np.column_stack(columns), axis=0, return_inverse=True)
    return np.array([ask(*row) for row in rows.tolist()], dtype=float)[places.ravel()]


ADAPTER = Detection
