"""The panel: it asks the game's combat adapter, and draws what it is told."""

from collections.abc import Iterable, Mapping
from html import escape
from typing import Any

from bokeh.models import Column, LayoutDOM

from workbench.adapters.base import adapter_for
from workbench.adapters.combat import CombatAdapter, Outcome
from workbench.charts.as_html import heading
from workbench.charts.odds_chart import OddsChart
from workbench.charts.table_chart import TableChart, colour_of
from workbench.engine import Odds, Ruleset
from workbench.engine.compound_kinds import Parameter
from workbench.engine.errors import WorkbenchError
from workbench.engine.wording import percent
from workbench.panels.answer import Answer
from workbench.panels.controls import typical
from workbench.panels.crt_chart.modes import MODE, Modes
from workbench.panels.panel import Panel

# One scale for every attack, so that a bar grows with its chance. The rest is room for the figures.
BARS_END = 1.2


class CrtChart(Panel):
    """One attack: the results table with the live column marked, and the chance of each result.

    The inputs are the game's own, and `mode` chooses among its ways to set up an attack. Giving inputs of
    another mode switches to it: `CrtChart("ogre", attack=4, defense=2)`. `.result` has a row for each
    possible result, with its `meaning` for the target and its `chance`.
    """

    _title = "Combat results"
    _protocol = CombatAdapter

    def __init__(self, game: str | Ruleset, /, **inputs: Any) -> None:
        self._table, self._bars = TableChart(), OddsChart()
        self._charts = Column(children=[self._table.figure, self._bars.figure], sizing_mode="stretch_width")
        super().__init__(game, **inputs)

    def _start(self, same_game: bool) -> LayoutDOM:
        self._adapter: CombatAdapter[Any] = adapter_for(self.rules, CombatAdapter)
        self._modes = Modes(self._adapter.modes)
        self._left_at: dict[str, dict[str, Any]] = {}
        return self._charts

    @property
    def _mode(self) -> str:
        return str(self._inputs.get(MODE, self._modes.opening))

    @property
    def _setup(self) -> Any:
        fields = {name: value for name, value in self._inputs.items() if name != MODE}
        return self._adapter.modes[self._mode](**fields)

    def _parameters(self) -> Iterable[Parameter]:
        return self._modes.parameters[self._mode].values()

    def _has_control(self, name: str) -> bool:
        return len(self._adapter.modes) > 1 if name == MODE else self._adapter.matters(self._setup, name)

    def _checked(self, inputs: Mapping[str, Any]) -> dict[str, Any]:
        """A change of mode brings all of that mode's inputs, as they were left."""
        mode = self._modes.meant_by(inputs, self._mode)
        known = self._modes.parameters[mode]
        given = {name: known[name].kind.read(value, name, self.rules) for name, value in inputs.items()}
        if mode == self._mode:
            return given
        self._left_at[self._mode] = dict(self._inputs)
        start = self._left_at.get(mode) or {name: typical(each, self.rules) for name, each in known.items()}
        return start | given | {MODE: mode}

    def _work_out(self) -> Answer:
        setup = self._setup
        try:
            odds, briefing = self._adapter.odds(setup), self._adapter.briefing(setup)
        except WorkbenchError:
            # The last attack's column and bars would read as the answer to this one.
            self._table.unmark()
            self._bars.source.data = {column: [] for column in self._bars.source.column_names}
            raise
        self._table.show(self._adapter.table(setup))
        self._bars.show(odds, [colour_of(outcome) for outcome in odds])
        self._bars.figure.x_range.end = BARS_END
        return Answer(
            f"{briefing.subject}: {_in_words(odds)}.",
            [{name: cell for name, cell in row.items() if name != "harm"} for row in odds.rows()],
            details=heading("Worth knowing") + _lines(briefing.advice) if briefing.advice else "",
            working=_lines(briefing.working),
        )


def _in_words(odds: Odds[Outcome]) -> str:
    """The worst first, with results that mean the same to this target taken together."""
    meanings = dict.fromkeys(outcome.meaning or outcome.result for outcome in reversed(list(odds)))
    chances = odds.map(lambda outcome: outcome.meaning or outcome.result)
    return ", ".join(f"{meaning} {percent(chances[meaning])}" for meaning in meanings)


def _lines(texts: Iterable[str]) -> str:
    return "".join(f"<div>{escape(text)}</div>" for text in texts)
