"""What a creature can do, as buttons."""

from msgspec import Struct
from msgspec.structs import replace

from wideturn.rules.collision.ship_to_ship import HOW_TO_RAM, is_lined_up
from wideturn.rules.combat.areas import Victim
from wideturn.rules.combat.attacks import attack_check, gap_to
from wideturn.rules.combat.concealment import concealment
from wideturn.rules.combat.damage import victim_of
from wideturn.rules.combat.falling import fall_dice, falls_safely
from wideturn.rules.combat.switches import beyond_blows
from wideturn.rules.combat.victims import works_on
from wideturn.rules.driving.checks import driving_skill
from wideturn.rules.engine.dice import Check
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Altitude, Coordinate, Id, Record
from wideturn.rules.model.grid import FEET, Rect
from wideturn.rules.model.parts import Aim
from wideturn.rules.model.terms import Term, total
from wideturn.rules.model.turn_state import TurnState
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.act import Act, Offer, VehicleAct
from wideturn.rules.turn.actions_left import ActionsLeft, actions_left, in_words
from wideturn.rules.turn.acts.attacking import Assault, FullAttack
from wideturn.rules.turn.acts.casting import Cast, why_not_cast
from wideturn.rules.turn.acts.reins import BidForReins, TakeReins
from wideturn.rules.turn.acts.riding import Dismount, feet_to_ride
from wideturn.rules.turn.acts.seafaring import LayAndFire, ship_of
from wideturn.rules.turn.acts.ships import Fire, Grapple
from wideturn.rules.turn.acts.walking import Walk
from wideturn.rules.turn.offers import Acts, offers
from wideturn.rules.turn.openings import threatening
from wideturn.rules.turn.outstanding import to_win_boarding
from wideturn.secrecy.known import Known
from wideturn.table.log.phrases import counted, signed
from wideturn.table.views.labels import crippling, effect, label
from wideturn.table.views.urges import urge

_WORTH_LISTING = -4
"""Penalties that come to this are named on the button."""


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
    penalties: tuple[Term, ...] = ()
    """Those of `bonus`, if they put the chance far below what her own figure suggests."""
    chance: float | None = None
    fall: str | None = None
    """What getting off, or missing a leap, would deal."""
    cost: str | None = None
    """All that it takes of her turn, with any walk."""
    effect: str | None = None
    skill: str | None = None
    """It may make her the driver of a new kind of vehicle, so she states her modifier in this."""
    spare: bool = False
    """It is there if she wants it, and nothing waits on it."""
    parts: bool = False
    """The shot could be at another part of its target, so she is asked which."""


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
    switches: tuple[str, ...] = ()
    """The names of those that she may want before she picks a foe."""
    urge: str | None = None
    """What a condition asks of her, which nothing enforces."""
    tip: str | None = None
    """What wins the ship that she has boarded, or how to ram, if her bow has only touched one."""


class Destination(Record, frozen=True):
    id: Id
    x: Coordinate
    y: Coordinate
    altitude: Altitude | None = None


class Measure(Struct):
    feet: int
    """With what she has walked this turn."""
    walked: int
    """So many of them are behind her."""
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
    provokes: list[str]
    """The ids of the foes who seem able to strike at her on the way."""
    withdraws: bool
    """She sets out from a foe's reach, and he gets no blow for that."""
    safer: list[OfferView]
    """A withdrawal and a tumble, if they would help."""


def own_offers(known: Known, creature: Creature) -> list[OfferView]:
    """What she can do with no target, for those who know her figures."""
    if not known.has_figures(creature.id):
        return []
    boardings = [offer_view(known, one) for one in _boardings(known, creature)]
    if len(boardings) == 1:  # There is only the one ship that it can mean.
        boardings[0].label = "".join(boardings[0].label.partition(" aboard")[:2])
    found = offers(known.board, known.clock, creature)
    views = [_with_target(known.board, offer_view(known, one)) for one in found]
    return boardings + views + _ways_back(known, creature, found)


