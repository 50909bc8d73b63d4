"""With the stand-ins, 3 faces bog a unit down, 5 improve a position, and a fire roll of 10 knocks out."""

from fractions import Fraction as F

import pytest

import workbench as wb

bf = wb.ruleset("battlefront")


@pytest.mark.parametrize(
    ("obstacle", "unit", "crossing", "tenths"),
    [
        ("wire", "troops", "breach_and_bog_check", 7),
        ("wire", "gun", "impassable", 0),
        ("gapped_wire", "half_tracked", "breach", 10),
        ("gapped_wire", "wheeled", "breach_and_bog_check", 7),
        ("ditch", "tracked", "impassable", 0),
        ("ditch", "troops", "breach", 10),
        ("dragons_teeth", "troops", "free", 10),
        ("reduced_teeth", "tracked", "breach_and_bog_check", 7),
        ("gapped_bocage", "troops", "free", 10),
        ("bridge", "wheeled", "breach", 10),
    ],
)
def test_crossings(obstacle, unit, crossing, tenths):
    odds = bf.cross_obstacle.odds(obstacle, unit)
    assert odds.marginal("crossing") == {crossing: 1}
    assert odds.marginal("across")[True] == F(tenths, 10)
    assert odds.likeliest.defile is (obstacle == "bridge")


def test_troops_shelter_in_ditches_and_teeth():
    assert bf.obstacle_shelter("ditch") == (-2, "open", -1)
    assert bf.obstacle_shelter("dragons_teeth") == (-1, "sparse_edge", 0)


def test_only_a_cutter_keeps_the_front_armour_in_bocage():
    assert (bf.bocage_armour(5, 2), bf.bocage_armour(5, 2, cutter=True)) == (2, 5)


@pytest.mark.parametrize(
    ("obstacle", "method", "turns"),
    [
        ("wire", "hand", 2),
        ("wire", "charge", 2 / F(9, 10)),
        ("wire", "shelling", 10),  # +2, and -2 as a log pill-box, needs a 10
        ("ditch", "fascine", 1),
        ("ditch", "dozer", 1),
        ("ditch", "pontoon", 2),
        ("sea_wall", "ark", 1),
        ("dragons_teeth", "dozer", 2),
        ("dragons_teeth", "charge", 2 / F(9, 10)),
        ("bocage", "charge", 3 / F(9, 10)),
        ("bocage", "charge_after_cutter", 2 / F(9, 10)),
        ("roadblock", "dozer", 2),
        ("roadblock", "charge", 3 / F(9, 10)),
    ],
)
def test_mean_turns_are_those_of_one_try_over_its_chance(obstacle, method, turns):
    assert bf.breach_obstacle.odds(obstacle, method).marginal("turns").mean() == turns


def test_ditch_variants():
    assert bf.breach_obstacle.odds("ditch", "dozer", wide=True) == {(2, "done"): 1}
    assert bf.breach_obstacle.odds("ditch", "hand", wide=True).marginal("turns").mean() == 4
    for method in ("hand", "dozer"):
        with pytest.raises(wb.WorkbenchError, match="try charge, fascine"):
            bf.breach_obstacle.odds("concrete_ditch", method)


def test_a_disorder_destroys_a_conger():
    # It must live through two shots, each harmless on 1 to 7, and then not misfire.
    status = bf.breach_obstacle.odds("wire", "conger", fire=0).marginal("status")
    assert status == {"done": F(49, 100) * F(9, 10), "failed": F(49, 1000), "unit_lost": F(51, 100)}


def test_the_ways_through_wire_are_ranked():
    ways = bf.ways_through("wire", "wheeled")
    assert [(way.way, way.turns, way.through_chance) for way in ways] == [
        ("driving through", 1, F(49, 100)),
        ("conger", 2, F(9, 10)),
        ("hand", 2, F(7, 10)),
        ("charge", 2.22, F(7, 10)),
        ("shelling", 10, F(7, 10)),
    ]
    assert bf.ways_through("wire", "wheeled", "risk", fire=0)[0].way == "shelling"
    assert "shelling" not in [way.way for way in bf.ways_through("wire", "wheeled", factor=0)]


def test_a_changed_cell_reaches_the_ranking():
    house = bf.variant("Slow dozers", tables={"breach_methods": {("roadblock by dozer", "actions"): 5}})
    assert house.ways_through("roadblock", "wheeled")[-1][:3] == ("dozer", "dozer", 5)


@pytest.mark.parametrize(("trees", "tenths"), [(True, 6), (False, 4)])
def test_a_roadblock_is_prepared_and_then_blown(trees, tenths):
    assert bf.create_roadblock.odds(trees).marginal("turns").mean() == (F(10, tenths) + 1) / F(9, 10)
