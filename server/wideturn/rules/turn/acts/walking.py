"""A creature's move: over the ground, on a deck, from one to the other, or through the air."""

from itertools import chain
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from wideturn.rules.combat.foes import foes_of_kind
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.dice import Check
from wideturn.rules.engine.happenings import StoodUp, Withdrew
from wideturn.rules.engine.play import Play
from wideturn.rules.model.board import Board
from wideturn.rules.model.conditions import Condition
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.distance import Gap
from wideturn.rules.model.fields import Altitude, Coordinate, first_reason
from wideturn.rules.model.grid import FEET, Rect
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.space import (
    free_deck,
    onto,
)
from wideturn.rules.model.turn_state import ActionsSpent, TurnState
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.act import Act, Offer, vehicle_meant
from wideturn.rules.turn.actions_left import is_a_step, takes_the_turn
from wideturn.rules.turn.acts.riding import can_mount, mount_under, mount_up, ride, why_not_ride
from wideturn.rules.turn.going import take_flight, take_walk
from wideturn.rules.turn.leaps import leap_check, take_leap, why_not_leap
from wideturn.rules.turn.passing import (
    WITHDRAW,
    Care,
    Passage,
    Threats,
    threats_along,
    tumble_check,
    why_not_take_care,
    with_barrier,
)
from wideturn.rules.turn.rounds import is_on_turn
from wideturn.rules.turn.way import Way, is_crowded, way_to

_BOW_SHARE = 6


class StandUp(Act, frozen=True):
    cost = ActionsSpent(move=1)
    leads = True

    def why_not(self, board: Board, clock: TurnState) -> str | None:
        creature = self.actor(board)
        return None if creature.prone else f"{creature.title} is standing already"

    def provokes(self, board: Board, clock: TurnState) -> bool:
        return True

    def doing(self) -> str:
        return "by getting up"

    def carry_out(self, play: Play) -> None:
        play.put(self.actor(play.board).rid_of(Condition.PRONE))
        play.tell(StoodUp(self.rule, self.id, play.board.is_afloat(self.actor(play.board))))


