"""Reading a user's spreadsheet file as a grid of text."""

import csv
import io

from workbench.engine.errors import FileError
from workbench.engine.files import PathLike, read_bytes

MOST_BYTES = 2_000_000


def read_grid(path: PathLike) -> list[list[str]]:
    """The text of each cell, row by row. Empty rows are kept, so that rows can be cited by number."""
    try:
        text = read_bytes(path, MOST_BYTES).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise FileError(f"{path} is not UTF-8 text. Save it as CSV in UTF-8.") from None
    reader = csv.reader(io.StringIO(text, newline=""), strict=True)
    try:
        return list(reader)
    except csv.Error as error:
        raise FileError(f"{path}, line {reader.line_num}: this is not valid CSV ({error}).") from None
