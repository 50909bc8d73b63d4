"""Gear Krieg on the map."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

from workbench.board import (
    AimAid,
    Blast,
    Board,
    Breach,
    Counter,
    Fire,
    MarkerKind,
    Mines,
    Move,
    OnlyFor,
    Sight,
    Tactics,
    Turn,
)
from workbench.engine import Input, Row, Ruleset, millimetres
from workbench.games.gear_krieg import (
    activation,
    detection,
    hidden,
    movement,
    shooting,
    sight_lines,
    sighting,
    steps,
    tactics,
    volleys,
)
from workbench.games.gear_krieg.artillery import shelling
from workbench.games.gear_krieg.artillery.payloads import SHELL_PAYLOADS, Agent
from workbench.games.gear_krieg.attacks import attack_vehicle
from workbench.games.gear_krieg.mines import belts, fields, laying, work
from workbench.games.gear_krieg.terrain import TERRAIN_COSTS
from workbench.games.gear_krieg.traits import (
    FIELD_WORKS,
    UNIT_TABLES,
    Traits,
    has_legs,
    is_gun,
    is_squad,
    is_vehicle,
)


def counter(rules: Ruleset, kind: Row) -> Counter:
    if is_squad(kind):
        return Counter("engineer" if kind.engineers else "infantry", millimetres(30))
    if is_gun(kind):
        return Counter("gun", millimetres(25))
    if "aircraft" in kind.name:
        return Counter("aircraft", millimetres(35))
    if has_legs(kind):
        return Counter("walker", millimetres(25))
    if any(word in kind.name for word in ("car", "tractor", "truck", "jeep", "251")):
        return Counter("truck", millimetres(15), millimetres(25))
    return Counter("tank", millimetres(20), millimetres(35))


@dataclass(frozen=True)
class Placing:
    facing: Annotated[
        float,
        Input("Facing", 0, 360, step=5, unit="°", group="More"),
        OnlyFor(lambda kind: not is_squad(kind)),
    ] = 0


SIGHT = Sight(
    sees=hidden.detect_unit,
    lines=sight_lines.sight_line_reading,
    of_stretch=(sight_lines.counted_depth,),
    works_out=(
        sight_lines.scale_in_play,
        sight_lines.terrain_obscurement,
        sight_lines.smoke_obscurement,
        sight_lines.wall_obscurement,
        sight_lines.line_obscurement,
        sighting.sighting_arc,
        shooting.arc_of_attack,
        hidden.detect_unit,
    ),
    hindrance=sight_lines.line_obscurement.name,
    opening="openings/detection.json",
    unit_inputs=(
        *("moved", "camouflaged", "hull_down", "troopers", "walking", "stealth", "binoculars", "rof_used"),
        *("improved_rear_defense", "sensors", "sensor_rating", "sensor_range"),
    ),
    placing=Placing,
    headings={detection.sensor_detection.name: "Sensors"},
)


def _matters_to_salvo(control: str, chosen: Mapping[str, object], rules: Ruleset) -> bool:
    agent = rules[SHELL_PAYLOADS].row(chosen["payload"]).effect
    if control in ("protection", "persistent"):
        return agent in (Agent.GAS, Agent.GERMS) or bool(control == "persistent" and chosen[control])
    return control != "systems" or agent == Agent.BLAST


MINES = Mines(
    kinds=(laying.MINEFIELD_TYPES,),
    options=fields.MineOptions,
    piece=fields.mines_to_lay,
    may_lay=fields.may_lay_mines,
    cost=fields.mines_bought,
    obstacles=(belts.WIRE,),
    obstacle_cost=fields.wire_bought,
    currency=("TV", "TV"),
    crossing=belts.cross_mine_belt,
    breaches=(
        Breach(("clear a lane",), belts.clear_mine_lane, belts.mine_lane_turns),
        Breach(("shell, then cross",), belts.cross_shelled_belt),
    ),
    only_for_units={"moved": is_vehicle, "sweeper_rating": is_vehicle},
    entered=work.mines_after_entry,
    lay=work.turn_laying_mines,
    search=work.turn_searching,
    clear=work.turn_clearing_mines,
    opening="openings/minefields.json",
)

BOARD = Board(
    map="crossroads.json",
    units=UNIT_TABLES,
    terrain=TERRAIN_COSTS,
    traits=Traits,
    counter=counter,
    kind_of_symbol={"infantry": "infantry", "engineer": "engineers"},
    other_terrain_names={"rubble": "rough", "dust": "sand", "forest": "woods", "town": "urban"},
    is_area=lambda terrain: not terrain.surcharge,
    heights={"jungle": 1.0, "wall": 1.0, "dense wall": 1.0},
    lines=("road", "stream", "wall", "dense wall"),
    markers=(
        *FIELD_WORKS,
        MarkerKind("smoke", "smoke", 2),
        MarkerKind("illumination", "light", 2),
    ),
    may_stand=activation.unit_check,
    move=Move(
        step=steps.step_cost,
        allowance=movement.movement_points,
        hazard=steps.step_hazard,
        moved=movement.record_move,
    ),
    sight=SIGHT,
    fire=Fire(
        attack=shooting.unit_attack,
        weapons=volleys.unit_weapons,
        fired=activation.record_shot,
        reach=shooting.longest_range,
    ),
    turn=Turn(
        order=activation.order_of_play,
        recover=activation.start_of_activation,
        may_act=activation.unit_may_act,
        points=activation.unit_value,
        leaves_out=activation.LEFT_OUT,
    ),
    blast=Blast(
        template=shelling.salvo_template,
        scatter=shelling.fall_of_salvo,
        effect=shelling.salvo_on_unit,
        set_ups={
            "Skirmish": "openings/templates_skirmish.json",
            "Tactical": "openings/templates_tactical.json",
        },
        opens_with={"systems": False},
        uses=_matters_to_salvo,
        ladder=AimAid("ranging_shots", "ranging shot"),
    ),
    mines=MINES,
    tactics=Tactics(
        duel=tactics.duel,
        plans="each attack is rolled and read against Armor by itself.",
        what_if=(attack_vehicle, {"damage": "at least light"}),
    ),
)
