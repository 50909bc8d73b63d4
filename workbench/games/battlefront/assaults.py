"""Close combat between two units, with the amendments to it and to overruns."""

from enum import StrEnum, auto
from typing import Annotated, NamedTuple

from workbench.engine import Input, Play, Verdict, allowed, refused, rule, setting
from workbench.engine.wording import describe
from workbench.games.battlefront.combat import CloseCombatRating, CloseCombatResult, close_combat
from workbench.games.battlefront.movement import bog_down
from workbench.games.battlefront.night import NightTrained, night_discipline
from workbench.games.battlefront.units import Discipline, Grade, Kind, Modifier, State, UnitKind
from workbench.games.battlefront.visibility import Light, Visibility, effect

SECTION = "26. Miscellaneous Additional Rules"

GRENADES = setting(
    "open_top_grenades",
    1,
    "What grenades add against overrunning open-topped armour.",
    source=SECTION,
    high=10,
)
BOGGED_AT_NIGHT = setting(
    "bogged_at_night",
    ["as_at_night", "as_by_day"],
    "Whether a bogged vehicle takes night's modifier against concealed troops, or always the day's.",
    source=SECTION,
)
ZERO_RATING_CONCEALMENT = setting(
    "zero_rating_concealment",
    ["vehicle_facing_concealed", "any_concealed_target"],
    "Whom concealment puts at a disadvantage: a vehicle facing concealed troops, or any concealed target.",
    source=SECTION,
)


class VehicleFate(StrEnum):
    """A vehicle that surrenders counts as knocked out."""

    KNOCKED_OUT = auto()
    SURRENDERS = auto()
    FALLS_BACK = auto()
    TROOPS_FALL_BACK = auto()
    TROOPS_KNOCKED_OUT = auto()


class Combatant(NamedTuple):
    kind: Kind = UnitKind.TROOPS
    rating: CloseCombatRating = 3
    modifier: Modifier = 0
    discipline: Grade = Discipline.EXPERIENCED
    night_trained: NightTrained = False
    concealed: Annotated[bool, Input("In concealment")] = False
    bogged: Annotated[bool, Input("Bogged down")] = False
    bog_behind: Annotated[bool, Input("Its first inch of retreat needs a bog check")] = False


class Fate(NamedTuple):
    """A loser that surrenders counts as knocked out."""

    result: CloseCombatResult
    surrenders: bool = False

    def __str__(self) -> str:
        return describe(self.result).replace("falls back", "surrenders" if self.surrenders else "falls back")


@rule(
    source=f"{SECTION}; 5 and 7. Night Rules",
    example={"attacker": {"kind": "tracked", "rating": 4}, "defender": {"concealed": True}},
    notes=["The modifier against concealed troops counts once."],
    topic="combat",
)
def assault(play: Play, attacker: Combatant, defender: Combatant, visibility: Light = Visibility.DAY) -> Fate:
    """In close combat a vehicle takes {visibility_effects[day][vehicle_against_concealed]:+} against troops
    in concealment, or {visibility_effects[night_good][vehicle_against_concealed]:+} on a clear night and
    {visibility_effects[night_poor][vehicle_against_concealed]:+} on a poor one. A bogged vehicle takes that
    against any troops, {bogged_at_night: by night as well as by day | but always as by day}. A loser
    surrenders if it is bogged down, or bogs down in the first inch of falling back.
    """

    def modifier(side: str, unit: Combatant, foe: Combatant) -> int:
        blind = unit.kind.is_vehicle and foe.kind is UnitKind.TROOPS and (unit.bogged or foe.concealed)
        as_by_day = (
            blind
            and not foe.concealed
            and visibility.is_night
            and play.setting(BOGGED_AT_NIGHT) == "as_by_day"
        )
        hampered = (
            effect(play, "vehicle_against_concealed", Visibility.DAY if as_by_day else visibility)
            if blind
            else 0
        )
        return play.add(
            f"{side}'s modifiers", {"Bogged or facing concealed troops": hampered, "Other": unit.modifier}
        )

    def grade(unit: Combatant) -> Discipline:
        return play.run(night_discipline, visibility, unit.discipline, unit.night_trained)

    result = play.run(
        close_combat,
        attacker.rating,
        defender.rating,
        modifier("Attacker", attacker, defender),
        modifier("Defender", defender, attacker),
        grade(attacker),
        grade(defender),
    )
    falling_back = {
        CloseCombatResult.ATTACKER_FALLS_BACK: attacker,
        CloseCombatResult.DEFENDER_FALLS_BACK: defender,
    }
    if (loser := falling_back.get(result)) is None:
        return Fate(result)
    return Fate(result, loser.bogged or (loser.bog_behind and play.run(bog_down, 0, visibility)))


