from fractions import Fraction as F
from itertools import product

import pandas as pd
import pytest

import workbench as wb

gk = wb.ruleset("gear_krieg")
BANDS = {"accuracy": 0, "damage_multiplier": 8, "short": 1, "medium": 2, "long": 4, "extreme": 8}


def armed(traits):
    return gk.variant(
        "Armed", add_rows={"vehicle_weapons": pd.DataFrame([BANDS | {"name": "Ray", "traits": traits}])}
    )


def test_the_tables():
    sizes = {
        "personal_weapons": 18,
        "mortars": 15,
        "explosives": 5,
        "anti_tank_guns": 18,
        "vehicle_perks": 11,
    }
    assert {name: len(gk[name]) for name in sizes} == sizes
    assert (gk.personal_weapons["Panzerfaust"].accuracy, gk.mortars["Russian 120mm mortar"].extreme) == (
        -1,
        128,
    )
    assert "threat_value" in gk.mortars["Russian 82mm mortar"].stand_ins
    assert sum(gun.ap_damage_multiplier is not None for gun in gk.anti_tank_guns) == 6


def test_a_panzerfaust_against_brute_force():
    # -1 Accuracy and -2 for Long range, x14, against a T34 that moved 5 MUs: Maneuver -3, Armor 14.
    expected = dict.fromkeys(("none", "light", "heavy", "overkill"), 0)
    for a, b, c, d in product(range(1, 7), repeat=4):
        attack, defense = (max(0, max(pair) + (pair == (6, 6)) - 3) for pair in ((a, b), (c, d)))
        expected[list(expected)[min(3, max(0, attack - defense))]] += F(1, 6**4)
    odds = gk.weapon_attack.odds("Panzerfaust", 1, vehicle="T34/76A", moved=5)
    assert dict(odds.marginal("damage")) == pytest.approx(expected)


def test_anti_infantry_rof_and_scale():
    named = gk.weapon_attack.odds("Light MG", 10, firers=2, scale="skirmish")
    by_hand = gk.attack_infantry.odds(2, -1, "qualified", 2, rof=2, firers=2, anti_infantry=True)
    assert dict(named.marginal("troopers_lost")) == dict(by_hand.marginal("troopers_lost"))


def test_slow_burn_adds_up_its_turns():
    # 6 - 1 Accuracy + 1 Point Blank beats 2 by 4: (4 + 3 + 2 + 1) x 2 points, at 3 a trooper.
    assert gk.weapon_attack.roll("Molotov Cocktail", 0, dice=[6, 1, 2, 1]).outcome.troopers_lost == 6


def test_haywire_rolls_twice_for_systems():
    once = gk.systems_damage.odds("heavy").marginal("destroyed")[True]
    for traits, rolls in (("", 1), ("Haywire", 2)):
        odds = armed(traits).weapon_attack.odds("Ray", 1, vehicle="T34/76A")
        heavy = {hit.destroyed: chance for hit, chance in odds.items() if hit.damage == "heavy"}
        assert heavy[True] / sum(heavy.values()) == pytest.approx(1 - (1 - once) ** rolls)


def test_attenuation_and_power_hunger():
    # Long range is -2 and x8 - 2; two Actions short is a further -2.
    named = armed("AD1, PH3").weapon_attack.odds("Ray", 4, vehicle="BT-7", actions=1, moved=5)
    by_hand = gk.attack_vehicle.odds(2, -4, 2, -3, 6, 7)
    assert dict(named.marginal("damage")) == pytest.approx(dict(by_hand.marginal("damage")))


def test_illumination_blinds_for_the_margin():
    hit = armed("ILL, AI").weapon_attack.roll("Ray", 1, dice=[5, 1, 3, 1]).outcome
    assert (hit.turns_blinded, hit.troopers_lost) == (2, 5)


def test_a_charging_squad_takes_double_from_mortars():
    # 5 - 1 beats 2 by 2, at x4 or x8.
    shots = [
        gk.weapon_attack.roll("German 5cm mortar", 1, charging=each, dice=[5, 1, 2, 1])
        for each in (False, True)
    ]
    assert [shot.outcome.troopers_lost for shot in shots] == [2, 5]


