"""What all reports are made of."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from pan_evaluator.pages.markup import Html, join, page, tag
from whowrote.casework.exhibits import Omission
from whowrote.casework.provenance import CaseDetails, Provenance
from whowrote.casework.report.files import files_table
from whowrote.casework.translation import figure, language, tr, translation_notice


def side(weight: float) -> str:
    """The CSS class that colours evidence."""
    return "for" if weight > 0 else "against"


def note(*text: object) -> Html:
    return tag("p", *text, class_="note")


def verdict_box(wording: str, *lines: str, leaning: str = "") -> Html:
    headline = tag("strong", wording[0].upper() + wording[1:])
    return tag("div", headline, *(tag("p", line) for line in lines), class_=f"verdict {leaning}")


def bars(weights: Mapping[str, float]) -> dict[str, Html]:
    """A bar for each weight, all on one scale, to either side of a middle line."""
    longest = max(map(abs, weights.values())) or 1
    return {
        name: tag("span", tag("i", class_=side(weight), style=f"width:{50 * abs(weight) / longest:.1f}%"), class_="bar")
        for name, weight in weights.items()
    }


def rate(count: float, total: float) -> Html:
    return join([figure(f"{1000 * count / max(total, 1):.1f} "), tag("small", figure(f"({count:,.0f})"))])


def propositions(*statements: str) -> list[Html]:
    return [
        tag("h2", tr("The propositions")),
        tag("ol", *(tag("li", own) for own in statements), class_="propositions"),
    ]


def _head(details: CaseDetails) -> list[Html]:
    entries = {tr("Case reference"): details.reference, tr("Examiner"): details.examiner, tr("Date"): details.date}
    given = [tag("div", tag("dt", name), tag("dd", value)) for name, value in entries.items() if value]
    return [*[tag("dl", *given, class_="details")] * bool(given), *map(note, translation_notice())]


def report(
    title: str,
    sections: list[Html],
    provenance: Provenance,
    details: CaseDetails | None = None,
    omissions: Sequence[Omission] = (),
    limits: str | None = None,
) -> str:
    limits = limits or tr(
        "The finding rests on measurable habits of style alone. It assumes that the known texts are by the writers "
        "named, and that nobody edited, dictated, translated or imitated any of the texts. A change of genre, subject "
        "or period can make one writer look like two, and shared conventions can make two look like one."
    )
    return page(
        title,
        *_head(details or CaseDetails()),
        *sections,
        tag("h2", tr("Limits")),
        tag("p", limits),
        tag("h2", tr("Files and versions")),
        files_table(provenance, omissions),
        note(", ".join(f"{name} {version}" for name, version in provenance.versions.items())),
        extra_css=Path(__file__).with_name("report.css").read_text(encoding="utf-8"),
        language=language(),
    )
