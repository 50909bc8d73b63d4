"""What spreadsheets do to the text in a cell, and how to keep them from it."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal

GUARD = "'"
# It stands for a formula that was never worked out.
UNSAVED = "#UNSAVED!"
REMARKS = ("note", "notes", "remark", "remarks", "comment", "comments")
DATE_CURE = "Type odds with a colon, as in 1:2, or format the cells as text before typing them again."

_MONTH = (
    r"(?:jan|feb|f[eé]v|m[aä]r|mrz|apr|avr|abr|ma[yi]|ju[nl]|jui|aug|ago|ao[uû]|sep|o[ck]t|nov|d[eéi][cz]|ene)"
    r"(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember|v|r|s|n|l|i|z)?\.?"
)
_DATE = re.compile(
    rf"(?:\d{{1,2}}[-./ ]+{_MONTH}(?:[-./ ]+\d{{2,4}})?|{_MONTH}[-./ ]+\d{{1,4}}(?:,? \d{{4}})?"
    r"|\d{4}([-./])\d{1,2}\1\d{1,2}|\d{1,2}([-./])\d{1,2}\2(?:19|20)\d{2})"
    r"(?:[ T]\d{1,2}:\d{2}.*)?",
    re.IGNORECASE,
)
# A formula, a truth value, or anything with digits that might pass for a number, a date or a time.
_TEMPTING = re.compile(r"[=+\-@].+|=|true|false|[($€£.]*\d[\d\s.,:/%()eE+-]*(?:[ap]m?)?", re.I | re.S)
_ERROR = re.compile(r"#(?:DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!|SPILL!|CALC!|##+)")
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff\u00ad"))


def is_a_date(text: str) -> bool:
    """Whether this looks like what a spreadsheet makes of 1-2 or 1/2."""
    return bool(_DATE.fullmatch(text))


def date_complaint(text: str) -> str:
    return (
        f"{text!r} is a date. A spreadsheet makes one of text such as 1-2 or 1/2, "
        f"and day and month cannot be told apart. {DATE_CURE}"
    )


def damage_in(cells: Iterable[str]) -> str:
    """What a spreadsheet has done to one of these cells, in words; "" if nothing."""
    for text in cells:
        if is_a_date(text):
            return date_complaint(text)
        if error := error_in(text):
            return error
    return ""


def error_in(text: str) -> str:
    if text == UNSAVED:
        return "a cell holds a formula with no saved value. Save the file from a spreadsheet."
    if _ERROR.fullmatch(text):
        return f"{text!r} is a spreadsheet's error. Format the cell as text, and type it again."
    return ""


def _tempts(text: str) -> bool:
    bare = text.lstrip(GUARD).strip()
    return bool(_TEMPTING.fullmatch(bare)) or is_a_date(bare)


def guarded(text: str) -> str:
    """Text for a CSV file, after an apostrophe if a spreadsheet would make something else of it."""
    return GUARD + text if _tempts(text) else text


def tidied(text: str) -> str:
    """Without padding, invisible characters and no-break spaces, and with accents in one form."""
    if not text.isascii():
        text = re.sub("[\u00a0\u202f]", " ", unicodedata.normalize("NFC", text).translate(_INVISIBLE))
        text = re.sub(r"^\s*[\u2212\u2013](?=\d[\d.,/]*\s*$)", "-", text)
    return text.strip()


def cleaned(text: str) -> str:
    """A CSV cell as it was meant: tidied, and without a guard such as '1-2 or ="1-2"."""
    text = tidied(text)
    if re.fullmatch(r"-?\d(\.\d+)?E[-+]\d\d", text):
        return f"{Decimal(text).normalize():f}"
    if text.startswith('="') and text.endswith('"') and '"' not in text[2:-1]:
        return text[2:-1].strip()
    return text[1:].strip() if text.startswith(GUARD) and _tempts(text) else text


def is_a_sum(name: str) -> bool:
    """Whether a row of this name is the total of the others."""
    return name.casefold().rstrip(":") in ("total", "totals", "subtotal", "grand total", "sum")
