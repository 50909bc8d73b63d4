import pytest

import workbench as wb

bf = wb.ruleset("battlefront")


@pytest.mark.parametrize(
    ("light", "unit", "reach"),
    [
        ("night_good", "troops", 2),
        ("night_good", "tracked", 4),
        ("night_poor", "troops", 1),
        ("night_poor", "wheeled", 2),
    ],
)
def test_command_range(light, unit, reach):
    assert bf.night_command_range(light, unit, reach)
    assert not bf.night_command_range(light, unit, reach + 0.1)
    assert bool(bf.night_command_range(light, unit, reach, in_sight=False)) == (unit == "troops")
    assert bf.night_command_range("dusk", unit, 6)


def test_discipline_drops_a_grade():
    assert bf.night_discipline("night_poor", "elite") == "veteran"
    assert bf.night_discipline("night_good", "raw") == "raw"
    assert bf.night_discipline("night_good", "elite", night_trained=True) == "elite"
    assert bf.night_discipline("dusk", "elite") == "elite"


def test_manoeuvre_modifiers():
    situation = {
        "unit": "troops",
        "distance": 3,
        "enemy_in_sight": False,
        "panicked": True,
        "position": "dug_in",
    }
    assert bf.manoeuvre_modifier("day", **situation) == 1 + 2 + 1
    assert bf.manoeuvre_modifier("night_good", **situation) == -1 + 1


def test_night_marches_and_calls_for_fire():
    assert [bf.moves_in_turn(light, True, True) for light in ("day", "night_good")] == [4, 2]
    with pytest.raises(wb.WorkbenchError, match="paved roads"):
        bf.moves_in_turn("night_poor", rapid_advance=True)
    assert [bf.call_for_fire_modifier("night_good", target) for target in ("suspected", "spotted")] == [-1, 0]
