"""Results as HTML. It needs no script, so it lasts in a saved notebook, and it takes the page's colours."""

from collections.abc import Iterable, Sequence
from functools import singledispatch
from html import escape
from typing import Any

from workbench.charts import palette
from workbench.charts.as_text import STAND_IN_KEY, default_in_words, steps_shown
from workbench.charts.bars import (
    bars_of,
    exactness_in_words,
    interval_in_words,
    mean_in_words,
    sheet_in,
    views_of,
)
from workbench.engine import Odds, Rule, Sheet, Table
from workbench.engine.names import spaced
from workbench.engine.prose import for_players
from workbench.engine.solving.provenance import (
    Read,
    omission_warnings,
    stand_ins_for_players,
)
from workbench.engine.solving.traces import Roll, Step
from workbench.engine.wording import describe, fraction, percent

_CELL = "padding:2px 10px 2px 0;text-align:left;background:none;vertical-align:middle"
_TABLE = "border-collapse:collapse;margin:2px 0;table-layout:auto;font-size:inherit;color:inherit"
_EDGE = f"border-left:4px solid {palette.WARNING};padding-left:8px;margin:4px 0;font-size:90%"
_FACE = "padding:0 .35em;margin-left:3px;border:1px solid;border-radius:4px"


def block(*parts: str) -> str:
    # The classes keep MathJax from reading a name with two dollar signs as a formula.
    return f'<div class="tex2jax_ignore mathjax_ignore" style="line-height:1.45">{"".join(parts)}</div>'


def heading(text: str) -> str:
    return f'<div style="font-weight:600">{escape(text)}</div>' if text else ""


def small_print(text: str) -> str:
    return f'<div style="opacity:.75;font-size:90%">{escape(text)}</div>' if text else ""


def warning(text: str) -> str:
    return f'<div style="{_EDGE}">{escape(text)}</div>'


def stand_ins_html(reads: Iterable[Read]) -> str:
    """Every stand-in is named. Where there are several, the ways to enter them fold away."""
    reads = tuple(reads)
    omissions = "".join(map(warning, omission_warnings(reads)))
    texts = stand_ins_for_players(reads)
    warnings = "".join(map(warning, texts.values()))
    if len(texts) < 2:
        return warnings + omissions
    names = f"Stand-ins, our placeholders and not the book's: {', '.join(texts)}."
    summary = (
        f'<summary style="{_EDGE};cursor:pointer">{escape(names)} How to enter the real figures</summary>'
    )
    return f"<details>{summary}{warnings}</details>{omissions}"


def grid(rows: Iterable[Sequence[str]], headings: Sequence[str] = ()) -> str:
    """A table of cells that are already HTML, under headings that are text."""
    head = "".join(f'<th style="{_CELL}">{escape(each)}</th>' for each in headings)
    body = ("".join(f'<td style="{_CELL}">{cell}</td>' for cell in row) for row in rows)
    lines = "".join(f'<tr style="background:none">{line}</tr>' for line in (head, *body) if line)
    return f'<table style="{_TABLE}">{lines}</table>'


def steps_html(steps: Iterable[Step]) -> str:
    return "".join(map(_step, steps))


def _step(step: Step) -> str:
    style = {"rule": "font-weight:600", "turn": "font-weight:600", "setting": "opacity:.75"}.get(
        step.kind, ""
    )
    text = escape(for_players(step.text))
    if step.kind == "die":
        faces = [escape(describe(face)) for _, face in step.terms]
        boxed = "".join(f'<b style="{_FACE}">{face}</b>' for face in faces)
        text = text.replace(f"rolled {', '.join(faces)}", f"rolled {boxed}")
    return f'<div style="margin-left:{1.2 * step.depth:g}em;{style}">{text}</div>'


@singledispatch
def as_html(result: object) -> str:
    return block(escape(str(result)))


@as_html.register(Odds)
def _odds(odds: Odds[Any]) -> str:
    views = "".join(f"<div>{heading(name)}{bars_html(view)}</div>" for name, view in views_of(odds).items())
    if sheet := sheet_in(odds):
        views = as_html(sheet)
    return block(
        heading(odds.title),
        f'<div style="display:flex;flex-wrap:wrap;gap:4px 32px">{views}</div>',
        small_print(f"{exactness_in_words(odds)} {odds.source}"),
        stand_ins_html(odds.reads),
    )


def bars_html(odds: Odds[Any]) -> str:
    bars = bars_of(odds)
    longest = max((bar.chance for bar in bars), default=1)
    fill = f"height:13px;min-width:1px;border-radius:2px;background:{palette.BLUE}"
    rows = [
        (
            escape(bar.label),
            f'<div style="{fill};width:{float(bar.chance / longest) * 180:.0f}px"></div>',
            f'<div style="text-align:right">{escape(percent(bar.chance))}</div>',
            small_print(interval_in_words(odds, bar) if odds.trials else fraction(bar.chance)),
        )
        for bar in bars
    ]
    return grid(rows) + small_print(mean_in_words(odds))


@as_html.register(Sheet)
def _sheet(sheet: Sheet[Any]) -> str:
    headings, *rows = sheet.as_text()
    return block(
        grid(([escape(cell) for cell in row] for row in rows), headings), stand_ins_html(sheet.reads)
    )


@as_html.register(Roll)
def _roll(roll: Roll[Any]) -> str:
    steps, left_out = steps_shown(roll)
    return block(
        heading(roll.title),
        f'<div style="margin-left:1.2em">{steps_html(steps)}{small_print(left_out)}</div>',
        heading(f"Outcome: {describe(roll.outcome)}"),
        small_print(roll.source),
        stand_ins_html(roll.reads),
    )


@as_html.register(Rule)
def _rule(rule: Rule[..., Any]) -> str:
    paragraphs = rule.explanation.split("\n\n")
    inputs = [
        (
            f"<code>{escape(name)}</code>",
            *map(escape, (each.label, each.kind.allowed, default_in_words(each))),
        )
        for name, each in rule.inputs.items()
    ]
    return block(
        heading(rule.id),
        *(f'<div style="max-width:48em;margin:2px 0">{escape(text)}</div>' for text in paragraphs),
        grid(inputs),
        *(small_print(f"Note: {note}") for note in rule.notes),
        small_print(rule.source),
    )


@as_html.register
def _table(table: Table) -> str:
    headings, *rows = table.as_text()
    return block(
        heading(for_players(table.summary)),
        grid(([escape(spaced(cell)) for cell in row] for row in rows), list(map(spaced, headings))),
        warning(STAND_IN_KEY) if any(row.stand_ins for row in table) else "",
        *(small_print(f"Note: {for_players(note)}") for note in table.spec.notes),
        small_print(table.source),
    )
