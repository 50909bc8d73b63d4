"""Calling for a fire mission, and when its shells arrive."""

import math
from enum import StrEnum, auto
from fractions import Fraction
from typing import Annotated

from workbench.engine import Input, Play, Worked, rule, setting, table
from workbench.engine.wording import counted
from workbench.games.gear_krieg.artillery.batteries import Battery, BatteryRange, battery_range_band
from workbench.games.gear_krieg.dice import Skill, threshold_test
from workbench.games.gear_krieg.morale import LowPriority, leadership_modifier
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
    int, Input("Tactical turns kept still", 0, usual=(0, 3), help="Not Skirmish turns.")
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

RETRY_BONUS = setting(
    "fire_call_retry_bonus",
    1,
    "What a call for fire gains if it failed in the turn before.",
    source="Requesting Fire Missions",
    high=10,
)
RETRY_STACKS = setting(
    "retry_bonus_stacks",
    False,
    "Whether the bonus for calling again grows with each failure in a row.",
    source="Requesting Fire Missions",
)
CANCEL_WINDOW = setting(
    "cancel_window",
    ["second_try", "one_try"],
    "Whether a failed cancellation may be tried again while the battery still has missions to fire.",
    source="Canceling Fire Missions",
)
_BESIEGED_COMMANDER = {"leadership": 1, "radio": -2, "turns_stationary": 2}


@rule(
    source="Requesting Fire Missions",
    example={"leadership": 2},
    notes=[
        "The book's example moves the radio's rating onto the Threshold, and forgets the bonus for a retry.",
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
    low_priority: LowPriority = False,
    earlier_failures: Annotated[int, Input("Failures in a row before that", 0, 100, usual=(0, 3))] = 0,
) -> Call:
    """Spend an Action and test Leadership against {fire_call_thresholds[0][threshold]} to reach a battery:
    {fire_call_thresholds[1][threshold]} after a Tactical turn of keeping still, and
    {fire_call_thresholds[2][threshold]} after two. Add the radio's rating, and {fire_call_retry_bonus:+}
    {retry_bonus_stacks: for each failure in a row | after a failure last turn}. A Fumble gets through, but
    with the wrong coordinates.

    Anyone but the Forward Observer, the commander or the second in command needs
    {unauthorized_call_threshold}. The caller needs a working radio and a clear line of sight to the ground
    that he names.
    """
    if authorized:
        threshold = play.row_from(FIRE_CALL_THRESHOLDS, turns_stationary).threshold
    else:
        threshold = play.setting(UNAUTHORIZED_CALL)
    failures = retry + (earlier_failures if retry and earlier_failures and play.setting(RETRY_STACKS) else 0)
    terms = {
        "Radio": radio,
        "Trying again": failures * play.setting(RETRY_BONUS) if failures else 0,
        "Low Priority": leadership_modifier(play, low_priority),
    }
    test = play.run(threshold_test, leadership, threshold, play.add("Modifier", terms))
    if test.fumble:
        return Call.WRONG_COORDINATES
    return Call.HEARD if test.passed else Call.UNHEARD


@rule(
    source="Canceling Fire Missions; Canceling Barrages",
    example={"leadership": 2, "barrage": True},
    notes=["A second try comes a turn later, so it helps only if the battery still has missions to fire."],
)
def cancel_fire_mission(
    play: Play,
    leadership: Leadership,
    radio: Radio = 0,
    turns_since_call: Annotated[int, Input("Turns since the call", 1, usual=(1, 5))] = 1,
    barrage: Annotated[bool, Input("The battery will still have missions to fire next turn")] = False,
    authorized: Annotated[bool, Input("Forward Observer, commander or second in command")] = True,
    low_priority: LowPriority = False,
) -> Cancellation:
    """Spend an Action and test Leadership against {cancel_threshold}. A failure {cancel_window: may be tried
    once more, but not a Fumble | stands}. Shells already in the air still land.
    """
    play.require(authorized, "only the Forward Observer, commander or second in command may cancel.")
    play.require(
        barrage or turns_since_call == 1, "a mission can be cancelled only in the turn after the call."
    )
    threshold, modifier = play.setting(CANCEL_THRESHOLD), radio + leadership_modifier(play, low_priority)
    first = play.run(threshold_test, leadership, threshold, modifier)
    if first.passed:
        return Cancellation.CANCELLED
    again = barrage and not first.fumble and play.setting(CANCEL_WINDOW) == "second_try"
    if again and play.run(threshold_test, leadership, threshold, modifier).passed:
        return Cancellation.CANCELLED_ON_RETRY
    return Cancellation.PROCEEDS


@rule(
    source="Artillery Response Time",
    example={"distance": 200, "scale": "skirmish"},
    notes=["The distance is in Tactical MUs at both scales. Past 384 MUs we continue the table's pattern."],
)
def flight_time(play: Play, distance: BatteryRange, scale: Scale = Scale.TACTICAL) -> int:
    """Shells fly {shell_flight_per_turn} Tactical MUs in a Skirmish turn, the first of them in the turn that
    they are fired.
    """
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
    """One call starts a whole barrage. The battery first fires in {arrival_turn: the turn after the call |
    the turn of the call}, and then in every turn that it does not spend reloading. Each salvo lands at the
    end of a turn, after its flight.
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
