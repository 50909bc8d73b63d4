"""What stands below the picture."""

from collections.abc import Iterable
from html import escape

from workbench.board.chart import ResultsTable
from workbench.charts.as_html import bars_html, grid, heading, small_print
from workbench.engine.wording import describe, percent
from workbench.engine.writing.kinds import plain
from workbench.panels.crt_chart.sides import Side, by_meaning, in_a_phrase, title_of

MOST_CELLS = 150


def lines(texts: Iterable[str]) -> str:
    return "".join(f"<div>{escape(text)}</div>" for text in texts)


def advice_html(advice: Iterable[str]) -> str:
    return heading("Worth knowing") + said if (said := lines(advice)) else ""


def case_html(side: Side) -> str:
    """A whole answer with no script: the sentence, the table, the bars and the working."""
    odds, briefing = side.odds, side.attack.briefing(side.rules)
    return (
        f'<div class="wb-answer">{escape(briefing.subject)}: {escape(in_a_phrase(odds))}.</div>'
        + _table_html(side.attack.table(side.rules))
        + bars_html(odds)
        + heading("Working") * bool(briefing.working)
        + lines(briefing.working)
    )


def _table_html(table: ResultsTable) -> str:
    """A large table is left out: every case would carry a copy."""
    if not 0 < len(table.rows) * len(table.columns) <= MOST_CELLS:
        return ""

    def cell(row: int, column: int) -> str:
        text = escape(table.cells[row][column].result)
        return (
            f"<td><mark>{text}</mark>"
            if row in table.live_rows and column in table.live_columns
            else f"<td>{text}"
        )

    head = "".join(f"<th>{escape(each.label)}" for each in table.columns)
    body = "".join(
        f"<tr><th>{escape(row.label)}{''.join(cell(at, column) for column in range(len(table.columns)))}"
        for at, row in enumerate(table.rows)
    )
    caption = f"<caption>{escape(table.column_title)}</caption>"
    return f'<table class="results">{caption}<tr><th>{escape(table.row_title)}{head}{body}</table>'


def comparison_html(side: Side, other: Side) -> str:
    """What the other set-up is, and how each chance differs, if the two have results in common."""
    subject = other.attack.briefing(other.rules).subject
    if other.rules.game is not side.rules.game:
        return heading(f"{other.name}, from {title_of(other.rules)}: {subject}")
    about = heading(f"{other.name}: {subject}")
    if other.parameters == side.parameters:
        changes = (
            f"{side.parameters[name].label}: {describe(was)} → {describe(side.inputs[name])}"
            for name, was in other.inputs.items()
            if plain(was) != plain(side.inputs[name])
        )
        about += small_print("; ".join(changes))
    ours, theirs = by_meaning(side.odds), by_meaning(other.odds)
    if not ours.keys() & theirs.keys():
        return about
    rows = []
    for meaning in {**ours, **theirs}:
        now, before = ours.get(meaning, 0), theirs.get(meaning, 0)
        change = f"{'▲' if now > before else '▼'} {percent(abs(now - before))[:-1]}" if now != before else ""
        rows.append([escape(cell) for cell in (meaning, percent(now), percent(before), change)])
    return about + grid(rows, ("", side.name, other.name, "Change, in points"))
