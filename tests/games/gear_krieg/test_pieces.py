from dataclasses import replace

import pytest

import workbench as wb
from workbench.battlefield import Unit
from workbench.board.pieces import Pieces
from workbench.board.roles.fire import AttackFacts
from workbench.board.scene import Scene

gk = wb.ruleset("gear_krieg")
pieces = Pieces(gk)


def unit(kind, name="Lead", side="Red", at=(5.5, 8.5), facing=0, **traits):
    return replace(pieces.make_unit(kind, name, side, at), facing=facing, traits=tuple(traits.items()))


def traits(kind, *names):
    return tuple(pieces.trait(unit(kind), name) for name in names)


def test_a_kind_brings_its_usual_traits():
    assert pieces.trait(Unit("Lead", "Red", (1, 1)), "troopers") == 10
    assert traits("Ramke Platoon HQ", "troopers", "quality") == (6, "elite")
    assert traits("kv-1c", "armor", "walking") == (19, False)
    assert traits("Shiki 38", "walking") == (True,)


def test_symbols_and_bases():
    units = [
        unit(kind) for kind in ("infantry", "US Engineer Squad", "BT-7", "Shiki 38", "Scout car", "6-pdr")
    ]
    assert [piece.symbol for piece in units] == ["infantry", "engineer", "tank", "walker", "truck", "gun"]
    assert [piece.base.depth is None for piece in units] == [True, True, False, True, False, True]


@pytest.mark.parametrize(
    ("at", "kind", "arc"),
    [
        ((7.5, 8.5), "T34/76A", "front"),
        ((4.5, 10.5), "T34/76A", "rear_flank"),
        ((1.5, 8.5), "T34/76A", "rear"),
        ((1.5, 8.5), "infantry", "front"),
    ],
)
def test_the_map_gives_a_shot_its_arc(at, kind, arc):
    scene = Scene(gk, pieces.battlefield())
    firer, target = scene.unit(unit("6-pdr", "Gun", "Blue", at)), scene.unit(unit(kind, facing=90))
    facts = scene.line(AttackFacts, firer, target, firer=firer, target=target, weapon="")
    assert dict(scene.ask(scene.board.fire.attack, facts).inputs)["arc_of_attack"] == arc


def test_only_the_figures_used_are_flagged():
    assert [read.column for read in gk.unit_armor.odds({"kind": "Shiki 38"}, "rear").stand_ins] == ["armor"]
    assert not gk.unit_armor.odds({"kind": "Shiki 38", "armor": 9}, "rear").stand_ins


@pytest.mark.parametrize(
    ("kind", "given", "message"),
    [
        ("T34", {}, "kind of Lead.*T34/76A"),
        ("infantry", {"quality": "vetran"}, "'quality' of Lead.*veteran"),
        ("infantry", {"troopers": 0}, "'troopers' of Lead"),
        ("BT-7", {"moved": "far"}, "'moved' of Lead"),
        ("infantry", {"kit": "9 Rifel"}, "Lead.*Rifel.*Rifle"),
        ("infantry", {"hero": "Crackshoot"}, "Lead.*Crack Shot"),
    ],
)
def test_a_bad_unit_is_named(kind, given, message):
    with pytest.raises(wb.WorkbenchError, match=message):
        Scene(gk, pieces.battlefield()).check_unit(unit(kind, **given))


def test_a_card_whose_weapons_are_only_described_says_how_to_name_them():
    cards = gk.vehicle_datacards.to_frame()
    cards.loc["Strider"] = cards.loc["BT-7"]
    with pytest.raises(wb.WorkbenchError, match=r"Strider.*vehicle armament"):
        gk.variant("Mine", tables={"vehicle_datacards": cards}).unit_weapons({"kind": "Strider"})


def test_terrain_goes_by_other_names_and_an_unknown_one_is_refused():
    assert pieces.terrain_named("Rubble") == "rough"
    with pytest.raises(wb.WorkbenchError, match="terrain on the map: 'lava'"):
        pieces.terrain_named("lava")


def test_only_indirect_fire_attacks_a_unit_that_the_firer_has_not_detected():
    # At 5 MU a pair of men are at Long range: Detection 4 - 2, against Concealment 3 for keeping still.
    field = replace(pieces.battlefield(), areas=(), features=())
    scene = Scene(gk, field)
    target = scene.unit(unit("German Machinegun Team", at=(10.5, 8.5)))

    def shot(kit):
        firer = scene.unit(unit("infantry", kit, "Blue", kit=kit))
        facts = scene.line(AttackFacts, firer, target, firer=firer, target=target, weapon="")
        return scene.ask(scene.board.fire.attack, facts).odds()

    with pytest.raises(wb.WorkbenchError, match="not detected: Detection 2 is below Concealment 3"):
        shot("Light MG")
    assert len(shot("Light MG; Binoculars")) > 1 and len(shot("German 8cm mortar")) > 1
