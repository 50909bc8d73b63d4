"""A map panel that holds a scenario, and keeps it in step with the map and the project."""

from collections.abc import Iterable, Mapping
from typing import Any

from workbench.analysis.playtest.scenario import Commander, Scenario, shipped_scenarios
from workbench.battlefield import Battlefield, MapFile
from workbench.board.pieces import Pieces
from workbench.engine.names import match
from workbench.engine.writing.compound_kinds import Parameter
from workbench.engine.writing.kinds import Amount
from workbench.panels.map_panel import MapPanel
from workbench.panels.playtest import set_up
from workbench.panels.python_source import literal


class ScenarioPanel(MapPanel):
    _plan: Scenario | None = None
    # The scenario that this panel last gave to its project, or took from it.
    _published: Scenario | None = None

    @property
    def scenario(self) -> Scenario:
        """The scenario as it now stands. Assign another, or the name of one of the game's."""
        self._follower.catch_up()
        self._refresh_parameters()
        return set_up.as_set(self._plan_now(), self._inputs)

    @scenario.setter
    def scenario(self, scenario: str | Scenario) -> None:
        if not isinstance(scenario, Scenario):
            known = {
                **shipped_scenarios(self.rules),
                set_up.OWN: set_up.plain_plan(self.rules, self.battlefield),
            }
            scenario = known[match("scenario", scenario, known)]
        with self._one_update():
            if scenario.rules.game.name != self.rules.game.name:
                self.rules = scenario.rules
            self._follow(scenario)
            self.battlefield = scenario.battlefield

    def set(self, /, **inputs: Any) -> None:
        with self._one_update():
            if (name := inputs.pop("scenario", self._inputs["scenario"])) != self._inputs["scenario"]:
                self.scenario = name
                self._refresh_parameters()
            super().set(**inputs)

    def give_orders(self, who: str, orders: str | Commander) -> None:
        """To a side, a kind or a unit. With no words, it goes back to the orders of its kind or side."""
        now = self.scenario
        given = {**now.orders, who: orders}
        changed = now.changed(orders={name: words for name, words in given.items() if words})
        changed.check_addresses()
        with self._one_update():
            self._follow(changed)

    @property
    def _is_replaying(self) -> bool:
        return self._inputs.get("show") == set_up.REPLAY

    def _prepare(self) -> None:
        self._shipped = shipped_scenarios(self.rules)
        if self._plan and self._plan.rules.game is not self.rules.game:
            self._plan = None

    def _opening_battlefield(self) -> Battlefield:
        first = next(iter(self._shipped.values()), None)
        return first.battlefield if first else Pieces(self.rules).battlefield()

    def _follow(self, plan: Scenario) -> None:
        self._plan, self._known = plan, {}
        self._inputs = {name: self._inputs[name] for name in ("games", "seed") if name in self._inputs}

    def _plan_now(self) -> Scenario:
        project, field = self._follower.project, self._shown()
        if project and not self._player and project._setup.scenario not in (None, self._published):
            self._published = project._setup.scenario
            self._follow(self._published)
        if self._plan is None:
            matching = (plan for plan in self._shipped.values() if plan.battlefield == field)
            self._plan = next(matching, None) or set_up.plain_plan(self.rules, field)
        return self._plan.on_map(self.rules, field)

    def _parameters(self) -> Iterable[Parameter]:
        plan = self._plan_now()
        yield from set_up.parameters(plan, tuple(self._shipped))
        yield Parameter("game_number", Amount(int, 0, usual=(0, 50)), "Game number", default=0)
        first, last = 1 - self._inputs.get("preparation", 0), self._inputs.get("turns", plan.turns)
        yield Parameter("turn", Amount(int, first, last), "Turn", default=1)

    def _has_control(self, name: str) -> bool:
        if name in ("game_number", "turn"):
            return self._is_replaying
        return name != "style" or bool(self._plan and self._plan.styles)

    def _state(self) -> dict[str, Any]:
        return super()._state() | ({"terms": self._plan.terms()} if self._plan else {})

    def _restore(self, state: Mapping[str, Any]) -> None:
        self._plan = (
            Scenario.from_terms(self.rules, self._shown(), state["terms"]) if "terms" in state else None
        )
        if project := self._follower.project:
            self._published = project._setup.scenario if self._plan else None
        super()._restore({name: value for name, value in state.items() if name != "terms"})

    def _saved_inputs(self) -> dict[str, Any]:
        return self._state()

    def _take_inputs(self, saved: MapFile, but: Iterable[str] = ()) -> None:
        if saved.panel == type(self).__name__:
            with self._one_update():
                self._restore_what_fits(
                    saved.inputs | {name: self._inputs[name] for name in but if name in self._inputs}
                )

    def _arguments(self) -> dict[str, str]:
        now = self.scenario
        shipped = self._shipped.get(now.name)
        is_shipped = shipped and now == shipped.changed(first=shipped.first or shipped.sides[0])
        source = repr(now.name) if is_shipped else f"wb.Scenario.from_data({literal(now.to_data())})"
        return {"scenario": source, **{name: literal(self._inputs[name]) for name in set_up.OF_THE_PANEL}}
