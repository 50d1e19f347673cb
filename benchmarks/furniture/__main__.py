"""What furniture does to verdicts: `python -m benchmarks.furniture [PAIRS [KIND]]`. docs/own-prose.md has the table.

PAIRS is the number of pairs for each language and answer. KIND keeps the rows whose name holds that word.
"""

import sys
from itertools import cycle, islice
from random import Random

import numpy as np

import whowrote
from benchmarks.data import data_folder
from benchmarks.furniture.kinds import KINDS, Pair
from whowrote.training.corpora import Library

CORPORA = {
    "en": ("en-blogs-more", "en-mailinglists", "en-yelp", "en-letters"),
    "es": ("es-blogs", "es-film-reviews", "es-parliament"),
    "el": ("el-ebook-fiction", "el-student-reports"),
}
_FEWEST_WORDS, _MOST_CHARACTERS = 150, 2000
_ONE, _TWO = "same author", "different authors"


def _writers(corpus):
    """For each writer, one text of each source, cut to the length of a letter."""
    for sources in corpus.by_writer().values():
        texts = (own[0][:_MOST_CHARACTERS].rpartition(" ")[0] for own in sources.values())
        if long_enough := [text for text in texts if len(text.split()) >= _FEWEST_WORDS]:
            yield long_enough


def draw_pairs(count):
    corpora = {corpus.name: corpus for corpus in Library(data_folder() / "corpora").for_fitting()}
    random, pairs = Random(0), []
    for names in CORPORA.values():
        writers = {name: list(_writers(corpora[name])) for name in names}
        for name in islice(cycle(names), count):
            first, second, third = map(random.choice, random.sample(writers[name], 3))
            pairs.append(Pair(name, first, second, False, third))
            own = random.choice([texts for texts in writers[name] if len(texts) > 1])
            stranger = next(text for text in (first, second) if text not in own)
            pairs.append(Pair(name, *random.sample(own, 2), True, stranger))
    return pairs


def judge(texts):
    findings = [whowrote.verify(unknown, known) for known, unknown in texts]
    return np.array([own.verdict for own in findings]), np.log([own.likelihood_ratio or 1 for own in findings])


def judge_together(texts, pairs):
    """The pairs of each corpus as each other's background."""
    chances = np.zeros(len(pairs))
    for corpus in {pair.corpus for pair in pairs}:
        own = [at for at, pair in enumerate(pairs) if pair.corpus == corpus]
        chances[own] = whowrote.Verifier.pretrained().predict_proba([texts[at] for at in own])[:, 1]
    return np.where(chances > 0.5, _ONE, _TWO), np.log(chances / (1 - chances))


def row(label, same, clean, spoilt):
    (before, clean_ratios), (after, ratios) = clean, spoilt
    called_one = np.mean(after[~same] == _ONE)
    rise = 100 * (called_one - np.mean(before[~same] == _ONE))
    kept, moves = np.mean(after[same] == before[same]), np.abs(ratios - clean_ratios)
    cells = (f"{called_one:.0%}", f"{rise:+.1f}", f"{kept:.0%}", f"{np.mean(moves < 1e-4):.0%}", f"{moves.mean():.2f}")
    print("|", " | ".join((*label, *cells)), "|", flush=True)


def main(count=25, only=""):
    pairs, random = draw_pairs(int(count)), Random(0)
    same, texts = np.array([pair.same_author for pair in pairs]), [(pair.known, pair.unknown) for pair in pairs]
    print(f"{np.sum(~same)} two-writer and {np.sum(same)} one-writer pairs\n")
    print("| Furniture | Wordings | Two writers called one | Rise, points | One writer's verdicts kept |", end="")
    print(" Ratio as if clean | Mean move of ln ratio |", "|---" * 7 + "|", sep="\n")
    row(("none", ""), same, clean := judge(texts), clean)
    for label, spoil in KINDS.items():
        if only in " ".join(label):
            spoilt = [tuple(spoil(pair, Random(number))) for number, pair in enumerate(pairs)]
            row(label, same, clean, judge(spoilt))
            if label[0] == "hard wrapping":  # line breaks are evidence only in a corpus
                half = [random.choice(versions) for versions in zip(spoilt, texts, strict=True)]
                row(
                    ("hard wrapping of half a corpus", ""), same, *(judge_together(own, pairs) for own in (texts, half))
                )


if __name__ == "__main__":
    main(*sys.argv[1:])
