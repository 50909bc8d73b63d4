from fractions import Fraction

import pytest

import workbench as wb

GK = wb.ruleset("gear_krieg")
MISSION = {
    "battery": "25-pdr",
    "distance": 30,
    "payload": "high_explosive",
    "crew": "qualified",
    "target": {"quality": "qualified"},
}


def test_offboard_range_is_in_tactical_mus():
    assert [GK.offboard_range(40, 10, each) for each in ("tactical", "skirmish")] == [50, 42]


def test_cancelling():
    # Two dice miss 4 nine times in 36, and one of those is a Fumble.
    assert GK.cancel_fire_mission.odds(2)["proceeds"] == Fraction(1, 4)
    assert GK.cancel_fire_mission.odds(2, barrage=True)["cancelled_on_retry"] == Fraction(8, 36) * 3 / 4
    with pytest.raises(wb.WorkbenchError, match="turn after"):
        GK.cancel_fire_mission.odds(2, turns_since_call=2)


def test_prices():
    payloads = ("high_explosive", "smoke", "illumination", "lethal_biological", "chemical")
    assert [GK.fire_mission_cost("8-in Howitzer M1", each, "qualified") for each in payloads] == [
        19,
        10,
        4,
        57,
        95,
    ]
    assert GK.fire_mission_cost("25-pdr", "high_explosive", "veteran", missions=2) == 2 * 23


@pytest.mark.parametrize("rule", ["fire_mission_cost", "smoke_and_illumination", "fire_mission"])
def test_rockets_carry_only_high_explosive(rule):
    with pytest.raises(wb.WorkbenchError, match="only High Explosive"):
        GK[rule].odds(**GK[rule].example | {"battery": "Land Mattress", "payload": "smoke"})


def test_smoke_and_flares():
    smoke = GK.smoke_and_illumination("25-pdr", "smoke", scale="skirmish")
    assert (smoke.radius, smoke.obscurement) == (10, 6)
    flare = GK.smoke_and_illumination("25-pdr", "illumination", "open")
    assert (flare.radius, flare.turns) == (3, 1)


def test_gas_and_germs():
    assert GK.gas_and_germ_effects("semi_lethal_biological", 49).penalty == -4
    assert GK.gas_and_germ_effects("semi_lethal_biological", 50).casualty
    assert GK.gas_and_germ_effects("lethal_biological", 10).dies_after_battle
    assert not GK.gas_and_germ_effects("chemical", 1, "gas_masks").casualty
    blister = GK.variant("Blister", settings={"gas_mask_vs_shells": "suits_only"})
    assert blister.gas_and_germ_effects("chemical", 1, "gas_masks").casualty


def test_pinning():
    assert GK.artillery_pinning(2, 0).pinned
    assert not GK.artillery_pinning(2, 3).pinned
    assert GK.artillery_pinning.odds(2, 10, scale="skirmish").marginal("pinned")[True] == Fraction(16, 36)


def test_a_mission_with_time_for_one_call():
    # The call is heard 27 times in 36, and once more gets through with the wrong coordinates.
    odds = GK.fire_mission.odds(**MISSION | {"distance": 15}, by_turn=2)
    assert odds.marginal("turn") == {2: Fraction(28, 36), None: Fraction(8, 36)}
    # At Short range, only a double 6 deviates by as little as 1.
    near = odds.chance(lambda each: each.fall == "deviated" and each.effective)
    assert near == Fraction(3, 4) * Fraction(1, 36)


def test_a_mission_rolled_from_call_to_damage():
    # Two calls, then 6 + 1 for the extra six + 1 ranging = 8 against a Defense of 6: 22 points, at 3 a man.
    dice = [5, 1, 4, 2, 6, 6, 6, 2]
    mission = GK.fire_mission.roll(**MISSION | {"distance": 15}, ranging_shots=1, dice=dice).outcome
    assert (mission.turn, mission.fall, mission.effect) == (3, "on_target", "7 troopers lost")


@pytest.mark.parametrize(("pace", "turn"), [("at_once", 4), ("after_landing", 6)])
def test_the_pace_of_ranging(pace, turn):
    odds = GK.variant("Pace", settings={"ranging_pace": pace}).fire_mission.odds(**MISSION, ranging_shots=2)
    assert min(each.turn for each in odds if each.turn) == turn


def test_every_battery_and_payload_can_be_fired():
    for battery in GK.artillery_batteries:
        GK.fire_mission.roll(**MISSION | {"battery": battery.name, "distance": battery.short + 10}, seed=1)
    for payload in GK.shell_payloads:
        inputs = MISSION | {"payload": payload.name, "persistent": payload.may_persist, "scale": "skirmish"}
        assert GK.fire_mission.odds(**inputs, ranging_shots=4).marginal("effective")[True] > 0.5


def test_gas_does_not_reach_a_closed_tank():
    tank = {"quality": "qualified", "vehicle": "BT-7"}
    gas = MISSION | {"payload": "chemical", "ranging_shots": 4}
    assert GK.fire_mission.odds(**gas | {"target": tank}).marginal("effective") == {False: 1}
    assert GK.fire_mission.odds(**gas | {"target": tank | {"exposed_crew": True}}).marginal("effective")[True]


def test_a_later_deadline_is_worth_more_ranging_shots():
    soon, late = (GK.ranging_plan(**MISSION, by_turn=each)[0] for each in (5, 14))
    assert 0 < soon.ranging_shots <= 3 < late.ranging_shots


def test_a_hit_on_the_wrong_coordinates_is_still_a_hit():
    # The call fumbles, the crew totals 8, and the point is 2 MU off. The squad fumbles too: 8 x 5 points.
    mission = ("25-pdr", 15, "high_explosive", "elite", {"quality": "qualified"})
    roll = wb.ruleset("gear_krieg").fire_mission.roll(
        *mission, sheaf="open", dice=[1, 1, 6, 6, 6, 1, 1, 1, 1, 1]
    )
    assert (roll.outcome.fall, roll.outcome.effect) == ("wrong_coordinates", "10 troopers lost")


def test_a_foxhole_and_an_unpinnable_hero_help_under_shellfire():
    rules = wb.ruleset("gear_krieg")
    assert rules.artillery_damage.roll(11, 8, True, 2, defense_bonus=1, dice=[4, 2]).outcome == (8 - 5) * 11
    assert not rules.artillery_pinning(2, 0, unpinnable=True).pinned
