import workbench as wb


@wb.rule
def draw(play, sides: int = 1000):
    """Two large dice."""
    return play.d(sides), play.d(sides)


@wb.rule
def numbered_draw(play, number: int = 1):
    """The draw of that number."""
    return play.seeded(number, draw, sides=500)


def test_a_seeded_run_is_certain_and_matches_the_roll_of_that_seed():
    assert dict(numbered_draw.odds(7)) == {draw.roll(500, seed=7).outcome: 1}
    assert numbered_draw(7) != numbered_draw(8)
    assert numbered_draw.roll(7, dice=[]).outcome == numbered_draw(7)
