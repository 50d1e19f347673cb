"""What `verify` and `attribute` share: the options that say whose messages to read."""

from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from whowrote.text.readers import Selection

Senders = Annotated[
    list[str] | None,
    typer.Option(
        "--sender", metavar="NAME", help="Whose messages to read in mail, a chat or a CSV file. Repeat for other names."
    ),
]
DisputedSenders = Annotated[
    list[str] | None,
    typer.Option("--disputed-sender", metavar="NAME", help="The same for the disputed side, if it differs."),
]
TextColumn = Annotated[
    str | None, typer.Option(metavar="COLUMN", help="The heading or number of a CSV file's column of messages.")
]
SenderColumn = Annotated[
    str | None, typer.Option(metavar="COLUMN", help="The heading or number of its column of senders, or 'none'.")
]


def select(
    senders: list[str] | None, disputed_senders: list[str] | None, text_column: str | None, sender_column: str | None
) -> "Selection":
    from whowrote.text.readers import Selection
    from whowrote.text.readers.contents import Columns

    return Selection(senders or (), disputed_senders or (), Columns(text_column, sender_column))
