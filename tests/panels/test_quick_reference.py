import re
from html import unescape

import pytest

import workbench as wb
from workbench.analysis.topics import topics_of
from workbench.panels import QuickReference


@pytest.fixture
def house():
    return wb.ruleset("ogre").variant(
        "Club <night>",
        tables={"engineering_task_table": {("place mine", "target"): 4}},
        settings={"mine_tread_dice": 2},
    )


@pytest.fixture
def printed(tmp_path):
    def words(panel):
        html = panel.handout(tmp_path / "sheet.html").read_text(encoding="utf-8")
        assert "<script" not in html
        text = re.sub(r"<[^>]*>", " ", re.sub(r"<style.*?</style>", "", html, flags=re.DOTALL))
        return " ".join(unescape(text).split())

    return words


def test_a_sheet_gives_the_figure_in_force_beside_the_books(house, printed):
    sheet = QuickReference(house, topic="mines")
    row = sheet.result.set_index("rule").loc["place_mine"]
    assert "4 or more" in row.text
    assert "5 or more" not in row.text
    assert row.changed
    text = printed(sheet)
    assert "Mines: Ogre, Club <night>" in text
    assert "4 (book: 5) or more" in text
    assert "place mine 4 (book: 5)" in text
    assert re.search(r"2( dice)? \(book: 1", text)
    assert "along a mined road 1 off the road 6" in text
    assert "(book:" not in printed(QuickReference("ogre", topic="mines"))


def test_rules_stand_in_order_of_play():
    # In an Ogre turn movement comes before fire, and a mine goes off as a unit moves.
    stages = list(QuickReference("ogre", topic="combat").result.stage.unique())
    assert stages.index("Starting a turn") < stages.index("Movement") < stages.index("Fire")
    mines = QuickReference("ogre", topic="mines").result.set_index("rule").stage
    assert (mines["mine_detonation"], mines["place_mine"]) == ("Movement", "Engineering work")
    assert mines["disarm_enemy_mine"] == "Engineering work"


def test_stand_ins_are_marked_until_the_real_figure_is_entered(printed):
    book = wb.ruleset("stargrunt")
    assert "phalon 8†" in printed(QuickReference(book, topic="fire", every_table=True))
    real = book.variant("Ours", tables={"armour": {("phalon", "die"): 8}})
    assert "phalon 8†" not in printed(QuickReference(real, topic="fire", every_table=True))


def test_single_rules_are_added_and_left_out():
    sheet = QuickReference("ogre", topic=["Mine", "revetments"], also="attack", without=["place_mine"])
    assert list(sheet.result.topic.unique()) == ["Mine", "Revetments"]
    assert {"attack", "detect_mines"} <= set(sheet.result.rule)
    assert "place_mine" not in set(sheet.result.rule)
    sheet.set(topic=[], without=[])
    assert list(sheet.result.rule) == ["attack"]
    sheet.undo()
    assert "detect_mines" in set(sheet.result.rule)


def test_an_unknown_topic_lists_the_known():
    with pytest.raises(wb.WorkbenchError, match=r"no topic 'dragons'.*entrenchments"):
        QuickReference("ogre", topic="dragons")


def test_house_rules_print_with_what_each_does_to_the_odds(house, printed):
    text = printed(QuickReference(house, topic="house rules"))
    # One die, from 5 or more to 4 or more.
    assert "5 → 4" in text
    assert "33.3% to 50%" in text
    # A third of the time a mine goes off under an Ogre, and takes 3.5 treads a die.
    assert "from 1.167 to 2.333" in text


def test_it_follows_a_project(house):
    club = wb.Project("ogre")
    sheet = QuickReference(club, topic="mines")
    assert not sheet.result.changed.any()
    club.rules = house
    assert sheet.result.changed.any()
    club.rules = "stargrunt"
    assert sheet.result.source.str.contains("Stargrunt").all()


@pytest.mark.parametrize("game", ["ogre", "epic_ogre", "gear_krieg", "stargrunt", "battlefront"])
def test_every_topic_has_a_sheet(game):
    topics = topics_of(wb.ruleset(game))
    result = QuickReference(game, topic=topics).result
    assert len(result.topic.unique()) == len(topics)
    assert not result.text.str.contains("[{}]").any()
