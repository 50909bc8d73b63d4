"""Play a scenario many times, and see who wins."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

import ipywidgets as widgets

from workbench.analysis.playtest.balance import Balance, search
from workbench.analysis.playtest.paired import PairedGames
from workbench.analysis.playtest.results import Games, Replay
from workbench.analysis.playtest.scenario import Commander, Scenario
from workbench.analysis.playtest.series import Series
from workbench.battlefield import Battlefield, Point
from workbench.charts.as_html import block
from workbench.engine.errors import InputError, WorkbenchError
from workbench.panels.answer import Answer
from workbench.panels.controls import button, close_all, styled
from workbench.panels.map_panel import Drag
from workbench.panels.panel import Subject
from workbench.panels.playtest import drawing, report, set_up
from workbench.panels.playtest.background import Background, later
from workbench.panels.playtest.orders_box import OrdersBox
from workbench.panels.playtest.scenario_panel import ScenarioPanel

# So many games are played when an answer is wanted and Play has not been pressed.
FIRST_LOOK = 10
GAMES_FOR_BALANCE = 200


class Playtest(ScenarioPanel):
    """Give it a game, a project or a scenario. `scenario` may be a name, and `orders` adds to its own.

    Under house rules every game is played by the book too, from the same seed.
    """

    _title = "Playtest"
    _role = "fire"
    _gives_book_figure = False

    def __init__(
        self,
        game: Subject | Scenario,
        /,
        battlefield: Any = None,
        *,
        scenario: str | Scenario | None = None,
        orders: Mapping[str, str | Commander] | None = None,
        **inputs: Any,
    ) -> None:
        subject, scenario = (game.rules, game) if isinstance(game, Scenario) else (game, scenario)
        self._series: Series | None = None
        self._balance: Balance | None = None
        self._replay: Replay | None = None
        self._replay_map: Battlefield | None = None
        self._background = Background(self._update, self._guarded)
        self._orders = OrdersBox(self, self._guarded)
        self._play = button("Play", lambda: self._guarded(self._play_pressed))
        self._play.button_style = "primary"
        self._even = button(
            "Balance it", lambda: self._guarded(self._balance_pressed), "Vary the chosen unit's numbers"
        )
        self._adopt = button("Use these forces", lambda: self._guarded(self._use_balance))
        self._figures = styled(widgets.HTML(), "wb-aside")
        self._progress = widgets.FloatProgress(max=1, layout={"width": "100%"})
        super().__init__(subject, battlefield)
        self._buttons = styled(widgets.HBox([self._play, self._even, self._adopt, self._progress]), "wb-row")
        heading, picker, *rest = self._side.children
        self._side.children = [heading, picker, self._buttons, rest[0], self._orders.widget, *rest[1:]]
        beside = styled(widgets.HBox([self._picture, self._figures]), "wb-beside")
        # Under the map, a refusal would be out of sight of the button or the orders that caused it.
        parts = [part for part in self._main.children if part is not self._notice]
        at = parts.index(self._picture)
        self._main.children = [*parts[:at], self._notice, beside, *parts[at + 1 :]]
        with self._one_update():
            if scenario is not None:
                self.scenario = scenario
                self.battlefield = self.battlefield if battlefield is None else battlefield
            for who, words in (orders or {}).items():
                self.give_orders(who, words)
            self._refresh_parameters()
            self.set(**inputs)
        later(lambda: self._guarded(self._look_first))

    # For users.

    def play(self, games: int | None = None) -> Games | PairedGames:
        """Play until there are so many games, or as many as the input `games` says."""
        self.set(**({} if games is None else {"games": games}))
        for _ in self._playing(self._inputs["games"]):
            pass
        self._update()
        return self._current_series().result

    def stop(self) -> None:
        """Keep the games that have been played so far."""
        self._background.stop()
        self._update()

    def balance(self, unit: str) -> Balance:
        """Find how many units like this one bring the sides nearest to even."""
        for _ in self._balancing(unit):
            pass
        self._update()
        assert self._balance
        return self._balance

    def replay(self, game: int, turn: int = 1) -> None:
        """Show one turn of one game on the map."""
        with self._one_update():
            self.set(show=set_up.REPLAY, game_number=game)
            self._refresh_parameters()
            self.set(turn=turn)

    def close(self) -> None:
        if hasattr(self, "_orders"):
            self._background.stop()
            for part in (self._orders.widget, self._play, self._even, self._adopt, self._progress):
                close_all(part)
        super().close()

    # Playing.

    def _current_series(self) -> Series:
        scenario, seed = self.scenario, self._inputs["seed"]
        if self._series is None or (self._series.scenario, self._series.seed) != (scenario, seed):
            self._background.stop()
            self._series, self._balance, self._replay = Series(scenario, seed), None, None
        return self._series

    def _playing(self, games: int) -> Iterator[None]:
        series, self._balance = self._current_series(), None
        while len(series) < games:
            yield from series.playing_one()
            yield

    def _balancing(self, unit: str) -> Iterator[None]:
        series = self._current_series()
        for found in search(
            series.scenario, unit, min(self._inputs["games"], GAMES_FOR_BALANCE), series.seed
        ):
            self._balance = found if found.tried else None
            yield

    def _play_pressed(self) -> None:
        if self._background.running:
            self.stop()
            return
        self.set(show=set_up.RESULTS)
        self._background.start(self._playing(self._inputs["games"]))
        self._update()

    def _balance_pressed(self) -> None:
        self.set(show=set_up.RESULTS)  # A replay takes no taps.
        scenario, who = self.scenario, self._orders.who
        if who in scenario.sides or not (units := scenario.addressed(who)):
            raise InputError("Tap the unit whose numbers may change, and then press Balance it.")
        self._background.start(self._balancing(units[0].name))
        self._update()

    def _use_balance(self) -> None:
        assert self._balance
        self.scenario = self._balance.scenario

    def _look_first(self) -> None:
        """It opens on figures, unless it is not in sight or cannot be played as it stands."""
        if self.comm is not None and self._follower.shown and not self._background.running:
            with suppress(WorkbenchError):
                if not len(series := self._current_series()) and series.runners:
                    self._background.start(self._playing(min(FIRST_LOOK, self._inputs["games"])))

    def _answered(self) -> Answer:
        super()._answered()
        if len(self.scenario.sides) == 2 and not (
            len(self._current_series()) or self._balance or self._is_replaying
        ):
            for _ in self._playing(min(FIRST_LOOK, self._inputs["games"])):
                pass
            self._update()
        return super()._answered()

    def _handout_pages(self) -> dict[str, str]:
        self._answered()
        return super()._handout_pages()

    # Showing.

    def _drawn(self) -> Battlefield:
        return self._replay_map if self._replay_map and not self._map_editor.on else self._shown()

    def _work_out(self) -> Answer:
        figures = ""
        try:
            figures, answer = self._show()
        finally:
            self._figures.value = block(figures)
        return answer

    def _show(self) -> tuple[str, Answer]:
        series, self._replay_map = self._current_series(), None
        if (project := self._follower.project) and not self._player:
            project._setup.scenario = self._published = series.scenario
        self._map.clear()
        self._map.show(self._shown())
        self._orders.show(series.scenario)
        self._show_progress(series)
        if self._is_replaying:
            return self._show_turn(series)
        drawing.draw_orders(self._map, series.scenario, self._orders.who)
        if self._balance:
            return report.of_games(self._balance, self._balance.tried[self._balance.best])
        if not len(series) and self._background.running and series.under_way:
            drawing.draw_losses_so_far(self._map, series.under_way)
            return report.of_first_game(series.under_way)
        if not len(series):
            return report.before_play(series.scenario, self._background.running)
        drawing.draw_losses(self._map, series.games)
        return report.of_games(series.result, series.games)

    def _show_progress(self, series: Series) -> None:
        running = self._background.running
        self._play.description = "Stop" if running else "Play"
        self._even.disabled = running
        self._adopt.layout.display = None if self._balance and not running else "none"
        self._progress.layout.visibility = "visible" if running else "hidden"
        latest = list(self._balance.tried.values())[-1] if self._balance else series
        self._progress.value = len(latest) / min(
            self._inputs["games"], GAMES_FOR_BALANCE if self._balance else 10**9
        )

    def _show_turn(self, series: Series) -> tuple[str, Answer]:
        number = self._inputs["game_number"]
        if self._replay is None or self._replay.number != number:
            self._replay = series.replay(number)
        turn = min(self._inputs["turn"], self._replay.turns[-1])
        first, *rest = self._replay.events
        events = [event for event in rest if event.turn == turn]
        self._replay_map = self._replay.battlefield(turn)
        self._map.show(self._drawn())
        drawing.draw_turn(self._map, events, [first, *(event for event in rest if event.turn < turn)][-1])
        return report.of_turn(self._replay, turn, events)

    def _hint(self) -> str:
        return (
            "Slide Turn to step through the game. Open a line for its working."
            if self._is_replaying
            else self._orders.hint
        )

    def _tapped(self, point: Point) -> None:
        if not self._is_replaying and self._orders.who:
            self._orders.tapped(point, self._map.unit_at(point))

    def _grabbed(self, point: Point) -> Drag | None:
        return None if self._is_replaying else super()._grabbed(point)
