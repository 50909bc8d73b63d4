"""Who wins when two units shoot it out."""

from collections.abc import Iterable
from typing import Annotated, NamedTuple

from workbench.board.duels import BLUE_SIDE, RED_SIDE, Fighter, FiresFirst, Opener, Victor, fight
from workbench.engine import BASE_GAME, Input, Play, Row, rule
from workbench.games.battlefront.combat import Armour, FireResult, Strength, fire_combat
from workbench.games.battlefront.results import firer_modifier, state_after
from workbench.games.battlefront.shots import Inches, may_fire
from workbench.games.battlefront.traits import UnitType
from workbench.games.battlefront.turns import manoeuvre_roll, state_at_end_of_turn
from workbench.games.battlefront.units import Discipline, Grade, State

NetStrength = Annotated[Strength, Input("Strength, with modifiers")]
Named = Annotated[UnitType | None, Input("A kind of unit instead", help="It fights with its usual card.")]
OwnArmour = Annotated[Armour, Input("Armour")]


class _Unit(NamedTuple):
    strength: int
    armour: int
    discipline: Discipline
    fires: bool = True


def _units(
    play: Play, sides: tuple[tuple[Row | None, int | None, int, Discipline], ...], distance: float
) -> list[_Unit]:
    """A named kind brings its card in place of the bare figures."""
    armours = [armour if kind is None else kind.armour for kind, _, armour, _ in sides]
    units = []
    for (kind, strength, _, discipline), armour, facing in zip(sides, armours, armours[::-1], strict=True):
        if kind is not None:
            fires = bool(play.run(may_fire, kind, distance))
            units.append(_Unit(kind.anti_armour if facing else kind.strength, armour, discipline, fires))
        elif strength is None:
            raise play.illegal("each side needs a strength, or a kind of unit.")
        else:
            units.append(_Unit(strength, armour, discipline))
    return units


def _fighter(play: Play, us: _Unit, them: _Unit, rally: bool) -> Fighter[State]:
    def shot(own: State) -> tuple[int, int, Discipline, int]:
        return us.strength, play.run(firer_modifier, own), them.discipline, them.armour

    def turn(own: State, foe: State) -> tuple[State, State | None]:
        if rally and own is State.DISORDERED:
            own = play.run(manoeuvre_roll, own, us.discipline).state
        result = play.run(fire_combat, *shot(own)) if us.fires else FireResult.NO_EFFECT
        return play.run(state_at_end_of_turn, own), play.run(state_after, result, foe)

    def can_harm(own: State, foe: State) -> bool:
        best = State.GOOD_ORDER if rally and own is State.DISORDERED else play.run(state_at_end_of_turn, own)
        results: Iterable[FireResult] = play.odds(fire_combat, *shot(best))
        return us.fires and any(
            None in play.odds(state_after, result, State.DISORDERED) for result in results
        )

    return Fighter(State.GOOD_ORDER, turn, can_harm)


@rule(
    source="Fire Combat",
    provenance=BASE_GAME,
    topic="combat",
    example={"blue_strength": 5, "blue_armour": 4, "red_strength": 6, "red_armour": 3},
    notes=["What suppression and disorder do is set by stand-ins. Both stay put, and spot each other."],
)
def duel(
    play: Play,
    *,
    first: FiresFirst = Opener.BLUE,
    blue_strength: Annotated[NetStrength | None, BLUE_SIDE] = None,
    blue_armour: Annotated[OwnArmour, BLUE_SIDE] = 0,
    blue_discipline: Annotated[Grade, BLUE_SIDE] = Discipline.EXPERIENCED,
    red_strength: Annotated[NetStrength | None, RED_SIDE] = None,
    red_armour: Annotated[OwnArmour, RED_SIDE] = 0,
    red_discipline: Annotated[Grade, RED_SIDE] = Discipline.EXPERIENCED,
    rally: Annotated[bool, Input("Disordered units roll to rally")] = False,
    blue: Annotated[Named, BLUE_SIDE] = None,
    red: Annotated[Named, RED_SIDE] = None,
    distance: Annotated[Inches, Input("Range for a kind of unit, inches")] = 4,
) -> Victor:
    """The units fire at each other in turn, until one is knocked out."""
    sides = (
        (blue, blue_strength, blue_armour, blue_discipline),
        (red, red_strength, red_armour, red_discipline),
    )
    ours, theirs = _units(play, sides, distance)
    return fight(play, _fighter(play, ours, theirs, rally), _fighter(play, theirs, ours, rally), first)
