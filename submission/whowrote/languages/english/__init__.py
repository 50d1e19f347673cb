"""English: contractions are two tokens, as in `do` + `n't` and `she` + `'s`."""

from whowrote.languages.pack import LETTER, LanguagePack

_CLITIC = r"(?i:n['’]t|['’](?:s|m|d|re|ve|ll))\b"

PACK = LanguagePack(
    code="en",
    name="english",
    labels=frozenset({"en", "ee", "eng", "english"}),
    word_pattern=(
        rf"(?:Mrs?|Ms|Dr|St|vs)\.|(?<=\w){_CLITIC}|(?:(?!{_CLITIC})(?:{LETTER}|(?<=\w)['’](?=\w)))+|{_CLITIC}"
    ),
)
