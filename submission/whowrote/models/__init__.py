"""Model files: arrays and JSON in one `.npz`, with a format version. Loading one runs no code."""

import io
import json
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pan_evaluator.files.errors import InputError
from pan_evaluator.files.reading import read_bytes
from pan_evaluator.files.writing import write_atomically
from whowrote.models.migrations import migrated

FORMAT_VERSION = 3
_HEADER = ("method", "features", "tagger", "settings")
_MAX_UNPACKED_BYTES = 2**30


def shipped_path(name: str) -> Path:
    return Path(__file__).parent / f"{name}.npz"


@dataclass(frozen=True)
class Model:
    method: str
    arrays: Mapping[str, NDArray[Any]]
    features: Mapping[str, Sequence[str]] = field(default_factory=dict)  # the names of each part's inputs, in order
    tagger: str | None = None  # that it was fitted with; None where that is not known
    settings: Mapping[str, Any] = field(default_factory=dict)
    source: str = "the model"  # its file, for error messages

    def require_features(self, expected: Mapping[str, Sequence[str]]) -> None:
        """Weights mean nothing on other features than they were fitted on, or on the same in another order."""
        for part, names in expected.items():
            if list(self.features.get(part, ())) != list(names):
                raise InputError(f"{self.source}: its '{part}' was fitted on other features than this release measures")

    def array(self, name: str, kind: str, shape: tuple[int | None, ...]) -> NDArray[Any]:
        """An array of this NumPy kind and shape, in which None is any size. A user's file can hold anything."""
        found = self.arrays.get(name, np.array(None))
        fits = found.ndim == len(shape) and all(
            size in (None, own) for size, own in zip(shape, found.shape, strict=True)
        )
        if not fits or found.dtype.kind != kind or (kind == "f" and not np.isfinite(found).all()):
            raise InputError(f"{self.source}: damaged: '{name}' is missing or malformed")
        return found

    def tagger_for(self, wanted: str | None) -> str | None:
        """The tagger to run this model with, unless neither the file nor the user names one."""
        if wanted and self.tagger and wanted != self.tagger:
            raise InputError(f"{self.source}: fitted with --tagger {self.tagger}, not {wanted}")
        return wanted or self.tagger

    def save(self, path: Path) -> None:
        header = json.dumps({"format": FORMAT_VERSION} | {name: getattr(self, name) for name in _HEADER})
        arrays: dict[str, Any] = {"header": np.frombuffer(header.encode(), np.uint8), **self.arrays}
        buffer = io.BytesIO()
        np.savez_compressed(buffer, **arrays)
        write_atomically(path, buffer.getvalue())

    @classmethod
    def load(cls, path: Path) -> "Model":
        try:
            with zipfile.ZipFile(io.BytesIO(read_bytes(path))) as archive:
                if sum(member.file_size for member in archive.infolist()) > _MAX_UNPACKED_BYTES:
                    raise InputError(f"{path}: unpacks to more than the limit of 1 GB")
                arrays = {
                    name.removesuffix(".npy"): np.load(io.BytesIO(archive.read(name))) for name in archive.namelist()
                }
            header = json.loads(arrays.pop("header").tobytes())
            if header["format"] > FORMAT_VERSION:
                raise InputError(f"{path}: written by a newer whowrote (model format {header['format']}); upgrade")
            header = migrated(header)
            features = {str(part): list(names) for part, names in dict(header["features"]).items()}
            tagger = header["tagger"] and str(header["tagger"])
            return cls(str(header["method"]), arrays, features, tagger, dict(header["settings"]), str(path))
        except InputError:
            raise
        except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError, RuntimeError) as error:
            raise InputError(f"{path}: damaged, or not a whowrote model ({error})") from error
