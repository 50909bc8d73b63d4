from fractions import Fraction

import workbench as wb
from workbench.board import UNHARMED, Severity

gk = wb.ruleset("gear_krieg")
TANK, SQUAD = {"kind": "T34/76A"}, {"kind": "infantry"}


def under(unit, marker, **options):
    return unit | {"markers": [{"kind": marker, **options}]}


def test_a_defense_counts_the_position_the_hero_the_load_and_the_damage():
    assert gk.unit_defense(under(SQUAD, "foxhole") | {"hero": "Sixth Sense"}).modifier == 2
    assert gk.unit_defense(SQUAD | {"encumbrance": 2}).modifier == -2
    assert gk.unit_defense(TANK | {"moved": 3, "maneuver_lost": 2}, "rear").modifier == -3 - 2 - 1 - 2
    assert str(gk.unit_defense({"kind": "6-pdr"})) == "always 0"


def test_cover_takes_its_protection_off_a_hit_from_the_front():
    dug_in = under(TANK, "revetment", sandbag_rows=1)
    assert gk.unit_shelter(dug_in).protection == 20 + 5 + 10
    assert gk.unit_damage(dug_in, 48) == UNHARMED
    assert (
        gk.unit_damage(dug_in, 48, "rear").name
        == gk.unit_damage(dug_in, 48, overhead=True).name
        == "Overkill"
    )


def test_a_bunker_takes_hits_until_it_falls():
    assert dict(gk.unit_damage(under(SQUAD, "bunker"), 30).adds) == {"cover_damage": 30}
    assert gk.unit_damage(under(SQUAD, "bunker") | {"cover_damage": 30}, 30).name == "bunker destroyed"
    assert gk.unit_damage(under(SQUAD, "bunker") | {"cover_damage": 40}, 30).name == "wiped out"


def test_wounds_carry_over_and_zombies_have_five_points():
    assert dict(gk.unit_damage(SQUAD | {"wounds": 2}, 5).sets) == {"troopers": 8, "wounds": 1}
    assert dict(gk.unit_damage({"kind": "zombies"}, 12).sets) == {"troopers": 8, "wounds": 2}


def test_systems_damage_is_written_into_the_traits():
    hit = gk.vehicle_damage(TANK, ["heavy"], movement_only=True)
    assert dict(hit.adds) == {"armor_lost": 2, "mp_lost": 3, "maneuver_lost": 2}  # Half of 6 MP.
    blinded = gk.vehicle_damage.roll(TANK, ["light"], dice=[1, 5]).outcome
    assert dict(blinded.adds) == {"armor_lost": 1, "attack_penalty": 5}
    lone_pilot = gk.vehicle_damage.roll({"kind": "Shiki 38"}, ["heavy"], dice=[3]).outcome
    assert (lone_pilot.severity, lone_pilot.leaves) == (Severity.LOST, "wreck")
    assert gk.vehicle_damage.odds({"kind": "6-pdr"}, ["light"]).chance(
        lambda effect: "mp_lost" in dict(effect.adds)
    ) == Fraction(0)


def test_zombies_and_unpinnable_heroes_are_never_pinned():
    assert dict(gk.pinning(SQUAD, 2).adds) == {"pinned": 2}
    assert gk.pinning({"kind": "zombies"}) == gk.pinning(SQUAD | {"hero": "Unpinnable"}) == UNHARMED
