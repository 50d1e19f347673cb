"""What `-i` names."""

from pathlib import Path


def locate_input(name: str) -> Path:
    """The path that holds a dataset's inputs."""
    return Path(name)
