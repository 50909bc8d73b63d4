"""Hex maps and free-measure tables, behind one vocabulary.

Positions are in the map's own unit: x runs right and y runs down from the top left corner, as
cells are numbered. Bearings are degrees clockwise from the top of the map.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal, TypeVar

import numpy as np
import shapely
from pydantic import Field
from shapely.geometry.base import BaseGeometry

from workbench.battlefield.types import (
    MOST_CELLS,
    TOLERANCE,
    Cell,
    Checked,
    Floats,
    Indices,
    Name,
    Point,
    Size,
    column_and_row,
    label,
)
from workbench.engine.errors import InputError
from workbench.engine.writing.lengths import Length, inches

_HEX_RADIUS = 1 / math.sqrt(3)
MOST_ACROSS = 999
_Count = Annotated[int, Field(ge=1, le=MOST_ACROSS)]
_Extent = Annotated[float, Field(ge=0.01, le=1e5, allow_inf_nan=False)]
_INCH = inches(1)
_T = TypeVar("_T")


def bearing(start: Point, end: Point, facing: float = 0) -> float:
    """Degrees from `facing` to `end`, above -180 and up to 180: 0 is dead ahead, 90 is to the right."""
    if start == end:
        return 0.0
    degrees = round(math.degrees(math.atan2(end[0] - start[0], start[1] - end[1])) - facing, 7)
    return round(180 - (180 - degrees) % 360, 7)


def turned(points: Floats, facing: float) -> Floats:
    """Points given as (to the right, ahead), as offsets on the map for something with this facing."""
    sine, cosine = math.sin(math.radians(facing)), math.cos(math.radians(facing))
    offsets: Floats = points @ np.array([[cosine, sine], [sine, -cosine]])
    return offsets


@dataclass(frozen=True)
class Scale(Checked):
    """The map's unit: its name, its length on the tabletop and, if known, on the ground."""

    unit: Name = "in"
    length: Size = _INCH
    ground: Size | None = None

    def to_units(self, length: Length) -> float:
        return float(length / self.length)

    def to_length(self, units: float) -> Length:
        return self.length * units


def check_size(columns: int, rows: int) -> None:
    if columns * rows > MOST_CELLS or max(columns, rows) > MOST_ACROSS:
        raise InputError(
            f"A map of {columns} by {rows} cells is too large: "
            f"the limit is {MOST_CELLS:,} cells, and {MOST_ACROSS} on a side."
        )


