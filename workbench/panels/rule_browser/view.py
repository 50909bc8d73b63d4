"""The widgets of one page: its words, its tabs, and the section that is open."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets

from workbench.charts.as_html import block
from workbench.engine import Rule, Table
from workbench.engine.names import in_words
from workbench.panels.controls import styled
from workbench.panels.rule_browser import pages
from workbench.panels.rule_browser.choosers import Chooser, shown
from workbench.panels.rule_browser.page import DOUBTS, EXAMPLE, INPUTS, LINKS, ODDS, TABLE, TABLES, Page
from workbench.panels.rule_browser.parts import LiveOdds, Switches, link_rows, refill

if TYPE_CHECKING:
    from workbench.panels.rule_browser.panel import RuleBrowser


class PageView:
    """`guarded` makes an action fit for a widget to call."""

    def __init__(
        self, browser: "RuleBrowser", guarded: Callable[..., Any], button: Callable[..., Any]
    ) -> None:
        self._about = styled(widgets.HTML(), "wb-prose")
        self._words = styled(widgets.HTML(), "wb-section")
        tabs = styled(widgets.ToggleButtons(), "wb-choices")
        self._tabs = Chooser(tabs, guarded(lambda section: browser.show(section)))
        examples = styled(widgets.Dropdown(), "wb-examples")
        self._examples = Chooser(examples, guarded(lambda at: browser.show(EXAMPLE, example=at)))
        self._steppers = [
            button("From the start", browser.rewind, "Take back every die"),
            button("Back a die", lambda: browser.step(-1)),
            button("Next die", browser.step),
            button("To the end", browser.finish, "Show the whole example"),
        ]
        self._stepping = styled(widgets.HBox([*self._steppers, examples]), "wb-row")
        self._switches = Switches(guarded(lambda name, value: browser.switch(**{name: value})))
        self._follow = guarded(browser.visit)
        self._links, self._linked = widgets.VBox(), object()
        self._live: Any = None
        self._live_id = ""
        self._live_box = styled(widgets.VBox(), "wb-live")
        parts = [self._stepping, self._words, self._switches.widget, self._links, self._live_box]
        self.widget = styled(widgets.VBox([self._about, tabs, *parts]), "wb-page")

    def live(self, page: Page) -> Any:
        """The rule's own panel, made when it is first wanted. It keeps its set-up while the page is open."""
        if self._live is None and isinstance(page.entry, Rule):
            self._live, self._live_id = LiveOdds(page.entry), page.entry.id
            self._live_box.children = [self._live]
        return self._live

    @property
    def changed_inputs(self) -> dict[str, Any]:
        """Those of the live panel that are no longer as it opened."""
        return {} if self._live is None else dict(self._live.changed_inputs)

    def show(self, page: Page, searched: str = "") -> None:
        about, words, section = (
            pages.about_html(page.rules, page.entry),
            self._section(page, searched),
            page.section,
        )
        self._about.value, self._words.value = block(about), block(words)
        self._tabs.show([(in_words(label), name) for name, label in page.sections.items()], section)
        self._examples.show([(each.title, at) for at, each in enumerate(page.examples)], page.example)
        shown(self._examples.widget, len(page.examples) > 1)
        for at, stepper in enumerate(self._steppers):
            stepper.disabled = page.dice_shown == (0 if at < 2 else page.dice_in_all)
            shown(stepper, page.dice_in_all)
        self._switches.show(page.rules, page.switches if section == DOUBTS else {})
        linked = (page.entry.id, page.rules) if section == LINKS else None
        if linked != self._linked:
            groups = {"It uses": page.uses} if isinstance(page.entry, Rule) else {}
            refill(self._links, link_rows(groups | {"Used by": page.used_by}, self._follow) if linked else [])
            self._linked = linked
        shown(self._stepping, section == EXAMPLE)
        shown(self._live_box, section in (ODDS, DOUBTS))
        self._words.layout.max_height = "110px" if section == DOUBTS else "400px"
        self._keep_live(page)

    def _keep_live(self, page: Page) -> None:
        if self._live is not None and self._live_id != page.entry.id:
            self._live_box.children = []
            self._live.close()
            self._live = None
        if self._live is not None and self._live.rules != page.rules:
            self._live.rules = page.rules
        if page.section in (ODDS, DOUBTS):
            self.live(page)

    def _section(self, page: Page, searched: str) -> str:
        if page.section == EXAMPLE and page.replay:
            return pages.example_html(page.replay, page.dice_shown, page.rules.is_variant)
        if page.section == INPUTS and isinstance(page.entry, Rule):
            return pages.inputs_html(page.entry)
        if page.section == DOUBTS and isinstance(page.entry, Rule):
            return pages.doubts_html(page.entry)
        if page.section == TABLES:
            return pages.tables_html(page.tables)
        return (
            pages.table_html(page.entry, searched)
            if isinstance(page.entry, Table) and page.section == TABLE
            else ""
        )
