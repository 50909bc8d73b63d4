import datetime
import pickle
from fractions import Fraction

import pandas as pd
import pytest

import workbench as wb
from workbench.panels import CrtChart

TEXT = (
    "DIE,p1:2,p1:1,p1.5:1,p3:1+\n1,AE,AE,NA,DR\n2,AE,NA,DR,EX\n3,NA,DR,DR,EX\n4-5,DR,DR,EX,DE\n6,EX,DE,DE,DE"
)


def chances(chart):
    return dict(zip(chart.result.result, chart.result.exact, strict=True))


def paste(chart, text):
    chart._table_box.text.value = text
    chart._table_box.read.click()
    return chart._table_box.message.value


def test_what_three_to_one_promises_in_this_game_and_in_that_one(tmp_path):
    (path := tmp_path / "theirs.csv").write_text(TEXT)

    theirs = CrtChart(wb.read_table(path), column="3:1")
    both = CrtChart("ogre", attack=3, defense=1, beside=theirs, view="dice")

    rows = both.result
    assert set(rows[rows.result == "X"].exact) == {Fraction(2, 3)}
    assert set(rows[rows.result == "DE"].exact) == {Fraction(1, 2)}


def test_shifts_and_modifiers_and_how_it_was_read():
    chart = CrtChart(wb.read_table(TEXT), attack=5, defense=2)
    assert chart.answer.startswith("5 against 2, at 3:2, rolling 1d6 (die assumed): DE 16.7%, EX 33.3%")
    assert all(part in chart._below.value for part in ("Die: 1d6 (assumed", "Columns: odds", "Edges: "))
    chart.set(shift=1, modifier=1)
    assert chances(chart) == {"EX": Fraction(1, 3), "DE": Fraction(2, 3)}


@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        '2d6\t-1\t0\t+2\n2-6\tA\ta;b\t-\n7+\tA\t-\t""""',
        "d10,1,4\n0-4,A,B\n5-9,B,C",
        "Die,Open,Woods\n1-6,A,B",
    ],
    ids=["odds", "differential", "strength", "names"],
)
@pytest.mark.parametrize("view", ["table", "dice", "curve"])
def test_copy_as_python_keeps_the_table(text, view):
    chart = CrtChart(wb.read_table(text), shift=1, modifier=-1, view=view)
    imports, _, call = chart.as_python().partition("\n\n")
    exec(f"{imports}\nagain = {call}", scope := {})
    assert scope["again"].answer == chart.answer
    pd.testing.assert_frame_equal(scope["again"].result, chart.result)
    assert pickle.loads(pickle.dumps(chart.rules)) == chart.rules


def test_a_bad_paste_names_its_row_and_keeps_what_was_showing():
    chart = CrtChart("ogre")
    assert "Paste a table" in paste(chart, "")
    assert "1d6 is assumed" in paste(chart, TEXT)
    chart.set(shift=1)
    before = chart.answer
    assert "Row 5: there is a gap in the rolls: no row is for 4" in paste(chart, TEXT.replace("4-5", "5"))
    assert chart.answer == before


def test_the_die_can_be_set_for_a_table_from_python():
    chart = CrtChart(wb.read_table("Roll,1:1\n1-6,miss\n7+,hit"))
    chart._table_box.die.value = "d10"
    assert chances(chart)["hit"] == Fraction(2, 5)


def test_an_upload_is_charted_and_stays_in_the_game_picker(tmp_path):
    content = wb.export(wb.read_table(TEXT), tmp_path / "a.xlsx").read_bytes()
    chart = CrtChart("ogre")
    sent = {"name": "a.xlsx", "type": "", "size": len(content), "last_modified": datetime.datetime.now()}
    chart._table_box.upload.value = [sent | {"content": memoryview(content)}]
    uploaded = chances(chart)
    chart.rules = "ogre"
    chart._picker.label = "a.xlsx"
    assert chances(chart) == uploaded == wb.read_table(TEXT).odds("1:1")