class Grid(Checked, ABC):
    """The cells of a map. Every array with one value a cell is in the order of `cells`."""

    def __post_init__(self) -> None:
        super().__post_init__()
        check_size(*self.shape)

    @property
    @abstractmethod
    def shape(self) -> tuple[int, int]:
        """Columns and rows."""

    @property
    @abstractmethod
    def size(self) -> Point:
        """Width and height."""

    @property
    @abstractmethod
    def spacing(self) -> float:
        """The distance between the centres of neighbours."""

    @abstractmethod
    def corners(self, indices: Indices) -> Floats:
        """The corners of these cells, as an array of cell, corner and (x, y)."""

    @abstractmethod
    def snap(self, point: Point) -> Point:
        """The nearest place where a unit may stand: a hex's centre, or anywhere on a table."""

    @abstractmethod
    def snap_facing(self, degrees: float) -> float:
        """The nearest facing that a unit turns to: a side of its hex, or a multiple of 5 on a table."""

    @abstractmethod
    def distances(self, start: Point, ends: Floats) -> Floats:
        """Ranges as the map counts them: in whole hexes, or by tape."""

    def distance(self, start: Point, end: Point) -> float:
        return float(self.distances(start, np.array([end], dtype=float))[0])

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        columns, rows = self.shape
        return tuple(label(column + 1, row + 1) for column in range(columns) for row in range(rows))

    @cached_property
    def centres(self) -> Floats:
        centres: Floats = self.corners(np.arange(len(self.cells))).mean(axis=1)
        centres.flags.writeable = False
        return centres

    @cached_property
    def _index(self) -> dict[Cell, int]:
        return {cell: index for index, cell in enumerate(self.cells)}

    def index(self, cell: Cell) -> int:
        if cell not in self._index:
            column_and_row(cell)
            raise InputError(f"Cell {cell} is not on the map, which runs from 0101 to {self.cells[-1]}.")
        return self._index[cell]

    def check(self, cells: frozenset[Cell]) -> None:
        """Refuse cells that are not on the map."""
        if strays := cells.difference(self._index):
            self.index(min(strays, key=str))

    def indices(self, cells: Iterable[Cell]) -> Indices:
        return np.array([self.index(cell) for cell in cells], dtype=np.intp)

    def centre(self, cell: Cell) -> Point:
        x, y = self.centres[self.index(cell)]
        return float(x), float(y)

    def contains(self, point: Point) -> bool:
        return all(0 <= value <= limit for value, limit in zip(point, self.size, strict=True))

    def cell_at(self, point: Point) -> Cell:
        """The cell that holds this point, or the nearest cell to a point off the map."""
        if not all(map(math.isfinite, point)):
            raise InputError(f"{point} is not a position.")
        return self.cells[self._index_at(point)]

    @abstractmethod
    def _index_at(self, point: Point) -> int: ...

    def _block_around(self, column: int, row: int) -> Indices:
        columns, rows = self.shape
        across, down = (
            np.arange(n - 1, n + 2).clip(0, top - 1) for n, top in ((column, columns), (row, rows))
        )
        return np.unique(across[:, None] * rows + down)

    def neighbours(self, cell: Cell) -> tuple[Cell, ...]:
        """The cells that share a side with this one."""
        index = self.index(cell)
        block = self._block_around(*divmod(index, self.shape[1]))
        return tuple(self.cells[other] for other in block[self.adjoin(np.full_like(block, index), block)])

    @abstractmethod
    def adjoin(self, first: Indices, second: Indices) -> Indices:
        """The positions at which the two arrays hold cells that share a side."""

    def within(self, point: Point, distance: float) -> tuple[Cell, ...]:
        """The cells whose centres are no further away than this."""
        near = self.distances(point, self.centres) <= distance + TOLERANCE
        return tuple(self.cells[index] for index in np.flatnonzero(near))

    def side(self, first: Cell, second: Cell) -> tuple[Point, ...]:
        """The two ends of the side between neighbours, as for a ridge."""
        if second not in self.neighbours(first):
            raise InputError(f"Cells {first} and {second} do not share a side.")
        ours, theirs = (
            {(x, y) for x, y in ring} for ring in self.corners(self.indices([first, second])).tolist()
        )
        return tuple(sorted(ours & theirs))

    def region(self, cells: Iterable[Cell]) -> BaseGeometry:
        """These cells, merged into one shape."""
        polygons = shapely.polygons(self.corners(np.unique(self.indices(cells))))
        return shapely.make_valid(shapely.coverage_union_all(polygons))


