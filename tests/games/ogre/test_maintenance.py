from fractions import Fraction as F

import pytest

import workbench as wb

OGRE = wb.ruleset("ogre")


def test_extra_arms_shorten_a_job():
    assert [OGRE.job_time("assemble Ninja", arms) for arms in range(4)] == [75, 50, 38, 38]


def test_a_d_wrecks_an_unfinished_ogre():
    # Both shots are at 1-1, which has two Ds and two Xs.
    assert OGRE.unfinished_ogre.odds(["Heavy Tank"], "Main Battery")["X"] == F(2, 3)
    assert OGRE.unfinished_ogre.odds(["GEV"])["X"] == F(2, 3)
    with pytest.raises(wb.WorkbenchError, match="combine against treads"):
        OGRE.unfinished_ogre.odds(["GEV", "GEV"])
