"""Two routes to one situation give one answer, and a composite rule runs its parts."""

import inspect
import random

import pytest

import workbench as wb
from workbench.board import UNHARMED, Severity
from workbench.engine.errors import IllegalError

gk = wb.ruleset("gear_krieg")
CARDS = ["BT-7", "T34/76A", "KV-1C", "Scout car", "M4A3 Sherman"]
GUNS = ["2-pdr", "5cm Pak 38", "7.5cm Pak 40", "2.8cm sPzB41"]
QUALITIES = ["rookie", "qualified", "veteran"]
ARCS = ["front", "rear_flank", "rear"]


def house_rules(chooser):
    def changed(rows):
        return {(row, "modifier"): chooser.randint(-2, 2) for row in chooser.sample(rows, 2)}

    return gk.variant(
        "Random",
        tables={
            "range_modifiers": changed(["short", "medium", "long", "extreme"]),
            "attacker_movement": changed(["stationary", "half_combat", "combat"]),
            "attack_directions": changed(ARCS),
            "infantry_rof": {(4, "bonus"): chooser.randint(1, 3)},
        },
        settings={
            "reinforced_armor_bonus": chooser.randint(0, 6),
            "infantry_to_hit": chooser.randint(-3, 0),
            "fumbled_defense": chooser.choice(["zero", "zero_plus_modifiers"]),
        },
    )


def rules_for(seed):
    chooser = random.Random(seed)
    return (house_rules(chooser) if seed % 3 else gk), chooser


@pytest.mark.parametrize("seed", range(12))
def test_a_gun_fires_alike_on_the_map_by_name_by_card_and_by_ratings(seed):
    rules, chooser = rules_for(seed)
    gun, card, arc = chooser.choice(GUNS), chooser.choice(CARDS), chooser.choice(ARCS)
    distance, moved = chooser.randint(1, 16), chooser.randint(0, 8)
    row = rules.anti_tank_guns[gun]
    band = rules.range_band(distance, (row.short, row.medium, row.long, row.extreme))
    to_hit = band.modifier + rules.attacker_movement.cell("stationary", "modifier")

    named = rules.weapon_attack.odds(
        gun, distance, vehicle=card, moved=moved, direction=arc, speed="stationary"
    )
    by_card = rules.attack_datacard.odds(2, to_hit, row.damage_multiplier, card, moved=moved, direction=arc)
    on_the_map = rules.unit_attack.odds(
        {"kind": gun}, {"kind": card, "moved": moved}, distance, arc_of_attack=arc
    )
    assert dict(named.marginal("damage")) == pytest.approx(dict(by_card.marginal("damage")))
    assert named.marginal("destroyed")[True] == by_card.marginal("destroyed")[True]
    assert on_the_map[UNHARMED] == named.marginal("damage")["none"]
    assert on_the_map.chance(lambda effect: effect.name == "Overkill") == named.marginal("damage")["overkill"]
    assert (
        on_the_map.chance(lambda effect: effect.severity == Severity.LOST and effect.name != "crew lost")
        == (named.marginal("destroyed")[True])
    )


@pytest.mark.parametrize("seed", range(12))
def test_a_squad_fires_alike_on_the_map_and_by_name(seed):
    rules, chooser = rules_for(seed)
    weapon = chooser.choice(["Rifle", "Light MG", "Molotov Cocktail", "Flamethrower"])
    firers, troopers, quality = chooser.randint(1, 9), chooser.randint(1, 12), chooser.choice(QUALITIES)
    dug_in = chooser.random() < 0.5
    firer = {"kind": "infantry", "kit": f"{firers} {weapon}"}
    target = {"kind": "infantry", "quality": quality, "troopers": troopers}
    target["markers"] = [{"kind": "foxhole"}] if dug_in else []

    def lost(effect):
        return troopers - (
            0 if effect.severity == Severity.LOST else dict(effect.sets).get("troopers", troopers)
        )

    named = rules.weapon_attack.odds(
        weapon, 1, firers=firers, quality=quality, troopers=troopers, speed="stationary", cover=int(dug_in)
    )
    assert dict(rules.unit_attack.odds(firer, target, 1).map(lost)) == dict(named.marginal("troopers_lost"))


@pytest.mark.parametrize("seed", range(6))
def test_charges_and_strafing_are_ordinary_attacks(seed):
    rules, chooser = rules_for(seed)
    card, arc = chooser.choice(CARDS), chooser.choice(ARCS)
    at_combat_speed = rules.attacker_movement.cell("combat", "modifier")
    for charge, multiplier in (("Sticky Bomb", 7), ("Magnetic Limpet Mine", 8)):
        placed = rules.satchel_attack.odds(charge, "qualified", card, direction=arc)
        plain = rules.attack_datacard.odds(2, 1 + at_combat_speed, multiplier, card, direction=arc)
        assert dict(placed.marginal("damage")) == pytest.approx(dict(plain.marginal("damage")))
    to_hit = at_combat_speed + rules.range_modifiers.cell("short", "modifier")
    assert dict(rules.air_strike.odds("fighter", armor=7)) == dict(
        rules.attack_vehicle.odds(2, to_hit, 2, 0, 6, 7, 2)
    )


