"""The GM's two ways on, once every foe is down and the goal says nothing of that."""

from msgspec.structs import replace

from wideturn.rules.combat.hazards import clear_away, holders_of
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.deed import Deed
from wideturn.rules.engine.happenings import CutAway, DroveOn
from wideturn.rules.engine.play import Play
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.objective import StopThem
from wideturn.rules.model.scene import Actor
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.first_turn import make_all_ready
from wideturn.rules.turn.judging import call_a_victory
from wideturn.rules.turn.outstanding import as_won
from wideturn.rules.turn.rounds import current_turn, end_turn, rides_along


def _won(play: Play) -> StopThem:
    if play.clock.preparing or play.clock.is_over:
        raise Refusal("goal", "No encounter is under way.")
    if (won := as_won(play.board, play.clock.score)) is None:
        raise Refusal("goal", "That is for when every foe is down, and the goal is still open.")
    return won


class CallVictory(Deed, frozen=True):
    """It ends here. The goal stays as it is, for the next time."""

    def do(self, play: Play) -> None:
        call_a_victory(play, _won(play))


class DriveOn(Deed, frozen=True):
    """Combat ends, and passengers take no turns until it begins again."""

    def do(self, play: Play) -> None:
        _won(play)
        set_combat(play.board, False)
        make_all_ready(play)
        play.clock = replace(play.clock, driving_on=True)
        play.tell(DroveOn(Rule.GOAL, ""))
        _cut_everyone_loose(play)
        turn = current_turn(play.board, play.clock)
        if turn and rides_along(play.board, turn):
            end_turn(play, turn)


def _cut_everyone_loose(play: Play) -> None:
    """With nobody left to hinder it, a web is only a matter of time."""
    pieces: list[Actor] = [*play.board.every(Vehicle), *play.board.every(Creature)]
    for piece in (one for one in pieces if one.hp >= 0):
        for area in holders_of(play.board, play.now(piece)):
            play.tell(CutAway(Rule.HAZARD, area.id))
            clear_away(play, area)


def note_the_peace(play: Play) -> None:
    """With every foe down, the GM who switches combat off means the party to drive on."""
    if not play.clock.preparing and as_won(play.board, play.clock.score):
        play.clock = replace(play.clock, driving_on=True)


def set_combat(board: Board, on: bool) -> None:
    board.setting = replace(board.setting, options=replace(board.options, in_combat=on))
