"""Routes to one situation agree under random house rules, and a composite rule feels each of its parts."""

import random
from dataclasses import replace
from functools import wraps

import pytest

import workbench as wb
from workbench.battlefield import Area, Battlefield, Table
from workbench.board.charting.map_shot import MapShot
from workbench.board.pieces import Pieces
from workbench.engine import inches
from workbench.engine.errors import IllegalError
from workbench.games.battlefront.assaults import Fate
from workbench.games.battlefront.combat import CloseCombatResult, FireResult
from workbench.games.battlefront.cover import Cover
from workbench.games.battlefront.going import Passage
from workbench.games.battlefront.lights import Illumination
from workbench.games.battlefront.obstacles.crossings import Crossed, Crossing
from workbench.games.battlefront.positions import Position
from workbench.games.battlefront.shelter import Shelter
from workbench.games.battlefront.turns import Manoeuvre
from workbench.games.battlefront.units import Discipline, State
from workbench.games.battlefront.wrecks import Wreck
from workbench.games.stargrunt.casualties import Casualties, Wound
from workbench.games.stargrunt.fire import FireEffect, Result, Shot
from workbench.games.stargrunt.heavy_weapons import PointHit
from workbench.games.stargrunt.movement import Pace
from workbench.games.stargrunt.sealing import Seal
from workbench.games.stargrunt.vehicles import MinorHit
from workbench.panels import CrtChart

SG, BF = wb.ruleset("stargrunt"), wb.ruleset("battlefront")
NO, YES = wb.refused("no."), wb.allowed("yes.")


def house_rules(book, draw, *tables):
    """Every choice among readings drawn afresh, and each figure of these tables moved by up to 1."""
    settings = {
        name: draw.choice(each.kind.samples(book))
        for name, each in book.game.contents.settings.items()
        if isinstance(book.setting(name), str)
    }
    cells = {
        name: {
            (row.name, column): cell + draw.randint(-1 if cell > 1 else 0, 1)
            for row in book[name]
            for column, cell in row.cells.items()
            if type(cell) is int
        }
        for name in tables
    }
    return book.variant("Drawn", settings=settings, tables=cells)


def two_units(rules, ground, distance, firer, target):
    """Each is a kind and its traits. The target stands in a patch of that ground, and faces the firer."""
    pieces, spot = Pieces(rules), (5.5, 2.5 + distance)
    placed = (("A", "Blue", (5.5, 2.5), 180, firer), ("B", "Red", spot, 0, target))
    units = tuple(
        replace(pieces.make_unit(kind, name, side, at), facing=facing, traits=tuple(traits.items()))
        for name, side, at, facing, (kind, traits) in placed
    )
    patch = Area(
        ground, tuple((spot[0] + x, spot[1] + y) for x, y in ((-1, -0.4), (1, -0.4), (1, 1), (-1, 1)))
    )
    own = pieces.battlefield()
    return Battlefield(
        Table(12, 40), scale=own.scale, open_ground=own.open_ground, areas=(patch,), units=units
    )


def chances(chart, renamed):
    rows = chart.result
    return rows.groupby(rows.meaning.map(lambda name: renamed.get(name, name))).exact.sum().to_dict()


@pytest.mark.parametrize("seed", range(6))
def test_stargrunts_map_chart_and_rule_agree(seed):
    draw = random.Random(seed)
    rules = house_rules(SG, draw, "cover") if seed else SG
    ground, distance = draw.choice(["clear", "scrub"]), draw.randint(2, 12)
    firer = {
        "quality": draw.choice(["regular", "veteran"]),
        "weapon": draw.choice(["Gauss rifle", "Hunting rifle"]),
    }
    target = {"armour": draw.choice(["battledress", "heavy_power"]), "figures": 12}
    troopers, cover = draw.randint(1, 6), rules["terrain"].cell(ground, "cover")
    inputs = {"troopers": troopers, "support": (), "distance": distance, "cover": cover, **firer, **target}
    chart = CrtChart(rules, **inputs)
    by_hand = chances(chart, {"miss": "unharmed"})
    assert by_hand["unharmed"] == rules.squad_fire.odds(**inputs).marginal("result")["miss"]
    field = two_units(rules, ground, distance, ("squad", firer | {"figures": troopers}), ("squad", target))
    chart.set(battlefield=field, firer="A", target="B")
    assert chances(chart, {}) == by_hand
    assert chart._attack.attack.table(rules).cells
    chart.close()


