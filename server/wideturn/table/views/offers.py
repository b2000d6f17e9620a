"""What a creature can do, as buttons."""

from typing import Annotated

from msgspec import Meta, Struct

from wideturn.rules.combat.attacks import gap_to, wall_between
from wideturn.rules.combat.falling import fall_dice
from wideturn.rules.combat.foes import foes
from wideturn.rules.driving.actions import Cost
from wideturn.rules.driving.checks import driving_skill
from wideturn.rules.engine.dice import Term
from wideturn.rules.model.attack import Attack
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Coordinate, Id, Modifier, Record
from wideturn.rules.model.piece import Actor
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.act import Offer
from wideturn.rules.turn.actions_left import ActionsLeft, actions_left
from wideturn.rules.turn.acts.attacking import attack_offers
from wideturn.rules.turn.acts.reins import BidForReins
from wideturn.rules.turn.acts.riding import concentration_dc, feet_to_ride
from wideturn.rules.turn.acts.walking import Walk, way_to
from wideturn.rules.turn.initiative import turn_of
from wideturn.rules.turn.offers import Acts, offers, other_offers
from wideturn.secrecy.known import Known
from wideturn.table.views.labels import effect, label

_NEAREST_FOES, _NEAREST_ABOARD = 12, 2
_UNARMED = Attack(name="Unarmed", bonus=0, damage="1d3")


class OfferView(Struct, omit_defaults=True):
    label: str
    command: Acts
    why_not: str | None = None
    defence: str = "DC"
    """What `dc` is called."""
    dc: int | None = None
    against: tuple[Term, ...] = ()
    bonus: tuple[Term, ...] = ()
    chance: float | None = None
    fall: str | None = None
    """What getting off, or missing a leap, would deal."""
    cost: Cost | None = None
    effect: str | None = None
    skill: str | None = None
    """It may make her the driver, so she states her modifier in this."""


class Prospects(Struct):
    """Of one creature on her turn."""

    left: ActionsLeft | None
    offers: list[OfferView]
    concentration: int | None = None
    """A caster's DC, before the spell's level, while what she rides is moving."""
    to_ride: int | None = None
    """The feet that her mount can still go."""


class Sizing(Record, frozen=True):
    """A creature sizes up a target, with one of her attacks."""

    id: Id
    target: Id
    attack: Annotated[int, Meta(ge=0, le=19)] | None = None
    """Default: the first that can hit it."""
    modifier: Modifier = 0


class TargetOffers(Struct):
    feet: int
    attack: int | None
    """Which of her attacks these are made with. None if she has none."""
    attacks: list[OfferView]
    """A player is offered none against her own side."""
    others: list[OfferView]
    behind: str | None
    """The name of a solid object that is in between."""


class Destination(Record, frozen=True):
    id: Id
    x: Coordinate
    y: Coordinate


class Measure(Struct):
    feet: int
    """With what she has walked this turn."""
    jump: str
    leap: OfferView | None
    over: bool
    """It is further than her turn has left."""
    hazards: list[str]
    """The ids of those on the way."""
    climbs: str | None
    """The name of a solid object that she finds no way round."""


class Looker(Record, frozen=True):
    id: Id


class Range(Struct):
    id: str
    feet: int


class Ranges(Struct):
    foes: list[Range]


def prospects(known: Known, creature: Creature) -> Prospects:
    if not known.has_figures(creature.id):
        return Prospects(None, [])
    left = actions_left(known.clock.spent_by(creature.id), creature.speed)
    board, mount = known.board, known.board.mount_of(creature)
    return Prospects(
        left,
        [offer_view(known, one) for one in offers(board, known.clock, creature)],
        concentration_dc(board, creature),
        feet_to_ride(mount) if mount else None,
    )


