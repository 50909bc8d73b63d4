"""Replacing any rule that an answer cites changes that answer. `test_blast` has the templates' case."""

import dataclasses
import functools
from contextlib import closing, suppress
from enum import Enum
from fractions import Fraction

import pytest

import workbench as wb
from tests.board.test_mines import GAMES, rules_of
from workbench.games.ogre.forewarning import Alert, Hidden
from workbench.panels import CrtChart, DetectionCalculator, MinefieldBuilder

# Where an outcome is a name, or only its refusal matters.
FIXED = {
    "odds_column": "1-2",
    "dense_between": "thick_woods",
    "sight_line_reading": wb.LineRules(eye=-1),
    "vulcan_warning": Alert(1, Hidden.MINE),
    "shove": None,
}
SET_UPS = {
    (MinefieldBuilder, "ogre"): {"unit": "Mark III"},
    (DetectionCalculator, "epic_ogre"): {"shading": "nothing"},
}


def altered(value, way):
    """Another value of the same type, in one of two ways."""
    if isinstance(value, bool):
        return bool(way)
    if isinstance(value, Enum):
        others = [member for member in type(value) if member is not value]
        return others[-way]
    if isinstance(value, int | float | Fraction):
        return value + 3 if way else value * 0 if value else value + 1
    if isinstance(value, wb.Length):
        return value * (3 if way else Fraction(1, 3))
    if dataclasses.is_dataclass(value):
        fields = (field.name for field in dataclasses.fields(value))
        return dataclasses.replace(value, **{name: altered(getattr(value, name), way) for name in fields})
    if hasattr(value, "_make"):
        return value._make(altered(part, way) for part in value)
    return value[1:] if isinstance(value, tuple) else value


def with_altered_outcomes(rules, name, way):
    original = rules[name].definition.function

    @functools.wraps(original)
    def house_rule(play, *inputs, **named):
        if name in FIXED:
            play.require(FIXED[name] is not None, "It is not allowed.")
            return FIXED[name]
        return altered(original(play, *inputs, **named), way)

    house_rule.__module__ = __name__
    return rules.variant("Altered", rules=[wb.rule(house_rule)])


def shown(panel, rules):
    """A crossing also says what is left on the table, which only a playtest shows."""
    with suppress(wb.WorkbenchError):
        panel.rules = rules
        ways = panel._attempt.ways if isinstance(panel, MinefieldBuilder) else ()
        left = [dict(way.question.odds()) for way in ways if way.question]
        shaded = panel.shaded.tolist() if isinstance(panel, DetectionCalculator) else []
        return panel.answer, panel.result.chance.tolist(), panel._below.value, left, shaded


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("kind", [CrtChart, DetectionCalculator, MinefieldBuilder])
def test_altering_a_cited_rule_alters_the_answer(kind, game):
    book = rules_of(game)
    with closing(kind(book, **SET_UPS.get((kind, game), {}))) as panel:
        cited = sorted(read.name for read in panel._reads if read.kind == "rule" and read.name in book.rules)
        assert cited
        unaltered = shown(panel, book.variant("Altered"))
        unmoved = [
            name
            for name in cited
            if all(shown(panel, with_altered_outcomes(book, name, way)) == unaltered for way in (1, 0))
        ]
    assert unmoved == []
