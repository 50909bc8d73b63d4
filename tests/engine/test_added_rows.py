import pickle

import pandas as pd
import pytest

import workbench as wb
from workbench.board.pieces import Pieces
from workbench.engine.paths import shipped

gk = wb.ruleset("gear_krieg")


@pytest.fixture
def adding(tmp_path):
    def add(content, table="vehicle_datacards"):
        path = tmp_path / "mine.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return gk.variant("Mine", add_rows={table: path})

    return add


def test_headings_match_in_any_case_and_order(adding):
    cards = adding("\ufeffARMOR, Threat Value ,Name,\r\n\r\n9,30, Strider ,\r\n").vehicle_datacards
    assert cards.rows[:-1] == gk.vehicle_datacards.rows
    assert (cards["strider"].armor, cards["strider"].threat_value) == (9, 30)


def test_a_blank_is_none_where_the_book_has_blanks_and_otherwise_an_error_when_needed(adding):
    mine = adding("vehicle,armor,crew\nStrider,9,\n")
    strider = mine.vehicle_datacards["Strider"]
    assert (strider.sensors, strider.large_sensor_profile) == (None, 0)
    with pytest.raises(
        wb.WorkbenchError, match=r"the crew of Strider, which is blank in .*vehicle_datacards"
    ):
        mine.hero_unit_cost("elite", vehicle="Strider")
    filled = mine.variant("Filled", tables={"vehicle_datacards": {("Strider", "crew"): 2}})
    assert filled.vehicle_datacards["Strider"].crew == 2


def test_an_existing_name_replaces_the_whole_row_in_place(adding):
    cards = adding("vehicle,size\nbt-7,8\n").vehicle_datacards
    assert [row.name for row in cards] == [row.name for row in gk.vehicle_datacards]
    assert (cards["BT-7"].size, cards["BT-7"].stand_ins) == (8, frozenset())
    assert "armor" in cards["BT-7"].left_out


@pytest.mark.parametrize(
    "content",
    [
        "vehicle,armor\nStrider,9\n",
        "vehicle,size,year\nBT-7,8,\nShiki 38,6,?\n",
        "vehicle,armor,size,crew\nStrider,9?,?,2\n",
        (shipped("data") / "gear_krieg" / "vehicle_datacards.csv").read_text().replace("8?", "9?"),
    ],
    ids=["new", "replaced", "guessed", "copy of the book"],
)
def test_added_rows_survive_saving_pickling_and_a_frame(adding, tmp_path, content):
    mine = adding(content)
    loaded = wb.load_variant(mine.save(tmp_path / "a.toml"))
    assert loaded == mine == wb.load_variant(loaded.save(tmp_path / "b.toml"))
    assert pickle.loads(pickle.dumps(mine)) == mine
    assert mine.variant("Mine", tables={"vehicle_datacards": mine.vehicle_datacards.to_frame()}) == mine


def test_a_copy_of_the_books_file_changes_nothing():
    same = gk.variant(
        "Same", add_rows={"vehicle_datacards": shipped("data") / "gear_krieg/vehicle_datacards.csv"}
    )
    assert same.vehicle_datacards.rows == gk.vehicle_datacards.rows


@pytest.mark.parametrize(
    "frame",
    [
        pd.DataFrame({"Armor": [9, None], "Vehicle": ["Strider", "Cart"]}),
        pd.DataFrame({"armor": [9, None]}, index=["Strider", "Cart"]),
        pd.DataFrame({"armor": [9, pd.NA], "vehicle": ["Strider", "Cart"]}).set_index("vehicle"),
    ],
)
def test_a_frame_does_as_a_file_does(adding, frame):
    assert gk.variant("Mine", add_rows={"vehicle_datacards": frame}) == adding(
        "vehicle,armor\nStrider,9\nCart"
    )


def test_a_bracket_goes_in_its_place(adding):
    mine = adding("name,modifier\n15,9\n", "defender_movement")
    assert [mine.defense_modifier(moved=moved) for moved in (14, 15, 20)] == [2, 9, 3]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            "vehicle,armor\nA,9\n\nB,thick\n",
            r"mine.csv: Row 4: .*\[B, armor\] must be a whole number, not 'thick'",
        ),
        ("vehicle,armour\nA,9\n", "Did you mean 'armor'"),
        ("vehicle,armor\nA,9\na,8\n", "Row 3: 'a' is listed twice"),
        ("vehicle,armor\n,9\n", "Row 2: .* has no name"),
        ("vehicle,weapons\nA,gun, MG\n", "Row 2: 'MG' is under no heading"),
        ("vehicle,armor,Armor\nA,1,2\n", "'armor' is there twice"),
        ("armor,size\n9,6\n", "needs a column headed 'vehicle' or 'name'"),
        ("vehicle,armor\n", "no rows to add"),
        ("", "no rows to add"),
        ('vehicle,armor\n"A,9\n', "line 2: this is not valid CSV"),
    ],
)
def test_a_fault_is_named(adding, content, message):
    with pytest.raises(wb.WorkbenchError, match=message):
        adding(content)


@pytest.mark.parametrize(
    ("source", "message"), [("no such.csv", "Cannot read"), ([1], "path or a DataFrame")]
)
def test_a_bad_source_is_refused(source, message):
    with pytest.raises(wb.WorkbenchError, match=message):
        gk.variant("Mine", add_rows={"vehicle_datacards": source})


def test_the_sample_is_labelled_as_invented_and_can_take_the_field():
    mine = gk.variant("Mine", add_rows={"vehicle_datacards": shipped("notebooks") / "my_vehicles.csv"})
    added = mine.vehicle_datacards.rows[len(gk.vehicle_datacards) :]
    assert [row.name.startswith("Example") and "Invented" in row.perks_and_flaws for row in added] == [
        True
    ] * 3
    pieces = Pieces(mine)
    walker = pieces.make_unit("example walker", "Lead", "Red", (1, 1))
    assert (pieces.trait(walker, "walking"), pieces.trait(walker, "armor")) == (True, 8)
    assert pieces.kind_of(walker).large_sensor_profile == 0


@pytest.mark.parametrize(
    "content",
    [
        "My units;;\r\n\r\nNAME;Armor;Size\r\nJäger;9;6\r\n".encode("cp1252"),
        "vehicle\tarmor\tsize\nJäger\t9\t6\n".encode("utf-16"),
        "Vehicle\n\n| Vehicle | Armor | Size |\n|---|---|---|\n| **Jäger** | 9 | 6 |",
        ",Exported,2024\n,vehicle,armor,size,Remarks\n,Jäger,9,6,painted",
    ],
)
def test_any_form_of_file_does_as_a_clean_one(adding, content):
    assert adding(content) == adding("vehicle,armor,size\nJäger,9,6")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("vehicle,armor,size\nA,6\n", "Row 2: there are 2 cells for 3 headings"),
        ("vehicle,armor\nA,6\nTotal,6\n", "Row 3: 'Total' looks like a sum"),
        ("vehicle,armor,size\nA,6,6\nFrom my cards,,\n", "Row 3: 'From my cards' has no figures"),
        ("vehicle,weapons\nA,2-Jan\n", "Row 2: '2-Jan' is a date"),
    ],
)
def test_a_row_that_may_be_misread_is_refused(adding, content, message):
    with pytest.raises(wb.WorkbenchError, match=message):
        adding(content)
