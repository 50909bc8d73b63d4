"""Facts of Epic Ogre's own: the buildings and the hulks on a line."""

import math
from collections.abc import Iterator

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from workbench.battlefield.types import Floats, Mask, Point
from workbench.board.facts import Facts, LineFacts, UnitFacts
from workbench.board.scene import Scene
from workbench.board.sweeps import ENDS, Sweep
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
