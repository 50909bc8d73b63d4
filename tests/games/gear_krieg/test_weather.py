import pytest

import workbench as wb

gk = wb.ruleset("gear_krieg")


@pytest.mark.parametrize(
    ("condition", "distance", "detection", "fire"),
    [("fog", 8.9, 2, 0), ("fog", 9, 3, 0), ("heavy_rain", 25, 2, 2), ("rain", 19, 0, 0), ("rain", 20, 1, 1)],
)
def test_only_whole_depths_obscure(condition, distance, detection, fire):
    weather = gk.weather_effects(condition, distance)
    assert (weather.detection_obscurement, weather.fire_obscurement) == (detection, fire)


def test_depths_are_five_times_as_long_in_a_skirmish():
    assert gk.weather_effects("fog", 31, scale="skirmish").detection_obscurement == 2


def test_a_blizzard_hinders_fire_even_in_fog():
    assert str(gk.weather_effects("fog", 3, blizzard=True)) == "Obscurement +3 to detection, +2 to fire"


def test_twilight_is_never_worse_than_night():
    assert gk.weather_effects("twilight").detection_modifier == -1
    bright = gk.variant("Full moon", settings={"visual_rating_night": 4})
    assert bright.weather_effects("twilight").detection_modifier == 0


def test_night_and_winds():
    assert gk.weather_effects("night").night
    assert str(gk.weather_effects("winds")) == "no air support"


def test_only_a_sandstorm_is_a_stand_in():
    assert gk.weather_effects.odds("sandstorm", 10).stand_ins
    assert not gk.weather_effects.odds("rain", 10).stand_ins
