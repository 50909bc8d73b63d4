"""Finding the mistakes in a board when its game is opened, and not when a panel first needs the rule."""

from workbench.board.binding import bind
from workbench.board.finding import board_of
from workbench.board.mine_sites import mine_facts
from workbench.board.pieces import Pieces
from workbench.board.scene import Scene
from workbench.board.traits import declared_traits
from workbench.engine import Ruleset
from workbench.engine.errors import RuleError, WorkbenchError


def check_board(rules: Ruleset) -> None:
    """Every rule's inputs are facts or controls, and the game's own map has only pieces that it knows."""
    board = board_of(rules.game)
    for duty in board.duties():
        try:
            bind(duty.rule.name, rules[duty.rule].inputs, duty.facts, board)
        except WorkbenchError as error:
            code = duty.rule.definition.function.__code__
            raise RuleError(f"{code.co_filename}, line {code.co_firstlineno}: {error}") from None
    field = Pieces(rules).battlefield()
    try:
        check_pieces(Scene(rules, field))
    except WorkbenchError as error:
        raise RuleError(f"{rules.game.data_folder / board.map}: {error}") from None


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
