"""Calling for a fire mission, and when its shells arrive."""

import math
from enum import StrEnum, auto
from fractions import Fraction
from typing import Annotated

from workbench.engine import Input, Play, Worked, rule, setting, table
from workbench.engine.wording import counted
from workbench.games.gear_krieg.artillery.batteries import Battery, BatteryRange, battery_range_band
from workbench.games.gear_krieg.dice import Skill, threshold_test
from workbench.games.gear_krieg.scales import Scale, scale_conversion


class Call(StrEnum):
    HEARD = auto()
    UNHEARD = auto()
    WRONG_COORDINATES = auto()


class Cancellation(StrEnum):
    CANCELLED = auto()
    CANCELLED_ON_RETRY = auto()
    PROCEEDS = auto()


Leadership = Annotated[Skill, Input("Leadership")]
Radio = Annotated[int, Input("Radio's modifier", -10, 10, usual=(-3, 2))]
TurnsStationary = Annotated[
    int, Input("Tactical turns kept still", 0, usual=(0, 3), help="Five Skirmish turns count as one.")
]

FIRE_CALL_THRESHOLDS = table(
    "fire_call_thresholds",
    "The Threshold to reach a battery, by the Tactical turns for which the caller has kept still.",
    source="Requesting Fire Missions",
)
UNAUTHORIZED_CALL = setting(
    "unauthorized_call_threshold",
    8,
    "The Threshold for a caller who is not the Forward Observer, the commander or the second in command.",
    source="Caller Hierarchy",
    high=30,
)
CANCEL_THRESHOLD = setting(
    "cancel_threshold", 4, "The Threshold to call off a mission.", source="Canceling Fire Missions", high=30
)
FLIGHT_PER_TURN = setting(
    "shell_flight_per_turn",
    64,
    "The Tactical MUs that a shell flies in a Skirmish turn.",
    source="Artillery Response Time",
    low=1,
    high=1000,
)
ARRIVAL_TURN = setting(
    "arrival_turn",
    ["next_turn", "same_turn"],
    "Whether a battery fires in the turn after the call, as in the example, or in the turn of the call.",
    source="Requesting Fire Missions",
)

_BESIEGED_COMMANDER = {"leadership": 1, "radio": -2, "turns_stationary": 2}


@rule(
    source="Requesting Fire Missions",
    example={"leadership": 2},
    notes=[
        "The +1 for trying again does not build up over several failures.",
        "The book's example moves the radio's -2 onto the Threshold, and forgets the +1; it ends the same.",
    ],
    worked=[
        Worked("The besieged commander's first call", _BESIEGED_COMMANDER, dice=[3], gives="unheard"),
        Worked("His second call", _BESIEGED_COMMANDER | {"retry": True}, dice=[6], gives="heard"),
    ],
)
def call_fire_mission(
    play: Play,
    leadership: Leadership,
    radio: Radio = 0,
    turns_stationary: TurnsStationary = 0,
    retry: Annotated[bool, Input("Failed last turn")] = False,
    authorized: Annotated[bool, Input("Forward Observer, commander or second in command")] = True,
) -> Call:
    """Spend an Action and test Leadership to reach a battery; keeping still makes it easier.

    A Fumble gets through, but with the wrong coordinates. The caller needs a working radio and a clear
    line of sight to the ground that he names.
    """
    if authorized:
        threshold = play.row_from(FIRE_CALL_THRESHOLDS, turns_stationary).threshold
    else:
        threshold = play.setting(UNAUTHORIZED_CALL)
    modifier = play.add("Modifier", {"Radio": radio, "Trying again": 1 if retry else 0})
    test = play.run(threshold_test, leadership, threshold, modifier)
    if test.fumble:
        return Call.WRONG_COORDINATES
    return Call.HEARD if test.passed else Call.UNHEARD


@rule(
    source="Canceling Fire Missions; Canceling Barrages",
    example={"leadership": 2, "barrage": True},
    notes=["The second try comes a turn later, so it helps only if the battery still has missions to fire."],
)
def cancel_fire_mission(
    play: Play,
    leadership: Leadership,
    radio: Radio = 0,
    turns_since_call: Annotated[int, Input("Turns since the call", 1, usual=(1, 5))] = 1,
    barrage: Annotated[bool, Input("The battery will still have missions to fire next turn")] = False,
    authorized: Annotated[bool, Input("Forward Observer, commander or second in command")] = True,
) -> Cancellation:
    """Spend an Action and test Leadership against 4. A failure may be tried once more, but not a Fumble.

    Shells already in the air still land.
    """
    play.require(authorized, "only the Forward Observer, commander or second in command may cancel.")
    play.require(
        barrage or turns_since_call == 1, "a mission can be cancelled only in the turn after the call."
    )
    threshold = play.setting(CANCEL_THRESHOLD)
    first = play.run(threshold_test, leadership, threshold, radio)
    if first.passed:
        return Cancellation.CANCELLED
    if barrage and not first.fumble and play.run(threshold_test, leadership, threshold, radio).passed:
        return Cancellation.CANCELLED_ON_RETRY
    return Cancellation.PROCEEDS


@rule(
    source="Artillery Response Time",
    example={"distance": 200, "scale": "skirmish"},
    notes=["The distance is in Tactical MUs at both scales. Past 384 MUs we continue the table's pattern."],
)
def flight_time(play: Play, distance: BatteryRange, scale: Scale = Scale.TACTICAL) -> int:
    """Turns that shells spend in the air: a Skirmish turn for each 64 MUs, or part, after the first 64."""
    skirmish_turns = max(0, math.ceil(Fraction(distance) / play.setting(FLIGHT_PER_TURN)) - 1)
    play.note(f"The shells fly for {counted(skirmish_turns, 'Skirmish turn')}.")
    if scale == Scale.SKIRMISH:
        return skirmish_turns
    return int(play.run(scale_conversion, 0, skirmish_turns, Scale.SKIRMISH, scale).turns)


@rule(
    source="Requesting Fire Missions",
    example={"battery": "203mm Howitzer", "distance": 100, "missions": 3},
    worked=[
        Worked(
            "A call heard in turn 2 lands in turn 3",
            {"battery": "152mm Howitzer", "distance": 30, "called_on": 2},
            gives=(3,),
        )
    ],
)
def barrage_schedule(
    play: Play,
    battery: Battery,
    distance: BatteryRange,
    missions: Annotated[int, Input("Missions paid for", 1, 100, usual=(1, 8))] = 1,
    called_on: Annotated[int, Input("Turn in which the call is heard", 1, usual=(1, 20))] = 1,
    scale: Scale = Scale.TACTICAL,
) -> tuple[int, ...]:
    """The turns at whose end each mission of a barrage lands. One call starts them all.

    The battery fires every turn, except those that it spends reloading.
    """
    play.run(battery_range_band, battery, distance)
    first = play.add(
        "First salvo lands in turn",
        {
            "Call": called_on,
            "Response": 1 if play.setting(ARRIVAL_TURN) == "next_turn" else 0,
            "Flight": play.run(flight_time, distance, scale),
        },
    )
    reloading = math.ceil(play.run(scale_conversion, turns=battery.reload, to_scale=scale).turns)
    interval = play.add("Turns from one salvo to the next", {"Firing": 1, "Reloading": reloading})
    return tuple(first + earlier * interval for earlier in range(missions))
