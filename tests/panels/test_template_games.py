"""Each game's templates against cases worked out apart from the code. Gear Krieg's are with the panel's."""

from dataclasses import replace
from fractions import Fraction as F

import pytest

import workbench as wb
from tests.panels.test_template_placement import chances
from workbench.battlefield import Area, Battlefield, Feature, HexGrid, Scale, Table
from workbench.engine import centimetres
from workbench.panels import TemplatePlacement


def laid_out(game, field, *units, **inputs):
    panel = TemplatePlacement(game, replace(field, sides=("Blue", "Red")))
    for kind, at, traits in units:
        panel.add_unit(kind, at, **{"side": "Red", "facing": 0} | traits)
    panel.set(**inputs)
    return panel


def total(panel, counting, friendly=False):
    rows = panel.totals
    return rows[(rows.counting == counting) & (rows.friendly == friendly)].exact.tolist()


def box(kind, left, top, right, bottom):
    return Area(kind, ((left, top), (right, top), (right, bottom), (left, bottom)))


def ogre_stack():
    return laid_out(
        "ogre",
        Battlefield(HexGrid(12, 6)),
        ("Howitzer", "0103", {"name": "Gun", "side": "Blue"}),
        ("Heavy Tank", "0503", {"name": "Tank"}),
        ("GEV", "0503", {"name": "GEV"}),
        ("GEV", "0504", {"name": "Next door"}),
        ("Mark III", "0703", {"name": "Ogre"}),
        target="Tank",
    )


def test_ogre_spillover_stays_in_the_hex():
    # 6 on 3 is 2-1: X on 4 to 6, D on 2 or 3. Spillover of 3 on 2 is 1-1, whose X on 5 or 6 counts as D.
    panel = ogre_stack()
    assert chances(panel, "Tank") == {"unharmed": F(1, 6), "disabled": F(1, 3), "destroyed": F(1, 2)}
    assert chances(panel, "GEV") == {"unharmed": F(2, 3), "disabled": F(1, 3)}
    assert chances(panel, "Next door") == {"unharmed": 1}
    assert total(panel, "harmed") == [F(1, 6) * F(2, 3), F(11, 18), F(5, 6) * F(1, 3)]
    panel.rules = panel.rules.variant("Gentle", settings={"spillover_strength": F(1, 6)})
    assert chances(panel, "GEV")["disabled"] == F(1, 6)


def test_ogre_best_target_is_chosen_within_the_stack_and_the_range():
    # On the GEV, 3-1 always harms, and spillover of 3 on 3 adds 1/3: 4/3, against 7/6 on the tank.
    panel = ogre_stack()
    panel.place_best()
    assert panel.inputs["target"] == "GEV"
    # 6 on a main battery's 4 is 1-1.
    panel.set(target="Ogre")
    assert chances(panel, "Ogre")["Main Battery destroyed"] == F(1, 3)
    panel.move_unit("Ogre", "1203")
    assert panel.answer == "No Blue unit can reach and harm Ogre."


def test_stargrunt_blast_wall_cuts_each_landing_afresh():
    # A regular D8 beats a specialist's Leadership 1 seven times in eight. A miss is a D8 of inches at a D12
    # hour. The figure is 3" to the right, behind a wall at 1.1", and the blast reaches 3". So only misses
    # past the wall, by d inches at an angle a from the figure with d <= 6 cos a, reach it: at 3 o'clock
    # d is 2 to 6; at 2 and 4 o'clock, 2 to 5; at 1 and 5 o'clock, only 3. That is 15 of 96.
    walled = Battlefield(Table(40, 40), features=(Feature("blast wall", ((21.1, 0), (21.1, 40))),))
    mission = {"delivery": "small", "leadership": 1, "specialist": True, "coverage": "centre"}
    panel = laid_out(
        "stargrunt", walled, ("squad", (23, 20), {"name": "One", "figures": 1}), aim=(20, 20), **mission
    )
    # A D10 beats an unsealed D4 three times in four. By the text, a wall stops no blast outdoors.
    assert chances(panel, "One")["all casualties"] == (F(7, 8) + F(1, 8) * F(15 + 5 + 2, 96)) * F(3, 4)
    panel.rules = panel.rules.variant("Stout walls", settings={"blast_walls": "every_blast"})
    assert chances(panel, "One")["all casualties"] == F(1, 8) * F(15, 96) * F(3, 4)
    # A shell ignores the wall: add the hit, and 1" at five hours and 2" and 1" more that fell short of it.
    panel.set(warhead="general_purpose")
    assert 1 - chances(panel, "One")["unharmed"] == F(7, 8) + F(1, 8) * F(15 + 5 + 2, 96)


def test_stargrunt_blast_in_a_building_reaches_twice_as_far():
    field = Battlefield(Table(40, 40), areas=(box("building", 18, 18, 22, 22),))
    mission = {"aim": (20, 20), "delivery": "small", "leadership": 1, "specialist": True}
    panel = laid_out("stargrunt", field, ("squad", (25, 20), {"name": "Outside"}), **mission)
    assert chances(panel, "Outside")["unharmed"] < F(1, 8)
    panel.rules = panel.rules.variant("Stout walls", settings={"enclosed_blast": "inside_only"})
    assert chances(panel, "Outside")["unharmed"] > F(7, 8)


