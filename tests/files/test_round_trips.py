"""Whatever is written opens again, or the save is refused; and a wild file is refused before it is parsed."""

import csv
import io
import json

import pandas as pd
import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

import workbench as wb
from workbench.battlefield import Battlefield, HexGrid, Unit
from workbench.engine import paths
from workbench.files import house_rule_files
from workbench.files.spreadsheets import Given, read_grid
from workbench.panels.panel_state import rules_of_table
from workbench.panels.python_source import call_source, ruleset_source

OGRE, GEAR_KRIEG = wb.ruleset("ogre"), wb.ruleset("gear_krieg")


def with_a_strider():
    rows = pd.DataFrame({"Vehicle": ["Strider"], "Armor": ["9?"], "Maneuver": ["−1"]})
    return GEAR_KRIEG.variant("Mine", add_rows={"vehicle_datacards": rows})


@pytest.mark.parametrize("make", [with_a_strider, lambda: OGRE.ready_variant("published")])
def test_copied_python_keeps_blanks_and_stand_ins(make):
    assert eval(ruleset_source(make())) == make()


def test_a_typographic_minus_is_a_minus():
    assert with_a_strider().vehicle_datacards["Strider"].maneuver == -1


def test_a_table_with_no_columns_opens_again(tmp_path):
    bare = OGRE.variant("Bare", tables={"extra_arm_times": OGRE.extra_arm_times.to_frame().iloc[:, :0]})
    assert wb.load_variant(bare.save(tmp_path / "bare.toml")) == bare


@pytest.mark.parametrize("name", ["printed_scenarios", "theater_modifiers"])
def test_an_exported_table_reads_back(name, tmp_path):
    path = wb.export(GEAR_KRIEG[name], tmp_path / "table.csv")
    assert GEAR_KRIEG.variant("Same", add_rows={name: path})[name].as_text() == GEAR_KRIEG[name].as_text()


def test_a_save_that_cannot_work_is_refused(tmp_path, monkeypatch):
    with pytest.raises(wb.WorkbenchError, match="Cannot write"):
        OGRE.variant("Mine").save(tmp_path / ("x" * 300) / "house.toml")
    with pytest.raises(wb.WorkbenchError, match="not a character"):
        OGRE.variant("\ud800").save(tmp_path / "house.toml")
    monkeypatch.setattr(house_rule_files, "MOST_BYTES", 100)
    with pytest.raises(wb.WorkbenchError, match="could not be opened again"):
        with_a_strider().save(tmp_path / "house.toml")
    assert not list(tmp_path.iterdir())


def test_a_new_row_may_copy_an_earlier_one(tmp_path):
    rows = 'A = {like = "GEV", defense = 7}\nB = {like = "a", attack = 5}'
    (tmp_path / "h.toml").write_text(f'version = 1\ngame = "ogre"\n[tables.unit_stats.new_rows]\n{rows}')
    row = wb.load_variant(tmp_path / "h.toml").unit_stats["B"]
    assert (row.attack, row.defense, row.move) == (5, 7, OGRE.unit_stats["GEV"].move)


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (wb.load_variant, 'version=1\ngame="ogre"\n[settings]\nx' + ".a" * 2000 + "=1", "dotted parts"),
        (wb.read_table, "a\n" * 200_000, "100,000 lines"),
        (
            wb.read_map,
            json.dumps({"format": "wargame-workbench battlefield"})[:-1] + ', "a": 1, "a": 2}',
            "twice",
        ),
    ],
    ids=["key", "lines", "repeat"],
)
def test_a_wild_file_is_refused(read, text, message, tmp_path):
    (tmp_path / "file").write_text(text)
    with pytest.raises(wb.WorkbenchError, match=message):
        read(tmp_path / "file")


