"""With the stand-ins, 5 faces improve a position, and a fire roll of 10 knocks out."""

from fractions import Fraction as F

import pytest

import workbench as wb

bf = wb.ruleset("battlefront")


@pytest.mark.parametrize(
    "fault",
    [
        {"capacity": 2},
        {"distance": 2.5},
        {"builder": "gun"},
        {"engineer_leads": False},
        {"tank_riding": True},
        {"carrier_lost": True},
    ],
)
def test_what_stops_a_span_from_being_built(fault):
    sound = {"capacity": 3, "distance": 2}
    assert bf.bridge_equipment(**sound)
    assert not bf.bridge_equipment(**sound | fault)


def test_building():
    assert bf.build_bridge_span.odds(builders=3, discipline="veteran")[True] == F(7, 10)
    assert bf.build_bridge.odds(3, swollen=True).marginal("turns").mean() == 3 / F(4, 10)


def test_the_attacker_wins_ties_against_a_pontoon():
    assert bf.assault_pontoon.odds(0)[True] == F(55, 100)
    with pytest.raises(wb.WorkbenchError, match="permanent"):
        bf.assault_pontoon.odds(0, bridge="permanent")


@pytest.mark.parametrize(("bridge", "tenths"), [("equipment", 3), ("pontoon", 2), ("permanent", 1)])
def test_shelling(bridge, tenths):
    assert bf.shell_bridge.odds(bridge, 2, armour=2)[True] == F(tenths, 10)


def test_a_dud_wastes_all_the_demolitions_or_one():
    # A try is 4 preparations of 2 turns each, and 1 turn to fire. There is 1 dud to 9 successes.
    assert bf.demolish_bridge.odds(4).marginal("turns").mean() == 9 / F(9, 10)
    house = bf.variant("Kind", settings={"bridge_dud": "one"})
    assert house.demolish_bridge.odds(4).marginal("turns").mean() == 9 + F(3, 9)
    assert bf.demolish_bridge.odds(4, prepared=4)[1, "done"] == F(9, 10)


def test_how_long_a_bridge_lasts():
    # At +2, the attacker loses 28 of the 100 pairs of faces.
    assert [row[:2] for row in bf.bridge_lifetime("pontoon")] == [
        ("close combat", round(100 / 72, 2)),
        ("shelling", 5),
        ("demolition", round(50 / 9, 2)),
    ]
    assert [row.attack for row in bf.bridge_lifetime("permanent", armour=8)] == ["demolition"]
