"""Running a block of code down every branch of its choices."""

import contextlib
import math
import random
import sys
import traceback
from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, Any
from weakref import WeakSet

from workbench.engine.errors import RuleError
from workbench.engine.solving.deferral import Deferral
from workbench.engine.solving.diagnosis import Site, site_in
from workbench.engine.solving.provenance import FLOATING, record
from workbench.engine.solving.tails import Undecided
from workbench.engine.solving.weights import Tally, Weights, weights_of
from workbench.engine.solving.work import Budget, Exhausted
from workbench.engine.writing.misuse import unfrozen
from workbench.engine.writing.play import Play

if TYPE_CHECKING:
    from workbench.engine.ruleset.rulesets import Ruleset
    from workbench.engine.writing.definitions import Definition


# A branch this many rolls deep and this unlikely is an open-ended loop: its chance becomes leftover.
DEEP = 64
ONE_IN = 10**12
BRANCHES_RUN_TWICE = 3
# After this many branches, a block that is on course for this many is given up.
BRANCHES_BEFORE_A_FORECAST, HOPELESS = 30_000, 10_000_000
# Rolls are deferred where a block's first branch promises this many, for as long as that saves this much.
BRANCHES_WORTH_DEFERRING, DEFERRAL_GAIN = 2000, 50
MOST_DEFERRED_BRANCHES = 500

WORK_OF_A_BRANCH, WORK_OF_A_REPLAYED_ROLL, WORK_OF_A_LOOK_UP = 8, 3, 10
WORK_OF_A_RECORD, WORK_OF_A_FORK, WORK_OF_A_BLOCK, WORK_OF_A_RULE = 12, 50, 80, 350

_cleared_of_using_random: WeakSet["Definition"] = WeakSet()


class _BranchCut(BaseException):
    """Not an Exception, so that a rule's own `except Exception` cannot swallow it."""


# One choice along the current branch: the options and which is taken, then the branch's weight and total so
# far, and its depth. A plain tuple, since one is made for every branch.
Fork = tuple[Weights, int, int, int, int]
_ROOT: Fork = (weights_of({None: 1}), 0, 1, 1, 0)


