"""Taking the party into the next scene. Its pieces keep their ids, and so their players."""

import secrets
from collections.abc import Collection, Iterator
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from wideturn.library.creatures import PARTY
from wideturn.library.samples import blank
from wideturn.rules.combat.mooring import keep_berths
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.happenings import Mended
from wideturn.rules.engine.play import Play
from wideturn.rules.model.berthing import unberthed
from wideturn.rules.model.board import Board
from wideturn.rules.model.conditions import Condition
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.effect import Effects
from wideturn.rules.model.fields import Id, Record, Refusal
from wideturn.rules.model.obstacle import Object
from wideturn.rules.model.scene import Actor, Scene, Thing
from wideturn.rules.model.space import free_deck, free_ground, standing_at
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.amending import righted
from wideturn.rules.turn.game import in_preparation, new_game
from wideturn.rules.turn.naming import name_apart
from wideturn.rules.turn.preparing import has_initiatives
from wideturn.table.commands.adding import is_stock_driver
from wideturn.table.commands.arrival import Arrival
from wideturn.table.commands.designs import Portable, as_new
from wideturn.table.commands.draft import Draft
from wideturn.table.commands.kits import Kit, at_rest, moved, relinked
from wideturn.table.commands.scenes import start_over
from wideturn.table.commands.starting import start
from wideturn.table.log.lines import MovedOn
from wideturn.table.seats import Roster

MAX_PARTY = 200

_NEXT = ": the next scene"
_OF_HER_PLACE = ("x", "y", "altitude", "aboard", "mount", "initiative")

Piece = Vehicle | Creature
_Ids = Annotated[tuple[Id, ...], Meta(max_length=MAX_PARTY)]


class Company(Record, frozen=True, kw_only=True):
    """The GM's changes to who comes along."""

    bring: _Ids = ()
    leave: _Ids = ()
    rested: bool = False
    """Days have passed: wounds and damage are gone, and powers are back."""


class Traveller(Struct):
    id: str
    name: str
    coming: bool
    """Unless the GM says otherwise."""


def _pieces(board: Board) -> list[Piece]:
    return [*(v for v in board.every(Vehicle) if not v.destroyed), *board.every(Creature)]


def usual_party(board: Board, roster: Roster) -> set[str]:
    """The side called Party, the players' pieces, the vehicles that those ride as friends, and the
    friends aboard them. The dead stay behind, unless they are a player's.
    """
    pieces = [one for one in _pieces(board) if roster.holder(one.id) or one.state != "dead"]
    own = [
        one for one in pieces if roster.holder(one.id) or one.side.casefold() == PARTY.casefold()
    ]
    ids = {one.id for one in own}
    for one in own:
        deck = one if isinstance(one, Vehicle) else board.carrier(one)
        if deck and (deck.id in ids or deck.driver == one.id or _is_friend(deck, one)):
            ids.add(deck.id)
            ids.update(r.id for r in board.aboard(deck) if not (r.is_foe_of(one) or r.dead))
    return _with_company(board, ids)


def _with_company(board: Board, ids: set[str]) -> set[str]:
    """A vehicle brings its driver, and a rider her mount."""
    pieces = (one for one in _pieces(board) if one.id in ids)
    others = (one.driver if isinstance(one, Vehicle) else one.mount for one in pieces)
    return ids.union(filter(None, others))


def _is_friend(deck: Vehicle, rider: Piece) -> bool:
    return deck.is_ally_of(rider) or not (deck.npc or deck.is_foe_of(rider))


def _part_of_a_vehicle(board: Board, roster: Roster) -> dict[str, str]:
    """The drivers who came with their vehicles, and come or stay with them."""
    driven = ((board.driver(one), one.id) for one in board.every(Vehicle) if not one.destroyed)
    return {
        driver.id: id
        for driver, id in driven
        if driver and is_stock_driver(driver) and not roster.holder(driver.id)
    }


def travellers(board: Board, roster: Roster) -> list[Traveller]:
    """Those who come, and then those who might."""
    usual, unlisted = usual_party(board, roster), _part_of_a_vehicle(board, roster)
    listed = (one for one in _pieces(board) if one.id not in unlisted)
    found = [Traveller(one.id, one.title, one.id in usual) for one in listed]
    return sorted(found, key=lambda one: not one.coming)


