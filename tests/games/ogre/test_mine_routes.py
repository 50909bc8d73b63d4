from fractions import Fraction

import workbench as wb


def test_a_mine_is_spent_when_it_goes_off():
    # Entering one hex twice, two squads lose one unless both rolls miss the 6, and never both.
    odds = wb.ruleset("ogre").cross_mined_hexes.odds("Infantry", [{"number": 1}, {"number": 1}], squads=2)
    assert dict(odds.marginal("lost")) == {0: Fraction(25, 36), 1: Fraction(11, 36)}
