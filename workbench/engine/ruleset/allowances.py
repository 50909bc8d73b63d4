"""What a column may hold beyond its type, so that a bad cell is refused where it is typed."""

import re
from collections.abc import Collection, Iterator
from fractions import Fraction
from typing import TYPE_CHECKING

from workbench.engine.errors import InputError, UnknownNameError
from workbench.engine.names import match
from workbench.engine.ruleset.tables import Allowance, Table, TableSpec
from workbench.engine.writing.kinds import Amount, Choice

if TYPE_CHECKING:
    from workbench.engine.ruleset.rulesets import Ruleset

# A column named for one of these counts or measures something, unless its own figures say otherwise.
_MEASURE = re.compile(
    "armou?r|attack|cost|count|crew|defen[sc]e|depth|dice|die|factor|figures|inches|kilograms|metres|move|"
    "multiplier|percent|points|radius|range|share|shots|size|speed|squads|tonnes|troopers|turns|width"
)
_ADJUSTMENTS = frozenset(["bonus", "change", "extra", "modifier", "modifiers", "shift", "victory"])


def check_cells(before: "Ruleset", after: "Ruleset") -> None:
    """Refuse a newly entered cell that its column does not allow. What a file brought in is let be."""
    for name, table in after.changes.tables.items():
        if table is (earlier := before._table(name)):
            continue
        book = after.game.table(name)
        for row_name, column in sorted(table.entered, key=str):
            cell = table.row(row_name).cells[column]
            is_known = any(
                row_name in each and each.row(row_name).cells.get(column) == cell for each in (earlier, book)
            )
            if cell is not None and not is_known:
                _check(cell, _allowance(after, book, column), f"{table.id}[{row_name}, {column}]", after)


def _check(cell: object, allowed: "Allowance | None", where: str, rules: "Ruleset") -> None:
    if isinstance(allowed, TableSpec):
        try:
            match("row", str(cell), [str(row) for row in rules._table(allowed.name)])
        except UnknownNameError as error:
            raise InputError(f"{where} must name a row of the table {allowed.name}. {error}") from None
    elif isinstance(allowed, tuple):
        Amount(Fraction, *allowed).read(cell, where)
    elif isinstance(allowed, Collection) and cell not in allowed:
        raise Choice(tuple(sorted(allowed))).refusal(cell, where)


def _allowance(rules: "Ruleset", book: Table, column: str) -> "Allowance | None":
    if column in book.spec.allows:
        return book.spec.allows[column]
    cells = [cell for row in book if (cell := row.cells.get(column)) is not None]
    words = set(column.lower().split("_"))
    if cells and all(type(cell) in (int, Fraction) for cell in cells):
        adjusts = _ADJUSTMENTS & {*words, *book.name.split("_")}
        is_a_measure = any(map(_MEASURE.fullmatch, words)) and not adjusts
        # Figures of 0 and 1 alone may well be modifiers.
        return (0, None) if is_a_measure and min(cells) >= 0 and not set(cells) <= {0, 1} else None
    named = list(_tables_named(rules, book, words, cells)) if cells else []
    return named[0] if len(named) == 1 else None


def _tables_named(rules: "Ruleset", book: Table, words: set[str], cells: list[object]) -> Iterator[TableSpec]:
    """A column "weapon" whose cells are all rows of the table "weapon_stats" refers to it."""
    for name, spec in rules.game.contents.tables.items():
        is_alike = name != book.name and any(part.removesuffix("s") in words for part in name.split("_"))
        if is_alike and all(type(cell) is str and cell in rules.game.table(name) for cell in cells):
            yield spec
