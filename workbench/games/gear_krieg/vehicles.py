"""Vehicle Datacards. Add your own with `variant(name, add_rows={"vehicle_datacards": "mine.csv"})`."""

from typing import Annotated

from workbench.engine import STAND_IN, Input, Row, table

VEHICLE_DATACARDS = table(
    "vehicle_datacards",
    "Each vehicle's ratings, Armor, and Combat and Top Speed on legs and on the ground.",
    source="Vehicle Datacards",
    topic="equipment",
    holds={"sensors": int, "communications": int, "weapons": str, "perks_and_flaws": str},
    blank_means={"large_sensor_profile": 0, "reinforced_front": 0, "weapons": None, "perks_and_flaws": None},
    notes=(
        "Most cards are illegible in our copy. Every repaired or guessed cell is a stand-in.",
        "A blank means that the vehicle has none; a blank stand-in, that the card cannot be read there.",
        "Armor is the Light Damage Threshold. Heavy Damage and Overkill are twice and three times that.",
        "The BT-7's Size reads 3, which would be about a tonne. The KV-1C's crew reads both 2 and 5.",
        "The KV-IIs are variants, which we take to keep the KV-1C's other figures.",
        "The scout car's and the tractor's cards have lost their names, which come from the campaign tables.",
        "Of the Shiki 38 walker, only Size 6 and its lack of sensors are the book's (Concealment Example).",
    ),
)

SCENARIO_DATACARDS = table(
    "scenario_datacards",
    "Placeholder cards for the vehicles of the printed scenarios. Enter your own figures over them.",
    source="Vehicle Datacards",
    provenance=STAND_IN,
    topic="equipment",
    holds={"sensors": int, "communications": int, "weapons": str, "perks_and_flaws": str},
    notes=(
        "Their real cards are illegible in our copy, or are in the Rulebook. Every figure here is ours.",
        "A main gun stands in as the towed gun that is most like it.",
        "A card of the same name that you add to the vehicle datacards is used instead.",
    ),
)
VEHICLE_ARMAMENT = table(
    "vehicle_armament",
    "The weapons that each card fights with, main gun first, by their names in the weapon tables.",
    source="Vehicle Datacards",
    topic="equipment",
    holds={"weapons": str},
    notes=(
        "An illegible main gun stands in as the towed gun that is most like it.",
        "A card with no row here takes the list in its own column of weapons, as in '6-pdr; 2 7.62mm LMG'.",
    ),
)

Vehicle = Annotated[Row, Input("Vehicle", table=(VEHICLE_DATACARDS, SCENARIO_DATACARDS))]


def is_walker(card: Row) -> bool:
    """Whether the vehicle has a Walk mode. That is no guess, even where its speed is."""
    return bool(card.cells["walk_combat"])


def has_perk(card: Row, perk: str) -> bool:
    return perk.casefold() in (card.cells.get("perks_and_flaws") or "").casefold()
