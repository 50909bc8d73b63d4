"""A unit's traits and state, declared once as the fields of a frozen record."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, is_dataclass
from functools import cache
from typing import NamedTuple, get_type_hints

from workbench.board.effects import TraitValue
from workbench.engine import Row, Ruleset
from workbench.engine.errors import RuleError
from workbench.engine.writing.compound_kinds import Parameter
from workbench.engine.writing.inputs import fields_of_record
from workbench.engine.writing.kinds import plain


@dataclass(frozen=True)
class OnlyFor:
    """Marks a trait that only some kinds of unit have, as in `Annotated[int, OnlyFor(is_squad)]`."""

    applies: Callable[[Row], object]


@dataclass(frozen=True)
class Usually:
    """Marks a trait whose default follows from the unit's row, such as the Armor on its card."""

    default: Callable[[Row], object]


@dataclass(frozen=True)
class NoTraits:
    pass


class DeclaredTrait(NamedTuple):
    parameter: Parameter
    only_for: OnlyFor | None
    usually: Usually | None

    def applies_to(self, kind: Row) -> bool:
        return self.only_for is None or bool(self.only_for.applies(kind))

    def value(self, kind: Row, given: Mapping[str, TraitValue], owner: str, rules: Ruleset) -> TraitValue:
        """As a plain value. A kind that lacks the trait has the record's default."""
        name, value = self.parameter.name, self.parameter.default
        if self.applies_to(kind):
            value = given[name] if name in given else self.usually.default(kind) if self.usually else value
        checked: TraitValue = plain(self.parameter.kind.read(value, f"The trait {name!r} of {owner}", rules))
        return checked


@cache
def declared_traits(record: type) -> dict[str, DeclaredTrait]:
    if not (is_dataclass(record) or issubclass(record, tuple)):
        raise RuleError(f"Mark the class {record.__name__} with @dataclass(frozen=True).")
    hints, traits = get_type_hints(record, include_extras=True), {}
    for name, parameter in fields_of_record(record).items():
        if parameter.required:
            raise RuleError(f"The trait {name!r} of {record.__name__} needs a default.")
        marks = getattr(hints[name], "__metadata__", ())
        only_for = next((mark for mark in marks if isinstance(mark, OnlyFor)), None)
        usually = next((mark for mark in marks if isinstance(mark, Usually)), None)
        traits[name] = DeclaredTrait(parameter, only_for, usually)
    return traits
