import json
from dataclasses import replace

import pytest

import workbench as wb
from tests.analysis.playtest.maps import open_ground, play, rules_of, told
from workbench.analysis.playtest.orders import PHRASES, read_orders
from workbench.board.pieces import Pieces

TANK = ("Tank", "Blue", "Heavy Tank", "0501")
POST = ("Post", "Red", "Command Post", "0513")
FAR_POST = ("Post", "Red", "Command Post", "0113")


def cells(games, name="Tank"):
    """Where it stands after each of its moves."""
    moves = [event for event in told(games, "move") if event.unit == name]
    return [event.after.cell(event.line[-1]) for event in moves]


@pytest.mark.parametrize("phrase", PHRASES)
def test_every_listed_phrase_is_an_order(phrase):
    assert read_orders(phrase) != read_orders("")


def test_a_heavy_tank_advances_three_hexes_a_turn_and_kills_the_post_at_range_two():
    games = play("ogre", open_ground("ogre", TANK, POST), orders={"Blue": "advance"})
    *way, last = cells(games)
    assert way == ["0504", "0507", "0510"]
    assert last in ("0412", "0512", "0612")  # Each is next to the post.
    assert games.to_frame().loc[0, ["winner", "turns", "Red lost"]].tolist() == ["Blue", 4, 1]
    assert games.damage() == [("Tank", 1, 1)]
    assert games.losses_by_turn()["Red"] == {1: 0, 2: 0, 3: 0, 4: 1}


def test_units_that_hold_out_of_range_draw():
    games = play("ogre", open_ground("ogre", TANK, POST), turns=3)
    assert (games.wins["draw"], games.to_frame().turns[0], told(games, "move")) == (1, 3, [])


@pytest.mark.parametrize(
    ("orders", "expected"),
    [
        ("hold until turn 3, then advance to 0505", ["0504", "0505"]),
        ("advance to 0503; advance to 0501", ["0502", "0501"]),
        ("advance along 0505 0502", ["0504", "0503", "0502"]),
        ("keep at range 8", ["0504", "0505"]),
        ("arrive on turn 4; advance", ["0504", "0507"]),
    ],
)
def test_where_orders_take_a_unit(orders, expected):
    assert cells(play("ogre", open_ground("ogre", TANK, POST), orders={"Tank": orders}, turns=5)) == expected


def test_a_units_own_orders_come_before_its_kinds_and_its_sides():
    field = open_ground(
        "ogre", TANK, ("Other", "Blue", "Heavy Tank", "0101"), ("GEV", "Blue", "GEV", "0901"), POST
    )
    games = play("ogre", field, orders={"Blue": "advance", "Heavy Tank": "hold", "Tank": "advance"}, turns=1)
    assert {event.unit for event in told(games, "move")} == {"Tank", "GEV"}


def test_a_gev_fires_and_then_falls_back():
    field = open_ground("ogre", ("GEV", "Blue", "GEV", "0507"), ("Mark", "Red", "Mark III", "0513"))
    games = play("ogre", field, orders={"GEV": "keep at range 2; fall back to range 9"}, turns=1)
    assert [event.after.distance("GEV", "Mark") for event in told(games, "move")] == [2, 5]
    assert told(games, "fire")[0].unit == "GEV"


def test_orders_say_what_to_shoot_first():
    field = open_ground("ogre", TANK, ("A", "Red", "Howitzer", "0502"), ("B", "Red", "Truck", "0503"))
    for name in "AB":
        assert told(play("ogre", field, orders={"Blue": f"shoot {name} first"}), "fire")[0].target == name


def test_shots_that_are_too_weak_alone_are_combined():
    """Against a defence of 5, an attack of 2 is under 1-2, and two of them are not."""
    tanks = [(name, "Blue", "Light Tank", at) for name, at in (("A", "0501"), ("B", "0401"))]
    first = told(play("ogre", open_ground("ogre", *tanks, ("Big", "Red", "Superheavy", "0503"))), "fire")[0]
    assert [shot[0] for shot in first.shots] == ["A", "B"]


