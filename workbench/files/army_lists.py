"""Reading an army list from a spreadsheet or a paste. It knows no game, so kinds and traits stay text."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from workbench.engine.errors import FileError, InputError
from workbench.engine.names import folded, match
from workbench.files.cell_text import REMARKS, damage_in, is_a_sum
from workbench.files.spreadsheets import BY_SINGLE_SPACES, Cells, Line

if TYPE_CHECKING:
    import pandas as pd

HEADINGS = ("kind", "count", "name", "side", "traits")
MOST_LINES, MOST_COLUMNS, MOST_COUNT, LONGEST_TEXT = 2_000, 60, 1_000, 100
# Only ever offered, since one list's "Unit" is a kind and another's a name.
_LIKELY = {
    "kind": ("type", "unit type", "unit", "units", "class", "model", "vehicle", "ship", "typ", "einheit"),
    "count": ("quantity", "qty", "number", "no", "no.", "num", "#", "amount", "how many", "anzahl"),
    "name": ("unit name", "call sign", "callsign", "label", "designation", "unit"),
    "side": ("army", "force", "faction", "player", "team", "nation", "owner", "seite"),
}
_BLANKS = ("", "-", "\N{EN DASH}", "\N{EM DASH}")
_TIMES = "[x\N{MULTIPLICATION SIGN}]"
_COUNT = re.compile(rf"(?i){_TIMES}?\s*(\d{{1,9}})(?:[.,]0+)?\s*{_TIMES}?")
_COUNTED_LINES = (
    re.compile(rf"(?i)(?P<count>\d{{1,9}})(?: ?{_TIMES})? (?P<kind>.+)"),
    re.compile(rf"(?i)(?P<kind>.+) {_TIMES} ?(?P<count>\d{{1,9}})"),
)


class Entry(NamedTuple):
    """One row of a list, which stands for `quantity` like units. `line` is its number in the file."""

    line: int
    kind: str
    quantity: int = 1
    name: str = ""
    side: str = ""
    traits: tuple[tuple[str, bool | int | float | str], ...] = ()


@dataclass(frozen=True)
class Army:
    """An army list. `notes` says what was left out of it."""

    name: str
    entries: tuple[Entry, ...]
    notes: tuple[str, ...] = ()

    def to_frame(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame(
            {"name": row.name, "kind": row.kind, "count": row.quantity, "side": row.side, **dict(row.traits)}
            for row in self.entries
        )

    def __repr__(self) -> str:
        rows = (f"{row.quantity} x {row.kind}" for row in self.entries)
        return "\n".join([f"{self.name}: {', '.join(rows)}", *self.notes])


class ArmyListError(FileError):
    """An army list was given where something else was wanted."""


class UnknownColumnsError(FileError):
    """`likely` gives each column's heading with what it may hold, or with None."""

    def __init__(self, complaint: str, likely: Mapping[str, str | None]) -> None:
        example = {heading: meaning for heading, meaning in likely.items() if meaning}
        example = example if "kind" in example.values() else example | {"its heading": "kind"}
        super().__init__(
            f"{complaint} Say which column is which, as in columns={example!r}. The others are left out."
        )
        self.complaint, self.likely = complaint, dict(likely)


class Vocabulary(NamedTuple):
    """A game's kinds of unit, and its traits by each spelling that a heading may have."""

    kinds: Collection[str] = ()
    traits: Mapping[str, str] | None = None

    def is_kind(self, text: str) -> bool:
        return folded(text) in map(folded, self.kinds)

    def meaning(self, heading: str) -> str | None:
        return folded(heading) if folded(heading) in HEADINGS else (self.traits or {}).get(folded(heading))


def army_in(cells: Cells, words: Vocabulary, columns: Mapping[str, str | None] | None = None) -> Army:
    """`columns` says what each heading stands for. It is needed unless every heading is one of ours."""
    if not isinstance(columns, Mapping | None):
        raise InputError(f"columns must be a dict such as {{'Qty': 'count'}}, not {columns!r:.60}.")
    if sum(map(any, cells.rows)) > MOST_LINES or any(any(row[MOST_COLUMNS:]) for row in cells.rows):
        raise FileError(
            f"{cells.place} is too large: the limit is {MOST_LINES:,} rows and {MOST_COLUMNS} columns."
        )
    notes = list(cells.notes)
    try:
        if _is_plain(cells, words):
            entries = tuple(_plain_entries(cells, words))
            if sides := ", ".join(dict.fromkeys(row.side for row in entries if row.side)):
                notes.append(f"Read as sides: {sides}.")
        else:
            entries = tuple(_table_entries(cells, words, columns, notes))
        if none := [row.line for row in entries if not row.quantity]:
            notes.append(f"Left out, for a count of 0: {rows_named(none)}.")
        if len(none) == len(entries):
            raise InputError("It lists no units.")
        if (sideless := [row for row in entries if not row.side]) and len(sideless) < len(entries):
            raise InputError(f"Row {sideless[0].line} has no side. Give one in every row, or in none.")
    except InputError as error:
        raise FileError(f"{cells.place}: {error}") from None
    return Army(cells.name, tuple(row for row in entries if row.quantity), tuple(notes))


