import math
from fractions import Fraction

import pytest

import workbench as wb
from workbench.engine.errors import TooLargeError
from workbench.engine.solving import work


@wb.rule
def search(play, sides=6):
    return play.tries(lambda: play.passes(sides, sides))


@wb.rule
def attacks_to_kill(play, health):
    return play.turns_until(
        lambda left: left - play.d([0, 0, 1, 2, 3, 4]), health, until=lambda left: left <= 0
    )


def test_how_long_a_search_takes():
    odds = search.odds()
    assert (odds.quantile(0.9), odds.quantile(0.95), odds.quantile(1)) == (13, 17, math.inf)
    assert odds.mean() == 6
    assert odds.exactness == "exact"
    assert odds.leftover == Fraction(5, 6) ** max(odds) < 1e-9
    assert odds.at_least(10) == Fraction(5, 6) ** 9
    assert odds.never_ends == 0


def test_how_long_a_unit_lasts():
    assert attacks_to_kill.odds(1).mean() == Fraction(3, 2)
    assert attacks_to_kill.odds(2).mean() == Fraction(15, 8)
    assert round(attacks_to_kill.odds(20).mean(), 4) == Fraction("12.6001")


def test_a_tail_keeps_its_mean_through_sums_and_multiples():
    twice = wb.rule(lambda play: 10 * play.run(search, 2) + play.run(search, 3) + play.d(6))
    assert twice.odds().mean() == 20 + 3 + Fraction(7, 2)


def test_a_long_tail_gives_no_wrong_chance():
    odds = search.odds(1000)
    assert odds.mean() == 1000
    assert odds.at_least(900) == Fraction(999, 1000) ** 899
    for ask in (lambda: odds.at_least(1500), lambda: odds[2000], lambda: odds.chance(lambda n: n in {2000})):
        with pytest.raises(TooLargeError, match=r"tail of 36\.8%"):
            ask()
    with pytest.raises(wb.WorkbenchError, match="lies in the tail"):
        odds.quantile(0.9)


def test_a_chance_inside_a_thin_tail_is_not_called_exact():
    assert type(search.odds().at_least(500)) is float


def test_a_mean_that_lost_a_long_tail_is_refused():
    odds = wb.rule(lambda play: play.merge(lambda: play.run(search, 1000))).odds()
    with pytest.raises(TooLargeError, match="The mean depends on a tail"):
        odds.mean()
    assert "Mean" not in repr(odds)


def test_a_process_that_may_never_end():
    @wb.rule
    def stuck(play):
        return play.turns_until(lambda at: play.d(3) if at == 1 else at, 1, until=lambda at: at == 3)

    odds = stuck.odds()
    assert odds.never_ends == Fraction(1, 2)
    assert odds.mean() == odds.quantile(0.6) == math.inf


def test_a_process_that_has_already_ended():
    assert dict(attacks_to_kill.odds(0)) == {0: 1}
    assert attacks_to_kill.roll(0, dice=[]).outcome == 0


def test_fold_and_reroll():
    assert (
        wb.rule(lambda play: play.fold(lambda best, die: max(best, play.d(die)), [2, 4], 0)).odds()[4] == 0.25
    )
    rerolled = wb.rule(lambda play: play.reroll(lambda: play.d(6), when=lambda face: face < 5))
    assert dict(rerolled.odds()) == {5: Fraction(1, 2), 6: Fraction(1, 2)}
    assert rerolled.roll(dice=[1, 4, 6]).outcome == 6


def test_a_large_chain_with_cycles_is_floating():
    ruin = wb.rule(
        lambda play: play.repeat(lambda at: at + play.d([-1, 1]), 50, until=lambda at: at in (0, 200))
    )
    odds = ruin.odds()
    assert odds.exactness == "floating"
    assert odds[200] == pytest.approx(0.25)
    assert odds.leftover == 0


class TestUnboundedRerolls:
    def test_a_reroll_that_always_repeats(self):
        endless = wb.rule(lambda play: play.reroll(lambda: play.d(6), when=lambda face: face < 7))
        odds = endless.odds()
        assert (len(odds), odds.never_ends, odds.quantile(0)) == (0, 1, math.inf)
        assert "never ends" in repr(odds)
        with pytest.raises(TooLargeError, match="never to end"):
            endless.roll(seed=1)

    def test_exploding_dice_as_a_loop_and_as_recursion(self):
        @wb.rule
        def looping(play):
            total = 0
            while (face := play.d(6)) == 6:
                total += 6
            return total + face

        @wb.rule
        def recursive(play):
            face = play.d(6)
            return face + play.run(recursive) if face == 6 else face

        @wb.rule
        def accumulating(play, total=0):
            face = play.d(6)
            return play.run(accumulating, total + 6) if face == 6 else total + face

        for odds in (looping.odds(), recursive.odds(), accumulating.odds()):
            assert odds[13] == Fraction(1, 216)
            assert 0 < odds.leftover < 1e-12
            assert odds.mean() == pytest.approx(4.2)

    def test_recursion_without_dice(self):
        @wb.rule
        def forever(play):
            return play.run(forever)

        for ask in (forever.odds, forever.roll):
            with pytest.raises(TooLargeError, match="calls itself"):
                ask()


@pytest.mark.parametrize(
    "body",
    [
        lambda play: max(play.d(6) % 5 for _ in range(30)),
        lambda play: play.total(5000, 20),
        lambda play: play.pool(60, 20),
        lambda play: play.repeat(lambda at: at + play.d(6), 0, until=lambda at: at < 0),
        lambda play: play.repeat(lambda at: play.d(6), 0, limit=10**9),
    ],
    ids=["branches", "total", "pool", "states", "turns"],
)
def test_a_rule_that_is_too_large_is_stopped(body, monkeypatch):
    monkeypatch.setattr(work, "MOST_WORK", 100_000)
    with pytest.raises(TooLargeError, match=r"huge\.simulate\("):
        wb.rule(name="huge")(body).odds()
