"""What each kind of terrain means for spotting, cover and fire."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from workbench.engine import BASE_GAME, Input, Play, Row, rule, table
from workbench.games.battlefront.cover import Cover
from workbench.games.battlefront.fire import Fuel
from workbench.games.battlefront.ladder import Concealment


class Density(StrEnum):
    OPEN = "open"
    SPARSE = "sparse"
    DENSE = "dense"


TERRAIN_CHART = table(
    "terrain_chart",
    "The concealment and cover of each kind of terrain, how it burns, and whether it is a line or an area.",
    source="9. Fire; 10. Improved Position Clarifications; 13. Lanes, Streets, Roads and Rubble",
    holds={"concealment": Density, "cover": Cover, "fuel": Fuel},
    notes=("The base game's terrain chart is not in the text, so much of this is a stand-in.",),
)


@dataclass(frozen=True)
class Shelter:
    concealment: Concealment
    cover: Cover

    def __str__(self) -> str:
        return f"concealment {self.concealment.replace('_', ' ')}, cover {self.cover}"


def concealment_in(terrain: Row, deep: bool) -> Concealment:
    density = terrain.concealment
    if density == Density.OPEN:
        return Concealment.OPEN
    return Concealment(f"{density}_{'deep' if deep and not terrain.linear else 'edge'}")


@rule(source="Terrain Chart", provenance=BASE_GAME, example={"terrain": "orchard", "deep": True})
def terrain_shelter(
    play: Play,
    terrain: Annotated[Row, Input("Terrain", table="terrain_chart")],
    deep: Annotated[bool, Input("Deep inside, not on the edge")] = False,
) -> Shelter:
    """Each kind of terrain gives a concealment against spotting, and a cover against fire. A unit is on its
    edge within {concealment_edge_depth} of the outside, and otherwise deep. A hedge or wall is all edge.
    """
    return Shelter(concealment_in(terrain, deep), terrain.cover)
