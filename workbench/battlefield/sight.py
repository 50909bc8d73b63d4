"""Sight along one line, and the sums that it shares with sight to the whole map."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Literal, NamedTuple

import numpy as np

from workbench.battlefield.ground import Ground, Terrain
from workbench.battlefield.model import Battlefield, Place
from workbench.battlefield.types import TOLERANCE, Floats, Indices, Mask, Point
from workbench.battlefield.wedges import Wedges, angles_of
from workbench.engine.names import match


class Graze(StrEnum):
    """The side on which a line passes when it runs along an edge or through a corner."""

    CLEARER_SIDE = "clearer side"
    DENSER_SIDE = "denser side"


@dataclass(frozen=True)
class SightRules:
    """How a game reads terrain. Higher ground always blocks, and so does anything with a height, except:

    kinds in `see_through`, which only obscure; and whatever stands within `clear_within` of either
    end, or of the one that `clear_at` names. Both ends of a line are `eye` levels above their footing.
    """

    see_through: Collection[str] = frozenset()
    graze: Graze = Graze.CLEARER_SIDE
    eye: float = 0.5
    clear_within: float = 0.0
    clear_at: Literal["both ends", "start", "end"] = "both ends"

    @property
    def margins(self) -> tuple[float, float]:
        return self.clear_within * (self.clear_at != "end"), self.clear_within * (self.clear_at != "start")

    def reversed(self) -> "SightRules":
        """For a line that is drawn from its other end."""
        if self.clear_at == "both ends":
            return self
        return replace(self, clear_at="end" if self.clear_at == "start" else "start")

    def is_solid(self, terrain: Terrain) -> bool:
        return terrain.height > 0 and terrain.kind not in self.see_through

    def __post_init__(self) -> None:
        kinds = [self.see_through] if isinstance(self.see_through, str) else self.see_through
        object.__setattr__(self, "see_through", frozenset(kinds))
        object.__setattr__(self, "graze", match("rule for grazing lines", self.graze, Graze))
        object.__setattr__(self, "clear_at", match("clear end", self.clear_at, ("both ends", "start", "end")))


@dataclass(frozen=True)
class Stretch:
    """Part of a line over one terrain, from `start` to `end` along it. A wall's has no length.

    `depth` is how much of it counts as passing through the terrain, and not over its top.
    """

    kind: str
    start: float
    end: float
    elevation: float
    height: float
    depth: float
    blocks: bool

    @property
    def length(self) -> float:
        return round(self.end - self.start, 9)


@dataclass(frozen=True)
class SightLine:
    """What lies between two points, nearest first. Open ground at level 0 is left out."""

    start: Point
    end: Point
    length: float
    stretches: tuple[Stretch, ...]
    grazes: bool

    @property
    def blocker(self) -> Stretch | None:
        return next((stretch for stretch in self.stretches if stretch.blocks), None)

    @property
    def blocked(self) -> bool:
        return self.blocker is not None

    def depth(self, kind: str) -> float:
        return round(sum(stretch.depth for stretch in self.stretches if stretch.kind == kind), 7)

    def point_at(self, distance: float) -> Point:
        x, y = np.add(self.start, np.subtract(self.end, self.start) * distance / (self.length or 1))
        return float(x), float(y)


class _Rays(NamedTuple):
    angles: Floats
    lengths: Floats
    slopes: Floats
    leans: Floats

    def only(self, chosen: Indices) -> "_Rays":
        return _Rays(*(column[chosen] for column in self))


class Viewpoint:
    """The terrain as seen from one point at one level."""

    def __init__(self, ground: Ground, origin: Point, level: float, rules: SightRules) -> None:
        self.origin, self.level, self.rules = origin, level, rules
        self.patches = list(ground.patches)
        self.patch_wedges = Wedges(ground.patch_edges, origin)
        wall_edges, self.walls = ground.walls
        self.wall_wedges = Wedges(wall_edges, origin)
        self.wall_kinds = sorted({wall.kind for wall in self.walls})
        self._wall_numbers = np.array(
            [self.wall_kinds.index(wall.kind) for wall in self.walls], dtype=np.intp
        )
        self._wall_tops = np.array([wall.elevation + wall.height for wall in self.walls])

    def rays(self, ends: Floats, levels: Floats) -> _Rays:
        offsets = ends - self.origin
        lengths = np.hypot(*offsets.T)
        # A line and its reverse lean to the same side of the map, which keeps ties symmetric.
        leans = np.copysign(1, np.where(np.abs(offsets[:, 0]) > TOLERANCE, offsets[:, 0], offsets[:, 1]))
        return _Rays(
            angles_of(offsets), lengths, (levels - self.level) / np.maximum(lengths, TOLERANCE), leans
        )

    def below(self, top: float, rays: _Rays, margins: tuple[float, float]) -> tuple[Floats, Floats]:
        """From where to where each ray is lower than `top`, short of a margin at each end."""
        gap = top - self.level
        tilted = np.abs(rays.slopes) > 1e-12
        meets = np.where(tilted, gap / np.where(tilted, rays.slopes, 1), np.inf if gap > 1e-12 else 0)
        falls = tilted & (rays.slopes < 0)
        near = np.maximum(np.where(falls, meets, 0), margins[0])
        far = np.minimum(np.where(falls, np.inf, meets), rays.lengths - margins[1])
        return near, np.maximum(near, far)

    def windows(self, terrain: Terrain, rays: _Rays) -> list[tuple[Floats, Floats]]:
        """Where each ray would be in this terrain's cover, and where it would be under its ground."""
        top = terrain.elevation + terrain.height if terrain.height else np.inf
        cover = self.below(top, rays, self.rules.margins)
        return [cover, self.below(terrain.elevation, rays, (0, 0))] if terrain.elevation else [cover]

    def walls_met(self, rays: _Rays) -> tuple[Indices, Indices, Floats]:
        """The ray, the wall and the distance, wherever a ray meets a wall below its top."""
        ray, wall, distance, _ = self.wall_wedges.crossings(rays.angles, rays.leans)
        near, far = np.add(self.rules.margins, TOLERANCE)
        low = self.level + rays.slopes[ray] * distance < self._wall_tops[wall] - TOLERANCE
        met = low & (distance > near) & (distance < rays.lengths[ray] - far)
        return ray[met], wall[met], distance[met]

    def sums(self, rays: _Rays) -> Floats:
        """A column a ray: whether it is blocked, its depth in each patch, and its walls of each kind."""
        count = len(rays.angles)
        sums = np.zeros((1 + len(self.patches) + len(self.wall_kinds), count))
        ray, owner, distance, sign = self.patch_wedges.crossings(rays.angles, rays.leans)
        bounds = np.searchsorted(owner, np.arange(len(self.patches) + 1))
        for number, terrain in enumerate(self.patches):
            own = slice(bounds[number], bounds[number + 1])
            # Exits less entries, each held within the window, is the length inside both patch and window.
            depth, *underground = (
                np.bincount(ray[own], sign[own] * distance[own].clip(near[ray[own]], far[ray[own]]), count)
                - near * np.bincount(ray[own], sign[own], count)
                for near, far in self.windows(terrain, rays)
            )
            sums[1 + number] = depth
            sums[0] += sum(underground) + depth * self.rules.is_solid(terrain) > TOLERANCE
        ray, wall, _ = self.walls_met(rays)
        for number, kind in enumerate(self.wall_kinds):
            met = np.bincount(ray[self._wall_numbers[wall] == number], minlength=count)
            sums[1 + len(self.patches) + number] = met
            sums[0] += met * (kind not in self.rules.see_through)
        sums[0] = sums[0] > 0
        return sums

    def settle(self, rays: _Rays) -> tuple[Floats, Mask]:
        """The sums on the side that the rules choose, and where the sides differ. Turns the rays' leans."""
        sums = self.sums(rays)
        differs = np.zeros(len(rays.angles), dtype=bool)
        close = np.flatnonzero(
            self.patch_wedges.grazed_by(rays.angles) | self.wall_wedges.grazed_by(rays.angles)
        )
        if len(close):
            other = self.sums(rays.only(close)._replace(leans=-rays.leans[close]))
            change = other - sums[:, close]
            differs[close] = (np.abs(change) > TOLERANCE).any(axis=0)
            obscures = np.array(
                [bool(patch.height) or patch.kind in self.rules.see_through for patch in self.patches]
                + [True] * len(self.wall_kinds),
                dtype=bool,
            )
            denser = np.where(change[0], change[0], change[1:][obscures].sum(axis=0))
            swap = (denser if self.rules.graze is Graze.DENSER_SIDE else -denser) > TOLERANCE
            sums[:, close[swap]] = other[:, swap]
            rays.leans[close[swap]] *= -1
        return sums, differs

    def stretches(self, ray: _Rays) -> list[Stretch]:
        found = []
        _, owner, distance, sign = self.patch_wedges.crossings(ray.angles, ray.leans)
        for number in np.unique(owner):
            terrain = self.patches[number]
            windows = self.windows(terrain, ray)
            for start, end in _spans(
                distance[owner == number].clip(0, ray.lengths[0]), sign[owner == number]
            ):
                depth, *underground = (
                    max(min(end, far[0]) - max(start, near[0]), 0) for near, far in windows
                )
                blocks = sum(underground) + depth * self.rules.is_solid(terrain) > TOLERANCE
                found.append(_stretch(terrain, start, end, depth, blocks))
        _, walls, distances = self.walls_met(ray)
        for wall, at in zip(walls, distances, strict=True):
            found.append(_stretch(self.walls[wall], at, at, 0, self.rules.is_solid(self.walls[wall])))
        return sorted(found, key=lambda stretch: (stretch.start, stretch.end))


