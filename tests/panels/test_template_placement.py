import random
from dataclasses import replace
from fractions import Fraction as F

import pytest

import workbench as wb
from tests.games.tampering import random_settings
from workbench.battlefield import Battlefield, Marker, Scale, Table
from workbench.board.pieces import Pieces
from workbench.engine import inches, metres
from workbench.panels import TemplatePlacement

GK = wb.ruleset("gear_krieg")
# Short range for the 25-pdr, whose salvo is AE 1 and x11.
MISSION = {"battery": "25-pdr", "distance": 12, "crew": "qualified", "aim": (30, 30)}


def table(*units, ground=10):
    scale = Scale("MU", inches(1), metres(ground))
    return Battlefield(Table(60, 60), scale, sides=("Blue", "Red"), units=units)


def unit(name, at, kind="infantry", side="Red", facing=0, **traits):
    return replace(Pieces(GK).make_unit(kind, name, side, at), facing=facing, traits=tuple(traits.items()))


def shelling(*units, rules=GK, ground=10, **inputs):
    return TemplatePlacement(rules, table(*units, ground=ground), **MISSION | inputs)


def chances(panel, name):
    rows = panel.result.query("unit == @name")
    return dict(zip(rows.outcome, rows.exact, strict=True))


def test_it_opens_on_an_answer_that_the_map_agrees_with():
    panel = TemplatePlacement("gear_krieg")
    # Two dice at +3 need a 5: 1 - (4/6)^2.
    assert panel.answer == "The attack harms 1.41 enemies on average, and a friend 4.2% of the time."
    assert 'On target <b><span title="5/9">55.6%' in panel._below.value
    assert set(panel.result.groupby("unit").exact.sum()) == {1}
    harmed = panel.result.query("harmed").groupby("unit").chance.sum()
    labelled = [float(text.rstrip("%")) for text in panel._map.data("risks")["text"]]
    assert sorted(labelled) == pytest.approx(sorted(harmed * 100), abs=0.051)
    assert "artillery_scatter" in panel.result.stand_ins[0]


def test_without_ranging_shots_it_says_how_many_are_needed():
    panel = shelling(ranging_shots=0)
    assert "To land on target it needs 1 ranging shot;" in panel.answer
    panel.set(distance=240)
    assert "needs 5 ranging shots" in panel.answer
    assert "0–4</span>cannot hit" in panel._ladder.value
    panel.set(crew="rookie")
    assert "needs 6 ranging shots" in panel.answer


def test_a_stray_salvo_does_its_basic_damage():
    # Only a double 6 strays by 1, which is 5 MU, and one direction in six is up the map, onto the squad.
    # A 6 strays by 2, and its secondary zone reaches back to the squad: 5 points, or 1 trooper of stamina 3.
    panel = shelling(unit("Squad", (30, 25.2)), ranging_shots=0, coverage="touch")
    assert chances(panel, "Squad")["3 troopers lost"] == F(1, 36) / 6
    # The salvos 5 MU off to either side of that one also touch it.
    assert chances(panel, "Squad")["1 trooper lost"] == F(10, 36) / 6 + 2 * F(1, 36) / 6
    panel.set(coverage="centre")
    assert chances(panel, "Squad")["1 trooper lost"] == 2 * F(1, 36) / 6


def test_a_tank_on_the_aim_point_defends_against_the_crew_total():
    # A rookie crew at +2 hits on a 6, totalling 8. Any miss lands 1 MU or more away, and x11 cannot beat 14.
    # The tank's two dice are at -3 (Maneuver) and +4 (moved); the damage is (8 - defense) x 11 against 14.
    # Fumble or a best die of 2 or 3: 44 or more. Best die 4: 33. Best die 5: 22. Else 11.
    tank = unit("Tank", (30, 30), "T34/76A", moved=100, facing=270)
    panel = shelling(tank, crew="rookie", ranging_shots=2, ground=50)
    expected = {"Overkill": F(9, 36) / 6, "Heavy Damage": F(7, 36) / 6, "Light Damage": F(9, 36) / 6}
    assert chances(panel, "Tank") == expected | {"unharmed": 1 - F(25, 36) / 6}
    # From the rear the defense is 2 worse, so a best die of 5 or less is Overkill.
    panel.set(edge="right")
    assert chances(panel, "Tank")["Overkill"] == F(25, 36) / 6


