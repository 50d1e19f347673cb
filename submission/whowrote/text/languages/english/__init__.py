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
        "ADP": "RP",
        "ADP SCONJ": "IN",
        "ADV": "RB RBR RBS WRB",
        "AUX": "MD",
        "AUX VERB": "VB* VH* VV*=do VV*=does VV*=did",
        "CCONJ": "CC",
        "DET": "DT PDT",
        "DET PRON": "DT=this DT=that DT=these DT=those",
        "INTJ": "UH",
        "NOUN": "NN NNS",
        "NUM": "CD",
        "PART": "POS RB=not RB=n't",
        "PART ADP": "TO",
        "PRON": "EX PP PP$ WP WP$ NN=something NN=anything NN=nothing NN=everything NN=someone NN=anyone NN=everyone "
        "NN=somebody NN=anybody NN=nobody NN=everybody",
        "PRON DET": "WDT",
        "PROPN": "NP NPS",
        "PUNCT": "SENT SYM # $ ( ) , : '' ``",
        "SCONJ": "IN/that IN=if IN=because IN=although IN=though IN=unless IN=whether IN=while",
        "VERB": "VV*",
        "X": "FW LS",
    },
)
