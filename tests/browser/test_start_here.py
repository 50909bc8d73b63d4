def test_the_first_notebook_shows_its_panels_and_keeps_them_through_ten_slow_reloads(open_notebook):
    notebook = open_notebook(shipped="00_start_here.ipynb", sidebar=True)
    for title in ("Combat results", "Template placement", "Detection calculator", "Minefield builder"):
        assert title in notebook.text()
    assert notebook.outputs.locator(".wb-failed").count() == 0
    assert all(notebook.source("units", nth)["x"] for nth in range(3))
    assert [line for nth in range(notebook.outputs.count()) for line in notebook.overflow(nth)] == []

    throttle = notebook.page.context.new_cdp_session(notebook.page)
    notebook.page.evaluate("probe.panel().context.save()")
    for reload in range(10):
        throttle.send("Emulation.setCPUThrottlingRate", {"rate": 2 + reload % 3})
        notebook.page.reload()
        notebook.page.wait_for_function("document.querySelectorAll('.wb-panel .wb-title').length === 4")
        assert "model not found" not in notebook.text()
    throttle.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    notebook.wait_for_figures(4)
