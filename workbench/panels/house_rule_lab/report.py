"""The full comparison, on request, with its Markdown."""

from collections.abc import Callable

import ipywidgets as widgets

from workbench.analysis.compare.comparison import Comparison
from workbench.charts.comparison import as_markdown
from workbench.engine.prose import for_players, without_advice_on_code
from workbench.panels.controls import button, styled
from workbench.panels.house_rule_lab.mirror import Reporting

_INVITATION = "Compare every rule"


def _worded(text: str) -> str:
    return for_players(without_advice_on_code(text))


class Report:
    def __init__(self, compare: Callable[[], object], reporting: Reporting) -> None:
        self._compare, self._reporting = compare, reporting
        self.button = button(
            _INVITATION, self._pressed, "Rank all that your changes move, and warn of surprises"
        )
        self.button.button_style = "primary"
        self._found, self._markdown = widgets.HTML(), widgets.Textarea(rows=8)
        folded = widgets.Accordion([self._markdown], titles=["As Markdown, to paste in a forum"])
        self.widget = styled(widgets.VBox([self._found, folded]), "wb-report")
        self.show(None)

    def _pressed(self) -> None:
        self.button.description, self.button.disabled = "Comparing, for up to 10 s…", True
        try:
            with self._reporting():
                self._compare()
        finally:
            self.button.description, self.button.disabled = _INVITATION, False

    def show(self, comparison: Comparison | None) -> None:
        self._found.value = comparison._repr_html_() if comparison else ""
        self._markdown.value = as_markdown(comparison, _worded) if comparison else ""
        self.widget.layout.display = None if comparison else "none"
