"""Questions about combat, which each game answers with the rules that its board names."""

from typing import Any

from workbench.board import Tactics
from workbench.board.duels import Victor
from workbench.board.finding import find_board
from workbench.engine import Odds, RankedSheet, Rule, Ruleset
from workbench.engine.errors import InputError
from workbench.games import ruleset


def tactics_of(rules: Ruleset) -> Tactics:
    board = find_board(rules.game)
    if board is None or board.tactics is None:
        raise InputError(
            f"{rules.game.title} has no duel. Name one in its board.py, as wb.Tactics(duel=...)."
        )
    return board.tactics


def duel_rule(rules: Ruleset) -> Rule[..., Any]:
    return rules[tactics_of(rules).duel]


def plans_rule(rules: Ruleset) -> Rule[..., Any]:
    if isinstance(plans := tactics_of(rules).plans, str):
        raise InputError(f"{rules.game.title} has no combining of attacks: {plans}")
    return rules[plans]


def rank_attacks(game: str | Ruleset, /, **inputs: Any) -> RankedSheet[Any]:
    """Every way to combine or split attacks on a target, best first. The inputs are the game's own."""
    ranking: RankedSheet[Any] = plans_rule(ruleset(game))(**inputs)
    return ranking


def duel(game: str | Ruleset, /, **inputs: Any) -> Odds[Victor]:
    """Who wins when blue and red fire at each other in turn. `first` is "blue", "red" or "coin toss"."""
    return duel_rule(ruleset(game)).odds(**inputs)
