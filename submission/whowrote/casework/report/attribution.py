"""The report of `whowrote attribute`."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from pan_evaluator.pages.markup import Html, join, table, tag
from whowrote.casework.attribution import AttributionFinding
from whowrote.casework.provenance import CaseDetails, Provenance
from whowrote.casework.report.omissions import omissions_section
from whowrote.casework.report.parts import bars, note, propositions, rate, report, verdict_box
from whowrote.casework.report.shading import shaded_text, shading_key
from whowrote.casework.report.verification import method_paragraph
from whowrote.casework.translation import figure, retold, tr
from whowrote.methods.attributor.evidence import Evidence, explain
from whowrote.problems import AttributionProblem
from whowrote.text.readers import Document
from whowrote.text.tokens import Tokens

_WORDS = 8


def _ranking(finding: AttributionFinding) -> Html:
    if finding.problem.open_set:
        assumption = tr(
            "The writer may be someone else. That is hard to detect from style, above all with few candidates."
        )
    else:
        assumption = tr("It was assumed that one of the candidates wrote the text.")
    return tag(
        "section",
        tag("h3", tr("Probabilities")),
        table([tr("Writer"), tr("Probability")], finding.ranking),
        note(tr("From style alone."), " ", assumption),
    )


def _views(evidence: Evidence) -> Html:
    leads = {view: scores[evidence.winner] - scores[evidence.runner_up] for view, scores in evidence.by_view.items()}
    leads = dict(sorted(leads.items(), key=lambda entry: -entry[1]))
    rows: list[list[str]] = [[retold(view), bar, figure(f"{leads[view]:+.3f}")] for view, bar in bars(leads).items()]
    rows.append([tag("b", tr("all together")), "", tag("b", figure(f"{sum(leads.values()):+.3f}"))])
    reading = tr(
        "Bars to the right speak for {first}, and bars to the left for {second}. These weights are the chief thing "
        "behind the probabilities, but not the only one, so a close call may come out otherwise.",
        first=evidence.winner,
        second=evidence.runner_up,
    )
    return tag(
        "section",
        tag("h3", tr("What each kind of habit contributed")),
        table([tr("Kind of habit"), "", tr("Weight")], rows),
        note(reading),
    )


def _words(evidence: Evidence, problem: AttributionProblem) -> Html:
    tokens, rivals = evidence.tokens, (evidence.winner, evidence.runner_up)
    sides = [tokens, *(Tokens(problem.candidates[name], tokens.pack) for name in rivals)]
    counts = [Counter(side.words[form] for form in side.ids) for side in sides]
    weights: defaultdict[str, float] = defaultdict(float)
    for form, weight in zip(tokens.ids, evidence.by_token, strict=True):
        weights[tokens.words[form]] += weight
    spellings = dict(zip(tokens.words, tokens.forms, strict=True))  # folding drops Greek accents

    def strongest(name: str, sign: int) -> Html:
        words = sorted((word for word in weights if sign * weights[word] > 0), key=lambda word: -abs(weights[word]))
        words = [word for word in words if counts[0][word] > 1]  # a word seen once is no habit
        rows = (
            [
                tag("span", spellings[word].lower(), class_="habit"),
                *(rate(own[word], own.total()) for own in counts),
                figure(f"{weights[word]:+.4f}"),
            ]
            for word in words[:_WORDS]
        )
        return tag(
            "section",
            tag("h3", tr("Words for {name}", name=name)),
            table(["", tr("Disputed"), *rivals, tr("Weight")], rows),
        )

    return join(
        [
            strongest(rivals[0], 1),
            strongest(rivals[1], -1),
            note(
                tr(
                    "Rates are per 1,000 words and marks, with counts in brackets. A word's weight includes its share "
                    "in the spellings, phrases and patterns of punctuation that it is part of."
                )
            ),
        ]
    )


def _section(document: Document, finding: AttributionFinding) -> list[Html]:
    opening = [
        tag("h2", document.path),
        verdict_box(retold(finding.wording), *finding.reliability, leaning="for" if finding.author else ""),
    ]
    omissions = omissions_section(finding.set_aside, "h3")
    if finding.reason:
        return [*opening, *omissions]
    if len(finding.problem.candidates) == 1:
        return [*opening, _ranking(finding), *omissions]
    evidence = explain(finding.problem, finding.options)
    return [
        *opening,
        tag("div", _ranking(finding), _views(evidence), class_="columns"),
        *omissions,
        _words(evidence, finding.problem),
        tag("h3", tr("The disputed text")),
        note(shading_key(evidence.winner, evidence.runner_up)),
        shaded_text(finding.weighed_text, evidence.tokens, evidence.by_token),
    ]


def _question(problem: AttributionProblem) -> list[Html]:
    statements = [tr("One of these wrote the disputed text: {names}.", names=", ".join(problem.candidates))]
    if problem.open_set:
        return propositions(*statements, tr("Someone else wrote it, who writes in the same language and genre."))
    return propositions(*statements)


def _method(problem: AttributionProblem) -> list[Html]:
    among_candidates = tr(
        "After quoted mail, signatures and shared passages are set aside, habits of wording, spelling, grammar and "
        "punctuation are counted in every text. A classifier learns from the known texts what tells the candidates "
        "apart, so they are each other's background. A model that was fitted on line-ups with known answers turns its "
        "scores into probabilities."
    )
    return [tag("h2", tr("Method")), tag("p", among_candidates if len(problem.candidates) > 1 else method_paragraph())]


def render(
    findings: Sequence[tuple[Document, AttributionFinding]], provenance: Provenance, details: CaseDetails
) -> str:
    problem = findings[0][1].problem
    sections = [part for document, finding in findings for part in _section(document, finding)]
    if len(findings) > 1:
        rows = ([document.path, retold(finding.wording)] for document, finding in findings)
        sections.insert(0, table([tr("The disputed text"), tr("Finding")], rows, class_="text"))
    omissions = [omission for _, finding in findings for omission in finding.set_aside]
    sections = [*_question(problem), *sections, *_method(problem)]
    return report(tr("Authorship attribution"), sections, provenance, details, omissions)
