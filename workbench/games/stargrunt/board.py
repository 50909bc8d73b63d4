"""Stargrunt on the table."""

from dataclasses import dataclass

from workbench.board import Blast, Board, Breach, Counter, Fire, MarkerKind, Mines, Move, Tactics, Turn
from workbench.board.roles.sight import Ambush, Sight
from workbench.engine import Row, Ruleset, inches, millimetres
from workbench.games.stargrunt import (
    fire_missions,
    lookouts,
    measuring,
    minefields,
    movement,
    reactors,
    shots,
    tactics,
    turns,
)
from workbench.games.stargrunt.casualties import TERRAIN, hits_on_squad
from workbench.games.stargrunt.mines import MINE_TYPES
from workbench.games.stargrunt.sealing import AIRTIGHT_TARGET
from workbench.games.stargrunt.traits import SQUAD_TYPES, Traits, is_squad
from workbench.games.stargrunt.vehicles import POINT_TARGETS


def counter(rules: Ruleset, kind: Row) -> Counter:
    """A squad's base is the ground that its figures stand on, in close order. Models are of 25 mm scale."""
    if is_squad(kind):
        return Counter("infantry", inches(3))
    target = rules[AIRTIGHT_TARGET].row(kind.type)
    if not target.vehicle:
        return Counter("building", inches(4), inches(4))
    if target.airtight:
        return Counter("tank", millimetres(55), millimetres(100))
    return Counter("truck", millimetres(40), millimetres(80))


@dataclass(frozen=True)
class Placing:
    hidden: lookouts.Hidden = False


SIGHT = Sight(
    sees=lookouts.in_sight,
    search=lookouts.spot_hidden_unit,
    lines=lookouts.sight_line_reading,
    works_out=(lookouts.clear_line,),
    measures=(measuring.inches_apart,),
    hindrance=measuring.inches_apart.__name__,
    on_the_move=Ambush(
        follows=lookouts.follows_in_column,
        halts=lookouts.column_halts,
        springs=lookouts.ambush_on_route,
        question="ambushed column",
    ),
    opening="openings/detection.json",
    unit_inputs=("quality", "sensors", "in_position", "counter", "leadership"),
    placing=Placing,
    headings={lookouts.spot_hidden_unit.name: "Spotting"},
)

MINES = Mines(
    kinds=(MINE_TYPES,),
    reach=minefields.counter_reach,
    piece=minefields.counter_to_lay,
    cost=minefields.counters_laid,
    currency=("counter", "counters"),
    crossing=minefields.pass_counters,
    breaches=(
        Breach(
            ("shell, then cross",),
            minefields.pass_shelled_counters,
            minefields.missions_on_counters,
            "mission",
        ),
        Breach(("follow engineers",), minefields.follow_engineers, minefields.engineers_attempts, "attempt"),
    ),
    entered=minefields.counter_after_entry,
    clear=minefields.turn_clearing_counter,
    opening="openings/minefields.json",
)

BOARD = Board(
    map="outpost_road.json",
    units=(SQUAD_TYPES, POINT_TARGETS),
    terrain=TERRAIN,
    traits=Traits,
    counter=counter,
    kind_of_symbol={"infantry": "squad", "engineer": "squad"},
    other_terrain_names={
        "forest": "woods",
        "rough": "rocks",
        "rubble": "rocks",
        "town": "building",
        "open": "clear",
    },
    lines=("road", "blast wall", "stream"),
    markers=(MarkerKind("smoke", "smoke", 3), MarkerKind("wreck", "wreck", 2)),
    move=Move(step=movement.terrain_cost, allowance=movement.move_allowance, moved=movement.after_moving),
    sight=SIGHT,
    blast=Blast(
        template=fire_missions.burst_template,
        scatter=fire_missions.fall_of_round,
        effect=fire_missions.burst_on_unit,
        set_ups={"Outpost road": "openings/templates.json"},
        uses=lambda control, chosen, rules: control != "atmosphere" or chosen["warhead"] == "fuel_air",
    ),
    mines=MINES,
    fire=Fire(attack=shots.fire_at_unit, fired=reactors.after_firing, reacts=reactors.fires_in_reaction),
    turn=Turn(
        order=turns.order_of_play,
        recover=turns.activation,
        aftermath=turns.nerve_after_attack,
        dig=turns.go_in_position,
        may_act=turns.may_act,
        leaves_out=(
            "the firer's choice of a spot on a move (a unit is fired on where each move action ends)",
            "the action that a failed test to move would take from a unit's fire",
            "requests for artillery, and their delay (every call is answered at once)",
            "opportunity fire at actions other than moves",
            "the choice of which unit to activate, passing, transfers and rallies",
            "treating casualties, and recovering their gear (the wounded are carried, and gunners fall last)",
            "what shells do to mine counters",
            "close assault, panic, missiles, snipers and transport",
        ),
    ),
    tactics=Tactics(
        duel=tactics.duel, plans=tactics.attack_plans, what_if=(hits_on_squad, {"killed": "at least 1"})
    ),
)
