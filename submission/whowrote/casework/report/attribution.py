"""The report of `whowrote attribute`."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from pan_evaluator.pages.markup import Html, join, table, tag
from whowrote.casework.attribution import AttributionFinding
from whowrote.casework.provenance import Provenance
from whowrote.casework.report.omissions import omissions_section
from whowrote.casework.report.parts import bars, note, rate, report, verdict_box
from whowrote.casework.report.shading import shaded_text, shading_key
from whowrote.methods.attributor.evidence import Evidence, explain
from whowrote.methods.base import Options
from whowrote.problems import AttributionProblem
from whowrote.text.readers import Document
from whowrote.text.tokens import Tokens

_WORDS = 8


def _ranking(finding: AttributionFinding) -> Html:
    if finding.problem.open_set:
        assumption = "The writer may be someone else. That is hard to detect from style, above all with few candidates."
    else:
        assumption = "It was assumed that one of the candidates wrote the text."
    return tag(
        "section",
        tag("h3", "Probabilities"),
        table(["Writer", "Probability"], finding.ranking),
        note(
            f"From style alone. {assumption} For a likelihood ratio with error rates, run ",
            tag("code", "whowrote verify"),
            ".",
        ),
    )


def _views(evidence: Evidence) -> Html:
    leads = {view: scores[evidence.winner] - scores[evidence.runner_up] for view, scores in evidence.by_view.items()}
    leads = dict(sorted(leads.items(), key=lambda entry: -entry[1]))
    rows: list[list[str]] = [[view, bar, f"{leads[view]:+.3f}"] for view, bar in bars(leads).items()]
    rows.append([tag("b", "all together"), "", tag("b", f"{sum(leads.values()):+.3f}")])
    return tag(
        "section",
        tag("h3", "What each view contributed"),
        table(["View of the texts", "", "Lead"], rows),
        note(
            f"The lead of {evidence.winner} over {evidence.runner_up} in the attributor's score. The score is the "
            "chief feature behind the probabilities, but not the only one, so a close call may come out otherwise."
        ),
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
        rows = (
            [
                tag("span", spellings[word].lower(), class_="habit"),
                *(rate(own[word], own.total()) for own in counts),
                f"{weights[word]:+.4f}",
            ]
            for word in words[:_WORDS]
        )
        return tag("section", tag("h3", f"Words for {name}"), table(["", "Disputed", *rivals, "Lead"], rows))

    return join(
        [
            tag("div", strongest(rivals[0], 1), strongest(rivals[1], -1), class_="columns"),
            note(
                "Rates are per 1,000 words and marks, with counts in brackets. A word's lead includes its share in "
                "the spellings, phrases and patterns of punctuation that it is part of."
            ),
        ]
    )


def _section(document: Document, finding: AttributionFinding) -> list[Html]:
    opening = [tag("h2", document.path), verdict_box(finding.wording, leaning="for" if finding.author else "")]
    omissions = omissions_section(finding.set_aside, "h3")
    if finding.reason:
        return [*opening, *omissions]
    if len(finding.problem.candidates) == 1:
        return [*opening, _ranking(finding), *omissions]
    evidence = explain(finding.problem, Options())
    return [
        *opening,
        tag("div", _ranking(finding), _views(evidence), class_="columns"),
        *omissions,
        _words(evidence, finding.problem),
        tag("h3", "The disputed text"),
        note(shading_key(evidence.winner, evidence.runner_up)),
        shaded_text(finding.weighed_text, evidence.tokens, evidence.by_token),
    ]


def render(findings: Sequence[tuple[Document, AttributionFinding]], provenance: Provenance) -> str:
    sections = [part for document, finding in findings for part in _section(document, finding)]
    if len(findings) > 1:
        rows = ([document.path, finding.wording] for document, finding in findings)
        sections.insert(0, table(["Disputed text", "Finding"], rows, class_="text"))
    return report("Authorship attribution", sections, provenance)
