"""Reading a combat results table's die, rolls and columns. What is in doubt is refused or noted."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from pathlib import PurePath
from typing import Literal, get_args

from workbench.engine.errors import FileError, InputError
from workbench.engine.names import folded, match
from workbench.engine.paths import PathLike
from workbench.files.army_lists import refuse_army
from workbench.files.cell_text import cleaned, date_complaint
from workbench.files.combat_tables import CombatTable
from workbench.files.spreadsheets import FEW_VALUES, Cells, Given, Line, read_cells
from workbench.files.table_labels import (
    D66,
    ColumnKind,
    Dice,
    Doubt,
    Span,
    dice_in,
    dice_named,
    kind_of,
    span_of,
    spelt,
)
from workbench.files.table_layout import (
    MOST_COLUMNS,
    MOST_ROWS,
    Layout,
    fault,
    is_figures,
    laid_out,
    tables_among,
)

MOST_TABLES = 40
MOST_LINES, MOST_CELLS, LONGEST_CELL = MOST_TABLES * MOST_ROWS, 250_000, 5_000
USUAL_DICE = (Dice(1, 6), Dice(2, 6), Dice(1, 10), Dice(3, 6), Dice(1, 20), Dice(1, 100))
# These are assumed only for rows that match them exactly.
RARER_DICE = (Dice(1, 4), Dice(1, 8), Dice(1, 12), Dice(1, 10, -1), Dice(1, 100, -1), Dice(2, 10), D66)
_NAMES_A_ROLL = re.compile(r"(?i)\b(die|dice|rolls?|dr|\d*[dw]\d+)\b")
Direction = Literal["down", "across"]


class TableDoubtError(FileError):
    """The file has a table, which an option would let us read."""


def read_table(
    source: PathLike | Given,
    *,
    die: int | str | None = None,
    columns: str | None = None,
    sheet: str | None = None,
    match_case: bool = False,
    table: str | int | None = None,
    rolls: str | None = None,
) -> CombatTable:
    """Read a combat results table from a CSV, TSV, Markdown or xlsx file, or from text of several lines.

    The result says how it was read. To overrule that, give `die` (6, "d10", "2d6", "d66"), `columns` ("odds",
    "differential", "strength" or "names") or `rolls` ("down" or "across"). `sheet` picks a workbook's sheet,
    and `table` one of several by its title or number. `match_case` keeps results such as "D" and "d" apart.
    """
    dice = None if die is None else dice_named(die)
    kind = None if columns is None else match("kind of columns", columns, get_args(ColumnKind))
    direction = None if rolls is None else match("direction of the rolls", rolls, get_args(Direction))
    source = Given(source) if isinstance(source, str) and "\n" in source else source
    cells = read_cells(source, sheet, FEW_VALUES)
    if sheet is None and table in cells.sheets:
        cells, table = read_cells(source, str(table), FEW_VALUES), None
    if dice is None and kind is None:
        refuse_army(cells)
    try:
        title, lines = _chosen(cells, table)
        layout = laid_out(lines, by_spaces="spaces" in cells.form)
        if (direction or _direction(layout)) == "across":
            layout = layout.turned()
        read = _table_in(layout, dice, kind, match_case)
    except InputError as error:
        others = ", ".join(repr(other) for other in cells.sheets if other != cells.sheet)
        elsewhere = f" Or choose another sheet: {others}." if others and sheet is None else ""
        refusal = TableDoubtError if isinstance(error, Doubt) else FileError
        raise refusal(f"{cells.place}: {error}{elsewhere}") from None
    name = PurePath(cells.name).name + (f", {title}" if title else "")
    return replace(read, name=name, notes=(f"Format: {cells.form}.", *cells.notes, *read.notes))


def table_as_written(text: str, kind: ColumnKind) -> CombatTable:
    """What `CombatTable.as_pasted` gave, with nothing guessed about its layout."""
    try:
        head, *body = (
            Line(at, tuple(map(cleaned, row)))
            for at, row in enumerate(csv.reader(io.StringIO(text), delimiter=";"), 1)
        )
    except (csv.Error, ValueError):
        raise InputError("A table's text is damaged.") from None
    if not 0 < len(body) <= MOST_ROWS or not 1 < len(head.cells) <= MOST_COLUMNS + 1:
        raise InputError(f"A table has 1 to {MOST_ROWS} rows, and 1 to {MOST_COLUMNS} columns.")
    for line in (head, *body):
        if len(line.filled) != len(head.cells) or len(line.cells) != len(head.cells):
            raise fault(line, "a table needs one cell under each heading.")
    return _table_in(Layout("", head, body, [], ()), None, kind, match_case=True)


def tables_in(cells: Cells) -> dict[str, list[Line]]:
    """Each table's lines, by its title."""
    filled = [row for row in cells.rows if any(row)]
    if any(len(cell) > LONGEST_CELL for row in filled for cell in row):
        raise InputError(f"A cell is too long: the limit is {LONGEST_CELL:,} letters.")
    fits = len(filled) <= MOST_LINES and sum(map(len, filled)) <= MOST_CELLS
    if not fits or len(tables := tables_among(cells.lines)) > MOST_TABLES:
        raise InputError(
            f"It is too large: the limit is {MOST_ROWS} rows and {MOST_COLUMNS} columns, "
            f"and {MOST_TABLES} tables."
        )
    return tables


