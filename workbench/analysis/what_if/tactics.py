"""Questions about combat, which each game answers through its adapter."""

from typing import Any

from workbench.adapters.base import adapter_for
from workbench.adapters.tactics import TacticsAdapter
from workbench.board.duels import Victor
from workbench.engine import Odds, RankedSheet, Ruleset
from workbench.games import ruleset


def rank_attacks(game: str | Ruleset, /, **inputs: Any) -> RankedSheet[Any]:
    """Every way to combine or split attacks on a target, best first. The inputs are the game's own."""
    ranking: RankedSheet[Any] = adapter_for(ruleset(game), TacticsAdapter).plans_rule()(**inputs)
    return ranking


def duel(game: str | Ruleset, /, **inputs: Any) -> Odds[Victor]:
    """Who wins when blue and red fire at each other in turn. `first` is "blue", "red" or "coin toss"."""
    return adapter_for(ruleset(game), TacticsAdapter).duel_rule().odds(**inputs)
