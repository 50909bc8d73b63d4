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
