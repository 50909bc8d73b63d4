"""A game's tables: declared beside the rules that use them, with their figures in data/GAME/NAME.csv."""

import math
import sys
from collections.abc import Iterator, Mapping, Set
from dataclasses import KW_ONLY, dataclass, field
from enum import Enum
from fractions import Fraction
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, cast

from workbench.engine import display
from workbench.engine.errors import FileError, InputError
from workbench.engine.names import match, unknown
from workbench.engine.solving.provenance import Provenance, Read, record_all
from workbench.engine.wording import describe
from workbench.engine.writing.kinds import Amount, Choice, Kind, Switch, Text, as_fraction, plain

if TYPE_CHECKING:
    import pandas as pd

STAND_IN_MARK = "?"
Allowance: TypeAlias = "tuple[float | None, float | None] | Set[Any] | TableSpec"


@dataclass(frozen=True, eq=False)
class TableSpec:
    """Declares a table. The first column of its file names the rows.

    Cells are whole numbers, fractions, yes or no, text, or blank. A cell that ends in "?" is a stand-in.
    `holds` gives an enum, `str` or `Fraction` as the type of every column, or of those that it names.
    `allows` limits what a house rule may enter in a column: a (lowest, highest) pair with None for no
    limit, a set of values, or another table, one of whose rows the cell must name.
    `blank_means` gives the figure for a column that a user's added row leaves blank.
    `supplement_rows` gives the section for each row that the supplement adds to a table of the base game.
    """

    name: str
    summary: str
    _: KW_ONLY
    source: str
    provenance: Provenance = Provenance.SUPPLEMENT
    holds: type | Mapping[str, type] = field(default_factory=dict)
    allows: Mapping[str, Allowance] = field(default_factory=dict)
    blank_means: Mapping[str, Any] = field(default_factory=dict)
    supplement_rows: Mapping[str, str] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    topic: str = ""
    # The declaring module, which gives the default topic: two frames up, past `__init__`.
    module: str = field(default_factory=lambda: sys._getframe(2).f_globals["__name__"], repr=False)

    def kind_of(self, column: str) -> Kind | None:
        holds = self.holds if isinstance(self.holds, type) else self.holds.get(column)
        if holds is None:
            return None
        return Choice(tuple(holds)) if issubclass(holds, Enum) else Text() if holds is str else Amount(holds)


table = TableSpec


_OWN_ATTRIBUTES = ("name", "cells", "stand_ins", "left_out")


