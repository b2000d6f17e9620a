"""What a piece most likely is, once it is placed: its side, its tactic and its turn."""

from wideturn.library.creatures import PARTY
from wideturn.rules.combat.foes import foes
from wideturn.rules.engine.play import Play
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.grid import FEET
from wideturn.rules.model.scene import Actor
from wideturn.rules.model.tactic import ComeAlongside, Conduct, Ram, RunRace, Tactic
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.initiative import follow_driver, roll_initiative, turn_of
from wideturn.rules.turn.mending import nearest_piece
from wideturn.rules.turn.naming import stem
from wideturn.rules.turn.preparing import enlist, takes_part


def is_monster(piece: Actor) -> bool:
    return piece.npc and piece.side.casefold() not in ("", PARTY.casefold())


def give_a_tactic(play: Play, piece: Actor) -> None:
    """To a monster that has none. A hero gets one only from the GM."""
    board, piece = play.board, play.now(piece)
    if piece.tactic or not is_monster(piece):
        return
    if isinstance(piece, Vehicle):
        play.change(piece, tactic=likely_chase(board, piece))
    elif not board.rider_of(piece):
        deck, shoots = board.carrier(piece), any(attack.range for attack in piece.attacks)
        shoots = shoots or any(one.harms and one.range > FEET for one in piece.powers)
        boards = deck and not (shoots or deck.is_foe_of(piece) or deck.driver == piece.id)
        play.change(piece, tactic=Conduct.BOARD if boards else Conduct.ATTACK)


def likely_chase(board: Board, vehicle: Vehicle) -> Tactic | None:
    if board.setting.race:
        return RunRace()
    afar = [one for one in foes(board, vehicle) if getattr(one, "aboard", None) != vehicle.id]
    quarry = nearest_piece(vehicle, afar)
    return (Ram if vehicle.ram else ComeAlongside)(target=quarry.id) if quarry else None


def claim_deck(play: Play, rider: Creature) -> None:
    """A vehicle of no side takes that of the first who is put aboard. A stowaway claims none."""
    board, rider = play.board, play.now(rider)
    deck = board.carrier(rider)
    if not (deck and rider.side) or deck.side or (rider.hidden and not deck.hidden):
        return
    take_side(play, deck, rider.side, is_monster(rider))


def take_side(play: Play, piece: Actor, side: str, monster: bool) -> None:
    """A vehicle's driver, if she has no side either, goes with it."""
    piece = play.change(piece, side=side, npc=piece.npc or monster)
    if isinstance(piece, Vehicle):
        if (driver := play.board.driver(piece)) and not driver.side:
            play.change(driver, npc=driver.npc or monster)
        follow_driver(play, piece)
    give_a_tactic(play, piece)


def join_the_order(play: Play, piece: Actor) -> None:
    """A monster joins the group of its like. In a game under way, anyone else rolls."""
    board, piece = play.board, play.now(piece)
    known = [one for one in board.every(Creature) if piece.hidden or not board.hides(one)]
    if isinstance(piece, Creature) and not piece.initiative and takes_part(board, piece):
        alike = [one for one in known if piece.npc and _is_like(board, one, piece)]
        if pack := next((one for one in alike if one.group and one.initiative), None):
            play.change(piece, group=pack.group, initiative=pack.initiative, roll_off=pack.roll_off)
        else:
            enlist(play, alike or [piece])
    turn = turn_of(board, piece.id)
    under_way = not play.clock.preparing and any(one.initiative for one in known)
    if turn and under_way and not turn.initiative:
        roll_initiative(play, [turn])


def _is_like(board: Board, one: Creature, other: Creature) -> bool:
    same = (one.kind, stem(one.name), one.side) == (other.kind, stem(other.name), other.side)
    return one.id == other.id or (same and one.npc and not board.driven_by(one))


def settle_in(play: Play, new: Actor) -> None:
    if isinstance(new, Creature):
        claim_deck(play, new)
    give_a_tactic(play, new)
    join_the_order(play, new)
