"""What all ways of opening an obstacle share: who works, the actions, the roll, and what is left."""

from collections.abc import Callable, Iterable
from enum import StrEnum, auto
from fractions import Fraction
from itertools import accumulate
from typing import Annotated, NamedTuple

from workbench.engine import Input, Odds, RankedSheet, Row, Sheet
from workbench.engine.wording import Chance, describe, number, percent
from workbench.games.battlefront.combat import FireResult
from workbench.games.battlefront.engineering import Exposure, Job, Status, Step
from workbench.games.battlefront.units import Discipline, Grade


class Needs(StrEnum):
    """Who or what does the work."""

    TROOPS = auto()
    ENGINEERS = auto()
    ENGINEERS_OR_ASSAULT_TROOPS = auto()
    ENGINEERS_WITH_A_CUTTER = auto()
    ENGINEERS_WITH_A_SPAN = auto()
    TRACKED_VEHICLE = auto()
    DOZER = auto()
    FASCINE = auto()
    BRIDGELAYER = auto()
    ARK = auto()
    FLAIL = auto()
    CONGER = auto()
    ARTILLERY = auto()


class Check(StrEnum):
    """The roll that ends a method's work."""

    DEMOLITION = auto()
    IMPROVE_POSITION = auto()
    BRIDGE_SPAN = auto()
    BOG_CHECK = auto()
    MINE_PASSAGE = auto()
    SHELLING = auto()


class Ranking(StrEnum):
    TURNS = auto()
    RISK = auto()


RankBy = Annotated[Ranking, Input("Rank by", help="Risk is the chance of not getting through.")]
PartyGrade = Annotated[Grade, Input("Working party's discipline")]


class Way(NamedTuple):
    """`turns` is the mean time to open the way, if it opens; nine in ten open within `slow_turns`.

    `loss_chance` is that of losing the working party or the unit that crosses.
    """

    way: str
    needs: Needs | None
    turns: float
    slow_turns: int | None
    then: str
    through_chance: Chance
    loss_chance: Chance

    def __str__(self) -> str:
        return f"{self.way}: {number(self.turns)} turns of work, {percent(self.through_chance)} get through"


def steps_of(method: Row, roll: Callable[[], bool | Status] | None, times: int = 1) -> list[Step]:
    """A method's actions, and then its roll. Failing that roll wastes the actions."""
    actions = [Step()] * (method.actions * times)
    if roll is None:
        return actions
    last = Step(roll, len(actions) if method.retry else None)
    return [*actions, last] if actions else [last] * times


def exposure_of(method: Row, fire: int | None, discipline: Discipline) -> Exposure:
    """Guns work from out of sight, and a mere disorder sets off a Conger's load."""
    if method.needs is Needs.ARTILLERY:
        return Exposure()
    lost_at = FireResult.DISORDERED if method.needs is Needs.CONGER else FireResult.KNOCKED_OUT
    return Exposure(fire, discipline, lost_at)


def timing(job: Odds[Job]) -> tuple[float, int | None] | None:
    """A `Way`'s two figures for turns, or None if the job is never done."""
    done = job.chance(lambda each: each.status is Status.DONE)
    if not done:
        return None
    mean = job.map(lambda each: each.turns * (each.status is Status.DONE)).mean() / done
    successes = {each.turns: chance for each, chance in job.items() if each.status is Status.DONE}
    so_far = zip(successes, accumulate(successes.values()), strict=True)
    return round(float(mean), 2), next((turns for turns, chance in so_far if chance * 10 >= done * 9), None)


def ranked(ways: Iterable[Way], by: Ranking) -> Sheet[Way]:
    """The ways that can work, best first. The least risky is the likeliest to get the unit through."""

    def order(way: Way) -> tuple[Chance, ...]:
        risk = (-way.through_chance, way.loss_chance)
        return (way.turns, *risk) if by is Ranking.TURNS else (*risk, way.turns)

    return RankedSheet(sorted((way for way in ways if way.through_chance), key=order))


def unaided(way: str, then: object, through: Chance, loss: Chance = Fraction()) -> Way:
    """A way that takes no work beforehand."""
    return Way(way, None, 0, 0, describe(then), through, loss)
