"""Clauses of one chapter that bear on the rules of another."""

from fractions import Fraction

import pytest

import workbench as wb
from workbench.engine.errors import IllegalError

gk = wb.ruleset("gear_krieg")


def reading(**settings):
    return gk.variant("Other reading", settings=settings)


def test_a_reinforced_front_counts_for_a_named_weapon():
    # Two launchers are x13, and a margin of 3 is 39 points: twice Armor 19, but not twice 20.
    shot = {"firers": 2, "vehicle": "KV-1C", "moved": 3}
    assert gk.weapon_attack.roll("Panzerschreck", 1, **shot, dice=[5, 2, 5, 2, 3]).outcome.damage == "light"


def test_a_range_or_speed_cell_counts_once_and_only_where_it_applies():
    house = gk.variant("Close work", tables={"range_modifiers": {("short", "modifier"): 1}})
    assert house.weapon_attack.odds("Rifle", 4).marginal("hit")[True] == Fraction(157, 1296)
    assert house.weapon_attack.odds("Rifle", 1).marginal("hit")[True] == Fraction(65, 108)
    bumpy = gk.variant("Bumpy", tables={"attacker_movement": {("combat", "modifier"): -2}})
    assert bumpy.air_strike.odds("fighter").marginal("hit")[True] == Fraction(157, 1296)


def test_zombies_attack_at_point_blank():
    assert gk.zombie_attack.odds(10, "qualified").marginal("troopers_lost")[0] == Fraction(25, 27)


def test_any_hit_fells_the_bearer_of_a_flamethrower():
    graze = {"weapon": "Pistol", "distance": 0, "dice": [3, 1, 3, 1]}  # A margin of 1 at x1.
    assert gk.weapon_attack.roll(**graze).outcome.troopers_lost == 0
    assert gk.weapon_attack.roll(**graze, flamethrower=True).outcome.troopers_lost == 1


def test_riders_cannot_fire_from_a_tank_at_top_speed():
    with pytest.raises(IllegalError, match="no faster than Combat Speed"):
        gk.weapon_attack.odds("Rifle", 1, riding=True, speed="top")


def test_a_sniper_picks_a_system_or_an_exposed_crewman():
    # 2 + 2 against 4 - 1 is a margin of 1, and 5 points are Light Damage to Armor 4.
    shot = {"quality": "qualified", "distance": 1, "vehicle": "Scout car", "moved": 5}
    assert gk.sniper_at_vehicle.roll(**shot, aimed_at="movement", dice=[2, 1, 4, 1, 5, 5]).outcome.effect == (
        "Movement (-1 MP)"
    )
    assert gk.sniper_at_vehicle.roll(**shot, exposed=True, dice=[2, 1, 4, 1, 5, 5]).outcome.effect == (
        "the crewman falls"
    )
    with pytest.raises(IllegalError, match="no crewman is exposed"):
        gk.sniper_at_vehicle.odds(**shot)


def test_a_band_of_zero_reaches_the_point_blank_ring():
    pattern = {"distance": 1.5, "width": 2, "depth": 1.5}
    assert gk.skirmish_automatic_fire(1, pattern=pattern, medium=0) == 5
    with pytest.raises(IllegalError):
        reading(zero_range_bands="stay_zero").skirmish_automatic_fire(1, pattern=pattern, medium=0)


def test_two_fisted_gives_an_action_only_outside_a_squad():
    gains = {
        role: gk.heroes_in_action("elite", ["Two Fisted"], role)
        for role in ("fires_with_squad", "fires_apart_from_squad", "alone", "vehicle_crew")
    }
    assert [(gain.actions, gain.rof) for gain in gains.values()] == [(0, 1), (0, 1), (1, 0), (1, 0)]


def test_a_hero_declines_a_scratch_that_would_kill_him():
    assert gk.hero_survival("elite", ["Just a Scratch", "Tough As Nails"], [20, 7, 1]).fate == "unconscious"


def test_fanatical_inspirational_and_unpinnable_heroes_steady_their_units():
    assert gk.morale_test.odds("rookie", fanatical=True).chance(lambda test: test.passed) == 1
    assert gk.morale_test.odds("qualified", inspired=True).chance(lambda test: test.passed) == Fraction(
        32, 36
    )
    assert gk.airborne_drop.odds("Parachute", "qualified", unpinnable=True).marginal("pinned")[0] == 1
    assert gk.blast_knockdown("infantry", "primary", 20, "rookie", steadfast=True).pinned_markers == 0
    hero = gk.heroes_in_action("elite", ["Fanatical", "Unpinnable"])
    assert (hero.fanatical, hero.unpinnable) == (True, True)


