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


# The first look that fits wins. "dense+urban" needs both words, and "fire$" that very word.
_FILLS = {
    "fire$ fires$ burning blaze flame": Fill("#f6b04e", "#c2410c", "flames"),
    "smoke fog": Fill("#d5d8dc", "#868b92", "clouds"),
    "wreck hulk": Fill("#a9a39b", "#3d3a36", "wrecks"),
    "crater shell pit$ pits$": Fill("#b3a08a", "#5f4d3a", "craters"),
    "damaged+forest damaged+wood burnt+wood": Fill("#bdbd94", "#6b6a45", "stumps"),
    "damaged+town ruin": Fill("#cdbfb2", "#6e6259", "ruins"),
    "rubble debris": Fill("#c5bdb4", "#7b726a", "stones"),
    "trench foxhole": Fill("#c2a678", "#5f4526", "zigzags"),
    "swamp marsh bog mud fen$ fens$": Fill("#b7d3bd", "#5b8f83", "reeds"),
    "bunker pillbox fort$": Fill("#9fa39c", "#33362f", "slabs"),
    "wood+building wood+house light+building barn hut$": Fill("#d9b382", "#6b4a22", "planks"),
    "building house factory church tower": Fill("#c98f78", "#5a3426", "tiles"),
    "dense+urban dense+town city": Fill("#a89c94", "#3f3731", "blocks"),
    "town urban village": Fill("#ddd2c6", "#6e6259", "roofs"),
    "orchard vineyard": Fill("#cfe0a4", "#6f9448", "rows of trees"),
    "jungle dense+wood dense+forest heavy+wood heavy+forest thick+wood thick+forest": Fill(
        "#6c9f63", "#37602f", "trees"
    ),
    "wood forest tree grove copse": Fill("#a3c585", "#55803f", "trees"),
    "bocage hedge": Fill("#8fb573", "#37602f", "bushes"),
    "road paved runway bridge street": Fill("#cfc8ba", "#7d7566"),
    "water river lake sea pond ocean stream ford shallow": Fill("#a5cfe8", "#4f93bf", "waves"),
    "rough rock broken boulder mountain cliff island": Fill("#d2c09c", "#94805a", "stones"),
    "scrub brush bush grass": Fill("#d5d9a0", "#8b9d58", "bushes"),
    "field crop farm wheat corn": Fill("#e6d68f", "#b29c48", "furrows"),
    "sand beach desert dune": Fill("#f1dfa9", "#c3a861", "grains"),
    "snow ice": Fill("#f3f7fa", "#a4bccb", "grains"),
    "hill ridge slope plateau": Fill("#dfcf9f", CONTOUR),
    "flat": Fill("#f5f2df", "#c9c3a2"),
    "clear open plain": Fill(OPEN, "#c9c3a2"),
}
BUILT = ("tiles", "planks", "slabs", "roofs", "blocks")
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
    "bridge": Stroke("#d8c7a3", 7, "#26221d", 13),
    "highway motorway": Stroke("#f3cf7a", 5, "#5c4d36", 8),
    "road street lane": Stroke("#f8edd0", 3.5, "#7a6a52", 6),
    "bocage": Stroke("#2c5a26", 6, "#8a7a45", 8, "dashed"),
    "hedge": Stroke("#37602f", 3, "#8fbf6f", 4, "dotted"),
    "blast+wall": Stroke("#f0c93c", 3, "#26221d", 7, "dashed"),
    "ridge cliff crest bank ditch trench": Stroke("#4a3420", 3.5, "#8a6a45", 6),
    "wire fence": Stroke("#33302c", 2, OPEN, 3, "dotted"),
    "wall": Stroke("#b5b0a8", 2, "#3d3a36", 5),
}
_OTHER_STROKE = Stroke("#8d6b8d", 2, "#ffffff", 4, "dotdash")
# By a kind of marker's `look`.
MARKER_FILLS = {
    "smoke": Fill("#d5d8dc", "#5f646b", "clouds"),
    "gas": Fill("#cfe08a", "#66751f", "clouds"),
    "light": Fill("#fff3a0", "#a88500", "sparks"),
    "fire": Fill("#f6b04e", "#c2410c", "flames"),
    "wreck": Fill("#a9a39b", "#3d3a36", "wrecks"),
    "fieldwork": Fill("#c2a678", "#5f4526", "zigzags"),
    "obstacle": Fill("#d9d2c4", "#33302c", "x"),
}
_MINE_WORDS = (
    "armor|tank|vehicle|^road mine|^minefield",
    "personnel|off-road",
    "mixed|rubble",
    "dummy|crater",
    "unidentified",
    "wire",
    "ditch",
    "teeth",
)
_MINE_PATTERNS = ("x", ".", "/", "+", "\\", "o", "-", "|")
_MINE_COLOURS = ("#b3261e", "#5e1a75", "#1f2328", "#8a4b00")

