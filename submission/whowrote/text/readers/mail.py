"""One mail (.eml) or a mailbox (.mbox): each message's body, under its sender."""

import re
from codecs import BOM_UTF8
from collections.abc import Callable, Iterator
from dataclasses import replace
from email import message_from_bytes
from email.errors import HeaderParseError
from email.header import decode_header, make_header
from email.message import Message as Part
from email.utils import parseaddr
from functools import partial
from html import unescape
from pathlib import Path

from pan_evaluator.files.errors import InputError
from pan_evaluator.files.reading import decode
from whowrote.text.readers.contents import Contents, Message, Sender
from whowrote.text.set_aside import SetAside

MAX_MESSAGES = 50_000

# `mailbox` would also cut at a body's line that starts with "From ", which not every program escapes.
_MESSAGE_START = re.compile(rb"^From [^\n]*\n(?=[!-9;-~]+:)", re.MULTILINE)
_ESCAPED_FROM = re.compile(rb"^>(>*From )", re.MULTILINE)
_SHOWN_HEADERS = ("From", "To", "Cc", "Date", "Subject")
# A list that sends in its members' names gives them all its own address.
_THROUGH_A_LIST = re.compile(r"['\"]?(.+?)['\"]? \(?via .+")
# What a program adds when it makes a plain copy of an HTML mail.
_STANDS_FOR_HTML = re.compile(r" ?<(?:https?://|mailto:|tel:)[^<>\s]*>|\[(?:cid:|image: )[^\[\]\n]*\]")
# Mail programs, like browsers, write Windows-1252 under these labels.
_MISLABELLED = {"iso-8859-1": "cp1252", "latin1": "cp1252"}
_STYLE_OR_TAG = re.compile(r"<style\b[^<]*|<[^<>]*>", re.IGNORECASE)

HtmlReader = Callable[[str, Path], Contents]


def _header(value: str, path: Path) -> str:
    """A header's value, which may be in encoded words or in bare bytes."""
    if not value.isascii():
        value = decode(value.encode(errors="surrogateescape"), path)
    try:
        return " ".join(str(make_header(decode_header(value)) if "=?" in value else value).split())
    except (HeaderParseError, LookupError, ValueError):
        return value


def _sender(value: str, path: Path) -> Sender | None:
    name, address = (_header(part, path) for part in parseaddr(value))
    if "@" not in address or ("," in value and not name):  # no address, or "Ruiz, Ana <...>" without its quotes
        name, _, address = _header(value, path).partition("<")
        name, address = name.strip(' "'), address.strip("> ")
    if member := _THROUGH_A_LIST.fullmatch(name):
        return Sender(member[1])
    return Sender(name, address) if name or address else None


def _text(part: Part, path: Path) -> str:
    payload = part.get_payload(decode=True)
    if not isinstance(payload, bytes):
        return ""
    charset = part.get_content_charset("ascii")
    try:
        text = payload.decode(_MISLABELLED.get(charset, charset)).replace("\r\n", "\n")
    except (LookupError, ValueError):  # the label is missing or untrue, so it is as any file
        text = decode(payload, path)
    if str(part.get_param("format")).lower() == "flowed":
        text = re.sub(r"(?m)^ ", "", text)
        if str(part.get_param("delsp")).lower() == "yes":  # only then can a line end inside a word
            text = re.sub(r"(?m)^(?!>|-- $)(.*) \n(?!>)", r"\1", text)
    return text


def _without_tags(html: str, path: Path) -> Contents:
    return Contents.of(unescape(_STYLE_OR_TAG.sub(" ", html)))


def _parsed(html: str, path: Path) -> Contents:
    from whowrote.text.readers.markup import html_contents

    return html_contents(html, path)


