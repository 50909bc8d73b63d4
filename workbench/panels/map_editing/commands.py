"""Each of the editor's tools, as a method of a map panel."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from workbench.battlefield import (
    Cell,
    Marker,
    Place,
    Point,
    pictures,
)
from workbench.battlefield.outlines import rectangle
from workbench.board.pieces import Pieces
from workbench.engine.errors import InputError
from workbench.engine.paths import PathLike, read_bytes
from workbench.panels.map_editing.edits import (
    Edits,
    Region,
    line_near,
    marker_near,
    with_strength,
    without_line,
)
from workbench.panels.map_holding import PanelWithMap


class MapCommands(PanelWithMap):
    def move_unit(self, name: str, to: Place) -> None:
        self.battlefield = self.battlefield.move_unit(name, to)

    def add_unit(self, kind: str, at: Place, **changes: Any) -> str:
        """Put a unit on the map, and return its name. It takes the same keywords as `change_unit`."""
        field = self._map_edits.add_unit(self.battlefield, kind, at, changes)
        self.battlefield = field
        return field.units[-1].name

    def change_unit(self, name: str, /, **changes: Any) -> None:
        """Set its `name`, `side`, `kind`, `facing`, `level` or `hidden`, or any of the game's traits."""
        self.battlefield = self._map_edits.change_unit(self.battlefield, name, changes)

    def turn_unit(self, name: str, facing: float) -> None:
        """Face it so many degrees clockwise from the top of the map."""
        self.change_unit(name, facing=facing)

    def remove_unit(self, name: str) -> None:
        self.battlefield = self.battlefield.remove_unit(name)

    def paint(
        self,
        cells: Region,
        terrain: str | None = None,
        *,
        height: float | None = None,
        elevation: float | None = None,
        smooth: bool = False,
    ) -> None:
        """Paint a terrain, at its usual `height`, or set the ground's `elevation`.

        Give cells, such as "0305 0306"; a rectangle's opposite corners, such as [(2, 3), (8, 6)]; or a
        polygon's corners. With `smooth`, the outline is a curve through the corners.
        """
        self.battlefield = self._map_edits.paint(self.battlefield, cells, terrain, height, elevation, smooth)

    def remove_outline(self, over: Place) -> None:
        """Take away the topmost rectangle or polygon of terrain that covers a place."""
        field = self.battlefield
        if (area := Edits.outline_at(field, field.point(over))) is None:
            raise InputError(f"No outline covers {over!r}. To erase painted cells, paint open ground.")
        left = [replace(area, polygon=())] if area.cells else []
        at = max(number for number, each in enumerate(field.areas) if each is area)
        self.battlefield = replace(field, areas=(*field.areas[:at], *left, *field.areas[at + 1 :]))

    def add_line(self, kind: str, through: Iterable[Place]) -> None:
        """Draw a road, wall or the like. For one on a hexside, give the two hexes that share it."""
        self.battlefield = self._map_edits.add_line(self.battlefield, kind, through)

    def remove_line(self, near: Place) -> None:
        field = self.battlefield
        if (line := line_near(field, field.point(near), 0.6 * field.grid.spacing)) is None:
            raise InputError(f"No line passes {near!r}.")
        self.battlefield = without_line(field, line)

    def add_marker(self, kind: str, at: Place, **changes: Any) -> None:
        """Lay smoke, a fire, a fieldwork or the like. It takes the same keywords as `change_marker`."""
        field, edits = self._shown(), self._map_edits
        if not field.grid.contains(point := field.point(at)):
            raise InputError(f"{point} is off the map.")
        marker = edits.pieces.make_marker(kind, field.snap(point), self._player)
        self._replace_marker(None, edits.changed_marker(field, marker, changes))

    def change_marker(self, near: Place, /, **changes: Any) -> None:
        """Set the `kind`, `at`, `radius`, `side`, `hidden` or options of the marker over a place."""
        marker = self._marker_over(near)
        self._replace_marker(marker, self._map_edits.changed_marker(self._shown(), marker, changes))

    def remove_marker(self, near: Place) -> None:
        self._replace_marker(self._marker_over(near), None)

    def new_map(
        self, width: float | str, height: float | str, grid: str | None = None, shifted: str | None = None
    ) -> None:
        """Start on open ground of this size, at the present map's scale, and like it unless told.

        A table's size may be a length, such as "6 ft".
        `grid` is "table", "flat hexes" or "pointy hexes". `shifted` says whether the "even" or the "odd"
        columns of flat hexes lie lower, or which rows of pointy ones are indented.
        """
        self.battlefield = self._map_edits.new_map(width, height, self._shown(), grid, shifted)

    def set_photo(
        self,
        path: PathLike,
        *,
        corners: Iterable[Point] | None = None,
        hexes: Mapping[Cell, Point] | None = None,
        size: tuple[float | str, float | str] | None = None,
        strength: float | None = None,
    ) -> None:
        """Lay a JPEG, PNG or WebP under the map, or with a `size` under a new map.

        Say where in the picture, in pixels, the map's four `corners` are, its top left one first; or the
        middles of two or four `hexes`. With neither, the whole picture covers the map.
        """
        if corners is not None and hexes is not None:
            raise InputError("Give corners or hexes, not both.")
        field = self.battlefield
        if size is not None:
            if not isinstance(size, tuple | list) or len(size) != 2:
                raise InputError(f"size must be a width and a height, such as (72, 48), not {size!r:.60}.")
            field = self._map_edits.new_map(*size, like=field)
        picture = pictures.read_picture(read_bytes(path, pictures.MOST_BYTES), str(path))
        if hexes is None:
            whole = rectangle((0, 0), picture.size)
            projection = pictures.by_corners(field.grid, whole if corners is None else corners)
        else:
            projection = pictures.by_hexes(field.grid, hexes)
        field = pictures.with_photo(field, picture, projection)
        self.battlefield = field if strength is None else with_strength(field, strength)

    def set_photo_strength(self, strength: float) -> None:
        """From 0, where it is unseen, to 1."""
        self.battlefield = with_strength(self.battlefield, strength)

    def remove_photo(self) -> None:
        self.battlefield = replace(self.battlefield, photo=None)

    @property
    def _map_edits(self) -> Edits:
        return Edits(Pieces(self.rules))

    def _marker_over(self, place: Place) -> Marker:
        field = self._shown()
        if (marker := marker_near(field, field.point(place), field.grid.spacing / 2)) is None:
            raise InputError(f"No marker covers {place!r}.")
        return marker

    def _replace_marker(self, old: Marker | None, new: Marker | None) -> None:
        markers = list(self.battlefield.markers)
        place = markers.index(old) if old else len(markers)
        markers[place : place + 1] = [new] if new else []
        self.battlefield = replace(self.battlefield, markers=tuple(markers))