def rows_named(numbers: list[int]) -> str:
    listed = ", ".join(map(str, numbers[:8])) + (" and more" if numbers[8:] else "")
    return f"row{'s' if numbers[1:] else ''} {listed}"


def _is_plain(cells: Cells, words: Vocabulary) -> bool:
    """Whether each line is a phrase, such as "3 Heavy Tank", which a table's reader may have split."""
    lines = cells.lines
    if BY_SINGLE_SPACES in cells.form:
        return not all(map(words.meaning, lines[0].filled))
    if all(len(line.filled) == 1 or all(map(_counted, line.filled)) for line in lines):
        return True
    return "spaces" in cells.form and all(map(_counted, map(str, lines)))


def _counted(phrase: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.fullmatch(phrase[:LONGEST_TEXT]) for pattern in _COUNTED_LINES)), None)


def _plain_entries(cells: Cells, words: Vocabulary) -> Iterator[Entry]:
    side = ""
    for at, line in enumerate(cells.lines):
        for phrase in [str(line)] if "spaces" in cells.form else line.filled:
            text = _checked(line.number, phrase.lstrip("-*\N{BULLET} "))
            if text.endswith(":"):
                side = text[:-1].strip()
            elif text and (at or folded(text) != "kind"):
                counted = None if words.is_kind(text) else _counted(text)
                kind, count = counted.group("kind", "count") if counted else (text, "1")
                yield Entry(line.number, kind, _count(line.number, count), side=side)


def _table_entries(
    cells: Cells, words: Vocabulary, columns: Mapping[str, str | None] | None, notes: list[str]
) -> Iterator[Entry]:
    lines = cells.untitled_lines
    head = lines[0]
    if titles := [line.number for line in cells.lines if line.number < head.number]:
        notes.append(f"Left out, as a title: {rows_named(titles)}.")
    # A first row with a number or a kind in it is a unit, in a list without headings.
    is_headed = not any(
        (_COUNT.fullmatch(cell) or words.is_kind(cell)) and not words.meaning(cell) for cell in head.filled
    )
    body = lines[1:] if is_headed else lines
    places = _places(head.cells if is_headed else (), body)
    meanings = _meanings(cells.place, places, body, words, columns)
    if unused := [heading for heading in places if heading not in meanings]:
        notes.append(f"Columns left out: {', '.join(unused)}.")
    unnamed, sums = [], []
    for line in body:
        row = {meaning: _cell(line, places[heading]) for heading, meaning in meanings.items()}
        if is_headed and line.filled == head.filled:
            if "side" not in row:
                raise InputError(
                    f"Row {line.number} starts a second list. Add one at a time, or a column for the side."
                )
        elif is_a_sum(row["kind"] or row.get("name", "")):
            sums.append(line.number)
        elif row["kind"] or row.get("name"):
            yield _entry(line.number, row)
        else:
            unnamed.append(line.number)
    if sums:
        notes.append(f"Left out, as a total: {rows_named(sums)}.")
    if unnamed:
        notes.append(f"Left out, for naming no unit: {rows_named(unnamed)}.")


def _cell(line: Line, place: int) -> str:
    text = line.cells[place] if place < len(line.cells) else ""
    return "" if text in _BLANKS else text


def _places(headings: tuple[str, ...], body: list[Line]) -> dict[str, int]:
    """Where each column is. One whose heading is blank or repeated goes by its number."""
    places: dict[str, int] = {}
    for place in range(max([len(headings), *(len(line.cells) for line in body)])):
        heading = " ".join(headings[place].split())[:LONGEST_TEXT] if place < len(headings) else ""
        if heading or any(_cell(line, place) for line in body):
            is_own = heading and folded(heading) not in map(folded, places)
            places[heading if is_own else f"{heading} column {place + 1}".strip()] = place
    return places


