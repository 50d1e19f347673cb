"""The real wrapper against a stand-in executable. TreeTagger's licence keeps the program itself out of CI."""

import importlib.util
import sys

import pytest

from pan_evaluator.files.errors import InputError
from whowrote.text.languages import PACKS
from whowrote.text.taggers.choice import with_tagger
from whowrote.text.taggers.linear import TAGS
from whowrote.text.tokens import Tokens

STAND_IN = """#!{python}
import os, sys, time

known = dict(del_="PDEL", dárselo_="VCLIinf", is_="VBZ", al_="CSUBI")
known |= dict(if_="IN", to_="TO", not_="RB", have_="VHP", do_="VVP", that_="DT", θα_="PtFu", σπίτι_="NoCmNeSgAc")
known["._"] = "PTERM_P" if sys.argv[-1].endswith("greek.par") else "SYM"
usual = {{"english.par": "UH", "spanish.par": "ITJN", "greek.par": "Ij"}}[os.path.basename(sys.argv[-1])]
for line in sys.stdin.buffer:
    word = line.decode().strip()
    if word == "hang":
        time.sleep(60)
    if word == "crash":
        sys.exit(1)
    if word == "lost":
        continue
    fields = [word] if word.startswith("<ttpw") or word == "short" else [word, known.get(word + "_", usual), word]
    sys.stdout.buffer.write("\\t".join(fields).encode() + b"\\n")
    sys.stdout.flush()
"""


@pytest.fixture(autouse=True)
def no_tagger_is_kept():
    yield
    with_tagger.cache_clear()


@pytest.fixture
def installation(tmp_path, monkeypatch, missing):
    if not importlib.util.find_spec("treetaggerwrapper"):
        missing("the treetagger extra")
    folder = tmp_path / "treetagger"
    for name in ("lib/english.par", "lib/spanish.par", "lib/greek.par", "bin/tree-tagger"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch(0o755)
    (folder / "bin/tree-tagger").write_text(STAND_IN.format(python=sys.executable), encoding="utf-8")
    monkeypatch.setenv("TAGDIR", str(folder))
    (tmp_path / "treetagger_wrapper.cfg").touch()  # the wrapper reads it as it is imported
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    return folder


def tags(texts, language="en", tagger="treetagger"):
    return [TAGS[tag] for tag in Tokens(texts, with_tagger(PACKS[language], tagger)).tags]


def test_its_tags_are_mapped_to_ours(installation):
    assert tags(["it is", "dog"]) == ["INTJ", "AUX", "INTJ"]
    assert tags(["del perro al dárselo"], "es") == ["ADP+DET", "INTJ", "ADP+DET", "VERB+PRON"]


@pytest.mark.parametrize(
    ("text", "word", "expected"),
    [
        ("We stay if it rains", "if", "SCONJ"),
        ("We went to the shop", "to", "ADP"),
        ("We want to go", "to", "PART"),
        ("It is not here", "not", "PART"),
        ("We have a dog", "have", "VERB"),
        ("We have seen it", "have", "AUX"),
        ("They do not know", "do", "AUX"),
        ("I know that is true", "that", "PRON"),
    ],
)
def test_the_word_decides_where_the_tag_cannot(installation, text, word, expected):
    assert tags([text])[text.split().index(word)] == expected


def test_greek_is_mapped_by_two_letters(installation, capsys):
    assert tags(["θα πάμε σπίτι."], "el") == ["AUX", "INTJ", "NOUN", "PUNCT"]
    assert capsys.readouterr().err == ""


def test_without_its_file_greek_keeps_the_built_in_tagger(installation, capsys):
    (installation / "lib/greek.par").unlink()
    assert with_tagger(PACKS["el"], "treetagger") is PACKS["el"]
    assert "lib/greek.par" in capsys.readouterr().err


def test_a_short_or_lost_line_costs_only_its_own_word(installation, capsys):
    text = "the short dog lost it"
    ours = tags([text], tagger="builtin")
    assert tags([text]) == ["INTJ", ours[1], "INTJ", ours[3], "INTJ"]
    assert capsys.readouterr().err.count("short lines") == 1


@pytest.mark.parametrize("word", ["hang", "crash"])
def test_a_tagger_that_fails_costs_only_that_text(installation, monkeypatch, capsys, word):
    monkeypatch.setenv("WHOWROTE_TREETAGGER_TIMEOUT", "2")
    assert tags([f"they {word}", "dog"]) == [*tags([f"they {word}"], tagger="builtin"), "INTJ"]
    assert "built-in tagger takes one text" in capsys.readouterr().err


@pytest.mark.parametrize(("word", "warning"), [("runs", None), ("crash", "all further English text")])
def test_a_run_ends_well(installation, whowrote, tmp_path, write, word, warning):
    for number in range(3):
        folder = tmp_path / "input" / f"EN0{number}"
        folder.mkdir(parents=True)
        for name in ("known01.txt", "unknown.txt"):
            (folder / name).write_text(f"It {word}. {write(number, name)}")
    run = whowrote("run", "-i", tmp_path / "input", "-o", tmp_path, "--method", "knn", "--tagger", "treetagger")
    assert run.returncode == 0
    assert warning in run.stderr if warning else "TreeTagger" not in run.stderr
    assert len((tmp_path / "answers.txt").read_text().splitlines()) == 3


@pytest.mark.parametrize("name", ["bin/tree-tagger", "lib/english.par"])
def test_a_missing_file_gets_advice(installation, name):
    (installation / name).unlink()
    with pytest.raises(InputError, match=r"Install TreeTagger.*TAGDIR"):
        tags(["dog"])


def test_a_missing_extra_gets_advice(monkeypatch):
    monkeypatch.setitem(sys.modules, "treetaggerwrapper", None)
    with pytest.raises(InputError, match=r"pip install .\.\[treetagger\]"):
        tags(["dog"])