@pytest.mark.parametrize("seed", range(8))
def test_battlefronts_map_chart_and_rule_agree(seed):
    draw = random.Random(seed)
    rules = house_rules(BF, draw, "direct_fire_cover", "discipline_ratings", "flat_terrain") if seed else BF
    ground, light = (
        draw.choice(["open", "flat_marsh", "orchard", "rocky_ground"]),
        draw.choice(["day", "night_good"]),
    )
    target = {
        "position": draw.choice(list(Position)).value,
        "discipline": draw.choice(list(Discipline)).value,
        "night_trained": draw.random() < 0.5,
    }
    place = {"terrain": rules["terrain_chart"].cell(ground, "cover"), "flat": ground == "flat_marsh"}
    inputs = {"strength": draw.randint(1, 5), "visibility": light, **place, **target}
    chart = CrtChart(rules, **inputs)
    by_hand = chances(chart, {"no effect": "unharmed"})
    assert by_hand.get("knocked out", 0) == rules.direct_fire.odds(**inputs)["knocked_out"]
    field = two_units(rules, ground, 1, ("mmg", {"strength": inputs["strength"]}), ("infantry", target))
    chart.set(battlefield=field, firer="A", target="B", visibility=light)
    assert chances(chart, {}) == by_hand
    assert chart._attack.attack.table(rules).live_columns
    chart.close()


@pytest.mark.parametrize("seed", range(6))
def test_battlefronts_other_routes_to_a_shot_agree(seed):
    draw = random.Random(seed)
    rules = house_rules(BF, draw, "direct_fire_cover", "discipline_ratings")
    shot = {
        "strength": draw.randint(0, 6),
        "visibility": draw.choice(["day", "night_poor"]),
        "discipline": "veteran",
    }
    direct = dict(rules.direct_fire.odds(**shot, terrain="building"))
    assert dict(rules.direct_fire_rubble.odds(**shot).marginal("occupants")) == direct
    grazing = rules.grazing_attack.odds(**shot, starts_inside=True, terrain="building")
    assert dict(grazing) == dict(rules.direct_fire.odds(**shot, terrain="building", modifier=-1))


def by_name(odds):
    return dict(odds.map(lambda end: getattr(end, "effect", end).name))


def in_words(odds):
    return dict(odds.map(lambda result: result.replace("no_effect", "unharmed").replace("_", " ")))


@pytest.mark.parametrize("seed", range(8))
def test_battlefronts_shelling_spotting_and_mines_agree_with_their_bare_rules(seed):
    draw = random.Random(seed)
    rules = house_rules(BF, draw, "indirect_fire_cover", "mine_passage_modifiers", "spotting_shifts")
    light, position = draw.choice(["day", "dusk", "night_poor"]), draw.choice(list(Position))
    grade = draw.choice(list(Discipline))
    unit = {"position": position, "discipline": grade}
    shelled = rules.area_fire_on_unit.odds(unit, attack="shelling", visibility=light, factor=3)
    assert by_name(shelled) == in_words(rules.indirect_fire.odds(3, **unit, visibility=light))

    target = {"position": position, "action": draw.choice(["none", "sneak", "move"])}
    within = rules.spot(1, **target, visibility=light).within.to("in")
    seen = [bool(rules.spot_unit({}, target, tape, visibility=light)) for tape in (within, within + 1)]
    assert seen == [True, False]

    field = {"density": draw.choice(["scattered", "normal"]), "lane": draw.choice(["none", "marked"])}
    crossing = rules.cross_belt.odds({"kind": "tank", "discipline": grade}, [{"mines": [field]}], light)
    passage = rules.mine_passage.odds(field, "tracked", rules.night_discipline(light, grade))
    assert by_name(crossing) == in_words(passage)


