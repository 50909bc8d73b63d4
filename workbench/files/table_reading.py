"""Finding a combat results table among a file's cells. What is in doubt is refused or noted."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from pathlib import PurePath
from typing import get_args

from workbench.engine.errors import FileError, InputError
from workbench.engine.names import folded, match
from workbench.engine.paths import PathLike
from workbench.files.cell_text import REMARKS, damage_in, date_complaint, is_a_date
from workbench.files.combat_tables import CombatTable
from workbench.files.spreadsheets import Cells, Given, Line, read_cells
from workbench.files.table_labels import ColumnKind, Dice, Span, dice_in, dice_named, kind_of, span_of, spelt

MOST_ROWS, MOST_COLUMNS = 200, 50
USUAL_DICE = (Dice(1, 6), Dice(2, 6), Dice(1, 10), Dice(3, 6), Dice(1, 20), Dice(1, 100))
# These are assumed only for rows that match them exactly.
RARER_DICE = (Dice(1, 4), Dice(1, 8), Dice(1, 12), Dice(1, 10, -1), Dice(1, 100, -1), Dice(2, 10))
_ROLL_HEADING = re.compile(r"(die|dice|(die |dice )?roll|\dd\d+)")


def read_table(
    source: PathLike | Given,
    *,
    die: int | str | None = None,
    columns: str | None = None,
    sheet: str | None = None,
    match_case: bool = False,
) -> CombatTable:
    """Read a combat results table from a CSV, TSV, Markdown or xlsx file, or from text of several lines.

    Rolls run down the first column. The result says how it was read; to overrule that, give `die` (6, "d10",
    "2d6"), `columns` ("odds", "differential", "strength" or "names") or a workbook's `sheet`.
    `match_case` keeps results such as "D" and "d" apart.
    """
    dice = None if die is None else dice_named(die)
    kind = None if columns is None else match("kind of columns", columns, get_args(ColumnKind))
    cells = read_cells(Given(source) if isinstance(source, str) and "\n" in source else source, sheet)
    try:
        return _table_in(cells, dice, kind, match_case)
    except InputError as error:
        raise FileError(f"{cells.name}: {error}") from None


def _fault(line: Line, cause: str) -> InputError:
    return InputError(f"Row {line.number}: {cause}")


def _table_in(cells: Cells, dice: Dice | None, kind: ColumnKind | None, match_case: bool) -> CombatTable:
    lines, notes = _rearranged(cells.lines)
    above, head, body, below = _parts(lines)
    notes.insert(0, f"Format: {cells.form}.")
    notes += [f"Row {line.number} is not part of the table: {line}" for line in (*above, *below)]
    head, *body = _squared(head, body)
    kind = kind or kind_of(head.cells[1:])
    rolls = _rolls(head, body, kind)
    columns = _columns(head, kind)
    if list(columns.values()) != sorted(columns.values()):
        notes.append("The columns were turned round, so that the attacker's best is on the right.")
    spelling = {} if match_case else _spellings([cell for line in body for cell in line.cells[1:]])
    if spelling:
        changed = ", ".join(f"{typed} as {meant}" for typed, meant in spelling.items())
        notes.append(f"Spelling was evened out, reading {changed}. Use match case to keep it.")
    dice, die_source = (dice, "as you set it") if dice else _dice(head, above, rolls)
    if dice in (Dice(1, 10), Dice(1, 100)) and (rolls[0][0].low, rolls[-1][0].high) == (0, dice.sides - 1):
        dice = dice._replace(plus=-1)  # These dice are often numbered from 0.
    _check_covered(dice, rolls)
    results = tuple(
        tuple(spelling.get(line.cells[at], line.cells[at]) for at in columns.values()) for _, line in rolls
    )
    name = PurePath(cells.name).name
    spans = tuple(span for span, _ in rolls)
    return CombatTable(dice, kind, spans, tuple(columns), results, name, die_source, tuple(notes))


def _is_figures(cell: str) -> bool:
    return bool(span_of(cell) or span_of(cell, odds=True)) or is_a_date(cell)


def _rearranged(lines: list[Line]) -> tuple[list[Line], list[str]]:
    """With a column headed "Die" moved to the front, and one headed "Remarks" left out."""
    for head in lines:
        headings = [folded(cell) for cell in head.cells]
        rolls = [at for at, each in enumerate(headings) if _ROLL_HEADING.fullmatch(each)][:1]
        remarks = [at for at, each in enumerate(headings) if at and each in REMARKS]
        if len(head.filled) > 2 and (rolls or remarks):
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
    width = Counter(len(line.filled) for line in reversed(wide)).most_common(1)[0][0]
    first_roll = next((at for at, line in enumerate(wide) if at and _is_figures(line.cells[0])), 1)
    full = [line for line in wide[:first_roll] if len(line.filled) >= width - 1] or [wide[first_roll - 1]]
    numbered = [line for line in full if sum(map(_is_figures, line.cells[1:])) > max(1, width / 2 - 1)]
    if len(numbered) > 1:
        raise _fault(numbered[1], f"this and row {numbered[0].number} both look like headings. Keep one.")
    head = numbered[0] if numbered else max(full, key=lambda line: len(line.filled))
    at = lines.index(head)
    last = max(
        place
        for place, line in enumerate(lines)
        if place <= at + 1 or _is_figures(line.cells[0]) or len(line.filled) >= max(2, width - 1)
    )
    if last == at:
        raise _fault(head, "there are no rows under these headings.")
    return lines[:at], head, lines[at + 1 : last + 1], lines[last + 1 :]


def _squared(head: Line, body: list[Line]) -> list[Line]:
    """The headings and rows, each with a cell for every column, and without columns that say nothing."""
    if _is_figures(head.cells[0]):
        if len(head.filled) != len(body[0].filled) - 1:
            raise _fault(
                head, f"headings must come first, but this starts with {head.cells[0]!r}, not 'Die'."
            )
        head = Line(head.number, ("", *head.cells))
    kept = [0, *(at for at, cell in enumerate(head.cells) if at and cell)]
    for line in (head, *body):
        if damage := damage_in(line.cells):
            raise _fault(line, damage)
    for line in body:
        for at, cell in enumerate(line.cells):
            if cell and at not in kept:
                raise _fault(line, f"{cell!r} is under no heading: the row has a cell too many.")
        for at in kept[1:]:
            if not "".join(line.cells[at : at + 1]):
                raise _fault(
                    line, f"the cell under {head.cells[at]!r} is missing or blank. Write - for no effect."
                )
    if len(kept) > 2 and all(line.cells[0] == line.cells[kept[-1]] for line in (head, *body)):
        kept.pop()  # Wide tables repeat the rolls on the right.
    return [Line(line.number, tuple(line.cells[at] for at in kept)) for line in (head, *body)]


def _rolls(head: Line, body: list[Line], kind: ColumnKind) -> list[tuple[Span, Line]]:
    labels = [line.cells[0] for line in body]
    if kind == "strength" and kind_of(labels) != "names":
        as_rolls = [span_of(label) for label in labels]
        if (kind_of(labels) == "odds" and not all(as_rolls)) or any(
            re.match(r"\+\d", each) for each in labels
        ):
            raise _fault(head, "the rolls seem to run across. Put them down the first column.")
    rolls = []
    for line in body:
        if not (span := span_of(line.cells[0])):
            raise _fault(line, f"{line.cells[0]!r} is not a roll such as 3, 2-4, 7+ or <=0.")
        rolls.append((span, line))
    # The 0 that follows 1 to 9 is the die's ten, and the 00 that follows 99 its hundred.
    if len(rolls) > 1 and labels[-1] in ("0", "00") and rolls[0][0].low == 1:
        top = 10 ** len(labels[-1])
        rolls[-1] = (Span((Fraction(top),)), body[-1]) if rolls[-2][0].high == top - 1 else rolls[-1]
    rolls.sort(key=lambda roll: roll[0].low)
    for (before, other), (span, line) in pairwise(rolls):
        if span.low <= before.high:
            raise _fault(line, f"the roll {line.cells[0]} overlaps {other.cells[0]} in row {other.number}.")
        if span.low > before.high + 1:
            raise _fault(line, f"there is a gap in the rolls: no row is for {before.high + 1}.")
    return rolls


def _columns(head: Line, kind: ColumnKind) -> dict[str, int]:
    """Each column's heading as we spell it, with its place in the file."""
    headings = head.cells[1:]
    if kind == "names":
        for heading, count in Counter(map(folded, headings)).items():
            if count > 1:
                raise _fault(head, f"the heading {heading!r} is there twice.")
        return {heading: at for at, heading in enumerate(headings, 1)}
    found = []
    for at, heading in enumerate(headings, 1):
        if not (span := span_of(heading, kind == "odds")):
            like = {"odds": "odds such as 3:1", "differential": "a difference such as +2"}.get(
                kind, "a number"
            )
            raise _fault(
                head, f"the heading {heading!r} is not {like}. Mend it, or read the columns as names."
            )
        # A date that lost its format shows as the days since 1900.
        if kind != "odds" and 36_000 < span.values[0] < 60_000:
            raise _fault(head, date_complaint(heading))
        found.append((span, at))
    if found[0][0].low > found[-1][0].low:
        found.reverse()
    for (before, left), (span, right) in pairwise(found):
        if span.low < before.high or (span.low == before.high and span.exclusive == before.exclusive):
            pair = f"{head.cells[left]!r} and {head.cells[right]!r}"
            raise _fault(head, f"the headings {pair} overlap, or are out of order.")
    return {spelt(span, kind): at for span, at in found}


