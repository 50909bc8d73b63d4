import os
import re
from fractions import Fraction
from pathlib import Path

import pytest

import workbench as wb
from workbench.engine.errors import FileError

VERSION_1 = Path(__file__).parent / "toy" / "version_1.toml"
HEAD = b'version = 1\ngame = "toy"\n'


def test_a_version_1_file_opens(toy):
    club = wb.load_variant(VERSION_1)
    changed = {"to_hit": 3, "ties": "miss", "reach": wb.Length.parse("400 mm"), "share": Fraction(1, 3)}
    assert (club.name, club.changes.settings) == ("Club rules", changed | {"night": True})
    assert [row.name for row in club.units] == ["tank", "walker", "jeep"]
    assert (club.units["tank"].speed, club.bands[48].bonus) == (Fraction(5, 2), -2)
    assert club.kill.odds("walker")[True] == Fraction(1, 6)
    assert club.kill.odds("walker").stand_ins == ()


def test_round_trips(toy, tmp_path):
    more = toy.units.to_frame()
    more.loc['The "Big" <one>'] = [5, "hard", Fraction(1, 3), True]
    more["cost"] = [1, "many", None, 2.5]
    for variant in [
        toy.variant('Ünïcode "and"\nlines'),
        toy.variant("Confirmed", tables={"units": {("walker", "defense"): 4, ("tank", "speed"): None}}),
        toy.variant("More", tables={"units": more}),
        toy.variant("Fewer", tables={"units": toy.units.to_frame().drop("tank")}),
        wb.load_variant(VERSION_1),
    ]:
        assert wb.load_variant(variant.save(tmp_path / "house.toml")) == variant


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_what_windows_editors_save_opens(toy, tmp_path, encoding):
    (tmp_path / "house.toml").write_text(VERSION_1.read_text(), encoding, newline="\r\n")
    assert wb.load_variant(tmp_path / "house.toml") == wb.load_variant(VERSION_1)


def test_code_is_left_out_with_a_warning(toy, tmp_path):
    house = toy.variant("Coded", rules=[wb.rule(lambda play: 1, name="mine")])
    with pytest.warns(UserWarning, match="not in it: mine"):
        path = house.save(tmp_path / "house.toml")
    assert "mine" not in wb.load_variant(path)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "version: It is missing"),
        (b"\x89PNG\xff", "not UTF-8"),
        (HEAD + b"[settings", "not valid TOML"),
        (b'version = 2\ngame = "toy"', "version 2.*Upgrade"),
        (b'version = 1\ngame = "orge"', "Did you mean 'ogre'"),
        (HEAD + b"[setings]", "Did you mean 'settings'"),
        (HEAD + b"settings = 3", "settings: "),
        (HEAD + b"[settings]\nto_hit = 2024-01-01", "to_hit must be a whole number"),
        (HEAD + b"[settings]\nshare = nan", "share must be a number"),
        (HEAD + b"[tables.units.cels]", "Did you mean 'cells'"),
        (HEAD + b"[tables.units]\nrows = []", "at least one row"),
        (HEAD + b"[tables.units]\nrows = [['tank', 1]]", "a name and 4 cells"),
        (HEAD + b"[tables.units]\ncolumns = ['speed']", "columns but no rows"),
        (HEAD + b"[tables.units]\ncolumns = ['speed']\nrows = [['a', 1]]", "needs the column 'defense'"),
        (HEAD + b"[tables.bands]\nrows = [[1, 1], [1, 2]]", "two rows called 1"),
        (HEAD + b"[tables.bands]\nrows = [['far', 1]]", "named by whole numbers"),
        pytest.param(b"#" * 2_000_001, "too large", id="huge"),
    ],
)
def test_a_damaged_file_is_refused_in_one_line(toy, tmp_path, content, message):
    (tmp_path / "bad.toml").write_bytes(content)
    with pytest.raises(FileError, match=f"bad.toml.*{message}") as caught:
        wb.load_variant(tmp_path / "bad.toml")
    assert "\n" not in str(caught.value)


def test_a_bad_path_is_refused(toy, tmp_path):
    for path in (tmp_path / "no" / "such.toml", tmp_path, None):
        for use in (wb.load_variant, toy.save):
            with pytest.raises(FileError):
                use(path)


def test_a_failed_save_keeps_the_old_file(toy, tmp_path, monkeypatch):
    def disk_full(descriptor):
        raise OSError(28, "No space left on device")

    path = toy.variant("Old").save(tmp_path / "house.toml")
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(FileError, match="No space left"):
        toy.variant("New").save(path)
    assert wb.load_variant(path).name == "Old"
    assert list(tmp_path.iterdir()) == [path]


def test_saving_over_a_form_fills_in_its_lines_and_keeps_the_rest(tmp_path):
    form = (Path(__file__).parents[2] / "notebooks/battlefront_rulebook.toml").read_text(encoding="utf-8")
    (path := tmp_path / "form.toml").write_text(form, encoding="utf-8")
    blank = wb.load_variant(path)
    cells = {"terrain_chart": {("marsh", "cover"): "soft"}}
    mine = blank.variant("My rulebook", settings={"front_arc": 60}, tables=cells)
    assert wb.load_variant(mine.save(path)) == mine
    lines = zip(form.splitlines(), path.read_text(encoding="utf-8").splitlines(), strict=True)
    assert [(old, new) for old, new in lines if old != new] == [
        ("# front_arc = 90", "front_arc = 60"),
        ('# cover = "open"', 'cover = "soft"'),
    ]
    assert wb.load_variant(blank.save(path)) == blank


@pytest.mark.parametrize(
    "body",
    [
        "[settings] # one\nsure_kill_odds = 4 # two\n"
        '[tables.unit_stats.new_rows."No. #1"]\n# three\nlike = "GEV"\n',
        '# one\nsettings.sure_kill_odds = 4 # two\ntables.crt.cells.4."1-1" = "X" # three\n',
        'tables = {crt = {cells = {4 = {"1-1" = "X"}}}} # one\n# two\n# three',
        '[tables.CRT.cells.4] # one\n"1-1" = "x"\n[settings] # two\n[tables.crt.cells.6]\n# three\n',
    ],
)
def test_no_comment_is_lost_however_the_file_is_laid_out(tmp_path, body):
    ogre, path = wb.ruleset("ogre"), tmp_path / "ours.toml"
    path.write_text(f'version = 1\ngame = "ogre"\n{body}'.replace("\n", "\r\n"), "utf-16", newline="")
    opened = wb.load_variant(path)
    for rules in (
        opened.variant("More", settings={"rams_per_turn": 3}, tables={"crt": {(3, "1-1"): "X"}}),
        ogre.variant("Shorter", tables={"crt": ogre.crt.to_frame().drop(6)}),
        ogre.variant("Nothing"),
    ):
        assert wb.load_variant(rules.save(path)) == rules
        assert sorted(re.findall(r"# (\w+)", path.read_text())) == ["one", "three", "two"]
