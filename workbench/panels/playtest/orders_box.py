"""Giving orders with the mouse: a list of phrases, and taps on the map for the places and names in them."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

import ipywidgets as widgets

from workbench.analysis.playtest.orders import PHRASES, clauses_of, read_orders
from workbench.analysis.playtest.scenario import Scenario
from workbench.battlefield import Point, Unit
from workbench.engine.errors import InputError
from workbench.panels.controls import styled
from workbench.panels.echo import mirror, on_edit

if TYPE_CHECKING:
    from workbench.panels.playtest.panel import Playtest

_BLANK = re.compile(r"PLACE(, PLACE)?|NAME(, NAME)?")


class OrdersBox:
    """`who` is the side, kind or unit whose orders are shown."""

    def __init__(self, panel: "Playtest", guarded: Callable[[Callable[[], object]], None]) -> None:
        self._panel, self.who, self._player = panel, "", ""
        # A phrase that waits for a tap, and the places that it has been given so far.
        self._phrase, self._filled, self._before = "", list[str](), ""
        self._who = on_edit(
            widgets.Dropdown(description="Orders for"), lambda who: guarded(lambda: self.choose(who))
        )
        words = widgets.Textarea(rows=5, continuous_update=False, tooltip="Orders, parted by semicolons")
        self._words = on_edit(words, lambda text: guarded(lambda: self._typed(text)))
        phrases = [("Add an order…", ""), *((_in_words(phrase), phrase) for phrase in PHRASES)]
        self._phrases = on_edit(
            widgets.Dropdown(options=phrases), lambda phrase: guarded(lambda: self._picked(phrase))
        )
        heading = styled(widgets.Label("Orders"), "wb-heading")
        self.widget = styled(
            widgets.VBox([heading, self._who, self._words, self._phrases]), "wb-form", "wb-orders"
        )

    @property
    def hint(self) -> str:
        if self._filled and ", " in self._phrase:
            return "Tap again to add another."
        if self._phrase:
            what = "an enemy" if "NAME" in self._phrase else "the map"
            return f"Tap {what} to complete the order. {PHRASES[self._phrase]}"
        return f"Tap a unit to see its orders, or the ground to send {self.who} there. Drag to move a unit."

    def show(self, scenario: Scenario) -> None:
        units = [unit for unit in scenario.battlefield.units if unit.symbol != "marker"]
        kinds = (f"{unit.side} {unit.kind}" for unit in units if unit.kind)
        options = tuple(
            dict.fromkeys([*scenario.sides, *scenario.orders, *kinds, *(unit.name for unit in units)])
        )
        if self._player != (player := self._panel._player):
            self._player, self.who, self._phrase, self._filled = player, player, "", []
        if self.who not in options:
            self.who, self._phrase = options[0] if options else "", ""
        names = {unit.name for unit in units}
        listed = tuple((each if each in names else each.replace("_", " "), each) for each in options)
        mirror(self._who, options=listed, value=self.who or None)
        mirror(self._words, value=self._orders(scenario))
        mirror(self._phrases, value="")

    def _orders(self, scenario: Scenario) -> str:
        units = scenario.addressed(self.who)
        inherited = scenario.orders_of(units[0]) if units and self.who not in scenario.sides else "hold"
        orders = scenario.orders.get(self.who, inherited)
        return "" if callable(orders) else orders

    def choose(self, who: str) -> None:
        self.who, self._phrase = who, ""
        self._panel._update()

    def _typed(self, text: str) -> None:
        self._phrase = ""
        self._panel.give_orders(self.who, text)

    def _picked(self, phrase: str) -> None:
        self._phrase, self._filled = phrase if _BLANK.search(phrase) else "", []
        clauses = clauses_of(self._orders(self._panel.scenario))
        # A task that never ends gives way, or the new one would never be reached.
        is_task = bool(read_orders(_BLANK.sub("0101", phrase)).tasks)
        kept = [
            clause
            for clause in clauses
            if not (is_task and re.fullmatch(r"(?i)hold|advance|keep at .*", clause))
        ]
        self._before = "; ".join(kept)
        if self._phrase:
            self._panel._update()
        else:
            self._panel.give_orders(self.who, "; ".join([*kept, phrase]))

    def tapped(self, point: Point, unit: Unit | None) -> None:
        scenario = self._panel.scenario
        place = scenario.battlefield.cell(point)
        if not self._phrase:
            if unit:
                self.choose(unit.name)
                return
            standing = [
                clause for clause in clauses_of(self._orders(scenario)) if not read_orders(clause).tasks
            ]
            self._panel.give_orders(self.who, "; ".join([f"advance to {place}", *standing]))
            return
        if "NAME" in self._phrase and unit is None:
            raise InputError("Tap an enemy unit, or choose another order.")
        phrase, names_unit = self._phrase, unit and re.match("advance to|shell", self._phrase)
        self._filled.append(
            place
            if not unit
            else unit.kind or unit.name
            if "NAME" in phrase
            else unit.name
            if names_unit
            else place
        )
        self._phrase = phrase if ", " in phrase else ""
        clause = _BLANK.sub(lambda _: ", ".join(dict.fromkeys(self._filled)), phrase)
        self._panel.give_orders(self.who, "; ".join(filter(None, [self._before, clause])))


def _in_words(phrase: str) -> str:
    return _BLANK.sub("…", phrase).capitalize()
