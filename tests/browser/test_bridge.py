"""The bridge in real JupyterLab. Opening a notebook is slow, so each test tells a longer story."""

import math
import re

import pytest

PANEL = """
import time
import ipywidgets as w
import numpy as np
from bokeh.models import ColumnDataSource
from bokeh.plotting import figure
from workbench.panels.bridge import BokehView

def plot(name, **data):
    source = ColumnDataSource(data, name=name)
    picture = figure(x_range=(0, 10), y_range=(0, 10), height=250, tools="")
    picture.scatter("x", "y", size=12, source=source)
    return picture, source

sent, heard, errors, lose, delay = [], [], [], [], 0

class Lossy(BokehView):
    def send(self, content, buffers=None):
        sent.append(content["kind"])
        if lose and content.get("receipt"):
            lose.pop()
        else:
            super().send(content, buffers)

def follow(event):
    heard.append(event.event_name)
    time.sleep(delay)
    if event.x > 9:
        raise ValueError("off the table")
    dots.data = {"x": np.array([round(event.x), np.nan]), "y": [round(event.y), float("nan")]}

picture, dots = plot("dots", x=np.array([1.0, np.nan]), y=[1, float("nan")])
for name in ["tap", "panstart", "pan", "panend"]:
    picture.on_event(name, follow)
view = Lossy(picture, on_error=errors.append)
slider = w.IntSlider(1, 0, 10, description="East")
slider.observe(lambda change: dots.patch({"x": [(0, change.new)]}), "value")
panel = w.VBox([slider, view])
panel
"""

MOVABLE = """
from bokeh.models import PointDrawTool
other.add_tools(tool := PointDrawTool(renderers=other.renderers, add=False))
other.toolbar.active_tap = tool
marker.on_change("data", lambda attr, old, new: marker.data.update(y=[round(new["y"][0])])
    if new["y"][0] % 1 else None)
"""


def dot(notebook, nth=0):
    data = notebook.source("dots", nth)
    assert math.isnan(data["x"][1]) and math.isnan(data["y"][1])
    return data["x"][0], data["y"][0]


def test_two_views_follow_the_mouse_the_controls_and_a_reload(open_notebook):
    notebook = open_notebook(
        PANEL, "panel", "other, marker = plot('other', x=[2], y=[3]); Lossy(other)", fresh=True
    )
    notebook.wait_for_figures(3)
    assert notebook.value("sent.count('library')") == 1
    assert notebook.source("other") == {"x": [2], "y": [3]}
    assert dot(notebook) == (1, 1)

    notebook.tap(4, 6, nth=1)
    assert dot(notebook, 0) == dot(notebook, 1) == (4, 6)
    notebook.slide("East", 7)
    assert dot(notebook, 0) == dot(notebook, 1) == (7, 6)
    notebook.page.evaluate("probe.model('dots', 0).selected.indices = [0]")
    notebook.settle()
    assert notebook.value("dots.selected.indices") == [0]
    assert notebook.page.evaluate("[...probe.model('dots', 1).selected.indices]") == [0]

    notebook.reload()
    assert dot(notebook, 0) == dot(notebook, 1) == (7, 6)
    notebook.drag((7, 6), (2, 3))
    assert dot(notebook, 1) == (2, 3)
    assert notebook.value("[dots.data['x'][0], errors]") == [2, []]

    notebook.run(MOVABLE)
    notebook.drag((2, 3), (6, 5), nth=2)
    assert notebook.value("marker.data['x']") == pytest.approx([6], abs=0.1)
    assert notebook.source("other")["y"] == notebook.value("marker.data['y']") == [5]


def test_events_survive_a_slow_kernel_a_failure_and_a_lost_receipt(open_notebook):
    notebook = open_notebook(PANEL)
    notebook.wait_for_figures(1)

    notebook.run("lose.append(True)")

    notebook.page.evaluate(
        """() => {
            const {PanStart, Pan, PanEnd, Tap} = Bokeh.require("core/bokeh_events")
            const fire = (Kind, x) => probe.plot(null, 0).model.trigger_event(
                Kind === Pan ? new Pan(0, 0, x, 5, 1, 1, {}) : new Kind(0, 0, x, 5, {}))
            for (const last of [3, 6]) {
                fire(PanStart, 1)
                for (let step = 0; step < 20; step++) fire(Pan, 2)
                fire(PanEnd, last)
                fire(Tap, last)
            }
        }"""
    )
    notebook.settle()
    assert notebook.value("heard") == ["panstart", "pan", "panend", "tap"] * 2
    assert dot(notebook) == (6, 5)

    notebook.run("heard.clear(); delay = 0.1")
    notebook.drag((1, 1), (8, 8), steps=20)
    assert re.fullmatch("panstart( pan)+ panend", " ".join(notebook.value("heard")))
    assert dot(notebook) == (8, 8)

    notebook.tap(9.5, 5)
    notebook.tap(3, 3)
    assert notebook.value("errors") == ["off the table"]
    assert dot(notebook) == (3, 3)


def test_a_view_fits_its_box_follows_the_theme_swaps_its_root_and_is_freed(open_notebook):
    notebook = open_notebook(
        PANEL.rstrip() + ";", "w.Tab([w.HTML('Nothing'), panel], titles=['Empty', 'Map'])"
    )
    notebook.wait_for_figures(1)
    notebook.click("Map")

    def width():
        drawn = notebook.page.evaluate("probe.plot(null, 0).canvas_view.bbox.width")
        assert drawn == pytest.approx(notebook.page.locator(".wb-bokeh").bounding_box()["width"], abs=2)
        assert notebook.overflow() == []
        return drawn

    wide = width()
    notebook.show_sidebar(True)
    assert 600 < width() < wide

    label_colour = "probe.plot(null, 0).model.below[0].major_label_text_color"
    assert notebook.page.evaluate(label_colour) == "#212121"
    notebook.set_theme("dark")
    assert notebook.page.evaluate(label_colour) == "#eeeeee"

    notebook.run("view.root, fresh = plot('fresh', x=[5], y=[5]); fresh.stream({'x': [6], 'y': [7]})")
    assert notebook.source("fresh") == {"x": [5, 6], "y": [5, 7]}
    assert notebook.page.evaluate(label_colour) == "#eeeeee"
    notebook.run("view.root.line('x', 'y', source=ColumnDataSource({'x': [1], 'y': [2]}, name='late'))")
    assert notebook.source("late") == {"x": [1], "y": [2]}
    assert notebook.page.evaluate("Bokeh.documents.length") == 1

    notebook.run("view.close()")
    assert notebook.page.evaluate("[Bokeh.documents.length, Bokeh.index.roots.length]") == [0, 0]


def test_a_change_that_comes_while_the_figure_is_being_built_is_drawn(open_notebook):
    notebook = open_notebook(PANEL)
    notebook.wait_for_figures(1)
    # From now on, a renderer that has read its data waits until a change has had time to come.
    notebook.page.evaluate(
        """() => {
            const {prototype} = Bokeh.require("models/renderers/glyph_renderer").GlyphRendererView
            const build = prototype.lazy_initialize
            prototype.lazy_initialize = async function () {
                prototype.lazy_initialize = build
                await build.call(this)
                window.building = this
                await new Promise((resume) => setTimeout(resume, 2000))
            }
        }"""
    )
    notebook.run(
        "view.root, late = plot('late', x=[1], y=[1]); time.sleep(0.5); late.data = dict(x=[8], y=[8])"
    )
    notebook.settle()
    assert notebook.page.evaluate("[...building.glyph.x]") == [8]
