"""An attack into a stacked hex on the map: who joins in, and what becomes of each counter there."""

from fractions import Fraction
from typing import Annotated, NamedTuple

from workbench.board import UNHARMED, Aiming, Effect, Landing, Pattern, Zone
from workbench.engine import BASE_GAME, Input, Play, Row, named_row, rule
from workbench.engine.wording import counted, number
from workbench.games.ogre.combat import Result, odds_column
from workbench.games.ogre.defense import target_defense
from workbench.games.ogre.fire import attack_strength, can_harm, may_combine, may_fire
from workbench.games.ogre.gunnery import Shot, attackers_in, open_fire, ready_weapons
from workbench.games.ogre.positions import Placed, shelter_of
from workbench.games.ogre.record_sheets import MISSILE, RACK, Arsenal, suffered, weapons_left
from workbench.games.ogre.spillover import Stacked, fire_on_stacked
from workbench.games.ogre.terrain import footing
from workbench.games.ogre.units import OGRE_WEAPONS, is_ogre

Part = Annotated[Row, Input("On an Ogre, hit its", table=OGRE_WEAPONS, group="More")]
_MAIN_BATTERY = named_row("Main Battery")


class Gunner(NamedTuple):
    """A counter that might fire."""

    firer: Annotated[Placed, Input("Counter")]
    distance: Annotated[int, Input("Hexes to the target", 0, usual=(1, 8))] = 1
    firer_name: Annotated[str, Input("Name")] = ""


class Volley(NamedTuple):
    shots: Annotated[tuple[Shot, ...], Input("Shots", 1, 999)]
    firers: Annotated[int, Input("Units that fire", 1, 999, usual=(1, 4))] = 1

    def __str__(self) -> str:
        return ", ".join(map(str, self.shots))


@rule(source="7.12", provenance=BASE_GAME, topic="combat")
def target_hex(play: Play) -> Pattern:
    """An attack is aimed at one counter, and spills over on the rest of its hex and no farther."""
    return Pattern((Zone("target hex"),), Aiming.ON_TARGET, covers="cell")


def _aimed_at(play: Play, target: Placed, part: Row) -> Stacked:
    entrenched, in_revetment = shelter_of(play, target)
    if is_ogre(target.kind):
        return Stacked(part, revetment=in_revetment)
    return Stacked(target.kind, target.squads, entrenched, revetment=in_revetment, disabled=target.disabled)


def _shots_of(play: Play, gunner: Gunner, arsenal: Arsenal, missiles: bool) -> list[Shot]:
    counter, weapons = gunner.firer, play.table(OGRE_WEAPONS)
    state = counter.disabled, counter.busy, counter.unfinished
    names = play.run(ready_weapons, arsenal, counter.ground, counter.lines, *state)
    guns = [
        counter.kind if name == counter.kind.name else weapons[name]
        for name in names
        if missiles or name not in (MISSILE, RACK)
    ]
    ground = footing(play, counter.ground, counter.lines)
    return [
        Shot(counter, gun, gunner.distance)
        for gun in guns
        if gunner.distance and play.run(may_fire, gun, gunner.distance, ground, *state)
    ]


