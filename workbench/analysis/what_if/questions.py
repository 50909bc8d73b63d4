"""Questions about how one rule's result depends on its inputs."""

import math
from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import islice
from typing import TYPE_CHECKING, Any

from workbench.analysis.what_if import luck as runs
from workbench.analysis.what_if.findings import (
    Axis,
    Curves,
    HeatMap,
    Influence,
    Influences,
    Least,
    Luck,
    Wait,
)
from workbench.analysis.what_if.goals import Goal, as_outcome, suggested_goals
from workbench.engine import Odds, Rule, display
from workbench.engine.errors import IllegalError, InputError, TooLargeError, UnknownNameError
from workbench.engine.names import match
from workbench.engine.solving.cache import one_question
from workbench.engine.solving.intervals import interval_of
from workbench.engine.solving.ordering import rank
from workbench.engine.solving.progress import with_progress
from workbench.engine.solving.provenance import Read, stand_in_warnings, watching
from workbench.engine.solving.simulation import Estimator, estimate, odds_or_estimate
from workbench.engine.solving.sweeps import combinations, odds_of_each
from workbench.engine.wording import Chance, chance_in_words, counted, describe, number
from workbench.engine.writing.compound_kinds import Many, Maybe, Parameter, Record
from workbench.engine.writing.kinds import Amount, Choice, Switch, Text
from workbench.engine.writing.lengths import exactly

if TYPE_CHECKING:
    from concurrent.futures import Executor

MOST_VALUES_TRIED = 500
MOST_VALUES_SAMPLED = 25
MOST_TRIES = 10_000
CERTAINTIES = tuple(Fraction(each, 100) for each in (50, 75, 90, 95, 99))


def what_if(
    rule: Rule[..., Any], goal: Any = None, /, *, executor: "Executor | None" = None, **inputs: Any
) -> "Study":
    """Ask what moves a rule's result. Inputs that are not given come from the rule's example.

    The goal is an outcome ("X"), a bound ("at least 2"), a dict of those by field, a test of the outcome,
    "mean" or "mean of FIELD". Without one, it is success or the mean, whichever suits the rule.
    """
    if not isinstance(rule, Rule):
        raise InputError(f"what_if needs a rule, such as wb.ruleset('ogre').attack, not {rule!r}.")
    if goal is None:
        suggested = suggested_goals(odds_or_estimate(rule, rule.example))
        if not suggested:
            raise InputError(f"Give a goal for {rule.id}, such as a test of its outcome.")
        goal = suggested[0].wanted
    return Study(rule, Goal(goal), rule.example | inputs, executor)


