"""Tables as hobbyists keep them. LibreOffice saved the workbook."""

import io
from fractions import Fraction
from pathlib import Path

import openpyxl
import pytest

import workbench as wb
from workbench.files.number_formats import shown_number
from workbench.files.spreadsheets import Given
from workbench.panels import CrtChart
from workbench.panels.app.page import App

WORKBOOK = Path(__file__).parent / "workbooks" / "club_tables.xlsx"
BODY = "1-2,AE,AR,DR\n3-4,AR,DR,EX\n5-6,DR,EX,DE\n"
PLAIN = wb.read_table(f"Die,1:1,2:1,3:1\n{BODY}")
TWO = f"# Fire\nDie,1:1,2:1,3:1\n{BODY}AE is a rout.\n\n# Assault\n2d6,1:1,2:1\n2-8,A,B\n9-12,B,C\n"
MIXED = f"Die,Sortie,1:1,2:1\n{BODY}"


@pytest.mark.parametrize(
    "text",
    [
        "Odds,1-2,3-4,5-6\n1:1,AE,AR,DR\n2:1,AR,DR,EX\n3:1,DR,EX,DE",
        "Odds \\ Die,1-2,3-4,5-6\n1-1,AE,AR,DR\n2-1,AR,DR,EX\n3-1,DR,EX,DE",
        "Die Roll 1:1 2:1 3:1\n" + BODY.replace(",", " "),
        "Die  1:1  2:1  3:1\n---  ---  ---  ----\n" + BODY.replace(",", "  "),
        "Die | 1:1 | 2:1 | 3:1\n====+=====+=====+====\n" + BODY.replace(",", " | "),
        "┌───┬───┐\n│Die│1:1│2:1│3:1│\n├───┼───┤\n"
        + "".join(f"│{row}│\n" for row in BODY.replace(",", "│").split()),
        f"Results (D2 = defender retreats 2)\nDie,1:1,2:1,3:1\n{BODY}",
    ],
)
def test_one_table_in_many_layouts(text):
    assert wb.read_table(text) == PLAIN


def test_a_result_in_the_title_is_not_the_die():
    table = wb.read_table("On D2 or D1, retreat\nDie,1:1,2:1\n1-3,D1,D1\n4-6,D1,D2")
    assert table.die == "1d6" and "assumed" in table.reading["die"]


def test_two_columns_with_one_space_between_them():
    table = wb.read_table("Roll Result\n1-4 No effect\n5 or more Routed")
    assert table.odds()["Routed"] == Fraction(1, 3)


@pytest.mark.parametrize(("corner", "die"), [("D66", None), ("Roll", None), ("Roll", "d66")])
def test_a_d66_is_read_as_tens_and_units(corner, die):
    table = wb.read_table(f"{corner},Weather\n11-16,Rain\n21-53,Cloud\n54-66,Sun", die=die)
    assert dict(table.odds().items()) == {
        "Rain": Fraction(6, 36),
        "Cloud": Fraction(21, 36),
        "Sun": Fraction(9, 36),
    }
    assert table.odds(modifier=2)["Rain"] == Fraction(4, 36)
    assert wb.read_table(table.as_pasted()) == table
    assert CrtChart(table).result.set_index("result").chance["Sun"] == 0.25


def test_a_named_column_stands_apart_from_the_odds():
    table = wb.read_table(MIXED)
    assert table.columns == ("1:1", "2:1", "Sortie")
    assert table.odds(attack=9, defense=1, shift=1)["DE"] == Fraction(1, 3)
    assert table.odds("sortie")["AE"] == Fraction(1, 3)
    with pytest.raises(wb.WorkbenchError, match="no shifts"):
        table.odds("Sortie", shift=1)


def test_one_of_several_tables_is_chosen_by_title_or_number():
    assert wb.read_table(TWO, table="fire") == PLAIN
    assert wb.read_table(TWO, table=2).odds("2:1")["C"] == Fraction(10, 36)


