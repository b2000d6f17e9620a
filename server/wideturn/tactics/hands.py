"""What a creature with a tactic does for her ship, before her own fight and after it."""

from msgspec.structs import replace

from wideturn.rules.combat.attacks import gap_to
from wideturn.rules.combat.foes import foe_ships
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.grid import FEET
from wideturn.rules.model.tactic import Flee
from wideturn.rules.model.turn_state import TurnState
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.planning.footpath import toward
from wideturn.rules.turn.actions_left import actions_left
from wideturn.rules.turn.acts.casting import Cast
from wideturn.rules.turn.acts.seafaring import AidPilot, FightFire, LayAndFire, ship_of
from wideturn.rules.turn.acts.walking import Walk
from wideturn.tactics.blows import fights_close, has_magic
from wideturn.tactics.intent import Intent
from wideturn.tactics.ships import fears_the_fire, firing, part_to_hit

_IN_RANGE = 2
"""The range increments within which she spends a loaded bank."""


def duty_first(board: Board, clock: TurnState, hand: Creature) -> Intent | None:
    """She fires a bank; and once the ships are grappled, one who fights hand to hand boards."""
    if not ((ship := ship_of(board, hand)) and ship.berth and hand.can_act) or hand.hidden:
        return None
    if _has_foes(board, ship, hand):
        return None
    if ship.hp <= 0 and (mending := _mending(board, clock, ship, hand)):
        return mending
    for offer in LayAndFire.offered(board, clock, hand):
        shot = offer.deed
        assert isinstance(shot, LayAndFire)
        bank, foe = ship.banks[shot.bank], board.thing(shot.target)
        near = gap_to(board, ship, foe).feet(board.options) <= _IN_RANGE * bank.make.range
        if offer.is_open and near and not ship.grapples:
            part = part_to_hit(bank, foe)
            return Intent(replace(shot, part=part), firing(bank, foe, part))
    return _boarding(board, clock, ship, hand) if _is_a_boarder(hand) else None


def duty_last(board: Board, clock: TurnState, hand: Creature) -> Intent | None:
    """With nobody to strike at, she boards, fights a fire, mends the hull or helps the pilot."""
    if not ((ship := board.carrier(hand)) and ship.berth and hand.can_act) or hand.hidden:
        return None
    if not actions_left(clock.spent_by(hand.id), hand).standard and not _is_a_boarder(hand):
        return None  # She has found a target from where she stands.
    if (boarding := _boarding(board, clock, ship, hand)) or not ship_of(board, hand):
        return boarding
    calls = fears_the_fire(ship) and ship.driver != hand.id  # A pilot does, before her move.
    if calls and FightFire(hand.id).offer(board, clock).is_open:
        return Intent(FightFire(hand.id), "calls the crew to the fire")
    if ship.broken and (mending := _mending(board, clock, ship, hand)):
        return mending
    if foe_ships(board, ship) and AidPilot(hand.id).offer(board, clock).is_open:
        return Intent(AidPilot(hand.id), "aids the pilot")
    return None


def _is_a_boarder(hand: Creature) -> bool:
    """A caster's dagger does not make her one."""
    casts = has_magic(hand) and any(one.harms and one.uses_left != 0 for one in hand.powers)
    return fights_close(hand) and not casts


def _has_foes(board: Board, deck: Vehicle, hand: Creature) -> bool:
    return any(one.is_foe_of(hand) and not one.helpless for one in board.aboard(deck))


def _mending(board: Board, clock: TurnState, ship: Vehicle, hand: Creature) -> Intent | None:
    spells = (one for one in Cast.offered(board, clock, hand) if one.is_open)
    return next((Intent(one.deed, f"mends {ship.title}") for one in spells), None)


def _boarding(board: Board, clock: TurnState, ship: Vehicle, hand: Creature) -> Intent | None:
    """To the rail, and over it. Those who would rather be gone stay where they are."""
    feet = actions_left(clock.spent_by(hand.id), hand).feet
    fleeing = isinstance(ship.tactic, Flee) and not ship.is_foe_of(hand)
    if not feet or fleeing or ship.driver == hand.id or hand.prone or hand.held:
        return None
    if _has_foes(board, ship, hand):
        return None
    for deck in (board.get(Vehicle, id) for id in ship.lashed_to):
        if not _has_foes(board, deck, hand):
            continue
        for offer in Walk.offered_at(board, clock, hand, deck):
            if offer.is_open and not offer.check:
                return Intent(offer.deed, f"boards {deck.title}")
        place = toward(board, hand, deck.hull, feet, FEET)
        if place and (walk := Walk(hand.id, place.x, place.y)).offer(board, clock).is_open:
            return Intent(walk, f"makes for {deck.title}")
    return None
