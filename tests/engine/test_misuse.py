"""What a notebook user who knows little Python will try."""

import random
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import Annotated

import numpy as np
import pytest

import workbench as wb
from workbench.engine.errors import RuleError


@dataclass(frozen=True)
class Squad:
    men: int = 5


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (lambda play: play.d("6"), r"play\.d\(6\).* not '6'"),
        (lambda play: play.d(2, 6), r"play\.total\(2, 6\)"),
        (lambda play: play.d(0), "from 1 to"),
        (lambda play: play.d(2.5), "number of sides"),
        (lambda play: play.d([]), "list of faces"),
        (lambda play: play.total("3", 6), "roll '3' dice"),
        (lambda play: play.total(-1, 6), "roll -1 dice"),
        (lambda play: play.hihgest(2, 6), "Did you mean 'highest'"),
        (lambda play: play.roll(6), r"One die is play\.d\(6\)"),
        (lambda play: [play.d(6)], "gave a list .* tuple"),
        (lambda play: {"hits": play.d(6)}, "gave a dict .* NamedTuple"),
        (lambda play: play.tries(play.d(6) == 6), "Put lambda before it"),
        (lambda play: play.repeat(lambda at: at, 0, until=3), "gave 3 where a function"),
        (lambda play: play.sum_of(-1, lambda: 1), "repeat -1 times"),
        (lambda play: play.repeat(lambda at: at, [1], limit=1), "gave a list"),
        (lambda play: play.run(len), "Is @wb.rule missing"),
        (lambda play: play.cell("crt", 1, "1-1"), "belongs to no game"),
        (lambda play: wb.Length.parse("3 in") > 2, r'\.to\("in"\)'),
        (lambda play: wb.ruleset("ogre").attack.odds(4, 2), r"play\.run\(attack, "),
        (lambda play: wb.ruleset("ogre").attack.roll(4, 2), r"play\.run\(attack, "),
        (lambda play: wb.ruleset("ogre").attack(play, 4, 2), r"play\.run\(attack, "),
    ],
)
@pytest.mark.parametrize("ask", ["odds", "roll"])
def test_a_slip_is_explained(body, message, ask):
    with pytest.raises(wb.WorkbenchError, match=message):
        getattr(wb.rule(body), ask)()


def test_a_rule_cannot_change_its_inputs():
    @wb.rule
    def grow(play, units: tuple[int, ...]):
        units.append(play.d(6))

    @wb.rule
    def shoot(play, squad: Squad):
        squad.men -= play.d(2)

    units = [1, 2]
    for rule, value in ((grow, units), (shoot, Squad())):
        with pytest.raises(RuleError, match="tried to change a frozen value"):
            rule.odds(value)
    assert units == [1, 2]


def test_a_rule_cannot_change_things_outside_it():
    rolls = []
    with pytest.raises(RuleError, match="different answers for the same dice"):
        wb.rule(lambda play: rolls.append(play.d(6)) or sum(rolls)).odds()


def test_chance_from_outside_is_caught_even_when_two_runs_agree():
    with pytest.raises(RuleError, match="not from `random`"):
        wb.rule(lambda play: random.random() < 2).odds()


def test_a_mistake_in_a_definition_shows_in_its_own_cell():
    def yielding(play):
        yield 1

    def listing(play, units: list[int]): ...
    def unknown_type(play, unit: "Tnak"): ...  # noqa: F821

    for function, message in [
        (lambda guns: guns, "first parameter of unnamed_rule must be `play`"),
        (lambda play, dice: dice, "'dice': the name is reserved"),
        (lambda play, *guns: guns, "must name each of its inputs"),
        (lambda play, guns=[1]: guns, "'guns' .* tuple"),
        (listing, "'units' .* tuple"),
        (yielding, "without yield"),
        (unknown_type, "annotations of unknown_type: name 'Tnak'"),
        ("my rule", "goes on a function"),
    ]:
        with pytest.raises(RuleError, match=message):
            wb.rule(function)
    with pytest.raises(RuleError, match="takes a label"):
        wb.Input(1, 12)


def test_postponed_annotations():
    cell = """
from __future__ import annotations
@wb.rule
def fire(play: NotImported, guns: Annotated[int, wb.Input("Guns", 1, 3)], squad: Squad) -> DefinedLater:
    return guns + squad.men
"""
    names = {"wb": wb, "Annotated": Annotated, "Squad": Squad}
    exec(cell, names)
    assert names["fire"](guns=2, squad={}) == 7
    with pytest.raises(wb.WorkbenchError, match="from 1 to 3"):
        names["fire"](guns=4, squad={})


def test_unannotated_inputs_are_like_their_defaults():
    echo = wb.rule(lambda play, a, b=1.5, c=False, d="x", e=(1, 2), f=None: (a, b, c, d, e, f))
    assert echo(1, 2, "yes", "y", [3], 4) == (1, 2.0, True, "y", (3,), 4)
    with pytest.raises(wb.WorkbenchError, match=r"a must be a whole number, not 'tank'\. .* a: str"):
        echo("tank")


def test_a_default_of_none_needs_no_union():
    @wb.rule
    def capped(play, cap: int = None):  # noqa: RUF013
        return cap

    assert (capped(), capped(3)) == (None, 3)


def test_numpy_numbers_work_everywhere():
    six = np.int64(6)
    rule = wb.rule(lambda play, bonus=six: np.maximum(play.total(np.int64(2), six), 9) + bonus)
    odds = rule.odds(bonus=np.float64(0))
    assert [type(each) for each in odds] == [int] * 4
    assert list(odds) == [9, 10, 11, 12]
    assert odds.at_least(np.int64(12)) == Fraction(1, 36)
    assert rule.roll(dice=np.array([6, 6])).outcome == 18
    assert wb.rule(lambda play: play.d(np.arange(3))).odds().mean() == 1


def test_equal_faces_of_unlike_types_stay_apart():
    for _ in range(2):
        Face = StrEnum("Face", ["hit", "miss"])
        assert wb.rule(lambda play, hit=Face.hit: play.d(list(type(hit))) is hit).odds()[True] == 0.5
    assert [type(each) for each in wb.rule(lambda play: play.d([0, 1])).odds()] == [int, int]
    assert [type(each) for each in wb.rule(lambda play: play.d([False, True])).odds()] == [bool, bool]


def test_a_rule_of_no_game_may_use_a_games_rules_and_tables(ogre):
    looked_up = wb.rule(lambda play: play.cell(ogre.crt, play.d(6), "2-1"))
    assert looked_up.odds() == wb.rule(lambda play: play.run(ogre.attack, 4, 2)).odds()
