import math

import numpy as np
import pytest
import shapely

from workbench.battlefield import Area, Base, Battlefield, Coverage, Feature, HexGrid, Table, Template, Unit
from workbench.engine.writing.lengths import inches, millimetres

UNITS = [
    Unit("Squad", "A", (10, 10), base=Base(millimetres(30))),
    Unit("Tank", "A", (12, 9), base=Base(inches(1), inches(2)), facing=30),
]
FIELD = Battlefield(Table(20, 20), units=UNITS)


def test_a_three_inch_template_touches_a_30_mm_base_from_2_09_inches():
    limit = 1.5 + 15 / 25.4
    drifts = [(10 - drift * 0.6, 10 - drift * 0.8) for drift in (2.09, limit, limit + 1e-5)]
    assert Template.circle(1.5).coverage(FIELD, drifts)[:, 0].tolist() == [True, True, False]


@pytest.mark.parametrize("by", Coverage)
@pytest.mark.parametrize(
    "template", [Template.circle(2), Template.ring(1, 3.5), Template.trapezoid(2, 4, 5, facing=70)]
)
def test_coverage_agrees_with_shapely(template, by):
    positions = np.random.default_rng(2).uniform(6, 15, (150, 2))
    covered = template.coverage(FIELD, positions, by)
    assert covered.any()
    for position, row in zip(positions, covered, strict=True):
        shape = template.moved(tuple(position)).shape
        for unit, answer in zip(UNITS, row, strict=True):
            base = unit.footprint(FIELD.scale)
            share = (base & shape).area / base.area
            centre = shape.contains(shapely.Point(unit.at))
            assert (
                answer
                == {"touch": share > 0, "centre": centre, "half": share >= 0.5, "whole": share > 1 - 1e-9}[by]
            )


def test_a_trapezoid_points_the_way_it_is_turned():
    template = Template.trapezoid(1, 1, 4, at=(7, 10))
    assert template.covered(FIELD) == ()
    assert template.turned(90).covered(FIELD, "whole") == ()
    assert template.turned(90).covered(FIELD, "centre") == (UNITS[0],)


def test_a_hex_template_moves_from_hex_to_hex():
    grid = HexGrid(9, 9)
    template = Template.of_cells(grid, grid.within(grid.centre("0303"), 1), grid.centre("0303"))
    assert set(template.moved(grid.centre("0606")).cells(grid)) == {"0606", *grid.neighbours("0606")}


def test_walls_and_terrain_cut_a_template():
    field = FIELD.add_terrain(Feature("wall", [(9, 0), (9, 10), (9, 20)]))
    blast = Template.circle(4, (8.999, 10))
    assert blast.cut(field, ["wall"]).shape.area == pytest.approx(8 * math.pi, rel=1e-3)
    assert (len(blast.covered(field)), blast.cut(field, ["wall"]).covered(field)) == (2, ())
    field = FIELD.add_terrain(Area("woods", [(8, 0), (9, 0), (9, 20), (8, 20)]))
    assert Template.trapezoid(2, 2, 6, (5, 10), 90).cut(field, ["woods"]).shape.area == pytest.approx(6)
    assert Template.trapezoid(2, 2, 6, (8.5, 10), 90).cut(field, ["woods"]).shape.area == pytest.approx(12)
