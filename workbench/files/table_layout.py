"""Finding a combat results table among a file's cells, and setting it square."""

import re
from collections import Counter
from itertools import pairwise, takewhile
from typing import NamedTuple

from workbench.engine.errors import InputError
from workbench.engine.names import folded
from workbench.files.cell_text import REMARKS, damage_in, is_a_date
from workbench.files.spreadsheets import Line
from workbench.files.table_labels import span_of

MOST_ROWS, MOST_COLUMNS = 200, 50
_DITTO = ('"', "''", "〃", "”", "„", "ditto")
_ROLL_HEADING = re.compile(r"(die|dice|(die |dice )?roll|\dd\d+(?:[-+]\d+)?|d66)")


class Layout(NamedTuple):
    """`head` and each line of `body` have a cell for every column. `titles` is the text above them."""

    titles: str
    head: Line
    body: list[Line]
    notes: list[str]
    footnotes: tuple[str, ...]

    def turned(self) -> "Layout":
        """With its rows as columns."""
        head, *body = (
            Line(self.head.number, cells)
            for cells in zip(*(line.cells for line in (self.head, *self.body)), strict=True)
        )
        notes = [*self.notes, "The rolls run across the top, so the table was turned."]
        return self._replace(head=head, body=body, notes=notes)


def fault(line: Line, cause: str, kind: type[InputError] = InputError) -> InputError:
    return kind(f"Row {line.number}: {cause}")


def tables_among(lines: list[Line]) -> dict[str, list[Line]]:
    """Each table's lines, by its title."""
    tables: dict[str, list[Line]] = {}
    parts = (part for band in _one_under_another(lines) for part in _side_by_side(band))
    for number, part in enumerate(parts, 1):
        titles = list(takewhile(lambda line: len(line.filled) == 1, part))
        title = str(titles[-1]).strip("#*: ") if titles else ""
        tables[title if title and title not in tables else f"Table {number}"] = part
    return tables


def _side_by_side(lines: list[Line]) -> list[list[Line]]:
    """Another table begins where a column of rolls follows an empty column, and has results to its right."""
    used = {at for line in lines for at, cell in enumerate(line.cells) if cell}
    starts = {
        at
        for line in lines
        for at, cell in enumerate(line.cells)
        if at > 2 and at - 1 not in used and at + 1 in used and _ROLL_HEADING.fullmatch(folded(cell))
    }
    edges = pairwise([0, *sorted(starts), None])
    parts = ([Line(line.number, line.cells[start:end]) for line in lines] for start, end in edges)
    return [[line for line in part if line.filled] for part in parts]


def _one_under_another(lines: list[Line]) -> list[list[Line]]:
    """Another table begins where headings follow rows of results."""
    starts, last_row = [0], None
    for at, line in enumerate(lines):
        if len(line.filled) > 1 and is_figures(line.filled[0]) and line.cells[0]:
            last_row = line
        elif last_row and _heads_a_table(line, last_row, lines[at + 1 : at + 3]):
            starts.append(at - (len(lines[at - 1].filled) == 1))
            last_row = None
    return [lines[start:end] for start, end in pairwise([*starts, len(lines)])]


def _heads_a_table(line: Line, above: Line, below: list[Line]) -> bool:
    are_rows = (len(row.filled) > 1 and is_figures(row.cells[0]) for row in below)
    if not (len(line.filled) > 1 and len(below) == 2 and all(are_rows)):
        return False
    before, after = span_of(above.cells[0]), span_of(below[0].cells[0])
    return not (before and after and after.low > before.low)


