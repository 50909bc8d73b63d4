"""Running a rule once, with random dice or with the faces that came up at the table."""

import random
from bisect import bisect_right
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from itertools import accumulate
from typing import TYPE_CHECKING, Any

from workbench.engine.errors import DiceError, InputError, TooLargeError
from workbench.engine.solving.provenance import record_all
from workbench.engine.solving.traces import Step, StepKind
from workbench.engine.wording import counted, describe, without_numpy
from workbench.engine.writing.dice import AnyDie, Die
from workbench.engine.writing.misuse import unfrozen
from workbench.engine.writing.play import Play, Process
from workbench.engine.writing.pools import HIGHEST, LOWEST, MOST_DICE, TOTAL, Mechanic, Reading, read

if TYPE_CHECKING:
    from workbench.engine.ruleset.rulesets import Ruleset
    from workbench.engine.writing.definitions import Definition
    from workbench.engine.writing.rules import Rule

MOST_TURNS = 20_000
MOST_STEPS = 500_000


def checked_seed(seed: Any) -> int | str | None:
    if hasattr(seed, "__index__"):
        return int(seed)
    if seed is None or isinstance(seed, str):
        return seed
    raise InputError(f"seed must be a whole number or text, not {seed!r}.")


class RandomDice:
    def __init__(self, seed: int | str | None) -> None:
        self._random = random.Random(seed)
        self.uniform = self._random.random

    def face(self, die: Die, why: str) -> Any:
        faces, weights, total, _, reads = die.weights
        if reads:
            record_all(reads)
        drawn = self._random.randrange(total)
        return faces[drawn if total == len(faces) else bisect_right(list(accumulate(weights)), drawn)]


class GivenDice:
    def __init__(self, faces: Any) -> None:
        if not isinstance(faces, Iterable) or isinstance(faces, str | Mapping):
            raise DiceError(f"dice must be a list of the faces rolled, such as [3, 5], not {faces!r}.")
        self._faces = list(faces)
        self._used = 0

    def face(self, die: Die, why: str) -> Any:
        purpose = f"a {die.name} ({why})" if why else f"a {die.name}"
        if self._used == len(self._faces):
            given = counted(self._used, "die", "dice")
            raise DiceError(f"Too few dice: after the {given} given, the rule still needs {purpose}.")
        face = self._faces[self._used]
        self._used += 1
        if not isinstance(face, Hashable) or face not in die.weights.outcomes:
            raise DiceError(f"Die number {self._used} is {purpose}, which cannot show {face!r}.")
        record_all(die.weights.reads)
        return die.weights.outcomes[die.weights.outcomes.index(face)]

    def check_all_used(self) -> None:
        if spare := self._faces[self._used :]:
            raise DiceError(f"Too many dice: the rule used {self._used}, leaving {spare}.")


