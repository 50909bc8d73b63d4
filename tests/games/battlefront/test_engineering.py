"""With the stand-ins, a fire roll of 8 or 9 disorders and 10 knocks out."""

from fractions import Fraction as F

import pytest

import workbench as wb

bf = wb.ruleset("battlefront")


@pytest.mark.parametrize(
    "bar", [{"actions": 0}, {"other_action": True}, {"fired_offensively": True}, {"fired_defensively": True}]
)
def test_engineering_needs_a_quiet_turn(bar):
    assert bf.engineering_eligibility()
    assert not bf.engineering_eligibility(**bar)


def test_work_is_shared_and_fire_cancels_a_turn():
    assert bf.engineering_progress.odds(actions=7, stands=2) == {4: 1}
    # Each turn counts on a fire roll of 1 to 7.
    assert bf.engineering_progress.odds(actions=2, fire=0).mean() == 2 / F(7, 10)


def test_only_a_one_is_a_dud():
    assert bf.demolition.odds()[True] == F(9, 10)


def test_removing_a_charge():
    assert bf.remove_demolition.odds(distance=1) == {(2, "done"): 1}
    # 7 faces finish it and 1 kills; the other 2 only delay.
    under_fire = bf.remove_demolition.odds(distance=1, emplaced=True, fire=0)
    assert under_fire.chance(lambda job: job.status == "unit_lost") == F(1, 8)
    with pytest.raises(wb.WorkbenchError, match="within 1 in"):
        bf.remove_demolition.odds(distance=1.5)


@pytest.mark.parametrize(
    ("rule", "inputs"),
    [
        ("demolition", {}),
        ("engineering_progress", {"actions": 3}),
        ("remove_demolition", {"distance": 1}),
        ("lay_minefield", {"stands": 2}),
        ("breach_minefields", {"fields": [{}], "method": "line_charge"}),
        ("breach_minefields", {"fields": [{}], "method": "conger"}),
        ("breach_and_cross", {"fields": [{}], "method": "line_charge", "unit": "tracked"}),
        ("mine_passage", {"field": {"mines": "anti_tank"}, "unit": "troops"}),
        ("breach_obstacle", {"obstacle": "bocage", "method": "charge"}),
        ("breach_obstacle", {"obstacle": "roadblock", "method": "dozer"}),
        ("cross_obstacle", {"obstacle": "gapped_wire", "unit": "tracked"}),
        ("obstacle_shelter", {"obstacle": "ditch"}),
        ("assault_pontoon", {"attacker": 2}),
        ("fort_attack_legality", {"fort": "large fort", "strength": 4}),
        ("dd_tank", {"turns": 3}),
        ("overrun_open_top", {"firer": "troops"}),
    ],
)
def test_a_rule_that_needs_no_base_table_is_not_flagged(rule, inputs):
    assert not bf[rule].odds(**inputs).stand_ins


def test_the_same_work_under_fire_is_flagged():
    assert bf.breach_obstacle.odds("bocage", "charge", fire=0).stand_ins
