"""A playtest that grows a game at a time."""

from collections.abc import Iterator
from functools import cached_property

from workbench.analysis.playtest.battle import Battle
from workbench.analysis.playtest.paired import PairedGames
from workbench.analysis.playtest.results import Games, Replay, replayed
from workbench.analysis.playtest.running import Runner, Totals
from workbench.analysis.playtest.scenario import Scenario
from workbench.engine.ruleset.rulesets import by_the_book


class Series:
    """If it is `paired` and the rules are a variant, each game is played by the book too."""

    def __init__(self, scenario: Scenario, seed: int, paired: bool = True) -> None:
        self.scenario, self.seed = scenario, seed
        book = by_the_book(scenario.rules.game)
        self._scenarios = [scenario.changed(game=book)] if paired and scenario.rules != book else []
        self._scenarios.append(scenario)
        self._totals = [Totals() for _ in self._scenarios]
        self.under_way: Battle | None = None

    @cached_property
    def runners(self) -> list[Runner]:
        """Making them refuses a scenario that cannot be played."""
        return [Runner(scenario, self.seed) for scenario in self._scenarios]

    def __len__(self) -> int:
        return len(self._totals[0].rows)

    def playing_one(self) -> Iterator[None]:
        """It pauses between turns. A game that is dropped, or overtaken by another, leaves no trace."""
        number, played = len(self), [Totals() for _ in self._totals]
        for runner, game in zip(self.runners, played, strict=True):
            for self.under_way in runner.playing(number, game):
                yield
        if number == len(self):
            for totals, game in zip(self._totals, played, strict=True):
                totals.add(game)

    @property
    def games(self) -> Games:
        """Those so far by the scenario's own rules."""
        return Games(self.scenario, self.seed, self._totals[-1].copy())

    @property
    def result(self) -> Games | PairedGames:
        if len(self._scenarios) == 1:
            return self.games
        return PairedGames(Games(self._scenarios[0], self.seed, self._totals[0].copy()), self.games)

    def replay(self, number: int) -> Replay:
        return replayed(self.runners[-1], number)
