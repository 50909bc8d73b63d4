import re
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

import workbench as wb

HEAVY = {"bokeh", "ipywidgets", "pandas", "scipy", "numpy"}


def test_importing_and_asking_for_odds_load_no_heavy_library():
    script = (
        "import sys, workbench as wb; [wb.ruleset(game).entries() for game in wb.GAMES];"
        "repr(wb.ruleset('ogre').attack.odds(4, 2)); print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert not HEAVY & set(loaded.split())


def test_the_tour(tmp_path):
    ogre = wb.ruleset("Ogre")
    assert ogre.attack is ogre["attack"] is ogre["ogre.attack"]
    assert {"id", "topic", "summary", "source", "provenance"} <= set(ogre.catalogue().columns)
    assert ogre.attack.odds(attack=4, defense=2)["X"] == Fraction(1, 2)
    assert ogre.attack.roll(attack=4, defense=2, dice=[3]).outcome == "D"
    assert ogre.attack.sweep(attack=range(1, 13), defense=3).chance.sum() == pytest.approx(12)
    ogre.variant("Deadlier", tables={"crt": {(4, "1-1"): "X"}}).save(tmp_path / "deadlier.toml")
    assert wb.load_variant(tmp_path / "deadlier.toml").attack.odds(attack=2, defense=2)["X"] == Fraction(1, 2)


def test_a_misspelt_game_or_rule_names_the_nearest():
    with pytest.raises(wb.WorkbenchError, match="Did you mean 'ogre'"):
        wb.ruleset("orge")
    with pytest.raises(wb.WorkbenchError, match="Did you mean 'attack'"):
        wb.ruleset("ogre").atack.odds()
    assert not hasattr(wb.ruleset("ogre"), "atack")


def test_the_manual_lists_every_public_name():
    from workbench import panels

    listed = re.findall(r"`(\w+)", (Path(__file__).parents[1] / "docs/api.md").read_text(encoding="utf-8"))
    assert {*wb.__all__, *panels.__all__} - set(listed) == set()
