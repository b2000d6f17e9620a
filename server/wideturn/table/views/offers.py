"""What a creature can do, as buttons."""

from itertools import islice
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from wideturn.rules.combat.attacks import Blow, attack_check, cover_of, gap_to, why_not_reach
from wideturn.rules.combat.concealment import concealment
from wideturn.rules.combat.falling import fall_dice, falls_safely
from wideturn.rules.combat.foes import foes, foes_of_kind, nearest_first
from wideturn.rules.combat.switches import bearing_on
from wideturn.rules.driving.checks import driving_skill
from wideturn.rules.engine.dice import Check
from wideturn.rules.model.attack import Attack
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Altitude, Coordinate, Id, Modifier, Record
from wideturn.rules.model.grid import Rect
from wideturn.rules.model.scene import Actor, Thing
from wideturn.rules.model.terms import Term, total
from wideturn.rules.model.turn_state import TurnState
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.act import Act, Offer, VehicleAct
from wideturn.rules.turn.actions_left import ActionsLeft, actions_left, in_words
from wideturn.rules.turn.acts.attacking import Assault, FullAttack, Stance, Strike, attack_offers
from wideturn.rules.turn.acts.casting import Cast, why_not_cast
from wideturn.rules.turn.acts.reins import BidForReins
from wideturn.rules.turn.acts.riding import Dismount, feet_to_ride
from wideturn.rules.turn.acts.seafaring import ship_of
from wideturn.rules.turn.acts.walking import Walk, walks_up_to
from wideturn.rules.turn.initiative import turn_of
from wideturn.rules.turn.offers import Acts, offers, other_offers
from wideturn.secrecy.known import Known
from wideturn.table.views.labels import effect, label
from wideturn.tactics.blows import fights_close, promise

_NEAREST, _NEAREST_ABOARD = 12, 2
_UNARMED = Attack(name="Unarmed", bonus=0, damage="1d3")


class OfferView(Struct, omit_defaults=True):
    label: str
    command: Acts
    why_not: str | None = None
    objection: str | None = None
    """It is greyed for this reason, and can be done anyway."""
    blows: tuple[int, ...] = ()
    """What each blow of a full attack adds to its die."""
    defence: str = "DC"
    """What `dc` is called."""
    dc: int | None = None
    against: tuple[Term, ...] = ()
    bonus: tuple[Term, ...] = ()
    chance: float | None = None
    fall: str | None = None
    """What getting off, or missing a leap, would deal."""
    cost: str | None = None
    """All that it takes of her turn, with any walk."""
    effect: str | None = None
    skill: str | None = None
    """It may make her the driver of a new kind of vehicle, so she states her modifier in this."""


class Prospects(Struct):
    """Of one creature on her turn."""

    left: ActionsLeft | None
    offers: list[OfferView]
    to_ride: int | None = None
    """The feet that her mount can still go."""
    powers: tuple[str | None, ...] = ()
    """For each of hers, why it is greyed."""
    flies: bool = False
    """She does, or her mount."""


class Sizing(Record, frozen=True):
    """A creature sizes up a target, with one of her attacks."""

    id: Id
    target: Id
    attack: Annotated[int, Meta(ge=0, le=19)] | None = None
    """Default: of those that can hit it, the one that she `likes`, or else the most promising."""
    likes: Annotated[int, Meta(ge=0, le=19)] | None = None
    modifier: Modifier = 0
    flanking: bool = False


class TargetOffers(Struct):
    feet: int
    attack: int | None
    """Which of her attacks these are made with. None if she has none."""
    attacks: list[OfferView]
    """A player is offered none against her own side."""
    full_attacks: list[OfferView]
    """With the routine of that attack, or with the blows that she has left. None for one blow."""
    others: list[OfferView]
    switches: list[str]
    """The names of those of hers that bear on that attack."""
    behind: str | None
    """The name of a solid object that is in between."""
    friendly: bool = False
    """It is of her side, so an attack is the last thing that she means."""
    approach: OfferView | None = None
    """The walk that would bring it within reach of that attack."""


class Destination(Record, frozen=True):
    id: Id
    x: Coordinate
    y: Coordinate
    altitude: Altitude | None = None


class Measure(Struct):
    feet: int
    """With what she has walked this turn."""
    jump: str
    leap: OfferView | None
    over: bool
    """It is further than her turn has left."""
    objection: str | None
    cost: str | None
    end: Rect
    """Where she would stand, which is the nearest place that she fits."""
    hazards: list[str]
    """The ids of those on the way."""
    altitude: int | None
    """Her height there, if she flies."""
    climbs: str | None
    """The name of a solid object that she finds no way round."""


class Looker(Record, frozen=True):
    id: Id


