"""The box in which a player pastes or uploads an army list, and answers what it cannot tell."""

from collections.abc import Callable, Mapping
from html import escape
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets

from workbench.analysis.forces.armies import UnknownKindsError, in_game_terms, vocabulary
from workbench.charts.as_html import block, small_print, warning
from workbench.engine.errors import InputError, WorkbenchError
from workbench.engine.names import in_words
from workbench.engine.wording import counted
from workbench.files.army_lists import HEADINGS, Army, UnknownColumnsError, army_in
from workbench.files.spreadsheets import FEW_VALUES, MOST_BYTES, Given, read_cells
from workbench.panels.controls import button, close_all, styled
from workbench.panels.echo import mirror, on_edit
from workbench.panels.failures import in_plain_words
from workbench.panels.map_editing.edits import sides_of
from workbench.panels.map_editing.tools import Tool
from workbench.panels.upload import Upload

if TYPE_CHECKING:
    from workbench.panels.map_panel import MapPanel

ADD, PASTED = "Add to the tray", "The list"
_UNANSWERED, _LEAVE_OUT = "Choose…", "Leave it out"


class Questions:
    """A drop-down list for each heading, or each kind, that the reader cannot place."""

    def __init__(self, title: str) -> None:
        self._title = styled(widgets.Label(title, layout={"display": "none"}), "wb-heading")
        self.lists: dict[str, Any] = {}
        self.widget = widgets.VBox([self._title])

    def ask(self, offered: Mapping[str, str], options: Mapping[str, str | None]) -> None:
        """`offered` gives the option at which each list starts."""
        self._options = options
        for name, start in offered.items():
            self.lists[name] = widgets.Dropdown(description=name, options=list(options), value=start)
        self.widget.children = [self._title, *self.lists.values()]
        self._title.layout.display = None

    @property
    def answers(self) -> dict[str, str | None]:
        chosen = {name: choice.value for name, choice in self.lists.items()}
        return {name: self._options[option] for name, option in chosen.items() if option != _UNANSWERED}

    def forget(self) -> None:
        stale, self.lists, self.widget.children = self.lists, {}, [self._title]
        self._title.layout.display = "none"
        for choice in stale.values():
            close_all(choice)


