import shutil
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import whowrote
from benchmarks.taggers import accuracies
from whowrote.text.languages import PACKS, choose_pack
from whowrote.text.normalise import normalise
from whowrote.text.taggers.linear import TAGS
from whowrote.text.tokens import Tokens


def analyse(text, code):
    return Tokens([normalise(text)], PACKS[code])


def words(text, code):
    tokens = analyse(text, code)
    return [tokens.words[number] for number in tokens.ids]


@pytest.mark.parametrize(
    ("code", "text", "expected"),
    [
        ("en", "I don't think she’s Mr. O'Neil...", "i do n't think she 's mr. o'neil ..."),
        ("en", "They've paid 3.50--can't you?", "they 've paid 3.50 -- ca n't you ?"),
        ("es", "—¿Dárselo a él?—dijo. ¡No!", "— ¿ dárselo a él ? — dijo . ¡ no !"),
        ("es", "-Fué á Madrid ó no", "- fué a madrid o no"),
        ("el", "Τι έγινε\u037e Τίποτα\u0387 απ΄ ό,τι ξέρω", "τι εγινε ? τιποτα ; απ' ο,τι ξερω"),
        ("el", "ΟΔΟΣ οδός", "οδοσ οδοσ"),
        ("el", "Πού είναι η μία ή η άλλη που λες", "πού ειναι η μια ή η αλλη που λεσ"),
        ("el", "H Eλλάδα και το KKE στο Google", "η ελλαδα και το κκε στο google"),
        ("el", "καλά\x85 ναι", "καλα ... ναι"),
    ],
)
def test_each_language_has_its_own_words(code, text, expected):
    assert words(text, code) == expected.split()


def test_polytonic_greek_reads_as_monotonic():
    assert analyse("καὶ τὸν ἄνθρωπο ἢ τῆς ψυχῆς", "el").forms == analyse("και τον άνθρωπο ή της ψυχής", "el").forms


def test_fused_words_get_their_own_tags():
    tags = [TAGS[tag] for tag in analyse("Quiero dárselo al niño.", "es").tags]
    assert tags == ["VERB", "VERB+PRON", "ADP+DET", "NOUN", "PUNCT"]


@pytest.mark.parametrize(
    ("code", "forms"), [("en", "walks walking"), ("es", "cantaba cantarlo"), ("el", "άνθρωπος ανθρώπων")]
)
def test_inflections_share_a_stem(code, forms):
    assert len(set(PACKS[code].stems(forms.split()))) == 1


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("en", "It was late when we got back to the house, and nobody had thought of leaving a light on for us."),
        ("es", "Era tarde cuando volvimos a la casa, y a nadie se le había ocurrido dejar una luz para nosotros."),
        (
            "xx",
            "Era tard quan vam tornar a la casa, i a ningú no se li havia acudit de deixar un llum per a nosaltres.",
        ),
        ("xx", "Era tarde cando volvemos á casa, e a ninguén se lle ocorrera deixar unha luz para que a vísemos."),
        ("xx", "Era tarde quando voltámos a casa, e a ninguém tinha ocorrido deixar uma luz para que a víssemos."),
        ("el", "Ήταν αργά όταν γυρίσαμε στο σπίτι, και κανείς δεν είχε σκεφτεί να αφήσει ένα φως για εμάς."),
        (
            "xx",
            "Het was laat toen we bij het huis kwamen, en niemand had er aan gedacht een lamp voor ons aan te doen.",
        ),
        (
            "xx",
            "Il était tard quand nous sommes revenus à la maison, et personne n'avait pensé à laisser de la lumière.",
        ),
    ],
)
@pytest.mark.parametrize("label", [None, "EN", "greek", "sp"])
def test_the_text_overrules_the_label(code, text, label):
    assert choose_pack([text, text + " "], label).code == code


def test_the_label_settles_a_text_too_short_to_tell():
    assert choose_pack(["No."], "Spanish").code == "es"


texts = st.text(st.characters() | st.sampled_from(list(" \n'’.-;άὰAo\x85΄")), max_size=60)


@given(st.lists(texts, min_size=1, max_size=4), st.sampled_from(sorted(PACKS)))
def test_a_text_is_analysed_the_same_in_any_company(raw, code):
    clean = [normalise(text) for text in raw]
    together = Tokens(clean, PACKS[code])
    for number, text in enumerate(clean):
        alone, own = Tokens([text], PACKS[code]), slice(*together.bounds[number : number + 2])
        assert together.word_keys[together.ids[own]].tolist() == alone.word_keys[alone.ids].tolist()
        assert together.tags[own].tolist() == alone.tags.tolist()


@given(texts)
def test_tokens_lose_no_character(raw):
    tokens = analyse(raw, "en")
    assert "".join(tokens.forms[number] for number in tokens.ids) == "".join(normalise(raw).split())


@given(texts, st.sampled_from(["NFC", "NFD", "NFKC", "NFKD"]))
def test_unicode_forms_are_one(raw, form):
    assert normalise(unicodedata.normalize(form, raw)) == normalise(raw)


def test_taggers_are_accurate_on_the_test_files(data):
    found = accuracies()
    assert found["UD_English-EWT"] >= 0.945
    assert min(found["UD_Spanish-AnCora"], found["UD_Greek-GDT"]) >= 0.955


def test_a_new_language_is_one_module_and_one_entry(tmp_path):
    """A copy of the package gets a pack for a made-up language: English with its vowels moved on."""
    package = shutil.copytree(
        Path(whowrote.__file__).parent, tmp_path / "whowrote", ignore=shutil.ignore_patterns("*.pyc")
    )
    moved, languages = str.maketrans("aeiou", "eioua"), package / "text/languages"
    (folder := languages / "dutch").mkdir()  # Snowball must know the name
    (folder / "__init__.py").write_text(
        'from whowrote.text.languages.pack import LanguagePack\nPACK = LanguagePack("nl", "dutch", frozenset())'
    )
    (folder / "stopwords.txt").write_text((languages / "english/stopwords.txt").read_text().translate(moved))
    for name in ("tagger.npz", "spellings.txt.gz"):  # with the stopwords, these are what the rebuild command writes
        shutil.copy(languages / "english" / name, folder)
    entry = (
        (languages / "__init__.py")
        .read_text()
        .replace("english, ", "dutch, english, ")
        .replace("greek.PACK, ", "greek.PACK, dutch.PACK, ")
    )
    (languages / "__init__.py").write_text(entry)
    for name in ("unknown.txt", "known01.txt"):
        (tmp_path / name).write_text(
            (Path(__file__).parents[2] / "examples/verification/EN001" / name).read_text().translate(moved)
        )
    command = [sys.executable, "-m", "whowrote", "verify", "unknown.txt", "-k", "known01.txt"]
    assert "words in Dutch" in subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout
