"""The strip under a map in which units wait, a stack for each sort."""

import math
from dataclasses import replace

import shapely

from workbench.battlefield import Battlefield, Point, Unit
from workbench.battlefield.tray import stacks, stem
from workbench.charts import palette
from workbench.charts.battle_map import scenery
from workbench.charts.battle_map.layers import Depth, Row, area_row, shortened
from workbench.engine.names import in_words

LAYERS = (
    ("tray", "areas", Depth.BOARD, ""),
    ("tray names", "labels", Depth.UNITS, ""),
    ("tray units", "counters", Depth.UNITS, "above"),
)
MOST_STACKS = 28
# In pixels.
_GAP, _CAPTION, _SLOT_WIDTH, _SLOT_HEIGHT, _COUNTER = 26, 16, 92, 44, 21


class Tray:
    """With nothing waiting it takes no room, unless it is `always` there to take units back.

    On a narrow page a pixel covers `coarseness` times as much of the map, and a row has fewer stacks.
    """

    def __init__(self, field: Battlefield, always: bool, coarseness: float) -> None:
        self._field, self._dot = field, scenery.pixel(field.grid) * coarseness
        self._stacks = stacks(field)[:MOST_STACKS]
        width, height = field.grid.size
        self._width = max(width, 3 * _SLOT_WIDTH * self._dot)
        self._across = max(int(self._width / self._dot // _SLOT_WIDTH), 3)
        slots = _SLOT_HEIGHT * max(math.ceil(len(self._stacks) / self._across), 1)
        self.pixels = _GAP + _CAPTION + slots if self._stacks or always else 0
        self._top, self._bottom = height + _GAP * self._dot, height + self.pixels * self._dot
        self.depth = self._bottom - height

    def covers(self, point: Point) -> bool:
        return bool(self.pixels) and self._top <= point[1]

    def unit_at(self, point: Point) -> Unit | None:
        """The top of the stack whose slot is there."""
        for number, stack in enumerate(self._stacks):
            x, y = self._spot(number)
            if abs(point[0] - x) <= _SLOT_WIDTH / 2 * self._dot and -15 <= (point[1] - y) / self._dot < 29:
                return stack[0]
        return None

    def _spot(self, number: int) -> Point:
        row, column = divmod(number, self._across)
        down = _CAPTION + _SLOT_HEIGHT * row + 15
        return (column + 0.5) * self._width / self._across, self._top + down * self._dot

    def rows(self, held: tuple[Unit, Point] | None = None) -> dict[str, list[Row]]:
        """`held` is a unit that is being dragged, and where it is."""
        if not self.pixels:
            return {name: [] for name, *_ in LAYERS}
        look = {"colour": palette.GREY, "alpha": 0.14, "edge": palette.GREY}
        caption = {"x": 6 * self._dot, "y": self._top + 10 * self._dot, "text": self._caption()}
        names = [caption | {"align": "left", "colour": palette.ON_ANY_PAGE}]
        counters = []
        for number, stack in enumerate(self._stacks):
            x, y = at = self._spot(number)
            counters.append(
                self._counter(stack[0], at, len(stack)) | {"size": _COUNTER, "angle": -math.pi / 2}
            )
            name = (stem(stack[0].name) if stack[1:] else stack[0].name).removeprefix(f"{stack[0].side} ")
            text = shortened(f"{len(stack)} \N{MULTIPLICATION SIGN} " * (len(stack) > 1) + name, 17)
            names.append({"x": x, "y": y, "down": 19, "text": text, "font": "10px", "backing": 0.8})
        counters += [self._counter(*held, 1) | {"alpha": 0.75, "hover": ""}] if held else []
        strip = area_row(shapely.box(0, self._top, self._width, self._bottom), **look)
        return {"tray": [strip], "tray names": names, "tray units": counters}

    def _caption(self) -> str:
        if not self._stacks:
            return "Tray: drag a unit here to take it off the map"
        behind = len(self._field.tray) - sum(map(len, self._stacks))
        return "Tray: drag a unit on to the map" + f" ({behind} more wait behind these)" * bool(behind)

    def _counter(self, unit: Unit, at: Point, count: int) -> Row:
        """As the map would draw it."""
        field = self._field
        alone = replace(unit, at=field.grid.centre(field.grid.cells[0]))
        (row,) = scenery.draw_units(Battlefield(field.grid, sides=field.sides, units=(alone,))).rows["units"]
        traits = [in_words(name) + f": {value}" * (value is not True) for name, value in unit.traits if value]
        more = f"{count - 1} more like it" * (count > 1)
        about = [unit.name, in_words(unit.kind), unit.side, *traits, "hidden" * unit.hidden, more]
        return row | {"x": at[0], "y": at[1], "hover": " · ".join(filter(None, about))}
