"""Named data sources, and the glyphs that draw each style of layer."""

from collections.abc import Iterable, Mapping
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
import shapely
from bokeh import models
from bokeh.core.property.vectorization import Field
from bokeh.models.renderers.glyph_renderer import GlyphRenderer
from shapely.geometry.base import BaseGeometry

from workbench.battlefield.ground import polygons_of
from workbench.charts import palette
from workbench.charts.battle_map.styles import textures
from workbench.charts.battle_map.symbols import marker_definitions

Row = dict[str, Any]


class Depth(IntEnum):
    """What lies over what."""

    BOARD = 0
    PHOTO = 1
    TERRAIN = 2
    GRID = 3
    FEATURES = 4
    SHADING = 5
    MINES = 6
    SHAPES = 7
    LINES = 8
    UNITS = 9
    MARKERS = 10
    LABELS = 11


# The columns of each style of layer, with the value that a row may leave out.
STYLES: dict[str, Row] = {
    "areas": {"xs": [], "ys": [], "colour": palette.PAPER, "alpha": 1.0, "edge": palette.INK, "width": 1.0,
              "dash": "solid", "pattern": " ", "hover": ""},
    "lines": {"xs": [], "ys": [], "colour": palette.INK, "alpha": 1.0, "width": 1.0, "dash": "solid",
              "casing": None, "casing_width": 0.0},
    "markers": {"x": 0.0, "y": 0.0, "marker": "circle", "size": 12.0, "colour": None, "edge": palette.PAPER,
                "width": 1.5, "hover": ""},
    "counters": {"x": 0.0, "y": 0.0, "name": "", "marker": "square", "symbol": "@infantry", "size": 20.0,
                 "angle": 0.0, "colour": None, "alpha": 1.0, "hover": ""},
    "labels": {"x": 0.0, "y": 0.0, "text": "", "colour": palette.INK, "font": "11px", "align": "center",
               "across": 0.0, "down": 0.0, "backing": 0.0},
    "cells": {"x": 0.0, "y": 0.0, "share": 0.0, "value": 0.0},
    "images": {"url": "", "x": 0.0, "y": 0.0, "w": 0.0, "h": 0.0},
}  # fmt: skip


def _glyphs(style: str) -> list[Any]:
    """A style's glyphs, from the bottom up. Hover uses the last."""
    spot: Row = {"x": "x", "y": "y"}
    outline: Row = {"xs": "xs", "ys": "ys", "line_join": "round"}
    colour, alpha, width, dash, edge = map(Field, ("colour", "alpha", "width", "dash", "edge"))
    looks: dict[str, list[tuple[Any, Row]]] = {
        "areas": [
            (models.MultiPolygons, outline | {"fill_color": colour, "fill_alpha": alpha, "line_color": edge,
             "line_width": width, "line_dash": dash, "hatch_pattern": Field("pattern"), "hatch_color": edge,
             "hatch_scale": 11, "hatch_alpha": 0.8}),
        ],
        "lines": [
            (models.MultiLine, outline | {"line_color": Field("casing"), "line_width": Field("casing_width"),
             "line_alpha": alpha}),
            (models.MultiLine, outline | {"line_color": colour, "line_width": width, "line_dash": dash,
             "line_alpha": alpha}),
        ],
        "markers": [
            (models.Scatter, spot | {"marker": Field("marker"), "size": "size", "fill_color": colour,
             "line_color": edge, "line_width": width}),
        ],
        "counters": [
            (models.Scatter, spot | {"marker": "@facing", "size": "size", "angle": "angle",
             "fill_color": palette.INK, "fill_alpha": alpha, "line_color": palette.PAPER}),
            (models.Scatter, spot | {"marker": Field("marker"), "size": "size", "fill_color": colour,
             "fill_alpha": alpha, "line_color": palette.PAPER, "line_width": 1.5}),
            (models.Scatter, spot | {"marker": Field("symbol"), "size": "size", "fill_color": palette.PAPER,
             "line_color": None}),
        ],
        "labels": [
            (models.Text, spot | {"text": "text", "text_color": colour, "text_font_size": Field("font"),
             "text_align": Field("align"), "text_baseline": "middle", "x_offset": "across",
             "y_offset": "down", "padding": (0, 2), "border_radius": 3,
             "background_fill_color": palette.PAPER, "background_fill_alpha": Field("backing")}),
        ],
        "images": [(models.ImageURL, spot | {"url": "url", "w": "w", "h": "h", "anchor": "top_left"})],
        "cells": [
            (models.Ngon, spot | {"radius": 1, "line_color": None,
             "fill_color": Field("share", models.LinearColorMapper(palette=palette.RAMP, low=0, high=1))}),
        ],
    }  # fmt: skip
    glyphs = [kind(**properties) for kind, properties in looks[style]]
    if style == "counters":
        glyphs[0].defs = glyphs[-1].defs = marker_definitions()
    return glyphs


class Layer:
    """One data source, named so that a browser test can find it, and its renderers."""

    def __init__(self, name: str, style: str, depth: Depth, textured: bool = False) -> None:
        self.style, self.depth = style, depth
        self.source = models.ColumnDataSource({column: [] for column in STYLES[style]}, name=name)
        self.renderers: list[Any] = [
            GlyphRenderer(data_source=self.source, glyph=glyph) for glyph in _glyphs(style)
        ]
        if textured:
            self.renderers[-1].glyph.hatch_extra = textures()

    def set_rows(self, rows: Iterable[Row]) -> None:
        listed = list(rows)
        self.set_columns(
            {key: [row.get(key, usual) for row in listed] for key, usual in STYLES[self.style].items()}
        )

    def set_columns(self, columns: Mapping[str, Any]) -> None:
        """Send the browser only the columns that changed."""
        old: Any = self.source.data
        changed = {key: column for key, column in columns.items() if not _same(old[key], column)}
        if any(len(column) != len(old[key]) for key, column in changed.items()):
            self.source.data = dict(columns)
        elif changed:
            old.update(changed)


def _same(old: Any, new: Any) -> bool:
    return (
        np.array_equal(old, new) if isinstance(old, np.ndarray) or isinstance(new, np.ndarray) else old == new
    )


def area_row(shape: BaseGeometry, **look: Any) -> Row:
    # Holes must run the other way round from their polygon, or they are filled.
    polygons = [shapely.get_rings(shapely.orient_polygons(polygon)) for polygon in polygons_of(shape)]
    rings = [[shapely.get_coordinates(ring).round(4) for ring in polygon] for polygon in polygons]
    xs, ys = ([[ring[:, axis].tolist() for ring in polygon] for polygon in rings] for axis in (0, 1))
    return {"xs": xs, "ys": ys, **look}


def line_row(points: Any, **look: Any) -> Row:
    xs, ys = np.asarray(points, dtype=float).reshape(-1, 2).round(4).T.tolist()
    return {"xs": xs, "ys": ys, **look}


class Key(NamedTuple):
    """An entry in the legend, and how its sample is drawn."""

    text: str
    style: str
    look: Row


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"
