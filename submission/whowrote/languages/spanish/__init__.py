"""Spanish.

Inverted marks and dialogue dashes are tokens of their own. A verb keeps its attached pronouns (`dárselo`):
the tagger marks it VERB+PRON and the stemmer takes them off.
"""

import re

from whowrote.languages.pack import WORD, LanguagePack

# Editions before 1911 accent the one-letter words.
_OLD_ACCENTS = re.compile(r"(?im)^[áéóú]$")


def _repair(lines: str) -> str:
    unaccent = str.maketrans("áéóúÁÉÓÚ", "aeouAEOU")
    return _OLD_ACCENTS.sub(lambda word: word[0].translate(unaccent), lines).replace("―", "—")


PACK = LanguagePack(
    code="es",
    name="spanish",
    labels=frozenset({"es", "sp", "spa", "spanish"}),
    word_pattern=rf"(?:Sra?|Dra?|Uds?|Vds?)\.|¡+|¿+|{WORD}",
    repair=_repair,
)
