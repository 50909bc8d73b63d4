"""1,000 games of "Mark III attack", beside the same loop with every outcome rolled and traced.

Then each shipped scenario from cold: its longest wait between two showings of figures, and its first games.
"""

import gc
import time
from itertools import pairwise

import workbench as wb
from workbench.analysis.playtest.referee import Chances, Dice
from workbench.analysis.playtest.running import Runner
from workbench.analysis.playtest.series import Series
from workbench.engine.solving.cache import forget_everything

GAMES, TRACED_GAMES = 1000, 100


class TracingDice(Dice):
    def throw(self, chances: Chances) -> object:
        return chances.question.roll(str(self.random())).outcome


def main() -> None:
    scenario = wb.scenario("ogre", "Mark III attack")
    forget_everything()
    started = time.process_time()
    wb.playtest(scenario, GAMES, seed=1)
    drawn = (time.process_time() - started) / GAMES

    # The orders weigh their choices by cached odds in both, so the first games here only warm those.
    Runner.play(runner := Runner(scenario, 1, TracingDice), range(10))
    started = time.process_time()
    runner.play(range(10, 10 + TRACED_GAMES))
    traced = (time.process_time() - started) / TRACED_GAMES
    print(
        f"Playtest: {GAMES} games in {drawn * GAMES:.1f} s from cold; "
        f"traced, {traced * 1000:.0f} ms a game; ratio {traced / drawn:.1f}"
    )
    for game in wb.GAMES:
        for name in wb.scenarios(game):
            first_games(wb.scenario(game, name))


def first_games(scenario: wb.Scenario) -> None:
    forget_everything()
    gc.collect()
    series, pauses, ends = Series(scenario, 1), [time.process_time()], []
    for _ in range(4):
        pauses += [time.process_time() for _ in series.playing_one()]
        ends.append(time.process_time() - pauses[0])
    print(
        f"{scenario.name}: first figures {pauses[1] - pauses[0]:.2f} s, longest turn "
        f"{max(later - earlier for earlier, later in pairwise(pauses)):.2f} s; "
        f"first game {ends[0]:.2f} s, then {(ends[-1] - ends[0]) / 3:.2f} s each"
    )
