import shutil
from pathlib import Path

import pytest

STORED = Path(__file__).parents[1] / "verification" / "stored"


@pytest.fixture
def candidates(letters, tmp_path):
    return shutil.copytree(letters / "candidates", tmp_path / "candidates")


def test_each_text_goes_to_its_writer_whatever_else_is_asked(answer, letters, example, candidates):
    both = answer("attribute", letters / "disputed.txt", example("EN002")[1], "--candidates", candidates)["texts"]
    assert [text["author"] for text in both] == ["harriet", "jo"]
    assert sum(both[0]["probabilities"].values()) + both[0]["none_of_the_candidates"] == pytest.approx(1)
    assert answer("attribute", letters / "disputed.txt", "--candidates", candidates)["texts"] == both[:1]


def test_the_probabilities_follow_from_the_ratios_and_the_prior(answer, letters, candidates):
    disputed = letters / "disputed.txt"
    [text] = answer("attribute", disputed, "--candidates", candidates)["texts"]
    weights = {name: ratio * text["prior"]["each_candidate"] for name, ratio in text["likelihood_ratios"].items()}
    total = sum(weights.values()) + text["prior"]["none_of_the_candidates"]
    assert text["probabilities"] == pytest.approx({name: own / total for name, own in weights.items()})
    for name, ratio in text["likelihood_ratios"].items():
        assert (ratio > 1) == (answer("verify", disputed, "-k", candidates / name)["likelihood_ratio"] > 1)
    for rates in (text["error_rates"]["writer_present"], text["error_rates"]["writer_absent"]):
        assert sum(rates.values()) - rates["texts"] == pytest.approx(1, abs=0.01)


@pytest.mark.parametrize("flag", ["--open", "--closed"])
def test_a_close_call_is_inconclusive(answer, letters, tmp_path, flag):
    for number, path in enumerate(sorted((letters / "candidates" / "harriet").iterdir())[:2]):
        shutil.copy(path, (tmp_path / f"Twin{number}_letter.txt"))
    [text] = answer("attribute", letters / "disputed.txt", "--candidates", tmp_path, flag)["texts"]
    assert (text["verdict"], text["author"]) == ("inconclusive", None)


def test_a_co_written_text_is_split_at_its_join(whowrote, answer, data, tmp_path):
    (candidates := tmp_path / "candidates").mkdir()
    words = {}
    for name in ("Gissing", "Kipling", "Chesterton"):
        known, other = sorted((data / "corpora/authors/en-novels" / name).iterdir())[:2]
        shutil.copy(known, candidates / f"{name}_known.txt")
        words[name] = other.read_text("utf-8").split()[2000:]
    (joint := tmp_path / "joint.txt").write_text(" ".join(words["Gissing"][:6000] + words["Kipling"][:5000]))
    (single := tmp_path / "single.txt").write_text(" ".join(words["Gissing"][6000:18_000]))
    case = ("attribute", joint, single, "--candidates", candidates)
    split, whole = answer(*case, "--report", tmp_path / "report.html")["texts"]
    assert (split["verdict"], split["author"]) == ("several writers", None)
    assert [own["author"] for own in split["stretches"]] == ["Gissing", "Kipling"]
    assert split["stretches"][0]["end"] == split["stretches"][1]["start"] == pytest.approx(6000, abs=500)
    assert (whole["author"], whole["stretches"]) == ("Gissing", [])
    assert (tmp_path / "report.html").read_text("utf-8").count('class="strip"') == 1
    assert "varios autores\n  palabras 1 a " in whowrote(*case, "--lang", "es").stdout


def test_what_one_text_shares_with_a_candidate_changes_no_other_answer(answer, letters, example, candidates, tmp_path):
    line, known = "Sent from the old reading room", candidates / "jo" / "april.txt"
    known.write_text(f"{line}\n{known.read_text()}")
    (first := tmp_path / "first.txt").write_text(f"Well, {line} again\n{(letters / 'disputed.txt').read_text()}")
    texts = [first, *example("EN002")[:1], *example("EN002")[1:2]]
    alone = [answer("attribute", text, "--candidates", candidates)["texts"][0] for text in texts]
    assert answer("attribute", *texts, "--candidates", candidates)["texts"] == alone


