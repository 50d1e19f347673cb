"""Encodings, and the check that what was read is prose."""

import json
import quopri

import pytest
from hypothesis import given
from hypothesis import strategies as st

from whowrote import InputError, load_document
from whowrote.text.normalise import normalise
from whowrote.text.prose import prose_fault


@pytest.fixture(scope="module")
def text(example):
    return lambda language: example(f"{language}001")[0].read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("language", "encoding"),
    [("SP", name) for name in ("cp1252", "mac_roman", "cp850", "cp437")]
    + [("GR", name) for name in ("cp1253", "iso8859-7", "mac_greek", "cp737", "cp869")],
)
def test_windows_mac_and_dos_files_are_read(language, encoding, text, tmp_path):
    data = text(language).encode(encoding, "ignore")
    (tmp_path / "a.txt").write_bytes(data)
    assert load_document(tmp_path / "a.txt").text == normalise(data.decode(encoding))


def test_a_page_is_read_in_the_encoding_that_it_declares(tmp_path):
    (tmp_path / "a.html").write_bytes('<meta charset="macintosh"><p>It’s'.encode("mac_roman"))
    assert load_document(tmp_path / "a.html").text == "It’s"


@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_a_stray_byte_in_utf8_is_read_or_named(mark, text, tmp_path):
    path = tmp_path / "a.txt"
    path.write_bytes(f"{mark}{text('SP')}".encode() + b"\x96 fin")
    assert load_document(path).text == normalise(text("SP") + "– fin")
    path.write_bytes(f"{mark}Año\nun caf".encode() + b"\xe9 solo\n" + text("SP").encode())
    with pytest.raises(InputError, match=r'a\.txt:2: mixes encodings: a byte after "un caf"'):
        load_document(path)


@pytest.mark.parametrize(
    ("language", "damage", "cause"),
    [
        *(
            ("SP", lambda t, e=name: t.encode().decode(e, "ignore"), "garbled")
            for name in ("cp1252", "mac_roman", "cp850")
        ),
        *(("GR", lambda t, e=name: t.encode().decode(e, "ignore"), "garbled") for name in ("cp1252", "cp1253")),
        ("GR", lambda t: t.encode("cp1253", "ignore").decode("cp1252", "ignore"), "garbled"),
        ("GR", lambda t: t.encode("ascii", "replace").decode(), "garbled"),
        ("SP", lambda t: t.encode("cp1252").decode(errors="replace"), "garbled"),
        ("SP", lambda t: t.encode("mac_roman").decode("cp1252", "replace"), "garbled"),
        ("SP", lambda t: quopri.encodestring(t.encode()).decode(), "garbled"),
        ("EN", " ".join, "single letters"),
        ("EN", lambda t: t.replace(" ", ""), "no spaces"),
        ("EN", lambda t: "".join(f"(cid:{ord(c)})" for c in t), "no character map"),
        ("EN", lambda t: "\n".join(word for word in t.split() if len(word) > 6 and word.isalpha()), "a list"),
        ("EN", lambda t: "\n".join(f"{n}\t{n * 1.5}\tbolts, steel\tin stock" for n in range(30)), "a list or table"),
        ("EN", lambda t: "那天晚上我们回到家的时候已经很晚了，没有人想到给我们留一盏灯。" * 5, "without spaces"),
    ],
)
def test_what_is_not_prose_is_given_its_cause(language, damage, cause, text):
    assert cause in prose_fault(normalise(damage(text(language))))


@pytest.mark.parametrize("language", ["EN", "SP", "GR"])
def test_capitals_verse_and_one_table_are_still_prose(language, text):
    whole = text(language)
    verse = "\n".join(" ".join(whole.split()[start : start + 3]) for start in range(0, 150, 3))
    table = "".join(f"{n}\t{n * 1.5}\n" for n in range(100))
    for variant in (whole, whole.upper(), verse, whole + table + whole):
        assert prose_fault(normalise(variant)) is None


@given(st.text())
def test_a_text_under_a_line_long_is_never_refused(anything):
    assert prose_fault(normalise(anything)[:79]) is None
    assert prose_fault(normalise(anything * 100)) != ""


@pytest.mark.parametrize("corpus", ["en-tweets", "es-poetry", "el-classics", "el-ebook-poetry", "es-learner-essays"])
def test_real_writing_passes(corpus, data):
    with (data / "corpora" / "genres" / f"{corpus}.jsonl").open(encoding="utf-8") as file:
        faults = [prose_fault(normalise(json.loads(line)["text"])) for line in file]
    assert sum(map(bool, faults)) <= len(faults) / 1000
