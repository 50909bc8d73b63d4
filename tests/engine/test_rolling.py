"""Traced rolls, replays and simulations."""

import math

import pytest

import workbench as wb

two_dice = wb.rule(lambda play: play.total(2, 6), name="two_dice")


def test_a_roll_shows_its_working(toy):
    roll = toy.kill.roll("tank", cover=True, dice=[5, 4])
    assert roll.outcome is True
    assert list(map(str, roll.steps)) == [
        "Hit (cover yes)",
        "  Setting to hit: 4",
        "  Setting cover: 1",
        "  Needed: Base +4, Cover +1 = 5",
        "  Setting ties: hit",
        "  To hit: D6 rolled 5; dice showing 5 or more: 1",
        "Hit: yes",
        "Damage: D6 rolled 4",
    ]


def test_a_seed_fixes_the_roll():
    assert two_dice.roll(seed=1) == two_dice.roll(seed=1)
    assert len({two_dice.roll(seed=seed).dice for seed in range(20)}) > 10


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"dice": [6]}, r"Too few dice: after the 1 die given, .* a D6 \(Damage\)"),
        ({"dice": [1, 6]}, r"Too many dice: the rule used 1, leaving \[6\]"),
        ({"dice": [6, 7]}, r"Die number 2 is a D6 \(Damage\), which cannot show 7"),
        ({"dice": [[6, 6]]}, r"cannot show \[6, 6\]"),
        ({"dice": 6}, "must be a list"),
        ({"dice": "66"}, "must be a list"),
        ({"dice": [1], "seed": 1}, "either seed or dice"),
        ({"seed": 1.5}, "seed must be a whole number"),
    ],
)
def test_dice_that_do_not_fit_are_refused(toy, given, message):
    with pytest.raises(wb.WorkbenchError, match=message):
        toy.kill.roll("tank", **given)


def test_a_simulation_is_repeatable_and_says_that_it_is_one():
    sampled = two_dice.simulate(1500, seed=1)
    assert sampled == two_dice.simulate(n=1500, seed=1) != two_dice.simulate(1500, seed=2)
    assert (sampled.exactness, sampled.trials) == ("sampled", 1500)
    assert sum(sampled.values()) == pytest.approx(1)
    frame = sampled.to_frame()
    assert (frame.chance.between(frame.low, frame.high)).all()


def test_intervals_cover_the_truth_about_95_times_in_100():
    loaded = wb.rule(lambda play: play.d(wb.Die({0: 3, 1: 2, 6: 1})))
    runs = [loaded.simulate(150, seed=seed) for seed in range(200)]
    for intervals, truth in [
        ([run.interval(6) for run in runs], 1 / 6),
        ([run.mean_interval() for run in runs], 8 / 6),
    ]:
        assert 180 <= sum(low <= truth <= high for low, high in intervals) <= 198


def test_intervals_at_the_edges():
    assert two_dice.simulate(100, seed=1).interval(13) == (0, pytest.approx(0.037, abs=0.001))
    assert two_dice.simulate(1, seed=1).mean_interval() == (-math.inf, math.inf)
    assert two_dice.odds().interval(7) == (1 / 6, 1 / 6)
    with pytest.raises(wb.WorkbenchError, match="number of rolls must be"):
        two_dice.simulate(0)
    with pytest.raises(wb.WorkbenchError, match="confidence must be"):
        two_dice.simulate(10).interval(7, 95)
