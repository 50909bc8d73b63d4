import json
from pathlib import Path

import pytest

import workbench as wb
from workbench import cli, launch
from workbench.engine.solving import work
from workbench.engine.solving.cache import forget_everything


@pytest.fixture
def run(capsys):
    def run(line, status=0):
        assert cli.main(line.split()) == status
        printed = capsys.readouterr()
        assert not (printed.out if status else printed.err)
        return printed.err if status else printed.out

    return run


@pytest.mark.parametrize("line", ["", "--help", "rules --help", "odds -h", "lab --help"])
def test_help(run, line):
    assert run(line).startswith("Usage: workbench")


def test_rules(run):
    assert {"ogre.attack", "gear_krieg.skill_roll"} <= set(run("rules").split())
    assert "gear_krieg.skill_roll" not in run("rules ogre")
    assert "ogre.detect_mines" in run("rules MINE")
    assert run("rules grading ridges").startswith("ogre.grade_ridge")
    assert "a whole number from 1 to 6" in run("rules ogre.detect_mines")
    assert "4-1" in run("rules ogre.crt")
    (entry,) = json.loads(run("rules ogre.detect_mines --json"))
    assert (entry["inputs"]["hexes"], entry["example"]["hexes"]) == ("a whole number from 1 to 6", 3)


def test_odds(run):
    assert "50%  1/2" in run("odds ogre.attack attack=4 defense=2")
    answer = json.loads(run("odds ogre.attack attack=3/2 defense=3 --json"))
    assert answer["inputs"] == {"attack": 1.5, "defense": 3, "modifier": 0}
    assert answer["outcomes"][-1] == {"outcome": "X", "chance": 1 / 6, "exact": "1/6"}
    assert "1/36" in run("odds gear_krieg.skill_roll skill=2 modifier=-1 --field fumble")


def test_a_simulation_is_repeatable(run):
    line = "odds ogre.attack attack=4 defense=2 --simulate 200 --json"
    assert run(line) == run(line) != run(f"{line} --seed 2")
    assert len(json.loads(run(line))["outcomes"][0]["interval"]) == 2


def test_house_rules(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    wb.ruleset("ogre").variant("Deadlier", tables={"crt": {(4, "1-1"): "X"}}).save("house.toml")
    assert "50%" in run("odds ogre.attack attack=1 defense=1 --house-rules house.toml")
    assert "not for gear_krieg" in run("odds gear_krieg.skill_roll skill=1 --house-rules house.toml", 2)


def test_lists_and_records(run, monkeypatch):
    @wb.rule
    def add(play, terms: tuple[int, ...] | None, verdict: wb.Verdict | None = None):
        return sum(terms or ()) + bool(verdict)

    monkeypatch.setattr(cli, "_entry", lambda *_: add)
    for words, total in [
        ("terms=4,2,-1", 5),
        ("terms=[4]", 4),
        ("terms=none", 0),
        ('terms= verdict={"allowed":true,"reason":""}', 1),
    ]:
        assert json.loads(run(f"odds add {words} --json"))["outcomes"][0]["outcome"] == total
    assert "not valid JSON" in run("odds add terms=1 verdict={", 2)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("odds orge.attack", "Did you mean 'ogre'"),
        ("odds ogre.atack", "Did you mean 'attack'"),
        ("odds detect_mines", "Did you mean 'ogre.detect_mines'"),
        ("odds ogre.attack atack=1", "Did you mean 'attack'"),
        ("odds ogre.attack attack=1", "needs defense"),
        ("odds ogre.attack 4 2", "as name=value"),
        ("odds ogre.attack attack=x defense=1", "attack must be a number"),
        ("odds ogre.detect_mines hexes=1 squads=0", "Not allowed by ogre.detect_mines"),
        ("odds ogre.crt", "is a table"),
        ("odds ogre.attack --house-rules missing.toml", "Cannot read missing.toml"),
        ("odds", "Missing argument"),
        ("rules ogre.atack", "Did you mean 'ogre.attack'"),
        ("rulez", "No such command"),
    ],
)
def test_bad_input_is_one_line(run, line, message):
    (printed,) = run(line, 2).splitlines()
    assert message in printed


def test_a_rule_that_is_too_large_offers_the_option(run, monkeypatch):
    forget_everything()
    monkeypatch.setattr(work, "MOST_WORK", 100)
    assert "--simulate" in run("odds gear_krieg.skill_roll skill=9", 2)


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("", (None, [])),
        ("--port 8899", (None, ["--port", "8899"])),
        ("--no-browser games --port=1", ("games", ["--no-browser", "--port=1"])),
    ],
)
def test_lab_passes_its_options_on(run, monkeypatch, words, expected):
    calls = []
    monkeypatch.setattr(launch, "open_lab", lambda *given: calls.append(given))
    run(f"lab {words}")
    assert calls == [expected]


def test_a_game_of_ones_own_is_listed_and_asked(capsys):
    folder = str(Path(__file__).parents[1] / "notebooks/harbour_raid")
    assert cli.main(["rules", "--game", folder, "--json"]) == 0
    assert {entry["id"].partition(".")[0] for entry in json.loads(capsys.readouterr().out)} == {
        "harbour_raid"
    }
    for name in ("speed", "harbour_raid.speed"):
        assert cli.main(["odds", name, "unit_holes=1", "--game", folder, "--json"]) == 0
        assert [each["outcome"] for each in json.loads(capsys.readouterr().out)["outcomes"]] == [2]
    assert cli.main(["app", "--game", "nowhere"]) == 2
    assert "game.toml" in capsys.readouterr().err