@pytest.mark.parametrize("orders", ["never shoot Big", "hold fire until within 1"])
def test_a_unit_joins_no_attack_that_its_orders_forbid(orders):
    tanks = [(name, "Blue", "Light Tank", at) for name, at in (("A", "0501"), ("B", "0505"))]
    field = open_ground("ogre", *tanks, ("Big", "Red", "Superheavy", "0503"))
    for given, firers in (({}, ["A", "B"]), ({"B": orders}, [])):
        attacks = [
            event for event in told(play("ogre", field, orders=given), "fire") if event.target == "Big"
        ]
        assert [shot[0] for event in attacks[:1] for shot in event.shots] == firers


def test_a_side_steers_round_the_mines_that_it_knows_and_no_others():
    def way(**mines):
        field = open_ground("ogre", TANK, FAR_POST)
        field = field.paint_mines(["0503"], "off-road mine", side="Red", **mines) if mines else field
        move = told(play("ogre", field, orders={"Tank": "advance to 0507"}, turns=1), "move")[0]
        return [field.cell(point) for point in move.line[:3]]

    assert way() == way(hidden=True) == ["0501", "0502", "0503"]
    assert "0503" not in way(hidden=False)


def test_a_side_steers_round_the_obstacles_that_it_knows_and_finds_the_rest():
    def moves(**marker):
        field = open_ground(
            "gear_krieg",
            ("Tank", "Blue", "BT-7", "0501"),
            ("Far", "Red", "KV-1C", "0113"),
        )
        teeth = Pieces(wb.ruleset("gear_krieg")).make_marker("tank traps", field.point("0503"), "Red")
        field = replace(field, markers=(replace(teeth, **marker),) if marker else ())
        orders = {"Tank": "advance to 0505; never shoot Far", "Far": "hold; never shoot Tank"}
        return [
            [field.cell(at) for at in move.line]
            for move in told(play("gear_krieg", field, orders=orders, turns=2), "move")
        ]

    assert moves() == [["0501", "0502", "0503", "0504", "0505"]]
    assert "0503" not in moves(hidden=False)[0] and moves(hidden=False)[0][-1] == "0505"
    blundered, round_them = moves(hidden=True)
    assert blundered == ["0501", "0502"]
    assert "0503" not in round_them and round_them[-1] == "0505"


def test_a_function_gives_orders_from_what_its_side_knows():
    seen = []

    def cautious(unit, field, turn):
        seen.append([other.name for other in field.units])
        return "advance to 0504" if turn == 2 else "hold"

    field = open_ground("ogre", TANK, POST, ("Spy", "Red", "Infantry", "0113", {"hidden": True}))
    games = play("ogre", field, orders={"Blue": cautious}, turns=3)
    assert seen == [["Tank", "Post"]] * 3
    assert [(event.turn, event.after.cell("Tank")) for event in told(games, "move")] == [(2, "0504")]
    with pytest.raises(wb.WorkbenchError, match="Python code"):
        games.scenario.to_data()


@pytest.mark.parametrize(
    ("count", "orders", "wins"),
    [
        (wb.Count("Tank", "off the map"), "leave by the east edge", True),
        (wb.Count("Tank", "off the map"), "advance to the east edge", False),
        (wb.Count("Blue", "holding", place="within 1 of 0505"), "advance to 0504", True),
        (wb.Count("Blue", "holding", place="0504, 0113"), "advance to 0504", False),
        (wb.Count("Blue", "at", place="0504, 0113"), "advance to 0504", True),
        (wb.Count("Blue", "surviving", at_least=6, counting="points"), "hold", True),
        (wb.Count("Blue", "surviving", at_least=7, counting="points"), "hold", False),
        (wb.Count("Red", "destroyed", at_most="under half"), "hold", True),
        (wb.Count("Red", "destroyed", at_least="half"), "hold", False),
    ],
)
def test_victory_conditions(count, orders, wins):
    field, victory = open_ground("ogre", TANK, FAR_POST), [wb.Victory("Blue", [count])]
    assert play("ogre", field, orders={"Blue": orders}, victory=victory, turns=3).wins["Blue"] == wins


def test_only_the_second_side_acts_in_the_turns_of_preparation():
    field = open_ground("ogre", TANK, ("Gun", "Red", "Missile Tank", "0513"))
    games = play("ogre", field, orders={"Blue": "advance", "Red": "advance"}, preparation=2, turns=1)
    assert [(event.turn, event.unit) for event in told(games, "move")][:3] == [
        (-1, "Gun"),
        (0, "Gun"),
        (1, "Tank"),
    ]


CRATERS = " ".join(f"0{column}05" for column in range(1, 10))


