import re
from fractions import Fraction

import pytest

import workbench as wb
from tests.panels.screen import code_in
from workbench.analysis.quiz.drawing import questions
from workbench.analysis.topics import rules_on
from workbench.engine.paths import shipped
from workbench.engine.wording import percent
from workbench.panels import CrtChart


@pytest.mark.parametrize("game", wb.GAMES)
def test_every_game_gives_sound_and_different_questions(game):
    asked = questions(game, 3, 8)
    assert len({each.prompt for each in asked}) == 8
    kinds = {"what is the chance?", "is it seen?", "what do you need to roll?", "is this allowed?"}
    assert kinds <= {each.kind for each in asked}
    for each in asked:
        assert each.reference and bool(each.map) == (each.kind == "is it seen?")
        assert code_in([each.prompt, *each.choices, *each.working, *each.reference]) == []
        assert each.prompt.endswith("?") and each.working and each.source and each.reads
        assert 2 <= len(set(each.choices)) == len(each.choices) <= 4
        right = each.choices[each.answer]
        if right not in ("Yes", "No"):
            assert right.lower() in " ".join(each.working).lower()


def test_a_users_own_game_and_own_table_give_questions():
    raid = wb.load_game(shipped("notebooks") / "harbour_raid")
    assert {"broadside", "lookout"} <= {each.rule for each in questions(raid, 1, 4)}
    table = CrtChart(wb.read_table(shipped("notebooks") / "frontier_crt.csv")).rules
    assert len(questions(table, 1, 4)) == 4


def test_a_seed_fixes_the_questions():
    assert questions("ogre", 7, 6) == questions("ogre", 7, 6) != questions("ogre", 8, 6)
    assert questions("ogre", 7, 6)[:3] == questions("ogre", 7, 3)


def test_a_search_for_mines_is_answered_as_counting_faces_would():
    searches = [each for each in questions("ogre", 1, 24) if each.kind == "is it seen?"]
    assert len(searches) >= 3
    for each in searches:
        hexes = int(re.search(r"searches (\d)", each.prompt)[1])
        dice = 2 if "Vulcan" in each.prompt else int(re.search(r"Squads: (\d)", each.prompt)[1])
        assert len(each.map.cells) == hexes and not each.map.battlefield.minefields
        assert each.choices[each.answer] == percent(1 - Fraction(hexes, 6) ** dice)


def test_the_best_plan_is_the_highest_in_the_working():
    plans = [each for each in questions("ogre", 2, 12) if each.kind == "combine or split?"]
    assert plans
    for each in plans:
        measure = re.search(r"the target is (.*)\?", each.prompt)[1] + " chance"
        figures = {
            line.split(":")[0]: float(re.search(rf"{measure} ([\d.]+)", line)[1]) for line in each.working
        }
        assert max(each.choices, key=figures.get) == each.choices[each.answer]


def test_a_house_rule_changes_the_answers():
    ogre = wb.ruleset("ogre")
    columns = ogre.crt.columns
    cells = {(roll, column): "X" if roll == 6 else "NE" for roll in range(1, 7) for column in columns}
    asked = questions(ogre.variant("Sixes only", tables={"crt": cells}), 1, 30)
    shots = [each for each in asked if "chance of “X" in each.prompt and "house" not in each.kind]
    unmodified = [each for each in shots if not re.search(r"modifier: \+?[1-9]", each.prompt)]
    assert unmodified and {each.choices[each.answer] for each in unmodified} == {"16.7%"}


@pytest.mark.parametrize(("seed", "count", "cause"), [(1, 0, "count"), (None, 3, "seed"), (1.5, 3, "seed")])
def test_bad_input_is_refused(seed, count, cause):
    with pytest.raises(wb.WorkbenchError, match=cause):
        questions("ogre", seed, count)


@pytest.mark.parametrize("game", wb.GAMES)
def test_a_quiz_keeps_to_its_topic(game):
    asked = questions(game, 2, 6, "Mine")
    assert len(asked) == 6
    assert {each.rule for each in asked} <= {rule.name for rule in rules_on(wb.ruleset(game), "mines")}


def of_rule(rules, topic, rule, kind):
    asked = (each for seed in (1, 2, 3) for each in questions(rules, seed, 12, topic))
    found = [each for each in asked if (each.rule, each.kind) == (rule, kind)]
    assert found
    return [(each.prompt, each.choices[each.answer]) for each in found]


def test_the_roll_needed_is_one_above_leadership_and_threat():
    for prompt, answer in of_rule(
        "stargrunt", "equipment", "equipment_recovery", "what do you need to roll?"
    ):
        assert re.search(r"\d+", answer)[0] == str(int(re.search(r"Leadership: (\d)", prompt)[1]) + 3)


def test_what_is_allowed_follows_from_the_stated_figures():
    asked = of_rule("ogre", "drones", "control_channels", "is this allowed?")
    for prompt, answer in asked:
        full, ducklings = (
            re.search(rf"{name}: (\d+)|$", prompt)[1] or 0 for name in ("control", "Ducklings")
        )
        assert (answer == "Yes") == (int(full) + -(-int(ducklings) // 4) <= 4)
    assert {answer for _, answer in asked} == {"Yes", "No"}


def test_a_house_rule_is_asked_about_by_its_effect_and_by_its_figure():
    house = wb.ruleset("ogre").variant(
        "Club", tables={"engineering_task_table": {("place mine", "target"): 4}}
    )
    asked = [questions(house, seed, 1, "mines")[0] for seed in range(14)]
    assert {each.kind for each in asked} == {"what did our house rule change?"}
    figures = [each for each in asked if "The book has 5." in each.prompt]
    effects = [each for each in asked if each not in figures]
    assert figures and {each.choices[each.answer] for each in figures} == {"4"}
    assert effects
    for each in effects:
        dice = int(re.search(r"Roll (\d|one)", " ".join(each.working))[1].replace("one", "1"))
        assert f"the chance would be {percent(1 - Fraction(2, 3) ** dice)}" in each.prompt
        assert each.choices[each.answer] == percent(1 - Fraction(1, 2) ** dice)
        assert "on 4 or more" in each.reference[0]
    assert all("house" not in each.kind for each in questions(house, 1, 3, "revetments"))
