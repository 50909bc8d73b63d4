"""The size of type, and the tables, with which a reference sheet fits one page."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache

from workbench.analysis.reference.sheet import ReferenceSheet
from workbench.engine import Table

# In points: what both A4 and Letter have inside their margins, less the page's title and footer.
PAGE_WIDTH, PAGE_HEIGHT = 525, 700
LARGEST_TYPE, USUAL_TYPE, SMALLEST_TYPE = 10.0, 8.0, 6.0
# In ems, with a little to spare.
LETTER, LINE, COLUMN, GAP = 0.52, 1.3, 25.4, 1.4
# A cell of more letters than this wraps.
LONG_CELL = 36


@lru_cache(maxsize=512)
def _size(table: Table) -> tuple[float, float]:
    """Its width and height, in ems."""
    head, *rows = table.as_text()
    widths = [
        max(*(len(word) * 1.15 for word in title.split("_")), *(min(len(cell), LONG_CELL) for cell in cells))
        for title, *cells in zip(head, *rows, strict=True)
    ]
    lines = sum(math.ceil(max(map(len, row)) / LONG_CELL) for row in rows)
    heading = 2 + max(len(title.split("_")) for title in head)
    return max(13, sum(widths) * LETTER * 1.05 + len(widths) * 0.5) + GAP, (lines + heading) * (LINE + 0.1)


def shrinkage(table: Table, size: float) -> float:
    """A table that is wider than the page has smaller type of its own."""
    return min(1.0, PAGE_WIDTH / (_size(table)[0] * size))


def by_height(tables: Iterable[Table]) -> list[Table]:
    """Tables of like height share a row, and waste least."""
    return sorted(tables, key=lambda table: _size(table)[1])


def _height(sheet: ReferenceSheet, tables: Sequence[Table], size: float) -> float:
    """In points. The rules run down columns, and under them tables fill rows from left to right."""
    width = PAGE_WIDTH / size
    columns = max(1, int(width / COLUMN))
    letters = (width / columns - GAP) / LETTER
    texts = [len(each.rule.name + each.words + each.rule.definition.source[:28]) + 6 for each in sheet.lines]
    texts += [len(each.summary + each.value.words) for each in sheet.numbers]
    headings = len({line.stage for line in sheet.lines}) + 1
    key = 4 + (len(sheet.tables) + len(sheet.borrowed) - len(tables)) * 18 * LETTER / width
    height = (sum(math.ceil(text / letters) * LINE + 0.3 for text in texts) + 2 * headings) / columns
    left = tallest = 0.0
    for table in tables:
        across, down = (length * shrinkage(table, size) for length in _size(table))
        if across > left:
            height, left, tallest = height + tallest, width, 0
        left, tallest = left - across, max(tallest, down)
    return (height + tallest + (key + 2) * LINE) * size


def type_size(sheet: ReferenceSheet, tables: Sequence[Table]) -> float | None:
    """The largest that fits, in points."""
    sizes = (size / 4 for size in range(int(LARGEST_TYPE * 4), int(SMALLEST_TYPE * 4) - 1, -1))
    return next((size for size in sizes if _height(sheet, tables, size) <= PAGE_HEIGHT), None)


def tables_that_fit(sheet: ReferenceSheet) -> list[Table]:
    """Changed tables have the first claim, then the topic's own, and among those the smallest.

    Another topic's table is taken only where the type need not be small.
    """
    changed, kept = sheet.rules.changes.tables, list[Table]()

    def claim(table: Table) -> tuple[bool, bool, float]:
        return table.name not in changed, table in sheet.borrowed, math.prod(_size(table))

    for table in sorted([*sheet.tables, *sheet.borrowed], key=claim):
        least = USUAL_TYPE if table in sheet.borrowed and table.name not in changed else SMALLEST_TYPE
        tried = by_height([*kept, table])
        if shrinkage(table, SMALLEST_TYPE - 0.5) == 1 and (type_size(sheet, tried) or 0) >= least:
            kept = tried
    return kept
