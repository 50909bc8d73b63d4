"""Exact odds: the choices that a rule's dice, processes and sub-rules open."""

import contextlib
from collections.abc import Callable, Hashable
from functools import partial
from typing import TYPE_CHECKING, Any, cast

from workbench.engine.solving import chains
from workbench.engine.solving.branching import (
    WORK_OF_A_BLOCK,
    WORK_OF_A_LOOK_UP,
    WORK_OF_A_RULE,
    Brancher,
    Fork,
)
from workbench.engine.solving.cache import Cache
from workbench.engine.solving.hands import HandNeeded, face_down
from workbench.engine.solving.provenance import watching
from workbench.engine.solving.weights import Weights, weights_of
from workbench.engine.solving.work import Budget, Solved
from workbench.engine.writing import pools
from workbench.engine.writing.dice import AnyDie, Die
from workbench.engine.writing.misuse import not_a_function
from workbench.engine.writing.play import Process
from workbench.engine.writing.pools import Mechanic, Reading, Summed

if TYPE_CHECKING:
    from workbench.engine.ruleset.rulesets import Ruleset
    from workbench.engine.writing.definitions import Definition
    from workbench.engine.writing.rules import Rule

_pools: Cache[Solved] = Cache(None)

_RUN_IN_PLACE = object()
_RECURSION = weights_of({_RUN_IN_PLACE: 1})


def key_of(definition: "Definition", inputs: dict[str, Any]) -> Hashable:
    return (definition, *inputs.values(), None)


class Explorer(Brancher):
    """Each roll, process and sub-rule is weighed once, and is then one choice among its outcomes."""

    def __init__(self, rules: "Ruleset", definition: "Definition", budget: Budget, unrolling: bool) -> None:
        super().__init__(rules, definition, budget)
        self._unrolling = unrolling
        self._under_way: set[Hashable] = set()
        # The running rule's own calls, whose reads are recorded already. Each keeps its rule, and so its id.
        self._calls_made: dict[Hashable, tuple[object, Weights]] = {}
        self._deals_face_down = False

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
        is_ready = isinstance(die, int | Die)
        count, die = self._checked_pool(count, die, why)
        if not is_ready:
            self._budget.spend(WORK_OF_A_BLOCK + WORK_OF_A_LOOK_UP * len(die.weights.outcomes))
        weights = self._budget.recall(
            _pools, (count, die, reading), lambda: pools.pooled(count, die.weights, reading, self._budget)
        )
        return self._fork(weights)

    def _mechanic(self, build: Callable[..., Mechanic], arguments: tuple[Any, ...], why: str) -> Any:
        at = self._at
        self._at = at + 1
        if at < len(self._chosen):
            outcome = self._chosen[at]
        else:
            mechanic = build(self._definition.name, *arguments)
            summed = mechanic.summed() if self._deals_face_down else None
            outcome = self._fork(weights_of({summed: 1}) if summed else self._weights_of(mechanic))
        if type(outcome) is Summed:
            return face_down(outcome.size, partial(self._total_of, outcome.total, self._forks))
        return outcome

    def _weights_of(self, mechanic: Mechanic) -> Weights:
        return self._budget.recall(_pools, mechanic, partial(mechanic.weights, self._budget))

    def _total_of(self, total: Mechanic, dealt_in: list[Fork]) -> Any:
        if dealt_in is not self._forks:  # An inner block would deal it anew at each of its steps.
            raise HandNeeded
        at = self._at
        self._at = at + 1
        return self._chosen[at] if at < len(self._chosen) else self._fork(self._weights_of(total))

    def _process(self, process: Process) -> Any:
        at = self._at
        self._at = at + 1
        if at < len(self._chosen):
            return self._chosen[at]
        explore = partial(self._explore, sums={})
        return self._fork(
            chains.solve(self._checked_process(process), explore, self._budget, self._definition.name)
        )

    def sum_of(self, count: int, roll: Callable[[], int]) -> int:
        """The rolls are alike and independent, so one is explored and then added like a die."""
        at = self._at
        self._at = at + 1
        if at >= len(self._chosen):
            self._checked_process(Process(lambda _: roll(), 0, bool, count, ""))
            if not callable(roll):
                raise not_a_function(roll, self._definition.name)
            one = self._explore(lambda: 0 + roll()) if count else _RECURSION
            return cast(int, self._fork(pools.pooled(int(count), one, pools.TOTAL, self._budget)))
        return cast(int, self._chosen[at])

    def _weigh_call(
        self, rule: "Rule[..., Any] | str", args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> Weights | None:
        arguments = (args, *kwargs.items())
        try:
            if made := self._calls_made.get((id(rule), arguments)):
                return made[1]
        except TypeError:  # A list or a dict among the arguments: only their converted form can be a key.
            rules, definition = self._rules.resolve(rule, self._definition)
            solved = self.weigh(rules, definition, definition.convert(rules, args, kwargs))
            return solved.weights if solved else None
        rules, definition = self._rules.resolve(rule, self._definition)
        as_called = (definition, *arguments)
        if known := rules.cache.find(as_called):
            solved = known[0]
            self._budget.reuse(solved.cost)
        else:
            with watching() as reads:
                solved = self.weigh(rules, definition, definition.convert(rules, args, kwargs))
            if solved is None:
                return None
            rules.cache.keep(as_called, solved, frozenset(reads))
        self._calls_made[id(rule), arguments] = rule, solved.weights
        return solved.weights

    def weigh(self, rules: "Ruleset", definition: "Definition", inputs: dict[str, Any]) -> Solved | None:
        """A rule's distribution, or None if it is already being worked out further up."""
        key = key_of(definition, inputs)
        if known := rules.cache.find(key):
            self._budget.reuse(known[0].cost)
            return known[0]
        task = definition if self._unrolling else (id(rules.cache), key)
        if task in self._under_way:
            return None

        def explore() -> Weights:
            self._budget.spend(WORK_OF_A_RULE + 2 * WORK_OF_A_LOOK_UP * len(inputs))
            call = partial(self._explore, definition.bound(self, inputs))
            if not (definition.shipped or definition.inspects_types):
                self._deals_face_down = True
                with contextlib.suppress(HandNeeded):
                    return definition.run(rules, call)
            self._deals_face_down = False
            return definition.run(rules, call)

        outer = self._rules, self._definition, self._calls_made, self._deals_face_down
        self._rules, self._definition, self._calls_made = rules, definition, {}
        self._under_way.add(task)
        try:
            return self._budget.solve(rules.cache, key, explore)
        finally:
            self._rules, self._definition, self._calls_made, self._deals_face_down = outer
            self._under_way.discard(task)

    def _run_in_place(
        self, rule: "Rule[..., Any] | str", args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> Any:
        self._budget.spend(WORK_OF_A_RULE // 2)
        outer = self._rules, self._definition, self._calls_made
        rules, definition = self._rules.resolve(rule, self._definition)
        self._rules, self._definition, self._calls_made = rules, definition, {}
        try:
            return definition.run(rules, definition.bound(self, definition.convert(rules, args, kwargs)))
        finally:
            self._rules, self._definition, self._calls_made = outer
