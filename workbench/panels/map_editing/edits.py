"""Changes to a battlefield in a game's own terms. Each checks what it is given, and returns a new one."""

import math
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count, pairwise
from numbers import Real
from typing import Any

import shapely

from workbench.battlefield import (
    Area,
    Battlefield,
    Cell,
    Feature,
    Grid,
    HexGrid,
    Marker,
    Place,
    Point,
    Scale,
    Table,
    Unit,
    cells_along,
)
from workbench.battlefield.outlines import Outline, on_the_map, rectangle, rounded
from workbench.board.pieces import Pieces
from workbench.board.scene import Scene
from workbench.board.traits import declared_traits
from workbench.engine import Length, Ruleset
from workbench.engine.errors import InputError, WorkbenchError
from workbench.engine.names import folded, in_words, match
from workbench.engine.writing.kinds import Amount, Choice, Kind, Switch, Text, plain

# Cells' labels; or a rectangle's two corners, or its left, top, right and bottom; or a polygon's corners.
Region = str | Iterable[Cell] | Iterable[Point] | Iterable[float] | shapely.Polygon

_INCHES = Scale()
GRIDS = TABLE, FLAT, POINTY = "table", "flat hexes", "pointy hexes"
SHIFTS = Choice(("even", "odd"))
LEVELS = Amount(float, 0, 1e4, (0, 6), 0.5)
RADIUS = Amount(float, 0, 1e4)
MARKER_FIELDS = ("kind", "at", "radius", "side", "hidden")
UNIT_FIELDS: dict[str, Kind] = {
    "name": Text(),
    "side": Text(),
    "kind": Text(),
    "facing": Amount(float, -360, 360, (0, 360), 5, "°"),
    "level": Amount(float, 0, 1e4, (0, 6), 1),
    "hidden": Switch(),
}


@dataclass(frozen=True)
class Extent(Amount):
    """So many of a map's units; or a real length, such as "6 ft", since that is how a table is known."""

    scale: Scale = _INCHES

    def convert(self, value: Any, name: str, rules: Ruleset | None) -> Any:
        with suppress(WorkbenchError):
            length = Length.parse(value) if isinstance(value, str) else value
            value = round(self.scale.to_units(length), 2) if isinstance(length, Length) else value
        return super().convert(value, name, rules)


def sides_of(field: Battlefield) -> tuple[str, ...]:
    """The map's sides, made up to two."""
    return (*field.sides, *(side for side in ("Blue", "Red") if side not in field.sides))[
        : max(len(field.sides), 2)
    ]


