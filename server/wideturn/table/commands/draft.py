"""A table while one command is changing it. Nobody sees a draft until it is committed."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.dice import Throw
from wideturn.rules.engine.events import Event, Hurt, Stepped, Stopped
from wideturn.rules.engine.play import Play
from wideturn.rules.engine.run import run
from wideturn.rules.model.board import Board
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.scene import Thing
from wideturn.table.game import Game, differing
from wideturn.table.log.cues import tell
from wideturn.table.log.lines import Account, Cue, Line, Log, Sum
from wideturn.table.seats import Viewer
from wideturn.table.state import State

UNDER_WAY = "A move is under way. Finish it, or undo it, first."


class Draft:
    def __init__(self, state: State, viewer: Viewer, throw: Throw) -> None:
        self.viewer = viewer
        self.throw = throw
        self.board = state.game.board.copy()
        self.clock = state.game.clock
        self.pending = state.game.pending
        self.live = state.live
        self.turn = state.turn
        """The one that was under way when the command came."""
        self.roster = state.roster
        self.log = Log()
        self.reply: dict[str, Any] = {}
        self.pictures: dict[str, bytes] = {}
        """Stored together with the command."""

    @property
    def game(self) -> Game:
        return Game(self.board, self.clock, self.pending)

    def require_gm(self) -> None:
        if not self.viewer.is_gm:
            raise Refusal("forbidden", "Only the GM can do that.")

    def require_calm(self) -> None:
        if self.pending:
            raise Refusal("under_way", UNDER_WAY)

    def say(
        self,
        text: str,
        rule: Rule | None = None,
        *about: Thing,
        tone: str = "",
        sums: tuple[Sum, ...] = (),
    ) -> None:
        """A line about anything hidden goes to the GM alone."""
        line = Line(text, rule, tuple(thing.id for thing in about), tone, sums)
        self._add(Account((line,)), any(map(self.board.hides, about)))

    def show(self, cue: Cue, thing: Thing) -> None:
        self._add(Account((), ({"id": thing.id, **cue},)), self.board.hides(thing))

    def _add(self, telling: Account, secret: bool) -> None:
        public = self.log.public if secret else self.log.public + telling
        self.log = Log(self.log.gm + telling, public)

    def tell(self, after: Board, events: list[Event], typed: bool = False) -> None:
        if events:
            told = tell(self.roster, self.board, after, events, typed)
            self.log = Log(self.log.gm + told.gm, self.log.public + told.public)

    @contextmanager
    def ruling(self) -> Iterator[Play]:
        """Applies rules that ask nothing, and tells what they did."""
        play = Play(self.board)
        yield play
        self.tell(play.board, play.events)
        self.board = play.board

    def refit(self, old: Board) -> None:
        """After an edit beneath a pending deed. Refuses one that would rewrite its past."""
        if not (self.pending and self.live and self.live.question):
            return
        was = self.live
        # The edit was made to the board of the deed's start, which people no longer see.
        outdated = any(isinstance(event, Stepped | Hurt | Stopped) for event in was.events)
        if outdated and set(differing(old, self.board)) & set(differing(old, was.board)):
            raise Refusal("under_way", UNDER_WAY)
        try:
            now = run(self.board, self.pending)
        except Refusal:
            raise Refusal("under_way", UNDER_WAY) from None
        assert was.question
        if now.events != was.events or not now.question or now.question.key != was.question.key:
            raise Refusal("under_way", UNDER_WAY)
        self.live = now
