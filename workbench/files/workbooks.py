"""The cells of an xlsx workbook, as the text that a spreadsheet shows."""

import datetime
import io
import re
import warnings
import zipfile
from typing import Any, NamedTuple

import openpyxl
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.cell_range import CellRange

from workbench.engine.errors import FileError, WorkbenchError
from workbench.engine.names import match
from workbench.files.cell_text import UNSAVED, tidied
from workbench.files.number_formats import shown_number, shown_time

MOST_UNPACKED_BYTES = 10_000_000
MOST_CELLS = 250_000
MOST_NAMED = 12
# openpyxl makes an object for every cell in these ranges, so a few bytes could cost gigabytes.
_SPANS = re.compile(rb"<(?:\w+:)?(?:mergeCell|hyperlink)\s[^>]*?ref=[\"']([^\"']+)")
_VALUE = re.compile(rb"<(?:\w+:)?(?:v|is)>")
_TOO_LARGE = "#TOO LARGE!"
_STAND_IN_SHEET = (
    '<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><sheetData><row r="2">'
    f'<c r="B2" t="inlineStr"><is><t>{_TOO_LARGE}</t></is></c></row></sheetData></worksheet>'
)


class Worksheet(NamedTuple):
    """`tables` names every sheet of the workbook that has a table."""

    title: str
    rows: list[list[str]]
    notes: tuple[str, ...]
    tables: tuple[str, ...]


def read_workbook(content: bytes, name: str, wanted: str | None, most_values: int) -> Worksheet:
    try:
        _check_size(content, name)
        content = _without_large_sheets(content, most_values)
        with warnings.catch_warnings(action="ignore"):
            values, formulas = (
                openpyxl.load_workbook(io.BytesIO(content), data_only=each) for each in (True, False)
            )
    except WorkbenchError:
        raise
    except Exception:  # A damaged workbook fails in zipfile, the XML parser or openpyxl, in many ways.
        raise FileError(
            f"{name} is damaged, or is not an xlsx workbook. Save it again as xlsx or CSV."
        ) from None
    sheets = {each.title: each for each in values.worksheets if wanted or each.sheet_state == "visible"}
    tables = tuple(title for title, sheet in sheets.items() if min(sheet.max_row, sheet.max_column) > 1)
    if wanted is not None:
        title = match(f"sheet of {name}:", wanted, sheets)
    elif sheets:
        showing = getattr(values.active, "title", "")
        title = showing if showing in tables else next(iter(tables or sheets))
    else:
        raise FileError(f"{name} has no sheet of cells.")
    if getattr(sheets[title]._cells.get((2, 2)), "value", None) == _TOO_LARGE:
        others = f" Or choose another sheet than {title!r}." if len(tables) > 1 else ""
        raise FileError(f"{name} has too many cells: the limit is {most_values:,} in a sheet.{others}")
    return Worksheet(
        title, *_without_hidden(sheets[title], _rows(sheets[title], formulas[title], name)), tables
    )


def _check_size(content: bytes, name: str) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_BYTES:
            raise FileError(
                f"{name} is too large once unpacked: the limit is {MOST_UNPACKED_BYTES / 1e6:g} MB."
            )
        spans = [span for part in archive.infolist() for span in _SPANS.findall(archive.read(part))]
    sizes = (CellRange(span.decode()).size for span in spans)
    _check_count(sum(size["rows"] * size["columns"] for size in sizes), name)


def _without_large_sheets(content: bytes, most_values: int) -> bytes:
    """Each gives way to one that only says so, and the other sheets can still be read."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = {part.filename: archive.read(part) for part in archive.infolist()}
    large = [
        name for name in parts if "worksheets/" in name and len(_VALUE.findall(parts[name])) > most_values
    ]
    if not large:
        return content
    with zipfile.ZipFile(copy := io.BytesIO(), "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, _STAND_IN_SHEET if name in large else part)
    return copy.getvalue()


def _check_count(cells: int, name: str) -> None:
    if cells > MOST_CELLS:
        raise FileError(f"{name} spans too many cells: the limit is {MOST_CELLS:,}.")


def _rows(sheet: Any, formulas: Any, name: str) -> list[list[str]]:
    # Only `_cells` lists what is there without making every cell up to the last that has a format.
    texts = {place: _text(cell, formulas) for place, cell in sheet._cells.items()}
    texts = {place: text for place, text in texts.items() if text}
    height, width = (max((place[axis] for place in texts), default=0) for axis in (0, 1))
    _check_count(height * width, name)
    rows = [[texts.get((row, column), "") for column in range(1, width + 1)] for row in range(1, height + 1)]
    for merged in sheet.merged_cells.ranges:
        text = texts.get((merged.min_row, merged.min_col))
        if text and sum(map(bool, rows[merged.min_row - 1])) > 1:  # Alone in its row, it is a title.
            for row, column in merged.cells:
                if row <= height and column <= width:
                    rows[row - 1][column - 1] = text
    return rows


def _without_hidden(sheet: Any, rows: list[list[str]]) -> tuple[list[list[str]], tuple[str, ...]]:
    """A hidden row is left empty, so that the rest keep their numbers."""
    hidden = [at for at, row in enumerate(rows, 1) if any(row) and sheet.row_dimensions[at].hidden]
    spans = [(span.min, span.max) for span in sheet.column_dimensions.values() if span.hidden and span.min]
    unseen = [
        at
        for at in range(1, len(rows[0]) + 1 if rows else 0)
        if any(first <= at <= last for first, last in spans) and any(row[at - 1] for row in rows)
    ]
    notes = (
        f"Hidden {what} were left out: {', '.join(map(str, names[:MOST_NAMED]))}"
        f"{' and more' if names[MOST_NAMED:] else ''}."
        for what, names in (("rows", hidden), ("columns", [get_column_letter(at) for at in unseen]))
        if names
    )
    gone_rows, gone_columns = set(hidden), set(unseen)
    kept = (
        [] if number in gone_rows else [cell for at, cell in enumerate(row, 1) if at not in gone_columns]
        for number, row in enumerate(rows, 1)
    )
    return list(kept), tuple(notes)


def _text(cell: Any, formulas: Any) -> str:
    value = cell.value
    if value is None:
        is_formula = cell.data_type == "n" and formulas[cell.coordinate].data_type == "f"
        return UNSAVED if is_formula else ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, datetime.date):
        return f"{value:%Y-%m-%d}"
    if isinstance(value, datetime.time):
        value = datetime.datetime.combine(datetime.date.min, value) - datetime.datetime.min
    if isinstance(value, datetime.timedelta):
        return shown_time(value.total_seconds(), cell.number_format)
    return tidied(shown_number(value, cell.number_format) if isinstance(value, int | float) else str(value))
