"""Every file that was given, and what became of it."""

from collections.abc import Sequence

from pan_evaluator.pages.markup import Html, join, table, tag
from whowrote.casework.exhibits import Omission
from whowrote.casework.provenance import SHIPPED, Provenance
from whowrote.casework.translation import retold, tr


def files_table(provenance: Provenance, omissions: Sequence[Omission]) -> Html:
    use = {own.file: tr("partly set aside") for own in omissions}
    use |= {own.file: tr("set aside whole") for own in omissions if own.is_of_whole_text}
    rows = [
        [
            retold(own.role),
            join([retold(own.file) if own.file.endswith(SHIPPED) else own.file, tag("code", own.sha256)]),
            use.get(own.file, tr("read")),
        ]
        for own in provenance.files
    ]
    rows += [["", own.file, tr("skipped: {reason}", reason=retold(own.reason))] for own in provenance.skipped]
    return table([tr("Role"), tr("File and SHA-256"), tr("Use")], rows, class_="text files")
