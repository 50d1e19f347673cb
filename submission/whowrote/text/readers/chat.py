"""WhatsApp's exports, from Android or iOS and in any locale's form of date and time. It works on strings."""

import re

from whowrote.text.readers.contents import Contents, Message, Sender
from whowrote.text.set_aside import SetAside

_OPENING_CHARACTERS = 400  # room for a title that someone typed above the export
_MARK = "\u200e"  # iOS puts one before whatever the app wrote itself
_DATE = r"\d{1,4}[./-] ?\d{1,2}[./-] ?\d{1,4}\.?"
_TIME = r"\d{1,2}[:.]\d\d(?:[:.]\d\d)?(?:[^\S\n]?[apπμ]\.?[^\S\n]?[mμ]\.?)?"
_WHEN = rf"(?:{_DATE},?[^\S\n]{_TIME}|{_TIME},[^\S\n]{_DATE})"
_STAMP = re.compile(rf"^[\ufeff\u200e\u200f]*(?:\[{_WHEN}\]|{_WHEN}[^\S\n][-–])[^\S\n]", re.IGNORECASE | re.MULTILINE)
# A notice can hold a colon too, inside the quotes of: Ana changed the subject to "Trip: May".
_NAME = re.compile(r'((?:[^:\n"“«]|["“«][^:\n"”»]*["”»]){1,80}):(?:[^\S\n]|$)', re.MULTILINE)
_NAME_PADDING = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069]|^\\W*~\\s")
_WRITTEN_BY_THE_APP = re.compile(
    rf"""\A(?:
        {_MARK}(?s:.*) | <[^<>\n]{{1,120}}> | null | (?:POLL|ENCUESTA|ΔΗΜΟΣΚΟΠΗΣΗ):\n(?s:.*)
      | (?:.{{1,200}}\ •\ .{{1,30}}|\w+(?:\ \w+)?)\ {_MARK}?(?:omitted|omitid[oa]|παραλείφθηκε) | παραλείφθηκε\ \w+
      | (?:this\ message\ was\ deleted|you\ deleted\ this\ message|se\ eliminó\ este\ mensaje|eliminaste\ este\ mensaje
          |este\ mensaje\ fue\ eliminado|αυτό\ το\ μήνυμα\ (?:διαγράφηκε|έχει\ διαγραφεί)
          |διαγράψατε\ αυτό\ το\ μήνυμα)\.?
      | missed\ (?:voice|video)\ call | (?:video)?llamada\ (?:de\ voz\ )?perdida | αναπάντητη\ (?:φωνητική\ )?\w*κλήση
      | (?:location|ubicación|τοποθεσία):\ https?://\S+
      | (?:messages\ and\ calls\ are|los\ mensajes\ y\ las\ llamadas\ están|τα\ μηνύματα\ και\ οι\ κλήσεις)
          .{{0,20}}(?:encrypted|cifrad|κρυπτογραφ).*
    )\Z
    | \A.{{1,200}}\.\w{{2,4}}\ \((?:file\ attached|archivo\ adjunto|[^()\n]*(?:συν[αη]|αρχείο)[^()\n]*)\)$
    | {_MARK}\w+(?:\ \w+)?\ (?:omitted|omitid[oa]|παραλείφθηκε)$
    | {_MARK}<[^<>\n]{{1,200}}> | <(?:attached|adjunto|\w*συν[αη]\w+):[^<>\n]{{1,200}}>
    | <(?:this\ message\ was\ edited|se\ editó\ este\ mensaje|αυτό\ το\ μήνυμα[^<>\n]{{1,40}})\.?>""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)


def parse_chat(text: str) -> Contents | None:
    """The messages of a chat export, or None if the text is not one. The text need not be normalised."""
    if not _STAMP.search(text, 0, _OPENING_CHARACTERS):
        return None
    stamps = list(_STAMP.finditer(text))
    messages, labels, notices = [], [], [text[: stamps[0].start()]]
    for stamp, end in zip(stamps, [*(later.start() for later in stamps[1:]), len(text)], strict=True):
        if not (name := _NAME.match(text, stamp.end(), end)):
            notices.append(text[stamp.start() : end])
            continue
        labels.append(text[stamp.start() : name.end()])
        body = text[name.end() : end].strip()
        notices += _WRITTEN_BY_THE_APP.findall(body)
        if body := _WRITTEN_BY_THE_APP.sub("", body).strip():
            messages.append(Message(body, Sender(" ".join(_NAME_PADDING.sub("", name[1]).split()))))
    # A diary's entries open with a date and time too, but seldom go on with a name and a colon.
    if len(labels) < max(2, len(stamps) / 4):
        return None
    set_aside = [SetAside("a chat's timestamps and names", label) for label in labels]
    set_aside += [SetAside("a chat's notices", notice) for notice in notices if notice.strip()]
    return Contents(messages, set_aside, joint="\n")
