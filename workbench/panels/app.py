"""The page that `workbench app` serves: a tab for each panel."""

from html import escape
from typing import Any

import ipywidgets as widgets

from workbench import panels
from workbench.charts.as_html import block
from workbench.panels.failures import failures_are_raised

# Each tab's panel, and the game that it opens on.
TABS = {
    "Combat results": ("CrtChart", "ogre"),
    "Templates": ("TemplatePlacement", "gear_krieg"),
    "Detection": ("DetectionCalculator", "gear_krieg"),
    "Minefields": ("MinefieldBuilder", "gear_krieg"),
    "House rules": ("HouseRuleLab", "ogre"),
    "What if": ("WhatIf", "ogre"),
    "Rules": ("RuleBrowser", "ogre"),
    "Quiz": ("Quiz", "ogre"),
}


class App(widgets.Tab):
    """A panel is built when its tab is first opened, so that the page is quick to load."""

    def __init__(self) -> None:
        super().__init__([widgets.VBox([widgets.HTML("Opening…")]) for _ in TABS], titles=list(TABS))
        self._built: set[int] = set()
        self.observe(self._build, "selected_index")
        self._build()

    def _build(self, _: Any = None) -> None:
        if (place := self.selected_index) is None or place in self._built:
            return
        name, game = TABS[self.titles[place]]
        holder = self.children[place]
        try:
            holder.children = [getattr(panels, name)(game)]
        except Exception as error:
            holder.children[0].value = block(escape(f"This panel cannot open: {error}"))
            if failures_are_raised():
                raise
        else:
            self._built.add(place)