def test_a_fumble_heads_for_the_nearest_friend():
    # At +6 only a Fumble misses, by 1, which is 5 MU.
    friends = unit("Near", (38, 30), side="Blue"), unit("Far", (21, 30), side="Blue")
    panel = shelling(*friends, ranging_shots=6)
    assert chances(panel, "Near") == {"unharmed": F(35, 36), "1 trooper lost": F(1, 36)}
    assert chances(panel, "Far") == {"unharmed": 1}
    assert "a friend 2.8% of the time" in panel.answer
    marks = panel._map.data("landings")
    assert (list(marks["x"]), list(marks["y"])) == ([35], [30])


def test_an_open_sheaf_reaches_farther():
    panel = shelling(unit("Squad", (39, 30)), ranging_shots=10)
    assert chances(panel, "Squad")["unharmed"] > F(35, 36)
    panel.set(sheaf="open")
    assert chances(panel, "Squad").get("unharmed", 0) < F(1, 36)


def test_a_variant_reaches_the_panel():
    panel = shelling(ranging_shots=0)
    panel.rules = GK.variant("Surveyed", settings={"artillery_threshold": 6})
    assert 'On target <b><span title="11/36">' in panel._below.value
    wider = GK.variant("Wider", tables={"artillery_batteries": {("25-pdr", "area_effect"): 3}})
    assert chances(shelling(unit("Squad", (44, 30)), rules=wider, ranging_shots=10), "Squad")["wiped out"] > 0


def drag(panel, start, *points):
    panel._start_drag(start)
    for point in points:
        panel._continue_drag(point)
    panel._end_drag(points[-1])


def test_the_mouse_moves_the_aim_the_template_or_a_unit():
    panel = shelling(unit("Squad", (34, 30)))
    drag(panel, (34, 30), (40, 40))
    assert (panel.battlefield.unit("Squad").at, panel.inputs["aim"]) == ((40, 40), [30, 30])
    drag(panel, (26, 30), (20, 20), (16, 10))
    assert panel.inputs["aim"] == [20, 10]
    drag(panel, (20, 10), (-5, 10))
    assert panel.inputs["aim"] == [0, 10]
    drag(panel, (50, 5), (55, 5))
    assert panel.inputs["aim"] == [0, 10]
    panel._tap((7, 8))
    assert panel.inputs["aim"] == [7, 8]


MODES = [
    ("ogre", {"target": "GEV", "firer": "Howitzer"}),
    ("ogre", {"side": "Red", "firer": "Heavy Tank", "target": "Vanguard"}),
    ("gear_krieg", {"aim": "T-34", "sheaf": "open", "crew": "elite"}),
    ("gear_krieg", {"payload": "illumination"}),
    ("stargrunt", {"coverage": "touch"}),
    ("battlefront", {"facing": 250}),
    ("battlefront", {"attack": "direct_flare", "aim": "1 Section"}),
    ("epic_ogre", {"aim": "Rhino"}),
    ("epic_ogre", {"weapon": "Basilisk Gun"}),
]


@pytest.mark.parametrize(("game", "inputs"), MODES)
def test_every_mode_adds_up_copies_as_python_and_survives_an_empty_map(game, inputs):
    panel = TemplatePlacement(game, **inputs)
    assert len(panel.answer) <= 125
    assert set(panel.result.groupby("unit").exact.sum()) == {1}
    totals = panel.totals
    assert set(totals.groupby(["friendly", "counting"]).exact.sum()) == {1}
    harmed = totals.query("counting == 'harmed' and not friendly")
    assert (harmed.units * harmed.exact).sum() == panel.result.query("harmed and not friendly").exact.sum()
    assert len(totals.query("counting == 'affected' and units > 0"))

    panel.move_unit(panel.battlefield.units[-1].name, (10, 6))
    imports, call = panel.as_python().split("\n\n", 1)
    names = {}
    exec(imports, names)
    assert eval(call, names).result.equals(panel.result)

    panel.new_map(12, 8)
    assert panel.result.empty
    assert "no enemy" in panel.answer or "on the map" in panel.answer


