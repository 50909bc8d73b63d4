"""Stargrunt's units and terrain on the table."""

from dataclasses import replace

import pytest

import workbench as wb
from workbench.board.pieces import Pieces
from workbench.board.scene import Scene

SG = wb.ruleset("stargrunt")
PIECES = Pieces(SG)


def unit(kind, **traits):
    return replace(PIECES.make_unit(kind, "One", "Blue", (5, 5)), traits=tuple(traits.items()))


def test_each_kind_has_its_symbol():
    symbols = [unit(kind).symbol for kind in ("squad", "Truck", "APC", "Bunker")]
    assert symbols == ["infantry", "truck", "tank", "building"]


def test_traits_are_read_and_a_vehicle_has_those_of_its_card():
    squad = unit("Squad", quality="Elite", armour="light power", mover="slow power armour")
    read = [PIECES.trait(squad, name) for name in ("quality", "armour", "mover", "figures")]
    assert read == ["elite", "light_power", "slow_power_armour", 8]
    assert [PIECES.trait(unit("Tank"), name) for name in ("armour_class", "gun", "gun_size")] == [3, "HKP", 3]
    assert PIECES.trait(unit("Tank", armour_class=4), "armour_class") == 4


@pytest.mark.parametrize("traits", [{"leadership": 4}, {"armour": "paper"}, {"quality": "heroic"}])
def test_a_bad_trait_names_its_unit(traits):
    with pytest.raises(wb.WorkbenchError, match="One"):
        PIECES.traits(unit("squad", **traits))


def test_the_opening_table():
    scene = Scene(SG, PIECES.battlefield())
    assert [scene.place(at).ground for at in ((20, 21), (20, 14), (46, 33))] == ["clear", "woods", "rocks"]
    assert PIECES.terrain_named("Forest") == "woods"
