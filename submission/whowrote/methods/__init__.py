"""The methods: problems in, answers out. A method's module is imported only when it is used.

A verification module has `verify(problems, options)`, which yields each problem's probability of one author.
An attribution module has `attribute(problem, options)`, which
returns an `Attribution` for each unknown text. A training module has `train(corpora, options)`, which returns
a `Model`. All texts are normalised and not empty.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from typing import TYPE_CHECKING, Any

from pan_files.errors import InputError

if TYPE_CHECKING:
    from whowrote.models import Model

METHODS: dict[str, dict[str, str]] = {
    "auto": {"verify": "methods.verifier", "attribute": "methods.attributor", "train": "training.verifier"},
    "knn": {"verify": "methods.knn", "train": "training.knn"},
    "bagging": {"attribute": "methods.bagging"},
    "bagging-profiles": {"attribute": "methods.bagging.profiles"},
}

GENERIC_NOTICE = (
    "texts that are not in English, Spanish or Greek run on the generic language pack, which is less accurate"
)


@dataclass(frozen=True)
class Options:
    model: "Model | None" = None  # None: the shipped one
    isolated: bool = False
    jobs: int = 1
    tagger: str = "builtin"
    settings: Mapping[str, str] = field(default_factory=dict)  # from --set; each method documents its own
    say: Callable[[str], None] = lambda _: None  # for what the user should know about the run


def entry_point(method: str, action: str) -> Callable[..., Any]:
    """A method's `verify`, `attribute` or `train`."""
    if action not in METHODS.get(method, {}):
        able = ", ".join(name for name, actions in METHODS.items() if action in actions)
        raise InputError(f"there is no method '{method}' that can {action}; choose from: {able}")
    return getattr(import_module(f"whowrote.{METHODS[method][action]}"), action)
