from html import escape

import pytest

import workbench as wb
from tests.panels.test_rule_browser import html, parts
from workbench.analysis.quiz.drawing import questions
from workbench.panels import Quiz


def test_the_working_follows_each_guess_and_the_score_comes_last():
    quiz = Quiz("ogre", seed=4, count=3)
    for number, question in enumerate(quiz.questions):
        assert escape(question.working[-1]) not in html(quiz)
        assert not any(getattr(each, "button_style", "") for each in parts(quiz))
        assert quiz.result.answer.isna().sum() == 3 - number
        wrong = (question.answer + 1) % len(question.choices)
        assert quiz.guess(wrong if number == 1 else question.choices[question.answer]) == (number != 1)
        assert escape(question.working[-1]) in html(quiz)
        quiz.next()
    assert (quiz.score, quiz.answer) == (2, "You scored 2 out of 3.")
    assert list(quiz.result.right) == [True, False, True]
    quiz.restart()
    assert quiz.score == 0


def test_a_guess_out_of_turn_or_of_range_is_refused():
    quiz = Quiz("ogre", count=1)
    for action, cause in [(quiz.next, "guess first"), (lambda: quiz.guess(4), "0 to 3")]:
        with pytest.raises(wb.WorkbenchError, match=cause):
            action()
    quiz.guess(0)
    with pytest.raises(wb.WorkbenchError, match="had its guess"):
        quiz.guess(1)
    quiz.next()
    with pytest.raises(wb.WorkbenchError, match="is over"):
        quiz.guess(0)


def test_a_variant_starts_the_quiz_afresh_and_its_source_rebuilds_it():
    house = wb.ruleset("ogre").variant("Deadlier", tables={"crt": {(4, "1-1"): "X"}})
    quiz = Quiz("ogre", seed=2, count=4, guesses=[0])
    quiz.rules = house
    assert quiz.questions == questions(house, 2, 4) and quiz.result.guess.isna().all()
    quiz.guess(1)
    imports, call = quiz.as_python().rsplit("\n\n", 1)
    exec(f"{imports}\ncopy = {call}", scope := {})
    assert scope["copy"].result.equals(quiz.result)