@pytest.mark.parametrize(
    ("terms", "message"),
    [
        ({"orders": {"Tank": "advance to 0509"}}, "Tank cannot obey.*no route from 0501 to 0509"),
        ({"orders": {"Tank": "advance along 0509"}}, "Tank cannot obey.*barred between 0504 and 0505"),
        ({"orders": {"Tank": "advance to the mill"}}, "Tank cannot obey.*Unknown place 'the mill'"),
        ({"orders": {"Tank": "lay mines at 0502"}}, "Tank cannot obey"),
        ({"orders": {"Tank": "dig in"}}, "Tank cannot obey"),
        ({"orders": {"Tank": "shoot Pots first"}}, "Tank cannot obey.*Did you mean 'Post'"),
        ({"orders": {"Tank": "leave by 0503"}}, "Tank cannot obey.*edge"),
        ({"orders": {"Post": "advance to 0511"}}, "Post cannot obey"),
        ({"orders": {"Tank": "dance"}}, "orders of Tank: 'dance' is not an order"),
        ({"orders": {"Bleu": "hold"}}, "Did you mean 'Blue'"),
        ({"first": "Green"}, "first side 'Green'"),
        ({"turns": 0}, "turns"),
        ({"conditions": {"fog": True}}, "condition 'fog'"),
        ({"victory": [wb.Victory("Blue", [wb.Count("Mill", "destroyed")])]}, "'Mill'"),
    ],
)
def test_a_scenario_that_cannot_be_played_is_refused_by_name(terms, message):
    field = open_ground("ogre", TANK, POST).paint_terrain(CRATERS, "crater")
    with pytest.raises(wb.WorkbenchError, match=message):
        play("ogre", field, **terms)


def test_a_unit_of_an_unknown_kind_is_refused_by_name():
    field = open_ground("ogre", TANK, POST).change_unit("Tank", kind="Zeppelin")
    with pytest.raises(wb.WorkbenchError, match="Tank"):
        play("ogre", field)


@pytest.mark.parametrize("game", [*wb.GAMES, "harbour_raid"])
def test_every_shipped_scenario_saves_and_opens_whole(game, tmp_path):
    for name in wb.scenarios(rules_of(game)):
        scenario = wb.scenario(rules_of(game), name)
        assert wb.load_scenario(scenario.save(tmp_path / "s.json"), scenario.rules) == scenario


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "version"),
        ({"game": "chess"}, "chess"),
        ({"turns": "many"}, "turns"),
        ({"x": 1}, "x"),
    ],
)
def test_a_bad_scenario_file_is_refused(tmp_path, change, message):
    (tmp_path / "s.json").write_text(json.dumps(wb.scenario("ogre", "Mark III attack").to_data() | change))
    with pytest.raises(wb.WorkbenchError, match=f"s.json: .*{message}"):
        wb.load_scenario(tmp_path / "s.json")


def test_paired_games_differ_only_by_the_house_rule():
    """Blue has one shot at 2-1, which kills on 4 to 6 by the book and on 3 to 6 by the house."""
    book = wb.ruleset("ogre")
    house = book.variant("Deadlier", tables={"crt": {(3, "2-1"): "X"}})
    field = open_ground("ogre", ("Gun", "Blue", "Howitzer", "0501"), ("Tank", "Red", "Heavy Tank", "0508"))
    scenario = wb.Scenario("ogre", field, turns=1)
    pair = wb.compare(book, house, scenario=scenario, games=600)
    before, after = (games.to_frame().winner == "Blue" for games in (pair.before, pair.after))
    assert after[before].all()
    assert pair.difference("Blue").low < 1 / 6 < pair.difference("Blue").high
    assert "more than noise" in repr(pair)
    assert "within the noise" in repr(wb.compare(book, book, scenario=scenario, games=50))


def test_balance_finds_the_number_that_makes_the_sides_alike():
    ships = [(f"Red {row}", "Red", "Brig", f"07{row:02}") for row in (5, 6, 7)]
    field = open_ground("harbour_raid", ("Blue 1", "Blue", "Brig", "0506"), *ships)
    scenario = wb.Scenario(rules_of("harbour_raid"), field, first="coin toss")
    found = wb.balance(scenario, "Blue 1", games=100)
    assert (found.best, len(found.scenario.units("Blue"))) == (3, 3)
    assert wb.balance(scenario, "Red 5", games=100).best == 1
