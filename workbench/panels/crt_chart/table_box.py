"""The folded box in which a player pastes or uploads a combat results table."""

from collections.abc import Callable
from typing import Any, get_args

import ipywidgets as widgets

from workbench.charts.as_html import block, small_print, warning
from workbench.engine.errors import InputError, WorkbenchError
from workbench.files.combat_tables import CombatTable
from workbench.files.spreadsheets import FEW_VALUES, MOST_BYTES, Given, read_cells
from workbench.files.table_labels import ColumnKind
from workbench.files.table_reading import read_table, tables_in
from workbench.panels.controls import button, styled
from workbench.panels.echo import mirror, on_edit
from workbench.panels.failures import in_plain_words
from workbench.panels.upload import Upload

EXAMPLE = "Die  1:2  1:1  2:1\n1-2  AE   AR   DR\n3-4  AR   DR   EX\n5-6  DR   EX   DE"
PASTED = "Pasted table"
MOST_NOTES = 8
# How the notes start that may mean a wrong reading.
_DOUBTS = ("The table names", "Hidden", "Check this")


class TableBox:
    """`show` is given each table that reads; `showing` gives the one on the chart, if it is a user's."""

    def __init__(
        self, show: Callable[[CombatTable], None], showing: Callable[[], CombatTable | None]
    ) -> None:
        self._show, self._showing = show, showing
        self._uploaded: Given | None = None
        self._options_are_for: Given | None = None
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
            on_edit(option, self._option_changed)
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

    def take(self, upload: Given) -> bool:
        """Read a file that came by another way, with the box open for any question. Says whether it read."""
        self.widget.selected_index = 0
        for option in (self.die, self.columns, self.rolls):
            mirror(option, value="")
        return self._read(upload)

    def _clicked(self) -> None:
        if self.text.value.strip():
            self._uploaded = None
        self._read()

    def _option_changed(self, _: Any) -> None:
        if source := self._source():
            self._options_are_for = source
            self._read()

    def _received(self, change: Any) -> None:
        if change.new:
            self._read(Given(bytes(change.new[0]["content"]), change.new[0]["name"]))

    def _refuse(self, error: WorkbenchError, *doubts: str) -> None:
        self.message.value = block(*map(warning, (in_plain_words(error), *doubts)))

    def _source(self) -> Given | None:
        if self._uploaded or self.text.value.strip():
            return self._uploaded or Given(self.text.value, PASTED)
        table = self._showing()
        return Given(table.as_pasted(), table.name) if table else None

    def _read(self, upload: Given | None = None) -> bool:
        self._uploaded = upload or self._uploaded
        if not (source := self._source()):
            self._refuse(InputError("Paste a table into the box first, or upload one."))
            return False
        options = {
            "die": self.die.value.strip() or None,
            "columns": self.columns.value or None,
            "rolls": self.rolls.value or None,
        }
        set_to = ", ".join(f"{name.capitalize()} to {value}" for name, value in options.items() if value)
        is_left_over = set_to and self._options_are_for not in (None, source)
        left_over = [f"Still set from the last table: {set_to}."] if is_left_over else []
        self._options_are_for = self._options_are_for if is_left_over else source
        try:
            sheet, title, choices = self._choices(source)
            read = read_table(source, sheet=sheet, table=title, match_case=self.match_case.value, **options)
            self._show(read)
        except WorkbenchError as error:
            self._refuse(error, *left_over)
            return False
        assumed = f"The table names no die, so {read.die} is assumed. If that is wrong, type it under Die."
        doubts = [*left_over, *choices, *([] if read.die_source else [assumed])]
        doubts += [note for note in read.notes if note.startswith(_DOUBTS)]
        rest = [note for note in read.notes if not note.startswith(_DOUBTS)][1:]
        more = f"And {len(rest) - MOST_NOTES} more notes." if rest[MOST_NOTES:] else ""
        said = "".join([*map(warning, doubts), *map(small_print, [*rest[:MOST_NOTES], more])])
        self.message.value = said and block(said)
        return True

    def _choices(self, source: Given) -> tuple[str | None, str | None, list[str]]:
        """Offer the file's sheets and that sheet's tables. Gives those that are chosen, and says so."""
        cells = read_cells(source, most_values=FEW_VALUES)
        sheet = _offered(self.sheet, cells.sheets, cells.sheet)
        cells = read_cells(source, sheet, FEW_VALUES) if sheet and sheet != cells.sheet else cells
        titles = tuple(tables_in(cells))
        title = _offered(self.table, titles, titles[0])
        said = [
            f"There are {len(choice.options)} {choice.description.lower()}s, and this is {choice.value!r}. "
            f"Choose another under {choice.description}."
            for choice, chosen in ((self.sheet, sheet), (self.table, title))
            if chosen
        ]
        return sheet, title, said


def _offered(choice: Any, options: tuple[str, ...], usual: str) -> str | None:
    is_a_choice = len(options) > 1
    chosen = choice.value if choice.options == options else usual
    mirror(choice, options=options, value=chosen if chosen in options else None)
    choice.layout.display = None if is_a_choice else "none"
    return str(chosen) if is_a_choice else None
