"""A table while one command is changing it. Nobody sees a draft until it is committed."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace

from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.dice import Throw
from wideturn.rules.engine.events import Threw, Told
from wideturn.rules.engine.happenings import Mended
from wideturn.rules.engine.play import Play
from wideturn.rules.engine.questions import Question, Roll
from wideturn.rules.engine.run import Oracle
from wideturn.rules.model.board import Board
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.scene import Thing
from wideturn.rules.turn.deeds import Deeds
from wideturn.rules.turn.game import Decision, Game, Outcome, amend, apply
from wideturn.secrecy.known import Known
from wideturn.table.autopilot import people_are_out, plays_unasked, tactics_oracle
from wideturn.table.changes import changes_between
from wideturn.table.history import Bookmarks, Entry, Receipt, Summary, TypedDie
from wideturn.table.log.lines import Said
from wideturn.table.oracle import asked_seat, needs_no_real_die, table_oracle
from wideturn.table.seats import Viewer
from wideturn.table.state import State

_NEW_RULES = "The rules have changed since that move began"


class Draft:
    def __init__(self, state: State, viewer: Viewer, throw: Throw) -> None:
        self.state = state
        """As the command found it."""
        self.viewer = viewer
        self.throw = throw
        self.game = state.game
        self.played = state.live
        self.roster = state.roster
        self.events: list[Told] = []
        self.typed: list[Told] = []
        """The events whose roll came from real dice."""
        self.unshown = False
        """The events are logged, but not played out on the board."""
        self.correctable: TypedDie | None = None
        self.reply = Receipt()
        self.pictures: dict[str, bytes] = {}
        """Stored together with the command."""
        self.summary = Summary()
        self.turn: int | None = None
        self.following = state.marks.following
        self.started = state.marks.started
        self.idle = dict(state.marks.idle)
        self._deeds = self._rolled_for_gm = 0
        self.strikes: tuple[int, ...] = ()
        self.piles: tuple[int | None, int | None, int | None] | None = None
        """For an undo or a redo: the tops of the two piles, and the entry below this one."""

    @property
    def board(self) -> Board:
        """As it stood when any pending deed began."""
        return self.game.board

    @property
    def known(self) -> Known:
        """To whoever gave the command."""
        return self.seen.known(self.viewer.is_gm)

    @property
    def seen(self) -> State:
        """As the command found it, or as its deed has started it; and as its sender sees it."""
        state = self.state
        if state.game.clock.preparing and not self.game.clock.preparing:
            state = State(state.revision, self.game, self.roster, played=self.played)
        return state.for_seat(self.viewer.seat)

    @property
    def logged(self) -> list[Told]:
        """In preparation, only who comes and goes, and what people say and throw."""
        # While a start waits for an answer, the game still has the clock that it began with.
        if self.state.game.clock.preparing and self.game.clock.preparing and not self.game.pending:
            return [*filter(_is_table_talk, self.events)]
        return self.events

    @property
    def oracle(self) -> Oracle:
        driving = self.following == self.game.clock.serial
        table = table_oracle(self.roster, self.throw, self.game.pending)
        if self.roster.gm_real_dice:
            table = partial(self._counting_her_dice, table)
        unasked = plays_unasked(self.game, self.roster)
        return tactics_oracle(self.roster, self.throw, driving, unasked, table)

    def _counting_her_dice(self, oracle: Oracle, board: Board, question: Question[Any]) -> object:
        answer = oracle(board, question)
        if isinstance(question, Roll) and not needs_no_real_die(board, question):
            self._rolled_for_gm += bool(answer and not asked_seat(self.roster, board, question))
        return answer

    def require_gm(self) -> None:
        if not self.viewer.is_gm:
            raise Refusal("forbidden", "Only the GM can do that.")

    def say(self, text: str, rule: str | None = None, about: Thing | None = None) -> None:
        self.events.append(Said(rule or Rule.GM, about.id if about else "", text, rule is not None))

    def sum_up(self, words: str, subject: str = "") -> None:
        self.summary = Summary(words, subject)

    def take(self, played: Outcome) -> None:
        was_out = people_are_out(self.game, self.roster)
        self.game, self.played = played.game, played
        out = people_are_out(self.game, self.roster)
        if out != was_out or self.roster.stalled:
            self.roster = replace(self.roster, playing_out=out and not was_out, stalled="")
        self.events += played.events
        self._deeds += 1
        self.reply.notes += tuple(one.text for one in played.events if isinstance(one, Mended))
        if count := self._rolled_for_gm:
            self._rolled_for_gm = 0
            self.say(f"That is too many rolls to type, so the server makes {count} of the GM’s.")

    def apply(self, deed: Deeds) -> None:
        self.take(apply(self.game, deed, self.oracle))

    def amend(self, change: Callable[[Play], None]) -> None:
        before = self.board.things
        self.take(amend(self.game, change, self.oracle))
        # One who plays alone has become a GM once she hides something herself.
        if self.roster.alone and any(
            one.hidden and not (id in before and before[id].hidden)
            for id, one in self.board.things.items()
        ):
            self.roster = replace(self.roster, alone=False)

    def replace_game(self, game: Game) -> None:
        self.game, self.played = game, None
        self.roster = replace(self.roster, playing_out=False, stalled="")

    def mark_start(self) -> None:
        """The encounter begins with this revision."""
        self.started = self.state.revision + 1
        self.idle = {}

    def stop_tactics(self) -> None:
        self.roster = replace(self.roster, self_play=False, everyone=False, playing_out=False)

    def refit(self) -> None:
        """A deed that was stored under other rules keeps as many of its answers as still fit."""
        if self.played or not (pending := self.game.pending):
            return
        for count in range(len(pending.answers), 0 if pending.answers else -1, -1):
            shorter = replace(pending, answers=pending.answers[:count])
            if played := State(0, self.game._replace(pending=shorter), self.roster).live:
                self.played = played
                if shorter != pending:
                    self.game = played.game
                    self.say(f"{_NEW_RULES}, so it goes on from an earlier point.", Rule.GM)
                return
        self.replace_game(self.game._replace(pending=None))
        self.say(f"{_NEW_RULES}, so it starts over.", Rule.GM)

    def entry(self) -> Entry:
        before, revision = self.state, self.state.revision + 1
        forward, back = changes_between(before.game, self.game)
        marks, below = before.marks, None
        moved_on = _waits_for(before.game) != _waits_for(self.game)
        # Drawing a path is no step to undo, and makes no command stale.
        changed = forward.things or forward.setting or forward.ground or forward.clock
        if self.piles or moved_on or changed:
            undo, redo, below = self.piles or (revision, None, marks.undo)
            asked = revision if moved_on else marks.asked
            marks = Bookmarks(undo, redo, revision, asked, self.following, self._decided)
            idle = {} if self.piles else self.idle  # An undo may strike out the line that told it.
            marks = replace(marks, typed=self.correctable, started=self.started, idle=idle)
        return Entry(
            marks=marks,
            forward=forward,
            back=back,
            roster=self.roster if self.roster != before.roster else None,
            below=below,
            turn=self.turn,
            summary=self.summary,
            reverting=self.piles is not None,
            strikes=self.strikes,
            reply=self.reply if self.reply != Receipt() else None,
        )

    @property
    def _decided(self) -> Decision | None:
        """A play can be overruled once it is over, if taking back this entry leads to it."""
        if self.played and not self.game.pending and self.turn is not None and self._deeds == 1:
            return self.played.decision
        return None


def _is_table_talk(event: Told) -> bool:
    return isinstance(event, Threw) or (isinstance(event, Said) and not event.cited)


def _waits_for(game: Game) -> object:
    """A wound, an effect or a late initiative changes these parts of the clock, and no question."""
    clock, pending = replace(game.clock, score=None, timers=(), rolled_for=()), game.pending
    return clock, game.clock.is_over, pending and replace(pending, sketch=None)
