from fractions import Fraction

import pytest

import workbench as wb
from workbench.board import UNHARMED, Player, Severity
from workbench.engine.errors import IllegalError

gk = wb.ruleset("gear_krieg")
TANK, SQUAD, GUN = {"kind": "T34/76A"}, {"kind": "German Rifle Squad", "troopers": 9}, {"kind": "5cm Pak 38"}


def test_actions_limit_the_weapons_fired():
    assert gk.unit_weapons(TANK) == ("76.2mm AT Gun", "Coaxial 7.62mm LMG", "7.62mm LMG")
    assert gk.unit_weapons(TANK, unit_shaken=2) == ("76.2mm AT Gun",)
    assert gk.unit_weapons(TANK | {"weapons_lost": 2}) == ("7.62mm LMG",)
    assert gk.unit_weapons({"kind": "KV-IIC", "crew_lost": 2}) == ("Tesla Model 40",)  # Two Actions a shot.
    assert gk.unit_weapons(SQUAD) == ("SMG", "Rifle", "Light MG")
    assert gk.unit_weapons(SQUAD, unit_pinned=1) == ()
    assert gk.unit_actions({"kind": "Shiki 38", "hero": "Two Fisted"}) == 2


def test_a_shot_adds_up_the_firers_state():
    # Fire Control -2, Medium range -1, half Combat Speed +1, damage -1 and -2, Crack Shot +1.
    firer = TANK | {"moved": 1, "attack_penalty": 1, "weapon_penalty": 2, "hero": "Crack Shot"}
    assert gk.aimed_shot(firer, 7).shot[:3] == (2, -4, 11)
    # AP rounds shorten 4/8 to 3/6, so 7 MU is Long; a gun is always Stationary.
    assert gk.aimed_shot(GUN | {"ap_rounds": True, "moved": 3}, 7).shot[:3] == (2, 0, 11)
    assert gk.aimed_shot(SQUAD | {"troopers": 5}, 1, "Rifle").shot.firers == 3


def test_a_heavy_weapon_does_not_fire_on_the_move():
    team = {"kind": "German Anti-Tank Team", "moved": 1}
    with pytest.raises(IllegalError, match="set up"):
        gk.aimed_shot(team, 1, "Anti-Tank Rifle")
    assert gk.aimed_shot(team | {"hero": "Real Gun"}, 1, "Anti-Tank Rifle").shot.damage_multiplier == 5


def test_a_shot_from_dice_to_traits():
    # 4 + 2 (still) - 1 (Medium) against 5 - 3 - 1 is a margin of 4 at x8: Heavy, and 4 is Movement.
    effect = gk.unit_attack.roll(GUN, TANK | {"moved": 3}, 8, dice=[4, 2, 5, 1, 4]).outcome
    assert (effect.name, dict(effect.adds)) == (
        "Heavy Damage",
        {"armor_lost": 2, "mp_lost": 3, "maneuver_lost": 2},
    )
    # Seven rifles: 3 + 2 against 4 is 1, and ROF 2 makes 3 at x2. With 1 point taken, two fall.
    effect = gk.unit_attack.roll(
        SQUAD, {"kind": "infantry", "wounds": 1}, 1, "Rifle", dice=[3, 1, 4, 1]
    ).outcome
    assert dict(effect.sets) == {"troopers": 8, "wounds": 1}


def test_darkness_weather_and_scale_reach_a_shot():
    assert gk.shot_outlook(25, 1, weather="heavy_rain").obscurement == 3
    assert gk.shot_outlook(5, night=True).light == "starlit_night"
    assert gk.shot_outlook(5, target_markers=["illumination"], night=True).light == "day"
    assert gk.unit_attack.odds(GUN, TANK, 20, scale_in_play="skirmish") == gk.unit_attack.odds(GUN, TANK, 4)


def test_only_a_mortar_fires_over_a_hill():
    with pytest.raises(IllegalError, match="higher ground"):
        gk.unit_attack.odds(GUN, TANK, 4, blocked=True)
    assert gk.unit_attack.odds({"kind": "German 8cm Mortar Team"}, SQUAD, 4, blocked=True)[UNHARMED] < 1


def test_a_sniper_pins_a_squad_that_fails_its_morale():
    def pinned(**target):
        odds = gk.unit_attack.odds({"kind": "snipers"}, {"kind": "infantry", **target}, 2)
        return odds.chance(lambda effect: "pinned" in dict(effect.adds))

    assert pinned() == Fraction(9, 36)  # Two dice fall short of 4.
    assert pinned(hero="Inspirational") == Fraction(4, 36)
    assert pinned(hero="Untiring") == pinned(hero="Unpinnable") == 0


def test_a_bunker_takes_the_shot():
    target = {"kind": "infantry", "markers": [{"kind": "bunker"}]}
    effect = gk.unit_attack.roll(GUN, target, 4, dice=[2, 1]).outcome
    assert (effect.severity, dict(effect.adds)) == (Severity.HARMED, {"cover_damage": 32})


def test_each_pinned_marker_costs_one_turn():
    state = dict(gk.start_of_activation(SQUAD | {"pinned": 1}).sets)
    assert (state["pinned"], state["shaken"]) == (0, 1)
    assert not gk.unit_may_act("infantry", 0, 1)
    assert gk.movement_points({"kind": "infantry"}, unit_shaken=1) == 0
    assert dict(gk.start_of_activation(SQUAD).sets)["shaken"] == 0


def test_the_better_leader_more_often_has_the_initiative():
    def leads(ours, **controls):
        odds = gk.order_of_play.odds([{"quality": ours}], [{"quality": "qualified"}], **controls)
        return odds.chance(lambda phases: phases[0].player == Player.FIRST)

    assert leads("qualified") == Fraction(1, 2) < leads("elite") < leads("rookie", initiative=False) == 1


def test_a_unit_is_worth_its_threat_value():
    values = [
        ("German Rifle Squad", "qualified"),
        ("zombies", "rookie"),
        ("T34/76A", "elite"),
        ("snipers", "veteran"),
    ]
    assert [gk.unit_value(*unit) for unit in values] == [19, 140, 4 * 59, 6 * 16]
