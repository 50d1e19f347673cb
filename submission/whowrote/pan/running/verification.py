"""Answers one verification corpus."""

from dataclasses import replace
from pathlib import Path

from pan_evaluator.files.writing import write_atomically
from whowrote.methods import verification_method
from whowrote.methods.base import Abstention, Options, VerificationMethod
from whowrote.pan.layouts.verification import VerificationCorpus
from whowrote.problems import NON_ANSWER
from whowrote.progress import tracked


def verification_scores(corpus: VerificationCorpus, method: VerificationMethod) -> dict[str, float]:
    scores = dict.fromkeys(corpus.unanswerable, NON_ANSWER)
    band = corpus.rules.abstain_within if method.abstention is Abstention.BY_EDITION else 0.0
    options = replace(method.options, may_abstain=corpus.rules.abstain_within > 0)
    if corpus.rules.independent and options.isolated is None:
        options = replace(options, isolated=True)
    method = type(method)(options)
    found = method.verify(corpus.problems, corpus.ids)
    for name, score in zip(corpus.ids, tracked(found, len(corpus.ids), "problems", method.options.say), strict=True):
        scores[name] = NON_ANSWER if abs(score - NON_ANSWER) < band else float(score)
    return scores


def answer_verification(corpus: VerificationCorpus, method: str, options: Options, output: Path) -> None:
    scores = verification_scores(corpus, verification_method(method)(options))
    path = output / corpus.rules.answers_name
    write_atomically(path, corpus.answers_text(scores))
    options.say(f"{len(corpus.ids)} of {len(scores)} problems scored: {path}")
