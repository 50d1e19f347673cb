"""Mail, chats and tables: files that can hold several writers."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.saving import mail, mbox, zipped
from whowrote import InputError, load_document

ANA, BO = "Ana Ruiz <ana@example.org>", "Bo <bo@example.org>"
STAMPS = {
    "android en": "12/31/23, 9:41\u202fPM - ",
    "android es": "31/12/23, 9:41\u00a0p.\u00a0m. - ",
    "android es 24h": "31/12/2023 21:41 - ",
    "android el": "31/12/23, 9:41 μ.μ. - ",
    "ios en": "[31/12/2023, 21:41:05] ",
    "ios el": "\u200e[31/12/23, 9:41:05\u202fμμ] ",
    "web": "[21:41, 31.12.2023] ",
}


def chat(lines, stamp=STAMPS["android en"]):
    return "".join(f"{stamp}{line}\r\n" for line in lines)


def words(path, **options):
    return " ".join(load_document(path, **options).text.split())


@pytest.mark.parametrize("stamp", STAMPS.values(), ids=STAMPS)
@pytest.mark.parametrize("name", ["chat.txt", "chat.zip"])
def test_a_chat_gives_one_senders_own_words(stamp, name, tmp_path):
    lines = [
        "Messages and calls are end-to-end encrypted. Tap to learn more.",
        'Bo changed the subject to "Trip: May"',
        "Ána Ruiz: One: two\nthree",
        "Bo: Not hers",
        *(
            f"Ána Ruiz: {notice}"
            for notice in ("<Multimedia omitido>", "\u200eimage omitted", "This message was deleted")
        ),
        "Ána Ruiz: IMG-1.jpg (file attached)\nfour <This message was edited>",
    ]
    (tmp_path / "chat.txt").write_text(chat(lines, stamp), encoding="utf-8")
    zipped(tmp_path / "chat.zip", {"_chat.txt": chat(lines, stamp), "sent.txt": "A file", "IMG-1.jpg": ""})
    document = load_document(tmp_path / name, sender="ana")
    assert (document.text, document.sender) == ("One: two\nthree\nfour", "Ána Ruiz")
    assert {piece.reason: piece.text for piece in document.set_aside}["other senders' messages"] == "Not hers"
    with pytest.raises(InputError, match=r'--sender: "Ána Ruiz" \(2 messages\), "Bo" \(1 message\)$'):
        load_document(tmp_path / name)


def test_a_diary_is_not_a_chat(tmp_path):
    (tmp_path / "a.txt").write_text(chat(["Rain again.", "Note: buy salt.", "Walked to town."]), encoding="utf-8")
    assert "Walked to town." in words(tmp_path / "a.txt")


def test_a_mail_gives_its_body_and_sets_the_rest_aside(tmp_path):
    message = mail(ANA, "Sí, mañana.\n> Quoted\n-- \nAna", charset="cp850", cte="quoted-printable")
    message.add_alternative("<p>Sí, mañana.", subtype="html")
    message.add_attachment("Attached", filename="notes.txt")
    message.add_attachment(mail(BO, "Forwarded"))
    (tmp_path / "a.eml").write_bytes(bytes(message))
    document = load_document(tmp_path / "a.eml")
    assert (document.text, document.sender) == ("Sí, mañana.\n> Quoted\n-- \nAna", ANA)
    assert {piece.reason: piece.text for piece in document.set_aside} == {
        "mail headers": f"From: {ANA}\nTo: someone@example.org\nSubject: Καλημέρα",
        "an attachment": "notes.txt",
        "an attached or forwarded message": "Forwarded",
    }


def test_a_mailbox_gives_each_of_one_writers_messages_once(tmp_path):
    twice, away = mail(ANA, "One\nFrom here on"), mail(ANA, "I am away")
    twice["Message-ID"], away["Auto-Submitted"] = "<1@example.org>", "auto-replied"
    page = mail("ANA@example.org", "<p>Two<blockquote type=cite>Not hers</blockquote>", subtype="html")
    path = mbox(tmp_path / "Inbox", [twice, mail(BO, "Not hers"), twice, away, page])
    whole = path.read_bytes()
    for saved in (whole, whole.replace(b"\n", b"\r\n"), whole.decode().encode("utf-16")):
        path.write_bytes(saved)
        assert load_document(path, sender="Ana Ruiz").text == "One\nFrom here on\n\f\nTwo"


@pytest.mark.parametrize(
    "senders",
    [
        ("Ana via Club <club@example.org>", "Bo via Club <club@example.org>"),
        ("Ana <office@example.org>", "Bo <office@example.org>"),
        ("=?utf-8?q?=C3=81na?= <a@example.org>", '"Lind, Bo" <b@example.org>'),
    ],
)
def test_writers_are_told_apart_whatever_their_addresses(senders, tmp_path):
    path = mbox(tmp_path / "a.mbox", map(mail, senders, ("Hers", "His")))
    assert (words(path, sender="Ana"), words(path, sender="Bo")) == ("Hers", "His")
    with pytest.raises(InputError, match="several writers"):
        load_document(path)


def test_namesakes_are_joined_only_when_both_are_asked_for(tmp_path):
    path = mbox(tmp_path / "a.mbox", [mail(ANA, "One"), mail("Ana Ruiz <work@example.org>", "Two")])
    with pytest.raises(InputError, match="could be any of"):
        load_document(path, sender="Ana Ruiz")
    assert words(path, sender=["ana@example.org", "work@example.org"]) == "One Two"


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ('From,Message\nAna,"One, two"\nBo,No\nAna,three', {}),
        ("Messages\n\nFecha;Remitente;Mensaje;\n1/2/24;Ana;One, two;\n;;;\n1/2/24;Bo;No;\n1/2/24; ana ;three;", {}),
        ('sep=|\nΑΠΟΣΤΟΛΕΑΣ|Μήνυμα\nAna|"One,\ntwo"\nBo|No\nΑΠΟΣΤΟΛΕΑΣ|Μήνυμα\nAna|three', {}),
        ("who\tsaid\nAna\tOne, two\nBo\tNo\nAna\tthree", {"text_column": "Said", "sender_column": "who"}),
        ("Texto\nOne, two\nthree", {}),
        ("Ana;One, two\nBo;No\nAna;three", {"text_column": "2", "sender_column": "1"}),
        ('id,date,text\n1,2024-02-01,"One, two"\n2,2024-02-02,three', {}),
        ('mood,text\nglad,"One, two"\nsad,three', {"sender_column": "none"}),
    ],
)
def test_a_table_is_read_as_spreadsheets_save_it(content, options, tmp_path):
    (tmp_path / "a.csv").write_text(content, encoding="utf-16", newline="\r\n")
    assert words(tmp_path / "a.csv", sender="Ana", **options) == "One, two three"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("who,text\nAna,One\nBo,Two", r'holds the senders.*--sender-column.*1 "who", 2 "text"'),
        ("name,type,text\nBo,sent,One\nBo,received,Two", "holds the senders"),
        ("from,text,body\nAna,One,Two", "holds the messages.*--text-column"),
        ("from,text\nAna,One\nAna,Two, three", "a.csv:3: more cells"),
        ('from,text\nAna,"One\nBo,Two', "a.csv:2: a quote is not closed"),
    ],
)
def test_an_ambiguous_table_is_refused(content, cause, tmp_path):
    (tmp_path / "a.csv").write_text(content)
    with pytest.raises(InputError, match=cause):
        load_document(tmp_path / "a.csv")


@pytest.mark.parametrize("delimiter", ",;\t")
def test_any_rows_come_back_under_their_sender(delimiter, tmp_path):
    @given(st.lists(st.tuples(st.sampled_from(["Ana", "Bo"]), st.text('ab ,;|\t"\n')), max_size=6))
    def check(rows):
        table = io.StringIO()
        csv.writer(table, delimiter=delimiter).writerows([("sender", "text"), ("Ana", "first"), *rows])
        (tmp_path / "a.csv").write_text(table.getvalue())
        expected = " ".join(["first", *(text for sender, text in rows if sender == "Ana")])
        assert words(tmp_path / "a.csv", sender="Ana").split() == expected.split()

    check()


@pytest.fixture
def texts(letters):
    names = {"disputed": "disputed.txt", "Ana": "candidates/harriet/june.txt", "Bo": "candidates/jo/july.txt"}
    return {key: (letters / name).read_text(encoding="utf-8") for key, name in names.items()}


@pytest.fixture
def group(texts, tmp_path):
    """A chat among the two candidates and an unknown number, beside each one's text alone."""
    for name, text in texts.items():
        (tmp_path / f"{name}.txt").write_text(text, encoding="utf-8")
    lines = [f"{name.replace('disputed', '+34 600 11 22 33')}: {text}" for name, text in texts.items()]
    (tmp_path / "chat.txt").write_text(chat(lines), encoding="utf-8")
    return tmp_path / "chat.txt"


