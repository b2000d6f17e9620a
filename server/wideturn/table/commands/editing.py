"""The GM's hand on the things of the board."""

import re
import secrets
from typing import Any

import msgspec
from msgspec.structs import replace

from wideturn.library import catalogue
from wideturn.rules.engine.book import Rule
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature, Puller
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.grid import Pose, Rect
from wideturn.rules.model.obstacle import Object, Wall
from wideturn.rules.model.reading import read
from wideturn.rules.model.scene import Setting, Terrain, Thing
from wideturn.rules.model.vehicle import Travels, Vehicle
from wideturn.table.commands import messages
from wideturn.table.commands.draft import Draft
from wideturn.table.commands.refereeing import named_turn
from wideturn.table.game import Stopping

COLOURS = ("red", "blue", "green", "gold", "purple", "orange", "teal", "pink")
HEROES = ("person", "knight", "archer", "mage")
"""The catalogue's creatures that a player may take."""

_NEW_DRIVER_SKILL = 14
_CRUISING_ALTITUDE = 100
_KINDS: dict[object, type[Thing]] = {"vehicle": Vehicle, "creature": Creature, "object": Object}


def edit(draft: Draft, command: messages.Editing) -> None:
    board = draft.board
    match command:
        case messages.Add():
            _add(draft, command)
        case messages.Copy():
            _copy(draft, board.thing(command.id))
        case messages.Edit():
            thing = board.thing(command.id)
            _alter(draft, thing, with_fields(thing, command.fields))
        case messages.Harm():
            thing = board.thing(command.id)
            hp = min(thing.hp - command.amount, max(thing.max_hp, thing.hp))
            _alter(draft, thing, with_fields(thing, {"hp": hp}))
        case messages.Place():
            _place(draft, board.thing(command.id), command.x, command.y)
        case messages.Rotate():
            _rotate(draft, board.thing(command.id), command.left)
        case messages.Remove():
            _remove(draft, [board.thing(id) for id in command.ids])
        case messages.Reveal():
            for id in named_turn(draft, command.turn).pieces:
                thing = draft.board.things[id]
                _alter(draft, thing, replace(thing, hidden=False))


def with_fields(thing: Thing, fields: dict[str, Any]) -> Thing:
    merged = msgspec.to_builtins(thing)
    return read({**merged, **fields, "id": thing.id, "type": merged["type"]}, type(thing))


def new_id(kind: str) -> str:
    """Random, since numbering would show players the gaps that hidden things leave."""
    return f"{re.sub(r'[^a-z_]', '', kind)[:20] or 'thing'}-{secrets.token_hex(4)}"


def _free_name(board: Board, named: Thing) -> str:
    """What is in the open is numbered among its like, so that no gap hints at hidden ones."""
    secret, name = board.hides(named), named.name
    if isinstance(named, Object | Wall):
        return name
    others = (thing for thing in board.things.values() if thing.id != named.id)
    taken = {thing.name for thing in others if secret or not board.hides(thing)}
    stem = re.sub(r" \d+$", "", name)[:70]
    names = (f"{stem} {number}" for number in range(2, len(taken) + 3))
    return name if name not in taken else next(new for new in names if new not in taken)


def _put_new(draft: Draft, thing: Thing, **fields: Any) -> Thing:
    thing = replace(thing, id=new_id(thing.kind), **fields)
    thing = replace(thing, name=_free_name(draft.board, thing))
    draft.board.put(thing)
    draft.reply.setdefault("id", thing.id)
    return thing


def from_figures(figures: dict[str, Any]) -> Thing:
    """A thing of the GM's own design: whole, at rest, and alone at the origin."""
    if (kind := _KINDS.get(str(figures.get("type")))) is None:
        raise Refusal("figures", 'The field "type" is vehicle, creature or object.')
    given = {"facing": "north"} if kind is Vehicle else {}
    id = str(figures.get("name"))[:60] or "new"
    thing = _as_new(read({**figures, **given, "id": id, "x": 0, "y": 0}, kind))
    Board(Setting(), {}).check(thing)
    return thing


