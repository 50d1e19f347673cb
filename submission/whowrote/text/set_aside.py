"""The account of text that was read but does not count as evidence."""

from dataclasses import dataclass

# Stands between joined mails or rows, so that a signature or a quoted reply is known to end with its message.
# A form feed survives `normalise`, and is white space to everything after that.
MESSAGE_BREAK = "\n\f\n"


@dataclass(frozen=True)
class SetAside:
    reason: str  # completes "set aside as ...", such as "a quoted reply"
    text: str

    @property
    def words(self) -> int:
        return sum(any(map(str.isalnum, chunk)) for chunk in self.text.split())
