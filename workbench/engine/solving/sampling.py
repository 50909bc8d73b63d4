"""Rolling one rule many times over, without running again what has been run before."""

from bisect import bisect_right
from collections.abc import Callable, Hashable
from itertools import accumulate
from typing import TYPE_CHECKING, Any

from workbench.engine.errors import WorkbenchError
from workbench.engine.solving.answers import enumerate_rule
from workbench.engine.solving.odds import Odds
from workbench.engine.solving.provenance import ENDLESS
from workbench.engine.solving.rolling import MOST_TURNS, RandomDice, Roller
from workbench.engine.solving.weights import Weights
from workbench.engine.solving.work import Budget, Exhausted, allowing
from workbench.engine.writing.dice import AnyDie, as_die
from workbench.engine.writing.play import Process
from workbench.engine.writing.pools import Reading, pooled

if TYPE_CHECKING:
    from workbench.engine.ruleset.rulesets import Ruleset
    from workbench.engine.writing.definitions import Definition
    from workbench.engine.writing.rules import Rule

# Odds are sought at these uses of one call, with a budget in proportion, so that rare calls waste little.
USES_AT_WHICH_TO_SOLVE = frozenset([2, 8, 32, 128, 512])
WORK_FOR_EACH_USE, WORK_FOR_EACH_DIE = 25_000, 30
MOST_WORK_FOR_A_CALL = 5_000_000
MOST_KEPT = 100_000
# A process that follows more draws than this is seldom met twice.
MOST_DRAWS_BEFORE_A_PROCESS = 4
# A tail this light may be left out of a draw, since no number of rolls that is allowed could show it.
NEGLIGIBLE_TAIL = 1e-9
_ROLLED = -1


class _Call:
    """A sub-rule or a pool of dice, with its arguments. It holds the objects whose ids are in its key."""

    __slots__ = ("held", "outcomes", "running", "uses")

    def __init__(self, held: object) -> None:
        self.held, self.uses = held, 0
        self.outcomes: tuple[Any, ...] = ()
        self.running: list[float] = []

    def solve(self, weigh: Callable[[], Weights], work_for_each_use: int) -> None:
        try:
            with allowing(min(self.uses * work_for_each_use, MOST_WORK_FOR_A_CALL)):
                odds = weigh()
        except (WorkbenchError, Exhausted):  # Too large, or refused on some branch: rolling it shows which.
            return
        running = list(accumulate(odds.weights[: odds.listed]))
        if running and running[-1] / odds.total >= 1 - NEGLIGIBLE_TAIL and ENDLESS not in odds.reads:
            self.outcomes, self.running = odds.outcomes, [weight / running[-1] for weight in running]


class _Fork:
    """A draw in one step of a process, with where each of its outcomes has been seen to lead."""

    __slots__ = ("after", "running")

    def __init__(self, running: list[float]) -> None:
        self.running = running
        self.after: dict[int, _Fork | _State] = {}


class _State:
    """`after[0]` is the first draw of the step from here, or the next state if the step draws nothing."""

    __slots__ = ("after", "is_last", "value")

    def __init__(self, value: Hashable, is_last: bool) -> None:
        self.value, self.is_last = value, is_last
        self.after: dict[int, _Fork | _State] = {}


