"""Writing a result as CSV or xlsx, so that a spreadsheet leaves its text alone."""

import io
import json
import math
import re
from collections.abc import Callable
from enum import Enum
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import Any

from workbench.engine.errors import FileError, InputError
from workbench.engine.paths import PathLike, write_atomically
from workbench.engine.ruleset.tables import STAND_IN_MARK, Row, Table
from workbench.engine.solving.odds import Odds
from workbench.engine.wording import describe, without_numpy
from workbench.engine.writing.kinds import plain
from workbench.files.cell_text import guarded

# A spreadsheet rounds a longer whole number, and cuts a longer text.
LARGEST_NUMBER, LONGEST_TEXT = 10**15, 32_767

_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

Cell = str | int | float | None


def export(result: Any, path: PathLike, *, decimal: str = ".") -> Path:
    """Write a DataFrame, odds, a table, a comparison or a panel's result to a .csv or .xlsx file.

    Text stays text. In CSV, text that a spreadsheet would take for a date, a number or a formula gets an
    apostrophe in front, which `read_table` and `add_rows` take off again. `decimal=","` writes CSV
    with decimal commas and semicolons, for a spreadsheet in German, French and the like.
    """
    if decimal not in (".", ","):
        raise InputError(f"decimal must be '.' or ',', not {decimal!r:.20}.")
    writers: dict[str, Callable[[list[list[Cell]]], bytes]]
    writers = {".csv": partial(_as_csv, decimal=decimal), ".xlsx": _as_xlsx}
    if (suffix := Path(str(path)).suffix.lower()) not in writers:
        raise FileError(f"Cannot export to {path}: the name must end in .csv or .xlsx.")
    try:
        content = writers[suffix]([list(map(_cell, row)) for row in _rows(result)])
    except UnicodeEncodeError as error:
        raise FileError(f"Cannot write {path}: {error.object[error.start]!r} is not a character.") from None
    except OSError as error:  # openpyxl writes each sheet to a temporary file.
        raise FileError(f"Cannot write {path}: {error.strerror}.") from None
    return write_atomically(path, content)


def _rows(result: Any) -> list[list[Any]]:
    import pandas as pd

    if isinstance(result, Table):
        return [[result.heading, *result.columns], *map(_marked, result)]
    frame = result
    if hasattr(type(result), "to_frame"):
        frame = result.to_frame()
    elif isinstance(getattr(type(result), "result", None), property):
        frame = result.result
    if not isinstance(frame, pd.DataFrame):
        raise InputError(
            f"Export takes a DataFrame, odds, a table, a comparison or a panel, not {type(result).__name__}."
        )
    if any(frame.index.names) or frame.index.dtype.kind not in "iu":
        frame = frame.reset_index(allow_duplicates=True)
    headings = [" ".join(map(str, each)).strip() if isinstance(each, tuple) else each for each in frame]
    rows = [headings, *map(list, frame.astype(object).where(frame.notna(), None).to_numpy())]
    if isinstance(result, Odds) and result.leftover:
        exact = result.leftover if isinstance(result.leftover, Fraction) else None
        leftover = {headings[0]: "not listed", "chance": float(result.leftover), "exact": exact}
        rows.append([leftover.get(each) for each in headings])
    return rows


def _marked(row: Any) -> list[Any]:
    cells = [
        f"{'' if cell is None else _cell(cell)}{STAND_IN_MARK}" if column in row.stand_ins else cell
        for column, cell in row.cells.items()
    ]
    return [row.name, *cells]


def _cell(value: Any) -> Cell:
    value = without_numpy(value)
    if isinstance(value, Enum):
        value = value.value
    if value is None or type(value) is str:
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else str(value)
    if isinstance(value, int | Fraction) and not isinstance(value, bool):
        if value.denominator == 1 and abs(value.numerator) < LARGEST_NUMBER:
            return int(value)
        try:
            return str(value)
        except ValueError:  # Too many digits for Python to print.
            return "too long to write"
    if isinstance(value, dict):
        return json.dumps(plain(value), ensure_ascii=False)
    return str(value) if type(value) in (str, Row) else describe(value)


def _as_csv(rows: list[list[Cell]], decimal: str) -> bytes:
    def written(cell: Cell) -> str:
        if isinstance(cell, int | float):
            return repr(cell).replace(".", decimal)
        # Quoted, a semicolon or a tab cannot start a new cell where that is the usual separator.
        return '"' + guarded(cell or "").replace('"', '""') + '"'

    separator = ";" if decimal == "," else ","
    # Excel needs the mark to see that it is UTF-8.
    return "".join(separator.join(map(written, row)) + "\r\n" for row in rows).encode("utf-8-sig")


def _as_xlsx(rows: list[list[Cell]]) -> bytes:
    from openpyxl import Workbook

    book, file = Workbook(), io.BytesIO()
    sheet = book.worksheets[0]
    for down, row in enumerate(rows, 1):
        for across, value in enumerate(row, 1):
            if isinstance(value, str) and (len(value) > LONGEST_TEXT or _NOT_IN_XML.search(value)):
                raise FileError(
                    f"Row {down}, column {across} is too long for xlsx, or holds a control character. "
                    "Export it as CSV."
                )
            cell = sheet.cell(down, across, value)
            if isinstance(value, str):
                cell.data_type, cell.number_format = "s", "@"
            width = sheet.column_dimensions[cell.column_letter]
            width.width = max(width.width, min(len(str(value)) + 2, 50))
    sheet.freeze_panes = "A2"
    book.save(file)
    return file.getvalue()
