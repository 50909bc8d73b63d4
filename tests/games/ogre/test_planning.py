from fractions import Fraction as F

import pytest

import workbench as wb

OGRE = wb.ruleset("ogre")


def test_one_chance_in_six_takes_13_turns_to_be_90_percent_sure_and_17_for_95():
    turns = OGRE.search_turns.odds(hexes=5, at_a_time=5)
    assert (turns.quantile(0.9), turns.quantile(0.95), turns.mean()) == (13, 17, 6)
    assert OGRE.task_outlook("bridge_stream", squads=1)[0][1:5] == (True, F(1, 6), 6, 13)
    assert OGRE.task_outlook("detect_mines", 1, confidence=0.95, site={"hexes": 5})[0].turns_to_be_sure == 17


def test_a_vulcan_with_four_drones_on_every_task():
    # Twelve dice on engineering tasks; on its own tasks six, less the required drones.
    failures = {
        "Place mine": F(2, 3) ** 12,
        "Detect mines": F(1, 4),
        "Disarm enemy mine": F(2, 3) ** 12,
        "Dig entrenchments": 0,
        **dict.fromkeys(("Bridge stream", "Repair road", "Build ramp", "Finish ogre"), F(5, 6) ** 12),
        "Grade ridge": F(2, 3) ** 12,
        "Free stuck unit": F(5, 6) ** 5,
        "Repair rail": F(2, 3) ** 6,
        "Clear damaged road": F(1, 2) ** 6,
        "Reload external missiles": 0,
        "Reload internal missile": F(2, 3) ** 5,
        "Repair weapon": F(17, 18),
        "Repair treads": F(5, 6) ** 6,
        "Small revetment": F(5, 6) ** 4,
        "Large revetment": F(5, 6) ** 2,
    }
    assert {row.task: 1 - row.chance for row in OGRE.task_outlook(vulcans=1, drones=4)} == failures


@pytest.mark.parametrize(
    ("task", "crew", "reason"),
    [
        ("repair_rail", {"squads": 3}, "Engineers cannot do a Vulcan task."),
        ("large_revetment", {"vulcans": 1, "drones": 3}, "This needs 4 Heavy Drones, not 3."),
        ("grade_ridge", {"vulcans": 1, "drones": 5}, "That takes 5 channels, and a Vulcan has 4."),
        (
            "grade_ridge",
            {"drones": 1, "site": {"vulcan_distance": 2}},
            "A drone needs engineers in its hex, or a Vulcan within 1 hex.",
        ),
        (
            "dig_entrenchments",
            {"squads": 1, "site": {"terrain": "town"}},
            "Entrenchments are of no use in town terrain.",
        ),
    ],
)
def test_an_illegal_task_says_why(task, crew, reason):
    (row,) = OGRE.task_outlook(task, **crew)
    assert (row.legal, row.why_not) == (False, reason)


def test_a_weapon_may_never_be_repaired():
    # Assessed each turn, a repair (1/18) races a failed assessment (12/18).
    house = OGRE.variant("Fussy", settings={"weapon_assessment": "every_attempt"})
    ever = [1 - rules.task_turns.odds("repair_weapon", vulcans=1).never_ends for rules in (OGRE, house)]
    assert ever == [F(1, 3), F(1, 13)]
    assert OGRE.task_outlook("repair_weapon", vulcans=1)[0].turns_to_be_sure == float("inf")


def test_one_squad_should_search_three_hexes_at_a_time():
    # A batch of n takes 6 / (6 - n) turns on average.
    plans = [(plan.at_a_time, plan.mean_turns) for plan in OGRE.search_plan()]
    assert plans == [(3, 4), (2, 4.5), (4, 4.5), (1, 7.2), (5, 7.2), (6, float("inf"))]


def test_who_may_join_a_task():
    assert OGRE.task_eligibility("Heavy Drone", "repair_rail")
    assert OGRE.task_eligibility("Combat Engineers", "finish_ogre", started_there=False)
    for unit, task in (
        ("Infantry", "place_mine"),
        ("Combat Engineers", "repair_rail"),
        ("Heavy Drone", "detect_mines"),
    ):
        assert not OGRE.task_eligibility(unit, task)
    for fault in {"started_there": False}, {"stays": False}, {"busy": True}, {"tried": True}:
        assert not OGRE.task_eligibility("Vulcan", "place_mine", **fault)