texts = st.text(st.sampled_from("aZ1 .,;\"'\\#=[{\n\t\x7f-é漢\ud800\ufffe"), min_size=1, max_size=6)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(texts, texts, st.integers(0, 10**12), st.fractions(0, 9, max_denominator=7))
def test_a_house_rule_file_that_saves_opens_the_same(tmp_path_factory, name, row, defense, worth):
    frame = OGRE.unit_stats.to_frame().rename(index={"GEV": row})
    frame.loc[row, ["defense", "armor_units"]] = defense, worth
    try:
        house = OGRE.variant(name, tables={"unit_stats": frame})
        path = house.save(tmp_path_factory.getbasetemp() / "house.toml")
    except wb.WorkbenchError:
        assert "\ud800" in name + row or not name.strip() or not row.strip()
    else:
        assert wb.load_variant(path) == house


@settings(derandomize=True, deadline=None, max_examples=25)
@given(texts)
def test_a_workbook_that_saves_opens_the_same(tmp_path_factory, text):
    frame = pd.DataFrame({"text": pd.Series([f"a{text}z"], dtype=object)})
    try:
        path = wb.export(frame, tmp_path_factory.getbasetemp() / "frame.xlsx")
    except wb.WorkbenchError:
        assert {"\ud800", "\ufffe"} & set(text)
    else:
        assert pd.read_excel(path).text.tolist() == frame.text.tolist()


@pytest.mark.parametrize("name", ["what?.toml", "CON.toml", "a:b.toml", "house."])
def test_a_name_that_windows_forbids_is_refused_there(name, tmp_path, monkeypatch):
    monkeypatch.setattr(paths, "ON_WINDOWS", True)
    with pytest.raises(wb.WorkbenchError, match="on Windows"):
        OGRE.variant("Mine").save(tmp_path / name)
    assert OGRE.variant("Mine").save(tmp_path / "console.toml").exists()


cells = st.one_of(
    st.text(st.sampled_from("aD1 .,;:\"'|*#=-+/\n\té"), min_size=1, max_size=5),
    st.sampled_from(["1-2", "D2", "d", "=1+1", "----", "Notes", "Die", "1E+03", "'1", "3:1", "Type", "Qty"]),
)
LAYOUTS = [
    ("Die", ["1-3", "4-6"], {}),
    ("Roll", ["0-4", "5-9"], {"die": "d10"}),
    ("2d6", ["<=6", "7", "8+"], {}),
    ("d66", ["11-36", "41-66"], {}),
    ("x", list("123456"), {"rolls": "down", "die": 6}),
    ("Die", ["-2 to 0", "1", "2+"], {"die": "d4-2"}),
]
HEADINGS = [["1:2", "1.5:1+"], ["<1:1", "1:1", "Ambush"], ["-1", "+1 to +3"], list("123456"), ["1-5", "5-10"]]


@st.composite
def own_tables(draw):
    corner, rolls, options = draw(st.sampled_from(LAYOUTS))
    headings = draw(st.sampled_from(HEADINGS) | st.lists(cells, min_size=1, max_size=3))
    rows = [[corner, *headings], *([roll, *(draw(cells) for _ in headings)] for roll in rolls)]
    csv.writer(text := io.StringIO(), delimiter="\t").writerows(rows)
    kind = draw(st.sampled_from([None, "names", "odds", "strength"]))
    try:
        return wb.read_table(Given(text.getvalue()), columns=kind, match_case=draw(st.booleans()), **options)
    except wb.WorkbenchError:
        assume(False)


EXAMPLES = settings(derandomize=True, deadline=None, max_examples=25, suppress_health_check=list(HealthCheck))


@EXAMPLES
@given(own_tables())
def test_a_users_table_comes_back_from_a_project_from_python_and_from_csv(tmp_path_factory, table):
    club, folder = wb.Project("ogre"), tmp_path_factory.getbasetemp()
    club.add_table(table)
    assert wb.load_project(club.save(folder / "club.json")).tables == (table,)
    assert eval(ruleset_source(rules_of_table(table))) == table
    exported = wb.export(table, folder / "table.csv")
    assert wb.read_table(exported, columns=table.kind, rolls="down", match_case=True) == table


