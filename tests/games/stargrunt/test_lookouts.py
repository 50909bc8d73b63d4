from dataclasses import replace
from fractions import Fraction

import pytest

import workbench as wb
from tests.panels.detection_maps import blocked_at, chances, strip
from workbench.battlefield import Area, Battlefield, Feature, Marker, Table, Unit
from workbench.games.stargrunt.ambush import Ambush, Ambushers, Column, Ending, Hide, LeadMover, SpringAt
from workbench.panels import DetectionCalculator

stargrunt = wb.ruleset("stargrunt")
SCRUB = strip("scrub", 19, 22)


def table_with(*areas, **more):
    units = Unit("Scouts", "Blue", (2.5, 1.5), "squad"), Unit("Hide", "Red", (20.5, 1.5), hidden=True)
    return Battlefield(Table(40, 3), areas=areas, units=units, **more)


def test_what_blocks_sight():
    assert stargrunt.line_of_sight(["scrub", "rocks"])
    assert "woods" in stargrunt.line_of_sight(["scrub", "woods"]).reason
    assert not stargrunt.line_of_sight(higher_ground=True)


def test_spotting_a_counter_in_scrub_this_turn_and_over_turns():
    # At 18" in soft cover it rolls a D8. For a roll of h, a D8 and a D4 both fail h * min(h, 4) ways
    # of 32: 134 of 256 in all. Both succeed (8 - h) * (4 - h) ways: 21 + 12 + 5 = 38.
    panel = DetectionCalculator("stargrunt", table_with(SCRUB))
    assert panel.result["exact"].tolist() == [Fraction(122, 256), 1]
    assert panel.result["by_turn_2"][0] == pytest.approx(1 - (134 / 256) ** 2)
    for words in ("D8 and D4 against D8", "Range <b>+1", "Cover <b>+1", "placed 14.8% (19/128)"):
        assert words in panel._below.value
    # Within 12" it rolls a D6, and both fail 1 + 4 + 9 + 16 + 20 + 24 ways of 192.
    assert panel.shaded["1002"] == pytest.approx(1 - 74 / 192)
    assert list(panel._map.data("chance seen")["value"]) == pytest.approx(panel.shaded.tolist())
    panel.set(target_counter="sniper")
    assert panel.result["exact"][0] == Fraction(38, 256)
    panel.set(target_counter="mines")
    assert chances(panel) == [0, 0]
    panel.set(target_hidden=False)
    assert chances(panel) == [1, 1]


def test_woods_block_beyond_their_edge_and_so_do_high_walls():
    panel = DetectionCalculator("stargrunt", table_with(strip("woods", 19.5, 30, height=1)))
    assert panel.result["exact"][0] == Fraction(122, 256)
    panel.move_unit("Hide", (21, 1.5))
    assert (chances(panel), blocked_at(panel)) == ([0, 0], [19.5])
    panel.rules = stargrunt.variant("Open woods", settings={"cover_edge_depth": 2})
    assert not blocked_at(panel)
    panel.battlefield = table_with(features=(Feature("blast wall", ((9, 0), (9, 3)), height=1),))
    assert "blocked by the blast wall" in panel.answer


def test_a_column_on_a_straight_road_meets_the_complex_ambush():
    units = (
        Unit("Lead", "Blue", (6.5, 1.5)),
        Unit("Hide", "Red", (30.5, 9.5), hidden=True, traits=(("in_position", True),)),
        Unit("Tail", "Blue", (2.5, 1.5), traits=(("quality", "green"),)),
    )
    field = Battlefield(Table(40, 12), areas=(Area("scrub", cells="3110"),), units=units)
    panel = DetectionCalculator("stargrunt", field, question="ambushed column", route=["2502"])
    column = [{"quality": "regular"}, {"quality": "green", "gap": 4}]
    book = stargrunt.complex_ambush.odds([{"leadership": 2}], column, 18).marginal("ending")
    assert panel.result["inches"].tolist() == [6, 12, 18]
    last = panel.result.iloc[-1][["spotted_by_now", "sprung_early", "still_hidden"]].tolist()
    assert last == pytest.approx([float(book[end]) for end in ("spotted", "sprung_early", "as_planned")])
    # Behind a wood they are never seen, and a D8 must beat 1 on each of three turns.
    wood = Area("woods", [(0, 4), (40, 4), (40, 6), (0, 6)], height=1)
    panel.battlefield = replace(field, areas=(wood, *field.areas))
    assert panel.result["still_hidden"].tolist() == pytest.approx([(7 / 8) ** turn for turn in (1, 2, 3)])
    assert not len(panel._map.data("alarms")["x"])


def column_and_counter(counter, rules=stargrunt):
    hide = Unit("Hide", "Red", (30.5, 9.5), hidden=True, traits=(("counter", counter),))
    field = Battlefield(
        Table(40, 12), areas=(Area("scrub", cells="3110"),), units=(Unit("Lead", "Blue", (6.5, 1.5)), hide)
    )
    return DetectionCalculator(rules, field, question="ambushed column", route=["2502"])


@pytest.mark.parametrize(("counter", "ways"), [("unit", 122), ("sniper", 38), ("dummy", 0), ("mines", 0)])
def test_a_column_finds_a_sniper_only_by_a_major_success_and_marches_past_a_dummy(counter, ways):
    assert column_and_counter(counter).result["spots_this_turn"][0] == pytest.approx(ways / 256)


def test_ambushers_in_the_open_are_seen_whether_or_not_blind_fire_is_allowed():
    assert stargrunt.ambush_spotting.odds(6, [{}], {"cover": "open"}, blind_fire=8)[True] == 1


def test_a_house_rule_for_the_complex_ambush_reaches_the_column():
    @wb.rule
    def complex_ambush(
        play,
        ambushers: tuple[Ambushers, ...],
        column: Column,
        spring_at: SpringAt,
        mover: LeadMover,
        hide: Hide,
    ):
        """The column always spots them at once."""
        return Ambush(Ending.SPOTTED, 1, 6, "column")

    panel = column_and_counter("unit", stargrunt.variant("Alert", rules=[complex_ambush]))
    assert panel.result["spotted_by_now"].tolist() == [1, 1, 1]


def test_smoke_blocks_only_the_lines_that_pass_through_it():
    panel = DetectionCalculator("stargrunt", table_with(markers=(Marker("smoke", (10, 1.5), 1),)))
    assert (chances(panel), blocked_at(panel)) == ([0, 0], [9])
    assert "smoke_blocks_sight" in panel.result["stand_ins"][0]
    assert (panel.shaded["0302"], panel.shaded["1502"]) == (0, 1)


def test_a_column_is_slowed_by_poor_going_and_stopped_by_water():
    panel = column_and_counter("unit")
    field = panel.battlefield
    # Six inches of crops take a squad two moves of six inches.
    crops = Area("crops", [(7, 0), (13, 0), (13, 3), (7, 3)])
    panel.battlefield = replace(field, areas=(crops, *field.areas))
    assert panel.result["inches"].tolist() == [3, 6, 12, 18]
    panel.battlefield = replace(field, areas=(replace(crops, kind="water"), *field.areas))
    assert panel.answer == "Lead cannot pass 0802: the water is impassable to it."
