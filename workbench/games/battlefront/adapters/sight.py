"""What lies on each line of sight across a table, in the terms that the spotting rules take."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from workbench.adapters.base import Adapter, remembered
from workbench.adapters.sweeps import Role, Sight, Sweep
from workbench.battlefield import (
    Area,
    Battlefield,
    Graze,
    HexGrid,
    SightLine,
    SightRules,
    Stretch,
    Table,
    Unit,
)
from workbench.battlefield.ground import Ground
from workbench.battlefield.types import Floats, Indices, Mask
from workbench.engine import Row
from workbench.games.battlefront.adapters import forces
from workbench.games.battlefront.cover import Cover
from workbench.games.battlefront.sight_lines import EDGE_DEPTH
from workbench.games.battlefront.terrain import TERRAIN_CHART, Density
from workbench.games.battlefront.units import UnitKind

STREET = "street"
HIGHEST_LEVEL = 9

_ROLES: tuple[Role, Role] = ("observer", "target")
_HAIR = 1e-4
# Whatever conceals is taken to stand at least this high: just over the eye of a unit beside it.
_LEAST_HEIGHT = 0.6
# A line is straight across a street if it is no more than this many times the street's width.
_STRAIGHT_ACROSS = 1.05
_CONCEALING = (Density.SPARSE, Density.DENSE)


class _Redrawn(NamedTuple):
    """The table three times over: by concealment; its hedges alone; its streets, and buildings by level."""

    cover: Battlefield
    hedges: Battlefield
    town: Battlefield
    buildings: frozenset[str]
    top_levels: Floats


class Lines(NamedTuple):
    """Densities are places in `Density`. `roof` is the top level of the tallest building between, or -1."""

    distances: Floats
    over_a_crest: Mask
    terrain: Floats
    lining: Floats
    through: Floats
    across: Floats
    roof: Floats
    across_street: Mask
    levels: tuple[Floats, ...]
    elevations: tuple[Floats, ...]


class Surveyor(Adapter):
    @remembered
    def row(self, kind: str) -> Row:
        return forces.terrain_row(self.rules, kind)

    def building_at(self, field: Battlefield, unit: Unit) -> Area | None:
        (area,) = Sweep(field, unit, unit).indoors("observer", self._redrawn(field).buildings).area
        return None if area < 0 else field.areas[area]

    def lines(self, sweep: Sweep, graze: Graze) -> Lines:
        drawn, rows = self._redrawn(sweep.field), list(self.rules[TERRAIN_CHART])
        ends = [sweep.indoors(role, drawn.buildings) for role in _ROLES]
        levels = tuple(self._levels(sweep, role, end.area) for role, end in zip(_ROLES, ends, strict=True))
        rules = self._rules(sweep.field, graze)
        middle = sweep.sight(rules, levels, drawn.cover)
        across, lining = _densest(middle, middle.walls), np.zeros(len(sweep))
        if drawn.hedges.features:
            onward = sweep.sight(replace(rules, clear_at="start"), levels, drawn.hedges)
            near = {kind: count - middle.walls.get(kind, 0) for kind, count in onward.walls.items()}
            lining = _densest(middle, near)
        roof, across_street = np.full(len(sweep), -1.0), np.zeros(len(sweep), dtype=bool)
        if drawn.buildings:
            town = sweep.sight(self._town_rules(drawn, graze), (0, 0), drawn.town)
            for top in np.unique(drawn.top_levels[drawn.top_levels >= 0]):
                own = sum(end.way_out * (drawn.top_levels[end.area] == top) for end in ends)
                roof[town.depth(str(int(top))) - own > _HAIR] = top
            gap = sweep.lengths - ends[0].way_out - ends[1].way_out
            facing = (ends[0].area >= 0) & (ends[1].area >= 0) & (gap > _HAIR) & (roof < 0)
            facing &= town.depth(STREET) > gap * 0.9
            if facing.any() and all(self._is_troops(sweep.unit(role)) for role in _ROLES):
                width = sweep.gap_between(ends[0].area[facing], ends[1].area[facing], drawn.buildings)
                across_street[facing] = gap[facing] <= width * _STRAIGHT_ACROSS
        return Lines(
            middle.distances,
            middle.blocked,
            sweep.underfoot("target", lambda at: rows.index(self.row(at.kind))),
            lining,
            _densest(middle, middle.depths),
            across,
            roof,
            across_street,
            levels,
            tuple(sweep.underfoot(role, lambda at: round(at.elevation)) for role in _ROLES),
        )

    def line(self, sweep: Sweep, lines: Lines, graze: Graze, *, to_the_target: bool = False) -> SightLine:
        """Its stretches' kinds are densities. The target's own edge counts only if `to_the_target`."""
        rules = replace(self._rules(sweep.field, graze), clear_at="start" if to_the_target else "both ends")
        return sweep.line(rules, lines.levels, self._redrawn(sweep.field).cover)

    def roof_between(self, sweep: Sweep, top: int, graze: Graze) -> Stretch:
        """The first building of that top level which is neither unit's own."""
        drawn = self._redrawn(sweep.field)
        line = sweep.line(self._town_rules(drawn, graze), (0, 0), drawn.town)
        way_out = float(sweep.indoors("observer", drawn.buildings).way_out[0])
        first = next(each for each in line.stretches if each.kind == str(top) and each.end > way_out + _HAIR)
        return replace(first, start=max(first.start, way_out))

    def _is_troops(self, unit: Unit) -> bool:
        return forces.Force(self.rules, unit).unit_kind is UnitKind.TROOPS

    def _levels(self, sweep: Sweep, role: Role, areas: Indices) -> Floats:
        """A unit keeps its level as far as the building that it is in allows."""
        wanted, levels = sweep.unit(role).level, np.zeros(len(sweep))
        for area in np.unique(areas[areas >= 0]).tolist() if wanted else ():
            floors = forces.building_of(sweep.field.areas[area]).levels
            levels[areas == area] = min(max(floor for floor in floors if floor <= wanted), HIGHEST_LEVEL)
        return levels

    def _rules(self, field: Battlefield, graze: Graze) -> SightRules:
        edge = field.scale.to_units(self.rules.setting(EDGE_DEPTH.name))
        return SightRules(_CONCEALING, graze, clear_within=edge)

    def _town_rules(self, drawn: _Redrawn, graze: Graze) -> SightRules:
        return SightRules({str(int(top)) for top in drawn.top_levels.tolist()}, graze)

    def _redrawn(self, field: Battlefield) -> _Redrawn:
        return self._redraw(field.ground)

    @remembered
    def _redraw(self, ground: Ground) -> _Redrawn:
        assert isinstance(ground.grid, HexGrid | Table)
        bare = Battlefield(ground.grid, open_ground=Density.OPEN.value)
        rows = {kind: self.row(kind) for kind in {area.kind for area in ground.areas if area.kind}}
        buildings = frozenset(kind for kind, row in rows.items() if row.cover == Cover.BUILDING)
        cover, town, tops = [], [], []
        for area in ground.areas:
            top = min(forces.building_of(area).top_level, HIGHEST_LEVEL) if area.kind in buildings else -1
            tops.append(top)
            if not area.kind:
                cover.append(area)
                continue
            # Buildings are weighed by their levels, and not as concealment on the way.
            density = Density.OPEN if top >= 0 else Density(rows[area.kind].concealment)
            height = 0 if density is Density.OPEN else max(area.height, _LEAST_HEIGHT)
            cover.append(replace(area, kind=density.value, height=height))
            in_town = str(top) if top >= 0 else STREET if rows[area.kind].name == STREET else bare.open_ground
            town.append(replace(area, kind=in_town, height=0, elevation=None))
        hedges = tuple(
            replace(feature, kind=density.value, height=max(feature.height, _LEAST_HEIGHT))
            for feature in ground.features
            if (density := Density(self.row(feature.kind).concealment)) is not Density.OPEN
        )
        hills = tuple(replace(area, kind="", height=0) for area in ground.areas if area.elevation is not None)
        return _Redrawn(
            replace(bare, areas=tuple(cover), features=hedges),
            replace(bare, areas=hills, features=hedges),
            replace(bare, areas=tuple(town)),
            buildings,
            np.array([*tops, -1], dtype=float),
        )


def _densest(sight: Sight, amounts: dict[str, Floats]) -> Floats:
    densest = np.zeros(len(sight.blocked))
    for density in _CONCEALING:
        if density in amounts:
            densest[amounts[density] > _HAIR] = list(Density).index(density)
    return densest
