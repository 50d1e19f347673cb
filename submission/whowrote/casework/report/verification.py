"""The report of `whowrote verify`."""

import math

import numpy as np

from pan_evaluator.pages.markup import Html, join, table, tag
from whowrote.casework import scale
from whowrote.casework.provenance import CaseDetails, Provenance
from whowrote.casework.report.background import background_section, background_sentences
from whowrote.casework.report.habits import Habit, ViewEvidence, evidence_by_view, strongest_habits
from whowrote.casework.report.omissions import omissions_section
from whowrote.casework.report.parts import bars, note, propositions, rate, report, verdict_box
from whowrote.casework.report.ratio_plots import place_among_trials
from whowrote.casework.report.shading import shaded_text, shading_key
from whowrote.casework.translation import figure, retold, tr
from whowrote.casework.verification import VerificationFinding, Workings
from whowrote.methods.verifier.model import Explanation
from whowrote.text.readers import Document

_HABITS = 8
_LEANINGS = {scale.SAME: "for", scale.DIFFERENT: "against"}


def method_paragraph() -> str:
    return tr(
        "After quoted mail, signatures and shared passages are set aside, thousands of small habits are counted on "
        "both sides: common words, word pairs, grammatical patterns, punctuation and spacing. Each rate is set against "
        "what is usual among other writers in a background of texts. How far the two sides depart from the usual in "
        "the same way is turned into a likelihood ratio by a model that was fitted on pairs of texts whose writers are "
        "known. Likeness that a shared subject explains is taken off, and the ratio is kept within what tests support."
    )


def factor(log_ratio: float, digits: int = 2) -> str:
    return figure(f"{'×' if log_ratio >= 0 else '÷'} {math.exp(abs(log_ratio)):,.{digits}f}")


def _verbal_scale(ratio: float) -> Html:
    def step(least: float, word: str, label: str) -> Html:
        current = "true" if scale.wording(least) == scale.wording(ratio) else None
        return tag("li", word, tag("span", label), class_=_LEANINGS.get(scale.direction(least)), aria_current=current)

    against = [step(1 / least, retold(word), f"≤ 1/{least}") for least, word in reversed(scale.STRENGTHS.items())]
    steps = [*against, step(1, tr("no support"), "1/2 – 2")]
    steps += [step(least, retold(word), f"≥ {least}") for least, word in scale.STRENGTHS.items()]
    ends = (tag("span", f"← {retold(scale.DIFFERENT)}"), tag("span", f"{retold(scale.SAME)} →"))
    reading = tr(
        "The wording follows the ENFSI scale; the band of “no support” below 2 is our own addition to it. The ratio is "
        "not the odds that the known writer wrote the text: it is the factor by which style changes the odds that all "
        "other evidence gives."
    )
    return join([tag("div", *ends, class_="sides note"), tag("ol", *steps, class_="scale"), note(reading)])


def _among_trials(finding: VerificationFinding, workings: Workings) -> list[Html]:
    heading, (intro, *rates) = tag("h2", tr("Among cases with a known answer")), finding.reliability
    if finding.error_rates is None:
        return [heading, tag("p", intro, class_="warning")]
    plot = place_among_trials(workings.trials, workings.explanation.log_ratio)
    figures = tag("div", tag("p", intro), tag("ul", *(tag("li", line) for line in rates)))
    return [heading, tag("div", plot, figures, class_="columns")]


def _views(parts: Explanation, ratio: float) -> Html:
    weights = {retold(name): own for name, own in sorted(parts.views.items(), key=lambda entry: -entry[1])}
    others = {tr("your model's own offset"): parts.offset}
    others |= {tr("caution: {reason}", reason=retold(why)): own for why, own in parts.cautions.items()}
    weights |= {name: own for name, own in others.items() if abs(own) > 0.005}
    rows: list[list[str]] = [[name, bar, factor(weights[name])] for name, bar in bars(weights).items()]
    rows.append([tag("b", tr("likelihood ratio")), "", tag("b", scale.rounded(ratio))])
    reading = tr(
        "Bars to the right speak for one author, and bars to the left for two. The factors multiply to the likelihood "
        "ratio, which is always rounded towards 1."
    )
    return tag(
        "section",
        tag("h2", tr("What each kind of habit contributed")),
        note(reading),
        table([tr("Kind of habit"), "", tr("Factor")], rows, class_="factors"),
    )