def _as_new(thing: Thing) -> Thing:
    thing = replace(thing, hp=thing.max_hp, hidden=False)
    if isinstance(thing, Creature):
        return replace(thing, aboard=None, conditions=())
    if isinstance(thing, Vehicle):
        team = tuple(replace(p, hp=max(p.hp, _full_hp(p)), conditions=()) for p in thing.team)
        rest = {"speed": 0, "sinks_in": None, "runaway": False, "new_driver": False, "laps": 0}
        return replace(thing, driver=None, conditions=(), team=team, **rest)
    return thing


def _full_hp(puller: Puller) -> int:
    return catalogue.CREATURES[puller.kind].hp if puller.kind in catalogue.CREATURES else 1


def _template(command: messages.Add) -> Thing:
    if command.figures is not None:
        return from_figures(command.figures)
    if command.kind in catalogue.CREATURES:
        return replace(catalogue.CREATURES[command.kind], npc=command.kind not in HEROES)
    if command.kind in catalogue.OBJECTS:
        return catalogue.OBJECTS[command.kind]
    return catalogue.build_vehicle(command.kind, command.puller)


def _add(draft: Draft, command: messages.Add) -> None:
    thing, board = _template(command), draft.board
    if isinstance(thing, Vehicle):
        used = [vehicle.colour for vehicle in board.every(Vehicle)]
        aloft = thing.travels is Travels.AIR and board.setting.terrain is Terrain.SKY
        thing = replace(
            thing,
            facing=command.facing,
            colour=thing.colour or min(COLOURS, key=used.count),
            altitude=thing.altitude or _CRUISING_ALTITUDE * aloft,
        )
    x, y = command.x - (thing.rect.width - 1) // 2, command.y - (thing.rect.height - 1) // 2
    thing = _put_new(draft, thing, x=x, y=y, hidden=command.hidden)
    if isinstance(thing, Creature):
        deck = hop(board, replace(thing, aboard=None), x, y, seen_only=False).aboard
        initiative = thing.initiative if thing.npc else thing.initiative or 0
        board.put(replace(thing, aboard=deck.id if deck else None, initiative=initiative))
    if isinstance(thing, Vehicle):
        _seat_driver(draft, thing)
    board.check(board.things[thing.id])


