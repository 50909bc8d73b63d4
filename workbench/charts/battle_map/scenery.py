"""A battlefield as rows for the map's layers."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from workbench.battlefield import Battlefield, Grid, HexGrid, Marker, Minefield, Point, Scale, Terrain, Unit
from workbench.battlefield.ground import polygons_of
from workbench.battlefield.types import MOST_UNITS
from workbench.charts import palette
from workbench.charts.battle_map import styles
from workbench.charts.battle_map.labelling import Name, initials
from workbench.charts.battle_map.layers import Key, Row, area_row, line_row, shortened
from workbench.charts.battle_map.symbols import side_colours, side_shape
from workbench.engine.names import in_words

MOST_HEIGHT = 460
# The kernel cannot know the page's width, so sizes are chosen for a map about this wide.
_USUAL_WIDTH = 680
_TOOLBAR, _SCALE_BAR = 34, 26
_MOST_NAMED = 40
_MOST_CONTOURS = 12
_BURNT_OUT = "#45413c"


class Drawing(NamedTuple):
    """Rows by layer name, and the legend's entries for them."""

    rows: dict[str, list[Row]]
    keys: list[Key]


def pixel(grid: Grid) -> float:
    """About how many map units one pixel covers before any zoom."""
    width, height = grid.size
    return max(width / _USUAL_WIDTH, height / (MOST_HEIGHT - 40))


def proportions(grid: Grid, tray_depth: float = 0) -> float:
    """The figure's width over its height, when the map fills it."""
    width, height = (extent / pixel(grid) for extent in grid.size)
    return round((width + _TOOLBAR) / (height + max(_SCALE_BAR, tray_depth / pixel(grid)) + 4), 3)


def counter_size(grid: Grid) -> float:
    return min(max(0.68 / pixel(grid), 17), 28) if isinstance(grid, HexGrid) else 21


def _is_roomy(grid: Grid) -> bool:
    return grid.spacing / pixel(grid) >= 5


def _filled(fill: styles.Fill) -> Row:
    return {"colour": fill.colour, "edge": fill.edge, "pattern": fill.pattern}


def draw_ground(field: Battlefield) -> Drawing:
    grid = field.grid
    board = (
        grid.region(grid.cells)
        if _is_roomy(grid) and isinstance(grid, HexGrid)
        else shapely.box(0, 0, *grid.size)
    )
    patches = {terrain: shape & board for terrain, shape in field.ground.patches.items()}
    patches = {terrain: shape for terrain, shape in patches.items() if shape.area}
    kinds = dict.fromkeys([field.open_ground, *(terrain.kind for terrain in patches)])
    fills = {kind: _filled(styles.fill_of(kind)) for kind in kinds}
    strokes = {feature.kind: styles.stroke_of(feature.kind)._asdict() for feature in field.features}
    features = [line_row(feature.points, **strokes[feature.kind]) for feature in field.features]
    contours, heights, height_keys = _contours(patches)
    shadows, storeys, tall_keys = _tall_buildings(patches, pixel(grid))
    bar, caption = _scale_bar(field)
    width, height = grid.size
    rows = {
        "extent": [line_row([(0, 0), (width, height + _SCALE_BAR * pixel(grid))], alpha=0)],
        "board": [area_row(board, **fills[field.open_ground] | {"edge": "#8f8a70", "width": 1.5})],
        "terrain": [area_row(shape, **fills[t.kind], hover=_described(t)) for t, shape in patches.items()],
        "contours": contours + shadows,
        "grid": [line_row(line, colour="#5c5738", alpha=alpha) for line, alpha in _grid_lines(grid)] + bar,
        "streams": [row for row in features if row["colour"] == styles.STREAM],
        "features": [row for row in features if row["colour"] != styles.STREAM],
        "lettering": [*_hex_labels(grid), *heights, *storeys, caption],
    }
    keys = [Key(in_words(kind), "areas", look) for kind, look in fills.items()]
    keys += tall_keys + height_keys
    return Drawing(rows, keys + [Key(in_words(kind), "lines", look) for kind, look in strokes.items()])


def _described(terrain: Terrain) -> str:
    level = f", on level {terrain.elevation:g}" * bool(terrain.elevation)
    return in_words(terrain.kind) + f", height {terrain.height:g}" * bool(terrain.height) + level


