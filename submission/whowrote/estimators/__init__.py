"""Every method as a scikit-learn estimator on strings. docs/api.md has examples."""

from whowrote.estimators.attributor import Attributor
from whowrote.estimators.clusterer import Clusterer
from whowrote.estimators.verifier import Verifier

__all__ = ["Attributor", "Clusterer", "Verifier"]