@rule(source=SECTION, example={"firer": "troops"}, topic="combat")
def overrun_open_top(
    play: Play,
    firer: Annotated[Kind, Input("Unit being overrun")],
    anti_tank_weapon: Annotated[bool, Input("It has a PIAT, bazooka or the like")] = False,
    open_topped: Annotated[bool, Input("The armoured vehicle is open-topped")] = True,
) -> int:
    """Troops with no anti-tank weapon fire at {open_top_grenades:+} on open-topped armour that overruns them,
    for their grenades.
    """
    return play.setting(GRENADES) if firer is UnitKind.TROOPS and open_topped and not anti_tank_weapon else 0


@rule(
    source=SECTION,
    example={"troops": 3, "vehicle": 4},
    notes=["The modifier against concealed troops counts once."],
    topic="combat",
)
def bogged_close_combat(
    play: Play,
    troops: Annotated[CloseCombatRating, Input("Attacking troops' rating")],
    vehicle: Annotated[CloseCombatRating, Input("Vehicle's rating")],
    bogged: Annotated[bool, Input("The vehicle is bogged down")] = True,
    concealed: Annotated[bool, Input("The troops are in concealment")] = False,
    bog_behind: Annotated[bool, Input("Its first inch of retreat needs a bog check")] = False,
    visibility: Light = Visibility.DAY,
    troops_modifier: Annotated[Modifier, Input("Troops' other modifiers", group="More...")] = 0,
    vehicle_modifier: Annotated[Modifier, Input("Vehicle's other modifiers", group="More...")] = 0,
    troops_discipline: Annotated[
        Grade, Input("Troops' discipline", group="More...")
    ] = Discipline.EXPERIENCED,
    crew_discipline: Annotated[Grade, Input("Crew's discipline", group="More...")] = Discipline.EXPERIENCED,
    troops_night_trained: Annotated[NightTrained, Input("Troops trained for night", group="More...")] = False,
    crew_night_trained: Annotated[NightTrained, Input("Crew trained for night", group="More...")] = False,
) -> VehicleFate:
    """A bogged vehicle fights as if the troops were concealed, at
    {visibility_effects[day][vehicle_against_concealed]:+} by day, and surrenders if it must fall back. So
    does one that bogs down in the first inch of falling back.
    """
    attacker = Combatant(
        UnitKind.TROOPS, troops, troops_modifier, troops_discipline, troops_night_trained, concealed
    )
    defender = Combatant(UnitKind.TRACKED, vehicle, vehicle_modifier, crew_discipline, crew_night_trained)
    fate = play.run(assault, attacker, defender._replace(bogged=bogged, bog_behind=bog_behind), visibility)
    if fate.surrenders:
        return VehicleFate.SURRENDERS
    return {
        CloseCombatResult.DEFENDER_KNOCKED_OUT: VehicleFate.KNOCKED_OUT,
        CloseCombatResult.DEFENDER_FALLS_BACK: VehicleFate.FALLS_BACK,
        CloseCombatResult.ATTACKER_FALLS_BACK: VehicleFate.TROOPS_FALL_BACK,
        CloseCombatResult.ATTACKER_KNOCKED_OUT: VehicleFate.TROOPS_KNOCKED_OUT,
    }[fate.result]


@rule(source=SECTION, example={"rating": 0, "target": "tracked", "state": "suppressed"}, topic="combat")
def zero_rating_assault(
    play: Play,
    rating: Annotated[CloseCombatRating, Input("Rating against this target")],
    target: Annotated[Kind, Input("Target")],
    state: Annotated[State, Input("Target's state")] = State.GOOD_ORDER,
    attacker_concealed: Annotated[bool, Input("The attacker is in concealment")] = False,
    target_concealed: Annotated[bool, Input("The target is in concealment")] = False,
) -> Verdict:
    """A unit with a close combat rating of 0 may attack only a target that is suppressed or disordered, or
    {zero_rating_concealment: a vehicle, from concealment | in concealment}.
    """
    if rating > 0:
        return allowed("its rating is above 0.")
    if state is not State.GOOD_ORDER:
        return allowed(f"the target is {state}.")
    if play.setting(ZERO_RATING_CONCEALMENT) == "any_concealed_target":
        if target_concealed:
            return allowed("the target is in concealment.")
    elif target.is_vehicle and attacker_concealed:
        return allowed("the target is a vehicle facing concealed attackers.")
    return refused("with a rating of 0, it needs a target that is at a disadvantage.")
