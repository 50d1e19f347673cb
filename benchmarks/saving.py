"""Writes texts as people's programs do, for the tests and for timing the readers."""

import csv
import html
import re
import textwrap
import zipfile
from email.message import EmailMessage
from pathlib import Path

import docx
from fpdf import FPDF

FONT = Path("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf")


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


def zipped(path, parts):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return path


def odt(path, body):
    spaces = " ".join(f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "text"))
    content = f"<office:body><office:text>{body}</office:text></office:body>"
    return zipped(path, {"content.xml": f"<office:document-content {spaces}>{content}</office:document-content>"})


def mail(sender, text, **options):
    message = EmailMessage()
    message["From"], message["To"], message["Subject"] = sender, "someone@example.org", "Καλημέρα"
    message.set_content(text, **options)
    return message


def mbox(path, messages):
    path.write_bytes(b"".join(b"From - Mon Jan  4 09:00:00 2021\n%b\n" % bytes(message) for message in messages))
    return path


def save(text, path, missing):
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
    elif path.suffix == ".odt":
        odt(path, "".join(f"<text:p>{html.escape(paragraph)}</text:p>" for paragraph in paragraphs))
    elif path.suffix == ".rtf":
        body = "".join(c if c.isascii() else f"\\u{ord(c)}?" for c in "\\par\\par ".join(paragraphs).replace("\n", " "))
        path.write_text(f"{{\\rtf1\\ansi {body}}}")
    elif path.suffix == ".eml":
        path.write_bytes(bytes(mail("Ana Ruiz <ana@example.org>", text)))
    elif path.suffix == ".csv":
        with path.open("w", encoding="utf-8-sig", newline="") as file:
            csv.writer(file, delimiter=";").writerows([("From", "Text"), ("Ana", text)])
    elif path.suffix == ".md":
        path.write_text(re.sub(r"\b(\w{9})\b", r"*\1*", text), encoding="utf-8")
    else:
        wrapped = "\n\n".join(textwrap.fill(paragraph, 60) for paragraph in text.split("\n\n"))
        path.write_text(wrapped, encoding="utf-16", newline="\r\n")
    return path
