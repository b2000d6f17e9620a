"""The one step from a game to what an audience may know of it."""

from __future__ import annotations  # Or inner functions work theirs out at every command.

from collections import Counter
from collections.abc import Container, Iterable
from dataclasses import dataclass
from dataclasses import replace as replace_question
from typing import Any

from msgspec.structs import replace

from wideturn.rules.engine.dice import Check
from wideturn.rules.engine.questions import Choice, Purpose, Question, Roll
from wideturn.rules.model.board import Board
from wideturn.rules.model.cached import cached
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.objective import Arrive, StopThem
from wideturn.rules.model.scene import Setting, Thing
from wideturn.rules.model.turn_state import TurnState
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.initiative import Turn, turn_of, turn_order, turn_with_key
from wideturn.rules.turn.rounds import current_turn
from wideturn.secrecy.figures import stand_in


@dataclass(frozen=True)
class Known:
    board: Board
    """With nothing that is hidden, and with stand-ins for secret figures."""
    clock: TurnState
    source: Board
    open_figures: frozenset[str] | None = None
    """The things whose figures are real. None is all of them."""
    unseen: frozenset[str] = frozenset()
    """The things that are hidden from all but this player."""

    @property
    def is_whole(self) -> bool:
        """Whether nothing is withheld, as for the GM."""
        return self.board is self.source

    @property
    def has_every_thing(self) -> bool:
        """Nothing is hidden from it, though figures may be."""
        return len(self.board.things) == len(self.source.things)

    def has_figures(self, id: str | None) -> bool:
        return id in self.board.things and (self.open_figures is None or id in self.open_figures)

    @cached
    def order(self) -> list[Turn]:
        return turn_order(self.board)

    @cached
    def turn(self) -> Turn | None:
        return current_turn(self.board, self.clock)

    def check(self, check: Check, roller: str | None, against: str | None) -> Check:
        """Each side keeps its terms only if the figures that they come from are known."""
        return Check(
            check.bonus if self.has_figures(roller) else (),
            check.against if self.has_figures(against) else (),
            check.naturals,
        )

    def at_the_helm(self, id: str) -> Board:
        """With that vehicle as it is, for the check of one who stands aboard and would steer it.
        She can see how it is manned and damaged. Nothing else may be read from this board.
        """
        board = self.board.fork()
        board.put(replace(self.source.get(Vehicle, id), driver=board.get(Vehicle, id).driver))
        return board

    def question(self, question: Question[Any]) -> Question[Any] | None:
        """None if it is the GM's secret."""
        if self.is_whole:
            return question
        if is_secret(self.source, question):
            return None
        if isinstance(question, Roll) and self._tells_of_a_weapon(question):
            return None
        if isinstance(question, Roll) and question.check:
            return replace_question(question, check=self._check_in(question, question.check))
        if isinstance(question, Choice):
            options = (
                one._replace(maneuver=one.maneuver and self._check_in(question, one.maneuver))
                for one in (question.options if self.has_figures(question.who) else ())
            )
            return replace_question(question, options=tuple(options))
        return question

    def _check_in(self, question: Question[Any], check: Check) -> Check:
        against = next(iter(question.about), question.who)
        if against and _acts_unseen(self.source, self.source.things[against]):
            against = None
        return self.check(check, question.who, against)

    def _tells_of_a_weapon(self, roll: Roll) -> bool:
        wielded = isinstance(self.board.things.get(roll.who or ""), Creature)
        return roll.purpose is Purpose.DAMAGE and wielded and not self.has_figures(roll.who)


def is_secret(board: Board, question: Question[Any]) -> bool:
    """Whether it is for the GM alone, or would give a hidden thing away."""
    if question.who is None or _acts_unseen(board, board.things[question.who]):
        return True
    return any(board.hides(board.things[id]) for id in question.about)


def _acts_unseen(board: Board, thing: Thing) -> bool:
    driver = thing.driver if isinstance(thing, Vehicle) else None
    return board.hides(thing) or bool(driver and board.things[driver].hidden)


def known_to_gm(board: Board, clock: TurnState) -> Known:
    return Known(board, clock, board)


