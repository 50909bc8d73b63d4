"""Planning a crew's work: what is legal, how likely it is, and how long it takes."""

from collections.abc import Callable
from enum import StrEnum
from fractions import Fraction
from typing import Annotated, Any, NamedTuple

from workbench.engine import Input, Play, Sheet, Verdict, allowed, refused, rule
from workbench.engine.errors import IllegalError
from workbench.engine.names import in_words
from workbench.engine.wording import Chance, percent
from workbench.games.ogre import engineering, mines, recovery, repair, vulcan_tasks
from workbench.games.ogre.crews import ArmsLost, Drones, Squads, Vulcans
from workbench.games.ogre.drones import VulcanDistance, check_channels, drone_supervision
from workbench.games.ogre.engineering import Armament, CrewTrucks, Mobile, WeaponsLeft
from workbench.games.ogre.entrenchments import dig_entrenchments
from workbench.games.ogre.repair import MAIN_BATTERY, Repair, Weapon
from workbench.games.ogre.revetments import REVETMENT_SIZES, build_revetment
from workbench.games.ogre.terrain import Terrain
from workbench.games.ogre.units import UnitOrOgre, is_infantry, is_sapper, is_vulcan


class Task(StrEnum):
    """The engineering tasks, and then the Vulcan tasks."""

    PLACE_MINE = "place_mine"
    DETECT_MINES = "detect_mines"
    DISARM_ENEMY_MINE = "disarm_enemy_mine"
    DIG_ENTRENCHMENTS = "dig_entrenchments"
    BRIDGE_STREAM = "bridge_stream"
    REPAIR_ROAD = "repair_road"
    BUILD_RAMP = "build_ramp"
    GRADE_RIDGE = "grade_ridge"
    FINISH_OGRE = "finish_ogre"
    FREE_STUCK_UNIT = "free_stuck_unit"
    REPAIR_RAIL = "repair_rail"
    CLEAR_DAMAGED_ROAD = "clear_damaged_road"
    RELOAD_EXTERNAL_MISSILES = "reload_external_missiles"
    RELOAD_INTERNAL_MISSILE = "reload_internal_missile"
    REPAIR_WEAPON = "repair_weapon"
    REPAIR_TREADS = "repair_treads"
    SMALL_REVETMENT = "small_revetment"
    LARGE_REVETMENT = "large_revetment"


VULCAN_TASKS = frozenset(list(Task)[list(Task).index(Task.FREE_STUCK_UNIT) :])


class Site(NamedTuple):
    """The particulars that only some tasks ask about."""

    terrain: Annotated[Terrain | None, Input(help="Whatever suits the task, if not given")] = None
    trucks: CrewTrucks = None
    hexes: Annotated[int, Input("Hexes searched", 1, 6)] = 3
    size: recovery.Size = 3
    weapons: WeaponsLeft = Armament.DISARMED
    mobile: Mobile = True
    weapon: Annotated[Weapon, Input("Weapon to repair")] = MAIN_BATTERY
    vulcan_distance: Annotated[VulcanDistance, Input(help="For drones on their own")] = 1
    arms_lost: ArmsLost = 0


AnyTask = Annotated[Task, Input("Task")]
Particulars = Annotated[Site | None, Input("Particulars", group="More...")]
Confidence = Annotated[Fraction, Input("How sure", 0.01, 0.999, usual=(0.5, 0.99), step=0.01)]
NINE_IN_TEN = Fraction(9, 10)


