"""A whole fire mission, and how many ranging shots to fire first."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, NamedTuple

from workbench.engine import Input, Play, RankedSheet, Sheet, rule, setting
from workbench.engine.wording import counted, percent
from workbench.games.gear_krieg.artillery.batteries import Battery, BatteryRange, Sheaf
from workbench.games.gear_krieg.artillery.impact import Fall, Impact, Order, ShelledUnit, salvo_strikes
from workbench.games.gear_krieg.artillery.missions import (
    RETRY_STACKS,
    Call,
    Leadership,
    Radio,
    TurnsStationary,
    barrage_schedule,
    call_fire_mission,
)
from workbench.games.gear_krieg.artillery.payloads import Crew, Payload, check_load
from workbench.games.gear_krieg.artillery.salvos import RangingShots
from workbench.games.gear_krieg.morale import LowPriority
from workbench.games.gear_krieg.scales import Scale

RANGING_PACE = setting(
    "ranging_pace",
    ["at_once", "after_landing"],
    "Whether the observer calls again as soon as the battery can fire, or waits for each shot to land.",
    source="Ranging Shot",
)


@dataclass(frozen=True)
class Observer:
    leadership: Leadership = 2
    radio: Radio = 0
    turns_stationary: TurnsStationary = 2
    low_priority: LowPriority = False


_SETTLED = Observer()
# Counting no further keeps the odds finite under a house rule in which no call need ever succeed.
_MOST_FAILURES = 20

Caller = Annotated[Observer, Input("Forward Observer", group="More...")]
Target = Annotated[ShelledUnit, Input("Unit at the aim point", group="More on the target...")]
Deadline = Annotated[
    int, Input("Must land by turn", 1, 200, usual=(2, 30), help="The first call is in turn 1.")
]
Persistent = Annotated[bool, Input("Persistent", group="More...")]


@dataclass(frozen=True)
class FireMission:
    """`effective` is whether the target was harmed, screened or lit."""

    effect: str
    effective: bool
    fall: Fall
    turn: int | None

    def __str__(self) -> str:
        return (
            self.effect
            if self.turn is None
            else f"turn {self.turn}, {self.fall.replace('_', ' ')}: {self.effect}"
        )


@dataclass(frozen=True)
class RangingChoice:
    ranging_shots: int
    effect_chance: Fraction | float
    on_target_chance: Fraction | float
    in_time_chance: Fraction | float
    mean_turn: float

    def __str__(self) -> str:
        return f"{counted(self.ranging_shots, 'ranging shot')}: {percent(self.effect_chance)} effective"


class _Calls(NamedTuple):
    """`last` is how the call for the real mission went, once it has got through."""

    ranged: int = 0
    failures: int = 0
    last: Call | None = None


def _call(play: Play, observer: Observer, shots: int, so_far: _Calls) -> _Calls:
    heard = play.run(
        call_fire_mission,
        observer.leadership,
        observer.radio,
        observer.turns_stationary,
        retry=so_far.failures > 0,
        low_priority=observer.low_priority,
        earlier_failures=max(0, so_far.failures - 1),
    )
    if heard == Call.UNHEARD:
        return _Calls(
            so_far.ranged, min(so_far.failures + 1, _MOST_FAILURES if play.setting(RETRY_STACKS) else 1)
        )
    if so_far.ranged == shots:
        return _Calls(shots, last=heard)
    play.note(
        "A ranging shot is fired." if heard == Call.HEARD else "A ranging shot is wasted on the wrong spot."
    )
    return _Calls(so_far.ranged + (heard == Call.HEARD))


def _waiting(play: Play, order: Order, shots: int) -> int:
    """The turns that a mission takes besides its calls: response, flight, and pauses after ranging shots."""
    first, second = play.odds(barrage_schedule, order.battery, order.distance, 2, 1, order.scale).likeliest
    pause = second - first - 1
    if shots and play.setting(RANGING_PACE) == "after_landing":
        pause = max(pause, first - 1)
    return play.add(
        f"Turns besides calls, with {counted(shots, 'ranging shot')}",
        {"Response and flight": first - 1, "Pauses": shots * pause},
    )


@rule(source="Requesting Fire Missions")
def _calls_needed(play: Play, observer: Observer, shots: int) -> int:
    """The calls that it takes to range in, and then to get the mission through."""
    return play.turns_until(
        lambda now: _call(play, observer, shots, now), _Calls(), until=lambda now: now.last
    )


def mean_landing_turn(play: Play, order: Order, observer: Observer, shots: int) -> float:
    return float(play.odds(_calls_needed, observer, shots).mean() + _waiting(play, order, shots))


_EXAMPLE = {
    "battery": "25-pdr",
    "distance": 30,
    "payload": "high_explosive",
    "crew": "qualified",
    "target": {"quality": "qualified"},
}


@rule(
    source="Artillery Support",
    example=_EXAMPLE | {"ranging_shots": 4},
    notes=[
        "Each ranging shot needs a call and a reload. A fumbled call for one just wastes the turn.",
        "The target stays at the aim point, and the observer's Threshold stays as it began.",
        "Persistent germs add up the damage of all their turns.",
    ],
)
def fire_mission(
    play: Play,
    battery: Battery,
    distance: BatteryRange,
    payload: Payload,
    crew: Crew,
    target: Target,
    ranging_shots: RangingShots = 0,
    sheaf: Sheaf = Sheaf.CONVERGED,
    by_turn: Deadline = 12,
    scale: Scale = Scale.TACTICAL,
    observer: Caller = _SETTLED,
    persistent: Persistent = False,
) -> FireMission:
    """A fire mission from the first call, through ranging shots, flight and deviation, to its effect. The
    observer calls until every ranging shot, and then the mission itself, has been heard. He {ranging_pace:
    calls again as soon as the battery can fire | waits for each shot to land}.
    """
    check_load(play, battery, payload, persistent)
    order = Order(battery, distance, payload, crew, sheaf, persistent, scale)
    waiting = _waiting(play, order, ranging_shots)

    def through() -> tuple[Call | None, int]:
        calls, turns = play.repeat_timed(
            lambda now: _call(play, observer, ranging_shots, now),
            _Calls(),
            until=lambda now: now.last,
            limit=max(0, by_turn - waiting),
            label="Call",
        )
        return calls.last, turns

    last, calls = play.merge(through)
    if last is None:
        return FireMission("too late", False, Fall.TOO_LATE, None)
    play.note(f"The salvo lands at the end of turn {calls + waiting}.")
    impact = play.run(_salvo, order, target, ranging_shots if last == Call.HEARD else 0, last != Call.HEARD)
    return FireMission(impact.effect, impact.effective, impact.fall, calls + waiting)


@rule(source="Artillery Attacks")
def _salvo(play: Play, order: Order, target: ShelledUnit, ranging_shots: int, wrong: bool) -> Impact:
    """The salvo itself, which is the same in whichever turn it lands."""
    return salvo_strikes(play, order, target, ranging_shots, wrong)


@rule(source="Ranging Shot", example=_EXAMPLE)
def ranging_plan(
    play: Play,
    battery: Battery,
    distance: BatteryRange,
    payload: Payload,
    crew: Crew,
    target: Target,
    sheaf: Sheaf = Sheaf.CONVERGED,
    by_turn: Deadline = 12,
    scale: Scale = Scale.TACTICAL,
    observer: Caller = _SETTLED,
    persistent: Persistent = False,
    most: Annotated[RangingShots, Input("Most ranging shots", group="More...")] = 8,
) -> Sheet[RangingChoice]:
    """How many ranging shots are worth the wait, ranked by the chance to take effect in time."""
    order = Order(battery, distance, payload, crew, sheaf, persistent, scale)

    def choice(shots: int) -> RangingChoice:
        odds = play.odds(
            fire_mission,
            battery,
            distance,
            payload,
            crew,
            target,
            shots,
            sheaf,
            by_turn,
            scale,
            observer,
            persistent,
        )
        return RangingChoice(
            shots,
            odds.chance(lambda mission: mission.effective),
            odds.chance(lambda mission: mission.fall == Fall.ON_TARGET),
            odds.chance(lambda mission: mission.turn is not None),
            round(mean_landing_turn(play, order, observer, shots), 1),
        )

    return RankedSheet(sorted(map(choice, range(most + 1)), key=lambda each: -each.effect_chance))
