import math
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

import pytest

import workbench as wb

Harm = StrEnum("Harm", ["none", "wounded", "dead"])


class Fire(NamedTuple):
    hits: int
    chance: bool


def odds_of(*faces):
    return wb.rule(lambda play: play.d(faces)).odds()


def test_numbers():
    odds = odds_of(10, 2, 2, 1)
    assert list(odds) == [1, 2, 10]
    assert (odds.mean(), odds.at_least(2), odds.at_most(1), odds.likeliest) == (3.75, 0.75, 0.25, 2)
    assert [odds.quantile(share) for share in (0, 0.25, 0.26, 0.75, 1)] == [1, 1, 2, 2, 10]
    assert (odds[3], 3 in odds, odds.get(3)) == (0, False, None)
    assert odds.chance(lambda each: each % 2 == 0) == 0.75


def test_an_infinite_outcome_has_an_infinite_mean():
    assert odds_of(1, math.inf).mean() == math.inf


def test_enums_keep_their_order_and_take_any_case():
    odds = odds_of(Harm.dead, Harm.none)
    assert list(odds) == ["none", "dead"]
    assert (odds["DEAD"], odds["wounded"], odds.at_least("wounded")) == (0.5, 0, 0.5)
    with pytest.raises(wb.WorkbenchError, match="Did you mean 'dead'"):
        odds["daed"]


def test_enums_may_be_mixed_with_text():
    assert dict(odds_of(Harm.dead, "fled")) == {"dead": 0.5, "fled": 0.5}


def test_records():
    odds = odds_of(Fire(0, False), Fire(1, False), Fire(1, True))
    assert dict(odds.marginal("Hits")) == {0: Fraction(1, 3), 1: Fraction(2, 3)}
    assert list(odds.to_frame().columns) == ["hits", "outcome_chance", "chance", "exact"]
    for ask, message in [
        (odds.mean, r"marginal\('hits'\)"),
        (lambda: odds.at_least(1), r"marginal\('hits'\)"),
        (lambda: odds["hits"], r"use \.marginal"),
        (lambda: odds[[1, True]], "frozen value"),
        (lambda: odds.marginal("hit"), "Did you mean 'hits'"),
        (lambda: odds.quantile(90), "from 0 to 1"),
        (lambda: odds_of(1, 2).marginal("hits"), "plain values"),
    ]:
        with pytest.raises(wb.WorkbenchError, match=message):
            ask()


def test_how_a_process_ends_is_exact_though_its_turns_are_cut():
    @wb.rule
    def race(play):
        def turn(_):
            return {1: "lost", 2: "won", 3: "won"}.get(play.d(6), "")

        return play.repeat_timed(turn, "", until=bool)

    assert race.odds().leftover > 0
    assert dict(race.odds().marginal("state")) == {"lost": Fraction(1, 3), "won": Fraction(2, 3)}
