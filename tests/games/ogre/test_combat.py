from fractions import Fraction as F

import icepool
import pytest

import workbench as wb

OGRE = wb.ruleset("ogre")


def sixths(odds):
    return tuple(odds[result] * 6 for result in ("NE", "D", "X"))


@pytest.mark.parametrize(
    ("attack", "defense", "faces"),
    [
        (2, 5, (6, 0, 0)),  # under 1-2
        (1.5, 3, (4, 1, 1)),
        (5, 3, (2, 2, 2)),  # rounds down to 1-1
        (4, 2, (1, 2, 3)),
        (11, 3, (0, 2, 4)),
        (14, 3, (0, 1, 5)),
        (15, 3, (0, 0, 6)),
        (1, 0, (0, 0, 6)),
        (0, 0, (6, 0, 0)),
    ],
)
def test_each_column_and_both_ends(attack, defense, faces):
    assert sixths(OGRE.attack.odds(attack, defense)) == faces


def test_a_modified_roll_stays_on_the_table():
    # At 1-1, -1 reads rows 1 1 2 3 4 5, and +2 reads rows 3 4 5 6 6 6.
    assert sixths(OGRE.attack.odds(3, 3, modifier=-1)) == (3, 2, 1)
    assert sixths(OGRE.attack.odds(3, 3, modifier=2)) == (0, 2, 4)


def test_house_rules_move_a_cell_and_the_sure_kill():
    house = OGRE.variant("Deadlier", tables={"crt": {(4, "1-1"): "X"}}, settings={"sure_kill_odds": 3})
    assert sixths(house.attack.odds(1, 1)) == (2, 1, 3)
    assert sixths(house.attack.odds(3, 1)) == (0, 0, 6)


def test_splitting_fire_on_a_tank():
    # An X counts 2 and a D counts 1, and armor dies at 2.
    at_1_1, at_1_2 = icepool.Die([0, 0, 1, 1, 2, 2]), icepool.Die([0, 0, 0, 0, 1, 2])
    for attacks, harm in ([2, 2], 2 @ at_1_1), ([1] * 4, 4 @ at_1_2), ([1, 2], at_1_2 + at_1_1):
        odds = OGRE.attack_sequence.odds(attacks, defense=2)
        assert odds["destroyed"] == harm.probability(">=", 2)
        assert odds["disabled"] == harm.probability(1)


def test_only_an_x_harms_a_weapon():
    odds = OGRE.attack_sequence.odds([2] * 4, defense=4, target="ogre_weapon")
    assert dict(odds) == {"unharmed": F(5, 6) ** 4, "destroyed": 1 - F(5, 6) ** 4}


def test_no_die_is_rolled_at_a_wreck():
    assert OGRE.attack_sequence.roll([3, 3, 3], defense=3, dice=[3, 4]).outcome == "destroyed"


def test_one_big_attack_on_a_tank_or_several_small():
    kills = [OGRE.attack_sequence.odds(each, defense=2)["destroyed"] for each in ([4], [2, 2], [1] * 4)]
    assert kills == [F(1, 2), F(2, 3), F(49, 81)]


def test_four_gevs_on_a_main_battery_singly_in_pairs_or_together():
    kills = [
        OGRE.attack_sequence.odds(each, 4, "ogre_weapon")["destroyed"] for each in ([2] * 4, [4, 4], [8])
    ]
    assert kills == [F(671, 1296), F(5, 9), F(1, 2)]


def test_infantry_defends_worse_as_it_loses_squads():
    # First at 1-1, a third each. After NE, 1-1 again; after D, 2-1 on the last squad kills on 2-6.
    odds = OGRE.attack_sequence.odds([2, 2], defense=2, target="infantry", squads=2)
    assert odds["destroyed"] == F(1, 3) + F(1, 3) * F(1, 3) + F(1, 3) * F(5, 6)
    assert odds["unharmed"] == F(1, 9)
