"""A variant's changes one by one, and the variant without one of them."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from workbench.analysis.compare.dependencies import Part
from workbench.engine import STAND_IN, Row, Ruleset, Table
from workbench.engine.names import in_words
from workbench.engine.ruleset.rulesets import Changes
from workbench.engine.ruleset.table_edits import row_from_cells
from workbench.engine.wording import describe


class Place(NamedTuple):
    """A setting, a rule or a table; in a table, perhaps one row, and in that perhaps one cell."""

    part: Part
    row: Any = None
    column: str | None = None


def changes_of(rules: Ruleset) -> dict[Place, str]:
    contents, found = rules.game.contents, {}
    for name, value in rules.changes.settings.items():
        found[Place(Part("setting", name))] = (
            f"{in_words(name)}: {_move(contents.settings[name].default, value)}"
        )
    for name, table in rules.changes.tables.items():
        found.update(_in_table(rules.game.table(name), table))
    for name in rules.changes.rules:
        how = "replaced" if name in contents.rules else "added"
        found[Place(Part("rule", name))] = f"The rule {name} is {how} in code"
    return found


def _move(before: object, after: object) -> str:
    return f"{describe(after)} confirmed" if before == after else f"{describe(before)} → {describe(after)}"


def _in_table(book: Table, table: Table) -> Iterator[tuple[Place, str]]:
    part = Part("table", book.name)
    kept = [row.name for row in table if row.name in book]
    if table.columns != book.columns or kept != [row.name for row in book]:
        gone = [str(row) for row in book if row.name not in table]
        is_one_row = len(gone) == 1 and table.columns == book.columns
        how = f"the row {gone[0]} is removed" if is_one_row else "other rows or columns"
        yield Place(part), f"Table {book.name}: {how}"
    for row in table:
        if row.name not in book:
            yield Place(part, row.name), f"Table {book.name}: the row {row} is added"
            continue
        for column, before in book.row(row.name).cells.items():
            if (row.name, column) in table.entered:
                move = _move(before, row.cells[column])
                yield Place(part, row.name, column), f"Table {book.name} at {row}, {column}: {move}"


def is_idle(rules: Ruleset, place: Place) -> bool:
    """Whether this only repeats the book. To repeat a stand-in confirms it, which is a change."""
    kind, name = place.part
    if kind == "setting":
        declared = rules.game.contents.settings[name]
        return declared.provenance is not STAND_IN and declared.default == rules.settings[name]
    if place.column is None:
        return False
    rows = rules.game.table(name).row(place.row), rules.changes.tables[name].row(place.row)
    were_guesses = {place.column in row.stand_ins for row in rows}
    return len(were_guesses) == 1 and rows[0].cells[place.column] == rows[1].cells[place.column]


def without(rules: Ruleset, place: Place) -> Ruleset:
    kind, name = place.part
    shelves: dict[str, Any] = {
        "setting": dict(rules.changes.settings),
        "table": dict(rules.changes.tables),
        "rule": dict(rules.changes.rules),
    }
    changed = shelves[kind].pop(name)
    if kind == "table":
        book = rules.game.table(name)
        if any(_in_table(book, restored := _restored(book, changed, place))):
            shelves[kind][name] = restored
    return Ruleset(rules.game, rules.name, Changes(shelves["setting"], shelves["table"], shelves["rule"]))


def _restored(book: Table, table: Table, place: Place) -> Table:
    if place.row is None:
        return _in_the_books_shape(book, table)
    if place.column is None:
        rows = tuple(row for row in table if row.name != place.row)
        entered = frozenset(each for each in table.entered if each[0] != place.row)
        return replace(table, rows=rows, entered=entered) if rows else book
    entered = table.entered - {(place.row, place.column)}
    rows = tuple(
        _entered_over_book(book, table.columns, row, entered) if row.name == place.row else row
        for row in table
    )
    return replace(table, rows=rows, entered=entered)


def _in_the_books_shape(book: Table, table: Table) -> Table:
    """Edited cells stay, and so do added rows that have every column of the book's."""
    fits = set(book.columns) <= set(table.columns)
    added = [row for row in table if row.name not in book and fits]
    names = {row.name for row in (*book, *added)}
    entered = frozenset(each for each in table.entered if each[0] in names and each[1] in book.columns)
    rows = [*(table.row(row.name) if row.name in table else row for row in book), *added]
    restored = tuple(_entered_over_book(book, book.columns, row, entered) for row in rows)
    return replace(book, rows=restored, entered=entered)


def _entered_over_book(
    book: Table, columns: tuple[str, ...], row: Row, entered: frozenset[tuple[Any, str]]
) -> Row:
    """The row's entered cells, and the book's in the other columns."""
    printed = book.row(row.name) if row.name in book else row
    givers = {
        column: printed if column in printed.cells and (row.name, column) not in entered else row
        for column in columns
    }
    return row_from_cells(book, row.name, givers)
