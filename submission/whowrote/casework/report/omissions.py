"""The part of the reports that shows what did not count as evidence."""

from collections.abc import Sequence

from pan_evaluator.pages.markup import Html, table, tag
from whowrote.casework.exhibits import Omission
from whowrote.casework.report.parts import note
from whowrote.casework.translation import figure, retold, tr


def omissions_section(omissions: Sequence[Omission], heading: str) -> list[Html]:
    if not omissions:
        return []
    rows = ([own.file, retold(own.reason), figure(f"{own.words:,}"), tag("small", own.opening)] for own in omissions)
    return [
        tag(heading, tr("Set aside")),
        note(tr("Only the writers' own prose was weighed. This was not.")),
        table([tr("File"), tr("What"), tr("Words"), tr("It begins")], rows, class_="text omissions"),
    ]
