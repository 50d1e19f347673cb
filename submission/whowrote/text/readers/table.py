"""A CSV file with a message in each row, as spreadsheets and export tools save it."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from pan_evaluator.files.errors import InputError
from pan_evaluator.files.reading import MAX_FILE_BYTES, decode
from whowrote.text.readers.contents import Columns, Contents, Message, NotADocument, Sender
from whowrote.text.readers.senders import folded
from whowrote.text.set_aside import SetAside

MAX_ROWS = 500_000

_OPENING_ROWS = 30  # the header is among these, perhaps under a title
_DELIMITERS = ",;\t|"
_NO_DELIMITER = "\x1f"
_DECLARED_DELIMITER = re.compile(r'"?sep=(.)"?\n')  # Excel's own convention
_NAME_AND_ADDRESS = re.compile(r'"?(.*?)"?\s*<(\S+@\S+)>')
_NO_SENDERS = "none"
_UNNAMED = "(no name)"  # phones leave their owner's name out


def _headings(names: str) -> frozenset[str]:
    return frozenset(map(folded, names.split(",")))


_TEXT_HEADINGS = _headings(
    "text,message,messages,msg,body,content,contents,comment,tweet,post,review,full text,message text,message body,"
    "message content,texto,mensaje,mensajes,cuerpo,contenido,comentario,κείμενο,μήνυμα,μηνύματα,περιεχόμενο,σχόλιο"
)
_SENDER_HEADINGS = _headings(
    "sender,from,author,writer,speaker,sender name,from name,author name,sent by,"
    "remitente,de,autor,autora,emisor,enviado por,αποστολέας,από,συγγραφέας,συντάκτης"
)
_NAME_HEADINGS = _headings("name,user,username,screen name,nombre,usuario,όνομα,χρήστης")
# Beside one of these, a mere name is the other party's, whoever wrote the message.
_DIRECTION_HEADINGS = _headings("type,direction,is from me,from me,tipo,dirección,τύπος,κατεύθυνση")

Row = list[str]


def _rows(text: str, delimiter: str, *, strict: bool = False) -> Any:
    csv.field_size_limit(MAX_FILE_BYTES)
    return csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict)


def _filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row)


@dataclass(frozen=True)
class _Layout:
    delimiter: str
    opening: list[Row]
    header_at: int | None  # None: no row names a column of messages

    @classmethod
    def of(cls, text: str, delimiter: str, columns: Columns) -> "_Layout":
        opening = list(islice(_rows(text, delimiter), _OPENING_ROWS))
        wanted = _TEXT_HEADINGS | _SENDER_HEADINGS | {folded(name) for name in (columns.text, columns.sender) if name}
        # A title can be a heading too, as "Messages" is, but it fills one cell.
        found = [
            (_filled(row) > 1, -at)
            for at, row in enumerate(opening)
            if any(folded(cell) in wanted and not cell.strip().isdigit() for cell in row if 0 < len(cell) < 80)
        ]
        return cls(delimiter, opening, -max(found)[1] if found else None)

    @property
    def header(self) -> Row:
        """Failing a row of known headings, the first full one: it shows the user what the columns are."""
        return max(self.opening, key=_filled, default=[]) if self.header_at is None else self.opening[self.header_at]

    @property
    def fit(self) -> tuple[bool, int, int]:
        """`csv.Sniffer` is misled by the commas of prose. The right delimiter finds the header, or even rows."""
        even = sum(len(row) == len(self.header) > 1 for row in self.opening)
        return self.header_at is not None, even, len(self.header)

    def cells(self, column: int) -> Iterator[str]:
        below = self.opening[0 if self.header_at is None else self.header_at + 1 :]
        return (row[column] for row in below if column < len(row))

    def ask(self, path: Path, trouble: str, option: str) -> InputError:
        listed = ", ".join(f'{number} "{cell.strip()[:30]}"' for number, cell in enumerate(self.header[:30], 1))
        return InputError(f"{path}: {trouble}; give its heading or number to {option}. The columns are {listed}")

    def named(self, name: str, path: Path, option: str) -> int:
        if found := self.headed({folded(name)}):
            if len(found) > 1:
                raise self.ask(path, f'several columns are headed "{name}"', option)
            return found[0]
        if name.isdecimal() and len(name) < 6 and 1 <= int(name) <= len(self.header):
            return int(name) - 1
        raise self.ask(path, f'has no column "{name}"', option)

    def headed(self, headings: frozenset[str] | set[str]) -> list[int]:
        return [at for at, cell in enumerate(self.header) if folded(cell) in headings]


def _text_column(layout: _Layout, name: str | None, path: Path) -> int:
    if name:
        return layout.named(name, path, "--text-column")
    if len(found := layout.headed(_TEXT_HEADINGS)) == 1:
        return found[0]
    if not found and not any(len(cell.split()) > 5 for row in layout.opening for cell in row):
        raise NotADocument(f"{path}: a table with no column of messages (--text-column names one)")
    raise layout.ask(path, "the header does not settle which column holds the messages", "--text-column")


def _sender_column(layout: _Layout, name: str | None, text_at: int, path: Path) -> int | None:
    if name:
        return None if name.lower() == _NO_SENDERS else layout.named(name, path, "--sender-column")
    found = layout.headed(_SENDER_HEADINGS)
    if not found and not layout.headed(_DIRECTION_HEADINGS):
        found = layout.headed(_NAME_HEADINGS)
    if len(found) == 1:
        return found[0]
    others = [at for at in range(len(layout.header)) if at != text_at]
    if not found and not any(_could_name_senders(list(layout.cells(at))) for at in others):
        return None
    raise layout.ask(
        path, "the header does not settle which column holds the senders", f"--sender-column, or '{_NO_SENDERS}'"
    )


def _could_name_senders(cells: Sequence[str]) -> bool:
    """Any column could, even of numbers, unless it holds dates or counts the rows."""
    filled = [cell.strip() for cell in cells if cell.strip()]
    are_dates = all(re.search(r"\d[:/]\d|\d[.-]\d\d?[.-]\d|\b\d\d?\b.{1,20}\b(?:19|20)\d\d\b", cell) for cell in filled)
    return not (are_dates or filled in ([str(n + first) for n in range(len(filled))] for first in (0, 1)))


def _sender(cell: str) -> Sender:
    cell = " ".join(cell.split())
    both = _NAME_AND_ADDRESS.fullmatch(cell) if len(cell) < 300 else None
    return Sender(both[1], both[2]) if both else Sender(cell or _UNNAMED)


def _records(text: str, layout: _Layout, path: Path) -> Iterator[Row]:
    # Tab-separated files are often written with no quoting, so there a stray quote is no fault.
    rows, line = _rows(text, layout.delimiter, strict=layout.delimiter != "\t"), 1
    try:
        for number, row in enumerate(rows):
            if number > MAX_ROWS:
                raise InputError(f"{path}: longer than the limit of {MAX_ROWS:,} rows")
            if layout.header_at is None or (number > layout.header_at and row != layout.header):
                if _filled(row[len(layout.header) :]):
                    raise InputError(f"{path}:{line}: more cells than the header has; put the message in quotes")
                yield row + [""] * (len(layout.header) - len(row))
            line = rows.line_num + 1
    except csv.Error as error:
        raise InputError(f"{path}:{line}: a quote is not closed, or stands in a cell without being doubled") from error


def read_table(data: bytes, path: Path, columns: Columns) -> Contents:
    text, delimiters = decode(data, path), _DELIMITERS
    if (declared := _DECLARED_DELIMITER.match(text)) and declared[1] in _DELIMITERS:
        text, delimiters = text[declared.end() - 1 :], declared[1]
    layout = max((_Layout.of(text, delimiter, columns) for delimiter in delimiters), key=lambda layout: layout.fit)
    if len(layout.header) == 1:  # which delimiter a lone column was saved with is unknown, so none parts it
        layout = _Layout.of(text, _NO_DELIMITER, columns)
    text_at = _text_column(layout, columns.text, path)
    sender_at = _sender_column(layout, columns.sender, text_at, path)
    messages = []
    for row in _records(text, layout, path):
        if (body := row[text_at]).strip():
            rest = SetAside("a table's other columns", " ".join(row[:text_at] + row[text_at + 1 :]))
            messages.append(Message(body, None if sender_at is None else _sender(row[sender_at]), [rest]))
    return Contents(messages)
