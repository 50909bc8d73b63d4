"""One rule, tried under two rulesets over the range of its inputs."""

import math
import random
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import Any

from workbench.engine import Odds, Row, Rule
from workbench.engine.errors import IllegalError, InputError, TooLargeError, UnknownNameError
from workbench.engine.wording import Chance

Inputs = dict[str, Any]


@dataclass(frozen=True)
class Trial:
    """Odds are None where that ruleset does not allow these inputs."""

    inputs: Inputs
    before: Odds[Any] | None
    after: Odds[Any] | None
    distance: Chance

    @property
    def is_legal_in_both(self) -> bool:
        return self.before is not None and self.after is not None


def total_variation(before: Odds[Any] | None, after: Odds[Any] | None) -> Chance:
    """The share of all chance that moves to other outcomes. Becoming legal or illegal moves all of it."""
    if before is None or after is None:
        return Fraction(before is not after)
    if before.items() == after.items():
        return Fraction(0)
    moved: Chance = sum(abs(before.get(each, 0) - after.get(each, 0)) for each in {*before, *after})
    fewer, more = sorted([before.leftover, after.leftover])
    return (moved + more - fewer) / 2


class Trials:
    """Tries every combination if they are few. Otherwise it samples, and then searches round the worst."""

    def __init__(
        self,
        before: Rule[..., Any],
        after: Rule[..., Any],
        most: int,
        seed: object,
        changed_rows: Collection[str],
    ) -> None:
        self.before, self.after, self._most = before, after, most
        self._chooser = random.Random(f"{seed}/{before.name}")
        self._changed_rows = changed_rows
        self._example = before.definition.read(before.ruleset, (), before.example)
        self._options = {
            name: list(dict.fromkeys([*each.kind.samples(before.ruleset), self._example[name]]))
            for name, each in before.inputs.items()
            if name in after.inputs
        }
        self._combinations = math.prod(map(len, self._options.values()))
        self._cases = self._unseen(self._every_case() if self._combinations <= most else self._some_cases())
        self.made: list[Trial] = []
        self._worst: Trial | None = None
        self.too_slow = 0
        self.unanswered: list[str] = []
        self.finished = False

    @property
    def is_whole(self) -> bool:
        return len(self.made) == self._combinations

    @property
    def worst(self) -> Trial:
        """The trial that moved most, preferring one that both rulesets allow."""
        assert self._worst is not None
        return self._worst

    def try_next(self) -> None:
        tried = len(self.made) + self.too_slow + len(self.unanswered)
        inputs = next(self._cases, None) if tried < self._most else None
        if inputs is None:
            self.finished = True
            return
        try:
            before = odds_if_allowed(self.before, self._example | inputs)
            after = odds_if_allowed(self.after, self._filled(inputs))
        except TooLargeError:
            self.too_slow += 1
            return
        except InputError as error:
            self.unanswered.append(str(error))
            return
        self.made.append(trial := Trial(inputs, before, after, total_variation(before, after)))
        self._worst = max(
            self._worst or trial, trial, key=lambda each: (each.distance, each.is_legal_in_both)
        )

    def _filled(self, inputs: Inputs) -> Inputs:
        """A replacement's own extra inputs stay as in its example."""
        return inputs if len(inputs) == len(self.after.definition.inputs) else self.after.example | inputs

    def _unseen(self, cases: Iterator[Inputs]) -> Iterator[Inputs]:
        seen = set()
        for case in cases:
            if (key := tuple(case.values())) not in seen:
                seen.add(key)
                yield case

    @property
    def _start(self) -> Inputs:
        return {name: self._example[name] for name in self._options}

    def _every_case(self) -> Iterator[Inputs]:
        """Shuffled, so that a comparison cut short has still seen the whole range."""
        cases = [dict(zip(self._options, each, strict=True)) for each in product(*self._options.values())]
        self._chooser.shuffle(cases)
        yield from [self._start, *cases]

    def _some_cases(self) -> Iterator[Inputs]:
        yield (start := self._start)
        named = [
            {name: value}
            for name, values in self._options.items()
            for value in values
            if isinstance(value, Row) and str(value) in self._changed_rows
        ]
        yield from (start | each for each in named)
        neighbours: list[Inputs] = []
        for turn in range(self._most * 4):
            if turn % 2:
                changed = self._chooser.sample(
                    list(self._options), self._chooser.randint(1, len(self._options))
                )
                drawn = {name: self._chooser.choice(self._options[name]) for name in changed}
                yield start | drawn | self._chooser.choice([{}, *named])
                continue
            # Changing one input at a time both climbs to a larger change and shows each input's trend.
            if not neighbours:
                neighbours = [{name: value} for name, values in self._options.items() for value in values]
                self._chooser.shuffle(neighbours)
            yield (self.worst.inputs if self.made else start) | neighbours.pop()


def odds_if_allowed(rule: Rule[..., Any], inputs: Inputs) -> Odds[Any] | None:
    for name, value in inputs.items():
        try:
            rule.definition.inputs[name].kind.read(value, name, rule.ruleset)
        except (UnknownNameError, ValueError):  # A row that this ruleset lacks, or a narrower range.
            return None
    try:
        return rule.odds(**inputs)
    except IllegalError:
        return None
