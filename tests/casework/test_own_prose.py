"""Only the writer's own prose counts. The fixtures are model-written."""

import json
import textwrap
import time
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import whowrote as api
from benchmarks.furniture.kinds import KINDS, Pair
from whowrote.methods.intake import admit
from whowrote.text.cleaning import own_prose
from whowrote.text.cleaning.words import bare_words, without_accents
from whowrote.text.normalise import normalise

EXAMPLES = Path(__file__).parents[2] / "examples"
FOOTER = "Our reading room by the old harbour opens late on Thursdays, and the tea there is always free."


def texts(problem):
    """The unknown and the known text."""
    folder = EXAMPLES / "verification" / problem
    return [(folder / name).read_text(encoding="utf-8").strip() for name in ("unknown.txt", "known01.txt")]


UNKNOWN, KNOWN = texts("EN002")
THIRD, FOURTH = texts("EN001")


def reasons(finding):
    return {(own.file, own.reason) for own in finding.set_aside}


@pytest.mark.parametrize(
    "footers",
    [
        ["\nPowered by QuickMail!!"] * 2,
        ["\nGet QuickMail!!"] * 2,
        [" -- Powered by QuickMail, get yours free!"] * 2,
        ["\nPowered by QuickMail, get yours free!", " Powered by QuickMail, get yours free!"],
        ["\nposted by Admin @ 10:32 PM | 0 comments", "\nposted by Admin @ 9:15 AM | 2 replies"],
    ],
)
def test_a_short_shared_footer_changes_nothing(footers):
    spoilt = api.verify(UNKNOWN + footers[0], THIRD + footers[1])
    assert spoilt.likelihood_ratio == pytest.approx(api.verify(UNKNOWN, THIRD).likelihood_ratio)
    assert len(spoilt.set_aside) == 2


@given(
    st.lists(st.lists(st.sampled_from(["so ", "be ", "it", ". ", "\n", "\n\n"])).map("".join), min_size=2, max_size=4)
)
def test_whatever_texts_share_at_their_edges_nothing_is_added(texts):
    for text, [prose] in zip(texts, admit([normalise(text)] for text in texts), strict=True):
        assert len(bare_words(prose.text).split()) <= len(bare_words(text).split())


def test_a_small_known_note_is_not_taken_for_another_language():
    note = "Apples, ripe pears, walnuts, dark honey, rye flour, goat cheese, smoked trout, pickled beets. " * 4
    assert api.verify(UNKNOWN, [KNOWN, THIRD, FOURTH, note]).reason is None


class Choosing:
    """Stands in for chance, so that every wording gets its turn."""

    def __init__(self, turn):
        self.turn = turn

    def choice(self, choices):
        return choices[self.turn % len(choices)]

    def sample(self, choices, count):
        return [choices[(self.turn + step) % len(choices)] for step in range(count)]


@pytest.mark.parametrize(("corpus", "prefix"), [("en", "EN"), ("es", "SP"), ("el", "GR")])
@pytest.mark.parametrize("kind", [kind for kind, wordings in KINDS if wordings == "development"])
def test_furniture_leaves_the_clean_words(kind, corpus, prefix):
    unknown, known = texts(f"{prefix}002")
    pair = Pair(corpus, known, unknown, False, texts(f"{prefix}001")[0])
    for turn in range(7):
        for clean, spoilt in zip((known, unknown), KINDS[kind, "development"](pair, Choosing(turn)), strict=True):
            left = own_prose(normalise(spoilt)).text.removesuffix("Quedo a su disposición.")
            assert left.split() == normalise(clean).split()


