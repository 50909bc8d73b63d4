"""What the names in a map file stand for, in one game or in any."""

import difflib
import re
from collections.abc import Mapping

from workbench.board.finding import find_board
from workbench.board.pieces import Pieces
from workbench.engine import Ruleset
from workbench.engine.errors import FileError, InputError
from workbench.engine.names import folded, match
from workbench.games import GAMES, ruleset

MOST_UNKNOWN_LISTED = 12
# What a tile stands for if it is only decoration, and the terrain is that of the layer below.
NOTHING = "nothing"
_UNNAMED = re.compile(r"tile \d+")


class UnknownTerrainError(FileError):
    """`nearest` gives, for each unknown name, the valid one most like it, and `places` where it is."""

    def __init__(
        self, complaint: str, nearest: Mapping[str, str], places: Mapping[str, str], advice: str
    ) -> None:
        super().__init__(f"{complaint} Say what each stands for, as in terrain={dict(nearest)!r}.")
        self.complaint, self.nearest, self.places = complaint, dict(nearest), dict(places)
        self.advice = advice


class Vocabulary:
    """The terrain of one game, or of them all, after the user's own mapping."""

    def __init__(
        self, rules: Ruleset | None, mapping: Mapping[str, str] | None, of_tiles: bool = False
    ) -> None:
        games = [rules] if rules else map(ruleset, GAMES)
        self._games = [Pieces(each) for each in games if find_board(each.game)]
        self._owner = rules.game.title if rules else "any game"
        self._kinds = list(dict.fromkeys(folded(k) for each in self._games for k in each.terrain_kinds()))
        self._known = {
            name: folded(pieces.terrain_named(name))
            for pieces in reversed(self._games)
            for name in pieces.terrain_names()
        } | {kind: kind for kind in self._kinds}
        if not isinstance(mapping, Mapping | None):
            raise InputError(f"terrain must be a dict such as {{'bog': 'swamp'}}, not {mapping!r:.60}.")
        self._choices = [*self._kinds, NOTHING] if of_tiles else self._kinds
        self.mapping = {
            folded(str(name)): self._known.get(folded(str(kind)))
            or match(f"terrain for {name!r}:", kind, self._choices)
            for name, kind in (mapping or {}).items()
        }

    def kind(self, name: str) -> str | None:
        return self.mapping.get(folded(name)) or self._known.get(folded(name))

    def kind_within(self, name: str) -> str | None:
        """The one kind that a name such as "hexForest_02" mentions. "Dense forest" outranks "forest"."""
        words = re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold())
        spans = [(at, at + length) for length in (3, 2, 1) for at in range(len(words) - length + 1)]
        found = {span: kind for span in spans if (kind := self.kind(" ".join(words[slice(*span)])))}
        kinds = {
            kind
            for (start, end), kind in found.items()
            if not any(a <= start and end <= b and b - a > end - start for a, b in found)
        }
        return kinds.pop() if len(kinds) == 1 else None

    def height(self, kind: str) -> float:
        return max((pieces.usual_height(kind) for pieces in self._games), default=0.0)

    def translate(self, places: Mapping[str, str], source: str) -> dict[str, str]:
        """The kind for each name. `places` says where the file has each, for the error."""
        kinds = {name: kind for name in places if (kind := self.kind(name))}
        if len(kinds) < len(places):
            raise self.refusal({name: at for name, at in places.items() if name not in kinds}, source)
        return kinds

    def refusal(self, places: Mapping[str, str], source: str, advice: str = "") -> UnknownTerrainError:
        nearest, listed, shown = {}, [], {}
        for name in list(places)[:MOST_UNKNOWN_LISTED]:
            short, is_named = name[:40], not _UNNAMED.fullmatch(name)
            close = difflib.get_close_matches(folded(short), self._kinds, n=1, cutoff=0) if is_named else []
            nearest[short], shown[short] = (close or self._kinds)[0], places[name]
            listed.append(f"{short!r} ({places[name]}{f'; nearest: {close[0]}' if close else ''})")
        if more := len(places) - len(listed):
            listed.append(f"and {more:,} more")
        return UnknownTerrainError(
            f"{source}: Terrain unknown to {self._owner}: {'; '.join(listed)}. {advice}"
            f"Choose from: {', '.join(self._choices)}.",
            nearest,
            shown,
            advice,
        )
