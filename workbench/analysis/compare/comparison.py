"""`compare`: everything that a house rule moves, largest first."""

import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any, overload

from workbench.analysis.compare.dependencies import depending_on
from workbench.analysis.compare.edits import edits_between
from workbench.analysis.compare.surprises import Surprise, surprises_in
from workbench.analysis.compare.trials import ROLLS_IN_A_SAMPLE, Trial, Trials
from workbench.engine import Ruleset, Sheet, display
from workbench.engine.errors import InputError
from workbench.engine.solving.cache import one_question
from workbench.engine.solving.progress import with_progress
from workbench.engine.solving.provenance import Read, stand_in_names, watching
from workbench.engine.solving.work import Meter, allowing, metering
from workbench.engine.wording import counted, percent
from workbench.engine.writing.kinds import Amount, plain
from workbench.games import ruleset

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from workbench.analysis.playtest.paired import PairedGames
    from workbench.analysis.playtest.scenario import Scenario

if TYPE_CHECKING:
    import pandas as pd

# The cases are shared out among the affected rules, so that the same question gets the same answer.
CASES_IN_ALL = 4000
FEWEST_CASES, MOST_CASES = 12, 500
WORK_IN_ALL, WORK_FOR_A_CASE = 30_000_000, 3_000_000
SECONDS = Amount(float, 0.1, 3600)


@dataclass(frozen=True)
class Change:
    """One rule that moved: its largest change, and how many of the cases tried changed at all."""

    rule: str
    worst: Trial
    inputs: str
    mean_distance: float
    changed: int
    cases: int
    sampled: bool


@dataclass(frozen=True, repr=False)
class Comparison:
    """`edits` say what was altered, `changes` what that moves, and `notes` what was left out."""

    a: Ruleset
    b: Ruleset
    edits: tuple[str, ...]
    changes: tuple[Change, ...]
    surprises: tuple[Surprise, ...]
    notes: tuple[str, ...]
    reads: frozenset[Read]

    @property
    def warnings(self) -> list[str]:
        """A line for each kind of surprise, at the inputs where it matters most. `surprises` has them all."""
        alike = defaultdict(list)
        for each in self.surprises:
            alike[each.rule, each.kind, each.subject].append(each)
        return [
            f"{max(group, key=lambda each: each.gap)}"
            + (f" So too in {counted(len(group) - 1, 'other case')}." if len(group) > 1 else "")
            for group in alike.values()
        ]

    def to_frame(self) -> "pd.DataFrame":
        """A row for each rule that moved. `distance` is the largest total-variation distance found."""
        import pandas as pd

        columns = ["rule", "distance", "exact", "inputs", "mean_distance", "changed", "cases", "sampled"]
        rows = [
            (
                *(each.rule, float(each.worst.distance), _exact(each.worst), plain(each.worst.inputs)),
                *(each.mean_distance, each.changed, each.cases, each.sampled),
            )
            for each in self.changes
        ]
        frame = pd.DataFrame(rows, columns=columns)
        if any(noise := [each.worst.noise for each in self.changes]):
            frame = frame.assign(low=frame.distance - noise, high=(frame.distance + noise).clip(upper=1))
        return frame.assign(stand_ins=names) if (names := stand_in_names(self.reads)) else frame

    def to_markdown(self) -> str:
        """To paste in a forum."""
        return display.show_comparison(self, "markdown")

    def __repr__(self) -> str:
        return display.show_comparison(self, "text")

    def _repr_html_(self) -> str:
        return display.show_comparison(self, "html")


