from fractions import Fraction
from typing import NamedTuple

import workbench as wb
from workbench.engine import Sheet

OGRE = wb.ruleset("ogre")


class Option(NamedTuple):
    name: str
    kill_chance: Fraction


@wb.rule
def best_attack(play, defense: int = 2):
    """Attacks, deadliest first."""
    options = [Option(f"<{each}>", play.odds(OGRE.attack, each, defense)["X"]) for each in (2, 4)]
    return Sheet(sorted(options, key=lambda option: -option.kill_chance))


def test_a_rule_can_rank_choices_by_another_rules_odds():
    assert best_attack() == (("<4>", Fraction(1, 2)), ("<2>", Fraction(1, 3)))
    assert best_attack.roll(dice=[]).outcome == best_attack()


def test_a_house_rule_reaches_the_ranking():
    cells = {(roll, "1-1"): "X" for roll in range(1, 7)}
    house = OGRE.variant("Even odds kill", tables={"crt": cells}, rules=[best_attack])
    assert house.best_attack()[0] == ("<2>", 1)
    assert "ogre.crt" in {read.id for read in house.best_attack.odds().reads}


def test_a_sheet_shows_as_a_table():
    assert repr(best_attack()).splitlines() == ["Name  Kill chance", "<4>   50%", "<2>   33.3%"]
    assert "<2>   33.3%" in repr(best_attack.odds())
    assert "&lt;2&gt;" in best_attack.odds()._repr_html_()
    assert list(best_attack().to_frame().columns) == ["name", "kill_chance"]


def test_a_sheet_flags_the_stand_ins_behind_it():
    @wb.rule(provenance="stand-in")
    def guessed(play):
        return Sheet([Option("any", Fraction(1, 2))])

    assert "Stand-in: the rule house.guessed" in repr(guessed())
    assert "Stand-in" in guessed()._repr_html_()
    assert list(guessed().to_frame()["stand_ins"]) == ["house.guessed"]
