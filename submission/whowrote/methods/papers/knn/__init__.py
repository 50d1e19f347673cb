"""Verification by weighted nearest neighbours (Ghaeini 2013). Each problem is judged alone."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from whowrote.methods.base import GENERIC_NOTICE, VerificationMethod
from whowrote.methods.papers.knn.committee import KnnVerifier
from whowrote.methods.papers.knn.features import describe
from whowrote.methods.settings import Parser, yes_or_no
from whowrote.models import Model, shipped_path
from whowrote.problems import VerificationProblems, batches
from whowrote.text.languages import GENERIC


class WeightedKnn(VerificationMethod):
    name = "knn"
    accepts: ClassVar[Mapping[str, Parser]] = {"abstain": yes_or_no}

    def verify_prose(self, problems: VerificationProblems) -> Iterator[float]:
        verifier = KnnVerifier.from_model(self.options.model or Model.load(shipped_path("knn")))
        abstain = self.settings.get("abstain", self.options.may_abstain)
        for batch in batches(problems):
            points = describe(batch, self.options.tagger)
            if GENERIC.code in points.languages:
                self.options.say(GENERIC_NOTICE)
            yield from verifier.scores(points, abstain=abstain).tolist()
