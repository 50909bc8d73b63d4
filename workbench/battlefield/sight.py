"""Sight along one line, and the sums that it shares with sight to the whole map."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache
from itertools import pairwise, starmap
from typing import Literal

import numpy as np

from workbench.battlefield.ground import Ground, Terrain
from workbench.battlefield.model import Battlefield, Place
from workbench.battlefield.types import TOLERANCE, Floats, Indices, Mask, Point
from workbench.battlefield.wedges import HAIR, Rays, Wedges, angles_of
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


@lru_cache(maxsize=16)
def _wedges(ground: Ground, origin: Point) -> tuple[Wedges, Wedges | None]:
    """Of the patches, and of the walls if there are any."""
    wall_edges, walls = ground.walls
    return Wedges(ground.patch_edges, origin), Wedges(wall_edges, origin) if walls else None


class Viewpoint:
    """The terrain as seen from one point at one level."""

    def __init__(self, ground: Ground, origin: Point, level: float, rules: SightRules) -> None:
        self.origin, self.level, self.rules = origin, level, rules
        self.patches = list(ground.patches)
        self.patch_wedges, self.wall_wedges = _wedges(ground, origin)
        self.walls = ground.walls[1]
        self._inside = self.patch_wedges.holds_origin(len(self.patches))
        self.wall_kinds = sorted({wall.kind for wall in self.walls})
        self._wall_numbers = np.array(
            [self.wall_kinds.index(wall.kind) for wall in self.walls], dtype=np.intp
        )
        self._wall_tops = np.array([wall.elevation + wall.height for wall in self.walls])

    def rays(self, ends: Floats, levels: Floats) -> Rays:
        x, y = ends[:, 0] - self.origin[0], ends[:, 1] - self.origin[1]
        lengths = np.sqrt(x * x + y * y)
        # A line and its reverse lean to the same side of the map, which keeps ties symmetric.
        leans = np.copysign(1, np.where(np.abs(x) > TOLERANCE, x, y))
        rises, divisors = levels - self.level, np.maximum(lengths, 1e-100)
        slopes = rises * (np.abs(rises) > 1e-12) / np.maximum(lengths, TOLERANCE)
        cosines = x / divisors + (lengths == 0)
        return Rays(angles_of(x, y, leans * HAIR), leans, cosines, y / divisors, lengths, slopes)

    def below(self, top: float, rays: Rays, margins: tuple[float, float]) -> tuple[Floats | float, Floats]:
        """From where to where each ray is lower than `top`, short of a margin at each end."""
        gap, near, far = top - self.level, margins[0], rays.lengths - margins[1]
        if gap > 1e-12:
            if top < np.inf:
                far = np.minimum(far, gap / np.maximum(rays.slopes, 1e-100))
            return near, np.maximum(far, near)
        comes_down = np.where(rays.slopes < 0, gap / np.minimum(rays.slopes, -1e-100), np.inf)
        far = np.maximum(far, near)
        return comes_down.clip(near, far), far

    def windows(self, terrain: Terrain, rays: Rays) -> list[tuple[Floats | float, Floats]]:
        """Where each ray would be in this terrain's cover, and where it would be under its ground."""
        top = terrain.elevation + terrain.height if terrain.height else np.inf
        cover = self.below(top, rays, self.rules.margins)
        return [cover, self.below(terrain.elevation, rays, (0, 0))] if terrain.elevation else [cover]

    def walls_met(self, rays: Rays) -> tuple[Indices, Indices, Floats]:
        """The ray, the wall and the distance, wherever a ray meets a wall below its top."""
        if self.wall_wedges is None:
            return np.zeros(0, dtype=np.intp), np.zeros(0, dtype=np.intp), np.zeros(0)
        order = np.argsort(rays.angles)
        ray, distance, _, owners, runs = self.wall_wedges.crossings(rays.only(order))
        ray, wall = order[ray], np.repeat(owners, runs)
        near, far = np.add(self.rules.margins, TOLERANCE)
        low = self.level + rays.slopes[ray] * distance < self._wall_tops[wall] - TOLERANCE
        met = low & (distance > near) & (distance < rays.lengths[ray] - far)
        return ray[met], wall[met], distance[met]

    def sums(self, rays: Rays) -> Floats:
        """A column a ray: whether it is blocked, its depth in each patch, and its walls of each kind.

        The rays must be in order of angle.
        """
        count, wedges = len(rays.angles), self.patch_wedges
        sums = np.zeros((1 + len(self.patches) + len(self.wall_kinds), count))
        within = np.inf if wedges.touch_origin else rays.lengths.max()
        all_rays, distances, signs, owners, runs = wedges.crossings(rays, within)
        bounds = np.append(0, np.cumsum(runs))[np.searchsorted(owners, np.arange(len(self.patches) + 1))]
        for number, (terrain, own) in enumerate(
            zip(self.patches, starmap(slice, pairwise(bounds)), strict=True)
        ):
            if own.start == own.stop and not self._inside[number]:
                continue
            ray, sign = all_rays[own], signs[own]
            # From a patch's very edge, some rays start inside it and some do not.
            inside = (
                np.bincount(ray, sign, count).astype(float) if wedges.touch_origin else self._inside[number]
            )
            depth, *underground = (
                _length_inside(ray, distances[own], sign, inside, *window)
                for window in self.windows(terrain, rays)
            )
            sums[1 + number] = depth
            for blocking in (*underground, depth) if self.rules.is_solid(terrain) else underground:
                sums[0] += blocking > TOLERANCE
        ray, wall, _ = self.walls_met(rays)
        for number, kind in enumerate(self.wall_kinds):
            met = np.bincount(ray[self._wall_numbers[wall] == number], minlength=count)
            sums[1 + len(self.patches) + number] = met
            sums[0] += met * (kind not in self.rules.see_through)
        sums[0] = sums[0] > 0
        return sums

    def settle(self, rays: Rays) -> tuple[Floats, Mask, Mask]:
        """The sums on the side that the rules choose, where the sides differ, and where it is the other side.

        The rays must be in order of angle.
        """
        sums, grazed = self.sums(rays), self.patch_wedges.grazed_by(rays)
        differs, swapped = np.zeros((2, len(rays.angles)), dtype=bool)
        close = np.flatnonzero(grazed | self.wall_wedges.grazed_by(rays) if self.wall_wedges else grazed)
        if len(close):
            back = rays.only(close).leaning_back()
            order = np.argsort(back.angles)
            close, other = close[order], self.sums(back.only(order))
            change = other - sums[:, close]
            differs[close] = (np.abs(change) > TOLERANCE).any(axis=0)
            obscures = np.array(
                [bool(patch.height) or patch.kind in self.rules.see_through for patch in self.patches]
                + [True] * len(self.wall_kinds),
                dtype=bool,
            )
            denser = np.where(change[0], change[0], change[1:][obscures].sum(axis=0))
            swap = (denser if self.rules.graze is Graze.DENSER_SIDE else -denser) > TOLERANCE
            sums[:, close[swap]], swapped[close[swap]] = other[:, swap], True
        return sums, differs, swapped

    def stretches(self, ray: Rays) -> list[Stretch]:
        found, length = [], float(ray.lengths[0])
        _, distance, sign, owner, _ = self.patch_wedges.crossings(ray)
        for number in dict.fromkeys(owner.tolist()):
            terrain, own = self.patches[number], owner == number
            if not (spans := _spans(distance[own].clip(0, length), sign[own])):
                continue
            windows = [(np.ravel(near)[0], far[0]) for near, far in self.windows(terrain, ray)]
            for start, end in spans:
                depth, *underground = (max(min(end, far) - max(start, near), 0) for near, far in windows)
                blocks = sum(underground) + depth * self.rules.is_solid(terrain) > TOLERANCE
                found.append(_stretch(terrain, start, end, depth, blocks))
        _, walls, distances = self.walls_met(ray)
        for wall, at in zip(walls, distances, strict=True):
            found.append(_stretch(self.walls[wall], at, at, 0, self.rules.is_solid(self.walls[wall])))
        return sorted(found, key=lambda stretch: (stretch.start, stretch.end))


def _length_inside(
    ray: Indices, distance: Floats, sign: Floats, inside: Floats | float, near: Floats | float, far: Floats
) -> Floats:
    """How much of each ray is both in a patch and between `near` and `far`.

    That is all of it if the ray starts inside, plus what follows each entry, less what follows each exit.
    """
    if isinstance(near, np.ndarray) or near:
        distance = np.maximum(distance, near[ray] if isinstance(near, np.ndarray) else near)
    ahead = distance - far.take(ray, mode="clip")
    np.minimum(ahead, 0, out=ahead)
    ahead *= sign
    lengths: Floats = np.bincount(ray, ahead, len(far)) + inside * (far - near)
    return lengths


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
    grazes = False
    if any(wedges.grazed_by(ray)[0] for wedges in (view.patch_wedges, view.wall_wedges) if wedges):
        _, differs, swapped = view.settle(ray)
        ray, grazes = ray.leaning_back() if swapped[0] else ray, bool(differs[0])
    length = round(float(ray.lengths[0]), 9)
    return SightLine(view.origin, target, length, tuple(view.stretches(ray)), grazes)
