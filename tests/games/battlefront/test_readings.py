"""The other reading of each doubtful clause, and shelter on the table."""

from fractions import Fraction as F

import workbench as wb

bf = wb.ruleset("battlefront")


def read(**settings):
    return bf.variant("Other reading", settings=settings)


def test_the_rising_bonus_may_begin_with_the_first_roll():
    assert bf.foo_replacement.odds()[1] == F(1, 10)
    assert read(foo_bonus_timing="first_roll").foo_replacement.odds()[1] == F(2, 10)


def test_light_may_cancel_all_of_a_poor_night():
    assert bf.illumination("night_poor", True).spotting == -1
    assert read(flares_in_poor_night="all_steps").illumination("night_poor", True).spotting == 0


def test_calibre_may_count_for_direct_fire_only():
    shell = {"cause": "indirect_fire", "large_calibre": True}
    assert bf.knocked_out_vehicle.odds(**shell)["burns"] == F(3, 10)
    assert read(wreck_modifier_stacking="direct_fire").knocked_out_vehicle.odds(**shell)["burns"] == F(2, 10)


def test_a_falling_building_may_keep_its_first_height():
    # A wooden tower of two levels needs one hit each: 7 or more upstairs, and then 8 or more, or 7 again.
    tower = {"factor": 0, "material": "wood", "structure": "tower", "top_level": 1}
    assert bf.building_collapse.odds(**tower)[2] == F(4, 10) * F(3, 10)
    assert read(collapse_layers="first_height").building_collapse.odds(**tower)[2] == F(4, 10) ** 2


def test_cover_may_not_count_against_the_walls():
    assert bf.direct_fire_rubble.odds(4).marginal("rubble")[True] == F(2, 10)
    assert read(direct_rubble_total="without_cover").direct_fire_rubble.odds(4).marginal("rubble")[True] == F(
        3, 10
    )


def test_a_bogged_vehicle_may_keep_the_days_modifier():
    def kills(rules):
        odds = rules.assault.odds({}, {"kind": "tracked", "bogged": True}, "night_good")
        return odds.marginal("result")["defender_knocked_out"]

    assert (kills(bf), kills(read(bogged_at_night="as_by_day"))) == (F(45, 100), F(36, 100))


def test_the_readings_of_a_fort_worn_to_rubble():
    # Armour 2 under the AVRE's 6 is knocked out on 6 or more, and harmed on 2 or more.
    assert bf.avre_vs_fort.odds("log bunker").marginal("garrison")["knocked_out"] == F(5, 10)
    spared = read(avre_kill_or_erode="erode").avre_vs_fort.odds("log bunker")
    assert (spared.marginal("garrison")["knocked_out"], spared.marginal("rubble")[True]) == (0, F(9, 10))
    # Under a charge's 4 it is harmed on 4 or more, and knocked out on 8 or more.
    assert bf.demolish_fort.odds("log bunker").marginal("rubble")[True] == F(9, 10) * F(7, 10)
    standing = read(fort_charge_rubble=False).demolish_fort.odds("log bunker")
    assert standing.marginal("rubble")[True] == F(9, 10) * F(3, 10)


def test_each_charge_may_be_a_dud_by_itself():
    # Armour 4 is knocked out 3 times in 10 by two charges, and once by one.
    odds = read(fort_charge_dud="one_each").demolish_fort.odds("large fort", 2)
    assert odds.marginal("rubble")[True] == F(81, 100) * F(3, 10) + F(18, 100) * F(1, 10)


def test_rubble_and_obstacles_give_shelter():
    assert bf.shelter_at("infantry", "open", obstacles=["ditch"])[:2] == ("dug_in", "open")
    assert bf.shelter_at("infantry", "open", obstacles=["dragons_teeth"])[:2] == ("none", "hard")
    assert bf.shelter_at("tank", "open", obstacles=["dragons_teeth"])[:2] == ("none", "open")
    assert bf.shelter_at("tank", "open", lines=["road"], markers=["rubble strip"]).cover == "soft"
    assert bf.shelter_at("infantry", "street", markers=["rubble strip"] * 2).cover == "hard"


def test_what_blocks_a_narrow_street():
    lenient = bf.variant("Lenient", settings={"narrow_street": "two_strips"})
    assert [bf.town_way("narrow_street", "tracked", n).blocked for n in range(3)] == [False, True, True]
    assert [lenient.town_way("narrow_street", "tracked", n).blocked for n in range(3)] == [False, False, True]
    assert lenient.town_way("narrow_street", "tracked").bog_check
