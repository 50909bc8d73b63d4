import pickle
from fractions import Fraction

import pytest

import workbench as wb

ogre = wb.ruleset("ogre")
TEXT = (
    "DIE,p1:2,p1:1,p1.5:1,p3:1+\n1,AE,AE,NA,DR\n2,AE,NA,DR,EX\n3,NA,DR,DR,EX\n4-5,DR,DR,EX,DE\n6,EX,DE,DE,DE"
)
table = wb.read_table(TEXT)
by_difference = wb.read_table("2d6\t-1\t0\t+2\n2-6\tA\tA\t-\n7\tA\t-\tD\n8-12\t-\tD\tD")


@pytest.mark.parametrize(
    "column", ["3:2", "3-2", "1.5:1", "1,5 : 1", "3/2", "6 to 4", "150%", 1.5, Fraction(3, 2)]
)
def test_a_column_in_any_spelling(column):
    assert [table.cell(roll, column) for roll in (1, 2, 5)] == ["NA", "DR", "EX"]


def test_odds_are_exact():
    assert table.odds("3:1") == {"DR": Fraction(1, 6), "EX": Fraction(1, 3), "DE": Fraction(1, 2)}
    assert by_difference.odds(0) == {"A": Fraction(15, 36), "-": Fraction(6, 36), "D": Fraction(15, 36)}


@pytest.mark.parametrize(
    ("attack", "defense", "shift", "column"),
    [
        (5, 2, 0, "3:2"),
        (6, 2, 0, "3:1"),
        (1, 0, 0, "3:1"),
        (1, 9, 0, "1:2"),
        (2, 2, 1, "3:2"),
        (9, 1, -1, "3:2"),
        (2, 2, -7, "1:2"),
    ],
)
def test_strengths_round_down_and_shifts_stop_at_the_sides(attack, defense, shift, column):
    assert table.odds(attack=attack, defense=defense, shift=shift) == table.odds(column)


def test_other_kinds_of_columns_take_strengths():
    assert by_difference.odds(attack=5, defense=4) == by_difference.odds("0") != by_difference.odds("+2")
    assert wb.read_table("d6,1,4,8\n1-6,A,B,C").odds(attack=7) == {"B": 1}


def test_a_modified_roll_stops_at_the_end_rows():
    assert table.odds("1:1", modifier=2) == {"DR": Fraction(1, 2), "DE": Fraction(1, 2)}
    assert table.odds("1:1", modifier=-9) == {"AE": 1}


def test_the_odds_say_what_was_assumed():
    shown = repr(table.odds(attack=1, defense=9))
    assert "1d6 assumed" in shown and "1 against 9 is off the table, so it is read at 1:2" in shown


@pytest.mark.parametrize(
    "asked",
    [
        {},
        {"column": "best"},
        {"column": "2"},
        {"attack": 2},
        {"attack": -1, "defense": 1},
        {"attack": 0, "defense": 0},
        {"column": "1:1", "attack": 1},
        {"column": "1:1", "shift": 0.5},
    ],
)
def test_a_bad_question_is_refused(asked):
    with pytest.raises(wb.WorkbenchError):
        table.odds(**asked)


def test_it_draws_itself_with_its_text_escaped_and_pickles():
    html = wb.read_table("<i>Title\nDie,1:1\n1-6,<b>x</b>y")._repr_html_()
    assert "&lt;b&gt;x&lt;/b&gt;y" in html and "<i>" not in html and "1d6 (assumed" in html
    assert pickle.loads(pickle.dumps(table)) == table
    assert table.results == ("AE", "NA", "DR", "EX", "DE")


def test_it_takes_the_place_of_a_games_table(tmp_path):
    mine = wb.read_table("Die;1:3, 1:2;1.5:1\n1-4;NE;D\n5+;D;X")
    house = ogre.variant("Mine", tables={"crt": mine})
    assert house.crt.columns == ("1-3", "1-2", "3-2")
    assert house.attack.odds(attack=3, defense=2) == {"D": Fraction(2, 3), "X": Fraction(1, 3)}
    assert wb.load_variant(house.save(tmp_path / "mine.toml")) == house


@pytest.mark.parametrize(
    ("misfit", "message"),
    [
        (table, "Unknown.*'AE'"),
        (by_difference, "rolled with 2d6, so it does not fit ogre.crt"),
        (wb.read_table("Die,-1,+1\n1-6,D,X"), "does not go by differential"),
    ],
    ids=["results", "die", "columns"],
)
def test_a_table_that_does_not_fit_a_game_says_why(misfit, message):
    with pytest.raises(wb.WorkbenchError, match=message):
        ogre.variant("Mine", tables={"crt": misfit})
