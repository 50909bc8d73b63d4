"""Grazing fire, shelling and flares on the table: each one's template, and what it does to those under it."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import replace
from enum import StrEnum, auto
from fractions import Fraction
from functools import partial
from typing import Annotated, Literal, NamedTuple

from workbench.board import UNHARMED, Aiming, Cloud, Effect, Landing, Pattern, Severity, Zone
from workbench.engine import Input, Length, Play, Row, Verdict, inches, millimetres, named_row, rule
from workbench.engine.wording import describe, signed
from workbench.games.battlefront.combat import FireResult, Strength
from workbench.games.battlefront.cover import Cover, indirect_fire
from workbench.games.battlefront.going import Ground
from workbench.games.battlefront.grazing import (
    GRAZING_ARC,
    GRAZING_LENGTH,
    GRAZING_MODIFIER,
    GRAZING_ORIENTATION,
    SECTION,
    grazing_attack,
    grazing_eligibility,
    grazing_template,
)
from workbench.games.battlefront.lights import TEMPLATE_SIZES, TemplateSize, flares, is_lit
from workbench.games.battlefront.positions import Position, Works
from workbench.games.battlefront.results import Cause, Condition, fire_effect, firer_modifier
from workbench.games.battlefront.shelter import at_wrecked_aim_point, flat_ground
from workbench.games.battlefront.shots import Target, at_garrison, best_cover, shelter_of
from workbench.games.battlefront.sight_lines import EDGE_DEPTH
from workbench.games.battlefront.terrain import TERRAIN_CHART, Density
from workbench.games.battlefront.traits import UnitType
from workbench.games.battlefront.units import BASE_SIZES, State
from workbench.games.battlefront.visibility import Light, Visibility

_SOURCE = f"{SECTION}; 5. Night Rules: Flares; Indirect Fire"
_FINEST, _FARTHEST_STEPS = inches(Fraction(1, 100)), 10_000
_STATIONS = 10


class AreaFire(StrEnum):
    GRAZING_FIRE = auto()
    SHELLING = auto()
    INDIRECT_FLARE = auto()
    DIRECT_FLARE = auto()


Chosen = Annotated[AreaFire, Input("Attack")]
WeaponTemplate = Annotated[TemplateSize, Input("Weapon's template")]


class Gun(NamedTuple):
    kind: UnitType = named_row("mmg")
    name: Annotated[str, Input("Name")] = "The gun"
    position: Works = Position.IMPROVED
    strength: Strength = 1
    anti_armour: Annotated[Strength, Input("Strength against armour")] = 0
    state: Condition = State.GOOD_ORDER


class GunLine(NamedTuple):
    """The line from the gun to a unit."""

    firer: Annotated[Gun, Input("Gun")] = Gun()
    over_a_crest: Annotated[bool, Input("Higher ground is in the way")] = False
    lining: Annotated[tuple[Ground, ...], Input("Hedges and walls just before the unit", 0, 200)] = ()


@rule(source=SECTION, topic="templates", example={"unit": "mmg"})
def can_graze(play: Play, unit: UnitType) -> bool:
    """Only a medium or heavy machine gun can graze, once it has a position."""
    return bool(_eligibility(play, unit, Position.IMPROVED))


def _eligibility(play: Play, kind: Row, position: Position) -> Verdict:
    weapons: dict[str, Literal["mmg", "hmg", "lmg"]] = {"mmg": "mmg", "hmg": "hmg"}
    return play.run(grazing_eligibility, weapons.get(kind.name, "lmg"), position, "start_of_enemy_manoeuvre")


def _limit(inside: Callable[[Length], bool], expected: Length) -> Length:
    """Where a template ends. It is searched for only if a house rule has moved it."""
    if inside(expected) and not inside(expected + _FINEST):
        return expected
    steps = bisect_left(range(_FARTHEST_STEPS), True, key=lambda step: not inside(_FINEST * step))
    return _FINEST * max(steps - 1, 0)


def _grazing_outline(play: Play) -> tuple[tuple[Length, Length], ...]:
    """Traced from `grazing_template`, so that a house rule for that changes the shape on the table too."""

    def covers(along: Length, across: Length) -> bool:
        return play.odds(grazing_template, along, across).likeliest

    start, listed = inches(0), play.setting(GRAZING_LENGTH)
    if not covers(_FINEST, start):
        return ()
    length = _limit(lambda along: covers(max(along, _FINEST), start), listed)
    base = millimetres(play.cell(BASE_SIZES, "troops", "width"))
    shares = [Fraction(station, _STATIONS) for station in range(_STATIONS + 1)]
    widenings = shares if play.setting(GRAZING_ORIENTATION) == "narrow_at_gun" else shares[::-1]
    side = [
        (_limit(partial(covers, length * share), base * ((1 + widened) / 2)), length * share)
        for share, widened in zip(shares, widenings, strict=True)
    ]
    side = [(max(across, _FINEST), along) for across, along in side]
    return *side, *((start - across, along) for across, along in reversed(side))


@rule(source=_SOURCE, topic="templates", notes=["A base's centre stands for its aiming points."])
def area_template(
    play: Play, attack: Chosen = AreaFire.GRAZING_FIRE, template: WeaponTemplate = TemplateSize.LARGE
) -> Pattern:
    """Grazing fire reaches {grazing_length}, swings {grazing_arc} degrees either way, and ends
    {concealment_edge_depth} into dense terrain. Shelling covers a square of {template_sizes[small][inches]}
    inches with a small template, or {template_sizes[large][inches]} with a large one.
    """
    if attack is AreaFire.GRAZING_FIRE:
        arc, edge, outline = play.setting(GRAZING_ARC), play.setting(EDGE_DEPTH), _grazing_outline(play)
        play.note(
            f"The template turns {arc}° either way. It reaches {edge} into dense terrain, and no farther."
        )
        areas = (row for row in play.table(TERRAIN_CHART) if not row.linear)
        dense = tuple(str(row) for row in areas if row.concealment == Density.DENSE)
        zones = (Zone("grazing fire", outline=outline, stopped_by=dense, edge=edge),) if outline else ()
        return Pattern(zones, Aiming.PIVOTS, covers="centre", arc=arc)
    if attack is AreaFire.SHELLING:
        side = inches(play.cell(TEMPLATE_SIZES, template, "inches"))
        play.note(f"The shells fall on a square of {side}. The call for fire is taken as answered.")
    else:
        flare = play.run(
            flares, "direct" if attack is AreaFire.DIRECT_FLARE else "indirect", template=template
        )
        play.note(f"The flare lights {flare}.")
        side = flare.side
    half = side * Fraction(1, 2)
    square = tuple((half * across, half * along) for across, along in ((-1, -1), (1, -1), (1, 1), (-1, 1)))
    pattern = Pattern((Zone(describe(attack), outline=square),), covers="centre", arc=180, off_map=True)
    return (
        pattern
        if attack is AreaFire.SHELLING
        else replace(pattern, harmless="lights", leaves=Cloud("flare", half))
    )


@rule(source=_SOURCE, topic="templates", example={"firers": [{"kind": "hmg"}]})
def place_area_fire(
    play: Play,
    attack: Chosen = AreaFire.GRAZING_FIRE,
    firers: Annotated[tuple[Gun, ...], Input("Gun", 0, 1)] = (),
) -> Landing:
    """No template scatters, but a gun may place one only if it is in a position to graze."""
    if attack is not AreaFire.GRAZING_FIRE:
        return Landing()
    play.require(firers, "grazing fire needs a medium or heavy machine gun.")
    gun = firers[0]
    verdict = _eligibility(play, gun.kind, gun.position)
    play.require(verdict, f"{gun.name} cannot graze: {verdict.reason}")
    return Landing()


@rule(
    source=_SOURCE,
    topic="templates",
    example={"unit": {"ground": "orchard"}, "fire_lines": [{}]},
    notes=["Enfilade and flank armour are not counted."],
)
def area_fire_on_unit(
    play: Play,
    unit: Annotated[Target, Input("Unit")],
    fire_lines: Annotated[tuple[GunLine, ...], Input("Line from the gun", 0, 1)] = (),
    attack: Chosen = AreaFire.GRAZING_FIRE,
    strength: Annotated[Strength | None, Input("Another strength", help="In place of the gun's own.")] = None,
    visibility: Light = Visibility.DAY,
    factor: Annotated[
        Strength, Input("Indirect fire factor", usual=(-2, 4), help="With any concentration.")
    ] = 1,
) -> Effect:
    """Each unit under a template, friend or enemy, takes its own roll in its own cover. Grazing fire takes
    {grazing_modifier:+}.
    """
    if attack in (AreaFire.INDIRECT_FLARE, AreaFire.DIRECT_FLARE):
        return Effect(Severity.AFFECTED, "lit")
    if attack is AreaFire.SHELLING:
        return _effect(play, _shelled(play, unit, factor, visibility), unit, "indirect_fire")
    line = fire_lines[0] if fire_lines else GunLine()
    if line.over_a_crest:
        play.note("Higher ground stops the fire.")
        return UNHARMED
    if strength is None:
        strength = line.firer.anti_armour if unit.armour and not unit.in_fort else line.firer.strength
    strength += play.run(firer_modifier, line.firer.state)
    return _effect(play, _grazed(play, unit, strength, line, visibility), unit, "direct_fire")


def _shelled(play: Play, unit: Target, factor: int, visibility: Visibility) -> FireResult:
    if unit.in_fort:
        return at_garrison(play, unit, factor, 0, visibility, indirect=True)
    shelter = shelter_of(play, unit)
    return play.run(
        indirect_fire,
        factor,
        shelter.position,
        shelter.cover,
        unit.discipline,
        level=unit.level,
        on_rubble=at_wrecked_aim_point(unit.ground, unit.markers),
        armour=unit.armour,
        visibility=visibility,
        night_trained=unit.night_trained,
    )


def _grazed(play: Play, unit: Target, strength: int, line: GunLine, visibility: Visibility) -> FireResult:
    grazing = play.setting(GRAZING_MODIFIER)
    play.note(f"It takes a d10 {signed(strength)}, and {signed(grazing)} for grazing.")
    if unit.in_fort:
        return at_garrison(play, unit, strength, grazing, visibility)
    shelter = shelter_of(play, unit)
    return play.run(
        grazing_attack,
        strength,
        starts_inside=True,
        terrain=shelter.cover,
        position=shelter.position,
        visibility=visibility,
        target_lit=is_lit(play, unit.markers, unit.lit),
        armour=unit.armour,
        discipline=unit.discipline,
        flat=shelter.cover is Cover.OPEN and play.run(flat_ground, unit.ground),
        night_trained=unit.night_trained,
        crosses=best_cover(line.lining),
        level=unit.level,
        on_rubble=at_wrecked_aim_point(unit.ground, unit.markers),
    )


def _effect(play: Play, result: FireResult, unit: Target, cause: Cause) -> Effect:
    """Suppression is what such fire is for, so here it counts as harm."""
    effect = play.run(fire_effect, result, unit.kind, unit.state, cause, unit.equipment, unit.prone_to_burn)
    if effect.severity in (Severity.UNHARMED, Severity.LOST):
        return effect
    return replace(effect, severity=Severity.HARMED, rank=list(FireResult).index(result))
