"""Program code, commands and their output: fenced, indented, or pasted as it is."""

import re
from collections.abc import Iterator
from functools import cache

from whowrote.text.cleaning.cuts import Cut, PlacedLines

_REASON = "code"
_LONGEST_LINE = 200  # also bounds what the patterns below can cost
_MOST_OUTPUT_LINES = 30
_FENCE = r" {0,8}(```+|~~~+) ?[\w+#.-]{0,20}\s*$"
_NAME = r"[A-Za-z_$@][\w.$@:>-]*+(?:\[[^\]]*+\])*+"
_CODE_LINE = rf"""(?x)
    (?:[\w<>\[\]*]++\ ){{0,3}}{_NAME}(?:,\ ?{_NAME})*+\ *+(?:[-+*/|:]?=|<-)\ *+[^\s=>]
  | (?:await\ |new\ )?{_NAME}\(.*(?:[(),{{]|\)[;:])$
  | .*(?:\)\ ?\{{|\w\(.*\);|=>\ ?\{{|\w\ \{{)$ | [{{}}\])]++[;,]?$ | \}}\ ?(?:else|catch|finally)
  | (?:def|class|function|func|fn|sub)\ \w++\ ?[(:{{] | (?:if|elif|while|for|with)\ .*(?:[=<>\[_]|\w\().*[:{{]$
  | import\ [\w.]++(?:\ as\ \w+|(?:,\ \w++)*+);?$
  | from\ [\w.]++\ import\ [\w*(]
  | \#\ ?(?:include\ ?[<"]|define\ [A-Z_]|!/)
  | return\b.*[;\])}}]$ | (?:\$|>>>|[\w.-]++@[\w.-]++:\S*[$\#])\ [a-z./]
  | (?:sudo|apt-get|pip3?|npm|chmod|mkdir)\ [a-z-]
  | </?[a-z][\w-]*+(?:\ [\w-]++=.*>|>$|>.*</\w+>$) | "[\w-]++":\ | [a-z-]++:\ [^\ ]++;$
  | SELECT\ .*(?:[_*]|\w[.(]\w|\ FROM\ ) | (?:INSERT\ INTO|CREATE\ TABLE|DELETE\ FROM|(?:GROUP|ORDER)\ BY)\ \w
  | (?:FROM|WHERE|(?:\w+\ )?JOIN|SET)\ [a-z_]
  | Traceback\ \( | File\ ".*",\ line\ \d | at\ [\w.$]++\(.*\)$
"""
# What may stand among code without proving that it is code: comments, lone keywords, continued lines.
_AMONG_CODE = (
    r"(?:#|//|/\*|\*/|--) |(?:else|try|finally|fi|done|do|then|end|esac|pass|break|return)\b\S*( \S+)?$|.*\w[_(\[=]\S"
)
_SENTENCE = r" (?:[^\W\d_]++(?:['’]\w++)?,? ){6}"


@cache
def _code_line() -> re.Pattern[str]:
    return re.compile(_CODE_LINE)


def _may_hold_code(text: str) -> bool:
    return (
        "=" in text
        or "{" in text
        or ("<" in text and ("<-" in text or "</" in text))
        or ("$" in text and "$ " in text)
        or ("(" in text and ("()" in text or ");\n" in text or "):\n " in text))
        or ("L" in text and "SELECT " in text)
    )


def _is_code(line: str) -> bool:
    line = line.strip()
    return len(line) <= _LONGEST_LINE and bool(_code_line().match(line)) and not re.search(_SENTENCE, line)


def _may_stand_among_code(line: str) -> bool:
    if len(line) > _LONGEST_LINE or not line.strip():
        return False
    is_marked = line.startswith(("  ", "\t")) or bool(re.match(_AMONG_CODE, line))
    return line.lstrip().startswith(("# ", "//")) or (is_marked and not re.search(_SENTENCE, line))


def _may_be_output(line: str) -> bool:
    return len(line) <= _LONGEST_LINE and not (re.search(_SENTENCE, line) or line.endswith((".", "?", "!")))


def fenced_code(text: str) -> Iterator[Cut]:
    if not (("`" in text and "```" in text) or ("~" in text and "~~~" in text)):
        return
    lines, opened, mark = PlacedLines(text), 0, ""
    for at, line in enumerate(lines):
        if not (fence := re.match(_FENCE, line)):
            continue
        if not mark:
            opened, mark = at, fence[1]
        elif fence[1].startswith(mark):
            # Stories part their scenes with tildes.
            inside = [line for line in lines[opened + 1 : at] if line.strip()]
            if mark[0] == "`" or lines[opened].strip("~ ") or 3 * sum(map(_is_code, inside)) > len(inside):
                yield lines.cut(opened, at + 1, _REASON)
            mark = ""


def unfenced_code(text: str) -> Iterator[Cut]:
    """Runs of lines of which two are plainly code. One is enough if it is indented or stands alone."""
    if not _may_hold_code(text):
        return
    lines = PlacedLines(text)
    is_code = list(map(_is_code, lines))
    end = 0
    for at in range(len(lines)):
        if at < end or not is_code[at]:
            continue
        first, done, end = at, end, at + 1
        while first > done and _may_stand_among_code(lines[first - 1]):
            first -= 1
        while end < len(lines) and (is_code[end] or _may_stand_among_code(lines[end])):
            end += 1
        # Output and other short lines in a paragraph that is mostly code are no prose either.
        if (rest := lines.next_blank(end, _MOST_OUTPUT_LINES)) and all(map(_may_be_output, lines[end:rest])):
            end = rest if sum(is_code[first:rest]) > 1 else end
        stands_alone = not any(line.strip() for line in (*lines[max(first - 1, 0) : first], *lines[end : end + 1]))
        if sum(is_code[first:end]) > 1 or stands_alone or lines[at].startswith(("    ", "\t")):
            yield lines.cut(first, end, _REASON)
