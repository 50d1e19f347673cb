"""Lists how each language's words are usually spelt, commonest first. Only single words are kept."""

import gzip
import re
from collections import Counter
from collections.abc import Iterable

from whowrote.text.cleaning.capitals import WORD
from whowrote.text.languages.pack import LanguagePack
from whowrote.training.corpora.writings import WriterCorpus

_MID_SENTENCE = re.compile(rf"(?<=[\w,] ){WORD}")
_POLYTONIC = re.compile("[\u1f00-\u1fff]")
_FEWEST_WRITERS = 2
_MOST_WORDS = 60_000


def list_spellings(corpora: Iterable[WriterCorpus], pack: LanguagePack) -> None:
    """A spelling is as common as the number of writers who use it, so that one novel's names do not lead."""
    writers: Counter[str] = Counter()
    for corpus in corpora:
        for sources in corpus.by_writer().values() if corpus.language == pack.code else ():
            texts = (text for own in sources.values() for text in own if not _POLYTONIC.search(text))
            writers.update({word for text in texts for word in _MID_SENTENCE.findall(text)})
    usual: dict[str, str] = {}
    for word in sorted(writers, key=lambda word: (-writers[word], not word.islower(), word)):
        if writers[word] >= _FEWEST_WRITERS:
            usual.setdefault(word.lower(), word)
    listed = "\n".join(list(usual.values())[:_MOST_WORDS])
    pack.spellings_path.write_bytes(gzip.compress(listed.encode(), mtime=0))
