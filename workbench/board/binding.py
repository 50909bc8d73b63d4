"""Handing a rule the facts that it names, as a test is handed its fixtures.

An input takes the fact of its own name, and `target_moved` takes the fact `moved` of the fact `target`.
A unit, a marker or a stretch of ground comes as its kind, or as a record whose fields name its own facts.
Every other input is a control.
"""

import difflib
import math
import typing
from collections.abc import Callable, Hashable, Mapping
from functools import cached_property, lru_cache, partial
from operator import attrgetter, methodcaller
from typing import TYPE_CHECKING, NamedTuple, ParamSpec, TypeVar

from workbench.board.facts import Facts, LineFacts, MarkerFacts, UnitFacts
from workbench.board.questions import settled
from workbench.board.roles.mines import MineFacts
from workbench.board.roles.role import AnyRule
from workbench.board.roles.sight import LineMeasure
from workbench.board.traits import declared_traits
from workbench.engine import Length
from workbench.engine.errors import RuleError
from workbench.engine.names import unknown
from workbench.engine.writing.compound_kinds import Many, Maybe, Parameter, Record
from workbench.engine.writing.kinds import Amount, Kind

if TYPE_CHECKING:
    from workbench.board.board import Board

Reader = Callable[[Facts], Hashable]
P = ParamSpec("P")
T = TypeVar("T")

# A control whose name is this like a fact's is taken for a slip of the keys, unless it is given a group.
_TOO_ALIKE = 0.87


class Fact(NamedTuple):
    """`holds` is the class of a fact that has facts of its own, or of each item of such a tuple."""

    read: Reader
    holds: type[Facts] | None = None
    is_tuple: bool = False


class Binding(NamedTuple):
    """Where each of a rule's inputs comes from."""

    facts: Mapping[str, Reader]
    controls: Mapping[str, Parameter]


def cached(function: Callable[P, T]) -> Callable[P, T]:
    """An `lru_cache` that keeps the function's signature, since mypy cannot see that a class is hashable."""
    return typing.cast(Callable[P, T], lru_cache(maxsize=1024)(function))


@cached
def facts_of(source: type[Facts], board: "Board") -> dict[str, Fact]:
    """Everything that can be asked of one class of facts in this game."""
    hints: dict[str, object] = {}
    for base in reversed(source.__mro__):
        hints |= vars(base).get("__annotations__", {})
        for name, member in vars(base).items():
            if isinstance(member, property | cached_property):
                getter = member.fget if isinstance(member, property) else member.func
                hints[name] = getter.__annotations__["return"]
    facts = {name: _fact(attrgetter(name), hint, source) for name, hint in hints.items() if name[0] != "_"}
    records = [board.traits] if issubclass(source, UnitFacts) else []
    records += [kind.options for kind in board.markers] if issubclass(source, MarkerFacts) else []
    records += [board.mines.options] if board.mines and issubclass(source, MineFacts) else []
    facts |= {
        name: Fact(methodcaller("trait", name)) for record in records for name in declared_traits(record)
    }
    for measure in board.measures:
        subject, *_, gives = typing.get_type_hints(measure).values()
        if issubclass(source, subject):
            facts[measure.__name__] = _fact(_once(measure), gives, source)
    if sight := board.sight:
        for rule in sight.rules_as_facts(source):
            facts[rule.name] = Fact(partial(_kept, rule.name, partial(_outcome, rule)))
        for along_line in sight.measures if issubclass(source, LineFacts) else ():
            name = along_line.__name__
            facts[name] = Fact(partial(_kept, name, partial(_along_one_line, along_line)))
    return facts


def _kept(name: str, read: Reader, facts: Facts) -> Hashable:
    """As a cached property is kept, so that it can be given by keyword too."""
    known: dict[str, Hashable] = vars(facts)
    if name not in known:
        known[name] = read(facts)
    return known[name]


def _outcome(rule: AnyRule, facts: Facts) -> Hashable:
    outcome: Hashable = settled(facts._scene.ask(rule, facts))
    return outcome


def _along_one_line(measure: LineMeasure, facts: Facts) -> Hashable:
    figure: Hashable = typing.cast(LineFacts, facts)._sweep.measured(measure).item()
    return figure


