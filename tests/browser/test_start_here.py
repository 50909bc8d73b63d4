# As if every widget's script took longer to load than anywidget waits.
IMPATIENT_ANYWIDGET = """if (sessionStorage.impatient) {
    const timeout = AbortSignal.timeout.bind(AbortSignal)
    AbortSignal.timeout = (ms) => timeout(ms === 2000 ? 0 : ms)
}"""


def test_the_first_notebook_shows_its_panels_and_keeps_them_through_a_reload(open_notebook):
    notebook = open_notebook(shipped="00_start_here.ipynb", sidebar=True)
    for title in ("Combat results", "Template placement", "Detection calculator", "Minefield builder"):
        assert title in notebook.text()
    assert notebook.outputs.locator(".wb-failed").count() == 0
    assert all(notebook.source("units", nth)["x"] for nth in range(3))
    assert [line for nth in range(notebook.outputs.count()) for line in notebook.overflow(nth)] == []
    reload_slowly(notebook, times=1, slowdown=1)


def test_panels_last_through_ten_reloads_on_a_slow_processor(open_notebook):
    cells = "from workbench.panels import *\nCrtChart('ogre')", "TemplatePlacement('ogre')"
    reload_slowly(open_notebook(*cells, fresh=True), times=10, slowdown=2)


def reload_slowly(notebook, times, slowdown):
    page = notebook.page
    drawn = "[probe.roots().length, document.querySelectorAll('.wb-panel').length].join()"
    before, throttle = page.evaluate(drawn), page.context.new_cdp_session(page)
    page.evaluate("probe.panel().context.save()")
    page.add_init_script(IMPATIENT_ANYWIDGET)
    throttle.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    for reload in range(times):
        page.evaluate("(on) => { sessionStorage.impatient = on }", "yes" if reload == 0 else "")
        page.reload()
        page.wait_for_function(f"(before) => {drawn} === before", arg=before, polling=250)
        assert "model not found" not in notebook.text()
    throttle.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    page.evaluate("sessionStorage.impatient = ''")
    notebook.problems[:] = [each for each in notebook.problems if "Failed to initialize model" not in each]
