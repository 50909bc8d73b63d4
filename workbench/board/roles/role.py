"""What all roles share."""

import typing
from collections.abc import Iterator
from types import UnionType
from typing import Annotated, Any, Literal, NamedTuple, get_args, get_origin

from workbench.board.facts import Facts
from workbench.engine import Rule
from workbench.engine.errors import RuleError
from workbench.engine.ruleset.tables import TableSpec

# The engine cannot know a user's outcome type, so each role checks what its rules give.
AnyRule = Rule[..., Any]

_HOW_MADE: dict[object, str] = {
    Rule: "a function marked with @wb.rule",
    TableSpec: "a table made by wb.table",
    type: "a class",
    str: "text",
    int: "a whole number",
    bool: "True or False",
}


class Duty(NamedTuple):
    """One rule that a role names, the class of facts from which it is fed, and the type that it must give."""

    name: str
    rule: AnyRule
    facts: type[Facts]
    gives: object


class Declaration:
    """A frozen dataclass that a game's author fills in. It refuses a field of the wrong type."""

    def __post_init__(self) -> None:
        for name, hint in typing.get_type_hints(type(self)).items():
            if not fits(value := getattr(self, name), hint):
                given = f"the rule {value.name}" if isinstance(value, Rule) else f"{value!r:.40}"
                raise RuleError(
                    f"{type(self).__name__}({name}=...) needs {type_in_words(hint)}, not {given}."
                )


class Role(Declaration):
    """A field annotated as in `Annotated[Rule, StepFacts]` names a rule."""

    def duties(self) -> Iterator[Duty]:
        for name, hint in typing.get_type_hints(type(self), include_extras=True).items():
            value = getattr(self, name)
            for part in value if isinstance(value, tuple) else (value,):
                if isinstance(part, Role):
                    yield from part.duties()
                elif isinstance(part, Rule) and get_origin(hint) is Annotated:
                    yield Duty(name, part, hint.__metadata__[0], _outcome_type(hint.__origin__))


def _outcome_type(hint: object) -> object:
    return get_args(hint)[-1] if get_origin(hint) is Rule else _outcome_type(get_args(hint)[0])


def fits(value: object, hint: object) -> bool:
    origin, parts = get_origin(hint) or hint, get_args(hint)
    if origin in (typing.Union, UnionType):
        return any(fits(value, part) for part in parts)
    if origin is Literal:
        return value in parts
    if origin is tuple and parts[-1] is ...:
        return isinstance(value, tuple) and all(fits(item, parts[0]) for item in value)
    if origin is Any or not isinstance(origin, type):
        return True
    if getattr(origin, "_is_protocol", False):
        return callable(value)
    return isinstance(value, (int, float) if origin is float else origin)


def type_in_words(hint: object) -> str:
    origin, parts = get_origin(hint) or hint, get_args(hint)
    if origin in (typing.Union, UnionType):
        return " or ".join(type_in_words(part) for part in parts if part is not type(None))
    if origin is Literal:
        return f"one of {', '.join(map(repr, parts))}"
    if origin is tuple:
        return f"a tuple, each item {type_in_words(parts[0])}" if parts[-1] is ... else "a pair"
    return _HOW_MADE.get(origin) or f"a {getattr(origin, '__name__', origin)}"
