"""Steps 1 and 3 of the generator: each side's Threat Value, and its five points of priorities."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, NamedTuple

from workbench.engine import Input, Play, Sheet, Worked, rule, setting, table
from workbench.engine.wording import number

BATTLE_SIZE = table(
    "battle_size",
    "The Threat Value a side for each size of battle, and the hours that it takes to play.",
    source="Suggested Point Total",
)
BID_STEPS = table(
    "bid_steps", "The step between bids, by the agreed Threat Value.", source="Step 1: Preparing the Scenario"
)
BUDGET_SHARES = table(
    "budget_shares",
    "The percentage of a side's Threat Value that each option costs, removes or allows.",
    source="Step 1: Preparing the Scenario; Step 3: Assign Priorities",
)
SCOUTING_ADVANTAGE = table(
    "scouting_advantage",
    "What a lead in Scouting points gives.",
    source="Scouting Advantage Table",
    notes=(
        "With no lead, chance decides who lays the terrain, and the other player picks an edge.",
        "Read strictly, leads of 4 and 5 lose the first initiative that 3 gives. We let them keep it.",
    ),
)
AUCTION = setting(
    "bidding_example",
    ["open_auction", "sealed_bids"],
    "Whether the last bidder left keeps the whole budget (the rule), or every bid stands (the example).",
    source="Step 1: Preparing the Scenario",
)
GLORY_BASELINE = setting(
    "glory_baseline",
    ["agreed_budget", "opponent"],
    "What a reduced force is measured against when its Victory Points are raised.",
    source="Step 1: Preparing the Scenario",
)
SUBPLOT_PRICE = setting(
    "subplot_price_example",
    ["after_bidding", "agreed_budget"],
    "The Threat Value of which an extra Subplot costs its share.",
    source="Step 1: Preparing the Scenario",
)
PRIORITY_POINTS = setting(
    "priority_points_each",
    5,
    "The points that a player splits between Scouting, Troops and Support.",
    source="Step 3: Assign Priorities",
    high=10,
)

ThreatValue = Annotated[int, Input("Threat Value", 0, 1_000_000, usual=(0, 2000), step=10)]
Budget = Annotated[int, Input("Agreed Threat Value", 1, 1_000_000, usual=(500, 7000), step=50)]
Force = Annotated[Budget, Input("Threat Value fielded", usual=(250, 2000))]
PriorityPoints = Annotated[int, Input(low=0, high=10, usual=(0, 5))]


def share(play: Play, item: str, budget: int) -> Fraction:
    return Fraction(budget * play.cell(BUDGET_SHARES, item, "percent"), 100)


@dataclass(frozen=True)
class Bidder:
    player: int
    threat_value: int
    victory_point_multiplier: Fraction

    def __str__(self) -> str:
        multiplier = number(self.victory_point_multiplier)
        return f"player {self.player} fields {self.threat_value} TV, for VP x{multiplier}"


@dataclass(frozen=True)
class SubplotPrice:
    cost: Fraction
    left: Fraction

    def __str__(self) -> str:
        return f"costs {number(self.cost)} TV, leaving {number(self.left)}"


class Priorities(NamedTuple):
    scouting: Annotated[PriorityPoints, Input("Scouting")] = 0
    troops: Annotated[PriorityPoints, Input("Troops")] = 0
    support: Annotated[PriorityPoints, Input("Support")] = 0


@dataclass(frozen=True)
class Preparation:
    """`support` is the most of `threat_value` that may go on support."""

    side: str
    threat_value: Fraction
    support: Fraction
    scouting: str

    def __str__(self) -> str:
        support = f"up to {number(self.support)} of it on support"
        return f"{self.side}: {number(self.threat_value)} TV, {support}; Scouting: {self.scouting}"


@rule(
    source="Step 1: Preparing the Scenario",
    example={"budget": 1000, "fielded": 750},
    worked=[Worked("Three quarters of the force", {"budget": 1000, "fielded": 750}, gives=Fraction(4, 3))],
)
def glory_multiplier(
    play: Play,
    budget: Budget,
    fielded: Force,
    opponent_fielded: Annotated[Force | None, Input("Opponent's Threat Value, if reduced too")] = None,
) -> Fraction:
    """Going for Glory: a side that fields only a share of {glory_baseline: the agreed budget | its opponent's
    force} divides its Victory Points by that share.
    """
    play.require(fielded <= budget, f"{fielded} TV is more than the agreed {budget}.")
    if opponent_fielded is not None and play.setting(GLORY_BASELINE) == "opponent":
        budget = opponent_fielded
    play.note(f"{fielded} TV is measured against {budget}.")
    return max(Fraction(1), Fraction(budget, fielded))


@rule(
    source="Step 1: Preparing the Scenario",
    example={"budget": 1000, "bids": (900, 950)},
    notes=["Of equal bids, the earlier player's was made first."],
)
def bidding(
    play: Play,
    budget: Budget,
    bids: Annotated[tuple[Force, ...], Input("Each player's lowest bid", 2, 8)],
) -> Sheet[Bidder]:
    """Players bid their forces down, for more Victory Points, in steps of {bid_steps[small][step]}, or of
    {bid_steps[large][step]} above {bid_steps[small][up_to]} TV. {bidding_example: The last one left takes the
    whole budget | Every bid stands}.

    The boldest player is listed first.
    """
    step = play.row_up_to(BID_STEPS, budget, "up_to").step
    for bid in bids:
        play.require(bid <= budget, f"a bid of {bid} is more than the agreed {budget}.")
        play.require(
            step < 1 or (budget - bid) % step == 0, f"bids go down from {budget} in steps of {step}."
        )
    ranked = sorted(enumerate(bids, start=1), key=lambda each: each[1])
    if play.setting(AUCTION) == "open_auction":
        ranked[-1] = (ranked[-1][0], budget)
    largest = ranked[-1][1]
    return Sheet(
        Bidder(player, bid, play.run(glory_multiplier, budget, bid, largest)) for player, bid in ranked
    )


@rule(
    source="Step 1: Preparing the Scenario",
    example={"budget": 1500, "subplots": 2},
    worked=[
        Worked("Two extra Subplots", {"budget": 1500, "subplots": 2}, gives={"cost": 300, "left": 1200}),
        Worked("Gordon's Subplot", {"budget": 500, "bid": 400}, gives={"cost": 40}),
    ],
)
def subplot_cost(
    play: Play,
    budget: Budget,
    subplots: Annotated[int, Input("Extra Subplots", 0, 20, usual=(0, 5))] = 1,
    bid: Annotated[Force | None, Input("Bid, if lower")] = None,
) -> SubplotPrice:
    """Each Subplot beyond the free one costs {budget_shares[extra_subplot][percent]}% of
    {subplot_price_example: the side's Threat Value after bidding | the agreed Threat Value}.
    """
    available = min(budget, bid or budget)
    priced_on = available if available == budget or play.setting(SUBPLOT_PRICE) == "after_bidding" else budget
    cost = subplots * share(play, "extra_subplot", priced_on)
    play.require(cost < available, f"{subplots} Subplots would leave nothing of {available} TV for troops.")
    return SubplotPrice(cost, available - cost)


def _scouting(play: Play, lead: int) -> str:
    row = play.row_from(SCOUTING_ADVANTAGE, lead)
    gains = {
        "lays the terrain": row.lays_terrain,
        "picks an edge": row.picks_edge,
        "lays the terrain or picks an edge": row.picks_one_of_those,
        "wins the first initiative": row.first_initiative,
        "may set up hidden in its half": row.hidden_set_up,
        "knows the enemy's mission": row.knows_enemy_mission,
    }
    words = ", ".join(gain for gain, held in gains.items() if held)
    return f"{row.advantage} ({words})" if words else str(row.advantage)


@rule(
    source="Step 3: Assign Priorities",
    example={
        "budget": 1000,
        "yours": {"scouting": 1, "troops": 2, "support": 2},
        "theirs": {"scouting": 0, "troops": 4, "support": 1},
    },
    notes=["Support is paid for out of the side's Threat Value, not on top of it."],
)
def priority_points(
    play: Play,
    budget: Budget,
    yours: Annotated[Priorities, Input("Your points")],
    theirs: Annotated[Priorities, Input("The enemy's points")],
) -> Sheet[Preparation]:
    """Each side secretly splits {priority_points_each} points between Scouting, Troops and Support. Each
    point behind on Troops removes {budget_shares[troops_point][percent]}% of the budget, and each in Support
    lets {budget_shares[support_point][percent]}% go on it. A lead in Scouting shapes the set-up.
    """
    most = play.setting(PRIORITY_POINTS)

    def prepared(side: str, own: Priorities, other: Priorities) -> Preparation:
        play.require(sum(own) <= most, f"a side has {most} points to split, not {sum(own)}.")
        lost = max(0, other.troops - own.troops) * share(play, "troops_point", budget)
        left = max(Fraction(0), budget - lost)
        support = min(left, own.support * share(play, "support_point", budget))
        return Preparation(side, left, support, _scouting(play, own.scouting - other.scouting))

    return Sheet([prepared("You", yours, theirs), prepared("The enemy", theirs, yours)])


@rule(source="Suggested Point Total", example={"hours": 3})
def battle_for_time(play: Play, hours: Annotated[int, Input("Hours to play", 0, 100, usual=(1, 10))]) -> int:
    """A side of {battle_size[patrol][threat_value]} TV takes at least {battle_size[patrol][least_hours]: hour
    | hours} to play; {battle_size[heavy_patrol][threat_value]} takes
    {battle_size[heavy_patrol][least_hours]}, {battle_size[raid][threat_value]} takes
    {battle_size[raid][least_hours]}, {battle_size[minor_battle][threat_value]} takes
    {battle_size[minor_battle][least_hours]} and {battle_size[major_battle][threat_value]} takes
    {battle_size[major_battle][least_hours]}.
    """
    fitting = [int(size.threat_value) for size in play.table(BATTLE_SIZE) if size.least_hours <= hours]
    play.require(fitting, "even the smallest battle takes longer.")
    return max(fitting)
