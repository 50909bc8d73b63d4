from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

import workbench as wb
from tests.panels.detection_maps import blocked_at, chances, strip
from workbench.battlefield import Area, Battlefield, Feature, HexGrid, Scale, Table, Unit, bearing
from workbench.board.looks import look
from workbench.board.pieces import Pieces
from workbench.engine import centimetres, metres
from workbench.games.gear_krieg.detection import Sighting
from workbench.panels import DetectionCalculator

gear_krieg, ogre = wb.ruleset("gear_krieg"), wb.ruleset("ogre")


def table_with(*areas, **more):
    """The Concealment Example's units, 10 MU apart and facing each other."""
    units = (
        Unit("Marines", "Allies", (2.5, 1.5), "infantry", facing=90, traits=(("moved", 2),)),
        Unit("Shiki", "Axis", (12.5, 1.5), "Shiki 38", "walker", facing=270),
    )
    return Battlefield(
        Table(30, 3), Scale("MU", centimetres(4), metres(50)), areas=areas, units=units, **more
    )


JUNGLE = strip("jungle", 11.5, 14, height=1)


def sums(panel):
    return panel.result[["sight_detection", "sight_concealment", "chance"]].to_numpy().tolist()


def test_the_concealment_example_on_a_map():
    panel = DetectionCalculator("gear_krieg", table_with(JUNGLE), night=True)
    assert sums(panel) == [[2, 5, 0], [0, 2, 0]]
    assert panel.answer == "Marines cannot see Shiki, and Shiki cannot see Marines."
    assert [list(xs) for xs in panel._map.data("cover")["xs"]] == [[11.5, 12.5]]
    for term in ("Night <b>+2", "Long range <b>-2", "Stationary <b>+3", "Jungle 1 MU <b>+2"):
        assert term in panel._below.value


def test_a_hill_blocks_both_ways_and_is_marked():
    field = table_with(strip("", 6, 8, elevation=1))
    panel = DetectionCalculator("gear_krieg", field)
    assert panel.result["blocked"].all()
    assert "cannot see each other: higher ground" in panel.answer
    assert list(panel._map.data("blocker")["x"]) == [6]
    panel.rules = gear_krieg.variant("Flat", settings={"higher_ground_blocks_sight": False})
    assert sums(panel) == [[4, 3, 1], [2, 2, 1]]
    assert not len(panel._map.data("blocker")["x"])


def test_walls_count_for_nothing_at_tactical_scale():
    field = table_with(features=(Feature("wall", ((6, 0), (6, 3)), height=1),))
    assert sums(DetectionCalculator("gear_krieg", field)) == [[4, 3, 1], [2, 2, 1]]


def test_arcs_count_for_vehicles_and_not_for_squads():
    panel = DetectionCalculator("gear_krieg", table_with().turn_unit("Marines", 270))
    for facing, detection in ((270, 2), (30, 1), (90, 0)):
        panel.set(target_facing=facing)
        assert panel.result["sight_detection"].tolist() == [4, detection]


def test_sensors_find_what_eyes_miss():
    panel = DetectionCalculator("gear_krieg", table_with(), observer="Shiki", night=True)
    assert panel.result["chance"][0] == 0
    # Skill 2 and Long range -2 meet the Marines' 0 for clear ground.
    panel.set(observer_sensor_rating=0, observer_sensors=True)
    assert (panel.result["sensors_detection"][0], panel.result["chance"][0]) == (0, 1)
    panel.set(observer_sensor_rating=-1)
    assert panel.result["chance"][0] == 0


def test_the_ground_from_which_a_walker_is_seen():
    # Its Concealment is 3 for keeping still. Detection is 4 out to 12 MU, and 3 out to 24.
    panel = DetectionCalculator("gear_krieg", table_with(strip("woods", 5, 8, height=1)))
    seen = [column for column in range(1, 31) if panel.shaded[f"{column:02}02"]]
    # From x = 6.5 the observer's own MU is free, leaving 0.5; from 5.5 there is 1.5, which counts as 2.
    assert seen == list(range(7, 31))
    assert len(panel._map.data("unseen")["x"]) == (panel.shaded == 0).sum()


