"""One salvo, rolled through the blast role's rules, as a playtest fires it."""

import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from workbench.battlefield import Marker, Point, bearing
from workbench.board.missions import Aim, Mission, Scatter
from workbench.board.questions import Draw
from workbench.board.roles.blast import Aiming, Landing, NoAttackError
from workbench.board.scene import Scene
from workbench.engine.errors import IllegalError


class Salvo(NamedTuple):
    """Where it came down, what the rule for its effect gave for each unit under it, and what it left."""

    spot: Point
    outcomes: Mapping[str, object]
    markers: tuple[Marker, ...]


def fire_salvo(scene: Scene, side: str, at: Point, draw: Draw) -> Salvo:
    """Fire the weapon that the scene's controls choose. It raises `IllegalError` if it cannot fire.

    A template that needs a target takes the enemy nearest to `at`, and one that pivots is swung towards it.
    """
    enemies = [unit for unit in scene.units if unit.side != side]
    target = min(enemies, key=lambda unit: math.dist(unit._at, at)).name if enemies else ""
    try:
        mission = Mission(scene, side, Aim(at, target=target)).settled()
        if mission.pattern.aiming is Aiming.PIVOTS:
            mission = mission.aimed(Aim(at, bearing(mission.aim.at, at) % 360)).settled()
        question = mission.scatter_question
        landing = draw(question) if question else Landing()
        spots = mission.spots(Scatter([landing], scene.field.scale), np.array([mission.aim.at]))
    except NoAttackError as error:
        raise IllegalError(str(error)) from None
    outcomes = {}
    for _, column, zone in zip(*mission.hits(spots, mission.aim.facing), strict=True):
        unit = scene.units[column]
        outcomes[unit.name] = draw(mission.effect_question(unit, mission.zones[zone].name, landing.roll))
    x, y = spots[0].tolist()
    return Salvo((x, y), outcomes, mission.markers_at((x, y)))
