"""The three ways to clear a mined area: by hand, with a minesweeper, and by shelling."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Annotated

from workbench.engine import Input, Play, Worked, rule, setting
from workbench.engine.wording import counted
from workbench.games.gear_krieg.combat import Maneuver, Moved, Piloting
from workbench.games.gear_krieg.damage import Armor, Points
from workbench.games.gear_krieg.dice import Skill
from workbench.games.gear_krieg.mines.attacks import (
    ARTILLERY_CLEARS_MINES,
    Hull,
    Lifted,
    MovementPoints,
    Target,
    Thinned,
    threshold_of,
)
from workbench.games.gear_krieg.mines.jobs import UNMODIFIED, OwnModifiers, squad_job, sweeper_job
from workbench.games.gear_krieg.mines.laying import BoobyTrapped, Engineers, Mine
from workbench.games.gear_krieg.terrain import Terrain


class Clearing(StrEnum):
    """A squad may be wiped out; a vehicle, immobilized or destroyed."""

    CLEARED = auto()
    UNFINISHED = auto()
    WIPED_OUT = auto()
    IMMOBILIZED = auto()
    DESTROYED = auto()


Attempts = Annotated[
    int | None, Input("Most tests", 0, 1000, usual=(1, 20), help="One Action each. Leave out for no limit.")
]
DamageCapacity = Annotated[
    int, Input("Squad's damage capacity", 1, 2000, usual=(3, 60), help="The points that wipe it out.")
]
SweeperRating = Annotated[int, Input("Minesweeping Rating", 0, 10, usual=(0, 4))]

SHELLING_STEP = setting(
    "mine_shelling_damage",
    10,
    "The artillery damage that takes one point off both of a minefield's Thresholds.",
    source="Clearing Minefields: Artillery Fire",
    low=1,
)


@dataclass(frozen=True)
class SquadClearing:
    result: Clearing
    damage: int

    def __str__(self) -> str:
        taken = f", taking {counted(self.damage, 'point')}" * (self.result != Clearing.WIPED_OUT)
        return self.result.replace("_", " ") + taken


@dataclass(frozen=True)
class VehicleClearing:
    result: Clearing
    hull: Hull

    def __str__(self) -> str:
        return self.result if self.hull.destroyed else f"{self.result}, with {self.hull}"


@dataclass(frozen=True)
class Shelled:
    """`thinned` is what the other mine rules take; `terrain` is what the ground becomes."""

    vs_vehicles: int
    vs_infantry: int
    thinned: int
    cleared: bool
    terrain: str

    def __str__(self) -> str:
        left = f"Thresholds {self.vs_vehicles} against vehicles and {self.vs_infantry} against infantry"
        return f"{'cleared' if self.cleared else left}; the ground is {self.terrain}"


@rule(
    source="Clearing Minefields: Infantry",
    example={"mine": "anti_armor", "skill": 2, "engineers": True},
    notes=[
        "The squad is attacked only when it fails a test, and then defends with its own Skill.",
        "Mine detectors help to find a field, but not to clear it.",
    ],
    worked=[
        Worked(
            "Qualified engineers roll one die for booby-trapped mines",
            {"mine": "anti_armor", "skill": 2, "engineers": True, "booby_trapped": True},
            dice=[4, 3, 2, 2],
            gives={"result": "cleared"},
        ),
        Worked(
            "Other infantry roll two, and Fumble on either 1",
            {"mine": "anti_armor", "skill": 2, "booby_trapped": True},
            dice=[6, 1],
            gives={"result": "wiped_out"},
        ),
    ],
)
def infantry_mine_clearing(
    play: Play,
    mine: Mine,
    skill: Skill,
    engineers: Engineers = False,
    booby_trapped: BoobyTrapped = False,
    attempts: Attempts = None,
    damage_capacity: DamageCapacity = 30,
    thinned: Thinned = 0,
    lifted: Lifted = 0,
    modifiers: OwnModifiers = UNMODIFIED,
) -> SquadClearing:
    """A squad tests against the infantry Threshold, and each success takes a point off both, until one is
    gone. Engineers roll their own Skill and others Skill {untrained_clearing_skill}, a level less for booby
    traps. A failure sets off an attack, and a Fumble sets off one with no defense. The squad must stay
    {clearing_stays[infantry][turns]: turn | turns}, {mine_clearing_pace: in all | for each test}.

    A cleared area has a safe path through a square MU.
    """
    job = squad_job(play, mine, skill, engineers, booby_trapped, damage_capacity, thinned, lifted, modifiers)
    cleared, damage = job.work(play, attempts)
    if job.stopped(damage):
        return SquadClearing(Clearing.WIPED_OUT, damage)
    return SquadClearing(Clearing.CLEARED if cleared else Clearing.UNFINISHED, damage)


@rule(
    source="Mine-Clearing Vehicles",
    example={"mine": "anti_armor", "piloting": 2, "rating": 2, "armor": 14, "maneuver": -3},
    notes=[
        "Maneuver modifies the test, as it does any Piloting roll. Booby traps hinder only infantry.",
        "A vehicle with no Movement Points left can sweep no further.",
    ],
)
def vehicle_mine_clearing(
    play: Play,
    mine: Mine,
    piloting: Piloting,
    rating: SweeperRating,
    armor: Armor,
    maneuver: Maneuver = 0,
    movement_points: MovementPoints = 6,
    moved: Annotated[Moved, Input(help="A vehicle that stays in its area has moved 0.")] = 0,
    jumping: bool = False,
    attempts: Attempts = None,
    thinned: Thinned = 0,
    lifted: Lifted = 0,
    modifiers: OwnModifiers = UNMODIFIED,
) -> VehicleClearing:
    """A minesweeper tests Piloting plus its Rating against the vehicle Threshold, and each success takes a
    point off both, until one is gone. A failure sets off an attack, and a Fumble sets off one with no
    defense. It must stay {clearing_stays[vehicle][turns]: turn | turns}, {mine_clearing_pace: in all | for
    each test}.
    """
    fresh = Hull(armor, maneuver, movement_points)
    job = sweeper_job(play, mine, piloting, rating, fresh, moved, jumping, thinned, lifted, modifiers)
    cleared, hull = job.work(play, attempts)
    if hull.stopped:
        return VehicleClearing(Clearing.DESTROYED if hull.destroyed else Clearing.IMMOBILIZED, hull)
    return VehicleClearing(Clearing.CLEARED if cleared else Clearing.UNFINISHED, hull)


@rule(
    source="Clearing Minefields: Artillery Fire",
    example={"mine": "anti_armor", "damage": 30},
    notes=["The mine rules and the artillery rules each give a version of this, and a setting chooses."],
)
def artillery_mine_clearing(
    play: Play,
    mine: Mine,
    damage: Annotated[Points, Input("Damage to the area")],
    terrain: Annotated[Terrain | None, Input(help="Leave out for dry land.")] = None,
    thinned: Thinned = 0,
) -> Shelled:
    """Every full {mine_shelling_damage} points of artillery damage take a point off both Thresholds,
    {artillery_clears_mines: but leave each at least 1 | and the field is gone when one falls below 0}. The
    shelled ground becomes Rough, unless it is {artillery_clears_mines: Water | Water or Swamp}.
    """
    rival = play.setting(ARTILLERY_CLEARS_MINES) == "removed_below_zero"
    thinned = play.add(
        "Thresholds lost", {"Before": thinned, "Shelling": damage // play.setting(SHELLING_STEP)}
    )
    ground = "clear" if terrain is None else str(terrain)
    if damage and ground not in ("water", "shallows", *(("swamp",) if rival else ())):
        ground = "rough"
    vs_vehicles, vs_infantry = (threshold_of(play, mine, each, thinned) for each in Target)
    return Shelled(vs_vehicles, vs_infantry, thinned, not vs_vehicles and not vs_infantry, ground)
