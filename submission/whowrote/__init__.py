"""whowrote tells who wrote a text. docs/api.md describes these names; each is imported when first used."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pan_evaluator.files.errors import InputError
    from whowrote.casework.attribution import AttributionFinding, attribute
    from whowrote.casework.translation import speaking
    from whowrote.casework.validation import validate
    from whowrote.casework.validation.finding import Validation
    from whowrote.casework.verification import VerificationFinding, verify
    from whowrote.estimators import Attributor, Clusterer, Verifier
    from whowrote.methods.base import AttributionMethod, VerificationMethod
    from whowrote.problems import Attribution
    from whowrote.text.readers import load_document

__all__ = [
    "Attribution",
    "AttributionFinding",
    "AttributionMethod",
    "Attributor",
    "Clusterer",
    "InputError",
    "Validation",
    "VerificationFinding",
    "VerificationMethod",
    "Verifier",
    "attribute",
    "load_document",
    "speaking",
    "validate",
    "verify",
]
_HOMES = {
    "pan_evaluator.files.errors": ("InputError",),
    "whowrote.casework.attribution": ("AttributionFinding", "attribute"),
    "whowrote.casework.verification": ("VerificationFinding", "verify"),
    "whowrote.casework.validation": ("Validation", "validate"),
    "whowrote.casework.translation": ("speaking",),
    "whowrote.text.readers": ("load_document",),
    "whowrote.methods.base": ("AttributionMethod", "VerificationMethod"),
    "whowrote.problems": ("Attribution",),
    "whowrote.estimators": ("Attributor", "Clusterer", "Verifier"),
}

if not TYPE_CHECKING:  # or a type checker would accept any misspelt name

    def __getattr__(name):
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(module), name)
        raise AttributeError(f"module 'whowrote' has no attribute '{name}'")

    def __dir__():
        return sorted({*globals(), *__all__})
