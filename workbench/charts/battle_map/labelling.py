"""Placing labels beside their own units, clear of counters and of each other."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from workbench.battlefield import Point
from workbench.charts.battle_map.layers import Row

# Left, top, right and bottom, in pixels of a map at its usual size.
Box = tuple[float, float, float, float]

_LETTER_WIDTH, _LINE_HEIGHT = 0.54, 1.25


class Name(NamedTuple):
    """`texts` go from the fullest to the shortest. `above` is the side that it prefers."""

    at: Point
    texts: Sequence[str]
    above: bool


class Room:
    """The space that is taken. `dot` is a pixel in map units, and `size` a counter's in pixels."""

    def __init__(self, dot: float, size: float, counters: Iterable[Point]) -> None:
        self._dot, self._half = dot, size / 2
        self._taken = [self._box(at, 0, 0, size - 2, size - 2) for at in counters]

    def figure(self, row: Row) -> Row:
        """A panel's label, which moves if it must but is never left out."""
        down = row["down"]
        width, height = _extent(row["text"], 12)
        spots = [(0.0, down), *(self._around(width, height, down < 0) if down else ())]
        return row | (self._claim((row["x"], row["y"]), spots, width, height) or {})

    def name(self, name: Name) -> Row | None:
        """None if even its shortest text has no room. The counter's hover text still gives it."""
        for text in name.texts:
            width, height = _extent(text, 10)
            if spot := self._claim(name.at, self._around(width, height, name.above), width, height):
                return {"x": name.at[0], "y": name.at[1], "text": text, "font": "10px", "backing": 0.8} | spot
        return None

    def _around(self, width: float, height: float, above: bool) -> list[Point]:
        down, across = (self._half + 3 + height / 2) * (-1 if above else 1), self._half + 3 + width / 2
        return [(0, down), (0, -down), (across, 0), (-across, 0)]

    def _claim(self, at: Point, spots: Iterable[Point], width: float, height: float) -> Row | None:
        for across, down in spots:
            left, top, right, bottom = box = self._box(at, across, down, width, height)
            if not any(left < r and le < right and top < b and t < bottom for le, t, r, b in self._taken):
                self._taken.append(box)
                return {"across": across, "down": down}
        return None

    def _box(self, at: Point, across: float, down: float, width: float, height: float) -> Box:
        x, y = at[0] / self._dot + across, at[1] / self._dot + down
        return x - width / 2, y - height / 2, x + width / 2, y + height / 2


def _extent(text: str, font: float) -> tuple[float, float]:
    lines = text.split("\n")
    return _LETTER_WIDTH * font * max(map(len, lines)) + 5, _LINE_HEIGHT * font * len(lines)


def initials(name: str) -> str:
    """Such as "HT2" for "Heavy Tank 2"."""
    words = name.split()
    if len(words) < 2:
        return name[:4]
    return "".join(word if word.isdigit() else word[0].upper() for word in words)[-5:]
