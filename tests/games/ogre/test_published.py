from fractions import Fraction as F

import pytest

import workbench as wb

OGRE = wb.ruleset("ogre")


PUBLISHED = OGRE.ready_variant("published")


def test_a_vulcan_carries_three_times_the_squads():
    for space, most in ("hold", 6), ("deck", 12):
        assert PUBLISHED.cargo_capacity(space, squads=most)
        assert not PUBLISHED.cargo_capacity(space, squads=most + 1)


def test_no_digging_in_a_revetment():
    assert OGRE.dig_entrenchments.odds(1, revetment=True)[3] == F(1, 6)
    with pytest.raises(wb.WorkbenchError, match="cannot hold entrenchments"):
        PUBLISHED.dig_entrenchments.odds(1, revetment=True)


def test_marine_engineers_are_sappers_at_home_in_water():
    units = "Marine Engineers", "Combat Engineers"
    assert [PUBLISHED.target_defense(unit, "water", squads=3) for unit in units] == [6, 3]
    assert [PUBLISHED.enter_hex(unit, "water").cost for unit in units] == [1, 2]
    assert [bool(PUBLISHED.may_fire(unit, 1, "water")) for unit in units] == [True, False]
    assert PUBLISHED.task_eligibility("Marine Engineers", "place_mine")
    assert PUBLISHED.unit_stats["Marine Engineers"].victory_points == 6
    assert "Marine Engineers" not in OGRE.unit_stats


@pytest.mark.parametrize(
    ("unit", "move"), [("Superheavy", 4), ("Mark II", 3), ("Mark III", 3), ("Mark V", 2), ("Mark VI", 1)]
)
def test_towing(unit, move):
    # The hitch fails only if both dice show 1.
    assert PUBLISHED.tow.odds(unit)[True, True, move] == F(35, 36)
    assert not OGRE.tow.odds(unit).likeliest.allowed


def test_it_keeps_its_stand_ins_and_survives_saving(tmp_path):
    assert PUBLISHED.fire.odds(["GEV"], "Hovertruck").stand_ins
    assert wb.load_variant(PUBLISHED.save(tmp_path / "mine.toml")) == PUBLISHED


def test_a_ready_variant_is_opened_by_name_from_the_book():
    assert OGRE.ready_variant("Published") == PUBLISHED
    with pytest.raises(wb.WorkbenchError, match="Did you mean 'published'"):
        OGRE.ready_variant("publishd")
    with pytest.raises(wb.WorkbenchError, match="would drop the changes of 'Mine'"):
        OGRE.variant("Mine").ready_variant("published")


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("Scout]\nattack = 1", "needs like"),
        ('Scout]\nlike = "GEVV"', "Did you mean 'GEV'"),
        ('GEV]\nlike = "Truck"', "two rows"),
    ],
)
def test_a_faulty_new_row(tmp_path, row, reason):
    path = tmp_path / "rows.toml"
    path.write_text(f'version = 1\ngame = "ogre"\n[tables.unit_stats.new_rows.{row}\n')
    with pytest.raises(wb.WorkbenchError, match=reason):
        wb.load_variant(path)


def test_what_is_not_known_of_the_edition_is_flagged():
    assert [read.name for read in PUBLISHED.tow.odds("GEV").stand_ins] == ["hitch_dice"]
    assert [read.column for read in PUBLISHED.target_defense.odds("Marine Engineers").stand_ins] == [
        "defense"
    ]
    one_die = PUBLISHED.variant("One die", settings={"hitch_dice": "one"})
    assert one_die.tow.odds("GEV", drones=2).marginal("hitched")[True] == F(5, 6)
