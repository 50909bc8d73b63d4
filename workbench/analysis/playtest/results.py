"""What many games of a scenario came to, and any one of them again."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from workbench.analysis.playtest.battle import Asked, Event
from workbench.analysis.playtest.loop import play
from workbench.analysis.playtest.running import Runner, Totals
from workbench.analysis.playtest.scenario import Scenario
from workbench.analysis.playtest.scoring import Ending
from workbench.battlefield import Battlefield
from workbench.board.finding import board_of
from workbench.engine import Odds, Ruleset, display
from workbench.engine.errors import InputError
from workbench.engine.solving.cache import one_question
from workbench.engine.solving.provenance import Read, stand_ins_among
from workbench.engine.solving.traces import Roll
from workbench.engine.solving.weights import weights_of
from workbench.engine.writing.kinds import Amount
from workbench.games import ruleset

if TYPE_CHECKING:
    from concurrent.futures import Executor

    import pandas as pd

GAMES = Amount(int, 1, 1_000_000)
SEED = Amount(int)
MOST_ROLLS_TRIED = 20_000


class Shown:
    def _shown(self, form: Literal["text", "html"]) -> str:
        return display.show_playtest(self, form)

    def __repr__(self) -> str:
        return self._shown("text")

    def _repr_html_(self) -> str:
        return self._shown("html")


@dataclass(frozen=True, repr=False)
class Replay(Shown):
    """One game, made again from its seed."""

    scenario: Scenario
    number: int
    events: tuple[Event, ...]
    ending: Ending

    @property
    def winner(self) -> str:
        return self.ending.winner

    @property
    def turns(self) -> range:
        return range(1 - self.scenario.preparation, self.events[-1].turn + 1)

    def battlefield(self, turn: int) -> Battlefield:
        """The map at the end of a turn."""
        maps = [event.after for event in self.events[1:] if event.turn <= turn]
        return (maps or [self.events[0].after])[-1]

    def working(self, event: Event) -> list[Roll[object]]:
        """The dice and the steps behind an event."""
        with one_question():
            rolls = (_rolled(asked, f"{self.number}:{self.events.index(event)}") for asked in event.asked)
            return [roll for roll in rolls if roll]


def _rolled(asked: Asked, seed: str) -> Roll[object] | None:
    """A game draws outcomes without rolling, so its dice are found by rolling until that outcome comes up."""
    rolls = (asked.question.roll(f"{seed}:{attempt}") for attempt in range(MOST_ROLLS_TRIED))
    return next((roll for roll in rolls if roll.outcome == asked.outcome), None)


@dataclass(frozen=True, repr=False)
class Games(Shown):
    """The games of a playtest, numbered from 0."""

    scenario: Scenario
    seed: int
    totals: Totals

    def __len__(self) -> int:
        return len(self.totals.rows)

    @cached_property
    def wins(self) -> Odds[str]:
        """Each side's share of the games, and that of "draw"."""
        return self._odds(Counter(row.ending.winner for row in self.totals.rows))

    @cached_property
    def results(self) -> Odds[str]:
        """As `wins`, by the scenario's own names for its victories."""
        return self._odds(Counter(row.ending.result for row in self.totals.rows))

    def _odds(self, counts: Counter[str]) -> Odds[str]:
        weights = weights_of(counts)._replace(reads=self.reads)
        return Odds(weights, self.scenario.name or "Playtest", self.scenario.source, len(self))

    @property
    def reads(self) -> frozenset[Read]:
        return frozenset(self.totals.reads)

    @property
    def stand_ins(self) -> tuple[Read, ...]:
        return stand_ins_among(self.reads)

    @property
    def orders(self) -> dict[str, str]:
        """The orders that were obeyed, by whom they were for."""
        given = self.scenario.orders.items()
        named = {
            who: f"by the function {getattr(words, '__name__', 'given')}" if callable(words) else words
            for who, words in given
        }
        return named or dict.fromkeys(self.scenario.sides, "hold")

    @property
    def leaves_out(self) -> tuple[str, ...]:
        """The parts of the game that were not played."""
        return board_of(self.scenario.rules.game).turn.leaves_out

    def losses_by_turn(self) -> dict[str, dict[int, float]]:
        """Each side's mean losses up to the end of each turn."""
        turns = range(1 - self.scenario.preparation, max(row.turns for row in self.totals.rows) + 1)
        losses = self.totals.losses
        return {
            side: {
                last: sum(losses[side, turn] for turn in turns if turn <= last) / len(self) for last in turns
            }
            for side in self.scenario.sides
        }

    def damage(self) -> list[tuple[str, float, float]]:
        """Whatever did harm, with its mean kills and harmful hits in a game, deadliest first."""
        kills, hits = self.totals.kills, self.totals.hits
        ranked = sorted(hits, key=lambda name: (-kills[name], -hits[name], name))
        return [(name, kills[name] / len(self), hits[name] / len(self)) for name in ranked]

    def records(self) -> Iterator[dict[str, str | float]]:
        sides = self.scenario.sides
        for number, (ending, first, turns, lost) in enumerate(self.totals.rows):
            yield {
                "game": number,
                "winner": ending.winner,
                "result": ending.result,
                "first": first,
                "turns": turns,
                **{f"{side} lost": count for side, count in zip(sides, lost, strict=True)},
                **{f"{side} score": score for side, score in zip(sides, ending.scores, strict=True)},
            }

    def to_frame(self) -> "pd.DataFrame":
        """A row for each game."""
        import pandas as pd

        return pd.DataFrame(self.records())

    def replay(self, game: int) -> Replay:
        return replayed(Runner(self.scenario, self.seed), Amount(int, 0, len(self) - 1).read(game, "game"))


def replayed(runner: Runner, number: int) -> Replay:
    events: list[Event] = []
    with one_question():
        ending = play(battle := runner.battle(number, events))
        battle.note("end", "", f"The game ends. {ending.result[:1].upper()}{ending.result[1:]}.")
    return Replay(runner.scenario, number, tuple(events), ending)


def under(scenario: Scenario, rules: str | Ruleset | None) -> Scenario:
    if not isinstance(scenario, Scenario):
        raise InputError(f"Give a scenario, such as wb.scenario(game, name) finds, not {scenario!r:.60}.")
    if rules is None:
        return scenario
    if (rules := ruleset(rules)).game.name != scenario.rules.game.name:
        raise InputError(f"This scenario is for {scenario.rules.game.title}, not for {rules.game.title}.")
    return scenario.changed(game=rules)


def playtest(
    scenario: Scenario,
    games: int = 1000,
    seed: int = 0,
    *,
    rules: str | Ruleset | None = None,
    executor: "Executor | None" = None,
) -> Games:
    """Play a scenario many times, by its own rules or those given. One seed gives the same games anywhere."""
    runner = Runner(under(scenario, rules), SEED.read(seed, "seed"))
    totals = Totals()
    for batch in runner.batches(GAMES.read(games, "games"), executor):
        totals.add(batch)
    return Games(runner.scenario, runner.seed, totals)
