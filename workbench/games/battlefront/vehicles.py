"""Hobart's Funnies. The ARK and the Conger are rows of `breach_methods` and `mine_clearing_methods`."""

from enum import StrEnum, auto
from fractions import Fraction
from math import ceil
from typing import Annotated, NamedTuple

from workbench.engine import Input, Length, Play, Verdict, allowed, inches, refused, rule, setting, table
from workbench.engine.wording import counted, describe
from workbench.games.battlefront.combat import fire_combat
from workbench.games.battlefront.engineering import Distance, Fire, stops_work
from workbench.games.battlefront.obstacles.breaching import Method, method_row
from workbench.games.battlefront.obstacles.crossings import Obstacle
from workbench.games.battlefront.obstacles.methods import Needs
from workbench.games.battlefront.units import DIE, Discipline, Grade

FUNNIES = "25. Funnies"
Speed = Annotated[Length, Input("Cross-country speed", 1, 40, usual=(2, 16), unit="in")]
Rough = Annotated[bool, Input("Rough water")]


class Equipment(StrEnum):
    FLAIL_WORKING = auto()
    FLAIL_DAMAGED = auto()
    BOBBIN_CARRIED = auto()
    BOBBIN_LAYING = auto()
    SWIMMING = auto()
    ARK_EMPLACED = auto()
    CONGER_IN_TOW = auto()


class Limits(NamedTuple):
    speed: Length
    may_fire: bool

    def __str__(self) -> str:
        return f"{self.speed} an action; {'may' if self.may_fire else 'may not'} fire"


class BobbinLane(NamedTuple):
    actions_to_lay: int
    actions_to_follow: int

    def __str__(self) -> str:
        return f"{counted(self.actions_to_lay, 'action')} to lay, {self.actions_to_follow} to follow"


SPECIAL_VEHICLES = table(
    "special_vehicles",
    "A special vehicle's move, as a share of its cross-country speed or in inches, and whether it may fire.",
    source=f"17. Clearing Mines; {FUNNIES}",
    holds={"share_of_speed": Fraction, "inches": Fraction},
)
DD_AFLOAT = setting(
    "dd_afloat_target", 2, "The least modified d10 that keeps a DD tank afloat.", source=FUNNIES, high=DIE
)
ROUGH_WATER = setting(
    "rough_water_modifier", -1, "What rough water adds to that roll.", source=FUNNIES, low=-DIE, high=0
)
BOBBIN_LANE_SPEED = setting(
    "bobbin_lane_speed",
    Fraction(1, 2),
    "The share of its speed at which a vehicle follows a Bobbin's lane.",
    source=FUNNIES,
    low=0.1,
    high=1,
)


@rule(source=f"17. Clearing Mines; {FUNNIES}", example={"equipment": "flail_working", "speed": 8})
def special_vehicle_limits(play: Play, equipment: Equipment, speed: Speed) -> Limits:
    """A working flail moves at {special_vehicles[flail_working][share_of_speed]} times its cross-country
    speed, a Bobbin lays at {special_vehicles[bobbin_laying][share_of_speed]} times, and a DD tank swims
    {special_vehicles[swimming][inches]: inch | inches} an action. The table says which special vehicles may
    fire.
    """
    row = play.row(SPECIAL_VEHICLES, equipment)
    return Limits(speed * row.share_of_speed if row.inches is None else inches(row.inches), row.may_fire)


@rule(source=FUNNIES, example={"obstacle": "ditch", "method": "hand", "scenario_allows": True})
def avre_as_engineers(
    play: Play,
    obstacle: Obstacle,
    method: Method,
    scenario_allows: Annotated[bool, Input("The scenario counts AVREs as engineers")] = False,
) -> Verdict:
    """If the scenario says so, an AVRE's crew can open any obstacle that engineers on foot can."""
    needs = method_row(play, obstacle, method).needs
    if needs is not Needs.TROOPS and not needs.startswith(Needs.ENGINEERS):
        return refused(f"this is no job for engineers on foot; it needs: {describe(needs)}.")
    if not scenario_allows:
        return refused("an AVRE works as combat engineers only where the scenario says so.")
    return allowed("its crew work as a combat engineer stand.")


@rule(
    source=FUNNIES,
    example={"turns": 3, "rough_water": True},
    notes=[
        "A roll that rough water takes below the lowest face sinks it too; otherwise that would change "
        "nothing."
    ],
)
def dd_tank(
    play: Play,
    turns: Annotated[int, Input("Turns of swimming", 0, 100, usual=(1, 10))],
    rough_water: Rough = False,
    fire: Fire = None,
    discipline: Grade = Discipline.EXPERIENCED,
) -> bool:
    """In each turn that it swims, a DD tank stays afloat on a d10 of {dd_afloat_target} or more, with
    {rough_water_modifier:+} in rough water. Fire that disorders it sinks it.
    """
    needed = play.setting(DD_AFLOAT) - (play.setting(ROUGH_WATER) if rough_water else 0)

    def swim(_: bool) -> bool:
        if fire is not None and stops_work(play.run(fire_combat, fire, 0, discipline)):
            return False
        return play.passes(DIE, needed, "Stay afloat")

    return play.repeat(swim, True, until=lambda afloat: not afloat, limit=turns)


@rule(source=FUNNIES, example={"distance": 20})
def dd_landing(
    play: Play,
    distance: Annotated[Distance, Input("Distance to the shore", usual=(0, 40))],
    actions: Annotated[int, Input("Moves a turn", 1, 2)] = 2,
    rough_water: Rough = False,
    fire: Fire = None,
    discipline: Grade = Discipline.EXPERIENCED,
) -> bool:
    """A DD tank swims {special_vehicles[swimming][inches]: inch | inches} an action, and needs
    {dd_afloat_target} or more on a d10 in each turn to stay afloat until the shore.
    """
    speed = inches(play.cell(SPECIAL_VEHICLES, Equipment.SWIMMING, "inches"))
    play.require(speed, "it cannot move in the water.")
    return play.run(dd_tank, ceil(distance / (speed * actions)), rough_water, fire, discipline)


@rule(
    source=FUNNIES,
    example={"length": 10, "speed": 6, "follower_speed": 10},
    notes=["The lane is one unbroken run. Any limit on its length is the scenario's."],
)
def bobbin(
    play: Play,
    length: Annotated[Distance, Input("Soft ground or sand to cross", usual=(1, 24))],
    speed: Annotated[Speed, Input("AVRE's cross-country speed")],
    follower_speed: Annotated[Speed, Input("Follower's speed")],
    used: Annotated[bool, Input("The Bobbin has been used")] = False,
) -> BobbinLane:
    """A Bobbin lays one lane over soft ground, at {special_vehicles[bobbin_laying][share_of_speed]} times its
    speed. Others follow at {bobbin_lane_speed} times theirs, with no bog check.
    """
    play.require(not used, "a Bobbin lays only one lane.")
    laying = play.run(special_vehicle_limits, Equipment.BOBBIN_LAYING, speed).speed
    play.require(laying, "it cannot move while it lays.")
    return BobbinLane(
        ceil(length / laying), ceil(length / (follower_speed * play.setting(BOBBIN_LANE_SPEED)))
    )
