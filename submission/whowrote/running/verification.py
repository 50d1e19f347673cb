"""Answers one verification corpus."""

from pathlib import Path

from pan_files.writing import write_atomically
from whowrote.layouts.verification import VerificationCorpus
from whowrote.methods import Options, entry_point
from whowrote.problems import NON_ANSWER
from whowrote.progress import tracked


def verification_scores(corpus: VerificationCorpus, method: str, options: Options) -> dict[str, float]:
    scores = dict.fromkeys(corpus.unanswerable, NON_ANSWER)
    # A lone case's probability is written as it is, and knn has its own rule for abstaining.
    band = corpus.abstain_within if method == "auto" and not options.isolated else 0.0
    found = entry_point(method, "verify")(corpus.problems, options) if corpus.ids else []
    for name, score in zip(corpus.ids, tracked(found, len(corpus.ids), "problems", options.say), strict=True):
        scores[name] = NON_ANSWER if abs(score - NON_ANSWER) < band else float(score)
    return scores


def answer_verification(corpus: VerificationCorpus, method: str, options: Options, output: Path) -> None:
    scores = verification_scores(corpus, method, options)
    path = output / corpus.answers_name
    write_atomically(path, corpus.answers_text(scores))
    options.say(f"{len(corpus.ids)} of {len(scores)} problems scored: {path}")