def _ways_back(known: Known, creature: Creature, found: list[Offer]) -> list[OfferView]:
    """Onto the nearest of her side's vehicles that stands still, unless she is offered its seat."""
    if creature.aboard or creature.mount or not creature.can_act:
        return []
    if any(isinstance(one.deed, Walk) and one.is_open for one in found):
        return []
    board = known.board
    near = board.around(creature.rect.grown(creature.speed_now // FEET))
    still = (one for one in near if isinstance(one, Vehicle) and not (one.speed or one.wrecked))
    hers = [one for one in still if _is_hers(board, creature, one)]
    hers.sort(key=lambda one: (gap_to(board, creature, one).feet(board.options), one.id))
    walks = (walk for one in hers for walk in Walk.offered_at(board, known.clock, creature, one))
    way = next((one for one in walks if one.is_open), None)
    return [replace(offer_view(known, way), spare=True)] if way else []


def _is_hers(board: Board, creature: Creature, vehicle: Vehicle) -> bool:
    """One of no side goes by those aboard."""
    owners: list[Vehicle | Creature] = [vehicle] if vehicle.side else [*board.aboard(vehicle)]
    return any(one.is_ally_of(creature) for one in owners)


def _with_target(board: Board, view: OfferView) -> OfferView:
    """No heading says what this shot is at, so its button does."""
    if isinstance(shot := view.command, LayAndFire) and not view.why_not:
        bank = shot.ship(board).banks[shot.bank]
        target = board.thing(shot.target)
        view.label = f"Fire at {target.title}"
        hostile = isinstance(target, Vehicle) and target.is_foe_of(shot.actor(board))
        view.parts = hostile and not bank.make.dc
        view.effect = ", ".join(filter(None, (bank.name.lower(), view.effect)))
    return view


def _boardings(known: Known, creature: Creature) -> list[Offer]:
    """Of a foe that her own ship lies grappled with."""
    board, ship = known.board, ship_of(known.board, creature)
    lashed = (board.things.get(id) for id in ship.grapples) if ship else ()
    hostile = (one for one in lashed if isinstance(one, Vehicle) and one.is_foe_of(creature))
    found = (one for foe in hostile for one in Walk.offered_at(board, known.clock, creature, foe))
    return [one for one in found if one.is_open]


def prospects(known: Known, creature: Creature) -> Prospects:
    if not known.has_figures(creature.id):
        return Prospects(None, [])
    left = actions_left(known.clock.spent_by(creature.id), creature)
    board, mount = known.board, known.board.mount_of(creature)
    own = own_offers(known, creature)
    hooks = (one.command.ships(board) for one in own if isinstance(one.command, Grapple))
    may_ram = any(ship.berth and is_lined_up(ship, foe) for ship, foe in hooks)
    return Prospects(
        left,
        own,
        feet_to_ride(mount) if mount else None,
        tuple(
            why_not_cast(creature) or Cast(creature.id, one).cannot_pay(board, known.clock)
            for one in creature.powers
        ),
        (mount or creature).can_fly,
        tuple(one.name for one in beyond_blows(creature)),
        urge(creature),
        to_win_boarding(board, creature) or (f"{HOW_TO_RAM.capitalize()}." if may_ram else None),
    )


def measure(known: Known, to: Destination) -> Measure:
    board, walk = known.board, Walk(to.id, to.x, to.y, to.altitude)
    way, offer = walk.way(board), offer_view(known, walk.offer(board, known.clock))
    gone = known.clock.spent_by(to.id).feet if way.mover.id == to.id else way.mover.covered
    climbs = next((path.climbed.title for path in way.footpaths(board) if path.climbed), None)
    changes_deck = way.leap or way.aboard != way.mover.aboard
    foes = [] if offer.why_not else walk.threats(board, known.clock)
    paid = known.clock.spent_by(to.id).plus(walk.price(board, known.clock))
    beset = threatening(board, known.clock, walk.actor(board))
    risky = (foes or way.barred_by(board)) and known.has_figures(to.id)
    return Measure(
        feet=gone + way.feet(board),
        walked=gone,
        jump=offer.label if changes_deck else "",
        leap=offer if changes_deck else None,
        over=bool(offer.objection),
        objection=offer.objection,
        cost=offer.cost,
        end=way.end,
        hazards=[area.id for area in way.hazards(board)],
        altitude=way.flight.altitude if way.flight else None,
        climbs=climbs,
        provokes=[one.id for one in foes],
        withdraws=bool(beset) and walk.withdraws(board, paid),
        safer=[offer_view(known, one) for one in (walk.safer(board, known.clock) if risky else ())],
    )


def _heavy_penalties(check: Check) -> tuple[Term, ...]:
    terms = tuple(one for one in check.bonus if one.value < 0)
    return terms if total(terms) <= _WORTH_LISTING else ()


def offer_view(known: Known, offer: Offer) -> OfferView:
    deed, board, clock = offer.deed, known.board, known.clock
    view = OfferView(label(board, deed), deed, offer.why_not, offer.objection, defence=deed.defence)
    secret = not known.has_figures(getattr(deed, "target", None))
    view.effect, view.spare = effect(board, clock, deed, secret), offer.spare
    if offer.check:
        check = known.check(offer.check, deed.id, offer.against or deed.opponent(board) or deed.id)
        view.bonus, view.against = check.bonus, check.against
        view.penalties = () if deed.defence == "AC" else _heavy_penalties(check)
        if check.against:
            view.dc, view.chance = (
                check.dc,
                _chance(board, deed, check) if board.options.odds else None,
            )
    if not isinstance(deed, VehicleAct):
        view.cost = in_words(clock.spent_by(deed.id), deed.actor(board), deed.price(board, clock))
        # A tumble's odds tell of its risk.
        if not (offer.why_not or offer.against) and deed.threats(board, clock):
            view.cost = " · ".join(filter(None, (view.cost, "provokes")))
    if isinstance(deed, Fire) and not secret and view.effect:
        part = victim_of(board.thing(deed.target), Aim(deed.part, deed.puller))
        view.effect += f", against {part.hp} hp"
    if harm := crippling(board, deed):
        view.effect = f"{view.effect} · {harm}" if view.effect else harm
    if isinstance(deed, Grapple) and deed.vehicle(board).berth:
        view.effect = "no roll if she wants it too"  # Or its odds would promise one.
    if isinstance(deed, Cast) and deed.power.heals and deed.power.size:
        caught, caster = map(board.thing, deed.caught(board)), deed.actor(board)
        hostile = (one for one in caught if isinstance(one, Creature) and one.is_foe_of(caster))
        foes = sum(works_on(caster, deed.power, deed.power, Victim(one)) for one in hostile)
        view.effect = f"{view.effect}" + f", {counted(foes, 'foe')} in it too" * bool(foes)
    leap = deed.way(board).leap if offer.check and isinstance(deed, Walk) else None
    if leap and offer.check and offer.check.chance < 1 and leap.risks_a_swim(board):
        view.effect = ", ".join(filter(None, (view.effect, "risks a swim")))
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
    if isinstance(deed, TakeReins):
        _with_true_check(known, deed, view)
        view.effect = " · ".join(filter(None, (view.effect, "no action, from anywhere aboard")))
    if isinstance(deed, BidForReins) and deed.may_take_over(board):
        view.effect = " · ".join(
            filter(None, (view.effect, "it cannot be steered on your next turn"))
        )
    if dice := _fall_dice(board, offer):
        view.fall = f"{dice}d6"
    return view


def _with_true_check(known: Known, bid: TakeReins, view: OfferView) -> None:
    """Her roll will name all that hinders it, so the button does too, whoever's vehicle it is."""
    if not (check := bid.check(known.at_the_helm(bid.vehicle(known.board).id))):
        return
    view.bonus, view.against, view.dc = check.bonus, check.against, check.dc
    view.penalties = tuple(one for one in check.bonus[1:] if one.value < 0)
    said = [f"{one.label} {signed(one.value)} DC" for one in check.against[1:]]
    if known.board.options.odds:  # Without them, the button opens with her modifier.
        view.chance = check.chance
        said.append(f"{signed(total(check.bonus))} to the roll")
    view.effect = " · ".join(said)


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
