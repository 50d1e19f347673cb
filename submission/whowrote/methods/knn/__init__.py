"""Verification by weighted nearest neighbours (Ghaeini 2013). Each problem is judged alone."""

from collections.abc import Iterable, Iterator

from whowrote.languages import GENERIC
from whowrote.methods import GENERIC_NOTICE, Options
from whowrote.methods.knn.committee import KnnVerifier
from whowrote.methods.knn.features import batches, describe
from whowrote.methods.settings import parse_settings, yes_or_no
from whowrote.models import Model, shipped_path
from whowrote.problems import VerificationProblem


def verify(problems: Iterable[VerificationProblem], options: Options) -> Iterator[float]:
    settings = parse_settings(options.settings, {"abstain": yes_or_no}, "a trained knn model")
    verifier = KnnVerifier.from_model(options.model or Model.load(shipped_path("knn")))
    for batch in batches(problems):
        points = describe(batch, options.tagger)
        if GENERIC.code in points.languages:
            options.say(GENERIC_NOTICE)
        yield from verifier.scores(points, **settings).tolist()
