"""The file in which an owner of the rulebook enters the real figures, and what is flagged until then."""

import re
import tomllib

import pytest

import workbench as wb
from workbench.engine.paths import shipped

bf = wb.ruleset("battlefront")
RULEBOOK = shipped("notebooks") / "battlefront_rulebook.toml"
UNCOMMENTED = re.sub(r"(?m)^# ", "", RULEBOOK.read_text())
NEED_NO_BASE_TABLE = [
    *("foo_replacement", "casualty_accounting", "foo_casualty_accounting", "knocked_out_vehicle"),
    *("fire_checks", "fire_starts", "fire_roll", "fire_spread", "fire_occupants"),
    *(
        "burning_building",
        "fire_in_terrace",
        "shell_building",
        "building_collapse",
        "rubble_strip",
        "town_way",
    ),
    *(
        "cover_direct_fire",
        "cover_indirect_fire",
        "cover_close_combat",
        "grazing_template",
        "grazing_eligibility",
    ),
    *("sneak_legality", "sneak_spotting", "illumination", "leave_illumination", "manoeuvre_modifier"),
    *("night_command_range", "night_discipline", "moves_in_turn", "call_for_fire_modifier"),
    *("building_level", "building_movement", "building_close_combat"),
    *("spot_over_buildings", "spot_between_buildings", "demolition", "lay_minefield", "dd_tank"),
]


def example_odds(rules, name):
    return rules[name].odds(**rules[name].example)


@pytest.fixture(scope="module")
def owned(tmp_path_factory):
    path = tmp_path_factory.mktemp("rulebook") / "mine.toml"
    path.write_text(UNCOMMENTED)
    return wb.load_variant(path)


@pytest.mark.parametrize("name", NEED_NO_BASE_TABLE)
def test_a_rule_that_needs_no_base_table_is_not_flagged(name):
    assert not example_odds(bf, name).stand_ins


@pytest.mark.parametrize("name", ["fire_combat", "close_combat", "bog_down", "improve_position", "flares"])
def test_one_that_needs_one_is_flagged(name):
    assert example_odds(bf, name).stand_ins


def test_the_untouched_file_clears_no_flag():
    untouched = wb.load_variant(RULEBOOK)
    assert not untouched.changes.settings
    for name in bf.game.contents.tables:
        assert [row.stand_ins for row in untouched[name]] == [row.stand_ins for row in bf[name]]
    assert example_odds(untouched, "fire_combat").stand_ins


def test_it_names_every_stand_in_and_nothing_else():
    written, contents = tomllib.loads(UNCOMMENTED), bf.game.contents
    settings = {name for name, each in contents.settings.items() if each.provenance == "stand-in"}
    assert set(written["settings"]) == settings
    cells = {
        (name, str(row), column) for name in contents.tables for row in bf[name] for column in row.stand_ins
    }
    tables = written["tables"]
    assert {
        (name, row, column)
        for name in tables
        for row, cell in tables[name]["cells"].items()
        for column in cell
    } == cells


def test_its_figures_are_the_placeholders(owned):
    for name in bf.game.contents.tables:
        assert [row.cells for row in owned[name]] == [row.cells for row in bf[name]]
    assert all(owned.setting(name) == bf.setting(name) for name in bf.game.contents.settings)


@pytest.mark.parametrize("name", bf.rules)
def test_with_every_figure_entered_nothing_is_flagged(owned, name):
    assert not example_odds(owned, name).stand_ins
