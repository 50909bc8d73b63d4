"""Seeded questions, drawn from any game or variant and answered by the engine."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from random import Random

from workbench.analysis.citations import citations
from workbench.analysis.quiz.attack_questions import attack_question, plans_question
from workbench.analysis.quiz.house_questions import changed_question
from workbench.analysis.quiz.question import Maker, Question, Syllabus
from workbench.analysis.quiz.rule_questions import (
    allowed_question,
    chance_question,
    figure_question,
    needed_question,
    result_question,
)
from workbench.analysis.quiz.sight_questions import seen_question
from workbench.analysis.topics import rules_on
from workbench.analysis.what_if.tactics import tactics_of
from workbench.board.charting.finding import chart_of, has_chart
from workbench.board.finding import has_role
from workbench.engine import Ruleset
from workbench.engine.errors import InputError, WorkbenchError
from workbench.engine.solving.provenance import watching
from workbench.engine.solving.rolling import checked_seed
from workbench.engine.solving.work import allowing
from workbench.engine.writing.kinds import Amount
from workbench.games import ruleset

__all__ = ["COUNT", "Question", "questions"]

COUNT = Amount(int, 1, 50, usual=(1, 20))
TRIES = 60
WORK_FOR_A_QUESTION = 1_000_000


def questions(
    rules: str | Ruleset, seed: int | str = 1, count: int = 10, topic: str | Iterable[str] = ()
) -> tuple[Question, ...]:
    """Up to `count` different questions, their kinds in turn. The same rules and seed give the same ones."""
    rules, count = ruleset(rules), COUNT.read(count, "count")
    if checked_seed(seed) is None:
        raise InputError("seed must be a whole number or text, not None.")
    names = tuple(rule.name for rule in rules_on(rules, topic)) if topic else tuple(rules.rules)
    syllabus, makers = Syllabus(rules, names), list(_makers(rules, bool(topic)))
    found: dict[str, Question] = {}
    last_resort: list[Maker] = [figure_question]
    while (makers or last_resort) and len(found) < count:
        maker = (makers or last_resort).pop(0)
        # A seed for each place, so that a change to the rules disturbs few of the other questions.
        draw = Random(f"{seed} {len(found)}")
        if question := _fresh(maker, syllabus, draw, found.values()):
            found[question.prompt] = question
            makers.append(maker)
    if not found:
        rest = " on this topic. Choose another" if topic else ""
        raise InputError(f"{rules.name} has no rule that is simple enough for a question{rest}.")
    return tuple(found.values())


def _makers(rules: Ruleset, has_a_topic: bool) -> Iterator[Maker]:
    if rules.is_variant:
        yield changed_question
    if has_chart(rules.game) and chart_of(rules).modes:
        yield attack_question
    if has_role(rules.game, "sight"):
        yield seen_question
    yield from (needed_question, allowed_question)
    if has_role(rules.game, "tactics") and not isinstance(tactics_of(rules).plans, str):
        yield plans_question
    yield chance_question
    if has_a_topic:
        yield result_question


def _fresh(maker: Maker, syllabus: Syllabus, draw: Random, asked: Collection[Question]) -> Question | None:
    """A question on a new subject or, failing that, one with new figures."""
    prompts = {question.prompt for question in asked}
    subjects = {prompt.partition("\n")[0] for prompt in prompts}
    second_best = None
    tries = TRIES // 6 if maker is changed_question else TRIES  # It has tries of its own.
    for attempt in range(tries):
        question = _attempt(maker, syllabus, draw)
        if question and question.prompt.partition("\n")[0] not in subjects:
            return question
        if question and question.prompt not in prompts:
            second_best = question
        if second_best and attempt >= tries // 4:
            break
    return second_best


def _attempt(maker: Maker, syllabus: Syllabus, draw: Random) -> Question | None:
    """Nothing, if the set-up that was drawn is dull or against the rules."""
    with suppress(WorkbenchError), allowing(WORK_FOR_A_QUESTION), watching() as reads:
        if question := maker(syllabus, draw):
            rested_on = question.reads or frozenset(reads)
            source = ". ".join(citations(syllabus.rules, rested_on))
            return replace(question, source=source, reads=rested_on)
    return None
