"""Whatever a user can change reaches a rule."""

from pathlib import Path

import pytest

import workbench as wb
from workbench.analysis.compare.dependencies import Part, uses
from workbench.board.finding import board_of
from workbench.board.fingerprints import named_facts
from workbench.board.traits import declared_traits

HARBOUR_RAID = Path(__file__).parents[2] / "notebooks" / "harbour_raid"


@pytest.fixture(params=[*wb.GAMES, "harbour_raid"])
def rules(request):
    return wb.ruleset(request.param) if request.param in wb.GAMES else wb.load_game(HARBOUR_RAID)


def test_every_setting_and_table_is_read_by_a_rule(rules):
    contents = rules.game.contents
    used = set().union(*(uses(rules, name) for name in rules.rules))
    declared = [Part("setting", name) for name in contents.settings] + [
        Part("table", name) for name in contents.tables
    ]
    assert [part.name for part in declared if part not in used] == []


def names_in(named):
    return {name for fact, inner in named.items() for name in (fact, *names_in(inner))}


def test_every_trait_and_option_is_a_fact_that_a_rule_of_the_board_names(rules):
    board = board_of(rules.game)
    named = set().union(
        *(names_in(named_facts(duty.rule.inputs, duty.facts, board)) for duty in board.duties())
    )
    # A measure hands a trait on to the rules that name the measure.
    named |= {
        text for measure in board.measures if measure.__name__ in named for text in texts_in(measure.__code__)
    }
    records = [board.traits, *(kind.options for kind in board.markers), board.mines.options]
    assert [name for record in records for name in declared_traits(record) if name not in named] == []


def texts_in(code):
    for constant in code.co_consts:
        yield from texts_in(constant) if isinstance(constant, type(code)) else [constant]
