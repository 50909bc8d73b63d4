import pickle
import shutil
import subprocess
import sys
from fractions import Fraction

import pytest

import workbench as wb
from workbench.engine.paths import shipped
from workbench.engine.ruleset.games import opened_games
from workbench.panels import CrtChart, HouseRuleLab


@pytest.fixture
def folder(tmp_path):
    yield shutil.copytree(shipped("notebooks") / "harbour_raid", tmp_path / "my raid")
    opened_games.clear()


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def thinner(game):
    return game.variant("Thinner", tables={"ships": {("Frigate", "hull"): 2}})


def test_a_folder_gives_a_catalogue_and_odds(folder):
    game = wb.load_game(folder)
    entries = {entry["id"]: entry for entry in game.entries()}
    assert {"my raid.broadside", "my raid.ships"} <= entries.keys()
    assert entries["my raid.broadside"]["topic"] == "gunnery"
    assert game.broadside.source == "Harbour Raid, first draft: 2"
    # 2 guns less 3 hull: only a 6 holes, and two holes take 2 * 6 shots.
    assert game.broadsides_to_sink.odds("Cutter", "Frigate").mean() == 12
    assert wb.ruleset("my raid") is game is wb.load_game(folder)


def test_an_edit_shows_on_opening_again_and_spares_the_earlier_ruleset(folder):
    first = wb.load_game(folder)
    edit(folder / "gunnery.py", "play.d(6", "play.d(8")
    second = wb.load_game(folder)
    edit(folder / "ships.csv", "Cutter,2", "Cutter,3")
    third = wb.load_game(folder)
    holed = [game.broadside.odds("Cutter", "Frigate")["holed"] for game in (first, second, third)]
    assert holed == [Fraction(1, 6), Fraction(3, 8), Fraction(3, 8)]
    assert third.broadside.odds("Cutter", "Frigate")["sunk"] == Fraction(1, 8)
    with pytest.raises(wb.WorkbenchError, match="different files of my raid"):
        wb.compare(first, third)


def test_modules_import_one_another_and_house_rules_reach_through_them(folder):
    (folder / "raids.py").write_text(
        "import workbench as wb\nfrom .gunnery import broadside\n\n@wb.rule\n"
        "def raid(play):\n    return play.run(broadside, 'Cutter', 'Frigate')\n"
    )
    assert thinner(wb.load_game(folder)).raid.odds()["holed"] == Fraction(1, 3)


def test_house_rules_are_compared_saved_and_opened(folder, tmp_path):
    game = wb.load_game(folder)
    variant = thinner(game)
    assert "my raid.broadsides_to_sink" in set(wb.compare(game, variant).to_frame().rule)
    path = variant.save(tmp_path / "thinner.toml")
    assert wb.load_variant(path) == variant == HouseRuleLab(variant).variant
    opened_games.clear()
    with pytest.raises(wb.WorkbenchError, match=r"my raid.*wb\.load_game"):
        wb.load_variant(path)


def test_a_variant_travels_to_another_process(folder):
    sent = pickle.dumps(thinner(wb.load_game(folder)).broadside)
    code = "import pickle, sys; print(pickle.load(sys.stdin.buffer).odds('Cutter', 'Frigate')['holed'])"
    done = subprocess.run([sys.executable, "-c", code], input=sent, capture_output=True, check=False)
    assert done.stdout.strip() == b"1/3", done.stderr


def test_the_chart_shows_the_attack_and_follows_a_house_rule(folder):
    chart = CrtChart(thinner(wb.load_game(folder)), firer="Cutter", target="Frigate")
    assert list(chart.result.exact) == [Fraction(2, 3), Fraction(1, 3)]
    attack = chart._attack.attack
    table = attack.table(chart.rules)
    assert [each.label for each in table.columns] == ["Cutter", "Brig", "Frigate"]
    assert [each.result for each in table.cells[4]] == ["holed", "holed", "sunk"]
    assert table.live_columns == range(1)
    chart.set(**attack.at_column(chart.rules, 2), beside="book")
    assert list(chart.result.query("result == 'sunk'").exact) == [Fraction(1, 3), Fraction(1, 6)]
    for view in ("dice", "curve"):
        chart.set(view=view)
        assert "sunk" in set(chart.result.result)


@pytest.mark.parametrize("dice", ["play.total(2, 6", "play.d(8"])
def test_other_dice_give_bars_without_a_table(folder, dice):
    edit(folder / "gunnery.py", "play.d(6", dice)
    chart = CrtChart(wb.load_game(folder))
    assert chart.result.exact.sum() == 1
    assert not chart._attack.attack.table(chart.rules).cells


@pytest.mark.parametrize(
    ("file", "old", "new", "says"),
    [
        ("game.toml", "version = 1", "version = 2", "has version 2"),
        ("game.toml", "title", "titel", "titel"),
        ("game.toml", "die = 6", "die = ", "not valid TOML"),
        ("game.toml", '"broadside"', '"broadsid"', "broadside"),
        ("game.toml", '"broadside"', '"Broadside"', "broadside"),
        ("gunnery.py", "SHIPS = wb", "SHIPS = wv", r"gunnery.py, line \d+: NameError"),
        ("gunnery.py", "SHIPS =", "SHIPS = =", r"SyntaxError.*gunnery.py, line \d+"),
        ("gunnery.py", 'table("ships"', 'table("boats"', "boats.csv"),
        ("ships.csv", "Brig,3,2", "Brig,3", "'Brig'"),
    ],
)
def test_a_mistake_is_named_and_can_be_mended(folder, file, old, new, says):
    edit(folder / file, old, new)
    with pytest.raises(wb.WorkbenchError, match=says):
        wb.load_game(folder)
    edit(folder / file, new, old)
    assert "broadside" in wb.load_game(folder)


def test_a_folder_needs_a_description_and_a_name_of_its_own(folder):
    with pytest.raises(wb.WorkbenchError, match=r"game\.toml"):
        wb.load_game(folder.parent)
    with pytest.raises(wb.WorkbenchError, match="Rename the folder"):
        wb.load_game(folder.rename(folder.parent / "ogre"))
