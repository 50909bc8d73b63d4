"""One update of each panel in the kernel, beside building the panel anew."""

import os
import time
from statistics import quantiles

from workbench.engine.solving.cache import forget_everything
from workbench.panels import CrtChart, DetectionCalculator, MinefieldBuilder, TemplatePlacement

UPDATES = 40
TARGET_MS = 50
PANELS = [
    (CrtChart, "ogre", lambda panel, n: panel.set(attack=1 + n % 20, defense=1 + n % 7)),
    (TemplatePlacement, "gear_krieg", lambda panel, n: panel.set(aim=(20 + n / 3, 10 + n % 7))),
    (DetectionCalculator, "gear_krieg", lambda panel, n: panel.move_unit("Shiki", (4 + n / 3, 4 + n % 7))),
    *(
        (
            DetectionCalculator,
            game,
            lambda panel, n, unit=unit: panel.move_unit(unit, (9 + n / 5, 5 + n % 5 / 2)),
        )
        for game, unit in (("stargrunt", "Ambush"), ("battlefront", "Sherman"), ("epic_ogre", "GEV"))
    ),
    (MinefieldBuilder, "gear_krieg", lambda panel, n: panel.set(route=[(15.5, 5 + n / 4)], moved=1 + n % 7)),
]


def timed(work, *arguments):
    started = time.process_time()
    result = work(*arguments)
    return (time.process_time() - started) * 1000, result


def one_run(kind, game, update):
    forget_everything()
    building, panel = timed(kind, game)
    updates = [timed(update, panel, n)[0] for n in range(UPDATES)]
    panel.close()
    return quantiles(updates, n=20)[-1], building


def main():
    os.environ["WORKBENCH_STRICT"] = "1"  # A failing update must stop the run, not pass for a quick one.
    for kind, game, update in PANELS:
        p95, building = map(min, zip(*(one_run(kind, game, update) for _ in range(3)), strict=True))
        print(
            f"{kind.__name__}, {game}: {p95:.1f} ms at p95, building it {building:.0f} ms; "
            f"{building / p95:.1f} times as fast "
            f"(target {TARGET_MS} ms: {'met' if p95 < TARGET_MS else 'MISSED'})"
        )
