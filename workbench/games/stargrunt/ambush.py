"""Simple and complex ambushes. Places are inches along the column's route, from the table's edge."""

import math
from enum import StrEnum, auto
from fractions import Fraction
from itertools import accumulate
from typing import Annotated, Literal, NamedTuple

from workbench.engine import BASE_GAME, STAND_IN, Input, Play, Worked, rule, setting, table
from workbench.engine.wording import describe, number
from workbench.games.stargrunt.casualties import Cover, InCover, InPosition
from workbench.games.stargrunt.detection import (
    TROOPS,
    Counter,
    Revealed,
    Sensors,
    spot_counter,
    spotting_by_fire,
)
from workbench.games.stargrunt.dice import (
    DIE_SIZES,
    DieType,
    Grade,
    Inches,
    Leadership,
    Quality,
    quality_die,
    reaction_test,
)
from workbench.games.stargrunt.fire import range_die

_COMPLEX = "Complex Ambush"


class Mover(StrEnum):
    ENCUMBERED_FOOT = auto()
    FOOT = auto()
    LIGHT_FOOT = auto()
    SLOW_POWER_ARMOUR = auto()
    FAST_POWER_ARMOUR = auto()
    VEHICLE = auto()


class Ending(StrEnum):
    SPRUNG_EARLY = auto()
    SPOTTED = auto()
    AS_PLANNED = auto()


MOVEMENT = table(
    "movement",
    "Inches moved in one action, and the movement die.",
    source="Movement",
    allows={"die": DIE_SIZES},
    provenance=BASE_GAME,
)
NERVE_THREAT = setting(
    "nerve_threat",
    -1,
    "The Threat Level of an ambusher's test to hold fire.",
    source=_COMPLEX,
    low=-3,
    high=6,
)
COLUMN_MOVE_ACTIONS = setting(
    "column_move_actions",
    1,
    "How many move actions make the column's full move in a turn. The text does not say.",
    source=_COMPLEX,
    provenance=STAND_IN,
    low=1,
    high=4,
)
LAST_SPOTTING_ATTEMPT = setting(
    "last_spotting_attempt",
    False,
    "Whether the column tries to spot the ambushers on the turn when it reaches the chosen spot.",
    source=_COMPLEX,
)

Units = Annotated[int, Input("Units", 1, 20, usual=(1, 6))]
Gap = Annotated[Inches, Input("Gap ahead, inches", usual=(0, 12))]
SpringAt = Annotated[Inches, Input("Spring it at, inches", 0, 240, usual=(0, 72))]
LeadMover = Annotated[Mover, Input("Lead unit moves as")]


class Ambushers(NamedTuple):
    quality: Quality = Grade.REGULAR
    leadership: Leadership = 2
    units: Units = 1


class Marcher(NamedTuple):
    """A unit of the column. The leader's gap is ignored."""

    quality: Quality = Grade.REGULAR
    gap: Gap = 4
    sensors: Sensors = Sensors.EYES
    can_see: Annotated[bool, Input("Can see out")] = True


class View(NamedTuple):
    """The ambushers as measured from one place on a route."""

    along: Annotated[Inches, Input("Along the route, inches", -1000, usual=(0, 72))] = 0
    distance: Inches = 12
    in_sight: bool = True


class Hide(NamedTuple):
    """Where the ambushers lie. With `views`, the route may bend, and the whole column is on the table."""

    along: Annotated[Inches, Input("Along the route, inches", usual=(0, 72))] = 24
    aside: Annotated[Inches, Input("Off the route, inches", usual=(0, 24))] = 8
    cover: InCover = Cover.SOFT
    in_position: InPosition = True
    seen_within: Annotated[Inches, Input("In sight within, inches")] = 60
    counter: Counter = "unit"
    views: Annotated[tuple[View, ...], Input("Measured views", group="More...")] = ()


Column = Annotated[tuple[Marcher, ...], Input("Column, leader first", 1, 12)]
BlindFire = Annotated[
    DieType | None,
    Input("Spot by fire, with die", help="If the scenario allows it: each unit's firepower die."),
]
SpotPercent = Annotated[
    int | None, Input("Fixed chance to spot, %", 0, 100, help="For each try, in place of the spotting roll.")
]
_HIDE = Hide()


