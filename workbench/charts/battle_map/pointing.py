"""Taps and drags on a map, in the map's own units."""

import math
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from bokeh import events
from bokeh.core.property.descriptors import UnsetValueError

from workbench.battlefield import Battlefield, Point, Unit
from workbench.charts.battle_map import scenery

Gesture = Callable[[Point], object]


class Pointing:
    figure: Any
    battlefield: Battlefield

    def __init__(self) -> None:
        self._share_in_view = 1.0
        self.figure.on_event(events.RangesUpdate, self._zoomed)

    def _zoomed(self, view: Any) -> None:
        width, height = self.battlefield.grid.size
        share = max(abs(view.x1 - view.x0) / width, abs(view.y1 - view.y0) / height)
        self._share_in_view = min(max(share, 0.01), 1.0)

    @property
    def reach(self) -> float:
        """How near to a counter or handle a press must be to grab it, in map units."""
        grid = self.battlefield.grid
        dot = scenery.pixel(grid)
        # On a narrow screen a counter covers more of the map. The browser reports its width once drawn.
        with suppress(UnsetValueError, ZeroDivisionError):
            dot = max(dot, grid.size[0] / self.figure.inner_width)
        return 0.7 * scenery.counter_size(grid) * dot

    @property
    def fine_reach(self) -> float:
        """The same for a corner that is being traced. It shrinks on the map as the view zooms in."""
        return 0.55 * self.reach * self._share_in_view

    def unit_at(self, point: Point) -> Unit | None:
        """The unit whose counter or base is under the pointer."""
        field = self.battlefield
        near = [unit for unit in reversed(field.units) if math.dist(unit.at, point) <= self.reach]
        return min(near, key=lambda unit: math.dist(unit.at, point), default=None) or field.unit_near(point)

    def on_tap(self, callback: Gesture) -> None:
        """Call back with each point tapped on the map; taps beside it are ignored."""
        self._listen(events.Tap, lambda point: self.battlefield.grid.contains(point) and callback(point))

    def on_drag(self, start: Gesture, move: Gesture, end: Gesture) -> None:
        """Call back as a drag goes on. Its points may lie off the map."""
        for kind, callback in ((events.PanStart, start), (events.Pan, move), (events.PanEnd, end)):
            self._listen(kind, callback)

    def _listen(self, kind: type[events.PointEvent], callback: Gesture) -> None:
        def heard(event: Any) -> None:
            if event.x is not None and event.y is not None and math.isfinite(event.x + event.y):
                # No finer than a pixel or so, since further digits are noise that could tip a threshold.
                digits = -math.floor(math.log10(scenery.pixel(self.battlefield.grid) * self._share_in_view))
                callback((round(float(event.x), digits), round(float(event.y), digits)))

        self.figure.on_event(kind, heard)
