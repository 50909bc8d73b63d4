from dataclasses import astuple

import pytest

import workbench as wb

gear_krieg = wb.ruleset("gear_krieg")


def with_setting(**settings):
    return gear_krieg.variant("House", settings=settings)


def test_the_concealment_example_from_start_to_end():
    jungle = gear_krieg.tactical_obscurement(crossed=[{"terrain": "jungle", "depth": 1}])
    clear = gear_krieg.tactical_obscurement(crossed=[{"terrain": "clear", "depth": 9}])
    assert (jungle, clear) == (2, 0)
    assert gear_krieg.visual_concealment(obscurement=jungle, target_moved=0) == 5
    assert gear_krieg.visual_concealment(obscurement=clear, target_moved=2) == 2

    shiki = gear_krieg.vehicle_datacards["Shiki 38"]
    marines = gear_krieg.infantry_size.row_from(10)
    assert (shiki.size, marines.size) == (6, 4)

    at_marines = {"distance": 10, "target_size": marines.size, "obscurement": clear}
    assert astuple(gear_krieg.visual_detection(**at_marines, night=True, target_moved=2)) == (0, 2, False)
    assert astuple(gear_krieg.sensor_detection(**at_marines, sensor_rating=shiki.sensors)) == (0, 0, False)

    at_shiki = {"distance": 10, "target_size": shiki.size, "walker": True, "obscurement": jungle}
    assert astuple(gear_krieg.visual_detection(**at_shiki, night=True)) == (2, 5, False)


def test_infantry_size_by_headcount():
    sizes = [gear_krieg.infantry_size.row_from(men).size for men in (1, 2, 3, 4, 7, 8, 15, 16, 40)]
    assert sizes == [1, 2, 2, 3, 3, 4, 4, 5, 5]


def test_each_range_band_includes_its_far_edge():
    distances = (0, 0.5, 3, 3.1, 6, 7, 12, 13, 24, 25)
    modifiers = [gear_krieg.detection_modifiers(distance=each, target_size=3).range for each in distances]
    assert modifiers == [1, 0, 0, -1, -1, -2, -2, -3, -3, -4]


def test_walk_mode_and_binoculars_each_double_the_bands():
    def band(**more):
        return gear_krieg.detection_modifiers(distance=20, target_size=5, **more).band

    assert (band(), band(walker=True), band(binoculars=True)) == ("Long", "Medium", "Medium")
    assert band(walker=True, binoculars=True) == "Short"


def test_only_a_truly_huge_target_gives_a_bonus():
    bonuses = [
        gear_krieg.detection_modifiers(distance=5, target_size=size, walker=True).size
        for size in (8, 15, 16, 29, 30)
    ]
    assert bonuses == [0, 0, 1, 1, 2]


@pytest.mark.parametrize(("arc", "plain", "improved"), [("front", 0, 0), ("flank", -1, 0), ("rear", -2, -1)])
def test_arcs(arc, plain, improved):
    inputs = {"distance": 5, "target_size": 5, "arc": arc}
    assert gear_krieg.detection_modifiers(**inputs).arc == plain
    assert gear_krieg.detection_modifiers(**inputs, improved_rear_defense=True).arc == improved


def test_moving_and_rapid_fire_give_a_unit_away():
    moves = (0, 0.5, 2, 2.5, 4, 5, 6, 7, 9, 10, 19, 20)
    found = [gear_krieg.visual_concealment(target_moved=moved) for moved in moves]
    assert found == [3, 2, 2, 1, 1, 0, 0, -1, -1, -2, -2, -3]
    assert gear_krieg.visual_concealment(obscurement=1, target_rof=2) == 1 + 3 - 2


def test_a_tie_finds_the_target():
    # Daylight 4 at Short range, against 3 for keeping still.
    def seen(obscurement):
        return gear_krieg.visual_detection(distance=4, target_size=4, obscurement=obscurement).detected

    assert (seen(1), seen(2)) == (True, False)


def test_both_readings_of_binoculars():
    inputs = {"distance": 16, "target_size": 4, "binoculars": True}
    assert gear_krieg.visual_detection(**inputs).detection == 4 - 1
    assert with_setting(binoculars_effect="value").visual_detection(**inputs).detection == 8 - 2


def test_sensors_under_both_readings_of_skill():
    inputs = {"distance": 12, "target_size": 6, "sensor_rating": -1, "skill": 3, "arc": "flank"}
    inputs |= {"obscurement": 3, "target_sensor_range": 2, "large_sensor_profile": 1}
    # Rating -1, Medium -1, flank -1, emissions +2 and profile +1 make 0, before Skill.
    assert astuple(gear_krieg.sensor_detection(**inputs)) == (3, 3, True)
    house = with_setting(passive_sensor_skill="rating_alone")
    assert astuple(house.sensor_detection(**inputs)) == (0, 3, False)


def test_house_rules_reach_the_eye():
    house = gear_krieg.variant(
        "Moonlight",
        settings={"visual_rating_night": 3},
        tables={"detection_ranges": {("Long", "modifier"): -1}},
    )
    assert house.visual_detection(distance=10, target_size=4, night=True).detection == 3 - 1
