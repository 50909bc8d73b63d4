"""Battlefront's units and terrain on the table."""

from dataclasses import replace

import pytest

import workbench as wb
from workbench.battlefield import Base, Unit
from workbench.board.pieces import Pieces
from workbench.board.scene import Scene
from workbench.engine import millimetres

bf = wb.ruleset("battlefront")
PIECES = Pieces(bf)


def test_every_kind_makes_a_unit_that_reads_back():
    for kind in PIECES.unit_kinds():
        assert PIECES.kind_of(PIECES.make_unit(kind, "A", "Blue", (1, 1))).name == kind


def test_bases_come_from_the_table():
    house = Pieces(bf.variant("Wide", tables={"base_sizes": {("medium_gun", "width"): 50}}))
    assert house.make_unit("medium_gun", "A", "Red", (1, 1)).base == Base(millimetres(50), millimetres(60))


def test_bad_units_are_named():
    baker = PIECES.make_unit("infantry", "Baker", "Blue", (1, 1))
    with pytest.raises(wb.WorkbenchError, match="'position' of Baker"):
        PIECES.traits(replace(baker, traits=(("position", "asleep"),)))
    with pytest.raises(wb.WorkbenchError, match="Baker needs a kind"):
        PIECES.kind_of(Unit("Baker", "Blue", (1, 1), symbol="walker"))


def test_the_opening_table():
    scene = Scene(bf, PIECES.battlefield())
    assert [scene.place(at).ground for at in ((15, 3), (11, 8))] == ["orchard", "open"]
