"""With the stand-ins, a fire roll of 6 has an effect and 10 knocks out, and the AVRE's strength is 6."""

from fractions import Fraction as F

import pytest

import workbench as wb

bf = wb.ruleset("battlefront")

LOG, SMALL, LARGE, STRONGEST = "log bunker", "small concrete bunker", "large fort", "strongest fort"


def test_armour_covers_the_garrison():
    assert bf.fire_at_fort_occupants.odds(SMALL, 1)["no_effect"] == F(7, 10)
    assert bf.fire_at_fort_occupants.odds(SMALL, 1, armour_lost=1)["no_effect"] == F(6, 10)


def test_only_specialists_storm_a_fort():
    # At equal ratings the attacker is ahead in 45 of 100 pairs.
    assert bf.assault_fort.odds(SMALL, "engineers", 3).at_least("defender_falls_back") == F(45, 100)
    with pytest.raises(wb.WorkbenchError, match="engineers"):
        bf.assault_fort.odds(SMALL, "other", 3)


@pytest.mark.parametrize(
    ("change", "legal"),
    [
        ({"distance": 5}, True),
        ({"distance": 5.5}, False),
        ({"strength": 3}, False),
        ({"emplaced": False}, False),
        ({"emplaced": False, "firer": "troops_or_gun"}, True),
        ({"spotted": False}, False),
        ({"in_arc": False}, False),
        ({"firer": "indirect_fire"}, False),
        ({"firer": "dive_bomber"}, False),
        ({"firer": "dive_bomber", "bombing_allowed": True, "distance": 30}, True),
    ],
)
def test_who_may_fire_at_a_fort(change, legal):
    assert bool(bf.fort_attack_legality(**{"fort": LARGE, "strength": 4} | change)) is legal


def test_a_gun_kills_or_leaves_the_walls_whole():
    odds = bf.attack_fort.odds(SMALL, 4)
    assert odds[True, "knocked_out", 0] == F(2, 10)
    assert odds.marginal("armour_lost") == {0: 1}


def test_an_avre_wears_a_fort_to_rubble_and_spares_its_men():
    # At +4: 1 misses, 2 to 5 strip the log bunker to 1, and 6 to 10 kill.
    odds = bf.avre_vs_fort.odds(LOG)
    assert odds.chance(lambda it: it.rubble and it.garrison != "knocked_out") == F(4, 10)
    assert odds[True, "knocked_out", 0] == F(5, 10)
    with pytest.raises(wb.WorkbenchError, match="rubble already"):
        bf.avre_vs_fort.odds(LOG, armour_lost=1)


def test_charges():
    assert bf.demolish_fort.odds(LARGE, 3).marginal("rubble")[True] == F(9, 10) * F(5, 10)
    assert bf.demolish_fort.odds(STRONGEST).marginal("armour_lost")[1] == F(9, 10) * F(3, 10)
    house = bf.variant("Strict", settings={"fort_charge_minimum": True})
    with pytest.raises(wb.WorkbenchError, match="too weak"):
        house.demolish_fort.odds(STRONGEST)
    assert "1 charge at a time" not in [row.attack for row in house.fort_lifetime(STRONGEST)]


def test_how_long_a_fort_lasts():
    # Armour 3: 8 faces have an effect, and 4 of them only wear it to 2, where 9 faces finish it.
    assert bf.reduce_fort.odds(SMALL, "avre").mean() == F(10, 8) + F(1, 2) * F(10, 9)
    # One charge at +2 finishes a log bunker on 7 faces, and each try takes 2 turns.
    assert bf.reduce_fort.odds(LOG, "charges").mean() == 2 / (F(9, 10) * F(7, 10))
    rows = bf.fort_lifetime(LARGE)
    assert (rows[0].attack, rows[-1][:2]) == ("AVRE", ("gun of strength 4", 10))