def laid_out(lines: list[Line], by_spaces: bool) -> Layout:
    if all(len(line.filled) == 1 for line in lines):
        lines = [_in_two(line) for line in lines]
    lines = _with_headings(lines)
    lines, side_label = _without_side_label(lines)
    lines, notes = _rearranged(lines)
    above, head, body, below = _parts(_without_asides(lines, notes))
    notes += [f"Row {line.number} is not part of the table: {line}" for line in (*above, *below)]
    if by_spaces and (extra := len(head.cells) - len(body[0].cells)) > 0:
        words = head.cells[: extra + 1]
        if not any(map(is_figures, words[1:])) and all(map(is_figures, head.cells[extra + 1 :])):
            head = Line(head.number, (" ".join(words), *head.cells[extra + 1 :]))
    head, *body = _squared(head, body)
    if marks := [cell for line in body for cell in line.cells if cell.casefold() in _DITTO]:
        notes.append(
            f"Check this: {marks[0]} is read as a result. If it means the same again, write that out."
        )
    return Layout(" ".join([*map(str, above), side_label]), head, body, notes, tuple(map(str, below)))


def _in_two(line: Line) -> Line:
    """A roll and its result, with only a space between them."""
    words = str(line).split()
    cut = next((at for at in range(len(words) - 1, 0, -1) if span_of(" ".join(words[:at]))), len(words) - 1)
    return Line(line.number, (" ".join(words[:cut]), " ".join(words[cut:]))) if cut else line


def _with_headings(lines: list[Line]) -> list[Line]:
    """A bare list of rolls, each with its result in words, needs none of its own."""
    rows = [line for line in lines if len(line.filled) > 1]
    are_bare = (
        len(row.filled) == 2 and span_of(row.cells[0]) and not is_figures(row.filled[1]) for row in rows
    )
    if len(rows) < 2 or not all(are_bare):
        return lines
    at = lines.index(rows[0])
    return [*lines[:at], Line(rows[0].number, ("Die", "Result")), *lines[at:]]


def _without_side_label(lines: list[Line]) -> tuple[list[Line], str]:
    """Words such as "Die roll" that stand down the side of the rolls."""
    rows = [line for line in lines if len(line.filled) > 1][1:]
    rows = [line for line in rows if len(line.cells) > 2 and span_of(line.cells[1])]
    labels = {line.cells[0] for line in rows} - {""}
    if len(rows) < 2 or len(labels) != 1 or is_figures(label := labels.pop()):
        return lines, ""
    return [Line(line.number, line.cells[1:]) if len(line.filled) > 1 else line for line in lines], label


def _without_asides(lines: list[Line], notes: list[str]) -> list[Line]:
    """Stray cells to the right, beyond a column that is empty throughout."""
    used = Counter(at for line in lines if len(line.filled) > 1 for at, cell in enumerate(line.cells) if cell)
    most = max(used.values(), default=0)
    full = [at for at, count in used.items() if count > most / 2]
    if not full or used[edge := max(full) + 1]:
        return lines
    for line in lines:
        if aside := " ".join(filter(None, line.cells[edge:])):
            notes.append(f"In row {line.number}, {aside!r} is not part of the table.")
    return [Line(line.number, line.cells[:edge]) for line in lines if any(line.cells[:edge])]


def is_figures(cell: str) -> bool:
    return bool(span_of(cell) or span_of(cell, odds=True)) or is_a_date(cell)


def _rearranged(lines: list[Line]) -> tuple[list[Line], list[str]]:
    """With a column headed "Die" moved to the front, and one headed "Remarks" left out."""
    wide = [line for line in lines if len(line.filled) > 2]
    # In a row of results, such a word is a result.
    for head in wide[:1] + list(takewhile(lambda line: not span_of(line.cells[0]), wide[1:])):
        headings = [folded(cell) for cell in head.cells]
        rolls = [at for at, each in enumerate(headings) if _ROLL_HEADING.fullmatch(each)][:1]
        remarks = [at for at, each in enumerate(headings) if at and each in REMARKS]
        if rolls or remarks:
            break
    else:
        return lines, []
    if not remarks and rolls == [0]:
        return lines, []
    start, first = lines.index(head), rolls[0] if rolls else 0

    def moved(line: Line) -> Line:
        cells = (*line.cells, *[""] * (len(headings) - len(line.cells)))
        rest = (cell for at, cell in enumerate(cells) if at != first and at not in remarks)
        return Line(line.number, (cells[first], *rest)) if len(line.filled) > 1 else line

    notes = [f"The column {head.cells[at]!r} is not part of the table." for at in remarks]
    return [*lines[:start], *map(moved, lines[start:])], notes


