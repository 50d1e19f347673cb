"""How well does the method work on the user's own writers?"""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from pan_evaluator.files.errors import InputError
from whowrote.casework.texts import Text, checked_sources
from whowrote.casework.validation.finding import Validation
from whowrote.casework.validation.lineups import leave_one_out
from whowrote.casework.validation.samples import samples_of
from whowrote.methods.base import Options
from whowrote.methods.verifier.storage import shipped_model
from whowrote.scoring.calibration import FULL_WEIGHT_WORDS
from whowrote.text.readers import Selection, load_writers
from whowrote.training.verifier.validating import fit_and_try
from whowrote.workers import available_cores

FEWEST_WRITERS = 8
_MOST_TEXTS = 20_000


class UnusableWriters(InputError):
    """The writers as a whole are at fault. A caller who knows where they came from can say so."""


def validate(
    writers: Mapping[str, Text | Iterable[Text]] | str | Path, *, say: Callable[[str], None] = lambda _: None
) -> Validation:
    """`writers` holds each writer's texts, or is a folder as the command takes it. `say` gets warnings and progress."""
    given = writers if isinstance(writers, Mapping) else load_writers(Path(writers), say, Selection())
    sources = {name: checked_sources(texts, f"writers[{name!r}]") for name, texts in given.items()}
    _refuse_too_many(sum(map(len, sources.values())))
    samples = samples_of(sources)
    _refuse_too_many(sum(map(len, samples.texts.values())))
    if (enough := sum(len(own) > 1 for own in samples.texts.values())) < FEWEST_WRITERS:
        raise UnusableWriters(
            f"validation needs at least {FEWEST_WRITERS} writers who each have two different texts of "
            f"{FULL_WEIGHT_WORDS} words or more; of the {len(sources)} given, {enough} have"
        )
    for name in sorted(sources.keys() - samples.texts.keys()):
        say(f"warning: {name} has fewer than {FULL_WEIGHT_WORDS} words of their own; left out")
    fitted = fit_and_try(list(samples.texts.values()), samples.pack, shipped_model(), say)
    return Validation(samples, fitted, leave_one_out(samples.texts, Options(jobs=available_cores(), say=say)))


def _refuse_too_many(texts: int) -> None:
    if texts > _MOST_TEXTS:
        raise UnusableWriters(f"{texts:,} texts are more than the limit of {_MOST_TEXTS:,}")
