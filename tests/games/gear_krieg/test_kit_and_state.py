"""What a unit carries, and the state that it is in, reach every roll that the text gives them."""

from fractions import Fraction as F

import pytest

import workbench as wb
from workbench.board import UNHARMED, Severity
from workbench.engine import metres
from workbench.engine.errors import IllegalError

gk = wb.ruleset("gear_krieg")
SQUAD, TANK, GUN = {"kind": "infantry"}, {"kind": "T34/76A"}, {"kind": "5cm Pak 38"}
ARMORED = SQUAD | {"kit": "10 Rifle; 10 Heavy Armor"}
ON_TARGET, SKIRMISH = {"deviation": 0, "total": 8, "fumble": False}, metres(10)
LAST_TEST = [{"mines": [{"kind": "anti_personnel", "lifted": 3}]}]  # Thresholds of 1 and 3 are left.


def reading(**settings):
    return gk.variant("Other reading", settings=settings)


def test_body_armor_in_the_kit_protects_and_encumbers():
    assert dict(gk.unit_damage(ARMORED, 12).sets) == {"troopers": 8, "wounds": 2}  # 3 + 2 points each.
    assert gk.unit_defense(ARMORED).modifier == -2
    assert gk.unit_defense(ARMORED | {"quality": "veteran"}).modifier == -1
    assert gk.aimed_shot(ARMORED, 1).shot.modifier == 2 - 2


def test_one_mans_radio_and_a_spent_parachute_hinder_nobody():
    assert gk.unit_defense(SQUAD | {"kit": "10 Rifle; Type I Radio; 10 Parachute"}).modifier == 0


def test_a_load_counts_in_wire_and_under_a_sniper():
    # At -2, two dice reach 4 only on a 6: 11 ways of 36.
    assert gk.step_hazard.odds(ARMORED, "clear", [{"kind": "barbed wire"}])[UNHARMED] == F(11, 36)
    sniped = gk.unit_attack.odds({"kind": "snipers"}, ARMORED, 2)
    assert sniped.chance(lambda effect: "pinned" in dict(effect.adds)) == F(25, 36)


def test_a_load_and_a_hero_count_in_clearing_mines():
    def turn(**traits):
        return gk.turn_clearing_mines.odds({"kind": "engineers", **traits}, LAST_TEST[0], turn=2)

    assert turn().chance(lambda work: work.done) == F(32, 36)
    assert turn(encumbrance=2).chance(lambda work: work.done) == F(20, 36)
    # A Fumble (1 way) hurts. After a failure (3 ways), so does a Defense under 3: with +1, only a Fumble.
    assert turn().chance(lambda work: work.effect.severity) == F(1, 36) + F(3, 36) * F(4, 36)
    assert turn(hero="Sixth Sense").chance(lambda work: work.effect.severity) == F(1, 36) + F(3, 36 * 36)


def test_a_reinforced_front_meets_a_jumping_mine_while_sweeping():
    # A Fumble, and a burst in front: 6 x 12 is three times Armor 24, but not three times 25.
    sweep = {"mine": "anti_armor", "piloting": 1, "rating": 2, "armor": 24, "jumping": True, "attempts": 1}
    assert gk.vehicle_mine_clearing.roll(**sweep, dice=[1, 1]).outcome.result == "destroyed"
    plated = gk.vehicle_mine_clearing.roll(**sweep, modifiers={"reinforced": 1}, dice=[1, 1, 4])
    assert plated.outcome.result == "unfinished"


def test_a_sweeper_fares_alike_on_the_map_and_in_the_table_of_options():
    for rules in (gk, reading(mp_lost_from="combat_speed")):
        options = rules.mine_clearing_options(
            "anti_personnel", "US Rifle Squad", "US Engineer Squad", {"vehicle": "BT-7", "crew": "veteran"}
        )
        listed = next(option for option in options if option.method == "BT-7 sweeper")
        on_the_map = rules.clear_mine_lane.odds({"kind": "BT-7", "quality": "veteran"}, [{}])
        assert on_the_map.chance(lambda end: end.stopped) == pytest.approx(listed.lost_chance)


def test_binoculars_in_the_kit_double_the_bands():
    # Against Concealment 3, 12 MU is Long range (4 - 2), or with binoculars Medium (4 - 1).
    assert not gk.detect_unit({"kind": "German Rifle Squad"}, SQUAD, 12)
    assert gk.detect_unit({"kind": "German Command Squad"}, SQUAD, 12)


def test_snipers_on_the_map_have_the_stealth_in_force():
    team = {"kind": "snipers", "troopers": 2}
    assert gk.detect_unit(SQUAD, team, 2)  # 4 against 3 + 1.
    assert not reading(sniper_stealth=2).detect_unit(SQUAD, team, 2)


def test_a_squad_pinned_by_shells_fires_but_must_pass_leadership_to_move():
    hit = gk.salvo_on_unit.roll(SQUAD, ON_TARGET, battery="25-pdr", dice=[6, 6]).outcome
    assert dict(hit.sets) == {"troopers": 7, "wounds": 2, "pinned_down": True}
    assert gk.movement_points(SQUAD, unit_pinned_down=True) == 0
    recovery = gk.start_of_activation.odds(SQUAD | {"pinned_down": True}).map(
        lambda effect: (dict(effect.sets)["pinned_down"], dict(effect.sets)["shaken"])
    )
    assert dict(recovery) == {(False, 0): F(20, 36), (True, 0): F(15, 36), (True, 1): F(1, 36)}


