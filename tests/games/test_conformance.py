"""What every rule, table and setting of every game must do."""

import pickle
import random
import tomllib
from pathlib import Path

import pytest

import workbench as wb
from workbench.engine.errors import IllegalError
from workbench.engine.writing.kinds import plain

RULESETS = [wb.ruleset(game) for game in wb.GAMES]
RULES = [rule for rules in RULESETS for rule in rules.rules.values()]
TABLES = [(rules, name) for rules in RULESETS for name in rules.game.contents.tables]
WORKED = [(rule, worked) for rule in RULES for worked in rule.definition.worked]
MERGED = tomllib.loads((Path(__file__).parents[1] / "merged_rules.toml").read_text())

each_rule = pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.id)


def assert_sound(rule, inputs, seeds):
    odds = rule.odds(**inputs)
    total = sum(odds.values()) + odds.leftover
    assert total == (1 if odds.exactness == "exact" else pytest.approx(1))
    assert all(chance > 0 for chance in odds.values())
    for seed in seeds if odds.leftover < 1e-6 else ():
        roll = rule.roll(**inputs, seed=seed)
        assert roll.outcome in odds
        assert rule.roll(**inputs, dice=roll.dice).outcome == roll.outcome
        assert set(roll.stand_ins) <= set(odds.stand_ins)
    return odds


@each_rule
def test_a_rule_explains_and_cites_itself(rule):
    assert rule.summary.endswith((".", "?"))
    assert rule.definition.source
    assert rule.provenance in ("supplement", "base game", "stand-in")
    assert set(rule.definition.example) <= set(rule.inputs)
    assert {name for name, each in rule.inputs.items() if each.required} <= set(rule.definition.example)
    assert pickle.loads(pickle.dumps(rule)) == rule


@each_rule
def test_its_example_has_odds_and_rolls(rule):
    odds = assert_sound(rule, rule.example, range(3))
    assert len(odds) > 0
    assert odds.source in repr(odds)
    assert "%" in odds._repr_html_()


@each_rule
def test_other_inputs_are_answered_or_refused_by_the_rules(rule):
    chooser = random.Random(rule.id)
    samples = {name: each.kind.samples(rule.ruleset) for name, each in rule.inputs.items()}
    for trial in range(6):
        changed = chooser.sample(sorted(samples), min(len(samples), 1 + trial))
        inputs = rule.example | {name: plain(chooser.choice(samples[name])) for name in changed}
        try:
            assert_sound(rule, inputs, [trial])
        except IllegalError as error:
            assert str(error).startswith(f"Not allowed by {rule.ruleset.game.name}.")


@each_rule
def test_its_panel_shows_its_odds(rule):
    panel = rule.panel()
    try:
        assert panel.result.equals(rule.odds(**rule.example).to_frame())
        assert panel.answer
    finally:
        panel.close()


@pytest.mark.parametrize(("rule", "worked"), WORKED, ids=[f"{r.id}: {w.title}" for r, w in WORKED])
def test_a_worked_example_replays(rule, worked):
    rules = rule.ruleset.variant("As in the example", settings=worked.settings)
    outcome = rules[rule].roll(**worked.inputs, dice=worked.dice).outcome
    if isinstance(worked.gives, dict):
        outcome = {field: getattr(outcome, field) for field in worked.gives}
    assert plain(outcome) == plain(worked.gives)


@pytest.mark.parametrize(("rules", "name"), TABLES, ids=[f"{r.game.name}.{name}" for r, name in TABLES])
def test_a_table_loads_and_can_be_passed_back(rules, name):
    table = rules[name]
    assert len(table) > 0
    assert table.summary
    assert table.spec.source
    assert rules.variant("Same", tables={name: table.to_frame()})[name].rows == table.rows


@pytest.mark.parametrize("rules", RULESETS, ids=wb.GAMES)
def test_every_setting_survives_a_house_rule_file(rules, tmp_path):
    settings = {name: each.kind.samples(rules)[-1] for name, each in rules.game.contents.settings.items()}
    variant = rules.variant("Everything", settings=settings)
    assert wb.load_variant(variant.save(tmp_path / "all.toml")) == variant


def test_merged_ids_lead_to_catalogued_ones():
    ids = {entry["id"] for rules in RULESETS for entry in rules.entries()}
    assert set(MERGED.values()) <= ids
    assert not set(MERGED) & ids
