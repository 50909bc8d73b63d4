from fractions import Fraction as F

import pytest

import workbench as wb

OGRE = wb.ruleset("ogre")


@pytest.mark.parametrize(
    ("unit", "terrain", "way", "cost", "stops"),
    [
        ("Heavy Tank", "forest", {}, 1, False),
        ("GEV", "town", {}, 2, True),
        ("GEV", "water", {"shore": True}, 1, True),
        ("Truck", "swamp", {}, None, False),
        ("Truck", "swamp", {"by_road": True, "hexside": "stream"}, 1, False),
        ("Heavy Tank", "clear", {"hexside": "ridge"}, None, False),
        ("Mark V", "rubble", {"hexside": "ridge"}, 1, False),
        ("GEV", "clear", {"hexside": "stream"}, None, False),
        ("GEV", "clear", {"hexside": "stream", "starts_beside": True}, 1, False),
        ("Howitzer", "clear", {"by_road": True}, None, False),
    ],
)
def test_entering_a_hex(unit, terrain, way, cost, stops):
    assert OGRE.enter_hex(unit, terrain, **way)[:2] == (cost, stops)


def test_a_guide_halves_the_risk():
    assert OGRE.terrain_navigation.odds("Heavy Tank", "swamp")["stuck"] == F(1, 3)
    assert OGRE.terrain_navigation.odds("GEV", "forest", "Combat Engineers")["disabled"] == F(1, 6)
    assert OGRE.terrain_navigation.odds("Heavy Tank", "forest")["safe"] == 1


def test_who_can_guide():
    assert OGRE.assistance_eligibility("Vulcan", busy=True)
    for fault in {"busy": True}, {"riding": True}, {"stacked": False}:
        assert not OGRE.assistance_eligibility("Combat Engineers", **fault)
    assert OGRE.variant("Guides", settings={"drones_as_guides": True}).assistance_eligibility("Heavy Drone")
    with pytest.raises(wb.WorkbenchError, match="cannot guide"):
        OGRE.terrain_navigation.odds("GEV", "forest", "Heavy Drone")


def test_a_vulcan_hurries_into_a_swamp_or_waits():
    assert OGRE.swamp_entry.odds().marginal("stuck")[True] == F(1, 3)
    assert dict(OGRE.swamp_entry.odds(prepared=True)) == {(turns, False): F(1, 6) for turns in range(1, 7)}
