"""Questions on one rule: its chance, the roll that it needs, whether it allows a thing, and its result."""

import re
from dataclasses import replace
from fractions import Fraction
from random import Random
from typing import Any

from workbench.analysis.quiz.cases import NAMED, Case, Event, drawn, throw_in_words
from workbench.analysis.quiz.question import (
    CHANCE,
    CHOICES,
    Question,
    Syllabus,
    chance_choices,
    is_open,
    nearest_choices,
)
from workbench.analysis.quiz.stating import (
    chance_said,
    explained,
    is_countable,
    listed,
    said,
    sentence,
    substance,
)
from workbench.analysis.quiz.varying import varied
from workbench.analysis.search.terms import terms_in
from workbench.engine import Length, Ruleset, Verdict
from workbench.engine.errors import WorkbenchError
from workbench.engine.prose import for_players
from workbench.engine.ruleset.figures import Figure, parts_of
from workbench.engine.solving.provenance import Read

NEEDED, ALLOWED, RESULT = "what do you need to roll?", "is this allowed?", "what is the result?"
FIGURE = "what is the figure?"
TRIES_FOR_A_VERDICT, TRIES_FOR_OTHER_RESULTS, LONGEST_CHOICE = 12, 12, 30
# The share of a verdict's words that must be on the page, or it rests on a clause that the text omits.
LEAST_SHARE_STATED = 0.6
FIGURES = (*NAMED, int, Fraction, Length)


def rolls_dice(case: Case) -> bool:
    return bool(case.roll.dice)


def chance_question(syllabus: Syllabus, draw: Random) -> Question | None:
    case = drawn(syllabus, draw, rolls_dice)
    return chance_in(case, draw) if case and case.is_simple else None


def chance_in(case: Case, draw: Random, slip: Any = None) -> Question | None:
    """`slip` is a chance that must be among the choices."""
    if not (event := case.event) or not is_open(chance := case.odds.chance(event)):
        return None
    odds, words = case.odds.map(event.read), case.event_in_words(event)
    if not is_countable(chance) or not (
        case.throw or case.claim or case.own_question or event != Event("", True)
    ):
        return None
    dice = dict.fromkeys(name for step in case.roll.steps if step.kind == "die" for name, _ in step.terms)
    if case.throw:
        working = [throw_in_words(case.throw, event)]
    else:
        working = ["One way that the dice may fall:", *(f"  {line}" for line in case.working())]
    if len(odds) > 2:
        working.append(listed((f"“{said(each)}”", share) for each, share in odds.items()))
    working.append(f"So the chance {words} is {chance_said(chance)}.")
    sides = next(iter(dice), "").removeprefix("D")
    die = int(sides) if sides.isdigit() else 6
    choices, answer = chance_choices(chance, odds.values(), draw, die, slip)
    asked = [f"Kind of die: {', '.join(dice)}.", f"What is the chance {words}?"]
    return case.question(CHANCE, asked, choices, answer, working)


def needed_question(syllabus: Syllabus, draw: Random) -> Question | None:
    case = drawn(syllabus, draw, rolls_dice)
    if not (case and case.is_simple and (event := case.event) and (throw := case.throw)):
        return None
    scores = list(throw.outcomes)
    if event.value is not True and not event.is_a_count:
        event = event._replace(value=throw.outcomes[scores[-1]])
    good = [score for score, outcome in throw.outcomes.items() if event._replace(field="")(outcome)]
    is_high = good == scores[-len(good) :]
    if good == scores or (not is_high and good != scores[: len(good)]):
        return None

    def worded(score: int) -> str:
        is_the_end = score == scores[-1 if is_high else 0]
        return f"only {score}" if is_the_end else f"{score} or {'more' if is_high else 'less'}"

    needed = good[0] if is_high else good[-1]
    offered = nearest_choices(needed, scores[1:] if is_high else scores[:-1], draw)
    words = case.event_in_words(event)
    purpose = (
        "to succeed"
        if words == "that the roll succeeds"
        else re.sub("^of", "for", re.sub("^that", "so that", words))
    )
    working = [
        *(
            sentence(for_players(step.text))
            for step in case.before_the_dice
            if step.kind == "sum" and step.terms
        ),
        throw_in_words(throw, event),
        f"So you need {worded(needed)}, a chance of {chance_said(case.odds.chance(event))}.",
    ]
    asked = [f"You roll {throw.dice}.", f"Before any modifier, what must {throw.score} show {purpose}?"]
    choices = tuple(sentence(worded(score)).rstrip(".") for score in offered)
    return case.question(NEEDED, asked, choices, offered.index(needed), working)


def _is_spelt_out(case: Case) -> bool:
    """It takes no dice, and its text says how it decides."""
    return not case.roll.dice and any(substance([case.rule]))


