"""The row of controls that chooses what the picture shows."""

from collections.abc import Callable, Mapping
from functools import partial
from html import escape
from typing import Any

import ipywidgets as widgets

from workbench.charts.as_html import block
from workbench.panels.controls import button, styled
from workbench.panels.echo import mirror, on_edit

VIEWS = {"table": "Table", "dice": "Die faces", "curve": "Curve"}
BOOK = "book"


class ViewTools:
    """They only mirror the panel. `edited` is given the name of a view option and its new value."""

    def __init__(self, edited: Callable[[str, Any], None], pin: Callable[[], None]) -> None:
        options = [(label, view) for view, label in VIEWS.items()]
        self._view = styled(widgets.ToggleButtons(options=options), "wb-choices")
        self._over = widgets.Dropdown(description="over", style={"description_width": "initial"})
        self._over.layout.width = "170px"
        self._book = widgets.Checkbox(description="Beside the book", indent=False, layout={"width": "auto"})
        self._pin = button("", pin, "Keep this set-up to compare with, then change anything, even the game")
        self._hint = styled(widgets.HTML(), "wb-hint")
        self.widgets = [self._view, self._over, self._pin, self._book, self._hint]

        on_edit(self._view, partial(edited, "view"))
        on_edit(self._over, partial(edited, "over"))
        on_edit(self._book, lambda ticked: edited("beside", BOOK if ticked else None))

    def show(self, view: str, over: str, labels: Mapping[str, str], pinned: bool, book: bool | None) -> None:
        """`book` is None where the rules are the book's already."""
        mirror(self._view, value=view)
        mirror(self._over, options=tuple((label, name) for name, label in labels.items()), value=over or None)
        mirror(self._book, value=bool(book))
        self._pin.description = "Unpin" if pinned else "Pin to compare"
        self._over.layout.display = None if view == "curve" else "none"
        self._book.layout.display = "none" if book is None else None

    def hint(self, text: str) -> None:
        self._hint.value = block(escape(text))
