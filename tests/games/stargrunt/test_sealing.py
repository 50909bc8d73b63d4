from fractions import Fraction

import pytest

import workbench as wb

SG = wb.ruleset("stargrunt")


def test_sealing_a_building():
    assert SG.building_seal("enter") == (True, 2)
    assert SG.building_seal("leave", want_sealed=False) == (False, 0)
    assert SG.building_seal("enter", sealed=False) == (True, 0)
    assert SG.building_seal("other", want_sealed=False) == (True, 0)
    assert SG.building_seal("fire", firing_ports=True).sealed
    assert not SG.building_seal("breach").sealed
    with pytest.raises(wb.WorkbenchError, match="ports"):
        SG.building_seal("fire")
    with pytest.raises(wb.WorkbenchError, match="breached"):
        SG.building_seal("enter", enemy_inside=True)


def test_a_crew_rolls_to_be_sealed():
    assert SG.vehicle_sealed.odds("green", 2)[True] == Fraction(4, 6)
    assert SG.vehicle_seal_tracking.odds("test")[True] == Fraction(6, 8)


@pytest.mark.parametrize(
    ("events", "sealed"),
    [
        ([], True),
        (["activate_open"], False),
        (["unload", "reorganise_sealed"], False),
        (["load", "activate_sealed"], True),
        (["systems_hit", "activate_open"], True),
        (["systems_hit", "reorganise_open"], False),
        (["systems_hit", "systems_repaired", "activate_open"], False),
    ],
)
def test_tracking_a_seal(events, sealed):
    assert SG.vehicle_seal_tracking("attacking_sealed", events) == sealed


def test_life_in_a_sealed_vehicle():
    effects = SG.sealed_vehicle_effects
    assert effects("communicate") and not effects("communicate_unrolled")
    assert effects("communicate_unrolled", sealed=False) and effects("communicate_unrolled", aboard=True)
    assert not effects("communicate", systems_hit=True)
    assert effects("snipe", sealed=False) and not effects("snipe")