def habit_table(title: str, habits: list[Habit], *, has_reference: bool) -> Html:
    if not habits:
        return join([tag("h3", title), note(tr("No single habit recurs often enough to be listed."))])
    usual = tr("Other writers") if has_reference else tr("Whole case")
    header = [tr("Habit"), tr("Kind of habit"), tr("As in"), tr("Disputed"), tr("Known"), usual, tr("Factor")]
    rows = (
        [
            tag("span", habit.label, class_="habit"),
            tag("small", retold(habit.view)),
            tag("small", habit.example),
            rate(*habit.disputed),
            rate(*habit.known),
            figure(f"{1000 * habit.usual_rate:.1f}"),
            factor(habit.weight, 3),
        ]
        for habit in habits
    )
    return join([tag("h3", title), table(header, rows, class_="habits")])


def _evidence(finding: VerificationFinding, workings: Workings, views: list[ViewEvidence]) -> list[Html]:
    by_token, has_reference = np.sum([view.by_token() for view in views], axis=0), finding.reference != "bare"
    on_habits = tr(
        "Listed are the weightiest habits that recur, and whose rates show the reason: the two sides are nearer each "
        "other than to other writers, or they are not. The ratio comes from thousands of small, overlapping habits, so "
        "these factors are approximate and none decides alone. Rates are per 1,000 items of the habit's kind, with "
        "counts in brackets. Lengths count words and marks, and ␣ is a space."
    )
    on_shading = tr(
        "The shading is only part of the evidence: what the text lacks cannot be shaded, "
        "and even different authors share some habits."
    )
    return [
        tag("h2", tr("The habits that weigh most")),
        note(on_habits),
        habit_table(tr("For the same author"), strongest_habits(views, 1, _HABITS), has_reference=has_reference),
        habit_table(tr("For different authors"), strongest_habits(views, -1, _HABITS), has_reference=has_reference),
        tag("h2", tr("The disputed text")),
        note(shading_key(tr("the same author"), retold(scale.DIFFERENT)), " ", on_shading),
        shaded_text(finding.weighed_text, workings.explanation.tokens, by_token),
    ]


def render(finding: VerificationFinding, disputed: Document, provenance: Provenance, details: CaseDetails) -> str:
    question = propositions(
        tr("The writer of the known texts wrote the disputed text."),
        tr("Someone else wrote it, who writes in the same language and genre."),
    )
    sections = [
        verdict_box(retold(finding.wording), *finding.statement, leaning=_LEANINGS.get(finding.verdict, "")),
        *(tag("p", tr("Note: {remark}.", remark=retold(own)), class_="warning") for own in finding.notes),
    ]
    method = [tag("h2", tr("Method")), tag("p", method_paragraph())]
    omissions = omissions_section(finding.set_aside, "h2")
    if (ratio := finding.likelihood_ratio) is None or (workings := finding.workings) is None:
        sections += [*question, *method, *omissions]
    else:
        views = evidence_by_view(workings.explanation)
        validated = [finding.record.on_verification] if finding.record else []
        sections += [
            _verbal_scale(ratio),
            *question,
            *method,
            *background_section(background_sentences(workings.explanation, views) + validated),
            *_among_trials(finding, workings),
            _views(workings.explanation, ratio),
            *omissions,
            *_evidence(finding, workings, views),
        ]
    title = tr("Authorship verification: {name}", name=disputed.path.name)
    return report(title, sections, provenance, details, finding.set_aside)
