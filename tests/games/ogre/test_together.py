"""One situation has one answer, by whichever rule it is reached, and a house rule reaches them all."""

import random
from fractions import Fraction as F

import pytest

import workbench as wb
from tests.games.tampering import answer, random_settings, with_fixed_outcome
from workbench.engine.errors import IllegalError
from workbench.games.ogre.combat import Result, State
from workbench.games.ogre.fire import Harm
from workbench.games.ogre.forewarning import Alert, Hidden
from workbench.games.ogre.movement import Entry, Going
from workbench.games.ogre.ramming import Ramming
from workbench.games.ogre.treads import TreadLoss

OGRE = wb.ruleset("ogre")
ARMED = ["Infantry", "Heavy Tank", "Missile Tank", "GEV", "Light GEV", "Howitzer"]
SETTINGS = ["sure_kill_odds", "revetment_protection", "entrenchment_multiplier", "partly_entrenched"]
NO = wb.refused("No.")


def house_rules(seed):
    chooser = random.Random(seed)
    if not seed:
        return chooser, OGRE
    crt, units = OGRE.crt.to_frame(), OGRE.unit_stats.to_frame()
    crt.loc[chooser.randint(1, 6), chooser.choice(list(crt.columns))] = chooser.choice(["NE", "D", "X"])
    units.loc[chooser.choice(ARMED), chooser.choice(["attack", "defense"])] = chooser.randint(1, 7)
    settings = random_settings(OGRE, chooser, SETTINGS)
    return chooser, OGRE.variant("Random", settings=settings, tables={"crt": crt, "unit_stats": units})


@pytest.mark.parametrize("seed", range(12))
def test_the_map_the_named_units_and_bare_strengths_agree(seed):
    chooser, rules = house_rules(seed)
    for _ in range(8):
        attackers, target = chooser.choices(ARMED, k=chooser.randint(1, 3)), chooser.choice(ARMED)
        terrain, dug_in = chooser.choice(["clear", "forest", "town", "rubble"]), chooser.randint(0, 2)
        squads = chooser.randint(1, 3) if target == "Infantry" else 1
        named = rules.fire.odds(attackers, target, terrain, squads, dug_in)
        bare = rules.attack_strength(attackers), rules.target_defense(target, terrain, squads, dug_in)
        assert dict(named.marginal("result")) == dict(rules.attack.odds(*bare))
        shots = [{"firer": {"kind": kind}, "weapon": kind} for kind in attackers]
        placed = {"kind": target, "ground": terrain, "squads": squads, "entrenched": dug_in}
        meanings = named.map(lambda hit: hit.meaning.replace("entrenched ", ""))
        assert dict(rules.open_fire.odds(shots, placed).map(str)) == dict(meanings)


@pytest.mark.parametrize("seed", range(12))
def test_attacks_in_turn_agree_by_name_and_by_strength(seed):
    chooser, rules = house_rules(seed)
    attackers, target, squads = chooser.choices(ARMED, k=3), chooser.choice(ARMED), chooser.randint(1, 3)
    kind, squads = ("infantry", squads) if target == "Infantry" else ("armor", 1)
    strengths = [rules.attack_strength([attacker]) for attacker in attackers]
    bare = rules.attack_sequence.odds(strengths, rules.target_defense(target, squads=squads), kind, squads)
    groups = [[attacker] for attacker in attackers]
    assert dict(rules.fire_in_turn.odds(groups, target, squads=squads)) == dict(bare)


@pytest.mark.parametrize("seed", range(6))
def test_a_named_task_is_its_own_rule(seed):
    chooser = random.Random(seed)
    names = ["stuck_unit_dice", "several_vulcans", "finish_ogre_dice", "vulcan_channels", "damaged_vulcan"]
    rules = OGRE.variant("Random", settings=random_settings(OGRE, chooser, names))
    squads, vulcans, drones = chooser.randint(0, 2), chooser.randint(1, 2), chooser.randint(0, 6)
    crew = {"squads": squads, "vulcans": vulcans, "drones": drones}
    for task in ("grade_ridge", "finish_ogre"):
        assert answer(rules.task_attempt, task, **crew) == answer(rules[task], **crew)
    freeing = answer(rules.free_stuck_unit, 3, drones, vulcans)
    assert answer(rules.task_attempt, "free_stuck_unit", **crew) == freeing


