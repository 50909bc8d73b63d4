import math
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction as F
from typing import Annotated

import pytest

import workbench as wb

OGRE = wb.ruleset("ogre")
KILL = wb.what_if(OGRE.attack, "X", attack=3, defense=3)


@wb.rule
def lasts(play, health: Annotated[int, wb.Input("Health", 1, 20)] = 2):
    damage = wb.Die([0, 0, 1, 2, 3, 4])
    return play.turns_until(lambda left: left - play.d(damage), health, until=lambda left: left <= 0)


@wb.rule
def roll(
    play, sides: Annotated[int, wb.Input("<b>Sides", 2, 8)] = 6, bonus: bool = False, paint: bool = False
):
    play.require(sides != 3, "there is no <D3>.")
    return play.d(sides) + bonus


@pytest.mark.parametrize(
    ("goal", "value"),
    [
        (4, F(1, 6)),
        ("at least 5", F(1, 3)),
        ("At most 3", F(1, 2)),
        (lambda n: n % 3, F(2, 3)),
        (None, F(7, 2)),
    ],
)
def test_goals_on_a_number(goal, value):
    assert wb.what_if(roll, goal).value == value


def test_goals_on_a_record():
    # 6 against two squads is 3-1: D on 1 and 2 takes one squad, and X takes both.
    def value(goal):
        return wb.what_if(OGRE.fire, goal, terrain="clear").value

    assert value({"State": "Destroyed"}) == F(2, 3)
    assert value({"result": "at least D", "squads_lost": 1}) == F(1, 3)
    assert value("mean of squads_lost") == F(5, 3)


@pytest.mark.parametrize(
    ("ask", "says"),
    [
        (lambda: wb.what_if(OGRE.attack, "Y").value, "choice for the goal"),
        (lambda: wb.what_if(OGRE.attack, 3).value, "one of NE, D, X"),
        (lambda: wb.what_if(OGRE.fire, "X").value, "Name a field"),
        (lambda: wb.what_if(OGRE.fire, "mean").value, "which field"),
        (lambda: wb.what_if(OGRE.fire, {"stat": "destroyed"}).value, "Did you mean 'state'"),
        (lambda: wb.what_if("ogre"), "needs a rule"),
        (lambda: wb.what_if(OGRE.attack, "X", defence=1), "Did you mean 'defense'"),
        (lambda: KILL.curve(attack=3), "several values"),
        (lambda: KILL.heat_map("attack"), "several values for 2"),
        (lambda: KILL.least("attack", 90), "from 0 to 1"),
        (lambda: wb.what_if(OGRE.fire, {"result": "X"}).least("target", 0.5), "no order"),
        (lambda: wb.what_if(roll).repeated(), "met or not"),
        (lambda: KILL.how_unlucky(score=7, tries=6), "from 0 to 6"),
        (lambda: KILL.how_unlucky(), "either"),
        (lambda: wb.what_if(roll).how_unlucky(7), "cannot be rolled"),
        (lambda: wb.what_if(roll, sides=3).curve("bonus"), "no <D3>"),
    ],
)
def test_bad_questions_name_their_cause(ask, says):
    with pytest.raises(wb.WorkbenchError, match=says):
        ask()


def test_curves_and_heat_maps_follow_the_table():
    # 1-2, 1-1, 2-1, 3-1 and 4-1 have one to five faces of X.
    assert KILL.curve(attack=range(1, 7), defense=1).values == [F(2, 6), F(3, 6), F(4, 6), F(5, 6), 1, 1]
    heat = KILL.heat_map(attack=[1, 2], defense=[1, 4])
    assert heat.to_frame()[["attack", "defense", "exact"]].values.tolist() == [
        [1, 1, F(1, 3)],
        [1, 4, 0],
        [2, 1, F(1, 2)],
        [2, 4, F(1, 6)],
    ]
    assert "16.7%" in repr(heat)
    assert "Attack strength 2, Defense strength 4: 16.7% (1/6)" in heat._repr_html_()


