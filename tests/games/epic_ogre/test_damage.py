from fractions import Fraction as F

import pytest

import workbench as wb

epic = wb.ruleset("epic_ogre")


def test_saves():
    assert epic.saving_throw.odds("Terminator", -4)[True] == F(1, 6)  # The fixed 6.
    assert epic.saving_throw.odds("Land Raider", -1, "rear")[True] == F(1, 3)  # 2 + 1 + 2.
    assert epic.saving_throw.odds("Baneblade")[True] == 1
    assert epic.saving_throw.odds("Guard Tactical")[False] == 1


@pytest.mark.parametrize(
    ("intentional", "bonus", "sixths"), [(False, 0, 2), (True, 0, 3), (True, 2, 1), (False, 3, 0)]
)
def test_disabling(intentional, bonus, sixths):
    assert epic.disable_roll.odds(intentional, bonus).get("disabled", 0) == F(sixths, 6)


def test_only_plain_vehicles_are_disabled():
    assert dict(epic.suffer_hits.odds("Guard Tactical")) == {"destroyed": 1}
    assert dict(epic.suffer_hits.odds("Mk V Ogre", 1, -3)) == {"location_hit": F(1, 2), "unharmed": F(1, 2)}


def test_recovery_under_each_reading():
    # 5+, 4+, 3+, 2+, then certain; or 4+ for ever after the first failure.
    assert dict(epic.disabled_recovery.odds()) == {
        1: F(1, 3),
        2: F(1, 3),
        3: F(2, 9),
        4: F(5, 54),
        5: F(1, 54),
    }
    assert (
        epic.variant("House", settings={"recovery_cumulative": "stays"}).disabled_recovery.odds().mean()
        == 1 + F(2, 3) * 2
    )


def test_a_recovered_vehicle_hurries_back():
    assert epic.disabled_coherency("Leman Russ", 40, 0, state="disabled")
    assert [bool(epic.disabled_coherency("Leman Russ", 40, moved)) for moved in (19, 20)] == [False, True]
    assert epic.disabled_coherency("Leman Russ", 10, 4)
    assert not epic.disabled_coherency("Leman Russ", 10, 4, "first_fire")
