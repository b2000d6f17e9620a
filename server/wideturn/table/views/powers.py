"""A creature's powers as buttons, and one of them as it is being aimed."""

from collections import Counter
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from wideturn.library.spells import MAX_CASTER_LEVEL, STOCK, stock_power
from wideturn.rules.combat.areas import (
    Casting,
    Victim,
    shares_of,
    squares_of,
    victims_of,
    why_not_there,
)
from wideturn.rules.combat.attacks import attack_check, gap_to
from wideturn.rules.combat.powers import blow_of
from wideturn.rules.combat.victims import works_on
from wideturn.rules.model.area import Compass, blocks_of
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Id, Record, Refusal
from wideturn.rules.model.grid import Rect
from wideturn.rules.model.obstacle import Object, Point
from wideturn.rules.model.parts import WHOLE
from wideturn.rules.model.power import MAX_POWERS, MAX_TARGETS, Affects, Power, Shape, Victims
from wideturn.rules.model.scene import Actor, Thing
from wideturn.rules.model.terms import total
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.acts.casting import Cast, burst_helps
from wideturn.rules.turn.aiming import aimed, why_left_out
from wideturn.rules.turn.best_aim import best_aim, from_best_corner
from wideturn.secrecy.known import Known
from wideturn.table.log.phrases import some_of
from wideturn.table.views.offers import OfferView, offer_view
from wideturn.table.views.ranges import Looker, Range, foes_by_name, friends, ranges_from


class Pointing(Record, frozen=True):
    """A creature aims one of her powers."""

    id: Id
    power: Annotated[int, Meta(ge=0, lt=MAX_POWERS)]
    point: Point | None = None
    thing: Id | None = None
    """What is at that point. With no point, an area is put where it best catches that."""
    targets: Annotated[tuple[Id, ...], Meta(max_length=MAX_TARGETS)] | None = None
    """Those that she has picked one by one."""
    turned: bool = False
    """A wall runs the other way."""


class Reached(Struct):
    id: str
    name: str
    rect: Rect
    friend: bool
    """Of the caster's side, and about to be harmed."""
    foe: bool
    """Against her, and about to be helped."""


class Approach(Struct):
    """The walk that comes before a touch."""

    id: str
    """Of whoever moves: her mount, if she stays in the saddle."""
    trail: list[Rect]


class PowerArea(Struct):
    """What everyone is shown of a power that is being aimed."""

    blocks: tuple[Rect, ...] = ()
    caught: tuple[Reached, ...] = ()
    look: str = ""
    walk: Approach | None = None


class Share(Struct):
    """One target's missiles or rays."""

    id: str
    count: int
    more: tuple[str, ...] = ()
    """The `targets` that give her one more, if another can spare it."""


class Aimed(PowerArea, kw_only=True):
    offer: OfferView | None = None
    """None until she has said where."""
    hostile: bool = False
    """It is meant for her foes."""
    likely: tuple[Range, ...] = ()
    """Those whom she is likely to mean: the nearest first, or for a cure the neediest."""
    left_out: tuple[Range, ...] = ()
    """Hurt friends whom a healing burst around her misses."""
    passed_over: str = ""
    """Those whom she means and it misses, and why."""
    otherwise: OfferView | None = None
    """In a foe's reach, one of the two offers is cast defensively."""
    shares: tuple[Share, ...] = ()


class Training(Record, frozen=True):
    level: Annotated[int, Meta(ge=1, le=MAX_CASTER_LEVEL)]
    ability: Annotated[int, Meta(ge=-5, le=30)] = 0
    ray: Annotated[int, Meta(ge=-20, le=100)] = 0


class StockPowers(Struct):
    powers: list[Power]


def stock_powers(training: Training) -> StockPowers:
    level, ability, ray = training.level, training.ability, training.ray
    return StockPowers([stock_power(name, level, ability, ray) for name in sorted(STOCK)])


def cast_for(board: Board, pointing: Pointing) -> Cast | None:
    caster = board.get(Creature, pointing.id)
    if pointing.power >= len(caster.powers):
        raise Refusal("missing", f"{caster.title} no longer has that power.")
    power = caster.powers[pointing.power]
    if pointing.targets:
        return Cast(caster.id, power, targets=pointing.targets)
    needs_a_place = power.range or power.shape in (Shape.CONE, Shape.LINE, Shape.WALL)
    thing = board.thing(pointing.thing) if pointing.thing else None
    if needs_a_place and pointing.point is None:
        return best_aim(board, caster, power, thing) if isinstance(thing, Actor) else None
    deed = aimed(board, caster, power, pointing.point if needs_a_place else None, thing)
    if power.shape is Shape.BURST and not power.range:
        spared = (pointing.thing,) if power.spares and pointing.thing else ()
        return replace(from_best_corner(board, deed), targets=spared)
    if (
        isinstance(thing, Actor)
        and power.shape is Shape.BURST
        and why_not_there(board, deed.casting(board))
    ):
        return best_aim(board, caster, power, thing)
    if pointing.turned and power.shape is Shape.WALL:
        (x, y), (own_x, own_y) = Rect(*deed.casting(board).at).centre, board.space(caster).centre
        return replace(
            deed, toward=Compass.EAST if abs(x - own_x) >= abs(y - own_y) else Compass.NORTH
        )
    return deed


