"""The weapons and gear that can be bought. Every weapon table has the same columns for shooting."""

from fractions import Fraction
from typing import Annotated

from workbench.engine import Input, Row, table

_SUPPLY_PAIRS = "The book gives no key to paired Supply Values; we take the second to be for later years."
_WEAPON_TEXT = {"force": str, "traits": str}
_PLAIN_WEAPON = {"rof": 0, "traits": None}

PERSONAL_WEAPONS = table(
    "personal_weapons",
    "Each infantry weapon's Accuracy, Damage Multiplier, Range Bands, ROF, traits and Threat Value.",
    source="Personal Weapons",
    holds=_WEAPON_TEXT,
    blank_means=_PLAIN_WEAPON,
    notes=(
        "A blank year means the whole war. A heavy weapon takes an Action to set up.",
        "Prices are as printed, though the Panzerschreck and the RPG-6 undercut worse weapons.",
        "The Anti-Tank Rifle is listed as Allied, but its footnote also gives it to Germany and Japan.",
        _SUPPLY_PAIRS,
    ),
)
MORTARS = table(
    "mortars",
    "Each mortar's Damage Multiplier, Range Bands, minimum range and Threat Value.",
    source="Mortars",
    holds=_WEAPON_TEXT,
    blank_means=_PLAIN_WEAPON,
    notes=("The Russian 82mm's and 107mm's prices read 1 and 3 in our copy; a digit slid into Supply.",),
)
EXPLOSIVES = table(
    "explosives",
    "Each contact charge's Damage Multiplier and Threat Value.",
    source="Infantry Weapons & Equipment Summary",
    holds=_WEAPON_TEXT,
    blank_means=_PLAIN_WEAPON,
    notes=("Three years are repaired, and four Supply Values are lost from our copy.",),
)
ANTI_TANK_GUNS = table(
    "anti_tank_guns",
    "Each towed gun's Range Bands, Damage Multiplier with ordinary and AP rounds, Threat Value and Size.",
    source="Anti-Tank Guns",
    holds=_WEAPON_TEXT,
    blank_means=_PLAIN_WEAPON,
    notes=("Only the Germans have AP rounds for the 76.2mm gun.",),
)
VEHICLE_WEAPONS = table(
    "vehicle_weapons",
    "The vehicle weapons that are legible on the cards. You may add your own.",
    source="Vehicle Datacards",
    holds={"traits": str},
    blank_means=_PLAIN_WEAPON,
    notes=("The Tesla gun's Range Bands and Accuracy are garbled in our copy.",),
)
INFANTRY_GEAR = table(
    "infantry_gear",
    "Armor, radios, transport, sights and protection. Each adds a Threat Value, or multiplies by a factor.",
    source="Personal Armor; Portable Radios; Infantry Mobility Equipment; Miscellaneous Infantry Equipment",
    holds={"kilograms": Fraction, "factor": Fraction},
    notes=(
        "Diving Equipment is said both to double a squad's price and to cost 2 TV; we double it.",
        "Gas masks are free, but only those bought are sure to be at hand.",
        "The Type IV radio is cheaper than the worse Type III, as printed.",
        "The paraglider's 54 kg and 3 TV come from the text; the table says 48 kg.",
        _SUPPLY_PAIRS,
    ),
)

Item = Annotated[Row, Input("Item", table=(PERSONAL_WEAPONS, MORTARS, EXPLOSIVES, INFANTRY_GEAR))]
