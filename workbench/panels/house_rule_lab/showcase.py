"""Choosing a rule, and inputs for it, at which a change shows."""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from workbench.analysis.compare.dependencies import Part, depending_on, used_by
from workbench.analysis.compare.trials import Inputs, Trial, Trials, total_variation
from workbench.charts.bars import sheet_in
from workbench.engine import Ruleset
from workbench.engine.errors import WorkbenchError
from workbench.engine.ruleset.games import Game
from workbench.engine.ruleset.rulesets import by_the_book
from workbench.engine.solving.work import Meter, allowing, metering
from workbench.engine.writing.kinds import plain
from workbench.panels.house_rule_lab.changes import Place
from workbench.panels.house_rule_lab.sides import odds_where_known

WORK_TO_SEARCH = 5_000_000
WORK_FOR_A_CASE = 1_000_000
MOST_RULES_TRIED = 8
MOST_CASES = 120
MOST_ROWS_AT_A_GLANCE = 12
GRID_WEIGHT = 4


class Showcase(NamedTuple):
    rule: str
    inputs: Inputs


def moves(before: Ruleset, after: Ruleset, name: str, inputs: Inputs) -> bool:
    """Whether the rule's odds differ at these inputs. A rule that fails counts, so that its error is seen."""
    try:
        return bool(
            total_variation(*(odds_where_known(each.rules.get(name), inputs) for each in (before, after)))
        )
    except Exception:
        return True


def where_it_shows(before: Ruleset, after: Ruleset, place: Place, first: str) -> Showcase | None:
    """Inputs at which the odds move: for the rule `first` if it can be, or else the nearest with dice."""
    reached = [name for name in _best_first(after, place.part) if name in before.rules]
    reached.sort(key=lambda name: name != first)
    chosen, fallback = reached[:MOST_RULES_TRIED], None
    with metering() as meter, allowing(WORK_FOR_A_CASE):
        for turn, name in enumerate(chosen):
            share = (WORK_TO_SEARCH - meter.spent) // min(3, len(chosen) - turn)
            trials = Trials(before[name], after[name], MOST_CASES, 0, [str(place.row)])
            for trial in _moved(trials, meter, meter.spent + share):
                found = Showcase(name, plain(trial.inputs))
                if trial.before and trial.after and not sheet_in(trial.after):
                    return found
                fallback = fallback or found
    return fallback


def _moved(trials: Trials, meter: Meter, stop: int) -> Iterator[Trial]:
    while not trials.finished and meter.spent < stop:
        made = len(trials.made)
        try:
            trials.try_next()
        except Exception:  # The chart reports it, if the user picks this rule.
            return
        yield from (each for each in trials.made[made:] if each.distance)


@cache
def _rolls_dice(game: Game, name: str) -> bool:
    rule: Any = by_the_book(game).rules.get(name)
    try:
        return rule is None or bool(rule.roll(**rule.example, seed=0).dice)
    except WorkbenchError:
        return False


@cache
def _callers(game: Game, name: str) -> int:
    return len(used_by(by_the_book(game), Part("rule", name)))


def _best_first(rules: Ruleset, part: Part) -> list[str]:
    """The rules that this reaches: those with dice, then the nearest, the most used and the simplest."""
    steps = depending_on(rules, [part])
    nearest = sorted(
        steps,
        key=lambda name: (steps[name], -_callers(rules.game, name), len(rules.rules[name].definition.inputs)),
    )
    return sorted(nearest, key=lambda name: not _rolls_dice(rules.game, name))


def nearest_rule(rules: Ruleset, part: Part) -> str:
    return next(iter(_best_first(rules, part)), "")


@cache
def opening_table(game: Game) -> str:
    """The short table on which most rules depend. A grid of results counts for more than a list."""
    book = by_the_book(game)

    def merit(name: str) -> tuple[bool, int]:
        table, reach = book[name], len(depending_on(book, [Part("table", name)]))
        is_a_grid = isinstance(table.spec.holds, type) and len(table.columns) > 2
        return len(table) <= MOST_ROWS_AT_A_GLANCE, reach * (GRID_WEIGHT if is_a_grid else 1)

    return max(book.tables, key=merit)