def _chosen(cells: Cells, wanted: str | int | None) -> tuple[str, list[Line]]:
    """The title is given only where it tells the table from others."""
    tables = tables_in(cells)
    titles = list(tables)
    if wanted is None and len(titles) > 1:
        raise Doubt(f"There are {len(titles)} tables here: {', '.join(map(repr, titles))}. Choose the table.")
    numbered = {str(number): title for number, title in enumerate(titles, 1)}
    title = titles[0] if wanted is None else numbered.get(str(wanted)) or match("table", wanted, titles)
    return title if len(titles) > 1 else "", tables[title]


def _direction(layout: Layout) -> Direction:
    corner, *across = layout.head.cells
    down = [line.cells[0] for line in layout.body]
    # A corner such as "Strength \ Die" names the side, and then the top.
    side, *top = re.split(r"[\\/]", corner)
    if not _cover_a_die(across):
        are_odds = all(span_of(label, odds=True) and not span_of(label) for label in down)
        return "across" if are_odds and all(map(span_of, across)) else "down"
    if top and _NAMES_A_ROLL.search(top[0]) and not _NAMES_A_ROLL.search(side):
        return "across"
    spans = [span for label in down if (span := span_of(label))]
    if (
        any(label.startswith("+") for label in down)
        or len(spans) < max(len(down) - 1, 1)
        or (len(spans) < len(down) and all(map(is_figures, down)))
    ):
        return "across"
    if not corner and _cover_a_die(down):
        layout.notes.append("Check this: the rolls could run down or across, and were taken to run down.")
    if _NAMES_A_ROLL.search(side) or not corner or len(spans) < len(down):
        return "down"
    if not any(_covers(dice, spans) for dice in USUAL_DICE):
        return "across"
    if _cover_a_die(down):
        raise fault(
            layout.head, "the rolls could run down or across. Say which, or write Die in the corner.", Doubt
        )
    return "down"


def _cover_a_die(labels: Sequence[str]) -> bool:
    """Whether they are all the rolls of a usual die, in order, with perhaps a few more for modifiers."""
    spans = [span for label in labels if (span := span_of(label))]
    run_on = all(a.high + 1 == b.low for a, b in pairwise(spans))
    if len(spans) < max(len(labels), 2) or any(label.startswith("+") for label in labels):
        return False
    return (run_on and any(_covers(dice, spans) for dice in USUAL_DICE)) or not _misfit(D66, spans)


