"""A template's zone in the map's own measure, and which bases it covers from many spots at once."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from workbench.battlefield import Battlefield, Coverage, Point, Scale, Template
from workbench.battlefield.barriers import barriers
from workbench.battlefield.bases import Bases
from workbench.battlefield.types import TOLERANCE, Floats, Indices, Mask
from workbench.board.roles.blast import Size, Zone
from workbench.board.scene import Scene
from workbench.engine import Length
from workbench.engine.names import folded

# A round that lands exactly on a wall must fall to one side of it, or it would strike both.
_OFF_THE_WALL = np.array([0.6180339887, 0.7861513778]) * 1e-4


def in_map_units(size: Size, scale: Scale) -> float:
    return scale.to_units(size) if isinstance(size, Length) else float(size)


class MapZone(NamedTuple):
    """As a `Zone`, with kinds of terrain under the names that this map gives them."""

    name: str
    template: Template
    stopped_by: frozenset[str]
    edge: float | None
    bursting_in: frozenset[str] | None
    bursting_outside: frozenset[str]
    confined: bool

    @classmethod
    def of(cls, zone: Zone, scene: Scene) -> "MapZone":
        scale = scene.field.scale
        return cls(
            name=zone.name,
            template=_template(zone, scale),
            stopped_by=_kinds_on_the_map(zone.stopped_by, scene),
            edge=None if zone.edge is None else in_map_units(zone.edge, scale),
            bursting_in=None if zone.bursting_in is None else _kinds_on_the_map(zone.bursting_in, scene),
            bursting_outside=_kinds_on_the_map(zone.bursting_outside, scene),
            confined=zone.confined,
        )

    def drawn(self, field: Battlefield, at: Point, facing: float) -> BaseGeometry | None:
        """What it covers if it lands here."""
        x, y = (_OFF_THE_WALL + at).tolist()
        if not self._exists_at(field, np.array([at]), 0)[0]:
            return None
        template = self.template.moved(at).turned(facing)
        if not self.stopped_by:
            return template.shape
        shape = template.cut(field, self.stopped_by, (x, y), confined=self.confined).shape
        if self.edge is None:
            return shape
        region, near = barriers(field.ground, self.stopped_by).region, shapely.Point(at).buffer(self.edge)
        if region.covers(near):
            return template.shape & near
        return shape | (template.shape & region & shape.buffer(self.edge) - region.buffer(-self.edge))

    def under(
        self, field: Battlefield, bases: Bases, spots: Floats, facing: float, by: Coverage, slack: float = 0.0
    ) -> Indices:
        """What it covers, grown by `slack`: each is a spot's number times the bases, plus a base's number."""
        numbers = np.flatnonzero(self._exists_at(field, spots, slack))
        spots = spots[numbers]
        if not len(spots):
            return numbers
        rows, columns = self.template.turned(facing).pairs(bases, spots, by, slack)
        pairs: Indices = numbers[rows] * len(bases.at) + columns
        if not self.stopped_by:
            return pairs
        stops, sources = barriers(field.ground, self.stopped_by), spots + _OFF_THE_WALL
        if self.edge is not None:
            lines = zip(sources[rows].tolist(), bases.at[columns].tolist(), strict=True)
            reached = [_reaches(stops.shapes, start, end, self.edge) for start, end in lines]
            return np.compress(reached, pairs)
        touching = by is Coverage.TOUCH
        sheltered = stops.shelter(
            sources, rows, bases.take(columns), touching=touching, confined=self.confined, slack=slack
        )
        return np.compress(~sheltered, pairs)

    def _exists_at(self, field: Battlefield, spots: Floats, slack: float) -> Mask:
        def among(kinds: frozenset[str], margin: float) -> Mask:
            region = barriers(field.ground, kinds).region
            region = shapely.buffer(region, margin, join_style="mitre") if margin else region
            shapely.prepare(region)
            return np.asarray(shapely.intersects_xy(region, *(spots + _OFF_THE_WALL).T))

        exists = (
            np.ones(len(spots), dtype=bool) if self.bursting_in is None else among(self.bursting_in, slack)
        )
        return exists & ~among(self.bursting_outside, -slack) if self.bursting_outside else exists


@lru_cache(maxsize=128)
def _template(zone: Zone, scale: Scale) -> Template:
    if zone.outline:
        return Template.polygon((in_map_units(x, scale), in_map_units(y, scale)) for x, y in zone.outline)
    # A radius of 0 is the point of impact itself.
    return Template.circle(in_map_units(zone.radius, scale) or TOLERANCE)


def _kinds_on_the_map(names: tuple[str, ...], scene: Scene) -> frozenset[str]:
    if not (wanted := set(map(folded, names))):
        return frozenset()
    field = scene.field
    areas = {area.kind for area in field.areas if area.kind} | {field.open_ground}
    lines = {line.kind for line in field.features if folded(line.kind) in wanted}
    return frozenset(lines | {kind for kind in areas if folded(scene.pieces.terrain_named(kind)) in wanted})


def _reaches(stops: list[BaseGeometry], start: Point, end: Point, edge: float) -> bool:
    """Whether a line meets these shapes only as it leaves one's edge, or as it ends in one's edge."""
    line = shapely.LineString([start, end])
    for crossing in shapely.get_parts(shapely.intersection(stops, line)):
        at_an_end = min(crossing.distance(shapely.Point(point)) for point in (start, end)) < TOLERANCE
        if not crossing.is_empty and (not at_an_end or crossing.length > edge + TOLERANCE):
            return False
    return True
