"""Fits each language's tagger and derives its stopwords, from treebanks."""

import io
from collections import Counter
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array

from pan_evaluator.arrays import Bools
from pan_evaluator.files.reading import entries
from pan_evaluator.files.writing import write_atomically
from whowrote.scoring.probability import softmax
from whowrote.text.languages.pack import LanguagePack
from whowrote.text.taggers.linear import CLOSE_CALL, HASH_BITS, SCALE, TAGS, TagFeatures, margins
from whowrote.text.tokens import Shape
from whowrote.training.treebanks import Treebank, read_treebank

_CLOSED_CLASSES = [TAGS.index(tag) for tag in ("ADP", "ADP+DET", "AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ")]
_BUCKETS = 1 << HASH_BITS
_EPOCHS, _BATCH, _RATE, _DROPOUT, _FOLDS = 10, 256, 0.15, 0.25, 4


def _fit_softmax(rows: NDArray[np.int64], tags: NDArray[np.uint8], base: NDArray[np.float32]) -> NDArray[np.float32]:
    """AdaGrad on weights that add to `base`. Dropping features at random teaches the endings to tag unseen words."""
    random = np.random.default_rng(0)
    weights = np.zeros((2 * _BUCKETS + 1, len(TAGS)), np.float32)  # the last row, -1, stands for no feature
    squares = np.full_like(weights, 0.1)
    for _ in range(_EPOCHS):
        for batch in np.array_split(random.permutation(len(rows)), len(rows) // _BATCH + 1):
            kept = (random.random(rows[batch].shape) > _DROPOUT).astype(np.float32) / (1 - _DROPOUT)
            scores = base[batch] + np.einsum("tf,tfc->tc", kept, weights[rows[batch]])
            errors = softmax(scores)
            errors[np.arange(len(batch)), tags[batch]] -= 1
            touched, slots = np.unique(rows[batch], return_inverse=True)
            starts = np.arange(0, kept.size + 1, rows.shape[1])
            gradient = csc_array((kept.ravel(), slots.ravel(), starts)) @ errors
            squares[touched] += gradient**2
            weights[touched] -= _RATE * gradient / np.sqrt(squares[touched])
            weights[-1] = 0
    return weights


def _quantise(weights: NDArray[np.float32]) -> NDArray[np.int8]:
    steps = np.clip(np.round(weights * SCALE), -127, 127).astype(np.int8)
    steps[np.abs(steps) < 3] = 0  # too small to matter, and zeros compress
    return steps


def _with_private_copies(rows: NDArray[np.int64], secondary: Bools) -> NDArray[np.int64]:
    """A further treebank also gets its own copy of the word feature. It soaks up that treebank's conventions."""
    return np.column_stack([rows, np.where(secondary, rows[:, 0] + _BUCKETS, -1)])


def fit_tagger(treebanks: list[Treebank]) -> NDArray[np.int8]:
    """A weight row for each hash bucket."""
    features = [TagFeatures(treebank.tokens) for treebank in treebanks]
    tags = np.concatenate([treebank.tags for treebank in treebanks])
    starts = np.cumsum([len(treebank.tags) for treebank in treebanks])[:-1]
    rows = np.concatenate(
        [np.column_stack([r[f.ids[o]] for o, by_form in f.by_form.items() for r in by_form]) for f in features]
    )
    rows = _with_private_copies(rows, np.arange(len(tags)) >= len(treebanks[0].tags))
    scores = np.zeros((len(tags), len(TAGS)), np.float32)
    weights = _fit_softmax(rows, tags, scores)

    # The second pass must learn from the mistakes that the first makes on text it has not seen.
    folds = np.arange(len(tags)) // 2000 % _FOLDS
    for fold in range(_FOLDS):
        held = folds == fold
        fold_weights = _fit_softmax(rows[~held], tags[~held], np.zeros_like(scores)[~held])
        scores[held] = sum(fold_weights[column] for column in rows[held].T)
    guesses = np.split(scores.argmax(axis=1).astype(np.uint8), starts)
    context = np.concatenate(
        [np.column_stack(f.in_context(np.arange(len(g)), g)) for f, g in zip(features, guesses, strict=True)]
    )
    close = margins(scores) < CLOSE_CALL / SCALE
    # Both passes share one table; the few collisions cost less than a second table would.
    return _quantise((weights + _fit_softmax(context[close], tags[close], scores[close]))[:_BUCKETS])


def derive_stopwords(treebanks: list[Treebank]) -> list[str]:
    """Recurring words that mostly belong to a closed class, and the commonest adverbs."""
    total: Counter[str] = Counter()
    closed: Counter[str] = Counter()
    adverbs: Counter[str] = Counter()
    for treebank in treebanks:
        tokens = treebank.tokens
        words, is_word = np.array(tokens.words, object)[tokens.ids], tokens.shapes[tokens.ids] < Shape.NUMBER
        total.update(words[is_word])
        closed.update(words[is_word & np.isin(treebank.tags, _CLOSED_CLASSES)])
        adverbs.update(words[is_word & (treebank.tags == TAGS.index("ADV"))])
    function_words = {word for word, count in closed.items() if count >= 3 and count > 0.4 * total[word]}
    return sorted(function_words | {word for word, count in adverbs.most_common(60) if count > 0.4 * total[word]})


def train_language(pack: LanguagePack, treebank_folder: Path) -> None:
    """Rewrite a pack's tagger and stopword list. Test files are never read."""
    treebanks = [
        read_treebank([p for p in entries(treebank_folder / name) if p.stem.endswith(("train", "dev"))], pack)
        for name in pack.treebanks
    ]
    write_atomically(pack.folder / "stopwords.txt", "\n".join(derive_stopwords(treebanks)) + "\n")
    weights = fit_tagger(treebanks)
    used = weights.any(axis=1)
    buffer = io.BytesIO()
    np.savez_compressed(buffer, used=np.packbits(used), weights=np.vstack([weights[:1] * 0, weights[used]]))
    write_atomically(pack.folder / "tagger.npz", buffer.getvalue())
