"""A whole table at one revision."""

import dataclasses
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from wideturn.rules.engine.questions import Question
from wideturn.rules.model.board import Board
from wideturn.rules.model.cached import cached
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.obstacle import Wall
from wideturn.rules.model.scene import Setting, Thing
from wideturn.rules.model.turn_state import TurnState
from wideturn.rules.turn.game import Decision, Game, Outcome, Pending, resume
from wideturn.rules.turn.rounds import current_turn
from wideturn.secrecy.known import Known, is_secret, known_to_gm, known_to_players
from wideturn.table.history import Bookmarks, Entry, Redactions
from wideturn.table.seats import Roster, Seat, hidden_for, unveiled

T = TypeVar("T")


class Snapshot(Struct, frozen=True, kw_only=True):
    revision: int
    marks: Bookmarks
    roster: Roster
    ledger: Redactions
    setting: Setting
    things: tuple[Thing, ...]
    clock: TurnState
    pending: Pending | None


@dataclass(frozen=True)
class State:
    revision: int
    game: Game
    roster: Roster
    marks: Bookmarks = field(default_factory=Bookmarks)
    ledger: Redactions = field(default_factory=Redactions)
    played: Outcome | None = field(default=None, compare=False)
    """Spares running the pending deed again."""
    earlier: Known | None = field(default=None, compare=False)
    """What the players knew a revision ago, to make the same anew with less work."""
    unseen: frozenset[str] = frozenset()
    """In a state for one seat: the hidden things that are shown to her alone."""
    _made: dict[object, Any] = field(default_factory=dict, compare=False)

    @cached
    def live(self) -> Outcome | None:
        """The pending deed, run up to its question. None too if it no longer fits the rules."""
        if not self.game.pending:
            return None
        try:
            played = self.played or resume(self.game)
        except Refusal:
            return None
        return played if played.question and played.game.clock == self.game.clock else None

    @cached
    def board(self) -> Board:
        """Part-way through any pending deed."""
        return self.live.board if self.live else self.game.board

    @cached
    def question(self) -> Question[Any] | None:
        return self.live.question if self.live else None

    @property
    def decision(self) -> Decision | None:
        """The check that the GM can overrule."""
        return self.live.decision if self.live else self.marks.decision

    def known(self, gm: bool) -> Known:
        return self._known_to_gm if gm else self._public

    @cached
    def _public(self) -> Known:
        seated = self.roster.pieces
        played = self._players_pieces() if seated else seated
        known = known_to_players(self.board, self.game.clock, played, self.earlier, seated)
        return dataclasses.replace(known, unseen=self.unseen) if self.unseen else known

    @cached
    def _known_to_gm(self) -> Known:
        """One who plays alone sees what is hidden only while the table needs her to play it."""
        board, clock, roster = self.board, self.game.clock, self.roster
        if roster.alone and not roster.seats and any(one.hidden for one in board.things.values()):
            known, turn = known_to_players(board, clock, None), current_turn(board, clock)
            by_itself = roster.self_play and turn and all(one.tactic for one in turn.members)
            secret = self.question and is_secret(board, self.question)
            if (known.turn or by_itself) and not secret:
                return known
        return known_to_gm(board, clock)

    @cached
    def seats_apart(self) -> list[str]:
        """The ids of those that see more than the other players do."""
        return [one.id for one in self.roster.seats if one.pieces and hidden_for(self.board, one)]

    def for_seat(self, seat: Seat | None) -> "State":
        """With her own pieces in the open, to make her views from. It is never stored."""
        seat = seat and next((one for one in self.roster.seats if one.id == seat.id), None)
        if not (seat and (ids := hidden_for(self.board, seat))):
            return self

        def with_them() -> State:
            game = self.game._replace(board=unveiled(self.game.board, ids))
            live = self.live and self.live._replace(board=unveiled(self.board, ids))
            return State(self.revision, game, self.roster, self.marks, self.ledger, live, None, ids)

        return self.once(ids, with_them)

    def _players_pieces(self) -> frozenset[str]:
        """A vehicle and its driver go together, as do a mount and its rider."""
        board, roster = self.board, self.roster
        seated = [board.things[id] for id in roster.pieces if id in board.things]
        seated += filter(None, [board.rider_of(one) for one in seated if isinstance(one, Creature)])
        roles = ("id", "aboard", "driver", "mount")
        ids = {getattr(one, role, None) for one in seated for role in roles}
        pieces = (board.things[id] for id in ids if id)
        return frozenset(p.id for p in pieces if roster.owner(board, p) and not board.hides(p))

    def once(self, name: object, work: Callable[[], T]) -> T:
        """Keeps something that is made from this state alone."""
        if name not in self._made:
            self._made[name] = work()
        result: T = self._made[name]
        return result

    def after(
        self, entry: Entry, game: Game | None = None, played: Outcome | None = None
    ) -> "State":
        """Whoever has made the entry can hand in the game that it leads to."""
        revision, ledger = self.revision + 1, self.ledger
        withheld = {
            id: revision for id, now in entry.forward.things.items() if self._withholds(id, now)
        }
        if withheld or entry.strikes:
            ledger = Redactions(ledger.undone ^ set(entry.strikes), ledger.withheld | withheld)
        game, roster = game or entry.forward.of(self.game), entry.roster or self.roster
        known = vars(self).get("_public")  # If anyone has asked for it.
        return State(revision, game, roster, entry.marks, ledger, played, known)

    def _withholds(self, id: str, now: Thing | None) -> bool:
        """An old name may be a secret. So may a thing that players were not there to see go."""
        board = self.game.board
        if (was := board.things.get(id)) is None:
            return False
        if now is not None:
            regrouped = getattr(was, "group", "") not in ("", getattr(now, "group", ""))
            return now.title != was.title or (regrouped and not self.roster.seats)
        return board.hides(was) or not (self.roster.seats or isinstance(was, Wall))

    def encode(self) -> bytes:
        board, clock, pending = self.game
        snapshot = Snapshot(
            revision=self.revision,
            marks=self.marks,
            roster=self.roster,
            ledger=self.ledger,
            setting=board.setting,
            things=tuple(board.things.values()),
            clock=clock,
            pending=pending,
        )
        return msgspec.json.encode(snapshot)

    @classmethod
    def decode(cls, data: bytes) -> "State":
        saved = msgspec.json.decode(data, type=Snapshot)
        board = Board(saved.setting, {thing.id: thing for thing in saved.things})
        game = Game(board, saved.clock, saved.pending)
        return cls(saved.revision, game, saved.roster, saved.marks, saved.ledger)