def test_weather_and_camouflage_are_terms_of_the_sums():
    # The Shiki stands still (3) in 1 MU of jungle (2). Fog adds 1 for each whole 3 of the 10 MU.
    panel = DetectionCalculator("gear_krieg", table_with(JUNGLE), weather="fog", target_camouflaged=True)
    assert sums(panel)[0] == [4, 3 + 2 + 3 + 1, 0]
    for term in ("Fog <b>+3", "Camouflage <b>+1"):
        assert term in panel._below.value
    # Moving 7 MU is -1, and loses the camouflage. Twilight takes 1 from the day's 4.
    panel.set(weather="twilight", target_moved=8)
    assert sums(panel)[0] == [3, 2 - 1, 1]
    assert "Twilight <b>-1" in panel._below.value


def test_a_skirmish_counts_terrain_by_kind_and_has_five_times_the_range():
    # 6 MU of woods are 1 + 1, and the wall 1, but not for a squad far behind it.
    # The Marines, Size 4, are at Short range out to 20 MU.
    field = table_with(strip("woods", 4, 10, height=1), features=(Feature("wall", ((11, 0), (11, 3)), 1),))
    panel = DetectionCalculator("gear_krieg", replace(field, scale=replace(field.scale, ground=metres(10))))
    assert sums(panel) == [[4, 3 + 3, 0], [4, 2 + 2, 1]]
    assert panel.result.equals(DetectionCalculator("gear_krieg", field, scale="skirmish").result)


def test_why_they_can_see_me_and_what_a_line_along_a_hexside_meets():
    # From 0303 to 0503 the line runs between 0402 and 0403.
    units = [Unit(name, name, HexGrid(7, 5).centre(at)) for name, at in (("Us", "0303"), ("Them", "0503"))]
    field = Battlefield(HexGrid(7, 5), Scale("MU", centimetres(4), metres(50)), units=tuple(units))
    panel = DetectionCalculator("gear_krieg", field.paint_terrain(["0402"], "clear", elevation=1))
    assert chances(panel) == [1, 1]
    assert "runs along an edge or through a corner: the clearer side counts" in panel._below.value
    panel.set(graze="denser side")
    assert panel.result["blocked"].all()
    assert len(blocked_at(panel)) == 1
    assert "the denser side counts" in panel._below.value
    panel.set(graze="clearer side")
    panel.battlefield = panel.battlefield.paint_terrain(["0403"], "clear", elevation=1)
    assert panel.answer == "Us and Them cannot see each other: higher ground blocks the line."
    # The line is the same both ways, so one-way sight comes from the sums: they keep still (3) in jungle (2).
    panel.battlefield = field.add_terrain(Area("jungle", cells="0503", height=1))
    panel.set(shading="who sees whom")
    assert sums(panel) == [[4, 5, 0], [4, 3, 1]]
    assert (panel.shaded["0503"], panel.shaded_back["0503"]) == (0, 1)
    one_way = (panel.shaded == 0) & (panel.shaded_back > 0)
    assert len(panel._map.data("seen the other way")["x"]) == one_way.sum()


@pytest.mark.parametrize(
    ("game", "inputs"),
    [
        ("gear_krieg", {"observer": "Shiki", "target": "Marines", "target_moved": 7, "weather": "rain"}),
        ("gear_krieg", {"scale": "skirmish", "target_moved": 0, "target_camouflaged": True}),
        ("stargrunt", {}),
        ("battlefront", {"target": "Rifles", "target_action": "move"}),
        ("epic_ogre", {}),
    ],
)
def test_shading_agrees_with_standing_there_and_blocking_is_symmetric(game, inputs):
    panel = DetectionCalculator(game, shading="who sees whom", **inputs)
    pieces, cells = Pieces(panel.rules), panel.battlefield.grid.cells
    spots = Random(1).sample(cells, len(pieces.board.markers))
    markers = (
        pieces.make_marker(kind.name, panel.battlefield.point(at))
        for kind, at in zip(pieces.board.markers, spots, strict=True)
    )
    panel.battlefield = replace(panel.battlefield, markers=tuple(markers))
    field, scene = panel.battlefield, panel._scene()
    observer, target = (field.unit(panel.inputs[role]) for role in ("observer", "target"))
    step = len(field.grid.cells) // 40 + 1
    sees, is_seen = panel.shaded[::step], panel.shaded_back[::step]
    assert sees.nunique() > 1
    for cell in sees.index:
        at = field.point(cell)
        moved = replace(target, at=at, facing=bearing(at, observer.at) % 360)
        there, back = (look(scene, *pair) for pair in ((observer, moved), (moved, observer)))
        assert (float(there.chance), float(back.chance)) == (sees[cell], is_seen[cell]), cell
        assert (there.blocker is None) == (back.blocker is None), cell
    panel.set(shading="nothing")
    assert panel.shaded.empty


