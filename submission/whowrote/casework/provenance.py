"""What someone else needs to arrive at the same finding."""

import hashlib
import platform
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path

from pan_evaluator.files.reading import read_bytes
from whowrote.models import shipped_path
from whowrote.text.languages.pack import LanguagePack
from whowrote.text.readers import LIBRARIES, Document, Skipped

SHIPPED = "(shipped)"  # follows the name of such a model
_PACKAGES = ("whowrote", "numpy", "scipy", "PyStemmer", *LIBRARIES)


@dataclass(frozen=True)
class UsedFile:
    role: str
    file: str
    sha256: str


@dataclass(frozen=True)
class SkippedFile:
    file: str
    reason: str


@dataclass(frozen=True)
class CaseDetails:
    """For a report's head, as the examiner typed them."""

    reference: str | None = None
    examiner: str | None = None
    date: str | None = None


@dataclass(frozen=True)
class Provenance:
    files: list[UsedFile]
    versions: dict[str, str]
    skipped: list[SkippedFile] = field(default_factory=list)

    @classmethod
    def of(
        cls,
        documents: Mapping[str, Iterable[Document]],
        shipped: Iterable[str],
        packs: Iterable[LanguagePack],
        model: Path | None = None,
        skipped: Iterable[Skipped] = (),
    ) -> "Provenance":
        """`documents` are listed by role. `shipped` names the shipped models that were used, `model` the user's."""
        files = [UsedFile(role, str(each.path), each.sha256) for role, group in documents.items() for each in group]
        models = {
            **({str(model): model} if model else {}),
            **{f"{name}.npz {SHIPPED}": shipped_path(name) for name in shipped},
            **{
                f"{pack.name}/tagger.npz {SHIPPED}": pack.folder / "tagger.npz" for pack in packs if not pack.is_generic
            },
        }
        files += [
            UsedFile("model", name, hashlib.sha256(read_bytes(path)).hexdigest()) for name, path in models.items()
        ]
        versions = {name: version(name) for name in _PACKAGES} | {"Python": platform.python_version()}
        return cls(files, versions, [SkippedFile(str(own.file), own.reason) for own in skipped])
