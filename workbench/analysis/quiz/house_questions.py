"""The quiz's "what did our house rule change?"."""

from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

from workbench.analysis.compare.dependencies import Part, depending_on, tables_of
from workbench.analysis.quiz.cases import Case, drawn
from workbench.analysis.quiz.question import CHOICES, LEAST_GAP, Question, Syllabus, nearest_choices
from workbench.analysis.quiz.rule_questions import (
    allowed_in,
    chance_in,
    gives_a_figure,
    gives_a_verdict,
    result_in,
)
from workbench.analysis.quiz.stating import said, sentence
from workbench.engine import Ruleset
from workbench.engine.errors import WorkbenchError
from workbench.engine.names import in_words, spaced
from workbench.engine.ruleset.rulesets import by_the_book
from workbench.engine.solving.provenance import Read
from workbench.engine.wording import percent
from workbench.engine.writing.compound_kinds import RowOf
from workbench.engine.writing.kinds import Choice, Switch, plain

CHANGED = "what did our house rule change?"
SHARE_ON_THE_FIGURE, TRIES_FOR_AN_EFFECT = 0.2, 25


class Change(NamedTuple):
    """A setting or a cell that differs from the book's, with the other values that it might have had."""

    part: Part
    what: str
    before: Any
    after: Any
    others: tuple[Any, ...] = ()
    row: str = ""

    def __str__(self) -> str:
        return f"House rule. {self.what}: {said(self.after)}, where the book has {said(self.before)}."


@lru_cache(maxsize=32)
def changes_in(rules: Ruleset) -> tuple[Change, ...]:
    changes = []
    for name, value in rules.changes.settings.items():
        setting = rules.game.contents.settings[name]
        others = setting.kind.samples(rules) if isinstance(setting.kind, Choice | Switch) else ()
        what = f"{in_words(name)} ({setting.summary.rstrip('.')})"
        changes.append(Change(Part("setting", name), what, setting.default, value, tuple(others)))
    for name, table in rules.changes.tables.items():
        book = rules.game.table(name)
        for row in (row for row in table if row.name in book):
            for column in (column for column in table.columns if column in book.columns):
                what = f"The table “{in_words(name)}”, at {said(row)}, {spaced(column)}"
                cells = book.row(row.name).cells[column], row.cells[column]
                others = tuple(each.cells[column] for each in book)
                changes.append(Change(Part("table", name), what, *cells, others, str(row)))
    return tuple(change for change in changes if change.before != change.after)


@lru_cache(maxsize=256)
def _reached(syllabus: Syllabus, part: Part) -> Syllabus:
    book = by_the_book(syllabus.rules.game)
    names = [name for name in depending_on(syllabus.rules, [part]) if name in syllabus.names and name in book]
    return replace(syllabus, names=tuple(names))


def changed_question(syllabus: Syllabus, draw: Random) -> Question | None:
    """Mostly what a change does to an answer, and sometimes what the change is."""
    rules = syllabus.rules
    changes = [(change.part, change) for change in changes_in(rules)]
    every: list[tuple[Part, Change | None]] = [
        *changes,
        *((Part("rule", n), None) for n in rules.changes.rules),
    ]
    on_topic = [(part, change) for part, change in every if _reached(syllabus, part).names]
    if not on_topic:
        return None
    part, change = draw.choice(on_topic)
    reached, is_on_the_figure = _reached(syllabus, part), change and draw.random() < SHARE_ON_THE_FIGURE
    for _ in range(0 if is_on_the_figure else TRIES_FOR_AN_EFFECT):
        with suppress(WorkbenchError):
            case = drawn(reached, draw, lambda _: True)
            case = case and _naming_the_row(case, change, draw)
            if case and case.is_simple and (question := _on_its_effect(case, draw)):
                return question
    return _on_the_figure(change, reached, draw) if change else None


def _naming_the_row(case: Case, change: Change | None, draw: Random) -> Case:
    """A change to a unit's figures shows only where that unit takes part."""
    inputs = [each for each in case.rule.inputs.values() if isinstance(each.kind, RowOf)]
    names = [each.name for each in inputs if change and change.part.name in tables_of(each.kind)]
    if not (change and names):
        return case
    row = case.rule.ruleset.table(change.part.name).row(change.row)
    return replace(case, values={**case.values, draw.choice(names): row})


def _on_its_effect(case: Case, draw: Random) -> Question | None:
    book = by_the_book(case.rule.ruleset.game).rules[case.rule.name]
    before = Case(book, book.definition.read(book.ruleset, (), plain(dict(case.values))))
    question, was = None, ""
    if event := case.event:
        chance = before.odds.chance(event)
        if abs(Fraction(chance) - Fraction(case.odds.chance(event))) >= LEAST_GAP:
            question, was = chance_in(case, draw, chance), f"the chance would be {percent(chance)}"
    elif before.odds != case.odds and gives_a_figure(case) and gives_a_figure(before):
        question = result_in(case, draw, before.roll.outcome)
        was = f"the result would be {said(before.roll.outcome)}"
    elif (
        gives_a_verdict(case)
        and gives_a_verdict(before)
        and bool(before.roll.outcome) != bool(case.roll.outcome)
    ):
        question = allowed_in(case)  # The book's verdict would give this one away.
    if question is None:
        return None
    *facts, asked = question.prompt.split("\n")
    prompt = [
        *facts,
        *([f"By the book, {was}."] if was else []),
        f"With our house rules, {asked[:1].lower()}{asked[1:]}",
    ]
    read = {(each.kind, each.name) for each in question.reads}
    changes = [str(change) for change in changes_in(case.rule.ruleset) if change.part in read]
    working = (*changes[:CHOICES], *question.working)
    return replace(question, kind=CHANGED, prompt="\n".join(prompt), working=working)


def _on_the_figure(change: Change, reached: Syllabus, draw: Random) -> Question | None:
    before, after = change.before, change.after
    if all(isinstance(each, int | Fraction) and not isinstance(each, bool) for each in (before, after)):
        # No higher than its column goes, or a die's target would be offered as 7.
        figures: list[Any] = [each for each in change.others if isinstance(each, int | Fraction)]
        top = max(before, after, *figures or [after + 3])
        least = min(before, after, 0)
        near = [after + step for step in range(-3, 4) if least <= after + step <= top]
        offered = [said(each) for each in nearest_choices(after, set(near) - {before}, draw)]
    else:
        others = sorted({said(each) for each in change.others} - {said(before), said(after)})
        offered = sorted([said(after), *draw.sample(others, min(len(others), CHOICES - 1))])
    if len(offered) < 2:
        return None
    rules, name = reached.rules, reached.names[0]
    prompt = [sentence(change.what), f"The book has {said(before)}.", f"What does “{rules.name}” make it?"]
    reads = frozenset([Read("rule", rules.rules[name].id)])
    answer, reference = offered.index(said(after)), tuple(map(str, changes_in(rules)))
    shown = reference if len(reference) <= 2 * CHOICES else (str(change),)
    return Question(
        CHANGED, "\n".join(prompt), tuple(offered), answer, (str(change),), shown, "", reads, name
    )