def _gist(result: str) -> str:
    return re.sub(r"(?<=\w)\.$", "", unicodedata.normalize("NFKC", result).casefold())


def _spellings(results: Sequence[str]) -> dict[str, str]:
    """What to read for each result whose letter case or full stop is out of line."""
    counts = Counter(results)
    are_codes = not any(re.search(r"[^\W\d_]{3}", each) for each in counts)
    all_small = all(each == each.lower() for each in counts)
    usual: dict[str, str] = {}
    for result in sorted(
        counts, key=lambda each: (not (are_codes and each.isupper()), -counts[each], len(each), each)
    ):
        usual.setdefault(_gist(result), result.upper() if are_codes and all_small else result)
    return {each: usual[_gist(each)] for each in counts if usual[_gist(each)] != each}


def _covers(dice: Dice, rolls: list[tuple[Span, Line]]) -> bool:
    return rolls[0][0].low <= dice.rolls[0] and dice.rolls[-1] <= rolls[-1][0].high


def _dice(head: Line, titles: list[Line], rolls: list[tuple[Span, Line]]) -> tuple[Dice, str]:
    low, high = rolls[0][0].values[0], rolls[-1][0].values[-1]
    for text, where in ((head.cells[0], "heading"), (" ".join(map(str, titles)), "title")):
        if dice := dice_in(text):
            return dice, f"from the {where}"

    def misfit(dice: Dice) -> Fraction:
        return abs(dice.rolls[0] - low) + abs(dice.rolls[-1] - high)

    fitting = [each for each in USUAL_DICE if _covers(each, rolls)]
    fitting += [each for each in RARER_DICE if not misfit(each)]
    if not fitting:
        raise _fault(
            rolls[-1][1],
            f"the rolls run from {low} to {high}, which fits no usual die. Add a row, or set the die.",
        )
    return min(fitting, key=misfit), ""


def _check_covered(dice: Dice, rolls: list[tuple[Span, Line]]) -> None:
    if not _covers(dice, rolls):
        end = 0 if rolls[0][0].low > dice.rolls[0] else -1
        raise _fault(
            rolls[end][1],
            f"there is a gap in the rolls: {dice} can roll {dice.rolls[end]}, but no row is for it. "
            "Add the row, leave this one open-ended (as in 7+ or <=0), or set another die.",
        )
