"""Geometry derived from the terrain alone, so that it is worked out once while units move."""

from collections import defaultdict
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from workbench.battlefield.grids import Grid
from workbench.battlefield.pieces import Area, Feature
from workbench.battlefield.types import TOLERANCE, Cell, Floats, Indices, Point


class Terrain(NamedTuple):
    """What is at a spot: its kind, the level of the ground, and the height of what stands on it."""

    kind: str
    elevation: float = 0.0
    height: float = 0.0


class Edges(NamedTuple):
    """Straight segments, each with the number of its owner."""

    starts: Floats
    ends: Floats
    owners: Indices


def polygons_of(shape: BaseGeometry) -> list[shapely.Polygon]:
    parts = shapely.get_parts(shapely.get_parts(shape))
    return [part for part in parts if isinstance(part, shapely.Polygon) and not part.is_empty]


def edges_of(shapes: list[BaseGeometry]) -> Edges:
    """The segments of lines, and of polygons' rings, which all run the same way round their inside."""
    lines, owners = [], []
    for owner, shape in enumerate(shapes):
        rings = shapely.get_rings(shapely.orient_polygons(np.array(polygons_of(shape), dtype=object)))
        for line in [shape] if isinstance(shape, shapely.LineString) else rings:
            lines.append(line)
            owners.append(owner)
    points, line_of = shapely.get_coordinates(np.array(lines, dtype=object), return_index=True)
    joined = np.flatnonzero(line_of[:-1] == line_of[1:])
    return Edges(points[joined], points[joined + 1], np.array(owners, dtype=np.intp)[line_of[joined]])


class Ground:
    """A map's terrain with the overlaps resolved. Get it from `Battlefield.ground`."""

    def __init__(self, grid: Grid, open_ground: str, areas: tuple[Area, ...], features: tuple[Feature, ...]):
        self.grid = grid
        self.open = Terrain(open_ground)
        self.areas = areas
        self.features = features
        self.shapes = np.array([self._shape(area) for area in areas], dtype=object)
        shapely.prepare(self.shapes)
        self._tree = shapely.STRtree(self.shapes)

    def _shape(self, area: Area) -> BaseGeometry:
        painted = self.grid.region(area.cells) if area.cells else shapely.Polygon()
        return shapely.union(painted, shapely.Polygon(area.polygon)) if area.polygon else painted

    def terrain_at(self, points: Floats) -> list[Terrain]:
        spots, areas = self._tree.query(np.asarray(shapely.points(points)))
        inside = shapely.intersects_xy(self.shapes[areas], points[spots, 0], points[spots, 1])
        found = [self.open] * len(points)
        for number, spot in sorted(zip(areas[inside].tolist(), spots[inside].tolist(), strict=True)):
            area, below = self.areas[number], found[spot]
            elevation = below.elevation if area.elevation is None else area.elevation
            cover = area if area.kind else below
            found[spot] = Terrain(cover.kind, elevation, cover.height)
        return found

    def at(self, point: Point) -> Terrain:
        return self.terrain_at(np.array([point], dtype=float))[0]

    @cached_property
    def cells(self) -> tuple[Terrain, ...]:
        """The terrain at the centre of every cell."""
        return tuple(self.terrain_at(self.grid.centres))

    @cached_property
    def elevations(self) -> Floats:
        return np.array([terrain.elevation for terrain in self.cells])

    @cached_property
    def patches(self) -> dict[Terrain, BaseGeometry]:
        """Where each terrain shows. Patches do not overlap, and open ground at level 0 has none."""
        outlines = shapely.union_all(shapely.boundary(self.shapes))
        faces = shapely.get_parts(shapely.polygonize(shapely.get_parts(outlines)))
        inner_points = shapely.get_coordinates(shapely.point_on_surface(faces))
        alike = defaultdict(list)
        for face, terrain in zip(faces, self.terrain_at(inner_points), strict=True):
            if terrain != self.open:
                alike[terrain].append(face)
        return {terrain: shapely.union_all(alike[terrain]) for terrain in sorted(alike)}

    @cached_property
    def patch_edges(self) -> Edges:
        return edges_of(list(self.patches.values()))

    @cached_property
    def lines(self) -> list[BaseGeometry]:
        """The shape of each feature."""
        return [shapely.LineString(feature.points) for feature in self.features]

    @cached_property
    def walls(self) -> tuple[Edges, list[Terrain]]:
        """The segments of features that have a height; each owns the terrain of its own number."""
        edges = edges_of(self.lines)
        standing = np.array([self.features[owner].height > 0 for owner in edges.owners], dtype=bool)
        starts, ends, owners = (column[standing] for column in edges)
        terrains = [
            Terrain(self.features[owner].kind, below.elevation, self.features[owner].height)
            for owner, below in zip(owners, self.terrain_at((starts + ends) / 2), strict=True)
        ]
        return Edges(starts, ends, np.arange(len(terrains))), terrains

    def features_in(self, cell: Cell) -> tuple[Feature, ...]:
        return self.features_meeting(shapely.buffer(self.grid.region([cell]), -TOLERANCE))

    def features_meeting(self, shape: BaseGeometry) -> tuple[Feature, ...]:
        meets = shapely.intersects(np.array(self.lines, dtype=object), shape)
        return tuple(self.features[index] for index in np.flatnonzero(meets))


@lru_cache(maxsize=16)
def survey(grid: Grid, open_ground: str, areas: tuple[Area, ...], features: tuple[Feature, ...]) -> Ground:
    return Ground(grid, open_ground, areas, features)
