"""The mines role in all six games: the panel against its rules, and a played-out route against both."""

import random
from collections import defaultdict
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import pairwise
from pathlib import Path

import pytest

import workbench as wb
from tests.panels.test_minefield_builder import build
from workbench.battlefield import Battlefield, HexGrid, Marker, Minefield, cells_along
from workbench.board import Crossing, mine_play
from workbench.board.courses import Course
from workbench.board.mine_sites import layout_of
from workbench.board.pieces import Pieces
from workbench.board.scene import Scene
from workbench.engine.errors import IllegalError
from workbench.panels.minefield_builder.ways import crossing, fate_of

__all__ = ["build"]

GAMES = [*wb.GAMES, "harbour_raid"]
each_game = pytest.mark.parametrize("game", GAMES)


@cache
def rules_of(game):
    return (
        wb.ruleset(game) if game in wb.GAMES else wb.load_game(Path(__file__).parents[2] / "notebooks" / game)
    )


def scene_with(game, kind, *minefields, at="0103", **traits):
    """One unit of Blue's on open ground."""
    pieces = Pieces(rules_of(game))
    usual = pieces.battlefield()
    grid = HexGrid(8, 6) if isinstance(usual.grid, HexGrid) else replace(usual.grid, width=20, height=8)
    unit = replace(pieces.make_unit(kind, "Unit", "Blue", grid.centre(at)), traits=tuple(traits.items()))
    field = Battlefield(
        grid, usual.scale, open_ground=usual.open_ground, units=(unit,), minefields=minefields
    )
    return Scene(pieces.rules, field)


def mines(kind, cells, hidden=True, side="Red", **options):
    return Minefield(kind, frozenset(cells.split()), side, tuple(options.items()), hidden)


def dice(*faces):
    """A draw that uses these faces, a tuple for each question."""
    left = iter(faces)
    return lambda question: question.rule.roll(dice=next(left, ()), **dict(question.inputs)).outcome


@each_game
def test_the_result_is_the_rule_called_with_the_facts_in_the_working(build, game):
    panel = build(rules_of(game))
    ways = [way for way in panel._attempt.ways if way.question]
    assert [way.name for way in ways] == list(dict.fromkeys(panel.result.way))
    for way in ways:
        rule, inputs = way.question
        assert rule.definition.title in panel._below.value
        names = rule.odds(**dict(inputs)).map(lambda end: getattr(end, "effect", end).name)
        rows = panel.result[panel.result.way == way.name]
        assert dict(zip(rows.outcome, rows.exact, strict=True)) == dict(names.items())


def played_out(scene, path):
    """The exact odds of a route that is taken step by step, by following every branch of every draw."""
    ends = defaultdict(Fraction)

    def go(field, minefields, steps, chance, fate):
        if not steps:
            ends[fate] += chance
            return
        pending = [()]
        while pending:
            script, asked, share = pending.pop(), [], [Fraction(1)]

            def draw(question, script=script, asked=asked, share=share, pending=pending):
                odds = list(question.odds().items())
                if len(asked) >= len(script):
                    pending.extend((*asked, other) for other in range(1, len(odds)))
                asked.append(script[len(asked)] if len(asked) < len(script) else 0)
                share[0] *= odds[asked[-1]][1]
                return odds[asked[-1]][0]

            now = Scene(scene.rules, field)
            now.minefields = minefields
            unit = now.units[0]
            end = mine_play.enter(now, unit, *steps[0], draw)
            if fate_of(end) == "stopped":
                ends["stopped"] += chance * share[0]
                continue
            traits = dict(unit._unit.traits) | dict(end.effect.sets)
            traits |= {name: unit.trait(name) + more for name, more in end.effect.adds}
            after = field.change_unit("Unit", traits=tuple(traits.items())) if traits else field
            go(after, now.minefields, steps[1:], chance * share[0], "harmed" if end.effect.severity else fate)

    layout, cells = layout_of(scene), cells_along(scene.field.grid, path)
    steps = [step for step in pairwise(cells) if step[1] in mine_play.watched_cells(scene)]
    centre = scene.field.grid.centre
    steps = [step for step in steps if any(met.left for met in layout.along(list(map(centre, step))))]
    go(scene.field, scene.minefields, steps, Fraction(1), "unharmed")
    return dict(ends)


BELTS = {
    "ogre": (["Mark I", "Heavy Tank", "Infantry"], ["off-road mine"], [{}]),
    "gear_krieg": (["infantry", "T34/76A", "BT-7"], ["anti_armor", "anti_personnel"], [{}, {"thinned": 1}]),
    "stargrunt": (["squad", "APC"], ["mixed", "anti_vehicle"], [{}]),
    "battlefront": (["tank", "infantry", "truck"], ["mixed", "wire", "dummy"], [{}, {"surface_laid": True}]),
    "epic_ogre": (["Leman Russ", "Mk III Ogre"], ["minefield"], [{}]),
    "harbour_raid": (["Brig"], ["mine"], [{}]),
}


@each_game
@pytest.mark.parametrize("seed", range(3))
def test_a_route_taken_step_by_step_agrees_with_the_exact_answer(game, seed):
    chooser, (units, kinds, options) = random.Random(seed), BELTS[game]
    laid = [mines(chooser.choice(kinds), cell, **chooser.choice(options)) for cell in ("0503", "0703")]
    scene = scene_with(game, units[seed % len(units)], *laid)
    path = [scene.field.point(cell) for cell in ("0103", "0503", "0703", "0803")]
    exact = defaultdict(Fraction)
    for outcome in crossing(scene, scene.units[0], layout_of(scene).along(path)).outcomes:
        exact[outcome.fate] += outcome.chance
    assert played_out(scene, path) == exact