@rule(
    source="14.02 and 14.03",
    topic="engineering",
    example={"unit": "Combat Engineers", "task": "place_mine"},
    notes=[
        "Those who climb an Ogre {finish_ogre_dice: may enter its hex that turn | too must start the turn "
        "in its hex}."
    ],
)
def task_eligibility(
    play: Play,
    unit: UnitOrOgre,
    task: AnyTask,
    started_there: Annotated[bool, Input("Began the turn in the hex")] = True,
    stays: Annotated[bool, Input("Stays there all turn")] = True,
    busy: Annotated[bool, Input("Has fired or worked this turn")] = False,
    tried: Annotated[bool, Input("Task already tried this turn")] = False,
) -> Verdict:
    """A Sapper may join one task a turn, in place of its attack, if it spends the whole turn in the hex. A
    task is tried once a turn, by all its crew together.
    """
    if not is_sapper(unit):
        return refused(f"The {unit} is not a Sapper.")
    if task in VULCAN_TASKS and is_infantry(unit):
        return refused("Only Vulcans and Heavy Drones can do a Vulcan task.")
    if task in (Task.DETECT_MINES, Task.REPAIR_WEAPON) and not (is_infantry(unit) or is_vulcan(unit)):
        return refused("A drone cannot help with this task.")
    climbs = task is Task.FINISH_OGRE and play.setting(engineering.FINISH_OGRE_DICE) == "pooled_on_entry"
    if not (stays and (started_there or climbs)):
        return refused("A Sapper must spend the whole turn in the hex.")
    if busy:
        return refused("A Sapper has one attack or one task a turn.")
    if tried:
        return refused("A task is tried once a turn, by all its crew together.")
    return allowed("It may work in the Fire Phase, in place of its attack.")


def _try_once(play: Play, task: Task, squads: int, vulcans: int, drones: int, site: Site) -> object:
    """The outcome of the task's own rule."""
    machines: dict[str, Any] = {"vulcans": vulcans, "drones": drones, "arms_lost": site.arms_lost}
    crew: dict[str, Any] = {**machines, "squads": squads}
    place: dict[str, Any] = {"terrain": site.terrain} if site.terrain else {}
    sizes = play.table(REVETMENT_SIZES)

    def level(job: engineering.LevelingJob) -> bool:
        return play.run(engineering.level_terrain, trucks=site.trucks, job=job, **crew, **place)

    tries: dict[Task, Callable[[], object]] = {
        Task.PLACE_MINE: lambda: play.run(mines.place_mine, **crew),
        Task.DETECT_MINES: lambda: play.run(mines.detect_mines, site.hexes, squads, vulcans),
        Task.DISARM_ENEMY_MINE: lambda: play.run(mines.disarm_enemy_mine, **crew),
        Task.DIG_ENTRENCHMENTS: lambda: play.run(dig_entrenchments, **crew, **place),
        Task.BRIDGE_STREAM: lambda: level("bridge_stream"),
        Task.REPAIR_ROAD: lambda: level("repair_road"),
        Task.BUILD_RAMP: lambda: level("build_ramp"),
        Task.GRADE_RIDGE: lambda: play.run(engineering.grade_ridge, **crew),
        Task.FINISH_OGRE: lambda: play.run(
            engineering.finish_ogre, weapons=site.weapons, mobile=site.mobile, **crew
        ),
        Task.FREE_STUCK_UNIT: lambda: play.run(recovery.free_stuck_unit, site.size, **machines),
        Task.REPAIR_RAIL: lambda: play.run(vulcan_tasks.repair_rail, **machines, **place),
        Task.CLEAR_DAMAGED_ROAD: lambda: play.run(vulcan_tasks.clear_damaged_road, **machines, **place),
        Task.RELOAD_EXTERNAL_MISSILES: lambda: play.run(repair.reload_external_missiles, 1, **machines),
        Task.RELOAD_INTERNAL_MISSILE: lambda: play.run(repair.reload_internal_missile, **machines),
        Task.REPAIR_WEAPON: lambda: (
            play.run(repair.repair_weapon, site.weapon, **machines) is Repair.REPAIRED
        ),
        Task.REPAIR_TREADS: lambda: play.run(repair.repair_treads, **machines),
        Task.SMALL_REVETMENT: lambda: play.run(build_revetment, sizes["small"], **machines),
        Task.LARGE_REVETMENT: lambda: play.run(build_revetment, sizes["large"], **machines),
    }
    return tries[task]()