TANK_SHOT = [{"firer": {"kind": "Heavy Tank"}, "weapon": "Heavy Tank"}]
GEV, MARK_III = {"kind": "GEV"}, {"kind": "Mark III"}
DRONE = {"kind": "Heavy Drone", "vulcan_distance": 1}
MISS = Harm(Result.NE, State.UNHARMED)
FIRE_PARTS = {"attack": Result.NE, "odds_column": Result.NE, "attack_strength": 1, "target_defense": 9}
COMPOSITES = [
    ("fire", (["Heavy Tank"], "GEV"), FIRE_PARTS | {"attack_effect": MISS}),
    ("attack_plans", (["GEV"] * 2, "GEV"), FIRE_PARTS | {"fire": MISS, "attack_effect": MISS}),
    ("open_fire", (TANK_SHOT, GEV), FIRE_PARTS | {"fire": MISS, "may_fire": NO, "may_combine": NO}),
    (
        "open_fire",
        (TANK_SHOT, GEV | {"revetment": "small"}),
        {"revetment_capacity": NO, "revetment_defense": 9},
    ),
    ("open_fire", (TANK_SHOT, MARK_III), {"tread_attack": TreadLoss(Result.NE, 0, 45, 3)}),
    ("tread_attack", ("GEV",), {"attack": Result.NE, "attack_strength": 1, "ogre_move": 1}),
    ("unfinished_ogre", (["GEV"], "AP Gun"), {"fire": MISS, "attack": Result.NE}),
    ("duel", ("Heavy Tank", "GEV"), {"fire": MISS, "may_fire": NO, "ready_weapons": (), "target_defense": 4}),
    ("duel", ("Heavy Tank", "GEV"), {"start_turn": wb.UNHARMED, "open_fire": wb.UNHARMED}),
    ("duel", ("Mark III", "Mark III"), {"spend_shot": wb.UNHARMED}),
    ("movement_points", ("Mark III",), {"ogre_move": 1}),
    ("take_step", ("GEV", "clear", "clear", ["road"]), {"enter_hex": Entry(3), "track_bonus": 2}),
    ("bad_going", ("GEV", "forest"), {"terrain_navigation": Going.SAFE, "enter_hex": Entry(1)}),
    ("enter_enemy_hex", (MARK_III, GEV), {"ram": Ramming(State.UNHARMED, 0, 0)}),
    ("enter_enemy_hex", (MARK_III, {"kind": "Infantry"}), {"entrenched_vs_ogre": 0}),
    ("start_turn", ({"disabled": True, "recovery": "by_die"},), {"assisted_recovery": True}),
    ("dig_in", ({"kind": "Vulcan"},), {"dig_entrenchments": 1, "squad_equivalents": 1}),
    ("turn_laying_mine", (DRONE, {"mines": []}), {"drone_supervision": NO, "place_mine": False}),
    ("turn_disarming", ({"kind": "Vulcan"}, {}), {"vulcan_warning": Alert(None, Hidden.NOTHING)}),
    ("target_defense", ("GEV", "clear", 1, 0, True), {"revetment_capacity": NO, "revetment_defense": 9}),
    ("unfinished_ogre", (["GEV"],), {"unfinished_result": Result.NE}),
    ("rescue_turns", (3,), {"free_stuck_unit": True, "terrain_navigation": Going.SAFE}),
    ("cross_mined_hexes", ("GEV", [{"number": 1}], 1, "escort"), {"detect_mines": False, "mine_escort": NO}),
    ("cargo_exposure", (4, "X", "deck", "Light Tank"), {"spillover": MISS}),
    ("stack_risks", (["Howitzer"], [{"unit": "GEV"}] * 2), {"spillover": MISS, "fire": MISS}),
    ("may_work", ("Vulcan",), {"task_eligibility": NO}),
    ("swamp_entry", (), {"terrain_navigation": Going.SAFE}),
    ("build_revetment", ("small", 2), {"vulcan_task": True, "control_channels": NO}),
    ("task_turns", ("grade_ridge", 1), {"task_attempt": True, "grade_ridge": True, "engineering_task": True}),
    ("job_time", ("assemble Mark II",), {"assisted_job_time": 1}),
]


