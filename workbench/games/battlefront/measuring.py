"""Facts of Battlefront's own: the tape, and the buildings and streets on a line."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from workbench.battlefield import Battlefield, HexGrid, SightRules, Table
from workbench.battlefield.floor_plans import floor_plan
from workbench.battlefield.ground import Ground
from workbench.battlefield.types import Floats, Indices, Mask, Point
from workbench.board.facts import PlaceFacts, UnitFacts, banded, tenths
from workbench.board.sweeps import ENDS, Crossings, Sweep
from workbench.engine import inches
from workbench.engine.names import folded
from workbench.games.battlefront.buildings import Structure
from workbench.games.battlefront.lookouts import building_of
from workbench.games.battlefront.shelter import STREET

_HAIR = 1e-4
# A line is straight across a street if it is no more than this many times the street's width.
_STRAIGHT_ACROSS = 1.05
# Buildings this many inches apart, or less, share a side.
_ADJOINING = 0.05


def structure(place: PlaceFacts) -> str:
    """A building with "tower" or "continuous" in its name is such a structure."""
    return _structure_at(place._scene.field.ground, place._scene.building_kinds, place._at)


@lru_cache(maxsize=1024)
def _structure_at(ground: Ground, buildings: frozenset[str], at: Point) -> str:
    (area,) = floor_plan(ground, buildings).areas_at(np.array([at]))
    name = ground.areas[area].name.casefold() if area >= 0 else ""
    return next((kind for kind in Structure if kind in name), Structure.BLOCK)


def obstacles(place: PlaceFacts) -> tuple[str, ...]:
    """The kinds of obstacle, and of known minefield, in the cell."""
    scene = place._scene
    cell = scene.field.cell(place._at) if scene.minefields else None
    return tuple(
        sorted({piece.kind for piece in scene.minefields if cell in piece.cells and not piece.hidden})
    )


def commander_distance(unit: UnitFacts) -> float | None:
    """To the nearest commander of its side, which may be itself."""
    scene = unit._scene
    commanders = (other for other in scene.units if other.kind == "commander" and other.side == unit.side)
    return min((banded(scene.distance(unit._at, other._at)) for other in commanders), default=None)


def tape(sweep: Sweep) -> Floats:
    """The range in inches, read to a tenth and then taken up to the next half."""
    return np.ceil(2 * tenths(sweep.distances / sweep.scene.map_units(inches(1)))) / 2


def roof_between(sweep: Sweep) -> Indices:
    """The top level of the tallest building on the line that holds neither unit, or -1."""
    roof = np.full(len(sweep), -1)
    if sweep.plan:
        town, tops = _town_crossed(sweep)
        ends = [sweep.indoors(end) for end in ENDS]
        for top in np.unique(tops[tops >= 0]).tolist():
            own = sum(end.way_out * (tops[end.area] == top) for end in ends)
            roof[town.depth(str(top)) - own > _HAIR] = top
    return roof


def across_street(sweep: Sweep) -> Mask:
    """Whether the units are in buildings that face each other, with only a street straight between."""
    if np.isinf(sweep.between_buildings).all():
        return np.zeros(len(sweep), dtype=bool)
    gap = sweep.lengths - sum(sweep.indoors(end).way_out for end in ENDS)
    street = (gap > _HAIR) & (_town_crossed(sweep)[0].depth(STREET) > 0.9 * gap)
    straight = np.isfinite(sweep.between_buildings) & (gap <= sweep.between_buildings * _STRAIGHT_ACROSS)
    facing: Mask = street & straight & (sweep.measured(roof_between) < 0)
    return facing


def same_building(sweep: Sweep) -> Mask:
    first, second = (sweep.indoors(end).area for end in ENDS)
    same: Mask = (first >= 0) & (first == second)
    return same


def next_door(sweep: Sweep) -> Mask:
    return (sweep.between_buildings <= sweep.scene.map_units(inches(_ADJOINING))) & ~same_building(sweep)


def _town_crossed(sweep: Sweep) -> tuple[Crossings, Indices]:
    town, tops = _town(sweep.field.ground, sweep.scene.building_kinds)
    rules = SightRules({str(top) for top in tops.tolist()}, sweep.scene.sight_rules.graze)
    ground_level = np.zeros(len(sweep))
    return sweep.across(town, rules, (ground_level, ground_level)), tops


@lru_cache(maxsize=4)
def _town(ground: Ground, buildings: frozenset[str]) -> tuple[Battlefield, Indices]:
    """The table with only its streets, and its buildings named by top level; and each area's top level."""
    assert isinstance(ground.grid, HexGrid | Table)
    bare = Battlefield(ground.grid)
    tops = [
        building_of(Structure.BLOCK, a.height).top_level if a.kind in buildings else -1 for a in ground.areas
    ]
    areas = []
    for area, top in zip(ground.areas, tops, strict=True):
        kind = str(top) if top >= 0 else STREET if folded(area.kind) == STREET else bare.open_ground
        areas += [replace(area, kind=kind, height=0, elevation=None)] if area.kind else []
    return replace(bare, areas=tuple(areas)), np.array([*tops, -1])
