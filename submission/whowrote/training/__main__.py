"""Rebuilds every shipped model in place: `python -m whowrote.training DATA [PART ...]`."""

import os
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from pan_evaluator.files.errors import InputError, tell


class Part(StrEnum):
    """In the order in which they build on each other."""

    TAGGERS = "taggers"
    SPELLINGS = "spellings"
    VERIFIER = "verifier"
    ATTRIBUTOR = "attributor"
    KNN = "knn"
    BASELINES = "baselines"
    CLUSTERER = "clusterer"


def _rebuild(part: Part, data: Path) -> None:
    from whowrote.models import shipped_path
    from whowrote.text.languages import PACKS
    from whowrote.training import baselines, clusterer, knn, taggers
    from whowrote.training.corpora import Library
    from whowrote.training.spellings import list_spellings

    packs = [pack for pack in PACKS.values() if not pack.is_generic]
    library = Library(data / "corpora")
    match part:
        case Part.TAGGERS:
            for pack in packs:
                taggers.train_language(pack, data / "treebanks")
        case Part.SPELLINGS:
            corpora = library.for_fitting()
            for pack in packs:
                list_spellings(corpora, pack)
        case Part.VERIFIER:
            from whowrote.methods.verifier.storage import shipped_file
            from whowrote.training.verifier.shipped import fit_verifier

            model, backgrounds = fit_verifier(library, tell)
            shipped_file(model).save(shipped_path("verifier"))
            for language, background in backgrounds.items():
                background.to_model().save(shipped_path(f"background-{language}"))
        case Part.ATTRIBUTOR:
            from whowrote.methods.verifier.storage import shipped_model
            from whowrote.training.attributor import fit_attributor

            fit_attributor(library, shipped_model(), tell).to_file().save(shipped_path("attributor"))
        case Part.KNN:
            knn.shipped_model(library).save(shipped_path("knn"))
        case Part.BASELINES:
            for baseline in baselines.shipped_models(library):
                baseline.save(shipped_path(baseline.method))
        case Part.CLUSTERER:
            clusterer.train_clusterer(library).to_model().save(shipped_path("clusterer"))


def rebuild(
    data: Annotated[Path, typer.Argument(help="The folder that holds corpora/ and treebanks/.")],
    parts: Annotated[list[Part] | None, typer.Argument(help="What to rebuild. [default: everything]")] = None,
) -> None:
    """Rebuild the shipped models."""
    # So that the result does not depend on the number of cores.
    os.environ |= {"OPENBLAS_NUM_THREADS": "1", "XLA_FLAGS": "--xla_cpu_multi_thread_eigen=false"}
    try:
        for part in Part:
            if not parts or part in parts:
                tell(f"rebuilding: {part}")
                _rebuild(part, data)
    except InputError as error:
        tell(f"error: {error}")
        raise typer.Exit(2) from error


if __name__ == "__main__":
    typer.run(rebuild)
