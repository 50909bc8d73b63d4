"""The test-by-test work of clearing mines, which one rule carries out and another times."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Generic, NamedTuple, TypeVar

from workbench.engine import Input, Play, Row, rule, setting, table
from workbench.games.gear_krieg.dice import Modifier, Result, threshold_test
from workbench.games.gear_krieg.mines.attacks import (
    DefenseModifiers,
    Hull,
    Reinforced,
    Target,
    after_mine,
    minefield_attack,
    threshold_of,
)
from workbench.games.gear_krieg.mines.laying import Mine

Condition = TypeVar("Condition")

CLEARING_STAYS = table(
    "clearing_stays",
    "The least turns that a unit must spend in the mined area to clear it.",
    source="Clearing Minefields",
)
UNTRAINED_SKILL = setting(
    "untrained_clearing_skill",
    1,
    "The Skill with which infantry who are not engineers clear mines.",
    source="Clearing Minefields: Infantry",
    high=10,
)


CLEARING_PACE = setting(
    "mine_clearing_pace",
    ["once", "each_test"],
    "Whether a unit's stay in a mined area is served once, or before each of its tests.",
    source="Clearing Minefields",
)


class Modifiers(NamedTuple):
    """What a unit's load, its Hero and its armor do for it while it clears mines."""

    test: Annotated[Modifier, Input("To its tests", help="Such as Encumbrance.")] = 0
    defense: DefenseModifiers = 0
    reinforced: Reinforced = 0


UNMODIFIED = Modifiers()
OwnModifiers = Annotated[Modifiers, Input("Other modifiers", group="More...")]


@rule(source="Clearing Minefields")
def _clearing_test(play: Play, skill: int, threshold: int, modifier: int = 0) -> Result:
    """One test to clear mines. Its margin does not matter, and dropping it here keeps the odds quick."""
    return play.run(threshold_test, skill, threshold, modifier).result


@rule(source="Clearing Minefields: Infantry")
def _damage_from_test(
    play: Play,
    mine: Mine,
    clearing_skill: int,
    threshold: int,
    skill: int,
    thinned: int = 0,
    lifted: int = 0,
    modifiers: Modifiers = UNMODIFIED,
) -> int | None:
    """The damage that a squad takes if it fails a test. It is the same however much it has taken before."""
    result = play.run(_clearing_test, clearing_skill, threshold, modifiers.test)
    if result == Result.SUCCESS:
        return None
    hit = play.run(
        minefield_attack,
        mine,
        Target.INFANTRY,
        skill,
        modifiers.defense,
        thinned=thinned,
        defends=result != Result.FUMBLE,
        lifted=lifted,
    )
    return hit.points


@dataclass(frozen=True)
class Job(Generic[Condition]):
    """A unit tests until a Threshold reaches 0 or it is stopped. A state is (successes, condition)."""

    needed: int
    attempt: Callable[[tuple[int, Condition]], tuple[int, Condition]]
    fresh: Condition
    stopped: Callable[[Condition], bool]

    def done(self, state: tuple[int, Condition]) -> bool:
        return state[0] >= self.needed or self.stopped(state[1])

    def work(self, play: Play, attempts: int | None) -> tuple[bool, Condition]:
        """Whether the area is cleared, and the unit's condition."""
        start = (0, self.fresh)
        passed, condition = play.repeat(self.attempt, start, until=self.done, limit=attempts, label="Test")
        return passed >= self.needed, condition

    def one_turn(self, play: Play, worker: str, turn: int) -> tuple[int, Condition]:
        """The state after that turn's test. A unit that must stay longer leaves its last test until then."""
        start, stay = (0, self.fresh), max(1, play.cell(CLEARING_STAYS, worker, "turns"))
        waits = (
            turn % stay if play.setting(CLEARING_PACE) == "each_test" else turn < stay and self.needed == 1
        )
        return start if waits or not self.needed else self.attempt(start)

    def turns(self, play: Play, worker: str) -> int:
        """How long it takes to finish, one way or the other, at a test a turn."""
        tests = play.turns_until(self.attempt, (0, self.fresh), until=self.done, label="Test")
        stay = int(play.cell(CLEARING_STAYS, worker, "turns"))
        if play.setting(CLEARING_PACE) == "each_test":
            return tests * max(1, stay)
        return max(tests, stay) if tests else 0


def _job(
    play: Play,
    mine: Row,
    target: Target,
    thinned: int,
    lifted: int,
    test: Callable[[Condition, int, int], Condition | None],
    fresh: Condition,
    stopped: Callable[[Condition], bool],
) -> Job[Condition]:
    """`test` takes the Threshold and the tests passed, and gives the unit's condition after a failure."""
    needed = min(threshold_of(play, mine, each, thinned, lifted) for each in Target)
    threshold = threshold_of(play, mine, target, thinned, lifted)

    def attempt(state: tuple[int, Condition]) -> tuple[int, Condition]:
        passed, condition = state
        if (harmed := test(condition, threshold - passed, lifted + passed)) is None:
            play.note(f"Both Thresholds drop by 1: {needed - passed - 1} to go.")
            return passed + 1, condition
        return passed, harmed

    return Job(needed, attempt, fresh, stopped)


def squad_job(
    play: Play,
    mine: Row,
    skill: int,
    engineers: bool,
    booby_trapped: bool,
    capacity: int,
    thinned: int,
    lifted: int = 0,
    modifiers: Modifiers = UNMODIFIED,
) -> Job[int]:
    """A squad's condition is the damage that it has taken."""
    training = {"Engineers": skill} if engineers else {"Untrained": play.setting(UNTRAINED_SKILL)}
    dice = max(0, play.add("Clearing Skill", training | {"Booby traps": -1 if booby_trapped else 0}))

    def test(damage: int, threshold: int, lifted: int) -> int | None:
        points = play.run(_damage_from_test, mine, dice, threshold, skill, thinned, lifted, modifiers)
        return None if points is None else min(damage + points, capacity)

    return _job(play, mine, Target.INFANTRY, thinned, lifted, test, 0, lambda damage: damage >= capacity)


def sweeper_job(
    play: Play,
    mine: Row,
    piloting: int,
    rating: int,
    fresh: Hull,
    moved: int | None,
    jumping: bool,
    thinned: int,
    lifted: int = 0,
    modifiers: Modifiers = UNMODIFIED,
) -> Job[Hull]:
    def test(hull: Hull, threshold: int, lifted: int) -> Hull | None:
        modifier = play.add("Piloting", {"Minesweeping Equipment": rating, "Maneuver": hull.maneuver})
        result = play.run(_clearing_test, piloting, threshold, modifier + modifiers.test)
        if result == Result.SUCCESS:
            return None
        attack = partial(
            play.run,
            minefield_attack,
            mine,
            Target.VEHICLE,
            piloting,
            modifiers.defense,
            maneuver=hull.maneuver,
            moved=moved,
            jumping=jumping,
            thinned=thinned,
            defends=result != Result.FUMBLE,
            lifted=lifted,
        )
        return after_mine(play, hull, attack, modifiers.reinforced)

    return _job(play, mine, Target.VEHICLE, thinned, lifted, test, fresh, lambda hull: hull.stopped)
