"""People's own files and folders, as normalised text by one writer each."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pan_evaluator.files.errors import InputError
from pan_evaluator.files.reading import entries, naming, read_bytes
from pan_evaluator.pages.markup import GENERATOR
from whowrote.text.readers.contents import Columns, NotADocument
from whowrote.text.readers.documents import Document as Document
from whowrote.text.readers.documents import OpenedFile
from whowrote.text.readers.formats import FORMATS, has_known_ending
from whowrote.text.readers.formats import LIBRARIES as LIBRARIES
from whowrote.text.readers.senders import choose_writer, writers, writers_called

Say = Callable[[str], None]


class Skipped(str):
    """The warning that a file was passed over. A listener can tell it from other warnings, and keep an account."""

    file: Path
    reason: str

    @classmethod
    def of(cls, file: Path, reason: str) -> "Skipped":
        warning = cls(f"warning: {file}: {reason}; skipped")
        warning.file, warning.reason = file, reason
        return warning


@dataclass(frozen=True)
class Selection:
    """Whose messages to take from mail, chats and tables."""

    senders: Sequence[str] = ()  # the names and addresses of one writer
    disputed_senders: Sequence[str] = ()  # for the disputed side, where its writer goes by another name
    columns: Columns = field(default_factory=Columns)


def load_document(
    path: str | Path,
    *,
    sender: str | Sequence[str] = (),
    text_column: str | None = None,
    sender_column: str | None = None,
) -> Document:
    """Read one writer's text from a file. It raises InputError if there is none.

    `sender` picks the writer in mail, a chat or a table: a name or an address, or several of one person.
    """
    file = OpenedFile.at(Path(path), Columns(text_column, sender_column))
    names = [sender] if isinstance(sender, str) else sender
    return file.document(choose_writer([file.contents], names, file.path, "--sender"))


def _is_folder(path: Path) -> bool:
    with naming(path):
        return path.is_dir()


def _open_among(paths: Iterable[Path], say: Say, columns: Columns) -> Iterator[OpenedFile]:
    for entry in paths:
        if _is_folder(entry) and not entry.is_symlink():  # a link could lead in a circle
            yield from _open_among(entries(entry), say, columns)
        elif entry.suffix.lower() in (".html", ".htm") and GENERATOR.encode() in read_bytes(entry)[:200]:
            say(Skipped.of(entry, "one of whowrote's own reports"))
        elif has_known_ending(entry):
            try:
                yield OpenedFile.at(entry, columns)
            except NotADocument as error:
                say(Skipped.of(entry, str(error).removeprefix(f"{entry}: ")))
        else:
            say(Skipped.of(entry, f"not a {FORMATS} file"))


def _open_all(paths: Iterable[Path], say: Say, columns: Columns) -> list[OpenedFile]:
    """Files, and all documents below folders. One that cannot be read stops the case: it might have changed it."""
    files: dict[Path, OpenedFile] = {}
    for path in paths:
        found = list(_open_among(entries(path), say, columns)) if _is_folder(path) else [OpenedFile.at(path, columns)]
        if not found:
            raise InputError(f"{path}: the folder holds no {FORMATS} file")
        files |= {file.path: file for file in found}
    return list(files.values())


def _disputed_document(file: OpenedFile, selection: Selection) -> Document:
    if selection.disputed_senders:
        names, option = selection.disputed_senders, "--disputed-sender"
    elif len(writers(file.contents.senders)) > 1:
        names, option = selection.senders, "--disputed-sender" if selection.senders else "--sender"
    else:  # an anonymous mail does not bear the known writer's name
        names, option = (), "--sender"
    return file.document(choose_writer([file.contents], names, file.path, option))


def load_disputed(path: Path, selection: Selection) -> Document:
    return _disputed_document(OpenedFile.at(path, selection.columns), selection)


def load_all_disputed(paths: Iterable[Path], say: Say, selection: Selection) -> list[Document]:
    """Each file is judged alone, so each may be by another writer."""
    return [_disputed_document(file, selection) for file in _open_all(paths, say, selection.columns)]


def _one_writers_documents(files: list[OpenedFile], names: Sequence[str], where: Path, say: Say) -> list[Document]:
    """The writer is chosen over all the files at once: a folder of single mails can hold several writers too."""
    signed = [file for file in files if file.contents.senders]
    where = signed[0].path if len(signed) == 1 else where
    writer = choose_writer([file.contents for file in signed], names, where, "--sender")
    documents = []
    for file in files:
        if file.contents.senders and writer.isdisjoint(file.contents.senders):
            say(Skipped.of(file.path, "holds only other senders' messages"))
        else:
            documents.append(file.document(writer))
    return documents


def load_known(paths: Sequence[Path], say: Say, selection: Selection, disputed: Document) -> list[Document]:
    """One writer's texts, from files and folders."""
    files = _open_all(paths, say, selection.columns)
    # People keep a case's letters in one folder, and name that folder as the known texts.
    rest = [
        file for file in files if not file.path.samefile(disputed.path) or len(writers(file.contents.senders)) > 1
    ] or files
    where = Path(", ".join(map(str, paths)))
    documents = _one_writers_documents(rest, selection.senders, where, say)
    others = [document for document in documents if not document.is_same_as(disputed)] or documents
    if len(rest) < len(files) or len(others) < len(documents):
        say(f"warning: {disputed.path}: is the disputed text; left out of the known ones")
    return others


