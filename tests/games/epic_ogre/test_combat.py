from fractions import Fraction as F

import pytest

import workbench as wb

epic = wb.ruleset("epic_ogre")


@pytest.mark.parametrize(
    ("needed", "chance"), [(7, F(1, 12)), (8, F(1, 18)), (9, F(1, 36)), (10, 0), (1, F(5, 6))]
)
def test_needing_7_8_or_9_on_a_d6(needed, chance):
    assert epic.roll_to_hit.odds(needed).get(1, 0) == chance


def test_a_shot_goes_through_hit_save_and_disabling():
    # Hits on 5+; a 3+ save at -2 fails on 1-4; a third of those only disable.
    odds = epic.shoot.odds("Battlecannon", "Leman Russ")
    assert (odds["destroyed"], odds["disabled"]) == (F(4, 27), F(2, 27))
    assert not odds.stand_ins


def test_any_of_several_dice_can_destroy():
    assert epic.shoot.odds("Land Raider Lascannon", "Leman Russ")["destroyed"] == 1 - F(23, 27) ** 2


def test_cover_is_the_better_of_terrain_and_hulk():
    assert epic.hit_number("Lascannon", "Rhino", "woods", hulk_size=5) == 7
    assert epic.hit_number("Lascannon", "Rhino", "bunker", hulk_size=5, snap_fire=True) == 9
    assert epic.hit_number("Lascannon", "Rhino", road_bonus=True) == 4


def test_a_shot_is_followed_to_recovery():
    odds = epic.shot_aftermath.odds("Battlecannon", "Leman Russ", to_disable=True)
    assert odds.marginal("turns_out")[1] == F(2, 9) * F(1, 2) * F(1, 3)


def test_a_shot_needs_range_and_attack_dice():
    with pytest.raises(wb.WorkbenchError, match="reaches only 25 cm"):
        epic.shoot.odds("Pistols", "Rhino", distance=26)
    with pytest.raises(wb.WorkbenchError, match="barrage"):
        epic.shoot.odds("Basilisk Gun", "Rhino")
