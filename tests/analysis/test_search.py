"""section_titles.csv has each title of the five texts that heads a rule, as printed.

Beside it are the rules whose text stands under that title. Where the title is also the plain name of
another rule or table, that one is accepted too; those additions are model-labelled.
"""

import csv
import shutil
import tomllib
from pathlib import Path

import pytest

import workbench as wb
from workbench.analysis.search import search
from workbench.engine.paths import shipped

with Path(__file__).with_name("section_titles.csv").open(encoding="utf-8") as file:
    TITLES = list(csv.DictReader(file))


def found(game, words):
    return [entry["id"].partition(".")[2] for entry in search([wb.ruleset(game)], words)]


@pytest.mark.parametrize("game", wb.GAMES)
def test_every_section_title_opens_one_of_its_own_rules(game):
    titles = {row["title"]: row["rules"].split() for row in TITLES if row["game"] == game}
    first = {title: found(game, title)[:1] for title in titles}
    assert len(titles) > 20
    assert {title: got for title, got in first.items() if not set(got) & set(titles[title])} == {}


@pytest.mark.parametrize("game", wb.GAMES)
def test_a_rule_or_table_is_first_for_its_own_name_and_listed_titles_name_real_ones(game):
    rules = wb.ruleset(game)
    names = [*rules.rules, *rules.tables][::4]
    assert [found(game, name.replace("_", " "))[0] for name in names] == names
    assert all(name in rules for name in tomllib.loads((rules.game.data_folder / "titles.toml").read_text()))


@pytest.mark.parametrize(
    ("game", "words", "best"),
    [
        ("ogre", "ridges", "grade_ridge"),
        ("ogre", "graded ridge?", "grade_ridge"),
        ("ogre", "gradnig rigdes", "grade_ridge"),
        ("ogre", "spillover", "spillover"),
        ("ogre", "spilover", "spillover"),
        ("ogre", "spillo", "spillover"),
        ("ogre", "ram by armour", "ram_by_armor"),
        ("ogre", "entrenched defence", "entrenched_defense"),
        ("ogre", "terrain levelling", "level_terrain"),
        ("ogre", "How do I lay a mine?", "place_mine"),
        ("ogre", "combat results table", "crt"),
        ("ogre", "Heavy Tank", "unit_stats"),
        ("ogre", "repair a rail with my trombone", "repair_rail"),
        ("gear_krieg", "mine field attack", "minefield_attack"),
        ("gear_krieg", "forward observer", "call_fire_mission"),
        ("gear_krieg", "panzerfausts", "personal_weapons"),
        ("battlefront", "forward observers", "foo_replacement"),
        ("battlefront", "maneuver roll", "manoeuvre_roll"),
        ("battlefront", "bocage armor", "bocage_armour"),
        ("battlefront", "neutralise ditch", "breach_obstacle"),
        ("stargrunt", "LOS", "line_of_sight"),
    ],
)
def test_a_players_words_find_the_rule(game, words, best):
    assert found(game, words)[0] == best


def test_punctuation_does_not_matter():
    assert found("ogre", "mines?") == found("ogre", "Mines")
    assert found("gear_krieg", "T-34")[0] == "vehicle_datacards"
    assert found("gear_krieg", "t34") == found("gear_krieg", "T-34")


@pytest.mark.parametrize("words", ["xyzzy", "?!", "99.99", "地雷", "qq " * 500])
def test_nonsense_finds_nothing(words):
    assert found("ogre", words) == []


def test_a_word_is_found_in_a_compound_but_not_inside_another_word():
    assert "minefield_cost" in found("gear_krieg", "mine")
    assert "artillery_scatter" in found("gear_krieg", "diagram")
    assert "artillery_scatter" not in found("gear_krieg", "ram")


def test_a_house_rule_is_found_by_its_text():
    @wb.rule
    def last_stand(play) -> bool:
        """A surrounded platoon refuses to surrender."""
        return play.d(6) > 4

    assert found(wb.ruleset("ogre").variant("Club", rules=[last_stand]), "surrendering") == ["last_stand"]


def test_a_users_game_may_list_titles_and_a_mistake_there_names_the_file(tmp_path):
    def opened(name, titles):
        folder = shutil.copytree(shipped("notebooks") / "harbour_raid", tmp_path / name)
        (folder / "titles.toml").write_text(titles, "utf-8-sig")
        return wb.load_game(folder)

    assert found(opened("listed", 'lookout = ["4.2 The Crow\'s Nest"]'), "crows nest") == ["lookout"]
    for name, titles in {"bare": 'lookout = "Nest"', "broken": "lookout = ["}.items():
        with pytest.raises(wb.WorkbenchError, match=r"titles\.toml"):
            found(opened(name, titles), "nest")
