from dataclasses import replace

import pytest

import workbench as wb
from tests.panels.detection_maps import blocked_at, chances, strip
from workbench.battlefield import Battlefield, Marker, Scale, Table
from workbench.board.pieces import Pieces
from workbench.engine import centimetres
from workbench.panels import DetectionCalculator

epic = wb.ruleset("epic_ogre")


def make_unit(kind, name, side, at, **traits):
    return replace(Pieces(epic).make_unit(kind, name, side, at), traits=tuple(traits.items()))


def table_with(*areas):
    units = (
        make_unit("Devastator", "Stand", "Blue", (2.5, 1.5)),
        make_unit("GEV", "GEV", "Red", (32.5, 1.5)),
    )
    return Battlefield(Table(40, 3), Scale("cm", centimetres(1)), areas=areas, units=units)


def test_sight_ends_after_two_centimetres_of_woods_in_all():
    panel = DetectionCalculator("epic_ogre", table_with(strip("woods", 10, 11), strip("woods", 31.5, 36)))
    assert panel.answer == "Stand can see GEV (-1 to hit), and GEV can see Stand."
    panel.move_unit("GEV", (32.6, 1.5))
    assert (chances(panel), panel.result["sight_woods_cm"][0]) == ([0, 0], 2.1)
    assert [list(xs) for xs in panel._map.data("cover")["xs"]] == [[10, 11], [31.5, 32.6]]
    panel.rules = epic.variant("Thin woods", settings={"woods_sight_depth": "3 cm"})
    assert chances(panel) == [1, 1]


def test_a_stand_sees_out_of_its_building_and_from_the_roof_over_a_lower_one():
    tower, shed = strip("building", 0, 6, height=3), strip("building", 15, 18, height=1)
    assert chances(DetectionCalculator("epic_ogre", table_with(tower))) == [1, 1]
    panel = DetectionCalculator("epic_ogre", table_with(tower, shed))
    assert (chances(panel), blocked_at(panel)) == ([0, 0], [15])
    panel.set(observer_level="top", shading="where it would be seen")
    assert chances(panel) == [1, 1]
    # From 3.5 up, the line over the shed's far edge falls 2.5 in 15.5 cm: to 0.5 up at x = 21.1.
    assert [x for x in range(19, 41) if not panel.shaded[f"{x:02}02"]] == [19, 20, 21]
    panel.move_unit("Stand", (10, 1.5))
    assert chances(panel) == [0, 0]
    with pytest.raises(wb.WorkbenchError, match="only on ground"):
        DetectionCalculator("epic_ogre", table_with(), observer_level="top")


def test_a_hulk_covers_as_much_as_its_size():
    # Size 2 is under half of 5, for -2. Two GEVs come to 4, for -1. A third does not fit.
    hulk = make_unit("Baneblade", "Wreck", "Red", (25, 1.5), state="hulk")
    panel = DetectionCalculator("epic_ogre", table_with().add_unit(hulk))
    assert panel.result["cover_to_hit"][1] == 0
    for x, to_hit in ((28, -2), (30, -1), (38, 0)):
        assert panel.result["cover_to_hit"][0] == to_hit
        panel.battlefield = panel.battlefield.add_unit(make_unit("GEV", f"At {x}", "Red", (x, 1.5)))
    panel.set(observer="Wreck")
    assert chances(panel) == [0, 1]


def test_a_hulk_marker_covers_on_the_targets_half_of_the_line_only():
    field = replace(table_with(), markers=(Marker("hulk", (25, 1.5), 1.5, options=(("size", 5),)),))
    assert DetectionCalculator("epic_ogre", field).result["cover_to_hit"].tolist() == [-2, 0]
