from fractions import Fraction as F

import pytest

import workbench as wb

bf = wb.ruleset("battlefront")


def test_the_wait_for_an_observer():
    odds = bf.foo_replacement.odds()
    assert (odds[1], odds[2], max(odds)) == (F(1, 10), F(9, 10) * F(2, 10), 10)
    # +2 for the other vacancies, +1 for none left and -1 for one lost: 8 or more.
    assert bf.foo_replacement.odds(3, True, 1)[1] == F(3, 10)


def test_soft_transport_counts_only_when_lost():
    losses = bf.casualty_accounting(8, 1, armoured=2, armoured_lost=1, soft=4, soft_lost=3)
    assert (losses.size, losses.casualties, losses.share) == (10, 5, F(1, 2))
    with pytest.raises(wb.WorkbenchError, match="cannot lose more"):
        bf.casualty_accounting(8, soft_lost=1)


def test_replacements_add_losses_but_no_size():
    losses = bf.foo_casualty_accounting(12, 1, replacements=3, replacements_lost=2)
    assert (losses.size, losses.casualties) == (12, 3)
    with pytest.raises(wb.WorkbenchError, match="needs a lost observer"):
        bf.foo_casualty_accounting(12, 0, replacements=1)
