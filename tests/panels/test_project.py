import json
import re
from fractions import Fraction

import pytest

import workbench as wb
from tests.panels.map_editor import editing, page
from workbench import panels
from workbench.panels import CrtChart, DetectionCalculator, HouseRuleLab, MinefieldBuilder, TemplatePlacement
from workbench.panels.book_figure import beside_the_book

TABLE = "d6  1:1  2:1\n1-3  AE   DR\n4-6  DR   DE"
# At 2-1 the book destroys on 4 to 6; this adds the roll of 3.
DEADLIER = {"tables": {"crt": {(3, "2-1"): "X"}}}
MAP_PANELS = [TemplatePlacement, DetectionCalculator, MinefieldBuilder]
EVERY_PANEL = [getattr(panels, name) for name in panels.__all__]


@pytest.fixture
def club():
    return wb.Project("ogre")


def destroyed(chart):
    return chart.result.set_index("result").chance["X"]


def test_the_labs_edit_is_in_force_in_every_panel_with_the_books_figure_beside_it(club):
    lab, chart = HouseRuleLab(club), CrtChart(club, attack=4, defense=2)
    assert not club.rules.is_variant
    lab.change(**DEADLIER)
    assert club.rules == lab.variant == chart.rules
    assert destroyed(chart) == pytest.approx(Fraction(2, 3))
    assert "66.7% (book: 50%)" in chart.answer
    club.by_the_book = True
    assert destroyed(chart) == 0.5 and "book" not in chart.answer and len(lab.changes) == 1
    club.undo()
    club.undo()
    assert (lab.changes, destroyed(chart), club.rules.is_variant) == ([], 0.5, False)


def test_a_headline_in_other_words_is_given_whole():
    assert beside_the_book("Tank 2 dies, 25%.", "Tank 2 dies, 1.5%.") == "Tank 2 dies, 25% (book: 1.5%)."
    assert (
        beside_the_book("A at B, 3-1: dies.", "A at B, 2-1: lives.")
        == "A at B, 3-1: dies. By the book: 2-1: lives."
    )
    assert beside_the_book("Seen.", "Not seen.") == "Seen. By the book: Not seen."


def test_a_headline_that_house_rules_leave_alone_says_so(club):
    club.rules = club.rules.variant("Deadlier", **DEADLIER)
    assert CrtChart(club, attack=2, defense=2).answer.endswith(" The same by the book.")
    curve = panels.WhatIf(club, rule="attack", goal="at most D", vary="attack", defense=2)
    assert curve.answer.endswith(" The book differs only in the details.")
    assert "By the book. Attack strength 4: 50% (1/2)" in curve._chart.value
    assert "<title>Attack strength 4: 33.3% (1/3)" in curve._chart.value


def test_map_panels_share_the_projects_map(club):
    shells, mines = TemplatePlacement(club), MinefieldBuilder(club)
    assert club.battlefield == TemplatePlacement("ogre").battlefield
    name = mines.add_unit("Heavy Tank", "0101")
    assert shells.battlefield.unit(name) == club.battlefield.unit(name)
    club.battlefield = club.battlefield.remove_unit(name)
    assert name not in [unit.name for unit in mines.battlefield.units]


@pytest.mark.parametrize("panel", EVERY_PANEL)
def test_state_is_data_that_restores_a_panel_of_another_game(panel):
    first, second = panel("gear_krieg"), panel("ogre")
    state = json.loads(json.dumps(first.state))
    second.state = state
    assert (second.state, second.answer) == (first.state, first.answer)
    assert second.result.equals(first.result)


@pytest.mark.parametrize("panel", EVERY_PANEL)
def test_every_panel_follows_house_rules_and_a_change_of_game(club, panel):
    shown = panel(club)
    before = shown.state
    assert not club._history.can_undo()
    club.rules = house = wb.ruleset("ogre").variant("Deadlier", **DEADLIER)
    assert shown.rules == house and "no such set-up" not in shown.answer
    club.rules = "stargrunt"
    assert shown.rules.game.name == "stargrunt" and shown.answer
    club.undo()
    assert shown.rules == house
    club.undo()
    assert shown.rules.game.name == "ogre" and not club._history.can_undo()
    assert panel is HouseRuleLab or shown.state == before


