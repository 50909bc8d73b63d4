"""One situation has one answer, by whichever rule it is reached, and a house rule reaches them all."""

import random
from fractions import Fraction as F

import pytest

import workbench as wb
from tests.games.tampering import answer, random_settings, with_fixed_outcome
from workbench.battlefield import Area, Battlefield, Scale, Table
from workbench.engine import centimetres
from workbench.games.epic_ogre.damage import Fate
from workbench.games.epic_ogre.falling import Landing
from workbench.games.epic_ogre.overruns import Contest, Loser, Overrun
from workbench.games.epic_ogre.ramming import Ram, State
from workbench.games.epic_ogre.riders import Toll
from workbench.games.epic_ogre.tacnukes import Hits, Round
from workbench.panels import TemplatePlacement

EPIC = wb.ruleset("epic_ogre")
WEAPONS = [
    "Battlecannon",
    "Twin Lascannon",
    "Volcano Cannon",
    "Light Tacnuke",
    "Medium Tacnuke",
    "Basilisk Gun",
]
CARRIERS = ["Rhino", "Leman Russ", "Heavy Tank", "Mk I Ogre"]
SETTINGS = [
    "scatter_effect",
    "spillover_saves",
    "riders_hit_up_to",
    "hulk_cover_step",
    "rider_hit_trigger",
    "rider_tacnuke",
    "disable_table_range",
]
NO = wb.refused("No.")


def house_rules(seed):
    chooser = random.Random(seed)
    if not seed:
        return chooser, EPIC
    units = EPIC.unit_stats.to_frame()
    units.loc[chooser.choice(CARRIERS), "save"] = chooser.randint(1, 6)
    settings = random_settings(EPIC, chooser, SETTINGS) | {"scatter_bearings": 4}
    return chooser, EPIC.variant("Random", settings=settings, tables={"unit_stats": units})


@pytest.mark.parametrize("seed", range(10))
def test_a_vehicle_fares_alike_bare_ridden_and_on_the_table(seed):
    chooser, rules = house_rules(seed)
    for _ in range(3):
        weapon, target = chooser.choice(WEAPONS), chooser.choice(CARRIERS)
        terrain = chooser.choice(["open", "woods", "trench"])
        aim = {"to_disable": chooser.random() < 0.5}
        bare = rules.fire_weapon.odds(weapon, target, terrain, **aim)
        ridden = rules.shoot_ridden_vehicle.odds(weapon, target, "Terminator", terrain, **aim)
        assert dict(ridden.marginal("vehicle")) == dict(bare)
        on_table = rules.open_fire.odds(
            {"kind": "Baneblade"}, weapon, {"kind": target, "ground": terrain}, **aim
        )
        assert dict(on_table.map(str)) == dict(bare.map(lambda fate: fate.replace("_", " ")))


@pytest.mark.parametrize("seed", range(8))
def test_a_ram_by_name_is_the_ram_by_size(seed):
    chooser = random.Random(seed)
    names = ["ram_whose_size", "ram_clean_win", "kamikaze_bonus", "kamikaze_survival", "crush_success"]
    rules = EPIC.variant("Random", settings=random_settings(EPIC, chooser, names))
    assert dict(rules.ram_attack.odds("Warhound", "Rhino")) == dict(rules.ram.odds(7, 2))
    on_ogre = rules.ram_attack.odds("Fighter", "Mk I Ogre").marginal("rammer")
    assert dict(on_ogre) == dict(rules.kamikaze.odds(2, 5).marginal("rammer"))
    charge = rules.charge_home.odds("Baneblade", "Rhino", "charge")
    assert charge.chance(lambda clash: str(clash.defender) == "destroyed") == (
        rules.ram.odds(5, 2).marginal("target").get("destroyed", 0)
    )


