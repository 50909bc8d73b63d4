"""The Combat Results Table, and attacks on it by bare strengths."""

from enum import StrEnum
from fractions import Fraction
from functools import partial
from typing import Annotated, Literal

from workbench.engine import BASE_GAME, Input, Play, Table, rule, setting, table
from workbench.engine.errors import InputError
from workbench.engine.writing.kinds import as_fraction
from workbench.games.ogre.units import CounterSquads

Strength = Annotated[int | Fraction, Input("Attack strength", 0, usual=(1, 24))]
Defense = Annotated[int | Fraction, Input("Defense strength", 0, usual=(0, 12))]
DieModifier = Annotated[int, Input("Die modifier", -5, 5, usual=(-2, 2))]


class Result(StrEnum):
    """No effect, disabled, destroyed."""

    NE = "NE"
    D = "D"
    X = "X"


class State(StrEnum):
    """What is left of a target. Only infantry can be reduced, and only armor disabled."""

    UNHARMED = "unharmed"
    REDUCED = "reduced"
    DISABLED = "disabled"
    DESTROYED = "destroyed"


DIE = 6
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
        raise InputError(
            f"A column of the Combat Results Table must be headed by odds such as '2-1', not {column!r}."
        )
    return attacker / defender


def row_for(crt: Table, roll: int) -> int:
    """The row on which a modified roll is read."""
    return int(crt.row_from(roll).name)


@rule(source="Combat Results Table", provenance=BASE_GAME, example={"attack": 4, "defense": 2})
def odds_column(play: Play, attack: Strength, defense: Defense) -> str | Result:
    """Attack against defense is rounded down to a column of the table. Below its first column the result is
    NE, and from {sure_kill_odds}-1 up it is X.
    """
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
    notes=[
        "A halved strength keeps its fraction, so 1.5 against 3 is 1-2.",
        "We read a roll modified past either end of the table as the row at that end.",
    ],
)
def attack(play: Play, attack: Strength, defense: Defense, modifier: DieModifier = 0) -> Result:
    """Round the odds down to a column of the table, and roll one die. Odds below the first column do nothing.
    From {sure_kill_odds}-1 up, or against a defense of 0, the result is X without a roll.
    """
    column = play.run(odds_column, attack, defense)
    if isinstance(column, Result):
        play.note("These odds are off the table, so no die is rolled.")
        return column
    roll = play.d(DIE, "Attack")
    if modifier:
        roll = play.add("Roll", {"Die": roll, "Modifier": modifier})
    return Result(play.cell(CRT, row_for(play.table(CRT), roll), column))


def armor_after(state: State, result: Result) -> State:
    if result is Result.NE:
        return state
    return State.DISABLED if result is Result.D and state is State.UNHARMED else State.DESTROYED


def _squads_after(play: Play, defense_each: Fraction, squads: int, strength: int | Fraction) -> int:
    if not squads:
        return 0
    return squads_left(squads, play.run(attack, strength, squads * defense_each))


def squads_left(squads: int, result: Result) -> int:
    return {Result.NE: squads, Result.D: squads - 1, Result.X: 0}[result]


def weapon_after(state: State, result: Result) -> State:
    return State.DESTROYED if result is Result.X else state


@rule(
    source="Combat",
    provenance=BASE_GAME,
    example={"attacks": [3, 3], "defense": 3},
    notes=["The attacks all come before the target can recover."],
)
def attack_sequence(
    play: Play,
    attacks: Annotated[tuple[Strength, ...], Input("Attacks, in order", 1, 100)],
    defense: Defense,
    target: Annotated[Literal["armor", "ogre_weapon", "infantry"], Input("Target")] = "armor",
    squads: CounterSquads = 1,
) -> State:
    """Make separate attacks on one target, until it is destroyed.

    A D disables armor, and a second D destroys it. Only an X harms an Ogre's weapon. A D takes one squad from
    infantry, and with it that squad's share of the counter's defense.
    """
    if target == "infantry":
        left = play.fold(partial(_squads_after, play, Fraction(defense, squads)), attacks, squads)
        return State.UNHARMED if left == squads else State.REDUCED if left else State.DESTROYED
    after = armor_after if target == "armor" else weapon_after

    def take(state: State, strength: int | Fraction) -> State:
        return state if state is State.DESTROYED else after(state, play.run(attack, strength, defense))

    return play.fold(take, attacks, State.UNHARMED)
