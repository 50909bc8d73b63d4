import pytest

import workbench as wb
from tests.panels.detection_maps import blocked_at, chances, strip
from workbench.battlefield import Battlefield, Feature, Marker, Table, Unit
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


def test_a_flare_lights_only_what_lies_under_it():
    # Troops in the open start at 10", two rungs above 3". The lit target gets both back, but is dazzled.
    field = table_with(markers=(Marker("flare", (11, 1.5), 1.5),))
    panel = DetectionCalculator(
        "battlefront", field, visibility="night_good", shading="where it would be seen"
    )
    assert panel.result["spotting_steps"].tolist() == [0, -4]
    assert [x for x in range(3, 31) if panel.shaded[f"{x:02}02"]] == [3, 4, 5, 6, 10, 11, 12, 13]


@pytest.mark.parametrize(
    ("kind", "steps"),
    [("smoke", -2), ("thinning smoke", -1), ("burning wreck", -2), ("smoking wreck", -1), ("wreck", 0)],
)
def test_smoke_and_wrecks_shift_the_lines_that_cross_them(kind, steps):
    panel = DetectionCalculator("battlefront", table_with(markers=(Marker(kind, (6, 1.5), 0.75),)))
    assert panel.result["spotting_steps"].tolist() == [steps, steps]
    panel.move_unit("Rifles", (5, 1.5))
    assert panel.result["spotting_steps"].tolist() == [0, 0]


def test_a_fire_blocks_sight_through_it_and_lights_a_unit_in_it():
    field = table_with(markers=(Marker("fire", (6, 1.5), 0.75),))
    panel = DetectionCalculator("battlefront", field, visibility="night_good")
    assert (chances(panel), blocked_at(panel)) == ([0, 0], [5.25])
    panel.move_unit("Rifles", (6.5, 1.5))
    assert (chances(panel), panel.result["spotting_steps"].tolist()) == ([1, 0], [0, -4])


def test_sight_between_adjoining_houses_does_not_run_on_the_diagonal():
    houses = strip("stone building", 2, 3, height=2), strip("stone building", 3, 4.5, height=2)
    panel = DetectionCalculator("battlefront", table_with(*houses).move_unit("Rifles", (3.5, 1.5)))
    assert chances(panel) == [1, 1]
    panel.set(observer_level=1)
    assert chances(panel) == [0, 0]
    panel.set(target_level=1)
    assert chances(panel) == [1, 1]


def test_an_improved_position_is_lost_by_moving_or_to_rubble():
    def within(rules=battlefront, **inputs):
        return rules.spot(8, concealment="sparse_edge", **inputs).within.to("in")

    assert within(action="move", position="improved") == 10
    assert within(action="move", position="dug_in") == 5
    assert within(position="improved", on_rubble=True) == 5
    lasting = battlefront.variant(
        "Lasting", tables={"position_properties": {("improved", "outlasts_move"): True}}
    )
    assert within(lasting, action="move", position="improved") == 5


def test_a_unit_dragged_out_of_its_tower_comes_down():
    panel = DetectionCalculator("battlefront")
    assert panel.inputs["observer_level"] == 3
    panel.move_unit("Lookout", (3, 3))
    assert panel.inputs["observer_level"] == 0


def test_the_headline_says_that_a_target_is_too_far():
    panel = DetectionCalculator("battlefront", table_with().move_unit("Rifles", (13.3, 1.5)))
    assert panel.answer.startswith("Lookout cannot see Rifles (seen only within 10 in)")
