"""What all roles share."""

import typing
from collections.abc import Iterator
from typing import Any, NamedTuple

from workbench.board.facts import Facts
from workbench.engine import Rule
from workbench.engine.errors import RuleError

# The engine cannot know a user's outcome type, so each role checks what its rules give.
AnyRule = Rule[..., Any]


class Duty(NamedTuple):
    """One rule that a role names, and the class of facts from which it is fed."""

    name: str
    rule: AnyRule
    facts: type[Facts]


class Role:
    """A frozen dataclass. A field annotated as in `Annotated[Rule, StepFacts]` names a rule."""

    def duties(self) -> Iterator[Duty]:
        for name, hint in typing.get_type_hints(type(self), include_extras=True).items():
            value = getattr(self, name)
            for mark in getattr(hint, "__metadata__", ()) if value is not None else ():
                for rule in value if isinstance(value, tuple) else (value,):
                    if not isinstance(rule, Rule):
                        place = f"{type(self).__name__}({name}=...)"
                        raise RuleError(f"{place} needs a function marked with @wb.rule, not {rule!r}.")
                    yield Duty(name, rule, mark)
            for part in value if isinstance(value, tuple) else (value,):
                if isinstance(part, Role):
                    yield from part.duties()
