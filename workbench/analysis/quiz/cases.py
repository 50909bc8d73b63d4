"""One rule in one situation, if it is simple enough to state in full and work out in the head."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, fields, replace
from enum import Enum, IntEnum
from functools import cached_property, lru_cache
from itertools import combinations_with_replacement
from random import Random
from typing import Any, NamedTuple

from workbench.analysis.compare.dependencies import tables_of
from workbench.analysis.quiz.question import Question, Syllabus
from workbench.analysis.quiz.stating import (
    explained,
    facts_of,
    row_figures,
    row_in_words,
    runs,
    said,
    sentence,
    stated_by_group,
    substance,
    table_in_words,
)
from workbench.analysis.quiz.varying import varied
from workbench.board.finding import find_board
from workbench.board.roles.role import Role
from workbench.engine import Odds, Row, Rule
from workbench.engine.errors import DiceError, WorkbenchError
from workbench.engine.names import in_words, spaced
from workbench.engine.prose import for_players
from workbench.engine.ruleset.figures import Figure, parts_of
from workbench.engine.solving.traces import Roll, Step
from workbench.engine.wording import fields_of, signed
from workbench.engine.writing.compound_kinds import Many, Record

MOST_FACTS, MOST_DICE, MOST_ROWS, MOST_RULES, MOST_THROWS = 7, 4, 12, 4, 130
LONGEST_FACTS, LONGEST_REFERENCE = 240, 1500
PLAIN_FIELDS = ("", "result", "outcome", "state", "fate")
SCORES: dict[str, Callable[[tuple[int, ...]], int]] = {
    "the highest die": max,
    "the total": sum,
    "the lowest die": min,
}
NAMED = (bool, Enum, str)


class Throw(NamedTuple):
    """Alike dice, of which only one score matters, and the outcome for each score from the lowest up."""

    dice: str
    score: str
    outcomes: dict[int, Any]


class Event(NamedTuple):
    """That the outcome, or one field of it, has some value or, if it is a count, at least that."""

    field: str
    value: Any

    @property
    def is_a_count(self) -> bool:
        return type(self.value) is int

    def read(self, outcome: Any) -> Any:
        return getattr(outcome, self.field) if self.field else outcome

    def __call__(self, outcome: Any) -> bool:
        return bool(self.read(outcome) >= self.value if self.is_a_count else self.read(outcome) == self.value)


@dataclass(frozen=True)
class Case:
    rule: Rule[..., Any]
    values: Mapping[str, Any]
    seed: int = 0

    @cached_property
    def roll(self) -> Roll[Any]:
        return self.rule.roll(**self.values, seed=self.seed)

    @cached_property
    def odds(self) -> Odds[Any]:
        return self.rule.odds(**self.values)

    @property
    def turns(self) -> int:
        return sum(step.kind == "turn" for step in self.roll.steps)

    @property
    def is_simple(self) -> bool:
        facts = facts_of(self.rule.inputs.values(), self.values)
        return (
            len(facts) <= MOST_FACTS
            and sum(map(len, facts)) <= LONGEST_FACTS
            and len(self.roll.dice) <= MOST_DICE
            and self.turns <= 1
            and len(self._rules_run) <= MOST_RULES
            and all(rule.explanation for rule in self._rules_run)
            and not self.odds.leftover
            and all(map(self._shows_what_it_reads_of, self._tables_read))
            and sum(map(len, self.reference)) <= LONGEST_REFERENCE
        )

    def question(
        self, kind: str, asked: list[str], choices: tuple[str, ...], answer: int, working: list[str]
    ) -> Question:
        facts = stated_by_group(self.rule.inputs.values(), self.values)
        prompt = "\n".join([f"{self.rule.definition.title}.", *facts, *asked])
        return Question(
            kind, prompt, choices, answer, tuple(working), self.reference, "", self.odds.reads, self.rule.name
        )

    @cached_property
    def reference(self) -> tuple[str, ...]:
        """The text of each rule that ran, and every figure that it read."""
        lines = [explained(self.rule), *substance(self._rules_run[1:]), *self._settings()]
        lines += row_figures(self.values.values())
        for name in self._tables_read:
            table, look_ups = self.rule.ruleset[name], self._look_ups(name)
            is_read_by_a_die = look_ups != self._look_ups(name, self.roll.steps)
            is_brief = sum(map(len, table_in_words(table))) <= LONGEST_FACTS
            is_wanted = name not in self._tables_named and (is_brief or not look_ups)
            if len(table) <= MOST_ROWS and (is_read_by_a_die or is_wanted):
                lines += table_in_words(table)
            else:
                lines += map(_looked_up, look_ups)
        lines += [
            f"{step.label}: {', '.join(f'{name} {signed(term)}' for name, term in step.terms)}."
            for step in self.before_the_dice
            if step.kind == "sum" and step.terms
        ]
        return tuple(dict.fromkeys(map(for_players, lines)))

    @property
    def before_the_dice(self) -> tuple[Step, ...]:
        steps = self.roll.steps
        return steps[: next((at for at, step in enumerate(steps) if step.kind == "die"), None)]

    @cached_property
    def _rules_run(self) -> list[Rule[..., Any]]:
        rules = self.rule.ruleset.rules
        names = {read.name for read in self.odds.reads if read.kind == "rule"} - {self.rule.name}
        return [self.rule, *(rules[name] for name in sorted(names) if name in rules)]

    def _settings(self) -> Iterator[str]:
        """Those that the rules' texts do not give already."""
        rules = self.rule.ruleset
        parts = (part for rule in self._rules_run for part in parts_of(rule.definition.explanation, rules))
        cited = {part.name for part in parts if isinstance(part, Figure)}
        for read in sorted(self.odds.reads):
            if read.kind == "setting" and read.name in rules.settings and read.name not in cited:
                summary = rules.game.contents.settings[read.name].summary
                yield f"{summary} In force: {said(rules.settings[read.name])}."

    @cached_property
    def _tables_read(self) -> list[str]:
        names = {read.name for read in self.odds.reads if read.kind == "table"}
        return sorted(names & self.rule.ruleset.tables.keys())

    @cached_property
    def _tables_named(self) -> set[str]:
        inputs = (each for rule in self._rules_run for each in rule.inputs.values())
        return {name for each in inputs for name in tables_of(each.kind)}

    def _look_ups(self, table: str, steps: tuple[Step, ...] = ()) -> list[Step]:
        opening = re.compile(f"Table {table.replace('_', ' ')}(:| at )", re.IGNORECASE)
        return [
            step
            for step in steps or self.before_the_dice
            if step.kind == "look-up" and opening.match(step.text)
        ]

    def _shows_what_it_reads_of(self, table: str) -> bool:
        is_short = len(self.rule.ruleset[table]) <= MOST_ROWS
        is_read_by_a_die = self._look_ups(table) != self._look_ups(table, self.roll.steps)
        return is_short or (
            not is_read_by_a_die and (table in self._tables_named or bool(self._look_ups(table)))
        )

    def working(self) -> list[str]:
        shown = (step for step in self.roll.steps if step.kind not in ("setting", "rule", "turn"))
        return [sentence(for_players(step.text)) for step in shown if step.kind != "sum" or step.terms]

    @cached_property
    def throw(self) -> Throw | None:
        """Found by trying every way that the dice can fall."""
        dice = [name for step in self.roll.steps if step.kind == "die" for name, _ in step.terms]
        if len(set(dice)) != 1 or not re.fullmatch(r"D\d+", dice[0]):
            return None
        throws = list(combinations_with_replacement(range(1, int(dice[0][1:]) + 1), len(dice)))
        if len(throws) > MOST_THROWS or sum(step.kind == "die" for step in self.roll.steps) > 1:
            return None
        try:
            outcomes = {faces: self.rule.roll(**self.values, dice=faces).outcome for faces in throws}
        except DiceError:  # Some face calls for further dice.
            return None
        return self.event and _throw(dice, outcomes, self.event)

    @cached_property
    def event(self) -> Event | None:
        """What to ask about: the outcome that was rolled, or the first field of it that the dice decide."""
        outcome = self.roll.outcome
        if type(outcome) is int and self.roll.dice and all(type(each) is int for each in self.odds):
            return Event("", outcome)
        for field in [""] if isinstance(outcome, NAMED) else fields_of(outcome):
            event = Event(field, getattr(outcome, field) if field else outcome)
            values = set(map(event.read, self.odds))
            if len(values) > 1 and all(map(_is_named, values)) and field != "reason":
                return Event(field, True) if isinstance(event.value, bool) else event
        return None

    @property
    def claim(self) -> str:
        """What a yes means, where the rule's text opens with "Whether"."""
        whether = re.match(r"Whether ([^.:;,]{5,70})[.:;,]", self.rule.summary)
        return whether[1] if whether else ""

    def event_in_words(self, event: Event) -> str:
        """Such as "of “disabled”" or "that the roll succeeds"."""
        if event.is_a_count:
            return f"of a result of {event.value} or more"
        if event.value is not True:
            field = "" if event.field in PLAIN_FIELDS else f"{spaced(event.field)}: "
            return f"of “{field}{said(event.value)}”"
        if event.field:
            return f"of “{spaced(event.field)}”"
        if self.claim:
            return f"that {self.claim}"
        outcomes = list(self.throw.outcomes.values()) if self.throw else [False]
        if outcomes[-1]:
            return "that the roll succeeds"
        return f"of a yes to “{self.own_question[:-1]}”" if self.own_question else "that it happens"

    @property
    def own_question(self) -> str:
        """The question with which the rule's text opens, if it does."""
        question = re.match(r"[^.?]*\?", self.rule.summary)
        return question[0] if question else ""


