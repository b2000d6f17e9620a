"""The GM's hand on the things of the board."""

from typing import Any

import msgspec
from msgspec.structs import replace

from wideturn.library.armament import check_banks
from wideturn.rules.combat.aboard import decks_at
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.play import Play
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.grid import Rect
from wideturn.rules.model.obstacle import Object, Wall
from wideturn.rules.model.reading import read
from wideturn.rules.model.scene import Actor, Thing
from wideturn.rules.model.siege import Bank
from wideturn.rules.model.vehicle import Propulsion, Travels, Vehicle
from wideturn.rules.turn.acts.riding import pair_off
from wideturn.rules.turn.acts.team import set_loose
from wideturn.rules.turn.amending import alter, remove, righted
from wideturn.rules.turn.initiative import named_turn
from wideturn.rules.turn.naming import name_apart, name_in_the_open
from wideturn.rules.turn.rounds import is_fresh
from wideturn.table.commands import messages
from wideturn.table.commands.adding import (
    add_thing,
    copy_thing,
    is_stock_driver,
    off_any_team,
    on_a_free_square,
    take_aboard,
)
from wideturn.table.commands.designs import with_team
from wideturn.table.commands.draft import Draft
from wideturn.table.commands.helm import hand_over_the_seat, take_command
from wideturn.table.commands.likely import claim_deck, is_monster, settle_in
from wideturn.table.commands.proposals import accept
from wideturn.table.commands.updating import update


def edit(draft: Draft, command: messages.Editing, play: Play) -> None:
    board = play.board
    match command:
        case messages.Add():
            _added(draft, play, new := add_thing(play, command), Rect(command.x, command.y))
            if command.seat:
                accept(draft, command.seat, new)
        case messages.Update():
            update(draft, play, command)
        case messages.Copy():
            _added(draft, play, copy_thing(play, board.thing(command.id)))
        case messages.Remove():
            _remove(draft, play, [board.thing(id) for id in dict.fromkeys(command.ids)])
        case messages.Reveal():
            turn = named_turn(board, command.turn)
            draft.sum_up("revealing {}", turn.members[0].id)
            for piece in turn.pieces:
                _alter(play, now := play.now(piece), replace(now, hidden=False))
        case _:
            _change(draft, play, board.thing(command.id), command)


def _added(draft: Draft, play: Play, new: Thing, aimed: Rect | None = None) -> None:
    if isinstance(new, Vehicle):
        for rider in play.board.aboard(new):
            claim_deck(play, rider)
    if isinstance(new, Actor):
        settle_in(play, new)
    if isinstance(new, Creature):
        take_command(play, draft.roster, new, aimed)
    draft.reply.id = new.id
    draft.sum_up("adding {}", new.id)


def _change(draft: Draft, play: Play, thing: Thing, command: messages.Changing) -> None:
    draft.sum_up("a change to {}", thing.id)
    match command:
        case messages.Edit():
            _alter(play, thing, _with_fields(thing, command.fields))
            if isinstance(thing, Vehicle):
                hand_over_the_seat(play, draft.roster, thing)
        case messages.Right():
            alter(play, thing, righted(play.board.get(Vehicle, thing.id)))
        case messages.Unhitch():
            set_loose(play, play.board.get(Vehicle, thing.id), command.puller)
        case messages.Place():
            _place(draft, play, thing, command.x, command.y)
        case messages.Rotate():
            _move(draft, play, thing, _rotated(thing, command.left))


def _with_fields(thing: Thing, fields: dict[str, Any]) -> Thing:
    merged = msgspec.to_builtins(thing)
    changed = read({**merged, **fields, "id": thing.id, "type": merged["type"]}, type(thing))
    if not (isinstance(thing, Vehicle) and isinstance(changed, Vehicle)):
        return changed
    if [*map(_fitting, changed.banks)] != [*map(_fitting, thing.banks)]:
        check_banks(changed)
    return changed if thing.moved_by(Propulsion.PULLED) else with_team(changed)


def _fitting(bank: Bank) -> object:
    return bank.kind, bank.count, bank.side


def _alter(play: Play, before: Thing, after: Thing) -> None:
    board = play.board
    company = board.load(before) if isinstance(before, Vehicle) else []
    if isinstance(before, Creature):
        company += filter(None, (board.mount_of(before), board.rider_of(before)))
    unseen = [one for one in (before, *company) if board.hides(one)]
    alter(play, before, after)
    for one in unseen:
        if not board.hides(play.now(one)) and (one is not before or after.name == before.name):
            name_in_the_open(play, one)
        elif not board.hides(play.now(one)):
            name_apart(play, play.now(one))
    if isinstance(before, Actor) and isinstance(after, Actor) and after.side != before.side:
        _follow_side(play, before, after)


