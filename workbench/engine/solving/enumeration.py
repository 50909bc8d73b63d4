"""Exact odds: run a rule down every branch of its dice."""

import random
from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, Any
from weakref import WeakSet

from workbench.engine.errors import RuleError
from workbench.engine.solving import chains
from workbench.engine.solving.cache import one_question
from workbench.engine.solving.clock import Clock
from workbench.engine.solving.provenance import watching
from workbench.engine.solving.weights import Tally, Weights, merged, weights_of
from workbench.engine.writing import dice
from workbench.engine.writing.dice import AnyDie, Reading
from workbench.engine.writing.misuse import unfrozen
from workbench.engine.writing.play import Play, Process

if TYPE_CHECKING:
    from workbench.engine.ruleset.rulesets import Ruleset
    from workbench.engine.writing.definitions import Definition
    from workbench.engine.writing.rules import Rule

# A branch this many rolls deep and this unlikely is an open-ended loop: its chance becomes leftover.
DEEP = 64
ONE_IN = 10**12
BRANCHES_RUN_TWICE = 3
BRANCHES_BETWEEN_CLOCK_CHECKS = 4

_cleared_of_using_random: WeakSet["Definition"] = WeakSet()

_RUN_IN_PLACE = object()
_RECURSION = weights_of({_RUN_IN_PLACE: 1})


class _BranchCut(BaseException):
    """Not an Exception, so that a rule's own `except Exception` cannot swallow it."""


# One choice along the current branch: the options and which is taken, then the branch's weight and total so
# far, whether it is in a tail, and its depth. A plain tuple, since one is made for every branch.
_Fork = tuple[Weights, int, int, int, bool, int]
_ROOT: _Fork = (_RECURSION, 0, 1, 1, False, 0)


def enumerate_rule(rules: "Ruleset", definition: "Definition", inputs: dict[str, Any]) -> Weights:
    clock = Clock(definition.name)
    # Recursion whose inputs never repeat, such as a running total, ends only if rare branches are cut.
    for unrolling in (False, True):
        try:
            with one_question():
                weights = Explorer(rules, definition, clock, unrolling).weigh(rules, definition, inputs)
        except RecursionError:
            continue
        assert weights is not None
        return weights
    raise clock.too_large("calls itself too deeply, or without end")