def _check_crew(play: Play, task: Task, squads: int, vulcans: int, drones: int, site: Site) -> None:
    play.require(vulcans or drones or task not in VULCAN_TASKS, "Engineers cannot do a Vulcan task.")
    # Engineers cannot go near AP guns, so only a Vulcan can guide a drone there.
    under_fire = task is Task.FINISH_OGRE and site.weapons is Armament.AP_ONLY
    if drones and (under_fire or not squads or task in VULCAN_TASKS):
        guided = play.run(drone_supervision, 0, 0 if vulcans else site.vulcan_distance)
        play.require(guided, "For this task a drone needs a Vulcan to guide it." if squads else "")
        check_channels(play, vulcans, drones)


@rule(
    source="14.02 and 14.03",
    topic="engineering",
    example={"task": "bridge_stream", "squads": 2},
    notes=[
        "Digging, reloading and tread repair count as done with the first entrenchment, missile or tread.",
        "Drones need a Vulcan's channel each, unless engineers direct them on an engineering task.",
    ],
)
def task_attempt(
    play: Play,
    task: AnyTask,
    squads: Squads = 0,
    vulcans: Vulcans = 0,
    drones: Drones = 0,
    site: Particulars = None,
) -> bool:
    """Whether a crew completes any named task this turn."""
    site = site or Site()
    _check_crew(play, task, squads, vulcans, drones, site)
    return bool(_try_once(play, task, squads, vulcans, drones, site))


@rule(source="14.02 and 14.03", topic="engineering", example={"task": "bridge_stream", "squads": 2})
def task_turns(
    play: Play,
    task: AnyTask,
    squads: Squads = 0,
    vulcans: Vulcans = 0,
    drones: Drones = 0,
    site: Particulars = None,
) -> int:
    """The turns that a crew takes over a task, trying every turn. A weapon may prove beyond repair."""
    if task is not Task.REPAIR_WEAPON:
        return play.tries(lambda: play.run(task_attempt, task, squads, vulcans, drones, site), label="Turn")
    at = site or Site()
    _check_crew(play, task, squads, vulcans, drones, at)

    def work(state: Repair | None) -> Repair | None:
        if state is Repair.BEYOND_REPAIR:
            return state
        return play.run(repair.repair_weapon, at.weapon, state is not None, vulcans, drones, at.arms_lost)

    unassessed: Repair | None = None
    return play.turns_until(work, unassessed, until=lambda state: state is Repair.REPAIRED)


class Outlook(NamedTuple):
    """The turns are infinite where the task may never be done, or never with that confidence."""

    task: str
    legal: bool
    chance: Chance | None = None
    mean_turns: float | None = None
    turns_to_be_sure: int | float | None = None
    why_not: str = ""

    def __str__(self) -> str:
        return f"{self.task}: {percent(self.chance or 0) + ' this turn' if self.legal else self.why_not}"


@rule(
    source="14.02 and 14.03",
    topic="engineering",
    example={"squads": 2, "drones": 1},
    notes=[
        "Unless the particulars say otherwise, each squad has a truck, and a search covers three hexes.",
        "Likewise a stuck unit is of size 3, and an Ogre to finish is disarmed but can move.",
    ],
)
def task_outlook(
    play: Play,
    task: Annotated[Task | None, Input("Task", help="Every task, if not given")] = None,
    squads: Squads = 0,
    vulcans: Vulcans = 0,
    drones: Drones = 0,
    confidence: Confidence = NINE_IN_TEN,
    site: Particulars = None,
) -> Sheet[Outlook]:
    """For a crew and each task: whether it is legal, the chance this turn, and the turns that make it as sure
    as you ask.
    """

    def outlook(task: Task) -> Outlook:
        try:
            chance = play.odds(task_attempt, task, squads, vulcans, drones, site).chance(True)
        except IllegalError as refusal:
            return Outlook(in_words(task), False, why_not=str(refusal).partition(": ")[2])
        turns = play.odds(task_turns, task, squads, vulcans, drones, site)
        return Outlook(in_words(task), True, chance, float(turns.mean()), turns.quantile(confidence))

    return Sheet(map(outlook, [task] if task else Task))