RUSS, RHINO = {"kind": "Leman Russ"}, {"kind": "Rhino"}
BLOCKED_BRIDGE = {"wrecks": [RHINO | {"state": "hulk"}], "roadway": ["bridge"]}
NO_RAM = Ram(State.UNDAMAGED, State.UNDAMAGED)
SHOT_PARTS = {"hit_number": 2, "roll_to_hit": 1, "saving_throw": True, "disable_roll": Fate.DISABLED}
COMPOSITES = [
    ("shoot", ("Lascannon", "Rhino"), SHOT_PARTS | {"cover_modifier": -1, "suffer_hits": Fate.UNHARMED}),
    ("shoot", ("Volcano Cannon", "Mk I Ogre", "water"), {"underwater": wb.allowed("Yes.")}),
    ("fire_weapon", ("Lascannon", "Rhino"), {"shoot": Fate.UNHARMED}),
    ("fire_weapon", ("Basilisk Gun", "Rhino"), {"barrage": Fate.UNHARMED}),
    ("fire_weapon", ("Light Tacnuke", "Rhino"), {"tacnuke_round": Round()}),
    (
        "open_fire",
        (RUSS, "Lascannon", RHINO),
        SHOT_PARTS | {"fire_weapon": Fate.UNHARMED, "leaves_hulk": False},
    ),
    ("open_fire", (RUSS, "Lascannon", RHINO | {"state": "hulk"}), {"clear_by_fire": True}),
    (
        "open_fire",
        (RUSS, "Lascannon", RHINO | {"rider_squads": 1}),
        {"rider_hit": Fate.UNHARMED, "fire_on_riders": Toll(Fate.UNHARMED, 0)},
    ),
    (
        "shoot_ridden_vehicle",
        ("Lascannon", "Rhino", "Terminator"),
        {"fire_on_riders": Toll(Fate.UNHARMED, 0)},
    ),
    ("tacnuke_riders", ("Light Tacnuke", "Rhino", "Terminator"), {"fire_on_riders": Toll(Fate.UNHARMED, 0)}),
    (
        "fire_weapon",
        ("Light Tacnuke", "Terminator", "building"),
        {"building_spillover": True, "building_collapse": False},
    ),
    ("template_on_unit", ({"kind": "Terminator", "ground": "building"},), {"building_spillover": True}),
    ("template_on_road", ("Basilisk Gun",), {"road_damage": True}),
    ("ways_to_clear_road", ("Land Raider", ["Rhino"]), {"shove": centimetres(1)}),
    ("pass_obstacles", ({"kind": "Mk III Ogre"}, [BLOCKED_BRIDGE]), {"falling": Landing(Fate.UNHARMED, 1)}),
    ("duel", ("Leman Russ", "Predator"), {"hit_number": 2, "recovery_attempt": True, "ready_weapons": ()}),
    ("clear_by_fire", ("Lascannon", "Rhino"), {"hit_number": 2, "roll_to_hit": 1}),
    ("clear_by_fire", ("Basilisk Gun", "Rhino"), {"barrage_hits": 1}),
    ("clear_by_fire", ("Light Tacnuke", "Rhino"), {"tacnuke_hits": Hits()}),
    ("ways_to_clear_road", ("Rhino", ["Baneblade"]), {"clear_by_fire": True, "overrun_hulk": True}),
    ("disabled_recovery", (), {"recovery_attempt": True}),
    ("end_phase", ("disabled", 1), {"recovery_attempt": True}),
    ("ram_attack", ("Fighter", "Mk I Ogre"), {"kamikaze": NO_RAM, "ogre_ram": NO_RAM, "ram_legality": NO}),
    ("charge_home", ("Baneblade", "Rhino", "charge"), {"ram_attack": NO_RAM, "crush": True}),
    (
        "charge_home",
        ("Rhino", "Terminator", "charge"),
        {"overrun": Contest(Loser.NEITHER), "overrun_attack": Overrun(Fate.UNHARMED, Fate.UNHARMED)},
    ),
    ("take_step", ("Rhino", "woods"), {"movement_cost": 5}),
    ("take_step", ("Rhino", "woods", "open", ["road"]), {"road_blocked": True}),
    ("move_this_turn", ("Rhino",), {"move_allowance": centimetres(1)}),
    ("falling", ("Knight Paladin", 2), {"roll_to_hit": 0, "saving_throw": False}),
]


