import workbench as wb
from workbench.engine import centimetres as cm

epic = wb.ruleset("epic_ogre")


def test_moves_by_orders_and_road():
    assert epic.move_allowance("Rhino", "charge", on_road=True) == cm(60)
    assert epic.move_allowance("Rhino", "first_fire") == cm(0)
    assert epic.move_allowance("Mk I Ogre", "first_fire") == cm(20)


def test_only_guessed_costs_are_flagged():
    assert epic.movement_cost("Rhino", "building") is None
    assert epic.movement_cost.odds("Rhino", "woods").stand_ins
    assert not epic.movement_cost.odds("Rhino", "open").stand_ins
