"""A user's combat results table, with how it was read, as text and as HTML."""

from html import escape

from workbench.charts.as_html import block, grid, heading, small_print, warning
from workbench.charts.as_text import aligned
from workbench.files.combat_tables import CombatTable


def table_text(table: CombatTable) -> str:
    return "\n".join([table.name, *aligned(table.as_text()), *table.reading_lines, *table.notes])


def _reading_html(table: CombatTable) -> str:
    die, *rest = table.reading_lines
    return (small_print if table.die_source else warning)(die) + "".join(
        map(small_print, (*rest, *table.notes))
    )


def table_html(table: CombatTable) -> str:
    headings, *rows = table.as_text()
    cells = ([f"<b>{escape(roll)}</b>", *map(escape, results)] for roll, *results in rows)
    return block(heading(table.name), grid(cells, headings), _reading_html(table))


FORMS = {"text": table_text, "html": table_html}
