"""The one error that users see, and the way it reaches their terminal."""

import sys


class InputError(ValueError):
    """Something the user can put right. The message names the file and the cause. Each argument is one line."""

    def __str__(self) -> str:
        return "\n".join(map(str, self.args))


def printable(text: str) -> str:
    """Spell out control characters, so that a file name or an id cannot steer the terminal."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def tell(*lines: str) -> None:
    """Write progress, a warning or an error to standard error. A line break within a line is spelled out."""
    print("\n".join(map(printable, lines)), file=sys.stderr)
