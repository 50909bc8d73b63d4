from fractions import Fraction as F

import pytest

import workbench as wb

OGRE = wb.ruleset("ogre")


def test_external_missiles_are_limited_by_hands_mounts_and_stock():
    assert [
        OGRE.reload_external_missiles(fired, drones=2, spares=spares)
        for fired, spares in ((6, 12), (2, 12), (6, 1))
    ] == [3, 2, 1]


def test_the_first_drone_adds_no_die_to_an_internal_reload():
    assert OGRE.reload_internal_missile.odds(drones=2)[False] == F(2, 3) ** 3


def test_a_weapon_is_assessed_and_then_repaired_on_one_die():
    assert dict(OGRE.repair_weapon.odds(drones=4)) == {
        "beyond_repair": F(2, 3),
        "not_yet": F(5, 18),
        "repaired": F(1, 18),
    }
    assert OGRE.repair_weapon.odds(assessed=True)["repaired"] == F(1, 6)


def test_each_six_repairs_a_tread():
    assert OGRE.repair_treads.odds(drones=4).mean() == 1
    assert OGRE.repair_treads.odds(lost=1)[1] == F(11, 36)


@pytest.mark.parametrize(
    ("rule", "inputs", "reason"),
    [
        ("reload_external_missiles", {"fired": 1, "vulcans": 0, "drones": 2}, "needs a Vulcan"),
        ("reload_internal_missile", {"drones": 0}, "1 Heavy Drone"),
        ("reload_internal_missile", {"drones": 1, "racks": 0}, "no working missile rack"),
        ("repair_weapon", {"weapon": "Missile Rack"}, "always beyond"),
        ("repair_weapon", {"vulcans": 0, "drones": 3}, "needs a Vulcan"),
    ],
)
def test_illegal_repairs(rule, inputs, reason):
    with pytest.raises(wb.WorkbenchError, match=reason):
        OGRE[rule].odds(**inputs)
