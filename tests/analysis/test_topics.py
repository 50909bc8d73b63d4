import pytest

import workbench as wb
from workbench.analysis.topics import rules_on, topics_of


def names(rules, topics):
    return {rule.name for rule in rules_on(rules, topics)}


@pytest.mark.parametrize(
    ("game", "rule"),
    [
        ("ogre", "place_mine"),
        ("epic_ogre", "minefield_attack"),
        ("gear_krieg", "infantry_mine_clearing"),
        ("stargrunt", "mine_vs_vehicle"),
        ("battlefront", "mine_passage"),
    ],
)
def test_mines_are_a_topic_in_every_game_in_any_case_or_number(game, rule):
    rules = wb.ruleset(game)
    assert rule in names(rules, "mines") == names(rules, "Mine")
    assert "duel" not in names(rules, "mines")


def test_several_topics_and_a_module_that_has_no_topic_of_its_own():
    found = names(wb.ruleset("ogre"), ["ramming", "Repairs"])
    assert {"ram", "repair_treads"} <= found
    assert "attack" not in found


def test_a_replaced_rule_keeps_its_topic_and_an_added_one_is_a_house_rule():
    @wb.rule
    def lucky(play) -> bool:
        return play.d(6) > 3

    @wb.rule
    def place_mine(play) -> bool:
        return True

    house = wb.ruleset("ogre").variant("Club", rules=[lucky, place_mine])
    assert names(house, "house rule") == {"lucky"}
    assert house.place_mine in rules_on(house, "mines")
    assert "house rules" in topics_of(house)


def test_an_unknown_topic_lists_the_real_ones():
    with pytest.raises(wb.WorkbenchError, match=r"no topic 'cavalry'\. Choose from: .*mines"):
        rules_on(wb.ruleset("ogre"), ["mines", "cavalry"])
