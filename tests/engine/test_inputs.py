"""Every kind of input, given once and swept."""

from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest

import workbench as wb


@pytest.mark.parametrize(
    ("inputs", "message"),
    [
        ({"cuont": 1}, "Unknown input of everything: 'cuont'. Did you mean 'count'"),
        ({"count": 7}, "count must be a whole number from 1 to 6, not 7"),
        ({"count": 1.5}, "count must be a whole number"),
        ({"count": True}, "count must be a whole number"),
        ({"weight": float("nan")}, "weight must be a number"),
        ({"strength": "1/0"}, "strength must be a number"),
        ({"distance": "2 m"}, "distance must be a length from 0 to 48 in, not '2 m'"),
        ({"distance": "3 parsecs"}, "distance must be a length"),
        ({"night": 2}, "night must be true or false"),
        ({"armour": "hrad"}, "armour: 'hrad'. Did you mean 'hard'"),
        ({"die": 5}, "die must be one of 4, 6, not 5"),
        ({"target": "tnak"}, "target: 'tnak'. Did you mean 'tank'"),
        ({"target": None}, "target must be the name of a row"),
        ({"extras": 3}, "extras must be a list"),
        ({"extras": [1] * 4}, "extras must be a list of 0 to 3 .* it has 4"),
        ({"shot": {"guns": 5}}, "shot.guns must be a whole number from 1 to 4"),
        ({"shot": {"gnus": 1}}, "Did you mean 'guns'"),
        ({"shot": {}}, r"shot needs guns \(a whole number from 1 to 4\)"),
        ({"distance": 13}, r"Not allowed by toy.everything \(6\): It is too far"),
    ],
)
def test_a_bad_input_is_named_with_what_is_allowed(toy, inputs, message):
    for ask in (toy.everything.odds, toy.everything.roll, toy.everything.simulate):
        with pytest.raises(wb.WorkbenchError, match=message):
            ask(**inputs)


def test_inputs_take_many_spellings(toy):
    typed = {"distance": "152.4mm", "strength": "3/2", "armour": "HARD", "die": "6", "night": np.True_}
    meant = {"distance": 6, "strength": 1.5, "armour": "hard", "die": 6, "night": True}
    assert toy.everything.odds(**typed) == toy.everything.odds(**meant)
    assert toy.everything.odds(**toy.everything.example) == toy.everything.odds()


def test_a_rule_without_dice_can_be_called(toy):
    assert toy.in_reach("1 ft")
    assert toy.in_reach(13).reason == "It is too far."
    with pytest.raises(wb.WorkbenchError, match="depends on dice"):
        toy.hit()


@pytest.mark.parametrize(
    ("name", "values", "column"),
    [
        ("count", range(1, 3), [1, 2]),
        ("count", np.array([1, 2]), [1, 2]),
        ("strength", ["1/2", 2], [0.5, 2]),
        ("weight", (0.5, 2), [0.5, 2]),
        ("distance", ["254 mm", 3], [10, 3]),
        ("night", [False, True], [False, True]),
        ("armour", ["soft", "HARD"], ["soft", "hard"]),
        ("die", [4, 6], [4, 6]),
        ("target", ["infantry", "Tank"], ["infantry", "tank"]),
        ("extras", [(), (1, 2)], [(), (1, 2)]),
        ("shot", [{"guns": 1}, {"guns": 2}], [(1, False), (2, False)]),
        ("cap", [1, 2], [1, 2]),
    ],
)
def test_every_kind_of_input_can_be_swept(toy, name, values, column):
    frame = toy.everything.sweep(**{name: values})
    assert list(frame.columns) == [name, "outcome", "chance", "exact", "illegal"]
    assert list(dict.fromkeys(frame[name])) == column
    expected = [pair for value in values for pair in toy.everything.odds(**{name: value}).items()]
    assert list(zip(frame.outcome, frame.exact, strict=True)) == expected


def test_a_tuple_input_varies_only_when_given_several_tuples(toy):
    assert "extras" not in toy.everything.sweep(extras=[1, 2])
    assert toy.everything.sweep(extras=combinations([1, 2, 3], 2)).extras.nunique() == 3


def test_illegal_combinations_are_rows(toy):
    frame = toy.everything.sweep(distance=[12, 13], count=[1, 2])
    illegal = frame[frame.illegal.notna()]
    assert list(zip(illegal.distance, illegal["count"], strict=True)) == [(13, 1), (13, 2)]
    assert illegal.illegal.str.contains("too far").all()
    assert frame.chance.sum() == 2


def test_a_sweep_flags_stand_ins(toy):
    frame = toy.kill.sweep(target=toy.units)
    assert set(frame.dropna(subset="stand_ins").target) == {"walker"}


def test_an_input_called_chance_keeps_its_own_column():
    frame = wb.rule(lambda play, chance: play.d(100) <= chance).sweep(chance=[25, 100])
    assert list(frame.input_chance) == [25, 25, 100]
    assert list(frame.exact) == [Fraction(3, 4), Fraction(1, 4), 1]


def test_a_sweep_that_is_empty_or_huge_is_refused(toy):
    with pytest.raises(wb.WorkbenchError, match="count was given no values"):
        toy.everything.sweep(count=[])
    with pytest.raises(wb.WorkbenchError, match="at most 100000 combinations"):
        toy.everything.sweep(cap=range(400), strength=range(400))


def test_help_lists_a_rules_inputs(capsys):
    help(wb.ruleset("ogre").fire)
    assert "revetment: In a revetment; true or false; by default False" in capsys.readouterr().out


def test_a_hint_is_given_only_for_a_near_name():
    terrain = wb.ruleset("ogre").terrain_effects
    with pytest.raises(wb.WorkbenchError, match="Did you mean 'swamp'"):
        terrain["swomp"]
    with pytest.raises(wb.WorkbenchError) as refusal:
        terrain["smoke"]
    assert "Did you mean" not in str(refusal.value) and "clear" in str(refusal.value)
