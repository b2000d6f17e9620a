"""The faults of vehicles and creatures."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from wideturn.library.armament import CREW_BONUS, room_for
from wideturn.library.creatures import FOES
from wideturn.rules.driving.checks import why_undrivable
from wideturn.rules.engine.play import Play
from wideturn.rules.model.attack import Attack
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.grid import Rect
from wideturn.rules.model.scene import Actor, Terrain
from wideturn.rules.model.siege import Bank, Engine, Side
from wideturn.rules.model.space import free_deck
from wideturn.rules.model.tactic import Conduct
from wideturn.rules.model.vehicle import Propulsion, Travels, Vehicle
from wideturn.rules.turn.acts.reins import why_not_drive
from wideturn.rules.turn.amending import alter
from wideturn.rules.turn.mending import nearest_piece
from wideturn.rules.turn.outstanding import some_of
from wideturn.table.commands.adding import put_stock_driver, wants_a_sea
from wideturn.table.commands.designs import as_new
from wideturn.table.commands.likely import claim_deck, is_monster, likely_chase
from wideturn.table.commands.spoilers.room import make_room, why_no_room
from wideturn.table.commands.spoilers.spoiler import Mend, Spoiler, editing
from wideturn.table.seats import Roster

_STOCK_BANK = 10
_SLAM = Attack(name="Slam", bonus=2, damage="1d6", qualities=("bludgeoning",))


def of_swimmers(board: Board, fleet: list[Vehicle]) -> Iterator[Spoiler]:
    """As when the party was placed first, and the sea came with its ship."""
    boats = [one for one in fleet if one.travels is Travels.WATER and not one.wrecked]
    bound_for: dict[str, list[Creature]] = {}
    for one in board.every(Creature) if boats else ():
        afloat = not (one.aboard or one.mount or one.altitude or one.swim or one.dead)
        if one.side and afloat and board.setting.terrain_at(Rect(one.x, one.y)) is Terrain.WATER:
            own = [boat for boat in boats if boat.is_ally_of(one)]
            own = own or [boat for boat in boats if not (boat.side or boat.hidden)]
            if boat := nearest_piece(one, own):
                bound_for.setdefault(boat.id, []).append(one)
    for id, swimmers in bound_for.items():
        first, more, boat = swimmers[0].title, len(swimmers) - 1, board.get(Vehicle, id)
        text = f"{first} and {more} more are" if more else f"{first} is"
        mend = partial(_take_aboard, boat, swimmers)
        yield Spoiler(f"aboard {id}", f"{text} in the water.", f"Put aboard {boat.title}", mend)
        return  # They may give a boat its side, and so change which is whose.


def _take_aboard(boat: Vehicle, swimmers: list[Creature], play: Play) -> None:
    for one in map(play.now, swimmers):
        middle = one.rect._replace(x=int(boat.hull.centre[0]), y=int(boat.hull.centre[1]))
        if one.is_foe_of(play.now(boat)):
            continue
        if (place := free_deck(play.board, boat, middle, one)) is None:
            raise Refusal("map", f"There is no room for {one.title} aboard {boat.title}.")
        editing(one, x=place.x, y=place.y, aboard=boat.id)(play)
        claim_deck(play, one)


def of_vehicle(board: Board, vehicle: Vehicle) -> Iterator[Spoiler]:
    id, name = vehicle.id, vehicle.title
    named = id in getattr(board.setting.objective, "pieces", ())
    if vehicle.driver is None and not vehicle.wrecked:
        crew = (one for one in board.aboard(vehicle) if one.can_act and not one.is_foe_of(vehicle))
        fit = [one for one in crew if not why_not_drive(board, one)]
        label, mend = "Give it a driver", _add_driver(vehicle)
        if best := max(fit, key=lambda one: one.driving or 0, default=None):
            label, mend = f"Let {best.title} drive", editing(vehicle, driver=best.id)
        yield Spoiler(f"driver {id}", f"{name} has no driver.", label, mend)
    elif (named or vehicle.tactic) and (
        why := why_undrivable(board, replace(vehicle, lashed_to=()))
    ):
        text = f"{name} cannot be driven. {why}."
        yield Spoiler(f"unfit {id}", text, "Make it as new", partial(_renew, vehicle))
    if wants_a_sea(board):
        yield Spoiler(f"room {id}", f"{name} is on dry land.", "Make it all sea", _flood)
    elif fault := why_no_room(board, vehicle):
        yield Spoiler(f"room {id}", f"{name} {fault}.", "Make room", partial(make_room, vehicle))


def of_rivals(board: Board, roster: Roster, fleet: list[Vehicle]) -> Iterator[Spoiler]:
    """A GM with no player at the reins is taken to drive the party's racer, or else the first."""
    racing = bool(board.setting.race)
    seated = [one for one in fleet if roster.owner(board, one)]
    idle = [one for one in fleet if one.driver and not (one.tactic or one.wrecked or one in seated)]
    if not racing:
        idle = [one for one in idle if is_monster(one)]
    elif idle and not seated:
        idle.remove(min(idle, key=lambda one: (is_monster(one), not one.side)))
    if not (tactics := {one.id: tactic for one in idle if (tactic := likely_chase(board, one))}):
        return

    def mend(play: Play) -> None:
        for id, tactic in tactics.items():
            play.change(play.board.get(Vehicle, id), tactic=tactic)

    names = some_of([board.things[id] for id in tactics])
    has, them = ("have", "them") if len(tactics) > 1 else ("has", "it")
    text = f"{names} {has} no tactic, so you would drive {them} yourself."
    yield Spoiler("rivals", text, f"Let {them} {'race' if racing else 'give chase'}", mend)


