"""The panel: it asks a game's chart, and draws what it is told."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from bokeh import events
from bokeh.models import LayoutDOM

from workbench.battlefield import Battlefield, SharedBattlefield
from workbench.board.charting.finding import has_chart
from workbench.board.finding import has_role
from workbench.board.own_table import rules_of, table_in
from workbench.charts.as_html import warning
from workbench.engine import Ruleset
from workbench.engine.errors import InputError, WorkbenchError
from workbench.engine.ruleset.rulesets import by_the_book
from workbench.engine.writing.compound_kinds import Parameter
from workbench.engine.writing.kinds import Choice, plain
from workbench.files.combat_tables import CombatTable
from workbench.games import ruleset
from workbench.maps import as_battlefield
from workbench.panels.answer import Answer
from workbench.panels.controls import typical
from workbench.panels.crt_chart import report
from workbench.panels.crt_chart.beside import Beside, Pinned, beside_as_data
from workbench.panels.crt_chart.modes import FROM_MAP, MODE, Modes
from workbench.panels.crt_chart.picture import Picture
from workbench.panels.crt_chart.sides import Side, in_a_phrase, title_of
from workbench.panels.crt_chart.table_box import TableBox
from workbench.panels.crt_chart.view_tools import BOOK, VIEWS, ViewTools
from workbench.panels.failures import failures_only_shown
from workbench.panels.live_panel import LivePanel
from workbench.panels.panel import Subject
from workbench.panels.panel_state import PanelState, read_state
from workbench.panels.python_source import call_source, game_source, literal, ruleset_source
from workbench.project.files import map_as_data
from workbench.project.setups import seen_by

_OWN_INPUTS = ("view", "over", "beside", "battlefield")


class CrtChart(LivePanel):
    """One attack: the table behind it, its chances as bars or die faces, or a curve over one input.

    The inputs are the game's own, and `mode` chooses among its ways to set up an attack. Giving inputs of
    another mode switches to it: `CrtChart("ogre", attack=4, defense=2)`. `.result` has a row for each
    possible result, with its `meaning` for the target and its `chance`.

    In place of a game it takes a table from `wb.read_table`, and a folded box takes a pasted one.

    `firer` and `target` name two units on the `battlefield`, and the map gives the rest.

    `view` is "table", "dice" or "curve", and `over` names the curve's input. `beside` is a second set-up:
    another `CrtChart` of any game, a variant of this game, "book", or None.
    """

    _title = "Combat results"
    _role = "combat"

    def __init__(self, game: Subject | CombatTable, /, **inputs: Any) -> None:
        game = rules_of(game) if isinstance(game, CombatTable) else game
        self._charts = Picture()
        self._table, self._bars = self._charts.table, self._charts.bars[0]
        self._table.figure.on_event(events.Tap, self._column_tapped)
        self._charts.curve.figure.on_event(events.Tap, self._point_tapped)
        self._view, self._over = "table", ""
        self._beside: Beside | None = None
        # Each second set-up so far with its data, which cannot rebuild a house rule that is written in code.
        self._besides: list[tuple[dict[str, Any], Beside]] = []
        self._field: Battlefield | None = None
        self._last_modes: tuple[Ruleset, Battlefield | None, Modes] | None = None
        super().__init__(game, **inputs)

    @property
    def battlefield(self) -> Battlefield | None:
        """The map from which a shot is filled in. Set another with `set(battlefield=...)`."""
        return self._modes.field

    @property
    def view(self) -> str:
        """What the picture shows: "table", "dice" or "curve"."""
        return self._view

    @property
    def over(self) -> str:
        """The input that the curve varies."""
        varied = self._varied()
        return next(
            (name for name in (self._over, *self._modes.chart.curve_over, *varied) if name in varied), ""
        )

    @property
    def beside(self) -> dict[str, Any] | None:
        """The second set-up's `rules` and `inputs`, if there is one."""
        if isinstance(self._beside, Pinned):
            side = self._beside.side
            return {"rules": side.rules, "inputs": plain(side.inputs)}
        return {"rules": self._beside, "inputs": self.inputs} if self._beside else None

    def pin(self) -> None:
        """Keep this set-up beside whatever the panel shows next. `set(beside=None)` lets it go."""
        self.set(beside=self)

    def set(self, /, **inputs: Any) -> None:
        with self._one_update():
            super().set(**inputs)

    def _lay_out(self) -> None:
        super()._lay_out()
        self._view_tools = ViewTools(self._edited, self._pin_clicked)
        self._tools.children = self._view_tools.widgets
        self._tools.layout.order = "-1"  # At the top, where a picture's height cannot move it.
        self._table_box = TableBox(self._table_entered, lambda: table_in(self.rules))
        self._main.children = [*self._main.children[:-1], self._table_box.widget, self._copy]

    def _shows(self, rules: Ruleset) -> bool:
        return has_chart(rules.game)

    def _table_entered(self, table: CombatTable) -> None:
        """The same table, read with another die, takes the place of the first and keeps its question."""
        before = table_in(self.rules)
        is_same = before is not None and (before.columns, before.cells) == (table.columns, table.cells)
        if is_same:
            self._games.remove(self.rules)
        self._open(rules_of(table), self.inputs if is_same else {})

    def _start(self, same_game: bool) -> LayoutDOM:
        if not same_game:
            self._inputs, self._over, self._field = {}, "", None
            self._beside = self._beside if isinstance(self._beside, Pinned) else None
        elif self._beside == self.rules:
            self._beside = None
        self._left_at: dict[str, dict[str, Any]] = {}
        return self._charts.root

    def _opened(self, given: Iterable[str]) -> None:
        super()._opened(given)
        self._follower.history.listeners.append(self._follow_map)

    def close(self) -> None:
        if hasattr(self, "_follower") and self._follow_map in self._follower.history.listeners:
            self._follower.history.listeners.remove(self._follow_map)
        super().close()

    def _follow_map(self) -> None:
        """Only a shot from the map, or the offer of one, depends on the project's map."""
        if self._last_modes and not self._follower.refusal and self._last_modes[1] != self._map_in_force():
            last = self._last_modes[2]
            if self._inputs.get(MODE) == FROM_MAP or FROM_MAP not in last.all:
                self._follower.fall_behind()

    def _map_in_force(self) -> Battlefield | None:
        project = self._follower.project
        if project and project._setup.map and project.rules.game == self.rules.game:
            return seen_by(self.rules, project.battlefield, project.view)
        return self._field

    def _map_holder(self) -> SharedBattlefield | None:
        field = self._map_in_force()
        return None if field is None else SharedBattlefield(field)

    def _use_map(self, holder: SharedBattlefield | None) -> None:
        self._field = holder.current if holder else None

    def _map_as_data(self) -> dict[str, Any]:
        field = self._map_in_force()
        return {"battlefield": map_as_data(field)} if field and self._mode == FROM_MAP else {}

    def _take_up(self, state: PanelState) -> None:
        with self._one_update():
            super()._take_up(state)
            if state.battlefield:
                self._take_map(as_battlefield(state.battlefield, self.rules))
                self._restore_what_fits(state.inputs)

    def _take_map(self, field: Battlefield) -> None:
        if self._follower.project is None:
            self._field = field
        elif field != self._map_in_force():
            self._follower.project.battlefield = field

    def _state(self) -> dict[str, Any]:
        beside = next((data for data, each in self._besides if each is self._beside), None)
        left_at = {
            mode: {name: plain(value) for name, value in each.items()} for mode, each in self._left_at.items()
        }
        return self.inputs | {"view": self._view, "over": self._over, "beside": beside, "left at": left_at}

    def _restore(self, state: Mapping[str, Any]) -> None:
        inputs = dict(state)
        self._view = Choice(tuple(VIEWS)).read(inputs.pop("view", "table"), "view")
        self._over, self._left_at = str(inputs.pop("over", "")), dict(inputs.pop("left at", {}))
        data = inputs.pop("beside", None)
        self._beside = None if data is None else self._beside_from(data)
        super()._restore(inputs)

    def _beside_from(self, data: dict[str, Any]) -> Beside | None:
        if known := [each for saved, each in self._besides if saved == data]:
            return known[-1]
        state = read_state(data)
        if "inputs" not in data:
            return self._second(state.rules(self.rules))
        with failures_only_shown():
            other = CrtChart(state.rules(self.rules))
            try:
                other.state = data
                return self._second(other)
            finally:
                other.close()

    @property
    def _modes(self) -> Modes:
        key = self.rules, self._map_in_force()
        if self._last_modes is None or self._last_modes[:2] != key:
            self._last_modes = *key, Modes(*key)
        return self._last_modes[2]

    @property
    def _mode(self) -> str:
        mode = self._inputs.get(MODE)
        return str(mode) if mode in self._modes.all else self._modes.opening

    @property
    def _attack(self) -> Side:
        name = "Now" if isinstance(self._beside, Pinned) else _name_of(self.rules)
        return Side(name, self.rules, self._modes.all[self._mode], self._known, dict(self._inputs))

    def _parameters(self) -> Iterable[Parameter]:
        return self._modes.parameters(self._mode, self._inputs).values()

    def _has_control(self, name: str) -> bool:
        return len(self._modes.all) > 1 if name == MODE else name not in self._attack.attack.idle_fields()

    def _varied(self) -> dict[str, str]:
        """The label of each input that a curve can vary."""
        fixed = {MODE, *self._attack.attack.idle_fields()}
        return {name: each.label for name, each in self._known.items() if name not in fixed}

    def _may_stay_live(self) -> dict[str, Parameter]:
        return {name: self._known[name] for name in self._varied()}

    def _case(self, changed: Mapping[str, Any]) -> str:
        return report.case_html(replace(self._attack, inputs={**self._inputs, **changed}))

    def _checked(self, inputs: Mapping[str, Any]) -> dict[str, Any]:
        """A change of mode brings all of that mode's inputs, as they were left."""
        fields = {name: value for name, value in inputs.items() if name not in _OWN_INPUTS}
        fields = dict(self._modes.chart.normalize(fields))
        field, modes = None, self._modes
        if "battlefield" in inputs:
            field = self._map_given(inputs["battlefield"])
            modes = Modes(self.rules, field)
            if FROM_MAP not in modes.all:
                raise InputError("To chart a shot from a map, put units of two sides on it.")
            fields.setdefault(MODE, FROM_MAP)
        mode = modes.meant_by(fields, self._mode, self._inputs)
        before = self._inputs if mode == self._mode else self._left_at.get(mode, {})
        known = modes.parameters(mode, before | fields)
        given = {name: known[name].kind.read(value, name, self.rules) for name, value in fields.items()}
        view, over = self._view, self._over
        if "over" in inputs:
            view, over = "curve", Choice(tuple(known)[1:]).read(inputs["over"], "over")
        view = Choice(tuple(VIEWS)).read(inputs.get("view", view), "view")
        beside = self._second(inputs["beside"]) if "beside" in inputs else self._beside
        was = self._mode
        self._view, self._over, self._beside = view, over, beside
        if field:
            self._take_map(field)
        if mode == was:
            return given
        self._left_at[was], self._known = dict(self._inputs), {}
        start = {name: typical(each, self.rules) for name, each in known.items()}
        return start | before | given | {MODE: mode}

    def _map_given(self, battlefield: object) -> Battlefield:
        if not has_role(self.rules.game, "fire"):
            raise InputError(f"{title_of(self.rules)} has no rule for fire on a map.")
        return as_battlefield(getattr(battlefield, "battlefield", battlefield), self.rules)

    def _second(self, given: object) -> Beside | None:
        if given is None:
            return None
        beside: Beside | None = None
        if isinstance(given, CrtChart):
            source = call_source("CrtChart", game_source(given.rules), named=given._set_up_source())
            state = given._map_as_data() | {"inputs": given.inputs}
            beside = Pinned(replace(given._attack, name="Pinned"), source, state)
        elif isinstance(given, str | Ruleset):
            rules = by_the_book(self.rules.game) if given == BOOK else ruleset(given)
            beside = rules if rules.game == self.rules.game else None
        if beside is None:
            raise InputError(
                "beside must be 'book', a variant of this game, None, or a CrtChart of any game, "
                f"not {given!r}."
            )
        self._besides.append((beside_as_data(beside), beside))
        return beside

    def _set_up_source(self) -> dict[str, str]:
        arguments = super()._arguments()
        for name, data in self._map_as_data().items():
            arguments[name] = literal({key: part for key, part in data.items() if key != "photo"})
        return arguments

    def _arguments(self) -> dict[str, str]:
        arguments = self._set_up_source()
        if self._view != "table":
            arguments |= {"over": repr(self.over)} if self._view == "curve" else {"view": repr(self._view)}
        if isinstance(self._beside, Pinned):
            arguments["beside"] = self._beside.source
        elif self._beside:
            rules = self._beside
            arguments["beside"] = ruleset_source(rules) if rules.is_variant else repr(BOOK)
        return arguments

    @property
    def _beside_the_book(self) -> bool:
        return isinstance(self._beside, Ruleset) and not self._beside.is_variant

    def _show_controls(self) -> None:
        super()._show_controls()
        book = self._beside_the_book
        pinned = bool(self._beside) and not book
        self._view_tools.show(
            self._view, self.over, self._varied(), pinned, book if book or self.rules.is_variant else None
        )

    def _pin_clicked(self) -> None:
        self._edited("beside", None if self._beside and not self._beside_the_book else self)

    def _column_tapped(self, event: Any) -> None:
        if event.x is not None and (column := self._table.column_at(event.x)) is not None:
            self._answered()  # The table on show is not that of a refused attack.
            self.set(**self._attack.attack.at_column(self.rules, column))

    def _point_tapped(self, event: Any) -> None:
        if event.x is not None and (place := self._charts.curve.place_at(event.x)) is not None:
            self.set(**{self.over: self._charts.curve_values[place]})

    def _other_side(self, side: Side) -> tuple[list[Side], str]:
        """The second set-up and the comparison with it, or else the reason why it has no answer."""
        if self._beside is None:
            return [], ""
        try:
            if isinstance(self._beside, Pinned):
                other = self._beside.side
            else:
                other = side.under(_name_of(self._beside), self._beside)
            return [other], report.comparison_html(side, other)
        except WorkbenchError as refusal:
            return [], warning(f"The second set-up has no answer. {refusal}")

    def _work_out(self) -> Answer:
        side, charts = self._attack, self._charts
        try:
            odds, briefing = side.odds, side.attack.briefing(self.rules)
        except WorkbenchError:
            charts.clear()
            if self._view == "curve":
                charts.show_curve([side], self.over)  # It shows where the attack is allowed.
            raise
        others, comparison = self._other_side(side)
        if self._view == "curve":
            rows = charts.show_curve([side, *others], self.over)
        else:
            rows = (charts.show_dice if self._view == "dice" else charts.show_table)([side, *others])
        self._view_tools.hint(charts.hint)
        return Answer(
            f"{briefing.subject}: {in_a_phrase(odds)}.",
            rows,
            details=comparison + report.advice_html(briefing.advice),
            working=report.lines(briefing.working),
        )


def _name_of(rules: Ruleset) -> str:
    return title_of(rules) if rules.is_variant or table_in(rules) else "The book"
