"""What holds of the sight role in every game, a user's own included."""

from dataclasses import replace
from html import escape
from pathlib import Path

import pytest

import workbench as wb
from workbench.board import looks, marches
from workbench.board.scene import Scene
from workbench.board.shading import chances
from workbench.board.sweeps import Sweep
from workbench.engine.solving.provenance import watching
from workbench.engine.writing.rules import Rule
from workbench.panels import DetectionCalculator
from workbench.panels.detection_calculator.report import fact_html

HARBOUR_RAID = Path(__file__).parents[2] / "notebooks" / "harbour_raid"
ROUTES = {"ogre": "Vulcan warning", "stargrunt": "ambushed column"}


def rules_of(game):
    return wb.load_game(HARBOUR_RAID) if game == "harbour_raid" else wb.ruleset(game)


def asked(panel):
    """The looks behind the panel's rows."""
    scene, inputs = panel._scene(), panel.inputs
    observer = scene.field.unit(inputs["observer"])
    if "cells" in inputs:
        return [looks.search(scene, observer, tuple(inputs["cells"]))]
    target = scene.field.unit(inputs["target"])
    return [looks.look(scene, observer, target), looks.look(scene, target, observer)]


@pytest.mark.parametrize("game", [*wb.GAMES, "harbour_raid"])
def test_the_result_is_the_rule_called_with_the_facts_that_the_working_shows(game):
    panel = DetectionCalculator(rules_of(game))
    for look, exact in zip(asked(panel), panel.result["exact"], strict=True):
        rule, inputs = panel.rules[look.question.rule.name], dict(look.question.inputs)
        assert rule.name in {duty.rule.name for duty in panel._sight.duties()}
        for name, value in inputs.items():
            assert escape(rule.inputs[name].label) in panel._below.value
            assert fact_html(value) in panel._below.value
        assert rule.odds(**inputs).chance(bool) == exact


def test_a_march_is_its_rule_called_with_the_facts_that_the_working_shows():
    panel = DetectionCalculator("stargrunt", question="ambushed column")
    scene, inputs = panel._scene(), panel.inputs
    units = (scene.field.unit(inputs[end]) for end in ("observer", "target"))
    facts = dict(marches.advance(scene, *units, tuple(inputs["route"])).question.inputs)
    assert all(fact_html(value) in panel._below.value for value in facts.values())
    spotted = panel.rules.ambush_on_route.odds(**facts).marginal("how")["spotted"]
    assert panel.result["spotted_by_now"].iloc[-1] == float(spotted)


def refusing(rule):
    """A house rule with the same inputs, which allows nothing."""

    def function(play, **inputs):
        play.require(False, f"{rule.name} was replaced.")

    function.__doc__, function.__wrapped__ = "Nothing is allowed.", rule.definition.function
    return Rule(replace(rule.definition, function=function, provenance=wb.engine.Provenance.HOUSE_RULE))


@pytest.mark.parametrize(("game", "question"), ROUTES.items())
def test_a_route_runs_every_rule_that_it_cites(game, question):
    book = rules_of(game)
    panel = DetectionCalculator(book, question=question)
    cited = sorted(read.name for read in panel._reads if read.kind == "rule")
    assert cited
    for name in cited:
        with pytest.raises(wb.WorkbenchError, match=f"{name} was replaced"):
            panel.rules = book.variant("Refusing", rules=[refusing(book[name])])
        panel.rules = book


def test_a_users_game_shades_its_map_as_each_look_would_have_it():
    panel = DetectionCalculator(
        rules_of("harbour_raid"), night=True, target_lit=True, shading="where it would be seen"
    )
    scene = panel._scene()
    observer, target = (scene.field.unit(panel.inputs[end]) for end in ("observer", "target"))
    for cell, chance in panel.shaded[::3].items():
        assert chance == float(
            looks.look(scene, observer, replace(target, at=scene.field.point(cell))).chance
        )
    # Nine hexes off in the mist at night, with lights: 3 + 2 + 2 - 3 is needed on a die.
    assert panel.shaded["1106"] == 3 / 6


def test_a_shaded_map_flags_its_stand_ins_when_its_answers_are_remembered():
    rules = wb.ruleset("gear_krieg")
    field = DetectionCalculator(rules).battlefield
    with watching() as reads:
        chances(Sweep(Scene(rules, field), field.unit("Marines"), field.unit("Shiki"), "observer"))
    assert "part_mu_obscurement" in {read.name for read in reads if read.stand_in}