def test_bands_that_share_an_end_are_read_once_the_user_has_said():
    table = wb.read_table(f"Die,1-5,5-10,10-15\n{BODY}", columns="strength")
    assert [table.look_up(attack=strength).place for strength in (4, 5, 10)] == [0, 1, 2]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TWO, "2 tables here: 'Fire', 'Assault'"),
        (f"Die,1-5,5-10,10-15\n{BODY}", "bands of strength, or odds"),
        (f"Strength,1-2,3-4,5-6\n{BODY}", "down or across"),
        (
            "The d2 table\nDie,A,B\n" + "".join(f"{roll},x,y\n" for roll in range(1, 7)),
            "reaches 2 of the 6 rows",
        ),
        ("Die,1:1,2:1\n2,A,B\n3-5,A,B\n6,A,B", "Row 2: .*can roll 1"),
        ("D66,Result\n11-25,A\n31-66,B", "no row is for 26"),
        ('{"1": {"hit": 2}}\n', "a JSON file"),
        ('<?xml version="1.0"?>\n<roster battleScribeVersion="2.03"/>', "a BattleScribe file"),
        ("0101 hills\n0102 lake\n0103 hills\n", "a Text Mapper list"),
        ("Ww, Ww, Ww\nWw, Hh^Fp, 1 Ke\n", "a Wesnoth map"),
        ("<html>\n<table>", "a web page"),
        ("%PDF-1.7\n", "a PDF file"),
    ],
)
def test_a_doubt_is_asked_about_and_a_known_format_is_named(text, message):
    with pytest.raises(wb.WorkbenchError, match=message):
        wb.read_table(text)


def test_the_user_says_which_way_the_rolls_run():
    text = "Strength,1-2,3-4,5-6\n1-2,a1,a2,a3\n3-4,b1,b2,b3\n5-6,c1,c2,c3"
    assert [wb.read_table(text, rolls=way).cell(1, "5-6") for way in ("down", "across")] == ["A3", "C1"]


@pytest.mark.parametrize(
    ("sheet", "columns"),
    [
        ("Literal percent", "1:1 2:1 3:1"),
        ("Percent", "1:1 2:1 3:1"),
        ("To one", "1:1 2:1 3:1"),
        ("Signed", "-1 0 +2"),
        ("Plus", "+1 +2 +3"),
        ("Fractions", "1:2 1:1 3:2"),
        ("Times", "2:3 1:1 3:1"),
        ("Clutter", "1:1 2:1 3:1"),
        ("Side label", "1:1 2:1 3:1"),
    ],
)
def test_a_cell_is_read_as_the_spreadsheet_shows_it(sheet, columns):
    table = wb.read_table(WORKBOOK, sheet=sheet)
    assert (table.columns, table.cells, table.die) == (tuple(columns.split()), PLAIN.cells, "1d6")


@pytest.mark.parametrize(
    ("value", "form", "shown"),
    [
        (2.5, "0", "3"),
        (1234.5, "#,##0.00", "1234.50"),
        (-2, "0;(0)", "(2)"),
        (0, '0;-0;"-"', "-"),
        (1.5, "# ?/?", "1 1/2"),
        (3, '0 "in"', "3 in"),
        (0.125, "0.0%", "12.5%"),
        (7, "00", "07"),
        (-3, "[Red]0", "-3"),
    ],
)
def test_number_formats(value, form, shown):
    assert shown_number(value, form) == shown


def test_hidden_rows_and_columns_are_left_out_with_a_note():
    table = wb.read_table(WORKBOOK, table="Hidden")
    assert (table.die, table.columns) == ("1d6", ("1:1", "3:1"))
    assert {"Hidden rows were left out: 8, 9.", "Hidden columns were left out: C."} <= set(table.notes)


def test_a_fault_in_a_workbook_names_its_sheet(tmp_path):
    with pytest.raises(wb.WorkbenchError, match=r"sheet 'Notes': .*another sheet: 'Literal percent'"):
        wb.read_table(WORKBOOK)
    with pytest.raises(wb.WorkbenchError, match="sheet 'Broken': Row 3: '#DIV/0!' is a spreadsheet's error"):
        wb.read_table(WORKBOOK, sheet="Broken")
    unsaved = openpyxl.Workbook()
    for row in (["Die", "1:1"], ["1-3", "A"], ["4-6", "=1+1"]):
        unsaved.active.append(row)
    unsaved.save(tmp_path / "unsaved.xlsx")
    with pytest.raises(wb.WorkbenchError, match=r"Row 3: .*formula with no saved value"):
        wb.read_table(tmp_path / "unsaved.xlsx")


