"""Passages that can be read in two ways, under each reading."""

from dataclasses import replace
from fractions import Fraction as F

import workbench as wb
from tests.analysis.playtest.maps import open_ground, play, told
from tests.games.tampering import with_fixed_outcome
from tests.panels.test_template_games import box, epic
from tests.panels.test_template_placement import chances
from workbench.games.epic_ogre.ramming import Ram, State
from workbench.games.epic_ogre.tacnukes import Round

EPIC = wb.ruleset("epic_ogre")


def both(book=EPIC, **reading):
    return book, book.variant("Other reading", settings=reading)


def test_an_attack_without_loss_may_not_disturb_engineers():
    readings = both(undisturbed="casualties")
    # Turn 2 is spoiled, so turns 3 and 4 are the quiet ones; or else turns 1 and 2 are.
    assert [rules.crater_road(without_loss_on=[2]).turn for rules in readings] == [4, 2]
    assert [rules.crater_road([1], without_loss_on=[3]).turn for rules in readings] == [5, 3]
    # A turn that is also listed as one of moving still counts against them.
    assert [rules.crater_road([2], without_loss_on=[2]).turn for rules in readings] == [4, 4]


def test_a_building_may_fall_at_once_but_a_road_never_does():
    book, house = both(building_demolition_time="at_once")
    assert "after 2 quiet turns" in book.demo_charges(1, use="building").reason
    assert "at once" in house.demo_charges(1, use="building").reason
    assert "after 2 quiet turns" in house.demo_charges(1, use="road").reason


def test_a_hidden_unit_in_the_strike_zone_may_take_only_spillover():
    readings = both(with_fixed_outcome(EPIC, "tacnuke_round", Round(1)), template_visible="in_firers_sight")
    panel = epic(
        ("Rhino", (45, 30), {"name": "Rhino"}),
        ("Guard Tactical", (48.5, 30), {"name": "Hidden"}),
        ("Guard Tactical", (41.5, 30), {"name": "Seen"}),
        weapon="Heavy Tacnuke",
        target="Rhino",
    )
    panel.battlefield = replace(panel.battlefield, areas=(box("woods", 46.5, 33, 52, 39),))
    # Any 4+ kills a Guard stand, on four dice in the strike zone and on two in spillover.
    for rules, hidden in zip(readings, (F(15, 16), F(3, 4)), strict=True):
        near = [{"unit": "Guard Tactical", "right": 3.5, "in_sight": seen} for seen in (False, True)]
        risks = list(rules.tacnuke_risks("Heavy Tacnuke", "Rhino", near))[1:]
        assert [risk.destroyed_chance for risk in risks] == [hidden, F(15, 16)]
        panel.rules = rules
        assert [chances(panel, name)["destroyed"] for name in ("Hidden", "Seen")] == [hidden, F(15, 16)]


def test_an_ogre_may_be_held_to_one_ram_a_turn():
    sure = with_fixed_outcome(EPIC, "ram", Ram(State.UNDAMAGED, State.DESTROYED, crushed=True))
    readings = both(sure, ogre_ram_movement="one_ram_a_turn")
    again = [bool(rules.ram_legality("Mk III Ogre", "Rhino", has_rammed=True)) for rules in readings]
    assert again == [True, False]
    assert not EPIC.ram_legality("Land Raider", "Rhino", has_rammed=True)
    # Its 20 cm pay for the 4 cm to the first, 5 for that ram, and 4 more to the second.
    rhinos = [(f"Rhino {y}", "Red", "Rhino", (9.5, y)) for y in (9.5, 13.5)]
    field = open_ground("epic_ogre", ("Ogre", "Blue", "Mk III Ogre", (9.5, 5.5)), *rhinos, size=(20, 40))
    for rules, turns in zip(readings, ([1, 1], [1, 2]), strict=True):
        orders = {"Blue": "advance; ram; never shoot Rhino", "Red": "hold"}
        games = play("epic_ogre", field, rules=rules, orders=orders, turns=2)
        assert [event.turn for event in told(games, "contact")] == turns
