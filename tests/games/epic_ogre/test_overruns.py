from fractions import Fraction as F
from itertools import product

import pytest

import workbench as wb

epic = wb.ruleset("epic_ogre")


def test_the_lower_total_loses():
    wins = sum(a + b + 3 > c + d + 2 for a, b, c, d in product(range(1, 7), repeat=4))
    assert epic.overrun.odds(3, 2).marginal("loser")["infantry"] == F(wins, 1296)
    # The Marines then fail a 5+ save.
    odds = epic.overrun_attack.odds("Land Raider", "Tactical Marine")
    assert odds.marginal("infantry")["destroyed"] == F(wins, 1296) * F(2, 3)


def test_ties():
    assert epic.overrun.odds(0, 0).marginal("loser")["neither"] == F(146, 1296)
    assert epic.variant("House", settings={"overrun_tie": "reroll"}).overrun.odds(0, 0).marginal("loser")[
        "vehicle"
    ] == F(1, 2)


@pytest.mark.parametrize(
    ("change", "reason"), [({"orders": "advance"}, "Charge"), ({"terrain": "woods"}, "open")]
)
def test_an_overrun_needs_a_charge_in_the_open(change, reason):
    with pytest.raises(wb.WorkbenchError, match=reason):
        epic.overrun_attack.odds("Rhino", "Guard Tactical", **change)
