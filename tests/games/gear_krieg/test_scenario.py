from fractions import Fraction as F
from itertools import product

import pytest

import workbench as wb

gk = wb.ruleset("gear_krieg")
PAIRS = list(product(range(1, 7), repeat=2))


def reading(**settings):
    return gk.variant("Reading", settings=settings)


def skill_two(pair):
    return 7 if pair == (6, 6) else max(pair)


def test_tables():
    assert [row.threat_value for row in gk.battle_size] == [500, 1000, 2000, 4000, 7000]
    assert [row.first_initiative for row in gk.scouting_advantage] == [False] * 3 + [True] * 3
    assert gk.subplot_effects["coordinated"].modifier == 1


def test_two_dice_under_each_reading():
    assert gk.two_dice_roll.odds().marginal("total").mean() == F(9, 2)
    assert reading(two_dice_meaning="sum").two_dice_roll.odds().marginal("total").mean() == 7


def test_the_last_bidder_keeps_the_budget_unless_bids_are_sealed():
    def fielded(rules):
        return [(each.player, each.threat_value) for each in rules.bidding(500, [450, 400])]

    assert fielded(gk) == [(2, 400), (1, 500)]
    assert fielded(reading(bidding_example="sealed_bids")) == [(2, 400), (1, 450)]
    assert gk.bidding(1000, [900, 1000])[0].victory_point_multiplier == F(10, 9)


@pytest.mark.parametrize(("budget", "bid"), [(2000, 1975), (4000, 3950), (1000, 1050)])
def test_a_bid_must_be_a_step_below_the_budget(budget, bid):
    with pytest.raises(wb.WorkbenchError, match="bidding"):
        gk.bidding(budget, [bid, budget])


def test_glory_under_each_baseline():
    assert gk.glory_multiplier(500, 400, 450) == F(5, 4)
    assert reading(glory_baseline="opponent").glory_multiplier(500, 400, 450) == F(9, 8)


def test_a_subplot_priced_on_the_agreed_budget():
    price = reading(subplot_price_example="agreed_budget").subplot_cost(500, 1, bid=400)
    assert (price.cost, price.left) == (50, 350)
    with pytest.raises(wb.WorkbenchError, match="leave nothing"):
        gk.subplot_cost(500, 10)


def test_priorities():
    # The book's examples: 2 Troops against 4 keeps 80%, and 2 Support allows 20%.
    you, enemy = gk.priority_points(**gk.priority_points.example)
    assert (you.threat_value, you.support, enemy.threat_value, enemy.support) == (800, 200, 1000, 100)
    assert you.scouting.startswith("minor advantage")
    assert enemy.scouting == "none"
    with pytest.raises(wb.WorkbenchError, match="5 points"):
        gk.priority_points(1000, {"troops": 4, "support": 2}, {})


def test_support():
    fighters = [{"aircraft": "fighter", "passes": 10}]
    # 10 passes at 3, 2 rerolls at 10 and a secret at 50 make 100.
    assert gk.support_budget(1000, 1, 0, fighters, 2, 1)
    assert not gk.support_budget(1000, 1, 1, fighters, 2, 1)
    assert reading(air_strike_columns="pay_per_aircraft").support_budget(1000, 1, 27, fighters, 2, 1)
    assert gk.support_budget(1000, 5, 250)
    assert not gk.support_budget(1000, 5, 251)
    assert not gk.support_budget(1000, 5, 0, fighters, condition="winds")


def test_priority_modifies_the_call():
    assert dict(gk.call_air_strike.odds("light_bomber", 2)) == dict(gk.call_fire_mission.odds(2, -1))


def test_a_strafing_pass_is_an_ordinary_attack_with_two_dice():
    strike = gk.air_strike.odds("light_bomber", 1, obscurement=1, defense_modifier=-3, armor=10)
    assert dict(strike) == dict(gk.attack_vehicle.odds(2, -1, 2, -3, 8, 10, rof=4))
    strafed = gk.air_strike.odds("fighter", squad="veteran")
    assert dict(strafed) == dict(gk.attack_infantry.odds(2, 0, "veteran", 6, rof=2))
    assert gk.air_strike.odds("fighter", 5, scale="skirmish")
    for beyond in ({"distance": 2}, {"passes_flown": 10}):
        with pytest.raises(wb.WorkbenchError, match="air_strike"):
            gk.air_strike.odds("fighter", **beyond)


