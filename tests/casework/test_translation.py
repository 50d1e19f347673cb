"""A sentence that lacks a translation fails here, and is printed as it must stand in sentences.toml."""

import ast
import re
from pathlib import Path
from string import Formatter

import pytest

import whowrote
from whowrote.casework import scale
from whowrote.casework.attribution.finding import NOBODY, SEVERAL
from whowrote.casework.translation import TRANSLATED, catalogue, retold
from whowrote.methods.verifier.format1.reference import LONE_VIEWS
from whowrote.scoring.combiner import CAUTIONS
from whowrote.scoring.comparison import EVIDENCE_SOURCES
from whowrote.text.readers import reasons

SOURCE = Path(whowrote.__file__).parent


def literals(function, folder):
    for path in (SOURCE / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", None) == function:
                yield from (own.value for own in node.args[:1] if isinstance(own, ast.Constant))


def test_every_sentence_and_name_is_translated():
    shown = {*EVIDENCE_SOURCES, *(own.view.name for own in LONE_VIEWS), SEVERAL, NOBODY, scale.INCONCLUSIVE}
    needed = {*literals("tr", "casework"), *literals("SetAside", ""), *shown, *CAUTIONS, *scale.STRENGTHS.values()}
    needed |= {value for name, value in vars(reasons).items() if name.isupper()}
    missing = sorted(needed - catalogue().keys())
    assert not missing, "\n".join(f'["{sentence}"]' for sentence in missing)


def test_translations_have_the_fields_of_their_english():
    def fields(template):
        return {(name, spec) for _, name, spec, _ in Formatter().parse(template) if name}

    for english, entry in catalogue().items():
        assert [fields(entry[code]) for code in TRANSLATED] == [fields(english)] * len(TRANSLATED), english


def test_no_english_is_left_in_greek_findings(example):
    unknown, known = (path.read_text(encoding="utf-8") for path in example("GR001"))
    english = example("EN001")[0].read_text(encoding="utf-8")
    findings = [whowrote.verify(text, known) for text in (unknown, "Γεια σου, φίλε.", english, known)]
    with whowrote.speaking("el"):
        printed = "\n".join([*map(str, findings), *map(retold, findings[0].contributions.views)])
    assert set(re.findall("[a-z]{2,}", printed)) <= {"known", "unknown"}  # the arguments' names
    assert str(findings[0]).startswith("Verdict: ")


@pytest.mark.parametrize(
    ("lang", "verdict", "notice"), [("es", "Dictamen: ", "modelo"), ("el", "Πόρισμα: ", "μοντέλο")]
)
def test_the_terminal_is_translated_and_json_is_not(lang, verdict, notice, whowrote, answer, example):
    case = ("verify", example("SP001")[0], "-k", example("SP001")[1])
    first, ratio, *_, last = whowrote(*case, "--lang", lang).stdout.splitlines()
    assert first.startswith(verdict)
    assert notice in last
    assert not re.search(r"\d\.\d", ratio)
    assert answer(*case, "--lang", lang) == answer(*case)
