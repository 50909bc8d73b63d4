import workbench as wb
from workbench.analysis.playtest.series import Series


def test_a_game_pauses_between_turns_and_comes_out_the_same():
    scenario = wb.scenario("ogre", "Mark III attack")
    series, pauses = Series(scenario, 1), 0
    dropped = series.playing_one()
    next(dropped)
    for _ in series.playing_one():
        pauses += 1
        assert len(series) == 0
        if pauses == 2:
            series.replay(3)
    list(dropped)
    whole = wb.playtest(scenario, games=1, seed=1)
    assert pauses > 2 and series.games.to_frame().equals(whole.to_frame())
    assert series.games.stand_ins == whole.stand_ins
