"""Drags through the calls that the mouse makes, timed step by step in processor time."""

import os
import random
import time
from dataclasses import replace
from statistics import quantiles

from workbench.battlefield import HexGrid, Table

STEPS = 100


def timed(work, *arguments):
    started = time.process_time()
    result = work(*arguments)
    return (time.process_time() - started) * 1000, result


def p95(times):
    return quantiles(times, n=20)[-1]


def verdict(milliseconds, target):
    return f"target {target} ms: {'met' if milliseconds < target else 'MISSED'}"


def costliest_grip(panel):
    """The shading follows the target, the odds the aim, and the route its unit."""
    inputs = panel.inputs
    if "aim" in inputs:
        handles = panel._map.data("aim")
        return (handles["x"][0], handles["y"][0]) if len(handles["x"]) else tuple(inputs["aim"])
    return panel.battlefield.point(inputs.get("target") or inputs.get("unit") or inputs["observer"])


def drag(panel, start, reach):
    """Milliseconds at p95 for a drag that spirals out to `reach`. Steps that change nothing are left out."""
    os.environ["WORKBENCH_STRICT"] = "1"  # A failing update must stop the run, not pass for a quick one.
    (width, height), times = panel.battlefield.grid.size, []
    panel._start_drag(start)
    for step in range(1, STEPS + 1):
        to = complex(*start) + reach * step / STEPS * 1j ** (step / 8)
        point = min(max(to.real, 0.5), width - 0.5), min(max(to.imag, 0.5), height - 0.5)
        before = panel.battlefield, panel.inputs
        spent, _ = timed(panel._continue_drag, point)
        times += [spent] if (panel.battlefield, panel.inputs) != before else []
    panel._end_drag(start)
    assert len(times) >= 5, f"The drag did little in {panel!r}"
    return p95(times)


def crowded(field):
    """10,000 cells and 100 units: the map's own, and copies strewn over it."""
    grid = HexGrid(100, 100) if isinstance(field.grid, HexGrid) else Table(100, 100)
    chooser = random.Random(0)
    copies = tuple(
        replace(chooser.choice(field.units), name=f"Unit {n}", at=grid.centre(cell))
        for n, cell in enumerate(chooser.sample(grid.cells, 100 - len(field.units)))
    )
    return replace(field, grid=grid, units=field.units + copies)
