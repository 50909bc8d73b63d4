"""What the names in orders and victory conditions stand for on a map."""

import re

import numpy as np
import shapely

from workbench.battlefield import Battlefield, Point, Unit
from workbench.engine.errors import InputError
from workbench.engine.names import folded, unknown

EDGES = ("north edge", "south edge", "east edge", "west edge")
_NUMBER = r"\s*(\d+(?:\.\d+)?)\s*"


def units_named(field: Battlefield, name: str) -> list[Unit]:
    """A unit by its name, or all of a side or of a kind."""
    wanted = folded(name)
    named = [unit for unit in field.units if folded(unit.name) == wanted]
    return named or [unit for unit in field.units if wanted in (folded(unit.side), folded(unit.kind))]


def cells_of(field: Battlefield, place: str) -> tuple[int, ...]:
    """A cell, a point, an edge, a named area, where units start, or "within 3 of" any of these."""
    grid = field.grid
    if near := re.fullmatch(f"within{_NUMBER}of (.+)", place, re.IGNORECASE):
        centres = (grid.centre(grid.cells[cell]) for cell in cells_of(field, near[2]))
        return tuple(sorted({grid.index(cell) for at in centres for cell in grid.within(at, float(near[1]))}))
    if point := _point(field, place):
        return (grid.index(grid.cell_at(point)),)
    names = {folded(place), folded(re.sub(r"(?i)^the ", "", place))}
    column, row = np.divmod(np.arange(len(grid.cells)), grid.shape[1])
    for edge, on_it in zip(EDGES, (row == 0, row == row[-1], column == column[-1], column == 0), strict=True):
        if folded(edge) in names:
            return tuple(np.flatnonzero(on_it).tolist())
    cells = {grid.index(field.cell(unit)) for unit in units_named(field, place)}
    for area in field.areas:
        if area.name and folded(re.sub(r"(?i)^the ", "", area.name)) in names:
            cells.update(grid.indices(area.cells).tolist())
            inside = shapely.intersects_xy(shapely.Polygon(area.polygon), *grid.centres.T)
            cells.update(np.flatnonzero(inside).tolist())
    if not cells:
        known = [
            *EDGES,
            *(area.name for area in field.areas if area.name),
            *(unit.name for unit in field.units),
        ]
        raise InputError(f"{unknown('place', place, known)} A cell such as 0305, or (x, y), will do too.")
    return tuple(sorted(cells))


def point_of(field: Battlefield, place: str) -> Point:
    """A place's middle."""
    if point := _point(field, place):
        return point
    x, y = field.grid.centres[list(cells_of(field, place))].mean(axis=0)
    return field.snap((x, y))


def _point(field: Battlefield, place: str) -> Point | None:
    if re.fullmatch(r"\d{4}|\d{6}", place):
        return field.grid.centre(place)
    if not (found := re.fullmatch(rf"\({_NUMBER},{_NUMBER}\)", place)):
        return None
    if not field.grid.contains(point := (float(found[1]), float(found[2]))):
        raise InputError(f"{place} is off the map.")
    return point
