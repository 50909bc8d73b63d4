"""Questions on an attack as the combat chart has it, and on combining attacks."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate
from random import Random
from typing import Any

from workbench.analysis.quiz.question import (
    CHANCE,
    CHOICES,
    Question,
    Syllabus,
    asking_for,
    chance_choices,
    is_open,
)
from workbench.analysis.quiz.stating import (
    chance_said,
    explained,
    listed,
    row_figures,
    runs,
    sentence,
    stated_by_group,
    substance,
    table_in_words,
)
from workbench.analysis.quiz.varying import everyday, usual, varied
from workbench.analysis.what_if.tactics import plans_rule
from workbench.board.chart import ResultsTable
from workbench.board.charting.finding import chart_of
from workbench.board.charting.rule_chart import RuleAttack
from workbench.engine import Rule, Ruleset
from workbench.engine.solving.provenance import reads_so_far
from workbench.engine.wording import describe

PLANS = "combine or split?"
LEAST_LEAD = 0.03
MOST_TEXTS = 5
ON_DICE = re.compile(r"\b(die|dice|roll|margin)", re.IGNORECASE)


def attack_question(syllabus: Syllabus, draw: Random) -> Question | None:
    rules = syllabus.rules
    chart = chart_of(rules)
    mode = chart.mode(draw.choice(list(chart.modes)))
    parameters = mode.parameters({})
    values = varied(usual(parameters, rules), everyday(parameters), rules, draw)
    attack = mode.attack(values)
    # A pasted table's attack has no rule.
    rule = rules[attack.name] if isinstance(attack, RuleAttack) else getattr(attack, "rule", None)
    if rule and rule not in syllabus:
        return None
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
    faces = [f"{die.title}: {runs([str(n + 1) for n in range(len(die.faces))], die.faces)}." for die in dice]
    column = list(_live_column(attack.table(rules)))
    reference = [*(_texts(rules[rule]) if rule else ()), *row_figures(values[each.name] for each in shown)]
    # Where one die decides, its faces would be the answer.
    reference += faces if len(dice) > 1 else column
    working = (
        *faces,
        listed((f"“{each}”", share) for each, share in odds.items()),
        f"So the chance of {name} is {chance_said(chance)}.",
    )
    slips = [odds[asked], *accumulate(reversed(list(odds.values())))]
    return Question(
        CHANCE,
        "\n".join([*facts, f"{asking_for(chance)} of {name}?"]),
        *chance_choices(chance, slips, draw, len(dice[0].faces) if dice else 6),
        working,
        tuple(reference),
        rule=rule.name if rule else "",
    )


def _live_column(table: ResultsTable) -> Iterator[str]:
    if len(table.live_columns) == 1:
        column = table.live_columns[0]
        read = runs([row.label for row in table.rows], (cells[column].result for cells in table.cells))
        yield f"The table’s column “{table.columns[column].label}”: {read}."


def plans_question(syllabus: Syllabus, draw: Random) -> Question | None:
    rules, rule = syllabus.rules, plans_rule(syllabus.rules)
    if rule not in syllabus:
        return None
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
        f"Which of these gives the highest {_measure(headings[measure])}?",
    ]
    reference = (*_texts(rule), *row_figures(values[each.name] for each in shown), *_results_tables(rules))
    choices = tuple(str(plan[0]) for plan in offered)
    return Question(
        PLANS, "\n".join(prompt), choices, offered.index(best), working, reference, rule=rule.name
    )


def _measure(heading: str) -> str:
    """Such as "Destroyed chance" as "chance that the target is destroyed"."""
    state, _, last = heading.lower().rpartition(" ")
    return (
        f"chance that the target is {state}" if last == "chance" and state.endswith("ed") else heading.lower()
    )


def _texts(rule: Rule[..., Any]) -> list[str]:
    """The rule's text, and that of the rules under it that say how dice are read."""
    rules = rule.ruleset.rules
    names = {read.name for read in reads_so_far() if read.kind == "rule"} & rules.keys() - {rule.name}
    inner = [text for text in substance(rules[name] for name in sorted(names)) if ON_DICE.search(text)]
    # The question gives the modifiers already.
    inner.sort(key=lambda text: ("modifier" in text.partition(".")[0], -len(ON_DICE.findall(text))))
    return [explained(rule), *inner[:MOST_TEXTS]]


def _results_tables(rules: Ruleset) -> Iterator[str]:
    """The tables that were read with a die."""
    for name in sorted({read.name for read in reads_so_far() if read.kind == "table"} & rules.tables.keys()):
        if all(type(row.name) is int for row in rules[name]):
            yield from table_in_words(rules[name])
