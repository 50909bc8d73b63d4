"""Crews of Sappers, and the dice that they bring to a task."""

from typing import Annotated

from workbench.engine import STAND_IN, Input, Play, rule, setting, table

Squads = Annotated[int, Input("Engineer squads", 0, 60, usual=(0, 9))]
Vulcans = Annotated[int, Input("Vulcans", 0, 10, usual=(0, 2))]
Drones = Annotated[int, Input("Heavy Drones", 0, 40, usual=(0, 4))]
ArmsLost = Annotated[
    int, Input("Vulcan arms lost", 0, 20, usual=(0, 2), help="Arms shot off, over all the crew's Vulcans")
]

ARMS = 2
SAPPER_DICE = table(
    "sapper_dice",
    "The dice that each kind of Sapper rolls on an engineering task and on a Vulcan task.",
    source="14.02 and 14.03",
    topic="engineering",
)
DAMAGED_VULCAN = setting(
    "damaged_vulcan",
    ["by_arms", "no_penalty"],
    "Whether a Vulcan's dice fall with its arms. The draft gives figures for two arms only.",
    source="14.00",
    provenance=STAND_IN,
)


def working_arms(play: Play, vulcans: int, arms_lost: int) -> int:
    play.require(arms_lost <= ARMS * vulcans, "More arms are lost than the crew's Vulcans have.")
    return ARMS * vulcans - (arms_lost if arms_lost and play.setting(DAMAGED_VULCAN) == "by_arms" else 0)


@rule(
    source="14.00",
    topic="engineering",
    example={"squads": 2, "vulcans": 1, "drones": 1},
    notes=[
        "A Vulcan that loses an arm {damaged_vulcan: loses that arm's share of its dice | keeps all its "
        "dice}.",
        "Drones are taken to have engineers or a Vulcan to direct them.",
    ],
)
def squad_equivalents(
    play: Play, squads: Squads = 0, vulcans: Vulcans = 0, drones: Drones = 0, arms_lost: ArmsLost = 0
) -> int:
    """On an engineering task a squad rolls {sapper_dice[engineer squad][engineering_task]: die | dice}, a
    Heavy Drone {sapper_dice[Heavy Drone][engineering_task]} and a whole Vulcan
    {sapper_dice[Vulcan][engineering_task]}. That is also what each is worth in squads.
    """
    dice = play.table(SAPPER_DICE)
    terms: dict[str, int] = {
        "Squads": squads * dice["engineer squad"].engineering_task,
        "Vulcans": working_arms(play, vulcans, arms_lost) * dice["Vulcan"].engineering_task // ARMS,
        "Drones": drones * dice["Heavy Drone"].engineering_task,
    }
    return play.add("Squad-equivalents", terms)
