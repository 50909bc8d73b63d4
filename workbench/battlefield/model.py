"""The battlefield: one frozen model for hex maps and tables. Every edit returns a new one."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Annotated, Any

import numpy as np
import shapely
from pydantic import Field

from workbench.battlefield.grids import HexGrid, Scale, Table, bearing
from workbench.battlefield.ground import Ground, Terrain, survey
from workbench.battlefield.photos import Photo
from workbench.battlefield.pieces import Area, Feature, Marker, Minefield, Unit
from workbench.battlefield.types import (
    MOST_PIECES,
    MOST_POINTS,
    MOST_UNITS,
    Cell,
    Checked,
    Name,
    Point,
    Text,
    Trait,
)
from workbench.engine.errors import InputError
from workbench.engine.names import match

# A position, a unit, a unit's name, or a cell's label.
Place = Point | Unit | str
AnyGrid = Annotated[HexGrid | Table, Field(discriminator="type")]

_INCHES = Scale()


@dataclass(frozen=True, repr=False)
class Battlefield(Checked):
    """A map and all that is on it. `sides` fixes their order, and so their colours.

    The units in the `tray` wait beside the map, and play no part until they are placed.
    """

    grid: AnyGrid
    scale: Scale = _INCHES
    name: Text = ""
    open_ground: Name = "clear"
    sides: tuple[Name, ...] = ()
    areas: Annotated[tuple[Area, ...], Field(max_length=MOST_PIECES)] = ()
    features: Annotated[tuple[Feature, ...], Field(max_length=MOST_PIECES)] = ()
    units: Annotated[tuple[Unit, ...], Field(max_length=MOST_UNITS)] = ()
    minefields: Annotated[tuple[Minefield, ...], Field(max_length=MOST_PIECES)] = ()
    markers: Annotated[tuple[Marker, ...], Field(max_length=MOST_PIECES)] = ()
    tray: Annotated[tuple[Unit, ...], Field(max_length=MOST_UNITS)] = ()
    photo: Photo | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        forces = *self.units, *self.tray
        named = [*self.sides, *(unit.side for unit in forces), *(mines.side for mines in self.minefields)]
        object.__setattr__(self, "sides", tuple(dict.fromkeys(filter(None, named))))
        for name, count in Counter(unit.name for unit in forces).items():
            if count > 1:
                raise InputError(f"There is already a unit named {name!r}.")
        for unit in self.units:
            if not self.grid.contains(unit.at):
                raise InputError(f"The unit {unit.name!r} is off the map, at {unit.at}.")
        for marker in self.markers:
            if not self.grid.contains(marker.at):
                raise InputError(f"The {marker.kind} is off the map, at {marker.at}.")
        corners = sum(len(area.polygon) for area in self.areas) + sum(len(f.points) for f in self.features)
        if corners > MOST_POINTS:
            raise InputError(f"The terrain has {corners:,} corners: the limit is {MOST_POINTS:,}.")
        self._check_cells("areas", self.areas)
        self._check_cells("minefields", self.minefields)

    def _check_cells(self, group: str, pieces: Iterable[Area | Minefield]) -> None:
        for number, piece in enumerate(pieces):
            try:
                self.grid.check(piece.cells)
            except InputError as error:
                raise InputError(f"{group}[{number}] ({piece.kind!r}): {error}") from None

    def __repr__(self) -> str:
        return f"<Battlefield {self.name!r}: {self.grid}, {len(self.units)} units>"

    @cached_property
    def ground(self) -> Ground:
        """The terrain's geometry: the same object for as long as the terrain is the same."""
        return survey(self.grid, self.open_ground, self.areas, self.features)

    def unit(self, name: str) -> Unit:
        units = {unit.name: unit for unit in self.units}
        return units.get(name) or units[match("unit", name, units)]

    def point(self, place: Place) -> Point:
        if isinstance(place, Unit):
            return place.at
        if isinstance(place, str):
            return self.grid.centre(place) if self._is_cell(place) else self.unit(place).at
        try:
            x, y = map(float, place)
        except (TypeError, ValueError):
            x = y = np.nan
        if not (abs(x) <= 1e6 and abs(y) <= 1e6):
            raise InputError(
                f"{place!r} is not a place. Give (x, y), a cell such as '0305', or a unit's name."
            )
        return x, y

    def _is_cell(self, name: str) -> bool:
        return name.isdigit() and all(unit.name != name for unit in self.units)

    def level(self, place: Place) -> float:
        """The level of the ground there, plus a unit's own height above it."""
        if isinstance(place, str) and not self._is_cell(place):
            place = self.unit(place)
        return self.terrain(place).elevation + (place.level if isinstance(place, Unit) else 0)

    def cell(self, place: Place) -> Cell:
        return self.grid.cell_at(self.point(place))

    def snap(self, place: Place) -> Point:
        return self.grid.snap(self.point(place))

    def distance(self, start: Place, end: Place) -> float:
        """The range from centre to centre, in the map's unit."""
        return self.grid.distance(self.point(start), self.point(end))

    def bearing(self, name: str, place: Place) -> float:
        """Degrees from a unit's facing to a place; to its right is positive."""
        unit = self.unit(name)
        return bearing(unit.at, self.point(place), unit.facing)

    def terrain(self, place: Place) -> Terrain:
        return self.ground.at(self.point(place))

    def features_in(self, cell: Cell) -> tuple[Feature, ...]:
        """The features that run through a cell, and not merely along its side."""
        return self.ground.features_in(cell)

    def features_between(self, start: Place, end: Place) -> tuple[Feature, ...]:
        """The features that a straight move meets."""
        return self.ground.features_meeting(shapely.LineString([self.point(start), self.point(end)]))

    def mines_in(self, cell: Cell) -> tuple[Minefield, ...]:
        return tuple(mines for mines in self.minefields if cell in mines.cells)

    def unit_near(self, point: Point, reach: float = 0.0) -> Unit | None:
        """The nearest unit whose base is within `reach` of a point; of a stack, the top one."""
        near = []
        for unit in reversed(self.units):
            core, radius = unit.core(self.scale)
            if shapely.distance(core, shapely.Point(point)) <= radius + reach:
                near.append(unit)
        return min(near, key=lambda unit: np.hypot(*np.subtract(unit.at, point)), default=None)

    def add_unit(self, unit: Unit) -> "Battlefield":
        return replace(self, units=(*self.units, unit)).move_unit(unit.name, unit.at)

    def change_unit(self, name: str, /, **changes: Any) -> "Battlefield":
        """Set any of a unit's fields."""
        old = self.unit(name)
        known = [field.name for field in fields(old)]
        new = replace(old, **{match("field of a unit", key, known): value for key, value in changes.items()})
        return replace(self, units=tuple(new if unit is old else unit for unit in self.units))

    def move_unit(self, name: str, to: Place) -> "Battlefield":
        """Move a unit to the nearest place where it may stand."""
        return self.change_unit(name, at=self.snap(to))

    def turn_unit(self, name: str, facing: float) -> "Battlefield":
        return self.change_unit(name, facing=facing)

    def remove_unit(self, name: str) -> "Battlefield":
        gone = self.unit(name)
        return replace(self, units=tuple(unit for unit in self.units if unit is not gone))

    def add_terrain(self, piece: Area | Feature) -> "Battlefield":
        if isinstance(piece, Area):
            return replace(self, areas=(*self.areas, piece))
        return replace(self, features=(*self.features, piece))

    def paint_terrain(
        self, cells: Iterable[Cell], kind: str, *, elevation: float | None = None, height: float = 0.0
    ) -> "Battlefield":
        """Paint over cells. Painting the map's open ground erases."""
        if not (painted := self._cells(cells)):
            return self
        paint = Area(kind, cells=painted, elevation=elevation, height=height)
        areas = []
        for area in self.areas:
            shows_through = (area.kind and not kind) or (area.elevation is not None and elevation is None)
            if shows_through or area.cells.isdisjoint(painted):
                areas.append(area)
            elif area.polygon or area.cells - painted:
                areas.append(replace(area, cells=area.cells - painted))
        if areas and replace(areas[-1], cells=painted) == paint:
            paint = replace(paint, cells=areas.pop().cells | painted)
        return replace(self, areas=(*areas, paint))

    def paint_mines(
        self,
        cells: Iterable[Cell],
        kind: str,
        *,
        side: str = "",
        options: Mapping[str, Trait] | None = None,
        hidden: bool = False,
    ) -> "Battlefield":
        """Lay mines, in place of any of the same type there. They join a field that is like them."""
        if not (painted := self._cells(cells)):
            return self
        laid = Minefield(kind, painted, side, tuple((options or {}).items()), hidden)
        minefields = list(self.minefields)
        for number, mines in enumerate(minefields):
            if replace(mines, cells=painted) == laid:
                minefields[number] = laid = replace(laid, cells=mines.cells | painted)
                break
        else:
            minefields.append(laid)
        return self._without_mines(
            painted, minefields, [m for m in minefields if m.kind == kind and m is not laid]
        )

    def erase_mines(self, cells: Iterable[Cell], kind: str | None = None) -> "Battlefield":
        """Lift mines of one type, or of every type."""
        chosen = [mines for mines in self.minefields if kind in (None, mines.kind)]
        return self._without_mines(self._cells(cells), self.minefields, chosen)

    def _without_mines(
        self, cells: frozenset[Cell], minefields: Iterable[Minefield], chosen: list[Minefield]
    ) -> "Battlefield":
        left = (
            replace(mines, cells=mines.cells - cells) if mines in chosen else mines for mines in minefields
        )
        return replace(self, minefields=tuple(mines for mines in left if mines.cells))

    def _cells(self, cells: Iterable[Cell]) -> frozenset[Cell]:
        chosen = frozenset(cells.split() if isinstance(cells, str) else cells)
        self.grid.check(chosen)
        return chosen

    def seen_by(self, side: str | None = None) -> "Battlefield":
        """A player's copy, without other sides' trays and hidden things. With no side, without any."""
        own = None if side is None else match("side", side, self.sides)
        return replace(
            self,
            units=tuple(unit for unit in self.units if not unit.hidden or unit.side == own),
            minefields=tuple(mines for mines in self.minefields if not mines.hidden or mines.side == own),
            markers=tuple(marker for marker in self.markers if not marker.hidden or marker.side == own),
            tray=tuple(unit for unit in self.tray if unit.side == own),
        )
