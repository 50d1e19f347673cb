"""The report of `whowrote attribute`."""

from collections.abc import Sequence

import numpy as np

from pan_evaluator.pages.markup import Html, join, table, tag
from pan_evaluator.pages.plots import COLOURS
from whowrote.casework import scale
from whowrote.casework.attribution import Examination
from whowrote.casework.attribution.finding import AttributionFinding, WritersStretch
from whowrote.casework.provenance import CaseDetails, Provenance
from whowrote.casework.report.background import background_section, background_sentences
from whowrote.casework.report.habits import evidence_by_view, strongest_habits
from whowrote.casework.report.omissions import omissions_section
from whowrote.casework.report.parts import bars, note, propositions, report, verdict_box
from whowrote.casework.report.shading import shaded_text, shading_key
from whowrote.casework.report.verification import factor, habit_table, method_paragraph
from whowrote.casework.translation import retold, tr
from whowrote.methods.verifier.model import Explanation
from whowrote.methods.verifier.verdict import judge
from whowrote.problems import AttributionProblem, VerificationProblem
from whowrote.text.readers import Document

_HABITS = 6
_GREY = "#8a9199"


def _ranking(finding: AttributionFinding) -> Html:
    reading = tr(
        "A ratio says how many times as probable the evidence is with that candidate as with someone else, who is not "
        "among them. It follows the scale of a verification."
    )
    return tag(
        "section",
        tag("h3", tr("Taken as one writer's text:") if finding.stretches else tr("Probabilities")),
        table([tr("Writer"), tr("Probability"), tr("likelihood ratio").capitalize()], finding.ranking),
        note(reading, " ", finding.assumption),
    )


def _stretches(stretches: Sequence[WritersStretch]) -> list[Html]:
    authors = list(dict.fromkeys(own.author for own in stretches if own.author is not None))

    def colour(own: WritersStretch) -> str:
        return f"background:{_GREY if own.author is None else COLOURS[authors.index(own.author) % len(COLOURS)]}"

    strip = (
        tag("span", number, style=f"flex-grow:{own.end - own.start};{colour(own)}")
        for number, own in enumerate(stretches, 1)
    )
    rows = (
        [
            tag("b", number, style=colour(own)),
            own.label,
            own.span,
            scale.rounded(own.likelihood_ratio),
            tag("small", own.opening),
        ]
        for number, own in enumerate(stretches, 1)
    )
    reading = tr(
        "The bar is the text, from its first word to its last. A ratio is for all of that writer's stretches together; "
        "where no candidate is named, it is the best candidate's. A join may be off by a few hundred words."
    )
    header = ["", tr("Writer"), tr("Stretch"), tr("likelihood ratio").capitalize(), tr("It begins")]
    return [tag("div", *strip, class_="strip"), note(reading), table(header, rows, class_="text stretches")]


def _views(rivals: dict[str, Explanation]) -> Html:
    (first, ours), (second, theirs) = rivals.items()
    leads = dict(
        sorted(((view, own - theirs.views[view]) for view, own in ours.views.items()), key=lambda own: -own[1])
    )
    rows = ([retold(view), bar, factor(leads[view])] for view, bar in bars(leads).items())
    reading = tr(
        "Bars to the right speak for {first}, and bars to the left for {second}. These weights are the chief thing "
        "behind the probabilities, but not the only one, so a close call may come out otherwise.",
        first=first,
        second=second,
    )
    return tag(
        "section",
        tag("h3", tr("What each kind of habit contributed")),
        table([tr("Kind of habit"), "", tr("Factor")], rows),
        note(reading),
    )


def _evidence(finding: AttributionFinding, examination: Examination) -> list[Html]:
    """For the two likeliest candidates, each set against the text as `verify` would."""
    rivals = {}
    for name in list(finding.likelihood_ratios)[:2]:
        case = VerificationProblem(finding.problem.candidates[name], finding.weighed_text)
        if found := judge(case, examination.verifier, tagger=examination.tagger).explanation:
            rivals[name] = found
    if not rivals:
        return [_ranking(finding)]
    views = {name: evidence_by_view(own) for name, own in rivals.items()}
    first, *second = (np.sum([view.by_token() for view in own], axis=0) for own in views.values())
    likeliest = next(iter(rivals))
    return [
        tag("div", _ranking(finding), *([_views(rivals)] if second else []), class_="columns"),
        *background_section(background_sentences(rivals[likeliest], views[likeliest]), "h3"),
        *(
            habit_table(
                tr("Habits shared with {name}", name=name), strongest_habits(own, 1, _HABITS), has_reference=True
            )
            for name, own in views.items()
        ),
        note(tr("Rates are per 1,000 items of the habit's kind, with counts in brackets.")),
        tag("h3", tr("The disputed text")),
        note(shading_key(*[*rivals, tr("someone else")][:2])),
        shaded_text(finding.weighed_text, rivals[likeliest].tokens, first - sum(second)),
    ]


def _section(document: Document, finding: AttributionFinding, examination: Examination) -> list[Html]:
    # The measured rates are those of texts that are taken as one writer's.
    lines = [f"{own.span}: {own.label}" for own in finding.stretches] or finding.reliability
    box = verdict_box(retold(finding.wording), *lines, leaning="for" if finding.author else "")
    if finding.reason:
        evidence = []
    elif finding.stretches:
        evidence = [*_stretches(finding.stretches), _ranking(finding), note(" ".join(finding.reliability))]
    else:
        evidence = _evidence(finding, examination)
    return [tag("h2", document.path), box, *evidence, *omissions_section(finding.set_aside, "h3")]


def _question(problem: AttributionProblem) -> list[Html]:
    statements = [tr("One of these wrote the disputed text: {names}.", names=", ".join(problem.candidates))]
    if problem.open_set:
        return propositions(*statements, tr("Someone else wrote it, who writes in the same language and genre."))
    return propositions(*statements)


def _method(problem: AttributionProblem) -> list[Html]:
    among_candidates = tr(
        "This is done for each candidate, against a shipped background of many genres. The other candidates are a "
        "second background, of the case's own kind: a model that was fitted on line-ups with known answers corrects "
        "each ratio by how they fare. A long text is also weighed stretch by stretch."
    )
    paragraph = join([method_paragraph(), *[" ", among_candidates] * (len(problem.candidates) > 1)])
    return [tag("h2", tr("Method")), tag("p", paragraph)]


def render(
    findings: Sequence[tuple[Document, AttributionFinding]],
    examination: Examination,
    provenance: Provenance,
    details: CaseDetails,
) -> str:
    problem = findings[0][1].problem
    sections = [part for document, finding in findings for part in _section(document, finding, examination)]
    if len(findings) > 1:
        rows = ([document.path, retold(finding.wording)] for document, finding in findings)
        sections.insert(0, table([tr("The disputed text"), tr("Finding")], rows, class_="text"))
    omissions = [omission for _, finding in findings for omission in finding.set_aside]
    sections = [*_question(problem), *sections, *_method(problem)]
    return report(tr("Authorship attribution"), sections, provenance, details, omissions)
