"""Several variants of one game as one, with any clash between two of them named."""

import warnings
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any

from workbench.engine.errors import InputError
from workbench.engine.ruleset.rulesets import Changes, Ruleset
from workbench.engine.ruleset.table_edits import row_from_cells
from workbench.engine.ruleset.tables import Row, Table
from workbench.engine.wording import counted, describe

MOST_CLASHES_NAMED = 12


class ClashError(InputError):
    """Two variants that change the same thing in different ways."""


def stacked(variants: Sequence[Ruleset], name: str = "", later_wins: bool = False) -> Ruleset:
    if not variants:
        raise InputError("stack needs at least one variant or house-rule file.")
    game = variants[0].game
    if other := next((each.game for each in variants if each.game is not game), None):
        raise InputError(f"Only variants of one game stack, not those of {game.name} and {other.name}.")
    if clashes := [clash for pair in combinations(variants, 2) for clash in clashes_between(*pair)]:
        more = "; and more" * (len(clashes) > MOST_CLASHES_NAMED)
        report = (
            f"{counted(len(clashes), 'clash', 'clashes')}: {'; '.join(clashes[:MOST_CLASHES_NAMED])}{more}."
        )
        if not later_wins:
            raise ClashError(report)
        warnings.warn(f"{report} The later variant wins.", stacklevel=3)
    return merged(variants, name)


def merged(variants: Sequence[Ruleset], name: str = "") -> Ruleset:
    """Where two clash, the later wins."""
    game, changes = variants[0].game, Changes()
    for each in (variant.changes for variant in variants):
        tables = dict(changes.tables)
        for key, table in each.tables.items():
            tables[key] = _merged_table(game.table(key), tables[key], table) if key in tables else table
        changes = Changes({**changes.settings, **each.settings}, tables, {**changes.rules, **each.rules})
    names = dict.fromkeys(each.name for each in variants if each.is_variant)
    return Ruleset(game, "", changes).variant(name or " + ".join(names) or game.title)


def clashes_between(a: Ruleset, b: Ruleset) -> Iterator[str]:
    def both(what: str, first: object, second: object) -> str:
        return f"{what} is {describe(first)} in {a.name!r} but {describe(second)} in {b.name!r}"

    for name, value in a.changes.settings.items():
        if b.changes.settings.get(name, value) != value:
            yield both(f"the setting {name}", value, b.changes.settings[name])
    for name, first in a.changes.tables.items():
        if second := b.changes.tables.get(name):
            book = a.game.table(name)
            yield from (both(*clash) for clash in _shape_clashes(book, first, second))
            for row, column in sorted(first.entered & second.entered, key=str):
                cells = [table.row(row).cells[column] for table in (first, second)]
                if cells[0] != cells[1]:
                    yield both(f"{name} at {row}, {column}", *cells)
    for name, definition in a.changes.rules.items():
        if b.changes.rules.get(name, definition) != definition:
            yield both(f"the rule {name}", "written one way", "another")


def _row_names(table: Table) -> list[Any]:
    return [row.name for row in table]


def _shape_clashes(book: Table, a: Table, b: Table) -> Iterator[tuple[str, str, str]]:
    if len({book.columns, a.columns, b.columns}) == 3:
        yield f"the list of columns of {book.name}", ", ".join(a.columns), ", ".join(b.columns)
    for editor, other, fates in ((a, b, ("edited", "removed")), (b, a, ("removed", "edited"))):
        for row in sorted({row for row, _ in editor.entered if row in book and row not in other}, key=str):
            yield f"the row {row} of {book.name}", *fates
        for column in sorted({column for _, column in editor.entered} & {*book.columns} - {*other.columns}):
            yield f"the column {column} of {book.name}", *fates
    orders = [
        [name for name in _row_names(each) if name in book and name in a and name in b]
        for each in (book, a, b)
    ]
    if len(set(map(tuple, orders))) == 3:
        yield f"the order of the rows of {book.name}", "one way", "another"


def _merged_table(book: Table, a: Table, b: Table) -> Table:
    """Cell by cell. Where their shapes clash, the later table is taken whole."""
    if any(_shape_clashes(book, a, b)):
        return b
    columns = a.columns if b.columns == book.columns else b.columns
    rows = []
    for name in _merged_order(book, a, b):
        givers = {}
        for column in columns:
            having = [each for each in (b, a) if name in each and column in each.columns]
            giver = next((each for each in having if (name, column) in each.entered), None)
            # A row that one adds has no figure for a column that the other adds.
            blank = Row(book.id, name, {column: None}, frozenset(), frozenset([column]))
            givers[column] = (giver or having[0]).row(name) if having else blank
        rows.append(row_from_cells(book, name, givers))
    if not rows:
        raise InputError(f"Between them, these variants remove every row of {book.id}.")
    entered = frozenset(place for place in a.entered | b.entered if place[1] in columns)
    return replace(b, columns=columns, rows=tuple(rows), entered=entered)


def _merged_order(book: Table, a: Table, b: Table) -> list[Any]:
    """The order of whichever moved the book's rows. The other's new rows follow their neighbours."""
    kept_by_a = [name for name in _row_names(a) if name in book]
    lead, other = (b, a) if kept_by_a == [name for name in _row_names(book) if name in a] else (a, b)
    names, place = _row_names(lead), 0
    for name in _row_names(other):
        if name not in names and name not in book:
            names.insert(place, name)
        if name in names:
            place = names.index(name) + 1
    names = [name for name in names if name not in book or name in other]
    are_brackets = all(type(name) is int for name in names) and all(
        _row_names(each) == sorted(_row_names(each)) for each in (a, b)
    )
    return sorted(names) if are_brackets else names