def _parts(lines: list[Line]) -> tuple[list[Line], Line, list[Line], list[Line]]:
    """The titles, the headings, the rows of results, and the footnotes."""
    wide = [line for line in lines if len(line.filled) > 1]
    if len(wide) < 2:
        raise InputError("There is no table here: it needs a row of headings, then a row for each roll.")
    if len(lines) > MOST_ROWS or max(len(line.filled) for line in wide) > MOST_COLUMNS + 1:
        raise InputError(f"The table is too large: the limit is {MOST_ROWS} rows and {MOST_COLUMNS} columns.")
    rows = [
        line for at, line in enumerate(wide) if not _explains_a_result(line, wide[1:at], len(wide[0].filled))
    ]
    width = Counter(len(line.filled) for line in reversed(rows)).most_common(1)[0][0]
    first_roll = next((at for at, line in enumerate(wide) if at and is_figures(line.cells[0])), 1)
    full = [line for line in wide[:first_roll] if len(line.filled) >= width - 1] or [wide[first_roll - 1]]
    numbered = [line for line in full if sum(map(is_figures, line.cells[1:])) > max(1, width / 2 - 1)]
    if len(numbered) > 1:
        raise fault(numbered[1], f"this and row {numbered[0].number} both look like headings. Keep one.")
    head = numbered[0] if numbered else max(full, key=lambda line: len(line.filled))
    at = lines.index(head)
    last = max(
        place
        for place, line in enumerate(lines)
        if place <= at + 1
        or (
            (is_figures(line.cells[0]) or len(line.filled) >= max(2, width - 1))
            and not _explains_a_result(line, lines[at + 1 : place], len(head.filled))
        )
    )
    if last == at:
        raise fault(head, "there are no rows under these headings.")
    return lines[:at], head, lines[at + 1 : last + 1], lines[last + 1 :]


def _explains_a_result(line: Line, above: list[Line], width: int) -> bool:
    """A line of a key, such as "DR | Defender retreats"."""
    code, *words = line.filled
    if len(words) != 1 and words[:1] != ["="]:
        return False
    is_result, is_prose = any(code in row.cells[1:] for row in above), width > 2 and " " in words[-1]
    return (is_result and is_prose) if is_figures(code) else bool(above) and (is_result or is_prose)


def _squared(head: Line, body: list[Line]) -> list[Line]:
    """The headings and rows, each with a cell for every column, and without columns that say nothing."""
    if is_figures(head.cells[0]):
        if len(head.filled) != len(body[0].filled) - 1:
            raise fault(head, f"headings must come first, but this starts with {head.cells[0]!r}, not 'Die'.")
        head = Line(head.number, ("", *head.cells))
    kept = [0, *(at for at, cell in enumerate(head.cells) if at and cell)]
    for line in (head, *body):
        if damage := damage_in(line.cells):
            raise fault(line, damage)
    for line in body:
        for at, cell in enumerate(line.cells):
            if cell and at not in kept:
                raise fault(line, f"{cell!r} is under no heading: the row has a cell too many.")
        for at in kept[1:]:
            if not "".join(line.cells[at : at + 1]):
                raise fault(
                    line, f"the cell under {head.cells[at]!r} is missing or blank. Write - for no effect."
                )
    if len(kept) > 2 and all(line.cells[0] == line.cells[kept[-1]] for line in (head, *body)):
        kept.pop()  # Wide tables repeat the rolls on the right.
    return [Line(line.number, tuple(line.cells[at] for at in kept)) for line in (head, *body)]
