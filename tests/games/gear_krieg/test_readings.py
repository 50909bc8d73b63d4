"""Passages that can be read in two ways, under each reading."""

import workbench as wb

GK = wb.ruleset("gear_krieg")


def both(**reading):
    return GK, GK.variant("Other reading", settings=reading)


def test_an_open_sheaf_may_not_widen_a_cloud():
    # The 25-pdr has AE 1. The sheaf adds 1, and so does smoke or gas.
    for rules, radius in zip(both(open_sheaf_payloads="wider_of_the_two"), (3, 2), strict=True):
        assert rules.smoke_and_illumination("25-pdr", "smoke", "open").radius == radius
        assert rules.smoke_and_illumination("25-pdr", "smoke", "converged").radius == 2
        for payload, reach in (("chemical", radius), ("high_explosive", 2)):
            pattern = rules.salvo_template(battery="25-pdr", payload=payload, sheaf="open")
            assert pattern.zones[-1].radius == reach


def test_skirmish_mines_may_take_the_listed_time_for_each_square():
    # Anti-armor mines are listed at 6, which buys ten Skirmish squares.
    readings = both(mine_laying_area="each_square")
    for scale, minutes in (("skirmish", [6, 60]), ("tactical", [60, 60])):
        assert [
            rules.mine_laying_time("anti_armor", 10, scale=scale).minutes for rules in readings
        ] == minutes


def test_rounding_the_survivors_can_decide_a_campaign():
    # 65% is 6 whole tenths, or 7 to the nearest. 120% is capped at 10, or is 12.
    for first, second in ((650, 640), (1200, 1000)):
        sides = {"threat_value": first}, {"threat_value": second, "won": 1}
        results = [rules.campaign_victor(1000, *sides) for rules in both(survivor_vp="nearest_uncapped")]
        assert [result.victor for result in results] == ["second", "first"]