def test_a_line_up_that_would_mislead_is_refused(refused, letters, candidates):
    case = ("attribute", letters / "disputed.txt", "--candidates", candidates)
    assert "only one from `validate`" in refused(*case, "--model", STORED / "format-1-auto.npz")
    shutil.rmtree(candidates / "harriet")
    assert "at least two candidates" in refused(*case, "--closed")
    for name in ("Ann_letter.txt", "Bo_letter.txt"):
        shutil.copy(letters / "disputed.txt", candidates / name)
    assert "and the folder jo; keep to one kind" in refused(*case)


def test_a_closed_set_has_no_outsider(answer, letters, candidates):
    [text] = answer("attribute", letters / "disputed.txt", "--candidates", candidates, "--closed")["texts"]
    assert text["none_of_the_candidates"] is None
    assert sum(text["probabilities"].values()) == pytest.approx(1)


def test_one_candidate_is_a_verification(answer, letters, candidates, tmp_path):
    shutil.rmtree(candidates / "harriet")
    disputed = letters / "disputed.txt"
    [text] = answer("attribute", disputed, "--candidates", candidates, "--report", tmp_path / "report.html")["texts"]
    assert text["verdict"] == "none of the candidates"
    assert text["probabilities"]["jo"] == pytest.approx(answer("verify", disputed, "-k", candidates)["probability"])


def test_cannot_tell_gives_its_reason(answer, example, candidates, tmp_path):
    (tmp_path / "note.txt").write_text("Back at five.")
    disputed = [tmp_path / "note.txt", example("SP001")[0], candidates / "jo" / "july.txt"]
    texts = answer("attribute", *disputed, "--candidates", candidates, "--report", tmp_path / "report.html")["texts"]
    assert [(text["verdict"], text["probabilities"]) for text in texts] == [("cannot tell", {})] * 3
    reasons = [text["reason"].partition(":")[0] for text in texts]
    assert reasons == ["too short", "different languages", "copied text"]
    assert all(str(path) in text["reason"] for path, text in zip(disputed, texts, strict=True))


def test_names_cannot_steer_the_terminal(whowrote, letters, candidates):
    (candidates / "harriet").rename(candidates / "Χάριετ\x1b[2J")
    output = whowrote("attribute", letters / "disputed.txt", "--candidates", candidates).stdout
    assert "most likely by Χάριετ\\x1b[2J\n" in output
    assert "\x1b" not in output


def test_a_candidate_without_texts_is_named(refused, letters, candidates):
    (candidates / "nobody").mkdir()
    message = refused("attribute", letters / "disputed.txt", "--candidates", candidates)
    assert f"{candidates / 'nobody'}: the folder holds no" in message


def test_candidates_can_be_named_in_their_files(answer, letters, candidates, tmp_path):
    (flat := tmp_path / "flat").mkdir()
    for path in candidates.glob("*/*"):
        shutil.copy(path, flat / f"{path.parent.name}_letter_of_{path.name}")
    (flat / "notes.txt").write_text("Not a writer's.")
    by_folder, by_name = (
        answer("attribute", letters / "disputed.txt", "--candidates", own) for own in (candidates, flat)
    )
    assert by_name["texts"][0]["probabilities"] == by_folder["texts"][0]["probabilities"]
    assert [own["file"] for own in by_name["skipped"]] == [str(flat / "notes.txt")]


def test_candidates_need_folders(whowrote, letters, candidates):
    done = whowrote("attribute", letters / "disputed.txt", "--candidates", candidates / "jo")
    assert done.returncode == 2
    assert f"{candidates / 'jo'}: holds no folders" in done.stderr
