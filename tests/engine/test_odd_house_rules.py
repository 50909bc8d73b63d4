"""However odd a house rule is, it gives an answer or an error that names it."""

import random
from fractions import Fraction

import pytest

import workbench as wb
from workbench.engine.errors import InputError, RuleError
from workbench.engine.solving.work import allowing

ODD_VALUES = [0, 0, -1, -3, 1, 9, 1000, Fraction(1, 3), None, "", "nonsense", True, False]


def odd_change(book, read, chooser):
    if read.kind == "setting":
        return {"settings": {read.name: chooser.choice(ODD_VALUES)}}
    table = book[read.name]
    frame, column, value = table.to_frame(), chooser.choice(table.columns), chooser.choice(ODD_VALUES)
    changes = [
        {(row.name, column): value for row in table},
        {(row.name, column): chooser.choice(table.rows).cells[column] for row in table},
        frame.drop(columns=column),
        frame.drop(index=chooser.choice(table.rows).name),
        frame.iloc[::-1],
    ]
    return {"tables": {read.name: chooser.choices(changes, [6, 2, 1, 1, 1])[0]}}


@pytest.mark.parametrize("game", wb.GAMES)
def test_no_house_rule_causes_a_raw_exception(game, rounds=150):
    book, chooser, answered = wb.ruleset(game), random.Random(1), 0
    for rule in chooser.choices(list(book.rules.values()), k=rounds):
        reads = sorted(r for r in rule.roll(seed=1, **rule.example).reads if r.kind in ("table", "setting"))
        reads = [read for read in reads if read.kind == "setting" or book[read.name].columns]
        try:
            house = book.variant("Odd", **odd_change(book, chooser.choice(reads), chooser)) if reads else book
            with allowing(100_000):
                repr(house[rule].roll(seed=1, **rule.example))
                repr(house[rule].odds(**rule.example))
            answered += house is not book
        except wb.WorkbenchError as error:
            assert "\n" not in str(error)
    assert answered > rounds // 10


@pytest.mark.parametrize(
    ("game", "table", "cell", "value", "message"),
    [
        ("ogre", "unit_stats", ("GEV", "defense"), -3, r"\[GEV, defense\] must be a number of at least 0"),
        ("stargrunt", "troop_quality", ("regular", "die"), 9, "one of 4, 6, 8, 10, 12, not 9"),
        ("stargrunt", "troop_quality", ("regular", "range_band"), 0, "at least 1"),
        ("epic_ogre", "unit_stats", ("Land Raider", "weapon"), "Lascanon", "Did you mean 'Lascannon'"),
    ],
)
def test_a_bad_cell_is_refused_where_it_is_typed(game, table, cell, value, message):
    with pytest.raises(InputError, match=message):
        wb.ruleset(game).variant("Odd", tables={table: {cell: value}})


def test_a_modifier_may_change_its_sign():
    house = wb.ruleset("gear_krieg").variant("Odd", tables={"infantry_rof": {(1, "bonus"): -1}})
    assert house.infantry_rof[1].bonus == -1


def test_an_older_file_with_a_bad_cell_opens_and_the_failure_names_the_cell(tmp_path):
    path = tmp_path / "house.toml"
    path.write_text(
        'version = 1\ngame = "stargrunt"\n[tables.troop_quality.cells]\n'
        "regular = {range_band = 0}\nelite = {range_band = 14}"
    )
    house = wb.load_variant(path).variant("More", tables={"troop_quality": {("green", "range_band"): 7}})
    for ask in (house.squad_fire.odds, house.squad_fire.roll, house.squad_fire.simulate):
        with pytest.raises(RuleError, match=r"by zero.*rules: troop_quality\[regular, range_band\] = 0\.$"):
            ask(**house.squad_fire.example)


def test_a_slip_in_a_users_own_code_keeps_its_type(ogre):
    house = ogre.variant("Slip", rules=[wb.rule(name="attack")(lambda play, attack, defense: 1 // 0)])
    with pytest.raises(ZeroDivisionError):
        house.fire.odds(**ogre.fire.example)


def test_the_rows_of_a_bracket_table_may_be_in_any_order():
    book = wb.ruleset("battlefront")
    table = book.variant("Reversed", tables={"fire_results": book.fire_results.to_frame()[::-1]}).fire_results
    for roll in range(13):
        assert table.row_from(roll, "at_least") == book.fire_results.row_from(roll, "at_least")
    assert table.row_from(7, "at_least").name == "suppressed"


@pytest.mark.parametrize("game", wb.GAMES)
def test_no_house_rule_causes_a_raw_exception_in_a_playtest(game):
    book, chooser = wb.ruleset(game), random.Random(1)

    def played(rules):
        return wb.playtest(wb.scenario(rules, wb.scenarios(game)[0]).changed(turns=2), 1, seed=1)

    tables = sorted(read for read in played(book).reads if read.kind == "table" and book[read.name].columns)
    answered = 0
    for read in chooser.choices(tables, k=12):
        try:
            answered += len(played(book.variant("Odd", **odd_change(book, read, chooser))))
        except wb.WorkbenchError as error:
            assert "\n" not in str(error)
    assert answered
