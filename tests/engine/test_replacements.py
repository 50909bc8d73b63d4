import pickle
from fractions import Fraction
from typing import NamedTuple

import pytest

import workbench as wb

OGRE, GEAR_KRIEG = wb.ruleset("ogre"), wb.ruleset("gear_krieg")


def giving(name, outcome):
    functions = {
        "attack": lambda play, attack, defense, modifier: outcome,
        "threshold_test": lambda play, skill, threshold, modifier, tie_passes: outcome,
    }
    rules = OGRE if name == "attack" else GEAR_KRIEG
    return rules.variant("House", rules=[wb.rule(name=name)(functions[name])])[name]


def test_text_becomes_the_enum_that_callers_compare_with():
    @wb.rule
    def attack(play, attack, defense):
        return "ne" if play.d(6) <= 3 else "d"

    @wb.rule
    def is_the_member(play):
        outcome = play.run("attack", 2, 2)
        return outcome is type(outcome)("NE")

    house = OGRE.variant("House", rules=[attack, is_the_member])
    assert house.is_the_member.odds()[True] == Fraction(1, 2)
    assert house.is_the_member.roll(dice=[1]).outcome is True
    assert house.attack.roll(2, 2, dice=[6]).outcome is OGRE.attack.roll(4, 2, dice=[3]).outcome
    assert house == OGRE.variant("House", rules=[attack, is_the_member])
    assert pickle.loads(pickle.dumps(house)).attack.odds(2, 2) == house.attack.odds(2, 2)


class Mine(NamedTuple):
    margin: int
    result: str


@pytest.mark.parametrize("outcome", [{"result": "Success", "margin": 2.0}, Mine(2, "success")])
def test_a_dict_or_a_like_record_becomes_the_record(outcome):
    rule = giving("threshold_test", outcome)
    assert rule(2, 5).passed
    assert rule.roll(2, 5).outcome == GEAR_KRIEG.threshold_test.roll(2, 4, dice=[6, 1]).outcome


@pytest.mark.parametrize(
    ("name", "outcome", "message"),
    [
        ("attack", "XX", "Did you mean 'X'"),
        ("attack", None, "must be one of NE, D, X, not None"),
        ("threshold_test", 3, "a dict with the keys result, margin"),
        ("threshold_test", {"result": "success"}, "lacks margin"),
        ("threshold_test", {"result": "success", "margn": 1}, "Did you mean 'margin'"),
        ("threshold_test", {"result": "success", "margin": 0.5}, "margin must be a whole number"),
    ],
)
def test_another_outcome_is_refused(name, outcome, message):
    for ask in (giving(name, outcome).odds, giving(name, outcome).roll):
        with pytest.raises(wb.WorkbenchError, match=f"Your {name} must answer as.*{message}"):
            ask(2, 2)


def test_inputs_come_from_the_original_whatever_their_order():
    @wb.rule
    def attack(play, defense, attack):
        return "X" if attack > defense else "NE"

    house = OGRE.variant("House", rules=[attack])
    assert house.attack.inputs == OGRE.attack.inputs
    assert house.attack(1.5, 1, 0) == "X"


def test_a_replacement_that_lacks_an_optional_input_works_and_says_what_it_left_out():
    @wb.rule
    def attack(play, attack, defense):
        return "X" if play.d(6) > 2 else "NE"

    @wb.rule
    def modified(play, modifier: int):
        return play.run("attack", 2, 1, modifier)

    house = OGRE.variant("House", rules=[attack, modified])
    label = OGRE.attack.inputs["modifier"].label
    for odds in (house.attack.odds(2, 1, modifier=-1), house.modified.odds(-1)):
        assert odds["X"] == Fraction(2, 3)
        assert f"leaves out what it does not take: {label}." in repr(odds)
        assert "leaves out" in odds._repr_html_()
    assert f"Left out by your house rule: {label} (-1)." in repr(house.modified.roll(-1, dice=[3]))
    assert "out" not in repr(house.modified.roll(0, dice=[3]))


def test_a_missing_or_misspelt_input_is_refused_at_once():
    with pytest.raises(wb.WorkbenchError, match="lacks the input defense"):
        OGRE.variant("House", rules=[wb.rule(name="attack")(lambda play, attack: "X")])
    with pytest.raises(wb.WorkbenchError, match="Did you mean 'defense'"):
        OGRE.variant("House", rules=[wb.rule(name="attack")(lambda play, attack, defence: "X")])


@pytest.mark.parametrize("game", wb.GAMES)
def test_every_rule_can_be_replaced_by_one_that_runs_it(game):
    book = wb.ruleset(game)
    for name, original in book.rules.items():
        inputs = ", ".join(original.inputs)
        passing_on = eval(f"lambda play, {inputs}: play.run({name!r}, {inputs})")
        replaced = book.variant("Same", rules=[wb.rule(name=name)(passing_on)])[name]
        rolled = [each.roll(**original.example, seed=1).outcome for each in (original, replaced)]
        assert rolled[0] == rolled[1], name