@pytest.mark.parametrize(
    ("weapon", "inputs", "message"),
    [
        ("German 8cm mortar", {"distance": 14, "scale": "skirmish"}, "closer than 15"),
        ("German 8cm mortar", {"distance": 25}, "Artillery range"),
        ("Heavy MG", {"distance": 1, "set_up": False}, "set up"),
        ("Rifle", {"distance": 1, "ap_rounds": True}, "no AP rounds"),
        ("5cm Pak 38", {"distance": 25, "ap_rounds": True}, "reaches 24"),
        ("Ray", {"distance": 1, "turns_since_fired": 9, "scale": "skirmish"}, "once in 10 turns"),
    ],
)
def test_shots_that_cannot_be_taken(weapon, inputs, message):
    with pytest.raises(wb.WorkbenchError, match=message):
        armed("Slow 2").weapon_attack.odds(weapon, **inputs)


def test_an_unknown_trait_is_named():
    with pytest.raises(wb.WorkbenchError, match="trait of Ray: 'Sparkly'"):
        armed("Sparkly").weapon_attack.odds("Ray", 1)


def test_coax():
    # One die each: a higher roll hits (15 of 36), which covers every Fumble of the defender's alone.
    assert dict(gk.coax_bonus.odds(1, 0, 1, 0, rof=3)) == {1: F(15, 36), 0: F(21, 36)}
    assert gk.coax_bonus(1, 0, 1, 0, rof=3, target_moved=True) == 0


def test_ap_ammo():
    assert str(gk.ap_ammo("5cm Pak 38")) == "20 shots at x11, range 3/6/12/24, for 2 TV"
    assert str(gk.ap_ammo("76mm M1", 5, shots=71)) == "14 shots at x12, range 4/8/16/32, for 2 TV"
    other = gk.variant("Other", settings={"ap_ammo_bands": "each_shortened"})
    assert other.ap_ammo("5cm Pak 38").limits == (3, 7, 15, 31)
    with pytest.raises(wb.WorkbenchError, match="from 1943"):
        gk.ap_ammo("8.8cm Pak 43", year=1942)


@pytest.mark.parametrize(
    ("sight", "light", "weather", "modifier"),
    [
        ("Scope", "day", "clear", 1),
        ("Scope", "day", "rain_or_fog", 0),
        ("Scope", "starlit_night", "clear", -2),
        ("Passive Infrared Sight", "dark_night", "clear", 1),
        ("Passive Infrared Sight", "day", "heavy_snow", 3),
        ("Passive Infrared Sight", "bright_day", "clear", 0),
        ("Active Infrared Sight", "dark_night", "clear", 1),
        ("Light Amplification Sight", "starlit_night", "clear", 0),
        ("Light Amplification Sight", "dark_night", "clear", -2),
    ],
)
def test_sights_at_long_range(sight, light, weather, modifier):
    assert gk.sights_and_optics(sight, "long", light, weather) == modifier


@pytest.mark.parametrize(("reading", "modifier"), [("offset_darkness", 0), ("flat", 1)])
def test_night_bonuses(reading, modifier):
    rules = gk.variant("Dim", settings={"night_attack_penalty": 1, "infrared_sights": reading})
    assert rules.sights_and_optics("Passive Infrared Sight", "short", "dark_night") == modifier


def test_perks():
    effects = gk.perk_effects(["Ram Plate", "Stabilizer Mount", "Decreased Maneuver"], -1, 2, 25)
    assert (effects.actions, effects.maneuver, effects.collision_damage) == (1, -3, 12)
    mounts = [gk.pintle_mount("Medium MG", speed) for speed in ("half_combat", "combat", "top")]
    assert [(each.threat_value, each.modifier) for each in mounts] == [(5, 0), (5, -1), (5, -2)]


def test_bridges():
    bridge = gk.bridge_laying(20, 6, 9, "rough", damage="light", scale="skirmish")
    assert (bridge.minutes_to_lay, bridge.turns_to_lay, bridge.minutes_to_lift, bridge.load) == (4, 40, 12, 4)
    by_hand = [gk.bridge_laying(10, 4, 9, "rough", crew) for crew in ("engineers", "infantry")]
    assert [(each.minutes_to_lay, each.minutes_to_lift) for each in by_hand] == [(6, 8), (12, 16)]
    with pytest.raises(wb.WorkbenchError, match="Size 4"):
        gk.bridge_laying(10, 5, 9, "clear", "engineers")
