import shutil

import pytest


@pytest.fixture
def candidates(letters, tmp_path):
    return shutil.copytree(letters / "candidates", tmp_path / "candidates")


def test_each_text_goes_to_its_writer_whatever_else_is_asked(answer, letters, example, candidates):
    both = answer("attribute", letters / "disputed.txt", example("EN002")[1], "--candidates", candidates)["texts"]
    assert [text["author"] for text in both] == ["harriet", "jo"]
    assert sum(both[0]["probabilities"].values()) + both[0]["none_of_the_candidates"] == pytest.approx(1)
    assert answer("attribute", letters / "disputed.txt", "--candidates", candidates)["texts"] == both[:1]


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
