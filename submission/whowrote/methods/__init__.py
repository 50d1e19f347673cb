"""The methods, by name. Each is imported only when it is used, because some load slow libraries."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from pan_evaluator.files.errors import InputError
from whowrote.methods.base import DEFAULT_METHOD, AttributionMethod, VerificationMethod

Loaded = TypeVar("Loaded")


def _verifier() -> type[VerificationMethod]:
    from whowrote.methods.verifier import DefaultVerifier

    return DefaultVerifier


def _knn() -> type[VerificationMethod]:
    from whowrote.methods.papers.knn import WeightedKnn

    return WeightedKnn


def _attributor() -> type[AttributionMethod]:
    from whowrote.methods.attributor import DefaultAttributor

    return DefaultAttributor


def _bagging() -> type[AttributionMethod]:
    from whowrote.methods.papers.bagging import Bagging

    return Bagging


def _bagging_profiles() -> type[AttributionMethod]:
    from whowrote.methods.papers.bagging import BaggingProfiles

    return BaggingProfiles


VERIFICATION_METHODS = {DEFAULT_METHOD: _verifier, "knn": _knn}
ATTRIBUTION_METHODS = {DEFAULT_METHOD: _attributor, "bagging": _bagging, "bagging-profiles": _bagging_profiles}


def look_up(name: str, loaders: Mapping[str, Callable[[], Loaded]], action: str) -> Loaded:
    if name not in loaders:
        raise InputError(f"there is no method '{name}' that can {action}; choose from: {', '.join(loaders)}")
    return loaders[name]()


def verification_method(name: str) -> type[VerificationMethod]:
    return look_up(name, VERIFICATION_METHODS, "verify")


def attribution_method(name: str) -> type[AttributionMethod]:
    return look_up(name, ATTRIBUTION_METHODS, "attribute")
