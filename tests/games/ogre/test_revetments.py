import workbench as wb

OGRE = wb.ruleset("ogre")


def test_the_bonus_comes_once_or_once_a_squad():
    assert OGRE.revetment_defense(6, squads=3) == 7
    assert OGRE.variant("Each", settings={"revetment_bonus": "per_squad"}).revetment_defense(6, squads=3) == 9


def test_a_house_rule_deepens_it():
    assert OGRE.variant("Deep", settings={"revetment_protection": 2}).revetment_defense(3) == 5


def test_building_one():
    assert OGRE.build_revetment.odds("small", drones=3)[True] * 216 == 91
    assert OGRE.build_revetment.odds("large", drones=4)[True] * 36 == 11


def test_only_an_x_destroys_it():
    assert [OGRE.attack_revetment.odds(4, terrain)[True] * 6 for terrain in ("forest", "town")] == [3, 2]


def test_what_fits():
    assert OGRE.revetment_capacity("large", ["Heavy Tank", "GEV"])
    assert not OGRE.revetment_capacity("small", ["GEV", "GEV"])
    assert not OGRE.revetment_capacity("large", ["GEV", "GEV"], ogre_map=True)
    assert OGRE.revetment_capacity("small", ["Infantry"] * 3, ogre_map=True)
