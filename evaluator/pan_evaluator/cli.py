"""The `evaluate` command."""


def evaluate() -> None:
    """Score runs against a corpus's truth."""
    raise NotImplementedError
