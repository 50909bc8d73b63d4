"""A panel's set-up as Python source that needs nothing from the running kernel."""

import pprint
import re
from collections.abc import Mapping
from contextlib import suppress

from workbench.board.own_table import table_in
from workbench.engine import Row, Ruleset, Table
from workbench.engine.errors import WorkbenchError
from workbench.engine.ruleset.tables import STAND_IN_MARK, plain_cell
from workbench.engine.wording import describe
from workbench.engine.writing.kinds import plain
from workbench.files.combat_tables import CombatTable
from workbench.files.table_reading import read_table

LINE = 100


def literal(value: object) -> str:
    return pprint.pformat(plain(value), width=LINE - 8, compact=True, sort_dicts=False)


def call_source(function: str, *arguments: str, named: Mapping[str, str]) -> str:
    """A call on one line if it fits, and otherwise with an argument a line."""
    parts = [*arguments, *(f"{name}={source}" for name, source in named.items())]
    on_one_line = f"{function}({', '.join(parts)})"
    if len(on_one_line) <= LINE and "\n" not in on_one_line:
        return on_one_line
    return f"{function}(\n" + "".join("    " + part.replace("\n", "\n    ") + ",\n" for part in parts) + ")"


def ruleset_source(rules: Ruleset) -> str:
    """An expression for the ruleset. Rules written in code are named, so they must be defined first."""
    if table := table_in(rules):
        return _table_source(table)
    folder = rules.game.data
    source = f"wb.load_game({str(folder)!r})" if folder else f"wb.ruleset({rules.game.name!r})"
    if not rules.is_variant:
        return source
    tables = dict(rules.changes.tables)
    marked = {name: _marked_rows(table) for name, table in tables.items()}
    if marked := {name: rows for name, rows in marked.items() if rows}:
        # Only `add_rows` can say that a cell is a stand-in, or may stay blank.
        frames = ", ".join(f"{name!r}: {_frame(tables[name], rows)}" for name, rows in marked.items())
        source += call_source(".variant", repr(rules.name), named={"add_rows": f"{{{frames}}}"})
    shapes = {name: _with_rows_added(rules.game.table(name), marked.get(name, [])) for name in tables}
    whole = {name: _frame(table) for name, table in tables.items() if _shape(table) != shapes[name]}
    if whole:
        frames = ", ".join(f"{name!r}: {frame}" for name, frame in whole.items())
        source += call_source(".variant", repr(rules.name), named={"tables": f"{{{frames}}}"})
    named = {
        "settings": literal(dict(rules.changes.settings)) if rules.changes.settings else "",
        "tables": pprint.pformat({name: _cells(each) for name, each in tables.items()}) if tables else "",
        "rules": f"[{names}]"
        if (names := ", ".join(d.function.__name__ for d in rules.changes.rules.values()))
        else "",
    }
    return source + call_source(".variant", repr(rules.name), named={k: v for k, v in named.items() if v})


def game_source(rules: Ruleset) -> str:
    """A panel's first argument."""
    has_a_name = not (rules.is_variant or table_in(rules) or rules.game.data)
    return repr(rules.game.name) if has_a_name else ruleset_source(rules)


def _table_source(table: CombatTable) -> str:
    text = "\n".join(map(repr, table.as_pasted().splitlines(keepends=True)))
    named = {"columns": repr(table.kind), "match_case": "True"}
    with suppress(WorkbenchError):
        named = {} if read_table(table.as_pasted()) == table else named
    return call_source("wb.read_table", text, named=named)


def _marked_rows(table: Table) -> list[Row]:
    return [
        row
        for row in table
        if row.left_out or any((row.name, each) in table.entered for each in row.stand_ins)
    ]


def _shape(table: Table) -> tuple[object, ...]:
    return table.columns, *(row.name for row in table)


def _with_rows_added(book: Table, rows: list[Row]) -> tuple[object, ...]:
    return *_shape(book), *(row.name for row in rows if row.name not in book)


def _frame(table: Table, marked: list[Row] | None = None) -> str:
    def cell(row: Row, column: str) -> object:
        value = plain_cell(row.cells[column])
        if not marked or column not in row.stand_ins:
            return value
        return f"{describe(value) if isinstance(value, bool) else value}{STAND_IN_MARK}"

    rows = [[row.name, *(cell(row, column) for column in table.columns)] for row in marked or table]
    return call_source(
        "pd.DataFrame", literal(rows), named={"columns": repr([table.heading, *table.columns])}
    )


def _cells(table: Table) -> dict[tuple[object, str], object]:
    marked = {row.name for row in _marked_rows(table)}
    entered = ((row, column) for row, column in table.entered if row not in marked)
    return {(row, column): plain_cell(table.row(row).cells[column]) for row, column in entered}


def with_imports(source: str, panel: str = "") -> str:
    imports = [
        "import pandas as pd" * ("pd.DataFrame(" in source),
        "import workbench as wb" * bool(re.search(r"\bwb\.\w+[(.]", source)),
        panel and f"from workbench.panels import {panel}",
    ]
    return "\n\n".join(filter(None, ["\n".join(filter(None, imports)), source]))
