import json

import pytest

import workbench as wb
from workbench.cli import main


@pytest.fixture
def file(tmp_path):
    (tmp_path / "crt.csv").write_text("Roll;1:1;2:1\n1-4;NE;D\n5+;D;X\n")
    return str(tmp_path / "crt.csv")


def test_it_prints_the_table_its_reading_and_every_columns_odds(file, capsys):
    assert main(["table", file]) == 0
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert {"1-4 NE D", "D 33.3% 66.7%"} <= set(lines)
    assert [line.split(":")[0] for line in lines[4:7]] == ["Die", "Columns", "Edges"]


def test_json_for_one_attack_and_an_export(file, capsys, tmp_path):
    words = ["--die", "d10", "--attack", "3", "--defense", "2", "--shift", "1", "--modifier", "-1"]
    assert main(["table", file, *words, "--json", "--export", str(tmp_path / "a.xlsx")]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert (printed["die"], printed["die_assumed"], printed["kind"]) == ("1d10", False, "odds")
    assert printed["odds"] == {"2:1": [{"outcome": each, "chance": 0.5, "exact": "1/2"} for each in "DX"]}
    assert wb.read_table(tmp_path / "a.xlsx") == wb.read_table(file, die=10)


@pytest.mark.parametrize(
    "words", [["--die", "x"], ["--column", "best"], ["--shift", "1"], ["--export", "a.pdf"]]
)
def test_bad_input_is_one_line(file, capsys, words):
    assert main(["table", file, *words]) == 2
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n")) == ("", 1)
