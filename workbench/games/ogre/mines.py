"""Mines."""

from typing import Annotated

from workbench.engine import Input, Play, Worked, rule, setting

Squads = Annotated[int, Input("Engineer squads", 0, 60, usual=(0, 9))]
Vulcans = Annotated[int, Input("Vulcans", 0, 10, usual=(0, 2))]

VULCAN_SEARCH_DICE = setting(
    "detection_vulcan_dice",
    2,
    "Dice that a Vulcan rolls to search: two by the search rule, though other tasks give it four.",
    source="14.02.3",
    high=12,
)


@rule(
    source="14.02.3",
    example={"hexes": 3, "squads": 1},
    notes=[
        "Searching all six neighbors is allowed, but no die can beat 6.",
        "Squads searching the same hexes pool their dice, as on any other task.",
    ],
    worked=[Worked("One squad searches three hexes", {"hexes": 3}, dice=[4], gives=True)],
)
def detect_mines(
    play: Play,
    hexes: Annotated[int, Input("Neighboring hexes searched", 1, 6)],
    squads: Squads = 1,
    vulcans: Vulcans = 0,
) -> bool:
    """Find every mine in some neighboring hexes, if any die beats the number of hexes searched.

    A squad rolls one die and a Vulcan two. Heavy Drones cannot help.
    """
    play.require(squads or vulcans, "A search needs an engineer squad or a Vulcan.")
    dice = play.add("Dice", {"Squads": squads, "Vulcans": vulcans * play.setting(VULCAN_SEARCH_DICE)})
    return play.hits(dice, 6, at_least=hexes + 1, why="Search") > 0
