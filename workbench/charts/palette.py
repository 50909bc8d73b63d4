"""The one palette, by role. Its hues are Okabe and Ito's, which colour-blind readers can tell apart.

Each is a mid-tone, so it shows on a light page and on a dark one. Colour is never the only cue.
"""

from bokeh.palettes import interp_palette

BLUE = "#1479b8"
ORANGE = "#e69f00"
GREEN = "#009e73"
VERMILION = "#d55e00"
PURPLE = "#cc79a7"
SKY = "#56b4e9"
YELLOW = "#f0e442"
GREY = "#8a8f98"

SERIES = (BLUE, ORANGE, GREEN, VERMILION, PURPLE, SKY, GREY, YELLOW)
SIDES = (BLUE, VERMILION)

GOOD = GREEN
BAD = VERMILION
WARNING = ORANGE
NEUTRAL = GREY
HIGHLIGHT = YELLOW

INK = "#1f2328"
SHADOW = tuple(f"{INK}{opacity:02x}" for opacity in range(255, -1, -5))
PAPER = "#ffffff"
# For text and axes drawn straight on the page, whose colour the kernel cannot know.
ON_ANY_PAGE = "#7b8088"

# From least to most. It darkens steadily, so its order survives in greyscale.
RAMP: tuple[str, ...] = interp_palette(("#fff3b8", "#fdb94e", "#ea6a33", "#b5305f", "#5e1a75"), 64)


def series(index: int) -> str:
    """The colour of the series with this number; the colours repeat after the last."""
    return SERIES[index % len(SERIES)]


def ramp(share: float) -> str:
    """The ramp's colour for a share from 0 to 1."""
    return RAMP[round(min(max(share, 0.0), 1.0) * (len(RAMP) - 1))]


def text_on(colour: str) -> str:
    """Ink or paper, whichever reads better on a fill given as "#rrggbb"."""
    red, green, blue = (int(colour[start : start + 2], 16) for start in (1, 3, 5))
    return INK if 0.299 * red + 0.587 * green + 0.114 * blue > 140 else PAPER
