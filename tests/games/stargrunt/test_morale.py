"""Suppression and confidence. Values are from the base game's tables, worked out apart from the code."""

from fractions import Fraction

import pytest

import workbench as wb

sg = wb.ruleset("stargrunt")


def test_removing_suppression_needs_more_than_leadership():
    assert sg.remove_suppression.odds("regular", 2)[True] == Fraction(6, 8)


@pytest.mark.parametrize(
    ("situation", "threat"),
    [
        ({}, None),
        ({"first_suppression": True}, 1),
        ({"first_suppression": True, "motivation": "high", "shelled": True}, None),
        ({"casualties": 2, "first_suppression": True, "motivation": "low"}, 2),
        ({"casualties": 4, "survivors": 4}, 1),
        ({"casualties": 5, "survivors": 3, "shelled": True}, 3 + 1),
        (
            {"casualties": 1, "leader_hit": True, "motivation": "low", "untreated": 3, "abandoned": True},
            4 + 3 + 3,
        ),
    ],
)
def test_the_worst_cause_counts_with_all_that_add(situation, threat):
    assert sg.confidence_threat(**situation) == threat


def test_a_bad_failure_costs_two_levels():
    expected = {"confident": Fraction(4, 8), "steady": Fraction(2, 8), "shaken": Fraction(2, 8)}
    assert dict(sg.confidence_test.odds("regular", 2, 2)) == expected
    summary = sg.variant("Summary", settings={"double_confidence_loss": "under_half"})
    assert summary.confidence_test.odds("regular", 2, 2)["shaken"] == Fraction(1, 8)
    assert sg.confidence_test.odds("regular", 2, 2, "broken")["routed"] == Fraction(1, 2)


def test_harm_to_a_squad():
    hit = sg.harm_to_squad(8, wounded=1, killed=2, suppression=3)
    assert dict(hit.adds) == {"figures": -3, "untreated": 1}
    assert dict(hit.sets) == {"just_lost": 3, "suppression": 3}
    assert sg.harm_to_squad(2, wounded=2).severity is wb.Severity.LOST
    assert sg.harm_to_squad(8).severity is wb.Severity.AFFECTED
    assert sg.harm_to_squad(8, suppressed=False, shelled=True) == wb.UNHARMED
