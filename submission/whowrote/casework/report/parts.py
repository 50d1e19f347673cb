"""What both reports are made of."""

from collections.abc import Mapping
from pathlib import Path

from pan_evaluator.pages.markup import Html, join, page, table, tag
from whowrote.casework.provenance import Provenance

_LIMITS = (
    "The finding rests on measurable habits of style alone. It assumes that the known texts are by the writers named, "
    "and that nobody edited, dictated, translated or imitated any of the texts. A change of genre, subject or period "
    "can make one writer look like two, and shared conventions can make two look like one."
)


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
    return join([f"{1000 * count / max(total, 1):.1f} ", tag("small", f"({count:,.0f})")])


def report(title: str, sections: list[Html], provenance: Provenance) -> str:
    files = ([source.role, source.file, tag("code", source.sha256)] for source in provenance.files)
    return page(
        title,
        *sections,
        tag("h2", "Limits"),
        tag("p", _LIMITS),
        tag("h2", "To reproduce this"),
        table(["Role", "File", "SHA-256"], files, class_="text"),
        note(", ".join(f"{name} {version}" for name, version in provenance.versions.items())),
        extra_css=Path(__file__).with_name("report.css").read_text(encoding="utf-8"),
    )