@pytest.mark.parametrize(
    ("inputs", "message"),
    [
        ({"aim": (99, 1)}, "off the map"),
        ({"aim": "BT7x"}, "BT-7"),
        ({"aim": 3}, "not a place"),
        ({"battery": "25 pounder"}, "25-pdr"),
        ({"ranging_shot": 1}, "ranging_shots"),
        ({"ranging_shots": -1}, "ranging_shots"),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(inputs, message):
    panel = TemplatePlacement("gear_krieg")
    before = panel.result
    with pytest.raises(wb.WorkbenchError, match=message):
        panel.set(**inputs)
    assert panel.result.equals(before)


def test_a_range_that_the_battery_lacks_clears_the_picture_until_it_is_mended(monkeypatch):
    monkeypatch.setenv("WORKBENCH_STRICT", "0")
    panel = shelling(unit("Squad", (30, 30)))
    panel.set(distance=500)
    with pytest.raises(wb.WorkbenchError, match="reaches only 240 MU"):
        _ = panel.result
    assert len(panel._map.data("risks")["text"]) == 0
    panel.set(distance=100)
    assert len(panel._map.data("risks")["text"]) == 1


def test_a_name_stays_text():
    panel = shelling(unit("<i>Squad</i>", (30, 30)))
    assert "&lt;i&gt;Squad" in panel._below.value
    assert "<i>" not in panel._below.value + panel._sentence.value


def test_totals_keep_the_link_between_units_under_one_salvo():
    # At +6 only a Fumble (1 in 36) misses. With no friend it goes 5 MU one of six ways, and the smoke
    # reaches 10 MU. Of the squads 9 MU above and below the aim, it then covers just the nearer.
    panel = shelling(unit("North", (30, 21)), unit("South", (30, 39)), payload="smoke", ranging_shots=6)
    rows = panel.totals.query("counting == 'affected' and not friendly")
    assert dict(zip(rows.units, rows.exact, strict=True)) == {0: 0, 1: F(1, 36), 2: F(35, 36)}
    assert chances(panel, "North") == {"in smoke": F(71, 72), "unharmed": F(1, 72)}
    assert not panel.result.harmed.any()


def test_gas_spares_closed_vehicles_and_masked_squads():
    # Even a Fumble leaves both under the cloud of 10 MU.
    units = unit("Squad", (31, 30)), unit("Tank", (29, 30), "T34/76A")
    panel = shelling(*units, payload="chemical", ranging_shots=6)
    assert (chances(panel, "Squad"), chances(panel, "Tank")) == ({"casualty": 1}, {"unharmed": 1})
    panel.set(protection="gas_masks")
    assert chances(panel, "Squad") == {"unharmed": 1}


def test_the_other_scale_is_a_set_up_that_can_be_undone():
    panel = TemplatePlacement("gear_krieg")
    panel.set_up("tactical")
    assert "At Tactical scale" in panel._below.value
    assert len(panel._map.data("zones")["xs"]) == 1
    panel.undo()
    assert len(panel._map.data("zones")["xs"]) == 2


def test_a_tap_takes_the_nearest_enemy_and_then_the_next_in_its_stack():
    panel = TemplatePlacement("ogre")
    x, y = panel.battlefield.point("0806")
    panel._tap((x + 0.2, y))
    assert (panel.inputs["target"], panel.inputs["aim"]) == ("GEV", [x, y])
    panel._tap(panel.battlefield.point("0802"))
    assert panel.inputs["target"] == "Garrison"
    panel.move_unit("Garrison", "0805")
    assert panel.inputs["aim"] == list(panel.battlefield.point("0805"))


def test_a_template_turns_by_its_handle():
    panel = TemplatePlacement("battlefront", attack="shelling", aim=(20, 17), facing=0)
    handle = panel._map.data("aim")
    drag(panel, (handle["x"][1], handle["y"][1]), (25, 12))
    assert (panel.inputs["facing"], panel.inputs["aim"]) == (45, [20, 17])


def test_a_foxhole_counts_against_shells_and_a_bunker_takes_them():
    # A rookie crew at +2 hits on a 6, totalling 8. The squad's best die of two must be 6 or more for a
    # margin of 2 or less, which spares some of it; in a foxhole, 5 or more. A Fumble is always deadly.
    panel = shelling(unit("Squad", (30, 30)), crew="rookie", ranging_shots=2, ground=50, coverage="centre")
    field = panel.battlefield
    assert chances(panel, "Squad")["wiped out"] == F(1, 6) * F(25, 36)
    panel.battlefield = replace(field, markers=(Marker("foxhole", (30, 30), 0.5),))
    assert chances(panel, "Squad")["wiped out"] == F(1, 6) * F(16, 36)
    panel.battlefield = replace(field, markers=(Marker("bunker", (30, 30), 0.5),))
    assert not panel.result.lost.any()
    assert chances(panel, "Squad")["bunker destroyed"] == F(1, 6)


def test_reinforced_armor_counts_against_a_stray_salvo():
    # Its 19 points are one short of the front's 20.
    tank = unit("KV", (30, 30), "KV-1C", facing=270)
    panel = shelling(tank, battery="21cm Morser 18", distance=20, ranging_shots=0, ground=50)
    assert chances(panel, "KV") == {"unharmed": 1}
    panel.set(edge="right")
    assert chances(panel, "KV")["Light Damage"] == F(1, 36)


def test_a_squads_own_masks_count_and_persistent_germs_add_up():
    units = unit("Bare", (31, 30)), unit("Masked", (29, 30), kit="10 Rifle; 10 Gas Mask")
    panel = shelling(*units, payload="semi_lethal_biological", ranging_shots=6)
    brief = chances(panel, "Bare")["casualty"]
    panel.set(persistent=True)
    assert chances(panel, "Bare")["casualty"] > brief
    assert chances(panel, "Masked") == {"unharmed": 1}


def test_smoke_is_laid_where_it_is_aimed_and_can_be_taken_back():
    panel = shelling(payload="smoke")
    panel.lay_marker()
    assert panel.battlefield.markers == (Marker("smoke", (30, 30), 10, "Blue"),)
    panel.undo()
    assert panel.battlefield.markers == ()
    panel.set(payload="high_explosive")
    with pytest.raises(wb.WorkbenchError, match="leaves nothing"):
        panel.lay_marker()


def test_undo_takes_back_an_aim_and_a_search():
    panel = TemplatePlacement("gear_krieg")
    opening = panel.result
    drag(panel, (31.5, 13), (30, 12), (25, 10))
    panel.place_best()
    best = panel.inputs["aim"]
    panel.undo()
    assert panel.inputs["aim"] == [25, 10]
    assert "best legal placement" not in panel._below.value
    panel.undo()
    assert panel.result.equals(opening)
    panel.redo()
    panel.redo()
    assert panel.inputs["aim"] == best
    assert "best legal placement" in panel._below.value


@pytest.mark.parametrize("game", wb.GAMES)
def test_a_players_view_is_the_same_whatever_is_hidden(game, tmp_path):
    def seen(shift):
        club = wb.Project(game)
        panel = TemplatePlacement(club)
        enemy = next(unit for unit in panel.battlefield.units if unit.side == "Red")
        for count in range(shift):
            at = panel.battlefield.snap((enemy.at[0] + shift, enemy.at[1] + count))
            panel.set(aim=panel.add_unit(enemy.kind, at, side="Red", hidden=True, name=f"Spy {count}"))
        panel.place_best()
        club.view = "Blue"
        before = panel.state
        panel.place_best()
        saved = panel.save(tmp_path / "view.json").read_text()
        return before, panel.state, panel.answer, panel._below.value, panel.as_python(), saved

    assert seen(1) == seen(2)
    assert "Spy" not in str(seen(1))


def test_a_player_fires_for_their_own_side():
    club = wb.Project("stargrunt")
    panel = TemplatePlacement(club)
    club.view = "Red"
    assert panel.inputs["side"] == "Red"


@pytest.mark.parametrize("game", wb.GAMES)
def test_a_smaller_map_is_saved_with_an_aim_that_is_on_it(game, tmp_path):
    panel = TemplatePlacement(game)
    panel.new_map(6, 6)
    assert panel.battlefield.grid.contains(tuple(panel.inputs["aim"]))
    assert TemplatePlacement(game, panel.save(tmp_path / "small.json")).inputs == panel.inputs


def test_a_renamed_target_and_firer_make_the_same_attack():
    panel = TemplatePlacement("ogre", target="GEV", firer="Howitzer")
    before = panel.result.exact.tolist()
    panel.change_unit("GEV", name="Skimmer")
    panel.change_unit("Howitzer", name="Big gun")
    assert (panel.inputs["target"], panel.inputs["firer"]) == ("Skimmer", "Big gun")
    assert panel.result.exact.tolist() == before


@pytest.mark.parametrize("seed", range(3))
def test_a_unit_at_the_aim_point_fares_as_in_a_fire_mission(seed):
    chooser = random.Random(seed)
    names = ["artillery_damage_margin", "stray_salvo_damage", "scatter_distance", "reinforced_armor_bonus"]
    rules = GK.variant("Shaken", settings=random_settings(GK, chooser, names))
    vehicle, moved = chooser.choice(["KV-1C", "BT-7", "T34/76A"]), chooser.randrange(8)
    order = {"battery": "15cm Kanone", "distance": 30, "payload": "high_explosive", "crew": "veteran"}
    tank = unit("Tank", (30, 30), vehicle, facing=270, moved=moved)
    panel = shelling(tank, rules=rules, coverage="centre", ranging_shots=1, **order)
    target = {"quality": "qualified", "vehicle": vehicle, "moved": moved}
    odds = rules.fire_mission.odds(**order, target=target, ranging_shots=1, scale="skirmish", by_turn=3)
    heard = odds.chance(lambda mission: mission.fall in ("on_target", "deviated"))
    for level in ("Light Damage", "Heavy Damage", "Overkill"):
        struck = odds.chance(lambda it, level=level: it.effect == level and it.fall != "wrong_coordinates")
        assert chances(panel, "Tank").get(level, 0) == struck / heard
