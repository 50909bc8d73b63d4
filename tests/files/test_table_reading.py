from fractions import Fraction

import pytest

import workbench as wb

CLEAN = "Die,1:2,1:1,3:2,3:1\n1,AE,AR,NA,DR\n2-3,AR,NA,DR,EX\n4-5,NA,DR,EX,DE\n6,DR,EX,DE,DE\n"


def headed(headings, **options):
    results = ",".join("abcdefg"[: len(headings)])
    return wb.read_table("Die;" + ";".join(headings) + f"\n1-6;{results.replace(',', ';')}", **options)


def rolled(labels, corner="Die", **options):
    return wb.read_table("\n".join([f"{corner};1:1;2:1", *(f"{each};A;B" for each in labels)]), **options)


@pytest.mark.parametrize(
    "text",
    [
        "Assault,,,,\nExported,2024\n\n" + CLEAN.replace("\n", "\n,,,,\n"),
        CLEAN + "\nDE,Defender eliminated\nRound down.\n",
        CLEAN.lower(),
        f"```csv\n{CLEAN}```",
        CLEAN.replace("6,DR", "6E+00,DR."),
        CLEAN.replace("3:1", "3:1,Remarks").replace("AR,NA,DR\n", "AR,NA,DR,rare\n"),
        "\n".join(",".join(line.split(",")[::-1]) for line in CLEAN.split()),
        CLEAN.upper(),
        CLEAN.replace("4-5,NA,DR", "4 to 5,na,Dr"),
        CLEAN.replace("1:2,1:1,3:2,3:1", "p1:2,p1:1,p1.5:1,p3:1"),
        CLEAN.replace("1:2,1:1,3:2,3:1", "1–2,1-1,3/2,3 to 1"),
        CLEAN.replace("1:2,1:1,3:2,3:1", "50%,100%,150%,300%"),
        CLEAN.replace("1:2,1:1,3:2,3:1", "01:02,1:01,3:02:00 AM,03:01:00"),
        CLEAN.replace(",", ";").replace("3:2", "1,5:1").replace("2-3", "2,3"),
        CLEAN.replace("Die,", ""),
        CLEAN.replace("Die", ""),
        CLEAN.replace(",", " "),
        "\n".join(CLEAN.split()[:1] + CLEAN.split()[:0:-1]),
        "\n".join(",".join([line.split(",")[0], *line.split(",")[:0:-1]]) for line in CLEAN.split()),
        "\n".join(f",{line},{line.split(',')[0]}," for line in CLEAN.split()),
    ],
)
def test_a_quirk_gives_the_same_table_as_a_clean_file(text):
    assert wb.read_table(text) == wb.read_table(CLEAN)


def test_a_cell_is_read_by_its_place(tmp_path):
    (path := tmp_path / "split.csv").write_bytes(
        b"Roll;1-2;2:3\r\n-1;E/-;2/1\r\n0;1/2;1/1\r\n1-2;1-2;-/1\r\n3+;NA;-/E"
    )
    table = wb.read_table(path)
    assert (table.rows, table.columns) == (("-1", "0", "1-2", "3+"), ("1:2", "2:3"))
    assert [table.cell(roll, "1:2") for roll in (-5, 0, 2, 9)] == ["E/-", "1/2", "1-2", "NA"]


@pytest.mark.parametrize(
    ("headings", "kind", "columns"),
    [
        (["1-4, 1-3", "1-2", "1-1"], "odds", ("1:4, 1:3", "1:2", "1:1")),
        (["<1:2", "1:2", "2:1 or more"], "odds", ("<1:2", "1:2", "2:1+")),
        (["1-2", "2-3", "1-1"], "odds", ("1:2", "2:3", "1:1")),
        (
            ["-3 or less", "−2,-1", "0", "+1 to +3", "+4+"],
            "differential",
            ("≤-3", "-2 to -1", "0", "+1 to +3", "≥+4"),
        ),
        (["1-2", "3-4", "5-6"], "strength", ("1-2", "3-4", "5-6")),
        (["1", "2", "4", "8+"], "strength", ("1", "2", "4", "8+")),
        (["Open", "Woods"], "names", ("Open", "Woods")),
    ],
)
def test_kinds_of_columns(headings, kind, columns):
    table = headed(headings)
    assert (table.kind, table.columns) == (kind, columns)
    assert headed(columns) == table


def test_the_kind_can_be_set():
    assert headed(["1-2", "3-4"], columns="odds").columns == ("1:2", "3:4")
    assert headed(["1:2", "Overrun"], columns="names").cell(1, "overrun") == "B"


