"""The exact odds of each way along a route, from the rules of the mines role."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from fractions import Fraction
from typing import NamedTuple

from workbench.battlefield import Cell, Point
from workbench.board.courses import Course, Travel
from workbench.board.effects import Effect, Severity
from workbench.board.facts import UnitFacts
from workbench.board.mine_play import as_crossing, effect_question
from workbench.board.mine_sites import Encounter, role_of, route_facts
from workbench.board.questions import Question
from workbench.board.roles.mines import Breach, Crossing, RouteFacts
from workbench.board.scene import Scene
from workbench.engine import Odds
from workbench.engine.errors import IllegalError, TooLargeError
from workbench.engine.solving.cache import memoised
from workbench.engine.wording import Chance

CROSS = "cross"


class Fate(StrEnum):
    """A unit gets through unharmed or harmed, or else is stopped, whether or not it survives."""

    UNHARMED = auto()
    HARMED = auto()
    STOPPED = auto()


class Outcome(NamedTuple):
    """`name` is in the game's words, such as "immobilized"."""

    fate: Fate
    name: str
    chance: Chance


class Mean(NamedTuple):
    """So many treads, or turns, on average."""

    amount: float
    of: str


@dataclass(frozen=True)
class Way:
    """One way of getting along a route, and the question that it answers.

    A way that is closed to the unit has no outcomes, and its `refusal` says why.
    """

    name: str
    outcomes: tuple[Outcome, ...] = ()
    question: Question[object] | None = None
    lost: Mean | None = None
    takes: Mean | None = None
    refusal: str = ""

    def chance(self, *fates: Fate) -> Chance:
        return sum((outcome.chance for outcome in self.outcomes if outcome.fate in fates), Fraction())

    @property
    def gets_through(self) -> Chance:
        return self.chance(Fate.UNHARMED, Fate.HARMED)


class Attempt(NamedTuple):
    """A unit sent along a path: each way through, and the risk of each site alone; or why it cannot go."""

    unit: str = ""
    ways: tuple[Way, ...] = ()
    risks: tuple[tuple[Cell, Way], ...] = ()
    travel: Travel | None = None
    hazards: tuple[tuple[list[Cell], Odds[Effect]], ...] = ()
    refusal: str = ""
    barred_at: Cell | None = None

    @property
    def dangers(self) -> list[tuple[Cell, Way]]:
        return [(cell, way) for cell, way in self.risks if way.chance(Fate.UNHARMED) < 1]


def attempt(course: Course, path: Sequence[Point]) -> Attempt:
    scene, unit = course.scene, course.unit
    if course.allowance == 0:
        return Attempt(refusal=f"{unit.name} cannot move")
    if barred := course.barred(path):
        return Attempt(refusal=barred[1], barred_at=barred[0])
    met = course.layout.along(path)
    ways = crossing(scene, unit, met), *breaches(scene, unit, met)
    risks = tuple((step.cell, crossing(scene, unit, [step])) for step in met)
    return Attempt(unit.name, ways, risks, course.travel(path), tuple(course.hazards(path)))


def crossing(scene: Scene, unit: UnitFacts, met: Sequence[Encounter]) -> Way:
    """Going through these things in order, and taking what comes."""
    if not met:
        return Way(CROSS, (Outcome(Fate.UNHARMED, "unharmed", Fraction(1)),))
    question = scene.ask(role_of(scene).crossing, route_facts(scene, unit, met))
    return Way(CROSS, *_answer(scene, unit, question))


def breaches(scene: Scene, unit: UnitFacts, met: Sequence[Encounter]) -> Iterator[Way]:
    """Each way of dealing with them instead."""
    route = route_facts(scene, unit, met)
    for breach in role_of(scene).breaches if met else ():
        for name in scene.ask(breach.named_by, route).outcome() if breach.named_by else breach.names:
            try:
                yield _breach(scene, breach, RouteFacts(scene, unit=unit, sites=route.sites, way=name))
            except IllegalError as error:
                yield Way(name, refusal=error.reason)
            except TooLargeError:
                yield Way(name, refusal="this has too many possibilities to work out exactly.")


def _breach(scene: Scene, breach: Breach, route: RouteFacts) -> Way:
    answer = _answer(scene, route.unit, scene.ask(breach.crossing, route))
    time = _mean(scene.ask(breach.time, route)) if breach.time else 0
    return Way(route.way, *answer, Mean(time, breach.counted_in) if time else None)


@memoised(most=1024)
def _mean(question: Question[float]) -> float:
    return float(question.odds().mean())


@memoised(most=1024)
def _chances(question: Question[object]) -> tuple[tuple[tuple[object, Chance], ...], Chance]:
    odds = question.odds()
    return tuple(odds.items()), odds.leftover


def _answer(
    scene: Scene, unit: UnitFacts, question: Question[object]
) -> tuple[tuple[Outcome, ...], Question[object], Mean | None]:
    outcomes, never = _chances(question)
    chances: dict[tuple[int, bool, Severity, str], Chance] = defaultdict(Fraction)
    lost, of = 0.0, ""
    for outcome, chance in outcomes:
        follows = effect_question(scene, unit, outcome)
        for effect, share in follows.odds().items() if follows else [(outcome, 1)]:
            end = as_crossing(effect, question.rule.name)
            rank = list(Fate).index(fate_of(end)), end.barred, end.effect.severity
            chances[*rank, end.effect.name] += chance * share
            lost, of = lost + end.lost * float(chance * share), of or end.of
    listed = [
        Outcome(list(Fate)[fate], name, chance) for (fate, _, _, name), chance in sorted(chances.items())
    ]
    if never:
        listed.append(Outcome(Fate.STOPPED, "never finishes", never))
    return tuple(listed), question, Mean(lost, of) if lost else None


def fate_of(end: Crossing) -> Fate:
    if end.stopped or end.barred or end.effect.severity is Severity.LOST:
        return Fate.STOPPED
    return Fate.HARMED if end.effect.severity else Fate.UNHARMED
