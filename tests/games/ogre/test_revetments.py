import workbench as wb

OGRE = wb.ruleset("ogre")


def test_the_bonus_comes_once_or_once_a_squad():
    assert OGRE.revetment_defense(6, squads=3) == 7
    assert OGRE.variant("Each", settings={"revetment_bonus": "per_squad"}).revetment_defense(6, squads=3) == 9


def test_a_house_rule_deepens_it():
    assert OGRE.variant("Deep", settings={"revetment_protection": 2}).revetment_defense(3) == 5
