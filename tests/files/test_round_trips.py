"""Whatever is written opens again, or the save is refused; and a wild file is refused before it is parsed."""

import json

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import workbench as wb
from workbench.engine import paths
from workbench.files import house_rule_files
from workbench.panels.python_source import ruleset_source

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
