"""What each rule uses, found from the names in its code, so that a branch seldom taken counts too."""

import inspect
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache, partial
from types import CodeType, FunctionType, ModuleType
from typing import Any, Literal, NamedTuple

from workbench.engine import Rule, Ruleset, Table
from workbench.engine.ruleset.tables import TableSpec
from workbench.engine.writing.compound_kinds import Many, Maybe, Record, RowOf
from workbench.engine.writing.definitions import Definition, is_in_a_game
from workbench.engine.writing.kinds import Kind
from workbench.engine.writing.settings import Setting


class Part(NamedTuple):
    """A rule, table or setting of a game."""

    kind: Literal["rule", "table", "setting"]
    name: str


def uses(rules: Ruleset, name: str) -> frozenset[Part]:
    """What a rule names itself, or through helpers that are not in the catalogue."""
    definition = rules.rules[name].definition
    if definition.shipped:
        return _uses_as_shipped(definition)
    # A replacement may run the rule that it replaces.
    original = rules.game.contents.rules.get(name)
    found = _Search(rules, definition).parts()
    return found | uses(Ruleset(rules.game), name) if original and Part("rule", name) in found else found


@lru_cache(maxsize=4096)
def _uses_as_shipped(definition: Definition) -> frozenset[Part]:
    return _Search(Rule(definition).ruleset, definition).parts()


def used_by(rules: Ruleset, part: Part) -> list[str]:
    return [name for name in rules.rules if Part("rule", name) != part and part in uses(rules, name)]


def depending_on(rules: Ruleset, parts: Iterable[Part]) -> dict[str, int]:
    """Every rule that any of these can reach, nearest first, with how many steps away it is."""
    direct = {name: uses(rules, name) for name in rules.rules}
    reached = set(parts)
    steps = {part.name: 0 for part in sorted(reached) if part.kind == "rule" and part.name in direct}
    for step in range(1, len(direct) + 1):
        further = [name for name, used in direct.items() if name not in steps and used & reached]
        if not further:
            break
        steps |= dict.fromkeys(further, step)
        reached |= {Part("rule", name) for name in further}
    return steps


def tables_of(kind: Kind) -> Iterator[str]:
    """The tables whose rows an input names."""
    if isinstance(kind, RowOf):
        yield from kind.tables
    elif isinstance(kind, Maybe | Many):
        yield from tables_of(kind.inner if isinstance(kind, Maybe) else kind.item)
    elif isinstance(kind, Record):
        for field in kind.fields.values():
            yield from tables_of(field.kind)


class _Search:
    def __init__(self, rules: Ruleset, definition: Definition) -> None:
        self._rules, self._definition = rules, definition
        self._found: set[Part] = set()
        self._seen: dict[int, object] = {}

    def parts(self) -> frozenset[Part]:
        self._visit_rule(self._definition)
        return frozenset(self._found)

    def _visit_rule(self, definition: Definition) -> None:
        for parameter in definition.inputs.values():
            self._found.update(Part("table", name) for name in tables_of(parameter.kind))
            if isinstance(parameter.kind, Record):
                self._visit(parameter.kind.holds)
        self._visit(definition.function)

    def _visit(self, value: Any) -> None:
        if id(value) in self._seen:
            return
        self._seen[id(value)] = value
        if isinstance(value, Rule):
            listed = self._rules.rules.get(value.name)
            if listed and (
                value.definition.shipped or listed.definition.function is value.definition.function
            ):
                self._found.add(Part("rule", value.name))
            else:
                self._visit_rule(value.definition)
        elif isinstance(value, TableSpec | Table | Setting):
            self._found.add(Part("setting" if isinstance(value, Setting) else "table", value.name))
        elif isinstance(value, FunctionType):
            self._visit_function(value)
        else:
            for inner in self._held_by(value):
                self._visit(inner)

    def _held_by(self, value: Any) -> Iterable[Any]:
        if isinstance(value, Mapping):
            return list(value.values())
        if isinstance(value, tuple | list | frozenset):
            return value
        if isinstance(value, partial):
            return value.func, *value.args, *value.keywords.values()
        if isinstance(value, property):
            return (value.fget,)
        if isinstance(value, type):
            return list(vars(value).values()) if self._is_ours(value) else ()
        return getattr(value, "__dict__", {}).values() if self._is_ours(type(value)) else ()

    def _is_ours(self, code: FunctionType | type) -> bool:
        module = code.__module__ or ""
        return is_in_a_game(module) or module == self._definition.module

    def _visit_function(self, function: FunctionType) -> None:
        if not self._is_ours(function):
            return
        names, texts = set[str](), set[str]()
        for code in _nested(function.__code__):
            names.update(code.co_names)
            texts.update(each for each in code.co_consts if isinstance(each, str))
        values = [function.__globals__[name] for name in names & function.__globals__.keys()]
        values += [*inspect.getclosurevars(function).nonlocals.values(), *(function.__defaults__ or ())]
        for value in values:
            if isinstance(value, ModuleType):
                self._visit(tuple(vars(value)[name] for name in names & vars(value).keys()))
            else:
                self._visit(value)
        if not self._definition.shipped:
            # A notebook's rule names things by text, or as attributes of a ruleset.
            self._found.update(self._named({text.rpartition(".")[2] for text in texts} | names))
        elif names & {"cell", "row", "table"}:
            tables = self._rules.game.contents.tables
            self._found.update(Part("table", text) for text in texts & tables.keys() if "_" in text)

    def _named(self, names: set[str]) -> Iterator[Part]:
        contents = self._rules.game.contents
        yield from (Part("rule", name) for name in names & self._rules.rules.keys())
        yield from (Part("table", name) for name in names & contents.tables.keys())
        yield from (Part("setting", name) for name in names & contents.settings.keys())


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _nested(inner)
