"""Finding the mistakes in a board when its game is opened, and not when a panel first needs the rule."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from workbench.battlefield import Battlefield, Unit
from workbench.board.binding import bind
from workbench.board.board import Board
from workbench.board.effects import Effect
from workbench.board.facts import Facts, UnitFacts
from workbench.board.finding import board_of
from workbench.board.looks import look_facts
from workbench.board.mine_sites import Encounter, layout_of, mine_facts, opening_mines, route_facts
from workbench.board.missions import Aim, Mission
from workbench.board.pieces import Pieces
from workbench.board.roles.blast import Landing, NoAttackError, Zone
from workbench.board.roles.fire import AttackFacts, ShotFacts
from workbench.board.roles.role import AnyRule, Duty, fits, type_in_words
from workbench.board.roles.turn import OutcomeFacts
from workbench.board.scene import Scene
from workbench.board.steps import step_facts, steps_of
from workbench.board.sweeps import Sweep
from workbench.board.traits import declared_traits
from workbench.board.unit_options import declared_options
from workbench.engine import Ruleset
from workbench.engine.errors import IllegalError, RuleError, TooLargeError, WorkbenchError
from workbench.engine.names import unknown

_MOST_TRIALS = 30
_ROLLS = 8


def check_board(rules: Ruleset) -> None:
    """Its rules' inputs are facts or controls, its maps hold only known pieces, and its rules run on them."""
    board, folder = board_of(rules.game), rules.game.data_folder
    for duty in board.duties():
        with _blaming(_place_of(duty.rule), rules):
            bind(duty.rule.name, rules[duty.rule].inputs, duty.facts, board)
    pieces = Pieces(rules)
    for name, field in _maps(pieces):
        with _blaming(str(folder / name), rules):
            check_pieces(Scene(rules, field))
    scene = Scene(rules, pieces.battlefield())
    with _blaming(str(folder / "board.py"), rules):
        _check_names(scene)
    _try_rules(scene)


def check_pieces(scene: Scene) -> None:
    field, pieces = scene.field, scene.pieces
    for kind in {field.open_ground, *(area.kind for area in field.areas if area.kind)}:
        pieces.terrain_named(kind)
    for unit in scene.units:
        scene.check_unit(unit._unit)
    for marker in field.markers:
        for name, _ in marker.options:
            pieces.marker_option(marker, name)
        pieces.marker_kind(marker.kind)
    for mines in field.minefields if scene.board.mines else ():
        facts = mine_facts(scene, mines)
        for name in dict(mines.options).keys() & declared_traits(facts._options).keys():
            facts.trait(name)


def _place_of(rule: AnyRule) -> str:
    code = rule.definition.function.__code__
    return f"{code.co_filename}, line {code.co_firstlineno}"


@contextmanager
def _blaming(place: str, rules: Ruleset) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        kind = "" if isinstance(error, WorkbenchError) else f"{type(error).__name__}: "
        hint = next(_words_among_numbers(rules), "") if isinstance(error, TypeError) else ""
        raise RuleError(f"{place}: {kind}{error}{hint}") from error


def _words_among_numbers(rules: Ruleset) -> Iterator[str]:
    for name in rules.game.contents.tables:
        rows = list(rules[name])
        for row in rows:
            for column, cell in row.cells.items():
                if type(cell) is str and any(type(other.cells[column]) is int for other in rows):
                    yield f". In the table {name}, {column} for {row} is {cell!r}: should it be a number?"


def _maps(pieces: Pieces) -> Iterator[tuple[str, Battlefield]]:
    board = pieces.board
    names = [board.map, board.sight.opening if board.sight else ""]
    names += board.blast.set_ups.values() if board.blast else ()
    for name in filter(None, names):
        yield name, pieces.map_file(name).battlefield
    if board.mines and board.mines.opening:
        yield board.mines.opening, opening_mines(pieces)


def _check_names(scene: Scene) -> None:
    """Of traits and controls, where a role gives them as text."""
    board = scene.board
    for name in declared_traits(board.traits):
        if hasattr(UnitFacts, name) or name in UnitFacts.__annotations__:
            raise RuleError(f"Rename the trait {name!r}: every unit has a fact of that name already.")
    if board.sight:
        declared_options(scene)
    if blast := board.blast:
        controls = scene.controls_of(blast)
        for name in (*blast.opens_with, *blast.offers, *(blast.ladder[:1] if blast.ladder else ())):
            if name not in controls:
                raise unknown("control of the blast rules:", name, controls)


