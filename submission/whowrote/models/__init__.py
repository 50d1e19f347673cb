"""Model files: arrays and JSON in one `.npz`, with a format version. Loading one runs no code."""

import io
import json
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pan_files.errors import InputError
from pan_files.reading import read_bytes
from pan_files.writing import write_atomically

FORMAT_VERSION = 1
_MAX_UNPACKED_BYTES = 2**30


def shipped_path(name: str) -> Path:
    return Path(__file__).parent / f"{name}.npz"


@dataclass(frozen=True)
class Model:
    method: str
    settings: Mapping[str, Any]
    arrays: Mapping[str, NDArray[Any]]
    source: str = "the model"  # its file, for error messages

    def save(self, path: Path) -> None:
        header = json.dumps({"format": FORMAT_VERSION, "method": self.method, "settings": self.settings})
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
            return cls(header["method"], header["settings"], arrays, str(path))
        except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError, RuntimeError) as error:
            raise InputError(f"{path}: damaged, or not a whowrote model ({error})") from error
