import pytest

import workbench as wb

GK = wb.ruleset("gear_krieg")


@pytest.mark.parametrize(
    ("collision", "speed", "modifier"), [("head_on", 11, 2), ("side", 6, 0), ("rear", 3, -1)]
)
def test_impact_speed(collision, speed, modifier):
    impact = GK.ramming_speed(7, 4, collision)
    assert (impact.speed, impact.modifier) == (speed, modifier)


def test_a_slower_vehicle_cannot_ram_from_behind():
    with pytest.raises(wb.WorkbenchError, match="not closing"):
        GK.ramming_speed(3, 3, "rear")


def test_size_from_mass():
    assert [GK.size_from_mass(each) for each in (0.08, 0.35, 10, 10.5, 30)] == [1, 3, 7, 8, 10]
    with pytest.raises(wb.WorkbenchError, match="stops at 30"):
        GK.size_from_mass(31)
