from fractions import Fraction

import pytest

import workbench as wb

SG = wb.ruleset("stargrunt")

SQUAD = {"quality": "regular", "armour": "battledress", "figures": 2}


@pytest.mark.parametrize(("mines", "faces"), [("anti_personnel", 3), ("mixed", 2), ("anti_vehicle", 0)])
def test_each_figure_within_three_inches_rolls(mines, faces):
    hurt = Fraction(faces, 8) * Fraction(3, 4)
    assert SG.minefield_attack.odds(mines, **SQUAD, distance=3)[None, 0, 0] == (1 - hurt) ** 2
    assert SG.minefield_attack(mines, **SQUAD, distance=3.1) == (None, 0, 0)


@pytest.mark.parametrize(("mines", "faces"), [("anti_personnel", 0), ("mixed", 4), ("anti_vehicle", 6)])
def test_a_vehicle_and_those_aboard(mines, faces):
    # A D10 more than doubles a D10 one time in five. Each man is then hit on 1-2 of a D4, and dies on 1-3.
    odds = SG.minefield_attack.odds(mines, **SQUAD, suspension="tracks")
    assert odds.marginal("vehicle")["disabled"] == Fraction(faces, 6) / 5
    assert odds.marginal("killed").mean() == Fraction(faces, 6) / 5 * 2 / 4


def test_a_near_miss_still_clears_mines():
    # Half are on target. Rolls of 1 to 4 land within 4 inches on 4+2+1+1 faces, or within 8 on 8+4+2+2.
    assert SG.clear_mines_by_blast.odds("regular", 2)[True] == Fraction(32 + 8, 64)
    assert SG.clear_mines_by_blast.odds("regular", 2, enclosed=True)[True] == Fraction(32 + 16, 64)
    assert SG.clear_mines_by_blast.roll("regular", 2, aimed_off=9, dice=[1, 5, 12]).outcome
    assert not SG.clear_mines_by_blast.roll("regular", 2, aimed_off=9, dice=[8]).outcome


def test_an_engineer_vehicle_fails_only_on_a_one():
    odds = SG.clear_mines_by_vehicle.odds("anti_vehicle", "regular", "tracks")
    assert (odds["cleared"], odds["disabled"]) == (Fraction(7, 8), Fraction(1, 40))
