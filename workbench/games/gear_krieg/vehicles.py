"""Vehicle Datacards. Add your own with `variant(name, add_rows={"vehicle_datacards": "mine.csv"})`."""

from typing import Annotated

from workbench.engine import Input, Row, table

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

Vehicle = Annotated[Row, Input("Vehicle", table=VEHICLE_DATACARDS)]


def is_walker(card: Row) -> bool:
    """Whether the vehicle has a Walk mode. That is no guess, even where its speed is."""
    return bool(card.cells["walk_combat"])