def gives_a_verdict(case: Case) -> bool:
    return isinstance(case.roll.outcome, Verdict) and _is_spelt_out(case)


def allowed_question(syllabus: Syllabus, draw: Random) -> Question | None:
    # The verdict is drawn first, or the one that the rule favours would always be a good guess.
    wanted, case = draw.choice((True, False)), drawn(syllabus, draw, gives_a_verdict)
    for _ in range(TRIES_FOR_A_VERDICT if case else 0):
        assert case
        if gives_a_verdict(case) and case.roll.outcome.allowed == wanted and case.is_simple:
            return allowed_in(case)
        case = drawn(replace(syllabus, names=(case.rule.name,)), draw, gives_a_verdict)
    return None


def allowed_in(case: Case) -> Question | None:
    verdict: Verdict = case.roll.outcome
    working = [*case.working(), sentence(for_players(str(verdict)))]
    question = case.question(ALLOWED, [_yes_or_no(case)], ("Yes", "No"), int(not verdict), working)
    on_the_page = set(terms_in(" ".join(question.reference)))
    reason = [term for term in terms_in(verdict.reason) if term.isalpha()]
    is_stated = sum(term in on_the_page for term in reason) >= LEAST_SHARE_STATED * len(reason)
    return question if verdict or is_stated else None


def _yes_or_no(case: Case) -> str:
    """Some verdicts are on a fact, such as a clear line, and not on what a player may do."""
    if case.own_question:
        return case.own_question
    is_on_a_fact = case.claim and not re.search(r"\b(may|allow|legal)", case.claim)
    return f"Is it true here that {case.claim}?" if is_on_a_fact else "Is this allowed?"


def gives_a_figure(case: Case) -> bool:
    return isinstance(case.roll.outcome, FIGURES) and _is_spelt_out(case) and bool(case.rule.inputs)


def result_question(syllabus: Syllabus, draw: Random) -> Question | None:
    case = drawn(syllabus, draw, gives_a_figure)
    return result_in(case, draw) if case and gives_a_figure(case) and case.is_simple else None


def result_in(case: Case, draw: Random, slip: Any = None) -> Question | None:
    """The other choices are `slip`, and what the rule gives in situations like this one."""
    right, rule = case.roll.outcome, case.rule
    found = {said(each): each for each in (right, slip) if each is not None}
    for _ in range(TRIES_FOR_OTHER_RESULTS):
        try:
            other = Case(rule, varied(case.values, rule.inputs.values(), rule.ruleset, draw, most=2))
            if len(found) < CHOICES and gives_a_figure(other):
                found.setdefault(said(other.roll.outcome), other.roll.outcome)
        except WorkbenchError:
            continue
    if len(found) < 2 or max(map(len, found)) > LONGEST_CHOICE:
        return None
    is_numeric = all(isinstance(each, int | Fraction) for each in found.values())
    ordered = sorted(found, key=found.__getitem__ if is_numeric else str)
    choices = tuple(each[:1].upper() + each[1:] for each in ordered)
    answer = ordered.index(said(right))
    working = [*case.working(), f"The result: {choices[answer]}."]
    asked = (
        [case.own_question]
        if case.own_question
        else [sentence(rule.summary.split(". ")[0]), "What is the result?"]
    )
    return case.question(RESULT, asked, choices, answer, working)


def figure_question(syllabus: Syllabus, draw: Random) -> Question | None:
    """A rule's text with a gap, for a topic whose rules are too long to work through."""
    if not syllabus.names:
        return None
    rule = syllabus.rules.rules[draw.choice(syllabus.names)]
    parts = list(parts_of(" ".join(rule.definition.explanation.split()), rule.ruleset))
    gaps = [part for part in parts if isinstance(part, Figure) and re.match(r"\d+( |$)", part.words)]
    if not gaps:
        return None
    gap = draw.choice(gaps)
    figure, _, noun = gap.words.partition(" ")
    text = "".join(f"___ {noun}".strip() if part is gap else getattr(part, "words", part) for part in parts)
    offered = nearest_choices(int(figure), range(1, int(figure) + CHOICES), draw)
    prompt = f"{rule.definition.title}.\n{text}\nWhich figure fills the gap?"
    reads = frozenset([Read("rule", rule.id), _read_for(gap, rule.ruleset)])
    texts, answer = (explained(rule),), offered.index(int(figure))
    return Question(FIGURE, prompt, tuple(map(str, offered)), answer, texts, texts, "", reads, rule.name)


def _read_for(figure: Figure, rules: Ruleset) -> Read:
    name = f"{rules.game.name}.{figure.name}"
    return Read("cell" if figure.row else "setting", name, figure.stand_in, figure.row, figure.column)
