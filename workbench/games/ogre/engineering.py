"""Engineering tasks, which any Sapper may try."""

from enum import StrEnum
from typing import Annotated, Literal, NamedTuple

from workbench.engine import Input, Play, Worked, rule, setting, table
from workbench.engine.wording import counted
from workbench.games.ogre.combat import DIE
from workbench.games.ogre.crews import ArmsLost, Drones, Squads, Vulcans, squad_equivalents
from workbench.games.ogre.drones import check_channels
from workbench.games.ogre.terrain import CLEAR, Terrain
from workbench.games.ogre.units import UNIT_STATS

LevelingJob = Literal["bridge_stream", "repair_road", "build_ramp"]
TargetNumber = Annotated[int, Input("Number to roll", 1, 6)]
Trucks = Annotated[int, Input("Trucks", 0, 60, usual=(0, 9))]
CrewTrucks = Annotated[
    Trucks | None, Input("Supply trucks", help="Trucks and hovertrucks; one for each squad, if not given")
]


class Armament(StrEnum):
    """The weapons that an Ogre has left."""

    DISARMED = "disarmed"
    AP_ONLY = "ap_only"
    HEAVIER = "heavier"


WeaponsLeft = Annotated[Armament, Input("Ogre's weapons left")]
Mobile = Annotated[bool, Input("Ogre can still move")]

ENGINEERING_TASK_TABLE = table(
    "engineering_task_table",
    "The number that one die must reach on each engineering task.",
    source="Task Table 1",
    notes=("Detecting mines and digging entrenchments have no fixed number, but rules of their own.",),
)
WHO_FINISHES_OGRE = setting(
    "who_finishes_ogre",
    ["any_sapper", "engineers_only"],
    "Who may blow up an Ogre that can move but has no weapon. Read literally, the draft bars Vulcans and "
    "drones, so that an Ogre is safer for losing its last gun.",
    source="14.02.8",
)
FINISH_OGRE_DICE = setting(
    "finish_ogre_dice",
    ["pooled_on_entry", "one_die_next_turn"],
    "Whether a crew that climbs an Ogre rolls its usual dice at once, or one die after a turn in its hex.",
    source="14.02.8",
)
LEVELING_WITHOUT_TRUCK = setting(
    "leveling_without_truck",
    ["adds_no_die", "shares_a_truck"],
    "Whether a squad with no truck of its own can help to level terrain.",
    source="14.02.6",
)


def crew_dice(play: Play, squads: int, vulcans: int, drones: int, arms_lost: int) -> int:
    """Drones that no engineers direct take a channel each."""
    if not squads:
        check_channels(play, vulcans, drones)
    dice = play.run(squad_equivalents, squads, vulcans, drones, arms_lost)
    play.require(dice, "The crew needs an engineer squad, a Heavy Drone or a Vulcan with an arm.")
    return dice


@rule(
    source="14.02",
    example={"target": 6, "squads": 3},
    notes=["A Vulcan directs at most {vulcan_channels: drone | drones}, unless engineers are there."],
    worked=[
        Worked("Three squads at a stream", {"target": 6, "squads": 3}, dice=[2, 6, 3], gives=True),
        Worked("A drone at a stream", {"target": 6, "drones": 1}, dice=[5, 4], gives=False),
        Worked("A Vulcan at a stream", {"target": 6, "vulcans": 1}, dice=[1, 2, 3, 6], gives=True),
    ],
)
def engineering_task(
    play: Play,
    target: TargetNumber,
    squads: Squads = 0,
    vulcans: Vulcans = 0,
    drones: Drones = 0,
    arms_lost: ArmsLost = 0,
) -> bool:
    """Roll {sapper_dice[engineer squad][engineering_task]: die | dice} for each engineer squad,
    {sapper_dice[Heavy Drone][engineering_task]} for each Heavy Drone and
    {sapper_dice[Vulcan][engineering_task]} for each Vulcan. Any die that reaches the task's number succeeds.
    """
    return play.hits(crew_dice(play, squads, vulcans, drones, arms_lost), DIE, target, "Task") > 0


def attempt(play: Play, task: str, squads: int, vulcans: int, drones: int, arms_lost: int) -> bool:
    """One turn's try at a row of the task table."""
    target = play.cell(ENGINEERING_TASK_TABLE, task, "target")
    return play.run(engineering_task, target, squads, vulcans, drones, arms_lost)


class Supplies(NamedTuple):
    equipped_squads: int
    victory_points: int

    def __str__(self) -> str:
        return f"{counted(self.equipped_squads, 'squad')} equipped, for {self.victory_points} VP"


