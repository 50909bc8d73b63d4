"""Points that a tool is still collecting."""

import math
from typing import TYPE_CHECKING

from workbench.battlefield import Point
from workbench.panels.map_editing.tools import Drag

if TYPE_CHECKING:
    from workbench.panels.map_panel import MapPanel


class Sketch:
    """Undo takes them back one at a time. Once they are used or dropped, their steps leave the history."""

    def __init__(self, panel: "MapPanel") -> None:
        self._panel, self._history = panel, panel._follower.history
        self._points: tuple[Point, ...] = ()
        self._has_joined = False

    @property
    def points(self) -> tuple[Point, ...]:
        return self._points

    @points.setter
    def points(self, points: tuple[Point, ...]) -> None:
        if not self._has_joined:
            self._has_joined = True
            self._history.join(self)
        self._points = points

    def grabbed(self, point: Point, reach: float) -> Drag | None:
        """Moves the nearest point that is within reach."""
        apart = [math.dist(point, each) for each in self._points]
        if min(apart, default=math.inf) > reach:
            return None
        number = apart.index(min(apart))

        def move(to: Point) -> None:
            self.points = (*self._points[:number], to, *self._points[number + 1 :])
            self._panel._show_tools()

        return move

    def start_from(self, points: tuple[Point, ...]) -> None:
        """Undo goes back no further than these."""
        self.discard()
        self._points = points

    def discard(self) -> None:
        self._points, self._has_joined = (), False
        self._history.erase(self)

    def snapshot(self) -> tuple[Point, ...]:
        return self._points

    def revert(self, snapshot: tuple[Point, ...]) -> None:
        self._points = snapshot
        self._panel._show_tools()
