"""The situation on which the panel opens, and which of its controls say what is being laid."""

from typing import NamedTuple

from workbench.battlefield import Battlefield, Point
from workbench.board.mine_sites import opening_mines, role_of
from workbench.board.scene import Scene
from workbench.engine.writing.compound_kinds import Parameter

_LAYING = ("piece", "may_lay", "cost")
_ON_A_ROUTE = ("crossing", "time", "named_by", "reach", "step")


class Opening(NamedTuple):
    """Whose mines they are, who tries to pass, and by which waypoints."""

    battlefield: Battlefield
    side: str = ""
    unit: str = ""
    route: tuple[Point, ...] = ()
    budget: int = 0


def opening_of(scene: Scene) -> Opening:
    if not (name := role_of(scene).opening):
        return Opening(scene.field)
    field, inputs = opening_mines(scene.pieces), scene.pieces.map_file(name).inputs
    route = tuple(map(field.point, inputs.get("route", ())))
    return Opening(field, inputs.get("side", ""), inputs.get("unit", ""), route, inputs.get("budget", 0))


def game_controls(scene: Scene) -> dict[str, Parameter]:
    """The inputs that the map does not supply, of the rules that this panel asks."""
    return _controls(scene, _LAYING[:1]) | _controls(scene, _ON_A_ROUTE) | _controls(scene, _LAYING)


def minelayers_controls(scene: Scene) -> set[str]:
    """Those that describe the mines or their owners, which another side must not see."""
    laying = _controls(scene, _LAYING)
    groups = {control.group for control in laying.values() if control.group}
    return {
        name for name, control in game_controls(scene).items() if name in laying or control.group in groups
    }


def _controls(scene: Scene, jobs: tuple[str, ...]) -> dict[str, Parameter]:
    roles = filter(None, (role_of(scene), scene.board.move))
    controls: dict[str, Parameter] = {}
    for duty in (duty for role in roles for duty in role.duties() if duty.name in jobs):
        for name, control in scene.binding(duty.rule, duty.facts)[1].controls.items():
            controls.setdefault(name, control)
    return controls
