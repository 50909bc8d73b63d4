import pytest

import workbench as wb
from tests.panels.test_map_editing import control, editing
from workbench.panels import HouseRuleLab, MinefieldBuilder
from workbench.panels.app import TABS, App


def test_a_tab_is_built_when_first_opened_and_then_kept():
    app = App()
    for place, (name, _) in enumerate(TABS.values()):
        assert place == 0 or type(app.children[place].children[0]).__name__ == "HTML"
        app.selected_index = place
        assert type(app.children[place].children[0]).__name__ == name
    first = app.children[0].children
    app.selected_index = 0
    assert app.children[0].children == first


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
