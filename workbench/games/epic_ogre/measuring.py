"""Facts of Epic Ogre's own: the buildings and the hulks on a line, and what blocks a road."""

import math
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import chain

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from workbench.battlefield import Cell, Minefield, Unit
from workbench.battlefield.ground import Ground
from workbench.battlefield.routes import cells_near
from workbench.battlefield.types import Floats, Mask, Point
from workbench.board.facts import Facts, LineFacts, PlaceFacts, UnitFacts
from workbench.board.mine_sites import Site, piece_site
from workbench.board.scene import Scene
from workbench.board.sweeps import ENDS, Sweep
from workbench.engine import Ruleset
from workbench.engine.names import folded
from workbench.engine.solving.cache import memoised
from workbench.games.epic_ogre.obstacles import MINEFIELD, RoadMeasures, road_measures
from workbench.games.epic_ogre.traits import HULK, State

_HAIR = 1e-4


class HulkFacts(Facts):
    size: int
    sizes: tuple[int, ...]
    place: int


def building_between(sweep: Sweep) -> Mask:
    """Whether the line runs through a building, apart from those that its ends are in."""
    indoors = sum((sweep.crossings.depth(kind) for kind in sweep.scene.building_kinds), np.zeros(len(sweep)))
    if not indoors.any():
        return indoors > 0
    for end, eye, far_eye in zip(ENDS, sweep.eyes, sweep.eyes[::-1], strict=True):
        roof = sweep.of_unit(end, lambda unit: unit.elevation + (unit.height or math.inf))
        slope = (far_eye - eye) / np.maximum(sweep.lengths, _HAIR)
        indoors -= _under_roof(roof - eye, slope, sweep.indoors(end).way_out)
    return indoors > _HAIR


def _under_roof(headroom: Floats, slope: Floats, length: Floats) -> Floats:
    """How much of the first `length` of a line is below a roof that is `headroom` above its start."""
    level = np.abs(slope) < 1e-12
    meets = np.clip(headroom / np.where(level, 1, slope), 0, length)
    return np.where(level, length * (headroom > 0), np.where(slope > 0, meets, length - meets))


def hulks_between(line: LineFacts) -> tuple[HulkFacts, ...]:
    """The hulks that cross the target's half of the line, each with the target's friends behind it."""
    scene, observer, target = line._scene, line._start, line._end
    found = []
    for at, size, base in _hulks(scene, observer, target):
        if math.dist(at, target._at) > math.dist(at, observer._at) or not _is_behind(base, observer, target):
            continue
        others = (unit for unit in scene.units if unit.name not in (observer.name, target.name))
        friends = (unit for unit in others if unit.side == target.side and not _is_hulk(unit))
        behind = [target, *(unit for unit in friends if _is_behind(base, observer, unit))]
        behind.sort(key=lambda unit: math.dist(unit._at, at))
        sizes = tuple(map(_size, behind))
        found.append(HulkFacts(scene, size=size, sizes=sizes, place=behind.index(target) + 1))
    return tuple(found)


def _hulks(scene: Scene, *but: UnitFacts) -> Iterator[tuple[Point, int, BaseGeometry]]:
    """The place, Size and base of each, whether it is a marker or a model."""
    for marker in scene.markers:
        if (facts := scene.marker(marker)).kind == HULK:
            yield marker.at, int(facts.trait("size")), shapely.Point(marker.at).buffer(marker.radius)
    for unit in scene.units:
        if _is_hulk(unit) and all(unit.name != other.name for other in but):
            yield unit._at, _size(unit), unit._unit.footprint(scene.field.scale)


def _is_hulk(unit: UnitFacts) -> bool:
    return unit.trait("state") == State.HULK


def _size(unit: UnitFacts) -> int:
    return int(unit._scene.pieces.kind_of(unit._unit).size)


def _is_behind(base: BaseGeometry, observer: UnitFacts, unit: UnitFacts) -> bool:
    return base.intersects(shapely.LineString([observer._at, unit._at]))


def roadway(place: PlaceFacts) -> tuple[str, ...]:
    """The kinds of road within half a road's width. A bridge that a highway leads to is one too."""
    field = place._scene.field
    cell = field.cell(place._at)
    return tuple(
        kind for kind, cells in _roads(field.ground, _half_width(place._scene)).items() if cell in cells
    )


def obstacle_sites(scene: Scene) -> tuple[Site, ...]:
    """Each minefield, and each group of wrecks, rubble and craters that lie together on a road."""
    wrecks = tuple(unit._unit for unit in scene.units if unit.trait("state") != State.ACTIVE)
    together = scene.field.scale.to_units(_road_measures(scene.rules).block_length)
    return _sites(scene.field.ground, scene.minefields, wrecks, _half_width(scene), together)


@memoised(most=32)
def _road_measures(rules: Ruleset) -> RoadMeasures:
    return rules[road_measures]()


def _half_width(scene: Scene) -> float:
    field, width = scene.field, _road_measures(scene.rules).width
    return max(field.scale.to_units(width), field.grid.spacing) / 2


@lru_cache(maxsize=8)
def _roads(ground: Ground, half_width: float) -> dict[str, frozenset[Cell]]:
    lines = {
        kind: [
            cells_near(ground.grid, line.points, half_width)
            for line in ground.features
            if folded(line.kind).startswith(kind)
        ]
        for kind in ("bridge", "highway", "road")
    }
    lines["highway"] += [
        bridge for bridge in lines["bridge"] if any(bridge & road for road in lines["highway"])
    ]
    return {kind: frozenset[Cell]().union(*cells) for kind, cells in lines.items()}


@lru_cache(maxsize=64)
def _sites(
    ground: Ground,
    pieces: tuple[Minefield, ...],
    wrecks: tuple[Unit, ...],
    half_width: float,
    together: float,
) -> tuple[Site, ...]:
    grid, roads = ground.grid, frozenset[Cell]().union(*_roads(ground, half_width).values())
    fields = [piece_site(grid, piece) for piece in pieces if piece.cells and folded(piece.kind) == MINEFIELD]
    things = [Site(frozenset([grid.cell_at(unit.at)]), unit.at, wrecks=(unit,)) for unit in wrecks]
    things += [piece_site(grid, piece) for piece in pieces if piece.cells and folded(piece.kind) != MINEFIELD]
    groups: list[list[Site]] = []
    for thing in (thing for thing in things if thing.cells & roads):
        near = [
            group for group in groups if any(math.dist(other.at, thing.at) <= together for other in group)
        ]
        groups = [*(group for group in groups if group not in near), [*chain(*near), thing]]
    blocks = (
        Site(
            roads.intersection(
                chain(*(grid.within(thing.at, max(together, grid.spacing)) for thing in group))
            ),
            min(map(grid.centre, group[0].cells & roads), key=partial(math.dist, group[0].at)),
            tuple(piece for thing in group for piece in thing.mines),
            tuple(wreck for thing in group for wreck in thing.wrecks),
        )
        for group in groups
    )
    return *fields, *blocks


def quarter(line: LineFacts) -> str:
    """The quarter of the second unit that faces the first."""
    turned = abs(line.aspect)
    return "front" if turned <= 45 else "side" if turned < 135 else "rear"
