from fractions import Fraction as F

import pytest

import workbench as wb

OGRE = wb.ruleset("ogre")


def test_a_drone_needs_engineers_or_a_vulcan_nearby():
    assert OGRE.drone_supervision(squads=1)
    assert [bool(OGRE.drone_supervision(vulcan_distance=far)) for far in (1, 2, None)] == [True, False, False]


@pytest.mark.parametrize("controlled", range(5))
def test_each_free_channel_leads_four_ducklings(controlled):
    assert OGRE.control_channels(controlled, 16 - 4 * controlled)
    assert not OGRE.control_channels(controlled, 17 - 4 * controlled)


@pytest.mark.parametrize(
    ("situation", "standing"),
    [
        ({}, ("duckling", F(3, 2), True)),
        ({"full_control": True, "other_controlled": 3}, ("controlled", 3, True)),
        ({"other_controlled": 4}, ("disabled", 0, False)),
        ({"distance": 2}, ("disabled", 0, False)),
        ({"distance": 2, "crewed": True}, ("crewed", 3, True)),
        ({"overrun": True}, ("disabled", F(3, 2), False)),
    ],
)
def test_how_a_missile_tank_in_the_train_fights(situation, standing):
    assert OGRE.duckling_status("Missile Tank", **situation) == standing


def test_a_dropped_duckling_may_be_allowed_to_fire():
    assert (
        OGRE.variant("Awake", settings={"disabled_attack": "always"})
        .duckling_status("GEV", distance=3)
        .attack
        == 1
    )
