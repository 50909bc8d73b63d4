"""A JPEG laid over a rectangle of the map."""

from collections.abc import Sequence

from workbench.battlefield import Point
from workbench.battlefield.photos import in_base64
from workbench.charts.battle_map.layers import Depth, Layer


class ImageLayer(Layer):
    """The image travels to the browser once, whatever else is done to the map."""

    def __init__(self, name: str, depth: Depth) -> None:
        super().__init__(name, "images", depth)
        self._shown: object = None

    def show(self, jpeg: bytes | None, corners: Sequence[Point] = (), strength: float = 1) -> None:
        """`corners` are the top left and the bottom right."""
        self.renderers[0].glyph.global_alpha = strength
        if (wanted := jpeg and (jpeg, tuple(corners))) == self._shown:
            return
        self._shown = wanted
        if not jpeg:
            self.set_rows([])
            return
        (left, top), (right, bottom) = corners
        url = f"data:image/jpeg;base64,{in_base64(jpeg)}"
        self.set_rows([{"url": url, "x": left, "y": top, "w": right - left, "h": bottom - top}])