class Brancher(Play):
    """Replays the choices made so far, then takes first choices; the path advances like an odometer."""

    def __init__(self, rules: "Ruleset", definition: "Definition", budget: Budget) -> None:
        super().__init__(rules, definition)
        self._budget = budget
        self._forks = [_ROOT]
        self._chosen: list[Any] = []
        self._at = 0
        self._deferral: Deferral | None = None
        # If the budget runs out: the rolls of one branch of the block that was to blame, if one was.
        self.blamed: list[tuple[Site, Weights]] = []

    def _tick(self) -> None:
        self._budget.spend(WORK_OF_A_LOOK_UP)

    def _fork(self, choices: Weights) -> Any:
        """Open a new choice at the end of the branch, pay for all its options, and take the first."""
        if self._deferral:
            return self._deferral.roll(choices)
        _, _, weight, total, depth = self._forks[-1]
        outcomes, weights, out_of, _, _ = choices
        if not (options := len(outcomes)) or (depth > DEEP and weight * ONE_IN < total):
            raise _BranchCut
        replay = WORK_OF_A_BRANCH + WORK_OF_A_REPLAYED_ROLL * len(self._chosen)
        if type(outcomes[0]) not in (int, bool):
            replay += WORK_OF_A_RECORD
        self._budget.spend(WORK_OF_A_FORK + (options - 1) * replay)
        self._forks.append((choices, 0, weight * weights[0], total * out_of, depth + (options > 1)))
        self._chosen.append(outcomes[0])
        return outcomes[0]

    def _explore(self, block: Callable[[], Any], sums: dict[Hashable, Weights] | None = None) -> Weights:
        """The distribution of a block of code that uses this `play`. A chain's steps share their `sums`."""
        outer = self._forks, self._chosen, self._at, self._deferral
        if self._deferral:
            self._deferral.is_running = False
        self._forks, self._chosen, self._deferral = [_ROOT], [], None
        tally, turns, branches, forecasts, has_run = Tally(), 0, 0, True, False
        is_users = not self._definition.shipped
        try:
            self._budget.spend(WORK_OF_A_BLOCK)
            while True:
                self._at = 0
                try:
                    outcome, has_run = block(), True
                    if is_users and turns < (1 if sums else BRANCHES_RUN_TWICE):
                        self._check_repeatable(block, outcome)
                        if not turns and (weights := self._deferred(block, {} if sums is None else sums)):
                            return weights
                    self._tally_run_of_branches(block, outcome, tally)
                except _BranchCut:
                    forecasts = False
                except Undecided:
                    record(FLOATING)
                branches += len(self._forks[-1][0].outcomes)
                if not self._advance():
                    return tally.merged()
                turns += 1
                if forecasts and branches > BRANCHES_BEFORE_A_FORECAST:
                    forecasts = False
                    if branches > HOPELESS * self._progress():
                        raise Exhausted
        except Exhausted:
            if has_run and not self.blamed and self._branches_promised() >= BRANCHES_WORTH_DEFERRING:
                self.blamed = self._rolls_of_this_branch(block)
            raise
        finally:
            self._forks, self._chosen, self._at, self._deferral = outer
            if self._deferral:
                self._deferral.is_running = True

    def _deferred(self, block: Callable[[], Any], sums: dict[Hashable, Weights]) -> Weights | None:
        """Once one step of a chain has gained by deferring, its smaller steps do too."""
        promised = self._branches_promised()
        if len(self._chosen) < 2 or promised < (DEFERRAL_GAIN if sums else BRANCHES_WORTH_DEFERRING):
            return None
        if self._definition.inspects_types:
            return None
        chosen, self._chosen = self._chosen, []
        self._deferral = Deferral(self._budget, sums)
        try:
            return self._deferral.explore(block, min(8 + promised // DEFERRAL_GAIN, MOST_DEFERRED_BRANCHES))
        finally:
            self._chosen, self._at, self._deferral = chosen, len(chosen), None

    def _tally_run_of_branches(self, block: Callable[[], Any], outcome: Any, tally: Tally) -> None:
        """Count the branch just run, and then its siblings for as long as they end at the same fork.

        Most branches differ only in their last roll, so this loop is where the time goes.
        """
        forks, chosen = self._forks, self._chosen
        while True:
            length = len(chosen)
            choices, position, weight, total, depth = forks[-1]
            outcomes, weights, _, _, _ = choices
            above, options = weight // weights[position], len(outcomes)
            group = tally.groups.setdefault(total, {})
            while True:
                if self._at != length:
                    raise self._unrepeatable()
                try:
                    group[outcome] = group.get(outcome, 0) + weight
                except Undecided:
                    tally.add(outcome, weight, total)
                except TypeError:
                    raise unfrozen(outcome, self._definition.name) from None
                position += 1
                if position == options:
                    return
                weight = above * weights[position]
                forks[-1] = choices, position, weight, total, depth
                chosen[-1] = outcomes[position]
                self._at = 0
                outcome = block()
                if len(chosen) != length:
                    break

    def _advance(self) -> bool:
        """Turn the odometer to the next branch, if there is one."""
        forks, chosen = self._forks, self._chosen
        while chosen:
            choices, position, _, total, depth = forks[-1]
            position += 1
            if position < len(choices.outcomes):
                forks[-1] = choices, position, forks[-2][2] * choices.weights[position], total, depth
                chosen[-1] = choices.outcomes[position]
                return True
            chosen.pop()
            forks.pop()
        return False

    def _branches_promised(self) -> int:
        return math.prod([len(fork[0].outcomes) for fork in self._forks])

    def _progress(self) -> float:
        """The share of the branches that are done, if all are as deep as this one."""
        done = 0.0
        for choices, position, *_ in reversed(self._forks):
            done = (position + done) / len(choices.outcomes)
        return done

    def _rolls_of_this_branch(self, block: Callable[[], Any]) -> list[tuple[Site, Weights]]:
        """Replay it once more, noting the line of each roll."""
        forks, rolls = self._forks[1:], []

        class Watched(list[Any]):
            def __getitem__(self, at: Any) -> Any:
                if site := site_in(traceback.walk_stack(sys._getframe(1))):
                    rolls.append((site, forks[at][0]))
                if at == len(forks) - 1:
                    raise _BranchCut
                return super().__getitem__(at)

        self._chosen, self._at = Watched(self._chosen), 0
        self._budget.limit = self._budget.spent + 1000 * WORK_OF_A_RULE
        with contextlib.suppress(_BranchCut, Undecided, Exhausted):
            block()
        return rolls

    def _check_repeatable(self, block: Callable[[], Any], outcome: object) -> None:
        if any(position >= choices.listed for choices, position, *_ in self._forks):
            return
        rolls, expected = self._at, len(self._chosen)
        self._at = 0
        # Two runs may agree by luck, so `random` is watched too. That is slow, so a rule passes it once.
        watch_random = self._definition not in _cleared_of_using_random
        before = watch_random and random.getstate()
        differs = block() != outcome or not rolls == self._at == expected
        if differs or (watch_random and random.getstate() != before):
            raise self._unrepeatable()
        if watch_random:
            _cleared_of_using_random.add(self._definition)

    def _unrepeatable(self) -> RuleError:
        return RuleError(
            f"{self._definition.name} gave different answers for the same dice. A rule must take all its "
            "chance from `play`, not from `random`, and must not change anything outside itself."
        )
