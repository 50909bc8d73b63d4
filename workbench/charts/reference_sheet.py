"""A reference sheet as HTML."""

from collections.abc import Iterable
from html import escape
from itertools import groupby

from workbench.analysis.reference.sheet import Line, ReferenceSheet, Said
from workbench.analysis.reference.stages import phases_of
from workbench.charts.page_fitting import (
    LONG_CELL,
    USUAL_TYPE,
    by_height,
    shrinkage,
    tables_that_fit,
    type_size,
)
from workbench.engine import STAND_IN, Row, Table
from workbench.engine.names import in_words
from workbench.engine.solving.provenance import Provenance
from workbench.engine.wording import describe

MARK = "†"

_STYLE = """<style>
.wb-sheet { line-height: 1.25; }
.wb-sheet h3 { font-size: 1.1em; margin: .5em 0 .15em; border-bottom: 1px solid; break-after: avoid; }
.wb-sheet p { margin: 0 0 .3em; break-inside: avoid; }
.wb-sheet small { font-size: .85em; opacity: .75; }
.wb-sheet mark { background: #f0e44260; color: inherit; text-decoration: underline; }
.wb-sheet .wb-rules { column-width: 24em; column-gap: 1.4em; }
.wb-sheet .wb-tables { display: flex; flex-wrap: wrap; gap: .5em 1.4em; margin: .5em 0; }
.wb-sheet .wb-tables > div { width: min-content; min-width: 13em; max-width: 100%; break-inside: avoid; }
.wb-sheet table { border-collapse: collapse; width: 100%; font-size: inherit; color: inherit; }
.wb-sheet th, .wb-sheet td { padding: 0 .5em 0 0; text-align: left; vertical-align: bottom; }
.wb-sheet td { white-space: nowrap; vertical-align: top; border-top: 1px solid #8885; }
.wb-sheet td.wb-long { white-space: normal; min-width: 20em; }
@media screen { .wb-sheet { font-size: 13px !important; } .wb-sheet .wb-tables > div { overflow-x: auto; } }
</style>"""


def sheet_html(sheet: ReferenceSheet, every_table: bool = False) -> str:
    """Tables for which the page has no room are only named, unless `every_table` is wanted."""
    needed = [*sheet.tables, *sheet.borrowed]
    tables = by_height(needed) if every_table else tables_that_fit(sheet)
    size = type_size(sheet, tables) or USUAL_TYPE
    staged = len({line.stage for line in sheet.lines}) > 1
    rules = [
        f"<h3>{stage}</h3>" * staged + "".join(map(_line, lines))
        for stage, lines in groupby(sheet.lines, lambda line: line.stage)
    ]
    numbers = "".join(f"<p>{escape(each.summary)} {_said(each.value)}</p>" for each in sheet.numbers)
    drawn = (_table(table, sheet.rules.game.table(table.name), shrinkage(table, size)) for table in tables)
    body = (
        _order_of_play(sheet)
        + f'<div class="wb-rules">{"".join(rules)}{numbers and "<h3>Other figures</h3>"}{numbers}</div>'
        + f'<div class="wb-tables">{"".join(drawn)}</div>'
    )
    key = _key(sheet, body, [table for table in needed if table not in tables])
    return (
        f'{_STYLE}<div class="wb-sheet" style="font-size:{size:g}pt">{body}'
        f"<p><small>{escape(key)}</small></p></div>"
    )


def _order_of_play(sheet: ReferenceSheet) -> str:
    phases = list(dict.fromkeys(in_words(phase.name) for phase in phases_of(sheet.rules)))
    return f"<p><b>Order of play.</b> {escape(' → '.join(phases))}</p>" if len(phases) > 1 else ""


def _said(said: Said, bold: bool = True) -> str:
    words = escape(said.words) + MARK * said.stand_in
    if said.book:
        return f"<mark><b>{words}</b></mark> <small>(book: {escape(said.book)})</small>"
    return f"<b>{words}</b>" if bold and len(said.words) < LONG_CELL / 2 else words


def _line(line: Line) -> str:
    rule = line.rule
    title = escape(rule.definition.title) + MARK * (rule.provenance is STAND_IN)
    text = "".join(escape(part) if isinstance(part, str) else _said(part) for part in line.text)
    return f"<p><b>{title}.</b> {text} <small>{_section(line)}</small></p>"


def _section(line: Line) -> str:
    rule = line.rule
    if rule.name in rule.ruleset.changes.rules:
        return "<mark>House rule</mark>"
    first = rule.definition.source.split("; ")[0]
    return escape(f"[{'Base game: ' * (rule.provenance is Provenance.BASE_GAME)}{first}]") if first else ""


def _cell(row: Row, column: str, book: Table) -> str:
    def words(cell: object) -> str:
        return "" if cell is None else describe(cell).replace("_", " ")

    ours, theirs = words(row.cells[column]), ""
    if row.name in book and column in book.columns:
        printed = words(book.row(row.name).cells[column])
        theirs = (printed or "blank") * (printed != ours)
    text = _said(Said(ours, theirs, bool(ours) and column in row.stand_ins), bold=False)
    return f'<td class="wb-long">{text}</td>' if len(ours) > LONG_CELL else f"<td>{text}</td>"


def _table(table: Table, book: Table, scale: float) -> str:
    head = "".join(f"<th>{escape(in_words(each))}</th>" for each in (table.heading, *table.columns))
    rows = []
    for row in table:
        name = escape(str(row).replace("_", " "))
        name = name if row.name in book else f"<mark>{name}</mark> <small>(added)</small>"
        rows.append(f"<tr><td>{name}</td>{''.join(_cell(row, each, book) for each in table.columns)}</tr>")
    grid = f'<table style="font-size:{scale:.0%}"><tr>{head}</tr>{"".join(rows)}</table>'
    return f"<div><h3>{escape(in_words(table.name))}</h3>{grid}</div>"


def _key(sheet: ReferenceSheet, body: str, left_off: Iterable[Table]) -> str:
    game = sheet.rules.game
    named = ", ".join(
        in_words(table.name) + " (changed by house rules)" * (table.name in sheet.rules.changes.tables)
        for table in left_off
    )
    parts = [
        f"Tables left off for room: {named}." * bool(named),
        "Underlined figures are house rules." * ("<mark>" in body),
        f"{MARK} A stand-in: our placeholder, not the book's figure." * (MARK in body),
        f"Sections are those of {game.publication}.",
        f"The base game is {game.base_game}, at second hand." * ("Base game: " in body),
    ]
    return " ".join(filter(None, parts))
