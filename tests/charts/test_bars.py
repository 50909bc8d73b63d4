from fractions import Fraction
from typing import NamedTuple

import pytest

import workbench as wb
from workbench.charts.bars import MOST_BARS, bars_of, exactness_in_words, mean_in_words, views_of


class Pair(NamedTuple):
    first_die: int
    second_die: int


@pytest.mark.parametrize(
    "body",
    [
        lambda play: play.d(6),
        lambda play: play.total(20, 6),
        lambda play: f"hex {play.d(50)}",
        lambda play: play.tries(lambda: play.passes(6, 6)),
        lambda play: play.tries(lambda: play.passes(1000, 1000)),
    ],
)
def test_a_few_bars_hold_every_outcome_and_all_the_chance(body):
    odds = wb.rule(body).odds()
    bars = bars_of(odds)
    assert len(bars) <= MOST_BARS
    assert sorted(each for bar in bars for each in bar.outcomes) == sorted(odds)
    assert sum(bar.chance for bar in bars) == 1
    assert bars[-1].label.endswith("or more") == bool(odds.leftover)


def test_a_record_with_many_outcomes_is_shown_field_by_field():
    pairs = wb.rule(lambda play, sides: Pair(play.d(sides), play.d(sides)))
    assert list(views_of(pairs.odds(2))) == [""]
    assert views_of(pairs.odds(6))["Second die"][1] == Fraction(1, 6)


def test_the_mean_and_exactness_in_words():
    die = wb.rule(lambda play: play.d(6))
    assert (mean_in_words(die.odds()), exactness_in_words(die.odds())) == ("Mean 3.5", "Exact.")
    assert mean_in_words(die.odds().map(lambda face: face > 3)) == ""
    assert "Sampled from 1,000 rolls" in exactness_in_words(die.simulate(1000, seed=1))
