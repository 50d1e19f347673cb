"""From a file to one writer's normalised text."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass, replace
from pathlib import Path

from pan_evaluator.files.errors import InputError
from pan_evaluator.files.reading import MAX_FILE_BYTES, naming, read_bytes
from whowrote.text.normalise import normalise
from whowrote.text.readers.contents import Columns, Contents, Message, NotADocument, Sender
from whowrote.text.readers.formats import read_contents
from whowrote.text.readers.senders import writers
from whowrote.text.set_aside import SetAside

MAX_CHARACTERS = 10_000_000


@dataclass(frozen=True)
class Document:
    path: Path
    text: str  # several mails or rows have `MESSAGE_BREAK` between them
    sha256: str  # of the file
    set_aside: tuple[SetAside, ...] = ()  # what the format marks as not this writer's prose; one entry for each reason
    sender: str | None = None  # whose messages these are, where the file says

    def is_same_as(self, other: "Document") -> bool:
        """Two senders' sides of one chat are different documents."""
        return self.path.samefile(other.path) and self.sender == other.sender


def _one_for_each_reason(pieces: Iterable[SetAside]) -> tuple[SetAside, ...]:
    texts = defaultdict(list)
    for piece in pieces:
        texts[piece.reason].append(piece.text.strip())
    merged = (SetAside(reason, normalise("\n".join(filter(None, own)))) for reason, own in texts.items())
    return tuple(piece for piece in merged if piece.text)


@dataclass(frozen=True)
class OpenedFile:
    """A file that has been read, before a writer in it is chosen."""

    path: Path
    sha256: str
    contents: Contents

    @classmethod
    def at(cls, path: Path, columns: Columns) -> "OpenedFile":
        with naming(path):
            if path.suffix.lower() == ".zip" and path.stat().st_size > MAX_FILE_BYTES:  # as a chat with its media is
                raise NotADocument(f"{path}: larger than the limit of {MAX_FILE_BYTES >> 20} MB; unpack it first")
        data = read_bytes(path)
        return cls(path, hashlib.sha256(data).hexdigest(), read_contents(data, path, columns))

    def document(self, writer: Set[Sender]) -> Document:
        """The messages of these senders, joined; or all there is, if the file names nobody."""
        senders = self.contents.senders
        own = [sender for sender in senders if sender in writer]
        self._refuse_both_sides_of_a_chat(own)
        texts, set_aside = [], list(self.contents.set_aside)
        for message in self.contents.messages:
            if message.sender in writer or not senders:
                exact = message.exact()
                texts.append(exact.text.strip())
                set_aside += exact.set_aside
            else:
                set_aside.append(SetAside("other senders' messages", message.text))
        text = self.contents.joint.join(filter(None, texts))
        if len(text) > MAX_CHARACTERS:
            raise InputError(f"{self.path}: longer than the limit of {MAX_CHARACTERS:,} characters")
        left_out = _one_for_each_reason(set_aside)
        if not (text := normalise(text)):
            but = f" but {' and '.join(piece.reason for piece in left_out)}" if left_out else ""
            raise InputError(f"{self.path}: holds no text{but}")
        return Document(self.path, text, self.sha256, left_out, str(own[0]) if own else None)

    def documents_of(self, chosen: Iterable[Set[Sender]]) -> Iterator[Document]:
        """One for each of these writers who left any text. None carries all the others' messages as set aside."""
        by_sender = defaultdict(list)
        for message in map(Message.exact, self.contents.messages):
            if normalise(message.text):
                by_sender[message.sender].append(message)
        for writer in chosen:
            if own := [message for sender in sorted(writer, key=str) for message in by_sender[sender]]:
                yield replace(self, contents=Contents(own, joint=self.contents.joint)).document(writer)

    def _refuse_both_sides_of_a_chat(self, own: list[Sender]) -> None:
        """One writer can have two addresses in a mailbox, but has one name in a chat."""
        if len(writers(sender for sender in own if not sender.address)) > 1:
            names = " and ".join(f'"{sender}"' for sender in own)
            raise InputError(
                f"{self.path}: {names} are different writers in it; give one to --sender, "
                "and the disputed text's to --disputed-sender"
            )
