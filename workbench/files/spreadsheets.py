"""Reading a user's CSV, TSV, Markdown, xlsx or pasted table as a grid of text."""

import codecs
import csv
import io
import re
import warnings
from collections import Counter
from dataclasses import dataclass, replace
from typing import NamedTuple

from workbench.engine.errors import FileError
from workbench.engine.paths import PathLike, read_bytes
from workbench.files.cell_text import cleaned
from workbench.files.file_kinds import refuse_ours
from workbench.files.foreign_formats import refuse_foreign

MOST_BYTES = 2_000_000
MOST_LINES, MOST_SEPARATORS = 100_000, 350_000
# In one sheet: of a map, and of a combat table or an army list.
MOST_VALUES, FEW_VALUES = 250_000, 20_000
# Where two fit equally well the earlier wins, since commas turn up inside cells too.
SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas"}
BY_SINGLE_SPACES = "separated by single spaces"
_SAMPLED_LINES = 200
_MARKS = (
    (codecs.BOM_UTF32_LE, "UTF-32"),
    (codecs.BOM_UTF32_BE, "UTF-32"),
    (codecs.BOM_UTF16_LE, "UTF-16"),
    (codecs.BOM_UTF16_BE, "UTF-16"),
)
# A short file fits many code pages, so the commonest is taken unless it gives gibberish.
_CODE_PAGES = ["cp1252", "mac_roman", "cp1250", "cp1251", "cp850", "cp932", "gb18030"]
_DECIMAL_COMMA = re.compile(r"^(-?\d+),(\d+\??)$")
_MARKDOWN_RULE = re.compile(r"[\s|:+]*-[-\s|:+]*")
_EMPHASIS = re.compile(r"(\*{1,3}|_{1,3}|`)([^*`]+?)\1")
_BOX_DRAWING = str.maketrans(
    dict.fromkeys("│┃║", "|") | dict.fromkeys("─━═", "-") | dict.fromkeys("┌┬┐├┼┤└┴┘╔╦╗╠╬╣╚╩╝", "+")
)

Rows = list[list[str]]


class Given(NamedTuple):
    """A table that is in memory, not in a file: pasted text, or the bytes of an upload."""

    content: str | bytes
    name: str = "Pasted text"


class Line(NamedTuple):
    number: int
    cells: tuple[str, ...]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def __str__(self) -> str:
        return " ".join(self.filled)


@dataclass(frozen=True)
class Cells:
    """`rows` keeps empty rows, so that each can be cited by number. `form` says how they were stored.

    `notes` says what was left out. `sheet` is the one read, of a workbook's `sheets` that have a table.
    """

    name: str
    form: str
    rows: Rows
    notes: tuple[str, ...] = ()
    sheet: str = ""
    sheets: tuple[str, ...] = ()

    @property
    def lines(self) -> list[Line]:
        """The rows that hold anything, without an empty margin to their left."""
        kept = [(number, row) for number, row in enumerate(self.rows, 1) if any(row)]
        indents = [
            next(at for at, cell in enumerate(row) if cell) for _, row in kept if sum(map(bool, row)) > 1
        ]
        margin = min(indents, default=0)
        return [Line(number, tuple(row if any(row[:margin]) else row[margin:])) for number, row in kept]

    @property
    def untitled_lines(self) -> list[Line]:
        """`lines`, without the one-cell titles above a wider table."""
        lines = self.lines
        return lines[next((at for at, line in enumerate(lines) if len(line.filled) > 1), 0) :]

    def with_decimal_points(self) -> "Cells":
        """Where semicolons part the cells, a comma is the decimal mark."""
        if "semicolons" not in self.form:
            return self
        return replace(self, rows=[[_DECIMAL_COMMA.sub(r"\1.\2", cell) for cell in row] for row in self.rows])

    def warn(self) -> None:
        """For a reader whose result has no place for notes."""
        for note in self.notes:
            warnings.warn(f"{self.place}: {note}", stacklevel=3)

    @property
    def place(self) -> str:
        """Where to look for a fault."""
        return f"{self.name}, sheet {self.sheet!r}" if len(self.sheets) > 1 else self.name


def read_grid(source: PathLike | Given) -> Rows:
    """The text of each cell, row by row. Empty rows are kept, so that rows can be cited by number."""
    return read_cells(source).rows


def read_cells(source: PathLike | Given, sheet: str | None = None, most_values: int = MOST_VALUES) -> Cells:
    """The content decides the format, whatever the file is called.

    A workbook is slow to parse, so a sheet with over `most_values` is refused unread.
    """
    content, name = source if isinstance(source, Given) else (read_bytes(source, MOST_BYTES), str(source))
    if len(content) > MOST_BYTES:
        raise FileError(f"{name} is too large: the limit is {MOST_BYTES / 1e6:g} MB.")
    refuse_ours(content, name, "a table")
    refuse_foreign(content, name)
    if isinstance(content, bytes) and content.startswith(b"PK\x03\x04"):
        from workbench.files.workbooks import read_workbook

        title, rows, notes, sheets = read_workbook(content, name, sheet, most_values)
        others = ", ".join(repr(other) for other in sheets if other != title)
        form = f"xlsx, sheet {title!r}" + (f" (not {others})" if others and sheet is None else "")
        return Cells(name, form, rows, notes, title, sheets)
    if sheet is not None:
        raise FileError(f"{name} is not an xlsx workbook, so it has no sheet {sheet!r}.")
    text, encoding = (content, "") if isinstance(content, str) else _decoded(content, name)
    text = re.sub(r"\r+\n?", lambda end: "\n" * (1 if "\n" in end[0] else len(end[0])), text)
    if text.count("\n") > MOST_LINES:
        raise FileError(f"{name} is too long: the limit is {MOST_LINES:,} lines.")
    if sum(map(text.count, SEPARATORS)) > MOST_SEPARATORS:
        raise FileError(f"{name} has too many cells: the limit is {MOST_SEPARATORS:,}.")
    form, rows = _split(text.replace("\ufeff", "").rstrip("\x1a\0"), name)
    return Cells(name, ", ".join(filter(None, (form, encoding))), [list(map(cleaned, row)) for row in rows])


