"""House-rule files: a variant's settings and tables as TOML. They never hold code."""

import re
import tomllib
import warnings
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import pydantic
import tomli_w

from workbench.engine.errors import FileError, WorkbenchError
from workbench.engine.names import folded, unknown
from workbench.engine.paths import PathLike, read_bytes, write_atomically
from workbench.engine.prose import fault_in_words
from workbench.engine.ruleset.games import Game
from workbench.engine.ruleset.rulesets import Ruleset
from workbench.engine.ruleset.table_edits import is_reshaped, with_cells, with_rows, with_stand_ins
from workbench.engine.ruleset.tables import Row, Table, plain_cell
from workbench.engine.writing.kinds import plain
from workbench.files.file_kinds import FileKind, as_kind
from workbench.files.toml_updating import updated

VERSION = 1
MOST_BYTES = 2_000_000
_TITLE = "House rules for Wargame Workbench."
_OWN_COMMENT = re.compile(r"(?m)^# A house-rule file holds no code.*\n")
# The parser takes time in the square of a key's length.
_ENDLESS_KEY = re.compile(
    r"""(?m)(?:^|[{,])[ \t[]*+(?:(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){50}"""
)


class _TableChange(pydantic.BaseModel, extra="forbid", strict=True):
    columns: list[str] | None = None
    rows: list[list[Any]] | None = None
    new_rows: dict[str, dict[str, Any]] = {}
    cells: dict[str, dict[str, Any]] = {}
    left_out: dict[str, list[str]] = {}
    stand_ins: dict[str, list[str]] = {}


class _HouseRules(pydantic.BaseModel, extra="forbid", strict=True):
    version: int = pydantic.Field(ge=1)
    game: str
    name: str = "House rules"
    settings: dict[str, Any] = {}
    tables: dict[str, _TableChange] = {}


def save_variant(rules: Ruleset, path: PathLike) -> Path:
    written = write_variant(rules, path)
    if lost := what_a_file_cannot_keep(rules):
        warnings.warn(lost, stacklevel=3)
    return written


def write_variant(rules: Ruleset, path: PathLike) -> Path:
    text = _keeping_comments(rules, path) or as_toml(rules)
    if len(text.encode(errors="replace")) > MOST_BYTES:
        raise FileError(f"Cannot write {path}: at over {MOST_BYTES / 1e6:g} MB it could not be opened again.")
    return write_atomically(path, text)


def _keeping_comments(rules: Ruleset, path: PathLike) -> str | None:
    """The file at `path` brought up to date, if it holds house rules for this game and a user's comments."""
    try:
        content = read_bytes(path, MOST_BYTES)
        old = _parsed(content)
    except WorkbenchError:
        return None
    text = _OWN_COMMENT.sub("", _decoded(content).replace("\r\n", "\n"))
    if folded(old.game) != folded(rules.game.name) or "#" not in text.removeprefix(f"# {_TITLE}"):
        return None
    wanted = _document(rules)
    for name, table in rules.changes.tables.items():
        # A table that is as the file has it stays as its owner wrote it.
        with suppress(KeyError, WorkbenchError):
            if _is_same(_changed_table(rules.game.table(name), old.tables[name]), table):
                wanted["tables"][name] = old.tables[name].model_dump(exclude_defaults=True)
    return _own_comments(rules) + updated(text, wanted, partial(_may_be_empty, rules.game))


def _is_same(a: Table, b: Table) -> bool:
    return (a.columns, a.rows, a.entered) == (b.columns, b.rows, b.entered)


def _may_be_empty(game: Game, keys: tuple[str, ...]) -> bool:
    """Whether a heading with nothing under it would still open. It may stand over a form's blank lines."""
    if len(keys) == 1:
        return True
    return keys[1] in game.contents.tables and keys[2:3] in ((), ("cells",))


def what_a_file_cannot_keep(rules: Ruleset) -> str:
    if not rules.changes.rules:
        return ""
    names = ", ".join(rules.changes.rules)
    return f"A house-rule file holds no code, so these rules are not in it: {names}. Keep them in a notebook."


def as_toml(rules: Ruleset) -> str:
    return f"# {_TITLE}\n{_own_comments(rules)}{tomli_w.dumps(_document(rules))}"


def _own_comments(rules: Ruleset) -> str:
    return "".join(f"# {comment}\n" for comment in what_a_file_cannot_keep(rules).splitlines())


def _document(rules: Ruleset) -> dict[str, Any]:
    tables = {
        name: _table_change(rules.game.table(name), table) for name, table in rules.changes.tables.items()
    }
    document = {"version": VERSION, "game": rules.game.name, "name": rules.name}
    sections = {"settings": plain(rules.changes.settings) if rules.changes.settings else {}, "tables": tables}
    return document | {name: section for name, section in sections.items() if section}