@pytest.mark.parametrize("seed", range(6))
def test_stargrunts_bursts_and_mines_agree_with_their_bare_rules(seed):
    draw = random.Random(seed)
    rules = house_rules(SG, draw, "cover")
    squad = {"figures": draw.randint(1, 4), "armour": draw.choice(["battledress", "heavy_power"])}
    ground = draw.choice(["clear", "scrub", "rocks"])
    unit, cover = {"kind": "squad", "ground": ground, **squad}, rules["terrain"].cell(ground, "cover")
    for warhead, bare in (
        ("fuel_air", rules.fae_vs_squad.odds(**squad)),
        ("anti_personnel", rules.artillery_vs_infantry.odds(**squad, warhead="anti_personnel", cover=cover)),
    ):
        assert dict(rules.burst_on_unit.odds(unit, warhead).marginal("rank")) == dict(bare.map(sum))
    lost = rules.pass_counters.odds({"kind": "squad", **squad}, [{}]).marginal("lost")
    attack = rules.minefield_attack.odds("mixed", "regular", **squad)
    assert dict(lost) == dict(attack.map(lambda effect: effect.wounded + effect.killed))


def test_an_unspotted_target_on_the_map_is_refused():
    field = two_units(BF, "orchard", 9, ("mmg", {}), ("infantry", {}))
    with pytest.raises(IllegalError, match="not spotted"):
        MapShot(field, (("firer", "A"), ("target", "B"))).results(BF)


@pytest.mark.parametrize("seed", range(2))
def test_stargrunts_duel_agrees_with_two_squads_on_the_table(seed):
    rules = house_rules(SG, random.Random(seed), "confidence_threats")
    field = two_units(
        rules, "clear", 8, ("squad", {"figures": 3, "support_weapons": 1}), ("squad", {"figures": 4})
    )
    low, high = wb.playtest(wb.Scenario(rules, field, turns=300), 500, seed=seed).wins.interval("Blue", 0.999)
    squads = {"blue_troopers": 3, "blue_support": "Conventional SAW", "red_troopers": 4}
    assert low <= wb.duel(rules, **squads, confidence_tests=True)["blue_wins"] <= high


