import pytest

import workbench as wb

OGRE = wb.ruleset("ogre")


@pytest.mark.parametrize(
    ("squads", "entrenched", "terrain", "defense"),
    [
        (3, 3, "clear", 6),
        (3, 1, "clear", 2 + 1 + 1),
        (3, 2, "forest", 3 + 3 + 2),
        (2, 15, "rubble", 6),
        (2, 2, "swamp", 4),  # the terrain's own doubling, and no more
        (2, 2, "town", 6),
        (2, 0, "forest", 4),
    ],
)
def test_defense_squad_by_squad(squads, entrenched, terrain, defense):
    assert OGRE.entrenched_defense(squads, entrenched, terrain) == defense


@pytest.mark.parametrize(
    ("settings", "defense"),
    [
        ({"entrenchment_multiplier": "multiplies_terrain"}, 6 + 6 + 2),
        ({"partly_entrenched": "whole_group"}, 9),
    ],
)
def test_the_other_readings(settings, defense):
    assert OGRE.variant("Other", settings=settings).entrenched_defense(3, 2, "forest") == defense


def test_vehicles_cannot_dig_in():
    with pytest.raises(wb.WorkbenchError, match="only infantry"):
        OGRE.entrenched_defense(1, 1, unit="GEV")


def test_the_best_die_digs():
    # Of 36 rolls, 16 have nothing above 4, and 11 have a 6.
    assert [chance * 36 for chance in OGRE.dig_entrenchments.odds(squads=2).values()] == [16, 9, 11]
    assert OGRE.dig_entrenchments.odds(vulcans=1, existing=14)[1] == 1
    with pytest.raises(wb.WorkbenchError, match="no more"):
        OGRE.dig_entrenchments.odds(squads=1, existing=15)


def test_fire_on_the_works():
    assert {left: chance * 6 for left, chance in OGRE.attack_entrenchments.odds(8, 5).items()} == {
        0: 3,
        4: 2,
        5: 1,
    }
    assert OGRE.attack_entrenchments(24, 5, spillover=True) == 5
