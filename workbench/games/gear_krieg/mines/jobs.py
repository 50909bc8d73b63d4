"""The test-by-test work of clearing mines, which one rule carries out and another times."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from workbench.engine import Play, Row, rule, setting, table
from workbench.games.gear_krieg.dice import Result, threshold_test
from workbench.games.gear_krieg.mines.attacks import Hull, Target, after_mine, minefield_attack, threshold_of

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


@rule(source="Clearing Minefields")
def _clearing_test(play: Play, skill: int, threshold: int, modifier: int = 0) -> Result:
    """One test to clear mines. Its margin does not matter, and dropping it here keeps the odds quick."""
    return play.run(threshold_test, skill, threshold, modifier).result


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

    def one_turn(self, must_stay: bool) -> tuple[int, Condition]:
        """The state after a test. A unit that must stay another turn leaves its last test until then."""
        start = (0, self.fresh)
        return start if self.needed <= (1 if must_stay else 0) else self.attempt(start)

    def turns(self, play: Play, worker: str) -> int:
        """How long it takes to finish, one way or the other, at a test a turn."""
        tests = play.turns_until(self.attempt, (0, self.fresh), until=self.done, label="Test")
        return max(tests, int(play.cell(CLEARING_STAYS, worker, "turns"))) if tests else 0


def _job(
    play: Play,
    mine: Row,
    target: Target,
    thinned: int,
    lifted: int,
    test: Callable[[Condition, int], Result],
    attacked: Callable[[Condition, int, bool], Condition],
    fresh: Condition,
    stopped: Callable[[Condition], bool],
) -> Job[Condition]:
    needed = min(threshold_of(play, mine, each, thinned, lifted) for each in Target)
    threshold = threshold_of(play, mine, target, thinned, lifted)

    def attempt(state: tuple[int, Condition]) -> tuple[int, Condition]:
        passed, condition = state
        result = test(condition, threshold - passed)
        if result == Result.SUCCESS:
            play.note(f"Both Thresholds drop by 1: {needed - passed - 1} to go.")
            return passed + 1, condition
        return passed, attacked(condition, lifted + passed, result != Result.FUMBLE)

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
) -> Job[int]:
    """A squad's condition is the damage that it has taken."""
    training = {"Engineers": skill} if engineers else {"Untrained": play.setting(UNTRAINED_SKILL)}
    dice = max(0, play.add("Clearing Skill", training | {"Booby traps": -1 if booby_trapped else 0}))

    def test(damage: int, threshold: int) -> Result:
        return play.run(_clearing_test, dice, threshold)

    def attacked(damage: int, lifted: int, defends: bool) -> int:
        hit = play.run(
            minefield_attack, mine, Target.INFANTRY, skill, thinned=thinned, defends=defends, lifted=lifted
        )
        return min(damage + hit.points, capacity)

    return _job(
        play, mine, Target.INFANTRY, thinned, lifted, test, attacked, 0, lambda damage: damage >= capacity
    )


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
) -> Job[Hull]:
    def test(hull: Hull, threshold: int) -> Result:
        modifier = play.add("Piloting", {"Minesweeping Equipment": rating, "Maneuver": hull.maneuver})
        return play.run(_clearing_test, piloting, threshold, modifier)

    def attacked(hull: Hull, lifted: int, defends: bool) -> Hull:
        attack = partial(
            play.run,
            minefield_attack,
            mine,
            Target.VEHICLE,
            piloting,
            maneuver=hull.maneuver,
            moved=moved,
            jumping=jumping,
            thinned=thinned,
            defends=defends,
            lifted=lifted,
        )
        return after_mine(play, hull, attack)

    return _job(play, mine, Target.VEHICLE, thinned, lifted, test, attacked, fresh, lambda hull: hull.stopped)
