"""Taking the party into the next scene. Its pieces keep their ids, and so their players."""

import secrets
from collections.abc import Collection, Iterator
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from wideturn.library.creatures import PARTY
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.play import Play
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Id, Record, Refusal
from wideturn.rules.model.obstacle import Object
from wideturn.rules.model.scene import Actor, Scene, Thing
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.game import new_game
from wideturn.table.commands.adding import name_apart
from wideturn.table.commands.arrival import Arrival
from wideturn.table.commands.designs import Portable
from wideturn.table.commands.draft import Draft
from wideturn.table.commands.kits import Kit, alike, at_rest, moved, relinked
from wideturn.table.commands.scenes import start_over
from wideturn.table.seats import Roster

MAX_PARTY = 200

Piece = Vehicle | Creature
_Ids = Annotated[tuple[Id, ...], Meta(max_length=MAX_PARTY)]


class Company(Record, frozen=True, kw_only=True):
    """The GM's changes to who comes along."""

    bring: _Ids = ()
    leave: _Ids = ()


class Traveller(Struct):
    id: str
    name: str
    coming: bool
    """Unless the GM says otherwise."""


def _pieces(board: Board) -> list[Piece]:
    return [*(v for v in board.every(Vehicle) if not v.destroyed), *board.every(Creature)]


def usual_party(board: Board, roster: Roster) -> set[str]:
    """The players' pieces, the vehicles that they ride as friends, and the friends aboard those.

    Where nobody holds a piece, the GM plays the side called Party.
    """
    pieces = _pieces(board)
    own = [one for one in pieces if roster.holder(one.id)]
    own = own or [one for one in pieces if one.side.casefold() == PARTY.casefold()]
    ids = {one.id for one in own}
    for one in own:
        deck = one if isinstance(one, Vehicle) else board.carrier(one)
        if deck and (deck.id in ids or deck.driver == one.id or _is_friend(deck, one)):
            ids.add(deck.id)
            crew = board.aboard(deck)
            ids.update(r.id for r in crew if r.id == deck.driver or not r.is_foe_of(one))
    riders = [one for one in board.every(Creature) if one.mount]
    return ids | {one.mount for one in riders if one.id in ids and one.mount}


def _is_friend(deck: Vehicle, rider: Piece) -> bool:
    return deck.is_ally_of(rider) or not (deck.npc or deck.is_foe_of(rider))


def travellers(board: Board, roster: Roster) -> list[Traveller]:
    """Those who come, and then those who might."""
    usual = usual_party(board, roster)
    found = [Traveller(one.id, one.title, one.id in usual) for one in _pieces(board)]
    return sorted(found, key=lambda one: not one.coming)


def _kits(board: Board, ids: Collection[str]) -> Iterator[Kit]:
    """Vehicles first. Whoever's vehicle stays behind comes on foot."""
    coming = [one for one in _pieces(board) if one.id in ids]
    decks = {one.id for one in coming if isinstance(one, Vehicle)}
    if len(coming) > MAX_PARTY:
        raise Refusal("limit", f"At most {MAX_PARTY} pieces can come along. Leave some behind.")
    things: list[Portable] = [*coming, *(one for one in board.every(Object) if one.aboard in decks)]
    staying = {one.id: one.id for one in things}
    packed = Board(board.setting, {})
    for one in things:
        on_foot = isinstance(one, Creature) and one.aboard not in decks
        hidden = board.hides(one) if on_foot else one.hidden
        packed.put(replace(relinked(at_rest(one), staying.get), hidden=hidden))
    for vehicle in packed.every(Vehicle):
        yield Kit(vehicle, tuple(packed.load(vehicle)))
    for creature in packed.every(Creature):
        if not (creature.aboard or creature.mount):
            rider = packed.rider_of(creature)
            yield Kit(creature, (rider,) if rider else None)


def next_scene(draft: Draft, scene: Scene, company: Company) -> None:
    old, roster = draft.state.board, draft.roster
    kits = [*_kits(old, usual_party(old, roster).union(company.bring).difference(company.leave))]
    party = {one.id: one for kit in kits for one in (kit.thing, *(kit.aboard or ()))}
    board = Board.of(scene)
    stand_ins = {id for id, one in party.items() if _stands_in(board.things.get(id), one)}
    # An id must go on meaning one thing: to a seat, to the log, and after an undo.
    used = {*old.things, *(id for seat in roster.seats for id in seat.pieces)}
    board = _with_new_ids(board, used.intersection(board.things) - stand_ins)

    arrival, others = Arrival(board), [id for id in board.things if id not in stand_ins]
    kits = [
        part
        for kit in kits
        for part in ([kit] if kit.thing.id in stand_ins else arrival.unload(kit))
    ]
    for kit in sorted(kits, key=lambda kit: kit.thing.id not in stand_ins):
        placed = _in_place_of(board, kit) if kit.thing.id in stand_ins else arrival.place(kit)
        for one in (placed.thing, *(placed.aboard or ())):
            board.put(one)
    for vehicle in [*board.every(Vehicle)]:
        driver = board.get(Creature, vehicle.driver) if vehicle.driver else None
        if driver and (driver.aboard != vehicle.id or driver.hp < 0 or driver.mount):
            board.put(replace(vehicle, driver=None))
    play, names = Play(board), {one.name for one in party.values() if not board.hides(one)}
    for id in others:
        if isinstance(namesake := play.board.things[id], Actor) and namesake.name in names:
            name_apart(play, namesake)

    start_over(draft, new_game(play.board.scene()))
    # The seats stay as they are, so that an undo gives back what was left behind.
    draft.roster = replace(roster, self_play=False)
    draft.sum_up("the move to the next scene")
    draft.reply.kind = "scene"
    draft.say("The party moves on to the next scene.", Rule.GM)


def _stands_in(found: Thing | None, own: Thing) -> bool:
    """Whether it is the same piece, as in a copy of this table that the GM has prepared."""
    if not found or (type(found), found.kind, found.name) != (type(own), own.kind, own.name):
        return False
    if isinstance(found, Vehicle) and isinstance(own, Vehicle):
        return (found.width, found.length) == (own.width, own.length)
    return True


def _in_place_of(board: Board, kit: Kit) -> Kit:
    own = kit.thing
    if isinstance(own, Vehicle):
        found = board.get(Vehicle, own.id).with_team_length(own.team_length)
        speed = 0 if own.wrecked or own.team_down else min(found.speed, own.top_speed)
        own = replace(own, speed=speed, altitude=found.altitude, driver=own.driver or found.driver)
        return moved(replace(kit, thing=own), found.pose)
    there = board.get(Creature, own.id)
    return alike(kit, x=there.x, y=there.y, aboard=there.aboard, altitude=there.altitude)


def _with_new_ids(board: Board, ids: Collection[str]) -> Board:
    new = {id: f"{id[:55]}-{secrets.token_hex(4)}" for id in ids}

    def renamed(id: str) -> str:
        return new.get(id, id)

    things = [relinked(thing, renamed) for thing in board.things.values()]
    objective = board.setting.objective and relinked(board.setting.objective, renamed)
    return Board(replace(board.setting, objective=objective), {one.id: one for one in things})
