"""Who can be seen, past woods and from buildings."""

from typing import Annotated

from workbench.engine import BASE_GAME, Input, Play, Verdict, allowed, centimetres, refused, rule, setting
from workbench.games.epic_ogre.buildings import Level, OnLevel
from workbench.games.epic_ogre.units import Distance

_NO_WOODS = centimetres(0)

WOODS_SIGHT_DEPTH = setting(
    "woods_sight_depth",
    centimetres(2),
    "The greatest depth of woods that can be seen through.",
    source="Terrain",
    provenance=BASE_GAME,
)


@rule(source="Infantry in Buildings", example={"level": "top", "building_height": 6})
def sight_height(
    play: Play,
    level: OnLevel,
    building_height: Annotated[float, Input("Building's height", 0, 1000, usual=(0, 12))],
) -> float:
    """The height from which a stand in a building sees and is seen: that of the roof, or of the base."""
    return building_height if level == Level.TOP else 0.0


@rule(
    source="Terrain",
    provenance=BASE_GAME,
    example={"woods": 3},
    notes=["A hulk gives cover, and does not block sight.", "We add up all the woods on the line."],
)
def line_of_sight(
    play: Play,
    woods: Annotated[Distance, Input("Woods on the line", usual=(0, 6), step=0.5)] = _NO_WOODS,
    target_level: Annotated[Level, Input("Target's level")] = Level.GROUND,
    base_hidden: Annotated[bool, Input("A hill or building hides the ground there")] = False,
    roof_hidden: Annotated[bool, Input("It hides the roof too")] = False,
) -> Verdict:
    """A target can be seen through at most {woods_sight_depth} of woods. The line must reach its own level:
    the ground, or the roof.
    """
    if roof_hidden or (base_hidden and target_level == Level.GROUND):
        return refused("A hill or a building is in the way.")
    depth = play.setting(WOODS_SIGHT_DEPTH)
    if woods > depth:
        return refused(f"The line crosses {woods} of woods, and sight ends after {depth}.")
    return allowed(f"The line crosses only {woods} of woods." if woods else "The line is clear.")