def _meanings(
    source: str,
    places: dict[str, int],
    body: list[Line],
    words: Vocabulary,
    columns: Mapping[str, str | None] | None,
) -> dict[str, str]:
    """What each column that is used holds."""
    said = {match("column of the list:", key, places): value for key, value in (columns or {}).items()}
    given = {heading: _meaning_named(value, words) for heading, value in said.items() if value}
    ours = {heading: meaning for heading in places if (meaning := words.meaning(heading))}
    meanings = {h: each for h, each in ours.items() if h not in said and each not in given.values()} | given
    for meaning in meanings.values():
        if len(both := [heading for heading, each in meanings.items() if each == meaning]) > 1:
            raise InputError(f"The columns {both[0]!r} and {both[1]!r} cannot both give the {meaning}.")
    filled = {heading: [_cell(line, place) for line in body] for heading, place in places.items()}
    foreign = [h for h in places if h not in ours and folded(h) not in REMARKS and any(filled[h])]
    if foreign and columns is None:
        complaint = f"These headings are not ours: {', '.join(foreign)}."
    elif "kind" not in meanings.values():
        complaint = "No column gives each unit's kind."
    else:
        return meanings
    raise UnknownColumnsError(f"{source}: {complaint}", _likely(filled, meanings, words))


def _meaning_named(name: str, words: Vocabulary) -> str:
    """Without a game, any name may be a trait's."""
    if words.traits is None:
        return words.meaning(str(name)) or str(name)
    return words.meaning(str(name)) or match("use for a column:", name, [*HEADINGS, *words.traits.values()])


def _likely(filled: dict[str, list[str]], known: dict[str, str], words: Vocabulary) -> dict[str, str | None]:
    likely = {heading: known.get(heading) for heading in filled}
    kinds = {heading: sum(map(words.is_kind, set(texts))) for heading, texts in filled.items()}
    if kinds and "kind" not in likely.values() and kinds[most := max(kinds, key=kinds.__getitem__)]:
        likely[most] = "kind"
    for meaning, spellings in _LIKELY.items():
        fits = [h for spelling in spellings for h in filled if folded(h) == spelling and not likely[h]]
        if meaning == "count":
            fits += [h for h in filled if h.startswith("column ") and all(map(_COUNT.fullmatch, filled[h]))]
        if fits and meaning not in likely.values():
            likely[fits[0]] = meaning
    return likely


def _entry(number: int, row: dict[str, str]) -> Entry:
    """A row with a name and no kind is taken to name its kind, which the game then checks."""
    kind, name, side = (_checked(number, row.pop(key, "")) for key in ("kind", "name", "side"))
    count = row.pop("count", "1") or ("1" if name else "")
    items = (re.split("[:=]", item, maxsplit=1) for item in re.split(r"[;,\n]", row.pop("traits", "")))
    listed = [(key.strip(), value[0].strip() if value else "yes") for key, *value in items if key.strip()]
    traits = (*listed, *((trait, text) for trait, text in row.items() if text))
    if damage := damage_in(text for _, text in traits):
        raise InputError(f"Row {number}: {damage}")
    side = unicodedata.normalize("NFKC", side).removesuffix(".")
    return Entry(number, kind or name, _count(number, count), name if kind else "", side, traits)


def _checked(number: int, text: str) -> str:
    if len(text) > LONGEST_TEXT:
        raise InputError(f"Row {number}: {text[:20]!r}... is too long: the limit is {LONGEST_TEXT} letters.")
    if damage := damage_in([text]):
        raise InputError(f"Row {number}: {damage}")
    return " ".join(text.split())


def _count(number: int, text: str) -> int:
    if not text:
        raise InputError(f"Row {number} has no count. Type 1, or 0 to leave it out.")
    # In 1,000 and 1.000 the mark may be for thousands or for decimals.
    counted = None if re.search(r"[.,]000\b", text) else _COUNT.fullmatch(text)
    if not counted or int(counted[1]) > MOST_COUNT:
        raise InputError(f"Row {number}: a count is a whole number up to {MOST_COUNT}, not {text[:40]!r}.")
    return int(counted[1])


def refuse_army(cells: Cells, *, phrases_too: bool = False) -> None:
    """Its headings give a kind and one more thing. Phrases are no proof, as "1 AE" may be a table's row."""
    head = {folded(cell) for line in cells.untitled_lines[:1] for cell in line.filled}
    found = {meaning for meaning, spellings in _LIKELY.items() if head & {meaning, *spellings}}
    is_headed = "kind" in found and len(found) > 1 and len(head) > 1 and not head & {"die", "roll", "hex"}
    lines = cells.lines[:20] if phrases_too and _is_plain(cells, Vocabulary()) else []
    counted = [line for line in lines if (words := _counted(str(line))) and words["kind"][0].isalpha()]
    if is_headed or len(counted) > len(lines) / 2:
        raise ArmyListError(
            f"{cells.name} is an army list. Add it in the Forces panel, or by Edit map, then Army."
        )


def with_note(army: Army, note: str) -> Army:
    return replace(army, notes=(*army.notes, note))
