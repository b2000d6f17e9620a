"""Who is at a table: its links, its seats, and whose piece is whose. An undo leaves these be."""

import secrets
from enum import StrEnum, auto
from typing import NamedTuple

from msgspec.structs import replace

from wideturn.rules.model.board import Board
from wideturn.rules.model.cached import cached
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Record, Refusal
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.vehicle import Vehicle
from wideturn.table.codes import new_code

MAX_SEATS = 20


def new_key() -> str:
    return secrets.token_urlsafe(16)


class Role(StrEnum):
    GM = auto()
    PLAYER = auto()
    GUEST = auto()
    """Has the player link, and no seat yet."""
    SCREEN = auto()


class Removed(Refusal):
    """The key of a seat that the GM may yet give back."""


class Waiting(Removed):
    """The key of a claim that the GM has yet to answer."""


class Seat(Record, frozen=True):
    id: str
    key: str
    name: str
    pieces: tuple[str, ...] = ()
    real_dice: bool = False
    proposal: Creature | None = None
    """Her own character, until the GM accepts or declines it."""
    portraits: int = 0
    """How many she has sent."""


class Claim(Record, frozen=True):
    """Someone with the player link says that a seat is hers."""

    number: int
    """Her screen shows it, so that the GM can tell two claims to one seat apart."""
    seat: str
    key: str
    """Opens nothing until the GM makes it the seat's."""


class Viewer(NamedTuple):
    role: Role
    seat: Seat | None = None

    @property
    def is_gm(self) -> bool:
        return self.role is Role.GM

    @property
    def name(self) -> str:
        return self.seat.name if self.seat else "The GM"


class Roster(Record, frozen=True, kw_only=True, dict=True):
    name: str
    gm_key: str
    player_key: str
    screen_key: str
    code: str
    seats: tuple[Seat, ...] = ()
    removed: tuple[Seat, ...] = ()
    """Out until the GM lets them back in."""
    claims: tuple[Claim, ...] = ()
    gm_real_dice: bool = False
    self_play: bool = False
    """Pieces with a tactic take their turns unasked."""
    everyone: bool = False
    """So do all others that no player has, as their hints say."""
    playing_out: bool = False
    """No person has a racer left, so the tactics finish the race at once."""
    stalled: str = ""
    """Why the tactics have paused by themselves, for the GM."""
    vacated: tuple[str, ...] = ()
    """Pieces that a player has left. They wait until the GM hands them to a tactic."""
    alone: bool = False
    """The GM is here to play, and is not shown what is hidden."""
    auto_named: bool = False
    """The name came from a scene's pieces or title, so the next scene gives a new one."""
    name_is_stale: bool = False
    """It goes by the last scene's, until Start names this one."""

    @classmethod
    def new(cls, name: str) -> "Roster":
        return cls(
            name=name, gm_key=new_key(), player_key=new_key(), screen_key=new_key(), code=new_code()
        )

    def renamed(self, name: str) -> "Roster":
        """By the GM, so that it stays."""
        return replace(self, name=name, auto_named=False, name_is_stale=False)

    @cached
    def viewers(self) -> dict[str, Viewer]:
        """By the key that lets each in."""
        return {
            self.gm_key: Viewer(Role.GM),
            self.player_key: Viewer(Role.GUEST),
            self.screen_key: Viewer(Role.SCREEN),
            **{seat.key: Viewer(Role.PLAYER, seat) for seat in self.seats},
        }

    def admit(self, key: str) -> Viewer:
        given = key.encode(errors="replace")
        for known, viewer in self.viewers.items():
            if secrets.compare_digest(known.encode(), given):
                return viewer
        if any(secrets.compare_digest(seat.key.encode(), given) for seat in self.removed):
            reason = "The GM has removed you from the table, and can let you back in."
            raise Removed("link", reason)
        for claim in self.claims:
            if secrets.compare_digest(claim.key.encode(), given):
                asked = f"The GM has been asked to let you in as {self.seat(claim.seat).name}."
                raise Waiting("link", f"{asked} Your number is {claim.number}.")
        raise Refusal("link", "This link does not open the table. Ask the GM for a new one.")

    def seat(self, id: str) -> Seat:
        for seat in self.seats:
            if seat.id == id:
                return seat
        raise Refusal("seat", "That seat is no longer at the table.")

    def holder(self, id: str | None) -> Seat | None:
        """The seat that this very piece was given to, even while it is hidden."""
        return self._holders.get(id)

    @cached
    def pieces(self) -> frozenset[str]:
        """The ids of those that were given to any seat."""
        return frozenset(id for seat in self.seats for id in seat.pieces)

    @cached
    def _holders(self) -> dict[str | None, Seat]:
        return {id: seat for seat in reversed(self.seats) for id in seat.pieces}

    def owner(self, board: Board, thing: Thing) -> Seat | None:
        """Whose it is to play, hidden or not."""
        if _is_a_stowaway(board, thing):
            return self.holder(thing.id)
        return next(filter(None, map(self._holders.get, played_as_one(board, thing))), None)

    def is_vacated(self, board: Board, piece: Thing) -> bool:
        return bool(self.vacated) and any(id in self.vacated for id in played_as_one(board, piece))

    def controls(self, viewer: Viewer, board: Board, id: str) -> bool:
        if viewer.is_gm:
            return True
        thing = board.things.get(id)
        return bool(viewer.seat and thing and self.owner(board, thing) == viewer.seat)


def played_as_one(board: Board, thing: Thing) -> tuple[str | None, ...]:
    """A vehicle goes with its driver and a mount with its rider, whose seat comes first."""
    if isinstance(thing, Vehicle):
        return thing.driver, thing.id
    if not isinstance(thing, Creature):
        return (thing.id,)
    if rider := board.rider_of(thing):
        return rider.id, thing.id
    driven = board.driven_by(thing)
    return thing.id, thing.mount or (driven.id if driven else None)


def _is_a_stowaway(board: Board, thing: Thing) -> bool:
    """The GM's hidden creature is no player's for being at her reins or on her horse."""
    return isinstance(thing, Creature) and thing.hidden and thing.npc and not board.rider_of(thing)


def hidden_for(board: Board, seat: Seat) -> frozenset[str]:
    """The hidden things that she alone sees: her own pieces, and what they ride or drive."""
    own = (board.things[id] for id in seat.pieces if id in board.things)
    ids = (id for one in own for id in (*played_as_one(board, one), getattr(one, "aboard", None)))
    hidden = (board.things[id] for id in ids if id and board.things[id].hidden)
    return frozenset(t.id for t in hidden if t.id in seat.pieces or not _is_a_stowaway(board, t))


def unveiled(board: Board, ids: frozenset[str]) -> Board:
    if not ids:
        return board
    board = board.copy()
    for id in ids & board.things.keys():
        board.put(replace(board.things[id], hidden=False))
    return board
