"""What scikit-learn expects of every estimator: checked input, `n_jobs`, tags and warnings."""

import warnings
from collections.abc import Iterable, Iterator, Mapping, Sized
from contextlib import contextmanager
from inspect import currentframe
from itertools import takewhile
from numbers import Integral
from traceback import walk_stack
from typing import Any

from numpy.typing import ArrayLike, NDArray
from sklearn.utils import Tags, assert_all_finite
from sklearn.utils.multiclass import check_classification_targets, type_of_target
from sklearn.utils.validation import check_consistent_length, column_or_1d

from pan_evaluator.files.errors import InputError
from whowrote.casework.texts import Text, checked_source
from whowrote.methods.base import Options
from whowrote.methods.intake import Say
from whowrote.progress import ProgressLine
from whowrote.workers import available_cores


def checked_texts(texts: Iterable[Text]) -> tuple[str, ...]:
    if isinstance(texts, str) or getattr(texts, "ndim", 1) != 1:
        raise TypeError("X must be a flat list of texts")
    return tuple(checked_source(text, f"X[{at}]").text for at, text in enumerate(texts))


def checked_labels(y: ArrayLike, samples: Sized) -> NDArray[Any]:
    if y is None:
        raise InputError("fit requires y to be passed, but the target y is None")
    labels = column_or_1d(y, warn=True)
    check_consistent_length(samples, labels)
    assert_all_finite(labels, input_name="y")
    if type_of_target(labels.tolist()) not in ("binary", "multiclass"):
        check_classification_targets(labels)  # for its message: it would also warn of many authors with one text each
    return labels


@contextmanager
def passing_on() -> Iterator[Say]:
    """Turns all that a method says of the input into warnings, from the line that called the estimator."""
    said: list[str] = []
    try:
        yield said.append
    finally:
        ours = takewhile(
            lambda step: step[0].f_globals["__name__"].startswith(("whowrote.estimators", "contextlib")),
            walk_stack(currentframe()),
        )
        level = len(list(ours)) + 1
        for message in dict.fromkeys(said):
            if not isinstance(message, ProgressLine):
                warnings.warn(message.removeprefix("warning: "), stacklevel=level)


def threads(n_jobs: Any) -> int:
    """As in scikit-learn: None is one, -1 all cores, and -2 all but one."""
    if n_jobs is None:
        return 1
    if not isinstance(n_jobs, Integral) or n_jobs == 0:
        raise InputError(f"n_jobs must be None or a whole number other than 0, not {n_jobs!r}")
    return int(n_jobs) if int(n_jobs) > 0 else max(1, available_cores() + 1 + int(n_jobs))


def options_of(settings: Mapping[str, object] | None, n_jobs: int | None, say: Say, **others: Any) -> Options:
    spelt = {
        key: ("no", "yes")[value] if isinstance(value, bool) else str(value) for key, value in (settings or {}).items()
    }
    return Options(jobs=threads(n_jobs), settings=spelt, say=say, **others)


def on_texts(tags: Tags) -> Tags:
    """A sample is a text or a pair of them, never a row of features."""
    tags.input_tags.string, tags.input_tags.one_d_array, tags.input_tags.two_d_array = True, True, False
    return tags
