import workbench as wb

GK = wb.ruleset("gear_krieg")


def test_a_reinforced_front_counts_only_from_the_front():
    assert [GK.facing_armor("KV-1C", side) for side in ("front", "rear")] == [20, 19]
    assert GK.facing_armor.odds("KV-1C").stand_ins
    assert not GK.facing_armor.odds("KV-1C", "rear").stand_ins


def test_an_attack_runs_through_to_a_system():
    # Attack 5 against Defense 5 - 3 Maneuver: 3 x10 is Heavy against Armor 14. Then Structure, 6 + 1.
    hit = GK.attack_datacard.roll(1, 0, 10, "T34/76A", piloting=1, moved=5, dice=[5, 5, 2, 6]).outcome
    assert (hit.damage, hit.destroyed) == ("heavy", True)