class Edits:
    def __init__(self, pieces: Pieces) -> None:
        self.pieces = pieces

    def new_map(
        self,
        width: float | str,
        height: float | str,
        like: Battlefield | None = None,
        grid: str | None = None,
        shifted: str | None = None,
    ) -> Battlefield:
        model = like or self.pieces.battlefield()
        kind = Choice(GRIDS).read(grid or grid_name(model.grid), "grid")
        extent = Extent(float, scale=model.scale) if kind == TABLE else Amount(int)
        across, down = (extent.read(n, "A map's size") for n in (width, height))
        made: HexGrid | Table
        if kind == TABLE:
            if shifted is not None:
                raise InputError("Only hexes are shifted: give grid='flat hexes' or 'pointy hexes' too.")
            made = Table(across, down, model.grid.spacing)
        else:
            usual = model.grid.shifted if isinstance(model.grid, HexGrid) else "even"
            made = HexGrid.laid_out(across, down, kind == POINTY, SHIFTS.read(shifted or usual, "shifted"))
        return Battlefield(made, model.scale, open_ground=model.open_ground, tray=model.tray)

    def add_unit(self, field: Battlefield, kind: str, at: Place, changes: Mapping[str, Any]) -> Battlefield:
        kind, changes = match("kind of unit", kind, self.pieces.unit_kinds()), dict(changes)
        side = _side(field, changes.pop("side", sides_of(field)[0]))
        taken = {unit.name for unit in (*field.units, *field.tray)}
        # With the side in it, a number that is skipped tells nothing of the enemy's hidden units.
        names = (f"{side} {in_words(kind)} {number}" for number in count(1))
        name = (
            Text().read(changes.pop("name"), "name")
            if "name" in changes
            else next(each for each in names if each not in taken)
        )
        if not field.grid.contains(point := field.point(at)):
            raise InputError(f"{point} is off the map.")
        unit = replace(self.pieces.make_unit(kind, name, side, point), facing=field.grid.snap_facing(0))
        return self.change_unit(field.add_unit(unit), name, changes)

    def change_unit(self, field: Battlefield, name: str, changes: Mapping[str, Any]) -> Battlefield:
        old = unit = field.unit(name)
        if "kind" in changes:
            unit = self._as_kind(old, changes["kind"])
        traits = self.pieces.traits(unit) if changes.keys() - UNIT_FIELDS.keys() else {}
        for given, value in changes.items():
            key = match(f"trait of {old.name}:", given, [*UNIT_FIELDS, *traits])
            if key not in UNIT_FIELDS:
                value = plain(traits[key].parameter.kind.read(value, key, self.pieces.rules))
                unit = replace(unit, traits=(*unit.traits, (key, value)))
            elif key != "kind":
                read: Any = _side(field, value) if key == "side" else UNIT_FIELDS[key].read(value, key)
                unit = replace(unit, **{key: read})
        if traits or "kind" in changes:
            Scene(self.pieces.rules, field).check_unit(unit)
        return replace(field, units=tuple(unit if each is old else each for each in field.units))

    def _as_kind(self, unit: Unit, kind: str) -> Unit:
        """The unit as another kind, with those of its traits that still apply."""
        kind = match("kind of unit", kind, self.pieces.unit_kinds())
        if kind == unit.kind:
            return unit
        made = self.pieces.make_unit(kind, unit.name, unit.side, unit.at)
        apply = self.pieces.traits(made)
        kept = (*made.traits, *(trait for trait in unit.traits if trait[0] in apply))
        return replace(unit, kind=made.kind, symbol=made.symbol, base=made.base, traits=kept)

    def changed_marker(self, field: Battlefield, marker: Marker, changes: Mapping[str, Any]) -> Marker:
        """Another kind starts from its own usual size and options."""
        if "kind" in changes and (kind := self.pieces.marker_kind(changes["kind"])).name != marker.kind:
            marker = replace(marker, kind=kind.name, radius=kind.radius, options=())
        options = declared_traits(self.pieces.marker_kind(marker.kind).options)
        for given, value in changes.items():
            key = match(f"option of the {marker.kind}:", given, [*MARKER_FIELDS, *options])
            if key == "at":
                marker = replace(marker, at=field.snap(value))
            elif key == "radius":
                marker = replace(marker, radius=RADIUS.read(value, key))
            elif key == "side":
                marker = replace(marker, side=_side(field, value) if value else "")
            elif key == "hidden":
                marker = replace(marker, hidden=Switch().read(value, key))
            elif key != "kind":
                read = plain(options[key].parameter.kind.read(value, key, self.pieces.rules))
                marker = replace(marker, options=(*marker.options, (key, read)))
        return marker

    def paint(
        self,
        field: Battlefield,
        where: Region,
        terrain: str | None,
        height: float | None = None,
        elevation: float | None = None,
        smooth: bool = False,
    ) -> Battlefield:
        if terrain is None and (elevation is None or height is not None):
            raise InputError("Give a terrain to paint, or an elevation alone.")
        kind = "" if terrain is None else self._terrain(field, terrain)
        if height is None:
            height = self.pieces.usual_height(kind) if kind else 0
        level = None if elevation is None else LEVELS.read(elevation, "elevation")
        height = LEVELS.read(height, "height")
        cells, outline = _region(field, where)
        if not outline:
            if smooth:
                raise InputError("Only an outline can be smoothed: give its corners, not cells.")
            return field.paint_terrain(cells, kind, elevation=level, height=height)
        parts = on_the_map(field.grid, rounded(outline) if smooth else outline)
        traced = (Area(kind, part, elevation=level, height=height) for part in parts)
        return replace(field, areas=(*field.areas, *traced))

    @staticmethod
    def outline_at(field: Battlefield, point: Point) -> Area | None:
        """The topmost terrain there that was given by its corners."""
        traced = (area for area in reversed(field.areas) if area.polygon)
        return next(
            (area for area in traced if shapely.intersects_xy(shapely.Polygon(area.polygon), *point)), None
        )

    def _terrain(self, field: Battlefield, name: str) -> str:
        """The kind as this map already spells it, so that the legend lists it once."""
        kinds = self.pieces.terrain_kinds()
        kind = match("terrain", self.pieces.terrain_named(Text().read(name, "terrain")), kinds)
        if self.pieces.terrain_named(self.pieces.battlefield().open_ground) == kind:
            kind = self.pieces.battlefield().open_ground
        spelt = (field.open_ground, *(area.kind for area in field.areas))
        return next((each for each in spelt if folded(each) == folded(kind)), folded(kind))

    def follows_hexsides(self, field: Battlefield, kind: str) -> bool:
        return isinstance(field.grid, HexGrid) and kind in self.pieces.board.hexside_lines

    def add_line(self, field: Battlefield, kind: str, places: Iterable[Place]) -> Battlefield:
        kind = match("kind of line", kind, self.pieces.line_kinds())
        listed = places.split() if isinstance(places, str) else places if isinstance(places, Iterable) else []
        points, grid = [field.snap(place) for place in listed], field.grid
        if len(set(points)) < 2:
            raise InputError("A line needs two or more different places.")
        if self.follows_hexsides(field, kind):
            if len(points) != 2:
                raise InputError(f"A {kind} lies on a hexside: give the two hexes that share it.")
            points = list(grid.side(*map(grid.cell_at, points)))
        elif isinstance(grid, HexGrid):
            legs = (_hexes_between(grid, *ends)[1:] for ends in pairwise(points))
            points = [points[0], *(grid.centre(cell) for leg in legs for cell in leg)]
        line = Feature(kind, tuple(points), self.pieces.usual_height(kind))
        return field if line in field.features else field.add_terrain(line)


