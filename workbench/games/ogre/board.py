"""Ogre on the map."""

from workbench.battlefield import Symbol
from workbench.board import Blast, Board, Breach, Counter, Fire, MarkerKind, Mines, Move, Tactics, Turn
from workbench.board.roles.sight import AreaSearch, Forewarning, Sight
from workbench.engine import Row, Ruleset, millimetres
from workbench.games.ogre import (
    contact,
    duels,
    gunnery,
    maneuver,
    measuring,
    mine_work,
    minefields,
    record_sheets,
    searching,
    stack_fire,
    tactics,
    traits,
    turns,
)
from workbench.games.ogre.combat import attack
from workbench.games.ogre.terrain import TERRAIN_EFFECTS
from workbench.games.ogre.units import (
    OGRE_SHEETS,
    UNIT_STATS,
    TerrainClass,
    is_infantry,
    is_sapper,
    terrain_class,
)

_SYMBOLS: dict[str, Symbol] = {
    "Command Post": "building",
    "Mobile Howitzer": "gun",
    "Superheavy": "tank",
    TerrainClass.OGRE: "ogre",
    TerrainClass.INFANTRY: "infantry",
    TerrainClass.GEV: "hover",
    TerrainClass.WHEELED: "truck",
    TerrainClass.IMMOBILE: "gun",
}


def counter(rules: Ruleset, kind: Row) -> Counter:
    if is_infantry(kind) and is_sapper(kind):
        return Counter("engineer", millimetres(25))
    return Counter(_SYMBOLS.get(kind.name) or _SYMBOLS.get(terrain_class(kind), "tank"), millimetres(25))


SIGHT = Sight(
    sees=searching.in_plain_view,
    search=searching.sense_hidden_unit,
    area_search=AreaSearch(
        finds=searching.search_hexes,
        takes_part=searching.looks_for_mines,
        sought="any mines",
        question="search for mines",
    ),
    on_the_move=Forewarning(warns=searching.warning_ahead, question="Vulcan warning"),
    opening="openings/detection.json",
    unit_inputs=("squads",),
    headings={searching.search_hexes.name: "Search"},
)

MINES = Mines(
    kinds=(minefields.ROAD_MINE, minefields.OFF_ROAD_MINE),
    other_kind_names={"mine": minefields.OFF_ROAD_MINE},
    piece=minefields.mine_to_lay,
    may_lay=minefields.mine_site,
    cost=minefields.mines_laid,
    crossing=minefields.drive_through_mines,
    breaches=(Breach(tuple(minefields.PLANS), minefields.follow_sappers, minefields.sappers_turns),),
    entered=minefields.mines_after_entry,
    lay=mine_work.turn_laying_mine,
    search=mine_work.turn_searching,
    clear=mine_work.turn_disarming,
    opening="openings/minefields.json",
)

BOARD = Board(
    map="river_line.json",
    units=(UNIT_STATS, OGRE_SHEETS),
    terrain=TERRAIN_EFFECTS,
    traits=traits.Traits,
    counter=counter,
    lines=("road", "rail"),
    hexside_lines=("stream", "ridge"),
    markers=(
        MarkerKind(traits.ENTRENCHMENT, "fieldwork", 0.4, traits.EntrenchmentOptions),
        MarkerKind(traits.REVETMENT, "fieldwork", 0.4, traits.RevetmentOptions),
    ),
    measures=(
        measuring.entrenched,
        measuring.digs,
        measuring.revetment,
        measuring.helpers,
        measuring.ahead,
        measuring.vulcan_distance,
    ),
    may_stand=record_sheets.sheet_legality,
    move=Move(
        step=maneuver.take_step,
        allowance=maneuver.movement_points,
        hazard=maneuver.bad_going,
        moved=maneuver.end_move,
        contact=contact.enter_enemy_hex,
    ),
    fire=Fire(
        attack=gunnery.open_fire,
        weapons=gunnery.ready_weapons,
        parts=gunnery.target_parts,
        fired=gunnery.spend_shot,
        reach=gunnery.longest_range,
    ),
    turn=Turn(
        order=turns.turn_sequence,
        recover=turns.start_turn,
        aftermath=record_sheets.ogre_destruction,
        dig=turns.dig_in,
        may_act=turns.may_work,
        points=turns.victory_points,
        leaves_out=(
            "overruns, since it plays by the ramming rules",
            "spillover on stacked counters",
            "splitting the fire of an infantry counter or a Superheavy",
            "infantry riding on vehicles",
            "cruise missiles",
            "attacks on terrain and fieldworks, and the roads and bridges that mines cut",
            "several counters that pool their dice on one task",
            "Vulcan tasks, ducklings and guides",
        ),
    ),
    blast=Blast(
        template=stack_fire.target_hex,
        scatter=stack_fire.join_attack,
        effect=stack_fire.fire_into_hex,
        firer="firer",
        combines=True,
        set_ups={"River line": "openings/templates.json"},
    ),
    mines=MINES,
    tactics=Tactics(duel=duels.duel, plans=tactics.attack_plans, what_if=(attack, "X")),
    sight=SIGHT,
)
