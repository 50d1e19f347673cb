"""The account of text that was read but does not count as evidence."""

from dataclasses import dataclass


@dataclass(frozen=True)
class SetAside:
    reason: str  # completes "set aside as ...", such as "a quoted reply"
    text: str
