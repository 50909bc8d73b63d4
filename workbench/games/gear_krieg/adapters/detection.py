"""Gear Krieg's eyes and passive sensors, for the detection panel.

Beside those in `forces`, it reads the traits that `UnitOptions` names.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Annotated, Any, Literal, NamedTuple, cast

import numpy as np

from workbench.adapters.base import remembered
from workbench.adapters.detection import Check, Look, Opening, SightAdapter, SightOptions, Sum, sums_in
from workbench.adapters.sweeps import Sight, Sweep, terrain_kinds_on
from workbench.battlefield import Battlefield, SightRules, Unit
from workbench.battlefield.types import Floats
from workbench.engine import Input, Row
from workbench.engine.ruleset.rulesets import by_the_book
from workbench.games.gear_krieg import GAME
from workbench.games.gear_krieg.adapters import forces
from workbench.games.gear_krieg.adapters.forces import Force
from workbench.games.gear_krieg.combat import Direction, attack_direction
from workbench.games.gear_krieg.detection import Arc, Sighting, sensor_detection, visual_detection
from workbench.games.gear_krieg.hidden import camouflage
from workbench.games.gear_krieg.obscurement import (
    HILLS_BLOCK,
    OWN_COVER,
    Crossed,
    obscuring_depth,
    tactical_obscurement,
)
from workbench.games.gear_krieg.scales import Scale, scale_conversion
from workbench.games.gear_krieg.scenario.weather import EXTERNAL_CONDITIONS, Weather, weather_effects
from workbench.games.gear_krieg.skirmish.ground import STRUCTURE_TYPES, skirmish_obscurement
from workbench.games.gear_krieg.vehicles import is_walker

_FAIR_WEATHER = cast(Row, "daylight")
_ARCS = {Direction.FRONT: Arc.FRONT, Direction.REAR_FLANK: Arc.FLANK, Direction.REAR: Arc.REAR}


class _Means(NamedTuple):
    """A rule of detection, its inputs apart from where the units stand, and what twilight takes from it."""

    rule: str
    inputs: tuple[tuple[str, Any], ...]
    dimming: int = 0


@dataclass(frozen=True)
class Options(SightOptions):
    weather: Annotated[Row, Input("Weather", table=EXTERNAL_CONDITIONS)] = _FAIR_WEATHER
    night: Annotated[bool, Input("Night")] = False
    blizzard: Annotated[bool, Input("Blizzard/Storm subplot", group="More")] = False
    scale: Annotated[Literal["the map's", "tactical", "skirmish"], Input("Scale", group="More")] = "the map's"


@dataclass(frozen=True)
class UnitOptions:
    moved: Annotated[int, Input("MUs moved", 0, 999, usual=(0, 20))] = 0
    facing: Annotated[float, Input("Facing", 0, 360, step=5, unit="°", group="More")] = 0
    binoculars: Annotated[bool, Input("Binoculars", group="More")] = False
    camouflaged: Annotated[bool, Input("Camouflaged", help="Counts while it keeps still in cover.")] = False
    troopers: Annotated[int, Input("Troopers", 1, 100, usual=(1, 20), group="More")] = 10
    walking: Annotated[bool, Input("In Walk mode", group="More")] = False
    rof_used: Annotated[int, Input("ROF points used", 0, 20, usual=(0, 4), group="More")] = 0
    improved_rear_defense: Annotated[bool, Input("Improved Rear Defense", group="More")] = False
    sensors: Annotated[bool, Input("Has sensors", group="More")] = False
    sensor_rating: Annotated[int, Input("Sensor Rating", -10, 10, usual=(-3, 3), group="More")] = 0
    sensor_range: Annotated[
        int, Input("Sensor Range, if used this turn", 0, 100, usual=(0, 5), unit="km", group="More")
    ] = 0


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
        found = {"moved": force.moved} | {
            name: self.given(unit, name) for name in ("camouflaged", "binoculars", "rof_used")
        }
        if force.card is None:
            return found | {"troopers": force.troopers}
        found["facing"] = unit.facing
        found["improved_rear_defense"] = self.given(unit, "improved_rear_defense")
        if is_walker(force.card):
            found["walking"] = force.walking
        found["sensors"] = self.given(unit, "sensors", force.sensors is not None)
        if found["sensors"]:
            found["sensor_rating"] = self.given(unit, "sensor_rating", force.sensors)
            found["sensor_range"] = self.given(unit, "sensor_range")
        return found

    def look(self, field: Battlefield, observer: Unit, target: Unit, options: Options) -> Look:
        sweep, scale = Sweep(field, observer, target), self._scale(field, options)
        rules = self._sight_rules(field, options)
        line, sight = sweep.line(rules), sweep.sight(rules)
        look = Look(
            observer.name, target.name, Fraction(0), "", distance=float(sight.distances[0]), line=line
        )
        if line.blocked and self.rules.setting(HILLS_BLOCK.name):
            return replace(look, reason="higher ground blocks the line", blocker=line.blocker)
        mus, depths = _whole_mus(sight)[0], self._depths(sight, scale)
        rule, inputs = _ground_rule(scale, depths, self._in_water(sweep)[0], (d[0] for d in depths.values()))
        ground = self.rules[rule].roll(**inputs)
        weather = self.rules[weather_effects].roll(options.weather, mus, options.blizzard, scale)
        others = {"Walls": self._walls(sight, scale)[0], "Camouflage": self._camouflage(sweep)[0]}
        terms = [term for roll in (ground, weather) for each in sums_in(roll)[-1:] for term in each.terms]
        terms += [(name, int(value)) for name, value in others.items() if value]
        total = ground.outcome + weather.outcome.detection_obscurement + int(sum(others.values()))
        where = self._where(scale, mus, self._arcs(sweep)[0], total)
        checks: list[Check] = []
        for name, means in self._means(sweep, options).items():
            roll = self.rules[means.rule].roll(**dict(means.inputs), **where)
            found = _dimmed(roll.outcome, means.dimming)
            comparison = "is at least" if found.detected else "is below"
            reason = f"Detection {found.detection} {comparison} Concealment {found.concealment}"
            sums = tuple(
                Sum(each.label, (*each.terms, ("Twilight", means.dimming)), found.detection)
                if means.dimming and each.label == "Detection"
                else each
                for each in sums_in(roll)
            )
            obscurement = () if checks else (Sum("Obscurement", tuple(terms), total),)
            checks.append(Check(name, Fraction(found.detected), reason, sums + obscurement))
        best = max(checks, key=lambda check: check.chance)
        reason = best.reason if best is checks[0] else f"by sensors, {best.reason}"
        cover = tuple(
            each
            for each in line.stretches
            if (each.depth and self._terrain(each.kind).obscurement) or self._wall(each.kind, scale)
        )
        return replace(look, chance=best.chance, reason=reason, checks=tuple(checks), cover=cover)

    def chances(self, sweep: Sweep, options: Options) -> Floats:
        each, scale = self.answers.each, self._scale(sweep.field, options)
        sight = sweep.sight(self._sight_rules(sweep.field, options))
        in_view = ~sight.blocked | (sight.blocked.any() and not self.rules.setting(HILLS_BLOCK.name))
        mus, depths = _whole_mus(sight)[in_view], self._depths(sight, scale)
        counted = {row: each(self._counted_depth, (scale,), depth[in_view]) for row, depth in depths.items()}
        # The book's rules are plain sums, so they can be asked term by term. A house rule may not be.
        plain_sums = not self.rules.changes.rules
        obscurement = each(self._haze, (options, scale), mus)
        obscurement += (self._walls(sight, scale) + self._camouflage(sweep))[in_view]
        in_water = self._in_water(sweep)[in_view]
        for rows in [(row,) for row in counted] if plain_sums else [tuple(counted)]:
            obscurement += each(self._ground, (scale, rows), in_water, *(counted[row] for row in rows))
        seen, arcs = np.zeros(len(sweep)), self._arcs(sweep)[in_view]
        for means in self._means(sweep, options).values():
            if plain_sums:
                seen[in_view] += obscurement <= each(self._margin, (means, scale), mus, arcs)
            else:
                seen[in_view] += each(self._detects, (means, scale), mus, arcs, obscurement)
        return np.minimum(seen, 1)

    def _means(self, sweep: Sweep, options: Options) -> dict[str, _Means]:
        ours, theirs = self.traits(sweep.observer), self.traits(sweep.target)
        sought, weather = Force(self.rules, sweep.target), self._weather(options, Scale.TACTICAL, 0)
        night = options.night or weather.night
        both = {
            "target_size": sought.size,
            "walker": sought.walking,
            "improved_rear_defense": ours.get("improved_rear_defense", False),
        }
        eyes = both | {
            "night": night,
            "binoculars": ours["binoculars"],
            "target_moved": sought.moved,
            "target_rof": theirs["rof_used"],
        }
        dimming = 0 if night else weather.detection_modifier
        means = {"Sight": _Means(visual_detection.name, tuple(eyes.items()), dimming)}
        if ours.get("sensors"):
            sensors = both | {
                "sensor_rating": ours["sensor_rating"],
                "skill": Force(self.rules, sweep.observer).skill,
                "target_sensor_range": theirs.get("sensor_range", 0),
                "large_sensor_profile": sought.large_sensor_profile,
            }
            means["Sensors"] = _Means(sensor_detection.name, tuple(sensors.items()))
        return means

    def _scale(self, field: Battlefield, options: Options) -> Scale:
        return forces.scale_of(self.rules, field) if options.scale == "the map's" else Scale(options.scale)

    def _sight_rules(self, field: Battlefield, options: Options) -> SightRules:
        # Terrain never blocks. Flat kinds that hide nothing are left out, to settle no graze.
        kinds = {kind for kind in terrain_kinds_on(field) if self._terrain(kind).obscurement}
        kinds |= {area.kind for area in field.areas if area.height} | {each.kind for each in field.features}
        own_cover = self.rules.setting(OWN_COVER.name)
        return SightRules(kinds, options.graze, clear_within=own_cover, clear_at="start")

    @remembered
    def _terrain(self, kind: str) -> Row:
        return forces.terrain_row(self.rules, kind)

    def _depths(self, sight: Sight, scale: Scale) -> dict[Row, Floats]:
        """To a tenth of an MU, which is as fine as a tape reads."""
        depths: dict[Row, Floats] = {}
        for kind, depth in sorted(sight.depths.items()):
            terrain = self._terrain(kind)
            if terrain.obscurement or (scale is Scale.SKIRMISH and terrain.amphibious_only):
                depths[terrain] = depths.get(terrain, 0) + depth
        return {terrain: depth.round(1) for terrain, depth in depths.items()}

    def _counted_depth(self, scale: Scale, depth: float) -> float:
        """One depth for all that count alike. A Skirmish counts any at all, and then whole MUs."""
        return (
            self.rules[obscuring_depth](depth) if scale is Scale.TACTICAL else depth // 1 or (depth and 0.5)
        )

    def _ground(self, scale: Scale, terrains: tuple[Row, ...], in_water: float, *depths: float) -> int:
        rule, inputs = _ground_rule(scale, terrains, in_water, depths)
        return int(self.rules[rule](**inputs))

    def _in_water(self, sweep: Sweep) -> Floats:
        return sweep.underfoot("target", lambda ground: self._terrain(ground.kind).amphibious_only)

    def _wall(self, kind: str, scale: Scale) -> int:
        if scale is Scale.TACTICAL or "wall" not in kind.casefold():
            return 0
        build = "dense" if "dense" in kind.casefold() else "standard"
        return int(self.rules[STRUCTURE_TYPES].cell(build, "wall_obscurement"))

    def _walls(self, sight: Sight, scale: Scale) -> Floats:
        met = (self._wall(kind, scale) * count for kind, count in sight.walls.items() if count.any())
        return sum(met, np.zeros(len(sight.blocked)))

    def _camouflage(self, sweep: Sweep) -> Floats:
        if not self.given(sweep.target, "camouflaged"):
            return np.zeros(len(sweep))
        moved = Force(self.rules, sweep.target).moved
        return sweep.underfoot(
            "target", lambda at: self.rules[camouflage](self._terrain(at.kind), moved).bonus
        )

    @remembered
    def _weather(self, options: Options, scale: Scale, mus: float) -> Weather:
        return self.rules[weather_effects](options.weather, mus, options.blizzard, scale)

    def _haze(self, options: Options, scale: Scale, mus: float) -> int:
        return self._weather(options, scale, mus).detection_obscurement

    def _arcs(self, sweep: Sweep) -> Floats:
        if sweep.tried == "observer" or Force(self.rules, sweep.observer).is_squad:
            return np.zeros(len(sweep))
        across, down = (sweep.points("target") - sweep.observer.at).T
        bearings = (np.degrees(np.arctan2(across, -down)) - sweep.observer.facing + 180) % 360 - 180
        return self.answers.each(self._arc, (), np.ceil(np.abs(bearings).round(6)) * (sweep.lengths > 0))

    def _arc(self, bearing: float) -> int:
        return list(Arc).index(_ARCS[self.rules[attack_direction](bearing)])

    @remembered
    def _tactical_mus(self, scale: Scale, mus: int) -> float:
        if scale is Scale.TACTICAL:
            return mus
        return float(self.rules[scale_conversion](mus, from_scale=scale, to_scale=Scale.TACTICAL).distance)

    def _where(self, scale: Scale, mus: float, arc: float, obscurement: float) -> dict[str, Any]:
        distance = self._tactical_mus(scale, int(mus))
        return {"distance": distance, "arc": list(Arc)[int(arc)], "obscurement": int(obscurement)}

    def _sighting(self, means: _Means, scale: Scale, *where: float) -> Sighting:
        found = self.rules[means.rule](**dict(means.inputs), **self._where(scale, *where))
        return _dimmed(found, means.dimming)

    def _detects(self, means: _Means, scale: Scale, *where: float) -> bool:
        return self._sighting(means, scale, *where).detected

    def _margin(self, means: _Means, scale: Scale, mus: float, arc: float) -> int:
        """The most Obscurement through which the target is found."""
        found = self._sighting(means, scale, mus, arc, 0)
        return found.detection - found.concealment


def _ground_rule(
    scale: Scale, terrains: Iterable[Row], in_water: float, depths: Iterable[float]
) -> tuple[str, dict[str, Any]]:
    """The rule for the terrain's Obscurement at this scale, and its inputs."""
    crossed = tuple(Crossed(row, float(mus)) for row, mus in zip(terrains, depths, strict=True) if mus)
    if scale is Scale.TACTICAL:
        return tactical_obscurement.name, {"crossed": crossed}
    return skirmish_obscurement.name, {"crossed": crossed, "in_water": bool(in_water)}


def _whole_mus(sight: Sight) -> Floats:
    return np.ceil(sight.distances.round(6))


def _dimmed(found: Sighting, dimming: int) -> Sighting:
    detection = found.detection + dimming
    return Sighting(detection, found.concealment, found.concealment <= detection) if dimming else found


ADAPTER = Detection
