"""Lone verdicts on real texts. The shipped model was fitted on most of them, so these guard and do not measure."""

import re
from itertools import pairwise

import numpy as np
import pytest

from whowrote import Verifier, verify
from whowrote.training.corpora import Library
from whowrote.training.corpora.drawing import Drawer, Recipe


@pytest.fixture(scope="module")
def draw(data):
    library = Library(data / "corpora")
    return lambda name, count, words: Drawer(library.whole(name), Recipe((words, words), reuse=False), "test").corpus(
        count
    )


def pairs(corpus):
    return [(problem.known, problem.unknown) for problem in corpus.problems]


@pytest.mark.parametrize("name", ["en-columns", "es-film-reviews", "el-news"])
def test_cutting_the_known_text_into_files_moves_the_ratio_by_under_a_tenth(draw, name):
    for problem in draw(name, 4, 1500).problems:
        sentences = re.split(r"(?<=[.!?])\s+", problem.known[0])
        cuts = (np.linspace(0, len(sentences), files + 1).astype(int) for files in (1, 4, 12))
        ratios = [
            verify(problem.unknown, [" ".join(sentences[a:b]) for a, b in pairwise(at)]).likelihood_ratio for at in cuts
        ]
        assert max(ratios) < 1.1 * min(ratios)


def test_a_novel_is_read_whole(data):
    known, unknown = (
        path.read_text("utf-8") for path in sorted((data / "corpora/authors/en-novels/Gissing").iterdir())
    )
    finding = verify(unknown, known)
    assert finding.unknown_words > 0.95 * len(unknown.split()) > 20_000
    assert finding.verdict == "same author"


def test_unlike_genres_are_no_evidence_of_two_writers(draw):
    poems, commits = (draw(name, 10, 300).problems for name in ("en-poetry", "en-commits"))
    findings = [verify(poem.unknown, commit.unknown) for poem, commit in zip(poems, commits, strict=True)]
    assert np.median([finding.likelihood_ratio or 1 for finding in findings]) > 1 / 2
    assert any("different genres" in str(finding) for finding in findings)


@pytest.mark.parametrize("guests", [2, 10, 60])
def test_guests_of_another_genre_are_not_called_one_writer(draw, guests):
    hosts, visitors = pairs(draw("en-columns", 60, 400)), pairs(draw("en-commits", guests, 150))
    among = Verifier.pretrained().predict_proba(visitors + hosts)[:, 1]
    alone = Verifier.pretrained().set_params(isolated=True).predict_proba(visitors)[:, 1]
    assert np.mean(among[1:guests:2] > 0.58) <= np.mean(alone[1::2] > 0.58) + 0.1
    assert among[guests::2].mean() > 0.6 > 0.3 > among[guests + 1 :: 2].mean()


def test_fitting_gives_a_working_model(data, monkeypatch):
    from whowrote.methods.verifier.cases import Cases
    from whowrote.methods.verifier.scored import ScoredModel
    from whowrote.text.languages import PACKS
    from whowrote.training.corpora.splits import WriterSplit
    from whowrote.training.scorer import backgrounds, examples, weighting
    from whowrote.training.scorer.fitting import fit_scorer
    from whowrote.training.verifier import calibrating

    for module, name, value in (
        (weighting, "_STEPS", 20),
        (examples, "_BATCHES", 60),
        (backgrounds, "_PASSAGES", 120),
        (calibrating, "_DRAWN_INPUTS", 12),
    ):
        monkeypatch.setattr(module, name, value)
    corpora = [Library(data / "corpora").whole(name) for name in ("en-usenet", "en-poetry", "en-reddit")]
    fit = fit_scorer(corpora, WriterSplit(corpora), lambda _: None)
    model = ScoredModel(fit.scorer, calibrating.fit_calibrator(fit.scorer, fit.scenarios, []), fit.trials)
    problems = Drawer(Library(data / "corpora").whole("en-blogs"), Recipe((500, 500)), "test").corpus(40).problems
    for log_ratios in (model.alone(Cases.of(problems, PACKS["en"])), model.together(problems, PACKS["en"], 1)):
        assert np.mean(log_ratios[::2] > log_ratios[1::2]) > 0.7
