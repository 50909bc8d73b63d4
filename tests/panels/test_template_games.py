"""Each game's templates against cases worked out apart from the code. Gear Krieg's are with the panel's."""

import random
from dataclasses import replace
from fractions import Fraction as F
from typing import Annotated

import pytest

import workbench as wb
from tests.panels.test_template_placement import chances
from workbench.battlefield import Area, Battlefield, Feature, HexGrid, Minefield, Scale, Table
from workbench.engine import centimetres, inches
from workbench.panels import TemplatePlacement

Inches = Annotated[wb.Length, wb.Input(unit="in")]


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


def test_a_ninja_fires_alone_and_the_stronger_group_is_chosen():
    # Its 4 + 3 + 3 on a defense of 3 is 3-1. Three Heavy Tanks make 4-1 without it.
    ninja, foe = ("Ninja", "0303", {"name": "Ninja", "side": "Blue"}), ("Heavy Tank", "0503", {"name": "Foe"})
    tanks = [("Heavy Tank", "0304", {"name": f"Tank {n}", "side": "Blue"}) for n in range(3)]
    field = Battlefield(HexGrid(12, 6))
    assert chances(laid_out("ogre", field, ninja, tanks[0], foe), "Foe")["destroyed"] == F(2, 3)
    assert chances(laid_out("ogre", field, ninja, *tanks, foe), "Foe")["destroyed"] == F(5, 6)


def test_ogre_working_gives_each_counter_the_spillover_that_it_takes():
    # The AP guns join against infantry but not against armor: (4 + 4 x 3) / 2 on 5 is 1-1.
    units = ("Mark III", "0403", {"side": "Blue"}), ("Infantry", "0503", {"name": "Men"})
    panel = laid_out("ogre", Battlefield(HexGrid(12, 6)), *units, ("Superheavy", "0503", {"name": "Big"}))
    assert chances(panel, "Big")["disabled"] == F(1, 3)
    assert "spillover at strength 8," in panel._below.value


def test_ogre_revetments_and_lost_guns_count():
    # Spillover of 3 on a Heavy Tank's 3 is 1-1. In a revetment it is 1-2, which has an X only on a 6.
    panel = ogre_stack()
    panel.set(target="GEV")
    assert chances(panel, "Tank")["disabled"] == F(1, 3)
    # A small revetment has no room for the tank's size 3 beside the GEV's 2, but a large one has.
    field = panel.battlefield
    for size, disabled in (("small", F(1, 3)), ("large", F(1, 6))):
        panel.battlefield = field
        panel.add_marker("revetment", field.point("Tank"), size=size)
        assert chances(panel, "Tank")["disabled"] == disabled
    panel.change_unit("Ogre", main_batteries_lost=1)
    panel.set(target="Ogre")
    assert panel.answer.startswith("Ogre has no Main Battery")


def test_stargrunt_a_round_on_a_wall_falls_to_one_side():
    walled = Battlefield(Table(40, 40), features=(Feature("blast wall", ((0, 20), (40, 20))),))
    rules = wb.ruleset("stargrunt").variant("Stout walls", settings={"blast_walls": "every_blast"})
    squads = [("squad", (20, y), {"name": str(y)}) for y in (17, 23)]
    panel = laid_out(rules, walled, *squads, aim=(20, 20), leadership=1, specialist=True)
    assert total(panel, "harmed")[2:] in ([], [0])


def test_stargrunt_a_bunker_seals_in_its_squad():
    # A D10 beats 5D12 in 1 + 6 + 21 + 56 + 126 ways. Only then, or with the doors open, does it face a D4.
    field = Battlefield(Table(90, 90), areas=(box("bunker", 44, 44, 46, 46),))
    mission = {"aim": (45, 45), "delivery": "very_large", "open_sights": True}
    panel = laid_out("stargrunt", field, ("squad", (45, 45), {"name": "One", "figures": 1}), **mission)
    assert chances(panel, "One")["all casualties"] == F(210, 10 * 12**5) * F(3, 4)
    panel.change_unit("One", hatches="open")
    assert chances(panel, "One")["all casualties"] == F(3, 4)


