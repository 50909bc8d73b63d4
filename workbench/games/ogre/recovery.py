"""Getting stuck, disabled and broken-down units going again."""

from typing import Annotated, NamedTuple

from workbench.engine import BASE_GAME, STAND_IN, Input, Play, Worked, rule, setting, table
from workbench.games.ogre.combat import DIE
from workbench.games.ogre.crews import ArmsLost, Drones, Squads, Vulcans, squad_equivalents
from workbench.games.ogre.movement import Guide, swamp_entry
from workbench.games.ogre.treads import TreadsLeft, ogre_move
from workbench.games.ogre.units import OGRE_SHEETS, UnitOrOgre, is_infantry
from workbench.games.ogre.vulcan_tasks import VULCAN_TASK_TABLE, check_crew, vulcan_dice

Size = Annotated[int, Input("Size of the stuck unit", 1, 20, usual=(1, 9))]

STUCK_UNIT_DICE = setting(
    "stuck_unit_dice",
    ["one", "two"],
    "A Vulcan's dice to free a stuck unit: one by that task's rule, two by the rule for all Vulcan tasks.",
    source="14.03.1",
)
UNAIDED_PULL = setting(
    "unaided_pull_size",
    5,
    "The largest size that a Vulcan can free with no drone.",
    source="14.03.1",
    high=20,
)
RECOVERS_UP_TO = setting(
    "recovers_up_to",
    4,
    "The highest roll on which a unit disabled by terrain recovers unaided.",
    source="14.04.2",
    high=6,
)
TOWING = setting(
    "towing",
    False,
    "Whether a Vulcan may tow. The published rules allow it; the draft does not.",
    source="15.04.8",
    provenance=BASE_GAME,
)
HITCH_ON = setting(
    "hitch_on",
    2,
    "The least roll that hitches a vehicle for towing.",
    source="15.04.8",
    provenance=BASE_GAME,
    low=1,
    high=6,
)
HITCH_DICE = setting(
    "hitch_dice",
    ["vulcan_task", "one"],
    "Whether a hitch is rolled with the usual dice of a Vulcan task, or with one.",
    source="15.04.8",
    provenance=STAND_IN,
)
TOWING_PENALTIES = table(
    "towing_penalties",
    "The move that a Vulcan loses by the size of what it tows.",
    source="15.04.8",
    provenance=BASE_GAME,
)


@rule(
    source="14.03.1",
    example={"size": 7, "drones": 3},
    notes=["Count only Vulcans and drones that are not stuck themselves: a Vulcan cannot pull itself out."],
    worked=[
        Worked("A Mark III, with two drones", {"size": 7, "drones": 2}, dice=[6], gives=True),
        Worked("A Mark III, with four drones", {"size": 7, "drones": 4}, dice=[2, 5, 6], gives=True),
    ],
)
def free_stuck_unit(
    play: Play, size: Size, drones: Drones = 0, vulcans: Vulcans = 1, arms_lost: ArmsLost = 0
) -> bool:
    """A Vulcan pulls a unit out of a swamp on {vulcan_task_table[free stuck unit][target]} or more, with
    {stuck_unit_dice: one die | two dice}. It needs a drone for each size above {unaided_pull_size}, and each
    further drone adds {sapper_dice[Heavy Drone][vulcan_task]: die | dice}.
    """
    row = play.row(VULCAN_TASK_TABLE, "free stuck unit")
    check_crew(play, row.name, vulcans, drones, arms_lost)
    required = max(size - play.setting(UNAIDED_PULL), row.drones_required or 0)
    each = 1 if play.setting(STUCK_UNIT_DICE) == "one" else 2
    return (
        play.hits(vulcan_dice(play, vulcans, drones, required, arms_lost, each), DIE, row.target, "Pull") > 0
    )


