from fractions import Fraction as F
from itertools import permutations

import pytest

import workbench as wb
from workbench.board.duels import groupings


def chances(game, **inputs):
    return {plan.way: plan[1] for plan in wb.rank_attacks(game, **inputs)}


def test_groupings_are_counted_as_in_combinatorics():
    # Bell's, Fubini's and the partition numbers, and compositions.
    assert len(groupings("abcde")) == 52
    assert len(groupings("abcd", ordered=True)) == 75
    assert len(groupings("a" * 8)) == 22
    assert len(groupings("a" * 5, ordered=True)) == 16
    with pytest.raises(wb.WorkbenchError, match="Name fewer"):
        groupings(range(9))


def test_one_attack_on_a_tank_or_two_or_four():
    found = chances("ogre", attackers=["Light GEV"] * 4, target="Light Tank")
    assert found["4 × Light GEV"] == F(1, 2)
    assert found["2 × Light GEV, then 2 × Light GEV"] == F(2, 3)
    assert found[", then ".join(["Light GEV"] * 4)] == F(49, 81)


def test_four_gevs_on_a_main_battery():
    found = chances("ogre", attackers=["GEV"] * 4, target="Main Battery")
    assert next(iter(found.items())) == ("2 × GEV, then 2 × GEV", F(5, 9))
    assert (found["GEV, then GEV, then GEV, then GEV"], found["4 × GEV"]) == (F(671, 1296), F(1, 2))


def test_order_counts_against_squads():
    found = chances("ogre", attackers=["Heavy Tank", "Light GEV"], target="Infantry", squads=3)
    # The tank at 1-1: X, or D and then X at 1-2. Going first, the Light GEV is off the table.
    assert found["Heavy Tank, then Light GEV"] == F(1, 3) + F(1, 3) * F(1, 6)
    assert found["Light GEV, then Heavy Tank"] == F(1, 3)


def test_splitting_a_squads_fire():
    squad = {"quality_die": 8, "weapon_dice": [12, 10], "range_die": 8}
    split, whole = wb.rank_attacks("stargrunt", **squad)
    assert (split.suppressed_chance, whole.suppressed_chance) == (F(9373, 10240), F(133, 160))
    assert [split.mean_hits, whole.mean_hits] == pytest.approx([1.04, 1.26], abs=0.005)
    assert wb.rank_attacks("stargrunt", **squad, rank_by="hits") == (whole, split)


def test_pooling_barrage_points():
    # Two points hit on a 6, and four on 5 or more. The target has no save.
    found = chances("epic_ogre", weapon="Whirlwind Launcher", target="Guard Tactical", guns=2)
    assert found == {"2 guns": F(1, 3), "1 gun, then 1 gun": F(11, 36)}


@pytest.mark.parametrize("game", ["gear_krieg", "battlefront"])
def test_a_game_without_combining_says_so(game):
    with pytest.raises(wb.WorkbenchError, match="has no combining of attacks"):
        wb.rank_attacks(game)


def test_who_fires_first():
    # Single squads at 1-1 fall to a D or an X, so the opener wins with p = 2/3 + (1/3)(1 - p).
    for first, chance in (("blue", F(3, 4)), ("red", F(1, 4)), ("coin toss", F(1, 2))):
        assert wb.duel("ogre", blue="Infantry", red="Infantry", first=first)["blue wins"] == chance


def test_a_disabled_unit_misses_a_turn():
    # At 1-1, p = X + D (2/3 + (1/3)(1 - p)) + NE (1 - p), each a third: 13p = 9.
    assert wb.duel("ogre", blue="GEV", red="GEV")["blue wins"] == F(9, 13)


def test_reach_and_stalemate():
    assert wb.duel("ogre", blue="Heavy Tank", red="Missile Tank", distance=3) == {"red_wins": 1}
    assert wb.duel("ogre", blue="Heavy Tank", red="Missile Tank", distance=5) == {"stalemate": 1}
    assert wb.duel("ogre", blue="Light GEV", red="Heavy Drone") == {"stalemate": 1}
    assert wb.duel("battlefront", blue_strength=-3, red_strength=-3) == {"stalemate": 1}