@pytest.mark.parametrize(
    ("labels", "corner", "die", "stated"),
    [
        (["-1", "0", "1-6", "7+"], "Roll", "1d6", False),
        (["2-6", "7", "8-12"], "Roll", "2d6", False),
        (["<3", "3-4", ">4"], "Roll", "1d6", False),
        (["1-9", "0"], "Roll", "1d10", False),
        (["0-4", "5-9"], "D10", "1d10-1", True),
        (["01-50", "51-00"], "d%", "1d100", True),
        (["0 or less", "1-12"], "Roll (2D6)", "2d6", True),
        (["1-12"], "Roll two dice\nRoll", "2d6", True),
    ],
)
def test_the_die_is_stated_or_said_to_be_assumed(labels, corner, die, stated):
    table = rolled(labels, corner)
    assert table.die == die
    assert ("assumed" not in table.reading["die"]) == stated


def test_the_die_can_be_set():
    table = wb.read_table("Roll,1:1\n1-6,miss\n7+,hit", die=10)
    assert table.odds("1:1")["hit"] == Fraction(4, 10)
    with pytest.raises(wb.WorkbenchError, match="Row 5: there is a gap in the rolls: 2d6 can roll 12"):
        wb.read_table(CLEAN, die="2d6")


def test_letter_case_is_evened_out_aloud_and_can_be_kept():
    text = "Die,1:1\n1-3,d\n4-6,D"
    assert "reading d as D" in repr(wb.read_table(text))
    assert wb.read_table(text, match_case=True).odds("1:1") == {"D": 0.5, "d": 0.5}


@pytest.mark.parametrize(
    ("before", "after", "message"),
    [
        ("2-3,", "2,", "Row 4: there is a gap in the rolls: no row is for 3"),
        ("2-3,", "2-4,", "Row 4: the roll 4-5 overlaps 2-4 in row 3"),
        ("2-3,", "two,", "Row 3: 'two' is not a roll"),
        ("\n1,", "\nl,", "Row 2: 'l' is not a roll"),
        ("\n6,", "\nsix,", "Row 5: 'six' is not a roll"),
        ("6,DR,EX,DE,DE\n", "", "Row 4: there is a gap in the rolls: 1d6 can roll 6"),
        ("6,DR,EX,DE,DE", "6", "Row 5: the cell under '1:2' is missing"),
        ("NA,DR,EX\n", "NA,DR\n", "Row 3: the cell under '3:1' is missing"),
        ("NA,DR,EX\n", ",DR,EX\n", "Row 3: the cell under '1:1' is missing or blank"),
        ("NA,DR,EX\n", "NA,DR,EX,DE\n", "Row 3: 'DE' is under no heading"),
        (
            "1:2,1:1",
            "2-Jan,1-Jan",
            "Row 1: '2-Jan' is a date.*day and month.*1:2, or format the cells as text",
        ),
        ("1:2,1:1,3:2,3:1", "45293,45292,45353,45352", "Row 1: '45293' is a date"),
        ("2-3,", "3-Feb,", "Row 3: '3-Feb' is a date"),
        ("AE", "#NAME?", "Row 2: .* is a spreadsheet's error"),
        ("AE", "2024-01-02", "Row 2: '2024-01-02' is a date"),
        ("3:2", "1:3", "Row 1: the headings '1:1' and '1:3' overlap, or are out of order"),
        ("3:2", "2:2", "'1:1' and '2:2' overlap"),
        ("3:2", "3:0", "Row 1: the heading '3:0' is not odds"),
        ("Die,", "Woods,1:1,2:1,3:1,4:1\nClear,", "Row 2: this and row 1 both look like headings"),
        ("Die,1:2,1:1,3:2,3:1\n", "", "Row 1: headings must come first"),
        ("Die", "d6 or 2d6", "more than one kind of dice"),
        (CLEAN, "Odds,1,2,3\n1:1,A,B,C\n2:1,B,C,C", "Row 1: there is a gap in the rolls: 1d6 can roll 6"),
        (CLEAN, "just\nwords", "There is no table here"),
        (CLEAN, CLEAN * 50, "the limit is 200 rows and 50 columns"),
    ],
    ids=lambda text: text[:20],
)
def test_a_fault_names_its_row_and_cause(before, after, message):
    with pytest.raises(wb.WorkbenchError, match=message):
        wb.read_table(CLEAN.replace(before, after))


@pytest.mark.parametrize(
    "options", [{"die": "big"}, {"die": 0}, {"die": "99d6"}, {"columns": "x"}, {"sheet": "a"}]
)
def test_a_bad_option_is_refused(options):
    with pytest.raises(wb.WorkbenchError):
        wb.read_table(CLEAN, **options)