@rule(
    source="Combat",
    provenance=BASE_GAME,
    topic="combat",
    example={"target": {"kind": "GEV"}, "shots": [{"firer": {"kind": "Howitzer"}, "distance": 5}]},
    notes=["Where some may not combine, the strongest group that may is the one that fires."],
)
def join_attack(
    play: Play,
    target: Annotated[Placed, Input("Target")],
    shots: Annotated[tuple[Gunner, ...], Input("Counters that might fire", 0, 999)],
    firers: Annotated[tuple[Arsenal, ...], Input("Their losses, in order", 0, 999)] = (),
    targets: Annotated[tuple[Arsenal, ...], Input("The target's losses", 0, 1)] = (),
    missiles: Annotated[bool, Input("Ogres fire their missiles", group="More")] = False,
    part: Part = _MAIN_BATTERY,
    target_name: Annotated[str, Input("Target's name")] = "the target",
    side: Annotated[str, Input("Side firing")] = "friendly",
    chosen_firer: Annotated[str, Input("The one unit told to fire")] = "",
) -> Landing:
    """Every gun that can reach and harm the target joins in one attack, which never strays from its hex."""
    if is_ogre(target.kind):
        left = weapons_left(play, targets[0] if targets else Arsenal(target.kind))
        play.require(part in left, f"{target_name} has no {part}: choose another weapon under More.")
    aimed_at, ground = _aimed_at(play, target, part), footing(play, target.ground, target.lines)
    groups: list[list[tuple[Gunner, list[Shot]]]] = []
    for place, gunner in enumerate(shots):
        arsenal = firers[place] if place < len(firers) else Arsenal(gunner.firer.kind)
        able = [
            shot
            for shot in _shots_of(play, gunner, arsenal, missiles)
            if can_harm(shot.weapon, aimed_at.unit, ground)
            and not (target.strafed and shot.weapon.cells.get("antipersonnel"))
        ]
        if able:
            joins = (g for g in groups if play.run(may_combine, (g[0][0].firer.kind, gunner.firer.kind)))
            if (group := next(joins, None)) is None:
                groups.append(group := [])
            group.append((gunner, able))
    who = f"{chosen_firer} cannot" if chosen_firer else f"No {side} unit can"
    play.require(groups, f"{who} reach and harm {target_name}.")

    def strength(volley: Volley) -> int | Fraction:
        full, halved = attackers_in(play, volley.shots)
        return play.odds(attack_strength, full, aimed_at.unit, ground, halved).likeliest

    volleys = {
        Volley(tuple(shot for _, able in group for shot in able), len(group)): group for group in groups
    }
    volley = max(volleys, key=strength)
    names = tuple(gunner.firer_name or str(gunner.firer.kind) for gunner, _ in volleys[volley])
    defense = play.run(
        target_defense, aimed_at.unit, ground, aimed_at.squads, aimed_at.entrenched, aimed_at.revetment
    )
    column = play.run(odds_column, strength(volley), defense)
    odds = f"the result is always {column}" if isinstance(column, Result) else f"the odds are {column}"
    play.note(
        f"{', '.join(names)}: attack {number(strength(volley))} from {counted(len(volley.shots), 'gun')}."
    )
    play.note(f"{aimed_at} has defense {number(defense)} in {ground} terrain, so {odds}.")
    return Landing(roll=volley, fired_by=names)


@rule(
    source="7.12",
    provenance=BASE_GAME,
    topic="combat",
    example={
        "unit": {"kind": "Light GEV"},
        "target": {"kind": "Heavy Tank"},
        "roll": {"shots": [{"firer": {"kind": "Howitzer"}, "weapon": "Howitzer"}]},
    },
)
def fire_into_hex(
    play: Play,
    unit: Annotated[Placed, Input("Counter")],
    target: Annotated[Placed, Input("Target")],
    roll: Annotated[Volley, Input("The attack")],
    is_target: Annotated[bool, Input("It is the target")] = False,
    part: Part = _MAIN_BATTERY,
) -> Effect:
    """The target takes the attack, and any other counter in its hex takes spillover, in its own cover."""
    if is_target:
        return play.run(open_fire, roll.shots, target, str(part), roll.firers)
    if is_ogre(unit.kind):
        play.note("Spillover does nothing to an Ogre.")
        return UNHARMED
    full, halved = attackers_in(play, roll.shots)
    stack = _aimed_at(play, target, part), _aimed_at(play, unit, part)
    hit = play.run(fire_on_stacked, full, stack, 2, footing(play, unit.ground, unit.lines), halved)
    return UNHARMED if hit.result is Result.NE else suffered(hit.state, hit.squads_lost)
