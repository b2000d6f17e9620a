"""A new scene at the same table, such as the driving school's next lesson."""

from msgspec.structs import replace

from wideturn.library import school
from wideturn.library.samples import for_one
from wideturn.rules.engine.book import Rule
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.scene import Actor
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.game import Game, new_game
from wideturn.table.commands.draft import Draft


def start_over(draft: Draft, game: Game) -> None:
    clock = replace(game.clock, serial=draft.game.clock.serial + 1)
    draft.replace_game(Game(game.board, clock))
    draft.sum_up("setting the scene")
    draft.mark_start()
    # A player keeps a piece only if the new scene has one of that id that is for players.
    pieces: list[Actor] = [*draft.board.every(Vehicle), *draft.board.every(Creature)]
    free = {piece.id for piece in pieces if not piece.npc}.__contains__
    seats = (replace(seat, pieces=(*filter(free, seat.pieces),)) for seat in draft.roster.seats)
    draft.roster = replace(draft.roster, seats=tuple(seats), vacated=(), alone=False)


def lesson_game(key: str) -> Game:
    """The pupil's wagon has no tactic. Her hints follow from the goal."""
    if key not in school.LESSONS:
        raise Refusal("lesson", f"The lessons are {', '.join(school.LESSONS)}.")
    board, clock, _ = new_game(for_one(school.LESSONS[key].scene()))
    return Game(board, replace(clock, lesson=key))


def take_lesson(draft: Draft, key: str) -> None:
    if draft.game.clock.lesson is None:
        raise Refusal("lesson", "Lessons have a table of their own. Start one at the school.")
    start_over(draft, lesson_game(key))
    draft.say(f"Lesson {school.number(key)}: {school.LESSONS[key].title}.", Rule.GM)