class Sampler(Roller):
    """Draws sub-rules and pools from their exact odds. What it draws never depends on what was cached."""

    def __init__(self, rules: "Ruleset", definition: "Definition", source: RandomDice) -> None:
        super().__init__(rules, definition, source, tracing=False)
        self._calls: dict[Hashable, _Call] = {}
        self._odds: dict[Hashable, tuple[object, Odds[Any]]] = {}
        self._processes: dict[Hashable, dict[Hashable, _State]] = {}
        self._kept = 0
        self._uniform = source.uniform
        # Each call of this roll with the place of its outcome, and places already drawn, last first.
        self._drawn: list[tuple[_Call, int]] = []
        self._to_replay: list[int] = []
        # Whether this roll has done nothing yet that those draws do not show.
        self._has_only_drawn = True

    def _begin(self) -> None:
        super()._begin()
        self._drawn, self._has_only_drawn = [], True
        if self._kept > MOST_KEPT:
            self._calls, self._odds, self._processes, self._kept = {}, {}, {}, 0

    def run(self, rule: "Rule[..., Any] | str", /, *args: Any, **kwargs: Any) -> Any:
        named = rule if type(rule) is str else id(rule)
        call = self._call((named, id(self._definition), id(self._rules), args, *kwargs.items()), rule)
        if not call.outcomes and call.uses in USES_AT_WHICH_TO_SOLVE:
            rules, definition = self._rules.resolve(rule, self._definition)
            call.solve(
                lambda: enumerate_rule(rules, definition, definition.convert(rules, args, kwargs)),
                WORK_FOR_EACH_USE,
            )
        if call.outcomes:
            return self._draw(call)
        self._drawn.append((call, _ROLLED))
        outcome = super().run(rule, *args, **kwargs)
        self._has_only_drawn = False
        return outcome

    def _pool(self, count: int, die: AnyDie, reading: Reading, why: str) -> Any:
        if type(die) is type(count) is int and count > 0 and type(why) is str:
            call, sides = self._call((count, die, reading), None), die
            if not call.outcomes and call.uses in USES_AT_WHICH_TO_SOLVE:
                call.solve(
                    lambda: pooled(count, as_die(sides).weights, reading, Budget()), WORK_FOR_EACH_DIE * count
                )
            if call.outcomes:
                return self._draw(call)
        return super()._pool(count, die, reading, why)

    def odds(self, rule: "Rule[..., Any]", /, *args: Any, **kwargs: Any) -> Odds[Any]:
        key = (id(rule), id(self._definition), id(self._rules), args, *kwargs.items())
        try:
            known = self._odds.get(key)
        except TypeError:
            return super().odds(rule, *args, **kwargs)
        if known is None:
            held = rule, self._definition, self._rules
            known = self._odds[key] = held, super().odds(rule, *args, **kwargs)
            self._kept += 1
        self._tick()
        return known[1]

    def _call(self, key: Hashable, rule: object) -> _Call:
        try:
            call = self._calls.get(key)
        except TypeError:  # A list or a dict among the arguments.
            return _Call(None)
        if call is None:
            call = self._calls[key] = _Call((rule, self._definition, self._rules))
            self._kept += 1
        call.uses += 1
        return call

    def _draw(self, call: _Call) -> Any:
        self._tick()
        if len(call.outcomes) == 1:
            return call.outcomes[0]
        place = self._to_replay.pop() if self._to_replay else bisect_right(call.running, self._uniform())
        self._drawn.append((call, place))
        return call.outcomes[place]

    def _process(self, process: Process) -> Any:
        """The same draws lead to the same first process, and from one of its states to the same next.

        A user's step is always run, since nothing has checked that it changes nothing outside itself.
        """
        is_met_often = (
            self._has_only_drawn and not self.faces and len(self._drawn) <= MOST_DRAWS_BEFORE_A_PROCESS
        )
        self._has_only_drawn = False
        if not (is_met_often and self._definition.shipped):
            return super()._process(process)
        return self._walk(self._checked_process(process), self._processes.setdefault(tuple(self._drawn), {}))

    def _walk(self, process: Process, states: dict[Hashable, _State]) -> Any:
        state, turns, uniform = self._state(process, states, process.start), 0, self._uniform
        while not state.is_last and turns != process.limit:
            if (turns := turns + 1) > MOST_TURNS:
                raise self._too_many_turns()
            after, places = state.after.get(0), []
            while type(after) is _Fork:
                places.append(place := bisect_right(after.running, uniform()))
                after = after.after.get(place)
            self.steps_taken += len(places)
            state = after if type(after) is _State else self._step(process, states, state, places)
        return process.report(state.value, turns) if process.report else state.value

    def _step(
        self, process: Process, states: dict[Hashable, _State], state: _State, places: list[int]
    ) -> _State:
        """Run a step whose first draws have been made, and remember it if it did nothing but draw."""
        first, faces = len(self._drawn), len(self.faces)
        self._to_replay = places[::-1]
        reached = self._state(process, states, process.step(state.value))
        draws = self._drawn[first:]
        if len(self.faces) == faces and all(place != _ROLLED for _, place in draws):
            after, last = state.after, 0
            for call, place in draws:
                after, last = after.setdefault(last, _Fork(call.running)).after, place
            after[last] = reached
            self._kept += len(draws) - len(places)
        return reached

    def _state(self, process: Process, states: dict[Hashable, _State], value: Hashable) -> _State:
        if (state := states.get(value)) is None:
            state = states[value] = _State(value, bool(process.until(value)))
            self._kept += 1
        return state