@pytest.mark.parametrize(
    "passage",
    [
        "From: the top of the hill one sees three counties.\nTo tell the truth, I never counted them.",
        "--\n\nNext morning the rain had stopped, and nobody spoke of it again.",
        "—¿Vienes?\n—No.\n—Pues me voy sola.",
        "ANNA: You are late.\nPAUL: The bridge was up.\nANNA: It always is.\nPAUL: Not on Sundays.",
        "    The river keeps no ledger,\n    the willow pays no rent,\n    and all the light of April\n    is lent",
        "In 1921 my aunt wrote:\n\nThe hens are laying. That was her whole letter, and I have it still.",
        "I sent this message to the wrong person last week, and since then I have hardly dared to look at my desk, "
        "for she is not the sort of woman who would delete a thing when she might keep it and bring it out at dinner.",
        "~~~\n\nYears passed.\n\n~~~\n\nShe came back in May.",
        ">5 people came, so x = 5 was a poor guess on my part and I am sorry for it.",
        "I have asked you three times to unsubscribe me.",
        "9:30 Breakfast: eggs\n10:15 Walk: the long way\n12:00 Lunch: soup again.",
    ],
)
def test_what_only_looks_like_furniture_stays(passage):
    for text in (f"{UNKNOWN}\n\n{passage}", f"{passage}\n\n{UNKNOWN}".strip()):
        assert own_prose(text).text == text


def test_a_shared_passage_goes_however_it_was_retyped():
    retyped = textwrap.fill(FOOTER.upper().replace(" LATE ", " UNTIL TEN "), 30)
    finding = api.verify(f"{UNKNOWN}\n\n{retyped}", f"{FOOTER}\n\n{KNOWN}")
    assert finding.likelihood_ratio == api.verify(UNKNOWN, KNOWN).likelihood_ratio
    assert reasons(finding) == {(name, "a passage that both sides have") for name in ("unknown", "known")}


def test_a_short_shared_line_goes_but_a_stock_phrase_stays():
    phrase, motto = "At the end of the day it is", "Built to last since 1921"
    finding = api.verify(f"{phrase} late. {UNKNOWN}\n\n{motto}", f"{phrase} only money. {KNOWN}\n\n{motto}")
    assert [own.text for own in finding.set_aside] == [motto, motto]


def test_a_quoted_writer_keeps_the_words_that_were_quoted():
    finding = api.verify(f"> {KNOWN.splitlines()[0]}\n\n{UNKNOWN}", KNOWN)
    assert reasons(finding) == {("unknown", "a quoted reply")}
    assert finding.likelihood_ratio == api.verify(UNKNOWN, KNOWN).likelihood_ratio


def test_known_texts_lose_their_footer_and_their_copies():
    clean = api.verify(UNKNOWN, [THIRD, FOURTH]).likelihood_ratio
    assert api.verify(UNKNOWN, [f"{THIRD}\n\n{FOOTER}", f"{FOURTH}\n\n{FOOTER}"]).likelihood_ratio == clean
    assert api.verify(UNKNOWN, [THIRD.replace(" very ", " ")[:-30], THIRD, FOURTH]).likelihood_ratio == clean


def test_a_thread_keeps_the_first_senders_own_mails():
    mail = "From: {}\nTo: all\nSubject: Bridge\n\n{}\n\n".format
    thread = mail("Jo", UNKNOWN) + mail("Harriet", THIRD) + mail("Jo", KNOWN)
    assert own_prose(thread.strip()).text == f"{UNKNOWN}\n\n{KNOWN}"


@pytest.mark.parametrize("problem", ["EN002", "SP002", "GR002"])
def test_capitals_and_wrapping_are_undone(problem):
    text = normalise(texts(problem)[0])
    for width in (45, 72):
        assert own_prose("\n".join(textwrap.fill(line, width) for line in text.split("\n"))).text == text
    restored = own_prose((without_accents(text) if problem == "GR002" else text).upper()).text
    assert bare_words(restored) == bare_words(text)
    pairs = list(zip(restored.split(), text.split(), strict=True))
    assert sum(own == original for own, original in pairs) > 0.9 * len(pairs)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n".join(f"[10:0{at}] {('Ann', 'Bo')[at % 2]}: {FOOTER}" for at in range(8)), "several senders (Ann, Bo)"),
        (" ".join(UNKNOWN), "single letters"),
        (textwrap.indent(UNKNOWN, "> "), "no prose of the writer's own"),
        (KNOWN, "copied text"),
    ],
    ids=["chat", "split", "quoted", "copied"],
)
def test_what_holds_no_prose_of_its_own_is_refused_by_name(text, cause, tmp_path):
    (tmp_path / "u.txt").write_text(FOOTER)
    document = api.load_document(tmp_path / "u.txt")
    finding = api.verify(type(document)(document.path, text, ""), KNOWN)
    assert finding.verdict == "cannot tell"
    assert cause in finding.reason
    assert "u.txt" in finding.reason
    with pytest.warns(UserWarning, match=r"X\[0\]\[1\]"):
        chances = api.Verifier.pretrained("knn").predict_proba([(KNOWN, text), (FOURTH, THIRD)])
    assert chances[0, 1] == 0.5