class Range(Struct):
    id: str
    feet: int


class Ranges(Struct):
    foes: list[Range]


def own_offers(known: Known, creature: Creature) -> list[OfferView]:
    """What she can do with no target, for those who know her figures."""
    if not known.has_figures(creature.id):
        return []
    found = offers(known.board, known.clock, creature) + _boardings(known, creature)
    return [offer_view(known, one) for one in found]


def _boardings(known: Known, creature: Creature) -> list[Offer]:
    """Of a foe that her own ship lies grappled with."""
    board, ship = known.board, ship_of(known.board, creature)
    lashed = (board.things.get(id) for id in ship.lashed_to) if ship and ship.lashed_to else ()
    hostile = (one for one in lashed if isinstance(one, Vehicle) and one.is_foe_of(creature))
    found = (one for foe in hostile for one in Walk.offered_at(board, known.clock, creature, foe))
    return [one for one in found if one.is_open]


def prospects(known: Known, creature: Creature) -> Prospects:
    if not known.has_figures(creature.id):
        return Prospects(None, [])
    left = actions_left(known.clock.spent_by(creature.id), creature)
    board, mount = known.board, known.board.mount_of(creature)
    return Prospects(
        left,
        own_offers(known, creature),
        feet_to_ride(mount) if mount else None,
        tuple(
            why_not_cast(creature) or Cast(creature.id, one).cannot_pay(board, known.clock)
            for one in creature.powers
        ),
        (mount or creature).can_fly,
    )


def target_offers(known: Known, sizing: Sizing) -> TargetOffers:
    board, clock = known.board, known.clock
    creature, target = board.get(Creature, sizing.id), board.thing(sizing.target)
    weapons: dict[int | None, Attack] = dict(enumerate(creature.attacks)) or {None: _UNARMED}
    aims = [target, *_foes_aboard(board, creature, target)]
    stance = Stance(sizing.modifier, sizing.flanking, allowed=known.is_whole)

    def made_with(number: int | None) -> list[Offer]:
        weapon = weapons[number]
        return [
            one
            for aim in aims
            for one in attack_offers(board, clock, creature, aim, weapon, stance)
        ]

    def fitness(number: int | None) -> tuple[bool, bool, bool, float]:
        found = made_with(number)
        deeds = [one.deed for one in found if one.is_open and isinstance(one.deed, Assault)]
        best = max((promise(board, clock, one) for one in deeds), default=0)
        return not deeds, all(one.why_not for one in found), number != sizing.likes, -best

    picked = sizing.attack if sizing.attack in weapons else min(weapons, key=fitness)
    friendly = isinstance(target, Actor) and target.is_ally_of(creature)
    spared = (friendly and not known.is_whole) or target.id == creature.mount
    wall = cover_of(board, creature, target)
    views = [] if spared else [offer_view(known, one) for one in made_with(picked)]
    others = other_offers(board, clock, creature, target)
    return TargetOffers(
        feet=gap_to(board, creature, target).feet(board.options),
        attack=picked,
        attacks=[one for one in views if isinstance(one.command, Strike)],
        full_attacks=[one for one in views if isinstance(one.command, FullAttack)],
        others=[offer_view(known, one) for one in _worth_showing(others)],
        switches=[one.name for one in bearing_on(creature, weapons[picked])],
        behind=wall.behind if wall else None,
        friendly=friendly,
        approach=None if friendly else _approach(known, creature, target, weapons[picked]),
    )


def _approach(known: Known, creature: Creature, target: Thing, attack: Attack) -> OfferView | None:
    """Also for one who would rather fight hand to hand than shoot."""
    melee = [one for one in creature.attacks if not one.range and fights_close(creature)]
    blows = [Blow(creature, one, target) for one in (melee if attack.range else [attack])]
    far = blows and all(why_not_reach(known.board, one) for one in blows)
    if not (far and isinstance(target, Creature)):
        return None
    walks = walks_up_to(known.board, creature, target)
    offer = walks[0].offer(known.board, known.clock) if walks else None
    if not (offer and offer.is_open):
        return None
    verb = "Ride" if creature.mount else "Walk"
    return replace(offer_view(known, offer), label=f"{verb} up to {target.title}")


def _worth_showing(found: list[Offer]) -> list[Offer]:
    """One spell of each name, and only the first of those that one reason rules out."""
    kept: dict[object, Offer] = {}
    for number, offer in enumerate(found):
        if not isinstance(offer.deed, Cast):
            kept[number] = offer
        elif offer.is_open:
            kept[offer.deed.power.name] = offer  # The last is from her lowest slot.
        else:
            kept.setdefault((offer.why_not, offer.objection), offer)
    return [*kept.values()]


