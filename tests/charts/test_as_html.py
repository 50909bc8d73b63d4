from html import escape
from typing import Annotated

import workbench as wb

OGRE = wb.ruleset("ogre")
MARKUP = "<marquee title='x'>&"


def test_odds_show_a_percentage_a_fraction_and_the_source():
    odds = OGRE.attack.odds(4, 2)
    for text in ("33.3%", "1/3", escape(odds.source)):
        assert text in odds._repr_html_()


def test_a_roll_boxes_each_die():
    assert wb.rule(lambda play: play.pool(3, 6)).roll(dice=[1, 2, 3])._repr_html_().count("</b>") == 3


def test_users_text_stays_text():
    def body(play, name: Annotated[str, wb.Input(MARKUP)] = MARKUP):
        play.note(name)
        play.add(name, {name: 1})
        return play.d(wb.Die([name], name), name)

    body.__doc__ = MARKUP
    rule = wb.rule(body, name=MARKUP, source=MARKUP, notes=[MARKUP])
    crt = OGRE.crt.to_frame().rename(columns={"4-1": MARKUP})
    house = OGRE.variant(MARKUP, rules=[rule], tables={"crt": crt})
    rule = house[MARKUP]
    for result in (rule, rule.odds(), rule.roll(), rule.simulate(5), house.crt):
        assert "<marquee" not in result._repr_html_()
        assert escape(MARKUP) in result._repr_html_()
