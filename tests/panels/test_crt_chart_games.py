from fractions import Fraction as F

import pytest

import workbench as wb
from tests.panels.test_crt_chart import marked
from workbench.panels import CrtChart


@pytest.fixture
def opened():
    charts = []
    yield lambda game, **inputs: charts.append(CrtChart(game, **inputs)) or charts[-1]
    for chart in charts:
        chart.close()


def chances(chart, column="exact"):
    return dict(zip(chart.result.meaning, chart.result[column], strict=True))


def faces(chart):
    chart.set(view="dice")
    return chart._charts.dice.sources["faces"].data["result"]


def test_gear_krieg(opened):
    # One die each. The Pak 40 is x11; at Short range and Combat speed its roll has no modifier, and -4 makes
    # it d6 - 4. The T34's Maneuver -3, and -1 for 3 MUs, make its roll d6 - 4 too: 0, 0, 0, 0, 1, 2.
    # Attack faces 2-4 (total 0) hit only a Fumble, by 0: 3 ways. Face 5 beats four faces by 1: 11 points,
    # under Armor 14. Face 6 beats four by 2 (22 points, Light) and one by 1.
    chart = opened(
        "gear_krieg",
        weapon="7.5cm Pak 40",
        distance=5,
        gunnery=1,
        speed="combat",
        modifier=-4,
        quality="rookie",
    )
    expected = {"miss": 24 / 36, "hit without effect": 8 / 36, "Light Damage": 4 / 36}
    assert chances(chart, "chance") == pytest.approx(expected)
    assert marked(chart, "cells")[-4:] == ["Light", "Light", "hit", "miss"]
    chart.rules = chart.rules.variant("Thin", tables={"vehicle_datacards": {("T34/76A", "armor"): 11}})
    assert chances(chart, "chance")["Heavy Damage"] == pytest.approx(4 / 36)
    assert marked(chart, "cells")[-4:] == ["Heavy", "Heavy", "Light", "miss"]


def test_gear_krieg_infantry_are_harder_to_hit(opened):
    # +2 for standing still cancels the -2 against infantry: d6 against d6 wins 15 ways of 36.
    chart = opened("gear_krieg", mode="infantry", weapon="37mm ATG", distance=2, gunnery=1, quality="rookie")
    assert chances(chart)["miss"] == F(21, 36)
    assert marked(chart, "cells").count("miss") == 21


def test_stargrunt(opened):
    # Regulars (D8) with firepower 4 (D4), in the first band (D4). Both dice fail to beat a roll of r with
    # chance r/8 * r/4, so a miss is (1 + 4 + 9 + 16) / 128.
    chart = opened("stargrunt", troopers=2, support=[], distance=8)
    assert chances(chart)["miss"] == F(30, 128)
    assert len(marked(chart, "cells")) == 8 * 4
    chart.set(**chart._attack.attack.at_column(chart.rules, 7))
    assert chart.inputs["distance"] == 24  # The third band of 8 inches rolls a D8.
    chart.set(distance=41)
    assert (chances(chart), marked(chart, "cells")) == ({"out of range": 1}, [])
    # A D6 more than doubles a D4 in 4 + 2 ways, and beats it in 14.
    chart.set(impact=6, armour=4)
    assert chances(chart) == {"unharmed": F(10, 24), "wounded": F(8, 24), "killed": F(6, 24)}
    assert marked(chart, "cells").count("killed") == 6


def test_battlefront(opened):
    # +3, and -2 for an improved position in hard cover: suppressed on 5-6, disordered on 7-8, out on 9-10.
    chart = opened("battlefront", strength=3, terrain="hard", position="improved")
    assert list(chart.result.exact) == [F(4, 10), F(2, 10), F(2, 10), F(2, 10)]
    assert marked(chart, "headings") == ["Improved"]
    assert marked(chart, "cells") == faces(chart) == ["NE"] * 4 + ["S", "S", "D", "D", "KO", "KO"]
    assert "fire_results" in chart.result.stand_ins[0]
    chart.rules = chart.rules.variant("Bloody", tables={"fire_results": {("knocked_out", "at_least"): 9}})
    assert faces(chart).count("KO") == 3


def test_epic_ogre(opened):
    # 5+ and -1 for woods hits on a 6. A save of 3 at -2 fails on 1-4. Then 1-4 destroys and 5-6 disables.
    chart = opened("epic_ogre", weapon="Battlecannon", terrain="woods")
    assert chances(chart) == {"unharmed": F(8, 9), "disabled": F(1, 27), "destroyed": F(2, 27)}
    assert marked(chart, "cells") == ["miss"] * 30 + ["no save"] * 4 + ["saved"] * 2
    assert faces(chart)[12:18] == ["destroyed"] * 4 + ["disabled"] * 2
    chart.set(view="table", terrain="trench")
    assert "then 4+" in chart._table.sources["notes"].data["text"]
    chart.rules = chart.rules.variant("Kind", tables={"disabled_results": {(4, "result"): "disabled"}})
    assert chances(chart)["disabled"] == F(1, 12) * F(2, 3) * F(1, 2)


@pytest.mark.parametrize("game", wb.GAMES)
def test_every_mode_has_a_table_dice_and_a_curve(opened, game):
    chart = opened(game)
    for mode in chart._modes.chart.modes:
        chart.set(mode=mode, view="table")
        assert marked(chart, "cells")
        assert chart.result.chance.sum() == pytest.approx(1)
        assert faces(chart)
        chart.set(view="curve")
        assert chart._charts.curve.sources["curve"].data["chance"]
