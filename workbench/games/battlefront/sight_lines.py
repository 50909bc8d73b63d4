"""What the terrain on a line of sight does. The base game's rules for this are not in the text."""

from typing import Annotated

from workbench.engine import STAND_IN, Input, Play, Row, inches, rule, setting
from workbench.games.battlefront.ladder import Concealment
from workbench.games.battlefront.terrain import TERRAIN_CHART, Density, concealment_in

EDGE_DEPTH = setting(
    "concealment_edge_depth",
    inches(1),
    "A unit this near the edge of an area, or this near a hedge or wall, is on its edge and sees out.",
    source="Spotting",
    provenance=STAND_IN,
)


@rule(
    source="Spotting",
    provenance=STAND_IN,
    example={"terrain": "orchard", "through": "sparse"},
    topic="spotting",
)
def concealment_on_line(
    play: Play,
    terrain: Annotated[Row, Input("The target stands in", table=TERRAIN_CHART)],
    lining: Annotated[Density, Input("Hedge or wall just before the target")] = Density.OPEN,
    through: Annotated[Density, Input("Area crossed, beyond each unit's edge")] = Density.OPEN,
    across: Annotated[Density, Input("Hedge or wall crossed, away from both")] = Density.OPEN,
) -> Concealment | None:
    """A target has the best concealment on the line; none means that sight is blocked.

    A hedge counts as an edge, and an area on the way as deep. Dense hedges block, unless a unit lines them.
    """
    if across is Density.DENSE:
        return None
    found = [concealment_in(terrain, deep=False)]
    for density, depth in ((lining, "edge"), (across, "edge"), (through, "deep")):
        if density is not Density.OPEN:
            found.append(Concealment(f"{density}_{depth}"))
    return max(found, key=list(Concealment).index)
