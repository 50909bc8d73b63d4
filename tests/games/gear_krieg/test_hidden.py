import workbench as wb

GK = wb.ruleset("gear_krieg")
# 10 MUs is Long range for Size 4, so Detection is 4 - 2. Moving 2 MUs gives Concealment 2.
SQUAD = {"name": "Squad", "x": 10, "y": 0, "size": 4, "terrain": "clear", "moved": 2}


def shown(enemy, facing=90, **inputs):
    return [each.shown_as for each in GK.hidden_units([{"facing": facing}], [enemy], **inputs)]


def test_camouflage_needs_stillness_and_cover():
    assert [GK.camouflage(*each).bonus for each in (("woods", 0), ("woods", 1), ("clear", 0))] == [1, 0, 0]
    assert GK.camouflage("woods", units=3).threat_value == 15


def test_an_undetected_unit_is_a_chit_or_nothing():
    assert shown(SQUAD) == ["Squad"]
    assert shown(SQUAD, night=True) == shown(SQUAD, facing=270) == ["Chit 1"]
    assert shown(SQUAD | {"in_line_of_sight": False}, fog="double_blind") == []


def test_skirmish_distances_are_five_times_as_long():
    assert shown(SQUAD | {"x": 50}, scale="skirmish") == ["Squad"]
    assert shown(SQUAD | {"x": 50}) == ["Chit 1"]


def test_camouflage_can_tip_the_balance():
    # At Short range Detection is 4, against woods 1 and keeping still 3.
    near = SQUAD | {"x": 4, "terrain": "woods", "moved": 0}
    assert (shown(near), shown(near | {"camouflaged": True})) == (["Squad"], ["Chit 1"])