def area_of(board: Board, deed: Cast) -> PowerArea:
    """With only those who are on this board."""
    there = tuple(id for id in deed.targets if id in board.things)
    walk = None
    # A walk up to someone who is hidden would show where she is.
    if deed.walk and there == deed.targets:
        way = deed.walk.way(board)
        walk, board = Approach(way.mover.id, [way.start, way.end]), deed.after_walk(board)
    casting = replace(deed, targets=there).casting(board)
    squares = squares_of(board, casting)
    victims = [one for one in victims_of(board, casting, squares) if _is_meant(casting, one)]
    # People are named before their horses.
    victims.sort(key=lambda one: not _is_a_person(board, one.thing))
    counts = Counter((one.thing.id, one.aim == WHOLE) for one in victims)
    caught = {
        (key := (one.thing.id, one.aim == WHOLE)): _reached(board, casting, one, counts[key])
        for one in victims
    }
    power = deed.power
    look = next((one.energy for one in power.every_part if one.energy), None)
    shown = look or "positive" * bool(power.heals)
    return PowerArea(blocks_of(squares), tuple(caught.values()), shown, walk)


def _is_a_person(board: Board, thing: Thing) -> bool:
    return isinstance(thing, Creature) and not board.rider_of(thing)


def _is_meant(casting: Casting, victim: Victim) -> bool:
    """Who is undead may be a secret, so that is left out of account."""
    caster, power = casting[:2]
    if isinstance(victim.thing, Object):
        return power.shape is Shape.TARGETS
    if power.affects in (Affects.LIVING, Affects.UNDEAD):
        power = replace(power, affects=Affects.CREATURES)
    parts = (works_on(caster, power, one, victim) for one in power.every_part)
    return bool(power.hazard) or any(parts)


def _reached(board: Board, casting: Casting, victim: Victim, count: int) -> Reached:
    """`count` is how many of a team it reaches."""
    (caster, power), (thing, aim) = casting[:2], victim
    own = thing.id == caster.id or (isinstance(thing, Actor) and thing.is_ally_of(caster))
    if isinstance(thing, Vehicle):
        some = f"{count} of " * (count < sum(not one.dead for one in thing.pullers))
        name, rect = (
            (thing.title, thing.hull)
            if aim == WHOLE
            else (f"{some}{thing.title}’s team", thing.team_block)
        )
    else:
        name, rect = thing.title, board.space(thing) if isinstance(thing, Creature) else thing.rect
    hostile = isinstance(thing, Actor) and thing.is_foe_of(caster)
    against = (one for one in power.every_part if one.victims is Victims.FOES)
    harms = power.harms or any(works_on(caster, power, one, victim) for one in against)
    return Reached(thing.id, name, rect, own and harms and not power.dispels, hostile and not harms)


def is_for_foes(power: Power) -> bool:
    return power.harms or bool(power.wall or (power.gist and power.size))


def aimed_at_foes(caster: Creature) -> tuple[int, ...]:
    """The numbers of those powers. One that only spreads around her is aimed at nobody."""
    return tuple(
        number
        for number, power in enumerate(caster.powers)
        if is_for_foes(power) and (power.range or power.shape in (Shape.CONE, Shape.LINE))
    )


def _likely(
    known: Known, caster: Creature, power: Power, foes: list[Range] | None
) -> tuple[Range, ...]:
    """Her friends, if it is not for `foes`. Those aboard are listed too."""
    found = friends(known, caster) if foes is None else foes
    board = known.board
    first = [] if foes is None else foes_by_name(known, caster)
    if power.dispels:
        afflicted = (one for one in friends(known, caster) if _is_bewitched(board.thing(one.id)))
        first = [*afflicted, *first]
    if power.heals and foes is None:
        found = sorted(found, key=lambda one: _need(board.thing(one.id)), reverse=True)
    named = {one.id: one for one in (*first, *found)}

    def can_have(id: str) -> bool:
        casting = Cast(caster.id, power, targets=(id,)).casting(board)
        return power.shape is not Shape.TARGETS or bool(victims_of(board, casting, []))

    return tuple(one for one in named.values() if can_have(one.id))


def _need(thing: Thing) -> tuple[bool, bool, bool]:
    """The dying, then the others who are down, then the hurt."""
    hurt = thing.missing > 0 if isinstance(thing, Creature) else thing.hp < thing.max_hp
    return thing.state == "dying", isinstance(thing, Creature) and thing.hp <= 0, hurt


