from dataclasses import replace
from fractions import Fraction

import pytest

import workbench as wb
from workbench.battlefield import Area, Battlefield, HexGrid, Scale, Table, Unit
from workbench.engine import centimetres, metres
from workbench.panels import MinefieldBuilder

SKIRMISH = Scale("MU", centimetres(4), metres(10))


@pytest.fixture
def build():
    panels = []

    def build(game="gear_krieg", **inputs):
        panels.append(MinefieldBuilder(game, **inputs))
        return panels[-1]

    yield build
    for panel in panels:
        panel.close()


def chances(panel, way):
    rows = panel.result[panel.result.way == way]
    return dict(zip(rows.outcome, rows.exact, strict=True))


def kinds_in(panel, cell):
    return [mines.kind for mines in panel.battlefield.mines_in(cell)]


def drag(panel, start, end):
    panel._start_drag(start)
    panel._end_drag(end)


def test_it_opens_on_a_worked_case(build):
    panel = build()
    # Seven squares at 6, two of them known and so at 2, and eighteen at 2.
    # Two dice reach 4 in 27 of 36 rolls, and 6 in 11.
    assert panel.bill.cost.tolist() == [30, 36, 4]
    assert panel.answer == "Sappers can get through 93.1% of the time, or 99.7% if you shell, then cross."
    assert "Left to spend" in panel._below.value
    assert chances(panel, "cross")["unharmed"] == Fraction(27, 36) * Fraction(11, 36)
    # Twenty points of shelling leave Thresholds of 2 and 4.
    assert chances(panel, "shell, then cross")["unharmed"] == Fraction(35, 36) * Fraction(27, 36)
    assert panel.result.groupby("way").exact.sum().tolist() == [1, 1, 1]
    assert len(panel._map.data("mines met")["x"]) == 2


def test_a_tank(build):
    panel = build(unit="KV-1", route=[(15.5, 8.5)])
    panel.move_unit("KV-1", (8.5, 8.5))
    panel.lift("1209")
    # Maneuver -3, and -1 for its Top Speed of 4: a roll of 6 or 7 takes 48 or 36, short of Overkill at 57.
    assert chances(panel, "cross") == {"damaged": Fraction(11, 36), "destroyed": Fraction(25, 36)}
    assert "clear a lane" in set(panel.result.way)
    panel.set(sweeper_rating=0, shelling=0)
    assert set(panel.result.way) == {"cross"}
    assert "needs Minesweeping Equipment" in panel._below.value


def test_a_tap_lays_and_another_lifts(build):
    panel = build(mine="anti_armor", booby_trapped=True, known=True)
    before = panel.battlefield
    panel._tap((20.5, 8.5))
    assert panel.bill.iloc[-1].tolist() == ["Booby-trapped anti-armor, known", 1, 4, 12]
    panel._tap((20.5, 8.5))
    assert panel.battlefield == before


def test_types_share_a_cell_and_other_options_repaint(build):
    panel = build(mine="anti_armor")
    panel._tap((11.5, 8.5))
    assert sorted(kinds_in(panel, "1209")) == ["anti_armor", "anti_personnel"]
    panel.set(remote=True)
    panel._tap((11.5, 8.5))
    assert panel.bill.cost.sum() == 70 + 12
    panel._tap((11.5, 8.5))
    assert kinds_in(panel, "1209") == ["anti_personnel"]


def test_a_stroke_leaves_no_gaps_and_undoes_as_one(build):
    panel = build()
    before = panel.battlefield
    drag(panel, (20.5, 2.5), (20.5, 7.5))
    assert panel.bill.cells.tolist() == [5, 24, 2]
    drag(panel, (20.5, 4.5), (20.5, -3))
    assert panel.bill.cells.tolist() == [5, 21, 2]
    panel.undo()
    panel.undo()
    assert panel.battlefield == before


def test_a_route_round_the_belt(build):
    panel = build(tool="route")
    panel.lift("1203")
    drag(panel, (15.7, 8.5), (9.5, 2.5))
    panel._tap((15.5, 2.5))
    assert panel.inputs["route"] == [[9.5, 2.5], [15.5, 2.5]]
    assert panel.answer.startswith("Sappers: the route meets no mines;")
    assert chances(panel, "cross") == {"unharmed": 1}
    panel._tap((9.5, 2.5))
    panel._tap(panel.battlefield.unit("T-34").at)
    assert (panel.inputs["route"], panel.inputs["unit"]) == ([[15.5, 2.5]], "T-34")


def test_a_variant_reaches_it(build):
    cells = {("anti_armor", "cost"): 10, ("anti_personnel", "vs_infantry"): 4}
    panel = build(wb.ruleset("gear_krieg").variant("Dear", tables={"minefield_types": cells}))
    assert panel.bill.cost.tolist()[:2] == [50, 36]
    assert chances(panel, "cross")["unharmed"] == Fraction(27, 36) ** 2


def test_skirmish_hexes(build):
    field = Battlefield(HexGrid(6, 6), SKIRMISH).add_unit(Unit("<b>Scouts</b>", "Blue", (0, 0)))
    panel = build(battlefield=field, mine="anti_armor", route=[field.point("0104")])
    panel.lay("0102 0103 0502 0503 0504")
    assert panel.bill.cost.sum() == 3
    assert "3 minutes (30 turns)" in panel._below.value
    assert chances(panel, "cross")["unharmed"] == Fraction(27, 36) ** 2
    assert "<b>Scouts" not in panel._sentence.value + panel._below.value


def test_a_map_without_units_still_has_a_bill(build):
    panel = build(battlefield=Battlefield(Table(8, 8), SKIRMISH))
    assert panel.answer == "There is no unit on the map to send through."
    panel._tap((4, 4))
    assert panel.bill.cost.tolist() == [1]
    assert panel.result.empty


def test_water_bars_the_route(build):
    panel = build()
    panel.battlefield = panel.battlefield.add_terrain(Area("water", cells=frozenset(["0909"])))
    assert panel.answer.startswith("Sappers cannot pass 0909: only Amphibious units may enter water")


def test_bad_input_changes_nothing(build):
    panel = build(jumping=True, laid_by_engineers=False)
    before = panel.battlefield, panel.inputs
    for attempt, message in [
        (lambda: panel.lay("2001"), "Only engineers can lay jumping mines"),
        (lambda: panel.lay("9999"), "not on the map"),
        (lambda: panel.lay([(1, 2)]), "by their labels"),
        (lambda: panel.lift("1109", "anti_armour"), "Did you mean 'anti_armor'"),
        (lambda: panel.set(unit="Sapers"), "Did you mean 'Sappers'"),
        (lambda: panel.set(route=[(1, 2, 3)]), "route"),
    ]:
        with pytest.raises(wb.WorkbenchError, match=message):
            attempt()
    assert (panel.battlefield, panel.inputs) == before
    with pytest.raises(wb.WorkbenchError, match="cells must be 1 MU across"):
        build(battlefield=replace(before[0], grid=Table(30, 18, 0.5)))


def test_as_python_rebuilds_it(build):
    panel = build(unit="T-34", mine="anti_armor", remote=True, route=[(9.5, 10.5), (15.5, 10.5)])
    panel.lay(["1311", "1411"])
    imports, call = panel.as_python().split("\n\n", 1)
    names = {}
    exec(f"{imports}\ncopy = {call}", names)
    assert names["copy"].result.equals(panel.result)
    assert names["copy"].bill.equals(panel.bill)
    names["copy"].close()
