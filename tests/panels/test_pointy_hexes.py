from dataclasses import replace

import pytest

import workbench as wb
from tests.panels.map_editor import Plain, choose, control, drag, editing
from workbench.battlefield import HexGrid
from workbench.panels import DetectionCalculator, MinefieldBuilder, TemplatePlacement


def mirrored(field):
    """The same position on pointy hexes, with columns for rows."""

    def cells(piece):
        return frozenset(cell[2:] + cell[:2] for cell in piece.cells)

    return replace(
        field,
        grid=HexGrid.laid_out(field.grid.rows, field.grid.columns, True, field.grid.shifted),
        areas=[replace(a, cells=cells(a), polygon=[at[::-1] for at in a.polygon]) for a in field.areas],
        features=[replace(f, points=[at[::-1] for at in f.points]) for f in field.features],
        units=[replace(u, at=u.at[::-1], facing=270 - u.facing) for u in field.units],
        minefields=[replace(m, cells=cells(m)) for m in field.minefields],
        markers=[replace(m, at=m.at[::-1]) for m in field.markers],
    )


def test_a_new_map_of_pointy_hexes_is_edited_and_saved(tmp_path):
    panel = editing(Plain("ogre"), "File")
    choose(panel, "Grid", "Pointy hexes")
    choose(panel, "Indented rows", "Odd")
    control(panel, "New map").click()
    grid = panel.battlefield.grid
    assert (grid.pointy, grid.indented_rows) == (True, "odd")
    name = panel.add_unit("GEV", "0303")
    editing(panel, "Units")._tap(at := grid.centre("0303"))
    handle = panel._map.data("edit handle")
    drag(panel, (handle["x"][0], handle["y"][0]), (at[0] - 2, at[1] + 0.3))
    assert panel.battlefield.unit(name).facing == 270
    choose(editing(panel, "Lines"), "Line", "Ridge")
    panel._tap((at[0] + 0.45, at[1]))
    assert panel.battlefield.features[0].points == grid.side("0303", "0403")
    assert wb.read_map(panel.save(tmp_path / "map.json")) == panel.battlefield
    panel.new_map(5, 4)
    assert panel.battlefield.grid == replace(grid, columns=5, rows=4)


@pytest.mark.parametrize("kind", [DetectionCalculator, MinefieldBuilder, TemplatePlacement])
def test_a_panel_gives_the_same_odds_in_a_mirror(kind):
    def turned(value):
        if isinstance(value, str) and value.isdigit():
            return value[2:] + value[:2]
        if isinstance(value, list):
            return value[::-1] if value and isinstance(value[0], float) else [turned(each) for each in value]
        return value

    flat = kind("ogre")
    inputs = {name: turned(value) for name, value in flat._saved_inputs().items()}
    pointy = kind("ogre", mirrored(flat.battlefield), **inputs)
    assert pointy.result.select_dtypes("number").equals(flat.result.select_dtypes("number"))


def test_a_playtest_on_pointy_hexes():
    panel = Plain("ogre")
    panel.new_map(9, 7, "pointy hexes")
    panel.add_unit("Heavy Tank", "0101", side="Blue")
    panel.add_unit("Heavy Tank", "0907", side="Red")
    scenario = wb.Scenario("ogre", panel.battlefield, orders={"Blue": "hold", "Red": "advance"}, turns=30)
    wins = wb.playtest(scenario, games=40, seed=1).wins
    assert wins["Blue"] > 0 and wins["Red"] > 0 and wins["Blue"] + wins["Red"] > 0.9


@pytest.mark.parametrize("grid", ["flat hexes", "pointy hexes"])
def test_a_straight_road_takes_no_more_hexes_than_the_range(grid):
    panel = Plain("ogre")
    panel.new_map(12, 9, grid)
    for end in ("1205", "0209", "0901", "1209"):
        panel.add_line("road", ["0106", end])
        assert len(panel.battlefield.features[-1].points) == 1 + panel.battlefield.distance("0106", end)
