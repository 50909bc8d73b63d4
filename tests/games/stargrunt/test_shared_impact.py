"""One impact roll for a target and all inside it, or one for each."""

from fractions import Fraction as F

import pytest

import workbench as wb

SG = wb.ruleset("stargrunt")
READINGS = SG, SG.variant("One roll", settings={"shared_impact_roll": True})


def test_occupants_die_together_under_one_roll():
    # Impacts of 3-4, 5-6, 7-8 and 9-10 kill on 1, 2, 3 and 4 faces of a D4: half of the time in all.
    pair = [{"figures": 2, "armour": "battledress"}]
    both = [rules.fae_vs_open_target.odds(0, occupants=pair).marginal("killed")[2] for rules in READINGS]
    assert both == [F(1, 4), F(2 * (1 + 4 + 9 + 16), 10 * 16)]


def test_a_roll_that_breaks_a_seal_is_likely_to_kill():
    # An impact beats a D12 on one face fewer than it shows: 45 ways in 120.
    one = [{"figures": 1, "armour": "battledress"}]
    killed = [rules.fae_vs_sealed_target.odds(1, occupants=one).marginal("killed")[1] for rules in READINGS]
    assert killed == [F(45, 120) / 2, F((2 + 3) + (4 + 5) * 2 + (6 + 7) * 3 + (8 + 9) * 4, 120 * 4)]


def test_an_impact_roll_must_be_on_its_die():
    with pytest.raises(wb.WorkbenchError, match="D10 cannot roll 11"):
        SG.fae_vs_infantry.odds(6, impact_roll=11)
