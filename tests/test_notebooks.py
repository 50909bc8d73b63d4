"""nbval runs the notebooks; this checks the state in which they ship."""

import nbformat
import pytest

from workbench.engine.paths import shipped
from workbench.launch import FIRST_NOTEBOOK

FOLDER = shipped("notebooks")
NOTEBOOKS = sorted(path for path in FOLDER.rglob("*.ipynb") if ".ipynb_checkpoints" not in path.parts)


def test_the_notebook_that_lab_opens_is_shipped():
    assert FOLDER / FIRST_NOTEBOOK in NOTEBOOKS


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.name)
def test_a_notebook_ships_valid_and_without_outputs(path):
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    assert notebook.metadata.kernelspec.name == "python3", "Lab would ask the user to choose a kernel"
    assert "widgets" not in notebook.metadata
    assert not [cell.source for cell in notebook.cells if cell.get("outputs") or cell.get("execution_count")]


def test_the_first_notebook_lists_the_course_and_each_leads_to_the_next():
    prose = [[cell.source for cell in nbformat.read(path, as_version=4).cells] for path in NOTEBOOKS]
    for cells, following in zip(prose, [*NOTEBOOKS[1:], NOTEBOOKS[0]], strict=True):
        assert f"]({following.name})" in cells[-1]
    assert all(f"]({path.name})" in prose[0][-2] for path in NOTEBOOKS[1:])