def _foes_aboard(board: Board, creature: Creature, target: Thing) -> list[Creature]:
    """The nearest beside its driver, since their tokens are hard to tap."""
    riders = board.aboard(target) if isinstance(target, Vehicle) else []
    standing = (one for one in riders if one.is_foe_of(creature) and one.hp >= 0)
    found = [one for one in standing if not board.driven_by(one)]
    return sorted(found, key=lambda one: gap_to(board, creature, one).reach)[:_NEAREST_ABOARD]


def measure(known: Known, to: Destination) -> Measure:
    board, walk = known.board, Walk(to.id, to.x, to.y, to.altitude)
    way, offer = walk.way(board), offer_view(known, walk.offer(board, known.clock))
    gone = known.clock.spent_by(to.id).feet if way.mover.id == to.id else way.mover.covered
    climbs = next((path.climbed.title for path in way.footpaths(board) if path.climbed), None)
    changes_deck = way.leap or way.aboard != way.mover.aboard
    return Measure(
        feet=gone + way.feet(board),
        jump=offer.label if changes_deck else "",
        leap=offer if changes_deck else None,
        over=bool(offer.objection),
        objection=offer.objection,
        cost=offer.cost,
        end=way.end,
        hazards=[area.id for area in way.hazards(board)],
        altitude=way.flight.altitude if way.flight else None,
        climbs=climbs,
    )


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
    return Ranges(found[:_NEAREST])


def foes_by_name(known: Known, creature: Creature) -> list[Range]:
    """Those aboard a foe's vehicle too, the nearest first."""
    board = known.board
    people = (one for one in foes_of_kind(board, creature, Creature) if not board.rider_of(one))
    found = islice(nearest_first(board, creature, people), _NEAREST)
    return [Range(one.id, feet) for feet, one in found]


def friends(known: Known, creature: Creature) -> list[Range]:
    """Herself, and then the nearest of her side."""
    board = known.board
    pieces: list[Creature | Vehicle] = [*board.every(Creature), *board.every(Vehicle)]
    found = [
        Range(one.id, gap_to(board, creature, one).feet(board.options))
        for one in pieces
        if one.id != creature.id and one.is_ally_of(creature)
        if not (isinstance(one, Creature) and one.dead)
    ]
    return [Range(creature.id, 0), *sorted(found, key=lambda one: one.feet)][:_NEAREST]


def offer_view(known: Known, offer: Offer) -> OfferView:
    deed, board, clock = offer.deed, known.board, known.clock
    view = OfferView(label(board, deed), deed, offer.why_not, offer.objection, defence=deed.defence)
    view.effect = effect(board, deed)
    if offer.check:
        check = known.check(offer.check, deed.id, deed.opponent(board) or deed.id)
        view.bonus, view.against = check.bonus, check.against
        if check.against:
            view.dc, view.chance = (
                check.dc,
                _chance(board, deed, check) if board.options.odds else None,
            )
    if not isinstance(deed, VehicleAct):
        view.cost = in_words(clock.spent_by(deed.id), deed.actor(board), deed.price(board, clock))
    if isinstance(deed, FullAttack):
        view.blows = tuple(
            total(attack_check(board, one).bonus) for one in deed.blows(board, clock)
        )
    if isinstance(deed, BidForReins) and deed.may_take_over(board):
        vehicle = deed.vehicle(board)
        bidder = deed.actor(board)
        # Her stat block has answered that, unless a feat may be for another kind.
        answered = bidder.other_skills and not deed.feats
        if bidder.drives != (vehicle.kind or vehicle.title) and not answered:
            view.skill = driving_skill(vehicle)
        if offer.check and not known.has_figures(vehicle.id):
            view.effect = "less if it is damaged or short of crew"
    if dice := _fall_dice(board, offer):
        view.fall = f"{dice}d6"
    return view


def _chance(board: Board, deed: Act, check: Check) -> float:
    """Of an attack's first blow, with any concealment."""
    veil = (
        concealment(board, deed.blows(board, TurnState())[0]) if isinstance(deed, Assault) else None
    )
    return check.chance * (1 - veil.value / 100 if veil else 1)


def _fall_dice(board: Board, offer: Offer) -> int:
    deed = offer.deed
    if isinstance(deed, Walk | Dismount) and falls_safely(deed.actor(board)):
        return 0
    if isinstance(deed, Dismount):
        rider = deed.actor(board)
        feet = rider.altitude if rider.aloft else deed.fall(board)
        return fall_dice(board, rider.rect, feet, board.carrier(rider))
    leap = deed.way(board).leap if isinstance(deed, Walk) else None
    return (
        fall_dice(board, leap.end, leap.fall(board))
        if leap and (offer.check or not leap.deck)
        else 0
    )
