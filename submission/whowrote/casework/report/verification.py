"""The report of `whowrote verify`."""

import math

import numpy as np

from pan_evaluator.pages.markup import Html, join, table, tag
from pan_evaluator.pages.plots import COLOURS, Plot, round_ticks
from whowrote.casework import scale
from whowrote.casework.provenance import Provenance
from whowrote.casework.report.habits import Habit, evidence_by_view, strongest_habits
from whowrote.casework.report.omissions import omissions_section
from whowrote.casework.report.parts import bars, note, rate, report, verdict_box
from whowrote.casework.report.shading import shaded_text, shading_key
from whowrote.casework.verification import VerificationFinding, Workings
from whowrote.methods.verifier.model import Explanation
from whowrote.text.readers import Document

_HABITS = 8
_BINS_PER_DECADE = 5
_LEANINGS = {scale.SAME: "for", scale.DIFFERENT: "against"}


def _factor(log_ratio: float, digits: int = 2) -> str:
    return f"{'×' if log_ratio >= 0 else '÷'} {math.exp(abs(log_ratio)):,.{digits}f}"


def _verbal_scale(ratio: float) -> Html:
    def step(least: float, word: str, label: str) -> Html:
        current = "true" if scale.wording(least) == scale.wording(ratio) else None
        return tag("li", word, tag("span", label), class_=_LEANINGS.get(scale.direction(least)), aria_current=current)

    against = [step(1 / least, word, f"≤ 1/{least}") for least, word in reversed(scale.STRENGTHS.items())]
    steps = [*against, step(1, "no support", "about 1")]
    steps += [step(least, word, f"≥ {least}") for least, word in scale.STRENGTHS.items()]
    sides = tag("div", tag("span", "← different authors"), tag("span", "same author →"), class_="sides note")
    return join([sides, tag("ol", *steps, class_="scale")])


def _among_trials(finding: VerificationFinding, workings: Workings) -> Html:
    heading, (intro, *rates) = tag("h2", "Among cases with a known answer"), finding.reliability
    if finding.error_rates is None:
        return tag("section", heading, tag("p", intro, class_="warning"))
    trials, own = workings.trials, workings.explanation.log_ratio / math.log(10)
    found = trials.log_ratios / math.log(10)
    reach = math.floor(max(np.abs(found).max(), abs(own))) + 1
    edges = np.linspace(-reach, reach, 2 * reach * _BINS_PER_DECADE + 1)
    same, different = (np.histogram(found[kind], edges)[0] for kind in (trials.same_author, ~trials.same_author))
    heights = round_ticks(0, max(same.max(), different.max()))
    plot = Plot("Where this case falls", "log₁₀ of the likelihood ratio", "cases", range(-reach, reach + 1), heights)
    plot.bars(edges, different, COLOURS[1], scale.DIFFERENT)
    plot.bars(edges, same, COLOURS[0], scale.SAME)
    plot.line([own, own], [0, heights[-1]], COLOURS[-1], "this case")
    return tag("section", heading, plot.figure(), tag("p", intro), tag("ul", *(tag("li", line) for line in rates)))


def _views(parts: Explanation) -> Html:
    weights = dict(sorted(parts.views.items(), key=lambda entry: -entry[1]))
    others = {"your model's own offset": parts.offset} | {f"caution: {why}": own for why, own in parts.cautions.items()}
    weights |= {name: own for name, own in others.items() if abs(own) > 0.005}
    rows: list[list[str]] = [[name, bar, _factor(weights[name])] for name, bar in bars(weights).items()]
    rows.append([tag("b", "all together"), "", tag("b", _factor(parts.log_ratio))])
    return tag(
        "section",
        tag("h2", "What each view contributed"),
        table(["View of the texts", "", "Factor"], rows),
        note("The factors multiply to the likelihood ratio. A view that is as alike as in a typical case gives 1."),
    )


def _habit_table(title: str, habits: list[Habit], *, has_reference: bool) -> Html:
    header = [
        "Habit",
        "View",
        "As in",
        "Disputed",
        "Known",
        "Other writers" if has_reference else "Whole case",
        "Factor",
    ]
    rows = (
        [
            tag("span", habit.name, class_="habit"),
            tag("small", habit.view),
            tag("small", habit.example),
            rate(*habit.disputed),
            rate(*habit.known),
            f"{1000 * habit.usual_rate:.1f}",
            _factor(habit.weight, 3),
        ]
        for habit in habits
    )
    return join([tag("h3", title), table(header, rows, class_="habits")])


def _evidence(finding: VerificationFinding, workings: Workings) -> list[Html]:
    views, has_reference = evidence_by_view(workings.explanation), finding.reference != "bare"
    by_token = np.sum([view.by_token() for view in views], axis=0)
    return [
        tag("h2", "The habits that weigh most"),
        note(
            "Listed are the weightiest habits whose rates show the reason: the two sides are nearer each other than to "
            "other writers, or they are not. The ratio comes from thousands of small, overlapping habits, so these "
            "factors are approximate and none decides alone. Rates are per 1,000 items of the habit's view, with "
            "counts in brackets. Tokens are words and marks, and ␣ is a space."
        ),
        _habit_table("For the same author", strongest_habits(views, 1, _HABITS), has_reference=has_reference),
        _habit_table("For different authors", strongest_habits(views, -1, _HABITS), has_reference=has_reference),
        tag("h2", "The disputed text"),
        note(
            shading_key("the same author", scale.DIFFERENT),
            " The shading is only part of the evidence: what the text lacks cannot be shaded, "
            "and even different authors share some habits.",
        ),
        shaded_text(finding.weighed_text, workings.explanation.tokens, by_token),
    ]


def render(finding: VerificationFinding, disputed: Document, provenance: Provenance) -> str:
    title = f"Authorship verification: {disputed.path.name}"
    warnings = [tag("p", f"Note: {remark}.", class_="warning") for remark in finding.notes]
    omissions = omissions_section(finding.set_aside, "h2")
    ratio, workings = finding.likelihood_ratio, finding.workings
    if ratio is None or workings is None:
        return report(title, [verdict_box(finding.wording, finding.basis), *warnings, *omissions], provenance)
    lines = (f"Likelihood ratio {scale.rounded(ratio)}. {scale.meaning(ratio)}", f"Compared: {finding.basis}")
    sections = [
        verdict_box(finding.wording, *lines, *finding.cautions, leaning=_LEANINGS.get(finding.verdict, "")),
        *warnings,
        _verbal_scale(ratio),
        note(
            "The wording follows the ENFSI scale. The ratio is not the odds that the known writer wrote the text: "
            "it is the factor by which style changes the odds that all other evidence gives."
        ),
        tag("div", _among_trials(finding, workings), _views(workings.explanation), class_="columns"),
        *omissions,
        *_evidence(finding, workings),
    ]
    return report(title, sections, provenance)