def _is_named(value: object) -> bool:
    return isinstance(value, NAMED) and not isinstance(value, IntEnum)


def _looked_up(step: Step) -> str:
    if isinstance(step.value, Row):
        return row_in_words(step.value)
    return sentence(in_words(step.text.removeprefix("Table ")))


def _throw(dice: list[str], outcomes: Mapping[tuple[int, ...], Any], event: Event) -> Throw | None:
    for score, read in SCORES.items():
        pairs = {(read(faces), event.read(outcome)) for faces, outcome in outcomes.items()}
        if len(by_score := dict(sorted(pairs, key=lambda pair: pair[0]))) == len(pairs):
            name = f"one {dice[0]}" if len(dice) == 1 else f"{len(dice)} × {dice[0]}"
            return Throw(name, "the die" if len(dice) == 1 else score, by_score)
    return None


def throw_in_words(throw: Throw, event: Event) -> str:
    words = {True: spaced(event.field) or "yes", False: "no"}
    results = (words[each] if isinstance(each, bool) else said(each) for each in throw.outcomes.values())
    return f"Roll {throw.dice}, and read {throw.score}: {runs(list(map(str, throw.outcomes)), results)}."


@lru_cache(maxsize=4096)
def example_of(rule: Rule[..., Any]) -> Case | None:
    """The rule's example, if it can be stated briefly and takes one go."""
    try:
        case = Case(rule, rule.definition.read(rule.ruleset, (), rule.example))
        facts = facts_of(rule.inputs.values(), case.values)
        if sum(map(len, facts)) > LONGEST_FACTS or _is_for_the_map(rule):
            return None
        # One that goes on for turns may, with other inputs, never end.
        is_long = any(replace(case, seed=seed).turns > 1 for seed in range(3)) or case.odds.leftover
        return None if is_long else case
    except WorkbenchError:
        return None