def _fact(read: Reader, hint: object, owner: type[Facts]) -> Fact:
    is_tuple = typing.get_origin(hint) is tuple
    inner = typing.get_args(hint)[0] if is_tuple else hint
    # A class can name itself only in quotes.
    inner = next((base for base in owner.__mro__ if base.__name__ == inner), inner)
    return Fact(read, inner if isinstance(inner, type) and issubclass(inner, Facts) else None, is_tuple)


def _once(read: Reader) -> Reader:
    def remembered(facts: Facts) -> Hashable:
        if read not in facts._read:
            facts._read[read] = read(facts)
        return facts._read[read]

    return remembered


def bind(name: str, inputs: Mapping[str, Parameter], source: type[Facts], board: "Board") -> Binding:
    """Sort the inputs of the rule of this name into facts and controls."""
    readers, controls, known = {}, {}, facts_of(source, board)
    for key, parameter in inputs.items():
        if reader := _reader(key, parameter.kind, source, board, name):
            readers[key] = reader
        elif parameter.required or (
            not parameter.group and difflib.get_close_matches(key, known, cutoff=_TOO_ALIKE)
        ):
            nearest = unknown(f"fact for {name}:", key, known)
            raise RuleError(f"{nearest} To make it a control, give it a default and a name of its own.")
        else:
            controls[key] = parameter
    return Binding(readers, controls)


def _reader(name: str, kind: Kind, source: type[Facts], board: "Board", rule: str) -> Reader | None:
    known = facts_of(source, board)
    if name in known:
        return _shaped(known[name], kind, board, rule)
    for prefix, fact in known.items():
        if fact.holds and not fact.is_tuple and name.startswith(f"{prefix}_"):
            inner = _required_reader(name.removeprefix(f"{prefix}_"), kind, fact.holds, board, rule)
            return partial(_through, fact.read, inner)
    return None


def _required_reader(name: str, kind: Kind, source: type[Facts], board: "Board", rule: str) -> Reader:
    if reader := _reader(name, kind, source, board, rule):
        return reader
    raise RuleError(str(unknown(f"fact or trait for {rule}:", name, facts_of(source, board))))


def _through(outer: Callable[[Facts], typing.Any], inner: Reader, facts: Facts) -> Hashable:
    return inner(outer(facts))


def _shaped(fact: Fact, kind: Kind, board: "Board", rule: str) -> Reader:
    """The fact in the form that the input declares."""
    kind = kind.inner if isinstance(kind, Maybe) else kind
    if fact.holds is None:
        return _measured(fact.read, kind)
    if not fact.is_tuple:
        return partial(_through, fact.read, _summary(fact.holds, kind, board, rule))
    items: Callable[[Facts], typing.Any] = fact.read
    summary = item_reader(fact.holds, kind, board, rule)
    return lambda facts: tuple(map(summary, items(facts)))


def item_reader(source: type[Facts], kind: Kind, board: "Board", rule: str) -> Reader:
    """For each item of a tuple of facts."""
    kind = kind.inner if isinstance(kind, Maybe) else kind
    if not isinstance(kind, Many):
        raise RuleError(f"{rule} must take a list of {source.__name__} as a tuple[X, ...].")
    return _summary(source, kind.item, board, rule)


def _summary(source: type[Facts], kind: Kind, board: "Board", rule: str) -> Reader:
    if not isinstance(kind, Record):
        return _required_reader("kind", kind, source, board, rule)
    fields = [_required_reader(name, field.kind, source, board, rule) for name, field in kind.fields.items()]
    record = kind.holds
    return _once(lambda facts: record(*[read(facts) for read in fields]))


def _measured(read: Reader, kind: Kind) -> Reader:
    """A distance comes as a tabletop length if the rule wants one, and as an int by rounding up."""
    if not isinstance(kind, Amount) or kind.holds not in (int, Length):
        return read

    def converted(facts: Facts) -> Hashable:
        value = read(facts)
        if type(value) is not float:
            return value
        return math.ceil(round(value, 6)) if kind.holds is int else facts._scene.length(value)

    return converted
