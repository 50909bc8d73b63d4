import workbench as wb
from workbench.panels import DetectionCalculator


def test_a_vulcan_is_warned_of_mines_and_hidden_units_and_others_are_not():
    # The road from 0305 runs by 0405, 0505 and 0604 to the mine in 0705. The ambush is in 0803.
    panel = DetectionCalculator("ogre", question="Vulcan warning", route=["0505", "0604", "0705"])
    assert panel.answer == "Vulcan is warned of a mine just before it enters hex 0705."
    assert panel.result["warned"].tolist() == [False, False, False, True]
    assert list(panel._map.data("alarms")["x"]) == [panel.battlefield.point("0604")[0]]
    for cell in ("0705", "0803"):
        panel._tap(panel.battlefield.point(cell))
    assert panel.inputs["route"] == ["0505", "0604", "0803"]
    assert "warned of a hidden unit just before it enters hex 0803" in panel.answer
    panel.set(observer="Engineers", route=["0705"])
    assert panel.answer == "Engineers gets no warning of the mine in hex 0705."
    panel.set(route=["0603"])
    assert "meets nothing hidden in 1 hex" in panel.answer
    panel._clear_route.click()
    assert panel.result.empty


def test_the_route_keeps_out_of_craters():
    panel = DetectionCalculator("ogre", question="Vulcan warning", route=["0402", "0702"])
    assert panel.result["hex"].iloc[-1] == "0702"
    assert "crater" not in {panel.battlefield.terrain(cell).kind for cell in panel.result["hex"]}
    panel.set(route=["0403"])
    assert panel.answer == "Vulcan has no way into hex 0403."


def test_only_a_vulcan_senses_a_hidden_unit_and_only_in_the_next_hex():
    senses = wb.ruleset("ogre").sense_hidden_unit
    assert [bool(senses("Vulcan", hexes)) for hexes in (0, 1, 2)] == [True, True, False]
    assert [bool(senses("Mark V", hexes)) for hexes in (0, 1)] == [True, False]