def test_stargrunt_a_shell_that_fails_to_penetrate_may_still_break_something():
    # A D8 fails against twice a D12 in 96 - 12 ways. Then a 6 is the systems, and 1 or 2 the tracks' D10.
    mission = {"aim": (45, 45), "delivery": "very_large", "open_sights": True, "warhead": "general_purpose"}
    panel = laid_out("stargrunt", Battlefield(Table(90, 90)), ("Tank", (45, 45), {"name": "Tank"}), **mission)
    assert chances(panel, "Tank")["systems hit"] == F(7, 8) / 6
    assert chances(panel, "Tank")["immobilised"] == F(7, 8) / 3 * F(28, 80)


PLAIN_D10 = {"unharmed": F(1, 2), "suppressed": F(1, 5), "disordered": F(1, 5), "knocked out": F(1, 10)}


def test_battlefront_grazing_leaves_the_edge_of_a_wood_but_not_its_depths():
    assert chances(grazing(box("thick woods", 2, 16.8, 20, 19.5)), "Behind") == PLAIN_D10
    deep = grazing(box("thick woods", 2, 11, 20, 19.5))
    assert chances(deep, "Edge") == chances(deep, "Behind") == {"unharmed": 1}


def test_battlefront_grazing_reaches_a_stand_in_a_house_but_not_past_it_or_over_a_hill():
    panel = grazing(box("stone building", 9.21, 11.71, 10.79, 13.29))
    panel.set(strength=2)
    assert (chances(panel, "Edge"), chances(panel, "Deep")) == (PLAIN_D10, {"unharmed": 1})
    hill = grazing(replace(box("", 5, 13.5, 15, 14), elevation=3))
    assert (chances(hill, "Friend"), chances(hill, "Edge")) == (PLAIN_D10, {"unharmed": 1})


def test_battlefront_grazing_takes_the_guns_own_strength():
    panel = grazing()
    panel.set(strength=None)
    panel.change_unit("Gun", strength=3)
    assert chances(panel, "Edge")["knocked out"] == F(3, 10)


def test_battlefront_template_follows_a_house_rule_for_its_shape():
    @wb.rule
    def grazing_template(play, along: Inches, across: Inches):
        return inches(0) <= along <= inches(3) and abs(across) <= inches(7)

    panel = grazing()
    panel.rules = panel.rules.variant("Fan", rules=[grazing_template])
    assert (chances(panel, "Flank"), chances(panel, "Edge")) == (PLAIN_D10, {"unharmed": 1})


def test_battlefront_shelling_takes_off_armour():
    tiger = "heavy_tank", (10, 10), {"name": "Tiger", "armour": 6}
    panel = laid_out(
        "battlefront", Battlefield(Table(30, 20)), tiger, attack="shelling", aim=(10, 10), factor=2
    )
    assert chances(panel, "Tiger") == {"unharmed": F(9, 10), "suppressed": F(1, 10)}


def test_battlefront_a_ditch_shelters_troops_from_shells():
    """They count as dug in, so a d10 +2 -1 knocks them out on 9 or 10."""
    field = Battlefield(Table(30, 20), minefields=(Minefield("ditch", {"1111"}, "Red", hidden=False),))
    troops = "infantry", (10.5, 10.5), {"name": "Section"}
    panel = laid_out("battlefront", field, troops, attack="shelling", aim=(10, 10), factor=2)
    assert chances(panel, "Section")["knocked out"] == F(2, 10)


