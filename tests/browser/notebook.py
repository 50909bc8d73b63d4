"""A notebook open in the browser. Each action returns once the kernel and the page have settled.

Where a name or label occurs several times, `nth` picks one, in page order.
"""

import ast
import json
import re
import time
from textwrap import dedent
from urllib.parse import urlsplit

PATIENCE = 120  # seconds; only a failing test waits this long

AS_JSON = """__import__("json").dumps(({}), default=lambda value:
    value.to_dict("records") if hasattr(value, "columns") else
    value.tolist() if hasattr(value, "tolist") else
    float(value) if hasattr(value, "__float__") else str(value))"""


class Notebook:
    def __init__(self, page, name):
        self.page, self.name = page, name
        self.problems = []
        page.on("pageerror", lambda error: self.problems.append(f"Script error: {error.stack or error}"))
        page.on("console", self._logged)
        page.on("request", self._requested)
        page.on("websocket", self._requested)
        page.on("dialog", lambda dialog: dialog.accept())

    def _logged(self, message):
        # JupyterLab logs errors of its own in normal use; ours come from blobs and inline scripts.
        if message.type == "error" and not message.location["url"].startswith("http"):
            self.problems.append(f"Logged error: {message.text}")

    def _requested(self, request):
        url = urlsplit(request.url)
        if url.scheme not in ("blob", "data") and url.hostname != "127.0.0.1":
            self.problems.append(f"Request beyond loopback: {request.url}")

    # JupyterLab

    def visit(self, url):
        self.page.goto(url)
        self._wait_for_kernel()

    def _wait_for_kernel(self):
        self.page.wait_for_function("probe.kernel()?.connectionStatus === 'connected'")
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")
        self.settle()

    def command(self, name, **arguments):
        script = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(script, [name, arguments])

    def start_again(self, cells):
        """Put these cells in place of the notebook's, with no widget or name left in the kernel."""
        self.run("__import__('ipywidgets').Widget.close_all(); get_ipython().reset(new_session=False)")
        self.page.evaluate(
            """(cells) => {
                const notebook = probe.panel().model.sharedModel
                notebook.deleteCellRange(0, notebook.cells.length)
                notebook.insertCells(0, cells.map((source) => ({cell_type: "code", source})))
                notebook.deleteCellRange(cells.length, notebook.cells.length)
            }""",
            cells,
        )
        self.wait_for_figures(0)

    def run_all(self):
        self.command("notebook:run-all-cells")
        self.settle()
        errors = self.page.evaluate(
            """probe.panel().model.toJSON().cells.flatMap((cell) => cell.outputs ?? [])
                .filter((output) => output.output_type === "error").flatMap((output) => output.traceback)"""
        )
        assert not errors, _uncoloured(errors)

    def settle(self):
        deadline, quiet_trips = time.monotonic() + PATIENCE, 0
        while quiet_trips < 2:
            assert time.monotonic() < deadline, f"The page never settled. {self.problems}"
            quiet_trips = quiet_trips + 1 if self.page.evaluate("probe.quiet()") else 0

    def wait_for_figures(self, count):
        self.page.wait_for_function("(count) => probe.roots().length === count", arg=count)
        self.settle()

    def reload(self):
        """Save, and load the page again while the kernel lives on."""
        figures = self.page.evaluate("probe.roots().length")
        self.page.evaluate("probe.panel().context.save()")
        self.page.reload()
        self._wait_for_kernel()
        self.wait_for_figures(figures)

    def set_theme(self, theme):
        """Switch to "dark" or "light"."""
        name = f"JupyterLab {theme.title()}"
        self.command("apputils:change-theme", theme=name)
        self.page.wait_for_function("(name) => document.body.dataset.jpThemeName === name", arg=name)
        self._wait_for_kernel()

    def show_sidebar(self, shown):
        self.page.evaluate(f"jupyterapp.shell.{'expandLeft' if shown else 'collapseLeft'}()")
        self.settle()

    # The kernel

    def run(self, code):
        """Run statements in the kernel."""
        _check(self.page.evaluate("(code) => probe.execute(code)", dedent(code)))
        self.settle()

    def value(self, expression):
        """An expression's value by way of JSON: a DataFrame as records, a Fraction as a float."""
        reply = self.page.evaluate("(value) => probe.execute('', {value})", AS_JSON.format(expression))
        result = _check(_check(reply)["user_expressions"]["value"])
        return json.loads(ast.literal_eval(result["data"]["text/plain"]))

    # Figures

    def source(self, name, nth=0):
        """The columns that the browser holds for the data source, or renderer, with this Bokeh name."""
        script = "(args) => { const m = probe.model(...args); return probe.plain((m.data_source ?? m).data) }"
        return self.page.evaluate(script, [name, nth])

    def pixels(self, *points, figure=None, nth=0):
        """Scroll a figure into sight, and say where in the window these data points are."""
        return self.page.evaluate("(args) => probe.pixels(...args)", [figure, nth, [list(p) for p in points]])

    def tap(self, x, y, figure=None, nth=0):
        (point,) = self.pixels((x, y), figure=figure, nth=nth)
        # Bokeh takes two taps within 300 ms for a double tap.
        self.page.wait_for_function("performance.now() - (probe.tappedAt ?? 0) > 350")
        self.page.mouse.click(*point)
        self.page.evaluate("probe.tappedAt = performance.now()")
        self.settle()

    def drag(self, *points, figure=None, nth=0, steps=10, release=True):
        """Drag through (x, y) points. With `release=False` the button stays down until `release()`."""
        first, *rest = self.pixels(*points, figure=figure, nth=nth)
        self.page.mouse.move(*first)
        self.page.mouse.down()
        for point in rest:
            self.page.mouse.move(*point, steps=steps)
        if release:
            self.page.mouse.up()
        self.settle()

    def release(self):
        self.page.mouse.up()
        self.settle()

    # Controls

    @property
    def outputs(self):
        return self.page.locator(".jp-Notebook .jp-Cell-outputArea > * > .jp-OutputArea-output")

    def control(self, kind, label, nth=0):
        """The visible ipywidget matching the CSS selector `kind` that has this description."""
        described = self.page.get_by_text(label, exact=True)
        return self.outputs.locator(kind).filter(has=described, visible=True).nth(nth)

    def slide(self, label, value, nth=0):
        """Set a slider by typing its figure."""
        slider = self.control(".wb-amount, .widget-slider", label, nth)
        self._enter(slider.locator("input, .widget-readout").first, value)

    def pull(self, label, share, nth=0):
        """Drag a slider's handle to a share of the way along it."""
        slider = self.control(".wb-amount, .widget-slider", label, nth)
        slider.locator(".noUi-handle").hover()
        track = slider.locator(".noUi-base").bounding_box()
        self.page.mouse.down()
        self.page.mouse.move(track["x"] + share * track["width"], track["y"] + track["height"] / 2, steps=5)
        self.release()

    def type(self, label, value, nth=0):
        self._enter(self.control(".widget-text", label, nth).locator("input"), value)

    def _enter(self, field, value):
        field.fill(str(value))
        field.press("Enter")
        field.blur()
        self.settle()

    def pick(self, label, option, nth=0):
        self.control(".widget-dropdown", label, nth).locator("select").select_option(label=option)
        self.settle()

    def tick(self, label, ticked=True, nth=0):
        self.control(".widget-checkbox", label, nth).locator("input").set_checked(ticked)
        self.settle()

    def click(self, label, nth=0):
        """Click a button, toggle button, tab or accordion heading."""
        targets = self.outputs.locator("button, .lm-TabBar-tab, .jupyter-widget-Collapse-header, summary")
        targets.filter(has_text=re.compile(rf"^\s*{re.escape(label)}\s*$"), visible=True).nth(nth).click()
        self.settle()

    # What is shown

    def text(self, nth=None):
        """The visible text of one output, or of them all."""
        return (
            "\n".join(self.outputs.all_inner_texts()) if nth is None else self.outputs.nth(nth).inner_text()
        )

    def overflow(self, nth=-1):
        """A line for each part of an output that sticks out, scrolls sideways or is clipped."""
        return self.outputs.nth(nth).evaluate("(output) => probe.overflow(output)")

    def screenshot(self, path, nth=-1, whole=False):
        """Save the window with an output at its top, or with `whole` all of that output however tall."""
        output, window = self.outputs.nth(nth), self.page.viewport_size
        if whole:
            self.page.set_viewport_size({**window, "height": int(output.bounding_box()["height"]) + 300})
        output.evaluate("(output) => output.scrollIntoView({block: 'start', behavior: 'instant'})")
        self.settle()
        (output if whole else self.page).screenshot(path=path)
        self.page.set_viewport_size(window)


def _check(reply):
    assert reply["status"] == "ok", _uncoloured(reply.get("traceback", [reply["status"]]))
    return reply


def _uncoloured(lines):
    return re.sub(r"\x1b\[[\d;]*m", "", "\n".join(lines))
