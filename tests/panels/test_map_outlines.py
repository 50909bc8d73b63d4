import math

import numpy as np
import pytest
import shapely

import workbench as wb
from tests.panels.map_editor import Plain, choose, control, drag, editing
from workbench.battlefield import sight_line

SQUARE = ((4, 4), (10, 4), (10, 8), (4, 8))


def shape(panel):
    return shapely.Polygon(panel.battlefield.areas[-1].polygon)


@pytest.mark.parametrize(
    "given", [[(10, 4), (4, 8)], (4, 4, 10, 8), SQUARE, np.array(SQUARE), shapely.box(4, 4, 10, 8)]
)
def test_a_rectangle_is_measured_as_given(given):
    panel = Plain("gear_krieg")
    panel.paint(given, "woods")
    assert shape(panel).equals(shapely.box(4, 4, 10, 8))
    assert sight_line(panel.battlefield, (1, 4.3), (20, 4.3)).depth("woods") == 6


def test_a_smooth_outline_is_drawn_saved_and_measured_alike(tmp_path):
    panel = Plain("gear_krieg")
    corners = [(10 + 5 * math.cos(turn), 9 + 5 * math.sin(turn)) for turn in np.arange(8) * math.pi / 4]
    panel.paint(corners, "woods", smooth=True)
    # The octagon itself has 90% of the circle's area.
    assert shape(panel).area == pytest.approx(25 * math.pi, rel=0.02)
    assert max(shape(panel).boundary.distance(shapely.Point(at)) for at in corners) < 0.01
    drawn = panel._map.data("terrain")
    assert shapely.Polygon(zip(drawn["xs"][0][0][0], drawn["ys"][0][0][0], strict=True)).equals(shape(panel))
    crossed = shape(panel).intersection(shapely.LineString([(1, 5), (20, 7)])).length
    assert sight_line(panel.battlefield, (1, 5), (20, 7)).depth("woods") == pytest.approx(crossed)
    assert wb.read_map(panel.save(tmp_path / "map.json")) == panel.battlefield


def test_an_outline_is_cut_at_the_edge_and_can_be_removed():
    panel = Plain("gear_krieg")
    panel.paint([(-5, -5), (2, 3)], elevation=2)
    assert (shape(panel).bounds, panel.battlefield.level((1, 1))) == ((0, 0, 2, 3), 2)
    panel.remove_outline((1, 1))
    assert not panel.battlefield.areas


@pytest.mark.parametrize(
    ("where", "cause"),
    [
        ([(1, 1), (5, 5), (5, 1), (1, 5)], "sides that do not cross"),
        ([(1, 1), (1, 5)], "a width and a height"),
        ([(100, 100), (105, 105)], "off the map"),
        ([(1, 1), "0202", (3, 1)], "by their labels"),
        ([(1, 1)], "by their labels"),
        ([(1, 1), (2, math.nan), (3, 1)], "not a place"),
        (shapely.box(0, 0, 9, 9) - shapely.box(2, 2, 3, 3), "holes"),
    ],
)
def test_a_bad_outline_is_refused(where, cause):
    with pytest.raises(wb.WorkbenchError, match=cause):
        Plain("gear_krieg").paint(where, "woods")


def test_corners_are_tapped_moved_and_undone_one_at_a_time_and_the_outline_as_one():
    panel = editing(Plain("gear_krieg"), "Outline")
    control(panel, "Round the corners").value = False
    for point in [*SQUARE[:2], (15, 15)]:
        panel._tap(point)
    panel.undo()
    assert panel._map.data("edit handle")["x"] == [4, 10]
    for point in [(11, 9), SQUARE[3]]:
        panel._tap(point)
    drag(panel, (11, 9), (12, 8), SQUARE[2])
    panel._tap((4.1, 4))
    assert (panel.battlefield.areas[0].polygon, panel._map.data("edit handle")["x"]) == (SQUARE, [])
    panel.undo()
    assert not panel.battlefield.areas and control(panel, "Undo").disabled
    panel.redo()
    panel._tap((6, 6))
    control(panel, "Remove outline").click()
    assert not panel.battlefield.areas


def test_corners_that_cross_are_kept_for_mending(monkeypatch):
    monkeypatch.setenv("WORKBENCH_STRICT", "0")
    panel = editing(Plain("gear_krieg"), "Outline")
    for point in [(4, 4), (10, 8), (10, 4), (4, 8), (4, 4)]:
        panel._tap(point)
    assert "do not cross" in panel._notice.value and len(panel._map.data("edit handle")["x"]) == 4


@pytest.mark.parametrize("seed", range(5))
def test_a_shaky_stroke_that_overshoots_gives_one_smooth_hill(seed):
    panel = editing(Plain("gear_krieg"), "Outline")
    choose(panel, "Terrain", "A hill")
    turns = np.linspace(0, 2.15 * math.pi, 90)
    stroke = np.c_[10 + 5 * np.cos(turns), 9 + 3 * np.sin(turns)]
    drag(panel, *map(tuple, (stroke + np.random.default_rng(seed).normal(0, 0.03, stroke.shape)).tolist()))
    (hill,) = panel.battlefield.areas
    assert (hill.kind, hill.elevation) == ("", 1)
    assert shape(panel).area == pytest.approx(15 * math.pi, rel=0.03)
    panel.undo()
    assert not panel.battlefield.areas


def test_a_road_follows_the_drag_if_asked():
    panel = editing(Plain("gear_krieg"), "Lines")
    for winding in (False, True):
        control(panel, "Follow the drag").value = winding
        drag(panel, (1, 1), (3, 1.01), (5, 1), (8, 6))
    assert [road.points for road in panel.battlefield.features] == [
        ((1, 1), (8, 6)),
        ((1, 1), (5, 1), (8, 6)),
    ]


def test_a_tables_size_may_be_a_real_length():
    panel = editing(Plain("gear_krieg"), "File")
    control(panel, "Width (MU)").value = "1.8 m"
    control(panel, "New map").click()
    assert panel.battlefield.grid.width == 45  # At 4 cm to the MU.
    panel.new_map("6 ft", 20)
    assert panel.battlefield.grid.size == (45.72, 20)
