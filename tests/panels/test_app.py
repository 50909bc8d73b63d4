import json
from io import BytesIO
from pathlib import Path

import ipywidgets as widgets
import pytest
from PIL import Image

import workbench as wb
from tests.panels.map_editor import control, editing, parts
from tests.panels.test_project import DEADLIER, TABLE
from workbench import panels
from workbench.panels import DetectionCalculator, HouseRuleLab, MinefieldBuilder
from workbench.panels.app import TABS, App

HARBOUR_RAID = Path(__file__).parents[2] / "notebooks/harbour_raid"


@pytest.fixture
def app(tmp_path, monkeypatch):
    (tmp_path / "files").mkdir()
    monkeypatch.chdir(tmp_path / "files")
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "data"))
    return App()


def pick(app, label, option):
    control(app._top, label).label = option


def press(app, label):
    control(app._top, label).click()


def words(widget):
    shown = (each for each in parts(widget) if isinstance(each, widgets.HTML))
    return " ".join(each.value for each in shown)


def upload(app, name, content):
    app._filing._upload._received(None, {"name": name}, [memoryview(content)])


def visit(page, *earlier):
    app = App()
    app._filing.browser._received(None, {"page": page, "earlier": list(earlier)}, [])
    return app


def is_offered(app):
    return app._filing.offer.layout.display is None


def test_every_panel_has_a_tab_which_is_built_when_first_opened_and_then_kept(app):
    assert sorted(TABS.values()) == sorted(panels.__all__)
    first = app.panel
    for place, name in enumerate(TABS.values()):
        assert len(app._panels) == max(place, 1)
        app.selected_index = place
        assert type(app.panel).__name__ == name and app.panel.answer
    app.selected_index = 0
    assert app.panel is first and control(app._top, "Undo").disabled


def test_a_house_rule_reaches_another_tab_and_the_bar_sets_it_aside(app):
    chart = app.panel
    chart.set(attack=4, defense=2)
    pick(app, "Rules", "Make house rules…")
    app.panel.change("Deadlier", **DEADLIER)
    assert "book" not in words(chart._sentence)
    app.selected_index = 0
    assert "66.7% (book: 50%)" in words(chart._sentence) and control(app._top, "Rules").label == "Deadlier"
    pick(app, "Rules", "Book")
    assert "66.7%" not in words(chart._sentence)
    press(app, "Undo")
    press(app, "Undo")
    assert isinstance(app.panel, HouseRuleLab) and app.panel.changes == []


def test_the_bar_picks_the_game_the_map_and_the_view(app):
    panel = app._go_to("DetectionCalculator")
    pick(app, "Game", wb.ruleset("gear_krieg").name)
    opening = panel.battlefield
    assert opening == DetectionCalculator("gear_krieg").battlefield
    pick(app, "Map", "Example: templates skirmish")
    assert panel.battlefield != opening
    press(app, "Open this tab's example")
    assert panel.state == DetectionCalculator("gear_krieg").state
    ours, theirs = opening.sides[:2]
    panel.add_unit("infantry", (2, 2), side=theirs, name="Ambush", hidden=True)
    app.selected_index = 0
    pick(app, "View", ours)
    assert "Ambush" not in str(panel._map.data("units")) and control(app._top, "Undo").disabled
    assert app._go_to("MinefieldBuilder").inputs["view"] == ours


def test_a_game_of_ones_own_is_in_the_bar_and_a_tab_that_cannot_show_it_says_so(app):
    released = Path(__file__).parents[1] / "released/1e440d7/saved/first_raid"
    raid, mapless = wb.load_game(HARBOUR_RAID), wb.load_game(released)
    shells = app._go_to("TemplatePlacement")
    control(app._top, "Game").value = mapless.game.name
    assert "cannot show" in words(shells._sentence)
    assert app._go_to("DetectionCalculator") is None
    control(app._top, "Game").value = raid.game.name
    assert app.panel.rules == raid and app._go_to("TemplatePlacement").answer


