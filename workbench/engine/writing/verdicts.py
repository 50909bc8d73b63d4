"""The answer of a legality check."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Verdict:
    """Whether something is allowed, and why. It is true or false in an `if`."""

    allowed: bool
    reason: str

    def __bool__(self) -> bool:
        return self.allowed

    def __str__(self) -> str:
        return f"{'Allowed' if self.allowed else 'Not allowed'}: {self.reason}"


def allowed(reason: str) -> Verdict:
    return Verdict(True, reason)


def refused(reason: str) -> Verdict:
    return Verdict(False, reason)
