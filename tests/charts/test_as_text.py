import workbench as wb

OGRE = wb.ruleset("ogre")


def test_odds():
    assert repr(OGRE.attack.odds(4, 2)).splitlines()[:4] == [
        "Attack (attack 4, defense 2)",
        "  NE  16.7%  1/6  ####",
        "  D   33.3%  1/3  ########",
        "  X     50%  1/2  ############",
    ]


def test_almost_is_never_shown_as_certain():
    text = repr(wb.rule(lambda play: play.highest(6000, 6) == 6).odds())
    assert "<0.1%" in text
    assert ">99.9%" in text


def test_a_roll_and_a_long_one():
    assert repr(OGRE.attack.roll(4, 2, dice=[3])).splitlines()[-3:] == [
        "  Attack: D6 rolled 3",
        "  Table crt at 3, 2-1: D",
        "Outcome: D",
    ]
    assert "100 more steps" in repr(wb.rule(lambda play: play.sum_of(500, lambda: play.d(6))).roll())


def test_rules_tables_and_rulesets():
    assert "default 1" in repr(OGRE.detect_mines)
    assert "die  1-2  1-1" in repr(OGRE.crt)
    assert (
        repr(OGRE.variant("Mine", settings={"sure_kill_odds": 6})) == "<Mine: Ogre, changing sure_kill_odds>"
    )
