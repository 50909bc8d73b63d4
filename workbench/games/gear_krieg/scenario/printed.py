"""The six printed scenarios: their forces, victory conditions and variants."""

from dataclasses import dataclass, replace
from typing import Annotated

from workbench.engine import Input, Play, Row, Sheet, rule, table
from workbench.engine.ruleset.tables import TableSpec
from workbench.engine.wording import counted
from workbench.games.gear_krieg.scenario.generator import Line


def _order_of_battle(name: str, title: str, *notes: str) -> TableSpec:
    return table(
        f"scenario_{name}",
        f"The forces of {title}, and what each variant changes.",
        source=title,
        holds={"count": int, "unit": str, "quality": str, "details": str},
        notes=(
            "A variant's row adds to that unit's count, or regrades it; with no unit, the whole side.",
            *notes,
        ),
    )


HIT_AND_FADE = _order_of_battle(
    "hit_and_fade", "Hit and Fade to Black", "Its rocket Sections are the Groups of the army lists."
)
HARD_LANDING = _order_of_battle("hard_landing", "Hard Landing")
MONSTER_MASH = _order_of_battle("monster_mash", "Monster Mash")
PLANE_SMASH = _order_of_battle("plane_smash", "Plane Smash")
DOSE_OF_LEAD = _order_of_battle(
    "dose_of_lead",
    "Dose of Lead",
    "Our copy has lost the counts and the sides' headings. The sides follow from the briefing.",
    "Its snipers are Elite, although a force that a player builds may not have such.",
)
VELIKAN_LYUDOED = _order_of_battle(
    "velikan_lyudoed", "Velikan-Lyudoed", "Its Panzerfausts come a year before the equipment table's date."
)
PRINTED_SCENARIOS = table(
    "printed_scenarios",
    "Where and when each printed scenario is fought, its terrain and its set-up.",
    source="Scenarios",
)
SCENARIO_VICTORIES = table(
    "scenario_victories",
    "What wins each printed scenario, and the Victory Points for a major or a minor victory.",
    source="Scenarios",
    notes=(
        "Both sides may earn a minor victory in one game; each scores its own.",
        "Monster Mash gives no figure for the Americans' minor victory.",
        "A variant that has conditions of its own replaces the scenario's.",
    ),
)
SCENARIO_VARIANTS = table("scenario_variants", "Each printed scenario's variants.", source="Scenarios")

Printed = Annotated[Row, Input("Scenario", table=PRINTED_SCENARIOS)]
Variants = Annotated[
    tuple[Annotated[int, Input("Variant", 1, 20, usual=(1, 5))], ...], Input("Variants in play", 0, 20)
]
_ORDERS_OF_BATTLE = {
    each.name: each
    for each in (DOSE_OF_LEAD, HARD_LANDING, HIT_AND_FADE, MONSTER_MASH, PLANE_SMASH, VELIKAN_LYUDOED)
}


@dataclass(frozen=True)
class Contingent:
    """`count` is None where our copy has lost it; `by_variants` is the change that variants make."""

    side: str
    unit: str
    count: int | None
    quality: str | None
    details: str | None
    by_variants: int = 0

    def __str__(self) -> str:
        count = (
            self.count
            if self.count is not None
            else f"(count lost){f' {self.by_variants:+}' if self.by_variants else ''}"
        )
        quality = f"{self.quality.capitalize()} " if self.quality else ""
        return f"{count} × {quality}{self.unit}{f' ({self.details})' if self.details else ''}"


def _rows(play: Play, spec: TableSpec, scenario: Row) -> list[Row]:
    return [row for row in play.table(spec) if row.scenario == scenario.name]


@rule(source="Scenarios", example={"scenario": "hard_landing", "variants": (1,)})
def scenario_forces(play: Play, scenario: Printed, variants: Variants = ()) -> Sheet[Contingent]:
    """A printed scenario's order of battle, with the chosen variants worked in."""
    offered = [row.variant for row in _rows(play, SCENARIO_VARIANTS, scenario)]
    for variant in variants:
        play.require(
            variant in offered, f"{scenario.title} has {counted(len(offered), 'variant')}, not {variant}."
        )
    forces: dict[tuple[str, str], Contingent] = {}
    order_of_battle = _ORDERS_OF_BATTLE.get(f"scenario_{scenario.name}")
    if order_of_battle is None:
        raise play.illegal(f"{scenario.title} has no printed order of battle.")
    for row in play.table(order_of_battle):
        if row.variant and row.variant not in variants:
            continue
        if row.unit is None:
            graded = {key: each for key, each in forces.items() if each.side == row.side and each.quality}
            forces |= {key: replace(each, quality=row.quality) for key, each in graded.items()}
        elif old := forces.get((row.side, row.unit)):
            change = row.count or 0
            forces[row.side, row.unit] = replace(
                old,
                count=None if old.count is None else old.count + change,
                quality=row.quality or old.quality,
                details=row.details or old.details,
                by_variants=old.by_variants + change,
            )
        else:
            added = (row.count or 0) if row.variant else 0
            forces[row.side, row.unit] = Contingent(
                row.side, row.unit, row.count, row.quality, row.details, added
            )
    sides = [side for side, _ in forces]
    return Sheet(sorted(forces.values(), key=lambda each: sides.index(each.side)))


@rule(source="Scenarios", example={"scenario": "plane_smash"})
def printed_scenario(play: Play, scenario: Printed, variants: Variants = ()) -> Sheet[Line]:
    """One of the book's six scenarios: its battlefield, forces, victory conditions and variants."""
    limit = f" It lasts {counted(scenario.turns, 'turn')}." if scenario.turns else ""
    setting = f"{scenario.place}, {scenario.date}; {scenario.time}, {scenario.weather}.{limit}"
    lines = [Line(scenario.title, setting)]
    forces = play.run(scenario_forces, scenario, variants)
    for side in dict.fromkeys(each.side for each in forces):
        lines.append(Line(f"{side} forces", "; ".join(str(each) for each in forces if each.side == side)))
    victories = _rows(play, SCENARIO_VICTORIES, scenario)
    in_force = [row for row in victories if row.variant in variants] or [
        row for row in victories if not row.variant
    ]
    lines += [Line(f"{row.side} win, {row.victory_points} VP", row.condition) for row in in_force]
    lines += [
        Line("Terrain", scenario.terrain),
        Line("Set-up", scenario.set_up),
        Line("Mission Priority", scenario.mission_priority),
    ]
    for row in _rows(play, SCENARIO_VARIANTS, scenario):
        lines.append(
            Line(f"Variant {row.variant}{' (in play)' if row.variant in variants else ''}", row.change)
        )
    return Sheet(lines)
