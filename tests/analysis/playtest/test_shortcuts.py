"""What saves a playtest time must change none of its games."""

import math

import pytest

import workbench as wb
from tests.analysis.playtest.maps import open_ground, play, told
from workbench.analysis.playtest.moving import Journey
from workbench.analysis.playtest.running import Runner
from workbench.board.finding import board_of
from workbench.engine.errors import IllegalError
from workbench.games.gear_krieg.equipment.aiming import WEAPON_TABLES
from workbench.games.ogre.units import UnitOrWeapon


@pytest.mark.parametrize(
    ("game", "name"),
    [("ogre", "Prepared ground"), ("gear_krieg", "Monster Mash"), ("stargrunt", "The ambush")],
)
def test_games_are_the_same_with_every_step_walked_and_every_shot_weighed(game, name, monkeypatch):
    scenario = wb.scenario(game, name)
    quick = Runner(scenario, 2).play(range(3))
    monkeypatch.setattr(Journey, "_is_uneventful", lambda self, way: False)
    runner = Runner(scenario, 2)
    runner._stage.reach = None
    slow = runner.play(range(3))
    assert (quick.rows, quick.deaths, quick.hits) == (slow.rows, slow.deaths, slow.hits)


@pytest.mark.parametrize("scale", ["tactical", "skirmish"])
def test_no_gear_krieg_weapon_fires_beyond_its_reach(scale):
    rules = wb.ruleset("gear_krieg")
    reach = rules[board_of(rules.game).fire.reach]
    for gun in (row for table in WEAPON_TABLES for row in rules[table]):
        for ap_rounds in {False, bool(gun.cells.get("ap_damage_multiplier"))}:
            beyond = math.floor(reach(str(gun), ap_rounds, scale=scale)) + 1
            with pytest.raises(IllegalError):
                rules.weapon_reach(gun, beyond, ap_rounds, scale)


def test_a_house_rule_that_lengthens_a_range_is_obeyed():
    @wb.rule
    def may_fire(play, attacker: UnitOrWeapon, distance: int) -> bool:
        return True

    book = wb.ruleset("ogre")
    field = open_ground(
        "ogre", ("Tank", "Blue", "Heavy Tank", "0501"), ("Post", "Red", "Command Post", "0509")
    )
    assert not told(play("ogre", field), "fire")
    by_table = book.variant("Long guns", tables={"unit_stats": {("Heavy Tank", "range"): 8}})
    assert told(play("ogre", field, rules=by_table), "fire")
    assert told(play("ogre", field, rules=book.variant("No ranges", rules=[may_fire])), "fire")
