import json
from itertools import product
from pathlib import Path

import ipywidgets as widgets
import pytest

import workbench as wb
from tests.panels.map_editor import Plain, choose, control, drag, editing, page, parts
from workbench.battlefield import Battlefield, Marker, Scale, Table, Unit
from workbench.board.pieces import Pieces
from workbench.engine.names import in_words
from workbench.panels import DetectionCalculator, MinefieldBuilder, TemplatePlacement
from workbench.panels.answer import Answer
from workbench.panels.map_editing.edits import Edits

VERSION_1 = Path(__file__).parents[1] / "battlefield/fixtures/version_1.json"
PAIRS = list(product((DetectionCalculator, MinefieldBuilder, TemplatePlacement), wb.GAMES))


@pytest.mark.parametrize("game", wb.GAMES)
def test_all_that_a_game_offers_can_be_put_on_its_map(game):
    rules = wb.ruleset(game)
    edits = Edits(pieces := Pieces(rules))
    field = edits.new_map(9, 9)
    for kind in pieces.unit_kinds():
        field = edits.add_unit(field, kind, "0202", {})
        unit = field.units[-1]
        traits = pieces.traits(unit)
        same = edits.change_unit(field, unit.name, {name: each.value for name, each in traits.items()})
        assert (unit.kind, pieces.traits(same.units[-1])) == (kind, traits)
    for kind in pieces.terrain_kinds():
        painted = edits.paint(field, "0303", kind).terrain("0303").kind
        assert pieces.terrain_named(painted) == pieces.terrain_named(kind)
    for kind in pieces.line_kinds():
        assert edits.add_line(field, kind, "0303 0304").features[-1].kind == kind


def test_editing_from_python():
    panel = Plain("gear_krieg")
    name = panel.add_unit("Infantry", (3, 4), side="red", troopers=6)
    panel.turn_unit(name, -90)
    panel.change_unit(name, name="Pickets", quality="veteran", kind="engineers")
    unit = panel.battlefield.unit("Pickets")
    assert (name, unit.side, unit.facing, unit.symbol) == ("Red Infantry 1", "Red", 270, "engineer")
    assert (unit.trait("troopers"), unit.trait("quality").lower()) == (6, "veteran")
    panel.paint("0101 0102", elevation=2)
    panel.paint(["0101"], "jungle")
    assert [panel.battlefield.terrain(cell) for cell in ("0101", "0102")] == [
        ("jungle", 2, 1),
        ("clear", 2, 0),
    ]
    panel.add_line("road", [(0, 5), (9, 5)])
    panel.remove_line((4, 5.2))
    panel.remove_unit("Pickets")
    assert (panel.battlefield.units, panel.battlefield.features) == ((), ())
    panel.undo()
    assert panel.battlefield.units == (unit,)


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda panel: panel.add_unit("infantri", (1, 1)), "Did you mean 'infantry'"),
        (lambda panel: panel.add_unit("infantry", (99, 1)), "off the map"),
        (lambda panel: panel.add_unit("infantry", (1, 1), name="A"), "already a unit named"),
        (lambda panel: panel.change_unit("A", troopers=0), "from 1 to 100"),
        (lambda panel: panel.change_unit("A", armor=3), "Unknown trait of A: 'armor'"),
        (lambda panel: panel.paint("0101", "lava"), "'lava'"),
        (lambda panel: panel.paint("0101"), "Give a terrain"),
        (lambda panel: panel.paint(5, "woods"), "by their labels"),
        (lambda panel: panel.add_line("road", [(1, 1)]), "two or more"),
        (lambda panel: panel.save("grid.csv"), "End its name with .json"),
    ],
)
def test_a_bad_edit_changes_nothing(edit, cause, plain_panel):
    before = plain_panel.battlefield
    with pytest.raises(wb.WorkbenchError, match=cause):
        edit(plain_panel)
    assert plain_panel.battlefield is before


@pytest.fixture(scope="module")
def plain_panel():
    panel = Plain("gear_krieg")
    panel.add_unit("infantry", (2, 2), name="A")
    return panel


def test_the_tools_on_hexes():
    panel = editing(Plain("ogre"), "Terrain")
    at = panel.battlefield.grid.centre
    choose(panel, "Terrain", "Town")
    drag(panel, at("0202"), at("0204"), at("0205"))
    assert panel.battlefield.areas[0].cells == {"0202", "0203", "0204", "0205"}
    panel.undo()
    assert not panel.battlefield.areas
    drag(editing(panel, "Lines"), at("0202"), at("0204"))
    choose(panel, "Line", "Ridge")
    panel._tap((at("0505")[0], at("0505")[1] + 0.4))
    road, ridge = panel.battlefield.features
    assert road.points == (at("0202"), at("0203"), at("0204"))
    assert ridge.points == panel.battlefield.grid.side("0505", "0506")
    panel._tap(at("0203"))
    assert panel.battlefield.features == (ridge,)