def known_to_players(
    board: Board,
    clock: TurnState,
    played: frozenset[str] | None,
    earlier: Known | None = None,
    seated: frozenset[str] = frozenset(),
) -> Known:
    """`played` are the ids of the pieces whose figures they know, if not all, and `seated` those
    that they know to exist even while hidden. `earlier` spares making every stand-in anew.
    """
    theirs = None if board.options.open_figures else played
    stale: Iterable[Thing]
    if earlier and earlier.open_figures == theirs:
        seen, stale = earlier.board.fork(), _stale(earlier.source, board)
        same_things = [*earlier.source.things] == [*board.things]
    else:
        seen, stale, same_things = Board(board.setting, {}), board.things.values(), False
    for thing in stale:
        if board.hides(thing):
            if thing.id in seen.things:
                seen.remove(thing.id)
        else:
            same_things &= thing.id in seen.things
            figures = theirs is None or thing.id in theirs
            seen.put(_without_hidden_company(board, _open(thing, figures)))
    if not same_things:
        # In the board's own order, which tells nothing of when each was revealed.
        seen = Board(
            board.setting, {id: seen.things[id] for id in board.things if id in seen.things}
        )
    seen.setting = _setting(board.setting, seen.things, seated)
    _disband_lone_members(board, seen)
    return Known(seen, _clock(board, clock, seen), board, theirs)


def _setting(setting: Setting, seen: Container[str], seated: Container[str]) -> Setting:
    """A goal that names a secret is one too: the rest of it would look met, with no result."""
    goal = setting.objective
    if not isinstance(goal, Arrive | StopThem) or all(id in seen for id in goal.pieces):
        return setting
    if any(id not in seen and id not in seated for id in goal.pieces):
        return replace(setting, objective=None)
    pieces = tuple(id for id in goal.pieces if id in seen)
    return replace(setting, objective=replace(goal, pieces=pieces))


def _stale(old: Board, new: Board) -> list[Thing]:
    """What has changed, with the vehicle or the riders that it may hide or show."""
    was = old.things
    changed = [new.things[id] for id in new.new_since(old)]
    for thing in changed[:]:
        before = was.get(thing.id)
        if before and old.hides(before) != new.hides(thing):
            changed += (one for one in new.every(Vehicle) if one.banks or one.grapples)
        if before and before.hidden != thing.hidden:
            if isinstance(thing, Vehicle):
                changed += new.load(thing)
            elif isinstance(thing, Creature) and thing.aboard:
                changed.append(new.things[thing.aboard])
    return changed


def _open(thing: Thing, figures: bool) -> Thing:
    if not figures:
        return stand_in(thing)
    return replace(thing, note="") if thing.note else thing


def _without_hidden_company(board: Board, thing: Thing) -> Thing:
    if not isinstance(thing, Vehicle):
        return thing
    if thing.driver and board.things[thing.driver].hidden:
        thing = replace(thing, driver=None)
    if (holder := board.things.get(thing.grappler or "")) and holder.hidden:
        thing = replace(thing, grappler=None)
    if thing.banks or thing.grapples:
        gunners = (board.things[bank.gunner] for bank in thing.banks if bank.gunner)
        unseen = {one.id for one in gunners if board.hides(one)}
        banks = (replace(b, gunner=None) if b.gunner in unseen else b for b in thing.banks)
        lashed = (id for id in thing.lashed_to if not board.things[id].hidden)
        thing = replace(thing, banks=tuple(banks), lashed_to=tuple(lashed))
        thing = replace(
            thing, hooked=tuple(id for id in thing.hooked if not board.things[id].hidden)
        )
    return thing


def _disband_lone_members(board: Board, seen: Board) -> None:
    """The name of her group would tell of the others."""
    members = [one for one in board.every(Creature) if one.group and one.id in seen.things]
    if not members:
        return
    sizes = Counter(member.group for member in members)
    for member in members:
        group, shown = member.group * (sizes[member.group] > 1), seen.get(Creature, member.id)
        if shown.group != group:
            seen.put(replace(shown, group=group))


def _clock(board: Board, clock: TurnState, seen: Board) -> TurnState:
    def key_of(key: str | None) -> str | None:
        if len(seen.things) == len(board.things) and key in board.things:
            return key
        turn = turn_with_key(board, key)
        members = (one for one in (turn.members if turn else ()) if not _acts_unseen(board, one))
        found = next((turn_of(seen, one.id) for one in members), None)
        return found.key if found else None

    waiting = tuple((own, how) for key, how in clock.waiting if (own := key_of(key)))
    if (score := clock.score) and score.ending and not board.options.open_figures:
        score = replace(score, ending=replace(score.ending, damage=score.ending.blows))
    return replace(clock, turn=key_of(clock.turn), waiting=waiting, score=score)
