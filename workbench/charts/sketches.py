"""The map of a quiz question. It shows who looks at what, and nothing of the answer."""

from workbench.analysis.quiz.question import Sketch
from workbench.charts import palette
from workbench.charts.battle_map import BattleMap, Line, Shape


def draw_sketch(chart: BattleMap, sketch: Sketch) -> None:
    field = sketch.battlefield
    names = list(filter(None, [sketch.observer, sketch.target]))
    ends = [field.unit(name).at for name in names]
    chart.show(field)
    chart.select(*names)
    chart.lines("look", [Line(ends, palette.INK, 2, "dotted", "The line to check")] if sketch.target else [])
    cells = (field.grid.region([cell]) for cell in sketch.cells)
    chart.shapes(
        "searched", [Shape(cell, palette.PURPLE, 0.45, pattern="/", legend="Searched") for cell in cells]
    )
