from fractions import Fraction

import workbench as wb

SG = wb.ruleset("stargrunt")

SHOT = {"weapon": "Advanced assault rifle", "troopers": 5, "distance": 14, "armour": "partial_light"}


def test_one_big_shot_against_two_small_ones():
    together, first, second = (SG.small_arms_fire.odds(dice, 8) for dice in ([8, 12, 10], [8, 12], [8, 10]))
    assert 1 - together.marginal("result")["miss"] == Fraction(133, 160)
    assert 1 - first.marginal("result")["miss"] * second.marginal("result")["miss"] == Fraction(9373, 10240)
    assert round(float(together.marginal("hits").mean()), 2) == 1.26
    assert round(float(first.marginal("hits").mean() + second.marginal("hits").mean()), 2) == 1.04


def test_the_range_die():
    assert [SG.range_die("regular", each) for each in (0, 8, 8.5, 40, 41)] == [4, 4, 6, 12, None]
    assert SG.range_die("green", 7, "hard", in_position=True) == 12
    assert SG.range_die("green", 13, "hard", in_position=True) is None
    assert [SG.range_die("elite", each, in_column=True) for each in (5, 30)] == [4, 6]
    assert SG.range_die("elite", 13, close_range=True) is None


def test_firepower_rounds_up_to_a_die():
    assert SG.firer_dice("green", "Hunting rifle", 7, ["Rotary SAW"]) == (6, 8, 10)
    assert SG.firer_dice("elite", "Improvised weapon", 3) == (12, 4)
    assert SG.firer_dice("regular", "SMG", 8) == (8, 12)


def test_a_whole_shot_in_cover():
    # Range 2 on a D8; 8 and 10 make 18: two hits, and 2 takes the remainder. Armour is a D8 in soft cover.
    dice = [2, 8, 10, 2, *(9, 8, 1), *(9, 8, 1), *(5, 4, 2)]
    assert SG.squad_fire.roll(**SHOT, cover="soft", dice=dice).outcome == ("effective", 2, 1, 1)


def test_hasty_fire():
    # A D8 and a D10 both fail to beat a roll of r with chance r * r / 80. Hasty fire makes the D6 a D8.
    miss = {sides: sum(Fraction(roll * roll, 80) for roll in range(1, sides + 1)) / sides for sides in (6, 8)}
    normal, watch, snap = (
        SG.squad_fire.odds(**SHOT, mode=mode).marginal("result")
        for mode in ("normal", "overwatch", "opportunity")
    )
    assert (normal["miss"], watch["miss"]) == (miss[6], miss[8])
    assert (snap["hesitated"], snap["miss"]) == (Fraction(1, 4), miss[8] * 3 / 4)
    assert SG.squad_fire(**SHOT | {"distance": 40}, mode="overwatch").result == "out_of_range"


def test_a_travel_column_is_always_suppressed():
    assert SG.squad_fire.odds(**SHOT, in_column=True).chance(lambda effect: effect.suppressed) == 1


def test_cover_past_d12_is_a_flagged_switch():
    dug_in = SHOT | {"armour": "heavy_power", "cover": "hard"}
    house = SG.variant("Open", settings={"cover_past_d12": "open"})
    weaker = SG.variant("D6", tables={"weapons": {("Advanced assault rifle", "impact"): 6}})
    assert dict(house.squad_fire.odds(**dug_in)) == dict(weaker.squad_fire.odds(**dug_in))
    assert dict(house.squad_fire.odds(**dug_in)) != dict(SG.squad_fire.odds(**dug_in))
    assert SG.squad_fire.odds(**dug_in).stand_ins
    assert not SG.squad_fire.odds(**SHOT, cover="hard").stand_ins
