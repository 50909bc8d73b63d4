import pytest

import workbench as wb
from workbench.board.pieces import Pieces
from workbench.games.gear_krieg.vehicles import Vehicle, is_walker

gk = wb.ruleset("gear_krieg")


@pytest.mark.parametrize(
    ("name", "figures"),
    [("BT-7", (18, 7, 5, 10)), ("T34/76A", (59, 14, 3, 6)), ("KV-1C", (86, 19, 2, 4))],
)
def test_legible_cards(name, figures):
    card, columns = gk.vehicle_datacards[name], ("threat_value", "armor", "ground_combat", "ground_top")
    assert tuple(card[column] for column in columns) == figures
    assert card.stand_ins.isdisjoint(columns)


def test_repairs_and_guesses_are_stand_ins():
    cards = gk.vehicle_datacards
    assert "size" in cards["BT-7"].stand_ins
    assert set(cards.columns) - cards["Shiki 38"].stand_ins == {"size", "sensors"}
    assert [card.name for card in cards if is_walker(card)] == ["Shiki 38"]


def test_a_users_own_vehicle_is_a_choice_and_survives_a_house_rule_file(tmp_path):
    @wb.rule
    def thickness(play, vehicle: Vehicle) -> int:
        """A vehicle's Armor."""
        return vehicle.armor

    cards = gk.vehicle_datacards.to_frame()
    cards.loc["Strider"] = cards.loc["BT-7"]
    cards.loc["Strider", ["size", "maneuver", "armor", "walk_combat"]] = [7, 0, 9, 3]
    house = wb.load_variant(gk.variant("Mine", tables={"vehicle_datacards": cards}).save(tmp_path / "a.toml"))
    odds = house.variant("Mine too", rules=[thickness]).thickness.odds("strider")
    assert (dict(odds), odds.stand_ins) == ({9: 1}, ())
    pieces = Pieces(house)
    strider = pieces.make_unit("strider", "Lead", "Red", (1, 1))
    assert (strider.symbol, pieces.trait(strider, "walking"), pieces.trait(strider, "armor")) == (
        "walker",
        True,
        9,
    )