def _try_rules(scene: Scene) -> None:
    """Roll each rule whose facts the game's own maps supply, and check what it gives."""
    board, duties = scene.board, list(scene.board.duties())
    for facts in _situations(scene):
        for duty in (duty for duty in duties if duty.facts is type(facts)):
            outcomes = _outcomes(duty, facts)
            if isinstance(facts, AttackFacts):
                _try_outcomes(facts.target, outcomes)
    for firer, target in _foes(scene)[:1] if board.blast else ():
        _try_blast(Mission(scene, firer.side, Aim(target.at, target=target.name)), scene.unit(target))


def _foes(scene: Scene) -> list[tuple[Unit, Unit]]:
    """The nearest first, since a rule may refuse a long shot."""
    units = [unit._unit for unit in scene.units]
    pairs = [(one, other) for one in units for other in units if one.side != other.side]
    return sorted(pairs, key=lambda pair: scene.distance(pair[0].at, pair[1].at))[:_MOST_TRIALS]


def _situations(scene: Scene) -> Iterator[Facts]:
    board = scene.board
    yield Facts(scene)
    for unit in scene.units[:_MOST_TRIALS]:
        yield from (unit, scene.acting(unit))
    for unit in scene.units[:1] if board.move else ():
        yield from (step_facts(scene, unit, sort) for sort in steps_of(scene).sorts[:_MOST_TRIALS])
    for observer, target in _foes(scene)[:1] if board.sight else ():
        places, _ = Sweep(scene, observer, target, "target").standing("target")
        yield from (look_facts(scene, observer, placed._unit) for placed in places[:_MOST_TRIALS])
    for firer, target in (
        _foes(scene)[:1] if board.fire and not (board.fire.weapons or board.fire.parts) else ()
    ):
        ends = scene.unit(firer), scene.unit(target)
        given = {
            "firer": ends[0],
            "target": ends[1],
            "weapon": "",
            "part": "",
            "phase": "",
            "reaction": False,
        }
        yield scene.line(AttackFacts, *ends, **given, shots=(scene.line(ShotFacts, *ends, **given),))
    if board.mines and not board.mines.breaches:
        mined = Scene(scene.rules, opening_mines(scene.pieces))
        for unit, site in zip(mined.units, layout_of(mined).sites[:1], strict=False):
            yield route_facts(mined, unit, [Encounter(site, min(site.cells), min(site.cells))])


def _outcomes(duty: Duty, facts: Facts) -> set[object]:
    """Those of a few rolls; none if the rule refuses."""
    scene, outcomes = facts._scene, set()
    with _blaming(_place_of(duty.rule), scene.rules), suppress(IllegalError, NoAttackError, TooLargeError):
        question = scene.ask(duty.rule, facts)
        for seed in range(_ROLLS):
            roll = question.roll(seed)
            outcomes.add(roll.outcome)
            _check_outcome(duty, roll.outcome, scene.board)
            if not any(step.kind == "die" for step in roll.steps):
                break
    return outcomes


def _check_outcome(duty: Duty, outcome: object, board: Board) -> None:
    if not fits(outcome, duty.gives):
        raise RuleError(f"{duty.rule.name} must give {type_in_words(duty.gives)}, not {outcome!r:.40}.")
    if isinstance(outcome, Effect):
        traits = declared_traits(board.traits)
        for name in dict((*outcome.sets, *outcome.adds)).keys() - traits.keys():
            raise unknown(f"trait in the effect of {duty.rule.name}:", name, traits)


def _try_outcomes(unit: UnitFacts, outcomes: Iterable[object]) -> None:
    """A simple game's outcomes go on to the turn role."""
    scene = unit._scene
    for duty in (duty for duty in scene.board.turn.duties() if duty.facts is OutcomeFacts):
        for outcome in outcomes:
            if not isinstance(outcome, Effect):
                _outcomes(duty, OutcomeFacts(scene, unit=unit, outcome=outcome))


def _try_blast(mission: Mission, target: UnitFacts) -> None:
    duties = {duty.name: duty for duty in mission.role.duties()}
    zones: tuple[Zone, ...] = ()
    with (
        _blaming(_place_of(mission.role.template), mission.scene.rules),
        suppress(IllegalError, NoAttackError),
    ):
        zones = mission.pattern.zones
    for zone in zones[:1]:
        landings = _outcomes(duties["scatter"], mission.fired()) if "scatter" in duties else {Landing()}
        for roll in {landing.roll for landing in landings if isinstance(landing, Landing)}:
            _try_outcomes(target, _outcomes(duties["effect"], mission.burst(target, zone.name, roll)))