ROLLS = "attack_margin attack_roll defense_roll skill_roll margin_of_success hit_damage"
AIM = "weapon_readiness weapon_reach range_band weapon_modifier attack_modifiers"
ARMOR = "facing_armor defense_modifier attack_vehicle damage_vs_armor"
SHELLS = "battery_range_band open_sheaf blast_radii artillery_attack artillery_damage troopers_lost"
LOOKING = "passive_detection visual_detection detection_modifiers visual_concealment own_concealment"
TANK, SQUAD = {"kind": "T34/76A"}, {"kind": "infantry"}
COMPOSITES = [
    ("weapon_attack", {}, f"{ROLLS} {AIM} {ARMOR} shot_at_vehicle systems_damage"),
    (
        "weapon_attack",
        {"weapon": "Rifle", "vehicle": None},
        f"{ROLLS} shot_at_squad attack_infantry troopers_lost",
    ),
    ("weapon_attack", {"weapon": "Flamethrower"}, f"{ROLLS} persistent_damage armor_left"),
    ("weapon_attack", {"weapon": "Rifle", "riding": True, "sight": "Scope"}, "tank_riders sights_and_optics"),
    ("unit_attack", {}, f"{ROLLS} {AIM} {ARMOR} systems_damage harmed_vehicle armor_left weather_effects"),
    ("unit_attack", {"firer": {"kind": "snipers"}, "target": SQUAD}, "attack_infantry morale_test pinning"),
    ("unit_attack", {"target": SQUAD | {"markers": [{"kind": "foxhole"}]}}, "defensive_position"),
    ("attack_datacard", {}, f"{ROLLS} {ARMOR} systems_damage"),
    ("satchel_attack", {}, f"{ROLLS} {ARMOR} attack_modifiers encumbrance"),
    ("air_strike", {}, f"{ROLLS} attack_modifiers attack_vehicle"),
    ("anti_aircraft", {}, f"{ROLLS} range_band attack_vehicle"),
    ("emplacement", {}, f"{ROLLS} damage_vs_armor armor_left systems_damage"),
    ("zombie_attack", {}, f"{ROLLS} attack_modifiers attack_infantry morale_test"),
    ("sniper_shot", {}, f"{ROLLS} weapon_attack sights_and_optics morale_test"),
    ("sniper_at_vehicle", {}, f"{ROLLS} {ARMOR} weapon_reach systems_damage"),
    ("duel", {}, f"{ROLLS} attack_vehicle systems_damage armor_left"),
    ("duel", {"blue": "5cm Pak 38", "red": "Scout car"}, "unit_attack unit_weapons"),
    ("advanced_initiative", {}, "skill_roll"),
    ("order_of_play", {}, "leader_setup advanced_initiative"),
    ("dangerous_landing", {}, "dangerous_terrain_test movement_cost threshold_test"),
    ("step_cost", {"markers": [{"kind": "tank traps"}]}, "obstacles"),
    ("step_hazard", {}, "dangerous_terrain_test movement_cost unit_hindrance"),
    ("step_hazard", {"markers": [{"kind": "crater"}]}, "shell_crater"),
    ("hard_landing_marker", {}, "shell_crater threshold_test morale_test"),
    ("start_of_activation", {"unit": SQUAD | {"pinned_down": True}}, "artillery_pinning unit_hindrance"),
    ("unit_weapons", {}, "unit_actions weapon_actions"),
    ("unit_value", {"unit_hero": "Crack Shot"}, "infantry_cost hero_unit_cost hero_multiplier"),
    ("cp_spending", {"scale": "skirmish"}, "skirmish_command_point"),
    ("call_air_strike", {}, "call_fire_mission threshold_test"),
    ("fire_mission", {"by_turn": 6}, f"{SHELLS} call_fire_mission barrage_schedule artillery_deviation"),
    ("salvo_on_unit", {}, "open_sheaf artillery_damage unit_defense unit_damage artillery_pinning"),
    ("fall_of_salvo", {}, "battery_range_band artillery_attack artillery_deviation"),
    ("detect_unit", {}, f"{LOOKING} unit_outfit"),
    ("hidden_units", {}, f"{LOOKING} camouflage terrain_obscurement detection_arc"),
    ("cross_mine_belt", {}, "infantry_mine_crossing minefield_attack defense_roll unit_defense unit_damage"),
    ("cross_mine_belt", {"unit": {"kind": "BT-7"}}, "vehicle_mine_crossing damage_vs_armor harmed_vehicle"),
    ("clear_mine_lane", {}, "infantry_mine_lane infantry_mine_clearing threshold_test minefield_attack"),
    ("cross_shelled_belt", {}, "artillery_mine_clearing cross_mine_belt"),
    ("turn_laying_mines", {}, "mine_laying_time who_lays_mines"),
    ("requisition_roll", {}, "campaign_values supply_bonus two_dice_roll skill_roll"),
    ("worst_shortage", {}, "supply_roll supply_bonus two_dice_roll"),
]


def refusing(part):
    """A house rule with the part's name and inputs, which allows nothing."""

    def replacement(play, *args, **kwargs):
        raise play.illegal("replaced.")

    function = gk[part].definition.function
    replacement.__signature__, replacement.__wrapped__ = inspect.signature(function), function
    replacement.__annotations__, replacement.__name__ = function.__annotations__, part
    return wb.rule(replacement)


@pytest.mark.parametrize(("composite", "inputs", "parts"), COMPOSITES, ids=[row[0] for row in COMPOSITES])
def test_replacing_a_part_reaches_the_composite(composite, inputs, parts):
    inputs = gk[composite].example | inputs
    assert gk[composite].odds(**inputs)
    for part in parts.split():
        with pytest.raises(IllegalError, match="replaced"):
            gk.variant(part, rules=[refusing(part)])[composite].odds(**inputs)
