"""One creature trips another, or pushes her back, and perhaps over the side."""

from collections.abc import Iterator
from itertools import islice
from typing import ClassVar

from msgspec.structs import replace

from wideturn.rules.collision.bull_rush import push_squares
from wideturn.rules.combat.aboard import decks_at, get_down, set_down
from wideturn.rules.combat.attacks import Blow, why_not_hit
from wideturn.rules.combat.defences import creature_maneuver, on_more_legs
from wideturn.rules.combat.falling import fall, fall_at, fall_from
from wideturn.rules.combat.flanking import flanks
from wideturn.rules.combat.hazards import land
from wideturn.rules.engine.book import Citation
from wideturn.rules.engine.citations import cite
from wideturn.rules.engine.dice import Check, Rolled
from wideturn.rules.engine.events import Attempt, Shift, Shifted, Tried
from wideturn.rules.engine.happenings import Unseated, WentOverTheSide
from wideturn.rules.engine.play import Play
from wideturn.rules.engine.questions import Purpose
from wideturn.rules.model.attack import Attack
from wideturn.rules.model.board import Board
from wideturn.rules.model.conditions import Condition
from wideturn.rules.model.creature import Creature, Feat
from wideturn.rules.model.distance import Gap
from wideturn.rules.model.fields import Id, first_reason
from wideturn.rules.model.grid import Rect
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.space import CLEARANCE, free_deck, free_ground, standing_at
from wideturn.rules.model.terms import Term, terms
from wideturn.rules.model.turn_state import ActionsSpent, TurnState
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.planning.footpath import is_clear
from wideturn.rules.turn.act import Act, Offer
from wideturn.rules.turn.openings import wounds_from_openings

_BARE_HANDS = Attack(bonus=0, damage="0")
_BACKFIRES = 10


class Maneuver(Act, frozen=True):
    target: Id

    cost = ActionsSpent(standard=1)
    defence = "CMD"
    maneuver = True
    feats: ClassVar[tuple[Feat, ...]]
    """Each adds 2. The first also spares her the opening, and adds 2 to her own CMD."""
    what: ClassVar[Attempt]

    def victim(self, board: Board) -> Creature:
        return board.get(Creature, self.target)

    def why_not(self, board: Board, clock: TurnState) -> str | None:
        creature, victim = self.actor(board), self.victim(board)
        return first_reason(
            (victim.size.rank > creature.size.rank + 1, f"{victim.title} is too large"),
            (victim.aloft, f"{victim.title} is in the air"),
        ) or why_not_hit(board, Blow(creature, _BARE_HANDS, victim))

    def provokes(self, board: Board, clock: TurnState) -> bool:
        return self.feats[0] not in self.actor(board).feats

    def steadier(self, victim: Creature) -> tuple[Term, ...]:
        return terms((self.feats[0].label.title(), 2, self.feats[0] in victim.feats))

    def check(self, board: Board) -> Check:
        creature, victim = self.actor(board), self.victim(board)
        knacks = terms(
            *((one.label.title(), 2, one in creature.feats) for one in self.feats),
            ("Flanking", 2, flanks(board, creature, victim)),
        )
        check = creature_maneuver(creature, victim, knacks)
        return replace(check, against=check.against + self.steadier(victim))

    def is_wanted(self, board: Board) -> bool:
        """Otherwise it is folded away."""
        return self.feats[0] in self.actor(board).feats

    @classmethod
    def offered_at(
        cls, board: Board, clock: TurnState, creature: Creature, target: Thing
    ) -> list[Offer]:
        if not (isinstance(target, Creature) and target.is_foe_of(creature) and target.hp >= 0):
            return []
        deed = cls(creature.id, target.id)
        found = (one for one in deed.if_allowed(board, clock) if one.is_open)
        return [one._replace(spare=not deed.is_wanted(board)) for one in found]

    def tried(self, play: Play) -> Tried:
        creature, victim = self.actor(play.board), self.victim(play.board)
        check, wounds = self.check(play.board), wounds_from_openings(play, self.id)
        check = replace(check, bonus=check.bonus + terms(("Hurt as she tries", -wounds, wounds)))
        prompt = f"the {self.what.label} of {victim.title}"
        if victim.helpless:
            return self.attempt(play, self.what, prompt, Rolled(check, 20, "Helpless target"))
        rolled = play.d20(Purpose.MANEUVER, check, creature, prompt, victim)
        return self.attempt(play, self.what, prompt, rolled)


