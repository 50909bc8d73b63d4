"""A game: the rules, tables and settings that the modules of its package declare."""

import csv
import importlib
import pkgutil
from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from workbench.engine.errors import FileError, RuleError
from workbench.engine.paths import shipped
from workbench.engine.ruleset.tables import Table, TableSpec, load_table
from workbench.engine.solving.provenance import Provenance
from workbench.engine.writing.definitions import Definition
from workbench.engine.writing.rules import Rule
from workbench.engine.writing.settings import Setting

GLUE = ("board", "chart", "measuring")


@dataclass
class Contents:
    rules: dict[str, Definition] = field(default_factory=dict)
    tables: dict[str, TableSpec] = field(default_factory=dict)
    settings: dict[str, Setting[Any]] = field(default_factory=dict)
    topics: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Game:
    """Stands as `GAME` in the `__init__.py` of a game's package.

    `publication` names the text that the rules follow, and `base_game` the rulebook that it assumes.
    """

    package: str
    _: KW_ONLY
    title: str
    publication: str
    base_game: str = ""
    data: Path | None = None

    @cached_property
    def name(self) -> str:
        return self.package.rpartition(".")[2] or "house"

    @property
    def data_folder(self) -> Path:
        return self.data or shipped("data") / self.name

    @property
    def ready_variants(self) -> dict[str, Path]:
        return {path.stem: path for path in sorted((self.data_folder / "variants").glob("*.toml"))}

    def cite(self, section: str, provenance: Provenance) -> str:
        book = {
            Provenance.SUPPLEMENT: self.publication,
            Provenance.BASE_GAME: f"{self.base_game} (base game, at second hand)",
            Provenance.STAND_IN: f"Our stand-in for {self.base_game}",
            Provenance.HOUSE_RULE: "House rule",
        }[provenance]
        return f"{book}: {section}" if section else book

    @cached_property
    def contents(self) -> Contents:
        contents = Contents()
        for entry in self._declared():
            shelf: dict[str, Any] = contents.settings
            if not isinstance(entry, Setting):
                shelf = contents.tables if isinstance(entry, TableSpec) else contents.rules
                contents.topics[entry.name] = entry.topic or self._topic_of(entry.module)
            if shelf.setdefault(entry.name, entry) is not entry:
                raise RuleError(f"{self.name} declares {entry.name!r} twice.")
        if both := contents.rules.keys() & contents.tables.keys():
            raise RuleError(f"{self.name} has both a rule and a table called {min(both)!r}.")
        return contents

    def _declared(self) -> Iterator[Definition | TableSpec | Setting[Any]]:
        for module in self._modules(self.package) if self.package else ():
            for value in vars(importlib.import_module(module)).values():
                entry = value.definition if isinstance(value, Rule) else value
                if isinstance(entry, Definition | TableSpec | Setting) and not entry.name.startswith("_"):
                    yield entry

    def _modules(self, package: str) -> Iterator[str]:
        # A shipped game's glue declares no rules, and draws on numpy and shapely, which only panels need.
        for module in pkgutil.iter_modules(importlib.import_module(package).__path__, f"{package}."):
            if self.data or module.name.removeprefix(f"{self.package}.") not in GLUE:
                yield from self._modules(module.name) if module.ispkg else [module.name]

    def _topic_of(self, module: str) -> str:
        return module.removeprefix(f"{self.package}.").partition(".")[0]

    @cached_property
    def _loaded(self) -> dict[str, Table]:
        return {}

    def table(self, name: str) -> Table:
        """The table as the book has it."""
        if name not in self._loaded:
            spec = self.contents.tables[name]
            source = self.cite(spec.source, spec.provenance)
            if added := ", ".join(f"{section} for {row}" for row, section in spec.supplement_rows.items()):
                source += f"; {self.cite(added, Provenance.SUPPLEMENT)}"
            self._loaded[name] = load_table(spec, self.name, source, *self._table_file(name))
        return self._loaded[name]

    def _table_file(self, name: str) -> tuple[Path, list[list[str]]]:
        path = self.data_folder / f"{name}.csv"
        try:
            return path, [line for line in csv.reader(path.read_text("utf-8-sig").splitlines()) if line]
        except OSError as error:
            raise FileError(
                f"Cannot read the table {self.name}.{name} from {path}: {error.strerror}."
            ) from None

    def __reduce__(self) -> tuple[Any, ...]:
        return game_in, (self.package,)


NO_GAME = Game("", title="Your own rules", publication="Your own rules", base_game="a rule")

# Users' own games, each as it was last opened.
opened_games: dict[str, Game] = {}


def game_in(package: str) -> Game:
    game: Game = importlib.import_module(package).GAME if package else NO_GAME
    return game
