"""Seeded questions, drawn from any game or variant and answered by the engine."""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from enum import Enum
from fractions import Fraction
from itertools import accumulate
from random import Random
from typing import Any

from workbench.analysis.citations import citations
from workbench.analysis.compare.dependencies import uses
from workbench.analysis.quiz.question import (
    CHOICES,
    Question,
    chance_choices,
    chance_said,
    everyday,
    is_open,
    listed,
    row_figures,
    row_in_words,
    runs,
    sentence,
    stated_by_group,
    usual,
    varied,
)
from workbench.analysis.quiz.sight_questions import seen_question
from workbench.analysis.what_if.tactics import plans_rule, tactics_of
from workbench.board.chart import ResultsTable
from workbench.board.charting.finding import chart_of, has_chart
from workbench.board.finding import has_role
from workbench.engine import Rule, Ruleset
from workbench.engine.errors import InputError, WorkbenchError
from workbench.engine.solving.provenance import watching
from workbench.engine.solving.rolling import checked_seed
from workbench.engine.wording import counted, describe
from workbench.engine.writing.compound_kinds import RowOf
from workbench.engine.writing.kinds import Amount, Choice, Switch
from workbench.games import ruleset

__all__ = ["COUNT", "Question", "questions"]

CHANCE, PLANS = "what is the chance?", "combine or split?"
COUNT = Amount(int, 1, 50, usual=(1, 20))
TRIES = 80
# What makes a rule simple enough to work out in the head.
MOST_INPUTS, MOST_DICE, MOST_OUTCOMES, MOST_ROWS, MOST_RULES = 4, 3, 6, 12, 2
LEAST_LEAD = 0.01

Maker = Callable[[Ruleset, Random], Question | None]


def questions(rules: str | Ruleset, seed: int | str = 1, count: int = 10) -> tuple[Question, ...]:
    """`count` different questions, their kinds in turn. The same rules and seed give the same ones."""
    rules, count = ruleset(rules), COUNT.read(count, "count")
    if checked_seed(seed) is None:
        raise InputError("seed must be a whole number or text, not None.")
    makers = list(_makers(rules))
    found: dict[str, Question] = {}
    while makers and len(found) < count:
        maker = makers.pop(0)
        # A seed for each place, so that a house rule disturbs only the questions that it touches.
        draw = Random(f"{seed} {len(found)}")
        if question := _fresh(maker, rules, draw, found):
            found[question.prompt] = question
            makers.append(maker)
    if len(found) < count:
        raise InputError(f"{rules.name} gives only {counted(len(found), 'different question')}, not {count}.")
    return tuple(found.values())


def _makers(rules: Ruleset) -> Iterator[Maker]:
    if has_chart(rules.game) and chart_of(rules).modes:
        yield _attack_question
    if has_role(rules.game, "sight"):
        yield seen_question
    if has_role(rules.game, "tactics") and not isinstance(tactics_of(rules).plans, str):
        yield _plans_question
    yield _rule_question


def _fresh(maker: Maker, rules: Ruleset, draw: Random, asked: Collection[str]) -> Question | None:
    """A question on a new subject or, failing that, one with new figures."""
    subjects = {prompt.partition("\n")[0] for prompt in asked}
    second_best = None
    for attempt in range(TRIES):
        question = _attempt(maker, rules, draw)
        if question and question.prompt.partition("\n")[0] not in subjects:
            return question
        if question and question.prompt not in asked:
            second_best = question
        if second_best and attempt >= TRIES // 4:
            break
    return second_best


def _attempt(maker: Maker, rules: Ruleset, draw: Random) -> Question | None:
    """Nothing, if the set-up that was drawn is dull or against the rules."""
    with suppress(WorkbenchError), watching() as reads:
        if question := maker(rules, draw):
            rested_on = question.reads or frozenset(reads)
            return replace(question, source=". ".join(citations(rules, rested_on)), reads=rested_on)
    return None


def _attack_question(rules: Ruleset, draw: Random) -> Question | None:
    chart = chart_of(rules)
    mode = chart.mode(draw.choice(list(chart.modes)))
    parameters = mode.parameters({})
    values = varied(usual(parameters, rules), everyday(parameters), rules, draw)
    attack = mode.attack(values)
    odds, briefing = attack.odds(rules), attack.briefing(rules)
    harmless = {each.meaning for each in odds if each.meaning and not each.harm}
    outcomes = [each for each in odds if each.harm and each.meaning not in harmless]
    if not outcomes:
        return None
    asked = draw.choice(outcomes[:3])
    counted_in = [each for each in odds if each.harm >= asked.harm]
    chance = odds.chance(counted_in.__contains__)
    if not is_open(chance):
        return None
    name = f"“{counted_in[0]}”" + (" or worse for the target" if len(counted_in) > 1 else "")
    shown = [each for each in everyday(parameters) if each.name not in attack.idle_fields()]
    facts = [sentence(briefing.subject), *stated_by_group(shown, values), *map(sentence, briefing.working)]
    dice = attack.dice(rules)
    working = (
        *(f"{die.title}: {runs([str(n + 1) for n in range(len(die.faces))], die.faces)}." for die in dice),
        listed((f"“{each}”", share) for each, share in odds.items()),
        f"So the chance of {name} is {chance_said(chance)}.",
    )
    slips = [odds[asked], *accumulate(reversed(list(odds.values())))]
    return Question(
        CHANCE,
        "\n".join([*facts, f"What is the chance of {name}?"]),
        *chance_choices(chance, slips, draw, len(dice[0].faces) if dice else 6),
        working,
        (*row_figures(values[each.name] for each in shown), *_live_column(attack.table(rules))),
    )


