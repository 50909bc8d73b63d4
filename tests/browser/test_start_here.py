# As if every widget's script took longer to load than anywidget waits.
IMPATIENT_ANYWIDGET = """if (sessionStorage.impatient) {
    const timeout = AbortSignal.timeout.bind(AbortSignal)
    AbortSignal.timeout = (ms) => timeout(ms === 2000 ? 0 : ms)
}"""


def test_the_first_notebook_shows_its_panels_and_keeps_them_through_ten_slow_reloads(open_notebook):
    notebook = open_notebook(shipped="00_start_here.ipynb", sidebar=True)
    for title in ("Combat results", "Template placement", "Detection calculator", "Minefield builder"):
        assert title in notebook.text()
    assert notebook.outputs.locator(".wb-failed").count() == 0
    assert all(notebook.source("units", nth)["x"] for nth in range(3))
    assert [line for nth in range(notebook.outputs.count()) for line in notebook.overflow(nth)] == []

    page = notebook.page
    drawn = "[probe.roots().length, document.querySelectorAll('.wb-panel').length].join()"
    before, throttle = page.evaluate(drawn), page.context.new_cdp_session(page)
    page.evaluate("probe.panel().context.save()")
    page.add_init_script(IMPATIENT_ANYWIDGET)
    throttle.send("Emulation.setCPUThrottlingRate", {"rate": 2})
    for reload in range(10):
        page.evaluate("(on) => { sessionStorage.impatient = on }", "yes" if reload == 0 else "")
        page.reload()
        page.wait_for_function(f"(before) => {drawn} === before", arg=before, polling=250)
        assert "model not found" not in notebook.text()
    throttle.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    notebook.problems[:] = [each for each in notebook.problems if "Failed to initialize model" not in each]