def _contours(patches: dict[Terrain, BaseGeometry]) -> tuple[list[Row], list[Row], list[Key]]:
    """A tint for each level, so that higher ground is darker, and a spot height on each rise."""
    levels = sorted({terrain.elevation for terrain in patches} - {0})
    levels = levels[:: len(levels) // (_MOST_CONTOURS + 1) + 1]
    look = {"colour": "#b07a2e", "alpha": min(0.22, 0.7 / max(len(levels), 1)), "edge": styles.CONTOUR}
    rises = [shapely.union_all([s for t, s in patches.items() if t.elevation >= level]) for level in levels]
    spots = []
    for number, (level, rise) in enumerate(zip(levels, rises, strict=True)):
        for part in polygons_of(shapely.difference(rise, shapely.union_all(rises[number + 1 :]))):
            x, y = shapely.get_coordinates(shapely.maximum_inscribed_circle(part))[0].tolist()
            spots.append({"x": x, "y": y, "text": f"▲{level:g}", "colour": "#63421a", "backing": 0.75})
    keys = [Key("High ground ▲", "areas", look | {"alpha": 0.4})] if levels else []
    return (
        [area_row(rise, **look, width=1.3) for rise in rises],
        spots if len(spots) <= _MOST_NAMED else [],
        keys,
    )


def _tall_buildings(
    patches: dict[Terrain, BaseGeometry], dot: float
) -> tuple[list[Row], list[Row], list[Key]]:
    """A building above one level casts a shadow that grows with it, and bears its height."""
    tall = {
        t: s for t, s in patches.items() if t.height > 1 and styles.fill_of(t.kind).pattern in styles.BUILT
    }
    look = {"colour": palette.INK, "alpha": 0.55, "edge": None}
    shadows, figures = [], []
    for terrain, shape in tall.items():
        cast = min(terrain.height, 6) * 1.4 * dot
        shadows.append(area_row(translate(shape, cast, cast) - shape, **look))
        for x, y in shapely.get_coordinates(shapely.point_on_surface(polygons_of(shape))).tolist():
            figures.append({"x": x, "y": y, "text": f"↑{terrain.height:g}", "font": "10px", "backing": 0.75})
    keys = [Key("Tall building ↑", "areas", look)] if tall else []
    return shadows, figures if len(figures) <= _MOST_NAMED else [], keys


def _grid_lines(grid: Grid) -> Iterator[tuple[object, float]]:
    if not _is_roomy(grid):
        return
    if isinstance(grid, HexGrid):
        # Three sides of each hex; its neighbours and the board's edge supply the rest.
        yield from ((sides, 0.28) for sides in grid.corners(np.arange(len(grid.cells)))[:, :4])
        return
    (width, height), (columns, rows) = grid.size, grid.shape
    yield from (([(x, 0), (x, height)], 0.08) for x in np.arange(1, columns) * grid.spacing)
    yield from (([(0, y), (width, y)], 0.08) for y in np.arange(1, rows) * grid.spacing)


def _hex_labels(grid: Grid) -> list[Row]:
    if not isinstance(grid, HexGrid) or 1 / pixel(grid) < 28:
        return []
    return [
        {"x": x, "y": y - 0.33, "text": cell, "colour": "#57523899", "font": "8px"}
        for cell, (x, y) in zip(grid.cells, grid.centres.tolist(), strict=True)
    ]


def _scale_bar(field: Battlefield) -> tuple[list[Row], Row]:
    scale, (width, height), dot = field.scale, field.grid.size, pixel(field.grid)
    power = 10.0 ** math.floor(math.log10(width / 4))
    length = max(step * power for step in (1, 2, 5) if step * power <= width / 4 * 1.001)
    length = max(length, 1) if isinstance(field.grid, HexGrid) else length
    text = f"{length:g} {'hexes' if scale.unit == 'hex' and length != 1 else scale.unit}"
    if (real := str(scale.to_length(length))) != text:
        text += f" = {real}"
    if scale.ground:
        text += f" ({scale.ground * length} on the ground)"
    y = height + 16 * dot
    bar = line_row(
        [(0, y - 5 * dot), (0, y), (length, y), (length, y - 5 * dot)], colour=palette.ON_ANY_PAGE, width=2
    )
    caption = {"x": length + 6 * dot, "y": y - 2 * dot, "text": text, "colour": palette.ON_ANY_PAGE}
    return [bar], caption | {"align": "left", "font": "12px"}


def draw_mines(field: Battlefield) -> Drawing:
    kinds = dict.fromkeys(mines.kind for mines in field.minefields)
    looks = {kind: _filled(styles.mine_fill(kind)) | {"alpha": 0.2, "width": 1.5} for kind in kinds}
    rows = [
        area_row(
            field.grid.region(mines.cells),
            **looks[mines.kind],
            dash="dashed" if mines.hidden else "solid",
            hover=_about_mines(mines),
        )
        for mines in field.minefields
        if mines.cells
    ]
    return Drawing({"minefields": rows}, [Key(_mines_named(k), "areas", look) for k, look in looks.items()])


def _mines_named(kind: str) -> str:
    names_itself = re.search("mine|road|wire|ditch|teeth|bridge|clear| ", kind.casefold())
    return in_words(kind) if names_itself else f"{in_words(kind)} mines"


def _about_mines(mines: Minefield) -> str:
    options = [
        in_words(name) + f": {value}" * (value is not True)
        for name, value in mines.options
        if value not in (False, "", "none")
    ]
    return " · ".join(filter(None, [_mines_named(mines.kind), mines.side, *options, "hidden" * mines.hidden]))


def draw_markers(field: Battlefield, looks: Mapping[str, str]) -> Drawing:
    """`looks` gives each kind's. Kinds that share one are told apart by their outlines and their names."""
    dashes, fills = ("solid", "dotted", "dotdash", "dashdot"), dict[str, Row]()
    for kind in dict.fromkeys(marker.kind for marker in field.markers):
        fill = _filled(styles.MARKER_FILLS.get(looks.get(kind, "")) or styles.fill_of(kind))
        alike = sum(other["colour"] == fill["colour"] for other in fills.values())
        fills[kind] = fill | {"alpha": 0.6, "width": 2, "dash": dashes[alike % len(dashes)]}
    least, table = 5 * pixel(field.grid), shapely.box(0, 0, *field.grid.size)
    rows = [
        area_row(
            shapely.Point(marker.at).buffer(max(marker.radius, least), quad_segs=12) & table,
            **fills[marker.kind] | ({"dash": "dashed"} if marker.hidden else {}),
            hover=_about_marker(marker, field.scale),
        )
        for marker in sorted(field.markers, key=lambda marker: -marker.radius)
    ]
    return Drawing(
        {"placed markers": rows}, [Key(in_words(kind), "areas", look) for kind, look in fills.items()]
    )


def _about_marker(marker: Marker, scale: Scale) -> str:
    options = [in_words(name) + f": {value}" * (value is not True) for name, value in marker.options if value]
    radius = f"radius {marker.radius:g} {scale.unit}"
    return " · ".join(
        filter(None, [in_words(marker.kind), radius, marker.side, *options, "hidden" * marker.hidden])
    )


def unit_names(field: Battlefield) -> list[Name]:
    """A stack has one label, which never passes for that of its top unit alone."""
    stacks: dict[Point, list[Unit]] = {}
    for unit in reversed(field.units):
        stacks.setdefault(unit.at, []).append(unit)
    names = []
    for at, stack in stacks.items() if len(stacks) <= _MOST_NAMED else ():
        whole = "\n".join(shortened(_own_name(unit), 16) + " (hidden)" * unit.hidden for unit in stack)
        short = initials(_own_name(stack[0])) if len(stack) == 1 else f"{len(stack)} units"
        number = re.findall(r"(?<=\D)\d+$", short)
        names.append(Name(at, [whole, short, *number] if len(stack) <= 3 else [short], stack[0].facing))
    return names[::-1]


def _own_name(unit: Unit) -> str:
    """Such as "GEV 2" for "Red GEV 2", since the counter shows its side."""
    rest = unit.name.removeprefix(f"{unit.side} ")
    return rest if " " in rest.strip() else unit.name


def _about_unit(unit: Unit) -> str:
    kind, level = in_words(unit.kind or unit.symbol), f"level {unit.level:g}" * bool(unit.level)
    facts = [unit.name, kind, unit.side, f"facing {unit.facing:.0f}°", level, "hidden" * unit.hidden]
    return " · ".join(filter(None, facts))


@lru_cache(maxsize=MOST_UNITS)
def _base_row(unit: Unit, scale: Scale, colour: str) -> Row:
    return area_row(unit.footprint(scale), colour=colour, edge=colour, alpha=0.3)


def _is_wrecked(unit: Unit) -> bool:
    words = f"{unit.kind} {unit.trait('state', '')}".casefold()
    return "wreck" in words or "hulk" in words


def draw_units(field: Battlefield) -> Drawing:
    size, dot = counter_size(field.grid), pixel(field.grid)
    colours = side_colours(field.sides)
    looks = {side: {"marker": side_shape(n), "colour": colours[n]} for n, side in enumerate(field.sides)}
    on_top = {unit.at: unit for unit in field.units}
    stacked: Counter[tuple[float, float]] = Counter()
    counters, bases = [], []
    for unit in field.units:
        look, below = looks[unit.side], stacked[unit.at]
        stacked[unit.at] += 1
        # Symbols are drawn after all the counters, so a covered counter's would show through.
        symbol = f"@{unit.symbol}" if on_top[unit.at] is unit else "dash"
        if _is_wrecked(unit):
            look, symbol = look | {"colour": _BURNT_OUT}, "@wreck"
        shift = 4 * dot * min(below, 3)
        counters.append(
            look
            | {
                "x": unit.at[0] + shift,
                "y": unit.at[1] - shift,
                "name": unit.name,
                "symbol": symbol,
            }
            | {
                "size": size * (1 if look["marker"] == "square" else 1.12),
                "angle": -math.radians(unit.facing),
            }
            | {"alpha": 0.7 if unit.hidden else 1, "hover": _about_unit(unit)}
        )
        widest = field.scale.to_units(max(unit.base.width, unit.base.depth or unit.base.width))
        if widest > 0.8 * size * dot and not (isinstance(field.grid, HexGrid) and widest <= 1):
            bases.append(_base_row(unit, field.scale, look["colour"]))
    shown = {unit.side for unit in field.units}
    return Drawing(
        {"bases": bases, "units": counters},
        [Key(side, "markers", look) for side, look in looks.items() if side in shown]
        + [Key("Wreck", "markers", {"marker": "square_x", "colour": _BURNT_OUT})]
        * any(map(_is_wrecked, field.units)),
    )