def _live_column(table: ResultsTable) -> Iterator[str]:
    if len(table.live_columns) == 1:
        column = table.live_columns[0]
        read = runs([row.label for row in table.rows], (cells[column].result for cells in table.cells))
        yield f"The table’s column “{table.columns[column].label}”: {read}."


def _plans_question(rules: Ruleset, draw: Random) -> Question | None:
    rule = plans_rule(rules)
    example = rule.definition.read(rules, (), rule.example)
    shown = [
        p for name, p in rule.inputs.items() if p.required or describe(example[name]) != describe(p.default)
    ]
    values = varied(example, shown, rules, draw)
    plans = rule(**values)
    if len(plans) < 2:
        return None
    headings, *rows = plans.as_text()
    measure = draw.choice([at for at, each in enumerate(plans[0]) if isinstance(each, Fraction | float)])
    best, *others = sorted(plans, key=lambda plan: -plan[measure])
    worse = [plan for plan in others if best[measure] - plan[measure] >= LEAST_LEAD]
    if not worse:
        return None
    offered = [best, *draw.sample(worse, min(len(worse), CHOICES - 1))]
    working = tuple(
        f"{way}: {', '.join(map(' '.join, zip(map(str.lower, headings[1:]), cells, strict=True)))}."
        for plan, (way, *cells) in zip(plans, rows, strict=True)
        if plan in offered
    )
    draw.shuffle(offered)
    prompt = [
        "Fire on one target may be combined, or split into attacks that follow one another.",
        *stated_by_group(shown, values),
        f"Combine or split: which of these gives the highest {headings[measure].lower()}?",
    ]
    reference = (_explained(rule), *row_figures(values[each.name] for each in shown))
    choices = tuple(str(plan[0]) for plan in offered)
    return Question(PLANS, "\n".join(prompt), choices, offered.index(best), working, reference)


def _rule_question(rules: Ruleset, draw: Random) -> Question | None:
    simple = [rule for rule in rules.rules.values() if _is_simple(rule)]
    if not simple:
        return None
    rule = draw.choice(simple)
    values = varied(rule.definition.read(rules, (), rule.example), rule.inputs.values(), rules, draw)
    roll = rule.roll(**values, seed=draw.randrange(10**6))
    if not 0 < len(roll.dice) <= MOST_DICE or any(step.kind == "turn" for step in roll.steps):
        return None
    odds = rule.odds(**values)
    if len(odds) > MOST_OUTCOMES or odds.leftover or not all(isinstance(x, bool | Enum | str) for x in odds):
        return None
    asked = True if isinstance(roll.outcome, bool) else roll.outcome
    if not is_open(odds[asked]):
        return None
    tables = [rules[read.name] for read in sorted(odds.reads) if read.kind == "table"]
    named = {
        name for each in rule.inputs.values() if isinstance(each.kind, RowOf) for name in each.kind.tables
    }
    looked_up = [table for table in tables if table.name not in named]
    if sum(map(len, looked_up)) > MOST_ROWS or sum(read.kind == "rule" for read in odds.reads) > MOST_RULES:
        return None
    settings = [rules.game.contents.settings[r.name] for r in sorted(odds.reads) if r.kind == "setting"]
    dice = dict.fromkeys(name for step in roll.steps if step.kind == "die" for name, _ in step.terms)
    inner = [rules[r.name] for r in sorted(odds.reads) if r.kind == "rule" and r.name in rules.rules]
    title = rule.definition.title
    prompt = [
        _explained(rule),
        *(_explained(each) for each in inner if each.name != rule.name),
        *(f"{each.summary} Here: {describe(rules.settings[each.name])}." for each in settings),
        *stated_by_group(rule.inputs.values(), values),
        f"Kind of die: {', '.join(dice)}.",
        f"{title}: what is the chance of " + ("a yes?" if asked is True else f"“{describe(asked)}”?"),
    ]
    working = (
        listed((f"“{describe(each)}”", share) for each, share in odds.items()),
        "One way that the dice may fall:",
        *(f"  {step}" for step in roll.steps if step.kind != "setting"),
        f"  Outcome: {describe(roll.outcome)}",
    )
    reference = (
        *row_figures(values.values()),
        *(line for table in looked_up for line in (table.summary, *map(row_in_words, table))),
    )
    sides = next(iter(dice)).removeprefix("D")
    choices, answer = chance_choices(odds[asked], odds.values(), draw, int(sides) if sides.isdigit() else 6)
    return Question(CHANCE, "\n".join(prompt), choices, answer, working, reference, reads=odds.reads)


def _explained(rule: Rule[..., Any]) -> str:
    return f"{rule.definition.title}. {' '.join(rule.explanation.split())}".strip()


def _is_simple(rule: Rule[..., Any]) -> bool:
    """It has a few plain inputs and runs at most one other rule, so a short explanation tells all."""
    kinds = [each.kind for each in rule.inputs.values()]
    return (
        len(kinds) <= MOST_INPUTS
        and all(isinstance(kind, Amount | Choice | Switch | RowOf) for kind in kinds)
        and sum(part.kind == "rule" for part in uses(rule.ruleset, rule.name)) < MOST_RULES
    )
