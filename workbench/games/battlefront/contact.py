"""Close combat between two units on the table."""

from typing import Annotated, NamedTuple

from workbench.board import UNHARMED, Clash, Effect, Severity
from workbench.engine import Input, Play, named_row, rule
from workbench.games.battlefront.assaults import SECTION, Combatant, assault, zero_rating_assault
from workbench.games.battlefront.buildings import Building, Level, Sector, building_close_combat
from workbench.games.battlefront.combat import CloseCombatRating, CloseCombatResult, FireResult
from workbench.games.battlefront.cover import Cover, cover_close_combat
from workbench.games.battlefront.forts import Fort, Stormer, fort_in_close_combat
from workbench.games.battlefront.going import Ground, Names, passage
from workbench.games.battlefront.ladder import Concealment
from workbench.games.battlefront.night import NightTrained
from workbench.games.battlefront.positions import Position, Works
from workbench.games.battlefront.results import Condition, fire_effect
from workbench.games.battlefront.shelter import Lines, Obstacles, Shelter, shelter_at
from workbench.games.battlefront.shots import Aspect, from_the_flank
from workbench.games.battlefront.terrain import Density
from workbench.games.battlefront.traits import Fitted, UnitType
from workbench.games.battlefront.units import Discipline, Grade, State, UnitKind
from workbench.games.battlefront.visibility import Light, Visibility

_ATTACKER_LOSES = (CloseCombatResult.ATTACKER_KNOCKED_OUT, CloseCombatResult.ATTACKER_FALLS_BACK)
_FALLS_BACK = (CloseCombatResult.ATTACKER_FALLS_BACK, CloseCombatResult.DEFENDER_FALLS_BACK)


class Party(NamedTuple):
    kind: UnitType = named_row("infantry")
    close_combat: CloseCombatRating = 3
    state: Condition = State.GOOD_ORDER
    discipline: Grade = Discipline.EXPERIENCED
    night_trained: NightTrained = False
    ground: Ground = named_row("open")
    position: Works = Position.NONE
    level: Level = 0
    lines: Lines = ()
    markers: Annotated[Names, Input("Markers over it")] = ()
    obstacles: Obstacles = ()
    bogged: Annotated[bool, Input("Bogged down")] = False
    prone_to_burn: Annotated[int, Input("Prone to burn", 0, 2)] = 0
    in_fort: Annotated[bool, Input("In a fort")] = False
    fort: Fort = named_row("small concrete bunker")
    equipment: Fitted = "none"


def _shelter(play: Play, unit: Party) -> Shelter:
    return play.run(
        shelter_at, unit.kind, unit.ground, unit.position, unit.lines, unit.markers, unit.obstacles
    )


def _combatant(play: Play, unit: Party) -> Combatant:
    shelter = _shelter(play, unit)
    screened = shelter.in_street or shelter.concealment is not Concealment.OPEN
    return Combatant(
        unit.kind.kind,
        unit.close_combat,
        discipline=unit.discipline,
        night_trained=unit.night_trained,
        concealed=screened or unit.ground.concealment != Density.OPEN,
        bogged=unit.bogged,
        bog_behind=play.run(passage, unit.kind, unit.ground).bog_check,
    )


@rule(
    source=f"Close Combat; 10. Improved Position Clarifications; 24. Fortifications; {SECTION}",
    topic="combat",
    example={"unit": {}, "target": {"position": "dug_in"}},
    notes=["A loser that would fall back is disordered where it stands."],
)
def assault_unit(
    play: Play, unit: Party, target: Party, aspect_step: Aspect = 0, visibility: Light = Visibility.DAY
) -> Clash:
    """One unit assaults another, with cover, concealment, darkness and any fort worked out."""
    attacker, defender = _combatant(play, unit), _combatant(play, target)
    concealed = attacker.concealed, defender.concealed
    play.require(play.run(zero_rating_assault, attacker.rating, defender.kind, target.state, *concealed))
    if target.ground.cover is Cover.BUILDING:
        home = (Building(top_level=target.level),), Sector(1, target.level)
        play.require(play.run(building_close_combat, *home, unit=attacker.kind))
    if target.in_fort:
        stormer = (
            Stormer.ENGINEERS if unit.kind.engineers and attacker.kind is UnitKind.TROOPS else Stormer.OTHER
        )
        defender = defender._replace(rating=play.run(fort_in_close_combat, target.fort, stormer))
    else:
        outflanked = play.run(from_the_flank, aspect_step)
        shelter = _shelter(play, target)
        cover = play.run(cover_close_combat, shelter.position, shelter.cover, outflanked, visibility)
        defender = defender._replace(modifier=cover)
    fate = play.run(assault, attacker, defender, visibility)
    loser = unit if fate.result in _ATTACKER_LOSES else target
    if fate.surrenders:
        effect = Effect(Severity.LOST, "surrenders")
    else:
        result = FireResult.DISORDERED if fate.result in _FALLS_BACK else FireResult.KNOCKED_OUT
        effect = play.run(
            fire_effect,
            result,
            loser.kind,
            loser.state,
            "close_combat",
            unit_equipment=loser.equipment,
            unit_prone_to_burn=loser.prone_to_burn,
        )
    return Clash(effect, UNHARMED) if fate.result in _ATTACKER_LOSES else Clash(UNHARMED, effect)
