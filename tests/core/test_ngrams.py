from collections import Counter

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from whowrote.features.ngrams import Counts, Stream


@given(
    st.lists(st.lists(st.integers(0, 3), max_size=12), min_size=1, max_size=5), st.sets(st.integers(1, 4), min_size=1)
)
def test_counts_agree_with_counting_one_by_one(texts, orders):
    stream = Stream(np.array([s for text in texts for s in text], np.uint32), np.cumsum([0, *map(len, texts)]))
    counts = Counts.of(stream, sorted(orders))
    expected = [Counter(tuple(t[at : at + n]) for n in orders for at in range(len(t) - n + 1)) for t in texts]
    columns = sorted([own[ngram] for own in expected] for ngram in set().union(*expected))
    assert sorted(counts.sparse().toarray().T.tolist()) == columns
    widespread = [column for column in columns if np.count_nonzero(column) > 1]
    shared = Counts.of(stream, sorted(orders), shared_only=True)
    vocabulary = shared.most_widespread(1000)
    assert sorted(shared.dense(vocabulary).T.tolist()) == widespread
    assert stream.tally(sorted(orders), vocabulary).tolist() == shared.dense(vocabulary).tolist()
    assert shared.totals.tolist() == [own.total() for own in expected]
