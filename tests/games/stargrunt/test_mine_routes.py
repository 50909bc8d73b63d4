from fractions import Fraction

import workbench as wb


def test_following_an_engineer_vehicle():
    # Each try fails on a 1 in 8 and then stops the vehicle 45% of the time; the follower runs that risk too.
    stopped = Fraction(1, 8) * Fraction(45, 100)
    odds = wb.ruleset("stargrunt").cross_mine_counters.odds(
        ["anti_vehicle"], "regular", "partial_light", 3, "tracks", "engineer_vehicle"
    )
    left = stopped / (stopped + Fraction(7, 8))
    assert odds.marginal("vehicle")["unharmed"] == 1 - left * Fraction(45, 100)