class ArmyBox:
    def __init__(self, panel: "MapPanel") -> None:
        self._panel = panel
        self._uploaded: Given | None = None
        self._made_for: object = None
        self._said_of: object = None
        self.text = widgets.Textarea(rows=6, layout={"width": "100%", "margin": "2px 0"})
        self.side = widgets.Combobox(description="Side", tooltip="For the rows that name no side")
        self.sheet = widgets.Dropdown(description="Sheet", layout={"display": "none"})
        self.upload = Upload(".csv,.tsv,.txt,.md,.xlsx", MOST_BYTES, self._refuse)
        self.columns, self.kinds = Questions("What each column holds"), Questions("What each kind stands for")
        self.message = widgets.HTML()
        self._empty = self._button("Empty tray", panel.empty_tray, "Throw out the units that wait")
        self._gather = self._button("All to tray", panel._return_all, "Take the units off the map")
        self.upload.observe(self._received, "value")
        on_edit(self.text, lambda _: self._drop_upload())
        rows = [self._button(ADD, self._add), self.upload], [self._gather, self._empty]
        adding, clearing = (styled(widgets.HBox(row), "wb-row") for row in rows)
        questions = self.columns.widget, self.kinds.widget
        self.widget = widgets.VBox(
            [self.text, self.side, self.sheet, self.message, *questions, adding, clearing],
            layout={"width": "100%"},
        )
        styled(self.widget, "wb-army")

    def _button(self, text: str, action: Callable[[], object], tooltip: str = "") -> Any:
        return button(text, lambda: self._panel._guarded(action), tooltip)

    def show(self) -> None:
        """A draft does not pass to another game, or to another's view."""
        panel, field = self._panel, self._panel._shown()
        sides = (panel._player,) if panel._player else sides_of(field)
        if self._made_for != (made_for := (panel.rules.game, panel._viewer)):
            self._made_for = made_for
            self._start_again()
            mirror(self.side, value=sides[0])
            kinds = panel._map_edits.pieces.unit_kinds()[:2]
            example = "\n".join(f"{3 - at} {in_words(kind)}" for at, kind in enumerate(kinds))
            self.text.placeholder = f"Paste from a spreadsheet,\nor type lines such as\n{example}"
        if self._said_of is not None and self._said_of != field:
            self.message.value, self._said_of = "", None
        mirror(self.side, options=sides, disabled=bool(panel._player))
        self._empty.disabled = not field.tray
        self._gather.disabled = not any(panel._player in ("", unit.side) for unit in field.units)

    def take(self, upload: Given) -> bool:
        """Says whether its units were added, with no question to ask."""
        self._start_again()
        self._uploaded = upload
        self._add()
        return self._uploaded is None

    def _start_again(self) -> None:
        self._drop_upload()
        mirror(self.text, value="")
        self.columns.forget()
        self.kinds.forget()
        self.message.value = ""

    def _drop_upload(self) -> None:
        self._uploaded, self.sheet.options, self.sheet.layout.display = None, (), "none"

    def _received(self, change: Any) -> None:
        if change.new:
            upload = Given(bytes(change.new[0]["content"]), change.new[0]["name"])
            self._panel._guarded(lambda: self.take(upload))

    def _refuse(self, error: WorkbenchError | str) -> None:
        text = error if isinstance(error, str) else in_plain_words(error)
        self.message.value, self._said_of = block(warning(text)), None

    def _add(self) -> None:
        try:
            army = self._panel.add_army(self._army(), side=self.side.value)
        except (UnknownColumnsError, UnknownKindsError) as question:
            self._refuse(f"{question.complaint} Answer below, then press {ADD}.")
        except WorkbenchError as error:
            self._refuse(error)
        else:
            self._start_again()
            added = counted(sum(row.quantity for row in army.entries), "unit")
            self.message.value = block(escape(f"Added {added}."), *map(small_print, army.notes))
            self._said_of = self._panel._shown()

    def _army(self) -> Army:
        """An answer is taken only if its question was on the screen when the button was pressed."""
        if not (self._uploaded or self.text.value.strip()):
            raise InputError("Paste or type a list into the box first, or upload one.")
        rules = self._panel.rules
        cells = read_cells(self._uploaded or Given(self.text.value, PASTED), self.sheet.value, FEW_VALUES)
        if len(cells.sheets) > 1 and self.sheet.value is None:
            self.sheet.options, self.sheet.value, self.sheet.layout.display = cells.sheets, cells.sheet, None
            raise InputError(f"{cells.name} has {len(cells.sheets)} sheets. Choose one, then press {ADD}.")
        words = vocabulary(rules)
        try:
            army = army_in(cells, words)
            self.columns.forget()
        except UnknownColumnsError as question:
            if list(question.likely) != list(self.columns.lists):
                uses = {in_words(use): use for use in (*HEADINGS, *(words.traits or {}).values())}
                self.columns.forget()
                offered = {
                    name: in_words(use) if use else _LEAVE_OUT for name, use in question.likely.items()
                }
                self.columns.ask(offered, {_LEAVE_OUT: None, **uses})
                raise
            army = army_in(cells, words, self.columns.answers)
        try:
            return in_game_terms(army, rules, self.kinds.answers)
        except UnknownKindsError as question:
            new = {name: kind for name, kind in question.nearest.items() if name not in self.kinds.lists}
            self.kinds.ask(
                {name: in_words(kind) if kind else _UNANSWERED for name, kind in new.items()},
                {_UNANSWERED: None, _LEAVE_OUT: None, **{in_words(kind): kind for kind in words.kinds}},
            )
            raise


class AddArmy(Tool):
    label = "Army"
    hint = "Add a list, then drag its units from the tray on to the map."

    def __init__(self, panel: "MapPanel") -> None:
        super().__init__(panel)
        self.box = ArmyBox(panel)
        self.buttons = [self.box.widget]

    def draw(self) -> None:
        self.box.show()
