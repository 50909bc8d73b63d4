"""How terrain, features and mines look. A look is chosen from the words in a kind's name."""

import re
import zlib
from typing import NamedTuple, TypeVar
from urllib.parse import quote

from bokeh.models import ImageURLTexture, Texture

from workbench.charts import palette

T = TypeVar("T")

OPEN = "#ece8cf"
STREAM = "#6db4e0"
CONTOUR = "#8a5f2b"


class Fill(NamedTuple):
    colour: str
    edge: str
    pattern: str = " "


class Stroke(NamedTuple):
    """A line over a wider casing."""

    colour: str
    width: float
    casing: str
    casing_width: float
    dash: str = "solid"


_FILLS = {
    "crater shell pit": Fill("#b3a08a", "#5f4d3a", "craters"),
    "rubble ruin wreck debris": Fill("#c5bdb4", "#7b726a", "stones"),
    "swamp marsh bog mud fen": Fill("#b7d3bd", "#5b8f83", "reeds"),
    "jungle dense heavy thick": Fill("#6c9f63", "#37602f", "trees"),
    "wood forest tree orchard grove copse": Fill("#a3c585", "#55803f", "trees"),
    "town urban city village building house bunker factory": Fill("#d3c7bb", "#6e6259", "roofs"),
    "water river lake sea pond ocean stream ford": Fill("#a5cfe8", "#4f93bf", "waves"),
    "rough rock broken boulder mountain cliff": Fill("#d2c09c", "#94805a", "stones"),
    "scrub brush bush hedge grass": Fill("#cdd9a0", "#8b9d58", "reeds"),
    "field crop farm wheat corn": Fill("#e6d68f", "#b29c48", "furrows"),
    "sand beach desert dune": Fill("#f1dfa9", "#c3a861", "grains"),
    "snow ice": Fill("#f3f7fa", "#a4bccb", "grains"),
    "smoke fog": Fill("#cfd2d6", "#868b92", "waves"),
    "road paved runway bridge": Fill("#cfc8ba", "#7d7566"),
    "hill ridge slope plateau": Fill("#dfcf9f", CONTOUR),
    "clear open plain": Fill(OPEN, "#c9c3a2"),
}
# Words that only qualify another: "dense woods" is dark, but "heavy building" is still a building.
_QUALIFIED = "jungle dense heavy thick"
_OTHER_FILLS = (
    Fill("#dcc6dc", "#8d6b8d", "/"),
    Fill("#bfdad8", "#58908c", "\\"),
    Fill("#e8c9b0", "#a9774f", "+"),
    Fill("#c8cbe6", "#6d72a8", "."),
)
_STROKES = {
    "rail track train": Stroke("#ffffff", 2, "#33302c", 4, "dashed"),
    "stream river creek canal brook water": Stroke(STREAM, 3, "#3f86b5", 5),
    "trail path": Stroke("#7d6440", 2, OPEN, 3, "dashed"),
    "road highway street lane bridge": Stroke("#f8edd0", 3.5, "#7a6a52", 6),
    "hedge bocage": Stroke("#7fb062", 3, "#37602f", 5, "dotted"),
    "ridge cliff crest bank ditch trench": Stroke("#4a3420", 3.5, "#8a6a45", 6),
    "wire fence": Stroke("#33302c", 2, OPEN, 3, "dotted"),
    "wall": Stroke("#b5b0a8", 2, "#3d3a36", 5),
}
_OTHER_STROKE = Stroke("#8d6b8d", 2, "#ffffff", 4, "dotdash")
_MINE_PATTERNS = ("x", ".", "/", "+", "\\", "o", "-", "|")
_MINE_COLOURS = ("#b3261e", "#5e1a75", "#1f2328", "#8a4b00")

_TEXTURES = {
    "trees": '<g fill="#3f7034"'
    ' fill-opacity=".6"><circle cx="6" cy="6" r="3.6"/><circle cx="18" cy="17" r="4"/>'
    '<circle cx="19" cy="4" r="1.8"/><circle cx="6" cy="19" r="2"/></g><path d="M6 9v3M18 20v3"'
    ' stroke="#3b552c"/>',
    "roofs": '<path d="M2 3h8v5H2zM15 2h5v8h-5zM4 14h5v7H4zM13 16h9v5h-9z" fill="#8d6e60"'
    ' fill-opacity=".7"/>',
    "reeds": '<path d="M2 9h9M6.5 9V4M6 9L4 5M7 9l2-4M14 21h9M18.5 21v-5M18 21l-2-4M19 21l2-4"'
    ' stroke="#4c7d66"/>',
    "waves": '<path d="M1 7q2.5-3 5 0t5 0M13 19q2.5-3 5 0t5 0" stroke="#fff" stroke-opacity=".85"/>',
    "stones": '<path d="M2 9l3-5 4 5zM14 20l4-5 4 5zM16 6l2-2 2 3zM4 19l2-3 2 3z" fill="#6f6252"'
    ' fill-opacity=".55"/>',
    "craters": '<g stroke="#5f4d3a" fill="#7d6a55" fill-opacity=".5"><circle cx="7" cy="7" r="4.5"/>'
    '<circle cx="18" cy="18" r="3"/></g>',
    "furrows": '<path d="M0 3h24M0 9h24M0 15h24M0 21h24" stroke="#b29c48" stroke-dasharray="4 2"/>',
    "grains": '<path d="M3 4h1M14 7h1M8 13h1M20 16h1M4 20h1M15 22h1" stroke="#94805a" stroke-width="1.2"/>',
}


def textures() -> dict[str, Texture]:
    tile = '<svg xmlns="http://www.w3.org/2000/svg" width="24" height="24" fill="none">{}</svg>'
    return {
        name: ImageURLTexture(url="data:image/svg+xml," + quote(tile.format(drawing)))
        for name, drawing in _TEXTURES.items()
    }


def _by_words(kind: str, looks: dict[str, T]) -> list[T]:
    words = re.findall(r"[a-z]+", kind.casefold())
    return [
        look for stems, look in looks.items() if any(word.startswith(tuple(stems.split())) for word in words)
    ]


def fill_of(kind: str) -> Fill:
    fills = _by_words(kind, _FILLS)
    if len(fills) > 1 and fills[0] is _FILLS[_QUALIFIED] and fills[1].pattern != "trees":
        return fills[1]
    return fills[0] if fills else _OTHER_FILLS[zlib.crc32(kind.encode()) % len(_OTHER_FILLS)]


def stroke_of(kind: str) -> Stroke:
    return next(iter(_by_words(kind, _STROKES)), _OTHER_STROKE)


def mine_fill(number: int) -> Fill:
    """The look of a map's first, second, ... type of mine."""
    return Fill(
        palette.PAPER,
        _MINE_COLOURS[number % len(_MINE_COLOURS)],
        _MINE_PATTERNS[number % len(_MINE_PATTERNS)],
    )