def _follow_side(play: Play, before: Actor, after: Actor) -> None:
    """A monster that is made a hero loses its tactic, and a new monster gets one."""
    if is_monster(before) and not after.npc and after.tactic == before.tactic:
        play.change(after, tactic=None)
    if after.side:
        settle_in(play, after)


def _place(draft: Draft, play: Play, thing: Thing, x: int, y: int) -> None:
    """A rider goes with her mount, and one who is set down on a free mount rides it."""
    board = play.board
    if isinstance(thing, Creature):
        thing = board.mount_of(thing) or thing
        if play.clock.preparing:
            x, y, _, _ = off_any_team(board, replace(thing, x=x, y=y)).rect
    _move(draft, play, thing, _placed(board, thing, x, y))
    if isinstance(now := play.now(thing), Creature):
        pair_off(play, now)
        claim_deck(play, now)
        aimed, deck = now.rect._replace(x=x, y=y), board.carrier(now)
        pilot = board.driver(deck) if deck and deck.berth else None
        if now.aboard != getattr(thing, "aboard", None) or (pilot and aimed.overlaps(pilot.rect)):
            take_command(play, draft.roster, now, aimed)


def _move(draft: Draft, play: Play, before: Thing, after: Thing) -> None:
    """Once play has begun, the log tells of a piece that is moved outside the rules."""
    draft.sum_up("moving {}", before.id)
    if isinstance(before, Actor) and before != after and not is_fresh(play.clock):
        draft.say(f"The GM moves {before.title}.", Rule.GM, before)
    alter(play, before, after)
    # Whoever is under a boat that is being put in place would be in the water.
    if isinstance(after, Vehicle) and after.travels is Travels.WATER and play.clock.preparing:
        take_aboard(play, after)
        for rider in play.board.aboard(play.now(after)):
            claim_deck(play, rider)


def _placed(board: Board, thing: Thing, x: int, y: int) -> Thing:
    if isinstance(thing, Wall):
        dx, dy = x - thing.rect.x, y - thing.rect.y
        start, end = ((px + dx, py + dy) for px, py in (thing.start, thing.end))
        return replace(thing, start=start, end=end)
    if isinstance(thing, Vehicle) or (isinstance(thing, Object) and not thing.portable):
        return replace(thing, x=x, y=y)
    decks = decks_at(board, thing.rect._replace(x=x, y=y))
    ids = [deck.id for deck in decks if board.hides(thing) or not deck.hidden]
    aboard = thing.aboard if thing.aboard in ids else next(reversed(ids), None)
    placed = replace(thing, x=x, y=y, aboard=aboard)
    return on_a_free_square(board, placed) if isinstance(placed, Creature) else placed


def _rotated(thing: Thing, left: bool) -> Thing:
    """A quarter turn about its middle."""
    x, y, width, height = thing.rect
    shift = int((width - height) / 2)
    if isinstance(thing, Vehicle):
        facing = thing.facing.left if left else thing.facing.right
        return replace(thing, x=x + shift, y=y - shift, facing=facing)
    if isinstance(thing, Object):
        return replace(thing, x=x + shift, y=y - shift, width=height, height=width)
    if isinstance(thing, Wall):
        (x1, y1), (x2, y2), sign = thing.start, thing.end, -1 if left else 1
        return replace(thing, end=(x1 - sign * (y2 - y1), y1 + sign * (x2 - x1)))
    return thing


def _remove(draft: Draft, play: Play, things: list[Thing]) -> None:
    """A vehicle takes along its stock driver, unless a player has her."""
    board = play.board
    if things:
        draft.sum_up("removing {}", things[0].id)
    for piece in things if not is_fresh(play.clock) else ():
        if isinstance(piece, Actor):
            draft.say(f"The GM removes {piece.title}.", Rule.GM, piece)
    drivers = (board.get(Creature, v.driver) for v in things if isinstance(v, Vehicle) and v.driver)
    stock = [one for one in drivers if is_stock_driver(one) and not draft.roster.holder(one.id)]
    for thing in (*things, *stock):
        if thing.id in board.things:
            remove(play, play.now(thing))
