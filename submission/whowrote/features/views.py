"""Every view that a method compares texts in. A method picks its own from `VIEWS`, by name."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from pan_evaluator.arrays import Floats
from whowrote.features import naming, streams
from whowrote.features.ngrams import Counts, Stream, Vocabulary
from whowrote.text.tokens import Tokens


@dataclass(frozen=True)
class View:
    """One way to see a text: a stream of symbols, and the lengths of the n-grams that are counted in it."""

    name: str  # for people, and in model files
    stream: Callable[[Tokens], Stream]
    orders: tuple[int, ...]
    name_ngram: Callable[[naming.Ngram], str] = naming.as_words
    quotable: bool = True  # whether an n-gram is made clearer by the words around it

    def read(self, tokens: Tokens) -> Stream:
        if not tokens.by_sentence:
            return self.stream(tokens)
        stream = self.stream(tokens.sentences)
        bounds = stream.bounds[np.searchsorted(tokens.sentences.bounds, tokens.bounds)]
        return replace(stream, bounds=bounds, breaks=stream.bounds)

    def count(self, tokens: Tokens, *, shared_only: bool = False) -> Counts:
        return Counts.of(self.read(tokens), self.orders, shared_only=shared_only)

    def tally(self, tokens: Tokens, vocabulary: Vocabulary) -> tuple[Floats, Floats]:
        """Texts by the n-grams of a vocabulary, and each text's number of n-grams (at least 1)."""
        stream = self.read(tokens)
        return stream.tally(self.orders, vocabulary), np.maximum(stream.totals(self.orders), 1).astype(np.float32)

    def spread(self, tokens: Tokens, vocabulary: Vocabulary, weights: Floats) -> Floats:
        """For each token of the last text, its equal part in the weight of every n-gram that it stands in."""
        stream, found = self.read(tokens), np.zeros(tokens.lengths[-1])
        start = stream.bounds[-2]
        origins = stream.origins[start:] - tokens.bounds[-2]
        for order, keys in zip(self.orders, stream.ngrams(self.orders)[:, start:], strict=True):
            places = np.flatnonzero(np.isin(keys, vocabulary))
            columns = np.searchsorted(vocabulary, keys[places])
            each = weights[columns] / np.bincount(columns)[columns] / order
            found += np.bincount(origins[places[:, None] + np.arange(order)].ravel(), each.repeat(order), len(found))
        return found


VIEWS = {
    view.name: view
    for view in (
        View("character triples", streams.characters, (3,), naming.as_characters),
        View("character 3-grams", streams.plain_characters, (3,), naming.as_characters),
        View("character 5-grams", streams.plain_characters, (5,), naming.as_characters),
        View("runs of characters", streams.characters, (1, 2, 3, 4), naming.as_characters),
        View("words and their pairs", streams.words_and_marks, (1, 2)),
        View("runs of stopwords and tags", streams.pos_masked, (1, 2, 3), naming.as_words_and_tags),
        View("runs of shapes", streams.typed_shapes, (1, 2, 3, 4), naming.as_shapes),
        View("words", streams.words_and_marks, (1,)),
        View("word pairs", streams.words_and_marks, (2,)),
        View("plain word pairs", streams.plain_words_and_marks, (2,)),
        View("lower-case words", streams.lower_case_words, (1,)),
        View("capitalised words, numbers and marks", streams.all_but_lower_case_words, (1,)),
        View("exact spellings", streams.spellings, (1,)),
        View("stems", streams.stems, (1,), naming.as_stems),
        View("word endings", streams.endings, (1,), naming.as_ending),
        View("common and rare words", streams.word_kinds, (1,), naming.as_word_kind),
        View("subject", streams.stem_buckets, (1,), naming.as_stems),
        View("stopwords", streams.pos_masked, (1,), naming.as_words_and_tags),
        View("phrase patterns", streams.pos_masked, (2,), naming.as_words_and_tags),
        View("clause openers", streams.openers, (1,), naming.as_opener),
        View("parts of speech", streams.tags, (3,), naming.as_words_and_tags),
        View("pairs of parts of speech", streams.tags, (2,), naming.as_words_and_tags),
        View("frames of common words", streams.common_words_among_shapes, (4,)),
        View("frames of parts of speech", streams.common_words_among_tags, (3,), naming.as_words_and_tags),
        View("spacing and capitals", streams.typed_shapes, (1, 3), naming.as_shapes),
        View("pairs of marks and spaces", streams.folded_shapes, (2,), naming.as_shapes),
        View("runs of capitals and spaces", streams.folded_shapes, (5,), naming.as_shapes),
        View("punctuation", streams.punctuation, (1, 2, 3), naming.as_marks),
        View("punctuation and line starts", streams.marks_and_line_starts, (3,), naming.as_shapes),
        View("words between marks", streams.runs, (1,), naming.as_run, quotable=False),
        View("sentence lengths", streams.rhythm, (1,), naming.as_length, quotable=False),
    )
}
