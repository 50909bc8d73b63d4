"""The legend as HTML, which wraps to the page's width where a Bokeh legend would squeeze the map."""

from collections.abc import Iterable
from html import escape

from workbench.charts.battle_map.layers import STYLES, Key, Row
from workbench.charts.battle_map.styles import OPEN, TEXTURES

MOST_KEYS = 40

# Bokeh's hatches, dashes and markers, as SVG for a sample of 24 by 16 pixels.
_RISING, _FALLING = "M0 8l8-8M0 16l16-16M8 16l16-16M16 16l8-8", "M0 8l8 8M0 0l16 16M8 0l16 16M16 0l8 8"
_ACROSS, _DOWN = "M0 4h24M0 12h24", "M4 0v16M12 0v16M20 0v16"
_HATCHES = {
    "/": _RISING,
    "\\": _FALLING,
    "x": _RISING + _FALLING,
    "-": _ACROSS,
    "|": _DOWN,
    "+": _ACROSS + _DOWN,
    ".": "".join(f"M{x} {y}a1 1 0 1 0 .1 0" for x in (4, 12, 20) for y in (3, 11)),
    "o": "".join(f"M{x} 5a3 3 0 1 0 .1 0" for x in (6, 18)),
}
_DASHES = {"dashed": "6", "dotted": "2 4", "dotdash": "2 4 6 4", "dashdot": "6 4 2 4"}
_OUTLINES = {
    "circle": "M12 2a6 6 0 1 0 .01 0z",
    "square": "M6 2h12v12H6z",
    "hex": "M5 8l3.5-6h7L19 8l-3.5 6h-7z",
    "diamond": "M12 1l5 7-5 7-5-7z",
    "triangle": "M12 2l7 12H5z",
    "inverted": "M12 14l7-12H5z",
    "star": "M12 1l2 5h5l-4 3.5 1.5 5L12 11.5l-4.5 3L9 9.5L5 6h5z",
    "plus": "M10 2h4v4h4v4h-4v4h-4v-4H6V6h4z",
    "cross": "M12 2v12M6 8h12",
    "x": "M7 3l10 10M17 3L7 13",
    "asterisk": "M12 2v12M6 8h12M8 4l8 8M16 4l-8 8",
    "dash": "M6 8h12",
    "dot": "M12 7a1 1 0 1 0 .01 0z",
}
_PINNED_SQUARE = "M5 1q7 4 14 0q-4 7 0 14q-7-4-14 0q4-7 0-14z"


def legend_html(keys: Iterable[Key]) -> str:
    listed = list(keys)
    entries = [_sample(key) + escape(key.text) for key in listed[:MOST_KEYS]]
    entries += [f"and {len(listed) - MOST_KEYS} more"] * (len(listed) > MOST_KEYS)
    look = "display:inline-flex;align-items:center;gap:4px;overflow-wrap:anywhere"
    spans = "".join(f'<span style="{look}">{entry}</span>' for entry in entries)
    return f'<div style="display:flex;flex-wrap:wrap;gap:2px 11px;font-size:11px">{spans}</div>'


def _sample(key: Key) -> str:
    draw = {"areas": _area, "lines": _line, "markers": _marker}[key.style]
    frame = f'width="24" height="16" fill="none" style="flex:none;border-radius:2px;background:{OPEN}"'
    return f"<svg {frame}>{draw(STYLES[key.style] | key.look)}</svg>"


def _path(outline: str, **look: object) -> str:
    written = (f'{name.replace("_", "-")}="{escape(str(value))}"' for name, value in look.items() if value)
    return f'<path d="{outline}" {" ".join(written)}/>'


def _area(look: Row) -> str:
    box, edge = "M0 0h24v16H0z", look["edge"]
    pattern = TEXTURES.get(look["pattern"]) or _path(_HATCHES.get(look["pattern"], ""), stroke=edge)
    return (
        _path(box, fill=look["colour"], fill_opacity=str(look["alpha"]))
        + pattern
        + _path(box, stroke=edge, stroke_width=2 * look["width"], stroke_dasharray=_dashes(look))
    )


def _line(look: Row) -> str:
    casing = _path("M0 8h24", stroke=look["casing"], stroke_width=look["casing_width"])
    return casing + _path(
        "M0 8h24", stroke=look["colour"], stroke_width=look["width"], stroke_dasharray=_dashes(look)
    )


def _dashes(look: Row) -> str:
    return _DASHES.get(str(look["dash"]), "")


def _marker(look: Row) -> str:
    name = look["marker"]
    outline = "".join(_OUTLINES.get(part, "") for part in name.split("_")) or _OUTLINES["circle"]
    return _path(
        _PINNED_SQUARE if name == "square_pin" else outline,
        fill=look["colour"],
        stroke=look["edge"],
        stroke_width=min(look["width"], 2),
    )
