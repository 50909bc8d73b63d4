"""Limits count work, a refusal names its cure, and nothing approximate is called exact."""

from concurrent.futures import Future
from fractions import Fraction
from typing import NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import workbench as wb
from workbench.engine.errors import TooLargeError
from workbench.engine.solving import branching, rolling, work
from workbench.engine.solving.cache import forget_everything


def is_answered(rule, limit, **inputs):
    with work.allowing(limit):
        try:
            return bool(rule.odds(**inputs))
        except TooLargeError:
            return False


@pytest.mark.parametrize("name", ["stargrunt.squad_fire", "ogre.duel"])
def test_the_limit_falls_in_one_place_cold_or_warm(name):
    game, _, name = name.partition(".")
    rule = wb.ruleset(game)[name]
    forget_everything()
    with work.metering() as meter:
        rule.odds(**rule.example)
    for is_cold in (False, True):
        for limit in (meter.spent - 1, meter.spent):
            if is_cold:
                forget_everything()
            assert is_answered(rule, limit, **rule.example) == (limit == meter.spent)
    forget_everything()
    assert not is_answered(rule, meter.spent * 2 // 3, **rule.example)
    assert not is_answered(rule, meter.spent - 1, **rule.example), "half warm"


def test_full_caches_start_afresh(toy, monkeypatch):
    expected = toy.volley.odds("tank", 3)
    monkeypatch.setattr(work, "MOST_OUTCOMES_KEPT", 3)
    toy.hit.odds(cover=True)
    assert len(toy.cache) == 1
    assert toy.volley.odds("tank", 3) == expected


def test_a_loop_that_rolls_nothing_is_stopped(monkeypatch):
    @wb.rule
    def endless(play):
        while True:
            play.note("Still going")

    monkeypatch.setattr(rolling, "MOST_STEPS", 1000)
    with work.allowing(100_000), pytest.raises(TooLargeError, match=r"play\.note.*loops end"):
        endless.odds()
    with pytest.raises(TooLargeError, match="never to end"):
        endless.roll()


def dealt(play):
    pack, total = list(range(1, 13)) * 3, 0
    for _ in range(6):
        pack.remove(card := play.d(pack))
        total += card
    return total


def exploded(play):
    def open_die():
        face = play.d(8)
        return face + open_die() if face == 8 else face

    return sum(sorted(open_die() for _ in range(4))[-2:])


def kept(play):
    return sum(sorted(play.d(sides) for sides in (4, 6, 6, 8, 8, 10, 12, 12))[-3:])


def opposed(play):
    ours, theirs = play.pool(5, 12), play.pool(5, 12)
    return sum(face > theirs[0] for face in ours)


def looped(play):
    hits = 0
    for _ in range(12):
        face = play.d(6)
        hits += 2 if face == 6 else face >= 4
    return hits


@pytest.mark.parametrize(
    ("body", "line", "cure"),
    [
        (dealt, "play.d(pack)", "play.draw"),
        (exploded, "play.d(8)", ".exploding()"),
        (kept, "play.d(sides)", "play.keep"),
        (opposed, "play.pool(5, 12)", "play.pair_off"),
        (looped, "face = play.d(6)", "play.sum_of"),
    ],
)
def test_a_refusal_points_to_the_line_and_names_the_cure(body, line, cure):
    with work.allowing(1_000_000), pytest.raises(TooLargeError, match=r"line \d+ of test_limits") as refusal:
        wb.rule(body).odds()
    assert line in str(refusal.value) and cure in str(refusal.value)


def battle(play, reds: int, blues: int):
    def fire(units, levy, guard):
        guards = min(units, reds // 2)
        return play.hits(units - guards, 6, at_least=levy) + play.hits(guards, 6, at_least=guard)

    def turn(state):
        red, blue = state
        return max(0, red - fire(blue, 5, 4)), max(0, blue - fire(red, 6, 3))

    return play.repeat(turn, (reds, blues), until=lambda state: 0 in state)[0] > 0


def with_and_without_deferring(rule, *inputs):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(branching, "BRANCHES_WORTH_DEFERRING", 10**9)
        plain = dict(rule.odds(*inputs))
        patch.setattr(branching, "BRANCHES_WORTH_DEFERRING", 50)
        patch.setattr(branching, "DEFERRAL_GAIN", 1)
        return dict(rule.odds(*inputs)), plain


def test_a_long_battle_is_solved_as_it_is_written():
    rule = wb.rule(battle)
    deferred, plain = with_and_without_deferring(rule, 8, 7)
    assert deferred == plain
    odds = rule.odds(45, 40)
    low, high = rule.simulate(500, seed=1, reds=45, blues=40).interval(True, 0.999)
    assert odds.exactness == "floating" and low < odds[True] < high


class Pair(NamedTuple):
    first: int
    second: object


@wb.rule
def _again(play, sides):
    return play.d(abs(sides) % 3 + 1)


FORMS = [
    *("({} + {})", "({} - {})", "({} * {})", "max({}, {})", "({} if {} > 2 else 1)", "({} // (abs({}) + 1))"),
    *("({} == {})", "({} or -{})", "int(Fraction({}, 2) + {})", "(isinstance({}, int) + {})"),
    *("play.run(_again, {} + {})", "play.merge(lambda: {} + play.d(2) + {})"),
    *("(type({}) is int) + {}", "(({} > {}) is True)"),
]
expressions = st.recursive(
    st.sampled_from(["a", "b", "c", "2", "play.d(2)"]),
    lambda inner: st.builds(str.format, st.sampled_from(FORMS), inner, inner),
    max_leaves=4,
)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.sampled_from(["{}, {}", "Pair({}, ({},))", "{} + {}", "f'{{{}}}', {}"]), expressions, expressions)
def test_deferring_rolls_never_changes_the_odds(shape, first, second):
    names = {"Pair": Pair, "Fraction": Fraction, "_again": _again}
    rolls = "a, b, c = play.d(4), play.hits(3, 6, 5), play.d([-1, 0, 0, 2, 3])"
    exec(f"def body(play):\n    {rolls}\n    return {shape.format(first, second)}", names)
    deferred, plain = with_and_without_deferring(wb.rule(names["body"]))
    assert deferred == plain


class Wait(NamedTuple):
    turns: int
    late: bool


@wb.rule
def wait(play, sides: int, late: int):
    turns = play.tries(lambda: play.d(sides) == 1)
    return Wait(turns, turns > late)


def test_a_question_that_the_whole_tail_answers_alike_is_exact():
    late = wait.odds(1000, 500).marginal("late")
    assert (late[True], late.exactness, late.leftover) == (Fraction(999, 1000) ** 500, "exact", 0)


def test_a_question_that_divides_the_tail_is_refused_or_rounded():
    late = wait.odds(1000, 1500).marginal("late")
    assert late.exactness == "floating"
    with pytest.raises(TooLargeError, match=r"36\.8%"):
        late[True]
    turns = wait.odds(6, 0).marginal("turns")
    squares = turns.map(lambda count: count * count)
    assert squares.exactness == "floating" and squares.mean() == pytest.approx(66, abs=1e-3)
    assert type(even := turns.chance(lambda count: count % 2 == 0)) is float
    assert even == pytest.approx(5 / 11)


@pytest.mark.parametrize("goal", [100, 121, 400])
def test_a_rare_exit_is_still_certain(goal):
    def climb(play):
        return play.repeat(lambda at: max(0, at + play.d([1, -1, -1])), 0, until=lambda at: at >= goal)

    assert dict(wb.rule(climb).odds()) == {goal: pytest.approx(1, abs=1e-12)}


def test_an_exit_too_rare_for_floating_point_is_refused():
    def climb(play):
        return play.repeat(lambda at: at + 1 if play.passes(1000, 1000) else 0, 0, until=lambda at: at > 150)

    with pytest.raises(TooLargeError, match="too rarely"):
        wb.rule(climb).odds()


def test_a_number_is_no_outcome_of_a_rule_that_gives_records():
    with pytest.raises(wb.WorkbenchError, match=r"marginal\('turns'\)"):
        wait.odds(2, 1)[0]


def test_an_interrupt_while_submitting_cancels_what_was_submitted():
    class Interrupted(list):
        def submit(self, *_):
            if len(self) == 2:
                raise KeyboardInterrupt
            self.append(Future())
            return self[-1]

    with pytest.raises(KeyboardInterrupt):
        wait.simulate(50_000, executor=(executor := Interrupted()), sides=2, late=1)
    assert [future.cancelled() for future in executor] == [True, True]