class Trip(Maneuver, frozen=True):
    rule = cite(
        "trip",
        Citation(
            "Tripping",
            "Core Rulebook, Combat: Trip",
            "Her CMB against the CMD of a foe who is at most one size larger, +2 for each leg "
            "past two, knocks him prone. If she fails by 10, she falls herself. It provokes him "
            "without Improved Trip, and his damage comes off the check.",
            "It takes a standard action, and is made within her own reach. It pulls a rider from "
            "the saddle, to fall as if he had jumped down.",
        ),
    )
    feats = (Feat.IMPROVED_TRIP,)
    what = Attempt.TRIP

    def why_not(self, board: Board, clock: TurnState) -> str | None:
        victim = self.victim(board)
        return super().why_not(board, clock) or first_reason(
            (victim.prone, f"{victim.title} is prone already"),
            (
                not victim.legs or Condition.PRONE in victim.immune,
                f"{victim.title} cannot be tripped",
            ),
        )

    def doing(self) -> str:
        return "by trying a trip"

    def steadier(self, victim: Creature) -> tuple[Term, ...]:
        return super().steadier(victim) + on_more_legs(victim)

    def carry_out(self, play: Play) -> None:
        with play.because(tried := self.tried(play)):
            if tried.success:
                self._fell(play, self.victim(play.board))
            elif tried.rolled.check.dc - tried.rolled.total >= _BACKFIRES:
                play.knock_prone(self.rule, self.actor(play.board))

    def _fell(self, play: Play, victim: Creature) -> None:
        mount = play.board.mount_of(victim)
        if mount:
            play.tell(Unseated(self.rule, victim.id))
            get_down(play, victim)
        play.knock_prone(self.rule, victim)
        if mount:
            fall(play, victim, fall_at(mount.pace))
            land(play, victim)


class BullRush(Maneuver, frozen=True):
    rule = cite(
        "bull_rush_on_foot",
        Citation(
            "A bull rush on foot",
            "Core Rulebook, Combat: Bull Rush",
            "For a standard action, her CMB against the CMD of a foe who is at most one size "
            "larger pushes him straight back: 5 ft, and 5 more for each 5 by which she beats it. "
            "It provokes him without Improved Bull Rush, and his damage comes off the check.",
            "She stays where she is. He stops at anything solid, and at anyone who stands. Over "
            "the side of a vehicle, he falls as if he had jumped off.",
        ),
    )
    feats = (Feat.IMPROVED_BULL_RUSH, Feat.GREATER_BULL_RUSH)
    what = Attempt.BULL_RUSH

    def why_not(self, board: Board, clock: TurnState) -> str | None:
        victim = self.victim(board)
        return f"{victim.title} is in the saddle" if victim.mount else super().why_not(board, clock)

    def doing(self) -> str:
        return "by trying a bull rush"

    def places(self, board: Board) -> Iterator[Rect]:
        """Those that he can be pushed to, in order. The last may be off his deck."""
        victim, deck = self.victim(board), board.carrier(self.victim(board))
        own, place = board.space(self.actor(board)), victim.rect
        dx = (place.x >= own.x + own.width) - (own.x >= place.x + place.width)
        dy = (place.y >= own.y + own.height) - (own.y >= place.y + place.height)
        while (dx or dy) and is_clear(board, place, to := place.moved(dx, dy), deck or victim):
            if standing_at(board, to, victim, deck):
                return
            yield (place := to)
            if deck and not deck.hull.overlaps(to):
                return

    def goes_over(self, board: Board, squares: int = 1) -> bool:
        """Whether a push of so many squares takes him over the side."""
        deck, places = board.carrier(self.victim(board)), islice(self.places(board), squares)
        return bool(deck and any(not deck.hull.overlaps(one) for one in places))

    def is_wanted(self, board: Board) -> bool:
        return super().is_wanted(board) or self.goes_over(board)

    def carry_out(self, play: Play) -> None:
        with play.because(tried := self.tried(play)):
            if tried.success:
                self._push(play, push_squares(tried.rolled.margin or 0))

    def _push(self, play: Play, squares: int) -> None:
        board, victim = play.board, self.victim(play.board)
        *_, end = victim.rect, *islice(self.places(board), squares)
        feet = Gap.between(Rect(victim.x, victim.y), Rect(end.x, end.y)).feet(board.options)
        deck, drop = board.carrier(victim), 0
        play.tell(Shifted(self.rule, victim.id, Shift.PUSHED, end, feet))
        if self.goes_over(board, squares):
            deck, end = _landing(board, victim, end)
            drop = 0 if deck else fall_from(board, victim)
            play.tell(WentOverTheSide(self.rule, victim.id, deck.id if deck else ""))
        set_down(play, self.rule, victim, end, deck)
        fall(play, victim, drop)
        land(play, victim, victim.rect)


def _landing(board: Board, victim: Creature, place: Rect) -> tuple[Vehicle | None, Rect]:
    """On a deck that is level with his own and has room, or else on the ground."""
    for deck in decks_at(board, place):
        level = abs(deck.altitude - board.altitude(victim)) <= CLEARANCE and not deck.hidden
        if level and (free := free_deck(board, deck, place, victim)):
            return deck, free
    return None, free_ground(board, place, victim)
