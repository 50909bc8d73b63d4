from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

import pytest

import workbench as wb
from tests.board.test_mines import rules_of
from tests.panels.test_minefield_builder import build, chances, drag
from workbench.battlefield import cells_along

__all__ = ["build"]


def test_ogre(build):
    panel = build("ogre")
    # A road mine takes whatever comes along the road. Two searches of three hexes fail 1/4 of the time;
    # the mine off the road then needs a 6.
    assert chances(panel, "cross") == {"destroyed": 1}
    assert chances(panel, "search and escort")["unharmed"] == Fraction(3, 4) * (1 - Fraction(1, 4) / 6)
    assert panel.take_safest_route() == ("0804",)
    assert chances(panel, "cross")["unharmed"] == Fraction(5, 6)
    with pytest.raises(wb.WorkbenchError, match="cannot enter crater"):
        panel.lay("0403")


def test_stargrunt(build):
    panel = build("stargrunt", unit="APC", route=[(44, 23)])
    # A mixed counter goes off on 3+, and a D10 beats a D10 45 times in 100. A D8 beats 4 half the time.
    assert chances(panel, "cross")["unharmed"] == 1 - Fraction(2, 3) * Fraction(45, 100)
    assert chances(panel, "shell, then cross")["unharmed"] >= 1 - Fraction(3, 10) / 2
    panel.take_safest_route()  # Anti-personnel mines ignore vehicles.
    assert chances(panel, "cross") == {"unharmed": 1}


def test_battlefront(build):
    panel = build("battlefront")
    # A D10 needs 6: +2 for scattered surface mines, then +1 for normal ones.
    assert chances(panel, "cross")["traverses"] == Fraction(7, 10) * Fraction(6, 10)
    assert panel.take_safest_route()[0] in ("0805", "0806")  # The dummy.
    with pytest.raises(wb.WorkbenchError, match="cannot be mined"):
        panel.lay("1117")


def test_epic_ogre(build):
    panel = build("epic_ogre")
    assert chances(panel, "cross") == {"blocked": 1}  # A hulk and rubble close the bridge.
    # Two fields each hit on 4+, and the save of 3+ at -2 fails 4 times in 6.
    assert chances(panel, "dig out the rubble")["unharmed"] == (1 - Fraction(1, 2) * Fraction(4, 6)) ** 2
    assert "No source gives a way to clear mines" in panel._below.value


def test_a_players_view_ignores_hidden_mines(build):
    panel = build()
    panel.take_safest_route()
    panel.set(view="Soviet")
    assert panel.inputs["route"] == [[15.7, 8.5]]
    assert chances(panel, "cross") == {"unharmed": 1}
    assert "1109" not in panel.as_python()
    before = panel.battlefield
    panel.lay("1209")
    panel.lift("1209 1109")
    assert panel.battlefield == before


@pytest.mark.parametrize("game", wb.GAMES)
def test_an_empty_map(build, game):
    panel = build(game)
    panel.new_map(12, 12)
    panel.lay("0505")
    assert panel.answer.startswith("There is no unit")
    assert len(panel.bill) == 1


def test_an_ogre_loses_treads_and_may_be_slowed(build):
    book = wb.ruleset("ogre")
    for dice, treads in ((1, 3.5), (2, 7)):
        panel = build(book.variant("Heavy mines", settings={"mine_tread_dice": dice}), unit="Mark III")
        panel.move_unit("Mark III", "0405")
        # A 5 or 6 sets off the mine in 0804; the road mine is sure to go off.
        assert panel.result.losses[0] == pytest.approx(treads * 4 / 3)
        assert f"{treads * 4 / 3:.1f} treads lost" in panel.answer
    panel.rules = book
    panel.lift("0804")
    panel.change_unit("Mark III", treads_lost=12)  # It slows when 15 are gone.
    assert chances(panel, "cross") == {"loses treads": Fraction(1, 3), "slowed": Fraction(2, 3)}


