"""A fitted part, which is a dataclass or named tuple of arrays and further parts, as named arrays and back."""

from collections.abc import Mapping
from typing import Any, TypeVar, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

Part = TypeVar("Part")


def flattened(part: Any, name: str) -> dict[str, NDArray[Any]]:
    if isinstance(part, np.ndarray | np.generic):
        return {name: np.asarray(part)}
    inner = (flattened(getattr(part, field), f"{name}/{field}") for field in get_type_hints(type(part)))
    return {key: array for arrays in inner for key, array in arrays.items()}


def rebuilt(kind: type[Part], arrays: Mapping[str, NDArray[Any]], name: str) -> Part:
    """It raises KeyError for a missing array."""
    fields = {f"{name}/{field}": hint for field, hint in get_type_hints(kind).items()}
    return kind(*(arrays[key] if get_origin(hint) else rebuilt(hint, arrays, key) for key, hint in fields.items()))
