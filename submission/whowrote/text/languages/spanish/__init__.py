"""Spanish.

Inverted marks and dialogue dashes are tokens of their own. A verb keeps its attached pronouns (`dárselo`):
the tagger marks it VERB+PRON and the stemmer takes them off.
"""

import re

from whowrote.text.languages.pack import WORD, LanguagePack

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
    has_neighbours=True,  # Catalan, Galician, Portuguese, Italian and French
    treebanks=("UD_Spanish-AnCora", "UD_Spanish-GSD"),
    treetagger_tags={
        "ADJ": "ADJ ORD",
        "ADP": "PREP",
        "ADP+DET": "PAL PDEL PREP/DEL CSUBI",
        "ADV": "ADV NEG",
        "AUX": "VEadj VEfin VEger VEinf VHadj VHfin VHger VHinf VMadj VMfin VMger VMinf VSadj VSfin VSger VSinf",
        "CCONJ": "CC CCAD CCNEG",
        "DET": "ART DM PPO QU",
        "INTJ": "ITJN",
        "NOUN": "ALFP ALFS NC NMEA NMON UMMX",
        "NUM": "CARD",
        "PRON": "INT PPC PPX REL SE",
        "PROPN": "ACRNM NP",
        "PUNCT": "BACKSLASH CM COLON DASH DOTS FS LP PERCT QT RP SEMICOLON SLASH SYM",
        "SCONJ": "CQUE CSUBF CSUBX",
        "VERB": "VLadj VLfin VLger VLinf",
        "VERB+PRON": "VCLIfin VCLIger VCLIinf",
        "X": "CODE FO PE PNC",
    },
)
