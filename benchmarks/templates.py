"""Each game's template on a map of 10,000 cells and 100 units: dragging it, and dragging an enemy."""

from contextlib import closing

import workbench as wb
from benchmarks.gestures import costliest_grip, crowded, drag, timed, verdict
from workbench.engine.solving.cache import forget_everything
from workbench.panels import TemplatePlacement

ATTACKS = [*((game, {}) for game in wb.GAMES), ("epic_ogre", {"weapon": "Basilisk Gun"})]
TARGET_MS = 100
REACH = 8


def main():
    for game, inputs in ATTACKS:
        forget_everything()
        with closing(TemplatePlacement(game, **inputs)) as panel:
            searching, _ = timed(panel.place_best)
            panel.undo()
            panel.battlefield = crowded(panel.battlefield)
            aiming = drag(panel, costliest_grip(panel), REACH)
            enemy = next(unit for unit in panel.battlefield.units if unit.side != panel.inputs["side"])
            moving = drag(panel, enemy.at, REACH)
        print(
            f"{' '.join([game, *inputs.values()])}: {aiming:.0f} ms at p95 to drag the template, "
            f"{moving:.0f} ms an enemy ({verdict(max(aiming, moving), TARGET_MS)}); "
            f"the best placement on its opening map takes {searching:.0f} ms"
        )
