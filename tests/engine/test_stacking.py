import pandas as pd
import pytest

import workbench as wb

OGRE = wb.ruleset("ogre")
DEADLY = OGRE.variant("Deadly", settings={"sure_kill_odds": 4}, tables={"crt": {(4, "1-1"): "X"}})


def always(result):
    return wb.rule(name="attack")(lambda play, attack, defense: result)


def test_variants_and_files_stack_and_the_originals_stay(tmp_path):
    mild = OGRE.variant("Mild", settings={"sure_kill_odds": 4}, tables={"crt": {(3, "1-1"): "NE"}})
    both = wb.stack(DEADLY, mild.save(tmp_path / "mild.toml"))
    assert both == DEADLY.variant("Deadly + Mild", tables={"crt": {(3, "1-1"): "NE"}})
    assert wb.load_variant(both.save(tmp_path / "both.toml")) == both
    assert [each.crt.cell(3, "1-1") for each in (OGRE, DEADLY, both)] == ["D", "D", "NE"]


def test_every_clash_is_named_and_the_later_may_win():
    first = DEADLY.variant("A", rules=[always("X")])
    second = OGRE.variant(
        "B", settings={"sure_kill_odds": 6}, tables={"crt": {(4, "1-1"): "NE"}}, rules=[always("D")]
    )
    named = "3 clashes: .*sure_kill_odds is 4 in 'A' but 6 in 'B'; crt at 4, 1-1 is X .*the rule attack"
    with pytest.raises(wb.WorkbenchError, match=named):
        wb.stack(first, second)
    with pytest.warns(UserWarning, match=named):
        assert wb.stack(first, second, name="B", later_wins=True) == second


def test_added_and_removed_rows_stack():
    def adding(name):
        frame = OGRE.unit_stats.to_frame()
        return OGRE.variant(name, tables={"unit_stats": pd.concat([frame, frame[:1].set_axis([name])])})

    both = wb.stack(adding("Mine"), adding("Yours")).unit_stats
    assert {str(row) for row in both} == {"Mine", "Yours", *map(str, OGRE.unit_stats)}
    short = OGRE.variant("Short", tables={"crt": OGRE.crt.to_frame().drop(1)})
    assert [row["1-1"] for row in wb.stack(DEADLY, short).crt] == ["NE", "D", "X", "X", "X"]
    with pytest.raises(wb.WorkbenchError, match="the row 4 of crt is edited in 'Deadly' but removed"):
        wb.stack(DEADLY, OGRE.variant("Gap", tables={"crt": OGRE.crt.to_frame().drop(4)}))


def test_two_games_do_not_stack():
    with pytest.raises(wb.WorkbenchError, match="ogre and stargrunt"):
        wb.stack(DEADLY, wb.ruleset("stargrunt"))
