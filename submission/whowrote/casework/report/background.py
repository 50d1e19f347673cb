"""What a case was measured against, and how well that fits it."""

from pan_evaluator.pages.markup import Html, tag
from whowrote.casework.report.habits import ViewEvidence
from whowrote.casework.translation import figure, retold, tr
from whowrote.casework.verification import reference_name
from whowrote.methods.verifier.model import Explanation
from whowrote.methods.verifier.own_genre import VALIDATED
from whowrote.scoring.combiner import NEW_GENRE

_NAMED_GENRES = 3
_OWN = {"supplied": "the supplied reference texts", VALIDATED: "the validation's writers"}


def _fit(explanation: Explanation) -> list[str]:
    nearest = sorted(explanation.genres.items(), key=lambda entry: -entry[1])[:_NAMED_GENRES]
    shares = ", ".join(f"{retold(_OWN.get(name, name))} ({figure(f'{share:.0%}')})" for name, share in nearest)
    found = [
        tr(
            "It holds word and punctuation rates from {number} collections of texts. The case's texts are best "
            "described as a blend led by: {shares}.",
            number=len(explanation.genres),
            shares=shares,
        )
    ]
    if explanation.reference in _OWN:
        if (
            explanation.genres[explanation.reference] < nearest[0][1] / 2
        ):  # a shipped genre that is much the same takes its part
            found.append(tr("The added texts are a small part of that blend, so they fit this case poorly."))
        else:
            found.append(tr("The added texts are a chief part of that blend, so they fit this case."))
    else:
        found.append(tr("None of them was collected for this case, and the error rates are from texts of many kinds."))
    if abs(pull := explanation.cautions.get(NEW_GENRE, 0)) > 0.005 and pull * sum(explanation.views.values()) < 0:
        found.append(tr("The ratio was weakened as far as the genre seemed unfamiliar."))
    return found


def background_sentences(explanation: Explanation, views: list[ViewEvidence]) -> list[str]:
    reference = reference_name(explanation.reference)
    sentences = [tr("What is usual among other writers was taken from {reference}.", reference=reference)]
    if explanation.genres:
        sentences += _fit(explanation)
    if words := next((view for view in views if view.view.name == "words"), None):
        share = sum(int(own.sum()) for own in words.sides) / sum(words.totals)
        sentences.append(tr("It has rates for {share:.0%} of the case's words and marks.", share=share))
    return sentences


def background_section(sentences: list[str], heading: str = "h2") -> list[Html]:
    return [tag(heading, tr("The background, and how well it fits")), tag("p", " ".join(sentences))]
