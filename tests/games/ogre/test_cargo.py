from fractions import Fraction as F

import workbench as wb

OGRE = wb.ruleset("ogre")


def test_a_mixed_load_shares_the_space():
    room = "6 missiles or 1 squad or 3 pallets or size 1 of vehicles."
    assert OGRE.cargo_capacity("hold", missiles=6).reason.endswith(room)
    assert OGRE.cargo_capacity("hold", missiles=6, squads=1)
    assert not OGRE.cargo_capacity("hold", missiles=7, squads=1)
    assert not OGRE.variant("Tidy", settings={"mixed_cargo": False}).cargo_capacity(
        "hold", missiles=1, squads=1
    )


def test_vehicles_ride_on_the_deck():
    assert OGRE.cargo_capacity("deck", vehicles=["GEV", "GEV"])
    assert not OGRE.cargo_capacity("deck", vehicles=["Superheavy"])
    assert not OGRE.cargo_capacity("hold", vehicles=["Heavy Tank"])


def test_the_hold_takes_an_equivalent_load_and_a_drone_one_pallet():
    assert OGRE.cargo_capacity("hold", vehicles=["Light Tank"] * 2)
    assert OGRE.cargo_capacity.odds("hold", vehicles=["GEV"]).stand_ins
    assert OGRE.cargo_capacity("Heavy Drone", pallets=1)
    assert not OGRE.cargo_capacity("Heavy Drone", pallets=2)


def test_a_hit_reaches_only_the_deck():
    # Spillover of 2 on defense 2 disables on a 5 or 6.
    assert dict(OGRE.cargo_exposure.odds(4, unit="Light Tank")) == {
        (True, "unharmed"): F(2, 3),
        (True, "disabled"): F(1, 3),
    }
    assert OGRE.cargo_exposure(4, space="hold", unit="Infantry") == (False, "unharmed")
    assert not OGRE.cargo_exposure(4, "D").stores_lost
    assert OGRE.variant("Frail", settings={"cargo_hit": "any_attack"}).cargo_exposure(4, "NE").stores_lost
