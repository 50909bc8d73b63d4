"""How MUs measure up on the table."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from workbench.engine import Input, Play, Worked, rule, table
from workbench.engine.wording import number
from workbench.games.gear_krieg.scales import GAME_SCALES, Scale

SUGGESTED_SCALES = table(
    "suggested_scales",
    "The ground scale, length of an MU and table sizes suggested for each size of miniature.",
    source="Revised Game Scale Table",
    topic="skirmish",
    holds={"scale": Scale, "large_battle": str, "small_battle": str},
    notes=("The MUs are as printed. Some are rounded, and 4 cm a Tactical MU is 1/1250 rather than 1/250.",),
)
BATTLE_WIDTHS = table(
    "battle_widths",
    "The least metres of ground advised across the table's short side, for each size of battle.",
    source="Game Scale Recommendations",
    topic="skirmish",
)

Side = Annotated[int | Fraction, Input(low=0, high=100, usual=(1, 6), step=0.1, unit="m")]


@dataclass(frozen=True)
class Tabletop:
    """`width` and `length` are in MUs. `printed_cm` is the book's MU for this ground scale, if it has one."""

    mu_cm: Fraction
    printed_cm: int | None
    width: Fraction
    length: Fraction
    battle: str

    def __str__(self) -> str:
        printed = f" (printed {self.printed_cm})" if self.printed_cm not in (None, self.mu_cm) else ""
        table_size = f"{number(self.width)} by {number(self.length)} MU"
        return f"1 MU is {number(self.mu_cm)} cm{printed}; {table_size}, a {self.battle} battle"


@rule(
    source="Ground Scale; Revised Game Scale Table",
    topic="skirmish",
    example={"ground_scale": 100, "width": 2, "length": 3},
    worked=[
        Worked("Tactical at 1/100", {"ground_scale": 100, "scale": "tactical"}, gives={"mu_cm": 50}),
        Worked(
            "A typical table at 1/100",
            {"ground_scale": 100, "width": "1.3", "length": 2},
            gives={"mu_cm": 10, "width": 13, "length": 20},
            disagrees="The book makes it 20 by 60 MUs, which is a table of 2 by 6 m.",
        ),
    ],
)
def table_scale(
    play: Play,
    ground_scale: Annotated[int, Input("Ground scale, 1 to", 1, 100_000, usual=(35, 1250))],
    scale: Scale = Scale.SKIRMISH,
    width: Annotated[Side, Input("Table's width")] = 2,
    length: Annotated[Side, Input("Table's length")] = 3,
) -> Tabletop:
    """The length of an MU on the table, the table's size in MUs, and the battle that it has room for."""
    mu = Fraction(play.cell(GAME_SCALES, scale, "metres"), ground_scale)
    pairings = play.table(SUGGESTED_SCALES)
    printed = next((p.mu_cm for p in pairings if (p.ground_scale, p.scale) == (ground_scale, scale)), None)
    battle = play.row_from(BATTLE_WIDTHS, min(width, length) * ground_scale, scale)
    return Tabletop(100 * mu, printed, width / mu, length / mu, str(battle.name))
