"""A panel of words and buttons, for any game, whatever its board."""

from collections.abc import Callable
from typing import Any

from bokeh.models import LayoutDOM

from workbench.games import GAMES, ruleset
from workbench.panels.controls import button
from workbench.panels.panel import Panel, Subject


class TextPanel(Panel):
    """It has no picture. Without a game, it opens on the first."""

    _gives_book_figure = _has_undo_buttons = False

    def __init__(self, game: Subject = "", /, **inputs: Any) -> None:
        super().__init__(GAMES[0] if game == "" else game, **inputs)

    def _lay_out(self) -> None:
        super()._lay_out()
        self._games = list(map(ruleset, GAMES))
        self._picker.layout.display, self._picture.layout.display = None, "none"

    def _start(self, same_game: bool) -> LayoutDOM:
        blank: LayoutDOM = self._picture.root
        return blank

    def _button(self, text: str, action: Callable[[], object], tooltip: str = "") -> Any:
        return button(text, self._callback(action), tooltip)

    def _callback(self, action: Callable[..., object]) -> Callable[..., None]:
        """The action for a widget to call, so that a refusal shows in the panel."""

        def act(*arguments: Any) -> None:
            with self._reporting():
                action(*arguments)

        return act
