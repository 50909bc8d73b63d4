import numpy as np
import pytest
import shapely
from bokeh import events
from bokeh.document import Document

from workbench.battlefield import Area, Battlefield, Feature, HexGrid, Table, Template, Unit
from workbench.charts import palette
from workbench.charts.battle_map import BattleMap, Label, Line, Marker, Shape, scenery
from workbench.charts.battle_map.styles import fill_of, stroke_of
from workbench.engine.errors import InputError

TABLE = Battlefield(
    Table(24, 18),
    areas=[Area("woods", [(1, 1), (6, 1), (4, 6)], elevation=1)],
    features=[Feature("road", [(0, 9), (24, 9)])],
    units=[Unit("Scout", "Blue", (3, 3)), Unit("Tank", "Red", (20, 9), symbol="tank")],
).paint_mines(["1010"], "AT", side="Red", hidden=True)


def watched(chart):
    document, changes = Document(), []
    document.add_root(chart.figure)
    document.on_change(lambda change: changes.append(change))
    return changes


def test_moving_a_unit_patches_only_its_columns():
    chart = BattleMap(TABLE)
    changes = watched(chart)
    chart.show(TABLE.move_unit("Scout", (5, 3)))
    assert {(change.model.name, *change.cols) for change in changes} == {
        ("units", "x"),
        ("unit names", "x"),
        ("bases", "xs"),
    }
    assert chart.figure.select_one({"name": "units"}).data["x"] == [5, 20]


def test_another_map_reuses_the_figure_and_clears_the_overlays():
    chart = BattleMap(TABLE)
    chart.lines("sight", [Line([(0, 0), (5, 5)], legend="Sight line")])
    renderers = list(chart.figure.renderers)
    assert chart.legend == [
        "Blue",
        "Red",
        "AT mines",
        "Clear",
        "Woods",
        "High ground ▲",
        "Road",
        "Sight line",
    ]
    chart.show(Battlefield(HexGrid(6, 5)))
    assert (chart.figure.renderers, chart.legend, chart.data("sight")["xs"]) == (renderers, ["Clear"], [])
    assert "0305" in chart.data("lettering")["text"]


def test_sides_differ_in_shape_and_a_players_view_holds_no_hidden_mines():
    chart = BattleMap(TABLE)
    assert len(set(chart.data("units")["marker"])) == 2
    chart.show(TABLE.seen_by("Blue"))
    assert chart.data("minefields")["xs"] == []
    assert "AT mines" not in chart.legend


def test_overlays_hold_what_they_were_last_given():
    chart = BattleMap(TABLE)
    watched(chart)
    chart.shapes("blast", [Shape(Template.ring(1, 2, (5, 5)).shape)])
    chart.markers("aim", [Marker((5, 5))])
    chart.labels("chances", [Label((5, 5), "42%")])
    chart.shade("unseen", np.arange(24 * 18) < 3, "Unseen")
    chart.select("Tank")
    for top in (0.8, 0.5):
        chart.heat("scatter", {"0101": top, "0102": 0}, "Lands", written="{:.0%}".format)
    assert len(chart.data("blast")["xs"][0][0]) == 2
    assert chart.data("unseen")["y"].tolist() == [0.5, 1.5, 2.5]
    assert (chart.data("scatter")["value"].tolist(), chart.data("selection")["x"][0]) == ([0.5], 20)
    assert chart.legend[-3:] == ["Lands 50%", "Lands 25%", "Lands 5%"]
    chart.clear("aim")
    assert (chart.data("aim")["x"], chart.data("chances")["text"]) == ([], ["42%"])
    with pytest.raises(InputError, match="already has a layer"):
        chart.shapes("terrain", [])


def test_gestures_arrive_rounded_in_map_units():
    chart, heard = BattleMap(TABLE), []
    chart.on_tap(heard.append)
    chart.on_drag(heard.append, heard.append, heard.append)
    for kind, x in [
        (events.Tap, 6.0000013),
        (events.Tap, -3),
        (events.PanStart, 3.1),
        (events.Pan, 4),
        (events.PanEnd, 30),
    ]:
        chart.figure._trigger_event(kind(chart.figure, x=x, y=2.9999991))
    assert heard == [(6, 3), (3.1, 3), (4, 3), (30, 3)]
    assert (chart.unit_at(heard[1]).name, chart.unit_at(heard[0])) == ("Scout", None)


