"""Counting a manoeuvre element's losses, and replacing British artillery observers."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from workbench.engine import Input, Play, rule, setting
from workbench.games.battlefront.units import DIE

OBSERVERS = "4. British Artillery: Replacement of FOO Casualties"

Count = Annotated[int, Input("Units", 0, 200, usual=(0, 20))]
Size = Annotated[Count, Input(low=1, usual=(1, 20))]
ReplacementsLost = Annotated[int, Input("Replacements lost", 0, 20, usual=(0, 4))]

FOO_REPLACEMENT_TARGET = setting(
    "foo_replacement_target",
    10,
    "The least modified d10 that brings on a replacement observer.",
    source=OBSERVERS,
    low=1,
    high=30,
)
FOO_BONUS_TIMING = setting(
    "foo_bonus_timing",
    ["second_roll", "first_roll"],
    "The roll for a replacement observer on which the rising bonus begins.",
    source=OBSERVERS,
)


@dataclass(frozen=True)
class Losses:
    """Casualties can exceed the size, since some units count only when they are lost."""

    size: int
    casualties: int
    share: Fraction

    def __str__(self) -> str:
        return f"{self.casualties} lost against a size of {self.size} ({float(self.share):.0%})"


@rule(
    source=OBSERVERS,
    example={"vacancies": 1, "none_on_table": True},
    notes=[
        "Only the rising bonus starts again when a replacement arrives.",
        "A lost replacement leaves a vacancy too: count it in both inputs.",
        "Only British artillery observers are replaced, not those for mortars, aircraft or naval guns.",
    ],
    topic="artillery",
)
def foo_replacement(
    play: Play,
    vacancies: Annotated[int, Input("Observers awaited", 1, 20, usual=(1, 4))] = 1,
    none_on_table: Annotated[bool, Input("No observer is left on the table")] = False,
    replacements_lost: ReplacementsLost = 0,
) -> int:
    """Each turn, roll a d10: a replacement observer arrives on {foo_replacement_target} or more. Add one for
    each {foo_bonus_timing: earlier roll | roll, this one included}, one for each other vacancy, and one if no
    observer is on the table. Take one off for each replacement that has been lost.
    """

    def roll(state: tuple[int, bool]) -> tuple[int, bool]:
        failures, _ = state
        terms = {
            "Turns waited": failures + (play.setting(FOO_BONUS_TIMING) == "first_roll"),
            "Other vacancies": vacancies - 1,
            "None on the table": int(none_on_table),
            "Replacements lost": -replacements_lost,
        }
        needed = play.setting(FOO_REPLACEMENT_TARGET) - play.add("Modifiers", terms)
        return failures + 1, play.passes(DIE, needed, "Replacement")

    return play.turns_until(roll, (0, False), until=lambda state: state[1])


@rule(
    source="26. Miscellaneous: Transport Vehicles",
    example={"fighting": 10, "fighting_lost": 2, "soft": 4, "soft_lost": 2},
    topic="morale",
)
def casualty_accounting(
    play: Play,
    fighting: Annotated[Size, Input("Fighting units")],
    fighting_lost: Annotated[Count, Input("Fighting units lost")] = 0,
    armoured: Annotated[Count, Input("Armoured transports")] = 0,
    armoured_lost: Annotated[Count, Input("Armoured transports lost")] = 0,
    soft: Annotated[Count, Input("Soft transports")] = 0,
    soft_lost: Annotated[Count, Input("Soft transports lost")] = 0,
) -> Losses:
    """Armoured transport counts towards an element's size and its casualties. Soft transport adds to the
    casualties, but not to the size.
    """
    possible = fighting_lost <= fighting and armoured_lost <= armoured and soft_lost <= soft
    play.require(possible, "an element cannot lose more units of a kind than it has.")
    size = play.add("Size", {"Fighting units": fighting, "Armoured transport": armoured})
    lost = {"Fighting units": fighting_lost, "Armoured transport": armoured_lost, "Soft transport": soft_lost}
    casualties = play.add("Casualties", lost)
    return Losses(size, casualties, Fraction(casualties, size))


@rule(
    source=OBSERVERS,
    example={"size": 12, "lost": 2, "replacements": 2, "replacements_lost": 1},
    notes=["The clause on size is garbled. We read it as saying that replacements add nothing."],
    topic="morale",
)
def foo_casualty_accounting(
    play: Play,
    size: Annotated[Size, Input("Starting size, with observers")],
    lost: Annotated[Count, Input("Starting units lost, with observers")],
    replacements: Annotated[ReplacementsLost, Input("Replacements that arrived")] = 0,
    replacements_lost: ReplacementsLost = 0,
) -> Losses:
    """Each observer that is lost stays a casualty, though it is replaced. Replacements never add to an
    element's size.
    """
    play.require(lost <= size and replacements_lost <= replacements, "more are lost than there were.")
    play.require(
        replacements <= (lost + replacements_lost if lost else 0), "a replacement needs a lost observer."
    )
    casualties = play.add("Casualties", {"Starting units": lost, "Replacements": replacements_lost})
    return Losses(size, casualties, Fraction(casualties, size))