def _packed(board: Board, ids: Collection[str], rested: bool) -> Board:
    """Those who come, at rest and on their feet. Whoever's vehicle stays behind is on foot."""
    coming = [one for one in _pieces(board) if one.id in ids]
    decks = {one.id for one in coming if isinstance(one, Vehicle)}
    if len(coming) > MAX_PARTY:
        raise Refusal("limit", f"At most {MAX_PARTY} pieces can come along. Leave some behind.")
    things: list[Portable] = [*coming, *(one for one in board.every(Object) if one.aboard in decks)]
    staying = {one.id: one.id for one in things}
    packed, spells = Board(board.setting, {}), _given_by(coming)
    for one in things:
        on_foot = isinstance(one, Creature) and one.aboard not in decks
        hidden = board.hides(one) if on_foot else one.hidden
        ready = _on_its_feet(at_rest(_recovered(one, spells) if rested else one))
        packed.put(replace(relinked(ready, staying.get), hidden=hidden))
    return packed


def _given_by(party: list[Piece]) -> set[str]:
    """The effects of their own powers, such as a song. None of those outlasts a rest."""
    powers = (power for one in party if isinstance(one, Creature) for power in one.powers)
    return {part.effect.key for power in powers for part in power.every_part if part.effect}


def _recovered(piece: Portable, spells: set[str]) -> Portable:
    """Each keeps its place. No rest raises the dead."""

    def left(effects: Effects) -> Effects:
        return tuple(one for one in effects if one.key not in spells)

    if isinstance(piece, Vehicle):
        team = tuple(replace(one, effects=left(one.effects)) for one in piece.team)
        return replace(as_new(replace(piece, team=team)), driver=piece.driver)
    if isinstance(piece, Creature) and not piece.dead:
        fresh = as_new(replace(piece, effects=left(piece.effects)))
        return replace(fresh, aboard=piece.aboard, mount=piece.mount)
    return piece


def _on_its_feet(piece: Portable) -> Portable:
    """Each rolls a new initiative there."""
    if isinstance(piece, Vehicle):
        piece = unberthed(piece) if piece.berth else piece
        return replace(righted(righted(piece)), initiative=0)
    if isinstance(piece, Creature):
        piece = replace(piece, initiative=piece.initiative and 0)
        return piece.rid_of(Condition.PRONE) if piece.hp >= 0 else piece
    return piece


def _kits(packed: Board, apart: Collection[str]) -> Iterator[Kit]:
    """Vehicles first. The creatures `apart` have places of their own, and are left out."""
    kept = {id: id for id in packed.things if id not in apart}
    rest = Board(packed.setting, {id: relinked(packed.things[id], kept.get) for id in kept})
    for vehicle in rest.every(Vehicle):
        yield Kit(vehicle, tuple(rest.load(vehicle)))
    for creature in rest.every(Creature):
        if not (creature.aboard or creature.mount):
            rider = rest.rider_of(creature)
            yield Kit(creature, (rider,) if rider else None)


def next_scene(draft: Draft, scene: Scene, company: Company, ready: bool = True) -> None:
    """A scene that is `ready` and has its initiatives starts at once."""
    old, roster = draft.state.board, draft.roster
    coming = usual_party(old, roster) | _with_company(old, set(company.bring))
    drivers = _part_of_a_vehicle(old, roster)
    coming -= {id for id in drivers if drivers[id] in company.leave and id not in company.bring}
    party = _packed(old, coming.difference(company.leave), company.rested)
    board = Board.of(scene)
    started = ready and has_initiatives(board)
    twins = {id for id, one in party.things.items() if _is_twin(board.things.get(id), one)}
    # An id must go on meaning one thing: to a seat, to the log, and after an undo.
    used = {*old.things, *(id for seat in roster.seats for id in seat.pieces)}
    board = _with_new_ids(board, used.intersection(board.things) - twins)
    others = [id for id in board.things if id not in twins]

    _place(board, party, twins, roster)
    play = Play(board)
    keep_berths(play, newly=True)
    _settle(play, party)
    names = {one.name for one in party.things.values() if not party.hides(one)}
    for id in others:
        if isinstance(namesake := play.board.things[id], Actor) and namesake.name in names:
            name_apart(play, namesake)

    start_over(draft, in_preparation(new_game(play.board.scene())))
    # The seats stay as they are, so that an undo gives back what was left behind.
    draft.roster = replace(roster, alone=False)
    if roster.auto_named:
        untitled = scene.name in ("", blank().name)
        # Players who join before Start should not think that it is the last scene.
        name = f"{roster.name.removesuffix(_NEXT)[:60]}{_NEXT}" if untitled else scene.name
        draft.roster = replace(draft.roster, name=name, name_is_stale=untitled)
    # Whoever has a tactic plays by itself again from Start, but no hero does.
    draft.roster = replace(draft.roster, everyone=False, playing_out=False, stalled="")
    draft.events.append(MovedOn(Rule.GM, "", "The party moves on to the next scene.", cited=False))
    draft.events += _new_drivers(party, draft.board)
    if started:
        draft.stop_tactics()  # Or they would run off with it before she has looked.
        start(draft)
    draft.sum_up("the move to the next scene")
    draft.reply.kind = "scene"


