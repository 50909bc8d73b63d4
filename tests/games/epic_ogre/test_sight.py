import workbench as wb

epic = wb.ruleset("epic_ogre")


def test_sight_ends_after_2_cm_of_woods():
    assert [bool(epic.line_of_sight(woods)) for woods in (0, 2, 2.1)] == [True, True, False]


def test_a_stand_on_top_is_seen_over_what_hides_the_base():
    assert not epic.line_of_sight(base_hidden=True)
    assert epic.line_of_sight(target_level="top", base_hidden=True)
    assert not epic.line_of_sight(target_level="top", roof_hidden=True)
    assert [epic.sight_height(level, 6) for level in ("ground", "top")] == [0, 6]