def test_supply_connections_add_one_to_each_campaign_roll():
    # Two dice reach 5 in 20 ways of 36, and 4 in 27.
    assert gk.supply_roll.odds(connections=True).marginal("supplied")[True] == Fraction(27, 36)
    assert gk.repair_roll.odds(repair_value=4, connections=True).marginal("repaired")[True] == Fraction(
        27, 36
    )
    assert gk.replacement_roll.roll(50, connections=True, dice=[3, 1]).outcome.threat_value == 16
    order = gk.requisition_roll.roll(20, 1, supply_value=4, connections=True, dice=[4, 1])
    assert order.outcome.delivery == "arrives"


def test_a_vehicle_driving_on_fumes_never_runs_dry():
    assert gk.supply_failure.odds(4, 2, "qualified", on_fumes=1).marginal("vehicles_dry")[1] == 1


def test_without_downtime_only_salvage_brings_repairs():
    steps = {step.step: step.rules for step in gk.campaign_cycle("play_scenario", 1, downtime=False)}
    assert steps["Salvage"] == "salvage_roll, repair_roll"
    assert not any("requisition_roll" in rules for rules in steps.values())
    rushed = gk.repair_roll.odds(repair_value=4, theater_modifier=3, from_salvage=True)
    assert rushed.marginal("repaired")[True] == Fraction(20, 36)


def test_low_priority_and_inspiration_reach_the_initiative():
    assert gk.initiative_cps.roll(3, 2, rolls=True, low_priority=True, dice=[5, 2, 2]).outcome == 1
    leaders = {"leadership": 2, "tactics": 2, "enemy_leadership": 2, "enemy_tactics": 2, "dice": [5, 2, 4, 2]}
    outcome = gk.advanced_initiative.roll(**leaders, low_priority=True, inspirational=True).outcome
    assert (outcome.winner, outcome.our_cps, outcome.enemy_cps) == ("enemy", 1 + 1, 2)


def test_a_berserk_unit_tests_morale_as_the_drug_wears_off():
    dose = gk.combat_drugs.roll("qualified", morale_tests=1, dice=[4, 2, 2, 3, 2]).outcome
    assert (dose.berserk, dose.fails_morale_after) == (True, True)
    assert gk.combat_drugs.odds("qualified", overdose=True).marginal("fanatical")[True] == 1


def test_maneuver_counts_in_a_crater():
    assert gk.hard_landing_marker.odds("walker", "qualified", -1)["climbs out"] == Fraction(1, 3 * 36)


def test_guesses_are_flagged():
    assert gk.call_air_strike.odds("fighter", 2).stand_ins
    assert gk.skirmish_actions.odds(["fire"] * 4, 1, scale="tactical").stand_ins
    assert not gk.skirmish_actions.odds(["fire"] * 2, 1).stand_ins


def test_other_readings_change_the_answer():
    assert (
        reading(fumbled_defense="zero_plus_modifiers").attack_margin.roll(1, 0, 1, 2, dice=[5, 1]).outcome
        == 3
    )
    assert reading(crew_casualty_rounding="up").harmed_vehicle("compartment_failure", 3, 0, 5).crew == 1
    twice = {"damage": "heavy", "dice": [1, 5, 1, 1]}
    assert gk.systems_damage.roll(**twice).outcome.worst == "weapon_badly_damaged"
    assert reading(heavy_bonus_repeats=False).systems_damage.roll(**twice).outcome.worst == "weapon_damaged"
    drop = reading(drop_fumble_casualties="zero").airborne_drop.roll("Parachute", "qualified", dice=[1, 1])
    assert drop.outcome.casualties == 5
    summed = reading(heroic_endeavor_roll="two_dice_summed").heroic_endeavor.odds("qualified")
    assert summed.marginal("hero")[True] == Fraction(6, 36)
    tie = reading(initiative_tie_passive="roll_off").advanced_initiative.roll(
        3, 3, 2, 2, False, dice=[3, 2, 6]
    )
    assert tie.outcome.winner == "us"
    assert (
        reading(crack_shot_with_squad=True)
        .heroes_in_action("elite", ["Crack Shot"], "fires_with_squad")
        .attack
        == 1
    )


def test_a_duel_takes_named_units_or_says_why_not():
    # At +2 against -4 only a Fumble misses, and every hit is Overkill.
    assert wb.duel(gk, blue="8.8cm Pak 43", red="Scout car", distance=2)["blue wins"] > Fraction(35, 36)
    with pytest.raises(IllegalError, match="off the table"):
        wb.duel(gk, blue="25-pdr", red="BT-7")
    with pytest.raises(IllegalError, match=r"cannot fire.*reaches 8"):
        wb.duel(gk, blue="T34/76A", red="Scout car", distance=12)


