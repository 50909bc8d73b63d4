"""A situation, a rule and its figures, in a player's words."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import groupby
from typing import Any

from workbench.engine import Length, Rule, Table
from workbench.engine.names import in_words, spaced
from workbench.engine.ruleset.tables import Row
from workbench.engine.wording import Chance, chance_in_words, describe, fields_of, percent
from workbench.engine.writing.compound_kinds import Many, Maybe, Parameter, Record
from workbench.engine.writing.kinds import Amount, Kind

FINEST_FRACTION = 216
PURPOSE = re.compile(r"^((Whether|What|How) [^.:;?]*\.|[^.?]*\?)( |$)")
LONGEST_CELL, FEW_CELLS = 30, 4


def sentence(text: str) -> str:
    text = text[:1].upper() + text[1:]
    return text if text.endswith((".", "?")) else f"{text}."


def is_countable(chance: Chance) -> bool:
    """Whether a player could reach the fraction by counting dice."""
    return Fraction(chance).denominator <= FINEST_FRACTION


def chance_said(chance: Chance) -> str:
    return chance_in_words(chance) if is_countable(chance) else percent(chance)


def said(value: Any) -> str:
    if isinstance(value, tuple) and not fields_of(value):
        return ", ".join(map(said, value)) or "none"
    return spaced(value.name if isinstance(value, Row) else describe(value))


def facts_of(parameters: Iterable[Parameter], values: Mapping[str, Any]) -> list[str]:
    """Such as "Range: 4 MU" and "Moving". What is off, nil or not given goes unsaid, if it usually is."""
    facts = []
    for each in parameters:
        value = values[each.name]
        is_nothing = value is None or value == () or said(value) in ("0", "no", "none")
        if value is True:
            facts.append(each.label)
        elif not is_nothing or (each.required and value is not None) or _is_something(each):
            facts.append(f"{each.label}: {with_unit(each.kind, value, each.label)}")
    return facts


def _is_something(parameter: Parameter) -> bool:
    return not parameter.required and said(parameter.default) not in ("0", "no", "none")


def with_unit(kind: Kind, value: Any, label: str = "") -> str:
    if isinstance(kind, Maybe) and value is not None:
        return with_unit(kind.inner, value, label)
    if isinstance(kind, Many) and value:
        return ", ".join(with_unit(kind.item, each, label) for each in value)
    if isinstance(kind, Record) and value is not None:
        return f"({'; '.join(facts_of(kind.fields.values(), fields_of(value))) or 'nothing special'})"
    unit = kind.unit if isinstance(kind, Amount) and not isinstance(value, Length) else ""
    return f"{said(value)} {'' if unit in label else unit}".rstrip()


def stated(parameters: Iterable[Parameter], values: Mapping[str, Any]) -> str:
    return "; ".join(facts_of(parameters, values))


def stated_by_group(parameters: Iterable[Parameter], values: Mapping[str, Any]) -> list[str]:
    groups = groupby(sorted(parameters, key=lambda each: each.group), lambda each: each.group)
    facts = ((group.removeprefix("More").lstrip(": "), stated(members, values)) for group, members in groups)
    return [sentence(f"{group} – {text}" if group else text) for group, text in facts if text]


def explained(rule: Rule[..., Any]) -> str:
    return f"{rule.definition.title}. {' '.join(rule.explanation.split())}".strip()


def substance(rules: Iterable[Rule[..., Any]]) -> Iterator[str]:
    """The rules' texts, less any opening that only says what a rule is for, and so less some rules."""
    for rule in rules:
        if text := PURPOSE.sub("", " ".join(rule.explanation.split())):
            yield f"{rule.definition.title}. {text}"


def row_figures(values: Iterable[Any]) -> tuple[str, ...]:
    """A line for each row of a table, such as a unit or a weapon, that these inputs name."""
    return tuple(map(row_in_words, dict.fromkeys(rows_among(values))))


def rows_among(values: Iterable[Any]) -> Iterator[Row]:
    for value in values:
        if isinstance(value, Row):
            yield value
        elif isinstance(value, tuple) or fields_of(value):
            yield from rows_among(fields_of(value).values() or value)


def row_in_words(row: Row) -> str:
    """A long row leaves out its noughts and its remarks."""
    cells = {
        name: said(cell)
        for name, cell in row.cells.items()
        if cell is not False and cell not in (None, "", ())
    }
    if len(cells) > FEW_CELLS:
        cells = {name: cell for name, cell in cells.items() if cell != "0" and len(cell) <= LONGEST_CELL}
    figures = (spaced(name) + f" {cell}" * (row.cells[name] is not True) for name, cell in cells.items())
    return sentence(f"{in_words(row.name)}: {', '.join(figures) or 'nothing'}")


def table_in_words(table: Table) -> list[str]:
    """One that is read with a die goes by its columns, and any other by its rows."""
    names = [row.name for row in table]
    if not all(type(name) is int for name in names) or names != list(range(names[0], names[0] + len(names))):
        return [f"{table.summary} {' '.join(map(row_in_words, table))}"]
    columns = (
        f"{in_words(column)}: {runs(list(map(str, names)), (said(row.cells[column]) for row in table))}."
        for column in table.columns
    )
    return [table.summary, *columns]


def listed(chances: Iterable[tuple[str, Chance]]) -> str:
    return sentence("; ".join(f"{name}: {chance_said(chance)}" for name, chance in chances))


def runs(labels: Sequence[str], results: Iterable[object]) -> str:
    """Such as "1 to 3 → miss; 4 → hit"."""
    parts = []
    for result, run in groupby(zip(labels, results, strict=True), lambda pair: pair[1]):
        first, *rest = (label for label, _ in run)
        parts.append(f"{first}{f' to {rest[-1]}' if rest else ''} → {result}")
    return "; ".join(parts)