@pytest.mark.parametrize(
    ("composite", "inputs", "part", "outcome"),
    [(name, inputs, *part) for name, inputs, parts in COMPOSITES for part in parts.items()],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_replacing_a_part_moves_the_composite(composite, inputs, part, outcome):
    house = with_fixed_outcome(EPIC, part, outcome)
    assert answer(house[composite], *inputs) != answer(EPIC[composite], *inputs)


def test_water_shields_an_ogre_and_silences_it():
    ogre = {"kind": "Mk III Ogre", "ground": "water"}
    assert answer(EPIC.shoot, "Volcano Cannon", "Mk III Ogre", "water") is None
    assert answer(EPIC.open_fire, ogre, "Medium Tacnuke", RHINO) is None
    assert answer(EPIC.open_fire, ogre | {"lines": ["bridge"]}, "Medium Tacnuke", RHINO)
    assert answer(EPIC.charge_home, "GEV", "Mk III Ogre", "charge", target_ground="water") is None
    # One gun needs 6, and 9 under water: 1/36. A save of 1 at -2 then fails a third of the time.
    shelled = EPIC.open_fire.odds({"kind": "Basilisk"}, "Basilisk Gun", ogre)
    assert shelled.map(str)["location hit"] == F(1, 108)


def test_a_gev_halts_at_the_waters_edge():
    assert EPIC.water_surface("GEV", 50, to_water=10) == (centimetres(10), "surface", True)
    assert EPIC.water_surface("Mk III Ogre", 50, to_water=10) == (centimetres(15), "submerged", False)
    assert EPIC.take_step("GEV", "water", "open").first_only
    assert EPIC.take_step("GEV", "water", "water").bonus == 7  # A fifth of 35 cm.


def test_a_hulk_on_the_road_forces_a_detour():
    hulk = [{"size": 3}]
    assert EPIC.take_step("Land Raider", "woods", along=["road"]).cost == 1
    assert EPIC.take_step("Land Raider", "woods", along=["road"], markers=hulk).cost == 2
    assert EPIC.take_step("Land Raider", "woods", along=["highway"], markers=hulk).cost == 1
    assert EPIC.take_step("Land Raider", "water", along=["bridge"], markers=hulk).cost is None


def test_artillery_clears_a_hulk():
    assert EPIC.clear_by_fire.odds("Whirlwind Launcher", "Land Raider")[True] == F(1, 6)
    ways = EPIC.ways_to_clear_road("Land Raider", ["Whirlwind"])
    assert [way.way for way in ways] == ["overrun", "fire Whirlwind Launcher"]


def test_a_flyer_dives_on_infantry():
    assert EPIC.ram_attack.odds("Fighter", "Guard Tactical").marginal("target")["destroyed"] == F(5, 6)


def test_the_treads_of_a_rammed_ogre_are_our_guess():
    assert any("ogre_rammed" in str(read) for read in EPIC.ogre_ram.odds(7, 2, rammed=True).stand_ins)
    assert not EPIC.ogre_ram.odds(7, 2).stand_ins


def test_each_reading_has_its_odds():
    readings = {
        "hulk_overrun": "contest_first",
        "rider_hit_trigger": "own_roll",
        "crush_success": "clean_win",
    }
    other = EPIC.variant("Other readings", settings=readings)
    # 2D6 beats 2D6 in 575 ways of 1296.
    assert other.overrun_hulk.odds()[True] == F(575, 1296) * F(5, 18)
    assert other.rider_hit.odds("Lascannon", "Guard Tactical")["destroyed"] == F(1, 2) * F(1, 3)
    # Size 7 against 3 wins by 3 or more unless its die is 2 or more lower: 26 ways of 36.
    assert other.ram.odds(7, 3).chance(lambda ram: ram.crushed) == F(26, 36)


def test_units_fire_in_the_phase_of_their_orders():
    def phases(unit, orders):
        return [bool(EPIC.ready_weapons(unit, orders, phase)) for phase in ("first fire", "advance fire")]

    assert phases(RUSS, "first_fire") == phases({"kind": "Mk I Ogre"}, "advance") == [True, False]
    assert phases(RUSS, "advance") == [False, True]
    assert phases(RUSS, "charge") == phases(RUSS | {"state": "disabled"}, "advance") == [False, False]
    assert EPIC.ready_weapons(RHINO | {"rider_squads": 1}) == ("Point Defense", "Lasguns")


def test_a_vehicle_disabled_before_it_fires_loses_that_shot():
    # Whichever is disabled, its foe has one more volley for each roll to recover, and Blue then fires first
    # again. So Blue wins as often as it is the first to do harm. A volley fails 7/9 × 5/6 of the time.
    miss = F(7, 9) * F(5, 6)
    assert EPIC.duel.odds("Leman Russ", "Leman Russ")["blue_wins"] == 1 / (1 + miss)
    assert EPIC.duel.odds("Leman Russ", "Leman Russ", "coin_toss")["blue_wins"] == F(1, 2)


def test_a_duel_leaves_no_weapon_out():
    assert EPIC.duel.odds("Basilisk", "Leman Russ", distance=100)["blue_wins"] == 1
    # A Basilisk's two shots each hit on a 6, and the squad's one cannot reach.
    assert EPIC.duel.roll("Basilisk", "Guard Tactical", distance=100, dice=[1, 6]).outcome == "blue_wins"
    assert answer(EPIC.duel, "Mk III Ogre", "Rhino") is None


def test_any_weapon_may_try_to_disable():
    # A hit on a 6, a save of 4 at -2 that fails 5 times in 6, and then 4 or more on the Disabled table.
    shelled = EPIC.fire_weapon.odds("Basilisk Gun", "Rhino", to_disable=True)
    assert shelled["disabled"] == F(1, 6) * F(5, 6) * F(1, 2)
    aimed, plain = (
        EPIC.shot_aftermath.odds("Light Tacnuke", "Rhino", to_disable=aim) for aim in (True, False)
    )
    assert aimed.marginal("fate")["disabled"] > plain.marginal("fate")["disabled"]


def test_a_stand_may_die_with_its_building():
    missed = with_fixed_outcome(with_fixed_outcome(EPIC, "tacnuke_round", Round(1)), "saving_throw", True)
    # One die hits on 5+, and a light building's 6+ at -1 fails on 2D6 in 15 ways of 36.
    shot = "Light Tacnuke", "Guard Tactical", "light_building"
    assert missed.tacnuke_on_occupants.odds(*shot, "top")["destroyed"] == F(1, 3) * F(15, 36)
    assert missed.tacnuke_on_occupants.odds(*shot)["destroyed"] == F(1, 3) * F(15, 36) * F(1, 3)
    upstairs = {"kind": "Guard Tactical", "ground": "light_building", "level": 2}
    aimed = missed.open_fire.odds(RUSS, "Light Tacnuke", upstairs)
    covered = missed.template_on_unit.odds(upstairs, "Light Tacnuke", is_target=True, roll={"hits": 1})
    assert aimed.map(str)["destroyed"] == covered.map(str)["destroyed"] == F(1, 3) * F(15, 36)
    # Spillover spares the building of a stand that is not the target.
    assert dict(missed.template_on_unit.odds(upstairs, "Light Tacnuke", zone="spillover").map(str)) == {
        "unharmed": 1
    }


def test_a_ram_costs_an_ogre_five_centimetres():
    assert {(clash.goes_on, clash.toll) for clash in EPIC.charge_home.odds("Mk III Ogre", "Rhino")} == {
        (True, 5)
    }


def test_a_barrage_that_falls_just_short_still_covers_its_target():
    # The template lands at 150 cm, and reaches 3 cm farther. A 6 hits, and the squad has no save.
    assert EPIC.fire_weapon.odds("Basilisk Gun", "Guard Tactical", distance=152)["destroyed"] == F(1, 6)
    assert answer(EPIC.fire_weapon, "Basilisk Gun", "Guard Tactical", distance=154) is None


def test_no_gun_clears_a_hulk_from_under_water():
    assert answer(EPIC.clear_by_fire, "Lascannon", "Mk I Ogre", terrain="water") is None


def test_every_squad_that_rides_is_at_risk():
    def both_lost(odds):
        return odds.chance(lambda effect: dict(effect.adds).get("rider_squads") == -2)

    laden = RUSS | {"rider_squads": 2}
    # The tank survives a Basilisk's shell 25 times in 27, and each squad is hit on 1 to 3.
    direct = EPIC.open_fire.odds({"kind": "Basilisk"}, "Basilisk Gun", laden)
    assert (
        both_lost(direct) == both_lost(EPIC.template_on_unit.odds(laden, "Basilisk Gun", 1)) == F(25, 27) / 4
    )
    nuked = EPIC.fire_on_riders.odds("Light Tacnuke", "Leman Russ", "Guard Tactical", 2)
    assert set(nuked.marginal("squads_lost")) == {0, 2}


def test_riders_fire_on_their_own_orders():
    laden = RHINO | {"rider_squads": 1}
    assert EPIC.ready_weapons(laden, "charge") == ("Lasguns",)
    assert EPIC.ready_weapons(laden, "advance", "first fire", "first_fire") == ("Lasguns",)


def test_an_ogre_that_leaves_a_bridge_takes_the_fall():
    # One level costs Size 7 four dice of treads.
    assert (
        EPIC.pass_obstacles.odds({"kind": "Mk III Ogre"}, [BLOCKED_BRIDGE]).map(lambda end: end.lost).mean()
        == 14
    )


def test_a_gev_that_rams_from_the_water_sinks():
    clashes = EPIC.charge_home.odds("GEV", "Baneblade", "charge", unit_ground="water")
    assert {clash.attacker.leaves for clash in clashes} == {""}


@pytest.mark.parametrize(
    ("setting", "reading", "ask", "book", "house"),
    [
        (
            "disable_table_range",
            "naturals_stand",
            lambda it: it.disable_roll.odds(False, 3).get("disabled", 0),
            0,
            F(1, 6),
        ),
        # Size 5 beats Size 2 five times in six. A Rhino then fails its save on 1-3, and dies on 1-4.
        (
            "ram_saves",
            "saved_as_a_hit",
            lambda it: it.ram_attack.odds("Baneblade", "Rhino").marginal("target")["destroyed"],
            F(5, 6),
            F(5, 18),
        ),
        # A hit on 5+, or else the riders' own 1 to 3.
        (
            "rider_tacnuke",
            "both_rolls",
            lambda it: it.tacnuke_riders.odds(
                "Light Tacnuke", "Rhino", "Guard Tactical", zone="spillover"
            ).marginal("riders")["destroyed"],
            F(1, 3),
            F(2, 3),
        ),
        # A save of 3+ at -2 fails on 1 to 4, and two dice on 4+ hit three times in four.
        (
            "road_spillover",
            "hit_first",
            lambda it: it.template_on_road.odds("Medium Tacnuke")[True],
            F(2, 3),
            F(1, 2),
        ),
        ("missing_heading", "blocks_any_road", lambda it: it.road_blocked((), 1, True), False, True),
        (
            "cut_but_passable",
            "driven_around",
            lambda it: it.road_passage("Rhino", cratered=True).way,
            "over_the_crater",
            "around",
        ),
        (
            "driving_off_bridge",
            "any_that_may_survive",
            lambda it: it.road_detour("Baneblade", on_bridge=True).way,
            "stopped",
            "off_the_bridge",
        ),
        (
            "ranging_crater",
            "own_template",
            lambda it: it.ranging_fire("Medium Tacnuke", 60).crater,
            False,
            True,
        ),
        (
            "gev_shoreline",
            "on_entering",
            lambda it: it.take_step("GEV", "open", "water").first_only,
            True,
            False,
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_doubt_is_a_setting(setting, reading, ask, book, house):
    assert (ask(EPIC), ask(EPIC.variant("Other reading", settings={setting: reading}))) == (book, house)


def test_a_hulk_covers_any_model_from_a_template_that_is_fired_directly():
    squad, line = {"kind": "Guard Tactical"}, [{"hulks_between": [{"size": 2, "sizes": [1]}]}]

    def dies(*attack, **how):
        return EPIC.template_on_unit.odds(squad, *attack, fire_lines=line, **how).map(str)["destroyed"]

    # Six points hit on 4+, or 5+ behind the hulk.
    assert [dies("Whirlwind Launcher", 3, indirect=way) for way in (True, False)] == [F(1, 2), F(1, 3)]
    # Spillover needs a 6, and cover lends a save of 6.
    assert dies("Light Tacnuke", zone="spillover") == F(1, 6) * F(5, 6)
    friend = {"unit": "Guard Tactical", "right": 3, "hulk_size": 2}
    on_target = with_fixed_outcome(EPIC, "tacnuke_round", Round(1))
    assert on_target.friendly_spillover.odds("Light Tacnuke", "Rhino", friend)["destroyed"] == F(5, 36)


@pytest.mark.parametrize("seed", range(4))
def test_a_stand_in_a_building_fares_alike_under_the_template_panel(seed):
    chooser, rules = house_rules(seed)
    stand, building = (
        chooser.choice(["Guard Tactical", "Terminator"]),
        chooser.choice(["light_building", "bunker"]),
    )
    house = Area(building, ((8, 8), (12, 8), (12, 12), (8, 12)))
    field = Battlefield(Table(20, 40), Scale("cm", centimetres(1)), areas=(house,), sides=("Blue", "Red"))
    panel = TemplatePlacement(rules, field)
    panel.add_unit("GEV", (10, 30), name="Gun", side="Blue")
    panel.add_unit(stand, (10, 10), name="Stand", side="Red", facing=180)
    panel.set(weapon="Light Tacnuke", target="Stand")
    shown = panel.result.query("unit == 'Stand'").set_index("outcome").exact
    assert shown["destroyed"] == rules.fire_weapon.odds("Light Tacnuke", stand, building, 20)["destroyed"]
