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


def test_topics_by_any_spelling_on_screen_and_in_copied_source():
    quiz = Quiz("ogre", topic="Mine", count=3)
    assert quiz.inputs["topic"] == ["mines"] and quiz.questions == questions("ogre", 1, 3, "mines")
    quiz.set(topic=["mines", "ramming"])
    imports, call = quiz.as_python().rsplit("\n\n", 1)
    exec(f"{imports}\ncopy = {call}", scope := {})
    assert scope["copy"].questions == quiz.questions
    with pytest.raises(wb.WorkbenchError, match=r"no topic 'cookery'\. Choose from: cargo"):
        quiz.set(topic="cookery")
    quiz.rules = "stargrunt"
    assert quiz.inputs["topic"] == ["any topic"]


def test_a_small_topic_gives_what_it_has_and_says_so():
    @wb.rule
    def lucky(play) -> bool:
        """Luck holds on 5 or more."""
        return play.passes(6, 5)

    quiz = Quiz(wb.ruleset("ogre").variant("Club", rules=[lucky]), topic="house rules")
    assert [each.choices[each.answer] for each in quiz.questions] == ["5 or more", "33.3%"]
    assert "only 2 different questions" in html(quiz)


def test_a_double_click_does_nothing_more():
    quiz = Quiz("ogre", count=2)
    for button in (quiz._choices[0], quiz._choices[0], quiz._next, quiz._next):
        button.click()
    assert quiz.answer.startswith("Question 2") and quiz.result.guess.notna().sum() == 1


def test_the_map_shows_for_a_question_about_one_and_is_printed(tmp_path):
    quiz = Quiz("gear_krieg", count=2)
    assert quiz._picture.layout.display == "none"
    quiz.guess(0)
    quiz.next()
    sketch = quiz.questions[1].map
    assert quiz._picture.layout.display is None and quiz._map.battlefield == sketch.battlefield
    assert len(quiz._map.data("selection")["x"]) == 4
    paper = quiz.handout(tmp_path / "quiz.html").read_text("utf-8")
    assert paper.count('<div class="sketch"') == 1 and escape(quiz.questions[0].reference[0]) in paper
    quiz.set(open_book=False)
    assert quiz.score == int(quiz.questions[0].answer == 0) and quiz.answer.startswith("Question 2")
    assert escape(quiz.questions[0].reference[0]) not in quiz.handout(tmp_path / "quiz.html").read_text(
        "utf-8"
    )


def test_guesses_copied_from_a_quiz_with_more_choices_still_open():
    quiz = Quiz("gear_krieg", count=2, guesses=[3, 3])
    assert len(quiz.questions[1].choices) == 2 and not quiz.result.right[1]
