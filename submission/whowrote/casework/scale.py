"""A likelihood ratio in words, on the scale of ENFSI's Guideline for Evaluative Reporting in Forensic Science."""

from whowrote.casework.translation import figure, tr

SAME, DIFFERENT, INCONCLUSIVE, CANNOT_TELL = "same author", "different authors", "inconclusive", "cannot tell"

# The least ratio for each strength. ENFSI's weak support starts above 1; the band of none below 2 is our own.
# The scale goes on, far beyond what the verifier can vouch for.
STRENGTHS = {2: "weak", 10: "moderate", 100: "moderately strong", 1000: "strong"}


def strength(ratio: float) -> str | None:
    """Of the support for whichever side the ratio favours."""
    return next((word for least, word in reversed(STRENGTHS.items()) if max(ratio, 1 / ratio) >= least), None)


def direction(ratio: float) -> str:
    if strength(ratio) is None:
        return INCONCLUSIVE
    return SAME if ratio > 1 else DIFFERENT


def wording(ratio: float) -> str:
    if direction(ratio) == INCONCLUSIVE:
        return "no support for either the same author or different authors"
    return f"{strength(ratio)} support for {'the same author' if ratio > 1 else DIFFERENT}"


def rounded(ratio: float) -> str:
    """Cut rather than rounded, so that 9.97 does not show as the next strength's 10. 0.05 is 1/20."""
    size = max(ratio, 1 / ratio)
    digits = f"{int(size * 10) / 10:.1f}" if size < 10 else f"{int(size):,}"
    return figure(digits if ratio >= 1 or digits == "1.0" else f"1/{digits}")


def meaning(ratio: float) -> str:
    times = rounded(max(ratio, 1 / ratio))
    if ratio >= 1:
        return tr("The evidence is {times} times as probable with one author as with two.", times=times)
    return tr("The evidence is {times} times as probable with two authors as with one.", times=times)