def test_a_list_among_the_known_texts_is_skipped_and_named():
    finding = api.verify(UNKNOWN, [KNOWN, "\n".join(f"{count} wool socks" for count in range(40))])
    assert finding.likelihood_ratio == api.verify(UNKNOWN, KNOWN).likelihood_ratio
    assert "known[1]: a list or table" in str(finding)


@pytest.mark.parametrize("method", ["auto", "bagging"])
def test_a_shared_passage_names_no_candidate(method):
    def chances(footer):
        fitted = api.Attributor(method).fit([f"{FOURTH}{footer}", KNOWN], ["Harriet", "Jo"])
        return fitted.predict_proba([f"{UNKNOWN}{footer}"]).tolist()

    assert chances(f"\n\n{FOOTER}") == chances("")


def test_a_corpus_is_cleaned_with_one_summary(whowrote, tmp_path):
    def run(name, footer):
        (folder := tmp_path / name).mkdir()
        pairs = [[KNOWN + footer, UNKNOWN + footer], [FOURTH, THIRD], [KNOWN, " ".join(THIRD)]]
        lines = (json.dumps({"id": f"p{at}", "pair": pair}) for at, pair in enumerate(pairs))
        (folder / "pairs.jsonl").write_text("\n".join(lines))
        return whowrote("run", "-i", folder, "-o", folder, "--jobs", 1).stderr, (folder / "answers.jsonl").read_text()

    messages, answers = run("spoilt", f"\n\n{FOOTER}")
    assert answers == run("clean", "")[1]
    assert '"p2", "value": 0.5}' in answers
    assert "p2: the unknown text: its words are split" in messages
    assert messages.count("set aside") == 1


def test_an_unfit_text_goes_to_no_candidate():
    fitted = api.Attributor(outsider="nobody").fit([FOURTH, KNOWN], ["Harriet", "Jo"])
    with pytest.warns(UserWarning, match="no candidate is favoured") as caught:
        assert fitted.predict([texts("GR001")[0], "ok", KNOWN]).tolist() == ["nobody"] * 3
    assert sum("no candidate is favoured" in str(own.message) for own in caught) == 3


PIECES = ["\n", "\n\n", "\n\f\n", " ", "> ", "-- ", "From: a", "To: b", "```", "x = f(1);", "[10:32] Ann: ", "Regards,"]
PIECES += [
    "Ann Lee",
    "On 1/2/24 Bo wrote:",
    "--- Original Message ---",
    "a@b.org",
    "ΆΣ",
    "😀",
    "-",
    FOOTER,
    FOOTER.upper(),
]
SCRAPS = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)


@given(SCRAPS, SCRAPS)
def test_no_word_goes_unaccounted_for(first, second):
    def letters(*parts):
        return sorted(bare_words(" ".join(parts)).replace(" ", ""))

    sides = [[normalise(first)], [normalise(second)]]
    for [text], [prose] in zip(sides, admit(sides), strict=True):
        if not prose.fault:
            assert letters(prose.text, *(piece.text for piece in prose.set_aside)) == letters(text)


@pytest.mark.parametrize(
    "unit", ["a", " ", "> \n", "a:\n", "To: a\n", "x=(", "1:11 ", "A ", "to be ", "error virus sender "]
)
def test_odd_input_takes_linear_time(unit):
    text, start = f"[10:32] x{unit * (100_000 // len(unit))}x", time.process_time()
    admit([[text], [f"{text} y"]])
    assert time.process_time() - start < 5