def test_terrain_looks_come_from_the_words_in_its_name():
    assert fill_of("Light_Woods").pattern == fill_of("dense forest").pattern == "trees"
    assert fill_of("Light_Woods") != fill_of("dense forest")
    assert fill_of("heavy building") == fill_of("house")
    assert fill_of("wooden building").pattern != "trees"
    assert fill_of("lava").pattern.strip()


def test_kinds_that_share_a_map_look_different():
    areas = "urban,dense_urban,stone building,wooden building,bunker,orchard,woods,thick woods,scrub,marsh"
    areas += ",crater,rubble,hulk,smoke,fire,trench,damaged forest,damaged town,street,tall crops,open"
    lines = ["road", "highway", "bridge", "bocage", "hedge", "wall", "blast wall", "stream", "rail"]
    assert len({fill_of(kind) for kind in areas.split(",")}) == 21
    assert len({stroke_of(kind) for kind in lines}) == 9


def test_red_is_red_whichever_side_comes_first():
    units = [Unit(side, side, (n, 1)) for n, side in enumerate(["Red", "Militia", "Blue force"])]
    colours = BattleMap(Battlefield(Table(9, 9), units=units)).data("units")["colour"]
    assert colours == [palette.VERMILION, palette.GREEN, palette.BLUE]


def test_tall_buildings_and_hulks_are_marked():
    field = TABLE.paint_terrain(["0909"], "building", height=4).change_unit("Tank", traits={"state": "hulk"})
    chart = BattleMap(field)
    assert "↑4" in chart.data("lettering")["text"]
    assert chart.data("units")["symbol"] == ["@infantry", "@wreck"]


def test_the_legend_keeps_long_names_whole_and_as_text():
    chart, pages = BattleMap(TABLE), []
    chart.on_legend(pages.append)
    chart.show(TABLE.paint_terrain(["0909"], "<b>a very long name for a bog</b>"))
    assert "&lt;b&gt;a very long name for a bog&lt;/b&gt;" in pages[-1]
    assert "<b>" not in pages[-1]


def test_in_a_crowd_each_label_is_clear_of_the_others():
    units = tuple(
        Unit(f"Rifle Squad {n}", "Blue", (3 + 1.3 * (n % 13), 5 + 3 * (n // 13))) for n in range(26)
    )
    chart = BattleMap(Battlefield(Table(30, 18), units=units))
    chart.labels("chances", [Label(unit.at, "66.7%", down=20) for unit in units[:3]])
    dot, boxes = scenery.pixel(chart.battlefield.grid), []
    for layer, letter in (("unit names", 5), ("chances", 6)):
        data = chart.data(layer)
        for x, y, across, down, text in zip(
            *map(data.get, ("x", "y", "across", "down", "text")), strict=True
        ):
            x, y, half = x / dot + across, y / dot + down, letter * len(text) / 2
            boxes.append(shapely.box(x - half, y - 5, x + half, y + 5))
    assert len(boxes) >= 26 and len(chart.data("chances")["x"]) == 3
    assert shapely.union_all(boxes).area == pytest.approx(sum(box.area for box in boxes))


def test_a_stack_is_not_labelled_as_its_top_unit():
    units = (Unit("Tank", "Blue", (5, 5)), Unit("Infantry", "Blue", (5, 5)))
    assert BattleMap(Battlefield(Table(30, 18), units=units)).data("unit names")["text"] == ["Infantry\nTank"]


def test_a_label_keeps_its_number_and_stays_on_the_map():
    units = [Unit("Blue Heavy Tank 12", "Blue", (0.1, 0.2), facing=150), Unit("Blue 2", "Blue", (29.9, 9))]
    names = BattleMap(Battlefield(Table(30, 18), units=units)).data("unit names")
    assert names["text"] == ["Heavy Tank 12", "Blue 2"]
    assert names["across"][0] > 30 and names["down"][0] >= 0 and names["across"][1] < -5


def test_a_label_keeps_off_the_scale_bar():
    units = [Unit("Tank", "Blue", (5, 17.7)), Unit("Gun", "Blue", (15, 9))]
    names = BattleMap(Battlefield(Table(30, 18), units=units)).data("unit names")
    assert names["text"] == ["Tank", "Gun"] and names["down"][0] <= 0 < names["down"][1]