def grazing(*areas):
    return laid_out(
        "battlefront",
        Battlefield(Table(30, 20), areas=areas),
        ("mmg", (10, 18), {"name": "Gun", "side": "Blue", "position": "improved"}),
        ("infantry", (10, 15), {"name": "Friend", "side": "Blue"}),
        ("infantry", (10, 12.5), {"name": "Edge"}),
        ("infantry", (10, 10.5), {"name": "Deep"}),
        ("infantry", (10, 8), {"name": "Behind"}),
        ("infantry", (16, 17), {"name": "Flank"}),
        facing=0,
        strength=1,
    )


def test_battlefront_grazing_stops_at_the_edge_of_dense_terrain():
    # Strength 1 and grazing's -1 leave a plain d10: 6 suppresses, 8 disorders and 10 knocks out.
    panel = grazing(box("thick woods", 5, 9, 15, 13))
    in_the_open = {"unharmed": F(1, 2), "suppressed": F(1, 5), "disordered": F(1, 5), "knocked out": F(1, 10)}
    assert chances(panel, "Friend") == in_the_open
    # Soft cover is a further -1.
    assert chances(panel, "Edge") == {"unharmed": F(3, 5), "suppressed": F(1, 5), "disordered": F(1, 5)}
    assert chances(panel, "Deep") == chances(panel, "Behind") == {"unharmed": 1}
    assert total(panel, "lost", friendly=True) == [F(9, 10), F(1, 10)]
    assert total(grazing(), "harmed") == [F(1, 8), F(3, 8), F(3, 8), F(1, 8)]


def test_battlefront_grazing_keeps_to_its_arc_and_spares_the_gun():
    panel = grazing()
    panel._tap((16, 17))
    assert panel.inputs["facing"] == 45
    panel.set(coverage="touch")
    assert chances(panel, "Flank") == chances(panel, "Gun") == {"unharmed": 1}
    panel.rules = panel.rules.variant("Wide", settings={"grazing_arc": 90})
    panel._tap((16, 17))
    assert chances(panel, "Flank")["knocked out"] == F(1, 10)
    panel.change_unit("Gun", position="none")
    assert panel.answer == "Gun cannot graze: the gun needs an improved position, or better."


def test_battlefront_shelling_and_flares_are_squares():
    # The large square is 2.5" a side, so it holds Edge and Deep, 2" apart. A flare doubles it.
    panel = grazing()
    panel.set(attack="shelling", aim=(10, 11.5), factor=2)
    assert total(panel, "lost") == [F(49, 100), F(42, 100), F(9, 100)]
    panel.set(attack="indirect_flare", aim=(10, 10.2))
    assert panel.answer == "The attack lights 3 enemies, and no friend."


def epic(*units, **inputs):
    field = Battlefield(Table(90, 60), Scale("cm", centimetres(1)))
    return laid_out(
        "epic_ogre", field, ("Heavy Tank", (45, 55), {"name": "Gun", "side": "Blue"}), *units, **inputs
    )


def test_epic_ogre_light_tacnuke():
    # One die hits on 5, and a Guard has no save. A miss (2/3) scatters 2D6 cm, and the spillover of 3 cm
    # touches the 2 cm base from 2, 3 or 4 cm in any direction (6 in 36). It then hits on 5.
    panel = epic(("Guard Tactical", (45, 30), {"name": "Guard"}), weapon="Light Tacnuke")
    assert chances(panel, "Guard")["destroyed"] == F(1, 3) + F(2, 3) * F(6, 36) * F(1, 3)
    assert "12 even directions" in panel._below.value
    panel.move_unit("Guard", (45, 10))
    assert panel.answer == "The short shot lands 10 cm off; it harms no enemy, and no friend."
    # It lands at 35 cm, and its spillover of 3 cm touches a base whose centre is 4 cm beyond.
    panel.move_unit("Guard", (45, 16))
    assert chances(panel, "Guard")["destroyed"] == F(1, 3)


def test_epic_ogre_agrees_with_the_rule_when_scatter_is_drawn_back_into_range():
    units = ("Leman Russ", (45, 7), {"name": "Russ"}), ("Rhino", (49, 5), {"name": "Rhino"})
    panel = epic(*units, weapon="Medium Tacnuke", target="Russ")
    risks = wb.ruleset("epic_ogre").tacnuke_risks(
        "Medium Tacnuke", "Leman Russ", [{"unit": "Rhino", "right": 4, "beyond": 2}], distance=48
    )
    assert [chances(panel, name)["destroyed"] for name in ("Russ", "Rhino")] == [
        risk.destroyed_chance for risk in risks
    ]


@pytest.mark.parametrize(("across", "lost"), [(2.9, F(1, 2)), (3.0, 0)])
def test_epic_ogre_barrage_needs_half_a_base(across, lost):
    # Six points hit on 4. A base centred on the rim of 3 cm has a little under half within the curve.
    guard = ("Guard Tactical", (45 + across, 30), {"name": "Guard"})
    panel = epic(guard, weapon="Basilisk Gun", guns=3, indirect=False, aim=(45, 30))
    assert chances(panel, "Guard").get("destroyed", 0) == lost


def test_epic_ogre_barrage_stays_in_range():
    panel = epic(("Rhino", (45, 10), {"name": "Rhino"}), weapon="Basilisk Gun", aim="Rhino")
    panel.rules = panel.rules.variant("Short", tables={"weapon_stats": {("Basilisk Gun", "range"): 40}})
    assert panel.inputs["aim"] == [45, 15]
    panel.place_best()
    assert panel.battlefield.distance("Gun", panel.inputs["aim"]) <= 40
