"""Battlefront on the table."""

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
from workbench.games.battlefront import (
    area_fire,
    contact,
    going,
    lookouts,
    measuring,
    results,
    shots,
    tactics,
    turns,
)
from workbench.games.battlefront.buildings import Level
from workbench.games.battlefront.combat import fire_combat
from workbench.games.battlefront.mines import belts, sections, work
from workbench.games.battlefront.terrain import TERRAIN_CHART
from workbench.games.battlefront.traits import UNIT_TYPES, Traits
from workbench.games.battlefront.units import BASE_SIZES, UnitKind

_SYMBOLS: dict[UnitKind, Symbol] = {
    UnitKind.TROOPS: "infantry",
    UnitKind.GUN: "gun",
    UnitKind.TRACKED: "tank",
}


def counter(rules: Ruleset, kind: Row) -> Counter:
    base = rules[BASE_SIZES].row(kind.base) if kind.base else kind
    symbol = "engineer" if kind.engineers else _SYMBOLS.get(kind.kind, "truck")
    return Counter(symbol, millimetres(base.width), millimetres(base.depth))


@dataclass(frozen=True)
class Placing:
    level: Annotated[
        Level, Input("Building level", usual=(0, 3)), OnlyFor(lambda unit: unit.kind == UnitKind.TROOPS)
    ] = 0


SIGHT = Sight(
    sees=lookouts.spot_unit,
    lines=lookouts.sight_line_reading,
    footing=lookouts.level_held,
    works_out=(
        lookouts.concealment_between,
        lookouts.dense_between,
        lookouts.screen_between,
        lookouts.sectors_in_view,
        lookouts.spot_unit,
    ),
    measures=(
        measuring.tape,
        measuring.roof_between,
        measuring.across_street,
        measuring.same_building,
        measuring.next_door,
    ),
    hindrance=measuring.tape.__name__,
    opening="openings/detection.json",
    unit_inputs=("action", "lit", "fired", "second_action", "position"),
    placing=Placing,
    headings={lookouts.spot_unit.name: "Spotting"},
)

_USED_BY = {
    "gun": ("grazing_fire",),
    "strength": ("grazing_fire",),
    "visibility": ("grazing_fire", "shelling"),
    "template": ("shelling", "indirect_flare"),
    "factor": ("shelling",),
}
MINES = Mines(
    kinds=sections.KINDS,
    options=sections.SectionOptions,
    in_pieces=True,
    piece=sections.section_to_lay,
    only_for_kinds={
        "density": sections.is_mined,
        "surface_laid": sections.is_mined,
        "anti_tank_density": lambda kind: kind == "mixed",
    },
    may_lay=sections.section_site,
    cost=sections.sections_laid,
    currency=("section", "sections"),
    seen_within=sections.section_spotting_limit,
    seen=sections.section_as_seen,
    crossing=belts.cross_belt,
    breaches=(Breach((), belts.follow_breach, belts.breach_turns, named_by=belts.breach_choices),),
    entered=work.sections_after_entry,
    lay=work.turn_laying_section,
    clear=work.turn_breaching,
    opening="openings/minefields.json",
)

BOARD = Board(
    map="bocage_village.json",
    units=UNIT_TYPES,
    terrain=TERRAIN_CHART,
    traits=Traits,
    counter=counter,
    kind_of_symbol={
        "infantry": "infantry",
        "engineer": "engineers",
        "gun": "medium_gun",
        "tank": "tank",
        "truck": "truck",
    },
    other_terrain_names={
        "clear": "open",
        "woods": "thick_woods",
        "forest": "thick_woods",
        "town": "stone_building",
        "building": "stone_building",
        "rough": "rocky_ground",
        "swamp": "marsh",
        "river": "stream",
    },
    is_area=lambda terrain: not terrain.linear,
    lines=("road", "stream", "hedge", "bocage", "wall"),
    measures=(
        measuring.structure,
        measuring.commander_distance,
        measuring.obstacles,
    ),
    markers=(
        MarkerKind("smoke", "smoke", 1.25),
        MarkerKind("thinning smoke", "smoke", 1.25),
        MarkerKind("flare", "light", 1.5),
        MarkerKind("fire", "fire", 0.75),
        MarkerKind("wreck", "wreck", 0.75),
        MarkerKind("smoking wreck", "wreck", 0.75),
        MarkerKind("burning wreck", "fire", 0.75),
        MarkerKind(going.RUBBLE_STRIP, "obstacle", 0.75),
        MarkerKind(going.GAP, "fieldwork", 0.75),
    ),
    move=Move(
        step=going.terrain_cost,
        allowance=going.move_allowance,
        hazard=going.terrain_hazard,
        moved=going.after_moving,
        contact=contact.assault_unit,
    ),
    sight=SIGHT,
    blast=Blast(
        template=area_fire.area_template,
        scatter=area_fire.place_area_fire,
        effect=area_fire.area_fire_on_unit,
        firer="gun",
        may_fire=area_fire.can_graze,
        set_ups={"Bocage village": "openings/templates.json"},
        uses=lambda control, chosen, rules: chosen["attack"] in _USED_BY.get(control, [*area_fire.AreaFire]),
    ),
    mines=MINES,
    fire=Fire(attack=shots.fire_at_unit, fired=shots.after_firing, reacts=shots.opportunity_fire),
    turn=Turn(
        order=turns.order_of_play,
        recover=turns.recovery,
        outcome=results.fire_effect,
        dig=turns.dig,
        may_act=turns.may_work,
        leaves_out=(
            "manoeuvre elements and their losses (each unit rolls alone)",
            "falling back (a loser in close combat is disordered, and a unit that panics stays put)",
            "defensive fire at units that did not move, and fire at suspected targets",
            "opportunity fire at engineers at work, and the penalty for rushing into mines",
            "sneaking, overruns, transport, grazing fire and air strikes",
            "what shells do to mines and wire",
            "buildings that burn or fall, fires that spread, and attacks on a fort itself",
        ),
    ),
    tactics=Tactics(
        duel=tactics.duel, plans="each unit makes its own fire roll.", what_if=(fire_combat, "knocked_out")
    ),
)
