import pytest

from workbench.battlefield import Area, Battlefield, Feature, HexGrid, SharedBattlefield, Table, Unit
from workbench.engine.errors import WorkbenchError

FIELD = Battlefield(
    Table(10, 10),
    areas=[
        Area("hill", [(0, 0), (6, 0), (6, 6), (0, 6)], elevation=2),
        Area("woods", cells="0202", height=1),
    ],
    units=[Unit("Scout", "Blue", (1, 1), traits={"size": 3}), Unit("Sniper", "Red", (4, 5), hidden=True)],
)


def test_later_areas_lie_on_top_and_keep_the_ground_below():
    assert FIELD.terrain("0202") == ("woods", 2, 1)
    assert FIELD.terrain((9, 9)) == ("clear", 0, 0)
    assert {t.kind: shape.area for t, shape in FIELD.ground.patches.items()} == {"hill": 35, "woods": 1}


def test_moving_a_unit_keeps_the_original_and_the_derived_geometry():
    moved = FIELD.move_unit("scout", (40, 5)).turn_unit("Scout", -90)
    assert (moved.unit("Scout").at, moved.unit("Scout").facing, moved.unit("Scout").trait("size")) == (
        (10, 5),
        270,
        3,
    )
    assert FIELD.distance("Scout", "Sniper") == 5
    assert moved.ground is FIELD.ground
    assert len({FIELD, moved, FIELD.move_unit("Scout", (1, 1))}) == 2


def test_units_snap_to_hexes_and_features_are_found():
    grid = HexGrid(5, 5)
    road = Feature("road", [grid.centre("0101"), grid.centre("0103")])
    ridge = Feature("ridge", grid.side("0102", "0202"))
    field = Battlefield(grid, features=[road, ridge]).add_unit(Unit("Tank", "Blue", (0.7, 1.4)))
    assert field.point("Tank") == grid.centre("0102")
    assert field.features_in("0102") == (road,)
    assert ridge in field.features_between("0102", "0202")


def test_a_unit_may_have_a_number_for_its_name():
    field = FIELD.add_unit(Unit("0909", "Blue", (3, 3), level=1))
    assert (field.point("0909"), field.level("0909"), field.level("0908")) == ((3, 3), 3, 0)


def test_painting_again_does_not_pile_up_areas():
    field = Battlefield(Table(5, 5)).paint_terrain(["0101"], "woods").paint_terrain(["0102"], "woods")
    assert [area.cells for area in field.areas] == [{"0101", "0102"}]
    assert not field.paint_terrain(["0101", "0102"], "clear").ground.patches


def test_painting_and_erasing_mines():
    field = FIELD.paint_mines(["0101", "0102"], "AT").paint_mines(["0102"], "AP").paint_mines(["0103"], "AT")
    field = field.paint_mines(["0101"], "AT", options={"buried": True})
    assert [mines.option("buried") for mines in field.mines_in("0101")] == [True]
    assert [mines.kind for mines in field.mines_in("0102")] == ["AT", "AP"]
    assert [mines.cells for mines in field.erase_mines(["0101", "0102"]).minefields] == [{"0103"}]


def test_a_player_sees_only_their_own_hidden_things():
    field = FIELD.paint_mines(["0101"], "AT", side="Red", hidden=True)
    assert field.seen_by("Red") == field
    assert ([unit.name for unit in field.seen_by("Blue").units], field.seen_by("Blue").minefields) == (
        ["Scout"],
        (),
    )


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: FIELD.remove_unit("Scuot"), "Did you mean 'Scout'"),
        (lambda: FIELD.add_unit(Unit("Scout", "Red", (2, 2))), "already a unit"),
        (lambda: FIELD.add_unit(Unit("Far", "Red", (20, 2))), "off the map"),
        (lambda: FIELD.turn_unit("Scout", float("nan")), "The unit's facing must be a finite number"),
        (lambda: FIELD.move_unit("Scout", (1, None)), "not a place"),
        (lambda: FIELD.paint_mines(["1111"], "AT"), "1111 is not on the map"),
        (lambda: Area("woods", [(0, 0), (1, 1), (1, 0), (0, 1)]), "do not cross"),
    ],
)
def test_bad_edits_say_why(attempt, message):
    with pytest.raises(WorkbenchError, match=message):
        attempt()


def test_a_drag_is_one_undo_step():
    shared, heard = SharedBattlefield(FIELD), []
    shared.subscribe(heard.append)
    for x in (2, 3, 4):
        shared.update(shared.current.move_unit("Scout", (x, 1)), dragging=True)
    shared.end_drag()
    shared.undo()
    assert (shared.current, shared.can_undo, len(heard)) == (FIELD, False, 4)
    shared.unsubscribe(heard.append)
    shared.redo()
    assert (shared.current.point("Scout"), len(heard)) == ((4, 1), 4)


def test_a_failing_listener_does_not_starve_the_others():
    shared, heard = SharedBattlefield(FIELD), []
    shared.subscribe(lambda _: 1 / 0)
    shared.subscribe(heard.append)
    with pytest.raises(ZeroDivisionError):
        shared.update(FIELD.remove_unit("Scout"))
    assert heard == [shared.current]