def test_the_box_offers_sheets_and_tables_and_warns_of_a_die_left_in_it():
    chart = CrtChart("ogre")
    box = chart._table_box
    box._read(Given(WORKBOOK.read_bytes(), "club.xlsx"))
    box.sheet.value = "Percent"
    assert box._showing() == PLAIN
    box.text.value = TWO
    box.read.click()
    box.die.value = "d6+1"
    box.table.value = "Assault"
    assert "names 2d6, but the die is set to 1d6+1" in box.message.value


@pytest.mark.parametrize(
    "grid",
    ["Y/X,0,1,2\n0,clear,forest,town\n1,clear,clear,forest", "A,B,C\nclear,forest,town\nclear,clear,forest"],
)
def test_a_terrain_grids_labels_are_not_terrain(grid, tmp_path):
    (tmp_path / "grid.csv").write_text(grid)
    field = wb.read_map(tmp_path / "grid.csv", "ogre")
    assert (field.grid.shape, field.terrain("0302").kind) == ((3, 2), "forest")


def own_game(folder, table):
    folder.mkdir()
    (folder / "game.toml").write_text('version = 1\ntitle = "Mine"')
    (folder / "rules.py").write_text(
        'import workbench as wb\nUNITS = wb.table("units", "The units.", source="1")'
    )
    (folder / "units.csv").write_text(table, encoding="utf-8")
    return wb.load_game(folder)


@pytest.mark.parametrize(
    "table",
    [
        "unit;move;save\nOld guard;1,5;\u22121\n",
        "Our army\nunit\tmove\tsave\nOld guard\t1.5\t-1\n",
        "unit,move,save,\nOld guard,1.5,-1,\n,,,\n",
    ],
)
def test_a_users_game_takes_its_tables_in_any_form(table, tmp_path):
    assert dict(own_game(tmp_path / "mine", table).units.row("Old guard").cells) == {
        "move": Fraction(3, 2),
        "save": -1,
    }


def test_a_users_game_cannot_hide_a_shipped_one(tmp_path):
    with pytest.raises(wb.WorkbenchError, match="Rename the folder"):
        own_game(tmp_path / "Ogre", "unit,move\nA,1")


def test_a_blank_cell_and_a_stale_example_in_a_users_game_are_pointed_to(tmp_path):
    own_game(tmp_path / "mine", "unit,move\nScout,\nGuard,2")
    (tmp_path / "mine" / "moving.py").write_text(
        "from typing import Annotated\nimport workbench as wb\n"
        "@wb.rule(example={'unit': 'Runner'})\n"
        "def dash(play, unit: Annotated[wb.Row, wb.Input(table='units')]):\n"
        "    return play.d(6) + unit.move\n"
    )
    dash = wb.load_game(tmp_path / "mine").dash
    with pytest.raises(wb.WorkbenchError, match=r"blank cell. Fill in: units\[Scout, move\]"):
        dash.odds("Scout")
    with pytest.raises(wb.WorkbenchError, match=r"moving.py, line 3: mend the example of dash.*'Runner'"):
        dash.panel()


ROWS = "1-2,AE,AR\n3-4,AR,DR\n5-6,DR,DE\n"


@pytest.mark.parametrize(
    "text",
    [
        "Die,1:1*,1½:1†\n1-2*,AE,AR\n3-4,AR,DR\n5-6.,DR,DE\n",
        "Die,1:1,1 1/2:1\n" + ROWS + "\nAE,Attacker eliminated\nNE,No effect\nDR,Retreat\nDE,Lost\n",
        "Die,100-149%,150-199%\n" + ROWS,
        "W6,\uff11\uff1a\uff11,3:2\n" + ROWS.replace("-", "\uff5e"),
    ],
    ids=["footnote marks", "a key", "bands of percentages", "German and Japanese"],
)
def test_labels_and_keys_as_they_are_printed(text):
    assert wb.read_table(text) == wb.read_table("Die,1:1,3:2\n" + ROWS)


@pytest.mark.parametrize("text", ["1-3 Miss\n4-5 Hit\n6 Kill\n", "Roll,1-3,4-5,6\nResult,Miss,Hit,Kill\n"])
def test_a_list_of_results_needs_no_headings(text):
    assert dict(wb.read_table(text).odds()) == {
        "Miss": Fraction(1, 2),
        "Hit": Fraction(1, 3),
        "Kill": Fraction(1, 6),
    }


