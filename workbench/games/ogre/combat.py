"""The Combat Results Table, and one attack on it."""

from enum import StrEnum
from fractions import Fraction
from typing import Annotated

from workbench.engine import BASE_GAME, Input, Play, rule, setting, table
from workbench.engine.errors import InputError
from workbench.engine.kinds import as_fraction

Strength = Annotated[int | Fraction, Input("Attack strength", 0, usual=(1, 24))]
Defense = Annotated[int | Fraction, Input("Defense strength", 0, usual=(0, 12))]


class Result(StrEnum):
    """No effect, disabled, destroyed."""

    NE = "NE"
    D = "D"
    X = "X"


CRT = table(
    "crt",
    "Combat results by die and odds: NE no effect, D disabled, X destroyed.",
    source="Combat Results Table",
    provenance=BASE_GAME,
    holds=Result,
)
SURE_KILL_ODDS = setting(
    "sure_kill_odds",
    5,
    "At these odds to 1, or better, the result is X without a roll.",
    source="Combat Results Table",
    provenance=BASE_GAME,
    low=1,
    high=20,
)


def ratio(column: str) -> Fraction:
    """The odds that a heading such as "1-2" stands for."""
    attacker, _, defender = map(as_fraction, column.replace(":", "-").partition("-"))
    if not attacker or not defender:
        raise InputError(f"A column of ogre.crt must be headed by odds such as '2-1', not {column!r}.")
    return attacker / defender


@rule(source="Combat Results Table", provenance=BASE_GAME, example={"attack": 4, "defense": 2})
def odds_column(play: Play, attack: Strength, defense: Defense) -> str | Result:
    """The table's column for an attack, rounded in the defender's favor; off its ends, the sure result."""
    if attack == 0:
        return Result.NE
    if attack >= defense * play.setting(SURE_KILL_ODDS):
        return Result.X
    reached = [column for column in play.table(CRT).columns if attack >= defense * ratio(column)]
    return max(reached, key=ratio) if reached else Result.NE


@rule(
    source="Combat Results Table",
    provenance=BASE_GAME,
    example={"attack": 4, "defense": 2},
    notes=["A halved strength keeps its fraction, so 1.5 against 3 is 1-2."],
)
def attack(play: Play, attack: Strength, defense: Defense) -> Result:
    """Round the odds down to a column of the table, and roll one die.

    Odds below 1-2 do nothing. From 5-1 up, or against a defense of 0, the result is X without a roll.
    """
    column = play.run(odds_column, attack, defense)
    if isinstance(column, Result):
        play.note("These odds are off the table, so no die is rolled.")
        return column
    return Result(play.cell(CRT, play.d(6, "Attack"), column))
