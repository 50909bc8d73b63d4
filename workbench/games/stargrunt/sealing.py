"""Which vehicles and buildings can be sealed, and what being sealed costs."""

from typing import Annotated, Literal, NamedTuple

from workbench.engine import Input, Play, Verdict, allowed, refused, rule, setting, table
from workbench.games.stargrunt.dice import Grade, Leadership, Quality, reaction_test

_BUILDINGS, _ADVANCED = "Building Sealed Status", "Advanced Rule: FAEs and Vehicles"

SystemsHit = Annotated[bool, Input("Has a systems hit")]

AIRTIGHT_TARGET = table(
    "airtight_target",
    "Which point targets can be sealed. A scenario may decide otherwise.",
    source="FAEs and Point Targets",
    notes=("A modified building or vehicle is a civilian one that has been made airtight.",),
)
SEALED_DOOR_COST = setting(
    "sealed_door_cost",
    2,
    "Extra inches to go in or out and keep a building sealed.",
    source=_BUILDINGS,
    high=12,
)
DAMAGED_SEALED_TRANSPORT = setting(
    "damaged_sealed_transport",
    ["opens", "reorganise_first"],
    "Whether loading or unloading opens a sealed vehicle that has a systems hit.",
    source=_ADVANCED,
)
SEAL_TEST_THREAT = setting(
    "seal_test_threat",
    0,
    "The Threat Level of a crew's test to be sealed.",
    source="Vehicle Sealed Status",
    low=-3,
    high=12,
)


class Seal(NamedTuple):
    sealed: bool
    extra_inches: int = 0

    def __str__(self) -> str:
        cost = f', for {self.extra_inches}" more movement' if self.extra_inches else ""
        return ("sealed" if self.sealed else "open") + cost


@rule(
    source=_BUILDINGS,
    example={"action": "enter"},
    notes=["A unit that opens a building to pass through needs a later action to seal it again."],
)
def building_seal(
    play: Play,
    action: Annotated[
        Literal["enter", "leave", "move", "reorganise", "fire", "breach", "other"], Input("Action")
    ],
    sealed: Annotated[bool, Input("Sealed now")] = True,
    want_sealed: Annotated[bool, Input("To be sealed afterwards")] = True,
    enemy_inside: bool = False,
    firing_ports: Annotated[bool, Input("Built to fire while sealed")] = False,
    airtight: Annotated[bool, Input("Airtight, and not breached")] = True,
) -> Seal:
    """A Move or Reorganise action seals or opens a building. Passing in or out and keeping the seal costs
    {sealed_door_cost: inch | inches} of movement. Nobody fires out of a sealed building without ports for it,
    nor enters an enemy's without breaching it.
    """
    if action == "breach" or not airtight:
        return Seal(False)
    if action in ("fire", "other"):
        play.require(action != "fire" or not sealed or firing_ports, "a sealed building needs firing ports.")
        return Seal(sealed)
    play.require(
        not (action == "enter" and sealed and enemy_inside), "the enemy's seal must first be breached."
    )
    through_the_seal = action in ("enter", "leave") and sealed and want_sealed
    return Seal(want_sealed, play.setting(SEALED_DOOR_COST) if through_the_seal else 0)


@rule(
    source="Vehicle Sealed Status",
    example={"quality": "regular", "leadership": 2},
    notes=["It is rolled afresh for each blast. The advanced rule keeps track of the seal instead."],
)
def vehicle_sealed(play: Play, quality: Quality, leadership: Leadership) -> bool:
    """An airtight vehicle turns out to be sealed if its quality die beats its Leadership, at Threat Level
    {seal_test_threat}.
    """
    return play.run(reaction_test, quality, leadership, play.setting(SEAL_TEST_THREAT))


@rule(
    source=_ADVANCED,
    example={"start": "test", "events": ["activate_sealed", "unload"]},
)
def vehicle_seal_tracking(
    play: Play,
    start: Annotated[
        Literal["test", "surprised", "attacking_sealed", "attacking_open"], Input("Opening situation")
    ],
    events: Annotated[
        tuple[
            Literal[
                "activate_sealed",
                "activate_open",
                "reorganise_sealed",
                "reorganise_open",
                "load",
                "unload",
                "systems_hit",
                "systems_repaired",
            ],
            ...,
        ],
        Input("Then, in order", 0, 40),
    ] = (),
    quality: Quality = Grade.REGULAR,
    leadership: Leadership = 2,
) -> bool:
    """A crew chooses to be sealed or open when it activates or Reorganises. Loading or unloading troops opens
    the vehicle until it next activates. After a systems hit it takes a Reorganise to
    open{damaged_sealed_transport: , unless troops load or unload | , even for troops to load or unload}.

    A vehicle starts open if it is surprised, and as its player likes if it is attacking. Any other takes a
    reaction test to be sealed.
    """
    sealed = play.run(vehicle_sealed, quality, leadership) if start == "test" else start == "attacking_sealed"
    damaged = held_open = False
    for event in events:
        if event in ("systems_hit", "systems_repaired"):
            damaged = event == "systems_hit"
        elif event in ("load", "unload"):
            stuck = sealed and damaged and play.setting(DAMAGED_SEALED_TRANSPORT) == "reorganise_first"
            play.require(not stuck, "after a systems hit it must Reorganise to open.")
            sealed, held_open = False, True
        elif event in ("activate_sealed", "activate_open"):
            sealed, held_open = event == "activate_sealed" or (sealed and damaged), False
        else:
            sealed = event == "reorganise_sealed" and not held_open
    return sealed


@rule(source=_ADVANCED, example={"attempt": "communicate_unrolled"})
def sealed_vehicle_effects(
    play: Play,
    attempt: Annotated[Literal["communicate", "communicate_unrolled", "snipe"], Input("Attempt")],
    sealed: bool = True,
    systems_hit: SystemsHit = False,
    close: Annotated[bool, Input("Close enough to speak", help="Within 6 inches.")] = True,
    aboard: Annotated[bool, Input("Commander aboard, to the crew")] = False,
) -> Verdict:
    """A seal keeps out snipers, but every message needs a roll, and a systems hit cuts off all contact."""
    if attempt == "snipe":
        return refused("nobody inside is exposed.") if sealed else allowed("the hatches are open.")
    if aboard:
        return allowed("a commander aboard speaks to the crew without a roll.")
    if sealed and systems_hit:
        return refused("sealed and with its systems out, it can reach nobody.")
    if close and not sealed:
        return allowed("it is open and close by, so no roll is needed.")
    reason = f"it is {'sealed' if sealed else 'too far away'}, so a communication roll is needed."
    return Verdict(attempt == "communicate", reason)