def test_save_asks_only_before_replacing_a_file_that_is_not_ones_own(app):
    app.panel.set(attack=5, defense=2)
    press(app, "Save")
    app.panel.set(attack=6)
    assert "Saved" not in words(app._top)
    press(app, "Save")
    other = App()
    press(other, "Save")
    assert "already exists" in words(other._top)
    pick(other, "Open", "my project.json")
    assert other.panel.state == app.panel.state
    other.panel.set(attack=7)
    press(other, "Save")
    press(app, "Save")
    assert "already exists" in words(app._top)
    press(app, "Replace it")
    assert panels.CrtChart(wb.load_project("my project.json")).inputs["attack"] == 6


def test_an_upload_of_any_kind_goes_where_it_belongs(app, monkeypatch):
    upload(app, "ours.csv", TABLE.encode())
    assert app.panel.state["table"]["text"] == app.project.tables[0].as_pasted()
    saved = DetectionCalculator("gear_krieg", night=True)
    upload(app, "map.json", saved.save("map.json").read_bytes())
    assert app.panel.state == saved.state
    house = wb.ruleset("ogre").variant("Deadlier", **DEADLIER)
    upload(app, "house.toml", house.save("house.toml").read_bytes())
    assert app.project.rules == house
    monkeypatch.setenv("WORKBENCH_STRICT", "0")
    before = app.project._as_json()
    upload(app, "<b>.json", json.dumps({"format": "another"}).encode())
    assert "&lt;b&gt;.json: This is not a project file" in words(app._top)
    assert app.project._as_json() == before


def test_an_army_list_and_a_photo_go_to_the_tools_that_take_them(app):
    upload(app, "ours.csv", b"Kind,Count,Side\nHeavy Tank,2,Blue\n")
    assert [unit.kind for unit in app.project.battlefield.tray] == ["Heavy Tank"] * 2
    assert isinstance(app.panel, panels.Forces)
    press(app, "Undo")
    assert not app.project.battlefield.tray
    Image.new("RGB", (60, 40)).save(photo := BytesIO(), "PNG")
    upload(app, "table.png", photo.getvalue())
    assert app.panel._map_editor.on and app.panel._map_editor.tool.label == "Photo"


def test_the_bar_opens_a_ready_variant(app):
    pick(app, "Rules", "Open: Published")
    assert app.panel.rules == wb.ruleset("ogre").ready_variant("published")
    assert control(app._top, "Rules").label == app.project.rules.name


def test_unsaved_work_is_offered_to_its_own_visitor_alone(app):
    first = visit("a")
    first._go_to("Quiz")
    assert not is_offered(visit("b", "a"))
    first._go_to("CrtChart").set(attack=5, defense=2)
    assert not is_offered(visit("c", "someone else")) and not list(Path().iterdir())
    again = visit("d", "b", "a")
    press(again, "Restore")
    assert again.panel.state == first.panel.state and not is_offered(again)
    assert is_offered(visit("e", "d"))
    press(again, "Save")
    assert not is_offered(visit("f", "d", "a"))


def test_file_boxes_keep_to_the_folder(tmp_path, monkeypatch):
    builder, lab, folder = MinefieldBuilder("gear_krieg"), HouseRuleLab("ogre"), tmp_path / "app"
    private = [builder.save(tmp_path / "private.json"), lab.save(tmp_path / "private.toml")]
    folder.mkdir()
    for path in private:
        (folder / f"link{path.suffix}").symlink_to(path)
    (folder / "up").symlink_to(tmp_path)
    monkeypatch.chdir(folder)
    monkeypatch.setenv("HOME", str(tmp_path))
    editing(builder, "File")
    for name in ["../private", str(tmp_path / "private"), "~/private", "./~/private", "link", "up/private"]:
        control(builder, "File name").value = control(lab, "File").value = name
        for panel, label in [
            (builder, "Load"),
            (builder, "Save"),
            (builder, "Replace it"),
            (lab, "Open"),
            (lab, "Save"),
        ]:
            (press,) = control(panel, label)._click_handlers.callbacks
            with pytest.raises(wb.WorkbenchError, match="in the notebook's folder"):
                press(None)
    control(builder, "File name").value = "mine"
    control(builder, "Save").click()
    assert wb.read_map(folder / "mine.json").minefields == builder.battlefield.minefields
