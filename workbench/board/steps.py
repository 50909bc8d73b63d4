"""Every step on a map, sorted by its facts, so that the move rule is asked once for each sort."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from workbench.battlefield import Area, HexGrid, Marker, Point
from workbench.battlefield.ground import Ground
from workbench.battlefield.routes import neighbour_steps
from workbench.battlefield.types import Floats, Indices
from workbench.board.facts import UnitFacts
from workbench.board.roles.move import Step, StepFacts
from workbench.board.scene import Scene, kinds_among

# Off the cells' centres by a hair, so that a wall which runs through them is crossed once and not twice.
_ASIDE = np.array([1e-6, 1.37e-6])


class StepSort(NamedTuple):
    """All that the map says of a step, whoever takes it."""

    ground: str
    ground_left: str
    climb: float
    along: tuple[str, ...]
    across: tuple[str, ...]
    markers: tuple[Marker, ...]


class Steps(NamedTuple):
    """For each step: the cell left, the cell entered, its length, and its place in `sorts`."""

    left: Indices
    entered: Indices
    lengths: Floats
    sort_of: Indices
    sorts: tuple[StepSort, ...]


def steps_of(scene: Scene, *, diagonal: bool = False) -> Steps:
    """With `diagonal`, a table's cells that meet at a corner are neighbours too."""
    return _steps(scene.field.ground, scene.markers, diagonal)


def step_facts(scene: Scene, unit: UnitFacts, sort: StepSort) -> StepFacts:
    named = scene.pieces.terrain_named
    return StepFacts(
        scene,
        unit=unit,
        ground=named(sort.ground),
        ground_left=named(sort.ground_left),
        climb=sort.climb,
        along=sort.along,
        across=sort.across,
        markers=tuple(map(scene.marker, sort.markers)),
    )


def ruling(scene: Scene, unit: UnitFacts, sort: StepSort) -> Step:
    """What the move rule says of a step. A game without one lets every unit go anywhere."""
    move = scene.board.move
    return scene.ask(move.step, step_facts(scene, unit, sort)).outcome() if move else Step()


def step_costs(steps: Steps, rulings: list[Step]) -> Floats:
    """The cost of each step, from the ruling on each sort; infinite where it is barred."""
    rates = np.array([np.inf if step.cost is None else float(step.cost) for step in rulings])
    tolls = np.array([float(step.toll) for step in rulings])
    costs: Floats = rates[steps.sort_of] * steps.lengths + tolls[steps.sort_of]
    return costs


def sorts_along(scene: Scene, points: list[Point]) -> list[StepSort]:
    """The sort of each step from one of these points to the next."""
    spots, ground = np.array(points, dtype=float), scene.field.ground
    places = np.arange(len(points))
    sort_of, sorts = _sorted(ground, scene.markers, spots, places[:-1], places[1:])
    return [sorts[number] for number in sort_of]


@lru_cache(maxsize=8)
def _steps(ground: Ground, markers: tuple[Marker, ...], diagonal: bool) -> Steps:
    centres = ground.grid.centres
    left, entered = neighbour_steps(ground.grid, diagonal)
    lengths = np.hypot(*(centres[entered] - centres[left]).T).round(9)
    return Steps(left, entered, lengths, *_sorted(ground, markers, centres, left, entered))


def _sorted(
    ground: Ground, markers: tuple[Marker, ...], spots: Floats, left: Indices, entered: Indices
) -> tuple[Indices, tuple[StepSort, ...]]:
    terrain = [*(ground.cells if spots is ground.grid.centres else ground.terrain_at(spots))]
    met = entered.copy()
    for step, strip in _strips_cut(ground, spots, left, entered):
        here, there = terrain[left[step]], terrain[entered[step]]
        if here.kind != strip.kind and (strip.height or there.kind == ground.open.kind):
            met[step] = len(terrain)
            terrain.append(there._replace(kind=strip.kind, height=strip.height))
    numbers = {kind: number for number, kind in enumerate(dict.fromkeys(terrain))}
    terrain_of = np.array([numbers[kind] for kind in terrain], dtype=np.intp)
    along, across = _lines_met(ground, spots, left, entered)
    under = [np.hypot(*(spots - marker.at).T)[entered] <= marker.radius for marker in markers]
    codes = terrain_of[left] * len(numbers) + terrain_of[met]
    for flags in (*along.values(), *across.values(), *under):
        codes = np.unique(codes * 2 + flags, return_inverse=True)[1]
    _, firsts, sort_of = np.unique(codes, return_index=True, return_inverse=True)

    def sort(step: int) -> StepSort:
        here, there = terrain[left[step]], terrain[met[step]]
        return StepSort(
            ground=there.kind,
            ground_left=here.kind,
            climb=there.elevation - here.elevation,
            along=kinds_among(kind for kind, flags in along.items() if flags[step]),
            across=kinds_among(kind for kind, flags in across.items() if flags[step]),
            markers=tuple(marker for marker, flags in zip(markers, under, strict=True) if flags[step]),
        )

    return sort_of, tuple(map(sort, firsts.tolist()))


def _strips_cut(ground: Ground, spots: Floats, left: Indices, entered: Indices) -> Iterator[tuple[int, Area]]:
    """Each step over an outline so thin that it may lie between two cells' centres."""
    if not (strips := _strips(ground)):
        return
    legs = shapely.linestrings(np.stack([spots[left], spots[entered]], axis=1))
    for area, shape in strips:
        yield from ((step, area) for step in np.flatnonzero(shapely.intersects(shape, legs)).tolist())


@lru_cache(maxsize=8)
def _strips(ground: Ground) -> list[tuple[Area, BaseGeometry]]:
    """Those that later terrain has not covered."""
    inset = -0.499 * ground.grid.spacing
    traced = ((area, shape) for area, shape in zip(ground.areas, ground.shapes, strict=True) if area.polygon)
    thin = ((area, shape) for area, shape in traced if area.kind and shape.buffer(inset).is_empty)
    return [
        (
            area,
            shape
            & shapely.union_all(
                [patch for shown, patch in ground.patches.items() if shown.kind == area.kind]
            ),
        )
        for area, shape in thin
        if not isinstance(ground.grid, HexGrid)
    ]


def _lines_met(
    ground: Ground, spots: Floats, left: Indices, entered: Indices
) -> tuple[dict[str, Indices], dict[str, Indices]]:
    """For each kind of line, which steps follow it and which cut it."""
    spacing = ground.grid.spacing
    half_width = 0.1 if isinstance(ground.grid, HexGrid) else 0.75 * spacing
    points, along, across = shapely.points(spots), {}, {}
    for kind in dict.fromkeys(feature.kind for feature in ground.features):
        lines = shapely.MultiLineString([line.points for line in ground.features if line.kind == kind])
        shapely.prepare(lines)
        on_it, near = (
            np.asarray(shapely.dwithin(lines, points, reach)) for reach in (half_width, 1.5 * spacing)
        )
        close = np.flatnonzero(near[left] | near[entered])
        legs = np.stack([spots[left[close]], spots[entered[close]]], axis=1)
        along[kind], across[kind] = np.zeros((2, len(left)), dtype=np.intp)
        # Two hexes on one road may be neighbours where the road does not join them.
        joined = shapely.dwithin(lines, shapely.points(legs.mean(axis=1)), half_width)
        along[kind][close] = on_it[left[close]] & on_it[entered[close]] & joined
        across[kind][close] = shapely.intersects(lines, shapely.linestrings(legs + _ASIDE * spacing))
    return along, across
