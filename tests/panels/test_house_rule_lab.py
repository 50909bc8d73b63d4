from fractions import Fraction

import pandas as pd
import pytest

import workbench as wb
from tests.panels.map_editor import control
from tests.panels.screen import lines_of
from workbench import panels
from workbench.panels import HouseRuleLab

OGRE = wb.ruleset("ogre")
DEADLIER = {"crt": {(4, "1-1"): "X"}}


@pytest.fixture
def lab(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    made = HouseRuleLab("ogre")
    yield made
    made.close()


def chances(lab):
    return {row.outcome: (row.book_exact, row.variant_exact) for row in lab.result.itertuples()}


def press(lab, text):
    buttons = [*lab._tools.children, *lab._files.message.children]
    next(each for each in buttons if each.description == text and each.layout.display != "none").click()
    return lab._files._status.value


@pytest.mark.parametrize("game", wb.GAMES)
def test_it_opens_on_an_answer_and_can_show_every_table(game):
    lab = HouseRuleLab(game)
    assert "the same as by the book" in lab.answer
    assert lab.result["book"].sum() == pytest.approx(1, abs=1e-3)
    for name, table in lab.variant.tables.items():
        lab._editor.show(lab.variant, name)
        assert len(lab._editor.table["rows"]) == len(table)
    lab.close()


def test_an_edit_brings_the_chart_to_where_it_shows(lab):
    lab._asked({"table": "crt", "row": "4", "column": "1-1", "value": "X"})
    assert chances(lab)["X"] == (Fraction(2, 6), Fraction(3, 6))
    assert lab.answer == "Attack: X goes from 33.3% to 50%."
    assert lab._chart.source.data["variant"] == lab.result["variant"].tolist()
    assert lab._editor.table["rows"][3]["cells"][1] == {"text": "X", "book": "D", "standIn": False}
    lab.change(settings={"detection_vulcan_dice": 4})
    assert lab.result["change"].abs().sum() > 0
    assert lab.inputs["vulcans"] > 0
    assert OGRE.crt.cell(4, "1-1") == "D"


def test_each_change_is_undone_alone(lab):
    lab.change(tables=DEADLIER)
    lab.change(settings={"sure_kill_odds": 4})
    lab.change(tables={"crt": {(3, "1-1"): "NE"}})
    assert lab.changes[:2] == ["Table crt at 4, 1-1: D → X", "Sure kill odds: 5 → 4"]
    lab.undo(0)
    lab.change(settings={"sure_kill_odds": 5})
    assert lab.variant == OGRE.variant("House rules", tables={"crt": {(3, "1-1"): "NE"}})
    lab.undo()
    assert lab.variant == OGRE.variant("House rules")
    with pytest.raises(wb.WorkbenchError, match="no change"):
        lab.undo()


def test_rows_and_rules_are_undone_too(lab):
    frame = OGRE.crt.to_frame().drop(1)
    frame.loc[7], frame.loc[4, "1-1"] = "X", "X"
    lab.change(tables={"crt": frame}, rules=[wb.rule(name="coin")(lambda play: play.d(2))])
    lab.show_rule("coin")
    for change in [each for each in lab.changes if "1-1" not in each]:
        lab.undo(change)
    assert lab.variant == OGRE.variant("House rules", tables=DEADLIER)


def test_a_stand_in_is_marked_until_it_is_confirmed(lab):
    def is_marked():
        return next(each for each in lab._editor.settings if each["name"] == "damaged_vulcan")["standIn"]

    assert is_marked()
    lab.change(settings={"damaged_vulcan": "by_arms"})
    assert not is_marked()
    assert lab.changes == ["Damaged vulcan: by arms confirmed"]


def test_bad_input_is_named_and_changes_nothing(lab, tmp_path):
    lab.change(tables=DEADLIER)
    before = lab.variant, lab.answer
    (tmp_path / "bad.toml").write_text('version = 1\ngame = "ogre"\n[settings]\nsure_kil_odds = 4\n')
    for action, message in [
        (lambda: lab.load("bad.toml"), "bad.toml: .*Did you mean 'sure_kill_odds'"),
        (lambda: lab.change(tables={"crt": {(4, "1-1"): "XX"}}), r"crt\[4, 1-1\].*Did you mean 'X'"),
        (lambda: lab.change(table=DEADLIER), "Did you mean 'tables'"),
        (lambda: lab.show_rule("atack"), "Did you mean 'attack'"),
        (lambda: lab.show_rule("detect_mines", hexes=-1), "hexes must be"),
    ]:
        with pytest.raises(wb.WorkbenchError, match=message):
            action()
        assert (lab.variant, lab.answer) == before


def test_buttons_ask_before_anything_is_lost(lab, tmp_path):
    lab.change(tables=DEADLIER)
    assert "Saved" in press(lab, "Save")
    saved = lab.variant
    lab.change(tables={"crt": {(4, "1-1"): "NE"}}, settings={"sure_kill_odds": 4})
    mine = lab.variant
    assert "already exists" in press(lab, "Save")
    assert "not saved" in press(lab, "Open")
    assert "CRT at 4, 1-1 is NE" in press(lab, "Stack")
    assert (lab.variant, wb.load_variant("house rules.toml")) == (mine, saved)
    press(lab, "Let the file win")
    assert lab.variant == mine.variant("House rules", tables=DEADLIER)
    press(lab, "Open")
    press(lab, "Open anyway")
    assert lab.variant == saved
    lab.change(rules=[wb.rule(name="coin")(lambda play: play.d(2))])
    press(lab, "Save")
    assert "not in it: coin" in press(lab, "Replace it")
    lab._files._name.value = "../elsewhere"
    with pytest.raises(wb.WorkbenchError, match="notebook's folder"):
        lab._files._save()


def test_a_file_that_was_replaced_no_longer_counts_as_holding_the_changes(lab):
    OGRE.variant("Other").save("other.toml")
    lab.change(tables=DEADLIER)
    press(lab, "Save")
    lab.change(settings={"sure_kill_odds": 4})
    press(lab, "Save")
    press(lab, "Replace it")
    for _ in range(2):
        lab._asked({"undo": "Sure kill odds: 5 → 4"})
    assert len(lab.changes) == 1
    lab._files._name.value = "other"
    assert "not saved" in press(lab, "Open")


@pytest.mark.parametrize(
    ("game", "entry", "refusal"),
    [
        ("ogre", ("unit_stats", "GEV", "defense", "3.5"), "Unit stats (GEV, defense) must be a whole number"),
        (
            "ogre",
            ("unit_stats", "GEV", "defense", "-3"),
            "Unit stats (GEV, defense) must be a number of at least",
        ),
        (
            "epic_ogre",
            ("unit_stats", "Guard Tactical", "weapon", "Lascanon"),
            "Unit stats (Guard Tactical, weapon) must name a row",
        ),
        ("stargrunt", ("support_weapons", "Conventional SAW", "firepower_die", "9"), "die) must be one of"),
    ],
)
def test_a_refused_entry_names_its_cell_and_outlasts_a_click_on_save(lab, monkeypatch, game, entry, refusal):
    monkeypatch.setenv("WORKBENCH_STRICT", "0")
    lab.rules = game
    lab._asked(dict(zip(("table", "row", "column", "value"), entry, strict=True)))
    assert "Not saved" in press(lab, "Save")
    assert refusal in " ".join(lines_of(lab._notice)) and not lab.changes
    assert "Saved" in press(lab, "Save without it")


def enter(lab, table, text):
    lab.show_table(table)
    lab._entry._text.value = text
    control(lab, "Enter these rows").click()


def test_a_rulebooks_table_is_entered_without_code(lab):
    enter(lab, "unit_stats", "Name\tDefense\nheavy tank\t4\nGEV\t2")
    assert lab.changes == ["Table unit_stats at Heavy Tank, defense: 3 → 4"]
    lab._entry._row.value, lab._entry._name.value = "Heavy Tank", 'Big "Bertha"'
    control(lab, "Add a copy").click()
    lab._entry._row.value = "Light GEV"
    control(lab, "Remove row").click()
    stats = lab.variant.unit_stats
    assert "Light GEV" not in stats
    assert stats['Big "Bertha"'].cells == {**OGRE.unit_stats["Heavy Tank"].cells, "defense": 4}
    enter(lab, "crt", "d6  1:2  1:1  2:1\n1-3  NE  NE  D\n4-6  D  X  X")
    assert lab.variant.attack.odds(attack=2, defense=2) == {"NE": 0.5, "X": 0.5}
    before = lab.variant
    enter(lab, "unit_stats", "Name,Defense\nHowitzer,2\nGEV,lots")
    assert "Row 3: Unit stats (GEV, defense) must be" in lab._notice.value
    assert wb.load_variant(lab.save("mine.toml")) == before
    for _ in range(2):
        lab._undo.click()
    assert lab.variant.unit_stats.rows == stats.rows and lab.variant.crt.rows == OGRE.crt.rows


@pytest.mark.parametrize("game", wb.GAMES)
def test_every_table_shown_as_text_is_entered_again_unchanged(game, monkeypatch):
    lab = HouseRuleLab(game)
    monkeypatch.setattr(lab._entry, "_put", (entered := []).append)
    for table in wb.ruleset(game).tables.values():
        lab._table = table.name
        control(lab, "Show as text").click()
        control(lab, "Enter these rows").click()
        assert entered.pop().rows == table.rows


def test_each_game_keeps_its_changes(lab):
    lab.change(tables=DEADLIER)
    lab._game_list.widget.value = "stargrunt"
    assert (lab.variant.game.name, lab.changes) == ("stargrunt", [])
    lab._game_list.widget.value = "ogre"
    assert lab.variant.crt.cell(4, "1-1") == "X"


def test_the_full_comparison_shows_until_the_next_change(lab):
    lab.change(tables={"crt": {(1, "4-1"): "X"}})
    comparison = lab.compare(seconds=0.5)
    assert "CRT at 1, 4-1: D becomes X" in lab._full_report._markdown.value and comparison.changes
    assert "D becomes X" in lab._full_report._found.value
    lab.undo()
    assert not lab._full_report._found.value


def test_its_source_rebuilds_it(lab):
    lab.change("Deadlier", tables=DEADLIER, settings={"sure_kill_odds": 4})
    *imports, call = lab.as_python().split("\n\n")
    exec("\n".join(imports), names := {})
    pd.testing.assert_frame_equal(eval(call, names).result, lab.result)


@pytest.mark.parametrize(
    ("panel", "game", "changes"),
    [
        ("CrtChart", "ogre", {"tables": {"crt": {(1, "2-1"): "X"}}}),
        ("TemplatePlacement", "gear_krieg", {"settings": {"artillery_threshold": 3}}),
        ("DetectionCalculator", "gear_krieg", {"settings": {"visual_rating_day": 1}}),
        (
            "MinefieldBuilder",
            "gear_krieg",
            {"tables": {"minefield_types": {("anti_personnel", "vs_infantry"): 4}}},
        ),
    ],
)
def test_its_variant_reaches_every_panel(panel, game, changes):
    lab, shown = HouseRuleLab(game), getattr(panels, panel)(game)
    by_the_book = shown.result
    lab.change(**changes)
    shown.rules = lab.variant
    assert not shown.result.equals(by_the_book)
    lab.undo()
    shown.rules = lab.variant
    pd.testing.assert_frame_equal(shown.result, by_the_book)