def test_ogre_sappers_take_turns_and_a_vulcan_needs_none(build):
    panel = build("ogre")
    # In each of two hexes a second search is needed half the time.
    assert panel.result[panel.result.way == "search and escort"].time.iloc[0] == 2 * 1.5
    panel.set(squads=0, vulcans=1)
    assert chances(panel, "search and escort") == {"unharmed": 1}


def test_ogre_sappers_switch_off_their_own_mines(build):
    panel = build("ogre")
    field = panel.battlefield
    panel.battlefield = replace(field, minefields=[replace(m, side="Combine") for m in field.minefields])
    assert chances(panel, "cross") == {"destroyed": 1}
    assert chances(panel, "search and disarm") == {"unharmed": 1}


def test_a_real_gap_beats_a_harmless_mine(build):
    panel = build("ogre")
    panel.lift("0804")
    assert panel.take_safest_route() == ()


@pytest.mark.parametrize("rows", ["03 08 13 18 23 28 35 40", "05 10 15 20 25 30 35 40"])
def test_the_safest_route_finds_a_gap_between_cells(build, rows):
    panel = build("stargrunt")
    panel.battlefield = replace(panel.battlefield, minefields=())
    panel.lay([f"31{row}" for row in rows.split()])
    assert panel.take_safest_route() == ()
    assert chances(panel, "cross") == {"unharmed": 1}


def test_a_stargrunt_tank_goes_round_the_walls(build):
    panel = build("stargrunt", unit="Tank", route=[(59, 14)])
    panel.move_unit("Tank", (36, 14))
    assert panel.answer.startswith("Tank cannot pass")
    panel.take_safest_route()
    field = panel.battlefield
    for leg in pairwise([(36, 14), *map(tuple, panel.inputs["route"])]):
        assert "blast wall" not in [line.kind for line in field.features_between(*leg)]


def test_a_sherman_keeps_out_of_buildings(build):
    panel = build("battlefront")
    panel.take_safest_route()
    field = panel.battlefield
    cells = cells_along(field.grid, [field.point("Sherman"), *panel.inputs["route"]])
    assert not [cell for cell in cells if "building" in field.terrain(cell).kind]


def test_a_stroke_lays_what_it_can_and_says_what_it_cannot(build):
    panel = build("battlefront")
    drag(panel, (5.5, 10.5), (5.5, 14.5))
    assert panel.battlefield.mines_in("0613")
    assert not panel.battlefield.mines_in("0611")
    assert "must be surface laid" in panel._notice.value
    with pytest.raises(wb.WorkbenchError, match="Built-up terrain"):
        build("battlefront", surface_laid=True).lay("1708")


def test_a_mixed_field_may_have_two_densities(build):
    panel = build("battlefront", anti_tank_density="scattered", route=[(5.5, 13.5)])
    panel.move_unit("Sherman", (2.5, 13.5))
    panel.lay("0414")
    assert chances(panel, "cross")["traverses"] == Fraction(6, 10)


def test_wire_bars_a_truck_until_it_is_gapped(build):
    panel = build("battlefront", mine="wire", route=[(5.5, 13.5)])
    panel.set(unit=panel.add_unit("truck", (2.5, 13.5), side="British"))
    panel.lay("0414")
    assert chances(panel, "cross") == {"blocked": 1}
    # A Conger's charge goes off on 2 or more and leaves no wire. A charge and its roll take two turns a try.
    assert chances(panel, "follow a Conger") == {"traverses": Fraction(9, 10), "held up": Fraction(1, 10)}
    assert panel.result[panel.result.way == "blow a gap"].time.iloc[0] == pytest.approx(2 / 0.9, abs=0.01)


