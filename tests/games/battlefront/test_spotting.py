import pytest

import workbench as wb
from workbench.engine import inches

bf = wb.ruleset("battlefront")


# Troops on a sparse edge start at 5 on the ladder 1, 1, 2, 3, 5, 10, 20, 40, 60, 80.
@pytest.mark.parametrize(
    ("situation", "within"),
    [
        ({"action": "sneak", "second_action": "sneak"}, 5),
        ({"action": "move", "fired": True}, 10),
        ({"visibility": "dusk"}, 3),
        ({"visibility": "night_good"}, 2),
        ({"visibility": "night_poor", "spotter_lit": True}, 1),
        ({"visibility": "night_good", "target_lit": True}, 5),
        ({"spotter_level": 1, "flat": True}, 20),
        ({"spotter_level": 3, "visibility": "night_good"}, 2),
        ({"spotter_level": 1, "target_level": 1}, 5),
        ({"position": "dug_in"}, 3),
        ({"position": "improved", "target_level": 1}, 5),
        ({"screen": "burning_wreck"}, 2),
        ({"screen": "thinning_smoke"}, 3),
        ({"screen": "fire"}, 0),
        ({"spotter_level": 1, "building_between": 0}, 0),
        ({"spotter_level": 2, "building_between": 0}, 10),
        ({"in_street": True, "spotter_level": 3, "action": "move"}, 4),
        ({"across_street": True, "visibility": "night_poor"}, 5),
    ],
)
def test_each_circumstance_shifts_the_distance(situation, within):
    sighting = bf.spot(5, concealment="sparse_edge", **situation)
    assert (sighting.within, sighting.spotted) == (inches(within), within >= 5)


def test_the_ladder_has_ends_and_dense_ground_a_limit():
    assert bf.spotting_range("large", "open", 9) == inches(80)
    assert bf.spotting_range("troops", "open", -9) == inches(1)
    assert bf.spotting_range("large", "dense_deep", 3) == inches(4)


def test_only_the_distances_that_the_text_fixes_go_unflagged():
    assert not bf.spot.odds(8, concealment="sparse_edge", action="move").stand_ins
    assert bf.spot.odds(8, concealment="sparse_edge", visibility="dusk").stand_ins
    assert bf.spot.odds(8, concealment="open").stand_ins


def test_terrain_gives_concealment_and_cover():
    assert str(bf.terrain_shelter("street", deep=True)) == "concealment dense deep, cover soft"
    assert bf.terrain_shelter("bocage", deep=True).concealment == "dense_edge"
