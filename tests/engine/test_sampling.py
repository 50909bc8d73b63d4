"""Sampling skips work that it has done before, and must roll as if it had not."""

import math

import pytest

import workbench as wb
from workbench.engine.solving import sampling
from workbench.engine.solving.cache import forget_everything


def is_near(sampled, exact):
    """Within four standard errors."""
    return set(sampled) <= set(exact) and all(
        abs(sampled.get(outcome, 0) - chance) <= 4 * math.sqrt(chance * (1 - chance) / sampled.trials)
        for outcome, chance in exact.items()
    )


@pytest.mark.parametrize("game", wb.GAMES)
def test_a_remembered_step_gives_the_game_that_running_it_would(game, monkeypatch):
    duel = wb.ruleset(game).duel
    inputs = duel.example | {"first": "coin_toss"}
    forget_everything()
    remembered = duel.simulate(400, seed=3, **inputs)
    assert is_near(remembered, duel.odds(**inputs))
    monkeypatch.setattr(sampling, "MOST_DRAWS_BEFORE_A_PROCESS", -1)
    assert dict(duel.simulate(400, seed=3, **inputs)) == dict(remembered)


def test_a_users_step_may_change_what_lies_outside_it():
    @wb.rule
    def deal(play):
        pack = [1, 2, 3]
        return play.repeat(lambda total: total + pack.pop(play.d(len(pack)) - 1), 0, limit=3)

    assert dict(deal.simulate(200, seed=1)) == {6: 1}


def test_a_pool_is_drawn_with_its_own_odds():
    sampled = wb.rule(lambda play: play.hits(3, 6, at_least=5)).simulate(5000, seed=1)
    assert is_near(sampled, {0: 8 / 27, 1: 12 / 27, 2: 6 / 27, 3: 1 / 27})


def test_a_sampler_that_is_full_starts_afresh(monkeypatch):
    monkeypatch.setattr(sampling, "MOST_KEPT", 40)
    duel = wb.ruleset("ogre").duel
    assert is_near(duel.simulate(1000, seed=1, **duel.example), duel.odds(**duel.example))
