"""A user's own texts, grouped by writer."""

import csv
import io
import os
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from pan_evaluator.arrays import Floats
from pan_evaluator.files.errors import printable
from whowrote.casework.exhibits import Exhibit, Omission, omission_lines, omissions_of
from whowrote.casework.texts import Source
from whowrote.methods.clusterer import LEFT_OUT, Clustering, link_probabilities
from whowrote.methods.clusterer.partition import merges, tree_of

RESAMPLES = 20
MATRIX_CORNER = "link probability"
_PRINTED_LINKS, _JSON_LINKS = 10, 20_000
_SENTENCE = re.compile(r".+?(?:[.?!;]\s+|\n+|$)", re.DOTALL)


@dataclass(frozen=True)
class ClusteringFinding:
    sources: Sequence[Source]
    clustering: Clustering

    @cached_property
    def kept(self) -> list[int]:
        return np.flatnonzero(self.clustering.labels != LEFT_OUT).tolist()

    @property
    def probabilities(self) -> Floats:
        """Among the texts that were kept."""
        return self.clustering.probabilities[np.ix_(self.kept, self.kept)]

    @cached_property
    def short_names(self) -> list[str]:
        """Without the folders that all share."""
        start = os.path.commonprefix([source.name for source in self.sources]).rfind(os.sep) + 1  # noqa: RUF071
        return [printable(source.name[start:]) for source in self.sources]

    @property
    def omissions(self) -> tuple[Omission, ...]:
        return omissions_of(Exhibit(self.sources[text], self.clustering.prose[text]) for text in self.kept)

    @property
    def headline(self) -> str:
        writers = len(self.clustering.groups)
        return f"{len(self.kept):,} texts, by about {writers:,} writer{'s' * (writers != 1)}"

    def __str__(self) -> str:
        names, groups, lines = self.short_names, self.clustering.groups, [f"{self.headline}."]
        for number, group in enumerate(groups, 1):
            if len(group) > 1:
                lines += [f"Group {number}:", *(f"  {names[text]}" for text in group)]
        if alone := [f"  {names[group[0]]}" for group in groups if len(group) == 1]:
            lines += ["Each on its own:", *alone]
        lines.append("Strongest links, with the probability of one writer:")
        links = self.clustering.strongest_links(_PRINTED_LINKS)
        lines += [f"  {score:.3f}  {names[one]}  {names[other]}" for one, other, score in links]
        return "\n".join([*lines, *omission_lines(self.omissions)])

    def as_json(self) -> dict[str, Any]:
        names = [source.name for source in self.sources]
        return {
            "clusters": [[names[text] for text in group] for group in self.clustering.groups],
            "links": [
                {"first": names[one], "second": names[other], "probability": round(score, 6)}
                for one, other, score in self.clustering.strongest_links(_JSON_LINKS)
            ],
            "set_aside": [omission.as_json() for omission in self.omissions],
        }

    def as_csv(self) -> str:
        """A spreadsheet would read a name that opens with anything but a letter as a formula, a number or a date."""
        names = [name if name[0].isalpha() else f"'{name}" for name in map(self.short_names.__getitem__, self.kept)]
        table = io.StringIO()
        writer = csv.writer(table, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerow([MATRIX_CORNER, *names])
        writer.writerows([name, *row.round(4).tolist()] for name, row in zip(names, self.probabilities, strict=True))
        return table.getvalue()

    def branch_support(self, tree: Floats, jobs: int = 1) -> list[float]:
        """For each branch, how often it recurs when every text keeps a random half of its sentences.

        This is the delete-half jackknife (Felsenstein 1985).
        """
        random, found = np.random.default_rng(0), Counter[frozenset[int]]()
        prose = [self.clustering.prose[text].text for text in self.kept]
        sentences = {text: _SENTENCE.findall(text) for text in sorted(prose)}
        rows = {text: row for row, text in enumerate(sentences)}
        at = [rows[text] for text in prose]
        for _ in range(RESAMPLES):
            halves = [
                "".join(own[kept] for kept in np.sort(random.permutation(len(own))[: (len(own) + 1) // 2])).strip()
                for own in sentences.values()
            ]
            links = link_probabilities(halves, self.clustering.pack, jobs)[np.ix_(at, at)]
            found.update(frozenset(left + right) for left, right in merges(tree_of(links)))
        return [found[frozenset(left + right)] / RESAMPLES for left, right in merges(tree)]
