import shutil
from dataclasses import replace

import numpy as np
import pytest

import whowrote as api
from whowrote.methods.verifier.own_genre import OwnGenre
from whowrote.models import Model
from whowrote.scoring.background import shipped_background
from whowrote.scoring.tallies import Tallies, plain_tokens
from whowrote.text.languages import choose_pack

FIGURES = ("cases", "auc", "cllr", "cllr_min", "by_length", "attribution_accuracy")


@pytest.fixture(scope="module")
def writers(mails):
    folders = sorted((mails / "colleagues").iterdir())
    return {own.name: [api.load_document(path).text for path in sorted(own.iterdir())] for own in folders}


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return tmp_path_factory.mktemp("validated") / "office.npz"


@pytest.fixture(scope="module")
def validated(answer, mails, model):
    return answer("validate", mails / "colleagues", "-o", model)


def figures(found):
    return {name: found[name] for name in FIGURES}


def test_the_figures(validated):
    low, high = validated["cllr_interval"]
    assert validated["cllr_min"] <= validated["cllr"] < 1
    assert low < validated["cllr"] < high
    assert min(validated["auc"], validated["attribution_accuracy"]) > 0.8
    assert sum(band["cases"] for band in validated["by_length"]) == validated["cases"]
    for band in validated["by_length"]:
        assert band["right"] + band["inconclusive"] + band["misleading"] == pytest.approx(1)


def test_names_order_and_layout_change_nothing(validated, writers, tmp_path):
    for number, texts in enumerate(reversed(writers.values())):
        for title, text in zip("ba", texts, strict=True):
            (tmp_path / f"W{number}_{title}.txt").write_text(text, encoding="utf-8")
    assert figures(api.validate(tmp_path).as_json()) == figures(validated)


def test_copies_make_no_cases(validated, writers):
    found = api.validate({name: [*texts, texts[0]] for name, texts in writers.items()})
    assert (found.texts, found.cases) == (validated["texts"], validated["cases"])


def test_writers_who_are_no_writers_show_no_skill(writers):
    firsts, seconds = zip(*writers.values(), strict=True)
    found = api.validate({str(n): [first, seconds[n - 1]] for n, first in enumerate(firsts)})
    assert found.cllr > 0.9
    assert "has not been shown to help" in str(found)


def test_findings_carry_the_measured_rates(validated, model, answer, whowrote, mails, tmp_path):
    disputed, suspects = mails / "anonymous.eml", mails / "suspects"
    found = answer("verify", disputed, "-k", suspects / "irving", "--model", model)
    assert (found["reference"], found["validation"]["cllr"]) == ("validated", validated["cllr"])
    rates = found["error_rates"]
    assert rates["same_author"]["cases"] + rates["different_authors"]["cases"] == validated["cases"]
    parts = found["contributions"]
    total = sum(parts["views"].values()) + parts["circumstances"] + parts["caution"]
    assert total == pytest.approx(np.log(found["likelihood_ratio"]), abs=1e-4)
    [text] = answer("attribute", disputed, "--candidates", suspects, "--model", model)["texts"]
    assert text["validation"]["attribution_accuracy"] == validated["attribution_accuracy"]
    done = whowrote("run", "-i", mails.parent / "verification", "-o", tmp_path, "--model", model)
    assert f"Validated on {validated['cases']} cases" in done.stderr


@pytest.mark.usefixtures("validated")
def test_a_model_leaves_other_languages_alone(model, example):
    case = [path.read_text(encoding="utf-8") for path in example("SP001")]
    found = api.verify(*case, model=model)
    assert (found.likelihood_ratio, found.record) == (api.verify(*case).likelihood_ratio, None)
    assert "does not cover this case" in str(found)


def test_saved_counts_fit_another_vocabulary(writers):
    texts = [text for own in writers.values() for text in own]
    tokens, shipped = plain_tokens(texts, choose_pack(texts)), shipped_background("en")
    refitted = replace(shipped, vocabularies=[own[1::2] for own in shipped.vocabularies])
    expected = refitted.joined("all", Tallies.of(tokens, refitted.vocabularies)).rates[-1]
    assert OwnGenre.of(tokens, shipped).joined_to(refitted).rates[-1] == pytest.approx(expected, rel=1e-4)


@pytest.mark.usefixtures("validated")
def test_a_damaged_model_is_named(model, refused, mails, tmp_path):
    stored, case = Model.load(model), (mails / "anonymous.eml", "--candidates", mails / "suspects")
    for damage in ({"settings": {"validation": 3}}, {"arrays": {**stored.arrays, "genre/words/counts": np.zeros(2)}}):
        replace(stored, **damage).save(tmp_path / "bad.npz")
        assert f"{tmp_path / 'bad.npz'}: damaged" in refused("attribute", *case, "--model", tmp_path / "bad.npz")


def test_too_few_writers(refused, mails):
    message = refused("validate", mails / "suspects")
    assert f"{mails / 'suspects'}: validation needs at least 8 writers" in message


def test_a_model_replaces_no_other_file(refused, mails, tmp_path):
    letter = shutil.make_archive(tmp_path / "letters", "zip", mails / "suspects")
    assert "is not a model" in refused("validate", mails / "colleagues", "-o", letter)
