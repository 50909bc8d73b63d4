from dataclasses import replace
from fractions import Fraction

import pytest

import workbench as wb
from workbench.battlefield import Area, Marker
from workbench.board import UNHARMED
from workbench.board.pieces import Pieces
from workbench.board.scene import Scene
from workbench.board.steps import ruling, sorts_along
from workbench.engine import metres
from workbench.engine.errors import IllegalError

gk = wb.ruleset("gear_krieg")
TANK, SQUAD, WALKER = {"kind": "T34/76A"}, {"kind": "infantry"}, {"kind": "Shiki 38", "walking": True}
SKIRMISH = metres(10)


@pytest.mark.parametrize(
    ("unit", "ground", "marker", "cost"),
    [
        (TANK, "woods", None, 2),
        (WALKER, "woods", None, 1),
        (SQUAD, "jungle", None, 2),
        ({"kind": "zombies"}, "swamp", None, 3),
        ({"kind": "Rockettruppen Raider Group"}, "jungle", None, 1),
        (SQUAD | {"kit": "2 Rifle; BMW R75"}, "rough", None, 2),
        (SQUAD, "water", None, None),
        (SQUAD | {"kit": "Rifle; Diving Equipment"}, "water", None, 2),
        (TANK, "shallows", None, 3),
        (TANK | {"amphibious": True}, "water", None, 3),
        (TANK | {"amphibious": True, "speed": "top"}, "water", None, None),
        (TANK | {"speed": "top"}, "water", {"kind": "bridge", "size_capacity": 10}, 1),
        (TANK, "water", {"kind": "bridge", "size_capacity": 9}, None),
        (SQUAD, "clear", {"kind": "barbed wire"}, 3),
        (SQUAD, "clear", {"kind": "barbed wire", "damage": 45}, 1),
        (TANK, "clear", {"kind": "tank traps"}, None),
        (TANK, "clear", {"kind": "tank traps", "damage": 20}, 2),
        (WALKER, "clear", {"kind": "tank traps"}, 3),
        (TANK, "clear", {"kind": "ditch"}, None),
        ({"kind": "KV-1C"}, "clear", {"kind": "ditch"}, 4),
        (TANK, "jungle", {"kind": "revetment"}, 1),
        (TANK, "clear", {"kind": "wreck"}, 2),
        ({"kind": "5cm Pak 38"}, "clear", None, None),
    ],
)
def test_what_an_mu_costs(unit, ground, marker, cost):
    assert gk.step_cost(unit, ground, markers=[marker] if marker else []).cost == cost


def test_a_slope_adds_to_the_terrain():
    assert (gk.step_cost(SQUAD, "clear", climb=1).toll, gk.step_cost(TANK, "clear", climb=1).toll) == (4, 2)
    assert gk.step_cost(TANK, "clear", climb=-1).toll == 0
    assert gk.movement_cost.odds("clear", "infantry", slope=True).stand_ins


def test_skirmish_walls_and_buildings_stop_vehicles_and_hold_up_infantry():
    assert gk.step_cost(TANK, "urban").cost == 1
    assert gk.step_cost(TANK, "urban", ground_scale=SKIRMISH).cost is None
    assert gk.step_cost(TANK, "clear", across=["wall"], ground_scale=SKIRMISH).cost is None
    assert gk.step_cost(SQUAD, "clear", across=["wall"], ground_scale=SKIRMISH).halts


def test_water_is_neither_entered_nor_left_at_top_speed():
    fast = {"amphibious": True, "top_speed": True}
    for terrain, left in (("water", "clear"), ("clear", "water")):
        with pytest.raises(IllegalError, match="Top Speed"):
            gk.movement_cost(terrain, "ground", terrain_left=left, **fast)
    assert gk.movement_cost("water", "ground", terrain_left="water", **fast).points == 3


def test_movement_points_follow_the_card_the_damage_and_the_kit():
    assert [gk.movement_points(TANK | {"speed": speed}) for speed in ("combat", "top")] == [3, 6]
    assert [gk.movement_points(TANK | {"speed": speed}, 2) for speed in ("combat", "top")] == [2, 4]
    other = gk.variant("Other reading", settings={"mp_lost_from": "combat_speed"})
    assert [other.movement_points(TANK | {"speed": speed}, 2) for speed in ("combat", "top")] == [1, 2]
    assert gk.movement_points({"kind": "zombies"}) == 1
    assert gk.movement_points({"kind": "Rockettruppen Raider Group"}) == 3
    assert gk.movement_points(SQUAD, unit_pinned=1) == 0


def test_a_move_sets_the_speed_by_the_points_spent():
    fast_tank = {"kind": "BT-7"}  # Combat Speed 5.
    speeds = [dict(gk.record_move(fast_tank, mus, mp).sets)["speed"] for mus, mp in ((0, 0), (2, 2), (2, 4))]
    assert speeds == ["stationary", "half_combat", "combat"]


def test_dangerous_terrain_and_wire_hold_a_unit_up():
    # Two dice reach 5 in 20 ways of 36, and 4 in 27.
    assert gk.step_hazard.odds(WALKER, "woods")[UNHARMED] == Fraction(20, 36)
    assert gk.step_hazard.odds(SQUAD, "woods")[UNHARMED] == 1
    assert gk.step_hazard.odds(SQUAD, "clear", [{"kind": "barbed wire"}])[UNHARMED] == Fraction(27, 36)
    assert gk.dangerous_landing("water", "qualified").out_of_action


def test_a_bridge_on_the_map_carries_a_tank_over_a_river():
    pieces = Pieces(gk)
    river = Area("water", polygon=((9, 0), (11, 0), (11, 18), (9, 18)))
    field = replace(pieces.battlefield(), areas=(river,), markers=(Marker("bridge", (10, 9.5), 1.5),))
    scene = Scene(gk, field)
    tank = scene.unit(pieces.make_unit("T34/76A", "Tank", "Red", (8.5, 9.5)))

    def costs(y):
        return [
            ruling(scene, tank, sort).cost for sort in sorts_along(scene, [(8.5, y), (9.5, y), (10.5, y)])
        ]

    assert (costs(9.5), costs(3.5)) == ([1, 1], [None, None])
