"""The batteries, their reach and their sheaves."""

from dataclasses import dataclass
from enum import StrEnum, auto
from fractions import Fraction
from typing import Annotated

from workbench.engine import Input, Play, Row, Verdict, Worked, allowed, refused, rule, table
from workbench.engine.wording import number, signed
from workbench.games.gear_krieg.combat import Band, Limit, range_modifier
from workbench.games.gear_krieg.scales import Distance, Scale, at_scale, scale_conversion


class BatteryType(StrEnum):
    TUBE = auto()
    ROCKET = auto()


class Sheaf(StrEnum):
    CONVERGED = auto()
    OPEN = auto()


class AimedAt(StrEnum):
    GROUND = auto()
    UNIT = auto()


ARTILLERY_BATTERIES = table(
    "artillery_batteries",
    "Each battery's Range Bands in Tactical MUs, its salvo, the TV of a mission and the turns to reload.",
    source="Artillery Barrages",
    holds={"type": BatteryType, "force": str},
    notes=(
        "A battery with no year serves throughout the war.",
        "The 15cm Wurfgranate's row is garbled in our copy; we read Accuracy -1, cost 2 and reload 5.",
        "The Land Mattress's minimum range is 16 as printed, though other rockets' equal their Short band.",
        "Some batteries with the same figures differ in cost, as printed. Misspelt names are corrected.",
    ),
)

Battery = Annotated[Row, Input("Battery", table=ARTILLERY_BATTERIES)]
BatteryRange = Annotated[Distance, Input("Tactical range", usual=(0, 400), step=1)]


@dataclass(frozen=True)
class Salvo:
    area_effect: int
    damage_multiplier: int

    def __str__(self) -> str:
        return f"AE {self.area_effect}, damage x{self.damage_multiplier}"


@rule(source="Artillery Barrages", example={"battery": "25-pdr", "distance": 50})
def battery_range_band(play: Play, battery: Battery, distance: BatteryRange) -> Band:
    """The Range Band at which a battery fires. It cannot fire inside its minimum range."""
    least = battery.minimum_range
    play.require(distance >= least, f"the {battery} cannot fire at less than {least} MU.")
    for band in Band:
        if distance <= battery[band]:
            play.note(f"The {battery}'s {band} range reaches {battery[band]} MU.")
            return band
    raise play.illegal(f"the {battery} reaches only {battery[Band.ARTILLERY]} MU.")


@rule(
    source="Artillery Support",
    example={"offset": 40, "across": 12},
    notes=["The opponent is told which edge the fire comes from, but not the offset."],
)
def offboard_range(
    play: Play,
    offset: Annotated[BatteryRange, Input("Tactical MUs behind the table's edge")],
    across: Annotated[Distance, Input("From that edge to the target", help="At the scale in play.")],
    scale: Scale = Scale.TACTICAL,
) -> int | Fraction:
    """A battery's range in Tactical MUs: from it to the table's edge, and on to the target."""
    on_table = play.run(scale_conversion, across, 0, scale, Scale.TACTICAL).distance
    return play.add("Range in Tactical MUs", {"Behind the edge": offset, "Across the table": on_table})


@rule(
    source="Artillery Range",
    example={"distance": 100, "extreme": 64},
    notes=["The text's Extended band is the one that datacards call Extreme."],
)
def artillery_range(
    play: Play,
    distance: Annotated[Distance, Input(usual=(0, 200))],
    extreme: Annotated[Limit, Input("Listed Extreme range", usual=(1, 128))],
    indirect_fire: Annotated[bool, Input("Indirect Fire")] = True,
    aimed_at: Annotated[AimedAt, Input("Aimed at")] = AimedAt.GROUND,
    scale: Scale = Scale.TACTICAL,
) -> Verdict:
    """Indirect Fire reaches twice Extreme range, but only at the ground. Such a shot is an artillery attack
    at {range_modifiers[artillery][modifier]:+}, and deviates like a battery's.
    """
    reach = at_scale(play, extreme, scale)
    if distance <= reach:
        return allowed(f"within Extreme range ({number(reach)} MU), so the usual rules apply.")
    if not indirect_fire:
        return refused(f"only Indirect Fire goes beyond Extreme range ({number(reach)} MU).")
    if distance > 2 * reach:
        return refused(f"the Artillery band ends at {number(2 * reach)} MU.")
    if aimed_at == AimedAt.UNIT:
        return refused("in the Artillery band only terrain may be the target.")
    return allowed(
        f"in the Artillery band, at {signed(range_modifier(play, Band.ARTILLERY))}; it may deviate."
    )


@rule(
    source="Artillery Attacks",
    example={"battery": "25-pdr"},
    notes=["Rockets may open their sheaf too."],
    worked=[Worked("An AE of 0, opened", {"battery": "M13 132mm Katyusha"}, gives={"area_effect": 1})],
)
def open_sheaf(play: Play, battery: Battery, sheaf: Annotated[Sheaf, Input("Sheaf")] = Sheaf.OPEN) -> Salvo:
    """A battery's salvo. An open sheaf adds 1 to the AE and halves the Damage Multiplier, rounded down."""
    converged = Salvo(battery.area_effect, battery.damage_multiplier)
    play.note(f"Converged, the {battery} has {converged}.")
    if sheaf == Sheaf.CONVERGED:
        return converged
    return Salvo(converged.area_effect + 1, converged.damage_multiplier // 2)