def _table_change(book: Table, table: Table) -> dict[str, Any]:
    change: dict[str, Any] = {}
    if reshaped := is_reshaped(book, table):
        change["columns"] = list(table.columns)
        change["rows"] = [[row.name, *map(plain_cell, row.cells.values())] for row in table]
    for row in table:
        for column, cell in row.cells.items():
            # `rows` alone cannot say that a stand-in was confirmed as it stood.
            confirmed = row.name in book and column in book.row(row.name).stand_ins
            entered = (row.name, column) in table.entered
            if column in row.left_out:
                change.setdefault("left_out", {}).setdefault(str(row.name), []).append(column)
            elif entered and (confirmed or not reshaped):
                change.setdefault("cells", {}).setdefault(str(row.name), {})[column] = plain_cell(cell)
            if entered and column in row.stand_ins:
                change.setdefault("stand_ins", {}).setdefault(str(row.name), []).append(column)
    return change


def load_variant(path: PathLike, ruleset_named: Callable[[str], Ruleset]) -> Ruleset:
    return from_toml(read_bytes(path, MOST_BYTES), str(path), ruleset_named)


def from_toml(content: bytes, file_name: str, ruleset_named: Callable[[str], Ruleset]) -> Ruleset:
    content = as_kind(content, file_name, FileKind.HOUSE_RULES)
    try:
        document = _parsed(content)
        book = ruleset_named(document.game)
        variant = book.variant(document.name, settings=document.settings)
        tables = [_changed_table(book.table(name), change) for name, change in document.tables.items()]
    except WorkbenchError as error:
        raise FileError(f"{file_name}: {error}") from None
    changed = {each.name: each for each in tables if not _is_same(each, book.game.table(each.name))}
    return Ruleset(book.game, variant.name, replace(variant.changes, tables=changed))


def _decoded(content: bytes) -> str:
    return content.decode("utf-16" if content.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig")


def _parsed(content: bytes) -> _HouseRules:
    try:
        text = _decoded(content)
        if _ENDLESS_KEY.search(text):
            raise FileError("It has a key with far more dotted parts than any house rule needs.")
        document = tomllib.loads(text)
    except UnicodeDecodeError:
        raise FileError("This is not UTF-8 text. Save it as UTF-8.") from None
    except (ValueError, RecursionError) as error:
        raise FileError(f"This is not valid TOML: {error}.") from None
    version = document.get("version")
    if isinstance(version, int) and version > VERSION:
        raise FileError(f"It has version {version}, but this workbench reads up to {VERSION}. Upgrade it.")
    try:
        return _HouseRules.model_validate(document)
    except pydantic.ValidationError as invalid:
        fault = min(invalid.errors(), key=lambda each: each["type"] != "extra_forbidden")
        *section, key = map(str, fault["loc"])
        if fault["type"] == "extra_forbidden":
            model = _TableChange if section else _HouseRules
            raise unknown(
                f"key in [{'.'.join(section)}]:" if section else "key", key, model.model_fields
            ) from None
        raise FileError(f"{'.'.join([*section, key])}: {fault_in_words(fault['msg'])}.") from None


def _with_new_rows(book: Table, table: Table, new_rows: dict[str, dict[str, Any]]) -> Table:
    """Each copies a row of the table, or an earlier new one, and then changes some of its cells."""
    lines = [[row.name, *row.cells.values()] for row in table]
    cells: dict[tuple[str, str], Any] = {}
    earlier: dict[str, tuple[Row, dict[str, Any]]] = {}
    for name, figures in new_rows.items():
        if "like" not in figures:
            raise FileError(f'The new row {name!r} of {book.id} needs like = "the row to copy".')
        model, changed = earlier.get(folded(str(figures["like"]))) or (table.row(figures["like"]), {})
        changed = changed | {column: cell for column, cell in figures.items() if column != "like"}
        earlier[folded(name)] = model, changed
        lines.append([name, *model.cells.values()])
        cells |= {(name, column): cell for column, cell in changed.items()}
    return with_cells(book, with_rows(book, table, table.columns, lines), cells)


def _changed_table(book: Table, change: _TableChange) -> Table:
    if change.columns is not None and change.rows is None:
        raise FileError(f"[tables.{book.name}] has columns but no rows.")
    table = book
    if change.rows is not None:
        table = with_rows(
            book,
            book,
            book.columns if change.columns is None else change.columns,
            change.rows,
            change.left_out,
        )
    if change.new_rows:
        table = _with_new_rows(book, table, change.new_rows)
    cells = {(row, column): cell for row, cells in change.cells.items() for column, cell in cells.items()}
    return with_stand_ins(with_cells(book, table, cells), change.stand_ins)
