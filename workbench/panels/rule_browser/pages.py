"""The words of a rule's or a table's page."""

from collections.abc import Iterable
from dataclasses import replace
from html import escape
from typing import Any

from workbench.analysis.browsing import Replay
from workbench.analysis.quiz.stating import said, with_unit
from workbench.analysis.search import rows_named
from workbench.charts.as_html import as_html, grid, heading, small_print, steps_html, warning
from workbench.engine import Rule, Ruleset, Table
from workbench.engine.names import in_words
from workbench.engine.prose import for_players
from workbench.engine.solving.provenance import Provenance
from workbench.engine.wording import describe
from workbench.engine.writing.compound_kinds import Many, Maybe, Record, RowOf
from workbench.engine.writing.kinds import Choice, Kind, Switch

MOST_LISTED = 12
PROVENANCE = {
    Provenance.SUPPLEMENT: "From the supplement",
    Provenance.BASE_GAME: "From the base game, at second hand",
    Provenance.STAND_IN: "A stand-in: our placeholder, not the book's",
    Provenance.HOUSE_RULE: "A house rule",
}


def about_html(rules: Ruleset, entry: Rule[..., Any] | Table) -> str:
    paragraphs = entry.explanation.split("\n\n") if isinstance(entry, Rule) else []
    topic = rules.topic_of(entry.name).replace("_", " ")
    facts = f"Topic: {topic} · {PROVENANCE[entry.provenance]}"
    disagreements = [
        warning(f"The book's example “{each.title}” disagrees with its rule. {each.disagrees}")
        for each in (entry.definition.worked if isinstance(entry, Rule) else ())
        if each.disagrees
    ]
    return "".join(
        [
            *(f'<div style="margin-bottom:3px">{escape(text)}</div>' for text in paragraphs),
            small_print(facts),
            small_print(f"Source: {entry.source}"),
            *disagreements,
        ]
    )


def example_html(replay: Replay, dice: int, rules_changed: bool) -> str:
    steps, waiting = replay.until(dice)
    if waiting:
        why = f" ({waiting.label})" if waiting.label else ""
        ending = f"Next: die {dice + 1} of {len(replay.roll.dice)}, a {waiting.terms[0][0]}{why}."
    else:
        ending = f"Outcome: {describe(replay.roll.outcome)}"
    settings = ", ".join(
        f"{in_words(name)}: {describe(value)}" for name, value in replay.worked.settings.items()
    )
    return "".join(
        [
            heading(replay.worked.title),
            small_print(for_players(replay.roll.title)),
            small_print(settings and f"The example needs these readings: {settings}."),
            small_print("It is replayed by the book, without your changes." * rules_changed),
            steps_html(steps),
            heading(ending),
        ]
    )


def inputs_html(rule: Rule[..., Any]) -> str:
    rows = [
        (
            f"<b>{escape(each.label)}</b>",
            escape(_allowed(each.kind, rule.ruleset)) + small_print(each.help),
            ""
            if each.required
            else escape(with_unit(each.kind, each.kind.convert(each.default, name, rule.ruleset))),
        )
        for name, each in rule.inputs.items()
    ]
    return grid(rows, ["Input", "May be", "If not given"])


def _allowed(kind: Kind, rules: Ruleset) -> str:
    if isinstance(kind, Choice | RowOf):
        names = [said(each) for each in kind.samples(rules)]
        rest = f", or {len(names) - MOST_LISTED} more" * (len(names) > MOST_LISTED + 1)
        return ", ".join(names[:MOST_LISTED] if rest else names) + rest
    if isinstance(kind, Maybe):
        return f"{_allowed(kind.inner, rules)}; or none"
    if isinstance(kind, Many):
        return f"a list, each: {_allowed(kind.item, rules)}"
    if isinstance(kind, Record):
        return "its " + ", ".join(field.label.lower() for field in kind.fields.values())
    return "yes or no" if isinstance(kind, Switch) else kind.allowed


def doubts_html(rule: Rule[..., Any]) -> str:
    notes = "".join(f"<li>{escape(note)}</li>" for note in rule.notes)
    return f'{heading("How we read the text")}<ul style="margin:0">{notes}</ul>' if notes else ""


def tables_html(tables: Iterable[Table]) -> str:
    """The nearest is open, and the others fold away."""
    return "".join(
        f"<details{' open' * (at == 0)}><summary>{escape(in_words(table.name))}</summary>"
        f"{as_html(table)}</details>"
        for at, table in enumerate(tables)
    )


def table_html(table: Table, searched: str) -> str:
    """In a long table, the rows that were searched for come first."""
    found = rows_named(table, searched) if len(table) > MOST_LISTED else ()
    if not found:
        return as_html(table)
    rows = (*found, *(row for row in table if row not in found))
    return small_print(f"The rows for “{searched}” are at the top.") + as_html(replace(table, rows=rows))
