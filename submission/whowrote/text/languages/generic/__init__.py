"""Any other language: words and punctuation, with no stopwords, stems or trained tagger.

markers.txt holds frequent words of neighbouring languages, so that those are not taken for English or Spanish.
"""

from whowrote.text.languages.pack import LanguagePack

PACK = LanguagePack(code="xx", name="generic", labels=frozenset(), is_generic=True)