def test_an_ogre_mine_is_spent_or_comes_to_light():
    scene = scene_with("ogre", "Heavy Tank", mines("off-road mine", "0203 0204"))
    assert mine_play.enter(scene, scene.units[0], "0103", "0203", dice([5])) == Crossing()
    assert set(scene.minefields) == {mines("off-road mine", "0204"), mines("off-road mine", "0203", False)}
    assert mine_play.enter(scene, scene.units[0], "0203", "0204", dice([6])).effect.name == "destroyed"
    assert scene.minefields == (mines("off-road mine", "0203", False),)


def test_ogre_engineers_lay_find_and_disarm():
    scene = scene_with("ogre", "Combat Engineers", mines("off-road mine", "0203"))
    unit = scene.units[0]
    assert not mine_play.lay(scene, unit, "0103", dice([4]))
    assert mine_play.lay(scene, unit, "0103", dice([5]))
    assert mine_play.known_minefields(scene, "Blue") == (mines("off-road mine", "0103", side="Blue"),)
    assert not mine_play.search(scene, unit, ["0203", "0202"], dice([2]))
    assert mine_play.search(scene, unit, ["0203", "0202"], dice([3]))
    assert len(mine_play.known_minefields(scene, "Blue")) == 2
    assert [mine_play.clear(scene, unit, "0203", dice([face])).done for face in (4, 5)] == [False, True]
    assert mine_play.watched_cells(scene) == {"0103"}
    tank = scene_with("ogre", "Heavy Tank")
    with pytest.raises(IllegalError, match="not a Sapper"):
        mine_play.lay(tank, tank.units[0], "0103", dice())


def test_gear_krieg_engineers_need_four_successes_and_four_turns_to_lay():
    scene = scene_with("gear_krieg", "engineers", mines("anti_armor", "0203"))
    unit = scene.units[0]
    done = [mine_play.clear(scene, unit, "0203", dice([6, 5]), turn).done for turn in range(1, 5)]
    assert (done, scene.minefields) == ([False, False, False, True], ())
    assert [mine_play.lay(scene, unit, "0103", dice(), turn) for turn in (3, 4)] == [False, True]


def test_a_tank_gaps_wire_that_bars_a_truck():
    truck = scene_with("battlefront", "truck", mines("wire", "0203 0204", False))
    assert mine_play.enter(truck, truck.units[0], "0103", "0203", dice()).barred
    tank = scene_with("battlefront", "tank", mines("wire", "0203 0204", False))
    assert not mine_play.enter(tank, tank.units[0], "0103", "0203", dice([10])).stopped
    assert tank.minefields == (mines("gapped_wire", "0203 0204", False),)


def test_battlefront_engineers_prepare_a_line_charge_and_then_fire_it():
    scene = scene_with("battlefront", "engineers", mines("mixed", "0203 0204"))
    unit = scene.units[0]
    turns = [(1, ()), (2, [1]), (3, ()), (4, [2])]
    assert [mine_play.clear(scene, unit, "0203", dice(d), n).done for n, d in turns] == [False] * 3 + [True]
    assert scene.minefields == (mines("mixed", "0203 0204", False, lane="cleared"),)
    assert not mine_play.enter(scene, unit, "0103", "0203", dice()).stopped


def test_epic_ogre_engineers_dig_out_rubble_and_a_baneblade_shoves_a_hulk(build):
    scene = Scene(wb.ruleset("epic_ogre"), build("epic_ogre").battlefield)
    russ, baneblade, engineers, _ = scene.units
    assert mine_play.enter(scene, russ, "3032", "3132", dice()).barred
    assert mine_play.clear(scene, engineers, "3132", dice()).done
    assert all(piece.kind != "road rubble" for piece in scene.minefields)
    scene = Scene(scene.rules, scene.field)
    assert mine_play.clear(scene, baneblade, "3132", dice()).wrecks_gone == 1
    assert not mine_play.enter(scene, russ, "3032", "3132", dice()).barred


def test_terrain_slows_a_route():
    scene = scene_with("ogre", "Light Tank")
    path = [scene.field.point("0103"), scene.field.point("0106")]
    assert Course(scene, scene.units[0]).travel(path) == (3, 3, 1)
    scene = Scene(scene.rules, scene.field.paint_terrain("0104 0105", "forest"))
    assert Course(scene, scene.units[0]).travel(path) == (3, 2 + 2 + 1, 2)


def test_gear_krieg_wire_is_billed_and_cut(build):
    field = scene_with("gear_krieg", "infantry").field
    field = replace(
        field, markers=[Marker("barbed wire", field.point(cell), 0.5) for cell in ("0203", "0204")]
    )
    panel = build(battlefield=field, route=[field.point("0303")])
    # A span costs 30 TV and takes 45 points, of which ten men of Skill 2 do 20 a turn.
    assert panel.bill.cost.tolist() == [60]
    assert panel.result[panel.result.way == "clear a lane"].time.tolist() == [3]
    assert "held up by wire" in panel._below.value
    scene = Scene(panel.rules, field)
    assert [mine_play.clear(scene, scene.units[0], "0203", dice()).done for _ in range(3)] == [
        False,
        False,
        True,
    ]
    assert mine_play.mined_cells(scene) == {"0204"}


def test_a_stargrunt_counter_is_cleared_from_the_edge_of_its_reach():
    scene = scene_with("stargrunt", "Tank", mines("mixed", "0603"))
    assert mine_play.clear(scene, scene.units[0], "0303", dice([2])).done
    assert scene.minefields == ()
