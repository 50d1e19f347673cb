from dataclasses import replace

import numpy as np
import pytest

from pan_evaluator import read_labels
from pan_evaluator.files.errors import InputError
from whowrote.methods.base import Options
from whowrote.methods.papers.knn import WeightedKnn
from whowrote.methods.papers.knn.features import FEATURES, Points, describe
from whowrote.methods.papers.knn.neighbours import LANGUAGE_PENALTY, Memory, Search
from whowrote.models import Model, shipped_path
from whowrote.problems import VerificationProblem
from whowrote.text.languages import PACKS
from whowrote.text.sentences import paragraphs, sentences
from whowrote.training.knn import train
from whowrote.training.knn.fitting import by_coverage, by_probability, learn_thresholds
from whowrote.training.labelled import LabelledCorpus

QUICK = {"starts": "5"}


@pytest.fixture(scope="module")
def corpus(write):
    def make(first):
        numbers = range(first, first + 30)
        problems = [VerificationProblem((write(n, 0), write(n, 1)), write(n + 500 * (n % 2), 2)) for n in numbers]
        return LabelledCorpus(f"from {first}", problems, [n % 2 == 0 for n in numbers])

    return make


def verify(problems, options):
    return WeightedKnn(options).verify(problems)


def features(known, unknown):
    return dict(zip(FEATURES, describe([VerificationProblem(known, unknown, "en")]).values[0], strict=True))


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", ["Mr. Smith met Dr. Jones at 3.30 today.", "Did he stay?", "No!"]),
        ("es", ["La Sra. Pérez llegó tarde.", "¿Quién lo sabe?", "Nadie."]),
        ("el", ["Ήρθε ο κ. Νίκος;", "Όχι ακόμη…", "Θα έρθει αύριο."]),
    ],
)
def test_sentences_follow_the_language(language, expected):
    assert sentences(" ".join(expected), PACKS[language]) == expected


def test_wrapped_lines_are_not_paragraphs():
    assert paragraphs("one\ntwo\n \nthree") == ["one\ntwo", "three"]
    assert paragraphs("one\ntwo") == ["one", "two"]


def test_bags_are_compared_by_cosine_and_averaged_over_the_known_texts():
    found = features(("The cats, the dogs", "A horse!"), "The cat, the dog")
    for bag in ("stems", "stems by TF-IDF", "stopwords", "punctuation"):
        assert found[bag] == pytest.approx(0.5)
    assert found["known texts"] == 2


def test_pos_scores_reward_seen_ngrams_and_penalise_unseen_ones():
    found = features(("The dog barked.",), "The dog barked. 1 2 3")
    assert found["POS 3-grams"] == pytest.approx((2 * 0.5 - 3) / 5)
    assert found["POS 7-grams"] == -1


def test_the_three_nearest_vote_by_inverse_distance_and_another_language_is_further():
    places = np.array([[1.0], [2], [-4], [9], [0]])
    stored = Points(places, np.array(["en", "es", "en", "en", "en"]))
    memory = Memory(stored, np.array([True, False, True, False, False]), 3)
    (probability,), _ = Search(Points(np.zeros((1, 1)), np.array(["en"])), memory).vote(np.ones(1))
    # The last stored problem is the query itself, and has no vote.
    votes = 1 / (np.array([1, 2, 4]) / places.std() + [0, LANGUAGE_PENALTY, 0])
    assert probability == pytest.approx((votes[0] + votes[2]) / votes.sum())


def test_the_gradient_matches_finite_differences():
    random = np.random.default_rng(0)
    points, truth = Points(random.normal(size=(40, 6)), random.choice(["en", "el"], 40)), random.random(40) < 0.5
    search, weights = Search(points, Memory(points, truth, 3)), random.dirichlet(np.ones(6))
    numeric = [
        (search.cost(weights + step, truth)[0] - search.cost(weights - step, truth)[0]) / 2e-7
        for step in 1e-7 * np.eye(6)
    ]
    assert search.cost(weights, truth)[1] == pytest.approx(numeric, rel=1e-4, abs=1e-8)


