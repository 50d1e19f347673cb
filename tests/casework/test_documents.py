import contextlib
import zipfile

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from fpdf import FPDF
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from pypdf import PdfWriter
from pypdf.generic import ContentStream

from whowrote import InputError, attribute, load_document, verify
from whowrote.text.normalise import flatten_typography

SUFFIXES = [".txt", ".md", ".docx", ".pdf", ".html"]
TYPED = '\n\nShe said "no" -- twice... It\'s a well-known, long-standing and much-discussed habit.'


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize("problem", ["EN001", "SP002", "GR001"])
def test_the_format_does_not_change_the_finding(problem, suffix, example, save, tmp_path):
    unknown, known = (path.read_text(encoding="utf-8") + TYPED for path in example(problem))
    rival = example(problem[:2] + ("001" if problem.endswith("2") else "002"))[0].read_text(encoding="utf-8")
    saved = load_document(save(unknown, tmp_path / f"επιστολή 1{suffix}")).text
    assert verify(saved, known).likelihood_ratio == verify(unknown, known).likelihood_ratio > 0
    candidates = {"a": known, "b": rival}
    assert attribute(saved, candidates).probabilities == attribute(unknown, candidates).probabilities != {}


@pytest.mark.parametrize(
    ("wrapped", "flat"),
    [
        ("a well-\nknown man", "a well-known man"),
        ("an exam-\nple of an example", "an example of an example"),
        (
            "a type-\nset para-\ngraph, hyphen-\nated by Anglo-\nSaxons",
            "a typeset paragraph, hyphenated by Anglo-Saxons",
        ),
        ("πα-\nλιό βι-\nβλίο, well-\nknown and well-known", "παλιό βιβλίο, well-known and well-known"),
        ("pages 10-\n12", "pages 10-12"),
    ],
)
def test_a_hyphen_at_a_line_end_stays_only_if_it_is_the_writers(wrapped, flat):
    assert flatten_typography(wrapped) == flat


@pytest.mark.parametrize(
    ("name", "content", "text"),
    [
        ("a.HTM", "<nav>Home</nav><p>O<b>ne</b> &amp; <!-- no -->two<br>three<script>x()</script>", "One & two\nthree"),
        ("a.html", "<div>One<p hidden>no</p><p>Two</p>Three</div>", "One\n\nTwo\n\nThree"),
        ("a.html", "<div>" * 5000 + "Deep", "Deep"),
        ("a.md", "---\ntitle: no\n---\n# One\n\n[Two](http://example.org) **three**", "One\n\nTwo three"),
        ("a.txt", "<b>One</b> *two*", "<b>One</b> *two*"),
    ],
    ids=["inline", "blocks", "deep", "markdown", "plain"],
)
def test_only_the_prose_is_read(name, content, text, tmp_path):
    (tmp_path / name).write_text(content)
    assert load_document(tmp_path / name).text == text


def test_a_docx_reads_with_its_tables_and_with_tracked_changes_accepted(tmp_path):
    document = docx.Document()
    paragraph = document.add_paragraph("Kept ")._p
    paragraph.append(parse_xml(f"<w:ins {nsdecls('w')}><w:r><w:t>added</w:t></w:r></w:ins>"))
    paragraph.append(parse_xml(f"<w:del {nsdecls('w')}><w:r><w:delText>removed</w:delText></w:r></w:del>"))
    document.add_table(1, 1).cell(0, 0).text = "Cell"
    document.sections[0].header.paragraphs[0].text = "Letterhead"
    document.save(tmp_path / "a.docx")
    assert load_document(tmp_path / "a.docx").text == "Kept added\n\nCell"


def test_a_browsers_stamps_are_not_part_of_a_printed_page(tmp_path):
    pdf = FPDF()
    pdf.add_page()
    pdf.set_font("helvetica")
    pdf.multi_cell(0, text="Dear Sir,\nNo.\n1/2/27, 9:12 AM A letter\nfile:///letter.html 1/1")
    pdf.output(tmp_path / "a.pdf")
    assert load_document(tmp_path / "a.pdf").text == "Dear Sir,\nNo."


def scan(path):
    pdf = FPDF()
    pdf.add_page()
    pdf.image(Image.new("L", (40, 40)))
    pdf.output(path)


def encrypted(path):
    pdf = FPDF()
    pdf.add_page()
    pdf.set_font("helvetica")
    pdf.cell(text="Secret")
    pdf.set_encryption(owner_password="owner", user_password="reader")
    pdf.output(path)


def swollen_pdf(path):
    writer = PdfWriter()
    page, contents = writer.add_blank_page(100, 100), ContentStream(None, writer)
    contents.set_data(b" " * 33 * 2**20)
    page.replace_contents(contents.flate_encode())
    writer.write(path)


def swollen_docx(path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", b" " * 33 * 2**20)


def holding(content):
    return lambda path: path.write_bytes(content)


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("scan.pdf", scan, "OCR"),
        ("locked.pdf", encrypted, "encrypted"),
        ("cut.pdf", holding(b"%PDF-1.4\n1 0 obj"), "damaged"),
        ("swollen.pdf", swollen_pdf, "limit of 32 MB"),
        ("cut.docx", holding(b"PK\x03\x04 and no more"), "damaged"),
        ("old.docx", holding(b"\xd0\xcf\x11\xe0" + bytes(100)), "password"),
        ("swollen.docx", swollen_docx, "limit of 32 MB"),
        ("huge.html", holding(b"<p>" * 3 * 2**20), "limit of 8 MB"),
        ("huge.txt", holding(b"word " * 2_000_001), "limit of 10,000,000 characters"),
        ("blank.html", holding(b"<p> </p>"), "no text"),
        ("empty.txt", holding(b""), "no text"),
        ("letter.rtf", holding(b"{\\rtf1 Dear}"), "save it as"),
        ("folder", lambda path: path.mkdir(), "holds no"),
        ("absent.txt", lambda path: None, "No such file"),
    ],
)
def test_bad_input_is_named_with_its_cause(name, make, cause, letters, refused, tmp_path):
    make(tmp_path / name)
    message = refused("verify", letters / "disputed.txt", "-k", tmp_path / name)
    assert f"{tmp_path / name}: " in message
    assert cause in message


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_damaged_file_gives_text_or_a_message(suffix, save, tmp_path):
    path = save("Dear Sir,\n\nThank you for the parcel.", tmp_path / f"a{suffix}")
    whole = path.read_bytes()

    @given(st.integers(0, len(whole)), st.integers(0, 50), st.binary(max_size=20))
    def check(start, lost, inserted):
        path.write_bytes(whole[:start] + inserted + whole[start + lost :])
        with contextlib.suppress(InputError):
            assert load_document(path).text

    check()
