"""Everything that someone can ask a table to do. docs/protocol.md describes each."""

from typing import Annotated

from msgspec import Meta

from wideturn.rules.model.fields import Record
from wideturn.table.commands.messages.board import *
from wideturn.table.commands.messages.cards import *
from wideturn.table.commands.messages.playing import *
from wideturn.table.commands.messages.seats import *


class Message(Record, frozen=True):
    id: Annotated[str, Meta(pattern=r"^[!-~]{8,64}$")]
    """Made up by the sender, and sent again unchanged with every retry."""
    revision: Annotated[int, Meta(ge=0, lt=2**31)]
    """The last one that the sender has seen."""
    command: (
        Playing
        | CorrectDie
        | GiveInitiative
        | Tending
        | Talking
        | Refereeing
        | Directing
        | Editing
        | Landscaping
        | Mapping
        | TakeLesson
        | Undoing
        | Seating
        | Proposing
    )
