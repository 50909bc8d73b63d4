import pytest

import workbench as wb

GK = wb.ruleset("gear_krieg")


@pytest.mark.parametrize(
    ("area_effect", "distance", "zone"),
    [
        (2, 4, "primary"),
        (2, 4.1, "secondary"),
        (2, 10, "secondary"),
        (2, 10.1, "outside"),
        (0, 0.1, "secondary"),
        (0, 2.1, "outside"),
    ],
)
def test_zones_end_at_twice_and_five_times_the_area_effect(area_effect, distance, zone):
    assert GK.skirmish_blast_zones(area_effect=area_effect, distance=distance) == zone


@pytest.mark.parametrize(("multiplier", "radius"), [(19, 0), (20, 0.5), (49, 0.5), (50, 1)])
def test_a_powerful_gun_gains_a_small_blast(multiplier, radius):
    gun = {"area_effect": None, "damage_multiplier": multiplier}
    assert GK.skirmish_blast_zones(**gun, distance=radius) == "primary"
    assert GK.skirmish_blast_zones(**gun, distance=radius + 0.1) == "outside"
    assert GK.blast_radii(**gun, scale="tactical").secondary == 0


def test_a_tactical_blast_has_one_zone_and_only_ae_zero_needs_a_stand_in():
    odds = GK.blast_radii.odds(area_effect=2, scale="tactical")
    assert (odds.likeliest.primary, odds.likeliest.secondary, odds.stand_ins) == (2, 2, ())
    odds = GK.blast_radii.odds(area_effect=0, scale="tactical")
    assert odds.likeliest.primary == 0.5
    assert odds.stand_ins


def test_a_changed_cell_moves_the_zone():
    wider = GK.variant("Wider", tables={"blast_zones": {("primary", "times_area_effect"): 3}})
    assert wider.skirmish_blast_zones(area_effect=1, distance=3) == "primary"


def test_a_house_rule_for_the_zones_moves_the_radii():
    @wb.rule
    def skirmish_blast_zones(play, area_effect: int | None, distance: float, damage_multiplier: int = 0):
        return "primary" if distance <= 3 else "secondary" if distance <= 7.5 else "outside"

    radii = GK.variant("Wider", rules=[skirmish_blast_zones]).blast_radii(area_effect=1)
    assert (radii.primary, radii.secondary) == (3, 7.5)
