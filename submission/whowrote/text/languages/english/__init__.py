"""English: contractions are two tokens, as in `do` + `n't` and `she` + `'s`."""

from whowrote.text.languages.pack import LETTER, LanguagePack

_CLITIC = r"(?i:n['’]t|['’](?:s|m|d|re|ve|ll))\b"

PACK = LanguagePack(
    code="en",
    name="english",
    labels=frozenset({"en", "ee", "eng", "english"}),
    word_pattern=(
        rf"(?:Mrs?|Ms|Dr|St|vs)\.|(?<=\w){_CLITIC}|(?:(?!{_CLITIC})(?:{LETTER}|(?<=\w)['’](?=\w)))+|{_CLITIC}"
    ),
    treebanks=("UD_English-EWT",),
    # The Penn Treebank parameter file.
    treetagger_tags={
        "ADJ": "JJ JJR JJS",
        "ADP": "IN RP",
        "ADV": "RB RBR RBS WRB",
        "AUX": "MD VB VBD VBG VBN VBP VBZ VH VHD VHG VHN VHP VHZ",
        "CCONJ": "CC",
        "DET": "DT PDT WDT",
        "INTJ": "UH",
        "NOUN": "NN NNS",
        "NUM": "CD",
        "PART": "POS TO",
        "PRON": "EX PP PP$ WP WP$",
        "PROPN": "NP NPS",
        "PUNCT": "SENT SYM # $ ( ) , : '' ``",
        "SCONJ": "IN/that",
        "VERB": "VV VVD VVG VVN VVP VVZ",
        "X": "FW LS",
    },
)