def test_a_players_view_gives_nothing_away():
    panel = Plain("gear_krieg")
    panel.battlefield = panel.battlefield.add_unit(Unit("Ambush", "Red", (5, 5), "infantry", hidden=True))
    for tool in ("Units", "Add unit", "Terrain", "File"):
        editing(panel, tool)._tap((5, 5))
        assert "Ambush" not in page(panel)
    assert panel.battlefield.unit("Ambush").hidden


@pytest.mark.parametrize(("kind", "game"), PAIRS)
def test_a_panel_lives_through_an_empty_map_and_loads_what_it_saved(kind, game, tmp_path, monkeypatch):
    panel = kind(game)
    panel.paint("0101", elevation=1)
    field, inputs, answer = panel.battlefield, panel.inputs, panel.answer
    panel.save(tmp_path / "map.json")
    monkeypatch.setenv("WORKBENCH_STRICT", "0")
    edits = [lambda name=unit.name: panel.remove_unit(name) for unit in field.units[-2:]]
    for edit in [*edits, lambda: panel.new_map(8, 6)]:
        edit()
        assert isinstance(panel._outcome, Answer | wb.WorkbenchError), panel._outcome
    assert panel._map.data("units")["x"] == []
    panel.load(tmp_path / "map.json")
    assert (panel.battlefield, panel.inputs, panel.answer) == (field, inputs, answer)
    panel.close()


def test_loading_takes_the_files_game_and_a_refusal_keeps_everything(tmp_path):
    panel = DetectionCalculator("ogre")
    other = Plain("ogre", battlefield=panel)
    before = panel.battlefield, panel.inputs, panel.answer
    damaged = json.loads(VERSION_1.read_text()) | {"inputs": {"observer": "Nobody"}}
    (tmp_path / "bad.json").write_text(json.dumps(damaged))
    with pytest.raises(wb.WorkbenchError, match=r"bad.json: .*observer.*Nobody"):
        panel.load(tmp_path / "bad.json")
    assert (panel.battlefield, panel.inputs, panel.answer) == before
    panel.paint("0101", "town")
    assert other.battlefield is panel.battlefield
    panel.load(VERSION_1)
    assert (panel.rules.game.name, panel.inputs["observer"]) == ("gear_krieg", "Sentry")
    assert other.battlefield.grid == before[0].grid


