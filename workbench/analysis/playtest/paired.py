"""One scenario under two versions of the rules, from the same seeds."""

import math
from dataclasses import dataclass
from statistics import NormalDist
from typing import TYPE_CHECKING, NamedTuple

from workbench.analysis.compare.edits import edits_between
from workbench.analysis.playtest.results import Games, Shown, playtest
from workbench.analysis.playtest.scenario import DRAW, Scenario
from workbench.engine import Ruleset
from workbench.engine.names import match
from workbench.engine.prose import for_players
from workbench.engine.solving.provenance import Read

if TYPE_CHECKING:
    from concurrent.futures import Executor

_Z = NormalDist().inv_cdf(0.975)


class Difference(NamedTuple):
    """The change in a side's share of wins, with its 95% interval."""

    change: float
    low: float
    high: float

    @property
    def within_noise(self) -> bool:
        return self.low <= 0 <= self.high


@dataclass(frozen=True, repr=False)
class PairedGames(Shown):
    """Each game of `after` has the luck of the game of the same number in `before`."""

    before: Games
    after: Games

    @property
    def edits(self) -> tuple[str, ...]:
        return tuple(
            for_players(edit.text)
            for edit in edits_between(self.before.scenario.rules, self.after.scenario.rules)
        )

    @property
    def reads(self) -> frozenset[Read]:
        return self.before.reads | self.after.reads

    def difference(self, side: str) -> Difference:
        """The interval is Bonett and Price's (2012) for paired proportions."""
        side = match("side", side, (*self.before.scenario.sides, DRAW))
        rows = zip(self.before.totals.rows, self.after.totals.rows, strict=True)
        changes = [(after.ending.winner == side) - (before.ending.winner == side) for before, after in rows]
        gained, lost = ((changes.count(change) + 1) / (len(changes) + 2) for change in (1, -1))
        spread = _Z * math.sqrt((gained + lost - (gained - lost) ** 2) / (len(changes) + 2))
        return Difference(
            sum(changes) / len(changes), max(gained - lost - spread, -1), min(gained - lost + spread, 1)
        )


def compare_play(
    before: Ruleset, after: Ruleset, scenario: Scenario, games: int, seed: int, executor: "Executor | None"
) -> PairedGames:
    return PairedGames(
        *(playtest(scenario, games, seed, rules=rules, executor=executor) for rules in (before, after))
    )
