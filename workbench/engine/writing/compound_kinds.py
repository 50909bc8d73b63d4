"""The kinds of input that are built from others, or looked up: rows, tuples, records and optional values."""

import random
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from workbench.engine.errors import InputError, RuleError
from workbench.engine.names import match, unknown
from workbench.engine.ruleset.tables import Row
from workbench.engine.solving.cache import Cache
from workbench.engine.wording import fields_of
from workbench.engine.writing.kinds import MOST_SAMPLES, Kind

if TYPE_CHECKING:
    from workbench.engine.ruleset.rulesets import Ruleset

REQUIRED: Any = ...
_records: Cache[Any] = Cache(20_000)


@dataclass(frozen=True)
class Parameter:
    """One input of a rule, or one field of a record."""

    name: str
    kind: Kind
    label: str
    help: str = ""
    default: Any = REQUIRED
    group: str = ""

    @property
    def required(self) -> bool:
        return self.default is REQUIRED


def bind(parameters: Mapping[str, Parameter], given: Mapping[str, Any], owner: str) -> dict[str, Any]:
    """A value for every parameter, in order, with defaults filled in."""
    if not given.keys() <= parameters.keys():
        raise unknown(
            f"input of {owner}:", next(name for name in given if name not in parameters), parameters
        )
    values = {name: given.get(name, parameter.default) for name, parameter in parameters.items()}
    if missing := [name for name, value in values.items() if value is REQUIRED]:
        wanted = "; ".join(f"{name} ({parameters[name].kind.allowed})" for name in missing)
        raise InputError(f"{owner} needs {wanted}.")
    return values


@dataclass(frozen=True)
class RowOf(Kind):
    """A row of any of these tables, by name, from the ruleset at hand."""

    tables: tuple[str, ...]

    @property
    def allowed(self) -> str:
        return f"the name of a row of the table {' or '.join(self.tables)}"

    def convert(self, value: Any, name: str, rules: "Ruleset | None") -> Row:
        if rules is None:
            raise RuleError(f"{name} names a row, so it needs a ruleset.")
        if not isinstance(value, (Row, str, int)) or isinstance(value, bool):
            raise self.refusal(value, name)
        text = str(value.name if type(value) is Row else value)
        for table in self.tables:
            if found := rules.table(table)._by_name.get(text):
                return found
        row: Row = match(f"choice for {name}:", text, self.samples(rules))
        return row

    def samples(self, rules: "Ruleset") -> list[Any]:
        return [row for table in self.tables for row in rules.table(table)]


@dataclass(frozen=True)
class Maybe(Kind):
    """Another kind, or None."""

    inner: Kind

    @property
    def allowed(self) -> str:
        return f"{self.inner.allowed}, or none"

    def convert(self, value: Any, name: str, rules: "Ruleset | None") -> Any:
        if value is None or (isinstance(value, str) and value.lower() in ("", "none")):
            return None
        return self.inner.convert(value, name, rules)

    def check_range(self, value: Any, name: str) -> None:
        if value is not None:
            self.inner.check_range(value, name)

    def samples(self, rules: "Ruleset") -> list[Any]:
        return [None, *self.inner.samples(rules)]

    def is_several(self, value: Any) -> bool:
        return self.inner.is_several(value)


@dataclass(frozen=True)
class Many(Kind):
    """A tuple of values of one kind."""

    item: Kind
    fewest: int = 0
    most: int | None = None

    @property
    def allowed(self) -> str:
        if self.most is None:
            count = f"at least {self.fewest}" if self.fewest else "any number of"
        else:
            count = str(self.most) if self.fewest == self.most else f"{self.fewest} to {self.most}"
        return f"a list of {count} values, each {self.item.allowed}"

    def convert(self, value: Any, name: str, rules: "Ruleset | None") -> tuple[Any, ...]:
        if type(value) is not tuple and not super().is_several(value):
            raise self.refusal(value, name)
        return tuple([self.item.convert(each, f"each of {name}", rules) for each in value])

    def check_range(self, value: Any, name: str) -> None:
        if len(value) < self.fewest or (self.most is not None and len(value) > self.most):
            raise InputError(f"{name} must be {self.allowed}; it has {len(value)}.")
        for each in value:
            self.item.check_range(each, f"each of {name}")

    def samples(self, rules: "Ruleset") -> list[Any]:
        items, chooser = self.item.samples(rules), random.Random(0)
        longest = self.fewest + 3 if self.most is None else min(self.most, self.fewest + 3)
        lengths = [chooser.randint(self.fewest, longest) for _ in range(MOST_SAMPLES)]
        return list(dict.fromkeys(tuple(chooser.choices(items, k=length)) for length in sorted(lengths)))

    def is_several(self, value: Any) -> bool:
        def is_a_list(each: object) -> bool:
            if isinstance(self.item, Many):
                return self.item.is_several(each)
            return Kind.is_several(self, each) and not fields_of(each)

        return isinstance(value, list | tuple) and bool(value) and all(map(is_a_list, value))


@dataclass(frozen=True)
class Record(Kind):
    """A frozen dataclass or a named tuple; a dict of its fields will do."""

    holds: type
    fields: Mapping[str, Parameter]

    @property
    def allowed(self) -> str:
        return f"a dict with the keys {', '.join(self.fields)}"

    def convert(self, value: Any, name: str, rules: "Ruleset | None") -> Any:
        if type(value) is self.holds and rules is not None:
            # Rules pass one another the same few records over and over.
            try:
                key = (rules.cache, self.holds, value)
                return _records.recall(key, lambda: self._converted(value, name, rules))
            except TypeError:  # A list among its fields.
                pass
        return self._converted(value, name, rules)

    def _converted(self, value: Any, name: str, rules: "Ruleset | None") -> Any:
        given = value if isinstance(value, Mapping) else fields_of(value)
        if not given and not isinstance(value, Mapping):
            raise self.refusal(value, name)
        values = bind(self.fields, given, name).items()
        return self.holds(
            **{
                field: self.fields[field].kind.convert(each, f"{name}.{field}", rules)
                for field, each in values
            }
        )

    def check_range(self, value: Any, name: str) -> None:
        for field in self.fields.values():
            field.kind.check_range(getattr(value, field.name), f"{name}.{field.name}")

    def samples(self, rules: "Ruleset") -> list[Any]:
        chooser = random.Random(0)
        options = {name: field.kind.samples(rules) for name, field in self.fields.items()}
        drawn = ({name: chooser.choice(each) for name, each in options.items()} for _ in range(MOST_SAMPLES))
        return list(dict.fromkeys(self.holds(**values) for values in drawn))

    def is_several(self, value: Any) -> bool:
        return super().is_several(value) and not fields_of(value)
