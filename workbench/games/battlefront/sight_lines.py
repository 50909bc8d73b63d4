"""What the terrain on a line of sight does. The base game's rules for this are not in the text."""

from typing import Annotated

from workbench.engine import BASE_GAME, STAND_IN, Input, Play, Row, inches, rule, setting
from workbench.games.battlefront.ladder import Concealment, best_concealment
from workbench.games.battlefront.terrain import TERRAIN_CHART, Density, concealment_in

EDGE_DEPTH = setting(
    "concealment_edge_depth",
    inches(1),
    "A unit this near the edge of an area, or this near a hedge or wall, is on its edge and sees out.",
    source="Spotting",
    provenance=STAND_IN,
)
DENSE_HEDGE_BLOCKS = setting(
    "dense_hedge_blocks_sight",
    True,
    "Whether a dense hedge or wall blocks sight when neither unit lines it.",
    source="Spotting",
    provenance=STAND_IN,
)
BEST_ON_LINE = setting(
    "best_concealment_on_line",
    True,
    "Whether terrain on the way to a target conceals it too, and not only where it stands.",
    source="Spotting",
    provenance=STAND_IN,
)


@rule(
    source="Spotting",
    provenance=BASE_GAME,
    notes=["The kinds of concealment are the base game's. How a line gathers them is a stand-in."],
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
    """A target has the concealment of its own ground, or of a hedge or wall that it lines. Other terrain on
    the line {best_concealment_on_line: counts too, a hedge as an edge and an area as deep | does not conceal
    it}. A dense hedge that neither unit lines {dense_hedge_blocks_sight: blocks | does not block} sight.
    """
    if across is Density.DENSE and play.setting(DENSE_HEDGE_BLOCKS):
        return None
    found = [concealment_in(terrain, deep=False)]
    on_the_way = ((across, "edge"), (through, "deep")) if play.setting(BEST_ON_LINE) else ()
    for density, depth in ((lining, "edge"), *on_the_way):
        if density is not Density.OPEN:
            found.append(Concealment(f"{density}_{depth}"))
    return best_concealment(*found)
