"""Terrain: what it costs to cross, and how much it obscures."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Annotated

from workbench.engine import Input, Play, Row, rule, table


class Movement(StrEnum):
    """How a unit moves. Each is a column of `terrain_costs`."""

    INFANTRY = auto()
    WALK = auto()
    GROUND = auto()


TERRAIN_COSTS = table(
    "terrain_costs",
    "Movement Points to cross one MU, where that needs a Dangerous Terrain test, and Obscurement.",
    source="Terrain Costs",
    topic="core",
    notes=(
        "Rough includes rubble, and sand includes dust.",
        "A 30° slope adds to the terrain around it. Its row is damaged in our copy, and may be out of order.",
    ),
)

Terrain = Annotated[Row, Input("Terrain", table=TERRAIN_COSTS)]


@dataclass(frozen=True)
class MovementCost:
    points: int
    dangerous: bool

    def __str__(self) -> str:
        return f"{self.points} MP{', Dangerous Terrain' if self.dangerous else ''}"


@rule(source="Terrain Costs", topic="core", example={"terrain": "woods", "movement": "ground"})
def movement_cost(
    play: Play,
    terrain: Terrain,
    movement: Annotated[Movement, Input("Movement type")],
    slope: Annotated[bool, Input("On a 30° slope")] = False,
    amphibious: bool = False,
) -> MovementCost:
    """The Movement Points that one MU of terrain costs, and whether it calls for a Dangerous Terrain test.

    A slope with no other terrain counts as clear ground on a slope.
    """
    if terrain.surcharge:
        terrain, slope = play.row(TERRAIN_COSTS, "clear"), True
    play.require(amphibious or not terrain.amphibious_only, f"only Amphibious units may enter {terrain}.")
    climb = play.cell(TERRAIN_COSTS, "slope", movement) if slope else 0
    points = play.add("Movement Points", {"Terrain": terrain[movement], "Slope": climb})
    return MovementCost(points, terrain[f"{movement}_danger"])
