import pytest

import workbench as wb

bf = wb.ruleset("battlefront")


def reading(**settings):
    return bf.variant("Other reading", settings=settings)


@pytest.mark.parametrize(("terrain", "reach"), [("open", 1), ("dense", 0.5), ("sparse", 1.5)])
def test_a_sneak_goes_just_so_far(terrain, reach):
    assert bf.sneak_legality("tracked", reach, terrain)
    assert not bf.sneak_legality("tracked", reach + 0.01, terrain)


def test_only_troops_sneak_twice():
    assert bf.sneak_legality("troops", 3, sneaks=2)
    assert not bf.sneak_legality("gun", 1, sneaks=2)
    assert not reading(sneak_per_turn="per_turn").sneak_legality("troops", 3, sneaks=2)


def test_bad_ground():
    assert bf.sneak_legality("troops", 1, bog_check=True)
    assert not bf.sneak_legality("wheeled", 1, bog_check=True)
    assert not bf.sneak_legality("troops", 1, impassable=True)


def test_what_counts_as_moving():
    assert not bf.sneak_spotting("sneak", "sneak")
    assert not bf.sneak_spotting("breach", "sneak")
    assert not bf.sneak_spotting("sneak", "other")
    assert bf.sneak_spotting("engineering")
    assert bf.sneak_spotting("move", "sneak")
    assert not reading(sneak_with_move="last_action").sneak_spotting("move", "sneak")
    assert reading(sneak_with_move="last_action").sneak_spotting("sneak", "move")