def test_decision_makers_cover_each_others_misses():
    hits = np.array([[1, 1, 1, 0], [1, 1, 1, 0], [1, 1, 1, 0], [0, 1, 0, 1], [1, 0, 1, 1]], float)
    chosen, _ = by_coverage(hits, np.ones(4, bool), 3)
    assert hits[chosen].sum(axis=0).min() == 2


def test_a_confidently_wrong_decision_maker_gets_no_say():
    truth = np.array([True, True, False, False])
    chosen, shares = by_probability(np.array([[0, 0, 1, 1], [0.9, 0.9, 0.1, 0.1]]), truth, 2)
    assert dict(zip(chosen, shares, strict=True))[1] == pytest.approx(1)


def test_learned_thresholds_abstain_where_answers_are_guesses():
    probabilities = np.repeat([0.1, 0.44, 0.56, 0.9], [40, 10, 10, 40])
    low, high = learn_thresholds(probabilities, np.array([False] * 40 + [True, False] * 10 + [True] * 40))
    assert 0.1 < low < 0.44
    assert 0.56 < high < 0.9


@pytest.mark.parametrize("preset", ["repaired", "published"])
def test_a_trained_model_tells_new_writers_apart(corpus, preset, tmp_path):
    train([corpus(0), corpus(30)], Options(settings=QUICK | {"preset": preset})).save(tmp_path / "model.npz")
    model, new = Model.load(tmp_path / "model.npz"), corpus(100)
    assert model.settings["committees"] == (["any", "en"] if preset == "repaired" else ["any"])
    assert np.mean((np.array(list(verify(new.problems, Options(model)))) > 0.5) == new.same_author) >= 0.9


def test_an_answer_depends_on_no_other_problem_and_on_no_order(corpus):
    problems, options = corpus(0).problems[:6], Options(settings={"abstain": "no"})
    alone = [next(verify([replace(problem, known=problem.known[::-1])], options)) for problem in problems]
    assert list(verify(problems, options)) == pytest.approx(alone)


@pytest.mark.parametrize("text", ["a", "?!", "1 2 3", "Ναι", "dit is een korte zin", "文字"])
def test_any_text_gets_a_probability(text):
    (score,) = verify([VerificationProblem((text,), text)], Options())
    assert 0 <= score <= 1


@pytest.mark.parametrize("damage", [None, lambda array: array[:1], np.ravel, lambda array: array.astype(complex)])
@pytest.mark.parametrize("name", ["values", "weights", "shares", "thresholds"])
def test_a_damaged_model_is_refused(name, damage):
    model = Model.load(shipped_path("knn"))
    arrays = {key: array for key, array in model.arrays.items() if key != name}
    if damage:
        arrays[name] = damage(model.arrays[name])
    with pytest.raises(InputError, match="not a usable knn model"):
        list(verify([], Options(replace(model, arrays=arrays))))


@pytest.mark.parametrize("settings", [{"colour": "red"}, {"neighbours": "0"}, {"preset": ""}, {"starts": "many"}])
def test_bad_settings_are_named(settings):
    for action in (train, lambda *given: list(verify(*given))):
        with pytest.raises(InputError, match=next(iter(settings))):
            action([], Options(settings=settings))


def test_training_needs_both_labels(corpus):
    with pytest.raises(InputError, match="some with one author and some with two"):
        train([replace(corpus(0), same_author=[True] * 30)], Options())


def test_the_published_configuration_fits_pan13_as_in_the_paper(whowrote, data, tmp_path):
    pan13, model = data / "corpora" / "verification" / "pan13-train", tmp_path / "model.npz"
    assert whowrote("train", "-i", pan13, "-o", model, "--method", "knn", "--set", "preset=published").returncode == 0
    assert whowrote("run", "-i", pan13, "-o", tmp_path, "--model", model).returncode == 0
    truth = read_labels(pan13)
    answers = [line.split() for line in (tmp_path / "answers.txt").read_text().splitlines()]
    # 35 would mean that problems are their own neighbours.
    assert 30 <= sum((answer == "Y") == truth[name] for name, answer, _ in answers) < 35
