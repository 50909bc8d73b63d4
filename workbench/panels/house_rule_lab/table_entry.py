"""Entering a rulebook's table without code: a row at a time, or all at once from a paste or a spreadsheet."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets

from workbench.charts.as_html import block, small_print
from workbench.engine import Ruleset, Table
from workbench.engine.errors import InputError, WorkbenchError
from workbench.engine.names import folded, in_words
from workbench.engine.ruleset.allowances import check_cells
from workbench.engine.ruleset.table_edits import edited, with_rows
from workbench.engine.ruleset.tables import STAND_IN_MARK
from workbench.files.added_rows import with_rows_merged
from workbench.files.spreadsheets import MOST_BYTES, Given
from workbench.files.table_reading import read_table
from workbench.panels.controls import button, styled
from workbench.panels.echo import mirror, on_edit
from workbench.panels.house_rule_lab.editor import cell_text
from workbench.panels.upload import Upload

if TYPE_CHECKING:
    from workbench.panels.house_rule_lab.lab import HouseRuleLab

_HINT = (
    "Paste rows under their headings, or upload a spreadsheet. A new name adds a row. Rows and columns "
    "that you leave out stay as they are. A figure that ends in ? counts as a guess."
)


class TableEntry:
    """It works on the table that is open in the lab's editor."""

    def __init__(self, lab: "HouseRuleLab") -> None:
        self._lab = lab
        self._row = widgets.Dropdown(description="Row")
        self._name = widgets.Text(placeholder="New row's name")
        copy = self._button("Add a copy", self._copy_row, "Add a row with these figures, to edit")
        remove = self._button("Remove row", self._remove_row, "Take this row out of the table")
        self._text = widgets.Textarea(rows=5, placeholder="Paste here")
        tools = [
            self._button("Enter these rows", self._enter_paste),
            on_edit(Upload(".csv,.tsv,.txt,.md,.xlsx", MOST_BYTES, lab._report), self._uploaded),
            self._button("Show as text", self._show_as_text, "To edit here, or to copy into a spreadsheet"),
        ]
        parts = [
            styled(widgets.HBox([self._row, remove, self._name, copy]), "wb-row"),
            *(widgets.HTML(block(small_print(_HINT))), self._text, styled(widgets.HBox(tools), "wb-row")),
        ]
        titles = ["Add or remove rows, or paste a table"]
        self.widget = styled(widgets.Accordion([widgets.VBox(parts)], titles=titles), "wb-entry")

    def show(self, table: Table) -> None:
        names, chosen = [str(row) for row in table], self._row.value
        options = tuple((in_words(name), name) for name in names)
        mirror(self._row, options=options, value=chosen if chosen in names else names[0])

    def _button(self, text: str, action: Callable[[], None], tooltip: str = "") -> widgets.Button:
        return button(text, lambda: self._lab._guarded(action), tooltip)

    @property
    def _tables(self) -> tuple[Table, Table]:
        """The book's, and the one in force."""
        rules, name = self._lab.rules, self._lab._table
        return rules.game.table(name), rules.table(name)

    def _copy_row(self) -> None:
        _, table = self._tables
        name = self._name.value.strip()
        if not name:
            raise InputError("Type the new row's name first.")
        if folded(name) in (folded(str(row)) for row in table):
            raise InputError(f"There is already a row called {name!r}.")
        _, cells = _lines(table)[1 + table.rows.index(table.row(self._row.value))].split("\t", 1)
        self._enter(Given(f"{_lines(table)[0]}\n{_field(name)}\t{cells}", "The new row"))
        self._name.value = ""

    def _remove_row(self) -> None:
        book, table = self._tables
        kept = [[row.name, *row.cells.values()] for row in table if str(row) != self._row.value]
        self._put(with_rows(book, table, table.columns, kept))

    def _show_as_text(self) -> None:
        self._text.value = "\n".join(_lines(self._tables[1]))

    def _enter_paste(self) -> None:
        if not self._text.value.strip():
            raise InputError("Paste a table into the box first, or upload one.")
        self._enter(Given(self._text.value))

    def _uploaded(self, files: Any) -> None:
        if files:
            self._lab._guarded(lambda: self._enter(Given(bytes(files[0]["content"]), files[0]["name"])))

    def _enter(self, given: Given) -> None:
        book, table = self._tables
        try:
            entered = with_rows_merged(book, table, given)
        except WorkbenchError as refusal:
            # A table of results may be printed in many ways, and with other columns than ours.
            try:
                fitted = read_table(given) if isinstance(book.spec.holds, type) else None
            except WorkbenchError:
                fitted = None
            if fitted is None:
                raise refusal from None
            entered = edited(book, table, fitted)
        self._put(entered)

    def _put(self, table: Table) -> None:
        rules = self._lab.rules
        changes = replace(rules.changes, tables={**rules.changes.tables, table.name: table})
        check_cells(rules, variant := Ruleset(rules.game, rules.name, changes))
        self._lab._take_changes(variant)


def _lines(table: Table) -> list[str]:
    body = (
        [
            str(row),
            *(cell_text(cell) + STAND_IN_MARK * (name in row.stand_ins) for name, cell in row.cells.items()),
        ]
        for row in table
    )
    return ["\t".join(map(_field, line)) for line in (map(in_words, (table.heading, *table.columns)), *body)]


def _field(text: str) -> str:
    return '"{}"'.format(text.replace('"', '""')) if {*text} & {*'"\t\n'} else text
