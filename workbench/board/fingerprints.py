"""Which facts a rule names. Its answer turns on those alone, so they can stand for it in a cache."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any

from workbench.board.binding import Fact, facts_of
from workbench.board.board import Board
from workbench.board.facts import Facts
from workbench.engine.writing.compound_kinds import Many, Maybe, Parameter, Record
from workbench.engine.writing.kinds import Kind

# Each fact that is named, with those of its own facts that are.
Named = dict[str, "Named"]


def named_facts(inputs: Mapping[str, Parameter], source: type[Facts], board: Board) -> Named:
    named: Named = {}
    for name, parameter in inputs.items():
        _add(named, name, parameter.kind, source, board)
    return named


def _add(named: Named, name: str, kind: Kind, source: type[Facts], board: Board) -> None:
    known = facts_of(source, board)
    if name not in known:
        for prefix, fact in known.items():
            if fact.holds and not fact.is_tuple and name.startswith(f"{prefix}_"):
                _add(named.setdefault(prefix, {}), name.removeprefix(f"{prefix}_"), kind, fact.holds, board)
                break
        return
    branch = named.setdefault(name, {})
    if holds := known[name].holds:
        kind = kind.inner if isinstance(kind, Maybe) else kind
        kind = kind.item if isinstance(kind, Many) else kind
        fields = {key: field.kind for key, field in kind.fields.items()} if isinstance(kind, Record) else {}
        for key, field_kind in (fields or {"kind": kind}).items():
            _add(branch, key, field_kind, holds, board)


def merged(first: Named, second: Named) -> Named:
    return {name: merged(first.get(name, {}), second.get(name, {})) for name in {**first, **second}}


def fingerprint(named: Named, source: type[Facts], board: Board) -> Callable[[Facts], Hashable]:
    """A function that gives the values of the named facts."""
    known = facts_of(source, board)
    readers = [_reader(known[name], branch, board) for name, branch in named.items()]
    return lambda facts: tuple([read(facts) for read in readers])


def _reader(fact: Fact, named: Named, board: Board) -> Callable[[Facts], Hashable]:
    if fact.holds is None:
        return fact.read
    # A fact that holds facts gives them, or a tuple of them, or None.
    read: Callable[[Facts], Any] = fact.read
    inner = fingerprint(named, fact.holds, board)
    if fact.is_tuple:
        return lambda facts: tuple(map(inner, read(facts)))
    return lambda facts: (held := read(facts)) and inner(held)