def test_each_bridge_is_as_wide_as_its_own_road(build):
    panel = build("epic_ogre")
    panel.new_map(60, 40)
    for y, road in ((10, "road"), (30, "highway")):
        panel.add_line(road, [(0, y), (30, y)])
        panel.add_line("bridge", [(30, y), (40, y)])
        panel.add_unit("Rhino", (35, y), side="Red", state="hulk")
    panel.set(unit=panel.add_unit("Leman Russ", (10, 10), side="Blue"), route=[(50, 10)])
    assert chances(panel, "cross") == {"blocked": 1}
    panel.move_unit(panel.inputs["unit"], (10, 30))
    panel.set(route=[(50, 30)])
    assert chances(panel, "cross") == {"unharmed": 1}


def test_a_users_own_game(build):
    panel = build(rules_of("harbour_raid"))
    # Two mined hexes each hole it on 5 or more, and two holes sink it.
    assert chances(panel, "cross") == {
        "unharmed": Fraction(4, 9),
        "holed": Fraction(4, 9),
        "sunk": Fraction(1, 9),
    }
    assert len(panel.take_safest_route()) == 1
    assert chances(panel, "cross") == {"unharmed": Fraction(2, 3), "holed": Fraction(1, 3)}


def test_bad_going_is_listed(build):
    panel = build(unit="T-34", route=[(6.5, 9.7)])
    panel.paint("0510", "swamp")
    assert "Bad going in 0510" in panel._below.value
    assert "it also risks bad going in 0510" in panel.answer


def test_the_safest_route_weighs_bad_going_against_mines(build):
    """A swamp disables a GEV on 1 or 2, and a mine off the road goes off only on a 6."""
    panel = build("ogre")
    panel.new_map(5, 3)
    panel.paint(["0301", "0302", "0303"], "swamp")
    panel.paint("0303", "clear")
    panel.set(unit=panel.add_unit("GEV", "0101", side="Blue"), route=[panel.battlefield.point("0501")])
    panel.add_unit("Infantry", "0503", side="Red")
    panel.lay("0303")
    assert panel.take_safest_route() == ("0303",)
    assert chances(panel, "cross")["unharmed"] == Fraction(5, 6)
    assert "bad going" not in panel.answer


@pytest.mark.parametrize(("gap", "fits"), [(0.9, False), (2.3, True)])
def test_a_tank_takes_a_gap_in_a_wall_only_if_it_fits(build, gap, fits):
    panel = build("stargrunt")
    panel.new_map(20, 20)
    panel.add_line("blast wall", [(10, 0), (10, 5.5 - gap / 2)])
    panel.add_line("blast wall", [(10, 5.5 + gap / 2), (10, 15)])
    panel.set(unit=panel.add_unit("Tank", (3, 5.5)), route=[(17, 5.5)])
    panel.take_safest_route()
    assert (max(y for _, y in panel.inputs["route"]) < 15) == fits


@pytest.mark.parametrize(("gap", "fits"), [(1.1, False), (2.3, True)])
def test_a_tank_goes_between_buildings_only_if_it_fits(build, gap, fits):
    panel = build("stargrunt")
    panel.new_map(20, 20)
    panel.paint([(8, 0), (12, 5.5 - gap / 2)], "building")
    panel.paint([(8, 5.5 + gap / 2), (12, 14)], "building")
    panel.set(unit=panel.add_unit("Tank", (3, 5.5)), route=[(17, 5.5)])
    panel.take_safest_route()
    assert (max(y for _, y in panel.inputs["route"]) < 14) == fits


def test_a_building_thinner_than_a_cell_bars_a_tank(build):
    panel = build("stargrunt")
    panel.new_map(20, 20)
    panel.paint([(10.6, 0), (11.4, 20)], "building")
    panel.set(unit=panel.add_unit("Tank", (3, 5.5)), route=[(17, 5.5)])
    assert panel.answer == "Blue Tank 1 cannot pass 1206: the building is impassable to it."


def test_a_new_map_drops_the_example_route_and_undo_brings_it_back(build):
    panel = build("ogre")
    example = panel.inputs["route"]
    panel.new_map(14, 8)
    assert len(panel.inputs["route"]) == 1
    panel.undo()
    assert panel.inputs["route"] == example