def _new_drivers(party: Board, board: Board) -> Iterator[Mended]:
    """Tells the GM of each of the party who has been given reins that she did not come with."""
    for vehicle in board.every(Vehicle):
        driver, was = board.driver(vehicle), party.things.get(vehicle.id)
        kept = isinstance(was, Vehicle) and was.driver == vehicle.driver
        if driver and driver.id in party.things and not kept:
            text = f"{driver.title} now drives {vehicle.title}. Its card can change that."
            yield Mended(Rule.GM, "", text)


def _place(board: Board, party: Board, twins: set[str], roster: Roster) -> None:
    """Each piece takes its twin's place if it has one, and otherwise the nearest that suits it."""
    arrival, people = Arrival(board), [one for one in party.every(Creature) if one.id in twins]
    for one in people:
        there = board.get(Creature, one.id)
        board.put(replace(one, **{name: getattr(there, name) for name in _OF_HER_PLACE}))
    kits = [*_kits(party, {one.id for one in people})]
    stock = (one.id for one in party.every(Creature) if is_stock_driver(one))
    staying = {id for id in stock if not roster.holder(id)}
    for kit in kits:
        if kit.thing.id in twins:
            _put(board, _in_place_of(board, kit))
    for kit in kits:
        for part in () if kit.thing.id in twins else arrival.unload(kit, staying):
            _put(board, arrival.place(part))


def _put(board: Board, kit: Kit) -> None:
    for one in (kit.thing, *(kit.aboard or ())):
        board.put(one)


def _settle(play: Play, party: Board) -> None:
    """Nobody shares a square, and a vehicle with any of the party aboard has a fit driver."""
    board = play.board
    for one in map(play.now, party.every(Creature)):
        deck = board.carrier(one)
        if not (one.mount or board.driven_by(one)) and standing_at(board, one.rect, one, deck):
            aboard = deck and free_deck(board, deck, one.rect, one)
            x, y, _, _ = aboard or free_ground(board, one.rect, one)
            play.change(one, x=x, y=y, aboard=one.aboard if aboard else None)
    for vehicle in [*board.every(Vehicle)]:
        driver = board.get(Creature, vehicle.driver) if vehicle.driver else None
        if not (driver and driver.aboard == vehicle.id and driver.hp >= 0 and not driver.mount):
            own = (one for one in board.aboard(vehicle) if one.id in party.things and one.can_act)
            fit = (one for one in own if not (one.mount or board.rider_of(one)))
            best = max(fit, key=lambda one: one.driving or 0, default=None)
            board.put(replace(vehicle, driver=best.id if best else None))


def _is_twin(found: Thing | None, own: Thing) -> bool:
    """Whether it is the same piece, as in a copy of this table that the GM has prepared."""
    if not found or (type(found), found.kind, found.name) != (type(own), own.kind, own.name):
        return False
    if isinstance(found, Vehicle) and isinstance(own, Vehicle):
        return (found.width, found.length) == (own.width, own.length)
    if isinstance(found, Creature) and isinstance(own, Creature):
        return found.size is own.size
    return True


def _in_place_of(board: Board, kit: Kit) -> Kit:
    own = kit.thing
    assert isinstance(own, Vehicle)
    found = board.get(Vehicle, own.id)
    found = (unberthed(found) if found.berth else found).with_team_length(own.team_length)
    speed = 0 if own.wrecked or own.team_down else min(found.speed, own.top_speed)
    own = replace(
        own,
        speed=speed,
        altitude=found.altitude,
        driver=own.driver or found.driver,
        initiative=found.initiative,
        tactic=found.tactic,
    )
    return moved(replace(kit, thing=own), found.pose)


def _with_new_ids(board: Board, ids: Collection[str]) -> Board:
    new = {id: f"{id[:55]}-{secrets.token_hex(4)}" for id in ids}

    def renamed(id: str) -> str:
        return new.get(id, id)

    things = [relinked(thing, renamed) for thing in board.things.values()]
    objective = board.setting.objective and relinked(board.setting.objective, renamed)
    return Board(replace(board.setting, objective=objective), {one.id: one for one in things})
