"""One rule, tried under two rulesets over the range of its inputs."""

import math
import random
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import Any

from workbench.engine import Odds, Row, Rule
from workbench.engine.errors import IllegalError, InputError, RuleError, TooLargeError, UnknownNameError
from workbench.engine.ruleset.blame import is_blamed
from workbench.engine.solving.simulation import estimate
from workbench.engine.solving.work import report
from workbench.engine.wording import Chance

Inputs = dict[str, Any]

# A rule's cases that are too large are sampled until it has this many answers, and skipped after that.
CASES_WORTH_SAMPLING = 3
ROLLS_IN_A_SAMPLE = 2500
WORK_OF_A_CASE, WORK_OF_AN_INPUT, WORK_OF_AN_OUTCOME = 800, 150, 40


@dataclass(frozen=True)
class Trial:
    """Odds are None where that ruleset does not allow these inputs.

    If sampled, `noise` is the distance that luck alone could give, and a smaller one counts as 0.
    """

    inputs: Inputs
    before: Odds[Any] | None
    after: Odds[Any] | None
    distance: Chance
    noise: float = 0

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


def sampling_noise(*samples: Odds[Any] | None) -> float:
    """A bound on the distance that luck gives 19 times in 20: its mean, and McDiarmid's margin on that."""
    sampled = [odds for odds in samples if odds is not None and odds.trials]
    variances: dict[Any, float] = defaultdict(float)
    for odds in sampled:
        for outcome, chance in odds.items():
            variances[outcome] += chance * (1 - chance) / odds.trials
    margin = math.sqrt(math.log(20) / 2 * sum(1 / odds.trials for odds in sampled))
    return sum(map(math.sqrt, variances.values())) / 2 + margin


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
        self.before, self.after, self._most, self._seed = before, after, most, f"{seed}"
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
        self.too_large = 0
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
        tried = len(self.made) + self.too_large + len(self.unanswered)
        inputs = next(self._cases, None) if tried < self._most else None
        if inputs is None:
            self.finished = True
            return
        seed = self._seed if len(self.made) < CASES_WORTH_SAMPLING else None
        report(WORK_OF_A_CASE + WORK_OF_AN_INPUT * len(inputs))
        try:
            before = odds_if_allowed(self.before, self._example | inputs, seed)
            after = odds_if_allowed(self.after, self._filled(inputs), seed)
        except TooLargeError:
            self.too_large += 1
            return
        except (InputError, RuleError, UnknownNameError) as error:
            if isinstance(error, RuleError) and not is_blamed(error):
                raise
            self.unanswered.append(str(error))
            return
        report(WORK_OF_AN_OUTCOME * len(after or ()))
        distance, noise = total_variation(before, after), sampling_noise(before, after)
        self.made.append(trial := Trial(inputs, before, after, distance if distance >= noise else 0.0, noise))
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


def odds_if_allowed(rule: Rule[..., Any], inputs: Inputs, seed: str | None = None) -> Odds[Any] | None:
    """With a seed, a rule that is too large is sampled."""
    for name, value in inputs.items():
        try:
            rule.definition.inputs[name].kind.read(value, name, rule.ruleset)
        except (UnknownNameError, ValueError):  # A row that this ruleset lacks, or a narrower range.
            return None
    try:
        try:
            return rule.odds(**inputs)
        except TooLargeError:
            if seed is None:
                raise
        return estimate(rule, inputs, seed, ROLLS_IN_A_SAMPLE)
    except IllegalError:
        return None