def _decoded(content: bytes, name: str) -> tuple[str, str]:
    encoding = next((each for mark, each in _MARKS if content.startswith(mark)), "UTF-8")
    if encoding == "UTF-8" and content.rstrip(b"\0").count(0) > len(content) / 4:
        encoding = "UTF-16LE" if content[1::2].count(0) > content[::2].count(0) else "UTF-16BE"
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError:
        text, encoding = _in_a_code_page(content)
    if not encoding or re.search(r"[\0-\x08]", text.rstrip("\0")):
        raise FileError(f"{name} is neither text nor an xlsx workbook. Save it as xlsx, or as CSV in UTF-8.")
    return text, encoding


def _in_a_code_page(content: bytes) -> tuple[str, str]:
    from charset_normalizer import from_bytes

    for page in _CODE_PAGES:
        if found := from_bytes(content, cp_isolation=[page], enable_fallback=False).best():
            return str(found), f"taken to be {page}"
    return "", ""


def _split(text: str, name: str) -> tuple[str, Rows]:
    text = re.sub(r"(?m)^```\w*$", "", text)
    text = re.sub(r"(?m)^[-=_+| \t]{4,}+$", _without_a_rule, text.translate(_BOX_DRAWING))
    lines = text.split("\n")
    if stated := re.fullmatch(r'"?sep=(.)"?[\s,;]*', lines[0], re.IGNORECASE):
        return f"separated by {stated[1]!r}", _separated(text[len(lines[0]) :], stated[1], name)
    if any("|" in line and "--" in line and _MARKDOWN_RULE.fullmatch(line) for line in lines) or (
        sum(line.lstrip().startswith("|") and line.rstrip().endswith("|") for line in lines)
        > sum(map(bool, lines)) / 2
    ):
        return "Markdown", _markdown(lines)
    sample = [line for line in lines if line.strip()][:_SAMPLED_LINES]
    fits = {each: _fit(_sampled(sample, each)) for each in SEPARATORS}
    best = max(fits, key=fits.__getitem__)
    if fits[best][1] < 2:
        for gap, form in ((r"\s{2,}", "separated by spaces"), (r"\s+", BY_SINGLE_SPACES)):
            rows = [re.split(gap, line.strip()) for line in lines]
            if _fit([row for row in rows if len(row) > 2])[0] > max(1, len(sample) / 2):
                return form, rows
    best = best if fits[best][1] else ","
    return f"separated by {SEPARATORS[best]}", _separated(text, best, name)


def _without_a_rule(line: re.Match[str]) -> str:
    """Markdown's own ruled line stays, since it says what the format is."""
    is_ruled = re.search("[-=_]{4}", line[0])
    return "" if is_ruled and ("|" not in line[0] or "=" in line[0]) else line[0]


def _sampled(lines: list[str], separator: str) -> Rows:
    try:
        return list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
    except csv.Error:
        return []


def _fit(rows: Rows) -> tuple[int, int]:
    """How many rows were split to the commonest width, and how many were split at all."""
    widths = Counter(len(row) for row in rows if sum(bool(cell.strip()) for cell in row) > 1)
    return max(widths.values(), default=0), widths.total()


def _separated(text: str, separator: str, name: str) -> Rows:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    rows: Rows = []
    begun = 1
    try:
        for row in reader:
            rows.append(row)
            begun = reader.line_num + 1
    except csv.Error as error:
        raise FileError(
            f"{name}, line {begun}: this is not valid CSV ({error}). Look for a stray quotation mark."
        ) from None
    return rows


def _markdown(lines: list[str]) -> Rows:
    rows: Rows = []
    headings_at = next(at for at, line in enumerate(lines) if "|" in line)
    for at, line in enumerate(map(str.strip, lines)):
        under_headings = at == headings_at + 1
        if _MARKDOWN_RULE.fullmatch(line) and (under_headings or "--" in line):
            rows.append([])
            continue
        inner = re.sub(r"^\||(?<!\\)\|$", "", line) if "|" in line else line.lstrip("# ")
        rows.append([_unmarked(cell.strip()) for cell in re.split(r"(?<!\\)\|", inner)])
    return rows


def _unmarked(cell: str) -> str:
    while emphasised := _EMPHASIS.fullmatch(cell):
        cell = emphasised[2]
    return re.sub(r"\\([^\w\s]|_)", r"\1", cell)
