import pytest

import workbench as wb
from workbench.games.stargrunt.adapters import forces

SG = wb.ruleset("stargrunt")


def force(kind, **traits):
    return forces.Force(SG, forces.make_unit(SG, kind, "One", "Blue", (5, 5), **traits))


def test_each_kind_has_its_symbol():
    symbols = {kind: force(kind).unit.symbol for kind in forces.unit_kinds(SG)}
    assert [symbols[kind] for kind in ("squad", "Truck", "APC", "Bunker")] == [
        "infantry",
        "truck",
        "tank",
        "building",
    ]


def test_traits_are_read():
    squad = force("Squad", quality="Elite", armour="light power", figures=5, mover="slow power armour")
    assert (squad.quality, squad.armour.die, squad.figures, squad.mover) == (
        "elite",
        10,
        5,
        "slow_power_armour",
    )
    assert force("Tank", armour_class=4).weakest_armour_class == 3
    assert force("Tank").suspension.die == 10
    assert (force("Bunker").weakest_armour_class, force("Bunker").mover) == (5, None)


@pytest.mark.parametrize("traits", [{"leadership": 4}, {"armour": "paper"}, {"quality": "heroic"}])
def test_a_bad_trait_names_its_unit(traits):
    with pytest.raises(wb.WorkbenchError, match="One"):
        force("squad", **traits)


def test_the_opening_table():
    field = forces.outpost_road()
    assert not field.units
    assert {area.kind for area in field.areas} - {""} <= set(forces.terrain_kinds(SG))
    assert forces.BLAST_WALL in {feature.kind for feature in field.features}
    assert [forces.cover_at(SG, field, at) for at in ((20, 21), (20, 14), (46, 33))] == [
        "open",
        "soft",
        "hard",
    ]
    assert [forces.is_enclosed(SG, field, at) for at in ((44, 7), (47, 12))] == [True, False]
    assert forces.terrain_row(SG, "Forest").name == "woods"
