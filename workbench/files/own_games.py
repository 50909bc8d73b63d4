"""A user's own game: a folder with a game.toml, modules of rules, and a CSV file for each table."""

import hashlib
import os
import sys
import tomllib
import traceback
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

import pydantic

from workbench.engine.errors import FileError, WorkbenchError
from workbench.engine.names import folded, unknown
from workbench.engine.paths import PathLike, as_path, read_bytes
from workbench.engine.ruleset.games import Game, opened_games
from workbench.engine.ruleset.tables import Table
from workbench.engine.writing.definitions import OWN_GAMES_PACKAGE
from workbench.files.cell_text import error_in
from workbench.files.spreadsheets import BY_SINGLE_SPACES, read_cells

VERSION = 1
MOST_BYTES = 2_000_000
TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx")


class _Description(pydantic.BaseModel, extra="forbid", strict=True):
    version: int = pydantic.Field(ge=1)
    title: str = pydantic.Field(min_length=1)
    publication: str = ""
    attack: str = ""
    die: int = pydantic.Field(default=6, ge=2, le=100)


@dataclass(frozen=True, kw_only=True)
class OwnGame(Game):
    """`attack` names the rule that a combat chart shows, and `die` the sides of that rule's die."""

    attack: str
    die: int

    def __reduce__(self) -> tuple[Any, ...]:
        return _reopened, (self.data_folder, self.package)

    def _table_file(self, name: str) -> tuple[Path, list[list[str]]]:
        """A workbook is often kept beside the CSV file that was saved from it, and the CSV file counts."""
        paths = [
            path for suffix in TABLE_SUFFIXES if (path := self.data_folder / f"{name}{suffix}").is_file()
        ]
        return (paths[0], _rows_of(paths[0])) if paths else super()._table_file(name)


def _rows_of(path: Path) -> list[list[str]]:
    cells = read_cells(path).with_decimal_points()
    cells.warn()
    if BY_SINGLE_SPACES in cells.form:
        return [[str(line)] for line in cells.lines]  # One column, of names that have spaces.
    if not (lines := cells.untitled_lines):
        raise FileError(f"{path} is empty. It needs a row of headings, and then a row for each entry.")
    width = max(at for at, cell in enumerate(lines[0].cells, 1) if cell)
    rows = []
    for line in lines:
        if error := next(filter(None, map(error_in, line.cells)), ""):
            raise FileError(f"{cells.place}, row {line.number}: {error}")
        rows.append(list(line.cells if any(line.cells[width:]) else line.cells[:width]))
    return rows


_by_package: dict[str, OwnGame] = {}


def open_game(path: PathLike, taken: tuple[str, ...] = ()) -> OwnGame:
    """The game as its files now stand. It may not have a name in `taken`."""
    folder = Path(os.path.realpath(as_path(path)))
    description = _described(folder / "game.toml")
    if folded(folder.name) in map(folded, taken) or "." in folder.name:
        raise FileError(f"Rename the folder {folder}: a game's name has no dot, and is not a shipped game's.")
    # Each state of the files is a package of its own, so an edit shows at once and spoils no earlier ruleset.
    package = f"{OWN_GAMES_PACKAGE}{_fingerprint(folder)}.{folder.name}"
    if package not in _by_package:
        game = OwnGame(
            package,
            title=description.title,
            publication=description.publication or description.title,
            base_game=description.title,
            data=folder,
            attack=description.attack,
            die=description.die,
        )
        _read_whole(game)
        _by_package[package] = game
    opened_games[folder.name] = _by_package[package]
    return _by_package[package]


def _reopened(folder: Path, package: str) -> OwnGame:
    game = _by_package.get(package) or open_game(folder)
    if game.package != package:
        raise FileError(f"The files in {folder} have changed. Open the game again with wb.load_game.")
    return game


def _described(path: Path) -> _Description:
    try:
        document = tomllib.loads(read_bytes(path, MOST_BYTES).decode("utf-8-sig"))
        if isinstance(version := document.get("version"), int) and version > VERSION:
            raise FileError(f"{path} has version {version}, but this workbench reads up to {VERSION}.")
        return _Description.model_validate(document)
    except pydantic.ValidationError as invalid:
        faults = (f"{fault['loc'][0]}: {fault['msg']}" for fault in invalid.errors())
        raise FileError(f"{path}: {'; '.join(faults)}.") from None
    except (ValueError, RecursionError) as error:
        raise FileError(f"{path} is not valid TOML in UTF-8: {error}.") from None


def _fingerprint(folder: Path) -> str:
    digest = hashlib.sha256(bytes(folder))
    for path in sorted(
        [
            folder / "game.toml",
            *folder.rglob("*.py"),
            *(path for suffix in (*TABLE_SUFFIXES, ".json") for path in folder.glob(f"*{suffix}")),
        ]
    ):
        name = path.relative_to(folder)
        if not any(part.startswith((".", "~$")) for part in name.parts):
            digest.update(b"\0".join([bytes(name), read_bytes(path, MOST_BYTES), b""]))
    return digest.hexdigest()[:16]


def _read_whole(game: OwnGame) -> None:
    """Run the modules and read the tables now, so that a mistake shows here and a later edit does not."""
    parent = game.package.partition(".")[0]
    for name, paths in ((parent, []), (game.package, [str(game.data_folder)])):
        sys.modules[name] = ModuleType(name)
        sys.modules[name].__path__ = paths
    vars(sys.modules[game.package])["GAME"] = game
    # Cached bytecode would hide an edit of the same length that was made within the same second.
    before, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        for table in game.contents.tables:
            _watch_blanks(game.table(table))
        if game.attack and game.attack not in game.contents.rules:
            raise unknown("attack rule in game.toml:", game.attack, game.contents.rules)
    except Exception as error:
        for name in [name for name in sys.modules if name.partition(".")[0] == parent]:
            del sys.modules[name]
        raise FileError(_located(error, game.data_folder)) from error
    finally:
        sys.dont_write_bytecode = before


def _watch_blanks(table: Table) -> None:
    """So that a rule which fails on one can name it."""
    for row in table:
        for column in (column for column, cell in row.cells.items() if cell is None):
            row._mark_entered(column)


def _located(error: Exception, folder: Path) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [each for each in frames if Path(each.filename).is_relative_to(folder)]
    place = f"{theirs[-1].filename}, line {theirs[-1].lineno}" if theirs else folder
    kind = "" if isinstance(error, WorkbenchError) else f"{type(error).__name__}: "
    return f"{place}: {kind}{error}"
