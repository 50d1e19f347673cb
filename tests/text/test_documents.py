import contextlib
import zipfile

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from fpdf import FPDF
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from pypdf import PdfWriter
from pypdf.generic import ContentStream, DictionaryObject, NameObject

from benchmarks.saving import odt, zipped
from whowrote import InputError, attribute, load_document, verify
from whowrote.text.normalise import flatten_typography

SUFFIXES = [".txt", ".md", ".docx", ".pdf", ".html", ".odt", ".rtf", ".eml", ".csv"]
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
        ("a.html", "<html><body>One</body></html><p>Two", "One\n\nTwo"),
        ("a.md", "---\ntitle: no\n---\n# One\n\n[Two](http://example.org) **three**", "One\n\nTwo three"),
        ("a.txt", "<b>One</b> *two*", "<b>One</b> *two*"),
    ],
    ids=["inline", "blocks", "deep", "after the end", "markdown", "plain"],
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


def read(path):
    document = load_document(path)
    return document.text, {piece.reason: piece.text for piece in document.set_aside}


QUOTED = "a quoted or forwarded message"
CODE = "for (i = 0; i < n; i++) { total += cost[i]; }"
INDENTED = "It was late when we got back to the house, and nobody had left a light on."


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("a.html", "<header>Not</header><p>Mine", "a page's header or footer"),
        ("a.html", "<div class='sidebar'><main>Mine</main></div><div class='x sidebar'>Not</div>", "a page's aside"),
        ("a.html", "<p>Mine<div role=navigation>Not</div>", "a page's navigation"),
        ("a.html", "<p>Mi<span style='color:red; DISPLAY: none'>Not</span>ne", "hidden text"),
        ("a.html", "<p aria-hidden=true>Not<p>Mine", "hidden text"),
        (
            "a.html",
            "<style>.x{display:none} @media print{.y{display:none}}</style><p class=y>Mine<b class=x>Not",
            "hidden text",
        ),
        ("a.html", "<div>Mine</div><div class=gmail_quote><blockquote>Not</blockquote></div>", QUOTED),
        ("a.html", "<p>Mine</p><hr><div id=divRplyFwdMsg></div><div>Not</div>", QUOTED),
        ("a.html", "<p>Mine</p><div><div style='border-top:solid #E1E1E1 1.0pt'></div></div><p>Not", QUOTED),
        ("a.md", "Mine\n\n> Not", "a block quotation"),
        ("a.md", "Mine\n\n```\nNot\n```", "a code block"),
        ("a.rtf", r"{\rtf1{\header\pard Not}Mine}", "a page's header or footer"),
        ("a.rtf", r"{\rtf1 Mi{\cf1\deleted\revauthdel1 Not}ne}", "deleted text"),
        ("a.rtf", r"{\rtf1 Mine{\footnote {\i Not}}}", "footnotes or endnotes"),
        ("page.doc", "<!DOCTYPE html><p>Mine<aside>Not</aside>", "a page's aside"),
    ],
)
def test_what_the_format_marks_as_not_the_writers_is_set_aside(name, content, reason, tmp_path):
    (tmp_path / name).write_text(content)
    assert read(tmp_path / name) == ("Mine", {reason: "Not"})


def test_an_indented_block_is_code_only_if_it_is_not_prose(tmp_path):
    (tmp_path / "a.md").write_text(f"    {INDENTED}\n\nSo:\n\n    {CODE}")
    assert read(tmp_path / "a.md") == (f"{INDENTED}\n\nSo:", {"a code block": CODE})


@pytest.mark.parametrize("bare", ["cp1253", "utf-8"])
def test_rtf_is_read_in_its_code_page_and_without_link_addresses(bare, tmp_path):
    link = r'{\field{\*\fldinst{HYPERLINK "http://example.org"}}{\fldrslt{\ul here}}}'
    (tmp_path / "a.rtf").write_bytes(rf"{{\rtf1\ansi\ansicpg1253 \'ed\'e1\'e9 όχι {link}}}".encode(bare))
    assert read(tmp_path / "a.rtf") == ("ναι όχι here", {})


def test_an_odt_reads_without_its_notes_and_quotations(tmp_path):
    note = "<text:note><text:note-citation>1</text:note-citation><text:p>Ibid.</text:p></text:note>"
    body = f'<text:p>One{note}<text:s/>two</text:p><text:p text:style-name="Quotations">Said</text:p>'
    assert read(odt(tmp_path / "a.odt", body)) == (
        "One two",
        {"footnotes or endnotes": "Ibid.", "a block quotation": "Said"},
    )


def test_a_strict_docx_that_lacks_a_picture_is_read(tmp_path):
    document = docx.Document()
    document.add_paragraph("Mine").add_run("Not").font.hidden = True
    document.add_paragraph("Said", style="Quote")
    Image.new("L", (4, 4)).save(tmp_path / "a.png")
    document.add_picture(str(tmp_path / "a.png"))
    document.save(tmp_path / "whole.docx")
    usual, strict = b"schemas.openxmlformats.org/wordprocessingml/2006", b"purl.oclc.org/ooxml/wordprocessingml"
    with zipfile.ZipFile(tmp_path / "whole.docx") as whole:
        parts = {name: whole.read(name).replace(usual, strict) for name in whole.namelist() if "media" not in name}
    assert read(zipped(tmp_path / "a.docx", parts)) == ("Mine", {"hidden text": "Not", "a block quotation": "Said"})