def test_with_morale_rules_a_skirmish_blast_gives_markers_instead():
    odds = reading(two_pinning_rules="with_morale").salvo_on_unit.odds(
        SQUAD | {"troopers": 40}, ON_TARGET, battery="25-pdr", ground_scale=SKIRMISH
    )
    assert odds.chance(lambda effect: dict(effect.adds).get("pinned") == 2) == F(9, 36)


def test_germs_hinder_every_roll_and_add_up():
    germs = {"roll": ON_TARGET, "battery": "25-pdr", "payload": "semi_lethal_biological", "dice": [5, 1]}
    assert dict(gk.salvo_on_unit.roll(SQUAD, **germs).outcome.sets) == {"sickness": 3}  # 33 points.
    assert gk.salvo_on_unit.roll(SQUAD | {"sickness": 2}, **germs).outcome.severity == Severity.LOST
    assert gk.unit_defense(SQUAD | {"sickness": 3}).modifier == -3
    assert gk.aimed_shot(SQUAD | {"sickness": 3}, 1, "Rifle").shot.modifier == 2 - 3


def test_zombies_defend_with_the_skill_of_their_profile():
    lively = gk.variant("Lively", tables={"zombie_profile": {("zombie", "skill"): 3}})
    mob = {"kind": "zombies", "quality": "rookie"}
    # The rifleman's 2 + 2 only ties with the best of three dice.
    assert lively.unit_attack.roll(SQUAD | {"kit": "Rifle"}, mob, 1, dice=[2, 1, 1, 1, 4]).outcome == UNHARMED


def test_a_skirmish_gun_is_reloaded():
    assert gk.unit_weapons(TANK, ground_scale=SKIRMISH) == ("76.2mm AT Gun", "Coaxial 7.62mm LMG")
    # A lone pilot needs the extra Action: Fire Control -2, Stationary +2, and -1.
    assert gk.aimed_shot({"kind": "Shiki 38"}, 5, scale="skirmish").shot.modifier == -1


def test_a_power_hungry_weapon_pays_the_penalty_in_force():
    strict = reading(tactical_extra_action_penalty=3)
    assert strict.weapon_modifier("Tesla Model 40", "short", actions=1) == -3
    assert strict.aimed_shot({"kind": "KV-IIC", "crew_lost": 4}, 1).shot.modifier == -2 + 2 - 3


def test_a_jeep_cannot_fire_over_a_skirmish_wall():
    shot = {"target": SQUAD, "distance": 4, "walls": ["wall"], "scale_in_play": "skirmish"}
    with pytest.raises(IllegalError, match="too low"):
        gk.unit_attack.odds({"kind": "Pink Panther jeep"}, **shot)
    assert gk.unit_attack.odds({"kind": "Pink Panther truck"}, **shot)[UNHARMED] < 1


def test_a_hill_that_does_not_block_sight_does_not_block_fire():
    flat = reading(higher_ground_blocks_sight=False)
    assert dict(flat.unit_attack.odds(GUN, TANK, 4, blocked=True)) == dict(gk.unit_attack.odds(GUN, TANK, 4))


def test_a_bridge_spans_a_ditch():
    spanned = [{"kind": "ditch"}, {"kind": "bridge"}]
    assert gk.step_cost(TANK, "clear", markers=spanned).cost == 1
    assert gk.step_hazard({"kind": "Shiki 38", "walking": True}, "clear", spanned) == UNHARMED


def test_a_crater_sinks_a_tank_and_delays_a_squad():
    crater = [{"kind": "crater"}]
    assert gk.step_hazard.odds(TANK, "shallows", crater).marginal("severity")[Severity.LOST] == 1
    assert dict(gk.step_hazard(SQUAD, "shallows", crater).adds) == {"actions_lost": 1}
    walker = {"kind": "Shiki 38", "walking": True}  # At -1 it needs two sixes.
    assert gk.step_hazard.odds(walker, "shallows", crater)[UNHARMED] == F(1, 36)


def test_a_whole_squad_of_any_size_lays_mines_in_the_listed_time():
    def laid_by(turn, kind, troopers):
        return gk.turn_laying_mines({"kind": kind, "troopers": troopers}, turn) is not None

    assert laid_by(4, "German Pioneer Squad", 9)
    assert [laid_by(turn, "US Engineer Squad", 7) for turn in (7, 8)] == [False, True]


def test_a_hero_and_camouflage_add_to_a_units_value():
    # His rifle is 2 TV at x(1 + 1 + 2), and the other nine are 18. In a crew of four, (4 + 3) / 4 of 59.
    assert gk.unit_value("infantry", "qualified", "10 Rifle", "Crack Shot") == 8 + 18
    assert gk.unit_value("T34/76A", "qualified", "", "Crack Shot") == 104
    assert gk.unit_value("T34/76A", unit_camouflaged=True) == 59 + 5


def test_our_readings_on_the_map_are_flagged_and_can_be_changed():
    def guesses(odds):
        return {read.name for read in odds.stand_ins}

    in_bunker = SQUAD | {"markers": [{"kind": "bunker"}]}
    assert "bunker_cover" in guesses(gk.unit_shelter.odds(in_bunker))
    assert reading(bunker_cover="as_dug_in").unit_defense(in_bunker).modifier == 1
    assert "squad_fire" in guesses(gk.unit_weapons.odds(SQUAD))
    assert reading(squad_fire="commonest_weapon").unit_weapons(SQUAD) == ("Rifle",)
    assert "failed_morale_markers" in guesses(gk.unit_attack.odds({"kind": "snipers"}, SQUAD, 2))
    assert "pinned_markers_a_turn" in guesses(gk.start_of_activation.odds(SQUAD | {"pinned": 1}))
