"""One update of each panel on its opening map, in the kernel, beside redrawing a plain Bokeh figure."""

from contextlib import closing

from bokeh.embed import json_item
from bokeh.plotting import figure

import workbench as wb
from benchmarks.gestures import STEPS, costliest_grip, drag, p95, timed, verdict
from workbench.engine.solving.cache import forget_everything
from workbench.panels import CrtChart, DetectionCalculator, MinefieldBuilder, TemplatePlacement

TARGET_MS = 50


def slide(chart):
    return p95([timed(chart._edited, "attack", 2 + step % 20)[0] for step in range(STEPS)])


def drag_on_the_map(panel):
    return drag(panel, costliest_grip(panel), max(panel.battlefield.grid.size) / 6)


def redraw_in_bokeh():
    """The usual way to follow a control in a notebook, for a figure of just 20 labelled dots."""
    plot, places = figure(), list(range(20))
    plot.scatter(places, places)
    plot.text(places, places, text=list(map(str, places)))
    return json_item(plot)


def one_run(kind, game, gesture):
    forget_everything()
    with closing(kind(game)) as panel:
        return gesture(panel)


def main(runs=3):
    on_maps = (TemplatePlacement, DetectionCalculator, MinefieldBuilder)
    cases = [
        (CrtChart, "ogre", slide),
        *((kind, game, drag_on_the_map) for kind in on_maps for game in wb.GAMES),
    ]
    peer = min(p95([timed(redraw_in_bokeh)[0] for _ in range(40)]) for _ in range(runs))
    print(f"Redrawing a plain Bokeh figure: {peer:.1f} ms at p95")
    for kind, game, gesture in cases:
        update = min(one_run(kind, game, gesture) for _ in range(runs))
        print(
            f"{kind.__name__}, {game}: {update:.1f} ms at p95, {peer / update:.1f} times as fast "
            f"({verdict(update, TARGET_MS)})"
        )
