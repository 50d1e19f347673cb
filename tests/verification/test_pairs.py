"""`whowrote run` on PAN 2020-23's pairs.jsonl."""

import json
import resource

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from whowrote.methods.base import Options
from whowrote.methods.verifier import DefaultVerifier, blocks
from whowrote.pan.layouts.pairs import PairsLayout
from whowrote.pan.layouts.reading import Faults
from whowrote.training.corpora import Library


@pytest.fixture
def records(corpus):
    folders = sorted(path for path in corpus.iterdir() if path.is_dir())
    return [
        {"id": folder.name, "pair": [(folder / name).read_text("utf-8") for name in ("known01.txt", "unknown.txt")]}
        for folder in folders
    ]


@pytest.fixture
def save(tmp_path):
    def write(lines, encoding="utf-8", end="\n"):
        (tmp_path / "pairs").mkdir(exist_ok=True)
        text = end.join(line if isinstance(line, str) else json.dumps(line, ensure_ascii=False) for line in lines)
        (tmp_path / "pairs/pairs.jsonl").write_bytes(text.encode(encoding))
        return tmp_path / "pairs"

    return write


def values(text):
    return {record["id"]: record["value"] for record in map(json.loads, text.splitlines())}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_order_encoding_and_markers_change_no_answer(records, save, answers, encoding):
    expected = answers(save(records))
    assert sorted(values(expected)) == [record["id"] for record in records]
    marked = [record | {"pair": [text.replace("\n", " <nl> ") for text in record["pair"]]} for record in records]
    assert answers(save(marked[::-1], encoding, "\r\n\r\n")) == expected


def test_each_pair_is_solved_alone_with_the_editions_abstention(records, save, answers):
    english = [record["pair"] for record in records[:2]]
    crossed = [
        {"id": f"{a}{b}", "pair": [english[a][0], english[b][1][: 900 + 50 * b] + " So."]}
        for a in (0, 1)
        for b in (0, 1)
    ]
    every = records + crossed + [{"id": "short", "pair": [text[:750] for text in english[0]]}]
    alone = values(answers(save(every), "--isolated"))
    assert values(answers(save(every))) == {name: 0.5 if abs(own - 0.5) < 0.15 else own for name, own in alone.items()}
    assert values(answers(save(records[:1]))) == {"EN001": alone["EN001"]}
    assert values(answers(save([record | {"discourse_types": ["essay", "email"]} for record in every]))) == alone


def test_together_uses_the_other_pairs(data, save, answers):
    problems = Library(data / "corpora").verification("pan15-train-english").problems[:30]
    every = [{"id": str(number), "pair": problem.texts} for number, problem in enumerate(problems)]
    few, many = (values(answers(save(every[:count]), "--together", "--edition", "pan23"))["0"] for count in (10, 30))
    assert few != many


def test_a_bad_line_costs_only_its_own_answer(records, save, answers):
    expected = values(answers(save(records)))
    twice = records[0] | {"id": "twice"}
    bad = ['{"id": "cut", "pair": ["a', "[" * 100_000, {"id": "half", "pair": ["text", ""]}, twice, twice, {}]
    assert values(answers(save([*records, *bad]), status=1)) == expected | {"half": 0.5, "twice": 0.5}
    assert [line.split(":")[2] for line in answers.stderr.splitlines()[:5]] == ["7", "8", "9", "11", "12"]


def test_an_endless_line_is_refused_within_bounded_memory(save, whowrote, tmp_path):
    folder = save(['{"id": "long", "pair": ["' + "word " * 2**24])
    result = whowrote(
        *("run", "-i", folder, "-o", tmp_path / "out"),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30)),
        timeout=60,
    )
    assert result.returncode == 2
    assert "pairs.jsonl:1: line longer than the limit" in result.stderr


json_values = st.recursive(
    st.none() | st.integers() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["id", "pair"]), inner),
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(json_values.map(json.dumps) | st.just('{"id": 1, "pair": ["a\\ud800", "b"]}'), min_size=1, max_size=6))
def test_every_line_is_either_a_problem_or_reported(save, lines):
    said, lines = [], [*lines, '{"id": "always usable", "pair": ["a", "b"]}']
    corpus = PairsLayout().read(save(lines), Faults(said.append), None)
    assert all(all(problem.texts) for problem in corpus.problems)
    assert len(corpus.ids) + len(said) + len(corpus.unanswerable) >= len(lines) >= len(corpus.ids) + len(said)


def test_blocks_do_not_depend_on_order_or_jobs(data, monkeypatch):
    from benchmarks.verification.corpora import pan_corpus

    monkeypatch.setattr(blocks, "_BLOCK_TEXTS", 25)
    problems = pan_corpus("pan15-train-english").problems
    assert len(blocks.divide(problems)) == 5
    assert (
        list(DefaultVerifier(Options(jobs=2)).verify(problems)) == list(DefaultVerifier().verify(problems[::-1]))[::-1]
    )


def test_tags_that_stand_for_no_word_leave_none(save):
    text = "Dear <addr1_FN>,<line_break>see<tab><table> <question2>it<laugh> &amp;amp; it&#39;s R&D &lt;new&gt;"
    corpus = PairsLayout().read(save([{"id": "a", "pair": [text, text]}]), Faults(print), None)
    assert corpus.problems[0].unknown.split() == ["Dear", "Name,", "see", "it", "&", "it's", "R&D", "<new>"]


def test_a_stray_byte_costs_only_its_own_line(records, save, answers):
    path = save([*records, {"id": "stray", "pair": ["caf#", "tea"]}]) / "pairs.jsonl"
    path.write_bytes(path.read_bytes().replace(b"caf#", b"caf\xe9"))
    found = answers(path.parent, status=1)
    assert "pairs.jsonl:7: mixes encodings" in answers.stderr
    assert found == answers(save(records))
