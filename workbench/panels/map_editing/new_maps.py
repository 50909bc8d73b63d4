"""The controls that describe a new map, for each tool that can start one."""

from collections.abc import Iterator

from workbench.battlefield import Battlefield, HexGrid
from workbench.battlefield.grids import MOST_ACROSS
from workbench.engine.writing.compound_kinds import Parameter
from workbench.engine.writing.kinds import Amount, Choice
from workbench.panels.map_editing.edits import FLAT, GRIDS, POINTY, SHIFTS, TABLE, Extent, grid_name
from workbench.panels.map_editing.tools import Tool


def new_map_parameters(tool: Tool, group: str) -> Iterator[Parameter]:
    field, present = tool.field, grid_name(tool.field.grid)
    has_tables = TABLE in (present, grid_name(tool.edits.pieces.battlefield().grid))
    grids = GRIDS if has_tables else (FLAT, POINTY)
    yield (choice := Parameter("grid", Choice(grids), "Grid", default=present, group=group))
    if (grid := tool.value_of(choice)) == TABLE:
        size: Amount = Extent(float, 1, MOST_ACROSS, (1, 200), 1, field.scale.unit, field.scale)
    else:
        size = Amount(int, 1, MOST_ACROSS, (1, 60), unit="hexes")
        shifted = field.grid.shifted if isinstance(field.grid, HexGrid) else "even"
        label = "Indented rows" if grid == POINTY else "Lower columns"
        yield Parameter("shifted", SHIFTS, label, default=shifted, group=group)
    usual = field.grid.size if grid == present == TABLE else field.grid.shape
    help_ = "Or type a length, such as 6 ft or 120 cm." if grid == TABLE else ""
    for name, extent in zip(("width", "height"), usual, strict=True):
        yield Parameter(name, size, name.capitalize(), help_, max(extent, 1), group=group)


def new_map_from(tool: Tool) -> Battlefield:
    values = {each.name: tool.value_of(each) for each in new_map_parameters(tool, "")}
    return tool.edits.new_map(
        values["width"], values["height"], tool.field, values["grid"], values.get("shifted")
    )