@rule(
    source="14.03.1",
    example={"size": 3, "prepared": True},
    notes=[
        "The Vulcan starts beside the swamp. If it sticks, the unit is never freed.",
        "Its drones are taken to get in safely.",
    ],
)
def rescue_turns(
    play: Play,
    size: Size,
    drones: Drones = 0,
    prepared: Annotated[bool, Input("Prepare the way first")] = False,
    guide: Guide = None,
) -> int:
    """The turns that a Vulcan takes to free a stuck unit: any wait, the turn of entry, and then a pull each
    turn.
    """
    entry = play.run(swamp_entry, prepared, guide)
    return (
        entry.turns_waited
        + 1
        + play.tries(lambda: not entry.stuck and play.run(free_stuck_unit, size, drones), label="Pull")
    )


@rule(
    source="14.04.2",
    example={"squads": 1},
    notes=[
        "Help widens the range that recovers, as the example shows; it is not added to the die.",
        "14.04 bars engineers who assist from firing or working, but this section expressly lets them.",
    ],
    worked=[
        Worked("One squad helps", {"squads": 1}, dice=[5], gives=True),
        Worked("Two squads help", {"squads": 2}, gives=True),
        Worked("A drone helps", {"drones": 1}, gives=True),
    ],
)
def assisted_recovery(
    play: Play, squads: Squads = 0, vulcans: Vulcans = 0, drones: Drones = 0, arms_lost: ArmsLost = 0
) -> bool:
    """A unit disabled by terrain recovers on {recovers_up_to} or less, and on one more face for each
    squad-equivalent that helps.

    A squad helps one unit a turn. The helpers may still fire or work, but lose their move if the roll fails.
    """
    helpers = play.run(squad_equivalents, squads, vulcans, drones, arms_lost)
    highest = play.add("Recovers on up to", {"Unaided": play.setting(RECOVERS_UP_TO), "Helpers": helpers})
    recovered = highest >= DIE or play.d(DIE, "Recovery") <= highest
    if helpers and not recovered:
        play.note("The helpers lose their move.")
    return recovered


class Tow(NamedTuple):
    """`move` is the Vulcan's, with the vehicle if it is hitched."""

    allowed: bool
    hitched: bool
    move: int

    def __str__(self) -> str:
        if not self.allowed:
            return "no towing in these rules"
        return f"hitched, move {self.move}" if self.hitched else "not hitched yet"


@rule(
    source="15.04.8",
    provenance=BASE_GAME,
    example={"unit": "Mark III"},
    notes=[
        "Only the published edition has towing. It comes with the game, as a ready set of house rules.",
        "The hitch is rolled with {hitch_dice: the usual dice of a Vulcan task | one die}.",
    ],
)
def tow(
    play: Play,
    unit: Annotated[UnitOrOgre, Input("Vehicle towed")],
    drones: Drones = 0,
    treads: Annotated[TreadsLeft, Input("Vulcan's treads left")] = None,
    arms_lost: ArmsLost = 0,
) -> Tow:
    """Towing is {towing: allowed | not allowed} in these rules. Where it is, a Vulcan hitches one vehicle on
    {hitch_on} or more, and its move falls by {towing_penalties[5][move_lost]} for size 5 or less,
    {towing_penalties[7][move_lost]} for size 6 or 7, {towing_penalties[8][move_lost]} for size 8 and
    {towing_penalties[9][move_lost]} for size 9.
    """
    move = play.run(ogre_move, play.table(OGRE_SHEETS)["Vulcan"], treads)
    if not play.setting(TOWING):
        return Tow(False, False, move)
    play.require(not is_infantry(unit), "Infantry is carried, not towed.")
    pool = vulcan_dice(play, 1, drones, 0, arms_lost)
    dice = pool if play.setting(HITCH_DICE) == "vulcan_task" else 1
    if not play.hits(dice, DIE, play.setting(HITCH_ON), "Hitch"):
        return Tow(True, False, move)
    return Tow(True, True, max(move - play.row_up_to(TOWING_PENALTIES, unit.size).move_lost, 0))