def of_fitting_out(ship: Vehicle, fleet: list[Vehicle]) -> Iterator[Spoiler]:
    if ship.wrecked:
        return
    if ship.crew < ship.crew_needed:
        text = f"{ship.title} is short of crew, with {ship.crew} of {ship.crew_needed}."
        mend = editing(ship, crew=ship.crew_needed)
        yield Spoiler(f"crew {ship.id}", text, "Make up the crew", mend)
    at_war = ship.berth and any(one.berth and one.is_foe_of(ship) for one in fleet)
    if at_war and not ship.banks and (banks := _stock_banks(ship)):
        text = f"{ship.title} has no siege engines."
        count, where = banks[0].count, "a side" if banks[1:] else "on the bow"
        label = f"Fit {count} light ballista{'e' * (count > 1)} {where}"
        yield Spoiler(f"engines {ship.id}", text, label, editing(ship, banks=banks))


def of_calm(board: Board, fleet: list[Vehicle]) -> Iterator[Spoiler]:
    """In a sea fight. The wind that is offered is abeam if it can be, and puts nobody in irons."""
    ships = [one for one in fleet if one.berth and not one.wrecked]
    sailing = [one for one in ships if one.moved_by(Propulsion.AIR_CURRENT)]
    if board.options.wind or not any(one.is_foe_of(foe) for one in sailing for foe in ships):
        return
    ahead = sailing[0].facing
    ways = ahead.right, ahead.left, ahead, ahead.opposite
    wind = min(ways, key=lambda way: sum(one.facing is way.opposite for one in sailing))

    def mend(play: Play) -> None:
        options = replace(play.board.options, wind=wind)
        play.board.setting = replace(play.board.setting, options=options)

    text = "No wind is set, so every heading sails alike."
    yield Spoiler("wind", text, f"Let it blow toward the {wind}", mend)


def _stock_banks(ship: Vehicle) -> tuple[Bank, ...]:
    """A broadside on each side, or else what her bow will take."""
    kind = Engine.LIGHT_BALLISTA
    for sides in ((Side.PORT, Side.STARBOARD), (Side.FORE,)):
        if count := min(room_for(ship, kind, sides[0]), _STOCK_BANK):
            return tuple(Bank(kind=kind, count=count, side=one, bonus=CREW_BONUS) for one in sides)
    return ()


def _flood(play: Play) -> None:
    play.board.setting = replace(play.board.setting, terrain=Terrain.WATER)


def _add_driver(vehicle: Vehicle) -> Mend:
    return lambda play: put_stock_driver(play, vehicle)


def _renew(piece: Actor, play: Play) -> None:
    """A vehicle's driver too. Each stays where and as it was placed."""
    if isinstance(piece, Creature):
        alter(play, piece, replace(piece, hp=piece.max_hp, conditions=(), effects=()))
        return
    if piece.driver and not (driver := play.board.get(Creature, piece.driver)).can_act:
        _renew(driver, play)
    now = play.now(piece)
    whole = replace(as_new(now), driver=now.driver, hidden=now.hidden, speed=now.speed)
    alter(play, now, replace(whole, crew=max(now.crew, now.crew_needed)))


def of_creature(board: Board, one: Creature) -> Iterator[Spoiler]:
    id, name = one.id, one.title
    if board.rider_of(one) or board.driven_by(one) or one.dead:
        return
    if one.npc and one.tactic and not one.side:
        text = f"{name} has a tactic but no side, and so no foes."
        yield Spoiler(f"side {id}", text, f"Make it one of the {FOES}", editing(one, side=FOES))
    if is_monster(one) and one.worst and not one.can_act:
        text = f"{name} is {one.worst.name.lower()}, and cannot act."
        yield Spoiler(f"unfit {id}", text, "Make it as new", partial(_renew, one))
    if is_monster(one) and not one.attacks and one.tactic is not Conduct.BOARD:
        text = f"{name} has no attack."
        yield Spoiler(f"unarmed {id}", text, "Give it a slam, 1d6", editing(one, attacks=(_SLAM,)))
    body = board.mount_of(one) or one
    if one.side and not one.aboard and (fault := why_no_room(board, body)):
        yield Spoiler(f"room {id}", f"{name} {fault}.", "Make room", partial(make_room, body))
