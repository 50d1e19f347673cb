"""The report on a collection: its tree, its map, and what sets each group apart."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from pan_evaluator.pages.markup import Html, table, tag
from whowrote.casework.clustering import RESAMPLES, ClusteringFinding
from whowrote.casework.group_habits import habits_of
from whowrote.casework.provenance import Provenance
from whowrote.casework.report.clustering_figures import Label, map_figure, tree_figure
from whowrote.casework.report.parts import note, report, verdict_box
from whowrote.methods.clusterer.partition import tree_of
from whowrote.text.readers import named_writer
from whowrote.text.tokens import Tokens

MAX_TEXTS = 300  # a longer tree cannot be read, and its support takes minutes
_UNNAMED = "#444c55"
_GOLDEN_ANGLE = 137.5  # keeps any number of hues apart
_LIMITS = (
    "The groups rest on how the texts differ from each other. A shared subject, genre or editor can put two writers "
    "in one group, and a change of genre or period can split one writer. The number of writers is an estimate."
)


def _colours(writers: Sequence[str | None]) -> dict[str, str]:
    named = sorted(set(filter(None, writers)))
    return {
        name: f"hsl({(205 + _GOLDEN_ANGLE * at) % 360:.0f} 75% {34 - 8 * (at % 2)}%)" for at, name in enumerate(named)
    }


def _groups(finding: ClusteringFinding) -> Iterator[Html]:
    clustering = finding.clustering
    groups = [group for group in clustering.groups if len(group) > 1]
    tokens = Tokens([clustering.prose[text].text for text in finding.kept], clustering.pack)
    habits = habits_of(tokens, [list(map(finding.kept.index, group)) for group in groups])
    for number, (group, own) in enumerate(zip(groups, habits, strict=True), 1):
        yield tag("h3", f"Group {number}")
        yield tag("p", ", ".join(finding.short_names[text] for text in group))
        rows = [
            (tag("span", one.name, class_="habit"), one.view, f"{one.inside:.1f}", f"{one.outside:.1f}") for one in own
        ]
        header = ("Habit", "Kind", "In the group", "Elsewhere")
        yield table(header, rows, class_="text") if rows else note("No single habit stands out.")
    if not groups:
        yield tag("p", "No two texts were grouped.")


def render(finding: ClusteringFinding, provenance: Provenance, jobs: int = 1) -> str:
    writers = [named_writer(Path(source.name)) for source in finding.sources]
    colours, numbers = _colours(writers), finding.clustering.labels + 1
    labels = [
        Label(finding.short_names[text], colours.get(writers[text] or "", _UNNAMED), numbers[text])
        for text in finding.kept
    ]
    key = (tag("li", tag("i", style=f"background:{colour}"), name) for name, colour in colours.items())
    tree = tree_of(finding.probabilities)
    sections = [
        verdict_box(finding.headline, "Colours come from names like Author_Title. Names have no part in the scores."),
        tag("h2", "The tree"),
        note(
            "A branch stands at the mean probability that texts from its two halves have one writer. Its figure is the "
            f"percentage of {RESAMPLES} trees, each from a random half of every text's sentences, that have it too; "
            "below 50 it is grey. The number before a name is the text's group."
        ),
        tree_figure(tree, finding.branch_support(tree, jobs), labels),
        tag("h2", "The map"),
        note("Texts that are probably by one writer lie close. Two dimensions can also put strangers side by side."),
        map_figure(finding.probabilities, labels),
        tag("ul", *key, class_="key"),
        tag("h2", "What sets each group apart"),
        note("Rates are for each 1,000 tokens. The habits were picked after the grouping, and so do not confirm it."),
        *_groups(finding),
    ]
    return report("Texts grouped by writer", sections, provenance, omissions=finding.omissions, limits=_LIMITS)