def test_a_house_rule_reaches_the_duel():
    house = wb.ruleset("ogre").variant("House", tables={"crt": {(1, "1-1"): "X"}})
    # p = 5/6 + (1/6)(1 - p)
    assert wb.duel(house, blue="Infantry", red="Infantry")["blue wins"] == F(6, 7)


def test_epic_infantry_trade_shots():
    # Each hits on 5 or more, with no save: p = 1/3 + (2/3)(1 - p).
    assert wb.duel("epic_ogre", blue="Guard Tactical", red="Guard Tactical")["blue wins"] == F(3, 5)
    with pytest.raises(wb.WorkbenchError, match="hit template"):
        wb.duel("epic_ogre", blue="Rhino", red="Warhound")


def test_gear_krieg_vehicles_that_any_hit_destroys():
    rules = wb.ruleset("gear_krieg")
    hit = rules.attack_margin.odds(2, 0, 2, 0).chance(bool)
    odds = wb.duel(rules, blue_multiplier=30, red_multiplier=30, blue_armor=1, red_armor=1)
    assert odds["blue wins"] == 1 / (2 - hit)


def test_battlefront_disorder_weakens_return_fire():
    # Strength 7: 1 and 2 disorder, and the rest knock out. Disordered, red knocks out on 5 or more.
    # If it disorders blue instead (3, 4), each then needs 3 or more.
    both_disordered = F(8, 10) / (1 - F(2, 10) ** 2)
    # Suppressed (1, 2), blue fails on a 1 alone, and red fires again.
    suppressed = (F(9, 10) + F(1, 10) * F(2, 10) * both_disordered) / (1 - F(1, 10) * F(2, 10))
    expected = F(8, 10) + F(2, 10) * (F(2, 10) * both_disordered + F(2, 10) * suppressed)
    odds = wb.duel("battlefront", blue_strength=7, red_strength=7)
    assert odds["blue wins"] == expected
    assert odds.stand_ins


def test_a_stargrunt_firefight_of_lone_troopers():
    rules, kit = wb.ruleset("stargrunt"), {"weapon": "Gauss rifle", "troopers": 1, "armour": "battledress"}
    shot = rules.squad_fire.odds(**kit, distance=8, figures=1)
    kill, miss = float(shot.chance(lambda e: e.casualties)), float(shot.chance(lambda e: not e.suppressed))
    rally = 6 / 8
    # The chance that the side to act wins, by its markers and its foe's, found by iteration.
    wins = {(own, foe): 0.5 for own in range(4) for foe in range(4)}

    def act(own, foe, actions):
        if not actions:
            return 1 - wins[foe, own]
        if own:
            return rally * act(own - 1, foe, actions - 1) + (1 - rally) * act(own, foe, actions - 1)
        return kill + miss * (1 - wins[foe, 0]) + (1 - kill - miss) * (1 - wins[min(foe + 1, 3), 0])

    for _ in range(300):
        wins = {state: act(*state, 2) for state in wins}
    sides = {f"{side}_{name}": value for side in ("blue", "red") for name, value in kit.items()}
    assert wb.duel(rules, **sides)["blue wins"] == pytest.approx(wins[0, 0])


def test_six_different_attackers_on_two_squads_are_ranked_in_their_best_orders():
    attackers = ["Heavy Tank", "GEV", "Missile Tank", "Howitzer", "Light Tank", "Infantry"]
    plans = wb.rank_attacks("ogre", attackers=attackers, target="Infantry", squads=2)
    assert len(plans) == 203  # The sixth Bell number.
    chances = {frozenset(plan.way.split(", then ")): plan.destroyed_chance for plan in plans}
    groups = [["Heavy Tank"], ["GEV", "Missile Tank"], ["Howitzer"], ["Light Tank", "Infantry"]]
    in_turn = wb.ruleset("ogre").fire_in_turn
    best = max(in_turn.odds(order, "Infantry", squads=2)["destroyed"] for order in permutations(groups))
    assert chances[frozenset(" + ".join(group) for group in groups)] == best