def _is_for_the_map(rule: Rule[..., Any]) -> bool:
    """A board's rules take facts that the map measures, which mean little without it."""
    board = find_board(rule.ruleset.game)
    roles = [getattr(board, field.name) for field in fields(board)] if board else []
    duties = (duty for role in roles if isinstance(role, Role) for duty in role.duties())
    takes_facts = any(isinstance(each.kind, Record | Many) for each in rule.inputs.values())
    return takes_facts and any(duty.rule.name == rule.name for duty in duties)


def drawn(syllabus: Syllabus, draw: Random, suits: Callable[[Case], bool]) -> Case | None:
    """A situation for one of the rules whose example `suits`."""
    names = list(syllabus.names)
    draw.shuffle(names)
    for name in names:
        if (example := example_of(syllabus.rules.rules[name])) and suits(example):
            rule = example.rule
            values = varied(example.values, rule.inputs.values(), rule.ruleset, draw)
            return _without_padding(Case(rule, values, draw.randrange(10**6)), example)
    return None


def _without_padding(case: Case, example: Case) -> Case:
    """An optional input that was changed to no effect is put back, since it may not even apply."""
    for name, each in case.rule.inputs.items():
        if not each.required and case.values[name] != example.values[name]:
            plainer = replace(case, values={**case.values, name: example.values[name]})
            case = plainer if plainer.odds == case.odds else case
    return case
