import workbench as wb

epic = wb.ruleset("epic_ogre")


def test_an_attack_restarts_the_count():
    assert [epic.crater_road(turns).turn for turns in ([], [1], [2], [3], [2, 4])] == [2, 3, 4, 2, 6]
    assert epic.crater_road(nearby=[0, 1, 1.1]).units_destroyed == 2


def test_charges():
    assert epic.demo_charges(2, 1, has_own=False)
    assert not epic.demo_charges(2, 1, pooled=False, has_own=False)
    assert not epic.demo_charges(2, 2)
    assert not epic.demo_charges(2, use="mine")
