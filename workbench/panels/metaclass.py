"""Telling a panel when it is wholly made, so that what it did while opening is no step to undo."""

import inspect
from typing import Any

from traitlets import MetaHasTraits


class PanelClass(MetaHasTraits):
    def __call__(cls, /, *arguments: Any, **inputs: Any) -> Any:
        """Only here is it known that the last subclass's `__init__` has ended."""
        panel = super().__call__(*arguments, **inputs)
        try:
            panel._opened(inputs.keys())
        except BaseException:
            panel.close()
            raise
        return panel

    @property
    def __signature__(cls) -> inspect.Signature:
        """Or `help` would give that of `__call__`."""
        _, *parameters = inspect.signature(inspect.getattr_static(cls, "__init__")).parameters.values()
        return inspect.Signature(parameters)
