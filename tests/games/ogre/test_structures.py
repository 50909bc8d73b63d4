import workbench as wb

OGRE = wb.ruleset("ogre")


def test_sappers_multiply_their_strength_and_double_their_companions():
    assert OGRE.structure_damage(squads=2, companion_damage=8) == 2 * 4 + 8 * 2
    assert OGRE.structure_damage(secondaries=2, overrun=True) == 6 * 16
    assert OGRE.structure_damage(squads=3, terrain="town") == 3 * 4 / 2
