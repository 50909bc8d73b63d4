"""The maps that come with a game."""

from workbench.battlefield import Battlefield, MapFile
from workbench.board.finding import find_board
from workbench.board.pieces import Pieces
from workbench.engine import Ruleset


def example_maps(rules: Ruleset) -> dict[str, MapFile]:
    """The panels' opening positions by their files' names, and then the board's own map by its name."""
    if (board := find_board(rules.game)) is None:
        return {}
    pieces, openings = Pieces(rules), sorted((rules.game.data_folder / "openings").glob("*.json"))
    maps = {path.stem.replace("_", " "): pieces.map_file(f"openings/{path.name}") for path in openings}
    return maps | {pieces.battlefield().name or "the map": pieces.map_file(board.map)}


def first_map(rules: Ruleset) -> Battlefield:
    """One with forces on it, if there is any."""
    fields = (saved.battlefield for saved in example_maps(rules).values())
    return next((field for field in fields if field.units), Pieces(rules).battlefield())