@rule(source="14.02.6", example={"squads": 3, "trucks": 1, "hovertrucks": 1})
def supply_trucks(
    play: Play,
    squads: Squads,
    trucks: Trucks = 0,
    hovertrucks: Annotated[Trucks, Input("Hovertrucks")] = 0,
    absent: Annotated[Trucks, Input("Of these, not there all turn")] = 0,
) -> Supplies:
    """To level terrain, a squad needs a truck ({unit_stats[Truck][victory_points]} VP) or a hovertruck
    ({unit_stats[Hovertruck][victory_points]} VP) in its hex for the whole turn.
    """
    play.require(absent <= trucks + hovertrucks, "More trucks are absent than were bought.")
    bought = {"Truck": trucks, "Hovertruck": hovertrucks}
    costs = {
        name: count * play.table(UNIT_STATS)[name].victory_points for name, count in bought.items() if count
    }
    return Supplies(min(squads, trucks + hovertrucks - absent), play.add("Cost", costs))


@rule(
    source="14.02.6",
    example={"squads": 3, "trucks": 2},
    notes=["Vulcans and drones carry their own gear."],
)
def level_terrain(
    play: Play,
    squads: Squads = 0,
    vulcans: Vulcans = 0,
    drones: Drones = 0,
    trucks: CrewTrucks = None,
    job: Annotated[LevelingJob, Input("Job")] = "bridge_stream",
    terrain: Terrain = CLEAR,
    arms_lost: ArmsLost = 0,
) -> bool:
    """Bridge a stream, mend a road that is cut at one spot, or build a ramp for GEVs, on
    {engineering_task_table[level terrain][target]} or more. {leveling_without_truck: Each squad needs its own
    supply truck | One supply truck serves all the squads}.
    """
    if job == "repair_road":
        play.require(not terrain.damaged, f"A road through {terrain} is past mending by this task.")
    if squads and trucks is not None:
        equipped = play.run(supply_trucks, squads, trucks).equipped_squads
        shared = 0 < equipped < squads and play.setting(LEVELING_WITHOUT_TRUCK) == "shares_a_truck"
        squads = squads if shared else equipped
        play.require(squads or vulcans or drones, "Each squad needs a supply truck.")
    return attempt(play, "level terrain", squads, vulcans, drones, arms_lost)


@rule(source="14.02.7", example={"squads": 2})
def grade_ridge(
    play: Play, squads: Squads = 0, vulcans: Vulcans = 0, drones: Drones = 0, arms_lost: ArmsLost = 0
) -> bool:
    """Blast a gap in one ridge hexside, on {engineering_task_table[grade ridge][target]} or more. Units then
    cross it as open ground.
    """
    return attempt(play, "grade ridge", squads, vulcans, drones, arms_lost)


@rule(
    source="14.02.8",
    topic="combat",
    example={"squads": 2},
    notes=[
        "The crew {finish_ogre_dice: rolls all its dice, on the turn that it enters the hex | rolls one "
        "die, after a turn in the hex}.",
        "An Ogre that can move but has no weapon may be finished by {who_finishes_ogre: any Sapper | "
        "engineers only}.",
    ],
)
def finish_ogre(
    play: Play,
    squads: Squads = 0,
    vulcans: Vulcans = 0,
    drones: Drones = 0,
    weapons: WeaponsLeft = Armament.DISARMED,
    mobile: Mobile = True,
    arms_lost: ArmsLost = 0,
    just_entered: Annotated[bool, Input("The crew entered its hex this turn")] = False,
) -> bool:
    """Engineers destroy an Ogre that has no weapons with a planted charge, on
    {engineering_task_table[finish Ogre][target]} or more. Vulcans and drones can brave AP guns too, and need
    {engineering_task_table[finish Ogre][target]} or more if the Ogre is immobile, or else
    {engineering_task_table[finish mobile Ogre by Vulcan][target]} or more.
    """
    play.require(weapons is not Armament.HEAVIER, "The Ogre still has a weapon heavier than an AP gun.")
    if weapons is Armament.AP_ONLY:
        play.require(vulcans or drones, "Engineers cannot climb an Ogre that has AP guns.")
        squads = 0
    elif mobile and (vulcans or drones) and play.setting(WHO_FINISHES_OGRE) == "engineers_only":
        play.require(squads, "Only engineers may finish an Ogre that is disarmed but can move.")
        vulcans = drones = arms_lost = 0
    evades = mobile and (vulcans or drones) and play.run(squad_equivalents, 0, vulcans, drones, arms_lost)
    if play.setting(FINISH_OGRE_DICE) == "one_die_next_turn":
        play.require(not just_entered, "The crew must begin the turn in the Ogre's hex.")
        crew_dice(play, squads, vulcans, drones, arms_lost)
        task = "finish mobile Ogre by Vulcan" if evades and not squads else "finish Ogre"
        return play.passes(DIE, play.cell(ENGINEERING_TASK_TABLE, task, "target"), "Task")
    if not evades:
        return attempt(play, "finish Ogre", squads, vulcans, drones, arms_lost)
    if squads and attempt(play, "finish Ogre", squads, 0, 0, 0):
        return True
    return attempt(play, "finish mobile Ogre by Vulcan", 0, vulcans, drones, arms_lost)