class Study:
    """A rule, a goal and a situation. Each method asks one question of them."""

    def __init__(
        self, rule: Rule[..., Any], goal: Goal, inputs: Mapping[str, Any], executor: "Executor | None" = None
    ) -> None:
        self._rule, self._goal, self._executor = rule, goal, executor
        self._inputs = rule.definition.read(rule.ruleset, (), inputs)

    @property
    def value(self) -> Chance:
        """The goal's chance, or the mean, in this situation. It is sampled if the rule is too large."""
        return self._value_in(self._odds())

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% interval of a sampled `value`. An exact one is its own interval."""
        return interval_of(self.value)

    def curve(self, /, *names: str, **ranges: Any) -> Curves:
        """The goal along one input, with a curve for each value of a second. A name means its usual range."""
        return self._sweep(Curves, names, ranges, (1, 2))

    def heat_map(self, /, *names: str, **ranges: Any) -> Curves:
        """The goal over two inputs: the first across, and the second down."""
        return self._sweep(HeatMap, names, ranges, (2,))

    def what_matters(self) -> Influences:
        """Move each input over its usual range, with the others held, and rank them by the goal's swing."""
        moves = [
            (each, value)
            for each in self._rule.inputs.values()
            if not isinstance(each.kind, Text)
            for value in dict.fromkeys([*each.kind.samples(self._rule.ruleset), self._inputs[each.name]])
        ]
        with watching() as reads:
            cells = self._cells([self._inputs | {each.name: value} for each, value in moves])
        seen: dict[str, dict[Any, Chance]] = {}
        for (each, value), cell in zip(moves, cells, strict=True):
            if not isinstance(cell, str):
                seen.setdefault(each.name, {})[value] = cell
        if not seen:
            raise IllegalError(cells[0]) if cells else InputError(f"{self._rule.id} has no input to vary.")
        influences = (_influence(self._rule.inputs[name], values) for name, values in seen.items())
        ranked = tuple(sorted(influences, key=lambda each: -each.swing))
        top, brief = ranked[0], self._goal.brief
        sentence = (
            f"{top.label} matters most: the {self._goal} goes from {brief(top.lowest)} at {top.lowest_at} "
            f"to {brief(top.highest)} at {top.highest_at}."
            if top.swing
            else f"No input moves the {self._goal} by itself."
        )
        return Influences(ranked=ranked, **self._about(sentence, reads))

    def least(self, name: str, wanted: float | Fraction | str, among: Iterable[Any] | None = None) -> Least:
        """The least value of an input at which the goal reaches `wanted`. Each is tried, from the lowest."""
        parameter = self._parameter(name)
        if isinstance(wanted, str) and wanted.strip().endswith("%"):
            wanted = Amount(Fraction, 0, 100, unit="%").read(wanted.strip()[:-1], "The wanted chance") / 100
        is_mean = self._goal.is_mean
        bar = (Amount(Fraction) if is_mean else Amount(Fraction, 0, 1)).read(
            wanted, f"The wanted {self._goal}"
        )
        candidates = self._candidates(parameter, among)
        cells: dict[tuple[Any, ...], Chance | str] = {}
        estimator = Estimator(self._rule)
        with one_question(), watching() as reads:
            for value in with_progress(candidates, len(candidates), "Searching"):
                case = self._inputs | {parameter.name: value}
                try:
                    cell = cells[value,] = self._cell(case, estimator.odds(case))
                except IllegalError as error:
                    cell = cells[value,] = str(error)
                except TooLargeError:
                    if not cells:
                        raise
                    break
                # A float is read as it prints, so that 0.9 reaches nine tenths.
                if not isinstance(cell, str) and cell >= (float(bar) if isinstance(cell, float) else bar):
                    break
                if estimator.cases_sampled == MOST_VALUES_SAMPLED:
                    break
            axis = Axis(parameter, tuple(value for (value,) in cells))
            tried = self._curves(Curves, (axis,), cells, reads)
        best = max(each for each in tried.values if each is not None)
        enough = best >= (float(bar) if isinstance(best, float) else bar)
        got = self._goal.in_full(best)
        aim = f"the {self._goal} to {self._goal.brief(bar)}"
        last = describe([value for (value,), cell in cells.items() if not isinstance(cell, str)][-1])
        sentence = (
            f"{parameter.label}: {last} is the least that brings {aim}. It gives {got}."
            if enough
            else f"{parameter.label}: nothing up to {last} brings {aim}. The best is {got}."
        )
        found = axis.values[-1] if enough else None
        found = int(found) if isinstance(found, Fraction) and found.denominator == 1 else found
        return Least(value=found, reached=best, tried=tried, **self._about(sentence, reads, [parameter.name]))

    def repeated(self) -> Wait:
        """How many separate tries it takes to meet the goal once."""
        if self._goal.is_mean:
            raise InputError("Repeating until success needs a goal that is met or not, such as 'at least 1'.")
        odds = self._odds()
        chance = self._value_in(odds)
        sure = {share: runs.tries_to_be_sure(chance, share) for share in CERTAINTIES}
        mean, median, ninetieth = (
            1 / chance if chance else math.inf,
            sure[Fraction(1, 2)],
            sure[Fraction(9, 10)],
        )
        sentence = f"The {self._goal} is {self._goal.in_full(chance)} a try" + (
            f": it takes {counted(float(mean), 'try', 'tries')} on average, {number(median)} at the median, "
            f"and {number(ninetieth)} to be 90% sure."
            if chance
            else ", so it never happens."
        )
        about = self._about(sentence, odds.reads)
        return Wait(chance=chance, mean=mean, median=median, ninetieth=ninetieth, sure_after=sure, **about)

    def how_unlucky(self, /, *results: Any, score: float | None = None, tries: int = 1) -> Luck:
        """The chance of a run this low or lower. Give the results, or their `score` in so many `tries`.

        The score is the number of results that met the goal. Where the goal is a mean, it is their total.
        """
        if bool(results) == (score is not None) or (results and tries != 1):
            raise InputError("Give either the results that were rolled, or score and tries.")
        odds, is_mean = self._odds(), self._goal.is_mean
        each_try = self._value_in(odds)
        tries = Amount(int, 1, MOST_TRIES).read(len(results) or tries, "tries")
        kind = Amount(Fraction) if is_mean else Amount(int, 0, tries)
        total = kind.read(self._score(results, odds) if results else score, "score")
        if is_mean:
            low, high = runs.tails_of_total(self._goal.numbers_in(odds), tries, total)
        else:
            low, high = runs.tails_of_successes(each_try, tries, total)
        what = f"A total of {number(total)}" if is_mean else counted(total, "success", "successes")
        sentence = (
            f"{what} in {counted(tries, 'try', 'tries')}, where {number(float(each_try * tries))} is the "
            f"average: this low or lower has chance {chance_in_words(low)}, and this high or higher "
            f"{chance_in_words(high)}."
        )
        about = self._about(sentence, odds.reads)
        return Luck(score=total, expected=each_try * tries, chance=low, chance_or_more=high, **about)

    def panel(self) -> Any:
        """These questions, with controls."""
        return display.what_if_panel(self._rule, self._goal.wanted, self._inputs)

    def __repr__(self) -> str:
        try:
            odds = self._odds()
        except IllegalError as error:
            return f"{self._rule.title_for(self._inputs)}: {error}"
        figure = f"{odds.title}: the {self._goal} is {self._goal.in_full(self._value_in(odds))}."
        sampled = f" Sampled from {odds.trials:,} rolls, with a 95% interval." if odds.trials else ""
        return "\n".join([figure + sampled, *stand_in_warnings(odds.reads)])

    def _odds(self) -> Odds[Any]:
        return self._able_to_answer(self._inputs, odds_or_estimate(self._rule, self._inputs))

    def _value_in(self, odds: Odds[Any]) -> Chance:
        try:
            return self._goal.value_in(odds)
        except (InputError, UnknownNameError):
            if self._goal.is_mean:
                raise
            # A rule may give outcomes of several types. A goal that fits its example is no misspelling.
            self._goal.value_in(odds_or_estimate(self._rule, self._rule.example))
            return odds.chance(lambda _: False)

    def _usual_values(self, parameter: Parameter) -> list[Any]:
        """Lists and records are drawn at random and may all be illegal, so the one at hand leads them."""
        values = parameter.kind.samples(self._rule.ruleset)
        is_drawn = isinstance(parameter.kind, Many | Record)
        return list(dict.fromkeys([self._inputs[parameter.name], *values])) if is_drawn else values

    def _able_to_answer(self, case: dict[str, Any], odds: Odds[Any]) -> Odds[Any]:
        """These odds, or a sample if the goal turns on a tail that they do not list."""
        if odds.leftover:
            try:
                self._value_in(odds)
            except TooLargeError:
                return estimate(self._rule, case)
        return odds

    def _parameter(self, name: object) -> Parameter:
        return self._rule.inputs[match(f"input of {self._rule.id}:", name, self._rule.inputs)]

    def _about(self, sentence: str, reads: Iterable[Read], varied: Iterable[str] = ()) -> dict[str, Any]:
        held = {name: value for name, value in self._inputs.items() if name not in varied}
        situation = self._rule.title_for(held)
        return {"sentence": sentence, "situation": situation, "goal": self._goal, "reads": frozenset(reads)}

    def _cells(self, cases: list[dict[str, Any]]) -> list[Chance | str]:
        with one_question():
            return list(map(self._cell, cases, list(odds_of_each(self._rule, cases, self._executor))))

    def _cell(self, case: dict[str, Any], answer: Odds[Any] | IllegalError) -> Chance | str:
        if isinstance(answer, IllegalError):
            return str(answer)
        if self._goal.is_mean and None in self._goal.numbers_in(answer):
            return "The rule may give no number here, so there is no mean."
        return self._value_in(self._able_to_answer(case, answer))

    def _sweep(
        self, shape: type[Curves], names: tuple[str, ...], ranges: Mapping[str, Any], counts: tuple[int, ...]
    ) -> Curves:
        usual = {each.name: self._usual_values(each) for each in map(self._parameter, names)}
        given = usual | dict(ranges)
        held = {name: value for name, value in self._inputs.items() if name not in given}
        with watching() as reads:
            varied, cases = combinations(self._rule, given | held)
            if len(varied) not in counts:
                raise InputError(
                    f"Give several values for {' or '.join(map(str, counts))} of the inputs, not "
                    f"{len(varied)}. {self._rule.id} has: {', '.join(self._inputs) or 'none'}."
                )
            places = [tuple(case[name] for name in varied) for case in cases]
            cells = dict(zip(places, self._cells(cases), strict=True))
        axes = tuple(
            Axis(self._rule.inputs[name], tuple(dict.fromkeys(case[name] for case in cases)))
            for name in varied
        )
        return Study(self._rule, self._goal, cases[0])._curves(shape, axes, cells, reads)

    def _curves(
        self,
        shape: type[Curves],
        axes: tuple[Axis, ...],
        cells: Mapping[tuple[Any, ...], Chance | str],
        reads: Iterable[Read],
    ) -> Curves:
        legal = {place: cell for place, cell in cells.items() if not isinstance(cell, str)}
        if not legal:
            raise IllegalError(next(iter(cells.values())))
        sentence = _range_in_words(self._goal, axes, legal)
        return shape(axes=axes, cells=cells, **self._about(sentence, reads, [a.parameter.name for a in axes]))

    def _candidates(self, parameter: Parameter, among: Iterable[Any] | None) -> list[Any]:
        kind = parameter.kind.inner if isinstance(parameter.kind, Maybe) else parameter.kind
        if among is None and isinstance(kind, Amount):
            low, step = exactly(kind.span[0] if kind.low is None else kind.low), exactly(kind.step or 1)
            steps = (low + step * each for each in range(MOST_VALUES_TRIED))
            among = [each for each in steps if kind.high is None or each <= exactly(kind.high)]
        elif among is None and isinstance(kind, Choice | Switch):
            among = kind.samples(self._rule.ruleset)
        elif among is None:
            raise InputError(
                f"{parameter.label} has no order, so no least value. A curve shows each of them."
            )
        values = list(islice(among, MOST_VALUES_TRIED + 1)) if isinstance(among, Iterable) else []
        if not 0 < len(values) <= MOST_VALUES_TRIED:
            raise InputError(f"among must hold 1 to {MOST_VALUES_TRIED} values.")
        return sorted({kind.read(each, parameter.name, self._rule.ruleset) for each in values}, key=rank)

    def _score(self, results: tuple[Any, ...], odds: Odds[Any]) -> Any:
        view = self._goal.numbers_in(odds) if self._goal.is_mean else odds
        rolled = [as_outcome(each, view, "a result") for each in results]
        for each in rolled:
            if not (view.leftover or view.trials or view.chance(each)):
                raise InputError(f"{describe(each)} cannot be rolled here: {odds.title}.")
        return sum(rolled) if self._goal.is_mean else sum(map(bool, map(self._goal.test_for(odds), rolled)))


def _range_in_words(goal: Goal, axes: tuple[Axis, ...], values: Mapping[tuple[Any, ...], Chance]) -> str:
    lowest, highest = min(values, key=values.__getitem__), max(values, key=values.__getitem__)
    varied = " and ".join(f"“{each.parameter.label}”" for each in axes)
    low, high = goal.brief(values[lowest]), goal.brief(values[highest])
    if lowest == highest:
        return f"The {goal} stays at {low} for every {varied}."
    if len(axes) > 1:
        return f"The {goal} runs from {low} to {high} over {varied}."
    first, last = sorted((lowest, highest), key=list(values).index)
    move = f"rises from {low} to {high}" if first == lowest else f"falls from {high} to {low}"
    return f"The {goal} {move} as {varied} goes from {describe(*first)} to {describe(*last)}."


def _influence(parameter: Parameter, values: Mapping[Any, Chance]) -> Influence:
    low, high = min(values, key=values.__getitem__), max(values, key=values.__getitem__)
    swing = 0 if values[high] == values[low] else values[high] - values[low]
    return Influence(
        parameter.name, parameter.label, swing, values[low], describe(low), values[high], describe(high)
    )
