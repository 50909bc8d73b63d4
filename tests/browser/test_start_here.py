def test_the_first_notebook_shows_its_panels_beside_the_file_browser(open_notebook):
    notebook = open_notebook(shipped="00_start_here.ipynb", sidebar=True)
    for title in ("Combat results", "Template placement", "Detection calculator", "Minefield builder"):
        assert title in notebook.text()
    assert notebook.outputs.locator(".wb-failed").count() == 0
    assert all(notebook.source("units", nth)["x"] for nth in range(3))
    assert [line for nth in range(notebook.outputs.count()) for line in notebook.overflow(nth)] == []