TEXTURES = {
    "trees": '<g fill="#3f7034"'
    ' fill-opacity=".6"><circle cx="6" cy="6" r="3.6"/><circle cx="18" cy="17" r="4"/>'
    '<circle cx="19" cy="4" r="1.8"/><circle cx="6" cy="19" r="2"/></g><path d="M6 9v3M18 20v3"'
    ' stroke="#3b552c"/>',
    "roofs": '<path d="M2 3h8v5H2zM15 2h5v8h-5zM4 14h5v7H4zM13 16h9v5h-9z" fill="#8d6e60"'
    ' fill-opacity=".7"/>',
    "blocks": '<path d="M1 1h10v6H1zM13 1h10v10H13zM1 9h6v14H1zM9 13h14v4H9zM9 19h14v4H9z" fill="#4f403a"'
    ' fill-opacity=".75"/>',
    "ruins": '<path d="M2 9V3h8M20 2v8h-5M4 14v7h5M13 16h9v5" stroke="#6e564b" stroke-width="2"/>',
    "tiles": '<path d="M0 2h24M0 6h24M0 10h24M0 14h24M0 18h24M0 22h24" stroke="#8d5641" opacity=".6"/>',
    "planks": '<path d="M2 0v24M6 0v24M10 0v24M14 0v24M18 0v24M22 0v24" stroke="#96703d" opacity=".6"/>',
    "slabs": '<path d="M0 4h24M0 12h24M0 20h24M6 4v8M18 12v8M18 0v4M18 20v4" stroke="#5d6158"/>',
    "rows of trees": '<path d="M6 6h0M18 6h0M6 18h0M18 18h0" stroke="#4d8038" stroke-width="6.5"'
    ' stroke-linecap="round"/>',
    "stumps": '<path d="M6 12V3M6 8L3 5M6 7l3-3M18 23v-9M18 19l-3-3M18 18l3-3" stroke="#4a4028"/>',
    "bushes": '<path d="M2 9a2 2 0 0 1 2-3a2 2 0 0 1 4 0a2 2 0 0 1 2 3zM14 20a2 2 0 0 1 2-3a2 2 0 0 1 4 0'
    'a2 2 0 0 1 2 3z" fill="#6f8a45" fill-opacity=".7"/>',
    "flames": '<path d="M6 12q-5-3 0-10q0 4 3 4q2 5-3 6M18 23q-5-3 0-10q0 4 3 4q2 5-3 6" fill="#c2300c"/>',
    "sparks": '<path d="M6 2v8M2 6h8M18 14v8M14 18h8" stroke="#a88500"/>',
    "clouds": '<path d="M2 9a2 2 0 0 1 1-4a3 3 0 0 1 6 0a2 2 0 0 1 1 4zM13 21a2 2 0 0 1 1-4a3 3 0 0 1 6 0'
    'a2 2 0 0 1 1 4z" fill="#f4f5f6" stroke="#868b92"/>',
    "wrecks": '<path d="M2 7h10v4H2zM5 4h4v3H5zM8 4l5-2v1L9 6zM14 19h9v4h-9zM16 16h4v3h-4z" fill="#2f2c29"/>',
    "zigzags": '<path d="M0 8h6V4h6v4h6V4h6v4M0 20h6v-4h6v4h6v-4h6v4" stroke="#5f4526" stroke-width="2"/>',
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
        for name, drawing in TEXTURES.items()
    }


def _by_words(kind: str, looks: dict[str, T], otherwise: T) -> T:
    words = [f"{word}$" for word in re.findall(r"[a-z]+", kind.casefold())]

    def fits(phrase: str) -> bool:
        return all(any(word.startswith(stem) for word in words) for stem in phrase.split("+"))

    return next((look for phrases, look in looks.items() if any(map(fits, phrases.split()))), otherwise)


def fill_of(kind: str) -> Fill:
    return _by_words(kind, _FILLS, _OTHER_FILLS[zlib.crc32(kind.encode()) % len(_OTHER_FILLS)])


def stroke_of(kind: str) -> Stroke:
    return _by_words(kind, _STROKES, _OTHER_STROKE)


def mine_fill(kind: str) -> Fill:
    """The look of a type of mine or obstacle, which is the same on every map and in every view."""
    matches = (number for number, words in enumerate(_MINE_WORDS) if re.search(words, kind.casefold()))
    number = next(matches, zlib.crc32(kind.encode()))
    return Fill(
        palette.PAPER,
        _MINE_COLOURS[number % len(_MINE_COLOURS)],
        _MINE_PATTERNS[number % len(_MINE_PATTERNS)],
    )
