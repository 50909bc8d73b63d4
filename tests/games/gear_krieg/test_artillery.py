import math
from fractions import Fraction as F

import pytest

import workbench as wb

GK = wb.ruleset("gear_krieg")


def reading(**settings):
    return GK.variant("Other reading", settings=settings)


def test_the_fire_mission_example_from_start_to_end():
    # The book gives the commander's rolls, but not his Skill, the battery or the crew's lower die.
    commander = {"leadership": 1, "radio": -2, "turns_stationary": 2}
    assert GK.call_fire_mission.roll(**commander, dice=[3]).outcome == "unheard"
    assert GK.call_fire_mission.roll(**commander, retry=True, dice=[6]).outcome == "heard"
    battery = {"battery": "152mm Howitzer", "distance": 30}
    assert GK.barrage_schedule(**battery, called_on=2) == (3,)
    band = GK.battery_range_band(**battery)
    assert band == "medium"
    gunnery = GK.quality_levels.cell("qualified", "skill")
    attack = GK.artillery_attack.roll(gunnery=gunnery, band=band, dice=[5, 3]).outcome
    assert (attack.total, attack.deviation, attack.fumble) == (4, 4, False)
    drift = GK.artillery_deviation.roll(deviation=attack.deviation, dice=[2]).outcome
    assert (drift.distance, drift.bearing) == (4, 60)
    assert GK.scale_conversion(distance=drift.distance).metres == 200


def test_the_batteries_follow_the_printed_patterns():
    batteries = list(GK.artillery_batteries)
    assert [each.type for each in batteries] == ["tube"] * 27 + ["rocket"] * 4
    for each in batteries:
        assert [each.medium, each.long, each.extreme, each.artillery] == [
            each.short * n for n in (2, 4, 8, 16)
        ]
    assert all(each.minimum_range == math.ceil(F(7, 10) * each.short) for each in batteries[:27])
    rocket = GK.artillery_batteries["15cm Wurfgranate 41"]
    assert (rocket.accuracy, rocket.cost, rocket.reload, rocket.year) == (-1, 2, 5, 1941)
    assert GK.artillery_batteries["35.5cm Haubitze M.1"].area_effect == 2


def test_a_battery_fires_between_its_minimum_and_artillery_ranges():
    bands = [GK.battery_range_band(battery="25-pdr", distance=each) for each in (11, 15, 16, 120, 240)]
    assert bands == ["short", "short", "medium", "extreme", "artillery"]
    for distance, reason in ((10, "less than 11 MU"), (241, "only 240 MU")):
        with pytest.raises(wb.WorkbenchError, match=reason):
            GK.battery_range_band(battery="25-pdr", distance=distance)


def test_only_indirect_fire_at_the_ground_reaches_the_artillery_band():
    assert GK.artillery_range(distance=8, extreme=8, indirect_fire=False, aimed_at="unit")
    assert "-4" in GK.artillery_range(distance=16, extreme=8).reason
    assert GK.artillery_range(distance=80, extreme=8, scale="skirmish")
    assert not GK.artillery_range(distance=17, extreme=8)
    assert not GK.artillery_range(distance=9, extreme=8, aimed_at="unit")
    assert not GK.artillery_range(distance=9, extreme=8, indirect_fire=False)


def test_an_open_sheaf_is_wider_and_weaker():
    assert str(GK.open_sheaf(battery="25-pdr")) == "AE 2, damage x5"
    assert str(GK.open_sheaf(battery="25-pdr", sheaf="converged")) == "AE 1, damage x11"


def test_keeping_still_helps_only_an_authorized_caller():
    # One die: 6, then 5 or 6, then 4 to 6; against 8 with +2, only a 6.
    heard = [GK.call_fire_mission.odds(leadership=1, turns_stationary=n)["heard"] for n in (0, 1, 2, 9)]
    assert heard == [F(1, 6), F(2, 6), F(3, 6), F(3, 6)]
    odds = GK.call_fire_mission.odds(leadership=1, radio=1, retry=True, turns_stationary=2, authorized=False)
    assert dict(odds) == {"heard": F(1, 6), "unheard": F(4, 6), "wrong_coordinates": F(1, 6)}


def test_wrong_coordinates_move_the_aim_by_twice_or_ten_times_a_die():
    assert list(GK.wrong_coordinates.odds().marginal("distance")) == [2, 4, 6, 8, 10, 12]
    assert GK.wrong_coordinates.odds(scale="skirmish").marginal("distance").mean() == 35


