"""The widgets in which a game's tables and settings are found and edited, and changes are undone."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from workbench.engine import STAND_IN, Ruleset, Table
from workbench.engine.names import in_words
from workbench.engine.prose import for_players
from workbench.engine.ruleset.tables import column_kind
from workbench.engine.writing.kinds import Choice, Kind, Switch, plain

Request = Callable[[Mapping[str, Any]], None]


def _beside_this(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


class _Asking(anywidget.AnyWidget):
    """The page only asks for changes. What it shows always comes from the kernel."""

    def __init__(self, asked: Request) -> None:
        super().__init__()
        self.on_msg(lambda _, request, __: asked(request))


class ChangeList(_Asking):
    _esm = _beside_this("change_list.js")
    lines: Any = traitlets.List().tag(sync=True)


class Editor(_Asking):
    _esm = _beside_this("editor.js")
    _css = _beside_this("lab.css")
    tables: Any = traitlets.List().tag(sync=True)
    settings: Any = traitlets.List().tag(sync=True)
    table: Any = traitlets.Dict().tag(sync=True)

    _shown: tuple[Any, Any, Any] = (None, None, None)

    def show(self, rules: Ruleset, table_name: str) -> None:
        """Only what differs from the last time is worked out and sent."""
        changes, book = rules.changes, rules.game.table(table_name)
        table = changes.tables.get(table_name, book)
        names = {name: [row.name for row in each] for name, each in changes.tables.items()}
        now = ((rules.game, names), (rules.game, changes.settings), table)
        with self.hold_sync():
            if now[0] != self._shown[0]:
                self.tables = [_listed(rules, each) for each in rules.tables.values()]
            if now[1] != self._shown[1]:
                self.settings = [_setting(rules, name) for name in sorted(rules.game.contents.settings)]
            if now[2] is not self._shown[2]:
                self.table = _grid(book, table)
        self._shown = now

    def put_back(self) -> None:
        """Drop what was typed and refused."""
        self.send({"redraw": True})


def cell_text(value: object) -> str:
    """As it may be typed back, with no rounding."""
    return "" if value is None else ("no", "yes")[value] if isinstance(value, bool) else str(plain(value))


def _options(kind: Kind | None) -> list[str]:
    return (
        [cell_text(each) for each in kind.options]
        if isinstance(kind, Choice)
        else ["no", "yes"] * isinstance(kind, Switch)
    )


def _listed(rules: Ruleset, table: Table) -> dict[str, Any]:
    words = [table.name, table.summary, table.spec.source, *table.columns, *map(str, table)]
    return {
        "name": table.name,
        "label": in_words(table.name),
        "topic": in_words(rules.topic_of(table.name)),
        "summary": for_players(table.summary),
        "words": " ".join(words),
        "edited": table.name in rules.changes.tables,
    }


def _setting(rules: Ruleset, name: str) -> dict[str, Any]:
    declared, edited = rules.game.contents.settings[name], name in rules.changes.settings
    return {
        "name": name,
        "label": in_words(name),
        "summary": for_players(declared.summary),
        "source": declared.source,
        "reading": declared.is_a_reading,
        "options": _options(declared.kind),
        "text": cell_text(rules.changes.settings.get(name, declared.default)),
        "book": cell_text(declared.default) if edited else None,
        "standIn": declared.provenance is STAND_IN and not edited,
    }


def _grid(book: Table, table: Table) -> dict[str, Any]:
    rows = []
    for row in table:
        printed = book.row(row.name).cells if row.name in book else {}
        cells = [
            {
                "text": cell_text(row.cells[column]),
                "book": cell_text(printed.get(column)) if (row.name, column) in table.entered else None,
                "standIn": column in row.stand_ins,
            }
            for column in table.columns
        ]
        rows.append({"name": str(row), "cells": cells})
    return {
        "name": table.name,
        "about": for_players(table.summary),
        "heading": in_words(table.heading),
        "columns": [
            {"name": each, "label": in_words(each), "options": _column_options(book, each)}
            for each in table.columns
        ],
        "rows": rows,
    }


def _column_options(book: Table, column: str) -> list[str]:
    options = _options(column_kind(book, column))
    return [""] * bool(options and any(row.cells.get(column) is None for row in book)) + options
