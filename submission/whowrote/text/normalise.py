"""Takes out of a text what its file, not its writer, put there."""

import re
import unicodedata

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200b-\u200f\u202a-\u202e\u2060\ufeff\ud800-\udfff]")
_TERMINAL_COLOUR = re.compile("\x1b\\[[0-9;]*[mK]")
_REPLACEMENTS = {
    "\r\n": "\n",
    "\r": "\n",
    "\u2028": "\n",
    "\u2029": "\n",
    "\x85": "...",  # Windows' ellipsis, once read as Latin-1
    # NFKC spells a free-standing accent as a space and a combining mark. People type them for punctuation.
    " \u0301": "'",
    " \u0313": "'",
    " \u0307": "·",
}
PLAIN_MARKS = str.maketrans({**dict.fromkeys('‘’‚‛`‹›“”„‟«»"', "'"), **dict.fromkeys("‐‑−‒–—―", "-")})
_TYPED_MARKS = {**dict.fromkeys("‘’‚‛`‹›", "'"), **dict.fromkeys("“”„‟«»", '"'), **dict.fromkeys("‐‑−", "-")}
# Any run of dashes but a hyphen inside a word. A pattern that starts with a set of characters is found fastest.
_DASH = re.compile(r"[-‒–—―](?:[-‒–—―]++|(?<!-)|(?!\w)|(?<!\w-))")
_HYPHEN_AT_LINE_END = re.compile(r"-[ \t]*+\n")
_WRAPPED_AT_HYPHEN = re.compile(r"\b(\w++)-[ \t]*+\n[ \t]*+(?=(\w+))")
_COMPOUND = re.compile(r"\b(\w++)-(?=(\w+))")


def normalise(text: str) -> str:
    """One form for all Unicode forms and line ends. It also unifies Greek's two question marks and ano teleias."""
    text = unicodedata.normalize("NFKC", text)
    for old, new in _REPLACEMENTS.items():
        if old[-1] in text:
            text = text.replace(old, new)
    return _INVISIBLE.sub("", _TERMINAL_COLOUR.sub("", text)).strip()


def excerpt(text: str, limit: int) -> str:
    """A text cut down to about `limit` characters, as eight stretches from all through it."""
    if len(text) <= limit:
        return text
    stretches = (text[start : start + limit // 8] for start in range(0, len(text) - 7, len(text) // 8))
    return "\n".join(stretch.partition(" ")[2].rpartition(" ")[0].strip() or stretch for stretch in stretches)


def cut(text: str, parts: int) -> list[str]:
    """Into stretches of equal length, none of them empty."""
    return [text[len(text) * part // parts : len(text) * (part + 1) // parts] or text for part in range(parts)]


def rejoin_wrapped_words(text: str) -> str:
    """A hyphen at a line's end is the writer's (well-known) or the typesetter's (exam-ple). The text tells which."""
    if not (_HYPHEN_AT_LINE_END.search(text) and (wrapped := _WRAPPED_AT_HYPHEN.findall(text))):
        return text
    lowered = text.lower()
    words, compounds = set(re.findall(r"\w+", lowered)), _COMPOUND.findall(lowered)
    # Wrapping alone puts about one of a writer's hyphens in ten at a line's end.
    typeset, written = len(wrapped) > max(2, len(compounds) / 2), set(compounds)

    def rejoin(match: re.Match[str]) -> str:
        head, tail = match[1].lower(), match[2].lower()
        is_split = head + tail in words or (typeset and match[2].islower())
        return match[1] if is_split and (head, tail) not in written and (head + tail).isalpha() else f"{match[1]}-"

    return _WRAPPED_AT_HYPHEN.sub(rejoin, text)


def with_plain_marks(text: str) -> str:
    """Without the choice of quotes and dashes: a word processor makes that, not the writer."""
    for old, new in _TYPED_MARKS.items():
        text = text.replace(old, new)
    if "-" in text and "\n" in text:
        text = rejoin_wrapped_words(text)
    return _DASH.sub(" -- ", text)


def flatten_typography(text: str) -> str:
    """Also without line breaks."""
    return " ".join(with_plain_marks(text).split())
