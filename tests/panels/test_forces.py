import random
from fractions import Fraction

import pytest

import workbench as wb
from workbench.battlefield import Battlefield, HexGrid
from workbench.engine.paths import shipped
from workbench.panels import CrtChart, DetectionCalculator, Forces, Playtest
from workbench.panels.app.page import App

LIST = "Qty;Type;Army;Squads\n3;Heavy tanks;Blue;\n2;Hovercraft;Red;\n1;Infantry;Red;3\n"
ANSWERS = {"columns": {"Qty": "count", "Type": "kind", "Army": "side"}, "kinds": {"Hovercraft": "GEV"}}


def open_ground(game="ogre"):
    panel = Forces(game)
    panel.new_map(10, 8)
    return panel


def duel(game="ogre"):
    """A Heavy Tank and a GEV, two hexes apart."""
    panel = open_ground(game)
    panel.add_unit("Heavy Tank", "0303", side="Blue", name="Tank")
    panel.add_unit("GEV", "0305", side="Red", name="GEV")
    return panel


def square(panel, firer, target):
    return panel.result.set_index(["firer", "target"]).loc[firer, target]


def drag(panel, start, end):
    panel._start_drag(start)
    panel._continue_drag(end)
    panel._end_drag(end)


def in_tray(panel, name):
    drawn = panel._map.data("tray units")
    at = drawn["name"].index(name)
    return drawn["x"][at], drawn["y"][at]


def any_game(name):
    return wb.load_game(shipped("notebooks") / name) if name == "harbour_raid" else wb.ruleset(name)


def test_a_list_waits_in_the_tray_with_its_points_and_is_dragged_on_and_off():
    panel = open_ground()
    panel.add_army(LIST, **ANSWERS)
    waiting = panel.battlefield
    # An armour unit is worth 6, and a squad 2.
    assert panel.points.set_index("side").points.to_dict() == {"Blue": 18, "Red": 18}
    assert panel._map.data("tray names")["text"][1:] == ["3 \xd7 Heavy Tank", "2 \xd7 Hovercraft", "Infantry"]

    drag(panel, in_tray(panel, "Blue Heavy Tank 1"), (-3, 2))
    assert panel.battlefield == waiting
    drag(panel, in_tray(panel, "Red Infantry"), waiting.point("0404"))
    (infantry,) = panel.battlefield.units
    assert (panel.battlefield.cell(infantry), infantry.trait("squads")) == ("0404", 3)
    assert panel.points.set_index("side").loc["Red"].to_list() == [1, 2, 6, 12, 18]

    drag(panel, infantry.at, in_tray(panel, "Hovercraft 1"))
    assert panel.battlefield == waiting
    panel.undo()
    assert panel.battlefield.units == (infantry,)
    panel.undo()
    assert panel.battlefield == waiting
    panel.undo()
    assert not panel.battlefield.tray


def test_the_tray_is_in_every_map_panel_and_every_saved_form(tmp_path):
    club = wb.Project("ogre")
    Forces(club).add_army(LIST, **ANSWERS)
    other = DetectionCalculator(club)
    drag(other, in_tray(other, "Hovercraft 1"), club.battlefield.point("0101"))
    field = club.battlefield
    assert (field.units[-1].name, len(field.tray)) == ("Hovercraft 1", 5)
    assert wb.load_project(club.save(tmp_path / "club.json")).battlefield == field
    assert wb.read_map(other.save(tmp_path / "map.json")) == field
    *setup, call = Forces(club).as_python().split("\n\n")
    exec("\n".join(setup), scope := {})
    assert eval(call, scope).battlefield == field
    other.new_map(5, 5)
    assert club.battlefield.tray == field.tray


def test_names_never_clash():
    panel = duel()
    panel.add_army("name,kind,count\nTank,GEV,1\nMG 42,GEV,2\nAce,GEV,\n")
    panel.add_army("2 GEV\n")
    panel.add_army("GEV\n")
    names = [unit.name for unit in panel.battlefield.tray]
    assert names == ["Tank 2", "MG 42 1", "MG 42 2", "Ace", "Blue GEV 1", "Blue GEV 2", "Blue GEV 3"]
    assert panel.add_unit("GEV", "0101") == "Blue GEV 4"