def _hexes_between(grid: HexGrid, start: Point, end: Point) -> list[Cell]:
    """Without those whose corners the line only clips, which would make a road zigzag."""
    cells: list[Cell] = []
    for cell in cells_along(grid, [start, end]):
        while len(cells) > 1 and cell in grid.neighbours(cells[-2]):
            cells.pop()
        cells.append(cell)
    return cells


def with_strength(field: Battlefield, strength: float) -> Battlefield:
    if field.photo is None:
        raise InputError("The map has no photo.")
    return replace(field, photo=replace(field.photo, strength=Amount(float, 0, 1).read(strength, "strength")))


def grid_name(grid: Grid) -> str:
    return (POINTY if grid.pointy else FLAT) if isinstance(grid, HexGrid) else TABLE


def _region(field: Battlefield, where: Region) -> tuple[list[Cell], Outline]:
    """The cells, or else the outline."""
    if isinstance(where, shapely.Polygon):
        if where.interiors:
            raise InputError(
                "An outline cannot have holes. Paint it whole, then paint open ground over them."
            )
        where = shapely.get_coordinates(where)[:-1].tolist()
    items: list[Any] = where.split() if isinstance(where, str) else [where]
    if isinstance(where, Iterable) and not isinstance(where, str):
        items = list(where)
    if all(isinstance(item, str) for item in items):
        return items, ()
    if len(items) == 4 and all(isinstance(item, Real) for item in items):
        items = [items[:2], items[2:]]
    if len(items) < 2 or any(isinstance(item, str | Real) for item in items):
        raise InputError(
            "Give cells by their labels, such as '0305 0306'; a rectangle by two opposite corners, such as "
            f"[(2, 3), (8, 6)]; or a polygon by three or more; not {where!r:.60}."
        )
    corners = tuple(map(field.point, items))
    return [], rectangle(*corners) if len(corners) == 2 else corners


def renamed_units(before: Sequence[Unit], after: Sequence[Unit]) -> dict[str, str]:
    pairs = zip(before, after, strict=True) if len(before) == len(after) else ()
    return {old.name: new.name for old, new in pairs if old.name != new.name and old.at == new.at}


def marker_near(field: Battlefield, point: Point, reach: float, *, by_middle: bool = False) -> Marker | None:
    """Of those that cover the point, or whose middle is within reach, the nearest and then the smallest."""
    near = [
        marker
        for marker in reversed(field.markers)
        if math.dist(marker.at, point) <= (reach if by_middle else max(reach, marker.radius))
    ]
    return min(near, key=lambda marker: (math.dist(marker.at, point), marker.radius), default=None)


def line_near(field: Battlefield, point: Point, reach: float, kind: str = "") -> Feature | None:
    lines = zip(field.features, field.ground.lines, strict=True)
    apart = {
        each: shapely.distance(line, shapely.Point(point)) for each, line in lines if kind in ("", each.kind)
    }
    return min((each for each in apart if apart[each] <= reach), key=apart.__getitem__, default=None)


def without_line(field: Battlefield, line: Feature) -> Battlefield:
    return replace(field, features=tuple(each for each in field.features if each != line))


def hexside_near(field: Battlefield, point: Point) -> list[Cell]:
    """The two hexes whose shared side is nearest."""
    cell, grid = field.cell(point), field.grid
    return [cell, *sorted(grid.neighbours(cell), key=lambda other: math.dist(grid.centre(other), point))[:1]]


def _side(field: Battlefield, name: object) -> str:
    """A side of the map's in any letter case, or else a new one."""
    text = Text().read(name, "side")
    return str(next((side for side in field.sides if folded(side) == folded(text)), text))
