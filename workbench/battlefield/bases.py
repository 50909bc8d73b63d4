"""Many bases as arrays, measured all at once against circles."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from workbench.battlefield.grids import Scale
from workbench.battlefield.pieces import Unit
from workbench.battlefield.types import Floats, Indices

_CORNERS = np.array([[-1.0, 1], [1, 1], [1, -1], [-1, -1]])


class Bases(NamedTuple):
    """A round base has a `radius`. A rectangle has `halves` of its width and depth. A point has neither."""

    at: Floats
    radius: Floats
    halves: Floats
    ahead: Floats

    @classmethod
    def of(cls, units: Sequence[Unit], scale: Scale) -> "Bases":
        alike = {base: n for n, base in enumerate({unit.base for unit in units})}
        sizes = [[scale.to_units(each) / 2 if each else 0 for each in (b.width, b.depth)] for b in alike]
        halves = np.array([sizes[alike[unit.base]] for unit in units], dtype=float).reshape(-1, 2)
        is_round = halves[:, 1] == 0
        angles = np.radians([unit.facing for unit in units])
        return cls(
            np.array([unit.at for unit in units], dtype=float).reshape(-1, 2),
            halves[:, 0] * is_round,
            halves * ~is_round[:, None],
            np.stack([np.sin(angles), -np.cos(angles)], axis=-1),
        )

    @classmethod
    def points(cls, at: Floats) -> "Bases":
        return cls(at, np.zeros(len(at)), np.zeros_like(at), np.zeros_like(at) + np.array([0, -1]))

    def take(self, which: Indices) -> "Bases":
        return Bases(*(column.take(which, axis=0) for column in self))

    def corners(self) -> Floats:
        """An array of base, corner and (x, y)."""
        across, along = np.moveaxis(_CORNERS * self.halves[:, None], -1, 0)
        right = self.ahead[:, ::-1] * (-1, 1)
        offsets = across[..., None] * right[:, None] + along[..., None] * self.ahead[:, None]
        corners: Floats = self.at[:, None] + offsets
        return corners

    def _along_its_sides(self, vectors: Floats) -> Floats:
        (x, y), (ahead_x, ahead_y) = vectors.T, self.ahead.T
        sides: Floats = np.stack([y * ahead_x - x * ahead_y, x * ahead_x + y * ahead_y], axis=-1)
        return np.asarray(np.abs(sides))

    def extent(self, direction: Floats) -> Floats:
        """How far each reaches from its centre along a unit vector."""
        extents: Floats = (self._along_its_sides(direction) * self.halves).sum(axis=1) + self.radius
        return extents

    def span(self) -> tuple[Floats, Floats]:
        """How near to the origin each comes, and how far from it."""
        apart = self._along_its_sides(self.at)
        near, far = np.maximum(apart - self.halves, 0), apart + self.halves
        return np.maximum(np.hypot(*near.T) - self.radius, 0), np.hypot(*far.T) + self.radius

    def share_within(self, radius: float) -> Floats:
        """The share of each base's area that lies this near to the origin."""
        shares, is_round = np.zeros(len(self.at)), self.radius > 0
        if radius > 0:
            discs, boxes = (self.take(np.flatnonzero(which)) for which in (is_round, ~is_round))
            shares[is_round] = _lens(np.hypot(*discs.at.T), discs.radius, radius) / (np.pi * discs.radius**2)
            shares[~is_round] = _inside_circle(boxes.corners(), radius) / (4 * boxes.halves.prod(axis=1))
        return shares

    def near(self, positions: Floats, reach: float) -> tuple[Indices, Indices]:
        """The pairs of a position and a base that may come within reach of each other."""
        limits = reach + self.radius + np.hypot(*self.halves.T)
        order = np.argsort(positions[:, 0])
        x, y = positions[order].T
        first = np.searchsorted(x, self.at[:, 0] - limits)
        counts = np.searchsorted(x, self.at[:, 0] + limits, "right") - first
        bases = np.repeat(np.arange(len(counts)), counts)
        ranks = np.arange(len(bases)) + np.repeat(first - (np.cumsum(counts) - counts), counts)
        across, down = (
            x[ranks] - np.repeat(self.at[:, 0], counts),
            y[ranks] - np.repeat(self.at[:, 1], counts),
        )
        close = np.flatnonzero(across**2 + down**2 <= np.repeat(limits**2, counts))
        return order[ranks[close]], bases[close]


def _lens(apart: Floats, one: Floats, other: float) -> Floats:
    """The area common to two circles."""
    area, apart = np.zeros(len(apart)), np.maximum(apart, 1e-12)
    for own, rival in ((one, other), (other, one)):
        angle = np.arccos(((apart**2 + (np.square(own) - np.square(rival))) / (2 * apart * own)).clip(-1, 1))
        area += np.square(own) * (angle - np.sin(2 * angle) / 2)
    return area


def _inside_circle(corners: Floats, radius: float) -> Floats:
    """Each polygon's area within a circle about the origin: a side adds a triangle and two sectors."""
    start = corners[..., 0] + 1j * corners[..., 1]
    side = np.roll(start, -1, axis=1) - start
    foot = -start / side
    half_chord = np.sqrt(np.maximum((radius / np.abs(side)) ** 2 - foot.imag**2, 0))
    enters, leaves = (start + side * (foot.real + way * half_chord).clip(0, 1) for way in (-1, 1))
    turns = (start.conj() * enters, leaves.conj() * (start + side))
    # A corner on the origin has no angle, and adds no sector.
    sectors = sum(np.angle(turn) * (np.abs(turn) > radius**2 / 2) for turn in turns) * radius**2
    areas: Floats = np.abs((sectors + (enters.conj() * leaves).imag).sum(axis=1)) / 2
    return areas
