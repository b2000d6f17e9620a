"""What a creature can do to the thing that she has tapped."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from wideturn.rules.combat.attacks import Blow, cover_of, gap_to, why_not_reach
from wideturn.rules.combat.flanking import flanks
from wideturn.rules.combat.foes import nearest_first
from wideturn.rules.combat.switches import bearing_on
from wideturn.rules.model.attack import Attack
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Id, Modifier, Record
from wideturn.rules.model.grid import FEET
from wideturn.rules.model.parts import PartName
from wideturn.rules.model.scene import Actor, Thing
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.act import Offer
from wideturn.rules.turn.actions_left import actions_left, is_a_step
from wideturn.rules.turn.acts.attacking import Assault, FullAttack, Stance, Strike, attack_offers
from wideturn.rules.turn.acts.casting import Cast
from wideturn.rules.turn.acts.finishing import CoupDeGrace
from wideturn.rules.turn.acts.reins import Seize
from wideturn.rules.turn.acts.seafaring import LayAndFire
from wideturn.rules.turn.acts.walking import StandUp, Walk
from wideturn.rules.turn.acts.walking_up import plain_walks, walks_up_to
from wideturn.rules.turn.offers import other_offers
from wideturn.rules.turn.openings import threatening
from wideturn.secrecy.known import Known
from wideturn.table.views.offers import OfferView, offer_view
from wideturn.table.views.powers import aimed_at_foes
from wideturn.tactics.blows import fights_close, promise

_UNARMED = Attack(name="Unarmed", bonus=0, damage="1d3")


class Sizing(Record, frozen=True):
    """A creature sizes up a target, with one of her attacks."""

    id: Id
    target: Id
    attack: Annotated[int, Meta(ge=0, le=19)] | None = None
    """Default: of those that can hit it, the one that she `likes`, or else the most promising."""
    likes: Annotated[int, Meta(ge=0, le=19)] | None = None
    modifier: Modifier = 0
    flanking: bool | None = None
    """Default: as they stand."""
    split: bool = False
    """She means to send the blows of a full attack at different foes."""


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
    aboard: tuple[str, ...] = ()
    """The ids of the foes that it carries beside its driver, since their tokens are hard to tap."""
    splits: bool = False
    """One attack is not the same as the first blow of her full attack, so she may choose."""
    flanking: bool = False
    powers: tuple[int, ...] = ()
    """The numbers of those of hers that are for foes and can be aimed, unless it is a friend."""


def target_offers(known: Known, sizing: Sizing) -> TargetOffers:
    board, clock = known.board, known.clock
    creature, target = board.get(Creature, sizing.id), board.thing(sizing.target)
    weapons: dict[int | None, Attack] = dict(enumerate(creature.attacks)) or {None: _UNARMED}
    flanking = flanks(board, creature, target) if sizing.flanking is None else sizing.flanking
    stance = Stance(sizing.modifier, flanking, allowed=known.is_whole)
    stepped = _after_a_step(known, creature, target) if sizing.attack is None else None
    beset = bool(threatening(board, clock, creature))

    def made_with(number: int | None) -> list[Offer]:
        return attack_offers(board, clock, creature, target, weapons[number], stance)

    def fitness(number: int | None) -> tuple[bool, bool, bool, bool, float]:
        found, there = made_with(number), board
        if stepped and not weapons[number].range and all(one.why_not for one in found):
            there, moved = stepped, stepped.get(Creature, creature.id)
            found = attack_offers(there, clock, moved, target, weapons[number], stance)
        deeds = [one.deed for one in found if one.is_open and isinstance(one.deed, Assault)]
        best = max((promise(there, clock, one) for one in deeds), default=0)
        barred = all(one.why_not for one in found)
        # Of weapons that all fail her, it is the bow whose reason she wants to hear.
        unlikely = not weapons[number].range if barred else number != sizing.likes
        return not deeds, barred, unlikely, beset and bool(weapons[number].range), -best

    picked = sizing.attack if sizing.attack in weapons else min(weapons, key=fitness)
    friendly = isinstance(target, Actor) and target.is_ally_of(creature)
    spared = (friendly and not known.is_whole) or target.id == creature.mount
    wall = cover_of(board, creature, target)
    made = whole = made_with(picked)
    if picked is not None and not clock.spent_by(creature.id).attacks:
        # A line such as Rapid Shot's lowers a weapon's bonus only in a full attack.
        own = weapons[picked]
        same = (n for n, one in weapons.items() if (one.name, one.range) == (own.name, own.range))
        keenest = max(same, key=lambda n: (weapons[n].damage == own.damage, weapons[n].bonus))
        if sizing.attack is None and keenest != picked:
            single = (one for one in made_with(keenest) if isinstance(one.deed, Strike))
            made = [*single, *(one for one in made if not isinstance(one.deed, Strike))]
    strikes = (one.deed for one in made if isinstance(one.deed, Strike))
    splits = any(one.is_open and isinstance(one.deed, FullAttack) for one in made) and (
        made is not whole or any(one.alone or one.vital for one in strikes)
    )
    if splits and sizing.split:
        first = stance._replace(split=True)
        made = attack_offers(board, clock, creature, target, weapons[picked], first)
    views = [] if spared else [offer_view(known, one) for one in made]
    others = other_offers(board, clock, creature, target)
    for number, (deed, *_) in enumerate(others):
        if isinstance(deed, CoupDeGrace):
            others[number] = deed.wielding(board, clock, weapons[picked])
    if isinstance(target, Creature) and (friendly or not board.driven_by(target)):
        # She has not tapped a friend or a passenger to hear why she cannot seize the reins.
        others = [one for one in others if not (isinstance(one.deed, Seize) and one.why_not)]
    if creature.prone:
        others.insert(0, StandUp(creature.id).offer(board, clock))
    feet = gap_to(board, creature, target).feet(board.options)
    if feet > 2 * creature.best_speed:
        # From so far, nobody wonders why she cannot leap.
        others = [one for one in others if not (isinstance(one.deed, Walk) and one.why_not)]
    can_attack = any(one.is_open for one in made)
    approach = None if friendly else _approach(known, creature, target, weapons[picked], can_attack)
    return TargetOffers(
        feet=feet,
        attack=picked,
        attacks=[one for one in views if isinstance(one.command, Strike)],
        full_attacks=[one for one in views if isinstance(one.command, FullAttack)],
        others=[
            _with_goal(known, target, _with_part(offer_view(known, one)))
            for one in _worth_showing(others)
        ],
        switches=[one.name for one in bearing_on(creature, weapons[picked])],
        behind=wall.behind if wall else None,
        friendly=friendly,
        approach=approach,
        aboard=_foes_aboard(board, creature, target),
        splits=splits,
        flanking=flanking,
        powers=() if friendly else aimed_at_foes(creature),
    )


def _with_part(view: OfferView) -> OfferView:
    """Beside a shot at the sails, one at the hull says so."""
    if isinstance(view.command, LayAndFire) and view.command.part is PartName.HULL:
        view.label += " at the hull"
    return view


def _is_free(known: Known, creature: Creature, walk: Walk) -> bool:
    """A 5-foot step, which leaves her a full attack."""
    spent = known.clock.spent_by(creature.id)
    after = spent.plus(walk.price(known.board, known.clock))
    return not (creature.mount or creature.prone) and is_a_step(after)


def _after_a_step(known: Known, creature: Creature, target: Thing) -> Board | None:
    """With her beside it, if a free step takes her there."""
    board = known.board
    if not isinstance(target, Creature) or gap_to(board, creature, target).reach != 2 * FEET:
        return None
    walks = walks_up_to(board, creature, target)
    return walks[0].carried_out(board) if walks and _is_free(known, creature, walks[0]) else None


def _approach(
    known: Known, creature: Creature, target: Thing, attack: Attack, can_attack: bool
) -> OfferView | None:
    """Also for one who would rather close than shoot, or who wants a fallen foe's square."""
    if isinstance(target, Creature) and target.hp < 0 and not creature.mount:
        onto = plain_walks(known.board, creature, [(target.x, target.y)])
        if onto and onto[0].way(known.board).feet(known.board):
            step = onto[0].offer(known.board, known.clock)
            if step.is_open:
                return replace(offer_view(known, step), label=f"Stand over {target.title}")
    melee = [one for one in creature.attacks if not one.range and fights_close(creature)]
    blows = [Blow(creature, one, target) for one in (melee if attack.range else [attack])]
    far = blows and all(why_not_reach(known.board, one) for one in blows)
    if not (far and isinstance(target, Creature)):
        return None
    walks = walks_up_to(known.board, creature, target)
    offer = walks[0].offer(known.board, known.clock) if walks else None
    if not (offer and offer.is_open):
        return None
    verb = "Ride" if creature.mount else "Step" if _is_free(known, creature, walks[0]) else "Walk"
    view = replace(offer_view(known, offer), label=f"{verb} up to {target.title}")
    spent, price = known.clock.spent_by(creature.id), walks[0].price(known.board, known.clock)
    left = actions_left(spent, creature)
    if not left.standard or actions_left(spent.plus(price), creature).standard:
        return view
    if not left.move:
        if can_attack:
            return None
        view.cost = f"{price.feet} ft, standard action"
    view.effect = ", ".join(filter(None, (view.effect, "no attack after it")))
    return view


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


def _with_goal(known: Known, target: Thing, view: OfferView) -> OfferView:
    """The way aboard may go on along the deck to whoever was tapped, and its cost says so."""
    board, walk = known.board, view.command
    if not (isinstance(walk, Walk) and isinstance(target, Creature)) or view.why_not:
        return view
    creature, way, deck = walk.actor(board), walk.way(board), board.carrier(target)
    if deck and way.aboard == deck.id != creature.aboard and not walk.mount(board):
        nearest = (one.deed for one in Walk.offered_at(board, known.clock, creature, deck))
        feet = (one.way(board).feet(board) for one in nearest if isinstance(one, Walk))
        if any(way.feet(board) > one + 2 * FEET for one in feet):
            view.label += f" and go to {target.title}"
    return view


def _foes_aboard(board: Board, creature: Creature, target: Thing) -> tuple[str, ...]:
    riders = board.aboard(target) if isinstance(target, Vehicle) else []
    standing = (one for one in riders if one.is_foe_of(creature) and one.hp >= 0)
    found = (one for one in standing if not board.driven_by(one))
    return tuple(one.id for _, one in nearest_first(board, creature, found))
