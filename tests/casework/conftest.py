import html
import json
import re
import textwrap
from pathlib import Path

import docx
import pytest
from fpdf import FPDF

EXAMPLES = Path(__file__).parents[2] / "examples"
FONT = Path("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf")


@pytest.fixture(scope="session")
def letters():
    return EXAMPLES / "letters"


@pytest.fixture(scope="session")
def example():
    """`example("GR001")` gives that problem's unknown and known file."""
    return lambda name: [EXAMPLES / "verification" / name / file for file in ("unknown.txt", "known01.txt")]


@pytest.fixture(scope="session")
def answer(whowrote):
    """The JSON of a command that must succeed."""

    def run(*arguments):
        done = whowrote(*arguments, "--json")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run


@pytest.fixture(scope="session")
def refused(whowrote):
    """The one-line message of a command that must fail."""

    def run(*arguments):
        done = whowrote(*arguments)
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1), done.stderr
        return done.stderr

    return run


def _typeset(text):
    """What a word processor substitutes as one types."""
    text = re.sub(r'"([^"]*)"', r"“\1”", text)
    return text.replace("'", "’").replace(" -- ", "—").replace("...", "…")


class _Pages(FPDF):
    def header(self):
        self.cell(text="Collected letters", new_x="LMARGIN", new_y="NEXT")

    def footer(self):
        self.set_y(-15)
        self.cell(text=f"Page {self.page_no()}")


@pytest.fixture(scope="session")
def save(missing):
    """`save(text, path)` writes a text as the program behind the path's suffix would."""

    def write(text, path):
        paragraphs = _typeset(text).strip().split("\n\n")
        if path.suffix == ".docx":
            document = docx.Document()
            for paragraph in paragraphs:
                document.add_paragraph(paragraph)
            document.save(path)
        elif path.suffix == ".pdf":
            if not FONT.exists():
                missing("the DejaVu fonts")
            pdf = _Pages(format=(148, 210))
            pdf.add_font("DejaVu", fname=FONT)
            pdf.set_font("DejaVu", size=12)
            pdf.add_page()
            pdf.multi_cell(0, 9, "\n\n".join(paragraphs))
            pdf.output(path)
        elif path.suffix == ".html":
            body = "".join(f"<p>{html.escape(paragraph)}" for paragraph in paragraphs)
            path.write_text(f"<!DOCTYPE html><title>A letter</title><style>p {{}}</style>{body}", encoding="utf-8")
        elif path.suffix == ".md":
            path.write_text(re.sub(r"\b(\w{9})\b", r"*\1*", text), encoding="utf-8")
        else:
            wrapped = "\n\n".join(textwrap.fill(paragraph, 60) for paragraph in text.split("\n\n"))
            path.write_text(wrapped, encoding="utf-16", newline="\r\n")
        return path

    return write
