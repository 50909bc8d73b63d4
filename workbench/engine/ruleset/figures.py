"""The figures in a rule's text, which it takes from the ruleset at hand."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from workbench.engine.errors import UnknownNameError
from workbench.engine.names import match
from workbench.engine.solving.provenance import Provenance
from workbench.engine.wording import counted, describe, signed
from workbench.engine.writing.kinds import Choice

if TYPE_CHECKING:
    from workbench.engine.ruleset.rulesets import Ruleset

_FIELD = re.compile(r"\{(\w+)(?:\[([^\]]+)\]\[([^\]]+)\])?(?::([^{}]*))?\}")


class Figure(NamedTuple):
    """A setting, or with `row` and `column` a table's cell, as a text gives it."""

    words: str
    name: str
    row: str = ""
    column: str = ""
    stand_in: bool = False


def with_figures(text: str, rules: "Ruleset") -> str:
    return "".join(part if isinstance(part, str) else part.words for part in parts_of(text, rules))


def parts_of(text: str, rules: "Ruleset") -> Iterator[str | Figure]:
    """Plain text and figures in turn. Braces that name no setting or table are plain text."""
    contents, end = rules.game.contents, 0
    for field in _FIELD.finditer(text):
        name, row, column, form = (" ".join((group or "").split()) for group in field.groups())
        if name in (contents.tables if row else contents.settings):
            yield text[end : field.start()]
            yield _cell(rules, name, row, column, form) if row else _setting(rules, name, form)
            end = field.end()
    yield text[end:]


def _setting(rules: "Ruleset", name: str, form: str) -> Figure:
    declared, changed = rules.game.contents.settings[name], rules.changes.settings
    readings = declared.kind.options if isinstance(declared.kind, Choice) else ()
    stand_in = declared.provenance is Provenance.STAND_IN and name not in changed
    return Figure(_worded(changed.get(name, declared.default), form, readings), name, stand_in=stand_in)


def _cell(rules: "Ruleset", name: str, row: str, column: str, form: str) -> Figure:
    table = rules.changes.tables.get(name) or rules.game.table(name)
    try:
        found, column = table.row(row), match("column", column, table.columns)
    except UnknownNameError:  # A house rule may have taken the row away.
        return Figure("(not in the table)", name, row, column)
    return Figure(_worded(found.cells[column], form), name, str(found), column, column in found.stand_ins)


def _worded(value: object, form: str, readings: tuple[object, ...] = ()) -> str:
    """`form` is "+" for a sign, or words divided by "|": for each reading, on and off, or one and many."""
    words = [word.strip() for word in form.split("|")]
    if isinstance(value, bool):
        readings = (True, False)
    if form and len(words) == len(readings):
        return words[readings.index(value)]
    if form and isinstance(value, int | Fraction):
        return signed(value) if form == "+" else counted(value, *words[:2])
    return describe(value)
