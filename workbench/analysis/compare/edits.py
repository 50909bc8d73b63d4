"""What differs between the settings, tables and rules of two rulesets."""

from collections.abc import Iterator
from typing import NamedTuple

from workbench.analysis.compare.dependencies import Part
from workbench.engine import Ruleset, Table
from workbench.engine.wording import describe


class Edit(NamedTuple):
    part: Part
    text: str
    row: str = ""


def edits_between(a: Ruleset, b: Ruleset) -> list[Edit]:
    edits = [
        Edit(Part("setting", name), f"{name}: {describe(a.settings[name])} becomes {describe(value)}")
        for name, value in b.settings.items()
        if value != a.settings[name]
    ]
    for name in {**a.changes.tables, **b.changes.tables}:
        edits += _table_edits(a[name], b[name])
    for name in {**a.changes.rules, **b.changes.rules}:
        before, after = a.rules.get(name), b.rules.get(name)
        if before is None or after is None or before.definition != after.definition:
            how = "added" if before is None else "removed" if after is None else "replaced"
            edits.append(Edit(Part("rule", name), f"The rule {name} is {how}"))
    return edits


def _table_edits(a: Table, b: Table) -> Iterator[Edit]:
    part = Part("table", a.name)
    for table, other, how in ((a, b, "removed"), (b, a, "added")):
        for column in table.columns:
            if column not in other.columns:
                yield Edit(part, f"{a.name}: the column {column} is {how}")
        for row in table:
            if row.name not in other:
                yield Edit(part, f"{a.name}: the row {row} is {how}", str(row))
    for row in (row for row in a if row.name in b):
        for column, cell in b.row(row.name).cells.items():
            if column in row.cells and cell != row.cells[column]:
                change = f"{describe(row.cells[column])} becomes {describe(cell)}"
                yield Edit(part, f"{a.name} at {row}, {column}: {change}", str(row))
    shared = [[row.name for row in table if row.name in other] for table, other in ((a, b), (b, a))]
    if shared[0] != shared[1]:
        yield Edit(part, f"{a.name}: the rows are in another order")
