from fractions import Fraction
from random import Random

import pytest

import workbench as wb
from tests.panels.detection_maps import strip
from workbench.battlefield import Battlefield, Feature, Marker, Scale, Table, Unit
from workbench.engine import centimetres, metres
from workbench.games.gear_krieg.detection import Sighting
from workbench.games.gear_krieg.skirmish.ground import Build, Wall
from workbench.games.gear_krieg.terrain import Movement
from workbench.panels import DetectionCalculator

gk = wb.ruleset("gear_krieg")


def looking(gap, *areas, rules=gk, kind="infantry", mu=50, markers=(), features=(), **inputs):
    """A squad looks at a unit that keeps still, for Concealment 3."""
    units = Unit("Us", "Blue", (1, 1.5), "infantry"), Unit("Them", "Red", (1 + gap, 1.5), kind)
    scale = Scale("MU", centimetres(4), metres(mu))
    field = Battlefield(Table(60, 3), scale, areas=areas, units=units, markers=markers, features=features)
    return DetectionCalculator(rules, field, shading="nothing", **inputs).result.iloc[0]


def test_only_full_steps_of_fog_count():
    assert [looking(gap, weather="fog").sight_obscurement for gap in (8.3, 9)] == [2, 3]


def test_a_target_in_the_next_mu_keeps_its_cover():
    assert looking(1, strip("jungle", 1.2, 9)).sight_concealment == 2 + 3


def test_a_skirmish_has_a_point_blank_ring_of_two_mus():
    assert [looking(gap, mu=10, night=True).sight_detection for gap in (2, 2.1)] == [2 + 1, 2]


def test_smoke_obscures_by_the_cloud_or_in_a_skirmish_by_its_depth():
    smoke = (Marker("smoke", (6, 1.5), 3.5),)
    assert looking(10, markers=smoke).sight_obscurement == 2
    assert looking(2, markers=(Marker("smoke", (9, 1.5), 3.5),)).sight_obscurement == 0
    assert looking(10, markers=smoke, mu=10).sight_obscurement == 7 // 3
    by_depth = gk.variant("Thick", settings={"smoke_obscurement_per": "mu"})
    assert looking(10, markers=smoke, rules=by_depth).sight_obscurement == 7 * 2


@pytest.mark.parametrize(("light", "unlit"), [({"night": True}, 2), ({"weather": "twilight"}, 3)])
def test_illumination_is_daylight_for_the_target_under_it(light, unlit):
    assert looking(4, markers=(Marker("illumination", (6, 1.5), 2),), **light).sight_detection == 4
    assert looking(4, markers=(Marker("illumination", (1, 1.5), 2),), **light).sight_detection == unlit


def test_snipers_have_stealth_and_field_works_hide_only_by_a_house_rule():
    assert looking(4, kind="snipers").sight_concealment == 3 + 1
    house = gk.variant("Low and hidden", settings={"dug_in_concealment": 1})
    for cover in (
        {"kind": "T34/76A", "target_hull_down": True},
        {"markers": (Marker("foxhole", (5, 1.5), 0.5),)},
    ):
        assert [looking(4, rules=rules, **cover).sight_concealment for rules in (gk, house)] == [3, 3 + 1]


def test_a_wall_hides_any_vehicle_behind_it_but_only_an_adjacent_squad():
    @wb.rule
    def walls(play, build: Build, movement: Movement, damage=0, size=6, low_profile=False):
        """Walls hide well."""
        return Wall(12, True, "", True, 5)

    wall = {"features": (Feature("wall", ((5, 0), (5, 3)), height=1),), "mu": 10}
    assert [looking(gap, **wall).sight_obscurement for gap in (4.5, 14)] == [1, 0]
    assert looking(14, kind="T34/76A", **wall).sight_obscurement == 1
    assert looking(4.5, rules=gk.variant("High", rules=[walls]), **wall).sight_obscurement == 5


def test_a_house_rule_on_ties_holds_at_twilight():
    @wb.rule
    def visual_detection(
        play,
        distance: float,
        target_size,
        walker=False,
        night=False,
        arc="front",
        obscurement=0,
        target_moved=0.0,
        binoculars=False,
        target_rof=0,
        improved_rear_defense=False,
    ):
        """A tie hides."""
        seen = play.run("visual_detection", distance, target_size, obscurement=obscurement)
        return Sighting(seen.detection, seen.concealment, seen.detection > seen.concealment)

    assert looking(4, weather="twilight").chance == 1
    assert looking(4, weather="twilight", rules=gk.variant("Ties", rules=[visual_detection])).chance == 0


def test_the_lost_figures_for_movement_are_flagged():
    assert not gk.visual_concealment.odds(target_moved=2).stand_ins
    assert gk.visual_concealment.odds(target_moved=8).stand_ins


def test_hidden_units_agrees_with_the_map():
    draw, verdicts = Random(1), set()
    for _ in range(20):
        gap, moved, rof = draw.uniform(1.2, 12), draw.randint(0, 8), draw.randint(0, 1)
        terrain, scale = draw.choice(["clear", "woods", "jungle"]), draw.choice(["tactical", "skirmish"])
        sky = {"weather": draw.choice(["daylight", "fog", "twilight"]), "night": draw.random() < 0.3}
        binoculars, camouflaged = draw.random() < 0.5, draw.random() < 0.5
        row = looking(
            gap,
            strip(terrain, 0.5 + gap, 2 + gap),
            scale=scale,
            observer_binoculars=binoculars,
            target_moved=moved,
            target_rof_used=rof,
            target_camouflaged=camouflaged,
            **sky,
        )
        enemy = {"name": "Them", "x": gap, "y": 0, "size": 4, "terrain": terrain, "moved": moved}
        enemy |= {"rof_used": rof, "camouflaged": camouflaged}
        watcher = {"facing": 270, "squad": True, "binoculars": binoculars}
        assert gk.hidden_units([watcher], [enemy], scale=scale, **sky)[0].detected == row.chance
        verdicts.add(row.chance)
    assert verdicts == {0, 1}


def test_active_infrared_can_be_used_passively():
    in_snow = {"sight": "Active Infrared Sight", "band": "short", "weather": "heavy_snow"}
    assert (gk.sights_and_optics(**in_snow), gk.sights_and_optics(**in_snow, passive_mode=True)) == (0, 2)


def test_an_infrared_beam_is_noticed_only_through_an_infrared_sight():
    # The better of two dice reaches 4 unless both show 3 or less.
    assert gk.notice_infrared.odds(2, "Passive Infrared Sight")[True] == 1 - Fraction(3, 6) ** 2
    with pytest.raises(wb.WorkbenchError, match="only an infrared sight"):
        gk.notice_infrared.odds(2, "Scope")