def _best_alternative(parts: list[Part], path: Path) -> Part:
    """The plain one is much quicker to read, unless it is empty or only points to the HTML."""
    for part in parts:
        if part.get_content_type() == "text/plain":
            text = _text(part, path).strip()
            if len(text) > 300 or (text and "html" not in text.lower()):
                return part
    return next((part for part in reversed(parts) if part.get_content_type() != "text/calendar"), parts[0])


def _body(part: Part, path: Path, read_html: HtmlReader, *, is_copy: bool = False) -> Iterator[str | SetAside]:
    kind = part.get_content_type()
    children = [child for child in part.get_payload() if isinstance(child, Part)] if part.is_multipart() else []
    if kind.startswith("multipart/") and not children:  # its boundaries were lost
        kind = "text/plain"
    if kind.startswith("message/"):
        texts = (piece for child in children for piece in _body(child, path, read_html) if isinstance(piece, str))
        yield SetAside("an attached or forwarded message", "\n".join(texts))
    elif kind == "multipart/encrypted" or "pkcs7-mime" in kind:
        yield SetAside("an encrypted or sealed message", kind)
    elif kind == "multipart/alternative" and children:
        yield from _body(_best_alternative(children, path), path, read_html, is_copy=True)
    elif children:
        for child in children:
            yield from _body(child, path, read_html)
    elif (
        kind not in ("text/plain", "text/html") or part.get_filename() or part.get_content_disposition() == "attachment"
    ):
        yield SetAside("an attachment", part.get_filename() or kind)
    elif kind == "text/html":
        page = read_html(_text(part, path), path)
        yield page.messages[0].text
        yield from page.set_aside
    else:
        yield _STANDS_FOR_HTML.sub("", _text(part, path)) if is_copy else _text(part, path)


def _message(mail: Part, path: Path, read_html: HtmlReader) -> Message:
    headers = {name.title(): value for name, value in mail.raw_items()}
    shown = "\n".join(f"{name}: {_header(headers[name], path)}" for name in _SHOWN_HEADERS if name in headers)
    try:
        pieces = list(_body(mail, path, read_html))
    except InputError:  # one such message must not bar a whole mailbox
        pieces = [SetAside("a message whose encoding is broken", shown)]
    text = "\n\n".join(piece.strip() for piece in pieces if isinstance(piece, str))
    set_aside = [SetAside("mail headers", shown), *(piece for piece in pieces if isinstance(piece, SetAside))]
    if headers.get("Auto-Submitted", "no").strip().lower() != "no" or "X-Autoreply" in headers:
        text, set_aside = "", [*set_aside, SetAside("an automatic reply", text)]
    return Message(text, _sender(headers.get("From", ""), path), set_aside)


def _skimmed(mail: Part, path: Path) -> Message:
    """Parsing HTML takes most of the time, and most of a mailbox is by senders who are not asked for."""
    return replace(_message(mail, path, _without_tags), read_carefully=partial(_message, mail, path, _parsed))


def _sources(data: bytes, path: Path) -> list[bytes]:
    data = data.removeprefix(BOM_UTF8)
    if b"\n" not in data.rstrip():  # the line ends of old Macs
        data = data.replace(b"\r", b"\n")
    if not (data := data.lstrip()).startswith(b"From "):
        return [data]
    sources = [_ESCAPED_FROM.sub(rb"\1", source) for source in _MESSAGE_START.split(data) if source]
    if len(sources) > MAX_MESSAGES:
        raise InputError(f"{path}: holds more than the limit of {MAX_MESSAGES:,} messages")
    return sources


def read_mail(data: bytes, path: Path) -> Contents:
    messages: dict[str | int, Message] = {}
    try:
        for number, mail in enumerate(map(message_from_bytes, _sources(data, path))):
            # An export holds a message once for each folder that it was in.
            messages.setdefault(str(mail.get("Message-ID", "")).strip() or number, _skimmed(mail, path))
    except InputError:
        raise
    except (RecursionError, LookupError, ValueError) as error:
        raise InputError(f"{path}: damaged mail; its parts cannot be told apart") from error
    return Contents(list(messages.values()))
