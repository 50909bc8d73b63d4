"""Results as plain text, for a terminal."""

from collections.abc import Sequence
from functools import singledispatch
from typing import Any

from workbench.charts.bars import (
    bars_of,
    exactness_in_words,
    interval_in_words,
    mean_in_words,
    sheet_in,
    views_of,
)
from workbench.engine import Odds, Rule, Ruleset, Sheet, Table
from workbench.engine.solving.provenance import stand_in_warnings
from workbench.engine.solving.traces import Roll
from workbench.engine.wording import counted, describe, fraction, percent
from workbench.engine.writing.compound_kinds import Parameter
from workbench.engine.writing.kinds import plain

BAR_WIDTH = 24
MOST_STEPS = 400
STAND_IN_KEY = "A figure marked ? is our stand-in, not the book's."


def aligned(rows: Sequence[Sequence[str]], right: Sequence[int] = ()) -> list[str]:
    """Rows as lines, with the columns lined up; those numbered in `right` to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            cell.rjust(width) if place in right else cell.ljust(width)
            for place, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in rows
    ]


def default_in_words(parameter: Parameter) -> str:
    return "" if parameter.required else f"default {plain(parameter.default)}"


def steps_shown(roll: Roll[Any]) -> tuple[Sequence[Any], str]:
    """The first steps of a roll, and a line about any that are left out."""
    more = len(roll.steps) - MOST_STEPS
    return roll.steps[:MOST_STEPS], f"... and {counted(more, 'more step')}, in .steps" if more > 0 else ""


@singledispatch
def as_text(result: object) -> str:
    return str(result)


@as_text.register(Odds)
def _odds(odds: Odds[Any]) -> str:
    lines = [odds.title]
    if sheet := sheet_in(odds):
        lines.append(as_text(sheet))
    for heading, view in ({} if sheet else views_of(odds)).items():
        rows = [
            (
                f"  {bar.label}",
                percent(bar.chance),
                interval_in_words(view, bar) if odds.trials else fraction(bar.chance),
                "#" * round(bar.chance * BAR_WIDTH),
            )
            for bar in bars_of(view)
        ]
        mean = mean_in_words(view)
        lines += [heading, *aligned(rows, right=[1]), mean and f"  {mean}"]
    lines += [f"{exactness_in_words(odds)} {odds.source}", *stand_in_warnings(odds.reads)]
    return "\n".join(filter(None, lines))


@as_text.register(Sheet)
def _sheet(sheet: Sheet[Any]) -> str:
    return "\n".join([*aligned(sheet.as_text()), *stand_in_warnings(sheet.reads)])


@as_text.register(Roll)
def _roll(roll: Roll[Any]) -> str:
    steps, left_out = steps_shown(roll)
    lines = [roll.title, *(f"  {step}" for step in steps), left_out, f"Outcome: {describe(roll.outcome)}"]
    return "\n".join(filter(None, [*lines, *stand_in_warnings(roll.reads)]))


@as_text.register(Rule)
def _rule(rule: Rule[..., Any]) -> str:
    inputs = [(f"  {name}", each.kind.allowed, default_in_words(each)) for name, each in rule.inputs.items()]
    notes = [f"Note: {note}" for note in rule.notes]
    return "\n".join([f"{rule.id}: {rule.explanation}", *aligned(inputs), *notes, rule.source])


@as_text.register
def _table(table: Table) -> str:
    key = [STAND_IN_KEY] if any(row.stand_ins for row in table) else []
    notes = [f"Note: {note}" for note in table.spec.notes]
    return "\n".join([f"{table.id}: {table.summary}", *aligned(table.as_text()), *key, *notes, table.source])


@as_text.register
def _ruleset(rules: Ruleset) -> str:
    if not rules.is_variant:
        contents = rules.game.contents
        counts = counted(len(contents.rules), "rule"), counted(len(contents.tables), "table")
        return f"<{rules.name}: {', '.join(counts)}>"
    changed = [*rules.changes.settings, *rules.changes.tables, *rules.changes.rules]
    return f"<{rules.name}: {rules.game.title}, changing {', '.join(changed) or 'nothing'}>"
