import pytest

import workbench as wb
from tests.panels.detection_maps import blocked_at, chances, strip
from workbench.battlefield import Battlefield, Feature, Table, Unit
from workbench.panels import DetectionCalculator

battlefront = wb.ruleset("battlefront")


def table_with(*areas, **more):
    units = Unit("Lookout", "Blue", (2.5, 1.5), "infantry"), Unit("Rifles", "Red", (10.5, 1.5), "infantry")
    return Battlefield(Table(30, 3), areas=areas, units=units, **more)


def hedge(kind, x):
    return table_with(features=(Feature(kind, ((x, 0), (x, 3)), height=0.3),))


def test_the_best_concealment_on_the_line_counts():
    on_line = battlefront.concealment_on_line
    assert on_line("orchard") == on_line("open", across="sparse") == "sparse_edge"
    assert on_line("orchard", through="sparse") == "sparse_deep"
    assert on_line("orchard", lining="dense", through="sparse") == "dense_edge"
    assert on_line("open", across="dense") is None


def test_the_ladder_by_day_by_night_and_under_a_flare():
    # Troops on a sparse edge start at 5". Moving is a step up, a good night two down, and light two up.
    panel = DetectionCalculator("battlefront", table_with(strip("orchard", 10, 20)))
    for inputs, within, seen in (
        ({"target_action": "sneak"}, 5, 0),
        ({"target_action": "move"}, 10, 1),
        ({"visibility": "night_good"}, 3, 0),
        ({"target_lit": True}, 10, 1),
        ({"observer_lit": True}, 3, 0),
    ):
        panel.set(**inputs)
        assert f"seen within {within} in" in panel.result["reason"][0]
        assert f"Starts at 5, and ends at {within}." in panel._below.value
        assert chances(panel)[0] == panel.shaded["0302"] == seen
    panel.rules = battlefront.variant("No dazzle", tables={"light_effects": {("spotter_lit", "spotting"): 0}})
    assert chances(panel)[0] == 1


def test_two_levels_see_over_a_low_roof_and_one_does_not():
    field = table_with(strip("stone building", 1, 4, height=3), strip("wooden building", 6, 8, height=1))
    panel = DetectionCalculator("battlefront", field, observer_level=1)
    assert (chances(panel), blocked_at(panel)) == ([0, 0], [6])
    panel.set(observer_level=2)
    # Troops in the open start at 10", and the higher spotter has a step more.
    assert "seen within 20 in" in panel.result["reason"][0]
    assert not panel.result["blocked"].any()
    with pytest.raises(wb.WorkbenchError, match="only on 0 or 1 or 2"):
        panel.set(observer_level=3)


def test_bocage_blocks_unless_a_unit_lines_it():
    panel = DetectionCalculator("battlefront", hedge("bocage", 6))
    assert (chances(panel), blocked_at(panel)) == ([0, 0], [6])
    panel.battlefield = hedge("bocage", 3)
    assert chances(panel) == [1, 0]
    assert "dense edge" in panel.result["reason"][1]
    panel.battlefield = hedge("hedge", 6)
    assert panel.result["reason"].str.contains("sparse edge").all()
    assert list(panel._map.data("walls met")["x"]) == [6]


def test_troops_see_straight_across_a_street():
    houses = strip("stone building", 0, 6, height=1), strip("stone building", 7, 12, height=1)
    assert chances(DetectionCalculator("battlefront", table_with(*houses))) == [0, 0]
    panel = DetectionCalculator("battlefront", table_with(*houses, strip("street", 6, 7)))
    assert (chances(panel), panel.shaded["0302"]) == ([1, 1], 1)
