from fractions import Fraction as F

import workbench as wb

ogre = wb.ruleset("ogre")


def reading(**settings):
    return ogre.variant("Other reading", settings=settings)


def test_searchers_pool_their_dice_or_work_alone():
    assert ogre.detect_mines.odds(3, squads=3)[True] == F(7, 8)
    assert reading(detection_pooling="alone").detect_mines.odds(3, squads=3)[True] == F(1, 2)
    assert reading(detection_pooling="alone").detect_mines.odds(3, squads=3, vulcans=1)[True] == F(3, 4)


def test_a_vulcans_dice_may_be_added():
    assert reading(detection_dice_combine="added").detect_mines.odds(3, 0, 1)[True] == F(11, 12)


def test_a_crew_may_lay_with_one_die():
    assert reading(mine_placement_pool="one_die").place_mine.odds(vulcans=1)[True] == F(1, 3)


def test_a_vulcan_going_ahead_is_warned():
    road_mine = [{"number": 1, "mines": [{"on_road": True}], "by_road": True}]
    escort = {"plan": "escort", "crew": {"squads": 0, "vulcans": 1, "searched": 3, "turns": 1}}
    assert ogre.cross_mined_hexes.odds("Heavy Tank", road_mine, **escort)[0, False] == 1
    unwarned = reading(warning_is_detection=False)
    assert unwarned.cross_mined_hexes.odds("Heavy Tank", road_mine, **escort)[0, False] == F(3, 4)
