"""What each of the attributor's networks takes in. `tables`, `matching` and `decision` measure these.

A score is the ridge regression's, in units of how much wrong candidates' scores vary. A lead is a value less the best
among the text's other candidates.
"""

from whowrote.features.named import Feature, FeatureList
from whowrote.methods.attributor.line_up import LINE_UP_FEATURES
from whowrote.methods.attributor.views import ATTRIBUTION_VIEWS, FAMILIES

NGRAM_FEATURES = FeatureList(
    Feature("texts", "log of the number of texts that have the n-gram", centre=1.5),
    Feature("share of texts", "log of their share", centre=-2),
    Feature("repeats", "log of its mean count in those texts"),
    Feature("bursts among texts", "log of the texts that chance would spread it over, against those it is in", scale=3),
    Feature("bursts within texts", "the same for the eighths of a text", scale=6),
    Feature("known side", "log of the known texts that have it, against their fair share", scale=2),
    Feature("unknown side", "the same for the unknown texts", scale=2),
    Feature("spread over candidates", "log of the candidates who use it, against chance", scale=2),
    Feature("candidates", "log of their number", centre=1),
    Feature("rarest word", "log of the rank of its least widespread word", centre=5, scale=0.5),
    Feature("mean rarity", "mean log rank of its words", centre=5, scale=0.5),
    Feature("punctuation", "the share of marks among its tokens", scale=3),
    Feature("capitals", "the share of capitalised words among them", scale=3),
    Feature("several tokens", "1 if it spans more than one"),
    Feature("relative variance", "log of its variance among texts, over its mean square"),
    Feature("variance over noise", "log of that variance, over what sampling alone gives", centre=-2),
    Feature("n-grams in the view", "log of their number", centre=8.5),
    Feature("usual length", "log of the median text's tokens", centre=6.5),
    Feature("texts in the problem", "log of their number", centre=4),
    *(Feature(f"in {view.name}", "1 for an n-gram of this view") for view in ATTRIBUTION_VIEWS),
)


def _s_norms(kind: str) -> list[Feature]:
    return [
        Feature(f"{kind} S-norm", "how far the text and the candidate stand out among each other's matches"),
        Feature(f"{kind} S-norm lead", "its lead"),
        Feature(f"{kind} S-norm lead over texts", "that value less the best among the candidate's other texts"),
    ]


# For each unknown text and candidate.
MATCH_FEATURES = FeatureList(
    Feature("score", "the candidate's score for the text"),
    Feature("lead", "its lead"),
    Feature("score in the text's spread", "the score over the spread of this text's scores"),
    Feature("levelled score", "the score less the candidate's mean on the other texts"),
    Feature("levelled lead", "its lead"),
    Feature("lead over texts", "the score less the candidate's best on another text"),
    Feature("score in the candidate's spread", "the score over the spread of the candidate's other scores"),
    Feature("neighbours' score", "the candidate's score on the unknown texts most like this one"),
    Feature("lead with neighbours", "the lead once those are added"),
    Feature("line-up score", "the log ratio that the text gets in a line-up, by itself"),
    Feature("line-up lead", "its lead"),
    Feature("levelled line-up score", "that ratio, less how far the candidate stands out on the other texts"),
    Feature("levelled line-up lead", "its lead"),
    Feature("presence", "the line-up's log ratio for any candidate against an outsider"),
    Feature("others' presence", "its mean over the other texts"),
    Feature("high presence", "the presence that a fifth of the texts exceed"),
    Feature("others' best", "the mean winning score of the other texts"),
    Feature("high best", "the winning score that a fifth of the texts exceed"),
    *(
        feature
        for family in FAMILIES
        for feature in (
            Feature(f"{family} score", "the score from this family of views alone"),
            Feature(f"{family} lead", "its lead"),
            Feature(f"{family} agreed score", "that score, times the family's agreement with the others"),
        )
    ),
    Feature("mean closeness", "the text's mean cosine to the candidate's texts"),
    Feature("nearest closeness", "its cosine to the nearest of them"),
    Feature("candidate's length", "log of the candidate's tokens, against the other candidates'"),
    Feature("text's relative length", "log of the text's tokens, against the other unknown texts'"),
    Feature("text's length", "log of the text's tokens", centre=6.5),
    Feature("candidates", "log of their number", centre=2),
    Feature("unknown texts", "log of their number", centre=2),
    Feature("nearest unknown", "the text's cosine to the nearest other unknown text"),
    Feature("variety", "how much scores vary among texts: low if one author wrote them all", scale=3),
    Feature("usual score by variety", "the candidate's mean on the other texts, times that variety", scale=3),
    Feature("unknown likeness", "the mean cosine among the unknown texts"),
    Feature("unknown likeness spread", "its spread"),
    Feature("balanced score", "the score if the candidates had equally many texts"),
    Feature("unshared score", "the score without what the text shares with other unknown texts, such as a topic"),
    Feature("balanced lead", "the former's lead"),
    Feature("unshared lead", "the latter's lead"),
    Feature("style score", "the score from the shared style similarity alone"),
    Feature("style lead", "its lead"),
    Feature("profile score", "the style similarity to the candidate's mean text"),
    Feature("profile lead", "its lead"),
    Feature("levelled profile lead", "its lead, less each candidate's mean on the other texts"),
    *_s_norms("whitened"),
    *_s_norms("smoothed"),
)