def test_a_units_inputs_stay_with_it_and_can_be_undone():
    panel = DetectionCalculator("gear_krieg", table_with())
    other = DetectionCalculator("gear_krieg", panel)
    panel.set(target_moved=8)
    assert other.result["sight_concealment"][0] == -1
    panel._swap.click()
    assert (panel.inputs["observer"], panel.inputs["target"]) == ("Shiki", "Marines")
    assert (panel.inputs["observer_moved"], panel.inputs["target_moved"]) == (8, 2)
    panel.undo()
    assert (panel.inputs["observer"], panel.inputs["target_moved"]) == ("Marines", 8)
    panel.undo()
    assert panel.inputs["target_moved"] == 0


def test_tapping_chooses_by_side():
    panel = DetectionCalculator("gear_krieg")
    for name in ("T34", "Rifles"):
        panel._tap(panel.battlefield.point(name))
    assert (panel.inputs["observer"], panel.inputs["target"]) == ("T34", "Rifles")


def test_house_rules_reach_the_verdict_and_the_shading():
    @wb.rule
    def visual_detection(
        play,
        distance,
        target_size,
        walker=False,
        night=False,
        arc="front",
        obscurement=0,
        target_moved=0,
        binoculars=False,
        target_rof=0,
        improved_rear_defense=False,
    ):
        """Nothing is seen beyond 2 MU."""
        return Sighting(play.add("Detection", {"Murk": 2}), distance, distance <= 2)

    panel = DetectionCalculator(gear_krieg.variant("Murk", rules=[visual_detection]), table_with())
    assert panel.result["chance"].tolist() == [0, 0]
    assert "Murk" in panel._below.value
    assert panel.shaded.sum() == 5 + 3 + 3
    thin = gear_krieg.variant("Thin", tables={"terrain_costs": {("jungle", "obscurement"): 1}})
    assert sums(DetectionCalculator(thin, table_with(JUNGLE)))[0] == [4, 4, 1]


def test_a_search_this_turn_and_over_turns():
    panel = DetectionCalculator("ogre")
    assert "50% (1/2) to find any mines in 3 hexes this turn, and 87.5% within 3 turns" in panel.answer
    panel._tap(panel.battlefield.point("0605"))
    panel.set(observer_squads=2)
    # Each of two dice misses two hexes one time in three.
    assert panel.inputs["cells"] == ["0704", "0705"]
    assert panel.result["exact"][0] == Fraction(8, 9)
    assert panel.result["by_turn_2"][0] == pytest.approx(80 / 81)


def test_searchers_in_one_hex_pool_their_dice():
    panel = DetectionCalculator("ogre")
    panel.move_unit("Vulcan", "Engineers")
    assert panel.result["exact"][0] == 1 - Fraction(1, 2) ** 3
    panel.rules = ogre.variant("Four dice", settings={"detection_vulcan_dice": 4})
    assert panel.result["exact"][0] == 1 - Fraction(1, 2) ** 5
    panel.battlefield = panel.battlefield.change_unit("Vulcan", side="Paneurope")
    assert panel.result["exact"][0] == Fraction(1, 2)


def test_searched_hexes_follow_the_observer_even_past_an_edge():
    panel = DetectionCalculator("ogre")
    panel.move_unit("Engineers", "1505")
    assert panel.inputs["cells"] == ["1506"]
    panel.move_unit("Engineers", "0705")
    assert panel.inputs["cells"] == ["0706", "0804", "0805"]


def test_searching_no_hexes_and_all_six():
    panel = DetectionCalculator("ogre", cells=[])
    assert panel.result.empty
    assert panel.answer.startswith("Tap a dotted hex")
    panel.set(cells=panel.battlefield.grid.neighbours("0604"))
    assert "cannot find any mines in 6 hexes: no die beats 6" in panel.answer


