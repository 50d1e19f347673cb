"""Fits the default verifier on a user's corpora."""

from collections.abc import Sequence
from dataclasses import replace

from pan_evaluator.files.errors import InputError
from whowrote.methods.base import Options
from whowrote.methods.settings import parse_settings
from whowrote.methods.verifier.model import verifier_model
from whowrote.methods.verifier.reference import shipped_reference
from whowrote.models import Model
from whowrote.progress import tracked
from whowrote.text.taggers.choice import with_tagger
from whowrote.training.labelled import LabelledCorpus
from whowrote.training.verifier.examples import (
    CalibrationSet,
    by_language,
    collection_examples,
    lone_examples,
    small_inputs,
)
from whowrote.training.verifier.fitting import fit_model
from whowrote.workers import in_threads

_FEW_PROBLEMS = 100


def _by_content(corpora: Sequence[LabelledCorpus]) -> list[LabelledCorpus]:
    """In an order, and under names, that owe nothing to their files. Both seed the random parts and the folds."""

    def texts(corpus: LabelledCorpus) -> list[tuple[str, list[str], int]]:
        return sorted((problem.unknown, sorted(problem.known), at) for at, problem in enumerate(corpus.problems))

    ordered = (corpus.only([at for *_, at in texts(corpus)]) for corpus in sorted(corpora, key=texts))
    return [replace(corpus, name=str(number)) for number, corpus in enumerate(ordered)]


def train(corpora: Sequence[LabelledCorpus], options: Options) -> Model:
    parse_settings(options.settings, {}, "the default method")
    if len({same for corpus in corpora for same in corpus.same_author}) < 2:
        raise InputError("training needs both same-author and different-author problems")
    if sum(len(corpus.problems) for corpus in corpora) < _FEW_PROBLEMS:
        options.say(
            f"warning: from fewer than {_FEW_PROBLEMS} problems the model learns little, and will often abstain"
        )
    parts = [
        (with_tagger(pack, options.tagger), part)
        for corpus in _by_content(corpora)
        for pack, part in by_language(corpus)
    ]

    def examples(number: int) -> list[CalibrationSet]:
        pack, part = parts[number]
        found = [collection_examples(subset, pack, part.name, 1) for subset in (part, *small_inputs(part))]
        return [
            *found,
            lone_examples(part, pack, None if pack.is_generic else shipped_reference(pack.code), part.name, 1),
        ]

    made = tracked(in_threads(examples, range(len(parts)), options.jobs), len(parts), "collections", options.say)
    return fit_model([example for found in made for example in found], verifier_model(None)).to_model(options.tagger)