# Added in later rounds, once the other unknown texts have joined the training set as far as they are believed.
BELIEF_FEATURES = FeatureList(
    Feature("new score", "the score from that larger training set, the text itself left out"),
    Feature("new lead", "its lead"),
    Feature("outsider score", "the same score for the class of outsiders"),
    Feature("claims", "log of the belief that the candidate has in the other texts"),
    Feature("relative claims", "the same against the mean candidate's"),
    Feature("unevenness", "how unevenly the texts fall among the candidates"),
    Feature("closeness to claims", "the text's mean cosine to those believed to be the candidate's"),
    Feature("score against claims", "its score less theirs"),
    Feature("neighbours' belief", "the belief that the candidate wrote the texts most like this one", scale=3),
    Feature("neighbours outside", "the belief that outsiders wrote them", scale=3),
    Feature("others outside", "the belief in outsiders over the other texts, less the usual 0.3", scale=5),
)

# For each unknown text, after the features of its likely authors.
CERTAINTY_FEATURES = FeatureList(
    Feature("best chance", "the probability of the likeliest candidate, if a candidate wrote the text"),
    Feature("best log odds", "the same as log odds"),
)

OUTSIDER_QUANTILES = (0.1, 0.25, 0.5, 0.75, 0.9, 1)
# For each unknown text. All but the first two are of the whole problem, and tell how many outsiders it has.
OPENNESS_FEATURES = FeatureList(
    Feature("outsider", "the text's log odds of an outsider, from the last round"),
    Feature("best chance", "the probability of its likeliest candidate", scale=3),
    Feature("presence", "the mean over the texts of that feature"),
    Feature("presence spread", "its spread", scale=3),
    Feature("low presence", "the presence that a fifth of the texts fall short of"),
    *(Feature(f"outsider quantile {q}", "of the texts' log odds of an outsider") for q in OUTSIDER_QUANTILES),
    Feature("outsider share", "the mean probability of an outsider", scale=5),
    Feature("sure outsider share", "the mean of its cube", scale=5),
    Feature("unknown texts", "log of their number"),
    Feature("candidates", "log of their number"),
    Feature("doubt", "1 less the mean probability of the likeliest candidate", scale=5),
)

ROUNDS = 3
_BY_ROUND = [MATCH_FEATURES, *[MATCH_FEATURES + BELIEF_FEATURES] * (ROUNDS - 1)]
NETWORK_FEATURES = {
    "line-up": LINE_UP_FEATURES.names,
    "weighting": NGRAM_FEATURES.names,
    **{f"candidate{number}": features.names for number, features in enumerate(_BY_ROUND)},
    **{f"outsider{number}": (features + CERTAINTY_FEATURES).names for number, features in enumerate(_BY_ROUND)},
    "told open": OPENNESS_FEATURES.names,
    "untold": OPENNESS_FEATURES.names,
}
