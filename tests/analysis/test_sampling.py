"""Questions about a rule that is too large go on by seeded sampling, and say so."""

from fractions import Fraction

import pytest

import workbench as wb
from workbench.engine.solving import simulation, work
from workbench.engine.solving.cache import forget_everything


@pytest.fixture
def small_limit(monkeypatch):
    monkeypatch.setattr(work, "MOST_WORK", 20_000)
    monkeypatch.setattr(simulation, "IMPATIENCE", 1)


@wb.rule
def any_six(play, count: int = 8) -> bool:
    return 6 in {play.d(6) for _ in range(count)}


def by_hand(count):
    return 1 - Fraction(5, 6) ** count


def test_what_if(small_limit):
    study = wb.what_if(any_six)
    low, high = study.interval
    assert low < by_hand(8) < high < low + 0.03
    assert study.value == wb.what_if(any_six).value
    assert "about" in repr(study) and "Sampled from 5,000 rolls" in repr(study)
    curve = study.curve(count=[1, 8])
    frame = curve.to_frame()
    assert frame.exact.tolist() == [Fraction(1, 6), None] and frame.low[1] == low
    assert "sampled from 5,000 rolls" in curve._repr_html_() and "Exact" not in repr(curve)
    assert study.least("count", "79%", among=[2, 7, 10]).value == 10


def test_what_if_samples_a_question_about_a_long_tail():
    wait = wb.rule(lambda play: play.tries(lambda: play.passes(50, 50)))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("workbench.engine.solving.chains.MOST_TURNS_LISTED", 50)
        low, high = wb.what_if(wait, lambda turns: turns > 75).interval
    assert low - 0.01 < 0.98**75 < high + 0.01 and low < high


def test_sweep(small_limit):
    exact, sampled = any_six.sweep(count=[1, 8]).query("outcome").itertuples()
    assert (exact.exact, sampled.exact, sampled.rolls_sampled) == (Fraction(1, 6), None, 5000)
    assert sampled.low < by_hand(8) < sampled.high


def test_a_rules_panel(small_limit):
    panel = any_six.panel()
    assert "Sampled from 5,000 rolls" in panel.answer and "low" in panel.result
    panel.set(count=1)
    assert "Sampled" not in panel.answer


def test_compare_shows_a_sampled_change_and_hides_noise(small_limit):
    def version(face):
        body = wb.rule(name="raid")(lambda play: max(play.d(6) % 7 for _ in range(8)) >= face)
        return wb.ruleset("ogre").variant(f"On {face}", rules=[body])

    comparison = wb.compare(version(6), version(7))
    (row,) = comparison.to_frame().itertuples()
    assert row.low < by_hand(8) < row.high and row.exact is None
    assert "were sampled from 2,500 rolls" in repr(comparison) and not comparison.surprises
    assert not wb.compare(version(6), version(6)).changes


def test_compare_gives_one_result_cold_or_warm(monkeypatch):
    monkeypatch.setattr("workbench.analysis.compare.comparison.WORK_IN_ALL", 600_000)
    house = wb.ruleset("ogre").variant("House", tables={"crt": {(4, "1-1"): "X"}})
    forget_everything()
    cold, warm = (wb.compare("ogre", house) for _ in range(2))
    assert repr(cold) == repr(warm) and cold.to_frame().equals(warm.to_frame())


def test_a_simulation_runs_a_users_sub_rule_only_to_find_its_odds():
    runs = []

    @wb.rule
    def shot(play):
        runs.append(1)
        return play.d(6) + play.d(6)

    volley = wb.rule(lambda play: play.run(shot) + play.run(shot))
    low, high = volley.simulate(2000, seed=1).mean_interval(0.999)
    assert low < 14 < high and len(runs) < 50


def test_a_seeded_simulation_is_the_same_cold_or_warm():
    duel = wb.ruleset("stargrunt").duel
    forget_everything()
    cold, warm = (duel.simulate(300, seed=1, **duel.example) for _ in range(2))
    assert cold == warm
    low, high = cold.interval(cold.likeliest, 0.999)
    assert low < duel.odds(**duel.example)[cold.likeliest] < high


def test_a_goal_may_be_one_of_several_types_of_outcome():
    column = wb.ruleset("ogre").odds_column
    assert wb.what_if(column, "2-1", defense=2).curve(attack=[0, 4, 20]).values == [0, 1, 0]
    assert 1 in wb.what_if(wb.ruleset("battlefront").spot_between_buildings).curve("terrace").values


def test_a_list_of_lists_is_one_value_of_an_input():
    rule = wb.ruleset("ogre").fire_in_turn
    assert len(rule.sweep(**rule.example)) == len(rule.odds(**rule.example))