def test_the_file_buttons(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("WORKBENCH_STRICT", "0")
    panel = editing(Plain("ogre"), "File")
    Path("my map.json").write_text("precious")
    control(panel, "Save").click()
    assert (Path("my map.json").read_text(), "already exists" in page(panel)) == ("precious", True)
    control(panel, "Replace it").click()
    assert wb.read_map("my map.json") == panel.battlefield
    control(panel, "File name").value = "../elsewhere.json"
    control(panel, "Save").click()
    assert "in the notebook" in panel._notice.value
    assert not Path("../elsewhere.json").exists()
    Path("grid.csv").write_text("clear,<b>bog\nforest,forest")
    control(panel, "File name").value = "grid.csv"
    control(panel, "Load").click()
    choose(panel, "“<b>bog” is", "Swamp")
    assert not any("<b>bog" in each.value for each in parts(panel) if isinstance(each, widgets.HTML))
    control(panel, "Load").click()
    assert panel.battlefield.terrain("0201").kind == "swamp"


@pytest.mark.parametrize("game", wb.GAMES)
def test_each_marker_is_placed_drawn_saved_and_removed(game, tmp_path):
    panel = editing(Plain(game), "Markers")
    at = panel.battlefield.grid.centre("0404")
    for kind in Pieces(panel.rules).board.markers:
        choose(panel, "Marker", in_words(kind.name))
        panel._tap(at)
        assert panel.battlefield.markers == (Marker(kind.name, at, kind.radius),)
        assert in_words(kind.name) in panel._map.legend
        assert wb.read_map(panel.save(tmp_path / "map.json")).markers == panel.battlefield.markers
        control(panel, "Remove marker").click()
        assert not panel.battlefield.markers and in_words(kind.name) not in panel._map.legend


def test_a_marker_is_moved_and_sized_by_dragging():
    panel = editing(Plain("gear_krieg"), "Markers")
    choose(panel, "Marker", "Smoke")
    panel._tap((8, 8))
    drag(panel, (8.5, 8), (9, 8), (12.5, 9))
    drag(panel, (14, 9), (15, 9), (15.52, 9))
    assert panel.battlefield.markers == (Marker("smoke", (12, 9), 3.5),)
    panel.undo()
    assert panel.battlefield.markers == (Marker("smoke", (12, 9), 2),)


def test_markers_from_python():
    panel = Plain("gear_krieg")
    panel.add_marker("Smoke", (5, 5), radius=3)
    panel.add_marker("wreck", (5.5, 5), side="red", hidden=True)
    panel.change_marker((5.5, 5), at=(6, 6))  # Blue cannot see the wreck, so this takes the smoke.
    assert panel.battlefield.markers == (
        Marker("smoke", (6, 6), 3),
        Marker("wreck", (5.5, 5), 0.5, "Red", (), True),
    )
    for edit, cause in [
        (lambda: panel.add_marker("smoke", (99, 1)), "off the map"),
        (lambda: panel.add_marker("smog", (1, 1)), "Did you mean 'smoke'"),
        (lambda: panel.change_marker((6, 6), radius=-1), "radius must be"),
        (lambda: panel.remove_marker((20, 1)), "No marker covers"),
    ]:
        with pytest.raises(wb.WorkbenchError, match=cause):
            edit()


def test_a_stream_is_added_where_a_road_crosses():
    panel = editing(Plain("ogre"), "Lines")
    panel.add_line("road", "0505 0506")
    choose(panel, "Line", "Stream")
    x, y = panel.battlefield.grid.centre("0505")
    for expected in (["road", "stream"], ["road"]):
        panel._tap((x, y + 0.48))
        assert [line.kind for line in panel.battlefield.features] == expected


def test_a_new_map_keeps_the_scale():
    panel = Plain("gear_krieg", Battlefield(Table(10, 10, 2), Scale("cm"), sides=("Blue",)))
    panel.new_map(150, 20)
    assert (panel.battlefield.grid, panel.battlefield.scale) == (Table(150, 20, 2), Scale("cm"))


def test_a_name_with_a_stop_loads_as_it_was_typed_and_saved_goes_after_an_edit(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    panel = editing(Plain("ogre"), "File")
    control(panel, "File name").value = "St. Lo"
    control(panel, "Save").click()
    assert "Saved as" in page(panel) and control(panel, "Saved files").options == ("St. Lo.json",)
    panel.paint("0101", "town")
    assert "Saved as" not in page(panel)
    control(panel, "Load").click()
    assert not panel.battlefield.areas


@pytest.mark.parametrize("kind", [DetectionCalculator, MinefieldBuilder, TemplatePlacement])
@pytest.mark.parametrize("game", wb.GAMES)
def test_a_renamed_unit_keeps_its_part(kind, game):
    panel = kind(game)
    names = {unit.name for unit in panel.battlefield.units}
    before = {key: value for key, value in panel.inputs.items() if isinstance(value, str) and value in names}
    for name in set(before.values()):
        panel.change_unit(name, name=f"New {name}")
    assert {key: panel.inputs[key] for key in before} == {key: f"New {name}" for key, name in before.items()}


def test_a_file_given_as_the_battlefield_brings_its_inputs(tmp_path):
    panel = DetectionCalculator("gear_krieg")
    panel.set(observer=panel.inputs["target"], night=True)
    path = panel.save(tmp_path / "map.json")
    assert DetectionCalculator("gear_krieg", path).inputs == panel.inputs
    assert DetectionCalculator("gear_krieg", path, night=False).inputs["night"] is False


def test_a_saved_aim_beyond_the_edge_does_not_keep_the_map_shut(tmp_path):
    panel = TemplatePlacement("gear_krieg")
    saved = json.loads(panel.save(tmp_path / "map.json").read_text())
    saved["inputs"]["aim"] = [400, 9]
    (tmp_path / "map.json").write_text(json.dumps(saved))
    panel.new_map(8, 8)
    panel.load(tmp_path / "map.json")
    assert panel.battlefield == TemplatePlacement("gear_krieg").battlefield


def test_a_map_says_which_house_rules_it_needs(tmp_path):
    book = wb.ruleset("ogre")
    (tmp_path / "ours.toml").write_text(
        'version = 1\ngame = "ogre"\nname = "Club kit"\n[tables.unit_stats.new_rows.Hopper]\nlike = "GEV"\n'
    )
    panel = Plain(book)
    panel.load(tmp_path / "ours.toml")
    panel.add_unit("Hopper", "0202")
    with pytest.raises(wb.WorkbenchError, match=r"Hopper.*house rules 'Club kit'"):
        Plain(book).load(panel.save(tmp_path / "map.json"))


def test_the_editor_shows_the_level_that_the_ground_allows():
    panel = editing(DetectionCalculator("battlefront"), "Units")
    lookout = panel.battlefield.unit("Lookout")
    panel._tap(lookout.at)
    assert control(panel._map_editor.widget, "Level").value == "3"
    drag(panel, lookout.at, (0.5, 0.5))
    assert control(panel._map_editor.widget, "Level").value == "0"


@pytest.mark.parametrize(
    ("name", "cause"),
    [("CON", "a device"), ("who? me", "may not hold"), (r"\\host\share", "in the notebook")],
)
def test_a_name_that_windows_forbids_is_refused_everywhere(name, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("WORKBENCH_STRICT", "0")
    panel = editing(Plain("ogre"), "File")
    control(panel, "File name").value = name
    control(panel, "Save").click()
    assert cause in panel._notice.value and not list(tmp_path.iterdir())