class Deployment(NamedTuple):
    """`places` has each unit on the table, leader first."""

    places: tuple[int | Fraction, ...]
    off_table: int
    first: Literal["ambusher"] = "ambusher"

    def __str__(self) -> str:
        waiting = f", {self.off_table} still off the table" if self.off_table else ""
        return f"units at {', '.join(map(number, self.places))} inches{waiting}; the ambusher goes first"


class Ambush(NamedTuple):
    """How it began, on which turn, where the lead unit stood, and who activates first."""

    ending: Ending
    turn: int
    at: int | Fraction
    first: Literal["ambusher", "column"]

    def __str__(self) -> str:
        return f'{describe(self.ending)} on turn {self.turn}, at {number(self.at)}"'


@rule(source="Simple Ambush", example={"spring_at": 20, "gaps": [4, 4, 6]})
def simple_ambush(
    play: Play, spring_at: SpringAt, gaps: Annotated[tuple[Gap, ...], Input("Gaps between units", 0, 20)]
) -> Deployment:
    """The ambusher places the lead unit, with the rest behind at their gaps, and then activates first."""
    places = [spring_at - behind for behind in accumulate((0, *gaps))]
    on_table = tuple(place for place in places if place >= 0)
    return Deployment(on_table, len(places) - len(on_table))


@rule(
    source=_COMPLEX,
    example={"quality": "regular", "leadership": 2, "units": 3},
    notes=["The lowest roll is no automatic failure, so a unit that cannot fail need not roll."],
    worked=[Worked("Leadership 1 takes no test", {"quality": "green", "leadership": 1}, gives=True)],
)
def ambush_nerve(play: Play, quality: Quality, leadership: Leadership, units: Units = 1) -> bool:
    """Each turn, each ambushing unit takes a reaction test at Threat Level {nerve_threat}. If any fails, the
    ambush is sprung early.
    """
    threat = play.setting(NERVE_THREAT)
    if leadership + threat < 1:
        play.note("No roll can fail, so none is made.")
        return True
    return play.sum_of(units, lambda: play.run(reaction_test, quality, leadership, threat)) == units


@rule(
    source=_COMPLEX,
    example={"at": 12, "spring_at": 24, "sprung_early": True},
    notes=["The early move is the die's face, not doubled as a combat move is. It may pass the chosen spot."],
)
def ambush_column_move(
    play: Play,
    at: Annotated[Inches, Input("Lead unit at, inches")],
    spring_at: SpringAt,
    mover: LeadMover = Mover.FOOT,
    sprung_early: bool = False,
) -> int | Fraction:
    """Each turn the lead unit makes {column_move_actions: move action | move actions}, or stops at the chosen
    spot. An action is {movement[foot][inches]} inches on foot, or {movement[vehicle][inches]} in a vehicle.
    If the ambush is sprung early, it moves one roll of its movement die instead: a D{movement[foot][die]} on
    foot, or a D{movement[vehicle][die]}.
    """
    play.require(at <= spring_at, "the chosen spot must lie ahead of the lead unit.")
    if sprung_early:
        return at + play.d(int(play.cell(MOVEMENT, mover, "die")), "Movement")
    full_move: int = play.cell(MOVEMENT, mover, "inches") * play.setting(COLUMN_MOVE_ACTIONS)
    return min(at + full_move, spring_at)


def _one_try(
    play: Play, unit: Marcher, distance: int | Fraction, hide: Hide, blind_fire: DieType | None
) -> bool:
    """Only real troops end the approach. A unit looks if they need no roll, or are beyond its fire."""
    if hide.counter not in TROOPS:
        return False
    if blind_fire and (hide.cover is not Cover.OPEN or hide.counter != "unit"):
        die = play.run(range_die, unit.quality, distance, hide.cover, hide.in_position)
        if die is not None:
            return play.run(spotting_by_fire, (quality_die(play, unit.quality), blind_fire), die)
    looking = unit.quality, distance, unit.sensors, hide.cover, hide.in_position
    return play.run(spot_counter, hide.counter, *looking) is not Revealed.NOTHING


