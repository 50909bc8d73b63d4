"""The rules that each scenario is about really act in it."""

import workbench as wb

sg = wb.ruleset("stargrunt")
OPEN, SHELLED = "Across open ground", "Across open ground, with artillery"


def events(name, games=6, rules=sg):
    played = wb.playtest(wb.scenario(rules, name), games, seed=1)
    return [played.replay(game).events for game in range(games)]


def marines_win(name, rules=sg):
    return wb.playtest(wb.scenario(rules, name), 60, seed=1).wins["Marines"]


def test_reaction_fire_falls_between_a_squads_two_moves():
    for game in events(OPEN):
        move, shot = [event for event in game if event.action in ("move", "fire")][:2]
        assert move.line[-1][0] - move.line[0][0] == 6
        assert shot.shots == (("Picket", "", "", True),)
        assert shot.line[1] == move.line[-1]


def test_artillery_gets_the_squad_across_and_a_house_rule_on_fire_reaches_the_game():
    assert marines_win(SHELLED) > marines_win(OPEN) + 0.25
    myopic = sg.variant("Short bands", tables={"troop_quality": {("regular", "range_band"): 1}})
    assert marines_win(OPEN, myopic) == 1


def test_the_ambushers_fire_first_and_are_then_no_longer_hidden():
    for game in events("The ambush", 3):
        first = game[1]
        assert (first.action, first.unit) == ("fire", "Rocket Team")
        hidden = {unit.name for unit in first.after.units if unit.hidden}
        assert hidden == {"Wood Squad", "Bank Squad"}
