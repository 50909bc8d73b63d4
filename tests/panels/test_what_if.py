from fractions import Fraction as F

import pytest

import workbench as wb
from workbench.panels import CombatPlanner, WhatIf
from workbench.panels.what_if import QUESTIONS


def rebuilt(panel, **names):
    *imports, source = panel.as_python().split("\n\n", 1)
    exec("\n".join(imports), names)
    return eval(source, names)


@pytest.mark.parametrize("game", wb.GAMES)
def test_each_game_answers_each_question_and_copies_as_python(game):
    panel = WhatIf(game)
    for question in QUESTIONS:
        panel.set(question=question)
        assert rebuilt(panel).result.equals(panel.result)
    planner = CombatPlanner(game)
    assert rebuilt(planner).result.equals(planner.result)
    planner.set(question="fight to the finish")
    assert planner.result.chance.sum() == pytest.approx(1)


def test_a_curves_headline_says_which_way_it_goes():
    # 1 against 2 is the 1-2 column, which destroys on a 6; 10 against 2 is sure.
    panel = WhatIf("ogre", rule="attack", goal="X", vary="attack", defense=2)
    assert panel.answer == "The chance of X rises from 16.7% to 100% as “Attack strength” goes from 1 to 10."


def test_no_more_drones_are_asked_for_than_a_vulcan_can_control():
    asked = {"question": "least needed", "vary": "drones", "wanted": "99.9%", "vulcans": 1}
    assert "nothing up to 4 " in WhatIf("ogre", rule="build_revetment", **asked).answer


def test_a_player_changes_rule_goal_and_question():
    panel = WhatIf("ogre", question="least needed", defense=3)
    assert "15 is the least" in panel.answer
    panel.set(rule="place mine", vary="squads")
    assert "6 is the least" in panel.answer
    panel.set(rule="attack", attack=2, question="how unlucky")
    assert "64/729" in panel.answer
    panel.set(goal="at least D")
    assert "1/729" in panel.answer
    with pytest.raises(wb.WorkbenchError, match="choice for the goal"):
        panel.set(goal="Y", tries=1)
    assert panel.inputs["tries"] == 6


def test_a_variant_keeps_the_set_up():
    panel = WhatIf("ogre", question="repeat until success", attack=2)
    assert panel.result["mean"][0] == 3
    panel.rules = panel.rules.variant("House", tables={"crt": {(4, "1-1"): "X"}})
    assert panel.result["mean"][0] == 2


def test_a_notebooks_own_rule_with_an_input_named_like_a_control():
    @wb.rule
    def volley(play, guns: int = 2, tries: int = 1):
        return play.hits(guns * tries, 6, 4)

    panel = wb.what_if(volley, "at least 1", tries=2).panel()
    assert list(panel.result.exact[:3]) == [0, F(3, 4), F(15, 16)]
    assert rebuilt(panel, volley=volley).result.equals(panel.result)


def test_the_planner_follows_its_inputs_to_their_question():
    planner = CombatPlanner("ogre")
    assert planner.answer == "2 × GEV, then 2 × GEV: destroyed 55.6% (best of 5)."
    planner.set(blue="Infantry", red="Infantry")
    assert list(planner.result.exact) == [F(3, 4), F(1, 4)]
    with pytest.raises(wb.WorkbenchError, match="no combining"):
        CombatPlanner("battlefront", question="combine or split")