@EXAMPLES
@given(texts, texts, texts, st.floats(0, 359))
def test_a_project_or_a_scenario_that_saves_opens_the_same(tmp_path_factory, title, name, side, facing):
    folder, wild = tmp_path_factory.getbasetemp(), title + name + side
    try:
        units = Unit(name, side, (0.5, 0.5), "GEV", facing=facing), Unit("Foe", "Red", (3, 3), "GEV")
        field = Battlefield(HexGrid(5, 5), units=units, tray=[Unit(f"{name}!", side, (0, 0), "GEV")])
        scenario = wb.Scenario("ogre", field, {name: "hold"}, first=side, name=title, about=wild)
        club = wb.Project(OGRE.variant(f"a{title}", tables={"crt": {(3, "2-1"): "X"}}))
        club.scenario = scenario
        paths = scenario.save(folder / "scenario.json"), club.save(folder / "club.json")
    except wb.WorkbenchError:
        assert "\ud800" in wild
    else:
        opened = wb.load_project(paths[1])
        assert wb.load_scenario(paths[0]) == scenario
        assert (opened.rules, opened.scenario) == (club.rules, club.scenario)


@pytest.mark.parametrize("part", ["about", "stand_ins", "orders"])
def test_a_scenario_with_text_that_no_file_can_hold_is_refused(part, tmp_path):
    value = {"about": "\ud800", "stand_ins": ["\ud800"], "orders": {"\ud800": "hold"}}[part]
    with pytest.raises(wb.WorkbenchError):
        wb.scenario("ogre", "Mark III attack").changed(**{part: value}).save(tmp_path / "a.json")


@EXAMPLES
@given(texts, texts, st.fractions(0, 9, max_denominator=7))
def test_copied_python_rebuilds_any_house_rule(name, row, worth):
    frame = OGRE.unit_stats.to_frame().rename(index={"GEV": f"a{row}z"})
    frame.loc["Howitzer", "armor_units"] = worth
    house = OGRE.variant(f"a{name}", tables={"unit_stats": frame})
    assert eval(call_source("(lambda rules: rules)", ruleset_source(house), named={}).encode()) == house


@EXAMPLES
@given(st.lists(texts | cells, min_size=2, max_size=4), st.floats(-1e9, 1e9), st.sampled_from(".,"))
def test_csv_that_saves_reads_the_same(tmp_path_factory, words, figure, decimal):
    words = pd.Series([f"{word.strip()}z" for word in words], dtype=object)
    try:
        frame = pd.DataFrame({"text": words, "figure": figure})
        path = wb.export(frame, tmp_path_factory.getbasetemp() / "frame.csv", decimal=decimal)
    except wb.WorkbenchError:
        assert "\ud800" in "".join(words)
    else:
        assert [row[0] for row in read_grid(path)[1:] if row] == list(words)
        read = pd.read_csv(path, sep=";" if decimal == "," else ",", decimal=decimal)
        assert read.figure.to_list() == pytest.approx([figure] * len(words))


@pytest.mark.parametrize("load", [wb.load_project, wb.load_scenario])
def test_a_key_that_is_given_twice_is_refused(load, tmp_path):
    club = wb.Project("ogre")
    club.scenario = "Mark III attack"
    path = (club if load is wb.load_project else club.scenario).save(tmp_path / "a.json")
    path.write_text(path.read_text().replace('"units":', '"units": [], "units":', 1))
    with pytest.raises(wb.WorkbenchError, match="'units' is given twice"):
        load(path)


@pytest.mark.parametrize("use", [OGRE.variant("Mine").save, wb.read_table, wb.load_game, wb.read_army])
def test_a_path_that_leads_nowhere_is_refused(use, tmp_path):
    (tmp_path / "loop").symlink_to(tmp_path / "loop")
    for path in (tmp_path / "\ud800.toml", tmp_path / "loop" / "a.toml"):
        with pytest.raises(wb.WorkbenchError):
            use(path)


def test_a_result_may_be_spelt_like_a_heading():
    assert wb.read_table("d6,1:1,2:1\n1-3,Live,Die\n4-6,Notes,Die\n").cells == (
        ("Live", "Die"),
        ("Notes", "Die"),
    )


def test_added_rows_may_have_decimal_commas(tmp_path):
    (path := tmp_path / "units.csv").write_text("unit;attack;armor_units\nKäfer;1;1,5\n", encoding="utf-8")
    assert OGRE.variant("Mine", add_rows={"unit_stats": path}).unit_stats["Käfer"].armor_units == 1.5