def test_the_time_and_the_points_give_the_size_of_a_game():
    assert [gk.battle_for_time(hours) for hours in (1, 4, 9)] == [500, 2000, 7000]
    assert [gk.campaign_size(budget) for budget in (4000, 20_000)] == [
        "Heavy patrol",
        "Strategic operational unit",
    ]


def test_low_priority_reaches_every_leadership_roll():
    # At -2, two dice reach 4 in 11 ways of 36, 5 in 1, and 3 in 20.
    low = {"low_priority": True}
    assert gk.call_fire_mission.odds(2, turns_stationary=2, **low)["heard"] == Fraction(11, 36)
    assert gk.cancel_fire_mission.odds(2, **low)["cancelled"] == Fraction(11, 36)
    assert gk.artillery_pinning.odds(2, 1, **low).marginal("pinned")[False] == Fraction(1, 36)
    assert gk.remote_detonation.odds(2, **low)["full"] == Fraction(20, 36)
    mission = gk.fire_mission.example | {"ranging_shots": 0, "by_turn": 2, "observer": low}
    assert gk.fire_mission.odds(**mission).marginal("fall")["too_late"] == Fraction(36 - 11 - 1, 36)


def test_an_inspirational_hero_steadies_every_morale_test():
    # At +1 two dice fall short of 4 in 4 ways of 36, and of 5 in 9.
    near, fails = {"inspired": True}, Fraction(4, 36)
    assert gk.zombie_attack.odds(1, "qualified", **near).marginal("retreats")[True] == fails
    assert gk.sniper_shot.odds("veteran", 4, "qualified", **near).marginal("morale_fails")[True] == fails
    crew = gk.sniper_at_vehicle.odds("veteran", 2, "BT-7", "crew", **near)
    assert crew.marginal("morale_fails")[True] == fails
    blast = gk.blast_knockdown.odds("infantry", "primary", 20, "qualified", **near)
    assert blast.marginal("pinned_markers")[2] == fails
    assert gk.airborne_drop.odds("Parachute", "qualified", **near).marginal("success")[False] == Fraction(
        9, 36
    )


def test_the_other_readings_of_the_artillery_rules():
    third_call = {"leadership": 2, "retry": True, "earlier_failures": 1}
    assert gk.call_fire_mission.odds(**third_call)["heard"] == Fraction(20, 36)
    assert reading(retry_bonus_stacks=True).call_fire_mission.odds(**third_call)["heard"] == Fraction(27, 36)
    assert reading(cancel_window="one_try").cancel_fire_mission.odds(2, barrage=True)["proceeds"] == Fraction(
        9, 36
    )
    sure = reading(eighth_salvo="always_hits").ranging_shots.odds(1, "artillery", most=8)
    assert sure.marginal("on_target")[True] == 1
    assert (
        reading(ranging_shot_bonus=2).artillery_attack.roll(1, ranging_shots=2, dice=[3]).outcome.total == 7
    )


def test_the_other_readings_of_detection_and_engineering():
    in_jungle = {"distance": 4, "target_size": 4, "obscurement": 2}
    assert not gk.visual_detection(**in_jungle).detected
    assert reading(always_detected_range="automatic").visual_detection(**in_jungle).detected
    assert reading(any_squad_demolishes=True).demolition_time("standard", engineers=False).turns == 8
    # The one test that is left passes in 32 ways of 36. A squad too large to wipe out averages 9/8 tests.
    last_test = {"unit": {"kind": "engineers", "troopers": 100}, "sites": [{"mines": [{"lifted": 3}]}]}
    assert reading(mine_clearing_pace="each_test").mine_lane_turns(**last_test) == pytest.approx(2 * 9 / 8)


def test_equipment_is_requisitioned_against_its_own_supply_value():
    def arrives(year):
        order = gk.requisition_roll.odds(12, 1, item="Panzerfaust", year=year)
        return order.marginal("delivery")["arrives"]

    assert (arrives(1943), arrives(1944)) == (Fraction(27, 36), Fraction(32, 36))  # Beat 3, and then 2.
    with pytest.raises(IllegalError, match="comes in 1943"):
        arrives(1942)


def test_shells_leave_shallows_as_water_and_nobody_lays_mines_under_attack():
    assert gk.artillery_mine_clearing("anti_armor", 20, "shallows").terrain == "shallows"
    with pytest.raises(IllegalError, match="under attack"):
        gk.mine_laying_time("anti_armor", under_attack=True)
