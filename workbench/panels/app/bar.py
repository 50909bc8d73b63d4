"""The lists that pick the game, the rules, the map and the view; and Undo."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets

from workbench.analysis.playtest.scenario import shipped_scenarios
from workbench.board.finding import find_board
from workbench.engine.names import in_words
from workbench.engine.ruleset.games import opened_games
from workbench.engine.ruleset.rulesets import by_the_book
from workbench.games import GAMES, ruleset
from workbench.panels.controls import styled
from workbench.panels.echo import mirror, on_edit
from workbench.panels.map_panel import MapPanel
from workbench.project.examples import example_maps

if TYPE_CHECKING:
    from workbench.panels.app.page import App

PRESENT_MAP, EXAMPLE, SCENARIO = "present", "example", "scenario"
BOOK, HOUSE, READY = "book", "house", "ready: "


class Bar:
    def __init__(self, app: "App") -> None:
        self._app, self._project = app, app.project
        self._maps_of: object = None
        self._maps: list[tuple[str, tuple[str, str]]] = []
        self._game = self._list("Game", lambda name: setattr(self._project, "rules", name))
        self._rules = self._list("Rules", self._rules_picked)
        self._map = self._list("Map", self._map_picked)
        self._view = self._list("View", lambda view: setattr(self._project, "view", view))
        self._undo = app._button("Undo", self._take_back, "Take back the last thing done, in any tab")
        self._redo = app._button("Redo", self._do_again)
        self.example = app._button(
            "Open this tab's example", self._open_example, "A map and settings that show what this tab does"
        )
        self.example.button_style = "primary"
        self.example.add_class("wb-example")
        parts = [self._game, self._rules, self._map, self._view, self._undo, self._redo]
        self.widget = styled(widgets.HBox(parts), "wb-row")

    def _list(self, label: str, picked: Callable[[Any], str | None]) -> widgets.Dropdown:
        return on_edit(
            widgets.Dropdown(description=label), lambda value: self._app._act(lambda: picked(value))
        )

    def show(self) -> None:
        project, history = self._project, self._project._history
        game, house, holder = project.rules.game, project.house_rules, project._setup.map
        games = {name: ruleset(name).name for name in (*GAMES, *opened_games)} | {game.name: game.title}
        mirror(self._game, options=tuple((title, name) for name, title in games.items()), value=game.name)
        rules = (("Book", BOOK), (house.name if house.is_variant else "Make house rules…", HOUSE))
        ready = ((f"Open: {in_words(name)}", READY + name) for name in game.ready_variants)
        mirror(self._rules, options=(*rules, *ready), value=BOOK if project.by_the_book else HOUSE)
        present = (holder.current.name or "Your map" if holder else "Choose a map", (PRESENT_MAP, ""))
        mirror(self._map, options=(present, *self._maps_on_offer()), index=0)
        views = dict.fromkeys([*(project._views() if holder else ()), project.view])
        mirror(self._view, options=tuple((in_words(view), view) for view in views), value=project.view)
        self._map.disabled, self._view.disabled = not find_board(game), len(views) == 1
        self._undo.disabled = not history.can_undo(project._player)
        self._redo.disabled = not history.can_redo(project._player)
        panel = self._app.panel
        is_elsewhere = (
            isinstance(panel, MapPanel) and not panel._follower.refusal and not panel._is_on_example()
        )
        self.example.layout.display = None if is_elsewhere and not project._player else "none"

    def _maps_on_offer(self) -> list[tuple[str, tuple[str, str]]]:
        if (rules := self._project.rules).game is not self._maps_of:
            self._maps_of = rules.game
            self._maps = [(f"Example: {name}", (EXAMPLE, name)) for name in example_maps(rules)]
            self._maps += [(f"Scenario: {name}", (SCENARIO, name)) for name in shipped_scenarios(rules)]
        return self._maps

    def _rules_picked(self, rules: str) -> str | None:
        if rules.startswith(READY):
            book = by_the_book(self._project.rules.game)
            self._project.rules = ready = book.ready_variant(rules.removeprefix(READY))
            return f"The house rules are now “{ready.name}”. Undo brings back what you had."
        self._project.by_the_book = rules == BOOK
        if rules == HOUSE and not self._project.house_rules.is_variant:
            self._app._go_to("HouseRuleLab")
        return None

    def _map_picked(self, choice: tuple[str, str]) -> None:
        kind, name = choice
        if kind == SCENARIO:
            self._project.scenario = name
        elif kind == EXAMPLE:
            self._project.battlefield = example_maps(self._project.rules)[name].battlefield
            if isinstance(panel := self._app.panel, MapPanel) and panel._is_on_example():
                panel._open_example()

    def _open_example(self) -> None:
        assert isinstance(self._app.panel, MapPanel)
        self._app.panel._open_example()

    def _take_back(self) -> None:
        self._show_place(self._project._history.undo(self._project._player))

    def _do_again(self) -> None:
        self._show_place(self._project._history.redo(self._project._player))

    def _show_place(self, tab: int | None) -> None:
        """Nothing is undone out of sight."""
        if tab is not None:
            self._app.selected_index = tab
