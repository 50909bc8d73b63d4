"""Terrain from other programs' files: a spreadsheet's grid of names, or a Tiled map."""

import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np

from workbench.battlefield import Area, Battlefield, Cell, HexGrid, Scale, Table
from workbench.battlefield.terrain_grid import read_terrain_grid
from workbench.battlefield.tiled import read_tiled
from workbench.battlefield.types import label
from workbench.board.pieces import Pieces
from workbench.engine import Ruleset, inches
from workbench.engine.errors import FileError, InputError
from workbench.engine.names import folded
from workbench.engine.wording import counted
from workbench.engine.writing.kinds import Amount
from workbench.files.spreadsheets import Given, read_cells
from workbench.maps.vocabulary import MOST_UNKNOWN_LISTED, NOTHING, Vocabulary

MOST_KINDS_OF_TILE = 5000
_ANY_HEXES = Battlefield(HexGrid(1, 1), Scale("hex", inches(1)))


def from_grid(
    given: Given, rules: Ruleset | None, terrain: Mapping[str, str] | None, squares: float | None
) -> Battlefield:
    words = Vocabulary(rules, terrain)
    read = read_terrain_grid(read_cells(given), lambda name: bool(words.kind(name)))
    kinds = words.translate(read.places, given.name)
    _note_renamed(given.name, kinds, words)
    grid = HexGrid(read.columns, read.rows) if squares is None else _table(read.columns, read.rows, squares)
    return _painted(grid, ((kinds[name], cells) for name, cells in read.cells.items()), rules, words)


def from_tiled(
    content: bytes,
    source: str,
    folder: Path | None,
    rules: Ruleset | None,
    terrain: Mapping[str, str] | None,
    squares: float | None,
) -> Battlefield:
    words, tiled = Vocabulary(rules, terrain, of_tiles=True), read_tiled(content, source, folder)
    if tiled.hexes and squares is not None:
        raise InputError(f"{source} is a map of hexes, so squares does not apply to it.")
    top, read = np.zeros_like(tiled.layers[0]), dict[int, tuple[str, str | None]]()
    for layer in reversed(tiled.layers):
        numbers = np.unique(layer[(top == 0) & (layer > 0)]).tolist()
        if len(read) + len(numbers) > MOST_KINDS_OF_TILE:
            raise FileError(
                f"{source} shows over {MOST_KINDS_OF_TILE:,} different tiles, which is the limit."
            )
        read |= {number: _read_tile(number, tiled.names.get(number, []), words) for number in numbers}
        top = np.where(np.isin(layer, [n for n in numbers if read[n][1] != NOTHING]) & (top == 0), layer, top)
    cells: dict[tuple[str, str | None], list[Cell]] = {}
    for (column, row), number in np.ndenumerate(top):
        if number:
            cells.setdefault(read[int(number)], []).append(label(column + 1, row + 1))
    unknown = {
        name: f"{counted(len(each), 'cell')}, first at {each[0]}"
        for (name, kind), each in sorted(cells.items(), key=lambda item: -len(item[1]))
        if not kind
    }
    if unknown:
        unread = ", ".join(repr(name[-40:]) for name in tiled.unread_tilesets[:3])
        advice = (
            f"The tiles' names are in {unread}, which could not be read: put it beside the map, or embed it. "
        )
        raise words.refusal(unknown, source, advice if unread else "")
    notes = (
        [f"{counted(blank, 'cell')} with no tile became open ground."]
        if (blank := int((top == 0).sum()))
        else []
    )
    for note in (*tiled.notes, *notes):
        warnings.warn(f"{source}: {note}", stacklevel=2)
    _note_renamed(source, {name: str(kind) for name, kind in cells}, words)
    columns, rows = top.shape
    grid = tiled.hexes or _table(columns, rows, 1 if squares is None else squares)
    return _painted(grid, ((str(kind), each) for (_, kind), each in cells.items()), rules, words)


def _read_tile(number: int, names: list[str], words: Vocabulary) -> tuple[str, str | None]:
    """The name that it goes by, and its terrain if that can be told. The user's word comes first."""
    given = (name for name in (f"tile {number}", str(number), *names) if folded(name) in words.mapping)
    readings = [(name, words.kind(name)) for name in given]
    readings += [(name, words.kind(name) or words.kind_within(name)) for name in names]
    return next(
        ((name, kind) for name, kind in readings if kind), (names[0] if names else f"tile {number}", None)
    )


def _note_renamed(source: str, kinds: Mapping[str, str], words: Vocabulary) -> None:
    changed = [
        f"{name!r} was read as {kind}"
        for name, kind in kinds.items()
        if folded(name) != kind and folded(name) not in words.mapping
    ]
    if changed:
        more = f"; and {len(changed) - MOST_UNKNOWN_LISTED} more" * (len(changed) > MOST_UNKNOWN_LISTED)
        warnings.warn(f"{source}: {'; '.join(changed[:MOST_UNKNOWN_LISTED])}{more}.", stacklevel=3)


def _table(columns: int, rows: int, squares: float) -> Table:
    side = Amount(float, 0.01, 100).read(squares, "squares")
    return Table(round(columns * side, 9), round(rows * side, 9), side)


def _painted(
    grid: HexGrid | Table, terrain: Iterable[tuple[str, list[Cell]]], rules: Ruleset | None, words: Vocabulary
) -> Battlefield:
    model = Pieces(rules).battlefield() if rules else _ANY_HEXES
    cells: dict[str, list[Cell]] = {}
    for kind, painted in terrain:
        cells.setdefault(kind, []).extend(painted)
    cells.pop(words.kind(model.open_ground) or model.open_ground, None)
    areas = (Area(kind, cells=frozenset(each), height=words.height(kind)) for kind, each in cells.items())
    scale = model.scale if rules or isinstance(grid, HexGrid) else Scale()
    return Battlefield(grid, scale, open_ground=model.open_ground, areas=tuple(areas))