@overload
def compare(
    a: str | Ruleset, b: str | Ruleset, *, seed: int = ..., seconds: float | None = ...
) -> Comparison: ...
@overload
def compare(
    a: str | Ruleset,
    b: str | Ruleset,
    *,
    seed: int = ...,
    scenario: "Scenario",
    games: int = ...,
    executor: "Executor | None" = ...,
) -> "PairedGames": ...
def compare(
    a: str | Ruleset,
    b: str | Ruleset,
    *,
    seed: int = 0,
    seconds: float | None = None,
    scenario: "Scenario | None" = None,
    games: int = 1000,
    executor: "Executor | None" = None,
) -> "Comparison | PairedGames":
    """Find the rules that differ between two versions of a game, and rank them by how far their odds move.

    Each affected rule is tried over the usual range of its inputs, or over a subset drawn by `seed` where
    that is large. The work is counted, so the result is the same on any machine. If `seconds` is given,
    trying stops after that much processor time instead, and the result says so.

    Given a `scenario`, it instead plays that many `games` under each version, from the same seeds.
    """
    a, b = ruleset(a), ruleset(b)
    if a.game is not b.game and a.game.name == b.game.name:
        raise InputError(
            f"These come from different files of {a.game.name}. Make both from one opening of it."
        )
    if a.game is not b.game:
        raise InputError(f"compare needs two versions of one game, not {a.game.name} and {b.game.name}.")
    if scenario is not None:
        from workbench.analysis.playtest.paired import compare_play

        return compare_play(a, b, scenario, games, seed, executor)
    seconds = None if seconds is None else SECONDS.read(seconds, "seconds")
    edits = edits_between(a, b)
    parts, rows = {each.part for each in edits}, {each.row for each in edits}
    steps_away = depending_on(b, parts) | depending_on(a, parts)
    affected = [name for name in steps_away if name in a.rules and name in b.rules]
    most = max(FEWEST_CASES, min(MOST_CASES, CASES_IN_ALL // max(1, len(affected))))
    all_trials = [Trials(a[name], b[name], most, seed, rows) for name in affected]
    with one_question(), watching() as reads, metering() as meter, allowing(WORK_FOR_A_CASE):
        for _ in with_progress(_share_out(all_trials, meter, seconds), most * len(affected), "Comparing"):
            pass
    moved = [each for each in all_trials if any(trial.distance for trial in each.made)]
    advice = [each for each in moved if _gives_a_ranking(each)]
    ranked = sorted((each for each in moved if each not in advice), key=lambda each: _order(each, steps_away))
    # A surprise in the rule nearest to the edit is the cause of those further on.
    nearest_first = sorted(ranked, key=lambda each: steps_away[each.before.name])
    surprises = [found for each in nearest_first for found in surprises_in(each.before, each.made)]
    notes = _notes(all_trials, moved, advice, seed, seconds)
    texts = tuple(each.text for each in edits)
    return Comparison(
        a, b, texts, tuple(map(_change, ranked)), tuple(surprises), tuple(notes), frozenset(reads)
    )


def _share_out(all_trials: list[Trials], meter: Meter, seconds: float | None) -> Iterator[None]:
    """Try a case of whichever rule has had the least work, so that a large rule cannot starve the rest."""
    spent = dict.fromkeys(all_trials, 0)
    stop = None if seconds is None else time.process_time() + seconds
    while spent:
        trials, before = min(spent, key=spent.__getitem__), meter.spent
        if (before > WORK_IN_ALL and spent[trials]) if stop is None else time.process_time() > stop:
            return
        trials.try_next()
        spent[trials] += meter.spent - before
        if trials.finished:
            del spent[trials]
        yield


def _exact(trial: Trial) -> Fraction | None:
    return trial.distance if isinstance(trial.distance, Fraction) else None


def _gives_a_ranking(trials: Trials) -> bool:
    """Any change in a table of advice would count as the largest possible, and hide the real ones."""
    odds: Any = trials.worst.before or trials.worst.after or ()
    return any(isinstance(outcome, Sheet) for outcome in odds)


def _order(trials: Trials, steps_away: dict[str, int]) -> tuple[Any, ...]:
    return -trials.worst.distance, steps_away[trials.before.name], trials.before.name


def _change(trials: Trials) -> Change:
    distances = [float(each.distance) for each in trials.made]
    mean, changed = sum(distances) / len(distances), sum(map(bool, distances))
    inputs = trials.before.definition.in_words(trials.worst.inputs)
    return Change(trials.before.id, trials.worst, inputs, mean, changed, len(distances), not trials.is_whole)


def _notes(
    all_trials: list[Trials], moved: list[Trials], advice: list[Trials], seed: int, seconds: float | None
) -> Iterator[str]:
    def names(chosen: list[Trials]) -> str:
        more = f" and {len(chosen) - 8} more" if len(chosen) > 8 else ""
        return ", ".join(each.before.name for each in chosen[:8]) + more

    if sampled := [each for each in all_trials if not each.is_whole]:
        yield (
            f"For {counted(len(sampled), 'rule')}, only a subset of the inputs was tried (seed {seed}), "
            "so a larger change may lie elsewhere."
        )
    if seconds and (cut := [each for each in all_trials if not each.finished]):
        yield f"Time ran out after {seconds:g} s for {names(cut)}. Allow more with seconds=."
    if rolled := [each for each in all_trials if any(trial.noise for trial in each.made)]:
        noise = max(trial.noise for each in rolled for trial in each.made)
        yield (
            f"Some cases of {names(rolled)} were too large to work out exactly, and were sampled from "
            f"{ROLLS_IN_A_SAMPLE:,} rolls. Their changes may be off by {percent(noise)} (95% interval), "
            "and smaller ones are not shown."
        )
    if large := [each for each in all_trials if each.too_large]:
        yield f"The largest cases were skipped for {names(large)}."
    if short := [each for each in all_trials if each.unanswered]:
        yield f"Some cases were skipped for {names(short)}. {short[0].unanswered[0]}"
    if advice:
        yield f"The tables given by {names(advice)} change too."
    if still := [each for each in all_trials if each.made and each not in moved]:
        yield f"No change was found in {names(still)}, though they can reach what was altered."
