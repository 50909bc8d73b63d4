"""A ruleset: a game as the book has it, or with house rules."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar, overload

from workbench.engine import display
from workbench.engine.errors import InputError, RuleError
from workbench.engine.names import match
from workbench.engine.paths import PathLike
from workbench.engine.ruleset.allowances import check_cells
from workbench.engine.ruleset.games import NO_GAME, Game, game_in
from workbench.engine.ruleset.listings import READING_COLUMNS, entries_of, readings_of
from workbench.engine.ruleset.replacements import fitted
from workbench.engine.ruleset.table_edits import edited
from workbench.engine.ruleset.tables import Table, TableSpec
from workbench.engine.solving.cache import Cache, cache_for
from workbench.engine.solving.provenance import Provenance, Read, record, record_all
from workbench.engine.solving.work import Solved
from workbench.engine.writing.definitions import Definition
from workbench.engine.writing.rules import Rule
from workbench.files.added_rows import with_added_rows

if TYPE_CHECKING:
    import pandas as pd

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True)
class Changes:
    """All that a variant does to the book, by name."""

    settings: Mapping[str, Any] = field(default_factory=dict)
    tables: Mapping[str, Table] = field(default_factory=dict)
    rules: Mapping[str, Definition] = field(default_factory=dict)


class _Content:
    """What a ruleset's answers depend on, hashed once."""

    def __init__(self, game: Game, changes: Changes) -> None:
        tables = frozenset((name, table.rows) for name, table in changes.tables.items())
        self._parts = (game, frozenset(changes.settings.items()), tables, frozenset(changes.rules.items()))
        self._hash = hash(self._parts)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Content) and self._parts == other._parts

    def __hash__(self) -> int:
        return self._hash


