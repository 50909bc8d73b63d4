import re
from fractions import Fraction

import pytest

import workbench as wb
from workbench.analysis.quiz.drawing import questions
from workbench.engine.wording import percent


@pytest.mark.parametrize("game", wb.GAMES)
def test_every_game_gives_sound_and_different_questions(game):
    asked = questions(game, 3, 8)
    assert len({each.prompt for each in asked}) == 8
    assert {"what is the chance?", "is it seen?"} <= {each.kind for each in asked}
    for each in asked:
        assert each.prompt.endswith("?") and each.working and each.source and each.reads
        assert 2 <= len(set(each.choices)) == len(each.choices) <= 4
        right = each.choices[each.answer]
        if right not in ("Yes", "No"):
            assert right in " ".join(each.working)


def test_a_seed_fixes_the_questions():
    assert questions("ogre", 7, 6) == questions("ogre", 7, 6) != questions("ogre", 8, 6)
    assert questions("ogre", 7, 6)[:3] == questions("ogre", 7, 3)


def test_a_search_for_mines_is_answered_as_counting_faces_would():
    searches = [each for each in questions("ogre", 1, 24) if each.kind == "is it seen?"]
    assert len(searches) == 6
    for each in searches:
        hexes = int(re.search(r"searches (\d)", each.prompt)[1])
        dice = 2 if "Vulcan" in each.prompt else int(re.search(r"Squads: (\d)", each.prompt)[1])
        assert each.choices[each.answer] == percent(1 - Fraction(hexes, 6) ** dice)


def test_the_best_plan_is_the_highest_in_the_working():
    plans = [each for each in questions("ogre", 2, 12) if each.kind == "combine or split?"]
    assert plans
    for each in plans:
        measure = re.search(r"highest (.*)\?", each.prompt)[1]
        figures = {
            line.split(":")[0]: float(re.search(rf"{measure} ([\d.]+)", line)[1]) for line in each.working
        }
        assert max(each.choices, key=figures.get) == each.choices[each.answer]


def test_a_house_rule_changes_the_answers():
    ogre = wb.ruleset("ogre")
    columns = ogre.crt.columns
    cells = {(roll, column): "X" if roll == 6 else "NE" for roll in range(1, 7) for column in columns}
    asked = questions(ogre.variant("Sixes only", tables={"crt": cells}), 1, 20)
    shots = [each for each in asked if "chance of “X" in each.prompt]
    unmodified = [each for each in shots if not re.search(r"modifier: \+?[1-9]", each.prompt)]
    assert unmodified and {each.choices[each.answer] for each in unmodified} == {"16.7%"}


@pytest.mark.parametrize(("seed", "count", "cause"), [(1, 0, "count"), (None, 3, "seed"), (1.5, 3, "seed")])
def test_bad_input_is_refused(seed, count, cause):
    with pytest.raises(wb.WorkbenchError, match=cause):
        questions("ogre", seed, count)
