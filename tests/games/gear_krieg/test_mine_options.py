import pytest

import workbench as wb

GK = wb.ruleset("gear_krieg")
EXAMPLE = GK.mine_clearing_options.example


def options(rules):
    return {each.method: each for each in rules.mine_clearing_options(**EXAMPLE)}


def test_turns_against_harmless_mines():
    ways = options(GK.variant("Duds", tables={"minefield_types": {("anti_armor", "damage_multiplier"): 0}}))
    # Thresholds 4, 3, 2 and 1 in turn, and a 1 always fumbles.
    assert ways["German Rifle Squad"].turns == pytest.approx(6 / 3 + 6 / 4 + 6 / 5 + 6 / 5)
    assert ways["German Pioneer Squad"].turns == round(36 / 27 + 36 / 32 + 2 * 36 / 35, 1)
    assert (ways["German Pioneer Squad"].threat_value, ways["German Pioneer Squad"].value_lost) == (29, 0)


def test_shellfire_only_thins_a_field_unless_the_rival_rule_is_used():
    ways = options(GK)
    assert (ways["Shellfire alone"].cleared_chance, ways["Shellfire alone"].threat_value) == (0, 30)
    assert ways["Shellfire, then German Rifle Squad"].troopers_lost < ways["German Rifle Squad"].troopers_lost
    rival = GK.variant("Rival", settings={"artillery_clears_mines": "removed_below_zero"})
    heavy = {"battery": "240mm Howitzer M1", "crew": "elite", "ranging_shots": 8}
    assert all(
        each.cleared_chance > 0.99
        for each in rival.mine_clearing_options(**EXAMPLE | {"barrage": heavy})
        if each.method.startswith("Shellfire")
    )