class Ruleset:
    """Immutable. Its rules and tables are its attributes: `ogre.attack` is `ogre["attack"]`."""

    game: Game
    name: str
    changes: Changes
    is_variant: bool

    def __init__(self, game: Game, name: str = "", changes: Changes | None = None) -> None:
        vars(self).update(
            game=game, name=name or game.title, changes=changes or Changes(), is_variant=bool(name)
        )
        for table in self.changes.tables.values():
            for row, column in table.entered:
                table.row(row)._mark_entered(column)

    @cached_property
    def rules(self) -> Mapping[str, Rule[..., Any]]:
        definitions = {**self.game.contents.rules, **self.changes.rules}
        return MappingProxyType({name: Rule(definition, self) for name, definition in definitions.items()})

    @property
    def tables(self) -> Mapping[str, Table]:
        return MappingProxyType({name: self._table(name) for name in self.game.contents.tables})

    @property
    def settings(self) -> Mapping[str, Any]:
        """The value of each setting here. `readings()` explains them."""
        defaults = {name: setting.default for name, setting in self.game.contents.settings.items()}
        return MappingProxyType({**defaults, **self.changes.settings})

    @overload
    def __getitem__(self, name: Rule[P, T]) -> Rule[P, T]: ...
    @overload
    def __getitem__(self, name: TableSpec) -> Table: ...
    @overload
    def __getitem__(self, name: str) -> Any: ...
    def __getitem__(self, name: Any) -> Any:
        if isinstance(name, Rule) and name.name.startswith("_") and name.name not in self:
            return Rule(name.definition, self)
        name = (
            name.name if isinstance(name, Rule | TableSpec) else str(name).removeprefix(f"{self.game.name}.")
        )
        if name not in self:
            name = match(
                f"rule or table of {self.game.name}:", name, [*self.rules, *self.game.contents.tables]
            )
        return self.rules.get(name) or self.table(name)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return self[name]

    def __contains__(self, name: object) -> bool:
        return name in self.rules or name in self.game.contents.tables

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._ipython_key_completions_()]

    def _ipython_key_completions_(self) -> list[str]:
        return [*self.rules, *self.game.contents.tables]

    def __setattr__(self, name: str, value: object) -> None:
        raise InputError("A ruleset cannot be changed. Make a new one with .variant(name, ...).")

    # Without this, `__getitem__` would make a ruleset look like a sequence.
    __iter__ = None

    def table(self, table: TableSpec | Table | str) -> Table:
        """The table, recorded as read. One that was taken from another game is used as it is."""
        if (is_named := type(table) in (TableSpec, str)) and table in self._found:
            found = self._found[table]
        elif isinstance(table, Table) and not table.id.startswith(f"{self.game.name}."):
            found = table
        else:
            found = self._table(table.name if isinstance(table, TableSpec | Table) else table)
            if is_named:
                self._found[table] = found
        record_all(found._reads)
        return found

    @cached_property
    def _found(self) -> dict[object, Table]:
        return {}

    def _table(self, name: str) -> Table:
        if name not in self.game.contents.tables:
            name = self._match("table", name, self.game.contents.tables)
        return self.changes.tables.get(name) or self.game.table(name)

    def setting(self, name: str) -> Any:
        """The setting's value, recorded as read."""
        name = self._setting_name(name)
        declared = self.game.contents.settings[name]
        stands_in = declared.provenance is Provenance.STAND_IN and name not in self.changes.settings
        record(Read("setting", f"{self.game.name}.{name}", stands_in))
        return self.changes.settings.get(name, declared.default)

    def _setting_name(self, name: str) -> str:
        declared = self.game.contents.settings
        return name if name in declared else self._match("setting", name, declared)

    def _match(self, what: str, name: object, known: Iterable[str]) -> str:
        if self.game is NO_GAME:
            raise RuleError(
                f"This rule belongs to no game, so it cannot find the {what} {name!r} by name. Add it to "
                "one with .variant(name, rules=[...]), or pass a rule or table itself, such as ogre.attack."
            )
        return match(f"{what} of {self.game.name}:", str(name).removeprefix(f"{self.game.name}."), known)

    def resolve(self, rule: Rule[..., Any] | str, caller: Definition) -> tuple["Ruleset", Definition]:
        """Which rule `caller` gets when it runs `rule` here, and in which ruleset."""
        if isinstance(rule, str):
            name = rule if rule in self.rules else self._match("rule", rule, self.rules)
            original = self.game.contents.rules.get(name) if name == caller.name else None
            return self, original or self.rules[name].definition
        if not isinstance(rule, Rule):
            raise InputError(f"play.run needs a rule or its name, not {rule!r}. Is @wb.rule missing?")
        definition = rule.definition
        if self.game.contents.rules.get(definition.name) is not definition:
            home = rule.ruleset.game
            if home is not NO_GAME and home is not self.game:
                return rule.ruleset, definition
        if definition.name == caller.name:
            return self, definition
        return self, self.changes.rules.get(definition.name, definition)

    def variant(
        self,
        name: str,
        *,
        settings: Mapping[str, Any] | None = None,
        tables: Mapping[str, Any] | None = None,
        add_rows: Mapping[str, Any] | None = None,
        rules: Iterable[Rule[..., Any]] = (),
    ) -> "Ruleset":
        """A new ruleset with other settings, cells or whole tables, and rules replaced or added.

        `add_rows` gives a table more rows, from a user's file or a DataFrame, before `tables` is applied.
        """
        if not isinstance(name, str) or not name.strip():
            raise InputError(f"A variant needs a name, such as 'Deadlier', not {name!r}.")
        new_settings, new_tables = dict(self.changes.settings), dict(self.changes.tables)
        for key, value in _items(settings, "settings"):
            declared = self.game.contents.settings[self._setting_name(key)]
            new_settings[declared.name] = declared.kind.read(value, f"the setting {declared.name}")
        for what, changes, apply in (("add_rows", add_rows, with_added_rows), ("tables", tables, edited)):
            for key, change in _items(changes, what):
                book = self.game.table(self._table(key).name)
                new_tables[book.name] = apply(book, new_tables.get(book.name, book), change)
        new_rules = dict(self.changes.rules)
        for each in self._checked_rules(rules):
            new_rules[each.name] = fitted(each.definition, self.game.contents.rules.get(each.name))
        variant = Ruleset(self.game, name, Changes(new_settings, new_tables, new_rules))
        check_cells(self, variant)
        return variant

    def _checked_rules(self, rules: Any) -> list[Rule[..., Any]]:
        listed = list(rules) if isinstance(rules, Iterable) else [rules]
        for each in listed:
            if not isinstance(each, Rule):
                raise InputError(
                    f"rules must be a list of functions marked with @wb.rule; {each!r} is not one."
                )
            if each.name in self.game.contents.tables:
                raise InputError(f"{each.name} is a table of {self.game.name}; change it with tables=...")
        return listed

    def save(self, path: PathLike) -> Path:
        """Write the changed settings and tables to a house-rule file."""
        from workbench.files.house_rule_files import save_variant

        return save_variant(self, path)

    def ready_variant(self, name: str) -> "Ruleset":
        """A variant of the book that ships with this game, such as another edition."""
        from workbench.files.house_rule_files import load_variant

        files = self.game.ready_variants
        path = files[match(f"ready variant of {self.game.name}:", name, files)]
        if self.is_variant:
            raise InputError(
                f"A ready variant starts from the book, and would drop the changes of {self.name!r}. "
                "Open it first, and add yours with .variant(name, ...)."
            )
        return load_variant(path, lambda _: self)

    def topic_of(self, name: str) -> str:
        added = self.changes.rules.get(name)
        return self.game.contents.topics.get(name) or (added and added.topic) or "house rules"

    def entries(self) -> list[dict[str, str]]:
        """The rows of the catalogue, as dicts."""
        return entries_of(self)

    def catalogue(self) -> "pd.DataFrame":
        """Every rule and table: id, topic, summary, source, provenance and kind."""
        import pandas as pd

        return pd.DataFrame(self.entries())

    def readings(self) -> "pd.DataFrame":
        """Every setting: its value here, its default, what else it may be, and what it decides."""
        import pandas as pd

        return pd.DataFrame(readings_of(self), columns=READING_COLUMNS)

    @cached_property
    def _content(self) -> _Content:
        return _Content(self.game, self.changes)

    @cached_property
    def cache(self) -> Cache[Solved]:
        return cache_for(self._content)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Ruleset) and (self.name, self._content) == (other.name, other._content)

    def __hash__(self) -> int:
        return hash(self._content)

    def __reduce__(self) -> tuple[Any, ...]:
        return (
            (Ruleset, (self.game, self.name, self.changes))
            if self.is_variant
            else (by_the_book, (self.game,))
        )

    def __repr__(self) -> str:
        return display.as_text(self)


def _items(given: Any, what: str) -> list[tuple[str, Any]]:
    if given is not None and not isinstance(given, Mapping):
        raise InputError(f"{what} must be a dict by name, not {type(given).__name__}.")
    return [(str(name), value) for name, value in (given or {}).items()]


_books: dict[Game, Ruleset] = {}


def by_the_book(game: Game) -> Ruleset:
    return _books.get(game) or _books.setdefault(game, Ruleset(game))


def home_of(definition: Definition) -> Ruleset:
    """The ruleset in which a rule runs when it was taken from none."""
    return by_the_book(game_in(".".join(definition.module.split(".")[:3])) if definition.shipped else NO_GAME)