TANK = {"kind": "Tank", "gun": "HKP", "gun_size": 3}
ARMOURED = {"kind": "Tank", "armour_class": 3}
SQUADS = {"firer": {"figures": 3, "support_weapons": 1}, "target": {"figures": 3}, "inches_apart": 8}
NIGHT = {"visibility": "night_good"}
SHOT = {"firer": {"kind": "medium_gun", "anti_armour": 6}, "target": {}, "tape": 3}
# A composite, its inputs, and for each of its parts an outcome that the book's would not always give.
COMPOSITES = [
    (
        SG,
        "fire_at_unit",
        SQUADS,
        {
            "may_fire": NO,
            "weapons_manned": 0,
            "squad_fire": FireEffect(Result.MISS),
            "range_die": 12,
            "firer_dice": (4, 4),
            "fire_on_squad": FireEffect(Result.MISS),
            "small_arms_fire": Shot(Result.MISS),
            "hits_on_squad": Casualties(),
            "impact_vs_armour": Wound.KILLED,
            "harm_to_squad": wb.UNHARMED,
        },
    ),
    (
        SG,
        "fire_at_unit",
        SQUADS | {"reaction": True},
        {
            "reaction_fire": YES,
            "opportunity_fire_shift": 12,
            "opportunity_fire_eligibility": NO,
        },
    ),
    (
        SG,
        "fire_at_unit",
        {"firer": TANK, "target": ARMOURED, "inches_apart": 8, "aspect_step": 90},
        {
            "weakest_armour": 5,
            "fire_on_point_target": PointHit(),
            "small_arms_fire": Shot(Result.MISS),
            "armour_roll": 99,
            "non_penetrating_hit": MinorHit.SYSTEMS,
            "harm_to_point_target": wb.UNHARMED,
        },
    ),
    (
        SG,
        "fires_in_reaction",
        {"firer": {}},
        {
            "reaction_fire": YES,
            "opportunity_fire_eligibility": NO,
            "opportunity_fire_test": True,
            "reaction_test": True,
        },
    ),
    (
        SG,
        "activation",
        {"unit": {"suppression": 1}},
        {"shed_suppression": (0, 2), "remove_suppression": True},
    ),
    (
        SG,
        "nerve_after_attack",
        {"unit": {"just_lost": 1}},
        {"confidence_threat": None, "confidence_test": "routed"},
    ),
    (
        SG,
        "move_allowance",
        {"unit": {"in_position": True}},
        {"reaction_test": True, "movement_rate": Pace(1, 4)},
    ),
    (
        SG,
        "burst_on_unit",
        {"unit": {"kind": "APC", "armour_class": 2, "figures": 1}},
        {
            "fae_impact_die": 4,
            "weakest_armour": 5,
            "vehicle_sealed": False,
            "armour_roll": 99,
            "non_penetrating_hit": MinorHit.SYSTEMS,
            "fae_vs_infantry": Wound.UNHARMED,
        },
    ),
    (
        SG,
        "minefield_attack",
        {**SG.minefield_attack.example, "mines": "mixed", "suspension": "tracks"},
        {"occupant_in_wreck": Wound.KILLED},
    ),
    (
        SG,
        "terrain_cost",
        {"unit": "squad", "ground": "bunker", "unit_hatches": "closed"},
        {"building_seal": Seal(True)},
    ),
    (
        SG,
        "duel",
        {"blue_troopers": 2, "red_troopers": 2, "confidence_tests": True},
        {
            "range_die": 12,
            "impact_vs_armour": Wound.KILLED,
            "remove_suppression": True,
            "confidence_test": "routed",
        },
    ),
    (
        BF,
        "fire_at_unit",
        SHOT | NIGHT,
        {
            "may_fire": NO,
            "from_the_flank": True,
            "firer_modifier": -3,
            "flat_ground": True,
            "shelter_at": Shelter(Position.DUG_IN, Cover.OPEN),
            "direct_fire": FireResult.NO_EFFECT,
            "cover_direct_fire": -3,
            "illumination": Illumination(0, 0),
            "night_discipline": Discipline.ELITE,
            "fire_combat": FireResult.NO_EFFECT,
            "fire_score": 1,
            "fire_result": FireResult.NO_EFFECT,
            "state_after": None,
            "fire_effect": wb.UNHARMED,
        },
    ),
    (
        BF,
        "fire_at_unit",
        SHOT | {"target": {"kind": "tank", "armour": 4, "lines": ["bocage"], "action": "move"}},
        {
            "bocage_armour": 9,
            "knocked_out_vehicle": Wreck.COLD,
        },
    ),
    (
        BF,
        "fire_at_unit",
        SHOT | {"target": {"in_fort": True}},
        {"fire_at_fort_occupants": FireResult.KNOCKED_OUT},
    ),
    (
        BF,
        "assault_unit",
        {"unit": {}, "target": {"ground": "stone_building"}} | NIGHT,
        {
            "zero_rating_assault": NO,
            "building_close_combat": NO,
            "cover_close_combat": 5,
            "close_combat_score": 1,
            "assault": Fate(CloseCombatResult.DEFENDER_KNOCKED_OUT),
            "fire_effect": wb.UNHARMED,
        },
    ),
    (
        BF,
        "bogged_close_combat",
        {"troops": 3, "vehicle": 4, "crew_discipline": "elite"} | NIGHT,
        {
            "assault": Fate(CloseCombatResult.DEFENDER_KNOCKED_OUT),
            "night_discipline": Discipline.RAW,
        },
    ),
    (
        BF,
        "spot_unit",
        {"observer": {}, "target": {"position": "improved", "action": "move"}, "tape": 3} | NIGHT,
        {
            "shelter_at": Shelter(Position.DUG_IN, Cover.OPEN),
            "position_after_moving": Position.DUG_IN,
            "flat_ground": True,
            "illumination": Illumination(0, 0),
            "sneak_spotting": False,
            "spotting_range": inches(1),
        },
    ),
    (
        BF,
        "area_fire_on_unit",
        {"unit": {}, "attack": "shelling"} | NIGHT,
        {
            "shelter_at": Shelter(Position.DUG_IN, Cover.OPEN),
            "cover_indirect_fire": -3,
            "night_discipline": Discipline.ELITE,
            "fire_effect": wb.UNHARMED,
        },
    ),
    (
        BF,
        "cross_belt",
        BF.cross_belt.example,
        {
            "cross_obstacle": Crossed(True, Crossing.FREE),
            "bog_down": True,
            "minefield_legality": NO,
            "night_discipline": Discipline.ELITE,
            "state_after": None,
            "knocked_out_vehicle": Wreck.COLD,
        },
    ),
    (BF, "attack_fort", BF.attack_fort.example, {"illumination": Illumination(0, -2), "fire_score": 1}),
    (BF, "direct_fire_rubble", {"strength": 4}, {"fire_score": 1, "fire_result": FireResult.NO_EFFECT}),
    (BF, "assault_pontoon", {"attacker": 2}, {"close_combat_score": 0}),
    (BF, "shell_bridge", {"bridge": "permanent", "factor": 4}, {"indirect_fire": FireResult.KNOCKED_OUT}),
    (
        BF,
        "terrain_hazard",
        {"unit": "tank", "ground": "open", "across": ["bocage"]},
        {
            "passage": Passage(1),
            "cross_obstacle": Crossed(True, Crossing.FREE),
            "bog_down": True,
        },
    ),
    (BF, "move_allowance", {"unit": "tank"}, {"moves_in_turn": 1}),
    (
        BF,
        "recovery",
        {"unit": {"bogged": True}} | NIGHT,
        {
            "manoeuvre_modifier": 5,
            "night_discipline": Discipline.ELITE,
            "bog_down": False,
            "manoeuvre_roll": Manoeuvre(0, State.GOOD_ORDER),
        },
    ),
    (
        BF,
        "dig",
        {"unit": {}},
        {"improve_position": True, "flat_ground": True, "night_discipline": Discipline.RAW},
    ),
    (
        BF,
        "duel",
        {"blue": "mmg", "red": "infantry", "rally": True},
        {
            "may_fire": NO,
            "fire_combat": FireResult.KNOCKED_OUT,
            "firer_modifier": 0,
            "state_after": None,
            "manoeuvre_roll": Manoeuvre(0, State.DISORDERED),
            "state_at_end_of_turn": State.GOOD_ORDER,
        },
    ),
]


def answer(rules, name, inputs):
    try:
        return dict(rules[name].odds(**inputs))
    except IllegalError as refusal:
        return str(refusal)


@pytest.mark.parametrize(
    ("book", "name", "inputs", "part", "outcome"),
    [
        pytest.param(book, name, inputs, part, outcome, id=f"{book.game.name}.{name}-{part}")
        for book, name, inputs, parts in COMPOSITES
        for part, outcome in parts.items()
    ],
)
def test_replacing_a_part_moves_the_composite(book, name, inputs, part, outcome):
    fixed = wraps(book[part].definition.function)(lambda play, *given, **named: outcome)
    house = book.variant("Replaced", rules=[wb.rule(name=part)(fixed)])
    assert answer(house, name, inputs) != answer(book, name, inputs)
