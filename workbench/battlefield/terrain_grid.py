"""A map kept in a spreadsheet: the name of one cell's terrain in each of its cells."""

from collections.abc import Callable
from typing import NamedTuple

from workbench.battlefield.grids import MOST_ACROSS, check_size
from workbench.battlefield.types import Cell, label
from workbench.engine.errors import FileError, InputError
from workbench.engine.names import folded
from workbench.files.spreadsheets import Cells, Line

_MOST_CAPTIONS = 20


class TerrainGrid(NamedTuple):
    """`cells` lists each name's cells, and `places` says where the file first has it."""

    columns: int
    rows: int
    cells: dict[str, list[Cell]]
    places: dict[str, str]


def read_terrain_grid(sheet: Cells, is_terrain: Callable[[str], bool]) -> TerrainGrid:
    if (count := sum(map(any, sheet.rows))) > 2 * MOST_ACROSS:
        raise FileError(f"{sheet.name} is too large: it has {count:,} rows, and the limit is {MOST_ACROSS}.")
    lines = _without_headings(_without_captions(sheet.lines, is_terrain))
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


def _without_headings(lines: list[Line]) -> list[Line]:
    """Headings along the top and down the side leave the corner blank."""
    if len(lines) > 1 and not lines[0].cells[0] and all(len(line.cells[0]) <= 3 for line in lines[1:]):
        numbers = [int(line.cells[0]) for line in lines[1:] if line.cells[0].isdecimal()]
        if numbers and numbers == list(range(numbers[0], numbers[0] + len(lines) - 1)):
            return [Line(line.number, line.cells[1:]) for line in lines[1:]]
    return lines
