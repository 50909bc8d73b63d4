import pytest

import workbench as wb
from workbench.panels import Forces
from workbench.panels.app.page import App
from workbench.panels.failures import failures_only_shown

OURS = "kind,count,side,squads\nHeavy Tank,3,Blue,\nInfantry,2,Red,3\n"
ROWS = [("Heavy Tank", 3, "Blue", ()), ("Infantry", 2, "Red", (("squads", 3),))]


def rows(army):
    return [(row.kind, row.quantity, row.side, row.traits) for row in army.entries]


@pytest.mark.parametrize(
    "text",
    [
        OURS,
        "Saturday\n\nSide;KIND;Count;Squads;Notes\nBlue;heavy_tank;3x;-;new\n\nRed.;infantry;2,0;3,0;\n",
        "| kind | count | side | traits |\n|--|--|--|--|\n| **Heavy tanks** | 3 | Blue | |\n"
        "| Infantry | x2 | Red | squads: 3 |\n",
        OURS.replace(",\n", ",1\n") + "GEV,0,Red,\n,5,,\nTotal,5,,\n",
        "kind        count  side  squads\nHeavy Tank  3      Blue  -\nInfantry    2      Red   3\n",
    ],
)
def test_one_list_in_many_forms(text):
    assert rows(wb.read_army(text, "ogre")) == ROWS


@pytest.mark.parametrize(
    "text",
    [
        "3 Heavy Tank\nMark III\n2 GEVs\n",
        "- 3x Heavy Tank\n- 1 x Mark III\n- GEV x2\n",
        "3  Heavy Tank\nMark III\n2   GEV\n",
        "3 heavy tanks, 1 Mark III, 2 GEVs\n",
    ],
)
def test_a_list_typed_as_phrases(text):
    assert rows(wb.read_army(text, "ogre")) == [
        ("Heavy Tank", 3, "", ()),
        ("Mark III", 1, "", ()),
        ("GEV", 2, "", ()),
    ]


def test_a_kind_that_looks_like_a_count_is_a_kind():
    units = wb.ruleset("ogre").unit_stats.to_frame().rename(index={"Howitzer": "88 Flak"})
    kinds = wb.ruleset("ogre").variant("Guns", tables={"unit_stats": units})
    assert rows(wb.read_army("88 Flak\n2 88 Flak\n", kinds)) == [
        ("88 Flak", 1, "", ()),
        ("88 Flak", 2, "", ()),
    ]


def test_other_headings_are_asked_about_and_what_is_left_out_is_noted():
    text = "\ufeffid;quantity;type;attack\n;3;spears;2\n;2;riders;4\n;1;spears;3\n"
    with pytest.raises(wb.WorkbenchError, match=r"columns={'quantity': 'count', 'type': 'kind'}"):
        wb.read_army(text)
    army = wb.read_army(text, columns={"Quantity": "count", "type": "kind"})
    assert army.to_frame()["count"].to_list() == [3, 2, 1]
    assert army.notes == ("Columns left out: id, attack.",)
    with pytest.raises(wb.WorkbenchError, match=r"'spears' \(row 2\), 'riders' \(row 3\)"):
        Forces("ogre").add_army(army)
    added = Forces("ogre").add_army(army, kinds={"spears": "infantry", "riders": None})
    assert [(row.name, row.kind) for row in added.entries] == [("spears", "Infantry")] * 2
    assert added.notes[-1] == "Left out, as asked: row 3."
    assert not wb.read_army("2 Heavy Tnak\n", "ogre", kinds={"Heavy Tnak": "Heavy Tank"}).entries[0].name


def test_a_list_without_headings_keeps_its_first_row():
    text = "Heavy Tank,3\nGEV,2\n"
    with pytest.raises(wb.WorkbenchError, match=r"columns={'column 1': 'kind', 'column 2': 'count'}"):
        wb.read_army(text, "ogre")
    army = wb.read_army(text, "ogre", columns={"column 1": "kind", "column 2": "count"})
    assert [row.quantity for row in army.entries] == [3, 2]


def test_a_workbook_and_an_export_read_back(tmp_path):
    army = wb.read_army("name,kind,count,side,hidden\n=Ace,GEV,1,Red,x\n1-2,Infantry,2,Red,\n", "ogre")
    for name in ("army.xlsx", "army.csv"):
        assert wb.read_army(wb.export(army, tmp_path / name), "ogre").entries == army.entries


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("kind,Qty\nGEV,3\n", "not ours: Qty"),
        ("name,count\nAce,3\n", "No column gives each unit's kind"),
        ("kind,count\nGEV,\nGEV,2\n", "Row 2 has no count"),
        ("kind,count\nGEV,2.5\n", "Row 2: a count is a whole number"),
        ("kind;count\nGEV;1.000\n", "Row 2: a count is a whole number"),
        ("kind,count\nGEV,-1\n", "Row 2: a count is a whole number"),
        ("kind,count\nGEV,2,7\nGEV,1\n", "not ours: column 3"),
        ("kind,count\nHeavy Tnak,2\n", "kinds={'Heavy Tnak': 'Heavy Tank'}"),
        ("kind,count\nGEV,2\nReserves,\n", "Row 3 has no count"),
        ("kind,squads\nInfantry,9\n", "Row 2: Squads must be"),
        ("kind,squads\nGEV,2\n", "Row 2: Squads does not apply to GEV"),
        ("kind,traits\nGEV,hiden\n", "Row 2: Unknown trait 'hiden'. Did you mean 'hidden'"),
        ("kind,squads,traits\nInfantry,2,Squads=3\n", "Row 2: Squads is given twice"),
        ("kind,count\nGEV,2\n\nkind,count\nGEV,1\n", "Row 4 starts a second list"),
        ("kind,side\nGEV,Blue\nGEV,\nGEV,Red\nGEV,\n", "Row 3 has no side"),
        ("name,kind\n2-Jan,GEV\n", "Row 2: '2-Jan' is a date"),
        ("kind,count\n", "lists no units"),
        ("\n\n", "lists no units"),
        ("kind,count\n" + "GEV,1000\n" * 6, "6,000 units: the limit is 5,000"),
        ("kind,count\n" + "GEV,1\n" * 2001, "the limit is 2,000 rows"),
        ('<roster xmlns="http://www.battlescribe.net/x" battleScribeVersion="2"/>\n', "BattleScribe"),
    ],
)
def test_a_doubt_or_a_fault_is_named(text, message):
    with pytest.raises(wb.WorkbenchError, match=message):
        wb.read_army(text, "ogre")


@pytest.mark.parametrize("text", [OURS, "Qty;Type\n3;Heavy Tank\n2;Hovercraft\n", "3 Heavy Tank\n2 GEV\n"])
def test_a_list_is_recognised_where_a_map_or_a_project_is_opened(text, tmp_path):
    (path := tmp_path / "army.csv").write_text(text)
    for read in (lambda path: wb.read_map(path, "ogre"), wb.Project("ogre").load, Forces("ogre").load):
        with pytest.raises(wb.WorkbenchError, match=r"army.csv is an army list"):
            read(path)
    app = App("ogre")
    with failures_only_shown():
        app._filing._uploaded([{"name": "army.csv", "content": text.encode()}])
    assert isinstance(app.panel, Forces)
    assert app.project.battlefield.tray or list(app.panel._army_box.columns.lists) == ["Qty", "Type"]
