"""A drag of each game's template and of a unit, on its opening map and a crowded one, beside a new panel."""

import os
import random
from contextlib import closing
from dataclasses import replace
from statistics import quantiles

from benchmarks.panels import timed
from workbench.battlefield import HexGrid, Table
from workbench.engine.solving.cache import forget_everything
from workbench.panels import TemplatePlacement

STEPS = 40
ATTACKS = [
    ("ogre", {}),
    ("gear_krieg", {}),
    ("stargrunt", {}),
    ("battlefront", {}),
    ("epic_ogre", {}),
    ("epic_ogre", {"weapon": "Basilisk Gun"}),
]


def crowded(field):
    """10,000 cells and 100 units: the opening ones, and copies strewn over the map."""
    grid, chooser = (
        HexGrid(100, 100) if isinstance(field.grid, HexGrid) else Table(100, 100),
        random.Random(0),
    )
    copies = tuple(
        replace(chooser.choice(field.units), name=f"Unit {n}", at=grid.centre(cell))
        for n, cell in enumerate(chooser.sample(grid.cells, 100 - len(field.units)))
    )
    return replace(field, grid=grid, units=field.units + copies)


def one_run(game, field, inputs):
    forget_everything()
    building, panel = timed(lambda: TemplatePlacement(game, field, **inputs))
    x, y = panel.inputs["aim"]
    steps = [{"aim": (x + n / 8, y + n % 5 / 2), "facing": 220 + n} for n in range(STEPS)]
    drags = [timed(lambda step=step: panel.set(**step))[0] for step in steps]
    enemy = next(unit for unit in field.units if unit.side != field.sides[0])
    places = [field.snap((enemy.at[0] - n / 16, enemy.at[1] + n % 5 / 2)) for n in range(STEPS)]
    moves = [timed(panel.move_unit, enemy.name, place)[0] for place in places]
    panel.close()
    return quantiles(drags, n=20)[-1], quantiles(moves, n=20)[-1], building


def main(attacks=ATTACKS):
    os.environ["WORKBENCH_STRICT"] = "1"
    for game, inputs in attacks:
        with closing(TemplatePlacement(game)) as panel:
            opening = panel.battlefield
        for name, field, target in (("opening", opening, 50), ("crowded", crowded(opening), 100)):
            p95, moving, building = one_run(game, field, inputs)
            print(
                f"{' '.join([game, *inputs.values()])}, {name}: {p95:.0f} ms at p95, "
                f"{moving:.0f} ms to drag an enemy, "
                f"{building / p95:.1f} times as fast as building it "
                f"(target {target} ms: {'met' if max(p95, moving) < target else 'MISSED'})"
            )