def test_the_box_asks_about_headings_and_kinds_before_it_adds_anything():
    panel = open_ground()
    box = panel._army_box
    box.text.value = LIST
    box._add()
    asked = {name: choice.value for name, choice in box.columns.lists.items()}
    assert asked == {"Qty": "Count", "Type": "Kind", "Army": "Side", "Squads": "Squads"}
    for _ in range(2):
        box._add()
        assert "Hovercraft" in box.message.value and "kinds=" not in box.message.value
        assert not panel.battlefield.tray
    box.kinds.lists["Hovercraft"].value = "GEV"
    box._add()
    assert [unit.kind for unit in panel.battlefield.tray] == ["Heavy Tank"] * 3 + ["GEV"] * 2 + ["Infantry"]
    assert "Added 6 units" in box.message.value and not box.text.value and not box.columns.lists


def test_a_square_gives_both_shots_and_follows_the_map_and_house_rules():
    club = wb.Project("ogre", duel().battlefield)
    panel = Forces(club)
    # 4 against 2 destroys on 4 to 6, and 2 against 3 on a 6.
    assert square(panel, "Tank", "GEV")[["kill_chance", "harm_chance"]].to_list() == [0.5, 5 / 6]
    assert square(panel, "GEV", "Tank").kill_exact == Fraction(1, 6)
    assert panel.answer == "The best shot: Tank sees GEV, and kills it 50% of the time."
    club.rules = club.rules.variant("Deadlier", tables={"crt": {(3, "2-1"): "X"}})
    assert square(panel, "Tank", "GEV").kill_exact == Fraction(2, 3)
    assert "kills it 66.7% (book: 50%)" in panel.answer
    drag(panel, club.battlefield.point("GEV"), club.battlefield.point("0308"))
    assert "range 2" in square(panel, "Tank", "GEV").reason
    assert panel.answer.startswith("No unit in the grid can harm")


def test_a_simple_games_outcome_is_turned_into_a_kill_by_its_own_rule():
    panel = open_ground(rules := any_game("harbour_raid"))
    panel.add_army("name,kind,side,holes\nA,Frigate,Blue,0\nB,Brig,Red,1\n")
    panel.place_unit("A", "0101")
    panel.place_unit("B", "0107")
    panel.set(night=True)
    shot, damage = square(panel, "A", "B"), rules.broadside.odds("Frigate", "Brig", long_range=True)
    # A third of 6 hexes, and 2 for night, needs a 4. A second hole sinks a ship.
    assert shot.sight_chance == Fraction(1, 2)
    assert shot.kill_exact == 1 - damage["miss"] > damage["sunk"]
    assert "points" not in panel.points


@pytest.mark.parametrize("game", [*wb.GAMES, "harbour_raid"])
def test_each_square_agrees_with_the_chart_that_it_opens_and_with_the_detection_panel(game):
    panel, luck = Forces(any_game(game)), random.Random(game)
    panel.set(**{"night": True} if "night" in panel.inputs and game != "gear_krieg" else {})
    if game == "harbour_raid":
        panel.add_unit("Brig", panel.battlefield.units[0], side=panel.battlefield.sides[1])
    shots = panel.result[panel.result.kill_chance.notna()].to_dict("records")
    assert shots
    looks = DetectionCalculator(panel.rules, panel.battlefield)
    for shot in luck.sample(shots, min(3, len(shots))):
        chart = panel.open_shot(shot["firer"], shot["target"])
        assert (chart.inputs["firer"], chart.inputs["target"]) == (shot["firer"], shot["target"])
        # The chart lists results from mildest to worst, so a kill is some tail of them.
        chances = chart.result.chance.to_list()
        tails = [float(sum(chances[at:])) for at in range(len(chances) + 1)]
        assert min(abs(tail - shot["kill_chance"]) for tail in tails) < 1e-9
        if "target" in looks.inputs:
            shared = {name: value for name, value in panel.inputs.items() if name == "night"}
            looks.set(observer=shot["firer"], target=shot["target"], **shared)
            assert looks.result.chance.iloc[0] == pytest.approx(shot["sight_chance"])


def test_the_chart_under_the_grid_follows_the_map_and_goes_with_its_target():
    panel = duel()
    chart = panel.open_shot("tank", "gev")
    assert chart.result.set_index("result").chance["destroyed"] == 0.5
    panel.change_unit("GEV", kind="Heavy Tank")
    assert chart.result.set_index("result").chance["destroyed"] == pytest.approx(1 / 3)
    panel.move_unit("GEV", "0908")
    assert "has no shot at it: the Heavy Tank has range 2" in panel.answer
    panel.return_unit("GEV")
    assert chart.comm is None and not panel._chart_place.children


