"""Multi-turn processes, solved as Markov chains over their frozen states."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from functools import partial
from typing import Any

from workbench.engine.solving.provenance import ENDLESS, FLOATING, record
from workbench.engine.solving.tails import Unlisted
from workbench.engine.solving.visits import MOST_EXACT_STATES, ROUNDED_TOTAL, Amounts, VisitCounter
from workbench.engine.solving.weights import Tally, Weights
from workbench.engine.solving.work import Budget
from workbench.engine.writing.misuse import unfrozen
from workbench.engine.writing.play import Process

# An endless tail is cut once it is this unlikely, this long, or its fractions are this many bits wide.
TAIL_ONE_IN = 10**9
MOST_TURNS_LISTED = 1000
MOST_BITS = 12_000

Explore = Callable[[Callable[[], Any]], Weights]


def solve(process: Process, explore: Explore, budget: Budget, rule_name: str) -> Weights:
    chain = _Chain(process, explore, budget, rule_name)
    if process.limit is not None or chain.finished[0]:
        return chain.sweep(process.limit, None)
    counter = VisitCounter(chain.moves_that_can_end(), budget)
    if process.report is not None:
        return chain.sweep(None, counter)
    tally = Tally()
    if 0 in counter:
        exits, total = counter.flow(Amounts({0: 1}, 1)).exits
        tally.groups[total] = {chain.states[end]: exits[end] for end in exits if chain.finished[end]}
    return tally.merged()


class _Chain:
    """States are numbered as they are found; the start is 0."""

    def __init__(self, process: Process, explore: Explore, budget: Budget, rule_name: str) -> None:
        self._process, self._explore, self._budget = process, explore, budget
        self.states: list[Any] = []
        self.finished: list[bool] = []
        self._numbers: dict[Any, int] = {}
        self._moves: dict[int, Amounts] = {}
        try:
            self._number(process.start)
        except TypeError:
            if isinstance(process.start, Hashable):
                raise
            raise unfrozen(process.start, rule_name) from None

    def _number(self, state: Any) -> int:
        number = self._numbers.setdefault(state, len(self.states))
        if number == len(self.states):
            self.states.append(state)
            self.finished.append(bool(self._process.until(state)))
        return number

    def _moves_from(self, number: int) -> Amounts:
        if number not in self._moves:
            after = self._explore(partial(self._process.step, self.states[number]))
            outcomes = after.outcomes[: after.listed]
            if after.listed < len(after.outcomes):
                record(FLOATING)
            self._budget.spend(20 + 3 * len(outcomes))
            known, moves = self._numbers.get, {}
            for outcome, weight in zip(outcomes, after.weights, strict=False):
                moves[known(outcome) or self._number(outcome)] = weight
            self._moves[number] = Amounts(moves, after.total)
        return self._moves[number]

    def moves_that_can_end(self) -> dict[int, Amounts]:
        """The moves of every unfinished state from which the process can still finish."""
        sources = defaultdict(list)
        number = 0
        while number < len(self.states):
            for target in () if self.finished[number] else self._moves_from(number).weights:
                sources[target].append(number)
            number += 1
        queue = [number for number, finished in enumerate(self.finished) if finished]
        can_end = set(queue)
        while queue:
            found = set(sources[queue.pop()]) - can_end
            can_end |= found
            queue += found
        if len(can_end) < len(self.states):
            record(ENDLESS)
        return {number: moves for number, moves in self._moves.items() if number in can_end}

    def sweep(self, limit: int | None, counter: VisitCounter | None) -> Weights:
        """Push the chances forward a turn at a time."""
        tally = Tally()
        live, total, turn = {0: 1}, 1, 0
        while True:
            stopping = [number for number in live if self.finished[number] or turn == limit]
            for number in stopping:
                tally.add(self._outcome(number, turn), live.pop(number), total)
            if counter is not None:
                live = {number: weight for number, weight in live.items() if number in counter}
                if live and counter.loops and _is_tail(live.values(), total, turn):
                    self._add_tail(tally, counter, Amounts(live, total), turn)
                    break
            if not live:
                break
            live, total = self._advanced(live, total)
            turn += 1
        return tally.merged()

    def _outcome(self, number: int, turn: Any) -> Any:
        report = self._process.report
        return report(self.states[number], turn) if report else self.states[number]

    def _advanced(self, live: dict[int, int], total: int) -> tuple[dict[int, int], int]:
        common = math.lcm(*{self._moves_from(number).total for number in live})
        after: dict[int, int] = defaultdict(int)
        for number, weight in live.items():
            weights, out_of = self._moves[number]
            self._budget.spend(15 + len(weights) * (2 + total.bit_length() // 1000))
            share = weight * (common // out_of)
            for target, move in weights.items():
                after[target] += share * move
        total *= common
        if len(live) <= MOST_EXACT_STATES or total <= ROUNDED_TOTAL:
            return after, total
        record(FLOATING)
        return {number: weight * ROUNDED_TOTAL // total for number, weight in after.items()}, ROUNDED_TOTAL

    def _add_tail(self, tally: Tally, counter: VisitCounter, live: Amounts, turn: int) -> None:
        """Stand for each ending's tail by one number, which knows its exact mean."""
        (exits, total), visits = counter.flow(live, with_visits=True)
        turns, turns_total = counter.flow(visits).exits
        for end, weight in exits.items():
            if self.finished[end]:
                to_go = Fraction(turns.get(end, 0) * total, turns_total * weight)
                tally.add(self._outcome(end, Unlisted(turn + to_go, turn + 1)), weight, total)


def _is_tail(weights: Iterable[int], total: int, turn: int) -> bool:
    return sum(weights) * TAIL_ONE_IN < total or turn >= MOST_TURNS_LISTED or total.bit_length() > MOST_BITS