def _table_in(layout: Layout, given: Dice | None, kind: ColumnKind | None, match_case: bool) -> CombatTable:
    head, body, notes = layout.head, layout.body, layout.notes
    kind = kind or _kind(layout)
    rolls = _rolls(body)
    columns = _columns(head, kind, notes)
    spelling = {} if match_case else _spellings([cell for line in body for cell in line.cells[1:]])
    if spelling:
        changed = ", ".join(f"{typed} as {meant}" for typed, meant in spelling.items())
        notes.append(f"Spelling was evened out, reading {changed}. Use match case to keep it.")
    spans = tuple(span for span, _ in rolls)
    dice, die_source = _dice(layout, given, spans)
    if dice in (Dice(1, 10), Dice(1, 100)) and (rolls[0][0].low, rolls[-1][0].high) == (0, dice.sides - 1):
        dice = dice._replace(plus=-1)  # These dice are often numbered from 0.
    _check_covered(dice, rolls, head)
    results = tuple(
        tuple(spelling.get(line.cells[at], line.cells[at]) for at in columns.values()) for _, line in rolls
    )
    return CombatTable(dice, kind, spans, tuple(columns), results, "", die_source, tuple(notes))


def _kind(layout: Layout) -> ColumnKind:
    """Bare numbers are strengths, unless the table calls them something else."""
    kind, words = kind_of(layout.head.cells[1:]), f"{layout.titles} {layout.head.cells[0]}".casefold()
    if kind == "strength" and re.search(r"\bdifferen", words):
        return "differential"
    if kind == "strength" and re.search(r"\b(odds|ratio)\b", words):
        raise Doubt(
            "The headings are bare numbers, yet the table speaks of odds. "
            "Set the kind of columns to odds or to strength."
        )
    return kind


def _rolls(body: list[Line]) -> list[tuple[Span, Line]]:
    labels = [line.cells[0] for line in body]
    rolls = []
    for line in body:
        # On a ten-sided die, 9-0 ends at ten.
        if not (span := span_of(re.sub(r"^([1-9] ?- ?)0$", r"\g<1>10", line.cells[0]))):
            raise fault(line, f"{line.cells[0]!r} is not a roll such as 3, 2-4, 7+ or <=0.")
        rolls.append((span, line))
    # The 0 that follows 1 to 9 is the die's ten, and the 00 that follows 99 its hundred.
    if len(rolls) > 1 and labels[-1] in ("0", "00") and rolls[0][0].low == 1:
        top = 10 ** len(labels[-1])
        rolls[-1] = (Span((Fraction(top),)), body[-1]) if rolls[-2][0].high == top - 1 else rolls[-1]
    rolls.sort(key=lambda roll: roll[0].low)
    for (before, other), (span, line) in pairwise(rolls):
        if span.low <= before.high:
            raise fault(line, f"the roll {line.cells[0]} overlaps {other.cells[0]} in row {other.number}.")
    return rolls


def _columns(head: Line, kind: ColumnKind, notes: list[str]) -> dict[str, int]:
    """Each column's heading as we spell it, with its place in the file."""
    headings = head.cells[1:]
    if kind == "names":
        for heading, count in Counter(map(folded, headings)).items():
            if count > 1:
                raise fault(head, f"the heading {heading!r} is there twice.")
        return {heading: at for at, heading in enumerate(headings, 1)}
    if kind == "odds" and all(re.fullmatch(r"\d\d?([.,]\d\d?)?", heading) for heading in headings):
        headings = tuple(f"{heading}:1" for heading in headings)
    found, named = [], dict[str, int]()
    for at, heading in enumerate(headings, 1):
        if re.fullmatch(r"[^\W\d_]{2}\D*", heading) and folded(heading) not in map(folded, named):
            named[heading] = at
            continue
        if not (span := span_of(heading, kind == "odds")):
            like = {"odds": "odds such as 3:1", "differential": "a difference such as +2"}.get(
                kind, "a number"
            )
            raise fault(
                head, f"the heading {heading!r} is not {like}. Mend it, or read the columns as names."
            )
        # A date that lost its format shows as the days since 1900.
        if kind != "odds" and 36_000 < span.values[0] < 60_000:
            raise fault(head, date_complaint(heading))
        found.append((span, at))
    if not found:
        raise fault(head, f"none of the headings is {kind}. Read the columns as names.")
    if found[0][0].low > found[-1][0].low:
        found.reverse()
        notes.append("The columns were turned round, so that the attacker's best is on the right.")
    if named:
        notes.append(f"No attack or shift leads to {', '.join(named)}: choose such a column by its name.")
    for place, ((band, at), (above, _)) in enumerate(pairwise(found.copy())):
        if kind != "odds" and band.low < band.high == above.low < above.high:
            found[place] = band._replace(values=tuple(sorted({band.values[0], band.values[-1] - 1}))), at
            notes.append(f"{band.high} is in two headings, and is read in the higher.")
    for (before, left), (span, right) in pairwise(found):
        if span.low < before.high or (span.low == before.high and span.exclusive == before.exclusive):
            pair = f"{head.cells[left]!r} and {head.cells[right]!r}"
            raise fault(head, f"the headings {pair} overlap, or are out of order.")
    return {spelt(span, kind): at for span, at in found} | named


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


