"""Telling our kinds of file apart by their content, so that each is recognised wherever it is opened."""

import json
import re
from enum import Enum

from workbench.engine.errors import FileError

_FORMAT = re.compile(r'\s*\{.*?"format"\s*:\s*"wargame-workbench (\w+)"', re.DOTALL)
_TOML_KEY = r"(?m)^[ \t]*{}[ \t]*=[ \t]*[\"'\d]"


class FileKind(Enum):
    """What it is called, where it opens, and the function that reads it."""

    PROJECT = "a project", "the app's Open", "load_project"
    MAP = "a map", "a map panel's Load, or the app's Open", "read_map"
    SCENARIO = "a scenario", "the app's Open", "load_scenario"
    HOUSE_RULES = "a house-rule file", "the house rule lab, or the app's Open", "load_variant"
    GAME = "the description of a game", "the app's --game, given its folder", "load_game"

    @property
    def advice(self) -> str:
        return f"Open it with {self.value[1]}. In Python, use wb.{self.value[2]}."


_BY_FORMAT = {"project": FileKind.PROJECT, "battlefield": FileKind.MAP, "scenario": FileKind.SCENARIO}


def kind_of_file(content: bytes | str) -> FileKind | None:
    """None for a spreadsheet, or anything else that is not ours."""
    if isinstance(content, bytes):
        is_utf16 = content.startswith((b"\xff\xfe", b"\xfe\xff"))
        content = content.decode("utf-16" if is_utf16 else "utf-8-sig", errors="replace")
    if named := _FORMAT.match(content):
        return _BY_FORMAT.get(_outer_format(content) or named[1])
    start = content[:20_000]
    version, game, title = (re.search(_TOML_KEY.format(key), start) for key in ("version", "game", "title"))
    return FileKind.HOUSE_RULES if version and game else FileKind.GAME if version and title else None


def _outer_format(text: str) -> str:
    """With its keys sorted, a project's first "format" is that of a map inside it."""
    try:
        return str(json.loads(text).get("format")).removeprefix("wargame-workbench ")
    except (ValueError, RecursionError):
        return ""


def refuse_ours(content: bytes | str, name: str, wanted: str) -> None:
    if kind := kind_of_file(content):
        raise FileError(f"{name} is {kind.value[0]}, not {wanted}. {kind.advice}")


def as_kind(content: bytes, name: str, wanted: FileKind) -> bytes:
    """The content itself, or the wanted part of a project or scenario. Others of our files are refused."""
    kind = kind_of_file(content)
    if kind in (None, wanted):
        return content
    if kind in (FileKind.PROJECT, FileKind.SCENARIO) and (part := _part(content, kind, wanted)):
        return part.encode(errors="replace")
    if kind is FileKind.PROJECT:
        raise FileError(f"{name} is a project without {wanted.value[0]}. {kind.advice}")
    refuse_ours(content, name, wanted.value[0])
    return content


def _part(content: bytes, kind: FileKind, wanted: FileKind) -> str:
    try:
        data = json.loads(content)
        parts = data["games"][data["game"]] if kind is FileKind.PROJECT else data
        if wanted is FileKind.MAP:
            return json.dumps(parts["battlefield"] | {"game": data["game"]})
        if wanted is FileKind.SCENARIO:
            about = {"format": "wargame-workbench scenario", "version": 1, "game": data["game"]}
            return json.dumps(about | parts["scenario"] | {"battlefield": parts["battlefield"]})
        return str(parts["house_rules"])
    except (ValueError, LookupError, TypeError, RecursionError):
        return ""
