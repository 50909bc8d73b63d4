"""A map kept in a spreadsheet: the name of one cell's terrain in each of its cells."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from workbench.battlefield.grids import MOST_ACROSS, check_size
from workbench.battlefield.types import Cell, label
from workbench.engine.errors import FileError, InputError
from workbench.engine.names import folded
from workbench.files.army_lists import refuse_army
from workbench.files.spreadsheets import Cells, Line

_MOST_CAPTIONS = 20
_LABEL = re.compile(r"[0-9]{1,3}|[A-Za-z]")


class TerrainGrid(NamedTuple):
    """`cells` lists each name's cells, and `places` says where the file first has it."""

    columns: int
    rows: int
    cells: dict[str, list[Cell]]
    places: dict[str, str]


def read_terrain_grid(sheet: Cells, is_terrain: Callable[[str], bool]) -> TerrainGrid:
    if (count := sum(map(any, sheet.rows))) > 2 * MOST_ACROSS:
        raise FileError(f"{sheet.name} is too large: it has {count:,} rows, and the limit is {MOST_ACROSS}.")
    refuse_army(sheet, phrases_too=True)
    sheet.warn()
    lines = _without_headings(_without_captions(sheet.lines, is_terrain), is_terrain)
    if not lines:
        raise FileError(f"{sheet.name} is empty. Write a terrain's name, such as clear, in each cell.")
    # A column that is blank throughout is a spacer, or a margin.
    used = sorted({at for line in lines for at, cell in enumerate(line.cells) if cell})
    try:
        check_size(len(used), len(lines))
    except InputError as error:
        raise FileError(f"{sheet.name}: {error}") from None
    grid = TerrainGrid(len(used), len(lines), {}, {})
    for row, line in enumerate(lines, 1):
        for column, at in enumerate(used, 1):
            name = folded(line.cells[at]) if at < len(line.cells) else ""
            if name not in grid.cells:
                grid.cells[name], grid.places[name] = [], f"line {line.number}, column {column}"
            if not name:
                raise FileError(
                    f"{sheet.name}, {grid.places[name]}: The cell is blank. Every row needs {len(used)} "
                    "names of terrain; write clear for open ground."
                )
            grid.cells[name].append(label(column, row))
    return grid


def _without_captions(lines: list[Line], is_terrain: Callable[[str], bool]) -> list[Line]:
    """A title above the grid, or a note below it, is a narrower row that names no terrain."""
    width = max((len(line.filled) for line in lines), default=0)

    def is_body(at: int) -> bool:
        filled = lines[at].filled
        is_far_in = _MOST_CAPTIONS <= at < len(lines) - _MOST_CAPTIONS
        return is_far_in or len(filled) > min(width / 2, 3) or any(map(is_terrain, filled))

    body = list(filter(is_body, range(len(lines))))
    return lines[body[0] : body[-1] + 1] if body else []


def _without_headings(lines: list[Line], is_terrain: Callable[[str], bool]) -> list[Line]:
    """Labels that count along the top, down the side, or both. The corner may hold anything."""

    def are_labels(labels: Sequence[str]) -> bool:
        if not labels or not all(map(_LABEL.fullmatch, labels)) or any(map(is_terrain, labels)):
            return False
        counts = [int(text) if text.isdecimal() else ord(text.upper()) for text in labels]
        return {after - before for before, after in pairwise(counts)} in ({1}, {-1}, set())

    if len(lines) < 2:
        return lines
    corner, *top = lines[0].cells
    side = [line.cells[0] for line in lines[1:]]
    if are_labels(side) and (not corner or are_labels([text for text in top if text])):
        return [Line(line.number, line.cells[1:]) for line in lines[1:]]
    if len(lines) > 2 and are_labels([corner, *side]):
        return [Line(line.number, line.cells[1:]) for line in lines]
    return lines[1:] if len(top) > 1 and are_labels(lines[0].filled) else lines
