"""Starting the real server is covered by tests/browser/test_harness.py."""

import json
import os
import sys
from pathlib import Path

import pytest

from workbench import launch
from workbench.engine.errors import WorkbenchError


@pytest.fixture(autouse=True)
def course(tmp_path, monkeypatch):
    folder = tmp_path / "shipped"
    for name in ["00_start_here.ipynb", "ogre/mines.ipynb", ".ipynb_checkpoints/old.ipynb"]:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("shipped")
    monkeypatch.setattr(launch, "shipped", lambda _: folder)


def contents(folder):
    return {p.relative_to(folder).as_posix(): p.read_text() for p in folder.rglob("*") if p.is_file()}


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
