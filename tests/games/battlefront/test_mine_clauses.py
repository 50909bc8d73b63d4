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
