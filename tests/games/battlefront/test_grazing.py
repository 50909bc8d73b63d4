from fractions import Fraction as F

import pytest

import workbench as wb
from workbench.engine import millimetres

bf = wb.ruleset("battlefront")


def reading(**settings):
    return bf.variant("Other reading", settings=settings)


@pytest.mark.parametrize(("along", "half_width"), [(0, 15), (5, 22.5), (10, 30)])
def test_the_template_widens(along, half_width):
    assert bf.grazing_template(along, millimetres(-half_width))
    assert not bf.grazing_template(along, millimetres(half_width + 0.1))


def test_its_ends_and_its_arc():
    assert not bf.grazing_template(-0.1, 0)
    assert not bf.grazing_template(10.1, 0)
    assert [bf.grazing_template(along, 0, dense_edge=4) for along in (4, 4.1)] == [True, False]
    assert reading(grazing_orientation="wide_at_gun").grazing_template(0, "30 mm")
    with pytest.raises(wb.WorkbenchError, match="45 degrees"):
        bf.grazing_template(5, 0, turned=-46)


def test_who_may_graze():
    assert bf.grazing_eligibility("hmg", "dug_in", target_bearing=-45)
    assert bf.grazing_eligibility("mmg", "improved", "start_of_enemy_manoeuvre")
    assert not bf.grazing_eligibility("mmg", "improved")
    assert not bf.grazing_eligibility("mmg", "improved", target_bearing=46)
    assert not bf.grazing_eligibility("mmg", "improved", target_bearing=0, placed=True)
    assert not bf.grazing_eligibility("mmg", "none", target_bearing=0)
    assert not bf.grazing_eligibility("lmg", "improved", target_bearing=0)


def test_each_attack_is_at_minus_one():
    # Strength 1 at -1 knocks out on a 10 alone.
    assert bf.grazing_attack.odds(1, True, 1)["knocked_out"] == 1 - F(9, 10) ** 2
    assert reading(grazing_repeat="once_a_turn").grazing_attack.odds(1, True, 1)["knocked_out"] == F(1, 10)
    assert bf.grazing_attack.odds(1)["no_effect"] == 1


def test_a_position_protects_only_until_the_unit_moves():
    assert bf.grazing_attack.odds(1, True, 1, position="dug_in")["no_effect"] == F(7, 10) * F(5, 10)
