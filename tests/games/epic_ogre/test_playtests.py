"""Shelling, and damage to Ogres, in a playtest."""

import pytest

import workbench as wb
from tests.analysis.playtest.maps import open_ground, play, told
from tests.games.tampering import with_fixed_outcome
from workbench.engine.errors import InputError
from workbench.games.epic_ogre.templates import Drift

EPIC = wb.ruleset("epic_ogre")
SURE_HITS = with_fixed_outcome(EPIC, "roll_to_hit", 1)


def table(*units):
    return open_ground("epic_ogre", *units, size=(20, 90))


def test_a_battery_shells_with_its_own_guns_and_does_not_fire_again():
    squads = [(f"Squad {x}", "Red", "Guard Tactical", (x, 80.5)) for x in (9.5, 11.5, 18.5)]
    field = table(("Tank", "Blue", "Rhino", (2.5, 2.5)), ("Gun", "Blue", "Whirlwind", (9.5, 5.5)), *squads)
    rules = with_fixed_outcome(SURE_HITS, "barrage_scatter", Drift())
    games = play("epic_ogre", field, rules=rules, orders={"Gun": "shell"}, turns=1)
    (salvo,) = told(games, "shell")
    assert salvo.text.startswith("Gun fires its Whirlwind Launcher")
    assert games.damage() == [("Gun", 2, 2)]
    assert not told(games, "fire")


def test_a_tacnuke_that_is_told_to_shell_spills_over():
    squads = [(f"Squad {x}", "Red", "Combat Engineer", (x, 45.5)) for x in (9.5, 13.5)]
    field = table(("Tank", "Blue", "Heavy Tank", (9.5, 5.5)), *squads)
    for orders, lost in (("hold", 1), ("shell", 2)):
        games = play("epic_ogre", field, rules=SURE_HITS, orders={"Blue": orders}, turns=1)
        assert games.to_frame().loc[0, "Red lost"] == lost


def test_an_order_to_shell_that_would_do_nothing_is_refused():
    field = table(("Tank", "Blue", "Rhino", (2.5, 2.5)), ("Squad", "Red", "Guard Tactical", (9.5, 80.5)))
    with pytest.raises(InputError, match=r"Tank cannot obey.*no template weapon"):
        play("epic_ogre", field, orders={"Blue": "shell"})
    hexes = open_ground("ogre", ("Gun", "Blue", "Howitzer", "0501"), ("GEV", "Red", "GEV", "0505"))
    with pytest.raises(InputError, match=r"Gun cannot obey.*Ogre has no rule for shelling"):
        play("ogre", hexes, orders={"Blue": "shell"})


def test_fire_destroys_an_ogre_only_under_a_house_rule():
    field = table(("Gun", "Blue", "Shadowsword", (9.5, 3.5)), ("Ogre", "Red", "Mk I Ogre", (9.5, 85.5)))
    book = with_fixed_outcome(SURE_HITS, "saving_throw", False)
    games = play("epic_ogre", field, rules=book, turns=4)
    assert games.wins["draw"] == 1
    assert "epic_ogre.location_hits_to_destroy" in {read.id for read in games.stand_ins}
    assert "no fire can destroy one" in games.leaves_out[0]
    house = book.variant("Mortal", settings={"location_hits_to_destroy": 3})
    frame = play("epic_ogre", field, rules=house, turns=4).to_frame()
    assert frame.loc[0, ["winner", "turns"]].tolist() == ["Blue", 3]
