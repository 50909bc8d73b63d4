"""The part of a map panel that holds its battlefield, and saves and loads it."""

import os
from collections.abc import Hashable, Iterable, Mapping
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

from workbench.battlefield import (
    Battlefield,
    MapFile,
    SharedBattlefield,
    Unit,
    save_map,
)
from workbench.battlefield.files import MOST_BYTES
from workbench.engine import Ruleset
from workbench.engine.errors import FileError, InputError, WorkbenchError
from workbench.engine.history import History
from workbench.engine.paths import PathLike, as_path, read_bytes
from workbench.files.file_kinds import FileKind, kind_of_file
from workbench.files.house_rule_files import from_toml
from workbench.games import ruleset
from workbench.maps import as_battlefield, map_in, open_map
from workbench.panels.answer import Answer
from workbench.panels.failures import failures_only_shown
from workbench.panels.map_editing.edits import renamed_units
from workbench.panels.panel import Panel, Subject
from workbench.panels.panel_state import PanelState
from workbench.panels.python_source import literal
from workbench.project import Project
from workbench.project.files import map_as_data
from workbench.project.opening import open_into
from workbench.project.setups import seen_by


class PanelWithMap(Panel):
    def __init__(self, game: Subject, /, battlefield: Any = None, **inputs: Any) -> None:
        """`battlefield` is a battlefield, a map file's path or content, or a panel to share one with."""
        rules = game.rules if isinstance(game, Project) else ruleset(game)
        self._file = open_map(battlefield, rules) if isinstance(battlefield, str | os.PathLike) else None
        battlefield = self._file.battlefield if self._file else battlefield
        self._given = None if battlefield is None else _holder_of(battlefield, rules)
        if isinstance(game, Project) and self._given:
            game.battlefield = self._given.current
        self._units_known: tuple[Unit, ...] = ()
        self._last_seen: tuple[Battlefield, Hashable, Battlefield] | None = None
        super().__init__(game, **inputs)

    def _opening_battlefield(self) -> Battlefield:
        raise NotImplementedError

    def _shown(self) -> Battlefield:
        """The battlefield as this panel's user may see it."""
        field, viewer = self.battlefield, (self.rules, self._viewer)
        if self._last_seen is None or self._last_seen[0] is not field or self._last_seen[1] != viewer:
            self._last_seen = field, viewer, seen_by(self.rules, field, self._viewer)
        return self._last_seen[2]

    @property
    def battlefield(self) -> Battlefield:
        """The map and all on it. Assigning to it can be undone."""
        return self._shared.current

    @battlefield.setter
    def battlefield(self, battlefield: Any) -> None:
        with self._step():
            self._shared.update(_holder_of(battlefield, self.rules).current)

    def save(self, path: PathLike) -> Path:
        """Write the map, the game's name and the inputs. A player's view writes only what it shows."""
        game, house_rules = self.rules.game.name, self.rules.name if self.rules.is_variant else ""
        return save_map(path, self._shown(), self._saved_inputs(), game, type(self).__name__, house_rules)

    def load(
        self, path: PathLike, *, terrain: Mapping[str, str] | None = None, squares: float | None = None
    ) -> None:
        """Open a map as `read_map` does, with its game and inputs; or a project, scenario or house-rule file.

        It can be undone. If it is refused, nothing changes.
        """
        self._load_content(read_bytes(path, MOST_BYTES), str(path), as_path(path).parent, terrain, squares)

    def _load_content(
        self,
        content: bytes,
        name: str,
        folder: Path | None,
        terrain: Mapping[str, str] | None,
        squares: float | None = None,
    ) -> None:
        kind, project = kind_of_file(content), self._follower.project
        if project and kind not in (None, FileKind.MAP):
            open_into(project, content, name)
        elif kind is FileKind.HOUSE_RULES:
            self.rules = from_toml(content, name, ruleset)
        elif kind is FileKind.PROJECT:
            open_into(whole := Project(self.rules), content, name)
            with failures_only_shown(), closing(type(self)(whole)) as opened:
                state = opened.state
            self.state = state
        else:
            saved = map_in(content, name, self.rules, terrain, squares, any_game=True, folder=folder)
            if kind is None:  # Terrain alone, so the army goes on waiting beside it.
                saved = saved._replace(battlefield=replace(saved.battlefield, tray=self.battlefield.tray))
            self._load(saved, name)

    def close(self) -> None:
        if hasattr(self, "_shared"):
            self._shared.unsubscribe(self._follower.fall_behind)
        super().close()

    def _find_map(self, same_game: bool) -> None:
        if project := self._follower.project:
            self._use_map(project._shared_map(self._opening_battlefield))
        elif not same_game:
            self._use_map(
                self._given or SharedBattlefield(self._opening_battlefield(), self._follower.history)
            )
        self._given = None

    def _use_map(self, holder: SharedBattlefield | None) -> None:
        assert holder is not None
        if hasattr(self, "_shared"):
            self._shared.unsubscribe(self._follower.fall_behind)
        self._shared: SharedBattlefield = holder
        holder.subscribe(self._follower.fall_behind)

    def _is_on_example(self) -> bool:
        return self.battlefield == self._opening_battlefield()

    def _open_example(self) -> None:
        with self._one_update():
            self.battlefield = self._opening_battlefield()
            self._restore_what_fits(self._view_input(self._viewer))

    def _answer_afresh(self) -> Answer:
        """An input that named a unit follows it to its new name."""
        units, self._units_known = self._units_known, self._shown().units
        if names := renamed_units(units, self._units_known):
            before = dict(self._inputs)
            self._refresh_parameters()
            named = {key: old for key, old in before.items() if isinstance(old, str) and old in names}
            followed = {key: names[old] for key, old in named.items() if self._inputs.get(key) != old}
            self._inputs, self._known = before | followed, {}
        return super()._answer_afresh()

    def _arguments(self) -> dict[str, str]:
        """A photo would be pages of source, and bears on no answer."""
        if (field := replace(self._shown(), photo=None)) == self._opening_battlefield():
            return super()._arguments()
        return super()._arguments() | {"battlefield": literal(map_as_data(field))}

    def _saved_inputs(self) -> dict[str, Any]:
        """Those that rebuild the set-up; the rest follow from the map."""
        arguments = self._arguments()
        return {name: value for name, value in self.inputs.items() if name in arguments}

    def _load(self, saved: MapFile, source: str) -> None:
        rules = self.rules if saved.game == self.rules.game.name else ruleset(saved.game)
        # Tried on a panel of its own, so that a refusal never reaches those that share this map.
        try:
            with failures_only_shown(), closing(type(self)(rules, saved.battlefield)) as trial:
                trial._take_inputs(saved)
                field, state = trial.battlefield, trial._state()
        except WorkbenchError as error:
            raise FileError(f"{source}: {error}") from None
        with self._one_update():
            if rules is not self.rules:
                self.rules = saved.game
            self.battlefield = field
            self._restore_what_fits(state)

    def _take_inputs(self, saved: MapFile, but: Iterable[str] = ()) -> None:
        """One that is well formed but does not fit the map, such as an aim beyond its edge, is left out."""
        inputs = {name: value for name, value in saved.inputs.items() if name not in but}
        if saved.panel != type(self).__name__ or not inputs:
            return
        try:
            self.set(**inputs)
        except InputError:
            self.set(**{name: value for name, value in inputs.items() if not self._misfits(name, value)})

    def _misfits(self, name: str, value: object) -> bool:
        is_well_formed = False
        try:
            self._known[name].kind.read(value, name, self.rules)
            is_well_formed = True
            self._checked({name: value})
        except (KeyError, WorkbenchError):
            return is_well_formed
        return False

    def _opened(self, given: Iterable[str]) -> None:
        if self._file:
            self._take_inputs(self._file, but=given)
        super()._opened(given)

    def _take_up(self, state: PanelState) -> None:
        rules = state.rules(self.rules)
        field = None if state.battlefield is None else as_battlefield(state.battlefield, rules)
        with self._one_update():
            if rules != self.rules:
                self.rules = rules
            self.battlefield = field or self.battlefield
            self._restore_what_fits(state.inputs)

    def _shared_history(self) -> History | None:
        return self._given.history if self._given else None

    def _map_holder(self) -> SharedBattlefield:
        return self._shared

    def _map_as_data(self) -> dict[str, Any]:
        return {"battlefield": map_as_data(self._shown())}

    def _view_input(self, view: str) -> dict[str, str]:
        return {"view": view}

    @property
    def _viewer(self) -> str:
        """A panel may have an input `view` of its own, which its project then follows."""
        return str(self._inputs.get("view", super()._viewer))


def _holder_of(battlefield: object, rules: Ruleset) -> SharedBattlefield:
    if isinstance(battlefield, PanelWithMap):
        return battlefield._shared
    if isinstance(battlefield, SharedBattlefield):
        return battlefield
    return SharedBattlefield(as_battlefield(battlefield, rules))
