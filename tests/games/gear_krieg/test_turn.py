from fractions import Fraction

import workbench as wb

GK = wb.ruleset("gear_krieg")


def test_sides_alternate_until_one_runs_out():
    steps = GK.combat_turn(first_side=1, second_side=3, turn=2)
    assert [each.step for each in steps] == [1, 2, 3, 3, 3, 3, 4]
    assert [each.acting.split()[0] for each in steps[2:6]] == ["First", "Second", "Second", "Second"]
    assert GK.combat_turn(1, 1)[0].phase == "Set-up"


def test_boarding_at_each_scale():
    assert GK.boarding_actions(size=7, crew=4, passengers=10) == 4 + 2
    assert GK.boarding_actions(size=7, crew=4, passengers=10, scale="skirmish") == 1 + 2 + 1


def test_fumbles():
    crash = GK.fumble_effects.odds("fast_about_turn").marginal("damage")
    assert crash == {"light": Fraction(2, 3), "heavy": Fraction(1, 3)}
    assert GK.fumble_effects("defense", both_fumble=True).effect == "the attack misses"
