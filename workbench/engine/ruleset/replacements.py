"""A house rule fitted to the rule that it replaces, so that the original's callers can rely on it."""

import inspect
import typing
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from typing import TYPE_CHECKING, Any, SupportsIndex

from workbench.engine.errors import RuleError, WorkbenchError
from workbench.engine.names import unknown
from workbench.engine.ruleset.outcomes import conformed
from workbench.engine.solving.provenance import Read, record
from workbench.engine.solving.tails import Undecided
from workbench.engine.wording import describe
from workbench.engine.writing.compound_kinds import Parameter
from workbench.engine.writing.definitions import Definition
from workbench.engine.writing.kinds import Amount, Choice, Kind, Text

if TYPE_CHECKING:
    from workbench.engine.writing.play import Play


@dataclass(frozen=True, eq=False, repr=False)
class Replacement(Definition):
    """It has the original's inputs, in their order, and gives outcomes of the original's type."""

    written: Definition
    original: Definition

    @cached_property
    def inputs(self) -> dict[str, Parameter]:
        own = self.written.inputs
        shared = {
            name: self._merged(own[name], each) if name in own else each
            for name, each in self.original.inputs.items()
        }
        return shared | {name: each for name, each in own.items() if name not in shared}

    def _merged(self, own: Parameter, original: Parameter) -> Parameter:
        default = original.default if own.required else own.default
        is_annotated = own.name in inspect.get_annotations(inspect.unwrap(self.function))
        says_more = is_annotated and not _is_a_bare_form_of(own.kind, original.kind)
        return replace(own if says_more else original, default=default)

    @cached_property
    def _omitted(self) -> dict[str, Parameter]:
        """Optional inputs that it does not take, perhaps because they were added after it was written."""
        return {name: parameter for name, parameter in self.inputs.items() if name not in self.written.inputs}

    @property
    def how_to_start(self) -> str:
        return f"Start it with def {self.name}({', '.join(['play', *self.original.inputs])})."

    def bound(self, play: "Play", inputs: Mapping[str, Any]) -> Callable[[], Any]:
        for name, parameter in self._omitted.items():
            if inputs[name] != parameter.kind.convert(parameter.default, name, play._rules):
                record(Read("omission", f"{play._rules.game.name}.{self.name}", column=parameter.label))
                play.note(f"Left out by your house rule: {parameter.label} ({describe(inputs[name])}).")
        call = self.written.bound(play, {name: inputs[name] for name in self.written.inputs})
        return lambda: self._conformed(call())

    @cached_property
    def _conform(self) -> Callable[[Any], Any]:
        hint = typing.get_type_hints(self.original.function).get("return", Any)
        return partial(conformed, hint=hint, name="the outcome")

    @cached_property
    def _conform_frozen(self) -> Callable[[Any], Any]:
        return lru_cache(maxsize=1024, typed=True)(self._conform)

    def _conformed(self, outcome: Any) -> Any:
        try:
            try:
                return self._conform_frozen(outcome)
            except (TypeError, Undecided):  # A dict, a list or a tail cannot be a key.
                return self._conform(outcome)
        except WorkbenchError as error:
            raise RuleError(
                f"Your {self.name} must answer as the rule that it replaces does: {error}"
            ) from None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Replacement) and self.written is other.written

    def __hash__(self) -> int:
        return hash(self.written)

    def __reduce_ex__(self, protocol: SupportsIndex) -> Any:
        return fitted, (self.written, self.original)


def _is_a_bare_form_of(own: Kind, original: Kind) -> bool:
    """A plain `int` or `str` says nothing against the original's range or choices."""
    if isinstance(original, Choice):
        return own in (Amount(), Text())
    return isinstance(original, Amount) and own == Amount(original.holds)


def fitted(written: Definition, original: Definition | None) -> Definition:
    """The definition that a variant holds. A rule that replaces nothing is held as it is."""
    written = written.written if isinstance(written, Replacement) else written
    if original is None or written is original:
        return written
    made = Replacement(
        *(written.function, written.name, written.source, written.provenance),
        *({**original.example, **written.example}, written.notes, written.worked, written.topic),
        written=written,
        original=original,
    )
    for name, each in written.inputs.items():
        if each.required and name not in original.inputs:
            nearest = unknown(f"input of the book's {made.name}:", name, original.inputs)
            raise RuleError(f"{nearest} An input of your own needs a default.")
    for name, each in original.inputs.items():
        if each.required and name not in written.inputs:
            raise RuleError(f"Your {made.name} lacks the input {name}. {made.how_to_start}")
    return made
