"""Attribution by feature bagging (Giraud and Artières 2012): many linear SVMs, each on a few features, vote."""

from collections.abc import Mapping
from typing import ClassVar

from whowrote.methods.base import AttributionMethod, Options
from whowrote.methods.papers.bagging.decision import answer
from whowrote.methods.papers.bagging.ensemble import collect_ballots
from whowrote.methods.papers.bagging.evidence import AuthorScores, by_vote
from whowrote.methods.papers.bagging.profiles import by_profile
from whowrote.methods.papers.bagging.samples import Samples
from whowrote.methods.papers.bagging.settings import PROFILE_SETTINGS, VOTE_SETTINGS, BaggingSettings
from whowrote.methods.settings import Parser
from whowrote.problems import Attribution, AttributionProblem


class Bagging(AttributionMethod):
    name = "bagging"
    accepts: ClassVar[Mapping[str, Parser]] = VOTE_SETTINGS

    def __init__(self, options: Options | None = None) -> None:
        super().__init__(options)
        self.chosen = BaggingSettings(**self.settings)

    def _judge(self, samples: Samples) -> AuthorScores:
        return by_vote(collect_ballots(samples, self.chosen, self.options.jobs), samples)

    def attribute_prose(self, problem: AttributionProblem) -> list[Attribution]:
        return answer(problem, self.chosen, self._judge, self.options.say)


class BaggingProfiles(Bagging):
    name = "bagging-profiles"
    accepts = VOTE_SETTINGS | PROFILE_SETTINGS

    def _judge(self, samples: Samples) -> AuthorScores:
        ballots = collect_ballots(samples, self.chosen, self.options.jobs, on_training=True)
        return by_profile(ballots, samples, self.chosen)