@dataclass(frozen=True)
class HexGrid(Grid):
    """Hexes, one unit across the flats.

    Flat-topped ones stand in columns, and the `low_columns` lie half a hex lower. `pointy` ones lie in rows,
    and the `indented_rows` start half a hex to the right.
    """

    columns: _Count
    rows: _Count
    low_columns: Literal["even", "odd"] = "even"
    type: Literal["hexes"] = "hexes"
    pointy: bool = False
    indented_rows: Literal["even", "odd"] = "even"

    def __post_init__(self) -> None:
        super().__post_init__()
        if (self.low_columns if self.pointy else self.indented_rows) == "odd":
            raise InputError("Give low_columns for flat-topped hexes, and indented_rows for pointy ones.")

    @classmethod
    def laid_out(cls, columns: int, rows: int, pointy: bool, shifted: Literal["even", "odd"]) -> "HexGrid":
        if pointy:
            return cls(columns, rows, pointy=True, indented_rows=shifted)
        return cls(columns, rows, shifted)

    @property
    def shifted(self) -> Literal["even", "odd"]:
        """Which columns lie lower, or which rows are indented."""
        return self.indented_rows if self.pointy else self.low_columns

    def _as_flat(self, first: _T, second: _T) -> tuple[_T, _T]:
        """Pointy hexes are flat ones with x and y exchanged. This exchanges a pair, either way."""
        return (second, first) if self.pointy else (first, second)

    @property
    def shape(self) -> tuple[int, int]:
        return self.columns, self.rows

    @property
    def size(self) -> Point:
        columns, rows = self._as_flat(self.columns, self.rows)
        return self._as_flat((1.5 * columns + 0.5) * _HEX_RADIUS, rows + 0.5)

    @property
    def spacing(self) -> float:
        return 1.0

    def corners(self, indices: Indices) -> Floats:
        column, row = self._as_flat(*np.divmod(indices[:, None], self.rows))
        low = (column + (self.shifted == "odd")) % 2
        # Counted in whole steps, so that neighbours share their corners to the last bit.
        across = 3 * column + np.array([4, 3, 1, 0, 1, 3])
        down = 2 * row + low + np.array([1, 2, 2, 1, 0, 0])
        return np.stack(self._as_flat(across * (_HEX_RADIUS / 2), down / 2), axis=-1)

    def _index_at(self, point: Point) -> int:
        x, y = self._as_flat(*point)
        block = self._block_around(*self._as_flat(int(x / (1.5 * _HEX_RADIUS)), int(y)))
        return int(block[np.hypot(*(self.centres[block] - point).T).argmin()])

    def snap(self, point: Point) -> Point:
        return self.centre(self.cell_at(point))

    def snap_facing(self, degrees: float) -> float:
        first = 30 if self.pointy else 0
        return (first + 60 * math.floor((degrees - first) / 60 + 0.5)) % 360

    def distances(self, start: Point, ends: Floats) -> Floats:
        centres = ends if ends is self.centres else np.array([self.snap(end) for end in ends]).reshape(-1, 2)
        return self._steps(centres - self.snap(start))

    def adjoin(self, first: Indices, second: Indices) -> Indices:
        return np.flatnonzero(self._steps(self.centres[first] - self.centres[second]) == 1)

    def _steps(self, offsets: Floats) -> Floats:
        x, down = self._as_flat(*np.abs(offsets).T)
        across = x / (1.5 * _HEX_RADIUS)
        steps: Floats = np.rint(np.maximum(across, down + across / 2))
        return steps


@dataclass(frozen=True)
class Table(Grid):
    """A free-measure table. Its square cells serve only for painting, shading and routes."""

    width: _Extent
    height: _Extent
    cell_size: _Extent = 1.0
    type: Literal["table"] = "table"

    @property
    def shape(self) -> tuple[int, int]:
        columns, rows = (math.ceil(extent / self.cell_size - TOLERANCE / 10) for extent in self.size)
        return columns, rows

    @property
    def size(self) -> Point:
        return self.width, self.height

    @property
    def spacing(self) -> float:
        return self.cell_size

    def corners(self, indices: Indices) -> Floats:
        top_left = np.stack(np.divmod(indices[:, None], self.shape[1]), axis=-1)
        corners: Floats = (top_left + np.array([[0, 0], [1, 0], [1, 1], [0, 1]])) * self.cell_size
        return np.minimum(corners, self.size)

    def _index_at(self, point: Point) -> int:
        column, row = np.floor(np.divide(point, self.cell_size) + 1e-9).clip(0, np.subtract(self.shape, 1))
        return int(column * self.shape[1] + row)

    def snap(self, point: Point) -> Point:
        return float(min(max(point[0], 0), self.width)), float(min(max(point[1], 0), self.height))

    def snap_facing(self, degrees: float) -> float:
        return round(degrees / 5) * 5 % 360

    def distances(self, start: Point, ends: Floats) -> Floats:
        # Rounded, so that a range of exactly 6 is never 6.000000000000001 at a rule's threshold.
        ranges: Floats = np.hypot(*(ends - start).T).round(9)
        return ranges

    def adjoin(self, first: Indices, second: Indices) -> Indices:
        apart = np.subtract(np.divmod(first, self.shape[1]), np.divmod(second, self.shape[1]))
        return np.flatnonzero(np.abs(apart).sum(axis=0) == 1)
