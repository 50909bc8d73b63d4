"""Counters as Bokeh markers, which keep their size on screen however small the bases are."""

from collections.abc import Sequence
from itertools import cycle

from bokeh.models import CustomJS

from workbench.charts import palette

_SIDE_SHAPES = ("square", "circle", "hex", "square_pin")
_SIDE_COLOURS = (*palette.SIDES, palette.GREEN, palette.PURPLE, palette.GREY)
_NAMED_COLOURS = {
    "blue": palette.BLUE,
    "red": palette.VERMILION,
    "green": palette.GREEN,
    "purple": palette.PURPLE,
    "grey": palette.GREY,
}

# Filled SVG paths in a box from -10 to 10.
_SILHOUETTES = {
    "infantry": "M-2 -6a2 2 0 1 1 4 0a2 2 0 1 1 -4 0M-3 -3.5h6v5h-.5l1.5 6.5h-2.5l-1.5 -5l-1.5 5h-2.5"
    "l1.5 -6.5h-.5zM-6 1l1 1l12 -7l-.7 -1.2z",
    "engineer": "M-7 -4h14v9h-2.6v-6.4h-3.1v6.4h-2.6v-6.4h-3.1v6.4h-2.6z",
    "tank": "M-6 0h12a2.5 2.5 0 0 1 0 5h-12a2.5 2.5 0 0 1 0 -5M-4.5 -.8l1 -4h5l1 1h6v1.4h-5.5v1.6z",
    "walker": "M-4 -7h7v2h5v1.5h-5v3h-7zM-4 0h2.5l-2 3.5l1 3h1.5v1.5h-4l-1.3 -4.5zM.5 0h2.5l2 3.5l-1 3"
    "h2v1.5h-5l1.3 -4.5z",
    "gun": "M-3 3.5a3.3 3.3 0 1 1 6.6 0a3.3 3.3 0 1 1 -6.6 0M-3 0l9 -7l1.3 1.7l-9 7.5zM-8 6l5 -4l1 1.5"
    "l-5 3.7z",
    "hover": "M-8 2l2 -3h2l1.5 -3h4.5l2.5 3l3.5 3zM-7 -6h1.8v5h-1.8zM-7 3.5h4v1.5h-4zM-2 3.5h4v1.5h-4z"
    "M3 3.5h4v1.5h-4z",
    "ogre": "M-8.5 2h8v4h-7zM.5 2h8l-1 4h-7zM-8 1.2l1.5 -3h3v-3.5h-1v-2.5h4v2.5h-1v3.5h3l1 -1.5h6v1.3h-4"
    "l3 3.2z",
    "truck": "M-8 -5h9.5v7.5h-9.5zM2.3 -3h3.2l2.5 3v2.5h-5.7zM-6.5 4.5a2 2 0 1 1 4 0a2 2 0 1 1 -4 0"
    "M2.5 4.5a2 2 0 1 1 4 0a2 2 0 1 1 -4 0",
    "aircraft": "M0 -8l1.3 2v3l6.7 4v2l-6.7 -2v4l2.2 2v1l-3.5 -1l-3.5 1v-1l2.2 -2v-4l-6.7 2v-2l6.7 -4v-3z",
    "building": "M0 -7l7.5 6h-2v7h-4v-4h-3v4h-4v-7h-2z",
    "marker": "M-5 -7h1.8v14h-1.8zM-3.2 -7l10 3.5l-10 3.5z",
    "wreck": "M-7 -5l2 -2l5 5l5 -5l2 2l-5 5l5 5l-2 2l-5 -5l-5 5l-2 -2l5 -5z",
    # Just outside the counter, and turned to its facing.
    "facing": "M0 -21l6 9.5l-6 11.5l-6 -11.5z",
}

_DRAW = """
export default ({outline}, _, {ctx, i, r, visuals}) => {
  const path = new Path2D()
  path.addPath(new Path2D(outline), new DOMMatrix().scale(r / 10))
  visuals.fill.set_vectorize(ctx, i)
  ctx.fill(path)
  if (visuals.line.doit) {
    visuals.line.set_vectorize(ctx, i)
    ctx.stroke(path)
  }
}
"""


def marker_definitions() -> dict[str, CustomJS]:
    return {f"@{name}": CustomJS(args={"outline": path}, code=_DRAW) for name, path in _SILHOUETTES.items()}


def side_shape(number: int) -> str:
    return _SIDE_SHAPES[number % len(_SIDE_SHAPES)]


def side_colours(sides: Sequence[str]) -> list[str]:
    """A side named for a colour has it, and the others take what is left, in order."""
    named: dict[str, str] = {}
    for side in sides:
        for word in side.casefold().split():
            if word in _NAMED_COLOURS and _NAMED_COLOURS[word] not in named.values():
                named.setdefault(side, _NAMED_COLOURS[word])
    spare = cycle([colour for colour in _SIDE_COLOURS if colour not in named.values()] or _SIDE_COLOURS)
    return [named.get(side) or next(spare) for side in sides]
