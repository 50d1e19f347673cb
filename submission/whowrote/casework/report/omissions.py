"""The part of both reports that shows what did not count as evidence."""

from collections.abc import Sequence

from pan_evaluator.pages.markup import Html, table, tag
from whowrote.casework.exhibits import Omission
from whowrote.casework.report.parts import note


def omissions_section(omissions: Sequence[Omission], heading: str) -> list[Html]:
    if not omissions:
        return []
    rows = ([own.file, own.reason, f"{own.words:,}", tag("small", own.opening)] for own in omissions)
    return [
        tag(heading, "Set aside"),
        note("Only the writers' own prose was weighed. This was not."),
        table(["File", "What", "Words", "It begins"], rows, class_="text omissions"),
    ]
