"""Modern Greek: monotonic spelling, Greek letters only, and punctuation folded to what it means."""

import re
import unicodedata

from whowrote.text.languages.pack import LETTER, LanguagePack, straighten_and_lower

_LATIN, _GREEK = "ABEZHIKMNOPTYXo", "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧο"
_LOOK_ALIKES = str.maketrans(_LATIN + "aikvu", _GREEK + "αικνυ")
# A Latin letter inside a Greek word, or a word such as `H` or `To` that is all look-alikes.
_MIXED_WORD = re.compile(r"(?<![^\W\d_])(?=[Ά-ώ]*+[A-Za-z])[A-Za-zΆ-ώ]++")
_ODD_LINE = re.compile(r"\n[^\nA-Za-z\u1f00-\u1fff`’]*+[^\n].*")  # the few that may need repair
_FOREIGN_WORD = re.compile(rf"(?=[A-Za-z]+$).*[^{_LATIN}]")
_POLYTONIC_LINE = re.compile(r".*[\u1f00-\u1fff].*")
_TO_MONOTONIC = {0x300: 0x301, 0x342: 0x301, 0x313: None, 0x314: None, 0x345: None}
_SYLLABLE = re.compile(r"(?i)ι?(?:[αεου]ι|[αεο]υ|[αεηιουω])")
_ELISION_MARK = re.compile(r"(?<=[Ά-ώ])[`’]")
# These three differ from another word by the accent alone.
_ACCENT_MATTERS = ("ή", "πού", "πώς")


def _to_greek_letters(word: re.Match[str]) -> str:
    return word[0] if _FOREIGN_WORD.match(word[0]) else word[0].translate(_LOOK_ALIKES)


def _monotonic_word(match: re.Match[str]) -> str:
    accented = unicodedata.normalize("NFD", match[0]).translate(_TO_MONOTONIC)
    bare = accented.replace("\u0301", "")
    keeps_accent = len(_SYLLABLE.findall(bare)) > 1 or bare.lower() == "η" or match[0].lower() in ("ποῦ", "πῶς")
    return unicodedata.normalize("NFC", accented if keeps_accent else bare)


def _repair_line(match: re.Match[str]) -> str:
    line = match[0][1:]
    if polytonic := _POLYTONIC_LINE.match(line):
        line = _monotonic_word(polytonic)
    return "\n" + _ELISION_MARK.sub("'", _MIXED_WORD.sub(_to_greek_letters, line))


def _repair(lines: str) -> str:
    return _ODD_LINE.sub(_repair_line, lines)


def _fold(lines: str) -> str:
    """Drop accents and final sigma, which capitals lack. `;` asks a question and the ano teleia is a semicolon."""
    lines = f"\n{straighten_and_lower(lines)}\n"
    for word in _ACCENT_MATTERS:
        lines = re.sub(rf"\n{word}(?=\n)", "\n" + unicodedata.normalize("NFD", word), lines)
    for old, new in zip("άέήίόύώϊϋΐΰς;·", "αεηιουωιυιυσ?;", strict=True):
        lines = lines.replace(old, new)
    for word in _ACCENT_MATTERS:
        kept = word.replace("ς", "σ")
        lines = lines.replace(unicodedata.normalize("NFD", kept), kept)
    return lines[1:-1]


PACK = LanguagePack(
    code="el",
    name="greek",
    labels=frozenset({"el", "gr", "ell", "gre", "greek"}),
    # An elided word keeps its apostrophe (απ', σ'), and ό,τι its comma.
    word_pattern=rf"[όΌ],τι\b|κ\.|{LETTER}+(?:(?<=[βγδζθκλμνξπρστφχψΓΘΚΜΝΠΣΤ])')?",
    repair=_repair,
    fold=_fold,
    sentence_ends=".;!?…",
    own_script=r"[ά-ώἀ-ῷ](?![^\W\d_])",
    treebanks=("UD_Greek-GDT", "UD_Greek-GUD"),
    harmonised_tags=dict.fromkeys(("να", "ν'", "θα", "θ'"), "AUX") | dict.fromkeys(("δεν", "δε", "μην", "μη"), "PART"),
    # INTERA's tags, whose first two letters give the class.
    treetagger_tags={
        "ADJ": "Aj*",
        "ADP ADP+DET": "As*",
        "ADV": "Ad*",
        "AUX": "Pt*=να Pt*=ν' Pt*=θα Pt*=θ'",
        "CCONJ SCONJ": "Cj*",
        "DET": "At*",
        "INTJ": "Ij*",
        "NOUN PROPN": "No*",
        "NUM ADJ": "Nm*",
        "PART AUX": "Pt*",
        "PRON DET": "Pn*",
        "VERB AUX": "Vb*",
        "X": "Rg*",
    },
)