def _is_bewitched(thing: Thing) -> bool:
    effects = thing.effects if isinstance(thing, Actor) else ()
    return any(one.caster_level and one.is_harmful for one in effects)


def _in_need(board: Board, deed: Cast, id: str | None) -> Creature | None:
    """That friend, if a burst around the caster would help her. A walk toward one who is hidden
    would show where she is.
    """
    one = board.things.get(id or "")
    if deed.power.range or not isinstance(one, Creature) or board.hides(one):
        return None
    return one if burst_helps(deed.actor(board), deed.power, one) else None


def _passed_over(board: Board, deed: Cast, first: str, likely: tuple[Range, ...]) -> str:
    names: dict[str, list[str]] = {}
    if deed.power.times == 1 and isinstance(tapped := board.thing(first), Actor):
        for one in (board.thing(each.id) for each in likely if each.id not in deed.targets):
            if isinstance(one, Creature) and one.is_ally_of(tapped) and one.hp >= 0:
                names.setdefault(why_left_out(board, deed, tapped, one), []).append(one.title)
    return " ".join(f"Not {some_of(some)}: {why}." for why, some in names.items())


def _spared(board: Board, deed: Cast) -> str:
    out = replace(deed, power=replace(deed.power, spares=0)).caught(board) - deed.caught(board)
    names = sorted(board.thing(id).title for id in out)
    most = f"Selective Channeling spares up to {deed.power.spares}. Tap another to spare instead"
    return f"Not {some_of(names)}: {most}." if names else ""


def _falls_short(board: Board, deed: Cast, id: str) -> str:
    """A line or a cone can be cast at someone beyond its end."""
    target, power = board.thing(id), deed.power
    if power.shape not in (Shape.LINE, Shape.CONE) or not isinstance(target, Actor):
        return ""
    feet = gap_to(board, deed.actor(board), target).feet(board.options)
    if feet <= power.size:
        return ""
    return f"Not {target.title}: {feet} ft away, and it ends at {power.size} ft."


def _shares(casting: Casting, victims: list[Victim]) -> tuple[Share, ...]:
    counts = Counter(one.thing.id for one in shares_of(casting, victims))

    def with_one_more(id: str) -> tuple[str, ...]:
        spare = (other for other in reversed(counts) if other != id and counts[other] > 1)
        if giver := max(spare, key=counts.__getitem__, default=None):
            return tuple((counts + Counter([id]) - Counter([giver])).elements())
        return ()

    return tuple(Share(id, count, with_one_more(id)) for id, count in counts.items())


def aim_power(known: Known, pointing: Pointing) -> Aimed:
    deed, caster = cast_for(known.board, pointing), known.board.get(Creature, pointing.id)
    power = caster.powers[pointing.power]
    hostile = is_for_foes(power)
    foes = ranges_from(known, Looker(caster.id)).foes
    likely = _likely(known, caster, power, foes if hostile else None)
    bare = Aimed(hostile=hostile, likely=likely)
    if not deed:
        return bare
    deed = deed.with_approach(known.board)
    if friend := _in_need(known.board, deed, pointing.thing):
        deed = deed.reaching(known.board, friend) or deed
    if power.heals and power.size:
        inside = deed.caught(known.board)
        outside = (one for one in likely if one.id not in inside)
        bare.left_out = tuple(one for one in outside if _in_need(known.board, deed, one.id))
    if (
        power.shape is Shape.TARGETS
        and deed.targets
        and power.targets > 1
        and pointing.thing
        and not (pointing.targets or hostile)
    ):
        bare.passed_over = _passed_over(known.board, deed, pointing.thing, likely)
    ways = (one.offer(known.board, known.clock) for one in deed.ways(known.board, known.clock))
    offers = [offer_view(known, one) for one in ways]
    board = deed.after_walk(known.board)
    area, casting = area_of(known.board, deed), deed.casting(board)
    if power.spares:
        bare.passed_over = _spared(known.board, deed)
    if hostile and pointing.thing and all(one.id != pointing.thing for one in area.caught):
        bare.passed_over = _falls_short(board, deed, pointing.thing)
    victims = victims_of(board, casting, []) if deed.power.shape is Shape.TARGETS else []
    bare.shares = _shares(casting, victims)
    if victims and (blow := blow_of(casting, deed.power, victims[0])):
        check = known.check(attack_check(board, blow), deed.id, blow.target.id)
        odds = check.against and board.options.odds
        to_hit = f"{check.chance:.0%} to hit" if odds else f"{total(check.bonus):+} to hit"
        to_hit += " · the shot provokes" * (power.is_shot and len(offers) > 1)
        offers = [replace(one, effect=to_hit) for one in offers]
    return replace(bare, **asdict(area), offer=offers[0], otherwise=next(iter(offers[1:]), None))
