import pytest

import workbench as wb

OGRE = wb.ruleset("ogre")


def test_squads_drones_and_vulcans_add_up():
    assert OGRE.squad_equivalents(squads=3, vulcans=1, drones=2) == 3 + 4 + 2 * 2


def test_a_lost_arm_halves_a_vulcan_by_a_flagged_guess():
    assert dict(odds := OGRE.squad_equivalents.odds(vulcans=1, arms_lost=1)) == {2: 1}
    assert [read.name for read in odds.stand_ins] == ["damaged_vulcan"]
    assert not OGRE.squad_equivalents.odds(vulcans=1).stand_ins
    house = OGRE.variant("Tough", settings={"damaged_vulcan": "no_penalty"})
    assert house.squad_equivalents(vulcans=1, arms_lost=2) == 4
    with pytest.raises(wb.WorkbenchError, match="More arms"):
        OGRE.squad_equivalents(vulcans=1, arms_lost=3)


def test_the_counters_of_the_crew():
    assert [OGRE.unit_stats["Combat Engineers"][each] for each in ("attack", "defense", "move")] == [1, 1, 2]
    assert [OGRE.unit_stats["Heavy Drone"][each] for each in ("attack", "defense", "victory_points")] == [
        0,
        3,
        16,
    ]
    assert [OGRE.ogre_sheets["Vulcan"][each] for each in ("move", "treads", "size", "ap_gun")] == [
        4,
        48,
        7,
        6,
    ]
