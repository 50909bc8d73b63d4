"""Epic Ogre on the table."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated

from workbench.battlefield import Symbol
from workbench.board import (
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
from workbench.games.epic_ogre import (
    bombardment,
    gunnery,
    lookouts,
    maneuver,
    measuring,
    obstacles,
    tactics,
    traits,
    turns,
    unblocking,
)
from workbench.games.epic_ogre.buildings import Level
from workbench.games.epic_ogre.combat import shoot
from workbench.games.epic_ogre.terrain import TERRAIN_EFFECTS, Terrain
from workbench.games.epic_ogre.units import UNIT_STATS, WEAPON_STATS, Type, is_infantry

_SYMBOLS: dict[Type, Symbol] = {
    Type.INFANTRY: "infantry",
    Type.VEHICLE: "tank",
    Type.WALKER: "walker",
    Type.SKIMMER: "hover",
    Type.GEV: "hover",
    Type.FLYER: "aircraft",
    Type.TITAN: "walker",
    Type.OGRE: "ogre",
}


def counter(rules: Ruleset, kind: Row) -> Counter:
    symbol = "engineer" if kind.engineer else _SYMBOLS[kind.type]
    return Counter(symbol, millimetres(kind.base_width), millimetres(kind.base_depth))


@dataclass(frozen=True)
class Placing:
    level: Annotated[Level, Input("Level in the building"), OnlyFor(is_infantry)] = Level.GROUND


SIGHT = Sight(
    sees=lookouts.in_sight,
    lines=lookouts.sight_line_reading,
    footing=lookouts.level_held,
    cover=lookouts.cover_on_line,
    of_stretch=(lookouts.woods_depth,),
    works_out=(lookouts.clear_line,),
    measures=(measuring.building_between,),
    opening="openings/detection.json",
    unit_inputs=("state",),
    placing=Placing,
    headings={lookouts.cover_on_line.name: "Cover"},
)


def _matters_to_template(control: str, chosen: Mapping[str, object], rules: Ruleset) -> bool:
    if control == "observer" and not chosen["indirect"]:
        return False
    is_barrage = not rules[WEAPON_STATS].row(chosen["weapon"]).cells["template"]
    return is_barrage or control not in ("guns", "indirect", "observer")


MINES = Mines(
    kinds=(obstacles.MINEFIELD, obstacles.CRATER, obstacles.RUBBLE),
    in_pieces=True,
    sites=measuring.obstacle_sites,
    piece=obstacles.obstacle_to_lay,
    only_for_kinds=dict.fromkeys(("width", "known"), lambda kind: kind == obstacles.MINEFIELD),
    may_lay=obstacles.obstacle_site,
    cost=obstacles.obstacles_laid,
    currency=("field", "fields"),
    crossing=obstacles.pass_obstacles,
    breaches=(
        Breach(
            (), unblocking.clear_and_pass, unblocking.clearing_turns, named_by=unblocking.clearing_choices
        ),
    ),
    entered=obstacles.obstacles_after_entry,
    clear=unblocking.turn_clearing_road,
    opening="openings/minefields.json",
)

BOARD = Board(
    map="bridge_town.json",
    units=UNIT_STATS,
    terrain=TERRAIN_EFFECTS,
    traits=traits.Traits,
    counter=counter,
    other_terrain_names={
        "clear": Terrain.OPEN,
        "forest": Terrain.WOODS,
        "swamp": Terrain.MARSH,
        "rough": Terrain.RUBBLE,
        "ruins": Terrain.RUBBLE,
        "town": Terrain.BUILDING,
    },
    lines=("road", "highway", "bridge"),
    markers=(MarkerKind(traits.HULK, "wreck", 1.5, traits.HulkOptions),),
    measures=(measuring.hulks_between, measuring.roadway, measuring.quarter),
    may_stand=traits.may_be_on_table,
    move=Move(step=maneuver.take_step, allowance=maneuver.move_this_turn, contact=maneuver.charge_home),
    sight=SIGHT,
    blast=Blast(
        template=bombardment.weapon_template,
        scatter=bombardment.fall_of_template,
        effect=bombardment.template_on_unit,
        firer="firer",
        may_fire=bombardment.may_bombard,
        own_salvos=bombardment.ready_templates,
        set_ups={"Bridge town": "openings/templates.json"},
        offers={"weapon": lambda weapon: weapon.template or weapon.barrage_points},
        uses=_matters_to_template,
    ),
    mines=MINES,
    fire=Fire(attack=gunnery.open_fire, weapons=gunnery.ready_weapons),
    turn=Turn(
        order=turns.turn_sequence,
        recover=turns.end_phase,
        aftermath=traits.location_damage,
        may_act=bombardment.may_bombard,
        leaves_out=(
            "the hit templates of Ogres and Titans, which we lack: no fire can destroy one, "
            "unless a house rule says how many location hits do",
            "changes of orders, initiative, morale, coherency and close assault",
            "what a tacnuke does to the target's neighbors, unless its firer has orders to shell",
            "craters and damage to roads",
            "the rubble of a collapsed building: it stays on the map, gives cover, and can fall again",
            "pooled barrages, snap fire, and the modifier to hit a unit that used the road bonus",
            "riders who dismount, jump clear of a wreck, or are hit by mines or rams",
        ),
    ),
    tactics=Tactics(duel=tactics.duel, plans=tactics.attack_plans, what_if=(shoot, "destroyed")),
)
