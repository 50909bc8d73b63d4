"""Epic Ogre's sight past woods, hills and buildings, and the cover that the target has."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Annotated, Any, NamedTuple

import numpy as np
import shapely

from workbench.adapters.base import remembered
from workbench.adapters.detection import Check, Look, Opening, SightAdapter, SightOptions, Sum
from workbench.adapters.sweeps import Role, Sweep, terrain_kinds_on
from workbench.battlefield import Battlefield, SightLine, SightRules, Stretch, Unit
from workbench.battlefield.ground import Terrain as Ground
from workbench.battlefield.types import Floats, Mask
from workbench.engine import Input, Verdict, centimetres
from workbench.engine.names import in_words
from workbench.engine.ruleset.rulesets import by_the_book
from workbench.games.epic_ogre import GAME
from workbench.games.epic_ogre.adapters import forces
from workbench.games.epic_ogre.adapters.forces import State
from workbench.games.epic_ogre.buildings import Level
from workbench.games.epic_ogre.combat import cover_modifier
from workbench.games.epic_ogre.hulks import hulk_cover
from workbench.games.epic_ogre.sight import line_of_sight, sight_height
from workbench.games.epic_ogre.terrain import TERRAIN_EFFECTS, Terrain
from workbench.games.epic_ogre.units import is_infantry

_ROLES: tuple[Role, Role] = ("observer", "target")
_HAIR, _MOST_SHELTERED, _DEEPEST_WOODS = 1e-4, 20, 1000


@dataclass(frozen=True)
class UnitOptions:
    level: Annotated[Level, Input("Level in the building")] = Level.GROUND
    state: Annotated[State, Input("State")] = State.ACTIVE


class _Lines(NamedTuple):
    """`own` is how much of each line is inside the observer's building, and how much inside the target's."""

    rules: SightRules
    levels: tuple[Floats, ...]
    own: tuple[Floats, ...]
    hidden: Mask
    woods: Floats


class Sight(SightAdapter[SightOptions]):
    options, unit_options = SightOptions, UnitOptions

    def opening(self) -> Opening:
        field, rules = forces.bridge_town(), by_the_book(GAME)
        for kind, name, side, at, facing, state in (
            ("Devastator", "Devastators", "Imperium", (56.0, 25.0), 270, State.ACTIVE),
            ("Land Raider", "Land Raider", "Imperium", (46.0, 32.0), 270, State.ACTIVE),
            ("Mk III Ogre", "Ogre hulk", "Combine", (20.0, 29.5), 0, State.HULK),
            ("GEV", "GEV", "Combine", (12.0, 30.5), 90, State.ACTIVE),
            ("Heavy Tank", "Heavy Tank", "Combine", (12.0, 52.0), 60, State.ACTIVE),
        ):
            field = field.add_unit(forces.make_unit(rules, kind, name, side, at, facing=facing, state=state))
        return Opening(
            forces.on_level(rules, field, field.unit("Devastators"), Level.TOP), "Devastators", "GEV"
        )

    def traits(self, unit: Unit) -> dict[str, Any]:
        if is_infantry(forces.stats_of(self.rules, unit)):
            return {"level": forces.level_of(unit)}
        return {"state": forces.state_of(self.rules, unit)}

    def with_trait(self, field: Battlefield, unit: Unit, name: str, value: Any) -> Battlefield:
        if name == "level":
            return forces.on_level(self.rules, field, unit, value)
        changed = super().with_trait(field, unit, name, value)
        forces.state_of(self.rules, changed.unit(unit.name))
        return changed

    def look(self, field: Battlefield, observer: Unit, target: Unit, options: SightOptions) -> Look:
        sweep = Sweep(field, observer, target)
        lines = self._lines(sweep, options)
        line, hidden = sweep.line(lines.rules, lines.levels), bool(lines.hidden[0])
        verdict = self._verdict(float(lines.woods[0]), hidden, bool(lines.levels[1][0]))
        reason = verdict.reason[0].lower() + verdict.reason[1:].rstrip(".")
        woods = tuple(each for each in line.stretches if each.depth and self._is_woods(each.kind))
        distance = field.distance(observer, target)
        look = Look(observer.name, target.name, Fraction(0), reason, (), (), distance, line, woods)
        if hidden and not verdict:
            return replace(look, blocker=self._obstacle(sweep, line, lines))
        depths = tuple(("Woods", round(each.depth * _centimetres(field), 1)) for each in woods)
        sums = (Sum("Woods cm", depths, float(lines.woods[0])),) if woods else ()
        look = replace(look, checks=(Check("Sight", Fraction(bool(verdict)), reason, sums),))
        if not verdict:
            return replace(look, blocker=woods[0] if woods else None)
        if forces.state_of(self.rules, observer) == State.HULK:
            return replace(look, reason="a hulk sees nothing", checks=())
        check, remark, hulks = self._cover(field, observer, target, line)
        return replace(
            look, chance=Fraction(1), checks=(*look.checks, check), cover=woods + hulks, remark=remark
        )

    def chances(self, sweep: Sweep, options: SightOptions) -> Floats:
        if forces.state_of(self.rules, sweep.observer) == State.HULK:
            return np.zeros(len(sweep))
        lines = self._lines(sweep, options)
        return self.answers.each(self._verdict_given, (), lines.woods, lines.hidden, lines.levels[1] > 0)

    def _lines(self, sweep: Sweep, options: SightOptions) -> _Lines:
        field = sweep.field
        kinds = terrain_kinds_on(field)
        buildings = frozenset(filter(self._is_building, kinds))
        # Buildings are measured, not solid, since a stand sees out of its own.
        tall = {area.kind for area in field.areas if area.height}
        rules = SightRules(buildings | tall | set(filter(self._is_woods, kinds)), options.graze)
        levels = tuple(self._levels(sweep, role) for role in _ROLES)
        sight = sweep.sight(rules, levels)
        floors = [sweep.underfoot(role, lambda at: at.elevation) for role in _ROLES]
        eyes = [floor + level + rules.eye for floor, level in zip(floors, levels, strict=True)]
        own = []
        for role, floor, eye, far_eye in zip(_ROLES, floors, eyes, eyes[::-1], strict=True):
            roof = floor + sweep.underfoot(role, lambda at: at.height or math.inf)
            slope = (far_eye - eye) / np.maximum(sweep.lengths, _HAIR)
            own.append(_under_roof(roof - eye, slope, sweep.indoors(role, buildings).way_out))
        indoors = sum((sight.depth(kind) for kind in buildings), np.zeros(len(sweep)))
        woods = sum((sight.depth(kind) for kind in kinds if self._is_woods(kind)), np.zeros(len(sweep)))
        depth = np.minimum((woods * _centimetres(field)).round(1), _DEEPEST_WOODS)
        return _Lines(rules, levels, tuple(own), sight.blocked | (indoors - sum(own) > _HAIR), depth)

    def _levels(self, sweep: Sweep, role: Role) -> Floats:
        """A stand on the top level is on the roof of whatever building it is in, and else on the ground."""
        level = forces.level_of(sweep.unit(role))

        def height(at: Ground) -> float:
            return self._height(level, at.height) if self._is_building(at.kind) else 0.0

        return sweep.underfoot(role, height)

    def _obstacle(self, sweep: Sweep, line: SightLine, lines: _Lines) -> Stretch | None:
        for each in line.stretches:
            at_ends = (each.start < _HAIR, each.end > line.length - _HAIR)
            own = sum(depth[0] for depth, there in zip(lines.own, at_ends, strict=True) if there)
            if each.blocks or (self._is_building(each.kind) and each.depth - own > _HAIR):
                way_out = sweep.indoors("observer", frozenset([each.kind])).way_out[0]
                return replace(each, start=max(each.start, float(way_out)))
        return None

    def _cover(
        self, field: Battlefield, observer: Unit, target: Unit, line: SightLine
    ) -> tuple[Check, str, tuple[Stretch, ...]]:
        """The best of the ground and the hulks on the target's half of the line, and where those are."""
        stats, terrain = forces.stats_of(self.rules, target), forces.terrain_of(field, target)
        covers = {in_words(terrain): self.rules[cover_modifier](stats, terrain)}
        tape, stretches = shapely.LineString([line.start, line.end]), []
        for hulk in self._hulks(field, observer, target):
            if math.dist(hulk.at, target.at) > math.dist(hulk.at, observer.at):
                continue
            crossed = shapely.get_coordinates(tape.intersection(hulk.footprint(field.scale)))
            if len(crossed) > 1 and (to_hit := self._shelter(field, observer, target, hulk)):
                covers[f"Behind {hulk.name}"] = to_hit
                along = [math.dist(line.start, point) for point in crossed]
                stretches.append(Stretch(hulk.name, min(along), max(along), 0, 0, 0, False))
        name, best = min(covers.items(), key=lambda cover: cover[1])
        others = ", ".join(
            f"{value:+} ({other})" for other, value in covers.items() if value and other != name
        )
        reason = (
            f"{best:+} to hit" + (f", the best of that and {others}" if others else "") if best else "none"
        )
        sums = (Sum("To hit", ((name, best),) if best else (), best),)
        return Check("Cover", Fraction(1), reason, sums), f"{best:+} to hit" if best else "", tuple(stretches)

    def _hulks(self, field: Battlefield, *but: Unit) -> Iterable[Unit]:
        marked = (unit for unit in field.units if unit.trait("state") and unit not in but)
        return (unit for unit in marked if forces.state_of(self.rules, unit) == State.HULK)

    def _shelter(self, field: Battlefield, observer: Unit, target: Unit, hulk: Unit) -> int:
        """The target shares the hulk with those of its friends behind it, nearest first."""
        hulks, size = list(self._hulks(field, target)), forces.stats_of(self.rules, hulk).size
        friends = [
            unit for unit in field.units if unit.side == target.side and unit not in (observer, *hulks)
        ]
        tapes = shapely.linestrings([[observer.at, unit.at] for unit in friends])
        hidden = np.asarray(shapely.intersects(tapes, hulk.footprint(field.scale)))
        behind = [unit for unit, is_behind in zip(friends, hidden, strict=True) if is_behind]
        behind = sorted(behind, key=lambda unit: math.dist(unit.at, hulk.at))[:_MOST_SHELTERED]
        if behind == [target]:
            return self.rules[cover_modifier](forces.stats_of(self.rules, target), Terrain.OPEN, size)
        shelter = self.rules[hulk_cover](
            size, tuple(forces.stats_of(self.rules, unit).size for unit in behind)
        )
        return shelter.to_hit if target in behind[: shelter.sheltered] else 0

    @remembered
    def _is_building(self, kind: str) -> bool:
        return self.rules[TERRAIN_EFFECTS].cell(forces.terrain_named(kind), "structure_save") is not None

    @remembered
    def _is_woods(self, kind: str) -> bool:
        return forces.terrain_named(kind) == Terrain.WOODS

    @remembered
    def _height(self, level: Level, building_height: float) -> float:
        return self.rules[sight_height](level, building_height)

    def _verdict(self, woods: float, hidden: bool, on_top: bool) -> Verdict:
        level = Level.TOP if on_top else Level.GROUND
        return self.rules[line_of_sight](centimetres(woods), level, hidden, hidden and on_top)

    def _verdict_given(self, woods: float, hidden: float, on_top: float) -> bool:
        return bool(self._verdict(woods, bool(hidden), bool(on_top)))


def _centimetres(field: Battlefield) -> float:
    """In one of the map's units."""
    return float(field.scale.length.to("cm"))


def _under_roof(headroom: Floats, slope: Floats, length: Floats) -> Floats:
    """How much of the first `length` of a line is below a roof that is `headroom` above its start."""
    level = np.abs(slope) < 1e-12
    meets = np.clip(headroom / np.where(level, 1, slope), 0, length)
    return np.where(level, length * (headroom > 0), np.where(slope > 0, meets, length - meets))


ADAPTER = Sight
