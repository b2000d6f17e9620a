"""Seats, links, and who plays which piece."""

from typing import Annotated, Any

from msgspec import Meta

from wideturn.rules.model.fields import (
    Id,
)
from wideturn.table.commands.messages.command import Command

Title = Annotated[str, Meta(min_length=1, max_length=80)]


class Sit(Command, frozen=True):
    name: Annotated[str, Meta(max_length=30)]
    piece: Id | None = None


class ClaimSeat(Command, frozen=True):
    seat: Id


class WithdrawClaim(Command, frozen=True):
    key: Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{1,64}$")]
    """Only she who made the claim has it."""


class AnswerClaim(Command, frozen=True):
    number: int
    grant: bool


class RenewSeat(Command, frozen=True):
    seat: Id


class Take(Command, frozen=True):
    piece: Id


class GiveBack(Command, frozen=True):
    piece: Id


class Propose(Command, frozen=True):
    figures: dict[str, Any] | None
    """None takes it back."""


class Decline(Command, frozen=True):
    seat: Id


class ChooseDice(Command, frozen=True):
    real: bool


class SelfPlay(Command, frozen=True):
    on: bool
    everyone: bool = False
    """Also the pieces that have no tactic, or that a player has left."""
    wait: bool = False
    """In preparation, they wait for Start. Otherwise this starts the game."""


class Assign(Command, frozen=True):
    piece: Id
    seat: Id | None


class Unseat(Command, frozen=True):
    seat: Id


class LetIn(Command, frozen=True):
    seat: Id


class RenewLinks(Command, frozen=True):
    gm: bool = False
    key: Annotated[str, Meta(pattern=r"^[\w-]{22,64}$")] | None = None
    """The GM's new key, if she has made one, so that she has it even if the answer is lost."""


class Rename(Command, frozen=True):
    name: Title


Proposing = Propose | Decline
Admitting = Sit | ClaimSeat | WithdrawClaim | AnswerClaim | Unseat | LetIn | RenewSeat | RenewLinks
Seating = Admitting | Take | GiveBack | ChooseDice | Assign | Rename | SelfPlay
