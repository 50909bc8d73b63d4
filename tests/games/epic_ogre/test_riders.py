from fractions import Fraction as F

import workbench as wb
from tests.games.tampering import with_fixed_outcome
from workbench.games.epic_ogre.tacnukes import Hits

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
    # Each hit: the suits save on 5+; the tank fails on 1-2, and is destroyed on 1-4.
    chance = F(1, 3) * F(1, 3) * F(2, 3)
    ride = ("Light Tacnuke", "Heavy Tank", "Battlesuit")
    always_hit = with_fixed_outcome(epic, "tacnuke_hits", Hits(strike=1))
    assert always_hit.shoot_ridden_vehicle.odds(*ride)["destroyed", "on_foot"] == chance
    rolled = always_hit.variant("House", settings={"rider_survival_example": "rolled"})
    assert rolled.tacnuke_riders.odds(*ride)["destroyed", "on_foot"] == chance / 3


def test_riders_do_not_make_a_tank_safer():
    ridden = epic.shoot_ridden_vehicle.odds("Medium Tacnuke", "Leman Russ", "Guard Tactical")
    assert ridden.marginal("vehicle")["destroyed"] == F(1607, 3888)


def test_a_barrage_endangers_riders_too():
    odds = epic.shoot_ridden_vehicle.odds("Basilisk Gun", "Leman Russ", "Guard Tactical")
    assert odds["unharmed", "destroyed"] == (1 - F(1, 6) * F(4, 6)) * F(1, 2)
