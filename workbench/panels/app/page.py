"""The app's tabs, of which only the one in sight is kept up to date."""

import json
import os
from collections.abc import Callable
from html import escape

import ipywidgets as widgets
from traitlets import Int, link

from workbench import load_game, panels
from workbench.charts.as_html import block, warning
from workbench.engine.errors import WorkbenchError
from workbench.panels.app.bar import Bar
from workbench.panels.app.filing import Filing
from workbench.panels.controls import button, close_all, styled
from workbench.panels.failures import failures_are_raised, in_plain_words
from workbench.panels.panel import Panel, Subject
from workbench.project import Project

# Each tab's title, and its panel's name.
TABS = {
    "Combat results": "CrtChart",
    "Forces": "Forces",
    "Templates": "TemplatePlacement",
    "Detection": "DetectionCalculator",
    "Minefields": "MinefieldBuilder",
    "Planner": "CombatPlanner",
    "Playtest": "Playtest",
    "House rules": "HouseRuleLab",
    "What if": "WhatIf",
    "Rules": "RuleBrowser",
    "Reference sheet": "QuickReference",
    "Quiz": "Quiz",
}


class App(widgets.VBox):
    """A panel is built when its tab is first opened, so that the page is quick to load."""

    selected_index = Int(0, allow_none=True)
    titles = tuple(TABS)

    def __init__(self, game: Subject = "ogre") -> None:
        super().__init__()
        self.project = game if isinstance(game, Project) else Project(game)
        self._panels: dict[int, Panel] = {}
        self._notes = [widgets.HTML("Opening…") for _ in TABS]
        self._tabs = widgets.Tab([widgets.VBox([note]) for note in self._notes], titles=self.titles)
        self._status = styled(widgets.HTML(), "wb-status")
        self._offers = styled(widgets.HBox(), "wb-row")
        self._bar, self._filing = Bar(self), Filing(self)
        bar = styled(widgets.HBox([self._bar.widget, self._filing.widget]), "wb-row", "wb-app-bar")
        message = styled(widgets.HBox([self._status, self._offers]), "wb-row")
        self._top = styled(widgets.VBox([bar, self._filing.offer, message, self._bar.example]), "wb-panel")
        self.children = [self._top, self._tabs, self._filing.browser]
        styled(self, "wb-app")
        link((self._tabs, "selected_index"), (self, "selected_index"))
        self.observe(lambda _: self._show_tab(), "selected_index")
        self._said_at = 0
        self._tried_for = self.project.rules
        self.project._history.listeners.append(self._project_changed)
        self._show_tab()

    @property
    def panel(self) -> Panel | None:
        """The one in sight, or None if it cannot show this game."""
        return None if self.selected_index is None else self._panels.get(self.selected_index)

    def close(self) -> None:
        if self.comm is not None:
            self.project._history.listeners.remove(self._project_changed)
            for part in self.children:
                close_all(part)
        super().close()

    def _go_to(self, panel_name: str) -> Panel | None:
        if panel_name not in TABS.values():
            return None
        self.selected_index = list(TABS.values()).index(panel_name)
        return self.panel

    def _show_tab(self) -> None:
        place = self.project._history.place = self.selected_index
        for at, panel in self._panels.items():
            panel._follower.shown = at == place
        self._top.add_class("wb-busy")
        try:
            if self.panel:
                self.panel._follower.catch_up()
            elif place is not None:
                self._build(place)
        finally:
            self._top.remove_class("wb-busy")
        self._bar.show()

    def _build(self, place: int) -> None:
        self._tried_for = self.project.rules
        try:
            self._panels[place] = panel = getattr(panels, list(TABS.values())[place])(self.project)
        except Exception as error:
            self._notes[place].value = block(warning(in_plain_words(error)))
            if failures_are_raised() and not isinstance(error, WorkbenchError):
                raise
        else:
            self._tabs.children[place].children = [panel]
            if isinstance(panel, panels.Forces):
                panel._turn_to_chart = lambda: self._go_to("CrtChart")

    def _project_changed(self) -> None:
        if self.panel is None and self._tried_for != self.project.rules:
            self._show_tab()
        if self._said_at != self.project._history.revision:
            self._say("")
        self._bar.show()
        self._filing.project_changed()

    def _act(self, action: Callable[[], str | None]) -> None:
        """Do what the bar asks as one step, and say what came of it."""
        self._say("")
        self._top.add_class("wb-busy")
        try:
            with self.project._history.step(self.project._player):
                message = action()
        except Exception as error:
            self._status.value = block(warning(in_plain_words(error)))
            if failures_are_raised():
                raise
        else:
            if message:
                self._say(message)
        finally:
            self._top.remove_class("wb-busy")

    def _say(self, text: str, **offers: Callable[[], str | None]) -> None:
        """It stands until the project next changes. Each offer is a button."""
        self._said_at = self.project._history.revision
        self._status.value = block(escape(text)) if text else ""
        stale, self._offers.children = self._offers.children, [self._button(*each) for each in offers.items()]
        for each in stale:
            close_all(each)

    def _button(self, text: str, action: Callable[[], str | None], tooltip: str = "") -> widgets.Button:
        return button(text, lambda: self._act(action), tooltip)


def served_app() -> App:
    """As `workbench app` describes it in the kernel's environment. Buttons keep to the current folder."""
    os.chdir(os.environ["WORKBENCH_APP_FOLDER"])
    own_games = [load_game(folder) for folder in json.loads(os.environ.get("WORKBENCH_APP_GAMES", "[]"))]
    return App(*own_games[:1])