def test_anti_aircraft_fire_by_brute_force():
    # 2 MU off the line is range 4, Medium (-1). The fighter has +3, Armor 5 and 9 passes left.
    left = {9: 0, 4: 0, 0: 0}
    for gun, pilot in product(PAIRS, PAIRS):
        margin = skill_two(gun) + 2 - 1 - (0 if pilot == (1, 1) else skill_two(pilot) + 3)
        points = 0 if gun == (1, 1) else margin * 6
        left[0 if points >= 15 else 4 if points >= 10 else 9] += F(1, 1296)
    odds = gk.anti_aircraft.odds("fighter", 2, (2, 4, 8, 16), 2, 6, attack_modifier=2, passes_flown=1)
    assert dict(odds.marginal("passes_left")) == left


def test_missions_and_battlefields():
    missions, places = gk.mission_design.odds(), gk.battlefield_roll.odds()
    assert missions.marginal("mission")["destroy"] == missions.marginal("time_limit")["none"] == F(1, 3)
    # Urban is a 6 in every theater; fog is a 5 in one of three.
    assert places.marginal("landscape")["urban"] == F(1, 6)
    assert places.marginal("condition")["fog"] == F(1, 18)


@pytest.mark.parametrize(
    ("mission", "situation", "met"),
    [
        ("capture", {"turns": 3, "nearest_enemy": 4.5}, True),
        ("capture", {"turns": 3, "nearest_enemy": 4}, False),
        ("defend", {"turns": 3, "nearest_friend": 5}, False),
        ("defend", {"turns": 2}, False),
        ("defend", {"turns": 1, "time_is_up": True}, True),
        ("defend", {"turns": 3, "fate": "destroyed"}, False),
        ("destroy", {"fate": "disabled"}, False),
        ("disable", {"fate": "disabled"}, True),
        ("disable", {"fate": "destroyed"}, True),
        ("provide", {"turns": 4}, False),
        ("provide", {"turns": 5}, True),
        ("provide", {"time_is_up": True}, False),
        ("provide", {"fate": "delivered"}, True),
    ],
)
def test_objectives(mission, situation, met):
    assert gk.objective_check(mission, **situation).met is met


def test_game_length():
    assert dict(gk.game_length.odds("random")) == {turns: F(1, 6) for turns in range(6, 12)}
    rising = gk.game_length.odds("random_increasing")
    # Eleven turns need five dice above 1, 2, 3, 4 and 5.
    assert (rising[6], rising[7], rising[11]) == (F(1, 6), F(5, 18), F(120, 6**5))
    later = reading(random_end_timing="a_turn_later").game_length.odds("random_increasing")
    assert later.mean() == rising.mean() + 1
    assert gk.game_length("until_objective", 4) == 5


@pytest.mark.parametrize(
    ("landscape", "patches", "levels", "fits"),
    [
        ("desert", [("sand", 25), ("clear", 25), ("rough", 50)], 1, True),
        ("woodland", [("woods", 49), ("clear", 51)], 1, False),
        ("mountains", [("rough", 74), ("clear", 26)], 2, False),
        ("mountains", [("clear", 1)], 3, True),
        ("swamp", [("water", 75), ("clear", 25)], 1, True),
        ("coastal", [("water", 20), ("water", 20), ("sand", 60)], 1, False),
        ("coastal", [("water", 30), ("sand", 70)], 1, True),
        ("rural", [("urban", 1)], 1, True),
    ],
)
def test_terrain_mix(landscape, patches, levels, fits):
    mapped = [{"terrain": terrain, "area": area} for terrain, area in patches]
    assert gk.terrain_mix_check(landscape, mapped, levels).allowed is fits


def test_subplots_are_equally_likely_and_a_free_one_is_never_the_hero():
    assert dict(gk.subplot_roll.odds()) == {row.name: F(1, 18) for row in gk.subplot_effects}
    assert set(gk.subplot_roll.odds(free=True).values()) == {F(1, 17)}
    assert reading(free_hero_subplot="keep").subplot_roll.odds(free=True)["hero"] == F(1, 18)


def test_the_rolls_that_subplots_call_for():
    assert gk.left_over_ammo.odds(4).mean() == 2
    assert gk.snafu_roll.odds(12).mean() == 2
    assert dict(gk.sabotage_roll.odds()) == dict.fromkeys(("jammed", "light", "heavy"), F(1, 3))
    # One die needs 4, or 6 at -2.
    assert gk.rally_coward.odds(1).marginal("result")["success"] == F(1, 2)
    assert gk.rally_coward.odds(1, low_priority=True).marginal("result")["success"] == F(1, 6)


