import random
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import shapely

import workbench as wb
from workbench.battlefield import Base, Battlefield, Coverage, Table, Template, Unit
from workbench.battlefield.bases import Bases
from workbench.board import Severity
from workbench.engine import millimetres
from workbench.panels import TemplatePlacement


@pytest.mark.parametrize(("drift", "touches"), [(2.09, True), (2.091, False)])
def test_how_far_a_three_inch_template_drifts_and_still_touches_a_30_mm_base(drift, touches):
    # 1.5 inches and 15 mm are 2.0906 inches.
    field = Battlefield(Table(10, 10), units=(Unit("Squad", "Red", (5, 5), base=Base(millimetres(30))),))
    assert bool(Template.circle(1.5, (5 + drift, 5)).covered(field, "touch")) is touches


def test_the_share_of_a_base_under_a_circle_agrees_with_shapely():
    chooser, field = random.Random(1), Battlefield(Table(10, 10))
    spots = [(0, 0), (0.5, 0.5), *((chooser.uniform(-3, 3), chooser.uniform(-3, 3)) for _ in range(200))]
    bases = (
        Base(millimetres(25.4), millimetres(25.4)),
        Base(millimetres(20), millimetres(90)),
        Base(millimetres(40)),
    )
    units = [Unit("A", "Red", at, base=bases[n % 3], facing=n * 7 % 360) for n, at in enumerate(spots)]
    feet = np.array([unit.footprint(field.scale) for unit in units])
    expected = shapely.area(shapely.intersection(feet, Template.circle(1.5).shape)) / shapely.area(feet)
    assert Bases.of(units, field.scale).share_within(1.5) == pytest.approx(expected, abs=1e-3)


def score(panel):
    harmed = panel.result.query("harmed")
    return (harmed.chance * np.where(harmed.friendly, -1, 1)).sum()


def best_on_a_grid(panel, step, facings=(0,)):
    """Tries every point near the units, with no pruning."""
    attack = panel._attack
    mission, falls = attack.mission, attack.falls
    low, high = mission.bases.at.min(axis=0) - 2, mission.bases.at.max(axis=0) + 2
    shape = len(mission.friendly), len(mission.zones), len(falls.rolls)
    worth = np.reshape(
        [attack.prospects(*case).at_least[Severity.HARMED] for case in np.ndindex(shape)], shape
    )
    worth = worth.astype(float) * np.where(mission.friendly, -1, 1)[:, None, None]
    aims = np.stack(np.meshgrid(*(np.arange(a, b, step) for a, b in zip(low, high, strict=True))), axis=-1)
    best = 0
    for facing in facings:
        for some in np.array_split(aims.reshape(-1, 2), 8):
            rows, units, zones = mission.hits(attack.spots(some), facing)
            aim, landing = np.divmod(rows, len(falls.landings))
            values = worth[units, zones, falls.roll_of[landing]] * falls.chances[landing]
            best = max(best, np.bincount(aim, values, 1).max())
    return best


def crowded(game, seed, corner, size, **inputs):
    """The opening units, thrown together."""
    panel, chooser = TemplatePlacement(game, **inputs), random.Random(seed)
    units = tuple(
        replace(
            unit, at=tuple(edge + chooser.uniform(0, size) for edge in corner), facing=chooser.randrange(360)
        )
        for unit in panel.battlefield.units
    )
    panel.battlefield = replace(panel.battlefield, units=units)
    return panel


@pytest.mark.parametrize("coverage", Coverage)
@pytest.mark.parametrize(
    ("game", "corner", "size", "step", "inputs"),
    [
        ("gear_krieg", (20, 8), 12, 0.1, {"battery": "25-pdr"}),
        ("stargrunt", (35, 12), 10, 0.25, {"delivery": "small", "open_sights": True}),
        ("epic_ogre", (40, 25), 10, 0.25, {"weapon": "Basilisk Gun", "observer": True}),
    ],
)
def test_the_best_placement_is_never_worse_than_a_fine_grid(game, corner, size, step, inputs, coverage):
    panel = crowded(game, list(Coverage).index(coverage), corner, size, coverage=coverage, **inputs)
    on_the_grid = best_on_a_grid(panel, step)
    panel.place_best()
    assert score(panel) >= on_the_grid - 1e-9 > 0
    assert "best legal placement" in panel._below.value


@pytest.mark.parametrize("coverage", ["touch", "centre"])
def test_a_square_is_also_turned(coverage):
    panel = crowded("battlefront", 3, (18, 2), 6, attack="shelling", coverage=coverage)
    on_the_grid = best_on_a_grid(panel, 0.1, range(0, 90, 15))
    panel.place_best()
    assert score(panel) >= on_the_grid - 1e-9 > 0


def test_grazing_fire_is_swung_to_the_best_facing_in_its_arc():
    panel = TemplatePlacement("battlefront", facing=205)
    scores = []
    for facing in range(205, 296, 3):
        panel.set(facing=facing)
        scores.append(score(panel))
    panel.place_best()
    assert score(panel) >= max(scores) > scores[-1]
    assert 205 <= panel.inputs["facing"] <= 295


def test_a_dear_friend_moves_the_fire_away():
    panel = TemplatePlacement("gear_krieg", friend_cost=0)
    panel.move_unit("Grenadiers", (32, 15))
    risks = []
    for cost in (0, 10):
        panel.set(friend_cost=cost)
        panel.place_best()
        risks.append(panel.result.query("harmed and friendly").chance.sum())
    assert risks[0] > 0.5 > 0.1 > risks[1]


def test_the_best_placement_beats_a_tap_on_a_wall_and_survives_a_slip():
    walls = wb.ruleset("stargrunt").variant("Stout walls", settings={"blast_walls": "every_blast"})
    panel = TemplatePlacement(walls, aim=(44, 17.5))
    on_the_wall = score(panel)
    panel.set(aim=(10, 10))
    panel.place_best()
    best, (x, y) = score(panel), panel.inputs["aim"]
    assert best > on_the_wall
    for right, down in ((0.1, 0), (-0.1, 0), (0, 0.1), (0, -0.1)):
        panel.set(aim=(x + right, y + down))
        assert 0.98 * best < score(panel) <= best + 1e-9


WILD_AT_RANGE = """

@wb.rule
def wild_at_range(play, aim_distance: int) -> wb.Landing:
    \"""Beyond 8 hexes a bomb falls true only on a 6.\"""
    return wb.Landing(0 if aim_distance <= 8 or play.passes(6, 6) else 40)


BLAST = wb.Blast(template=mortar_burst, scatter=wild_at_range, effect=bomb_hit, firer="firer")
BOARD = __import__("dataclasses").replace(BOARD, blast=BLAST)
"""


def test_the_search_allows_for_scatter_that_grows_with_range(tmp_path):
    folder = shutil.copytree(Path(__file__).parents[2] / "notebooks" / "harbour_raid", tmp_path / "wild")
    (folder / "board.py").write_text((folder / "board.py").read_text() + WILD_AT_RANGE)
    settings = folder / "game.toml"
    settings.write_text(settings.read_text().replace("harbour_raid", "wild"))
    panel = TemplatePlacement(wb.load_game(folder), aim="Warden")
    scores = []
    for cell in ("1005", "1006", "1004", "1105", "1205"):
        panel.set(aim=cell)
        scores.append(score(panel))
    panel.place_best()
    assert score(panel) == max(scores) > 1
    assert panel.battlefield.distance("Vixen", panel.inputs["aim"]) == 8