class Explorer(Play):
    """Replays the choices made so far, then takes first choices; the path advances like an odometer."""

    def __init__(self, rules: "Ruleset", definition: "Definition", clock: Clock, unrolling: bool) -> None:
        super().__init__(rules, definition)
        self.clock, self._unrolling = clock, unrolling
        self._forks = [_ROOT]
        self._chosen: list[Any] = []
        self._at = 0
        self._under_way: set[Hashable] = set()
        # The running rule's own calls, whose reads are recorded already. Each keeps its rule, and so its id.
        self._calls_made: dict[Hashable, tuple[object, Weights]] = {}

    def run(self, rule: "Rule[..., Any] | str", /, *args: Any, **kwargs: Any) -> Any:
        at = self._at
        self._at = at + 1
        if at < len(self._chosen):
            outcome = self._chosen[at]
        else:
            outcome = self._fork(self._weigh_call(rule, args, kwargs) or _RECURSION)
        return self._run_in_place(rule, args, kwargs) if outcome is _RUN_IN_PLACE else outcome

    def _pool(self, count: int, die: AnyDie, reading: Reading, why: str) -> Any:
        at = self._at
        self._at = at + 1
        if at < len(self._chosen):
            return self._chosen[at]
        return self._fork(dice.pooled(*self._checked_pool(count, die, why), reading, self.clock))

    def _process(self, process: Process) -> Any:
        at = self._at
        self._at = at + 1
        if at < len(self._chosen):
            return self._chosen[at]
        return self._fork(chains.solve(self._checked_process(process), self._explore, self.clock))

    def _weigh_call(
        self, rule: "Rule[..., Any] | str", args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> Weights | None:
        arguments = (args, *kwargs.items())
        try:
            if made := self._calls_made.get((id(rule), arguments)):
                return made[1]
        except TypeError:  # A list or a dict among the arguments: only their converted form can be a key.
            rules, definition = self._rules.resolve(rule, self._definition)
            return self.weigh(rules, definition, definition.convert(rules, args, kwargs))
        rules, definition = self._rules.resolve(rule, self._definition)
        as_called = (definition, *arguments)
        if known := rules.cache.find(as_called):
            self._calls_made[id(rule), arguments] = rule, known[0]
            return known[0]
        with watching() as reads:
            weights = self.weigh(rules, definition, definition.convert(rules, args, kwargs))
        if weights:
            rules.cache.keep(as_called, weights, frozenset(reads))
        return weights

    def weigh(self, rules: "Ruleset", definition: "Definition", inputs: dict[str, Any]) -> Weights | None:
        """A rule's distribution, or None if it is already being worked out further up."""
        key = (definition, *inputs.values(), None)
        here = (id(rules.cache), key)
        if known := rules.cache.find(key):
            return known[0]
        task = definition if self._unrolling else here
        if task in self._under_way:
            return None
        outer = self._rules, self._definition, self._calls_made
        self._rules, self._definition, self._calls_made = rules, definition, {}
        self._under_way.add(task)
        try:
            with watching() as reads, definition.running(rules):
                weights = self._explore(definition.bound(self, inputs))
        finally:
            self._rules, self._definition, self._calls_made = outer
            self._under_way.discard(task)
        weights = Weights(*weights[:4], frozenset(reads))
        rules.cache.keep(key, weights, weights.reads)
        return weights

    def _run_in_place(
        self, rule: "Rule[..., Any] | str", args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> Any:
        outer = self._rules, self._definition, self._calls_made
        rules, definition = self._rules.resolve(rule, self._definition)
        self._rules, self._definition, self._calls_made = rules, definition, {}
        try:
            with definition.running(rules):
                return definition.bound(self, definition.convert(rules, args, kwargs))()
        finally:
            self._rules, self._definition, self._calls_made = outer

    def _fork(self, choices: Weights) -> Any:
        """Open a new choice at the end of the branch, and take its first option."""
        _, _, weight, total, in_tail, depth = self._forks[-1]
        outcomes, weights, out_of, listed, _ = choices
        if not outcomes or (depth > DEEP and weight * ONE_IN < total):
            raise _BranchCut
        if len(self._chosen) > DEEP:
            self.clock.check()
        depth += len(outcomes) > 1
        self._forks.append((choices, 0, weight * weights[0], total * out_of, in_tail or not listed, depth))
        self._chosen.append(outcomes[0])
        return outcomes[0]

    def _explore(self, block: Callable[[], Any]) -> Weights:
        """The distribution of a block of code that uses this `play`."""
        outer = self._forks, self._chosen, self._at
        self._forks, self._chosen = [_ROOT], []
        tallies: tuple[Tally, Tally] = ({}, {})
        to_run_twice = 0 if self._definition.shipped else BRANCHES_RUN_TWICE
        try:
            while True:
                self._at = 0
                try:
                    outcome = block()
                    if to_run_twice:
                        self._check_repeatable(block, outcome)
                        to_run_twice -= 1
                    self._tally_run_of_branches(block, outcome, tallies)
                except _BranchCut:
                    pass
                if not self._advance():
                    return merged(*tallies)
        finally:
            self._forks, self._chosen, self._at = outer

    def _tally_run_of_branches(
        self, block: Callable[[], Any], outcome: Any, tallies: tuple[Tally, Tally]
    ) -> None:
        """Count the branch just run, and then its siblings for as long as they end at the same fork.

        Most branches differ only in their last roll, so this loop is where the time goes.
        """
        forks, chosen = self._forks, self._chosen
        while True:
            length = len(chosen)
            choices, position, weight, total, in_tail, depth = forks[-1]
            outcomes, weights, _, listed, _ = choices
            above = weight // weights[position]
            group = tallies[in_tail].setdefault(total, {})
            while True:
                if self._at != length:
                    raise self._unrepeatable()
                try:
                    group[outcome] = group.get(outcome, 0) + weight
                except TypeError:
                    raise unfrozen(outcome, self._definition.name) from None
                position += 1
                if position >= listed:
                    return
                if not position % BRANCHES_BETWEEN_CLOCK_CHECKS:
                    self.clock.check()
                weight = above * weights[position]
                forks[-1] = choices, position, weight, total, in_tail, depth
                chosen[-1] = outcomes[position]
                self._at = 0
                outcome = block()
                if len(chosen) != length:
                    break

    def _advance(self) -> bool:
        """Turn the odometer to the next branch, if there is one."""
        forks, chosen = self._forks, self._chosen
        self.clock.check()
        while chosen:
            choices, position, _, total, _, depth = forks[-1]
            outcomes, weights, _, listed, _ = choices
            position += 1
            if position < len(outcomes):
                _, _, weight, _, in_tail, _ = forks[-2]
                in_tail = in_tail or position >= listed
                forks[-1] = choices, position, weight * weights[position], total, in_tail, depth
                chosen[-1] = outcomes[position]
                return True
            chosen.pop()
            forks.pop()
        return False

    def _check_repeatable(self, block: Callable[[], Any], outcome: object) -> None:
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
