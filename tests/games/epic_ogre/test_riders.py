from fractions import Fraction as F

import workbench as wb

epic = wb.ruleset("epic_ogre")


def test_room_on_top():
    assert [bool(epic.riding_capacity("Leman Russ", "Guard Tactical", squads)) for squads in (2, 3)] == [
        True,
        False,
    ]
    assert not epic.riding_capacity("Baneblade", "Rhino")


def test_riders_are_hit_half_the_time_and_seldom_outlive_a_wreck():
    assert epic.rider_hit.odds("Lascannon", "Tactical Marine")["destroyed"] == F(1, 2) * F(5, 6)
    assert epic.rider_survival.odds()["on_foot"] == F(1, 3)
    odds = epic.shoot_ridden_vehicle.odds("Battlecannon", "Leman Russ", "Guard Tactical")
    assert odds["destroyed", "on_foot"] == F(4, 27) * F(1, 2) * F(1, 3)


def test_a_tacnuke_shares_its_roll_under_each_reading():
    # One hit on 5+; the suits save on 5+; the tank fails on 1-2, and is destroyed on 1-4.
    chance = F(1, 3) * F(1, 3) * F(1, 3) * F(2, 3)
    ride = ("Light Tacnuke", "Heavy Tank", "Battlesuit")
    assert epic.shoot_ridden_vehicle.odds(*ride)["destroyed", "on_foot"] == chance
    assert (
        epic.variant("House", settings={"rider_survival_example": "rolled"}).tacnuke_riders.odds(*ride)[
            "destroyed", "on_foot"
        ]
        == chance / 3
    )
