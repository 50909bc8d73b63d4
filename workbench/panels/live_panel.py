"""A panel whose handout can keep some of its controls live."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from workbench.charts.as_html import small_print
from workbench.engine.paths import PathLike
from workbench.engine.solving.cache import one_question
from workbench.engine.solving.provenance import watching
from workbench.engine.writing.compound_kinds import Parameter
from workbench.panels.answer import sources_html
from workbench.panels.controls import styled
from workbench.panels.echo import mirror
from workbench.panels.handout.live import MOST_CASES, MOST_CONTROLS, Live, controls_of, live_html
from workbench.panels.handout.page import write_pages
from workbench.panels.panel import Panel


class LivePanel(Panel):
    def _case(self, changed: Mapping[str, Any]) -> str:
        """The answer as HTML with no script, if some inputs had these checked values."""
        raise NotImplementedError

    def _about_cases(self) -> str:
        """HTML that holds for every case."""
        return ""

    def _may_stay_live(self) -> dict[str, Parameter]:
        return {name: each for name, each in self._known.items() if self._has_control(name)}

    def handout(self, path: PathLike, live: Live = ()) -> Path:
        """Write what the panel shows as one HTML file, which opens with no Python and no network.

        `live` names up to three inputs that the reader can still change. As a dict it gives their values.
        """
        return write_pages(path, self._pages_with(live))

    @property
    def _chosen_live(self) -> list[str]:
        return [picker.value for picker in self._live_pickers if picker.value]

    def _handout_pages(self) -> dict[str, str]:
        return self._pages_with(self._chosen_live)

    def _pages_with(self, live: Live) -> dict[str, str]:
        from workbench.panels.handout.panel_page import live_page  # It imports the panels.

        if not live:
            return super()._handout_pages()
        self._follower.catch_up()
        controls = controls_of(live, self._may_stay_live(), self._inputs, self.rules)
        with one_question(), watching() as reads:
            moving = live_html(controls, self._case)
        names = [control.parameter.name for control in controls]
        return {"": live_page(self, moving + self._about_cases(), names, sources_html(self.rules, reads))}

    def _lay_out(self) -> None:
        super()._lay_out()
        self._live_pickers = [widgets.Dropdown(description=f"Control {n + 1}") for n in range(MOST_CONTROLS)]
        advice = f"Choose, and press Handout. Up to {MOST_CASES:,} cases are worked out beforehand."
        box = widgets.VBox([*self._live_pickers, widgets.HTML(small_print(advice))])
        self._live_box = styled(
            widgets.Accordion([box], titles=["Live controls in the handout"]), "wb-live-box"
        )

    def _opened(self, given: Iterable[str]) -> None:
        super()._opened(given)
        self._main.children += (self._live_box,)

    def _show_outcome(self) -> None:
        super()._show_outcome()
        labels = {name: each.label for name, each in self._may_stay_live().items()}
        options = (("None", ""), *((label, name) for name, label in labels.items()))
        for picker in self._live_pickers:
            mirror(picker, options=options, value=picker.value if picker.value in labels else "")