def test_in_the_app_a_tap_turns_to_the_combat_chart():
    app = App(wb.Project("ogre", duel().battlefield))
    app._go_to("Forces")._square_tapped("GEV", "Tank")
    assert isinstance(app.panel, CrtChart)
    assert app.panel.answer.startswith("GEV (GEV) against Tank, at range 2")


def test_a_player_learns_nothing_of_the_enemys_tray_or_hidden_units(tmp_path):
    def given_to_blue(enemy):
        club = wb.Project("ogre", duel().battlefield)
        panel = Forces(club)
        panel.add_army(f"name,kind,count,hidden\n{enemy},yes\n", side="Red")
        panel.place_unit(spy := club.battlefield.tray[0].name, "0304")
        panel.open_shot("Tank", spy)
        panel._army_box.text.value = enemy
        club.view = "Blue"
        panel.add_army("name,kind,count\nScout,GEV,2\n")
        with pytest.raises(wb.WorkbenchError, match="Blue's view"):
            panel.add_army("kind,side\nGEV,Red\n")
        with pytest.raises(wb.WorkbenchError, match="not one of Blue's"):
            panel.return_unit("GEV")
        drawn = [panel._map.data(layer) for layer in ("tray", "tray names", "tray units")]
        seen = [drawn, panel._below.value, panel.state, panel.as_python(), panel._army_box.text.value]
        seen += [panel._chart, club.save(tmp_path / "blue.json").read_text()]
        panel.empty_tray()
        assert {unit.side for unit in club.battlefield.tray} == {"Red"}
        return seen

    assert given_to_blue("Scout,GEV,2") == given_to_blue("Big,Mark V,7")


def test_a_large_grid_comes_in_pages_and_three_sides_all_meet():
    panel = Forces("ogre", Battlefield(HexGrid(20, 20)))
    assert panel.answer.startswith("Put units of two sides") and panel.result.empty
    panel.add_army("Blue:\n22 GEV\nRed:\n16 GEV\nGreen:\n1 GEV\n")
    with panel._one_update():
        for unit, cell in zip(panel.battlefield.tray, panel.battlefield.grid.cells, strict=False):
            panel.place_unit(unit.name, cell)
    pairs = set()
    for rows in ("1 to 20", "21 to 38"):
        for columns in ("1 to 15", "16 to 17"):
            panel.set(rows=rows, columns=columns)
            pairs |= set(zip(panel.result.firer, panel.result.target, strict=True))
    assert len(pairs) == 2 * (22 * 16 + 22 + 16)


def test_the_handout_has_the_grid_and_a_name_stays_text(tmp_path):
    panel = duel()
    panel.change_unit("GEV", name='"><b>GEV')
    page = panel.handout(tmp_path / "forces.html").read_text()
    assert 'data-firer="&quot;&gt;&lt;b&gt;GEV"' in page and "<b>GEV" not in page
    assert "Victory points" in page


def test_units_in_the_tray_play_no_part_in_a_playtest():
    panel = duel()
    before = wb.playtest(wb.Scenario("ogre", panel.battlefield, turns=3), games=20, seed=1)
    panel.add_army("5 Mark V\n", side="Green")
    after = wb.playtest(wb.Scenario("ogre", panel.battlefield, turns=3), games=20, seed=1)
    assert dict(after.wins) == dict(before.wins)
    Playtest(wb.Project("ogre", panel.battlefield)).close()


def test_a_square_gives_the_best_of_several_weapons_or_each_ones_reason():
    panel = duel()
    panel.change_unit("Tank", kind="Mark III")
    # A missile's 6 against 2 is 3-1, which destroys on 3 to 6.
    assert square(panel, "Tank", "GEV")[["weapon", "kill_exact"]].to_list() == [
        "Ogre Missile",
        Fraction(2, 3),
    ]
    assert square(panel, "GEV", "Tank").kill_chance == 0 < square(panel, "GEV", "Tank").harm_chance
    panel.move_unit("GEV", "1008")
    sources = panel._sources.value
    panel._square_tapped("Tank", "GEV")
    assert panel.answer == "Tank sees GEV, and has no shot at it." and panel._chart is None
    assert all(f"has range {hexes}" in square(panel, "Tank", "GEV").reason for hexes in (2, 3, 5))
    assert panel._sources.value == sources


def test_a_unit_on_the_bottom_edge_can_be_dragged_straight_down_to_the_tray():
    panel = duel()
    panel.move_unit("GEV", "0408")
    x, y = panel.battlefield.point("GEV")
    drag(panel, (x, y), (x, y + 1.3))
    assert [unit.name for unit in panel.battlefield.tray] == ["GEV"]
