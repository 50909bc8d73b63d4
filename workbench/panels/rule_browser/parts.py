"""The parts of a page that are made afresh for each rule: its live odds, its switches and its links."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from html import escape
from typing import Any

import ipywidgets as widgets

from workbench.analysis.compare.dependencies import Part
from workbench.charts.as_html import block, heading, small_print
from workbench.engine import Ruleset
from workbench.engine.names import in_words
from workbench.engine.solving.provenance import Provenance
from workbench.engine.wording import describe
from workbench.engine.writing.compound_kinds import Parameter
from workbench.panels.controls import Control, button, close_all, control_for, styled
from workbench.panels.rule_panel import RulePanel


def refill(box: Any, children: Sequence[Any]) -> None:
    old, box.children = box.children, children
    for each in old:
        close_all(each)


class LiveOdds(RulePanel):
    """A rule's panel without its title, text and buttons, which the page around it has."""

    _explains_the_rule = False

    def _opened(self, given: Iterable[str]) -> None:
        super()._opened(given)
        self._heading.layout.display = self._copy.layout.display = "none"
        self._first_inputs = self.inputs

    @property
    def changed_inputs(self) -> dict[str, Any]:
        return {name: value for name, value in self.inputs.items() if value != self._first_inputs.get(name)}


class Switches:
    """A control for each setting, beside what it decides. A flip keeps the controls, so a drag goes on."""

    def __init__(self, flipped: Callable[[str, Any], None]) -> None:
        self._flipped = flipped
        self._made_for: object = None
        self._controls: dict[str, Control] = {}
        self.widget = styled(widgets.VBox(), "wb-switches")

    def show(self, rules: Ruleset, values: Mapping[str, Any]) -> None:
        if self._made_for != (rules.game, *values):
            self._made_for, self._controls = (rules.game, *values), {}
            refill(self.widget, [self._row(rules, name) for name in values])
        for name, value in values.items():
            self._controls[name].show(value)

    def _row(self, rules: Ruleset, name: str) -> Any:
        setting = rules.game.contents.settings[name]
        control = control_for(
            Parameter(name, setting.kind, in_words(name)), rules, partial(self._flipped, name)
        )
        self._controls[name] = control
        stands_in = " A stand-in." * (setting.provenance is Provenance.STAND_IN)
        about = small_print(f"Default: {describe(setting.default)}.{stands_in} Section: {setting.source}")
        words = styled(widgets.HTML(block(escape(setting.summary), about)), "wb-main")
        return styled(widgets.HBox([styled(widgets.VBox([control.widget]), "wb-side"), words]), "wb-body")


def link_rows(groups: Mapping[str, Sequence[Part]], follow: Callable[[str], None]) -> list[Any]:
    rows = []
    for title, parts in groups.items():
        links = [
            button(in_words(part.name) + " (table)" * (part.kind == "table"), partial(follow, part.name))
            for part in parts
        ]
        rows.append(widgets.HTML(block(heading(title), small_print("" if links else "Nothing."))))
        rows.append(styled(widgets.HBox(links), "wb-row"))
    return rows
