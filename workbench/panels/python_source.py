"""A panel's set-up as Python source that needs nothing from the running kernel."""

import pprint
import re
from collections.abc import Mapping
from contextlib import suppress

from workbench.board.own_table import table_in
from workbench.engine import Ruleset, Table
from workbench.engine.errors import WorkbenchError
from workbench.engine.ruleset.table_edits import is_reshaped
from workbench.engine.ruleset.tables import plain_cell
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
    source = f"wb.ruleset({rules.game.name!r})"
    if not rules.is_variant:
        return source
    tables = rules.changes.tables
    whole = {name: _frame(each) for name, each in tables.items() if is_reshaped(rules.game.table(name), each)}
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
    has_a_name = not rules.is_variant and not table_in(rules)
    return repr(rules.game.name) if has_a_name else ruleset_source(rules)


def _table_source(table: CombatTable) -> str:
    text = "\n".join(map(repr, table.as_pasted().splitlines(keepends=True)))
    named = {"columns": repr(table.kind), "match_case": "True"}
    with suppress(WorkbenchError):
        named = {} if read_table(table.as_pasted()) == table else named
    return call_source("wb.read_table", text, named=named)


def _frame(table: Table) -> str:
    rows = [[row.name, *map(plain_cell, row.cells.values())] for row in table]
    return call_source(
        "pd.DataFrame", literal(rows), named={"columns": repr([table.heading, *table.columns])}
    )


def _cells(table: Table) -> dict[tuple[object, str], object]:
    return {(row, column): plain_cell(table.row(row).cells[column]) for row, column in table.entered}


def with_imports(source: str, panel: str = "") -> str:
    imports = [
        "import pandas as pd" * ("pd.DataFrame(" in source),
        "import workbench as wb" * bool(re.search(r"\bwb\.\w+[(.]", source)),
        panel and f"from workbench.panels import {panel}",
    ]
    return "\n\n".join(filter(None, ["\n".join(filter(None, imports)), source]))