@pytest.mark.parametrize(
    ("game", "inputs", "message"),
    [
        ("gear_krieg", {"observer": "Marine"}, "Marines"),
        ("gear_krieg", {"observer": "T34", "target": "T34"}, "different units"),
        ("gear_krieg", {"night": True, "target_moved": -1}, "target_moved must be"),
        ("gear_krieg", {"target_moved": 9, "target_movd": 1}, "target_moved"),
        ("gear_krieg", {"observer_walking": True}, "for Marines"),
        ("gear_krieg", {"cells": ["0101"]}, "cells"),
        ("ogre", {"observer_squads": 2, "cells": ["0101"]}, "cannot search '0101'"),
        ("ogre", {"cells": 3}, "cells must be"),
        ("ogre", {"question": "Vulcan warning", "route": ["9999"]}, "9999"),
        ("epic_ogre", {"target": "Ogre hulk", "observer_state": "hulk"}, "for Devastators"),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(game, inputs, message):
    panel = DetectionCalculator(game)
    before = panel.inputs, panel.battlefield
    with pytest.raises(wb.WorkbenchError, match=message):
        panel.set(**inputs)
    assert (panel.inputs, panel.battlefield) == before


@pytest.mark.parametrize(
    ("game", "change", "message"),
    [
        ("gear_krieg", lambda field: field.paint_terrain(["0101"], "lava"), "lava"),
        ("gear_krieg", lambda field: field.change_unit("Shiki", kind="Tiger"), "Tiger"),
    ],
)
def test_a_map_that_cannot_be_answered_says_why_until_undone(game, change, message):
    panel = DetectionCalculator(game)
    answer = panel.answer
    with pytest.raises(wb.WorkbenchError, match=message):
        panel.battlefield = change(panel.battlefield)
    panel.undo()
    assert panel.answer == answer


@pytest.mark.parametrize("game", wb.GAMES)
def test_each_game_opens_on_a_short_answer_and_copes_with_edits(game, tmp_path):
    panel = DetectionCalculator(game)
    assert 0 < panel.result["chance"][0] <= 1
    assert len(panel.answer) < 130
    opened = panel.result
    panel.save(tmp_path / "map.json")
    panel.new_map(12, 8)
    assert panel.result.empty
    pieces = Pieces(panel.rules)
    kinds = pieces.unit_kinds()
    for column, kind in enumerate((kinds[-1], kinds[0]), 1):
        panel.add_unit(kind, f"{column * 5:02}04", side=f"Side {column}")
    field = panel.battlefield
    for column, terrain in enumerate(pieces.terrain_kinds()):
        field = field.paint_terrain([f"{column % 12 + 1:02}{4 + column // 12:02}"], terrain, height=1)
    panel.battlefield = field
    assert panel.answer.endswith(".")
    panel.load(tmp_path / "map.json")
    assert panel.result.equals(opened)


def test_names_stay_text():
    panel = DetectionCalculator("gear_krieg", table_with().change_unit("Shiki", name="<img src=x>"))
    assert "&lt;img" in panel._below.value
    assert "<img" not in panel._below.value + panel._sentence.value


@pytest.mark.parametrize(
    ("game", "inputs", "to"),
    [
        (
            "gear_krieg",
            {"observer": "T34", "night": True, "target_rof_used": 2, "observer_facing": 10},
            (14, 2),
        ),
        ("ogre", {"observer": "Vulcan", "cells": ["0304"]}, "0505"),
        ("stargrunt", {"observer": "Point", "question": "ambushed column", "route": ["3022"]}, (14, 22)),
    ],
)
def test_copy_as_python_rebuilds_it(game, inputs, to):
    panel = DetectionCalculator(game, **inputs)
    panel.move_unit(inputs["observer"], to)
    imports, call = panel.as_python().split("\n\n", 1)
    names = {}
    exec(imports, names)
    for rebuilt in (eval(call, names), DetectionCalculator(game, panel.battlefield, **panel.inputs)):
        assert rebuilt.result.equals(panel.result)
        assert rebuilt.inputs == panel.inputs


def test_picking_another_game_opens_its_own_situation():
    panel = DetectionCalculator("stargrunt", question="ambushed column")
    for game in ("ogre", "gear_krieg"):
        panel.rules = game
        assert panel.result.equals(DetectionCalculator(game).result)


def test_a_players_view_answers_only_of_what_that_player_knows():
    def told(hidden_at):
        club = wb.Project("stargrunt")
        panel = DetectionCalculator(club)
        panel.add_unit("squad", (40, 30), name="Picket", side="ESU")
        panel.move_unit("Ambush", hidden_at)
        panel.set(observer="Point", target="Picket")
        club.view = "NAC"
        return panel.answer, panel.inputs, panel._below.value, panel.as_python(), panel._known["target"]

    assert told((33.5, 15.5)) == told((14, 23))
    assert "Ambush" not in repr(told((14, 23)))


def test_undo_takes_back_a_change_of_the_hexes_searched():
    panel = DetectionCalculator("ogre")
    panel.set(cells=["0605"])
    panel.undo()
    assert panel.inputs["cells"] == ["0605", "0704", "0705"]
