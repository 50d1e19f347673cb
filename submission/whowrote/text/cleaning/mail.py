"""Mail as it is pasted or saved as text: its headers, and the earlier mail that it quotes or forwards."""

import re
from collections.abc import Iterator

from whowrote.text.cleaning.cuts import Cut, PlacedLines
from whowrote.text.cleaning.wordings import holds_one_of, is_one_of, opens_with_one_of
from whowrote.text.cleaning.words import bare_words

_HEADERS, _QUOTED, _EARLIER = "mail headers", "a quoted reply", "quoted or forwarded mail"
_LONGEST_INTRODUCTION = 250
_LONGEST_MARK = 120

_MARKED_END = re.compile(r": *+\n")
_MARKED_OPENING = re.compile(r"\n *+(?:[>\[]|[-_=*—]{2}|From \S+@|[^\n:]{1,30}+:)")
# Patterns that few texts need are compiled by `re` on first use.
_QUOTED_LINE = r" {0,8}>(?![\d=<]|[_.]<)"  # not ">5 people", nor a face
_LABEL = r"[ *]{0,8}([^\W\d][\w ./-]{0,28}?)[ *]{0,2}:(.*)"
_STAMP = r"\d[:.]\d\d\b|\w@\w|\d[/.-]\d\d?[/.-]\d"  # a time, an address or a date in figures
_MBOX_LINE = r"From \S+ .*\d:\d\d"
_RULE = r"[-_=*—– ]{5,}$"


def _is_quoted(line: str) -> bool:
    return ">" in line[:9] and bool(re.match(_QUOTED_LINE, line))


def _label(line: str) -> str:
    return match[1] if ":" in line[:40] and (match := re.match(_LABEL, line)) else ""


def _headers(lines: PlacedLines, first: int) -> tuple[int, str | None]:
    """Where the header-like lines from `first` on end, and their sender. None if too few: one "From:" is no header."""
    known, sender, end, at = set(), "", first, first + bool(re.match(_MBOX_LINE, lines[first][:_LONGEST_MARK]))
    while at < len(lines):
        label = _label(lines[at])
        is_sender = bool(label) and is_one_of(label, "from_labels")
        if is_sender or (label and is_one_of(label, "header_labels")):
            if bare_words(label) in known and (is_sender or not lines[at - 1].strip()):
                break
            known.add(bare_words(label))
            sender = bare_words(lines[at].partition(":")[2]) if is_sender else sender
        elif not known:
            break
        elif not lines[at].strip() and at == end:  # some programs space their headers out
            at += 1
            continue
        elif at > end or not ((label and " " not in label) or _continues_header(lines, at)):
            break
        end = at = at + 1
    return end, sender if len(known) >= (3 if first and not sender else 2) else None


def _continues_header(lines: PlacedLines, at: int) -> bool:
    """A folded or wrapped line: one that is indented, or that the next header follows."""
    is_followed = at + 1 < len(lines) and is_one_of(_label(lines[at + 1]), "header_labels")
    return len(lines[at]) < _LONGEST_MARK and bool(lines[at].strip()) and (lines[at][0].isspace() or is_followed)


def _is_forward_mark(line: str) -> bool:
    line = line.strip()
    if not 0 < len(line) < _LONGEST_MARK:
        return False
    if line[0] in "-_=*—–[<":
        return opens_with_one_of(line, "forward_marks")
    return line.endswith(":") and is_one_of(line, "forward_marks")


def _introduction(lines: PlacedLines, at: int) -> tuple[int, bool] | None:
    """Where an "On Monday, Ann wrote:" that ends on this line begins, and whether it can only be a mail's."""
    line = lines[at].rstrip()
    if not line.endswith(":") or len(line) > _LONGEST_INTRODUCTION:
        return None
    for first in (at, at - 1) if at and 0 < len(lines[at - 1]) < _LONGEST_MARK else (at,):  # long ones are wrapped
        whole = " ".join(lines[first : at + 1])
        is_dated = opens_with_one_of(whole, "date_openers") or whole.lstrip()[:1].isdigit()
        is_dated |= first == at and len(line) < 80 and bool(re.search(r"\d:\d\d\W{0,2}(?:\w\.? ?\w\.?)?:$", line))
        has_verb = holds_one_of(whole, "wrote")
        if is_dated and re.search(_STAMP, whole) and (has_verb or "@" in whole or _marked_quote_follows(lines, at)):
            return first, True
    if not holds_one_of(line, "wrote"):
        return None
    is_short = len(line.split()) <= 12
    return at, "@" in line or (is_short and opens_with_one_of(line, "date_openers") and holds_one_of(line, "you_wrote"))


def _quoted_lines_end(lines: PlacedLines, at: int) -> int:
    """A program that wraps a quoted line again leaves its last words on a line with no mark."""
    while at < len(lines):
        is_spilt = (
            at + 1 < len(lines)
            and 0 < len(lines[at]) < 25
            and lines[at][0].islower()
            and len(lines[at - 1]) > 60
            and lines[at - 1][-1] not in ".?!"
            and _is_quoted(lines[at + 1])
        )
        if not (_is_quoted(lines[at]) or is_spilt):
            break
        at += 1
    return at


def mail_furniture(text: str) -> Iterator[Cut]:
    """Unmarked earlier mail runs to the end, or to headers that name the first sender again."""
    marks = [*_MARKED_OPENING.finditer(f"\n{text}"), *_MARKED_END.finditer(text)]
    if not marks:
        return
    lines = PlacedLines(text)
    writer, foreign_from, done, scanned = "", None, 0, 0
    for at in sorted({lines.number_at(mark.start()) for mark in marks}):
        if at < done:
            continue
        scanned, sender = _headers(lines, at) if at >= scanned else (scanned, None)
        if sender is not None:
            done = scanned
            opening = text[: lines.cut(at, done, "").start] if at < 6 else None
            if foreign_from is None and opening is not None and _is_mere_title(opening):
                writer = sender
                yield lines.cut(0, done, _HEADERS)
            elif sender and sender == writer:
                yield lines.cut(at if foreign_from is None else foreign_from, at or 1, _EARLIER)
                yield lines.cut(at, done, _HEADERS)
                foreign_from = None
            elif foreign_from is None:
                foreign_from = at - bool(at and re.match(_RULE, lines[at - 1]))
        elif foreign_from is not None:
            continue
        elif _is_quoted(lines[at]):
            done = _quoted_lines_end(lines, at)
            yield lines.cut(at, done, _QUOTED)
        elif _is_forward_mark(lines[at]):
            if _marked_quote_follows(lines, at):
                yield lines.cut(at, at + 1, _QUOTED)
            else:
                foreign_from = at
        elif introduction := _introduction(lines, at):
            first, is_certain = introduction
            if _marked_quote_follows(lines, at):
                yield lines.cut(first, at + 1, _QUOTED)
            elif is_certain:
                foreign_from = first
    if foreign_from is not None:
        yield lines.cut(foreign_from, len(lines), _EARLIER)


def _is_mere_title(opening: str) -> bool:
    return not bare_words(opening) or is_one_of(opening, "memo_titles")


def _marked_quote_follows(lines: PlacedLines, at: int) -> bool:
    following = lines.next_filled(at + 1)
    return following < len(lines) and _is_quoted(lines[following])