@pytest.mark.parametrize("suffix", [".docx", ".odt", ".rtf", ".pdf", ".html"])
@pytest.mark.parametrize("lie", [".txt", ".docx", ".pdf", ".doc"])
def test_the_content_overrules_the_ending(suffix, lie, save, tmp_path):
    path = save(INDENTED, tmp_path / f"a{suffix}")
    honest = load_document(path).text
    assert load_document(path.rename(tmp_path / f"b{lie}")).text == honest


def drawn(path, operators, password=None):
    """A PDF with these text operators."""
    writer = PdfWriter()
    page, contents = writer.add_blank_page(600, 800), ContentStream(None, writer)
    names = {"/Subtype": "/Type1", "/BaseFont": "/Helvetica", "/Encoding": "/WinAnsiEncoding"}
    font = DictionaryObject({NameObject(key): NameObject(value) for key, value in names.items()})
    page[NameObject("/Resources")] = DictionaryObject({NameObject("/Font"): DictionaryObject({NameObject("/F"): font})})
    contents.set_data(f"BT /F 10 Tf 20 700 Td {operators} ET".encode("cp1252"))
    page.replace_contents(contents)
    if password is not None:
        writer.encrypt(password, "owner", algorithm="AES-128")
    writer.write(path)
    return path


@pytest.mark.parametrize(
    ("operators", "text"),
    [
        ("[" + "".join(f"({letter}) -250 " for letter in "It was a dry day") + "] TJ", "It was a dry day"),
        ("".join(f"({letter}) Tj 12 0 Td " for letter in "It was a dry day"), "It was a dry day"),
        ("[(It) -300 (is) -300 (as) -300 (we) -300 (do)] TJ", "It is as we do"),
        ("[(El r´) 440 (io del a˜) 440 (no)] TJ", "El río del año"),
        ("(El ri´o esta´ alli´.) Tj", "El río está allí."),
        ("(I´m sure it´s O´Arcy) Tj", "I'm sure it's O'Arcy"),
    ],
    ids=["tracked", "placed", "short words", "accents before", "accents after", "apostrophes"],
)
def test_a_pdfs_glyphs_are_read_as_words(operators, text, tmp_path):
    assert load_document(drawn(tmp_path / "a.pdf", operators)).text == text


def test_one_page_of_unmapped_glyphs_is_set_aside(tmp_path):
    writer = PdfWriter()
    writer.append(drawn(tmp_path / "words.pdf", "(Mine) Tj"))
    writer.append(drawn(tmp_path / "glyphs.pdf", "<" + "0102030405" * 9 + "> Tj"))
    writer.write(tmp_path / "a.pdf")
    assert read(tmp_path / "a.pdf") == ("Mine", {"pages whose fonts have no character map": "page 2"})


def test_a_pdf_that_opens_without_a_password_is_read(tmp_path):
    assert load_document(drawn(tmp_path / "a.pdf", "(Open) Tj", password="")).text == "Open"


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
        ("letter.wpd", holding(b"Dear"), "save it as"),
        ("old.doc", holding(b"\xd0\xcf\x11\xe0" + "WordDocument".encode("utf-16-le")), "an old .doc file"),
        ("photo.pdf", holding(b"\xff\xd8\xff\xe0"), "a picture"),
        ("glyphs.pdf", lambda path: drawn(path, "<" + "0102030405" * 9 + "> Tj"), "no character map"),
        ("sheet.docx", lambda path: zipped(path, {"xl/workbook.xml": ""}), "Excel"),
        ("locked.odt", lambda path: zipped(path, {"META-INF/manifest.xml": "<m:encryption-data>"}), "password"),
        ("photos.zip", lambda path: zipped(path, {"a.jpg": ""}), "not of one WhatsApp chat"),
        ("quote.md", holding(b"> Not my words."), "no text but a block quotation"),
        ("folder", lambda path: path.mkdir(), "holds no"),
        ("absent.txt", lambda path: None, "No such file"),
    ],
)
def test_bad_input_is_named_with_its_cause(name, make, cause, letters, refusal, tmp_path):
    make(tmp_path / name)
    message = refusal("verify", letters / "disputed.txt", "-k", tmp_path / name)
    assert f"{tmp_path / name}: " in message
    assert cause in message


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_damaged_file_gives_text_or_a_message(suffix, save, tmp_path):
    path = save("Dear Sir,\n\nThank you for the parcel.", tmp_path / f"a{suffix}")
    whole = path.read_bytes()

    @settings(max_examples=30)
    @given(st.integers(0, len(whole)), st.integers(0, 50), st.binary(max_size=20))
    def check(start, lost, inserted):
        path.write_bytes(whole[:start] + inserted + whole[start + lost :])
        with contextlib.suppress(InputError):
            assert load_document(path).text

    check()
