"""Attribution by feature bagging (Giraud and Artières 2012): many linear SVMs, each on a few features, vote."""

from whowrote.methods import Options
from whowrote.methods.bagging.decision import answer
from whowrote.methods.bagging.ensemble import collect_ballots
from whowrote.methods.bagging.evidence import Evidence, by_vote
from whowrote.methods.bagging.samples import Samples
from whowrote.methods.bagging.settings import Settings
from whowrote.problems import Attribution, AttributionProblem


def attribute(problem: AttributionProblem, options: Options) -> list[Attribution]:
    settings = Settings.parse(options.settings)

    def judge(samples: Samples) -> Evidence:
        return by_vote(collect_ballots(samples, settings, options.jobs), samples)

    return answer(problem, settings, judge, options.say)
