import pytest

import workbench as wb
from workbench.engine import centimetres as cm

epic = wb.ruleset("epic_ogre")


def test_what_reaches_a_submerged_unit():
    fires = ("direct", "artillery", "cruise_missile")
    assert [bool(epic.underwater("Basilisk", "Mk I Ogre", fire)) for fire in fires] == [False, True, True]
    assert epic.underwater("Marine Battlesuit", "Mk I Ogre", attacker_submerged=True)
    assert not epic.underwater("Mk I Ogre", "Marine Battlesuit", attacker_submerged=True)
    assert not epic.underwater("Basilisk", "GEV", "artillery")


def test_crossing_water():
    assert epic.water_surface("GEV", 100) == (cm(42), "surface", False)  # 35 cm and a fifth.
    assert epic.water_surface("GEV", 30) == (cm(30), "surface", True)
    assert epic.water_surface("Mk I Ogre", 30) == (cm(10), "submerged", False)
    assert epic.water_surface("Battlesuit", 30) == (cm(15), "surface", False)
    with pytest.raises(wb.WorkbenchError, match="cannot enter water"):
        epic.water_surface("Rhino", 30)
