"""Multi-turn processes, solved as Markov chains over their frozen states."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from functools import partial
from typing import Any

from workbench.engine.solving.clock import Clock
from workbench.engine.solving.provenance import ENDLESS, FLOATING, record
from workbench.engine.solving.visits import MOST_EXACT_STATES, Moves, VisitCounter
from workbench.engine.solving.weights import Tally, Weights, add_to, merged
from workbench.engine.writing.misuse import unfrozen
from workbench.engine.writing.play import Process

# An endless tail is cut once it is this unlikely, this long, or its fractions are this many bits wide.
TAIL_ONE_IN = 10**9
MOST_TURNS_LISTED = 1000
MOST_BITS = 12_000
ROUNDED_TOTAL = 2**96


def solve(process: Process, explore: Callable[[Callable[[], Any]], Weights], clock: Clock) -> Weights:
    chain = _Chain(process, explore, clock)
    if process.limit is not None:
        return chain.sweep(process.limit, None)
    counter = VisitCounter(chain.moves_that_can_end(), clock)
    if process.report is not None:
        return chain.sweep(None, counter)
    endings = chain.endings(counter, counter.visits({0: Fraction(1)})) if 0 in counter else {}
    tally: Tally = {}
    for end, chance in ({0: Fraction(1)} if chain.finished[0] else endings).items():
        add_to(tally, chain.states[end], chance.numerator, chance.denominator)
    return merged(tally, {})


class _Chain:
    """States are numbered as they are found; the start is 0."""

    def __init__(
        self, process: Process, explore: Callable[[Callable[[], Any]], Weights], clock: Clock
    ) -> None:
        self._process, self._explore, self._clock = process, explore, clock
        self.states: list[Any] = []
        self.finished: list[bool] = []
        self._numbers: dict[Any, int] = {}
        self._moves: dict[int, Moves] = {}
        try:
            self._number(process.start)
        except TypeError:
            if isinstance(process.start, Hashable):
                raise
            raise unfrozen(process.start, clock.rule_name) from None

    def _number(self, state: Any) -> int:
        number = self._numbers.setdefault(state, len(self.states))
        if number == len(self.states):
            self.states.append(state)
            self.finished.append(bool(self._process.until(state)))
        return number

    def _moves_from(self, number: int) -> Moves:
        if number not in self._moves:
            after = self._explore(partial(self._process.step, self.states[number]))
            targets = map(self._number, after.outcomes[: after.listed])
            self._moves[number] = Moves(dict(zip(targets, after.weights, strict=False)), after.total)
        return self._moves[number]

    def moves_that_can_end(self) -> dict[int, Moves]:
        """The moves of every unfinished state from which the process can still finish."""
        sources = defaultdict(list)
        number = 0
        while number < len(self.states):
            self._clock.check()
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

    def endings(self, counter: VisitCounter, visits: dict[int, Fraction]) -> dict[int, Fraction]:
        """How much flows into each finished state from so many visits to the unfinished ones."""
        flows: dict[int, Fraction] = defaultdict(Fraction)
        for number, count in visits.items():
            self._clock.check()
            weights, total = self._moves[number]
            for target, weight in weights.items():
                if self.finished[target]:
                    flows[target] += count * Fraction(weight, total)
        if counter.rounded:
            return {end: Fraction(int(flow * ROUNDED_TOTAL), ROUNDED_TOTAL) for end, flow in flows.items()}
        return flows

    def sweep(self, limit: int | None, counter: VisitCounter | None) -> Weights:
        """Push the chances forward a turn at a time."""
        listed: Tally = {}
        tail: Tally = {}
        live, total, turn = {0: 1}, 1, 0
        while True:
            stopping = [number for number in live if self.finished[number] or turn == limit]
            for number in stopping:
                add_to(listed, self._outcome(number, turn), live.pop(number), total)
            if counter is not None:
                live = {number: weight for number, weight in live.items() if number in counter}
                if live and counter.loops and _is_tail(live.values(), total, turn):
                    self._add_tail(tail, counter, {each: Fraction(live[each], total) for each in live}, turn)
                    break
            if not live:
                break
            live, total = self._advanced(live, total)
            turn += 1
        return merged(listed, tail)

    def _outcome(self, number: int, turn: int) -> Any:
        report = self._process.report
        return report(self.states[number], turn) if report else self.states[number]

    def _advanced(self, live: dict[int, int], total: int) -> tuple[dict[int, int], int]:
        common = math.lcm(*{self._moves_from(number).total for number in live})
        after: dict[int, int] = defaultdict(int)
        for number, weight in live.items():
            self._clock.check()
            weights, out_of = self._moves[number]
            share = weight * (common // out_of)
            for target, move in weights.items():
                after[target] += share * move
        total *= common
        if len(live) <= MOST_EXACT_STATES or total <= ROUNDED_TOTAL:
            return after, total
        record(FLOATING)
        return {number: weight * ROUNDED_TOTAL // total for number, weight in after.items()}, ROUNDED_TOTAL

    def _add_tail(self, tail: Tally, counter: VisitCounter, live: dict[int, Fraction], turn: int) -> None:
        """Stand for each ending's tail by the two whole turns either side of its exact mean."""
        visits = counter.visits(live)
        turns_to_go = self.endings(counter, counter.visits(visits))
        for end, chance in self.endings(counter, visits).items():
            if chance > 0:
                whole, part = divmod(turns_to_go[end] / chance, 1)
                for extra, share in ((whole, chance * (1 - part)), (whole + 1, chance * part)):
                    add_to(tail, self._outcome(end, turn + extra), share.numerator, share.denominator)


def _is_tail(weights: Iterable[int], total: int, turn: int) -> bool:
    return sum(weights) * TAIL_ONE_IN < total or turn >= MOST_TURNS_LISTED or total.bit_length() > MOST_BITS
