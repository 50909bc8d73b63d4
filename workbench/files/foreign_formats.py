"""Formats that are known but not read, so that each is refused by its name, with what to do."""

import re

from workbench.engine.errors import FileError

_RESAVE = "Open it in a spreadsheet, and save it as xlsx or CSV."
_COPY = "Copy the table out of it, and paste that."
_AS_SHOWN = "Copy the table from the page as it is shown, and paste that."
_GRID = (
    "Write a terrain's name in each cell of a spreadsheet, or trace a picture of the map "
    "(Edit map, then Photo)."
)

# What the content starts with, the format's name, and the cure. The first that fits counts.
_FORMATS = (
    (
        rb"\xff\xd8\xff|\x89PNG|GIF8|RIFF.{4}WEBP|.{4}ftyp(hei|avif)|II\*\0|MM\0\*",
        "a picture",
        "To put it under a map, press Edit map and then Photo. A table must be typed or pasted.",
    ),
    (rb"%PDF", "a PDF file", _COPY),
    (rb"\xd0\xcf\x11\xe0", "an old Office file (xls or doc), or a workbook with a password", _RESAVE),
    (rb"PK.{28}mimetype.{0,40}opendocument\.spreadsheet", "an OpenDocument spreadsheet (ods)", _RESAVE),
    (rb"PK.*?(word/document\.xml|opendocument\.text)", "a word processor's document", _COPY),
    (rb"PK.*?Index/\w+\.iwa", "a Numbers file", "Export it as xlsx or CSV."),
    (rb"PK.*?buildFile", "a VASSAL module", "Copy a table's text out of it, or trace a picture of its map."),
    (
        rb"PK.{28}[^\0]{1,200}?\.(ros|cat|gst)\b|\s*<.{0,2000}?battleScribe",
        "a BattleScribe file",
        "List the units in a spreadsheet, with a row for each.",
    ),
    (
        rb"\s*<.{0,500}?<map\b.{0,300}?orientation=|\s*<map\b|\s*\{.*?\"tilesets\"",
        "a Tiled map",
        "Open it with a map panel's Load, or wb.read_map.",
    ),
    (
        rb"\s*<(!doctype html|html|table)\b",
        "a web page",
        "Open it in a browser, copy the table, and paste that.",
    ),
    (rb"\s*\[table[\]= ]", "a forum's BBCode", _AS_SHOWN),
    (rb"\s*\{\|", "a wiki's markup", _AS_SHOWN),
    (rb"\s*<\?xml", "an XML file", "Put its table in a spreadsheet, and save that as xlsx or CSV."),
    (
        rb"\s*(\{\s*\"[^\"]*\"\s*:|\[\s*[\[{])",
        "a JSON file",
        "Put its table in a spreadsheet, and save that as xlsx or CSV.",
    ),
    (
        rb"((#[^\n]*|include[^\n]*|\r)?\n){0,40}(\d{4} [a-z][^\n,;]*\n){3}",
        "a Text Mapper list of hexes",
        _GRID,
    ),
    (
        rb"(\w+=[^\n]*\n\s*+){0,3}((\d+ )?[A-Z_][a-z]{1,3}[\s,]++)*+(\d+ )?[A-Z][a-z]{1,3}\^[A-Z_]",
        "a Wesnoth map",
        _GRID,
    ),
)
_BYTES_TRIED = 20_000


def refuse_foreign(content: bytes | str, name: str) -> None:
    start = content[:_BYTES_TRIED]
    data = (start.encode(errors="replace") if isinstance(start, str) else start).removeprefix(b"\xef\xbb\xbf")
    for pattern, called, cure in _FORMATS:
        if re.match(pattern, data, re.DOTALL):
            raise FileError(f"{name} is {called}, which cannot be read here. {cure}")