def test_a_hidden_panel_is_worked_out_only_when_next_needed(club, monkeypatch):
    chart = CrtChart(club, attack=4, defense=2)
    chart._follower.shown = False
    with monkeypatch.context() as patch:
        patch.setattr(chart, "_work_out", lambda: pytest.fail("It is hidden."))
        club.rules = wb.ruleset("ogre").variant("Deadlier", **DEADLIER)
    assert destroyed(chart) == pytest.approx(Fraction(2, 3))


def test_undo_goes_back_through_a_move_an_aim_a_search_and_a_change_of_game():
    panel = TemplatePlacement("gear_krieg")
    unit = panel.battlefield.units[-1]
    steps = [
        lambda: panel.move_unit(unit.name, "0303"),
        lambda: panel.set(aim="0909"),
        panel.place_best,
        lambda: setattr(panel, "rules", "stargrunt"),
    ]
    states = [panel.state]
    for step in steps:
        step()
        assert panel.state != states[-1]
        states.append(panel.state)
    for state in reversed(states[:-1]):
        panel._undo.click()
        assert panel.state == state
    assert panel._undo.disabled
    for state in states[1:]:
        panel._redo.click()
        assert panel.state == state


def test_a_player_undoes_only_their_own_steps(club):
    panel = DetectionCalculator(club)
    side = club.battlefield.sides[0]
    panel.add_unit("Heavy Tank", "0101", side=side)
    laid = club.battlefield
    club.view = side
    assert panel._undo.disabled
    panel.add_unit("Heavy Tank", "0102", side=side)
    panel.undo()
    panel.undo()
    assert club.battlefield == laid


def test_each_game_is_as_it_was_left(club):
    chart, shells = CrtChart(club, attack=5, defense=2), TemplatePlacement(club)
    club.rules = wb.ruleset("ogre").variant("Deadlier", **DEADLIER)
    shells.add_unit("GEV", "0101")
    before = chart.state, shells.state
    chart._picker.index = 1
    assert shells.rules.game.name == "gear_krieg"
    chart._picker.index = 0
    assert (chart.state, shells.state) == before


def test_a_saved_project_opens_whole(club, tmp_path):
    club.rules = wb.ruleset("ogre").variant("Deadlier", **DEADLIER)
    before = [panel(club) for panel in MAP_PANELS] + [CrtChart(club, attack=5, defense=2)]
    before[0].add_unit("GEV", "0101", name="Zoë <b>")
    club.add_table(wb.read_table(TABLE))
    opened = wb.load_project(club.save(tmp_path / "saturday.json"))
    assert (opened.rules, opened.battlefield, opened.tables) == (club.rules, club.battlefield, club.tables)
    assert [type(panel)(opened).state for panel in before] == [panel.state for panel in before]
    assert opened._as_json() == club._as_json()


def test_a_pasted_table_joins_the_project_and_leaves_its_game(club, tmp_path):
    chart, shells = CrtChart(club), TemplatePlacement(club)
    chart._table_box.text.value = TABLE
    chart._table_box.read.click()
    assert club.tables == (wb.read_table(TABLE),) and shells.rules.game.name == "ogre"
    assert CrtChart(wb.load_project(club.save(tmp_path / "club.json"))).state == chart.state
    chart.undo()
    assert (club.tables, chart.rules) == ((), club.rules)


@pytest.mark.parametrize("kind", [*MAP_PANELS, CrtChart, panels.Playtest])
def test_all_that_a_player_gets_is_the_same_whatever_the_umpire_hid(kind, tmp_path):
    def given_to_the_player(at, radius):
        club = wb.Project("gear_krieg", DetectionCalculator("gear_krieg").battlefield)
        panel, editor = kind(club), editing(DetectionCalculator(club), "Markers")
        ours, theirs = club.battlefield.sides[:2]
        spy = editor.add_unit("infantry", at, side=theirs, hidden=True, name=f"Spy at {at}")
        for name, value in [("side", theirs), ("hidden", True), ("radius", radius)]:
            editor._map_editor.tool.edited(name, value)
        editor._tap(at)
        for each in (panel, editor):
            each.set(**{name: spy for name in ("target", "unit") if spy in choices(each, name)})
        club.view = ours
        saved = club.save(tmp_path / "club.json").read_text()
        shown = [page(each) for each in (panel, editor) if hasattr(each, "_map")]
        return saved, panel.answer, panel.as_python(), re.sub(r"IPY_MODEL_\w+", "", str(shown))

    def choices(panel, name):
        return getattr(panel._known[name].kind, "options", ()) if name in panel._known else ()

    assert given_to_the_player((3, 3), 1) == given_to_the_player((20, 12), 2)


