from fractions import Fraction as F

import pytest

import workbench as wb

OGRE = wb.ruleset("ogre")


@pytest.mark.parametrize(
    ("attacker", "situation", "lost", "chance"),
    [
        ("Heavy Tank", {}, 4, F(1, 3)),
        ("Howitzer", {"terrain": "town"}, 6, F(1, 6)),
        ("Howitzer", {"terrain": "water"}, 3, F(1, 3)),
        ("Howitzer", {"treads": 2}, 2, F(1, 3)),
        ("GEV", {"ogre": "Ninja", "squads": 3}, 2, F(1, 6)),
        ("Infantry", {"squads": 3}, 3, F(1, 3)),
    ],
)
def test_treads_lost(attacker, situation, lost, chance):
    assert dict(OGRE.tread_attack.odds(attacker, **situation).marginal("lost")) == {
        0: 1 - chance,
        lost: chance,
    }


def test_an_ogre_slows_by_thirds():
    assert [OGRE.ogre_move("Mark III", left) for left in (None, 31, 30, 16, 15, 1, 0)] == [
        3,
        3,
        2,
        2,
        1,
        1,
        0,
    ]
    assert [OGRE.ogre_move("Mark V", left) for left in (41, 40, 20)] == [3, 2, 1]
    assert OGRE.tread_attack.roll("GEV", treads=32, dice=[5]).outcome == ("X", 2, 30, 2)


def test_grouped_squads_rest_on_a_stand_in():
    assert not OGRE.tread_attack.odds("Infantry").stand_ins
    assert OGRE.tread_attack.odds("Infantry", squads=2).stand_ins
    with pytest.raises(wb.WorkbenchError, match="At most 1 squad"):
        OGRE.variant("Singly", settings={"tread_attack_squads": 1}).tread_attack.odds("Infantry", squads=2)


@pytest.mark.parametrize(
    ("attacker", "treads", "reason"),
    [("AP Gun", 9, "cannot harm treads"), ("GEV", 46, "only 45 treads"), ("GEV", 0, "no treads left")],
)
def test_illegal_shots(attacker, treads, reason):
    with pytest.raises(wb.WorkbenchError, match=reason):
        OGRE.tread_attack.odds(attacker, treads=treads)
