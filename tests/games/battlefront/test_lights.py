import pytest

import workbench as wb
from workbench.engine import inches

bf = wb.ruleset("battlefront")


def reading(**settings):
    return bf.variant("Other reading", settings=settings)


def test_flare_sizes():
    assert bf.flares("indirect", template="large").side == inches(5)
    assert bf.flares("direct", "commander", template="large").side == inches(1.5)
    side = reading(flare_double_size="area").flares("indirect", template="large").side
    assert float(side.to("in")) ** 2 == pytest.approx(2 * 2.5**2)


@pytest.mark.parametrize(
    "attempt",
    [
        {"method": "indirect", "firer": "commander"},
        {"method": "direct", "target": "landmark"},
        {"method": "direct", "firer": "other"},
        {"method": "indirect", "target": "unknown"},
        {"method": "direct", "rounds": 0},
    ],
)
def test_illegal_flares(attempt):
    with pytest.raises(wb.WorkbenchError, match="Not allowed"):
        bf.flares(**attempt)


def test_the_edge_of_the_light():
    assert bf.in_light("indirect_flare", 1.5, -1.5)
    assert not bf.in_light("fire", 0, 0.8)
    assert [bf.leave_illumination(to_edge) for to_edge in (1, 1.1)] == [False, True]


@pytest.mark.parametrize(
    ("light", "target", "spotter", "steps", "fire"),
    [
        ("night_good", False, False, -2, -1),
        ("night_good", True, False, 0, 0),
        ("night_good", False, True, -4, -1),
        ("night_good", True, True, -2, 0),
        ("night_poor", True, False, -1, 0),
        ("dusk", True, True, -1, 0),
    ],
)
def test_what_light_does(light, target, spotter, steps, fire):
    found = bf.illumination(light, target, spotter)
    assert (found.spotting, found.direct_fire) == (steps, fire)


def test_a_lit_spotter_may_be_allowed_to_see_lit_targets():
    assert reading(lit_spotter="at_unlit_targets").illumination("night_good", True, True).spotting == 0
