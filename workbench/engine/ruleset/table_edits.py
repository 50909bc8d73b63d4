"""A house rule's changes to a table: single cells, or the whole of it."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from workbench.engine.errors import InputError
from workbench.engine.names import folded, match
from workbench.engine.ruleset.tables import Row, Table, column_kind, parse_cell
from workbench.engine.writing.kinds import plain
from workbench.files.combat_tables import CombatTable


def edited(book: Table, current: Table, change: Any) -> Table:
    """`current` after a change given as cells by (row, column), a DataFrame or a table that was read."""
    if isinstance(change, Mapping):
        return with_cells(book, current, change)
    if isinstance(change, CombatTable):
        return with_rows(book, current, *change.fitted_to(book))
    if not hasattr(change, "itertuples"):
        raise InputError(
            f"A change to {book.id} must be a dict of cells by (row, column), or a DataFrame, "
            f"not {type(change).__name__}."
        )
    frame = change.set_index(book.heading) if book.heading in change.columns else change
    frame = frame.astype(object).where(frame.notna(), None)
    return with_rows(book, current, [str(column) for column in frame.columns], frame.itertuples(name=None))


def with_cells(book: Table, current: Table, cells: Mapping[Any, Any]) -> Table:
    """Set cells. One that is entered is no longer a stand-in, even if its figure stays the same."""
    rows, entered = {row.name: row for row in current.rows}, set(current.entered)
    for place, value in cells.items():
        if not (isinstance(place, tuple) and len(place) == 2):
            raise InputError(f"A cell of {book.id} is named by (row, column), not by {place!r}.")
        row = rows[current.row(place[0]).name]
        column = match(f"column of {book.id}:", place[1], current.columns)
        figures = {**row.cells, column: read_cell(book, row.name, column, value)}
        rows[row.name] = Row(book.id, row.name, figures, row.stand_ins - {column}, row.left_out - {column})
        entered.add((row.name, column))
    return replace(current, rows=tuple(rows.values()), entered=frozenset(entered))


def with_rows(
    book: Table,
    current: Table,
    columns: Sequence[str],
    lines: Iterable[Sequence[Any]],
    left_out: Mapping[str, Iterable[str]] | None = None,
) -> Table:
    """Replace the whole table; a line is a row's name and then its cells. Untouched stand-ins remain.

    `left_out` lists, by row, the cells that may stay blank until a rule needs them.
    """
    _check_columns(book, columns)
    rows: dict[str, Row] = {}
    entered = set()
    for line in lines:
        if len(line) != len(columns) + 1:
            raise InputError(f"Each row of {book.id} needs a name and {len(columns)} cells, unlike {line!r}.")
        name = row_name(book, line[0])
        if folded(str(name)) in rows:
            raise InputError(f"{book.id} has two rows called {name!r}.")
        before = current.row(name) if name in current else Row(book.id, name, {}, frozenset())
        given = dict(zip(columns, line[1:], strict=True))
        excused = before.left_out.union((left_out or {}).get(str(name), ()))
        gaps = frozenset(column for column in excused & given.keys() if given[column] in (None, ""))
        cells = {
            column: None if column in gaps else read_cell(book, name, column, cell)
            for column, cell in given.items()
        }
        kept = {
            column for column in cells if column in before.cells and before.cells[column] == cells[column]
        }
        entered |= {(name, each) for each in cells if each not in kept or (name, each) in current.entered}
        rows[folded(str(name))] = Row(book.id, name, cells, before.stand_ins & kept - gaps, gaps)
    if not rows:
        raise InputError(f"{book.id} needs at least one row.")
    return replace(current, columns=tuple(columns), rows=tuple(rows.values()), entered=frozenset(entered))


def with_stand_ins(table: Table, columns_by_row: Mapping[str, Iterable[str]]) -> Table:
    """Mark cells as guesses, as a "?" does in a file of added rows."""
    rows, entered = {row.name: row for row in table}, set(table.entered)
    for name, columns in columns_by_row.items():
        row = rows[table.row(name).name]
        marked = {match(f"column of {table.id}:", column, table.columns) for column in columns}
        rows[row.name] = Row(table.id, row.name, row.cells, row.stand_ins | marked, row.left_out)
        entered |= {(row.name, column) for column in marked}
    return replace(table, rows=tuple(rows.values()), entered=frozenset(entered))


def is_reshaped(book: Table, table: Table) -> bool:
    if any(row.left_out for row in table):
        return True
    return table.columns != book.columns or [row.name for row in table] != [row.name for row in book]


def _check_columns(book: Table, columns: Sequence[str]) -> None:
    if len(set(columns)) < len(columns):
        raise InputError(f"{book.id} has a column twice: {', '.join(columns)}.")
    is_a_grid = isinstance(book.spec.holds, type)
    if not is_a_grid and (missing := [column for column in book.columns if column not in columns]):
        raise InputError(f"{book.id} needs the column {missing[0]!r}; it was given {', '.join(columns)}.")


def row_name(book: Table, name: object) -> Any:
    parsed = parse_cell(str(name))
    if name is None or parsed is None:
        raise InputError(f"A row of {book.id} has no name.")
    if type(parsed) is not int and all(type(row.name) is int for row in book):
        raise InputError(f"The rows of {book.id} are named by whole numbers, not by {name!r}.")
    return parsed if type(parsed) is int else str(name)


def read_cell(book: Table, row: object, column: str, value: Any) -> Any:
    where = f"{book.id}[{row}, {column}]"
    kind = column_kind(book, column)
    blank = value is None or (isinstance(value, float) and math.isnan(value)) or str(value).strip() == ""
    if blank and (kind is None or any(each.cells.get(column) is None for each in book)):
        return None
    if kind is None:
        return parse_cell(("no", "yes")[value] if isinstance(value, bool) else str(plain(value)))
    cell = kind.read(value, where)
    declared = book.spec.kind_of(column) is not None
    return int(cell) if isinstance(cell, Fraction) and cell.denominator == 1 and not declared else cell


def row_from_cells(book: Table, name: Any, givers: Mapping[str, Row]) -> Row:
    """A row that takes each column's cell, with its marks, from the row given for it."""
    cells = {column: row.cells[column] for column, row in givers.items()}
    stand_ins = frozenset(column for column, row in givers.items() if column in row.stand_ins)
    left_out = frozenset(column for column, row in givers.items() if column in row.left_out)
    return Row(book.id, name, cells, stand_ins, left_out)
