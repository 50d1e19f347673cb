"""The report of `whowrote validate`."""

from collections import Counter

from pan_evaluator.pages.markup import Html, table, tag
from whowrote.casework.provenance import CaseDetails, Provenance
from whowrote.casework.report.omissions import omissions_section
from whowrote.casework.report.parts import note, report, verdict_box
from whowrote.casework.report.ratio_plots import calibration, tippett
from whowrote.casework.report.verification import method_paragraph
from whowrote.casework.translation import tr
from whowrote.casework.validation.finding import Validation
from whowrote.casework.validation.lineups import Lineups

_MOST_IN_A_MATRIX, _LISTED_MISTAKES = 60, 20


def _confusion(lineups: Lineups) -> list[Html]:
    counts = Counter({(writer, str(named)): n for (writer, named), n in lineups.confusion.items()})
    names = sorted({name for cell in counts for name in cell})
    if len(names) > _MOST_IN_A_MATRIX:
        mistakes = [[*cell, n] for cell, n in counts.most_common() if cell[0] != cell[1]][:_LISTED_MISTAKES]
        return [
            note(tr("There are too many writers for a confusion matrix. These are the commonest mistakes.")),
            table([tr("Writer"), tr("Taken for"), tr("Texts")], mistakes, class_="text"),
        ]

    def cell(writer: str, named: str) -> str:
        if not (count := counts[writer, named]):
            return ""
        return tag("mark", count, class_=f"{'for' if writer == named else 'against'} depth3")

    rows = ([f"{n}. {writer}", *(cell(writer, named) for named in names)] for n, writer in enumerate(names, 1))
    reading = tr(
        "Each row is a writer, and each column the writer who was named, by number. "
        "Texts on the diagonal went to the right writer."
    )
    header = [tr("Writer"), *range(1, len(names) + 1)]
    return [note(reading), table(header, rows, class_="matrix" + " wide" * (len(names) > 25))]


def render(found: Validation, provenance: Provenance, details: CaseDetails) -> str:
    header, *bands = found.length_table
    design = tr(
        "Each text was set against up to five others by its writer, and against texts by other writers drawn at "
        "random. Passages that texts share were removed first. The writers were dealt into groups, and each group's "
        "cases were judged with a background and a calibration fitted on the other groups. The saved model is fitted "
        "in the same way on all writers. The figures hold for texts of this kind and length; if each writer keeps to "
        "a subject of their own, they are too favourable for a case in which the subject is shared."
    )
    sections = [
        verdict_box(found.headline, found.record.on_verification),
        *(tag("p", warning, class_="warning") for warning in found.warnings),
        table([tr("Measure"), tr("Value"), tr("Meaning")], found.measures, class_="text"),
        tag("h2", tr("Verdicts by length")),
        table(header, bands),
        note(
            tr(
                "A verdict is inconclusive if the ratio lies between 1/2 and 2, and misleading if it lies beyond that "
                "on the wrong side. Same-author and different-author cases weigh the same."
            )
        ),
        tag("div", tippett(found.trials), calibration(found.trials), class_="columns"),
        tag("h2", tr("Attribution")),
        tag("p", found.record.on_attribution),
        *_confusion(found.lineups),
        tag("h2", tr("Method")),
        tag("p", method_paragraph()),
        tag("p", design),
        *omissions_section(found.set_aside, "h2"),
    ]
    return report(tr("Validation of the method"), sections, provenance, details, found.set_aside)