class Walk(Act, frozen=True, omit_defaults=True):
    """It costs its feet. She stands up first, and mounts an animal that she ends on."""

    x: Coordinate
    y: Coordinate
    altitude: Annotated[Altitude | None, Meta(description="A flyer's, at its end.")] = None
    care: Annotated[Care | None, Meta(description="How she denies her foes an opening.")] = None

    rule = Rule.WALK
    leads = True

    def way(self, board: Board) -> Way:
        return way_to(board, self.actor(board), self.x, self.y, self.altitude)

    def why_not(self, board: Board, clock: TurnState) -> str | None:
        way, creature = self.way(board), self.actor(board)
        mover, start, leap, end, flight = way
        deck = board.get(Vehicle, way.aboard) if way.aboard else None
        there = replace(mover, altitude=flight.altitude) if flight else mover
        if self.care and (reason := why_not_take_care(self.care, clock, creature, way)):
            return reason
        return first_reason(
            (self.altitude and not mover.fly_now, f"{mover.title} cannot fly"),
            (creature.held, f"{creature.title} is held fast"),
            (not mover.can_act, f"{mover.title} cannot act"),
            (mover.held, f"{mover.title} is held fast"),
            (
                (flight or end != start) and is_crowded(board, there, end, deck),
                "There is no room there",
            ),
        ) or (why_not_leap(board, leap) if leap else None)

    def price(self, board: Board, clock: TurnState) -> ActionsSpent:
        """A ride takes none of her own actions."""
        creature, way = self.actor(board), self.way(board)
        if way.mover.id != creature.id:
            return ActionsSpent(move=int(creature.prone))
        mounts = self.mount(board) is not None
        cost = replace(way.cost(board), move=creature.prone + mounts)
        if self.care is Care.TUMBLE:
            return replace(cost, feet=2 * cost.feet, swum=2 * cost.swum, steps=0)
        return replace(cost, standard=int(self.care is Care.WITHDRAW))

    def provokes(self, board: Board, clock: TurnState) -> bool:
        return self.actor(board).prone

    def doing(self) -> str:
        return StandUp(self.id).doing()

    def threats(self, board: Board, clock: TurnState) -> list[Creature]:
        paid = clock.spent_by(self.id).plus(self.price(board, clock))
        on_the_way = self.threats_on_the_way(board, clock, paid).values()
        return [*dict.fromkeys(chain(super().threats(board, clock), *on_the_way))]

    def threats_on_the_way(self, board: Board, clock: TurnState, paid: ActionsSpent) -> Threats:
        """`paid` is what she has spent of her turn, with this."""
        way = self.way(board)
        if self.care is Care.TUMBLE:
            return with_barrier(board, way, threats_along(board, clock, way))
        safe = is_a_step(paid) if way.mover.id == self.id else False
        return threats_along(board, clock, way, safe or self.withdraws(board, paid))

    def withdraws(self, board: Board, paid: ActionsSpent) -> bool:
        way = self.way(board)
        mover = way.mover
        if any(row.blind for row in mover.hindrances) or self.care is Care.TUMBLE:
            return False
        if mover.id != self.id:
            return not mover.covered and way.gallop(board) <= 2 * mover.best_speed
        alone = paid.feet == way.feet(board) and paid.standard == (self.care is Care.WITHDRAW)
        return alone and takes_the_turn(paid, mover)

    def safer(self, board: Board, clock: TurnState) -> list[Offer]:
        """The ways to go there with care, of those that would spare her a blow."""
        risk = len(self.threats(board, clock))
        withdrawal, tumble = (replace(self, care=one).offer(board, clock) for one in Care)
        helps = withdrawal.is_open and len(withdrawal.deed.threats(board, clock)) < risk
        return [withdrawal] * helps + [tumble] * bool(tumble.is_open and tumble.check)

    def carried_out(self, board: Board) -> Board:
        """With her at its end, whatever lies on the way."""
        way, play = self.way(board), Play(board)
        play.change(way.mover, x=way.end.x, y=way.end.y, aboard=way.aboard)
        return play.board

    def mount(self, board: Board) -> Creature | None:
        """The animal that she ends on."""
        way = self.way(board)
        rider = replace(way.mover, x=way.end.x, y=way.end.y, aboard=way.aboard)
        return None if way.flight else mount_under(board, rider)

    def objection(self, board: Board, clock: TurnState) -> str | None:
        if not is_on_turn(board, clock, self.id):
            return None
        way = self.way(board)
        if self.care is not Care.TUMBLE and (foe := way.barred_by(board)):
            return f"{foe.title} is in the way"
        if way.mover.id == self.id:
            return super().objection(board, clock)
        return why_not_ride(way.mover, way.gallop(board))

    def check(self, board: Board) -> Check | None:
        return leap_check(board, leap) if (leap := self.way(board).leap) else None

    def offer(self, board: Board, clock: TurnState) -> Offer:
        """A tumble's check is the one against the foe who bars her way, or else the first."""
        offer = super().offer(board, clock)
        foes = self.threats(board, clock) if self.care is Care.TUMBLE and not offer.why_not else []
        if not foes:
            return offer
        foe = (barrier := self.way(board).barred_by(board)) or foes[0]
        check = tumble_check(clock, self.actor(board), foe, bool(barrier), foes.index(foe))
        return offer._replace(check=check, against=foe.id)

    @classmethod
    def offered(cls, board: Board, clock: TurnState, creature: Creature) -> list[Offer]:
        """For a driver on foot, to the nearest vehicle that has none."""
        if creature.driving is None or creature.mount or creature.aboard:
            return []
        near = board.around(creature.rect.grown(creature.speed_now // FEET))
        seen = (one for one in near if isinstance(one, Vehicle) and not one.hidden)
        idle = (one for one in seen if not (one.driver or one.wrecked or one.altitude))
        seats = [_seat_on(board, one, creature) for one in idle]
        seats.sort(key=lambda seat: (Gap.between(creature.rect, seat).feet(board.options), seat))
        return [cls(creature.id, seat.x, seat.y).offer(board, clock) for seat in seats[:1]]

    @classmethod
    def offered_at(
        cls, board: Board, clock: TurnState, creature: Creature, target: Thing
    ) -> list[Offer]:
        """Into a saddle, or to the nearest free place on a deck, or beside someone who is on it.

        If she cannot get that far, it is the nearest way aboard.
        """
        if isinstance(target, Creature) and can_mount(board, creature, target):
            return [cls(creature.id, *onto(target.rect, creature.rect)[:2]).offer(board, clock)]
        if not (deck := vehicle_meant(board, target)) or deck.id == creature.aboard:
            return []

        def landing_at(near: Rect) -> Offer:
            place = free_deck(board, deck, near, creature) or onto(deck.hull, near)
            walk = cls(creature.id, place.x, place.y)
            if walk.way(board).aboard == deck.id:
                return walk.offer(board, clock)
            return Offer(walk, "Its deck is out of reach")

        offer = landing_at(_landing(board, creature, deck, target))
        if not offer.is_open and target.id != deck.id:
            offer = landing_at(_landing(board, creature, deck, deck))
        return [offer]

    def carry_out(self, play: Play) -> None:
        creature, way = self.actor(play.board), self.way(play.board)
        mover, feet = way.mover, way.gallop(play.board)
        passage = self._set_out(play, way)
        if creature.prone:
            StandUp(self.id).carry_out(play)
        if mover.id != creature.id:
            ride(play, creature, mover, feet)
        if not passage.leave(way.start):
            return
        if way.flight:
            take_flight(play, way.flight, way.end, passage)
            return
        if way.leap:
            if not (mover.mount or take_walk(play, mover, way.leap.start, passage)):
                return
            take_leap(play, way.leap)
        arrives = take_walk(play, mover, way.end, passage)
        if arrives and (mount := mount_under(play.board, play.now(mover))):
            mount_up(play, mover, mount)

    def _set_out(self, play: Play, way: Way) -> Passage:
        board, clock, paid = play.board, play.clock, play.clock.spent_by(self.id)
        threats = threats_along(board, clock, way) if play.in_a_game else {}
        if way.start in threats or self.care:
            beset, threats = way.start in threats, self.threats_on_the_way(board, clock, paid)
            if is_a_step(paid) and way.mover.id == self.id:
                # Or she would step out of reach, and walk on unharmed.
                play.clock = clock.with_spent(replace(paid, stopped_at=FEET))
            elif beset and self.withdraws(board, paid):
                play.tell(Withdrew(WITHDRAW, self.id))
        return Passage(play, way, threats, self.care is Care.TUMBLE)


def _seat_on(board: Board, deck: Vehicle, creature: Creature) -> Rect:
    """The driver's, or the nearest free place to it: anyone aboard may take the reins."""
    seat = deck.driving_seat
    return free_deck(board, deck, creature.rect._replace(x=seat.x, y=seat.y), creature) or seat


def _landing(board: Board, creature: Creature, deck: Vehicle, target: Thing) -> Rect:
    """Beside the one whom she means. Otherwise the near side, and not past a foe on the way."""
    if isinstance(target, Creature):
        return onto(target.rect.grown(1), creature.rect)
    defenders = (one for one in foes_of_kind(board, creature, Creature) if one.aboard == deck.id)
    places = (_amidships(deck), *(one.rect.grown(1) for one in defenders))
    ways = (onto(place, creature.rect) for place in places)
    return min(ways, key=lambda way: Gap.between(creature.rect, way).feet(board.options))


def _amidships(deck: Vehicle) -> Rect:
    """A long hull narrows toward its ends, where the corners of its squares are over the water."""
    x, y, width, height = deck.hull
    end = deck.length // _BOW_SHARE * bool(deck.berth)
    dx, dy = (end, 0) if deck.facing.vector[0] else (0, end)
    return Rect(x + dx, y + dy, width - 2 * dx, height - 2 * dy)
