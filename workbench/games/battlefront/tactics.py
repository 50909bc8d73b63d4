"""Who wins when two units shoot it out. What suppression and disorder do to their fire is a stand-in."""

from typing import Annotated, NamedTuple

from workbench.board.duels import BLUE_SIDE, RED_SIDE, Fighter, FiresFirst, Opener, Victor, fight
from workbench.engine import BASE_GAME, STAND_IN, Input, Play, rule, setting
from workbench.games.battlefront.combat import Armour, FireResult, Strength, fire_combat
from workbench.games.battlefront.units import Discipline, Grade, State

SUPPRESSED_FIRER = setting(
    "suppressed_firer_modifier",
    -1,
    "The modifier to the fire roll of a suppressed unit in a duel.",
    source="Fire Combat",
    provenance=STAND_IN,
    low=-10,
    high=0,
)
DISORDERED_FIRER = setting(
    "disordered_firer_modifier",
    -2,
    "The modifier to the fire roll of a disordered unit in a duel.",
    source="Fire Combat",
    provenance=STAND_IN,
    low=-10,
    high=0,
)
SUPPRESSION_LIFTS = setting(
    "suppression_lifts",
    True,
    "Whether suppression ends after one shot in a duel.",
    source="Fire Combat",
    provenance=STAND_IN,
)
SECOND_DISORDER_KILLS = setting(
    "second_disorder_knocks_out",
    True,
    "Whether a disordered unit that is disordered again is knocked out.",
    source="Fire Combat",
    provenance=STAND_IN,
)

NetStrength = Annotated[Strength, Input("Strength, with modifiers")]
OwnArmour = Annotated[Armour, Input("Armour")]


class _Unit(NamedTuple):
    strength: int
    armour: int
    discipline: Discipline


def _fighter(play: Play, us: _Unit, them: _Unit) -> Fighter[State]:
    lifts = play.setting(SUPPRESSION_LIFTS)
    disorder_kills = play.setting(SECOND_DISORDER_KILLS)

    def shot(own: State) -> tuple[int, int, Discipline, int]:
        penalty = {State.SUPPRESSED: SUPPRESSED_FIRER, State.DISORDERED: DISORDERED_FIRER}.get(own)
        return us.strength, play.setting(penalty) if penalty else 0, them.discipline, them.armour

    def rallied(own: State) -> State:
        return State.GOOD_ORDER if own == State.SUPPRESSED and lifts else own

    def turn(own: State, foe: State) -> tuple[State, State | None]:
        result = play.run(fire_combat, *shot(own))
        disordered_again = (result, foe) == (FireResult.DISORDERED, State.DISORDERED)
        if result == FireResult.KNOCKED_OUT or (disordered_again and disorder_kills):
            return rallied(own), None
        unchanged = result == FireResult.NO_EFFECT or foe == State.DISORDERED
        return rallied(own), foe if unchanged else State(result)

    def can_harm(own: State, foe: State) -> object:
        deadly = FireResult.DISORDERED if disorder_kills else FireResult.KNOCKED_OUT
        return play.odds(fire_combat, *shot(rallied(own))).at_least(deadly)

    return Fighter(State.GOOD_ORDER, turn, can_harm)


@rule(
    source="Fire Combat",
    provenance=BASE_GAME,
    topic="combat",
    example={"blue_strength": 5, "blue_armour": 4, "red_strength": 6, "red_armour": 3},
    notes=["Nobody rallies from disorder. What suppression and disorder do here is set by stand-ins."],
)
def duel(
    play: Play,
    *,
    first: FiresFirst = Opener.BLUE,
    blue_strength: Annotated[NetStrength, BLUE_SIDE],
    blue_armour: Annotated[OwnArmour, BLUE_SIDE] = 0,
    blue_discipline: Annotated[Grade, BLUE_SIDE] = Discipline.EXPERIENCED,
    red_strength: Annotated[NetStrength, RED_SIDE],
    red_armour: Annotated[OwnArmour, RED_SIDE] = 0,
    red_discipline: Annotated[Grade, RED_SIDE] = Discipline.EXPERIENCED,
) -> Victor:
    """Two units fire at each other in turn, until one is knocked out."""
    blue, red = (
        _Unit(blue_strength, blue_armour, blue_discipline),
        _Unit(red_strength, red_armour, red_discipline),
    )
    return fight(play, _fighter(play, blue, red), _fighter(play, red, blue), first)
