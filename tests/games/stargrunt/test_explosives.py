from fractions import Fraction

import pytest

import workbench as wb

SG = wb.ruleset("stargrunt")

ONE_MAN = [{"figures": 1, "armour": "partial_light"}]


def house(**settings):
    return SG.variant("House", settings=settings)


def penetration(odds):
    return 1 - odds.marginal("target")["holds"]


def test_the_blast_area():
    assert [SG.fae_blast_area(each).caught for each in (4, 4.1)] == [True, False]
    assert SG.fae_blast_area(8, enclosed=True, between="wall") == (8, True)
    assert not SG.fae_blast_area(1, enclosed=True, between="blast_wall").caught
    assert house(enclosed_blast="inside_only").fae_blast_area(8, enclosed=True, between="wall") == (4, False)


def test_the_atmosphere_sets_the_impact():
    airs = ("vacuum", "martian", "thin", "normal", "dense", "crushing")
    assert [SG.fae_impact_die(air) for air in airs] == [None, 6, 8, 10, 12, 10]
    assert [house(atmosphere_choices="second_named").fae_impact_die(air) for air in airs] == [
        None,
        4,
        8,
        10,
        12,
        12,
    ]
    assert SG.fae_vs_squad(5, "battledress", "vacuum") == (0, 0)


def test_only_sealed_suits_count():
    # A D10 fails to beat a D4 1/4 of the time, and a D8 9/20.
    assert SG.fae_vs_squad.odds(2, "full_light")[0, 0] == Fraction(1, 4) ** 2
    assert SG.fae_vs_squad.odds(2, "clamshell")[0, 0] == Fraction(9, 20) ** 2
    assert SG.fae_vs_squad.odds(2, "full_light", "crushing")[0, 0] == Fraction(9, 20) ** 2
    assert SG.fae_vs_squad.odds(1, "phalon").stand_ins


def test_a_sealed_target_shelters_its_occupants_until_it_is_penetrated():
    # A D10 beats 2D12 in 1+3+...+36 = 120 ways of 1440, and twice a D12 in 8+6+4+2 of 120.
    odds = SG.fae_vs_sealed_target.odds(2, occupants=ONE_MAN)
    assert penetration(odds) == Fraction(1, 12)
    assert odds.marginal("killed")[1] == Fraction(1, 12) / 2
    assert odds.marginal("systems_hit")[True] == Fraction(11, 12) / 2
    assert penetration(house(armour_dice="multiplied").fae_vs_sealed_target.odds(2)) == Fraction(1, 6)


@pytest.mark.parametrize(("armour_class", "chance"), [(5, "7/576"), (3, "3/8"), (2, "13/20"), (0, "13/20")])
def test_an_open_target_shelters_nobody(armour_class, chance):
    odds = SG.fae_vs_open_target.odds(armour_class, occupants=ONE_MAN)
    assert penetration(odds) == Fraction(chance)
    assert odds.marginal("killed")[1] == Fraction(1, 2)
    assert not odds.stand_ins


def test_the_second_casualty_roll():
    # Disabled, 7 to 6. He survives the blast, 1 to 4, then rolls a 1 for armour and a 2 to die.
    roll = house(open_target_second_casualties=True).fae_vs_open_target.roll(
        2, 10, ONE_MAN, dice=[7, 6, 1, 4, 1, 2]
    )
    assert roll.outcome == ("disabled", False, 0, 1)
    assert roll.stand_ins


def test_only_an_airtight_target_that_is_shut_is_sealed():
    shut, ajar = Fraction(1, 12), Fraction(13, 20)
    assert penetration(SG.fae_vs_point_target.odds("apc", 2)) == shut * 3 / 4 + ajar / 4
    assert penetration(SG.fae_vs_point_target.odds("bunker", 2)) == shut
    assert penetration(SG.fae_vs_point_target.odds("tank", 2, hatches="open")) == ajar
    assert penetration(SG.fae_vs_point_target.odds("disabled_vehicle", 2, hatches="closed")) == ajar


def test_a_point_target_may_face_a_d10_in_any_air():
    # Against a D12, a D6 is higher in 15 ways of 72, and a D10 in 45 of 120.
    printed = SG.variant("As printed", settings={"fixed_d10": True})
    chances = [
        penetration(rules.fae_vs_point_target.odds("bunker", 1, atmosphere="martian"))
        for rules in (SG, printed)
    ]
    assert chances == [Fraction(15, 72), Fraction(45, 120)]