def _stretch(terrain: Terrain, start: float, end: float, depth: float, blocks: bool) -> Stretch:
    start, end, depth = (round(float(value), 9) for value in (start, end, depth))
    return Stretch(terrain.kind, start, end, terrain.elevation, terrain.height, depth, bool(blocks))


def _spans(distances: Floats, signs: Floats) -> list[tuple[float, float]]:
    """Entries paired with exits. A ray that starts inside has one entry fewer."""
    entries = [0.0] * int(signs.sum()) + sorted(distances[signs < 0])
    spans: list[tuple[float, float]] = []
    for start, end in zip(entries, sorted(distances[signs > 0]), strict=False):
        joins = spans and start - spans[-1][1] <= TOLERANCE
        spans.append((spans.pop()[0] if joins else start, end))
    return [(start, end) for start, end in spans if end - start > TOLERANCE]


def _eye(field: Battlefield, place: Place, rules: SightRules) -> tuple[Point, float]:
    return field.point(place), field.level(place) + rules.eye


PLAIN = SightRules()


def sight_line(field: Battlefield, start: Place, end: Place, rules: SightRules = PLAIN) -> SightLine:
    """The line from centre to centre. It meets the same terrain from either end."""
    view = Viewpoint(field.ground, *_eye(field, start, rules), rules)
    target, level = _eye(field, end, rules)
    ray = view.rays(np.array([target]), np.array([level]))
    _, grazes = view.settle(ray)
    length = round(float(ray.lengths[0]), 9)
    return SightLine(view.origin, target, length, tuple(view.stretches(ray)), bool(grazes[0]))