def load_reference(folder: Path, say: Say, selection: Selection) -> list[Document]:
    """Other writers' texts. Each sender in a file gives one, but for those whom the case is about."""
    documents = []
    for file in _open_all([folder], say, selection.columns):
        senders = file.contents.senders
        names = (*selection.senders, *selection.disputed_senders)
        involved = [writer for name in names for writer in writers_called(name, senders)]
        if not senders:
            documents.append(file.document(set()))
        documents += file.documents_of(writer for writer in writers(senders) if writer not in involved)
    return documents


def named_writer(path: Path) -> str | None:
    """Of a file called Author_Title.txt."""
    writer, _, title = path.stem.partition("_")
    return unicodedata.normalize("NFC", writer.strip()) if writer.strip() and title else None


def _files_by_writer(folder: Path, say: Say, columns: Columns) -> Iterator[tuple[str, Path, list[OpenedFile]]]:
    found = entries(folder)
    if folders := set(filter(_is_folder, found)):
        if len({named_writer(entry) for entry in found if entry not in folders} - {None}) > len(folders):
            raise InputError(
                f"{folder}: holds both files like Author_Title.txt and the folder {min(folders).name}; keep to one kind"
            )
        for entry in found:
            if entry in folders:
                yield entry.name, entry, _open_all([entry], say, columns)
            else:
                say(Skipped.of(entry, "not inside a writer's folder"))
        return
    files: defaultdict[str, list[OpenedFile]] = defaultdict(list)
    for entry in found:
        if writer := named_writer(entry):
            files[writer] += _open_among([entry], say, columns)
        else:
            say(Skipped.of(entry, "not named like Author_Title.txt"))
    yield from ((writer, folder / f"{writer}_*", own) for writer, own in files.items() if own)


def load_writers(folder: Path, say: Say, selection: Selection) -> dict[str, list[Document]]:
    """From a subfolder for each writer, or else from files called Author_Title.txt.

    A writer's name also picks them among a file's senders.
    """
    documents = {}
    for name, where, files in _files_by_writer(folder, say, selection.columns):
        senders = [sender for file in files for sender in file.contents.senders]
        names = selection.senders if len(writers(senders)) > 1 else ()
        if len(writers_called(name, senders)) == 1:
            names = [name]
        documents[name] = _one_writers_documents(files, names, where, say)
    if not documents:
        raise InputError(f"{folder}: holds no folders; give each writer a folder, or name files like Author_Title.txt")
    return documents
