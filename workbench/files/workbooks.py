"""The cells of an xlsx workbook, as the text that a spreadsheet shows."""

import datetime
import io
import re
import warnings
import zipfile
from fractions import Fraction
from typing import Any

import openpyxl
from openpyxl.worksheet.cell_range import CellRange

from workbench.engine.errors import FileError, WorkbenchError
from workbench.engine.names import match
from workbench.files.cell_text import tidied

MOST_UNPACKED_BYTES = 10_000_000
MOST_CELLS = 250_000
# openpyxl makes an object for every cell in these ranges, so a few bytes could cost gigabytes.
_SPANS = re.compile(rb"<(?:\w+:)?(?:mergeCell|hyperlink)\s[^>]*?ref=[\"']([^\"']+)")


def read_workbook(content: bytes, name: str, wanted: str | None) -> tuple[str, list[list[str]]]:
    """Which sheet was read, in words, and its rows."""
    try:
        _check_size(content, name)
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
    if wanted is not None:
        title, tables = match(f"sheet of {name}:", wanted, sheets), []
    elif sheets:
        tables = [title for title, each in sheets.items() if min(each.max_row, each.max_column) > 1]
        showing = getattr(values.active, "title", "")
        title = showing if showing in tables else next(iter(tables or sheets))
    else:
        raise FileError(f"{name} has no sheet of cells.")
    others = f" (not {', '.join(repr(each) for each in tables if each != title)})" if tables[1:] else ""
    return f"xlsx, sheet {title!r}{others}", _rows(sheets[title], formulas[title], name)


def _check_size(content: bytes, name: str) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_BYTES:
            raise FileError(
                f"{name} is too large once unpacked: the limit is {MOST_UNPACKED_BYTES / 1e6:g} MB."
            )
        spans = [span for part in archive.infolist() for span in _SPANS.findall(archive.read(part))]
    sizes = (CellRange(span.decode()).size for span in spans)
    _check_count(sum(size["rows"] * size["columns"] for size in sizes), name)


def _check_count(cells: int, name: str) -> None:
    if cells > MOST_CELLS:
        raise FileError(f"{name} spans too many cells: the limit is {MOST_CELLS:,}.")


def _rows(sheet: Any, formulas: Any, name: str) -> list[list[str]]:
    _check_count(sheet.max_row * sheet.max_column, name)
    rows = []
    for cells in sheet.iter_rows():
        for cell in cells:
            where = f"{name}, row {cell.row}: the cell {cell.coordinate}"
            if cell.data_type == "e":
                raise FileError(f"{where} holds the error {cell.value}.")
            if cell.value is None and cell.data_type == "n" and formulas[cell.coordinate].data_type == "f":
                raise FileError(f"{where} holds a formula with no saved value. Save it from a spreadsheet.")
        rows.append([_text(cell.value, cell.number_format) for cell in cells])
    for merged in sheet.merged_cells.ranges:
        first = rows[merged.min_row - 1]
        if sum(map(bool, first)) > 1:  # Alone in its row, it is a title.
            for row, column in merged.cells:
                rows[row - 1][column - 1] = first[merged.min_col - 1]
    return rows


def _text(value: object, number_format: str) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, datetime.date):
        return f"{value:%Y-%m-%d}"
    if isinstance(value, datetime.time):
        return f"{value.hour}:{value.minute:02}"
    if isinstance(value, datetime.timedelta):
        return "{}:{:02}".format(*divmod(round(value.total_seconds() / 60), 60))
    if isinstance(value, int | float):
        if "%" in number_format:
            return f"{value * 100:.12g}%"
        if "?/" in number_format:
            return str(Fraction(value).limit_denominator(999))
        return f"{value:.15g}"
    return tidied(str(value))
