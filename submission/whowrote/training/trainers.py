"""What `whowrote train` can fit. Each trainer is imported only when it is used."""

from collections.abc import Callable, Sequence
from functools import partial

from whowrote.methods import look_up
from whowrote.methods.base import DEFAULT_METHOD, Options
from whowrote.models import Model
from whowrote.training.labelled import LabelledCorpus

Trainer = Callable[[Sequence[LabelledCorpus], Options], Model]


def _verifier() -> Trainer:
    from whowrote.training.verifier import train

    return train


def _knn() -> Trainer:
    from whowrote.training.knn import train

    return train


def _baseline(method: str) -> Trainer:
    from whowrote.training.baselines import train

    return partial(train, method)


_LOADERS: dict[str, Callable[[], Trainer]] = {DEFAULT_METHOD: _verifier, "knn": _knn}
_LOADERS |= {method: partial(_baseline, method) for method in ("cosine", "compression")}


def trainer(method: str) -> Trainer:
    train = look_up(method, _LOADERS, "train")()
    return lambda corpora, options: train([corpus.as_own_prose(options.say) for corpus in corpora], options)