def test_two_senders_of_one_chat_can_be_compared(group, finding, refusal, tmp_path):
    alone = finding("verify", tmp_path / "disputed.txt", "-k", tmp_path / "Ana.txt")
    together = finding("verify", group, "-k", group, "--sender", "Ana", "--disputed-sender", "+34600112233")
    assert together["likelihood_ratio"] == alone["likelihood_ratio"] > 0
    assert "different writers" in refusal("verify", group, "-k", group, "--sender", "Ana", "--sender", "Bo")
    assert 'no message from "Cy"' in refusal("verify", group, "-k", group, "--sender", "Cy")


def test_a_known_folder_never_mixes_writers(group, texts, finding, refusal, tmp_path):
    alone = finding("verify", tmp_path / "disputed.txt", "-k", tmp_path / "Ana.txt")
    (known := tmp_path / "known").mkdir()
    (known / "budget.csv").write_text("item,cost\nsalt,2")
    (known / "1.eml").write_bytes(bytes(mail(ANA, texts["Ana"])))
    (known / "2.eml").write_bytes(bytes(mail(BO, texts["Bo"])))
    (tmp_path / "anonymous.eml").write_bytes(bytes(mail("x@example.org", texts["disputed"])))
    chosen = finding("verify", tmp_path / "anonymous.eml", "-k", known, "--sender", "Ana")
    assert chosen["likelihood_ratio"] == alone["likelihood_ratio"]
    assert "2.eml: holds only other senders' messages" in finding.messages
    assert "budget.csv: a table with no column of messages" in finding.messages
    (known / "budget.csv").unlink()
    assert "several writers" in refusal("verify", tmp_path / "anonymous.eml", "-k", known)


def test_a_candidates_folder_name_picks_their_messages(group, finding, tmp_path):
    for name in ("Ana", "Bo"):
        for folder, source in (("chats", group), ("letters", tmp_path / f"{name}.txt")):
            (tmp_path / folder / name).mkdir(parents=True)
            (tmp_path / folder / name / "a.txt").write_bytes(source.read_bytes())
    chats, letters = (
        finding("attribute", tmp_path / "disputed.txt", "--candidates", tmp_path / folder)["texts"][0]["probabilities"]
        for folder in ("chats", "letters")
    )
    assert chats == letters != {}
