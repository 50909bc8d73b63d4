"""The folded box in which a player pastes or uploads a combat results table."""

from collections.abc import Callable
from typing import Any, get_args

import ipywidgets as widgets

from workbench.charts.as_html import block, small_print, warning
from workbench.engine.errors import InputError, WorkbenchError
from workbench.files.combat_tables import CombatTable
from workbench.files.spreadsheets import MOST_BYTES, Given, read_cells
from workbench.files.table_labels import ColumnKind
from workbench.files.table_layout import tables_among
from workbench.files.table_reading import MOST_LINES, read_table
from workbench.panels.controls import button, styled
from workbench.panels.echo import mirror, on_edit
from workbench.panels.upload import Upload

EXAMPLE = "Die  1:2  1:1  2:1\n1-2  AE   AR   DR\n3-4  AR   DR   EX\n5-6  DR   EX   DE"
PASTED = "Pasted table"


class TableBox:
    """`show` is given each table that reads; `showing` gives the one on the chart, if it is a user's."""

    def __init__(
        self, show: Callable[[CombatTable], None], showing: Callable[[], CombatTable | None]
    ) -> None:
        self._show, self._showing = show, showing
        self._uploaded: Given | None = None
        self.text = widgets.Textarea(placeholder=EXAMPLE, rows=6, layout={"width": "100%", "margin": "0"})
        self.upload = Upload(".csv,.tsv,.txt,.md,.xlsx", MOST_BYTES, self._refuse)
        narrow = {"layout": {"width": "165px"}, "style": {"description_width": "initial"}}
        self.die = widgets.Text(
            description="Die", placeholder="d6, d10, 2d6", continuous_update=False, **narrow
        )
        kinds = [("As they look", ""), *((kind.capitalize(), kind) for kind in get_args(ColumnKind))]
        self.columns = widgets.Dropdown(description="Columns", options=kinds, **narrow)
        directions = [("As they look", ""), ("Down the side", "down"), ("Across the top", "across")]
        self.rolls = widgets.Dropdown(description="Rolls", options=directions, **narrow)
        # These two show only when there is a choice.
        self.sheet, self.table = (
            on_edit(
                widgets.Dropdown(description=name, style=narrow["style"], layout={"display": "none"}),
                self._option_changed,
            )
            for name in ("Sheet", "Table")
        )
        self.match_case = widgets.Checkbox(description="Match case", indent=False, layout={"width": "auto"})
        self.read = button("Read the table", self._clicked)
        self.message = widgets.HTML()
        self.upload.observe(self._received, "value")
        for option in (self.die, self.columns, self.rolls, self.match_case):
            option.observe(self._option_changed, "value")
        hint = small_print(
            "Paste cells from a spreadsheet or a forum, or upload CSV, TSV, Markdown or xlsx of up to "
            f"{MOST_BYTES / 1e6:g} MB."
        )
        row = widgets.HBox(
            [
                self.read,
                self.upload,
                self.sheet,
                self.table,
                self.die,
                self.columns,
                self.rolls,
                self.match_case,
            ]
        )
        parts = [widgets.HTML(block(hint)), self.text, styled(row, "wb-row"), self.message]
        self.widget = styled(
            widgets.Accordion([widgets.VBox(parts)], titles=["Use your own table"]), "wb-paste"
        )

    def _clicked(self) -> None:
        if self.text.value.strip():
            self._uploaded = None
        self._read()

    def _option_changed(self, _: Any) -> None:
        if self._source():
            self._read()

    def _received(self, change: Any) -> None:
        if change.new:
            self._read(Given(bytes(change.new[0]["content"]), change.new[0]["name"]))

    def _refuse(self, error: WorkbenchError) -> None:
        self.message.value = block(warning(str(error)))

    def _source(self) -> Given | None:
        if self._uploaded or self.text.value.strip():
            return self._uploaded or Given(self.text.value, PASTED)
        table = self._showing()
        return Given(table.as_pasted(), table.name) if table else None

    def _read(self, upload: Given | None = None) -> None:
        self._uploaded = upload or self._uploaded
        try:
            if not (source := self._source()):
                raise InputError("Paste a table into the box first, or upload one.")
            die, columns = self.die.value.strip() or None, self.columns.value or None
            sheet, title = self._choices(source)
            read = read_table(
                source,
                die=die,
                columns=columns,
                sheet=sheet,
                match_case=self.match_case.value,
                table=title,
                rolls=self.rolls.value or None,
            )
            self._show(read)
        except WorkbenchError as error:
            self._refuse(error)
        else:
            doubts = (note for note in read.notes if note.startswith(("The table names", "Hidden")))
            self.message.value = "".join(block(warning(note)) for note in doubts)

    def _choices(self, source: Given) -> tuple[str | None, str | None]:
        """Offer the file's sheets and that sheet's tables, and give those that are chosen."""
        cells = read_cells(source)
        sheet = _offered(self.sheet, cells.sheets, cells.sheet)
        lines = (read_cells(source, sheet) if sheet and sheet != cells.sheet else cells).lines
        titles = tuple(tables_among(lines[:MOST_LINES]))
        return sheet, _offered(self.table, titles, titles[0])


def _offered(choice: Any, options: tuple[str, ...], usual: str) -> str | None:
    is_a_choice = len(options) > 1
    chosen = choice.value if choice.options == options else usual
    mirror(choice, options=options, value=chosen if chosen in options else None)
    choice.layout.display = None if is_a_choice else "none"
    return str(chosen) if is_a_choice else None
