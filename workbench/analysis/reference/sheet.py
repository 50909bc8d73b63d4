"""The rules, figures and tables of a reference sheet."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from workbench.analysis.compare.dependencies import Part, uses
from workbench.analysis.reference.stages import Stage, stages_in_order, stages_of
from workbench.board.finding import find_board
from workbench.engine import STAND_IN, Rule, Ruleset, Table
from workbench.engine.ruleset.figures import Figure, parts_of
from workbench.engine.ruleset.rulesets import by_the_book
from workbench.engine.wording import describe


class Said(NamedTuple):
    """A figure in force. `book` is the book's, where that differs."""

    words: str
    book: str = ""
    stand_in: bool = False


class Line(NamedTuple):
    """`changed` if a house rule replaced or added the rule, or moved a figure in its text."""

    rule: Rule[..., Any]
    stage: Stage
    text: tuple[str | Said, ...]
    changed: bool

    @property
    def words(self) -> str:
        return "".join(part if isinstance(part, str) else part.words for part in self.text)


class Number(NamedTuple):
    """A setting that the sheet's rules read, and that their text does not give."""

    summary: str
    value: Said


@dataclass(frozen=True)
class ReferenceSheet:
    """`borrowed` are the tables that these rules read, and that belong to another topic."""

    title: str
    rules: Ruleset
    lines: tuple[Line, ...]
    numbers: tuple[Number, ...]
    tables: tuple[Table, ...]
    borrowed: tuple[Table, ...]


def for_the_table(chosen: Sequence[Rule[..., Any]]) -> list[Rule[..., Any]]:
    """Without the workbench's own aids, and the rules that only take another to the map."""
    rules = chosen[0].ruleset
    board = find_board(rules.game)
    if board is None:
        return list(chosen)
    aids = (
        {aid.name for aid in vars(board.tactics).values() if isinstance(aid, Rule)} if board.tactics else ()
    )
    on_the_map = {duty.rule.name for duty in board.duties()}

    def only_joins(rule: Rule[..., Any]) -> bool:
        kinds = {part.kind for part in uses(rules, rule.name)}
        has_figures = "setting" in kinds or rule.explanation != rule.definition.explanation
        return rule.name in on_the_map - rules.changes.rules.keys() and "rule" in kinds and not has_figures

    return [rule for rule in chosen if rule.name not in aids and not only_joins(rule)] or list(chosen)


def sheet_of(title: str, rules: Ruleset, chosen: Iterable[Rule[..., Any]], whole: bool) -> ReferenceSheet:
    """With `whole`, each rule has all its explanation, and not only the first paragraph."""
    stages, order = stages_of(rules), stages_in_order(rules)
    listed = sorted(chosen, key=lambda rule: (order.index(stages[rule.name]), _section_order(rule)))
    texts = {rule.name: _text(rule, whole) for rule in listed}
    lines = tuple(_line(rule, stages[rule.name], texts[rule.name]) for rule in listed)
    figures = (part for text in texts.values() for part in parts_of(text, rules) if isinstance(part, Figure))
    cited = {Part("setting", figure.name) for figure in figures if not figure.row}
    read = list(dict.fromkeys(part for rule in listed for part in sorted(uses(rules, rule.name))))
    settings = [part.name for part in read if part.kind == "setting" and part not in cited]
    tables = [rules.tables[part.name] for part in read if part.kind == "table" and part.name in rules]
    topics = {rules.topic_of(rule.name) for rule in listed}
    return ReferenceSheet(
        title,
        rules,
        lines,
        tuple(filter(None, (_number(rules, name) for name in settings))),
        tuple(table for table in tables if rules.topic_of(table.name) in topics),
        tuple(table for table in tables if rules.topic_of(table.name) not in topics),
    )


def _section_order(rule: Rule[..., Any]) -> list[int]:
    """Numbered sections in their order. The rest stay as they were declared."""
    number = re.match(r"[\d.]*", rule.definition.source)
    return [int(digits) for digits in re.findall(r"\d+", number[0] if number else "")]


def _text(rule: Rule[..., Any], whole: bool) -> str:
    written = rule.definition.explanation
    return " ".join((written if whole else written.split("\n\n")[0]).split())


def _line(rule: Rule[..., Any], stage: Stage, text: str) -> Line:
    rules = rule.ruleset
    pairs = zip(parts_of(text, rules), parts_of(text, by_the_book(rules.game)), strict=True)
    parts = tuple(
        Said(ours.words, book.words * (book.words != ours.words), ours.stand_in)
        if isinstance(ours, Figure) and isinstance(book, Figure)
        else str(ours)
        for ours, book in pairs
    )
    moved = any(isinstance(part, Said) and part.book for part in parts)
    return Line(rule, stage, parts, moved or rule.name in rules.changes.rules)


def _number(rules: Ruleset, name: str) -> Number | None:
    """A reading is listed only where the club departs from the usual one."""
    declared = rules.game.contents.settings.get(name)
    if declared is None:
        return None
    value = rules.changes.settings.get(name, declared.default)
    if declared.is_a_reading and value == declared.default:
        return None
    ours, book = (describe(each).replace("_", " ") for each in (value, declared.default))
    stand_in = declared.provenance is STAND_IN and name not in rules.changes.settings
    return Number(declared.summary, Said(ours, book * (book != ours), stand_in))
