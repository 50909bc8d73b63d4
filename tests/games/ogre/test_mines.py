from fractions import Fraction
from itertools import product

import pytest

import workbench as wb

ogre = wb.ruleset("ogre")


@pytest.mark.parametrize("hexes", range(1, 7))
@pytest.mark.parametrize(("squads", "vulcans", "dice"), [(1, 0, 1), (3, 0, 3), (0, 1, 2), (2, 1, 4)])
def test_a_search_succeeds_if_any_die_beats_the_number_of_hexes(hexes, squads, vulcans, dice):
    successes = sum(max(faces) > hexes for faces in product(range(1, 7), repeat=dice))
    odds = ogre.detect_mines.odds(hexes=hexes, squads=squads, vulcans=vulcans)
    assert odds.get(True, 0) == Fraction(successes, 6**dice)


def test_three_hexes_need_a_four():
    assert [ogre.detect_mines.roll(hexes=3, dice=[face]).outcome for face in (3, 4)] == [False, True]


def test_a_vulcan_may_be_given_its_usual_four_dice():
    house = ogre.variant("Four dice", settings={"detection_vulcan_dice": 4})
    # Each die misses three hexes half the time.
    assert house.detect_mines.odds(hexes=3, squads=0, vulcans=1)[True] == Fraction(15, 16)


def test_a_search_needs_a_searcher_and_at_most_six_hexes():
    with pytest.raises(wb.WorkbenchError, match="needs an engineer squad or a Vulcan"):
        ogre.detect_mines.odds(hexes=2, squads=0)
    with pytest.raises(wb.WorkbenchError, match="hexes"):
        ogre.detect_mines.odds(hexes=7)