def test_a_seed_gives_a_whole_scenario_and_its_briefing():
    for seed in range(30):
        scenario = gk.random_scenario.roll(seed=seed).outcome
        assert None not in vars(scenario).values()
        briefing = {line.item: line.details.lower().replace(" ", "_") for line in gk.scenario_briefing(seed)}
        assert briefing["Terrain"].startswith(scenario.landscape)
        assert briefing["Enemy subplot"].startswith(scenario.enemy_subplot)


def test_buying_a_subplot_changes_nothing_else():
    before, after = gk.scenario_briefing(7), gk.scenario_briefing(7, your_extra_subplots=2)
    assert len(after) == len(before) + 2
    assert set(before) <= set(after)


def test_the_odds_of_part_of_a_scenario():
    odds = gk.random_scenario.odds(["time_limit", "terrain"], theater="north_africa")
    assert odds.marginal("landscape")["desert"] == F(1, 3)
    assert len(odds) == 4 * 5


def test_every_printed_scenario_opens_with_all_its_variants():
    counts = [sum(row.scenario == each.name for row in gk.scenario_variants) for each in gk.printed_scenarios]
    assert counts == [3, 3, 2, 3, 5, 2]
    for scenario, count in zip(gk.printed_scenarios, counts, strict=True):
        items = [line.item for line in gk.printed_scenario(scenario.name, range(1, count + 1))]
        assert sum("forces" in item for item in items) == 2
        assert sum("in play" in item for item in items) == count
        assert any("win, 2 VP" in item for item in items)


def forces(scenario, *variants):
    return {
        (each.side, each.unit): (each.count, each.quality) for each in gk.scenario_forces(scenario, variants)
    }


def test_variants_change_the_forces():
    assert forces("monster_mash")["Japanese", "Zombie mob"][0] * 14 == 112
    assert forces("hit_and_fade", 3)["German", "Rockettruppen Raider Section"] == (1, "elite")
    assert forces("hit_and_fade", 3)["American", "Airborne squad"] == (6, "qualified")
    assert forces("hard_landing", 1)["American", "M4A3 Sherman"] == (6, "veteran")
    assert forces("plane_smash", 3)["German", "Infantry squad"] == (6, "qualified")
    assert forces("velikan_lyudoed", 2)["Soviet", "T-45 Tesla tank"] == (2, "elite")
    with pytest.raises(wb.WorkbenchError, match="2 variants"):
        forces("monster_mash", 3)


def test_the_trap_replaces_the_victory_conditions():
    wins = [line.details for line in gk.printed_scenario("plane_smash", [3]) if " win, " in line.item]
    assert len(wins) == 2
    assert all("Stirling" in each for each in wins)


def test_lost_counts_are_flagged_and_can_be_entered():
    assert forces("dose_of_lead", 4)["Soviet", "Sniper team"][0] is None
    assert gk.scenario_forces.odds("dose_of_lead").stand_ins
    assert not gk.printed_scenario.odds("hard_landing").stand_ins
    mine = gk.variant("My copy", tables={"scenario_dose_of_lead": {(4, "count"): 3}})
    assert [each.count for each in mine.scenario_forces("dose_of_lead", [4]) if "Sniper" in each.unit] == [5]


def test_markers_in_the_shallows():
    assert gk.hard_landing_marker.odds("infantry", "qualified")["loses a turn"] == F(1, 3)
    # A crater, and then a 6 on either of two dice.
    assert gk.hard_landing_marker.odds("walker", "qualified")["climbs out"] == F(1, 3) * F(11, 36)
    assert "climbs out" not in gk.hard_landing_marker.odds("tank", "elite")


def test_corrupted_supplies_spare_the_crew():
    usual = gk.systems_damage.odds("light").marginal("worst")
    corrupted = gk.corrupted_supplies.odds().marginal("worst")
    assert "crew_stunned" not in corrupted
    assert corrupted["movement_light"] == pytest.approx(usual["movement_light"] / (1 - usual["crew_stunned"]))


def test_printing_a_scenario_gives_its_briefing():
    assert "All 5 aircraft are damaged or destroyed" in str(gk.printed_scenario("plane_smash"))
    assert "Time limit" in str(gk.scenario_briefing(1942))
