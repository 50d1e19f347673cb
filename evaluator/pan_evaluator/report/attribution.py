"""Confusion matrices and the commonest mistakes."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from pan_evaluator.pages.markup import Html, table, tag
from pan_evaluator.sheets import NOBODY, AttributionSheet

_MISTAKES_SHOWN = 5
_TEXTS_NAMED = 3
_MOST_CLASSES_IN_A_MATRIX = 80

CSS = """
.matrix th, .matrix td { padding: 0; font-size: .8rem; text-align: center; border: 1px solid #e4e8ec; }
.matrix th:first-child, .matrix td:first-child { padding: 0 .5rem; text-align: left; }
.matrix td span { display: block; min-width: 2rem; line-height: 1.5rem; print-color-adjust: exact; }
"""


def sections(title: str, sheet: AttributionSheet) -> Iterator[Html]:
    texts: defaultdict[tuple[int, int], list[str]] = defaultdict(list)
    for text, author, predicted in zip(sheet.ids, sheet.authors, sheet.predicted, strict=True):
        texts[author, predicted].append(text.rpartition("/")[2])
    counts = Counter({cell: len(names) for cell, names in texts.items()})
    mistakes = [cell for cell, _ in counts.most_common() if cell[0] != cell[1]]

    yield tag("h3", title)
    yield tag("p", f"{sum(counts[cell] for cell in mistakes):,} wrong, of {len(sheet.ids):,}.")
    yield _matrix(sheet, counts)
    if mistakes:
        rows = (
            (sheet.labels[author], sheet.labels[predicted], len(names), ", ".join(names[:_TEXTS_NAMED]))
            for author, predicted in mistakes[:_MISTAKES_SHOWN]
            for names in [texts[author, predicted]]
        )
        yield table(("worst errors: author", "taken for", "texts", "such as"), rows, class_="text")


def _matrix(sheet: AttributionSheet, counts: Counter[tuple[int, int]]) -> Html:
    classes = sorted({label for cell in counts for label in cell})
    if len(classes) > _MOST_CLASSES_IN_A_MATRIX:
        return tag("p", f"{len(classes):,} authors are too many for a confusion matrix.", class_="note")
    written = Counter(sheet.authors)

    def cell(author: int, predicted: int) -> Html:
        if not (count := counts[author, predicted]):
            return tag("span")
        colour = "0 114 178" if author == predicted else "213 94 0"
        return tag("span", count, style=f"background:rgb({colour} / {0.1 + 0.5 * count / written[author]:.2f})")

    first = 0 if NOBODY in classes else 1  # So that candidate00001 is number 1.
    rows = (
        [f"{number}. {sheet.labels[author]}", *(cell(author, predicted) for predicted in classes)]
        for number, author in enumerate(classes, first)
    )
    return table(("author ↓  answer →", *range(first, first + len(classes))), rows, class_="matrix")