class Roller(Play):
    def __init__(
        self, rules: "Ruleset", definition: "Definition", source: RandomDice | GivenDice, *, tracing: bool
    ) -> None:
        super().__init__(rules, definition)
        self._source, self._tracing, self._depth = source, tracing, 0
        self.steps: list[Step] = []
        self.faces: list[Any] = []
        self._dice: list[Die] = []
        self.steps_taken = self._last_step = 0

    def outcome(self, inputs: dict[str, Any]) -> Any:
        return self.outcomes(inputs, 1)[0]

    def outcomes(self, inputs: dict[str, Any], count: int) -> list[Any]:
        call, outcomes = self._definition.bound(self, inputs), []
        try:
            for _ in range(count):
                self._begin()
                outcomes.append(without_numpy(self._definition.run(self._rules, call)))
        except RecursionError:
            raise self._endless("it calls itself without end") from None
        for outcome in outcomes:
            try:
                hash(outcome)
            except TypeError:
                raise unfrozen(outcome, self._definition.name) from None
        return outcomes

    def _begin(self) -> None:
        self.faces, self._last_step = [], self.steps_taken + MOST_STEPS

    def _tick(self) -> None:
        self.steps_taken += 1
        if self.steps_taken > self._last_step:
            raise self._endless(f"it was still going after {MOST_STEPS} steps")

    def run(self, rule: "Rule[..., Any] | str", /, *args: Any, **kwargs: Any) -> Any:
        self._tick()
        outer = self._rules, self._definition
        rules, definition = self._rules.resolve(rule, self._definition)
        inputs = definition.convert(rules, args, kwargs)
        self._rules, self._definition = rules, definition
        heading = definition.heading(inputs) if self._tracing else ""
        steps_before = len(self.steps)
        try:
            with self._inside("rule", heading):
                outcome = definition.run(rules, definition.bound(self, inputs))
        finally:
            self._rules, self._definition = outer
        if self._tracing:
            had_no_steps = len(self.steps) == steps_before + 1
            title = self.steps.pop().text if had_no_steps else definition.title
            self._write(
                "result", f"{title}: {describe(outcome)}", outcome, definition.name, tuple(inputs.items())
            )
        return outcome

    def _pool(self, count: int, die: AnyDie, reading: Reading, why: str) -> Any:
        count, die = self._checked_pool(count, die, why)
        first = len(self.faces)
        self._tick()
        faces = [die._roll(partial(self._face, why)) for _ in range(count)]
        value = read(faces, reading)
        if self._tracing and faces:
            rolled = die.name if count == 1 else f"{count} × {die.name}"
            text = f"{rolled} rolled {', '.join(map(describe, faces))}"
            if reading.name and (count > 1 or reading not in (HIGHEST, LOWEST, TOTAL)):
                text += f"; {reading.name} {describe(value)}"
            self._write_dice(text, value, why, first, type(die) is not Die)
        return value

    def _mechanic(self, build: Callable[..., Mechanic], arguments: tuple[Any, ...], why: str) -> Any:
        first = len(self.faces)
        self._tick()
        mechanic = build(self._definition.name, *arguments)
        value, words = mechanic.roll(partial(self._face, why))
        if self._tracing and len(self.faces) > first:
            self._write_dice(
                words(), value, why, first, any(type(die) is not Die for die in mechanic.all_dice)
            )
        return value

    def _face(self, why: str, die: Die) -> Any:
        if len(self.faces) == MOST_DICE:
            raise self._endless(f"it needs over {MOST_DICE} dice")
        self.steps_taken += 1
        self.faces.append(face := self._source.face(die, why))
        if self._tracing:
            self._dice.append(die)
        return face

    def _write_dice(self, text: str, value: Any, why: str, first: int, is_built: bool) -> None:
        """Where dice were built from others, the line ends with the face of each."""
        faces, dice = self.faces[first:], self._dice[first:]
        terms = tuple((die.name, face) for die, face in zip(dice, faces, strict=True))
        if is_built:
            text += f" (faces: {', '.join(map(describe, faces))})"
        self._write("die", f"{why}: {text}" if why else text, value, why, terms)

    def _process(self, process: Process) -> Any:
        state, turns = self._checked_process(process).start, 0
        while not process.until(state) and turns != process.limit:
            turns += 1
            if turns > MOST_TURNS:
                raise self._too_many_turns()
            if process.label and self._tracing:
                with self._inside("turn", f"{process.label} {turns}"):
                    state = process.step(state)
            else:
                state = process.step(state)
        return process.report(state, turns) if process.report else state

    @contextmanager
    def _inside(self, kind: StepKind, heading: str) -> Iterator[None]:
        self._write(kind, heading)
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1

    def _write(
        self,
        kind: StepKind,
        text: str,
        value: Any = None,
        label: str = "",
        terms: tuple[tuple[str, Any], ...] = (),
    ) -> None:
        if not self._tracing:
            return
        if kind != "setting" or not any(step.text == text for step in self.steps):
            self.steps.append(Step(kind, text, self._depth, value, label, terms))

    def _too_many_turns(self) -> TooLargeError:
        return self._endless(f"it was still going after {MOST_TURNS} turns")

    def _endless(self, sign: str) -> TooLargeError:
        return TooLargeError(f"{self._definition.name} seems never to end with these inputs: {sign}.")