def _range_from(place: int | Fraction, hide: Hide) -> int | Fraction | None:
    """None if the ambushers are out of sight from there."""
    if hide.views:
        view = min(hide.views, key=lambda view: abs(float(view.along - place)))
        return view.distance if view.in_sight else None
    distance = Fraction(round(math.hypot(hide.along - place, hide.aside) * 1000), 1000)
    return distance if distance <= hide.seen_within else None


@rule(
    source=f"{_COMPLEX}; Options",
    example={"at": 12, "column": [{"quality": "regular"}, {"quality": "green"}]},
    notes=[
        "Only units on the table try, each at the real ambushers. A minor success finds all but a sniper.",
        "Without measured views, the route is straight. To allow for dummies, give a fixed chance.",
    ],
)
def ambush_spotting(
    play: Play,
    at: Annotated[Inches, Input("Lead unit at, inches")],
    column: Column,
    hide: Annotated[Hide, Input("The ambushers' hide")] = _HIDE,
    blind_fire: BlindFire = None,
    spot_percent: SpotPercent = None,
) -> bool:
    """Each unit of the column that can see out has one try a turn to spot the ambushers. If the scenario
    allows it, a unit within range may spot by fire instead.
    """

    def look(found: bool, placed: tuple[Marcher, int | Fraction]) -> bool:
        unit, place = placed
        if found or not unit.can_see or (distance := _range_from(place, hide)) is None:
            return found
        play.note(f'The unit at {number(place)}" is {number(distance)}" from the ambushers.')
        if spot_percent is not None:
            return play.passes(100, 101 - spot_percent, "Spotting")
        return _one_try(play, unit, distance, hide, blind_fire)

    gaps = tuple(unit.gap for unit in column[1:])
    on_the_map = tuple(at - behind for behind in accumulate((0, *gaps)))
    places = on_the_map if hide.views else play.run(simple_ambush, at, gaps).places
    return play.fold(look, zip(column, places, strict=False), False)


@rule(
    source=_COMPLEX,
    example={
        "ambushers": [{"quality": "regular", "leadership": 2, "units": 2}],
        "column": [{"quality": "green"}],
        "spring_at": 18,
    },
    notes=[
        "The column gets {last_spotting_attempt: a | no} try on the last turn. The text denies one to the "
        "ambusher, which may be a slip for the column."
    ],
)
def complex_ambush(
    play: Play,
    ambushers: Annotated[tuple[Ambushers, ...], Input("Ambushers", 1, 8)],
    column: Column,
    spring_at: SpringAt,
    mover: LeadMover = Mover.FOOT,
    hide: Annotated[Hide, Input("The ambushers' hide", group="More...")] = _HIDE,
    blind_fire: Annotated[BlindFire, Input(group="More...")] = None,
    spot_percent: Annotated[SpotPercent, Input(group="More...")] = None,
) -> Ambush:
    """Each turn the ambushers test their nerve at Threat Level {nerve_threat}, the column advances, and then
    it tries to spot them. The game begins when a nerve fails, the column spots them, or the lead unit reaches
    the chosen spot. The column activates first only if it spotted them.
    """

    def turn(state: tuple[int | Fraction, Ending | None]) -> tuple[int | Fraction, Ending | None]:
        held = play.fold(lambda calm, group: play.run(ambush_nerve, *group) and calm, ambushers, True)
        at = play.run(ambush_column_move, state[0], spring_at, mover, not held)
        if not held:
            return at, Ending.SPRUNG_EARLY
        arrived = at >= spring_at
        may_look = not arrived or play.setting(LAST_SPOTTING_ATTEMPT)
        if may_look and play.run(ambush_spotting, at, column, hide, blind_fire, spot_percent):
            return at, Ending.SPOTTED
        return at, Ending.AS_PLANNED if arrived else None

    start: tuple[int | Fraction, Ending | None] = (0, None)
    (at, ending), turns = play.repeat_timed(turn, start, until=lambda state: state[1])
    assert ending is not None
    return Ambush(ending, turns, at, "column" if ending is Ending.SPOTTED else "ambusher")
