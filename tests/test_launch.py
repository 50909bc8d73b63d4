"""Starting the real server is covered by tests/browser/test_harness.py."""

import json
import os
import sys
from pathlib import Path

import pytest

from workbench import launch
from workbench.engine.errors import WorkbenchError
from workbench.files.course_copies import RECORD


@pytest.fixture(autouse=True)
def course(tmp_path, monkeypatch):
    folder = tmp_path / "shipped"
    for name in ["00_start_here.ipynb", "ogre/mines.ipynb", ".ipynb_checkpoints/old.ipynb"]:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("shipped")
    monkeypatch.setattr(launch, "shipped", lambda _: folder)
    return folder


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != RECORD)
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


def test_the_default_folder_is_in_the_home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    folder = launch.copy_notebooks()
    assert folder == tmp_path / "wargame-workbench-notebooks"
    assert contents(folder) == {"00_start_here.ipynb": "shipped", "ogre/mines.ipynb": "shipped"}


def test_a_users_file_is_kept_and_a_missing_one_restored(tmp_path):
    folder = launch.copy_notebooks(tmp_path / "mine")
    (folder / "00_start_here.ipynb").write_text("edited")
    (folder / "ogre/mines.ipynb").unlink()
    launch.copy_notebooks(folder)
    assert contents(folder) == {"00_start_here.ipynb": "edited", "ogre/mines.ipynb": "shipped"}


RELEASED = (Path(__file__).parent / "released" / "04_minefields.ipynb.json").read_text("utf-8")


def run_and_saved(text):
    notebook = json.loads(text)
    notebook["metadata"]["language_info"] = {"version": "3.12"}
    for cell in notebook["cells"]:
        cell["source"] = "".join(cell["source"])
        if cell["cell_type"] == "code":
            cell.update(execution_count=1, outputs=[{"output_type": "stream"}], metadata={"scrolled": True})
    notebook["cells"].append({"cell_type": "code", "source": []})
    return json.dumps(notebook, indent=2).replace("\n", "\r\n")


@pytest.mark.parametrize(
    ("copy", "is_updated"),
    [
        (RELEASED, True),
        (run_and_saved(RELEASED), True),
        (RELEASED.replace("my_answer = None", "my_answer = 36"), False),
        (RELEASED.replace("# Minefields", "# My notes"), False),
        (RELEASED[:500], False),
        ("[1]", False),
    ],
    ids=["untouched", "run", "answered", "annotated", "cut short", "no notebook"],
)
def test_a_copy_from_the_first_release_is_updated_unless_it_was_edited(
    tmp_path, course, capsys, copy, is_updated
):
    (course / "04_minefields.ipynb").write_text("mended")
    (tmp_path / "mine").mkdir()
    (mine := tmp_path / "mine" / "04_minefields.ipynb").write_bytes(copy.encode())
    for _ in range(2):
        launch.copy_notebooks(mine.parent)
        assert mine.read_bytes().decode() == ("mended" if is_updated else copy)
        assert ("04_minefields.ipynb" in capsys.readouterr().err) != is_updated


def test_a_notebook_that_is_up_to_date_keeps_its_outputs(tmp_path, course):
    (course / "lesson.ipynb").write_text(RELEASED, "utf-8")
    mine = launch.copy_notebooks(tmp_path / "mine") / "lesson.ipynb"
    mine.write_text(run_and_saved(RELEASED), "utf-8")
    launch.copy_notebooks(mine.parent)
    assert 'execution_count": 1' in mine.read_text("utf-8")


def test_later_upgrades_follow_the_record_and_a_folder_goes_as_one(tmp_path, course, capsys):
    (course / "ogre/ships.csv").write_text("shipped")
    folder = launch.copy_notebooks(tmp_path / "mine")
    (folder / "ogre/ships.csv").write_text("edited")
    launch.copy_notebooks(folder)
    assert not capsys.readouterr().err
    for version in ("second", "third"):
        for name in ("00_start_here.ipynb", "ogre/mines.ipynb", "ogre/board.py"):
            (course / name).write_text(version)
        launch.copy_notebooks(folder)
        kept = {"ogre/mines.ipynb": "shipped", "ogre/ships.csv": "edited"}
        assert contents(folder) == {"00_start_here.ipynb": version} | kept
    assert "not updated: ogre." in capsys.readouterr().err


@pytest.mark.parametrize("record", ["", "[]", '{"version": 1, "files": 3}', '{"version": 2, "files": {}}'])
def test_a_damaged_record_costs_no_file(tmp_path, course, record):
    folder = launch.copy_notebooks(tmp_path / "mine")
    (folder / "00_start_here.ipynb").write_text("edited")
    (folder / RECORD).write_text(record)
    assert contents(launch.copy_notebooks(folder))["00_start_here.ipynb"] == "edited"


def test_a_file_in_place_of_the_folder_is_a_clear_error(tmp_path):
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(WorkbenchError, match=r"Cannot use .*notes as the notebook folder"):
        launch.open_lab(tmp_path / "notes")


def test_lab_gets_the_options_its_own_kernel_and_offline_settings(tmp_path, monkeypatch):
    seen = {}

    def start(argv):
        settings = Path(os.environ["JUPYTER_CONFIG_PATH"].split(os.pathsep)[0])
        seen.update(json.loads((settings / "jupyter_lab_config.json").read_text()), argv=argv)

    monkeypatch.setattr("jupyterlab.labapp.LabApp.launch_instance", start)
    monkeypatch.setenv("JUPYTER_CONFIG_PATH", "")
    monkeypatch.setenv("JUPYTER_PATH", "theirs")
    launch.open_lab(tmp_path / "mine", ("--port", "9000"))
    assert seen["argv"] == ["--port", "9000"]
    assert seen["ServerApp"] == {"ip": "127.0.0.1", "root_dir": str(tmp_path / "mine"), "allow_root": True}
    assert seen["LabApp"]["news_url"] is None
    assert os.environ["JUPYTER_PATH"].split(os.pathsep) == [str(Path(sys.prefix, "share/jupyter")), "theirs"]