@pytest.mark.parametrize(
    ("above", "below", "die"),
    [
        ("Roll a ten-sided die\n", "", "1d10"),
        ("Roll two six-sided dice\n", "", "2d6"),
        ("", "Roll 1d10, and add leadership\n", "1d10"),
        ("", "Hit: roll 1d10 for losses\n", "1d6"),
    ],
)
def test_the_die_may_be_in_words_or_in_a_footnote(above, below, die):
    assert wb.read_table(f"{above}Roll;Result\n<=3;Miss\n4-5;Hit\n6+;Kill\n{below}").die == die


def test_open_ends_do_not_suggest_a_rare_die_and_nine_to_nought_ends_at_ten():
    assert wb.read_table("Roll,Result\n1-3,Miss\n4+,Hit\n").odds()["Hit"] == Fraction(1, 2)
    assert wb.read_table("d10,Result\n1-8,Miss\n9-0,Hit\n").odds()["Hit"] == Fraction(1, 5)


def test_tables_side_by_side_are_two_tables():
    text = "Clear,,,,Woods,,\nDie,1:1,2:1,,Die,3:1,4:1\n1-3,A,B,,1-5,C,D\n4-6,B,C,,6,D,E\n"
    with pytest.raises(wb.WorkbenchError, match="2 tables here: 'Clear', 'Woods'"):
        wb.read_table(text)
    assert wb.read_table(text, table="Woods").odds("4:1")["E"] == Fraction(1, 6)


def test_bare_numbers_are_what_the_table_calls_them():
    assert wb.read_table("Differential,0,2\n" + ROWS).odds(attack=5, defense=4)["AE"] == Fraction(1, 3)
    with pytest.raises(wb.WorkbenchError, match="speaks of odds"):
        wb.read_table("Odds\nDie,1,2\n" + ROWS)
    assert wb.read_table("Odds\nDie,0.5,2\n" + ROWS, columns="odds").columns == ("1:2", "2:1")
    with pytest.raises(wb.WorkbenchError, match="could be in thousands"):
        wb.read_table("Die;1,000;2,000\n" + ROWS.replace(",", ";"))


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("Roll,1:1\n<=6,A\n7,B\n8+,C\n", "every roll reads the same row"),
        ("Die,1:1,2:1\n1-3,A,B\n4-6,ditto,C\n", "ditto is read as a result"),
        (",1,2,3,4,5,6\n" + "".join(f"{n},0,0,0,1,1,{n}\n" for n in range(1, 7)), "taken to run down"),
        (TWO, "There are 2 tables, and this is"),
    ],
)
def test_the_box_shows_each_doubt_where_the_table_was_pasted(text, doubt):
    box = CrtChart("ogre")._table_box
    box.text.value = text
    box.read.click()
    assert doubt in box.message.value
    box.die.value = "d6"
    assert "last table" not in box.message.value
    box.text.value = "Die,1:1\n1-6,A\n7-10,B\n"
    box.read.click()
    assert "Still set from the last table: Die to d6" in box.message.value


def test_a_file_that_the_app_cannot_read_unaided_goes_to_the_box():
    app = App("ogre")
    app._filing._uploaded([{"name": "two.md", "content": TWO.encode()}])
    app.panel._table_box.table.value = "Assault"
    assert app.project.tables[-1] == wb.read_table(TWO, table="Assault")


def test_only_a_large_sheet_that_is_asked_for_is_refused():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in PLAIN.as_text():
        book.active.append(row)
    log = book.create_sheet("Log")
    for _ in range(401):
        log.append(range(50))
    book.save(file)
    assert wb.read_table(Given(file.getvalue())) == PLAIN
    with pytest.raises(wb.WorkbenchError, match="limit is 20,000 in a sheet"):
        wb.read_table(Given(file.getvalue()), sheet="Log")


@pytest.mark.parametrize(
    "text",
    ["a," * 100_000 + "\n1,2\n", "-" * 1_000_000 + "x\n", "a," * 900_000, "1,a\n" * 400_000],
    ids=["wide", "ruled", "cells", "lines"],
)
def test_text_far_past_a_limit_is_refused(text):
    with pytest.raises(wb.WorkbenchError, match="limit"):
        wb.read_table(Given(text))
