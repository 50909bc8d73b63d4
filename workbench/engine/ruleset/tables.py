"""A game's tables: declared beside the rules that use them, with their figures in data/GAME/NAME.csv."""

import csv
import sys
from collections.abc import Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, field
from enum import Enum
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from workbench.engine import display
from workbench.engine.errors import FileError, InputError
from workbench.engine.names import match, unknown
from workbench.engine.solving.provenance import Provenance, Read, record
from workbench.engine.wording import describe
from workbench.engine.writing.kinds import Amount, Choice, Kind, Switch, Text, as_fraction, plain

if TYPE_CHECKING:
    import pandas as pd

STAND_IN_MARK = "?"


@dataclass(frozen=True, eq=False)
class TableSpec:
    """Declares a table. The first column of its file names the rows.

    Cells are whole numbers, fractions, yes or no, text, or blank. A cell that ends in "?" is a stand-in.
    `holds` gives an enum, `str` or `Fraction` as the type of every column, or of those that it names.
    `blank_means` gives the figure for a column that a user's added row leaves blank.
    """

    name: str
    summary: str
    _: KW_ONLY
    source: str
    provenance: Provenance = Provenance.SUPPLEMENT
    holds: type | Mapping[str, type] = field(default_factory=dict)
    blank_means: Mapping[str, Any] = field(default_factory=dict)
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


class Row:
    """One row of a table. Read a cell as `row.defense` or `row["1-1"]`.

    `left_out` holds the columns for which a user's added row gave no figure. Reading one is an error.
    """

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
        vars(self).update(_table_id=table_id, _identity=identity, _hash=hash(identity))

    def __getitem__(self, column: object) -> Any:
        heading = str(column)
        if heading not in self.cells:
            heading = match(f"column of {self._table_id}:", column, self.cells)
        if heading in self.left_out:
            raise InputError(
                f"This needs the {heading} of {self.name}, which is blank in {self._table_id}. "
                f"Fill in the column {heading!r} for that row."
            )
        if heading in self.stand_ins:
            record(Read("cell", self._table_id, True, str(self.name), heading))
        return self.cells[heading]

    def __getattr__(self, column: str) -> Any:
        if column.startswith("_"):
            raise AttributeError(column)
        return self[column]

    def __setattr__(self, name: str, value: object) -> None:
        raise InputError("A row cannot be changed. Make a variant: rules.variant(name, tables=...).")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Row) and self._identity == other._identity

    def __hash__(self) -> int:
        return int(self._hash)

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

    def row_from(self, value: float | Fraction, column: str | None = None) -> Row:
        """The last row whose `column` (by default its name) is at most `value`; failing that, the first."""
        reached = self.rows[0]
        for row in self.rows[1:]:
            if value < (row.name if column is None else row[column]):
                break
            reached = row
        return reached

    def row_up_to(self, value: float | Fraction, column: str | None = None) -> Row:
        """The first row whose `column` (by default its name) is blank or at least `value`."""
        for row in self.rows:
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
            cell = "" if row.cells[column] is None else describe(row.cells[column])
            return cell + STAND_IN_MARK * (column in row.stand_ins)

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


def load_table(spec: TableSpec, game: str, source: str, folder: Path) -> Table:
    path, table_id = folder / f"{spec.name}.csv", f"{game}.{spec.name}"
    try:
        lines = [line for line in csv.reader(path.read_text("utf-8-sig").splitlines()) if line]
    except OSError as error:
        raise FileError(f"Cannot read the table {table_id} from {path}: {error.strerror}.") from None
    (heading, *columns), *body = lines
    for column in () if isinstance(spec.holds, type) else spec.holds.keys() - columns:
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
