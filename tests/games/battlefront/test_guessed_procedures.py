"""Each guess about the base game's sight and fire is a flagged setting that really decides something."""

import workbench as wb

BOOK = wb.ruleset("battlefront")
DUEL = {"blue_strength": 5, "blue_armour": 4, "red_strength": 6, "red_armour": 3}


def without(setting):
    return BOOK.variant("Without", settings={setting: False})


def test_a_dense_hedge_blocks_or_only_conceals():
    assert BOOK.concealment_on_line("open", across="dense") is None
    assert without("dense_hedge_blocks_sight").concealment_on_line("open", across="dense") == "dense_edge"


def test_terrain_on_the_way_conceals_or_does_not():
    assert BOOK.concealment_on_line("open", through="sparse") == "sparse_deep"
    assert without("best_concealment_on_line").concealment_on_line("open", through="sparse") == "open"


def test_the_guesses_about_a_duel_are_flagged_and_move_it():
    odds = BOOK.duel.odds(**DUEL)
    for setting in ("suppression_lifts", "second_disorder_knocks_out"):
        assert setting in {read.name for read in odds.stand_ins}
        assert without(setting).duel.odds(**DUEL) != odds