def test_rules_written_in_code_are_left_out_with_a_warning(club, tmp_path):
    @wb.rule
    def coin(play) -> int:
        """A coin."""
        return play.d(2)

    club.rules = club.rules.variant("Coin", rules=[coin])
    with pytest.warns(UserWarning, match="holds no code.*coin"):
        assert "play.d" not in club.save(tmp_path / "club.json").read_text()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "version 2"),
        ({"format": "other"}, "not a project file"),
        ({"game": "chess"}, "needs the game 'chess'"),
        ({"games": {"ogre": {"house_rules": "version = ["}}}, "not valid TOML"),
        ({"games": {"ogre": {"battlefield": {}}}}, "not a battlefield file"),
        ({"games": {"ogre": {"code": "print(1)"}}}, "games.ogre.code"),
    ],
)
def test_a_bad_file_is_refused_and_changes_nothing(club, tmp_path, change, message):
    before = club._as_json()
    (tmp_path / "bad.json").write_text(json.dumps(json.loads(before) | change))
    with pytest.raises(wb.WorkbenchError, match=f"bad.json: .*{message}"):
        club.load(tmp_path / "bad.json")
    assert club._as_json() == before


def test_a_scenario_follows_the_map_and_rules_and_is_saved_without_its_code(club, tmp_path):
    field = DetectionCalculator("stargrunt").battlefield
    blue, red = field.sides
    club.scenario = wb.Scenario("stargrunt", field, {blue: "advance", red: lambda *_: "hold"}, turns=7)
    club.battlefield = field.remove_unit(field.units[0].name)
    assert (club.rules.game.name, club.scenario.battlefield) == ("stargrunt", club.battlefield)
    with pytest.warns(UserWarning, match=f"the orders of {red}"):
        path = club.save(tmp_path / "club.json")
    assert wb.load_project(path).scenario == club.scenario.changed(orders={blue: "advance"})
    assert wb.load_scenario(path).turns == 7


def test_each_of_our_files_is_recognised_wherever_it_is_opened(club, tmp_path):
    club.rules = house = wb.ruleset("ogre").variant("Deadlier", **DEADLIER)
    panel = DetectionCalculator(club)
    panel.add_unit("GEV", "0101")
    project, rules, field = (tmp_path / name for name in ("a.txt", "b.txt", "c.txt"))
    club.save(project), house.save(rules), panel.save(field)
    assert (wb.read_map(project), wb.load_variant(project)) == (club.battlefield, house)
    assert (wb.load_project(rules).rules, wb.load_project(field).battlefield) == (house, club.battlefield)
    other = DetectionCalculator("stargrunt")
    other.load(project)
    assert other.state == panel.state
    for read, path, message in [
        (wb.read_map, rules, "is a house-rule file, not a map"),
        (wb.load_variant, field, "is a map, not a house-rule file"),
        (wb.read_table, project, "is a project, not a table"),
        (wb.load_scenario, field, "is a map, not a scenario"),
    ]:
        with pytest.raises(wb.WorkbenchError, match=message):
            read(path)


def test_a_drag_that_moves_nothing_leaves_one_book_figure(club):
    club.rules = club.rules.variant(
        "Deadlier", tables={"crt": {(1, "1-1"): "X", (1, "2-1"): "X", (1, "3-1"): "X"}}
    )
    shells = editing(TemplatePlacement(club), "Units")
    before = shells.answer
    shells._start_drag((-5, -5))
    shells._end_drag((-6, -6))
    assert "book" in before and shells.answer == before


def test_opening_a_players_file_can_be_undone_by_the_umpire(club, tmp_path):
    alone, following = MinefieldBuilder("gear_krieg"), MinefieldBuilder(club)
    side = alone.battlefield.sides[0]
    path = MinefieldBuilder("gear_krieg", view=side).save(tmp_path / "theirs.json")
    for panel in (alone, following):
        panel.paint("0101", elevation=1)
        before = panel.battlefield
        panel.load(path)
        assert panel._undo.disabled
        panel.set(view="umpire")
        panel.undo()
        assert panel.battlefield == before
