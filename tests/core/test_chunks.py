from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from whowrote.text.chunks import chunks_of


@given(st.lists(st.lists(st.sampled_from(["a", "é", "αβγδ", "12345678", " ", "\t", "\n"])).map("".join), min_size=1))
def test_chunks_are_what_splitting_gives_and_each_is_listed_once(texts):
    lines, ids, bounds = chunks_of(texts)
    distinct = lines.split("\n")[:-1]
    assert len(set(distinct)) == len(distinct)
    found = [[distinct[at] or "|" for at in ids[start:end]] for start, end in pairwise(bounds)]
    assert found == [f"\n{text}".replace("\n", " | ").split() for text in texts]
