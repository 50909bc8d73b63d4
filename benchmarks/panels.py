"""One update of each panel on its opening map, in the kernel, beside building the panel anew."""

from contextlib import closing

import workbench as wb
from benchmarks.gestures import STEPS, costliest_grip, drag, p95, timed, verdict
from workbench.engine.solving.cache import forget_everything
from workbench.panels import CrtChart, DetectionCalculator, MinefieldBuilder, TemplatePlacement

TARGET_MS = 50


def slide(chart):
    return p95([timed(chart._edited, "attack", 2 + step % 20)[0] for step in range(STEPS)])


def drag_on_the_map(panel):
    return drag(panel, costliest_grip(panel), max(panel.battlefield.grid.size) / 6)


def one_run(kind, game, gesture):
    forget_everything()
    building, panel = timed(kind, game)
    with closing(panel):
        return gesture(panel), building


def main(runs=3):
    on_maps = (TemplatePlacement, DetectionCalculator, MinefieldBuilder)
    cases = [
        (CrtChart, "ogre", slide),
        *((kind, game, drag_on_the_map) for kind in on_maps for game in wb.GAMES),
    ]
    for kind, game, gesture in cases:
        update, building = map(min, zip(*(one_run(kind, game, gesture) for _ in range(runs)), strict=True))
        print(
            f"{kind.__name__}, {game}: {update:.1f} ms at p95, building it {building:.0f} ms; "
            f"{building / update:.1f} times as fast ({verdict(update, TARGET_MS)})"
        )