def test_epic_ogre_water_shields_an_ogre_and_silences_it():
    panel = epic(
        ("Mk III Ogre", (45, 30), {"name": "Ogre"}), weapon="Basilisk Gun", indirect=False, aim="Ogre"
    )
    panel.battlefield = replace(panel.battlefield, areas=(box("water", 30, 15, 60, 40),))
    # 4+ becomes 7, which is 1 in 12, and its save fails a third of the time.
    assert chances(panel, "Ogre")["location hit"] == F(1, 36)
    panel.set(weapon="Medium Tacnuke")
    assert panel.answer == "Direct fire cannot reach it."
    for weapon in ("Medium Tacnuke", "Basilisk Gun"):
        panel.set(side="Red", weapon=weapon)
        assert panel.answer == "An Ogre cannot attack from under water."


def test_epic_ogre_any_hit_removes_a_hulk():
    hulk = "Land Raider", (45, 30), {"name": "Hulk", "state": "hulk"}
    panel = epic(hulk, weapon="Whirlwind Launcher", guns=1, indirect=False, aim="Hulk")
    assert chances(panel, "Hulk")["removed"] == F(1, 6)
    panel.set(weapon="Medium Tacnuke")
    assert chances(panel, "Hulk")["removed"] > F(3, 4)


def test_epic_ogre_riders_share_their_tanks_hits_and_make_it_no_safer():
    panel = epic(("Leman Russ", (45, 30), {"name": "Russ"}))
    bare = chances(panel, "Russ")
    panel.change_unit("Russ", rider_squads=1)
    ridden = chances(panel, "Russ")
    assert (ridden["destroyed"], ridden["disabled, and riders lost"]) == (bare["destroyed"], bare["disabled"])
    assert ridden["riders lost"] + ridden["unharmed"] == bare["unharmed"]


@pytest.mark.parametrize("seed", range(4))
def test_epic_ogre_agrees_with_the_rule_wherever_a_neighbor_stands(seed):
    chooser = random.Random(seed)
    rules = wb.ruleset("epic_ogre").variant(
        "Shaken",
        settings={
            "spillover_saves": ["weapon_modifier", "unit_save"][seed % 2],
            "scatter_dice": 1 + seed % 3,
        },
    )
    right, beyond, distance = chooser.uniform(-5, 5), chooser.uniform(-5, 3), [20, 49, 51, 33][seed]
    units = (
        ("Predator", (45, 55 - distance), {"name": "A"}),
        ("Rhino", (45 + right, 55 - distance - beyond), {"name": "B"}),
    )
    panel = epic(*units, target="A")
    panel.rules = rules
    near = [{"unit": "Rhino", "right": right, "beyond": beyond}]
    risks = rules.tacnuke_risks("Medium Tacnuke", "Predator", near, distance=distance)
    assert [chances(panel, name).get("destroyed", 0) for name in "AB"] == [r.destroyed_chance for r in risks]


def test_battlefront_a_hedge_covers_those_who_line_it_from_grazing_fire():
    panel = grazing()
    panel.add_line("hedge", [(5, 13), (15, 13)])
    assert "knocked out" not in chances(panel, "Edge")
    assert chances(panel, "Friend") == PLAIN_D10


@pytest.mark.parametrize("cover", ["none", "hulk", "hill"])
def test_epic_ogre_a_tacnuke_needs_sight_and_a_hulk_covers_its_target(cover):
    panel = epic(("Rhino", (45, 30), {"name": "Rhino"}), target="Rhino")
    in_the_open = chances(panel, "Rhino")["destroyed"]
    if cover == "hulk":
        panel.add_unit("Land Raider", (45, 36), side="Red", state="hulk")
    if cover == "hill":
        panel.battlefield = replace(panel.battlefield, areas=(replace(box("", 30, 40, 60, 45), elevation=3),))
        assert panel.answer.startswith("The target is out of sight")
        return
    hulk_size = wb.ruleset("epic_ogre").unit_stats.row("Land Raider").size if cover == "hulk" else 0
    odds = wb.ruleset("epic_ogre").tacnuke_attack.odds("Medium Tacnuke", "Rhino", hulk_size=hulk_size)
    assert chances(panel, "Rhino")["destroyed"] == odds.marginal("target")["destroyed"]
    assert (chances(panel, "Rhino")["destroyed"] < in_the_open) == (cover == "hulk")