@pytest.mark.parametrize(
    ("composite", "inputs", "part", "outcome"),
    [(name, inputs, *part) for name, inputs, parts in COMPOSITES for part in parts.items()],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_replacing_a_part_moves_the_composite(composite, inputs, part, outcome):
    house = with_fixed_outcome(OGRE, part, outcome)
    assert answer(house[composite], *inputs) != answer(OGRE[composite], *inputs)


def test_ap_guns_have_one_attack_in_any_plan():
    assert [plan.destroyed_chance for plan in OGRE.attack_plans(["AP Gun"] * 2, "Infantry")] == [F(5, 6)]
    assert len(OGRE.attack_plans(["AP Gun"] * 2, "Command Post")) == 2


def test_a_vulcan_controls_four_drones_whoever_stands_by():
    assert answer(OGRE.task_attempt, "free_stuck_unit", 1, 1, 6, {"size": 7}) is None
    assert answer(OGRE.free_stuck_unit, 7, 6) is None
    assert answer(OGRE.build_revetment, "large", 6) is None
    assert answer(OGRE.grade_ridge, vulcans=1, drones=5) is None
    assert answer(OGRE.task_attempt, "repair_rail", 1, 0, 1, {"vulcan_distance": None}) is None
    assert OGRE.free_stuck_unit.odds(7, 4)[True] == F(91, 216)


def test_only_a_vulcan_guides_a_drone_past_ap_guns():
    site = {"weapons": "ap_only", "vulcan_distance": None}
    assert answer(OGRE.task_attempt, "finish_ogre", 1, 0, 1, site) is None
    assert OGRE.task_attempt.odds("finish_ogre", 1, 0, 1, site | {"vulcan_distance": 1})[True] == F(11, 36)


def test_our_own_figures_are_flagged():
    assert OGRE.ogre_move.odds("Vulcan", 30).stand_ins
    assert not OGRE.ogre_move.odds("Mark V", 30).stand_ins
    assert OGRE.entrenched_defense.odds(1, 1, "damaged forest").stand_ins
    assert OGRE.structure_damage.odds(1, overrun=True, terrain="town").stand_ins


@pytest.mark.parametrize(
    ("setting", "reading", "rule", "inputs", "outcome", "book", "house"),
    [
        ("finish_ogre_dice", "one_die_next_turn", "finish_ogre", (3,), True, F(7, 8), F(1, 2)),
        ("swamp_wait", "starts_next_turn", "swamp_entry", (True,), (7, False), 0, F(1, 6)),
        ("job_time_rounding", "keeps_scaling", "assisted_job_time", (30, 4), 10, 0, 1),
        ("several_vulcans", "only_one", "vulcan_task", (6, 2), False, F(5, 6) ** 4, F(5, 6) ** 2),
        ("vulcan_guides_itself", True, "swamp_entry", (), (0, True), F(1, 3), F(1, 6)),
        ("leveling_without_truck", "shares_a_truck", "level_terrain", (2, 0, 0, 1), True, F(1, 6), F(11, 36)),
        (
            "entrenchment_own_terrain",
            True,
            "attack_entrenchments",
            (4, 3, False, "town"),
            0,
            F(1, 3),
            F(1, 6),
        ),
        ("detection_six_hexes", "six_succeeds", "detect_mines", (6,), True, 0, F(1, 6)),
        ("unprinted_tread_steps", "at_the_last_tread", "ogre_move", ("Vulcan", 1), 4, 0, 1),
        ("building_shelter_in_overrun", False, "structure_damage", (1, 0, True, "town"), 16, 0, 1),
    ],
)
def test_each_reading_has_its_odds(setting, reading, rule, inputs, outcome, book, house):
    other = OGRE.variant("Other reading", settings={setting: reading})
    assert [rules[rule].odds(*inputs).get(outcome, 0) for rules in (OGRE, other)] == [book, house]


def test_readings_that_allow_or_forbid():
    readings = {
        "revetment_sharing": "below_its_size",
        "reload_without_vulcan": True,
        "disabled_attack": "always",
        "mine_escort_vulcan": "may_fire",
        "mixed_channels": False,
    }
    other = OGRE.variant("Other readings", settings=readings)
    assert not other.revetment_capacity("small", ["Light Tank"] * 3)
    assert other.revetment_capacity("small", ["Heavy Tank"])
    assert other.reload_external_missiles(4, 0, 2) == 2
    assert other.may_fire("Heavy Tank", 1, disabled=True)
    assert [bool(rules.mine_escort("Vulcan", busy=True)) for rules in (OGRE, other)] == [False, True]
    assert [bool(rules.control_channels(1, 4)) for rules in (OGRE, other)] == [True, False]


def test_whole_ogres_duel():
    # Each main battery silences the other one time in three, and AP guns cannot harm an Ogre.
    assert OGRE.duel.odds("Mark I", "Mark I")["blue_wins"] == F(1, 3) / (1 - F(2, 3) ** 2)
    assert OGRE.duel.odds("Howitzer", "Mark III", distance=6)["blue_wins"] == 1
    # Two missiles at 6 against 1 are a sure kill.
    assert OGRE.duel.odds("Mark III", "Howitzer", distance=5)["blue_wins"] == 1


def test_a_duel_leaves_no_weapon_out():
    # A Superheavy's 6 and its two AP guns make 8 against 2 squads, which is 4-1; the gun alone is 3-1.
    first_volley = OGRE.duel.roll("Superheavy", "Infantry", red_squads=2, dice=[2])
    assert first_volley.outcome == "blue_wins"
    with pytest.raises(IllegalError, match="cruise missile"):
        OGRE.duel.odds("Missile Crawler", "GEV")


def test_fieldworks_count_in_plans_rams_and_duels():
    # 4 against a GEV's 2, and 1 for the revetment, is 1-1.
    assert OGRE.attack_plans(["Heavy Tank"], "GEV", revetment=True)[0].destroyed_chance == F(1, 3)
    # 4 against 4 is 1-1, and the Ninja's -1 leaves only a 6.
    assert OGRE.attack_plans(["Heavy Tank"], "Main Battery", ogre="Ninja")[0].destroyed_chance == F(1, 6)
    (risk,) = OGRE.stack_risks(["Heavy Tank"], [{"unit": "Main Battery"}], ogre="Ninja")
    assert risk.destroyed_chance == F(1, 6)
    # A GEV rams at 4: against two entrenched squads that is 1-1, not 2-1.
    crash = OGRE.ram_by_armor.odds("GEV", "Infantry", squads=2, entrenched=2)
    assert crash.marginal("state")["destroyed"] == F(1, 3)
    # Blue kills at 1-2 on a 5 or 6, and Red at 1-1 on 3 or more.
    assert OGRE.duel.odds("Infantry", "Infantry", red_entrenched=1)["blue_wins"] == F(1, 3) / (1 - F(2, 9))
    assert answer(OGRE.duel, "Superheavy", "GEV", blue_revetment="small") is None


def test_a_rescue_takes_the_wait_the_entry_and_the_pulls():
    assert OGRE.rescue_turns.odds(3)[2] == F(2, 3) * F(1, 6)
    prepared = OGRE.rescue_turns.odds(3, prepared=True)
    assert (prepared[3], prepared.mean()) == (F(1, 36), pytest.approx(3.5 + 1 + 6))


def test_the_supplements_rows_are_cited_as_its_own():
    assert [OGRE.ogre_sheets.provenance_of(ogre) for ogre in ("Vulcan", "Mark V")] == [
        "supplement",
        "base game",
    ]
    assert OGRE.unit_stats.provenance_of("Heavy Drone") == "supplement"
    assert OGRE.ogre_sheets.source.endswith("(draft of 8-25): 14.01 for Vulcan")
