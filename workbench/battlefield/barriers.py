"""Terrain and walls that stop a blast or a burst of fire."""

from functools import lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from workbench.battlefield.bases import Bases
from workbench.battlefield.ground import Ground, edges_of, polygons_of
from workbench.battlefield.types import TOLERANCE, Floats, Indices, Mask


class Barriers:
    """The areas and the features of some kinds. Get them from `barriers`."""

    def __init__(self, ground: Ground, kinds: frozenset[str]) -> None:
        self.region = shapely.union_all([s for patch, s in ground.patches.items() if patch.kind in kinds])
        self.areas = polygons_of(self.region)
        lines = [line for f, line in zip(ground.features, ground.lines, strict=True) if f.kind in kinds]
        self.shapes: list[BaseGeometry] = [*self.areas, *lines]
        self._edges = edges_of(self.shapes)

    def shelter(
        self,
        sources: Floats,
        rows: Indices,
        bases: Bases,
        *,
        touching: bool,
        confined: bool = False,
        slack: float = 0.0,
    ) -> Mask:
        """Whether a barrier crosses the line from `sources[rows]` to the centre of each base.

        An area does not shelter a base that touches its near edge, and nor does a wall if `touching` counts.
        The area around a source stops nothing, unless the blast is `confined`. With `slack`, the base must
        be sheltered wherever the source moves within that distance; below 0, anywhere.
        """
        sheltered = np.zeros(len(rows), dtype=bool)
        if not len(rows):
            return sheltered
        spots, ends = _complex(sources), _complex(bases.at)
        reach = np.abs(ends - spots[rows]).max() + abs(slack)
        low, high = sources.min(axis=0) - reach, sources.max(axis=0) + reach
        starts, stops, owners = self._edges
        nearby = ((np.maximum(starts, stops) >= low) & (np.minimum(starts, stops) <= high)).all(axis=1)
        for start, stop, owner in zip(
            _complex(starts[nearby]), _complex(stops[nearby]), owners[nearby], strict=True
        ):
            if not (length := abs(stop - start)):
                continue
            # Positions are turned so that the edge runs along the real axis from 0.
            way, is_area = (stop - start) / length, owner < len(self.areas)
            source = (spots - start) / way
            in_reach = np.abs(source - source.real.clip(0, length)) <= reach
            if is_area and not confined:
                in_reach &= ~shapely.contains_xy(self.areas[owner], *sources.T)
            pairs = np.flatnonzero(in_reach[rows])
            source, end = source[rows[pairs]], (ends[pairs] - start) / way
            apart = np.flatnonzero(-source.imag * np.sign(end.imag) > slack + TOLERANCE)
            pairs, source, end = pairs[apart], source[apart], end[apart]
            line = np.exp(1j * np.angle(end - source))
            one, other = (-source / line).imag, ((length - source) / line).imag
            crosses = (np.minimum(one, other) <= -slack) & (np.maximum(one, other) >= slack)
            pairs, depth = pairs[crosses], np.abs(end.imag[crosses])
            if touching or is_area:
                pairs = pairs[depth > bases.take(pairs).extent(np.array([-way.imag, way.real])) + TOLERANCE]
            sheltered[pairs] = True
        return sheltered


def _complex(points: Floats) -> np.ndarray:
    return np.asarray(points[:, 0] + 1j * points[:, 1])


@lru_cache(maxsize=32)
def barriers(ground: Ground, kinds: frozenset[str]) -> Barriers:
    return Barriers(ground, kinds)
