"""Movement over the table. Values are from sections 5, 13 and 21, worked out apart from the code."""

from fractions import Fraction

import pytest

import workbench as wb

bf = wb.ruleset("battlefront")
ROAD, STRIP = {"along": ["road"]}, "rubble strip"


@pytest.mark.parametrize(
    ("unit", "ground", "more", "cost"),
    [
        ("tank", "open", ROAD, Fraction(1, 2)),
        ("tank", "open", ROAD | {"visibility": "night_good"}, 1),
        ("tank", "rubble", ROAD, 1),
        ("tank", "open", ROAD | {"markers": [STRIP]}, 2),
        ("tank", "street", {}, 2),
        ("infantry", "street", {"markers": [STRIP]}, 1),
        ("truck", "street", {"markers": [STRIP, STRIP]}, None),
        ("truck", "open", {"across": ["bocage"]}, None),
        ("tank", "water", {}, None),
        ("tank", "water", {"unit_equipment": "swimming"}, 1),
    ],
)
def test_the_cost_of_an_inch(unit, ground, more, cost):
    assert bf.terrain_cost(unit, ground, **more).cost == cost


def test_a_gap_in_bocage_is_one_grade_easier():
    def needs(unit):
        way = bf.passage(unit, "open", across=["bocage"], markers=["gap in the bocage"])
        return way.breach, way.bog_check

    assert [needs(unit) for unit in ("infantry", "tank", "truck")] == [
        (False, False),
        (True, False),
        (True, True),
    ]
    assert bf.terrain_cost("infantry", "open", across=["bocage"]).halts


def test_a_tank_in_bocage_bogs_down_or_leaves_a_gap():
    # A d10 needs 4, or 6 on a dark night.
    odds = bf.terrain_hazard.odds("tank", "open", across=["bocage"], visibility="night_poor")
    assert {(effect.name, effect.leaves): chance for effect, chance in odds.items()} == {
        ("bogged down", ""): Fraction(1, 2),
        ("through, leaving a gap", "gap in the bocage"): Fraction(1, 2),
    }


def test_bad_ground_is_checked_on_entering_only():
    assert len(bf.terrain_hazard.odds("tank", "marsh", "open")) == 2
    assert bf.terrain_hazard("tank", "marsh", "marsh") == wb.UNHARMED


def test_a_rapid_advance_at_night_needs_a_road():
    assert bf.move_allowance("tank") == 20
    assert bf.move_allowance("tank", visibility="night_good") == 10
    assert bf.move_allowance("tank", unit_lines=["road"], visibility="night_good") == 20
    assert bf.move_allowance("tank", 1, unit_equipment="flail_working") == 5
    assert bf.move_allowance("tank", unit_bogged=True) == 0


def test_moving_spends_actions_and_the_position():
    expected = {"action": "move", "second_action": "none", "actions": 1, "position": "none"}
    expected |= {"dug": 0, "in_fort": False}
    assert dict(bf.after_moving("infantry", 3).sets) == expected


def test_marsh_can_be_flat_but_rocky_ground_cannot():
    assert bf.flat_ground("flat_marsh")
    assert not bf.flat_ground("rocky_ground")
