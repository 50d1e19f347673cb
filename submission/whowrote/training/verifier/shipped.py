"""Fits everything that the shipped verifier holds. It needs the `training` extra."""

from collections.abc import Callable, Collection

from whowrote.methods.verifier.scored import ScoredModel
from whowrote.scoring.background import Background
from whowrote.training.corpora import Library
from whowrote.training.corpora.catalogue import VERIFICATION_GENRES
from whowrote.training.scorer.fitting import fit_scorer
from whowrote.training.verifier.calibrating import fit_calibrator


def fit_verifier(
    library: Library, say: Callable[[str], None], without: Collection[str] = ()
) -> tuple[ScoredModel, dict[str, Background]]:
    """The model and each language's background. None of it has met the set-aside writers or the genres `without`."""
    fit = fit_scorer(library.for_fitting(without), library.split, say)
    say("fitting the calibrator for cohorts")
    pan = [
        library.verification(name).as_own_prose(lambda _: None)
        for name, genre in VERIFICATION_GENRES.items()
        if genre not in without
    ]
    return ScoredModel(fit.scorer, fit_calibrator(fit.scorer, fit.scenarios, pan), fit.trials), fit.backgrounds
