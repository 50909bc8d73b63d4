"""What blocks a line of sight."""

from typing import Annotated

from workbench.engine import BASE_GAME, STAND_IN, Input, Play, Row, Verdict, allowed, refused, rule, setting
from workbench.engine.wording import describe
from workbench.games.stargrunt.casualties import TERRAIN

Crossed = Annotated[Row, Input("Terrain", table=TERRAIN)]

EDGE_DEPTH = setting(
    "cover_edge_depth",
    1,
    "A unit within this many inches of the edge of a wood or a building sees out, and can be seen.",
    source="Line of sight",
    provenance=STAND_IN,
    high=12,
)


@rule(
    source="Line of sight", provenance=BASE_GAME, topic="detection", example={"crossed": ["scrub", "woods"]}
)
def line_of_sight(
    play: Play,
    crossed: Annotated[tuple[Crossed, ...], Input("Terrain between the units", 0, 20)] = (),
    higher_ground: Annotated[bool, Input("Higher ground between them")] = False,
) -> Verdict:
    """Higher ground blocks a line of sight, and so does terrain that the terrain table says does. Leave out
    {cover_edge_depth: inch | inches} at the edge of any cover that either unit stands in.
    """
    if higher_ground:
        return refused("higher ground blocks the line.")
    for terrain in crossed:
        if terrain.blocks_sight:
            return refused(f"the line is blocked by the {describe(terrain)}.")
    return allowed("the line is clear.")