class Row:
    """One row of a table. Read a cell as `row.defense` or `row["1-1"]`.

    `left_out` holds the columns for which a user's added row gave no figure. Reading one is an error.
    """

    _hash: int
    # What the reading of a cell records, if anything.
    _reads: dict[str, frozenset[Read]]

    def __init__(
        self,
        table_id: str,
        name: Any,
        cells: Mapping[str, Any],
        stand_ins: frozenset[str],
        left_out: frozenset[str] = frozenset(),
    ) -> None:
        identity = (table_id, name, tuple(cells.items()), stand_ins, left_out)
        vars(self).update(name=name, cells=cells, stand_ins=stand_ins, left_out=left_out)
        reads = {column: frozenset([Read("cell", table_id, True, str(name), column)]) for column in stand_ins}
        vars(self).update(_table_id=table_id, _identity=identity, _hash=hash(identity), _reads=reads)

    def _mark_entered(self, column: str) -> None:
        """Have each reading of this cell recorded, so that a failure can name it."""
        edit = Read("edit", self._table_id, False, str(self.name), column)
        self._reads[column] = self._reads.get(column, frozenset()) | {edit}
        if column not in _OWN_ATTRIBUTES:
            vars(self).pop(column, None)

    def __getitem__(self, column: object) -> Any:
        heading = str(column)
        if heading not in self.cells:
            heading = match(f"column of {self._table_id}:", column, self.cells)
        if heading in self.left_out:
            raise InputError(
                f"This needs the {heading} of {self.name}, which is blank in {self._table_id}. "
                f"Fill in the column {heading!r} for that row."
            )
        if heading in self._reads:
            record_all(self._reads[heading])
        return self.cells[heading]

    def __getattr__(self, column: str) -> Any:
        if column[:1] == "_":
            raise AttributeError(column)
        cell = self[column]
        if column in self.cells and column not in self._reads:
            vars(self)[column] = cell  # Nothing to record, so later readings may skip this method.
        return cell

    def __setattr__(self, name: str, value: object) -> None:
        raise InputError("A row cannot be changed. Make a variant: rules.variant(name, tables=...).")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Row) and (self is other or self._identity == other._identity)

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        return Row, (self._table_id, self.name, dict(self.cells), self.stand_ins, self.left_out)

    def __str__(self) -> str:
        return str(self.name)

    def __repr__(self) -> str:
        return f"<{self.name}: {', '.join(f'{key} {describe(cell)}' for key, cell in self.cells.items())}>"

    # Without this, `__getitem__` would make a row look like a sequence.
    __iter__ = None


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    """A table's figures in one ruleset. `entered` holds the (row, column) cells that a house rule set."""

    id: str
    spec: TableSpec
    source: str
    heading: str
    columns: tuple[str, ...]
    rows: tuple[Row, ...]
    entered: frozenset[tuple[Any, str]] = frozenset()

    @property
    def name(self) -> str:
        return self.spec.name

    @property
    def summary(self) -> str:
        return self.spec.summary

    @property
    def provenance(self) -> Provenance:
        return self.spec.provenance

    def provenance_of(self, row: object) -> Provenance:
        return Provenance.SUPPLEMENT if str(self.row(row)) in self.spec.supplement_rows else self.provenance

    @cached_property
    def _reads(self) -> frozenset[Read]:
        return frozenset([Read("table", self.id)])

    @cached_property
    def _by_name(self) -> dict[str, Row]:
        return {str(row.name): row for row in self.rows}

    def row(self, name: object, what: str = "") -> Row:
        """The row of that name, in any letter case."""
        found = self._by_name.get(str(name))
        return found or self._by_name[match(what or f"row of {self.id}:", str(name), self._by_name)]

    __getitem__ = row

    def cell(self, row: object, column: object) -> Any:
        return self.row(row)[column]

    @cached_property
    def _brackets(self) -> dict[tuple[str | None, float], list[Row]]:
        return {}

    def _in_rising_order(self, column: str | None, blank: float) -> list[Row]:
        """A house rule may have put the rows, or their limits, out of order."""
        if (column, blank) not in self._brackets:
            heading = column if column is None else match(f"column of {self.id}:", column, self.columns)
            limits = {row: row.name if heading is None else row.cells[heading] for row in self.rows}
            self._brackets[column, blank] = sorted(
                self.rows, key=lambda row: blank if isinstance(limits[row], str | None) else limits[row]
            )
        return self._brackets[column, blank]

    def row_from(self, value: float | Fraction, column: str | None = None) -> Row:
        """The row with the greatest `column` (by default its name) up to `value`; failing that, the least."""
        reached, *rest = self._in_rising_order(column, -math.inf)
        for row in rest:
            if value < (row.name if column is None else row[column]):
                break
            reached = row
        return reached

    def row_up_to(self, value: float | Fraction, column: str | None = None) -> Row:
        """The row with the least `column` (by default its name) from `value` up. A blank has no limit."""
        for row in self._in_rising_order(column, math.inf):
            limit = row.name if column is None else row[column]
            if limit is None or value <= limit:
                return row
        raise InputError(f"{describe(value)} is off the end of the table {self.id}.")

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def __contains__(self, name: object) -> bool:
        return str(name) in self._by_name

    def to_frame(self) -> "pd.DataFrame":
        """A copy to edit and pass to `variant(tables=...)`."""
        import pandas as pd

        cells = [[row.cells[column] for column in self.columns] for row in self.rows]
        index = pd.Index([row.name for row in self.rows], name=self.heading)
        return pd.DataFrame(cells, index=index, columns=list(self.columns), dtype=object)

    def as_text(self) -> list[list[str]]:
        """The headings and then each row, with stand-ins marked."""

        def text(row: Row, column: str) -> str:
            cell = row.cells[column]
            written = "" if cell is None else cell if type(cell) is str else describe(cell)
            return written + STAND_IN_MARK * (column in row.stand_ins)

        body = [[str(row.name), *(text(row, column) for column in self.columns)] for row in self.rows]
        return [[self.heading, *self.columns], *body]

    def __repr__(self) -> str:
        return display.as_text(self)

    def _repr_html_(self) -> str:
        return display.as_html(self)


def parse_cell(text: str) -> Any:
    text = text.strip()
    if (amount := as_fraction(text)) is not None:
        return int(amount) if amount.denominator == 1 else amount
    return {"": None, "yes": True, "no": False}.get(text.lower(), text)


@lru_cache(maxsize=1024)
def column_kind(book: Table, column: str) -> Kind | None:
    """What a column holds: as declared, or else as its cells show. None for a mixed column."""
    if declared := book.spec.kind_of(column):
        return declared
    types = {type(row.cells.get(column)) for row in book.rows} - {type(None)}
    if types == {bool}:
        return Switch()
    if types == {str}:
        return Text()
    return Amount(Fraction if Fraction in types else int) if types and types <= {int, Fraction} else None


def load_table(spec: TableSpec, game: str, source: str, path: Path, lines: list[list[str]]) -> Table:
    """`lines` are the cells of the file at `path`, headings first."""
    table_id = f"{game}.{spec.name}"
    (heading, *columns), *body = lines
    for column in {*spec.allows, *(() if isinstance(spec.holds, type) else spec.holds)} - {*columns}:
        raise unknown(f"column of {table_id}:", column, columns)
    rows: dict[Any, Row] = {}
    for name, *texts in body:
        key = int(name) if name.lstrip("-").isdecimal() else name
        if len(texts) != len(columns) or key in rows:
            raise FileError(f"{path}: the row {name!r} is repeated, or lacks a cell for each column.")
        cells, stand_ins = {}, set()
        for column, marked in zip(columns, texts, strict=True):
            text, kind = marked.removesuffix(STAND_IN_MARK), spec.kind_of(column)
            cells[column] = (
                kind.read(text, f"{table_id}[{name}, {column}]") if kind and text else parse_cell(text)
            )
            if text != marked or spec.provenance is Provenance.STAND_IN:
                stand_ins.add(column)
        rows[key] = Row(table_id, key, cells, frozenset(stand_ins))
    return Table(table_id, spec, source, heading, tuple(columns), tuple(rows.values()))


def plain_cell(cell: object) -> Any:
    return "" if cell is None else plain(cell)


def named_row(name: str) -> Row:
    """The default of a `Row` input. The engine looks the name up in the ruleset at hand."""
    return cast(Row, name)
