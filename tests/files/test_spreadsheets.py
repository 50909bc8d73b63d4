import datetime
import io
import zipfile

import openpyxl
import pytest

import workbench as wb
from workbench.files.cell_text import cleaned, guarded, is_a_date
from workbench.files.spreadsheets import MOST_BYTES, Given, read_cells, read_grid

ROWS = [["name", "armor", "note"], ["Jäger", "1-2", "slow"], ["Élan", "3", "NA"]]
CSV = "name,armor,note\nJäger,1-2,slow\nÉlan,3,NA\n"


def workbook(rows, change=lambda sheet: None):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    change(book.active)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        *(CSV.encode(each) for each in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252")),
        *(CSV.replace(",", each) for each in (";", "\t", "|", " , ", "   ", " ")),
        *(CSV.replace("\n", each) for each in ("\r\n", "\r", "\n\n", "\n,,\n")),
        "sep=;\n" + CSV.replace(",", ";"),
        "My units,,\n\n" + CSV,
        "My units\n" + CSV.replace(",", ";"),
        CSV.replace("1-2", '"=""1-2"""'),
        CSV.replace("1-2", "'1-2"),
        "# Mine\n\n| name | armor | note |\n|:--|--:|---|\n| **Jäger** | `1-2` | slow |\n| Élan | 3 | NA |",
        pytest.param(workbook(ROWS), id="xlsx"),
        pytest.param(workbook([["Mine"], [], *([None, *row] for row in ROWS)]), id="xlsx with a margin"),
    ],
)
def test_every_form_gives_the_same_cells(content):
    assert [list(line.cells) for line in read_cells(Given(content)).untitled_lines] == ROWS


def test_rows_keep_their_numbers():
    cells = read_cells(Given("Title\n\n| a | b |\n|---|---|\n| D* | x \\| y |\n| - | - |"))
    assert cells.untitled_lines == [(3, ("a", "b")), (5, ("D*", "x | y")), (6, ("-", "-"))]


def test_decimal_commas_do_not_split_a_file_with_semicolons():
    assert read_grid(Given("a;1,5\nb;2,5")) == [["a", "1,5"], ["b", "2,5"]]


def test_a_workbook_reads_as_it_shows():
    def dress(sheet):
        sheet["A1"].number_format, sheet["B1"].number_format = "0%", "# ?/?"
        sheet.merge_cells("B2:D2")

    rows = [[0.5, 1 / 3, 2.0, True], [datetime.time(3, 1), "X"], [datetime.date(2024, 1, 2)]]
    assert read_grid(Given(workbook(rows, dress))) == [
        ["50%", "1/3", "2", "yes"],
        ["3:01", "X", "X", "X"],
        ["2024-01-02", "", "", ""],
    ]


def test_the_sheet_is_named_and_can_be_chosen():
    def add(sheet):
        other = sheet.parent.create_sheet("Other")
        other.append(["a", "b"])
        other.append(["c", "d"])

    given = Given(workbook(ROWS, add))
    assert read_cells(given).form == "xlsx, sheet 'Sheet' (not 'Other')"
    assert read_cells(given, "other").rows == [["a", "b"], ["c", "d"]]


def packed(content):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", content)
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: b"a" * (MOST_BYTES + 1), "too large: the limit is 2 MB"),
        (lambda: packed(" " * 10_000_001), "too large once unpacked: the limit is 10 MB"),
        (lambda: packed('<mergeCell ref="A1:ZZ99999"/>'), "too many cells"),
        (lambda: workbook(ROWS, lambda sheet: sheet.cell(9999, 999, "x")), "too many cells"),
        (lambda: workbook(ROWS)[:900], "damaged"),
        (lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x01", "is a picture"),
        (lambda: b"\x7fELF\x02\x01\x01\0\0\x03", "neither text nor an xlsx"),
        (lambda: b'a,b\n"c,d\ne,f\n', "line 2: this is not valid CSV"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(tmp_path, make, message):
    (path := tmp_path / "mine").write_bytes(make())
    with pytest.raises(wb.WorkbenchError, match=message):
        read_grid(path)


def test_dates_are_told_from_results_and_names():
    assert all(map(is_a_date, ["2-Jan", "Jan-02", "01. Feb", "1/2/2024", "2024-01-02 00:00:00", "1-Mar-24"]))
    assert not any(map(is_a_date, ["1-2", "1/2", "2-4-6", "Marder 3", "Mark 4", "1-DE", "BT-7"]))


@pytest.mark.parametrize(
    "text", ["1-2", "1/3", "3:1", "=x", "+1", "-/E", "@a", "007", "'1-2", "2-Jan", "TRUE"]
)
def test_a_guard_goes_on_and_comes_off(text):
    assert guarded(text) == f"'{text}"
    assert cleaned(guarded(text)) == text
