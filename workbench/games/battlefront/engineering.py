"""Engineering actions, demolitions, and the one process by which any job is worked through."""

from collections.abc import Callable, Sequence
from enum import StrEnum, auto
from typing import Annotated, NamedTuple

from workbench.engine import Input, Length, Play, Verdict, allowed, inches, refused, rule, setting
from workbench.engine.wording import counted
from workbench.games.battlefront.combat import FireResult, fire_combat
from workbench.games.battlefront.cover import indirect_fire
from workbench.games.battlefront.positions import Position
from workbench.games.battlefront.units import DIE, Discipline, Grade

SECTION = "14. Engineering Manoeuvre Actions"
CARRIES_ON = "A disordered unit loses that turn's work and is taken to carry on in the next."

Fire = Annotated[
    int | None,
    Input(
        "Under fire at",
        -10,
        20,
        usual=(-4, 4),
        help="The net modifier of one enemy shot a turn: its strength, less armour and cover.",
    ),
]
Factor = Annotated[
    int, Input("Artillery factor", -10, 20, usual=(-2, 4), help="With any bonus for a concentration.")
]
Distance = Annotated[Length, Input("Distance", 0, 200, usual=(0, 6), unit="in")]

DEMOLITION_TARGET = setting(
    "demolition_target", 2, "The least d10 on which a prepared charge goes off.", source=SECTION, high=DIE
)
CHARGE_REACH = setting(
    "charge_reach",
    inches(1),
    "How near a unit must be to remove a charge or set one on a fort.",
    source=SECTION,
)


class Status(StrEnum):
    """How a step or a whole job ends."""

    DONE = auto()
    FAILED = auto()
    UNIT_LOST = auto()


class Job(NamedTuple):
    turns: int
    status: Status

    def __str__(self) -> str:
        return f"{self.status.replace('_', ' ')} after {counted(self.turns, 'turn')}"


class Step(NamedTuple):
    """One turn's work, which is sure to be done if it has no `attempt`.

    A failure undoes `setback` earlier steps, or ends the job if that is None.
    """

    attempt: Callable[[], bool | Status] | None = None
    setback: int | None = 0


class Exposure(NamedTuple):
    """The opportunity fire that a working party draws. `lost_at` is the mildest result that destroys it."""

    fire: int | None = None
    discipline: Discipline = Discipline.EXPERIENCED
    lost_at: FireResult = FireResult.KNOCKED_OUT


class _Progress(NamedTuple):
    steps_done: int = 0
    status: Status | None = None

    def __str__(self) -> str:
        return self.status.replace("_", " ") if self.status else f"{counted(self.steps_done, 'step')} done"


def stops_work(result: FireResult) -> bool:
    return result in (FireResult.DISORDERED, FireResult.KNOCKED_OUT)


def _one_turn(play: Play, steps: Sequence[Step], exposure: Exposure) -> Callable[[_Progress], _Progress]:
    def turn(now: _Progress) -> _Progress:
        if exposure.fire is not None:
            hit = play.run(fire_combat, exposure.fire, 0, exposure.discipline)
            if hit in (FireResult.KNOCKED_OUT, exposure.lost_at):
                return _Progress(status=Status.UNIT_LOST)
            if stops_work(hit):
                return now
        attempt, setback = steps[now.steps_done]
        if attempt is None:
            play.note("One action's work is done.")
        result = attempt() if attempt else True
        if result in (True, Status.DONE):
            finished = now.steps_done + 1 == len(steps)
            return _Progress(status=Status.DONE) if finished else _Progress(now.steps_done + 1)
        if result is Status.UNIT_LOST:
            return _Progress(status=Status.UNIT_LOST)
        return _Progress(status=Status.FAILED) if setback is None else _Progress(now.steps_done - setback)

    return turn


def _start(steps: Sequence[Step], done: int = 0) -> _Progress:
    return _Progress(done, None if steps else Status.DONE)


