import pytest

import workbench as wb

gk = wb.ruleset("gear_krieg")


@pytest.mark.parametrize(
    ("points", "damage", "left"),
    [
        (13, "none", 14),
        (14, "light", 13),
        (27, "light", 13),
        (28, "heavy", 12),
        (41, "heavy", 12),
        (42, "overkill", 0),
    ],
)
def test_the_thresholds_printed_on_the_t34s_card(points, damage, left):
    assert gk.damage_vs_armor(points, 14) == damage
    assert gk.armor_left(points, 14) == left


def test_with_no_armor_left_any_damage_is_overkill():
    assert [gk.damage_vs_armor(points, 0) for points in (0, 1)] == ["none", "overkill"]


def test_a_changed_multiple_changes_the_damage():
    house = gk.variant("Tough", tables={"damage_levels": {("overkill", "times_armor"): 4}})
    assert house.damage_vs_armor(42, 14) == "heavy"


@pytest.mark.parametrize(
    ("die", "troopers", "lost", "wounded"),
    [
        (1, 10, (1, 2), 3),
        (2, 10, (3, 4), 5),
        (3, 10, (5, 6), 7),
        (4, 10, (5, 6), 4),
        (5, 10, (7, 8), 6),
        (6, 10, (9, 10), 8),
        (3, 5, (1, 5), 2),
        (3, 4, (1, 2), 3),
        (6, 4, (3, 4), 2),
    ],
)
def test_damage_runs_along_the_roster_skipping_absent_men(die, troopers, lost, wounded):
    # Eight points fell two men of 3 points each, and leave 2 for the next.
    casualties = gk.infantry_hit_location.roll(8, "qualified", troopers, dice=[die]).outcome
    assert (casualties.lost, casualties.wounded, casualties.wounds) == (lost, wounded, 2)


@pytest.mark.parametrize(("points", "reads"), [(0, "none lost"), (50, "lost #1, #2")])
def test_no_damage_and_too_much(points, reads):
    assert str(gk.infantry_hit_location(points, "qualified", 2)) == reads


def test_capacity_counts_quality_and_body_armor():
    assert gk.squad_damage_capacity("veteran", 8, extra_stamina=2) == 8 * (4 + 2)
    assert [gk.troopers_lost(points, "veteran", 8, 2) for points in (5, 6, 47, 48, 99)] == [0, 1, 7, 8, 8]


def test_stamina_is_flagged_until_the_real_figure_is_entered():
    assert gk.troopers_lost.odds(8, "qualified").stand_ins
    house = gk.variant("Rulebook", tables={"quality_levels": {("qualified", "stamina"): 2}})
    assert house.troopers_lost(8, "qualified") == 4
    assert not house.troopers_lost.odds(8, "qualified").stand_ins
