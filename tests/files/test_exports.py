import csv

import openpyxl
import pandas as pd
import pytest

import workbench as wb
from workbench.files.spreadsheets import read_grid
from workbench.panels import CrtChart

ogre = wb.ruleset("ogre")
TEXTS = ["1-2", "=x", "1/3", "3:1", "+1", "@a", "007", "#N/A", "NA", "'1-2", 'say "a;b"', "Jäger", '="a"']


@pytest.fixture(params=["csv", "xlsx"])
def path(request, tmp_path):
    return tmp_path / f"out.{request.param}"


def test_text_and_numbers_come_back_whole(path):
    wb.export(pd.DataFrame({"1-1": TEXTS, "n": -2}), path)
    assert read_grid(path) == [["1-1", "n"], *([text, "-2"] for text in TEXTS)]


def test_text_is_text_to_a_spreadsheet(tmp_path):
    frame = pd.DataFrame([["1-2", "=x", "1/3", "D", -2, 0.5]], columns=list("abcdef"))
    with wb.export(frame, tmp_path / "a.csv").open(encoding="utf-8-sig") as file:
        assert list(csv.reader(file))[1] == ["'1-2", "'=x", "'1/3", "D", "-2", "0.5"]
    cells = openpyxl.load_workbook(wb.export(frame, tmp_path / "a.xlsx")).active[2]
    assert [cell.value for cell in cells] == ["1-2", "=x", "1/3", "D", -2, 0.5]
    assert "".join(cell.data_type for cell in cells) == "ssssnn"


def test_a_users_table_reads_back(path):
    table = wb.read_table("2d6;-2,-1;0;+1 or more\n<=4;=x;1/2;-\n5-6;1-2;-/E;NA\n7+;1;2;3")
    again = wb.read_table(wb.export(table, path))
    assert again == table and "assumed" not in again.reading["die"]


@pytest.mark.parametrize(
    ("game", "name"), [("ogre", "crt"), ("ogre", "unit_stats"), ("gear_krieg", "vehicle_datacards")]
)
def test_a_games_table_reads_back_with_its_stand_ins(path, game, name):
    book = wb.ruleset(game)
    assert book.variant("Same", add_rows={name: wb.export(book[name], path)})[name].rows == book[name].rows


def test_odds_panels_and_comparisons(path):
    assert read_grid(wb.export(ogre.attack.odds(attack=4, defense=2), path))[-1] == ["X", "0.5", "1/2"]
    panel = CrtChart("ogre", attack=4, defense=2)
    assert read_grid(wb.export(panel, path)) == read_grid(wb.export(panel.result, path))
    assert read_grid(wb.export(wb.compare(ogre, ogre), path))[0][:2] == ["rule", "distance"]


def test_the_chance_that_is_not_listed_is_kept(path):
    @wb.rule
    def until_six(play: wb.Play) -> int:
        """Roll until a six."""
        return play.tries(lambda: play.d(6) == 6)

    assert read_grid(wb.export(until_six.odds(), path))[-1][0] == "not listed"


@pytest.mark.parametrize(
    ("result", "name", "message"),
    [
        (ogre.crt, "a.xls", "must end in .csv or .xlsx"),
        (3, "a.csv", "not int"),
        (pd.DataFrame({"a": ["\x01"]}), "a.xlsx", "Row 2, column 1"),
    ],
    ids=["name", "result", "cell"],
)
def test_a_refusal_leaves_the_old_file(tmp_path, result, name, message):
    (tmp_path / name).write_text("old")
    with pytest.raises(wb.WorkbenchError, match=message):
        wb.export(result, tmp_path / name)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]
