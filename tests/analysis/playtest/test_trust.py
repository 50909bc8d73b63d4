import math
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from multiprocessing import get_context

import pytest

import workbench as wb
from tests.analysis.playtest.maps import open_ground, play, rules_of
from workbench.analysis.playtest import running
from workbench.board.roles.fire import AttackFacts
from workbench.board.scene import Scene
from workbench.board.steps import ruling, sorts_along
from workbench.panels import MinefieldBuilder

GAMES = [*wb.GAMES, "harbour_raid"]
SHIPPED = [(game, name) for game in GAMES for name in wb.scenarios(rules_of(game))]

# The kinds, how far apart they stand, and what else the duel and the scenario must be told.
DUELS = {
    "ogre": ("Heavy Tank", "Missile Tank", 2, {}, {}),
    "gear_krieg": ("German Machinegun Team", "Soviet Machinegun Team", 2, {}, {"initiative": False}),
    "stargrunt": ("Scout car", "APC", 20, {"confidence_tests": True}, {}),
    "battlefront": ("mmg", "infantry", 4, {"rally": True}, {}),
    "epic_ogre": ("Land Raider", "Leman Russ", 25, {}, {}),
    "harbour_raid": ("Brig", "Brig", 3, {}, {}),
}


def face_to_face(game, blue, red, distance):
    field = open_ground(game, size=(9, distance + 6))
    start = field.point("0503")
    return open_ground(
        game,
        ("One", "Blue", blue, start, {"facing": 180}),
        ("Two", "Red", red, (start[0], start[1] + distance)),
        size=(9, distance + 6),
    )


def agrees(odds, outcome, chance):
    low, high = odds.interval(outcome, 0.999)
    return low <= chance <= high


@pytest.mark.parametrize("game", DUELS)
def test_two_units_that_hold_and_fire_agree_with_the_duel(game):
    blue, red, distance, inputs, conditions = DUELS[game]
    field = face_to_face(game, blue, red, distance)
    games = play(game, field, 1000, first="Blue", turns=500, conditions=conditions)
    exact = wb.duel(rules_of(game), **({"blue": blue, "red": red, "distance": distance} | inputs))
    assert 0.05 < exact["blue_wins"] < 0.95
    assert agrees(games.wins, "Blue", exact["blue_wins"])
    assert agrees(games.wins, "Red", exact["red_wins"])


@pytest.mark.parametrize("game", DUELS)
def test_a_mirrored_scenario_with_a_coin_toss_is_even(game):
    kind, _, distance, _, conditions = DUELS[game]
    field = face_to_face(game, kind, kind, distance + 3)
    orders = dict.fromkeys(("Blue", "Red"), f"keep at range {distance}")
    wins = play(game, field, 600, orders=orders, first="coin toss", turns=60, conditions=conditions).wins
    decided = 600 * (wins["Blue"] + wins["Red"])
    assert decided > 300
    assert abs(600 * (wins["Blue"] - wins["Red"])) < 3.3 * math.sqrt(decided)


# Who goes through, the mines' cells, and the outcomes that are no damage.
CROSSINGS = {
    "ogre": ("Heavy Tank", "0505 0507", {"unharmed"}),
    "gear_krieg": ("infantry", "0505", {"unharmed"}),
    "stargrunt": ("squad", "0505 0512", {"unharmed"}),
    "battlefront": ("tank", "0507", {"traverses", "suppressed"}),
    "epic_ogre": ("Leman Russ", "0510", {"unharmed"}),
    "harbour_raid": ("Frigate", "0505 0507", {"unharmed"}),
}


@pytest.mark.parametrize("game", CROSSINGS)
def test_a_route_through_mines_agrees_with_the_minefield_builder(game):
    kind, mined, undamaged = CROSSINGS[game]
    field = open_ground(game, ("Goer", "Blue", kind, "0501"), ("Far", "Red", kind, "0901"), size=(9, 20))
    builder = MinefieldBuilder(rules_of(game), battlefield=field)
    builder.set(unit="Goer", side="Red", route=[field.point("0519")])
    builder.lay(mined)
    ways = builder.result
    exact = ways[(ways.way == "cross") & ways.outcome.isin(undamaged)].chance.sum()
    assert 0.05 < exact < 0.95
    orders = {"Goer": "advance along 0519; never shoot Far", "Far": "hold; never shoot Goer"}
    victory = [wb.Victory("Red", [wb.Count("Goer", "damaged")])]
    games = play(game, builder.battlefield, 600, orders=orders, victory=victory, turns=15)
    assert agrees(games.wins, "Red", 1 - exact)


@pytest.mark.parametrize("game", GAMES)
def test_each_game_ships_scenarios(game):
    assert len(wb.scenarios(rules_of(game))) >= (1 if game == "harbour_raid" else 2)


@pytest.mark.parametrize(("game", "name"), SHIPPED)
def test_every_logged_move_and_shot_is_one_that_the_rules_allow(game, name):
    """Each is put to the rules again, on a new scene of the map as it then stood."""
    scenario = wb.scenario(rules_of(game), name)
    games = wb.playtest(scenario, 2, seed=5)
    events = games.replay(1).events
    assert games.replay(1).winner == games.to_frame().winner[1]
    assert any(event.action in ("fire", "move") for event in events)
    for event in (event for event in events if event.action in ("fire", "move")):
        scene = Scene(scenario.rules, event.before, scenario.conditions)
        units = {unit.name: unit for unit in scene.units}
        unit = units[event.unit]
        if event.action == "move" and len(event.line) > 1:
            assert event.line[0] == unit._at
            assert all(math.dist(*step) < 2.2 * scene.field.grid.spacing for step in pairwise(event.line))
            assert all(ruling(scene, unit, sort).cost is not None for sort in sorts_along(scene, event.line))
        if event.action == "fire":
            assert not units[event.target].hidden and units[event.target].side != unit.side
            question, outcome = event.asked[0]
            shots = [
                scene.line(AttackFacts, units[by], units[event.target], **shot)
                for by, shot in _shots(event, units)
            ]
            shots[0].shots = tuple(shots)
            assert scene.ask(scene.board.fire.attack, shots[0]) == question
            assert question.odds()[outcome] > 0


def _shots(event, units):
    for by, weapon, part, reaction in event.shots:
        facts = {"weapon": weapon, "part": part, "phase": event.phase, "reaction": reaction}
        yield by, facts | {"firer": units[by], "target": units[event.target]}


def test_one_seed_gives_the_same_games_however_they_are_played(monkeypatch):
    house = wb.ruleset("ogre").variant("Deadlier", tables={"crt": {(3, "2-1"): "X"}})
    scenario = wb.scenario(house, "Mark III attack")
    here = wb.playtest(scenario, 20, seed=3)
    assert not here.to_frame().equals(wb.playtest(scenario, 20, seed=4).to_frame())
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        assert wb.playtest(scenario, 20, seed=3, executor=pool).totals == here.totals
    monkeypatch.setattr(running, "MOST_ENTRIES", 0)
    assert wb.playtest(scenario, 5, seed=3).totals.rows == here.totals.rows[:5]


def test_a_replays_dice_give_its_outcomes():
    replay = wb.playtest(wb.scenario("ogre", "Mark III attack"), 1).replay(0)
    for event in [event for event in replay.events if event.action == "fire"][:20]:
        roll, (question, outcome) = replay.working(event)[0], event.asked[0]
        assert question.rule.roll(dice=roll.dice, **dict(question.inputs)).outcome == outcome
