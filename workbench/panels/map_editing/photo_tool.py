"""Putting a photo under the map: upload it, mark it, and set its strength."""

from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import numpy as np

from workbench.battlefield import Battlefield, HexGrid, Point, pictures
from workbench.battlefield.pictures import Picture
from workbench.battlefield.types import Floats, label
from workbench.charts import palette
from workbench.charts.battle_map import Label, Line, Marker
from workbench.engine.errors import InputError
from workbench.engine.writing.compound_kinds import Parameter
from workbench.engine.writing.kinds import Amount, Choice, Text
from workbench.panels.map_editing.edits import TABLE, grid_name
from workbench.panels.map_editing.new_maps import new_map_from, new_map_parameters
from workbench.panels.map_editing.sketch import Sketch
from workbench.panels.map_editing.tools import ARM, CAPTIONS, HANDLE, Drag, Tool

if TYPE_CHECKING:
    from workbench.panels.map_panel import MapPanel

NEW, PRESENT = "a new map", "this map"
TWO, FOUR = "two hexes", "four corner hexes"
_CORNERS = ("top left", "top right", "bottom right", "bottom left")
_MOST_HEXES_PREVIEWED = 2500


class PlacePhoto(Tool):
    """While a picture is being marked it takes the map's place. Marks are kept in its own pixels."""

    label = "Photo"
    hint = "Upload a photo or scan of your table or map: a JPEG, PNG or WebP."

    def __init__(self, panel: "MapPanel") -> None:
        super().__init__(panel)
        self._picture: Picture | None = None
        self._is_marking = False
        self._marks = Sketch(panel)
        self._last_marks: tuple[Point, ...] = ()
        upload = self.upload("Upload a photo", ",".join(pictures.ENDINGS), pictures.MOST_BYTES, self.take)
        self._lay = self.button("Lay it under the map", self._lay_it)
        self._cancel = self.button("Cancel", self.put_down)
        self._again = self.button("Mark it again", self._mark_again)
        self._remove = self.button("Remove photo", panel.remove_photo)
        self.buttons = [self._lay, self._cancel, upload, self._again, self._remove]

    @property
    def next_step(self) -> str:
        if not self._is_marking:
            return (
                "Trace its terrain with Outline, and its roads with Lines." if self.field.photo else self.hint
            )
        if names := self._names()[len(self._marks.points) :]:
            return (
                f"Tap the middle of hex {names[0]}." if names[0].isdigit() else f"Tap the {names[0]} corner."
            )
        return "Drag any mark that is off, check the size, and lay it under the map."

    def parameters(self) -> Iterator[Parameter]:
        if not self._is_marking:
            if self.field.photo:
                yield Parameter("strength", Amount(int, 0, 100, step=5, unit="%"), "Strength")
            return
        yield self._under
        if self._is_for_new_map:
            yield from new_map_parameters(self, "")
        if shape := self._hexes_across():
            yield (
                way := Parameter("way", Choice((TWO, FOUR)), "Mark", "Four, for a photo at an angle.", TWO)
            )
            if self.value_of(way) == TWO:
                help_ = "Its column and row here, counted from 0101 at the top left."
                yield Parameter("first", Text(), "First hex", help_, "0101")
                yield Parameter("second", Text(), "Second hex", help_, label(*shape))

    @property
    def _under(self) -> Parameter:
        usual = NEW if self.panel._is_on_example() else PRESENT
        return Parameter("under", Choice((NEW, PRESENT)), "Lay it under", default=usual)

    @property
    def _is_for_new_map(self) -> bool:
        return bool(self.value_of(self._under) == NEW)

    def _hexes_across(self) -> tuple[int, int] | None:
        """The columns and rows of the map that it is for, unless that is a table."""
        if not self._is_for_new_map:
            return None if grid_name(self.field.grid) == TABLE else self.field.grid.shape
        new = {each.name: self.value_of(each) for each in new_map_parameters(self, "")}
        return None if new["grid"] == TABLE else (new["width"], new["height"])

    def _names(self) -> tuple[str, ...]:
        """What is to be marked, in order."""
        if not (shape := self._hexes_across()):
            return _CORNERS
        if (values := self.values())["way"] == TWO:
            return values["first"].strip(), values["second"].strip()
        return label(1, 1), label(shape[0], 1), label(*shape), label(1, shape[1])

    def values(self) -> dict[str, Any]:
        photo = self.field.photo
        return (
            {"strength": round(100 * photo.strength)} if photo and not self._is_marking else super().values()
        )

    def edited(self, name: str, value: Any) -> None:
        super().edited(name, value)
        if name == "strength":
            self.panel.set_photo_strength(self.chosen[name] / 100)

    def take(self, content: bytes, name: str) -> None:
        self._picture, self._is_marking = pictures.read_picture(content, name), True
        self._marks.discard()
        self._last_marks = ()

    def _mark_again(self) -> None:
        self._is_marking = True
        self._marks.start_from(self._last_marks)

    def put_down(self) -> None:
        if self._is_marking:
            self._last_marks, self._is_marking = self._marks.points, False
            self._marks.discard()
            self.map.uncover()
            self.map.clear(ARM, HANDLE, CAPTIONS)

    def _placement(self) -> tuple[Battlefield, Floats]:
        field, names = new_map_from(self) if self._is_for_new_map else self.panel.battlefield, self._names()
        marks = self._marks.points[: len(names)]
        if names == _CORNERS:
            return field, pictures.by_corners(field.grid, marks)
        in_order = [(x, y) for x, y in pictures.clockwise(np.array(marks)).tolist()]
        return field, pictures.by_hexes(field.grid, dict(zip(names, in_order, strict=True)))

    def _lay_it(self) -> None:
        assert self._picture
        field, projection = self._placement()
        self.panel.battlefield = pictures.with_photo(field, self._picture, projection)
        self.chosen.pop("under", None)
        self.put_down()

    # The picture on the screen.

    @property
    def _frame(self) -> tuple[Floats, float]:
        """Where on the map its top left corner is shown, and a pixel's size there. It has a margin."""
        assert self._picture
        room, size = np.array(self.field.grid.size), np.array(self._picture.size)
        scale = 0.96 * float((room / size).min())
        return (room - size * scale) / 2, scale

    def _on_screen(self, pixels: Floats | tuple[Point, ...]) -> list[Any]:
        origin, scale = self._frame
        places: list[Any] = (origin + np.asarray(pixels) * scale).tolist() if len(pixels) else []
        return places

    def _pixel_at(self, point: Point) -> Point:
        origin, scale = self._frame
        x, y = ((point - origin) / scale).tolist()
        return x, y

    def draw(self) -> None:
        marking, picture = self._is_marking, self._picture
        shown = [marking, marking, True, picture and not marking, self.field.photo and not marking]
        for widget, is_shown in zip(self.buttons, shown, strict=True):
            widget.layout.display = None if is_shown else "none"
        if not (marking and picture):
            return
        names = self._names()
        marks = self._on_screen(self._marks.points[: len(names)])
        self._lay.disabled = len(marks) < len(names)
        self.map.markers(HANDLE, [Marker(at) for at in marks])
        self.map.labels(CAPTIONS, [Label(at, name, down=20) for at, name in zip(marks, names, strict=False)])
        self.map.lines(ARM, [] if self._lay.disabled else self._preview())
        self.map.cover(picture.preview, self._on_screen(((0, 0), picture.size)), but=(HANDLE, CAPTIONS, ARM))

    def _preview(self) -> list[Line]:
        """Where the map's edge or its hexes would lie, so that a wrong size or label shows at once."""
        with suppress(InputError):
            field, projection = self._placement()
            grid, (width, height) = field.grid, field.grid.size
            lines = np.array([[(0, 0), (width, 0), (width, height), (0, height), (0, 0)]], dtype=float)
            if isinstance(grid, HexGrid) and len(grid.cells) <= _MOST_HEXES_PREVIEWED:
                lines = grid.corners(np.arange(len(grid.cells)))[:, [0, 1, 2, 3, 4, 5, 0]]
            return [
                Line(line, palette.PURPLE, 1)
                for line in self._on_screen(pictures.projected(projection, lines))
            ]
        return []

    def tapped(self, point: Point) -> None:
        """Once all are made, a tap moves the nearest mark."""
        if not self._is_marking:
            return
        pixel, wanted = self._pixel_at(point), len(self._names())
        self._marks.points = self._marks.points[:wanted]
        if len(self._marks.points) < wanted:
            self._marks.points += (pixel,)
        elif move := self._marks.grabbed(pixel, np.inf):
            move(pixel)

    def grabbed(self, point: Point) -> Drag | None:
        if not self._is_marking:
            return super().grabbed(point)
        move = self._marks.grabbed(self._pixel_at(point), 2 * self.map.fine_reach / self._frame[1])
        return move and (lambda to: move(self._pixel_at(to)))
