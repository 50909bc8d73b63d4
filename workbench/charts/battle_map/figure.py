"""The map's one figure, which every update patches and none rebuilds."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np
from bokeh import models
from bokeh.core.property.descriptors import UnsetValueError

from workbench.battlefield import Battlefield, Cell, HexGrid, Point, Unit
from workbench.battlefield.types import Floats, Mask
from workbench.charts import palette
from workbench.charts.battle_map import scenery, tray
from workbench.charts.battle_map.images import ImageLayer
from workbench.charts.battle_map.labelling import Name, Room
from workbench.charts.battle_map.layers import Depth, Key, Layer
from workbench.charts.battle_map.legend import legend_html
from workbench.charts.battle_map.overlays import Label, Line, Marker, Shape
from workbench.charts.battle_map.pointing import Pointing
from workbench.engine.errors import InputError

# Each layer's name, style and depth, and the side on which its hover text appears.
_SCENERY = (
    ("extent", "lines", Depth.BOARD, ""),
    ("board", "areas", Depth.BOARD, ""),
    ("terrain", "areas", Depth.TERRAIN, "below"),
    ("contours", "areas", Depth.TERRAIN, ""),
    ("grid", "lines", Depth.GRID, ""),
    ("streams", "lines", Depth.FEATURES, ""),
    ("features", "lines", Depth.FEATURES, ""),
    ("lettering", "labels", Depth.FEATURES, ""),
    ("minefields", "areas", Depth.MINES, "left"),
    ("placed markers", "areas", Depth.MINES, "left"),
    ("bases", "areas", Depth.UNITS, ""),
    ("unit names", "labels", Depth.UNITS, ""),
    ("units", "counters", Depth.UNITS, "above"),
)
_MOST_PLACED = 60
_HAS_TEXT = "export default (args, _, {value}) => value != ''"


class BattleMap(Pointing):
    """A battlefield in one Bokeh figure, with named layers for a panel's own marks.

    Setting a layer replaces what it held. Its data source has the layer's name.
    """

    def __init__(self, battlefield: Battlefield) -> None:
        self.figure: Any = models.Plot(
            name="battle map",
            height=scenery.MOST_HEIGHT,
            sizing_mode="stretch_width",
            match_aspect=True,
            x_range=models.DataRange1d(range_padding=0.02),
            y_range=models.DataRange1d(range_padding=0.02, flipped=True),
            background_fill_color=None,
            border_fill_color=None,
            outline_line_color=None,
            min_border=2,
            toolbar_location="left",
        )
        self._legend: list[Key] = []
        self._legend_changed: Callable[[str], object] | None = None
        self._layers: dict[str, Layer] = {}
        self._keys: dict[str, list[Key]] = {}
        self._drawn: dict[str, object] = {}
        self._figures: dict[str, list[Label]] = {}
        self._names: list[Name] = []
        # The `look` of each kind of marker. One that is not here goes by the words of its name.
        self.marker_looks: dict[str, str] = {}
        self.always_has_tray = False
        self._hovers = {side: _hover_tool(side) for side in ("above", "below", "left", "right")}
        self._add_tools()
        self._photo, self._cover = ImageLayer("photo", Depth.PHOTO), ImageLayer("covering", Depth.PHOTO)
        # While the map is covered, the layers that still show.
        self._uncovered: tuple[str, ...] = ()
        self._add(self._photo)
        self._add(self._cover)
        for name, style, depth, hover in (*_SCENERY, *tray.LAYERS):
            self._add(
                Layer(name, style, depth, textured=name in ("board", "terrain", "placed markers")), hover
            )
        self._built_in = frozenset(self._layers)
        extent = self._layers["extent"]
        for axis in (self.figure.x_range, self.figure.y_range):
            axis.update(renderers=extent.renderers + self._layers["tray"].renderers)
        # Another map must not open under the last one's zoom.
        extent.source.js_on_change(
            "data", models.CustomJS(args={"plot": self.figure}, code="plot.reset.emit()")
        )
        super().__init__()
        self.figure.on_change("inner_width", lambda attr, old, new: self._fit_tray())
        self.battlefield = battlefield
        self.show(battlefield)

    def _add_tools(self) -> None:
        zooms = (
            models.WheelZoomTool(zoom_on_axis=False),
            models.ZoomInTool(factor=0.3),
            models.ZoomOutTool(factor=0.3),
        )
        pan = models.PanTool(description="Slide the map, instead of what is on it")
        self.figure.add_tools(pan, *zooms, models.ResetTool(), models.SaveTool(), *self._hovers.values())
        self.figure.toolbar.update(logo=None, active_drag=None, active_scroll=None, active_tap=None)

    def _add(self, layer: Layer, hover: str = "") -> None:
        self._layers[str(layer.source.name)] = layer
        ordered = sorted(self._layers.values(), key=lambda each: each.depth)
        self.figure.renderers = [renderer for each in ordered for renderer in each.renderers]
        self._hide_covered()
        if hover:
            self._hovers[hover].renderers = [*self._hovers[hover].renderers, layer.renderers[-1]]

    def show(self, battlefield: Battlefield) -> None:
        """Draw a battlefield. One with another grid also clears the panel's layers."""
        if battlefield.grid != self.battlefield.grid:
            self.clear()
            self._share_in_view = 1.0
        self.battlefield = field = battlefield
        self._fit_tray()
        looks = self.marker_looks
        parts: tuple[tuple[str, Callable[[Battlefield], scenery.Drawing], object], ...] = (
            ("units", scenery.draw_units, (field.grid, field.scale, field.sides, field.units)),
            ("minefields", scenery.draw_mines, (field.grid, field.minefields)),
            ("markers", partial(scenery.draw_markers, looks=looks), (field.grid, field.markers, looks)),
            ("terrain", scenery.draw_ground, (field.ground, field.scale)),
        )
        for part, draw, inputs in parts:
            if self._drawn.get(part) != inputs:
                drawing = draw(field)
                for name, rows in drawing.rows.items():
                    self._layers[name].set_rows(rows)
                self._drawn[part], self._keys[part] = inputs, drawing.keys
        self._show_photo(field)
        if (names := scenery.unit_names(field)) != self._names:
            self._names = names
            self._place_labels()
        self._show_legend()

    def _show_photo(self, field: Battlefield) -> None:
        image, strength = (field.photo.image, field.photo.strength) if field.photo else (None, 0)
        self._photo.show(image, [(0, 0), field.grid.size], strength)
        # Terrain lets the photo through, or it would hide what it is traced from.
        terrain = self._layers["terrain"].renderers[0].glyph
        terrain.update(fill_alpha=1 - 0.6 * strength, hatch_alpha=0.8 - 0.3 * strength)
        terrain.line_width = 1 + 1.5 * strength

    def cover(self, jpeg: bytes, corners: Sequence[Point], but: Iterable[str] = ()) -> None:
        """Show a picture in place of everything but these layers, until `uncover`."""
        self._cover.show(jpeg, corners)
        self._uncovered = ("covering", "extent", *but)
        self._hide_covered()
        self._show_legend()

    def uncover(self) -> None:
        self._cover.show(None)
        self._uncovered = ()
        self._hide_covered()
        self._show_legend()

    @property
    def is_covered(self) -> bool:
        return bool(self._uncovered)

    def _hide_covered(self) -> None:
        for name, layer in self._layers.items():
            for renderer in layer.renderers:
                renderer.visible = name in self._uncovered or not self._uncovered

    def _fit_tray(self) -> None:
        field, coarseness = self.battlefield, 1.0
        with suppress(UnsetValueError, ZeroDivisionError):
            usual = field.grid.size[0] / scenery.pixel(field.grid)
            coarseness = min(max(round(4 * usual / self.figure.inner_width) / 4, 1), 3)
        inputs = field.grid, field.sides, field.tray, self.always_has_tray, coarseness
        if self._drawn.get("tray") != inputs:
            self._drawn["tray"], self.tray = inputs, tray.Tray(field, self.always_has_tray, coarseness)
            self.carry(None)
        # Only the browser knows the width, so it works out the height.
        self.figure.styles = {
            "height": "auto",
            "aspect-ratio": str(scenery.proportions(field.grid, self.tray.depth)),
            "min-height": "180px",
            "max-height": f"calc(var(--wb-map-height, {scenery.MOST_HEIGHT}px) + {self.tray.pixels}px)",
        }

    def carry(self, held: tuple[Unit, Point] | None) -> None:
        """Show a unit from the tray under the pointer."""
        for name, rows in self.tray.rows(held).items():
            self._layers[name].set_rows(rows)

    def _place_labels(self) -> None:
        """The panel's figures have first choice of place, and the units' names take what is left."""
        grid = self.battlefield.grid
        room = Room(scenery.pixel(grid), scenery.counter_size(grid), grid.size, self._names)
        for layer, labels in self._figures.items():
            rows = (label.row() for label in labels)
            self._layers[layer].set_rows(map(room.figure, rows) if len(labels) <= _MOST_PLACED else rows)
        self._layers["unit names"].set_rows(room.names(self._names))

    def _show_legend(self) -> None:
        keys = list({key.text: key for keys in self._keys.values() for key in keys}.values())
        keys = [] if self._uncovered else keys
        if keys != self._legend:
            self._legend = keys
            if self._legend_changed:
                self._legend_changed(legend_html(keys))

    @property
    def legend(self) -> list[str]:
        """The words of each entry in the legend."""
        return [key.text for key in self._legend]

    def on_legend(self, callback: Callable[[str], object]) -> None:
        """Call back with the legend as HTML, now and whenever it changes. The figure holds none."""
        self._legend_changed = callback
        callback(legend_html(self._legend))

    def data(self, name: str) -> dict[str, Any]:
        """What a layer holds, by column."""
        return dict(self._layers[name].source.data)

    def _overlay(self, name: str, style: str, depth: Depth, keys: Iterable[Key] = ()) -> Layer:
        if name not in self._layers:
            self._add(Layer(name, style, depth), "right" if style in ("areas", "markers") else "")
        if name in self._built_in or self._layers[name].style != style:
            raise InputError(f"The map already has a layer named {name!r} for something else.")
        self._keys[name] = list(keys)
        self._show_legend()
        return self._layers[name]

    def _set(self, name: str, style: str, depth: Depth, items: Sequence[Shape | Line | Marker]) -> None:
        keys = [Key(item.legend, style, item.look()) for item in items if item.legend]
        self._overlay(name, style, depth, keys).set_rows(item.row() for item in items)

    def shapes(self, name: str, shapes: Iterable[Shape]) -> None:
        self._set(name, "areas", Depth.SHAPES, [shape for shape in shapes if shape.region.area])

    def lines(self, name: str, lines: Iterable[Line]) -> None:
        self._set(name, "lines", Depth.LINES, list(lines))

    def markers(self, name: str, markers: Iterable[Marker]) -> None:
        self._set(name, "markers", Depth.MARKERS, list(markers))

    def labels(self, name: str, labels: Iterable[Label]) -> None:
        self._overlay(name, "labels", Depth.LABELS)
        if (listed := list(labels)) != self._figures.get(name, []):
            self._figures[name] = listed
            self._place_labels()

    def select(self, *units: str) -> None:
        """Ring these units where they now stand; none clears the rings."""
        size = scenery.counter_size(self.battlefield.grid) * 1.65
        self._overlay("selection", "markers", Depth.LINES).set_rows(
            {"x": x, "y": y, "size": size, "edge": edge, "width": width}
            for x, y in (self.battlefield.unit(name).at for name in units)
            for edge, width in ((palette.INK, 5), (palette.HIGHLIGHT, 3))
        )

    def shade(
        self,
        name: str,
        cells: Iterable[Cell] | Mask,
        legend: str,
        colour: str = palette.INK,
        alpha: float = 0.35,
    ) -> None:
        """Tint cells, given by label or as a mask over `grid.cells`."""
        grid = self.battlefield.grid
        chosen = (
            np.flatnonzero(self._per_cell(cells)) if isinstance(cells, np.ndarray) else grid.indices(cells)
        )
        keys = [Key(legend, "areas", {"colour": colour, "alpha": alpha, "edge": colour})] * bool(legend)
        ones = np.ones(len(chosen))
        self._fill_cells(name, keys, grid.centres[chosen], ones, ones, (colour,), alpha)

    def heat(
        self,
        name: str,
        values: Mapping[Cell, float] | Floats,
        legend: str,
        *,
        top: float | None = None,
        written: Callable[[float], str] = "{:.3g}".format,
        alpha: float = 0.65,
        shadow: bool = False,
    ) -> None:
        """Colour cells from 0 up to `top`, or the largest value. Cells at 0 or NaN stay bare.

        A `shadow` instead fades as the value rises, which leaves the terrain its own colours.
        """
        grid = self.battlefield.grid
        if isinstance(values, Mapping):
            centres, numbers = (
                grid.centres[grid.indices(values)],
                np.array(list(values.values()), dtype=float),
            )
        else:
            centres, numbers = grid.centres, self._per_cell(values)
        shown = np.isfinite(numbers) & (numbers > 0)
        most = top or float(numbers[shown].max(initial=0))
        keys = [
            Key(
                f"{legend} {written(most * share)}",
                "areas",
                {"colour": colour, "alpha": alpha * (1 - share * shadow), "edge": colour},
            )
            for share in (1, 0.5, 0.1)
            if most and (colour := palette.INK if shadow else palette.ramp(share))
        ]
        colours = palette.SHADOW if shadow else palette.RAMP
        self._fill_cells(name, keys, centres[shown], numbers[shown], numbers[shown] / most, colours, alpha)

    def _per_cell(self, values: object) -> Floats:
        numbers, count = np.asarray(values, dtype=float), len(self.battlefield.grid.cells)
        if numbers.shape != (count,):
            raise InputError(f"Give one value for each of the map's {count} cells.")
        return numbers

    def _fill_cells(
        self,
        name: str,
        keys: list[Key],
        at: Floats,
        values: Floats,
        shares: Floats,
        colours: Sequence[str],
        alpha: float,
    ) -> None:
        layer = self._overlay(name, "cells", Depth.SHADING, keys)
        grid, glyph = self.battlefield.grid, layer.renderers[0].glyph
        sides = 6 if isinstance(grid, HexGrid) else 4
        half_turn = math.pi / sides
        angle = 0 if isinstance(grid, HexGrid) and grid.pointy else half_turn
        glyph.update(n=sides, angle=angle, radius=grid.spacing / 2 / math.cos(half_turn), fill_alpha=alpha)
        glyph.fill_color.transform.palette = colours
        columns = {"x": at[:, 0], "y": at[:, 1], "value": values, "share": shares}
        layer.set_columns({key: column.astype(np.float32) for key, column in columns.items()})

    def drop_empty_layers(self) -> None:
        """Even an empty layer tells what was once shown."""
        for name in self._layers.keys() - self._built_in:
            if not any(map(len, self.data(name).values())):
                gone = self._layers.pop(name).renderers
                for holder in (self.figure, *self._hovers.values()):
                    holder.renderers = [each for each in holder.renderers if each not in gone]

    def clear(self, *names: str) -> None:
        """Empty these layers of the panel's, or all of them."""
        for name in self._layers.keys() - self._built_in:
            if name in names or not names:
                self._layers[name].set_rows([])
                self._keys[name] = []
                if self._figures.pop(name, None):
                    self._place_labels()
        self._show_legend()


def _hover_tool(side: str) -> Any:
    # Bokeh escapes a column's value, so users' names stay text.
    look: dict[str, Any] = {"attachment": side, "filters": {"@hover": models.CustomJS(code=_HAS_TEXT)}}
    return models.HoverTool(
        tooltips="@hover", renderers=[], point_policy="follow_mouse", visible=False, **look
    )