def test_illegal_inputs_are_marked_and_text_stays_text():
    study = wb.what_if(roll)
    curve = study.curve(sides=[2, 3, 4])
    assert curve.values == [F(3, 2), None, F(5, 2)]
    assert list(curve.to_frame().illegal.notna()) == [False, True, False]
    for finding in (curve, study.heat_map("sides", "bonus"), study.curve("bonus", "sides")):
        assert "× Not allowed" in repr(finding)
        page = finding._repr_html_()
        assert "&lt;D3&gt;" in page
        assert "<b>Sides" not in page
        assert "<script" not in page


def test_every_finding_flags_stand_ins():
    study = wb.what_if(wb.ruleset("battlefront").fire_combat, "knocked out")
    findings = study.curve("strength"), study.what_matters(), study.least("strength", 0.5), study.repeated()
    for finding in (*findings, study.how_unlucky("suppressed")):
        assert "Stand-in" in repr(finding)
        assert "Stand-in" in finding._repr_html_()
        assert "fire_results" in finding.to_frame().stand_ins[0]
    assert "Stand-in" in repr(study)


def test_inputs_are_ranked_by_their_swing():
    ranked = wb.what_if(roll).what_matters().ranked
    assert [(each.input, each.swing) for each in ranked] == [("sides", 3), ("bonus", 1), ("paint", 0)]


def test_a_mechanic_of_your_own():
    means = wb.what_if(lasts, "mean").curve(health=[1, 2, 20]).values
    assert means == [F(3, 2), F(15, 8), pytest.approx(12.6001, abs=5e-5)]


def test_the_least_force_for_nine_in_ten():
    assert KILL.least("attack", 0.9).value == 15
    squads = wb.what_if(OGRE.place_mine, True).least("squads", 0.9)
    assert (squads.value, squads.reached) == (6, 1 - F(2, 3) ** 6)


def test_a_tie_is_enough_and_what_is_out_of_reach_says_so():
    assert KILL.least("attack", 0.5).value == 6
    assert KILL.least("attack", 0.5, among=[20, 8, 4]).value == 8
    missed = wb.what_if(roll, "at least 8").least("sides", 0.5)
    assert (missed.value, missed.reached) == (None, F(1, 8))
    assert "nothing up to 8" in missed.sentence


def test_repeating_until_success():
    wait = wb.what_if(roll, 6).repeated()
    assert (wait.mean, wait.median, wait.ninetieth, wait.sure_after[F(95, 100)]) == (6, 4, 13, 17)
    assert wb.what_if(roll, "at least 4").repeated().sure_after[F(3, 4)] == 2
    assert wb.what_if(roll, "at least 1").repeated().ninetieth == 1
    never = wb.what_if(roll, 7).repeated()
    assert never.mean == never.median == math.inf
    assert "never" in never._repr_html_()


def test_how_unlucky():
    assert KILL.how_unlucky(score=0, tries=6).chance == F(64, 729)
    assert KILL.how_unlucky("NE", "d", "X").chance == F(8 + 12, 27)
    assert KILL.how_unlucky("X").chance_or_more == F(1, 3)
    # Of 36 pairs of dice, three total 3 or less, and one totals 2.
    luck = wb.what_if(roll).how_unlucky(1, 2)
    assert (luck.chance, luck.chance_or_more, luck.expected) == (F(3, 36), F(35, 36), 7)
    assert wb.what_if(lasts, health=1).how_unlucky(4).chance_or_more == F(1, 27)


def test_a_process_pool_gives_the_same_curve():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        pooled = wb.what_if(OGRE.attack, lambda result: result == "X", defense=3, executor=pool)
        assert pooled.curve("attack").values == KILL.curve("attack").values


def test_a_result_that_is_no_number_leaves_a_gap_in_a_curve_of_means():
    @wb.rule
    def reach(play, distance: int = 1):
        return play.d(6) if distance < 2 else None

    assert wb.what_if(reach).curve(distance=[1, 2]).values == [F(7, 2), None]
