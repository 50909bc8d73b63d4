"""Placing labels beside their own units, clear of counters and of each other."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from workbench.battlefield import Point
from workbench.charts.battle_map.layers import Row

# Left, top, right and bottom, in pixels of a map at its usual size.
Box = tuple[float, float, float, float]

_LETTER_WIDTH, _LINE_HEIGHT = 0.54, 1.25
# A map is about this wide on a laptop, with its figures beside it. Labels do not shrink as it does.
_LEAST_WIDTH = 530
# How far a label may stand out past the map's edge.
_MARGIN = 6
_SCALE_WIDTH = 380


class Name(NamedTuple):
    """`texts` go from the fullest to the shortest."""

    at: Point
    texts: Sequence[str]
    facing: float


class Room:
    """The space that is taken. `dot` is a pixel in map units, and `size` a counter's in pixels."""

    def __init__(self, dot: float, size: float, extent: Point, counters: Iterable[Name]) -> None:
        width, height = extent
        self._dot, self._half = max(dot, width / _LEAST_WIDTH), size / 2
        self._width = width / self._dot
        # The scale bar and its caption lie under the map.
        bottom = height / self._dot
        self._taken: list[Box] = [(-_MARGIN, bottom + _MARGIN, _SCALE_WIDTH, math.inf)]
        for at, _, facing in counters:
            across, up = (0.75 * size * part(math.radians(facing)) for part in (math.sin, math.cos))
            pointer = self._box(at, across, -up, size / 2, size / 2)
            self._taken += [self._box(at, 0, 0, size - 2, size - 2), pointer]

    def figure(self, row: Row) -> Row:
        """A panel's label, which moves if it must but is never left out."""
        down = row["down"]
        width, height = _extent(row["text"], 12)
        spots = [(0.0, down)]
        if down:
            aside = [(width * way / 2, down) for way in (1, -1)]
            spots += [*aside, *self._around(width, height, down < 0), (0.0, down * 1.7)]
        return row | (self._claim((row["x"], row["y"]), spots, width, height) or {})

    def names(self, names: Sequence[Name]) -> list[Row]:
        """All get their shortest text before any gets more. One with no room still has its hover text."""
        placed: dict[int, tuple[Row, Box]] = {}
        for fullness in range(max((len(name.texts) for name in names), default=0)):
            for number, name in enumerate(names):
                if fullness >= len(name.texts):
                    continue
                if number in placed:
                    self._taken.remove(placed[number][1])
                if row := self._name(name, name.texts[-1 - fullness]):
                    placed[number] = row, self._taken[-1]
                elif number in placed:
                    self._taken.append(placed[number][1])
        return [placed[number][0] for number in sorted(placed)]

    def _name(self, name: Name, text: str) -> Row | None:
        width, height = _extent(text, 10)
        above = 125 < name.facing < 235  # It prefers the side away from the pointer.
        spot = self._claim(name.at, self._around(width, height, above), width, height)
        return (
            spot and {"x": name.at[0], "y": name.at[1], "text": text, "font": "10px", "backing": 0.8} | spot
        )

    def _around(self, width: float, height: float, above: bool) -> list[Point]:
        down, across = (self._half + 3 + height / 2) * (-1 if above else 1), self._half + 3 + width / 2
        past_the_pointer = -down - math.copysign(self._half, down)
        return [(0, down), (0, -down), (across, 0), (-across, 0), (0, past_the_pointer)]

    def _claim(self, at: Point, spots: Iterable[Point], width: float, height: float) -> Row | None:
        for across, down in spots:
            left, top, right, _ = self._box(at, across, down, width, height)
            if top < -_MARGIN:
                continue
            across += max(-_MARGIN - left, 0) - max(right - self._width - _MARGIN, 0)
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
