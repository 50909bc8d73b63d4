"""Taps on the grid of shots."""

from collections.abc import Callable
from pathlib import Path

import anywidget


class Taps(anywidget.AnyWidget):
    _esm = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    _css = Path(__file__).with_name("forces.css").read_text(encoding="utf-8")

    def __init__(self, tapped: Callable[[str, str], object]) -> None:
        super().__init__()
        self.on_msg(lambda _widget, square, _buffers: tapped(str(square["firer"]), str(square["target"])))

    def grid_written(self, chart_opened: bool = False) -> None:
        self.send({"chart": chart_opened})
