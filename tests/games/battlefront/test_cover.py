from fractions import Fraction as F

import pytest

import workbench as wb

bf = wb.ruleset("battlefront")


def reading(**settings):
    return bf.variant("Other reading", settings=settings)


POSITIONS = ["none", "improved", "dug_in", "entrenched", "log_pillbox", "concrete_pillbox"]


@pytest.mark.parametrize("terrain", ["open", "soft", "hard", "building"])
@pytest.mark.parametrize("position", POSITIONS)
def test_the_tables_follow_from_the_texts_numbered_rules(position, terrain):
    rank, hard = POSITIONS.index(position), terrain in ("hard", "building")
    exposed = terrain != "building" and rank < 3
    front = min(-(terrain != "open"), [0, -2 if hard else -1, -2, -2, -2, -3][rank])
    assert bf.cover_direct_fire(position, terrain) == front
    assert bf.cover_direct_fire(position, terrain, True) == front + exposed
    defence = int(hard or rank >= 2)
    assert bf.cover_close_combat(position, terrain) == defence
    assert bf.cover_close_combat(position, terrain, True) == defence - exposed
    assert bf.cover_close_combat(position, terrain, True, "night_good") == defence - 2 * exposed


def test_outflanking_at_night_may_add():
    assert reading(outflanked_at_night="adds").cover_close_combat("none", "open", True, "night_poor") == -3


def test_walls_floors_and_rubble():
    assert bf.cover_direct_fire("improved", "soft", crosses="hard") == -2
    assert bf.cover_direct_fire("improved", "building", level=1) == -1
    assert bf.cover_direct_fire("improved", "building", on_rubble=True) == -1


def test_indirect_fire():
    assert [bf.cover_indirect_fire(position, "hard") for position in POSITIONS] == [0, 0, -1, -1, -2, -3]
    assert bf.cover_indirect_fire("none", "building") == -1
    assert bf.indirect_fire.odds(2, "dug_in")["knocked_out"] == F(1, 5)


def test_a_direct_shot_adds_it_all_up():
    # Strength 4, dug in -2, night -1, flat +1: 8 or more knocks out, or 7 under a flare.
    shot = {"strength": 4, "position": "dug_in", "visibility": "night_good", "flat": True}
    assert bf.direct_fire.odds(**shot, night_trained=True)["knocked_out"] == F(3, 10)
    # Sections 5 and 7: other troops drop a grade at night, which is worth +1.
    assert bf.direct_fire.odds(**shot)["knocked_out"] == F(4, 10)
    assert bf.direct_fire.odds(**shot, target_lit=True, night_trained=True)["knocked_out"] == F(4, 10)
