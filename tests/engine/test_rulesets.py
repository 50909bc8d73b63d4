from fractions import Fraction

import pytest

import workbench as wb


def test_settings_and_cells_reach_dependent_rules(toy):
    house = toy.variant("Deadly", settings={"To Hit": 2}, tables={"units": {("Tank", "defense"): 0}})
    assert house.volley.odds("tank")[2] == Fraction(25, 36)
    assert toy.volley.odds("tank")[2] == Fraction(1, 16)
    assert house.variant("Strict", settings={"ties": "MISS"}).volley.odds("tank")[2] == Fraction(4, 9)
    assert house.hit.odds().title == "Deadly: Hit"


@pytest.mark.parametrize("by_name", [False, True])
def test_a_replacement_reaches_dependent_rules_and_may_call_the_original(toy, by_name):
    original = "hit" if by_name else toy.hit

    @wb.rule
    def hit(play, cover: bool = False):
        return play.run(original, cover) or play.run(original, cover)

    house = toy.variant("Rerolls", rules=[hit])
    assert house.kill.odds("tank")[True] == Fraction(3, 8)
    assert house.kill.roll("tank", dice=[1, 4, 4]).outcome is True
    assert toy.kill.odds("tank")[True] == Fraction(1, 4)


def test_an_added_rule_is_catalogued_and_follows_the_variant(toy):
    @wb.rule
    def ambush(play):
        """Fire first."""
        return play.run(toy.hit) and play.cell("units", "tank", "defense") > 0

    house = toy.variant("More", settings={"to_hit": 6}, rules=[ambush])
    assert house.ambush.odds()[True] == Fraction(1, 6)
    entry = house.catalogue().set_index("id").loc["toy.ambush"]
    assert (entry.summary, entry.provenance, entry.topic) == ("Fire first.", "house rule", "house rules")
    assert "ambush" in dir(house)
    assert "ambush" not in toy


def test_a_users_own_sub_rule_can_be_replaced(toy):
    bonus = wb.rule(lambda play: 1, name="bonus")
    first = toy.variant("First", rules=[bonus, wb.rule(lambda play: play.run(bonus), name="score")])
    second = first.variant("Second", rules=[wb.rule(lambda play: play.run(bonus) + 1, name="bonus")])
    assert (first.score(), second.score()) == (1, 2)


def test_a_new_row_is_a_choice(toy):
    units = toy.units.to_frame()
    units.loc["jeep"] = [0, "soft", 4, False]
    assert toy.variant("Jeeps", tables={"units": units}).kill.odds("Jeep")[True] == Fraction(1, 2)


def test_tables_read_their_cells_and_brackets(toy):
    infantry = toy.units["Infantry"]
    assert (infantry.speed, infantry.amphibious, toy.units.cell("walker", "speed")) == (0.5, True, None)
    assert [toy.bands.row_up_to(value).name for value in (0, 6, 7)] == [6, 6, 12]
    assert [toy.bands.row_from(value).name for value in (0, 11, 12, 99)] == [6, 6, 12, 48]
    with pytest.raises(wb.WorkbenchError, match="49 is off the end"):
        toy.bands.row_up_to(49)


def test_readings_list_every_setting(toy):
    readings = toy.variant("Hard", settings={"to_hit": 5}).readings().set_index("setting")
    assert list(readings.loc["to_hit", ["value", "default"]]) == [5, 4]


def test_nothing_can_be_changed_in_place(toy):
    for thing in (toy, toy.units["tank"]):
        with pytest.raises(wb.WorkbenchError, match="cannot be changed"):
            thing.name = "mine"


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"settings": {"tohit": 3}}, "Did you mean 'to_hit'"),
        ({"settings": {"to_hit": 7}}, "to_hit must be a whole number from 2 to 6, not 7"),
        ({"settings": {"ties": "mis"}}, "Did you mean 'miss'"),
        ({"settings": ["to_hit"]}, "settings must be a dict"),
        ({"tables": {"unit": {}}}, "Did you mean 'units'"),
        ({"tables": {"units": {("tnak", "defense"): 1}}}, "Did you mean 'tank'"),
        ({"tables": {"units": {("tank", "defence"): 1}}}, "Did you mean 'defense'"),
        ({"tables": {"units": {("tank", "defense"): "x"}}}, r"units\[tank, defense\] must be a whole number"),
        ({"tables": {"units": {"tank": 1}}}, r"named by \(row, column\)"),
        ({"tables": {"units": 3}}, "or a DataFrame"),
        ({"rules": [len]}, "marked with @wb.rule"),
        ({"rules": [wb.rule(lambda play: 1, name="units")]}, "is a table"),
    ],
)
def test_a_bad_variant_is_refused(toy, changes, message):
    with pytest.raises(wb.WorkbenchError, match=message):
        toy.variant("Bad", **changes)