def _covers(dice: Dice, spans: Sequence[Span]) -> bool:
    return min(span.low for span in spans) <= dice.rolls[0] and dice.rolls[-1] <= max(
        span.high for span in spans
    )


def _misfit(dice: Dice, spans: Sequence[Span]) -> Fraction:
    return abs(dice.rolls[0] - spans[0].values[0]) + abs(dice.rolls[-1] - spans[-1].values[-1])


def _stated(layout: Layout) -> tuple[Dice, str] | None:
    results = {cell for line in layout.body for cell in line.cells[1:]}
    for text, codes, where in ((layout.head.cells[0], set(), "heading"), (layout.titles, results, "title")):
        if dice := dice_in(text, codes):
            return dice, f"from the {where}"
    # A footnote such as "D2: roll 1d6 for losses" is about a result, and not about the table.
    rolling = (text for text in layout.footnotes if re.match(r"(?i)\W*(roll|throw|use)\b", text))
    with suppress(InputError):
        if dice := dice_in(" ".join(rolling), results):
            return dice, "from the footnote"
    return None


def _reached(dice: Dice, spans: Sequence[Span]) -> int:
    return sum(span.low <= dice.rolls[-1] and dice.rolls[0] <= span.high for span in spans)


def _dice(layout: Layout, given: Dice | None, spans: Sequence[Span]) -> tuple[Dice, str]:
    if given:
        with suppress(InputError):
            if (stated := _stated(layout)) and stated[0] != given:
                layout.notes.append(f"The table names {stated[0]}, but the die is set to {given}.")
        return given, "as you set it"
    if stated := _stated(layout):
        # A die that cannot reach half of the rows is more likely a word in the title.
        (dice, source), reached = stated, _reached(stated[0], spans)
        if reached <= len(spans) / 2 and "heading" not in source:
            raise Doubt(
                f"The {source.split()[-1]} names {dice}, which reaches {reached} of the {len(spans)} rows. "
                "Set the die."
            )
        return stated
    fitting = [dice for dice in USUAL_DICE if _covers(dice, spans)]
    if not (fitting and (spans[0].open_below or spans[-1].open_above) and len(spans) < 4):
        fitting += [dice for dice in RARER_DICE if not _misfit(dice, spans)]
    # With none that fits, the nearest shows which row is missing.
    dice = min(fitting or USUAL_DICE, key=lambda dice: _misfit(dice, spans))
    if fitting and _reached(dice, spans) == 1 < len(spans):
        layout.notes.append(f"Check this: with {dice}, every roll reads the same row.")
    return dice, ""


def _check_covered(dice: Dice, rolls: list[tuple[Span, Line]], head: Line) -> None:
    hint = " If the rolls run across the top, say so." if _cover_a_die(head.cells[1:]) else ""
    for (before, _), (span, line) in pairwise(rolls):
        missing = before.high + 1
        if dice.digits:
            missing = next((Fraction(roll) for roll in dice.rolls if roll > before.high), span.low)
        if missing < span.low:
            raise fault(line, f"there is a gap in the rolls: no row is for {missing}.{hint}")
    if not _covers(dice, [span for span, _ in rolls]):
        end = 0 if rolls[0][0].low > dice.rolls[0] else -1
        raise fault(
            rolls[end][1],
            f"there is a gap in the rolls: {dice} can roll {dice.rolls[end]}, but no row is for it. "
            "Add the row, leave this one open-ended (as in 7+ or <=0), or set another die.",
        )
