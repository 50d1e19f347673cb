"""The methods, by name. Each is imported only when it is used, because some load slow libraries."""

from collections.abc import Mapping
from inspect import isabstract
from pkgutil import resolve_name
from typing import Any, TypeVar

from pan_evaluator.files.errors import InputError
from whowrote.methods.base import DEFAULT_METHOD, AttributionMethod, VerificationMethod
from whowrote.models import Model

Listed = TypeVar("Listed")

VERIFICATION_METHODS = {
    DEFAULT_METHOD: "whowrote.methods.verifier:DefaultVerifier",
    "knn": "whowrote.methods.papers.knn:WeightedKnn",
    "cosine": "whowrote.methods.baselines.cosine:Cosine",
    "compression": "whowrote.methods.baselines.compression:Compression",
}
ATTRIBUTION_METHODS = {
    DEFAULT_METHOD: "whowrote.methods.attributor:DefaultAttributor",
    "bagging": "whowrote.methods.papers.bagging:Bagging",
    "bagging-profiles": "whowrote.methods.papers.bagging:BaggingProfiles",
    "svm": "whowrote.methods.baselines.svm:CharacterSvm",
}


def look_up(name: str, methods: Mapping[str, Listed], action: str) -> Listed:
    if name not in methods:
        raise InputError(f"there is no method '{name}' that can {action}; choose from: {', '.join(methods)}")
    return methods[name]


def _load(name: str, methods: Mapping[str, str], kind: type, action: str) -> Any:
    """One of ours by its name, or the user's own as `module:Class`."""
    if ":" not in str(name):
        return resolve_name(look_up(name, methods, action))
    try:
        found = resolve_name(name)
    except (ImportError, AttributeError, SyntaxError, ValueError) as error:
        raise InputError(
            f"cannot load the method {name}: {error}", "Write MODULE:CLASS, with the module installed or on PYTHONPATH."
        ) from error
    if not (isinstance(found, type) and issubclass(found, kind)) or isabstract(found):
        raise InputError(f"{name} cannot {action}: it must subclass whowrote.{kind.__name__} and define {action}_prose")
    return found


def verification_method(name: str) -> type[VerificationMethod]:
    return _load(name, VERIFICATION_METHODS, VerificationMethod, "verify")


def attribution_method(name: str) -> type[AttributionMethod]:
    return _load(name, ATTRIBUTION_METHODS, AttributionMethod, "attribute")


def method_of(model: Model) -> str:
    """Always one of ours: a model file must not be able to have a module imported."""
    if model.method not in VERIFICATION_METHODS | ATTRIBUTION_METHODS:
        raise InputError(f"{model.source}: there is no method '{model.method}', which this model is for")
    return model.method
