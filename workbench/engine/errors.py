"""Every error that a user can cause."""

import re


class WorkbenchError(Exception):
    """Base of every error that a user can cause. Its message is one line that names the cause."""


class InputError(WorkbenchError, ValueError):
    """A value of the wrong type, or out of range."""


class UnknownNameError(WorkbenchError, KeyError, AttributeError):
    """A misspelt name. Also a KeyError and an AttributeError, so that `get` and `hasattr` behave."""

    def __str__(self) -> str:
        return str(self.args[0])


class IllegalError(WorkbenchError):
    """An attempt that the rules forbid."""

    @property
    def reason(self) -> str:
        """Why, without the name of the rule."""
        return re.sub(r"^Not allowed by .*?(?: \(.*?\))?: ", "", str(self))


class DiceError(WorkbenchError):
    """Given dice that do not fit the rule: too few, too many, or a face that the die lacks."""


class TooLargeError(WorkbenchError):
    """Work that would not end in reasonable time."""


class RuleError(WorkbenchError):
    """A rule written in a way that the engine cannot answer for."""


class FileError(WorkbenchError):
    """A file that cannot be read or written."""