def driving_seat(vehicle: Vehicle) -> Rect:
    """Behind the team on land, at the stern on water."""
    back = vehicle.rig.length if vehicle.travels is Travels.WATER else vehicle.team_length + 1
    return vehicle.rig.place(vehicle.pose, Rect((vehicle.width - 1) // 2, -back))


def _seat_driver(draft: Draft, vehicle: Vehicle) -> None:
    """So that a new vehicle can be driven at once."""
    x, y, _, _ = driving_seat(vehicle)
    driver = _put_new(
        draft,
        replace(catalogue.CREATURES["person"], name="Driver"),
        x=x,
        y=y,
        aboard=vehicle.id,
        driving=_NEW_DRIVER_SKILL,
        colour=vehicle.colour,
    )
    share_initiative(draft.board, replace(vehicle, driver=driver.id))


def _copy(draft: Draft, thing: Thing) -> None:
    if isinstance(thing, Wall):
        (x1, y1), (x2, y2) = thing.start, thing.end
        _put_new(draft, thing, start=(x2, y2), end=(2 * x2 - x1, 2 * y2 - y1))
        return
    _, _, width, height = thing.rect
    dx, dy = (0, height) if width > height else (width, 0)
    copy = _put_new(draft, thing, x=thing.x + dx, y=thing.y + dy, hidden=draft.board.hides(thing))
    if isinstance(copy, Creature):
        deck = hop(draft.board, copy, copy.x, copy.y, seen_only=False).aboard
        draft.board.put(replace(copy, aboard=deck.id if deck else None))
    if isinstance(thing, Vehicle) and isinstance(copy, Vehicle) and thing.driver:
        driver = draft.board.get(Creature, thing.driver)
        twin = _put_new(draft, driver, x=driver.x + dx, y=driver.y + dy, aboard=copy.id)
        draft.board.put(replace(copy, driver=twin.id))


def _in_keeping(before: Thing, after: Thing) -> Thing:
    """Fields that the GM left alone follow those that she changed."""
    if after.max_hp != before.max_hp and after.hp == before.hp:
        unhurt = before.hp == before.max_hp
        after = replace(after, hp=after.max_hp if unhurt else min(after.hp, after.max_hp))
    if isinstance(after, Vehicle) and isinstance(before, Vehicle):
        if after.speed == before.speed:
            after = replace(after, speed=min(after.speed, after.max_speed))
        if after.driver != before.driver:
            after = replace(after, runaway=False)
    return after


def _bring_riders(draft: Draft, before: Vehicle, after: Vehicle) -> None:
    """They keep their place on the deck, and the driver keeps her vehicle's initiative."""
    if after.pose != before.pose:
        with draft.ruling() as rules:
            rules.carry(before, after.pose)
    if after.initiative != before.initiative and after.driver and after.driver == before.driver:
        driver = draft.board.get(Creature, after.driver)
        draft.board.put(replace(driver, initiative=after.initiative))


def _alter(draft: Draft, before: Thing, after: Thing) -> None:
    after = _in_keeping(before, after)
    if before.hidden and not after.hidden and after.name:
        after = replace(after, name=_free_name(draft.board, after))
    if isinstance(after, Vehicle) and isinstance(before, Vehicle):
        _bring_riders(draft, before, after)
    draft.board.put(after)
    draft.board.check(after)
    if isinstance(before, Creature) and before.aboard:
        draft.board.check(draft.board.things[before.aboard])
    if (lost := before.hp - after.hp) and after.max_hp == before.max_hp:
        points = "hit point" if lost == -1 else "hit points"
        change = f"takes {lost} damage" if lost > 0 else f"regains {-lost} {points}"
        draft.say(f"{after.title} {change}.", Rule.GM, after)
        draft.show({"cue": "hurt" if lost > 0 else "say", "text": f"{-lost:+}"}, after)
    if before.hidden and not after.hidden:
        draft.show({"cue": "say", "text": "!"}, after)
        draft.say(f"{after.title} comes into view!", None, after, tone="bad")
    with draft.ruling() as rules:
        take_stock(rules, before, after)
    carrier = after.aboard if isinstance(after, Creature) else after.id
    if isinstance(vehicle := draft.board.things.get(carrier or ""), Vehicle):
        share_initiative(draft.board, vehicle)
    if (
        isinstance(before, Vehicle)
        and before.speed
        and is_crippled(before, draft.board.get(Vehicle, before.id))
    ):
        flow.start(draft, Stopping(before.id, before.speed))


def _place(draft: Draft, thing: Thing, x: int, y: int) -> None:
    with draft.ruling() as rules:
        if isinstance(thing, Vehicle):
            rules.carry(thing, Pose(x, y, thing.facing))
        elif isinstance(thing, Wall):
            dx, dy = x - thing.rect.x, y - thing.rect.y
            start, end = ((px + dx, py + dy) for px, py in (thing.start, thing.end))
            rules.change(thing, start=start, end=end)
        elif isinstance(thing, Object):
            rules.change(thing, x=x, y=y)
        else:
            raise Refusal("kind", "A creature is moved with a walk.")


def _rotate(draft: Draft, thing: Thing, left: bool) -> None:
    """A quarter turn about its middle."""
    x, y, width, height = thing.rect
    shift = int((width - height) / 2)
    with draft.ruling() as rules:
        if isinstance(thing, Vehicle):
            facing = thing.facing.left if left else thing.facing.right
            rules.carry(thing, Pose(x + shift, y - shift, facing))
        elif isinstance(thing, Object):
            rules.change(thing, x=x + shift, y=y - shift, width=height, height=width)
        elif isinstance(thing, Wall):
            (x1, y1), (x2, y2), sign = thing.start, thing.end, -1 if left else 1
            rules.change(thing, end=(x1 - sign * (y2 - y1), y1 + sign * (x2 - x1)))


def _remove(draft: Draft, things: list[Thing]) -> None:
    """A vehicle takes along a driver whom no player has. The others aboard stay behind."""
    board = draft.board
    gone = {thing.id for thing in things}
    for thing in things:
        if isinstance(thing, Vehicle) and thing.driver and not draft.roster.holder(thing.driver):
            gone.add(thing.driver)
    for thing in list(board.things.values()):
        if thing.id in gone:
            del board.things[thing.id]
        elif isinstance(thing, Vehicle) and thing.driver in gone:
            board.put(replace(thing, driver=None))
        elif isinstance(thing, Creature) and thing.aboard in gone:
            # Whom a hidden vehicle hid stays hidden.
            hidden = thing.hidden or any(t.hidden for t in things if t.id == thing.aboard)
            board.put(replace(thing, aboard=None, hidden=hidden))
