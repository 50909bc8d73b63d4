from fractions import Fraction

import pytest

import workbench as wb

GK = wb.ruleset("gear_krieg")


def reading(**settings):
    return GK.variant("Reading", settings=settings)


def test_the_true_mu_stands_beside_the_printed_one():
    table = GK.table_scale(144, width=3, length=4)
    assert (table.mu_cm, table.printed_cm, table.battle) == (Fraction(1000, 144), 5, "small")


def test_a_duel_rerolls_ties():
    assert GK.skirmish_initiative.odds(2, 2)["first"] == Fraction(1, 2)
    # At +9 the first wins unless he fumbles: 30 wins, 5 losses and a reroll in 36.
    assert GK.skirmish_initiative.odds(1, 1, modifier=9)["first"] == Fraction(30, 35)


def test_command_points():
    assert GK.skirmish_command_point("defense")
    assert not GK.skirmish_command_point("block")
    assert not GK.skirmish_command_point("defense", units=2)
    assert not GK.skirmish_command_point("defense", already_spent=True)


def test_the_panzers_turns():
    assert GK.skirmish_actions(["acquire_target", "fire_main_gun"], 2)
    assert "reload" in GK.skirmish_actions(["fire_main_gun"] * 2, 2).reason
    assert "-1" in GK.skirmish_actions(["fire_main_gun", "reload", "fire_main_gun"], 2).reason
    assert not GK.skirmish_actions(["reload", "fire_main_gun"] * 2, 2, loaded=False)
    assert GK.skirmish_actions(["fire_main_gun", "sharp_turn", "fire_main_gun"], 2, scale="tactical")


def test_acquiring_a_target():
    near = {"distance": 10, "target_size": 6, "seen_full_turn": True}
    assert not GK.target_acquisition(**near).acquired
    assert GK.target_acquisition(**near, walker=True).acquired
    assert GK.target_acquisition(**near, wild_shots=3).acquired
    assert not GK.target_acquisition(**near, spend_action=True, other_targets=1).acquired
    assert reading(acquire_whose_size="attacker").target_acquisition(**near, own_size=10).acquired


def test_a_large_crew_on_foot():
    crew = GK.dismounted_crew("rookie", 11)
    assert (crew.skill, crew.teams, crew.pistols, crew.rifles) == (0, (6, 5), 9, 2)


def test_knockdown():
    walker = ("walk", "secondary", 30, "qualified")
    # Threshold 15 // 5 = 3 fails on two dice of 1-2; unhalved it is 6, which fails on two of 1-5.
    assert GK.blast_knockdown.odds(*walker).marginal("stance")["fallen"] == Fraction(4, 36)
    full = reading(walker_knockdown_damage="full").blast_knockdown.odds(*walker)
    assert full.marginal("stance")["fallen"] == Fraction(25, 36)
    pinned = GK.blast_knockdown.odds("infantry", "primary", 5, "qualified").marginal("pinned_markers")
    assert pinned == {0: Fraction(3, 4), 2: Fraction(1, 4)}
    assert not GK.blast_knockdown("ground", "primary", 17, "qualified", size=6).pushed
    thrown = GK.blast_knockdown.odds("ground", "primary", 18, "qualified", size=6)
    assert thrown.marginal("stance")["overturned"] == Fraction(1, 3)


def test_ammunition():
    assert [GK.skirmish_automatic_fire(3, scale=each) for each in ("skirmish", "tactical")] == [15, 30]
    assert GK.skirmish_automatic_fire(3, missiles=True) == 8


@pytest.mark.parametrize(
    ("pattern", "reason"),
    [
        ({"distance": 10}, "Medium"),
        ({"depth": 2}, "6 square"),
        ({"bearing": 85}, "arc"),
        ({"visible": False}, "sight"),
    ],
)
def test_saturation_limits(pattern, reason):
    with pytest.raises(wb.WorkbenchError, match=reason):
        GK.skirmish_automatic_fire(1, pattern=pattern)


def test_obscurement_deepens():
    jungle, water = [{"terrain": "jungle", "depth": 7}], [{"terrain": "water", "depth": 7}]
    assert GK.skirmish_obscurement(jungle, smoke=4) == 1 + 2 + 1
    assert reading(skirmish_obscurement_steps="once").skirmish_obscurement(jungle) == 2
    assert [GK.skirmish_obscurement(water, in_water=each) for each in (False, True)] == [0, 2]


def test_buildings():
    assert [GK.building_capacity("standard", 5, each).admits_vehicles for each in (15, 16)] == [False, True]
    assert GK.building_capacity("dense", 50, damage=40, sections_blasted=6).left == 260 - 6 * 20
    assert GK.building_capacity("dense", 1, scale="tactical").capacity == 100


def test_walls():
    assert [GK.walls("dense", "ground", each).passable for each in (7, 8)] == [False, True]
    assert [GK.walls("dense", "ground", size=each).fires_over for each in (3, 4)] == [False, True]
    assert not GK.walls("dense", "ground", size=14, low_profile=True).fires_over


def test_a_bridge_shrinks():
    bridge = GK.skirmish_bridge(71, 6, 10)
    assert (bridge.capacity, bridge.elevation, bridge.size_capacity) == (15, 2, 10)


def test_fire_spreads_every_twelve_rounds():
    assert not GK.fire_spread(49).burning
    fires = [GK.fire_spread(25, rounds, slow_burn=True) for rounds in (0, 11, 12)]
    assert [(each.radius, each.intensity) for each in fires] == [(0, 8), (0, 19), (1, 8)]