def target_offers(known: Known, sizing: Sizing) -> TargetOffers:
    board = known.board
    creature, target = board.get(Creature, sizing.id), board.thing(sizing.target)
    numbered: list[tuple[int | None, Attack]] = [*enumerate(creature.attacks)]
    aims = [target, *_foes_aboard(board, creature, target)]
    by_attack = {
        n: [o for aim in aims for o in attack_offers(board, creature, aim, attack, sizing.modifier)]
        for n, attack in numbered or [(None, _UNARMED)]
    }
    usable = [n for n, found in by_attack.items() if not all(one.why_not for one in found)]
    picked = sizing.attack if sizing.attack in by_attack else [*usable, *by_attack][0]
    friend = isinstance(target, Actor) and target.is_ally_of(creature) and not known.is_whole
    friend = friend or target.id == creature.mount
    wall = wall_between(board, creature, target)
    return TargetOffers(
        feet=gap_to(board, creature, target).feet(board.options),
        attack=picked,
        attacks=[] if friend else [offer_view(known, offer) for offer in by_attack[picked]],
        others=[
            offer_view(known, one) for one in other_offers(board, known.clock, creature, target)
        ],
        behind=wall.title if wall else None,
    )


def _foes_aboard(board: Board, creature: Creature, target: Thing) -> list[Creature]:
    """The nearest beside its driver, since their tokens are hard to tap."""
    riders = board.aboard(target) if isinstance(target, Vehicle) else []
    standing = (one for one in riders if one.is_foe_of(creature) and one.hp >= 0)
    found = [one for one in standing if not board.driven_by(one)]
    return sorted(found, key=lambda one: gap_to(board, creature, one).reach)[:_NEAREST_ABOARD]


def measure(known: Known, to: Destination) -> Measure:
    board, creature = known.board, known.board.get(Creature, to.id)
    way, spent = way_to(board, creature, to.x, to.y), known.clock.spent_by(to.id)
    feet = way.feet(board)
    leap = (
        offer_view(known, Walk(to.id, *way.end[:2]).offer(board, known.clock)) if way.leap else None
    )
    gone, left = spent.feet, actions_left(spent, creature.speed).feet
    if way.mover.id != creature.id:
        gone, left = way.mover.covered, feet_to_ride(way.mover)
    hazards = [area.id for area in way.hazards(board)]
    climbs = next((path.climbed.title for path in way.footpaths(board) if path.climbed), None)
    return Measure(gone + feet, leap.label if leap else "", leap, feet > left, hazards, climbs)


def ranges(known: Known, piece: Looker) -> Ranges:
    """Those aboard a foe's vehicle go by its range, and a mount by its rider's."""
    board, creature = known.board, known.board.get(Creature, piece.id)
    others = {foe.id: foe for foe in foes(board, creature) if foe.id != creature.aboard}
    found = [
        Range(foe.id, gap_to(board, creature, foe).feet(board.options))
        for foe in others.values()
        if getattr(foe, "aboard", None) not in others
        if not (isinstance(foe, Creature) and board.rider_of(foe))
    ]
    # One that takes no turns, such as a loose horse, comes last.
    found.sort(key=lambda one: (turn_of(board, one.id) is None, one.feet))
    return Ranges(found[:_NEAREST_FOES])


def offer_view(known: Known, offer: Offer) -> OfferView:
    deed, board = offer.deed, known.board
    view = OfferView(label(board, deed), deed, offer.why_not, deed.defence)
    view.effect = effect(board, deed)
    if offer.check:
        check = known.check(offer.check, deed.id, deed.opponent(board) or deed.id)
        view.bonus, view.against = check.bonus, check.against
        if check.against:
            view.dc, view.chance = check.dc, check.chance if board.options.odds else None
    if deed.cost.standard or deed.cost.move:
        view.cost = Cost.STANDARD if deed.cost.standard else Cost.MOVE
    if isinstance(deed, BidForReins) and deed.may_take_over(board):
        view.skill = driving_skill(deed.vehicle(board))
    if isinstance(deed, Walk) and (leap := deed.way(board).leap):
        risky = leap.deck is None or offer.check
        if risky and (dice := fall_dice(board, leap.end, leap.fall(board))):
            view.fall = f"{dice}d6"
    return view
