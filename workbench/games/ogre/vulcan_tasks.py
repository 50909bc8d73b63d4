"""Vulcan tasks, which are too big for engineers."""

from typing import Annotated

from workbench.engine import Input, Play, named_row, rule, setting, table
from workbench.engine.wording import counted
from workbench.games.ogre.combat import DIE
from workbench.games.ogre.crews import ARMS, SAPPER_DICE, ArmsLost, Drones, Vulcans, working_arms
from workbench.games.ogre.drones import check_channels
from workbench.games.ogre.engineering import TargetNumber
from workbench.games.ogre.terrain import CLEAR, Terrain

DAMAGED_FOREST = named_row("damaged forest")

VULCAN_TASK_TABLE = table(
    "vulcan_task_table",
    "The drones that a Vulcan needs for each of its own tasks, and the number that one die must reach.",
    source="Task Table 2",
    topic="engineering",
    notes=(
        "The drones needed to free a stuck unit depend on its size.",
        "Drones alone is how many can try with no Vulcan, from the tasks' own sections. Blank means never.",
    ),
)
DRONE_ONLY_TASK_DICE = setting(
    "drone_only_task_dice",
    ["one_each", "as_a_vulcan"],
    "Whether the least crew of drones that can try a task alone rolls a drone's dice each, or a Vulcan's.",
    source="14.03",
)
SEVERAL_VULCANS = setting(
    "several_vulcans",
    ["each_rolls", "only_one"],
    "Whether each Vulcan on one Vulcan task adds its own dice. The draft speaks of only one.",
    source="14.03",
)


def vulcan_dice(
    play: Play, vulcans: int, drones: int, required: int, arms_lost: int, each: int | None = None
) -> int:
    """The pool for a Vulcan task. `each` replaces a Vulcan's usual dice."""
    play.require(drones >= required, f"This needs {counted(required, 'Heavy Drone')}, not {drones}.")
    check_channels(play, vulcans, drones)
    table = play.table(SAPPER_DICE)
    each = table["Vulcan"].vulcan_task if each is None else each
    arms = working_arms(play, vulcans, arms_lost)
    if arms > ARMS and play.setting(SEVERAL_VULCANS) == "only_one":
        arms = ARMS
    # Rounded up, so that a one-armed Vulcan keeps its only die.
    own = -(-arms * each // ARMS)
    play.require(own or not required, "This needs a Vulcan with an arm.")
    dice = play.add(
        "Dice", {"Vulcans": own, "Spare drones": (drones - required) * table["Heavy Drone"].vulcan_task}
    )
    play.require(dice, "The crew needs a Heavy Drone or a Vulcan with an arm.")
    return int(dice)


@rule(
    source="14.03",
    topic="engineering",
    example={"target": 6, "drones": 3, "required": 2},
    notes=[
        "A second Vulcan {several_vulcans: adds its own dice | adds nothing}.",
        "Where drones may try alone, {drone_only_task_dice: each rolls as usual | the least crew of them "
        "rolls as a Vulcan}.",
    ],
)
def vulcan_task(
    play: Play,
    target: TargetNumber,
    vulcans: Vulcans = 1,
    drones: Drones = 0,
    required: Annotated[Drones, Input("Drones that the task requires")] = 0,
    arms_lost: ArmsLost = 0,
) -> bool:
    """Roll {sapper_dice[Vulcan][vulcan_task]: die | dice} for the Vulcan, and
    {sapper_dice[Heavy Drone][vulcan_task]} for each drone beyond those that the task requires. One success is
    enough.
    """
    return play.hits(vulcan_dice(play, vulcans, drones, required, arms_lost), DIE, target, "Task") > 0


def check_crew(play: Play, task: str, vulcans: int, drones: int, arms_lost: int) -> int:
    """Refuse a crew with no working Vulcan, unless its drones are enough. Gives how many stand in for one."""
    if working_arms(play, vulcans, arms_lost):
        return 0
    least = play.table(VULCAN_TASK_TABLE).cell(task, "drones_alone")
    play.require(least is not None, "This needs a Vulcan with an arm.")
    play.require(drones >= least, f"This needs a Vulcan, or {counted(least, 'Heavy Drone')}.")
    return int(least)


def attempt_vulcan_task(play: Play, task: str, vulcans: int, drones: int, arms_lost: int) -> bool:
    """One turn's try at a row of the Vulcan task table."""
    row = play.row(VULCAN_TASK_TABLE, task)
    leaders = check_crew(play, task, vulcans, drones, arms_lost)
    if leaders and play.setting(DRONE_ONLY_TASK_DICE) == "as_a_vulcan":
        vulcans, drones, arms_lost = 1, drones - leaders, 0
    return play.run(
        vulcan_task, row.target, vulcans, drones, 0 if leaders else row.drones_required, arms_lost
    )


@rule(source="14.03.2", topic="engineering", example={"drones": 1})
def repair_rail(
    play: Play, vulcans: Vulcans = 1, drones: Drones = 0, terrain: Terrain = CLEAR, arms_lost: ArmsLost = 0
) -> bool:
    """A Vulcan, or {vulcan_task_table[repair rail][drones_alone]: drone | drones}, can mend a rail line that
    is cut at one spot, on {vulcan_task_table[repair rail][target]} or more.
    """
    play.require(not terrain.damaged, f"A rail line through {terrain} is past mending.")
    return attempt_vulcan_task(play, "repair rail", vulcans, drones, arms_lost)


@rule(source="14.03.3", topic="engineering", example={"drones": 1})
def clear_damaged_road(
    play: Play,
    vulcans: Vulcans = 1,
    drones: Drones = 0,
    terrain: Terrain = DAMAGED_FOREST,
    arms_lost: ArmsLost = 0,
) -> bool:
    """A Vulcan, or {vulcan_task_table[clear damaged road][drones_alone]: drone | drones}, can reopen a road
    through damaged terrain, but not rubble, on {vulcan_task_table[clear damaged road][target]} or more.
    """
    play.require(not terrain.rubbled, "A road through rubble is past clearing.")
    play.require(terrain.damaged, f"There is no damage to clear in {terrain} terrain.")
    return attempt_vulcan_task(play, "clear damaged road", vulcans, drones, arms_lost)