def work_through(play: Play, steps: Sequence[Step], exposure: Exposure, done: int = 0) -> Job:
    """Take one step a turn, after those that are `done` already, until the job ends."""
    end = play.repeat_timed(
        _one_turn(play, steps, exposure), _start(steps, done), until=lambda now: now.status
    )
    return Job(end.turns, end.state.status or Status.FAILED)


def end_of_work(play: Play, steps: Sequence[Step], exposure: Exposure) -> Status:
    """As `work_through`, however long it takes, which leaves no endless tail."""
    end = play.repeat(_one_turn(play, steps, exposure), _start(steps), until=lambda now: now.status)
    return end.status or Status.FAILED


def shelling_wrecks(play: Play, position: Position, factor: int) -> bool:
    """Whether one indirect attack knocks out a work that is as hard to hit as troops in `position`."""
    return play.run(indirect_fire, factor, position) is FireResult.KNOCKED_OUT


@rule(source=SECTION, example={"fired_defensively": True})
def engineering_eligibility(
    play: Play,
    actions: Annotated[int, Input("Actions from the manoeuvre roll", 0, 2)] = 1,
    other_action: Annotated[bool, Input("Takes another action this turn")] = False,
    fired_offensively: Annotated[bool, Input("Fired offensively this turn")] = False,
    fired_defensively: Annotated[bool, Input("Fired defensively in the last player turn")] = False,
) -> Verdict:
    """To do engineering, set off a charge or remove one, a unit needs an action, and may take no other that
    turn. It may not fire offensively, nor have fired defensively in the last player turn.
    """
    if not actions:
        return refused("the unit has no action to spend.")
    if other_action:
        return refused("engineering must be the unit's only action of the turn.")
    if fired_offensively:
        return refused("a unit cannot both fire offensively and work in one turn.")
    if fired_defensively:
        return refused("defensive fire in the last player turn rules out work in this one.")
    return allowed("it counts as moving for spotting, and draws opportunity fire.")


@rule(
    source=SECTION,
    example={"actions": 2, "fire": 0},
    notes=[
        "A stand does one engineering action a turn, however many actions it has.",
        "Suppression does not cancel work, and nor does fire held until the defensive fire phase.",
        "A stand that is disordered or lost is taken to be relieved by the next turn.",
    ],
)
def engineering_progress(
    play: Play,
    actions: Annotated[int, Input("Engineering actions needed", 1, 50, usual=(1, 9))],
    stands: Annotated[int, Input("Stands at work", 1, 6, usual=(1, 3))] = 1,
    fire: Fire = None,
    discipline: Grade = Discipline.EXPERIENCED,
) -> int:
    """Each stand does one action of a job in a turn, and the work is kept. Opportunity fire that disorders a
    stand, on {fire_results[disordered][at_least]} or more, cancels its action for that turn.
    """

    def works() -> bool:
        return fire is None or not stops_work(play.run(fire_combat, fire, 0, discipline))

    return play.turns_until(
        lambda done: min(actions, done + play.sum_of(stands, works)), 0, until=lambda done: done == actions
    )


@rule(source=SECTION)
def demolition(play: Play) -> bool:
    """A prepared charge goes off on a d10 of {demolition_target} or more. A dud must be prepared again."""
    return play.passes(DIE, play.setting(DEMOLITION_TARGET), "Demolition")


@rule(
    source=SECTION,
    example={"distance": 1, "fire": 0},
    notes=[
        "Emplacing takes a turn of its own, since engineering rules out other actions.",
        "A garrison must emplace outside its fort to do this, so give the fire no modifier for the walls.",
        CARRIES_ON,
    ],
)
def remove_demolition(
    play: Play,
    distance: Annotated[Distance, Input("Distance to the charge")],
    emplaced: Annotated[bool, Input("Already emplaced")] = False,
    fire: Fire = None,
    discipline: Grade = Discipline.EXPERIENCED,
) -> Job:
    """To remove a prepared charge, emplace within {charge_reach} of it and spend an engineering action."""
    reach = play.setting(CHARGE_REACH)
    play.require(distance <= reach, f"the unit must be within {reach} of the charge.")
    return work_through(play, [Step()] * (1 if emplaced else 2), Exposure(fire, discipline))
