from fractions import Fraction as F
from itertools import product

import pytest

import workbench as wb

bf = wb.ruleset("battlefront")


def test_fire_reads_the_bands():
    # Die +3 -1 -1: faces 1-4 stay under 6, 5-6 suppress, 7-8 disorder, 9-10 knock out.
    odds = bf.fire_combat.odds(strength=3, modifier=-1, armour=1)
    assert dict(odds) == {
        "no_effect": F(2, 5),
        "suppressed": F(1, 5),
        "disordered": F(1, 5),
        "knocked_out": F(1, 5),
    }


def test_a_modified_eleven_knocks_out_as_the_text_needs():
    assert bf.fire_combat.roll(strength=1, dice=[10]).outcome == "knocked_out"


def test_discipline_protects_the_target():
    assert bf.fire_combat.odds(strength=2, discipline="veteran")["knocked_out"] == F(1, 5)


def test_an_owners_band_changes_the_odds():
    owned = bf.variant("Owned", tables={"fire_results": {("knocked_out", "at_least"): 11}})
    assert owned.fire_combat.odds(strength=2)["knocked_out"] == F(1, 5)


def test_close_combat_against_brute_force():
    margins = [a + 4 + 1 - (d + 3 - 1) for a, d in product(range(1, 11), repeat=2)]
    odds = bf.close_combat.odds(4, 3, attacker_modifier=1, defender_discipline="trained")
    assert odds["defender_knocked_out"] == F(sum(m >= 4 for m in margins), 100)
    assert odds["defender_falls_back"] == F(sum(1 <= m < 4 for m in margins), 100)
    assert odds["attacker_knocked_out"] == F(sum(m < -3 for m in margins), 100)


@pytest.mark.parametrize(("light", "faces"), [("day", 3), ("dusk", 4), ("night_good", 4), ("night_poor", 5)])
def test_poor_light_bogs_more(light, faces):
    assert bf.bog_down.odds(visibility=light)[True] == F(faces, 10)


def test_improving_a_position():
    assert bf.improve_position.odds(discipline="elite", flat=True)[True] == F(6, 10)  # 6+, at +2 -1
    assert bf.dig_in.odds("dug_in").mean() == 4  # two successes at a half each
    with pytest.raises(wb.WorkbenchError, match="only the scenario"):
        bf.dig_in.odds("entrenched")