@pytest.mark.parametrize(
    ("distance", "tactical", "skirmish"),
    [(0, 0, 0), (64, 0, 0), (65, 0, 1), (192, 0, 2), (193, 0, 3), (320, 0, 4), (321, 1, 5), (752, 2, 11)],
)
def test_flight_time_matches_the_table(distance, tactical, skirmish):
    assert GK.flight_time(distance=distance) == tactical
    assert GK.flight_time(distance=distance, scale="skirmish") == skirmish


def test_a_barrage_pauses_to_reload():
    barrage = {"battery": "203mm Howitzer", "distance": 100, "missions": 3}
    assert GK.barrage_schedule(**barrage) == (2, 4, 6)
    # A turn in the air, and five turns' reloading between salvos.
    assert GK.barrage_schedule(**barrage, scale="skirmish") == (3, 9, 15)
    assert reading(arrival_turn="same_turn").barrage_schedule(**barrage) == (1, 3, 5)


def on_target(rules=GK, **inputs):
    return rules.artillery_attack.odds(**inputs).marginal("deviation")[0]


def test_a_qualified_crew_cannot_hit_unaided():
    assert on_target(gunnery=2) == 0
    assert on_target(gunnery=2, ranging_shots=1) == F(1, 36)
    assert on_target(gunnery=2, ranging_shots=1, accuracy=-1) == 0
    assert on_target(gunnery=3) == F(1, 216)
    assert on_target(reading(artillery_threshold=6), gunnery=2) == F(11, 36)


def test_a_tie_hits_on_either_reading_and_a_fumble_never_does():
    assert on_target(reading(threshold_tie="fails"), gunnery=1, ranging_shots=2) == F(1, 6)
    assert on_target(gunnery=1, ranging_shots=20) == F(5, 6)


def test_deviation_takes_six_directions_unless_it_heads_for_a_friend():
    odds = GK.artillery_deviation.odds(deviation=3, friend_bearing=45)
    assert dict(odds.marginal("bearing")) == dict.fromkeys(range(0, 360, 60), F(1, 6))
    assert odds.stand_ins
    assert str(GK.artillery_deviation(deviation=0, fumble=True, friend_bearing=-90)) == "1 MU toward 270°"
    assert len(GK.artillery_deviation.odds(deviation=3, fumble=True)) == 6
    assert str(GK.artillery_deviation(deviation=0)) == "on target"


@pytest.mark.parametrize(("setting", "distance"), [("scaled", 15), ("literal", 3)])
def test_skirmish_deviation(setting, distance):
    odds = reading(scatter_distance=setting).artillery_deviation.odds(deviation=3, scale="skirmish")
    assert list(odds.marginal("distance")) == [distance]


def test_each_ranging_shot_helps_the_next():
    # One die needs a 6 at +2, then a 5 at +3.
    shots = GK.ranging_shots.odds(gunnery=1).marginal("shots")
    assert (shots.at_most(2), shots[3], shots[4]) == (0, F(1, 6), F(5, 6) * F(2, 6))
    again = {"gunnery": 1, "earlier_shots": 3, "most": 1}
    assert GK.ranging_shots.odds(**again).marginal("on_target")[True] == F(2, 6)
    assert not GK.ranging_shots(**again, moved_or_switched=True).on_target


def test_damage_is_the_margin_over_the_defense_and_at_least_the_multiplier():
    # One die at +2 against 8: a Fumble gives margin 8; 2 to 4 give 4, 3, 2; 5 and 6 give the least.
    hit = {"damage_multiplier": 11, "total": 8, "defense_skill": 1, "maneuver": 2}
    expected = {11: F(2, 6), 22: F(1, 6), 33: F(1, 6), 44: F(1, 6), 88: F(1, 6)}
    assert dict(GK.artillery_damage.odds(**hit)) == expected
    assert list(GK.artillery_damage.odds(**hit, zone="secondary")) == [5, 11, 16, 22, 44]
    assert GK.artillery_damage(**hit, zone="outside") == 0
    assert GK.artillery_damage(**hit, on_target=False) == 11
    assert (
        dict(reading(stray_salvo_damage="by_margin").artillery_damage.odds(**hit, on_target=False))
        == expected
    )


def test_damage_by_the_margin_over_the_threshold():
    assert GK.artillery_damage(damage_multiplier=10, total=11) == 30
    other = reading(artillery_damage_margin="threshold")
    assert other.artillery_damage(damage_multiplier=10, total=11, defense_skill=2) == 30
