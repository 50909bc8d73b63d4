"""Playing a scenario many times, here or on an executor."""

import threading
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, NamedTuple
from uuid import UUID, uuid4

from workbench.analysis.playtest.battle import Battle, Event
from workbench.analysis.playtest.checking import check_forces, check_set_up
from workbench.analysis.playtest.loop import turns
from workbench.analysis.playtest.referee import Dice
from workbench.analysis.playtest.scenario import Scenario
from workbench.analysis.playtest.scoring import Ending, ending
from workbench.analysis.playtest.staging import Stage
from workbench.engine.solving.cache import one_question
from workbench.engine.solving.jobs import run_jobs
from workbench.engine.solving.provenance import Read, watching

if TYPE_CHECKING:
    from concurrent.futures import Executor

# The referee starts afresh beyond this, so that memory does not grow with the number of games.
MOST_ENTRIES = 300_000
MOST_JOBS = 32
GAMES_IN_A_BATCH = 10


class GameRow(NamedTuple):
    """`lost` is in the scenario's order of sides."""

    ending: Ending
    first: str
    turns: int
    lost: tuple[int, ...]


@dataclass
class Totals:
    """A row for each game, and sums over them all.

    `losses` is by side and turn, `deaths` by side and cell, and `hits` and `kills` by whatever did them.
    """

    rows: list[GameRow] = field(default_factory=list)
    losses: Counter[tuple[str, int]] = field(default_factory=Counter)
    deaths: Counter[tuple[str, str]] = field(default_factory=Counter)
    hits: Counter[str] = field(default_factory=Counter)
    kills: Counter[str] = field(default_factory=Counter)
    reads: set[Read] = field(default_factory=set)

    def add(self, more: "Totals") -> None:
        self.rows += more.rows
        self.losses.update(more.losses)
        self.deaths.update(more.deaths)
        self.hits.update(more.hits)
        self.kills.update(more.kills)
        self.reads |= more.reads

    def copy(self) -> "Totals":
        (copy := Totals()).add(self)
        return copy


class Runner:
    """Plays any of a scenario's games by its number. It refuses a scenario that cannot be played."""

    def __init__(self, scenario: Scenario, seed: int, dice: Callable[[str], Dice] = Dice) -> None:
        self.scenario, self.seed, self._dice = scenario, seed, dice
        self._token = uuid4()
        with one_question(), watching() as self._first_reads:
            check_set_up(scenario)
            self._stage = Stage(scenario)
            check_forces(Battle(self._stage, Dice("")))

    def __reduce__(self) -> tuple[object, ...]:
        return _in_a_worker, (self._token, self.scenario, self.seed, self._dice)

    def battle(self, number: int, events: list[Event] | None = None) -> Battle:
        if self._stage.referee.entries > MOST_ENTRIES:
            self._stage = Stage(self.scenario)
        self._latest = Battle(self._stage, self._dice(f"{self.seed}:{number}"), events)
        return self._latest

    def play(self, numbers: range) -> Totals:
        totals = Totals(reads=set(self._first_reads))
        with one_question():
            for number in numbers:
                for _ in self.playing(number, totals):
                    pass
        return totals

    def playing(self, number: int, totals: Totals) -> Iterator[Battle]:
        """Add one game to `totals`, and show how it stands between its turns."""
        totals.reads |= self._first_reads
        battle = None
        while True:
            # Nothing is watched during a pause, when other questions may be asked.
            with one_question(), watching() as reads:
                # Battles share the stage's scene, so one that another has interrupted starts again.
                if battle is None or battle is not self._latest:
                    steps = turns(battle := self.battle(number))
                end = ending(battle) if next(steps, None) is None else None
            totals.reads |= reads
            if end is not None:
                break
            yield battle
        dead, cells = battle.losses, self.scenario.battlefield.grid.cells
        lost = tuple(sum(hit.side == side for hit in dead) for side in self._stage.sides)
        totals.rows.append(GameRow(end, battle.sides[0], battle.turn, lost))
        totals.losses.update((hit.side, hit.turn) for hit in dead)
        totals.deaths.update((hit.side, cells[hit.cell]) for hit in dead)
        totals.hits.update(hit.by for hit in battle.hits if hit.by)
        totals.kills.update(hit.by for hit in dead if hit.by)

    def batches(self, games: int, executor: "Executor | None" = None) -> Iterator[Totals]:
        # Each job on an executor is sent the scenario, so it is given more games.
        size = max(GAMES_IN_A_BATCH, -(-games // MOST_JOBS)) if executor else GAMES_IN_A_BATCH
        jobs = [range(start, min(start + size, games)) for start in range(0, games, size)]
        return run_jobs(partial(Runner.play, self), jobs, executor)


_worker = threading.local()


def _in_a_worker(token: UUID, scenario: Scenario, seed: int, dice: Callable[[str], Dice]) -> Runner:
    """A worker keeps what its referee has learnt for its next job of the same run."""
    if getattr(_worker, "token", None) != token:
        _worker.runner, _worker.token = Runner(scenario, seed, dice), token
    runner: Runner = _worker.runner
    return runner
