from fractions import Fraction as F

import pytest

import workbench as wb

bf = wb.ruleset("battlefront")


def test_a_dummy_is_shelled_as_a_normal_surface_field():
    assert bf.breach_minefields.odds([{"mines": "dummy"}], "shelling").marginal("turns").mean() == 1 / F(
        2, 10
    )


def test_one_conger_is_not_offered_for_a_deep_belt():
    assert "conger" not in [way.way for way in bf.ways_through_mines([{"mines": "anti_tank"}] * 3, "tracked")]
    with pytest.raises(wb.WorkbenchError, match="fires once"):
        bf.follow_breach.odds({"kind": "tank"}, [{}, {}, {"mines": [{"kind": "wire"}]}], "follow a Conger")


@pytest.mark.parametrize(
    ("mines", "troops"),
    [({"lit": True}, {"target_lit": True}), ({"flat": True},) * 2, ({"screen": "smoke"},) * 2],
)
@pytest.mark.parametrize("light", ["day", "night_good"])
def test_a_surface_field_is_spotted_as_dug_in_troops(light, mines, troops):
    dug_in = bf.spot(1, concealment="dense_edge", position="dug_in", visibility=light, **troops)
    assert bf.spot_minefield({"surface_laid": True}, visibility=light, **mines) == dug_in.within


def test_an_ark_bridges_a_wall():
    assert bf.breach_obstacle("wall", "ark") == (1, "done")


def test_wire_is_harder_to_cut_at_night():
    def turns(**inputs):
        return bf.breach_obstacle.odds("wire", "hand", **inputs).marginal("turns").mean()

    assert turns(visibility="night_good") == turns(discipline="trained") == 1 / F(4, 10)
    assert turns(visibility="night_good", night_trained=True) == 2


def test_bocage_shelters_as_its_terrain_does():
    assert bf.obstacle_shelter("bocage").concealment == "dense_edge"
    assert bf.obstacle_shelter("bocage").direct_fire == bf.obstacle_shelter("dragons_teeth").direct_fire


@pytest.mark.parametrize("cell", [("ditch", "gun"), ("dragons_teeth", "gun"), ("filled_ditch", "troops")])
def test_crossings_that_the_text_lacks_are_flagged(cell):
    assert cell in [(read.row, read.column) for read in bf.cross_obstacle.odds(*cell).stand_ins]


def lost(odds):
    return odds.chance(lambda crossing: crossing.effect.severity is wb.Severity.LOST)


def test_mines_do_to_a_vehicle_what_fire_does():
    # A passage roll of 1-2 knocks out and 3-4 disorders. The wreck then burns on 8 or more.
    odds = bf.cross_belt.odds({"kind": "tank"}, [{}])
    assert odds.chance(lambda crossing: crossing.effect.leaves == "burning wreck") == F(2, 10) * F(3, 10)
    assert lost(bf.cross_belt.odds({"kind": "tank", "equipment": "conger_in_tow"}, [{}])) == F(4, 10)


def test_a_flail_tank_clears_its_own_way():
    flail = {"kind": "tank", "equipment": "flail_working"}
    names = bf.cross_belt.odds(flail, [{}]).map(lambda crossing: crossing.effect.name)
    assert dict(names) == {"traverses": F(8, 10), "flail damaged": F(2, 10)}
    assert bf.sections_after_entry(flail, {})[0].options == (("lane", "cleared"),)


def test_nobody_rushes_a_belt_at_night():
    belt = {"unit": {"kind": "infantry"}, "sites": [{}]}
    assert "rush across" in bf.breach_choices(**belt)
    assert "rush across" not in bf.breach_choices(**belt, visibility="night_good")
    with pytest.raises(wb.WorkbenchError, match="rapid advance"):
        bf.follow_breach.odds(**belt, way="rush across", visibility="night_good")


@pytest.mark.parametrize(
    ("section", "halts"),
    [({"lane": "cleared"}, True), ({"lane": "blown"}, False), ({"kind": "gapped_wire"}, True)],
)
def test_a_breach_action_ends_the_move(section, halts):
    assert bf.cross_belt({"kind": "infantry"}, [{"mines": [section]}]).halts is halts


def test_engineers_at_work_do_nothing_else_and_count_as_moving():
    work = bf.turn_breaching({"kind": "engineers"}, {}, turn=1)
    assert dict(work.effect.sets) == {"actions": 0, "action": "engineering"}
    assert not bf.may_work(unit_action="move")


def test_wire_is_harder_to_cut_on_flat_ground():
    assert bf.breach_obstacle.odds("wire", "hand", flat=True).marginal("turns").mean() == 1 / F(4, 10)
    wire = {"mines": [{"kind": "wire"}]}
    turn = bf.turn_breaching.odds({"kind": "infantry"}, wire, unit_ground="flat_open_ground")
    assert turn.chance(lambda work: work.done) == F(4, 10)


def test_a_burning_wreck_lights_a_surface_field_and_dazzles_its_spotter():
    # A dense edge is 3 inches; dug in and a clear night take it to the foot of the ladder, and light to 2.
    def is_seen(markers, **observer):
        spotters = [{"distance": 2, "observer": observer}]
        return bool(bf.section_as_seen({"kind": "dummy"}, spotters, markers=markers, visibility="night_good"))

    assert [is_seen([]), is_seen(["burning wreck"]), is_seen(["flare"], lit=True)] == [False, True, False]
