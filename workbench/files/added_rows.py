"""A user's own rows, added to a table from a file or a DataFrame."""

import os
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from workbench.engine.errors import FileError, InputError, WorkbenchError
from workbench.engine.names import folded, match
from workbench.engine.ruleset.table_edits import read_cell, row_from_cells, row_name
from workbench.engine.ruleset.tables import STAND_IN_MARK, Row, Table
from workbench.engine.wording import without_numpy
from workbench.engine.writing.kinds import plain
from workbench.files.cell_text import REMARKS, damage_in, is_a_date, is_a_sum
from workbench.files.spreadsheets import Cells, Given, Line, read_cells

# The heading given to a column of the user's own remarks.
IGNORED = "(ignored)"


def with_added_rows(book: Table, current: Table, source: Any) -> Table:
    """`current` with the rows of a file or a DataFrame. One that has an existing name replaces that row."""
    if isinstance(source, str | os.PathLike):
        cells = read_cells(source).with_decimal_points()
        cells.warn()
        try:
            return _added(book, current, cells.lines)
        except WorkbenchError as error:
            raise FileError(f"{cells.place}: {error}") from None
    if not hasattr(source, "itertuples"):
        raise InputError(
            f"Rows to add to {book.id} must be a file's path or a DataFrame, not {type(source).__name__}."
        )
    lines = Cells("", "", _as_grid(source)).lines
    return _added(book, current, [Line(number - 1, cells) for number, cells in lines])


def with_rows_merged(book: Table, current: Table, given: Given) -> Table:
    """As `with_added_rows`, but an existing row keeps its cells in the columns that are not given."""
    cells = read_cells(given).with_decimal_points()
    try:
        added = _added(book, current, cells.lines)
        left_alone = set(current.columns) - set(
            _headings(current, _without_titles(current, cells.lines)[0][1])
        )
    except WorkbenchError as error:
        raise FileError(f"{cells.place}: {error}") from None
    kept = {(row.name, column) for row in current for column in left_alone}
    rows = tuple(
        row_from_cells(
            book,
            row.name,
            {each: current.row(row) if (row.name, each) in kept else row for each in row.cells},
        )
        for row in added
    )
    return replace(added, rows=rows, entered=added.entered - kept | current.entered)


def _as_grid(frame: Any) -> list[list[str]]:
    def text(cell: object) -> str:
        cell = without_numpy(cell)
        return "" if cell is None else ("no", "yes")[cell] if isinstance(cell, bool) else str(plain(cell))

    counts_rows = frame.index.name is None and frame.index.dtype.kind in "iu"
    frame = frame.astype(object).where(frame.notna(), None)
    lines = [(frame.index.name or "", *frame.columns), *frame.itertuples(name=None)]
    return [[text(cell) for cell in line[counts_rows:]] for line in lines]


def _added(book: Table, current: Table, lines: list[Line]) -> Table:
    lines = _without_titles(current, lines)
    if len(lines) < 2:
        raise InputError(f"There are no rows to add to {book.id}: it needs headings, then a row for each.")
    headings = _headings(current, lines[0][1])
    rows = {folded(str(row.name)): row for row in current}
    added: dict[str, Row] = {}
    for number, line in lines[1:]:
        try:
            texts = _by_heading(headings, line)
            name = row_name(book, texts.get(current.heading, ""))
            _check_is_an_entry(book, name, headings, texts)
            if (key := folded(str(name))) in added:
                raise InputError(f"{name!r} is listed twice.")
            added[key] = _row(book, rows[key].name if key in rows else name, current.columns, texts)
        except WorkbenchError as error:
            raise InputError(f"Row {number}: {error}") from None
    merged = list((rows | added).values())
    names = [row.name for row in current]
    if all(type(row.name) is int for row in merged) and names == sorted(names):
        merged.sort(key=lambda row: row.name)  # Brackets are looked up in order.
    entered = {(row.name, column) for row in added.values() for column in current.columns}
    return replace(current, rows=tuple(merged), entered=current.entered | entered)


def _without_titles(table: Table, lines: list[Line]) -> list[Line]:
    """From the line that names the most columns, which a title may do by chance but never as well."""
    known = {folded(each) for each in (table.heading, "name", *table.columns)}
    named = [(sum(folded(cell) in known for cell in line.cells), len(line.filled) > 1) for line in lines]
    return lines[named.index(max(named)) :] if lines else []


def _headings(table: Table, given: Sequence[str]) -> list[str]:
    """The table's own spelling of each heading, or "" for a column that has none."""
    known = (table.heading, *table.columns)
    spelt = [folded(each) for each in given]
    if folded(table.heading) not in spelt:
        if "name" in spelt and "name" not in table.columns:
            spelt[spelt.index("name")] = table.heading
        elif not spelt[0]:
            spelt[0] = table.heading
        else:
            raise InputError(
                f"{table.id} needs a column headed {table.heading!r} or 'name', "
                f"but the headings are {', '.join(map(repr, given))}."
            )
    remarks = set(REMARKS) - set(map(folded, known))
    headings = [
        IGNORED if each in remarks else each and match(f"column of {table.id}:", each, known)
        for each in spelt
    ]
    for heading in filter(None, headings):
        if heading != IGNORED and headings.count(heading) > 1:
            raise InputError(f"The column {heading!r} is there twice.")
    return headings


def _by_heading(headings: Sequence[str], line: Sequence[str]) -> dict[str, str]:
    if sum(map(bool, line)) > 1 and any(headings[len(line) :]):
        raise InputError(
            f"there are {len(line)} cells for {len(headings)} headings. Give each a cell, even if blank."
        )
    texts = {}
    for place, text in enumerate(each.strip() for each in line):
        if place < len(headings) and headings[place]:
            texts[headings[place]] = text
        elif text:
            raise InputError(f"{text!r} is under no heading. Put quotes around a cell that holds a comma.")
    return texts


def _check_is_an_entry(book: Table, name: Any, headings: Sequence[str], texts: dict[str, str]) -> None:
    figures = (
        text
        for heading, text in texts.items()
        if heading != IGNORED and not _holds_dates(book, heading, text)
    )
    if damage := damage_in(figures):
        raise InputError(damage)
    if is_a_sum(str(name)):
        raise InputError(f"{name!r} looks like a sum of the other rows. Delete the row, or rename it.")
    if sum(map(bool, texts.values())) == 1 and sum(map(bool, headings)) > 2 and name not in book:
        raise InputError(
            f"{name!r} has no figures, so it may be a note. Delete the row, or give it a figure."
        )


def _holds_dates(book: Table, column: str, text: str) -> bool:
    return is_a_date(text) and any(is_a_date(str(row.cells.get(column))) for row in book)


def _row(book: Table, name: Any, columns: Sequence[str], texts: dict[str, str]) -> Row:
    cells, stand_ins, left_out = {}, set(), set()
    for column in columns:
        marked = texts.get(column, "")
        if text := marked.removesuffix(STAND_IN_MARK):
            cells[column] = read_cell(book, name, column, text)
        elif not marked and column in book.spec.blank_means:
            cells[column] = book.spec.blank_means[column]
        else:
            cells[column] = None
            if not _may_be_blank(book, column, guessed=bool(marked)):
                left_out.add(column)
        if text != marked and column not in left_out:
            stand_ins.add(column)
    return Row(book.id, name, cells, frozenset(stand_ins), frozenset(left_out))


def _may_be_blank(book: Table, column: str, guessed: bool) -> bool:
    """Whether the book itself has such a blank in this column, so that its rules expect one."""
    return any(row.cells.get(column) is None and (guessed or column not in row.stand_ins) for row in book)
