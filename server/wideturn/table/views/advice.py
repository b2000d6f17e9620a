"""What a tactic would do: the GM's proposal, or a player's hint."""

from functools import partial
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from wideturn.rules.combat.foes import foes
from wideturn.rules.combat.upper_hand import FreeMove
from wideturn.rules.driving.path import Path
from wideturn.rules.driving.wind import in_irons
from wideturn.rules.engine.questions import Choice, Topic
from wideturn.rules.model.board import Board
from wideturn.rules.model.course import Course
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.grid import Facing, Rect
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.acts.casting import Cast
from wideturn.rules.turn.acts.walking import Walk
from wideturn.rules.turn.deeds import Drive, EndTurn
from wideturn.rules.turn.game import Game
from wideturn.rules.turn.offers import Acts
from wideturn.rules.turn.way import way_to
from wideturn.table.autopilot import can_follow, is_due, is_tactics_free_move
from wideturn.table.commands.deeds import own_question
from wideturn.table.commands.messages import Answer
from wideturn.table.seats import Viewer
from wideturn.table.state import State
from wideturn.table.views.powers import PowerArea, area_of
from wideturn.tactics.bearings import Bearings
from wideturn.tactics.outline import Proposer, outline
from wideturn.tactics.propose import propose, respond, tactic_for_goal

Help = Literal["plays", "proposes", "hints"]
_STEERING = Topic.UPPER_HAND, Topic.BALK


class Ghost(Struct):
    trail: list[Rect]
    facing: Facing


class Advice(Struct, omit_defaults=True):
    text: str
    who: str
    command: Drive | EndTurn | Acts | Answer | None = None
    """That does it, for whoever has the turn."""
    ghost: Ghost | None = None
    """Where the piece goes if all goes well."""
    course: Course | None = None
    """While a path is being picked."""
    area: PowerArea | None = None
    """Of the first power that it would use."""


def help_at_hand(state: State, gm: bool) -> Help | None:
    known = state.known(gm)
    if isinstance(question := state.question, Choice) and question.topic in _STEERING:
        if gm and is_tactics_free_move(state.roster, state.board, question):
            return "plays" if is_due(state) else "proposes"
        own = known.board.things.get(question.who or "")
        guided = isinstance(own, Vehicle) and (own.tactic or tactic_for_goal(known.board, own))
        return "hints" if guided and known.board.options.hints else None
    if known.turn is None:
        return None
    if is_due(state):
        return "plays"
    if gm and can_follow(state.game, state.roster):
        return "proposes"
    board = known.board
    if not board.options.hints or known.clock.is_over:
        return None
    if vehicle := known.turn.vehicle:
        wanted = bool(vehicle.tactic or tactic_for_goal(board, vehicle))
    else:
        wanted = any(foes(board, one) for one in known.turn.people[:1])
    asking = state.question is None or isinstance(state.question, Path)
    return "hints" if wanted and asking else None


def advice(state: State, viewer: Viewer, _: object = None) -> Advice:
    """A player's hint is worked out from what she knows, so it gives nothing away."""
    help = help_at_hand(state, viewer.is_gm)
    if help and isinstance(state.question, Choice):
        return _choice(state, viewer)
    others = [id for seat in state.roster.seats if seat != viewer.seat for id in seat.pieces]
    known = state.known(viewer.is_gm)
    if viewer.is_gm and help in ("plays", "proposes"):
        tactic = partial(propose, players=others, hint=state.roster.everyone)
        return _advised(state.game, tactic, known.board)
    pieces = known.turn.pieces if known.turn else ()
    own = [one.id for one in pieces if state.roster.controls(viewer, known.board, one.id)]
    if not (help and own):
        raise Refusal("hint", "There is no hint to give just now.")
    if isinstance(question := state.question, Path):
        course = respond(known.board, question, hint=True)
        assert isinstance(course, Course)
        return Advice(
            "This is the way that a careful driver would go.", question.vehicle, course=course
        )
    game = Game(known.board, known.clock)
    return _advised(game, partial(propose, ids=own, players=others, hint=True), known.board)


def _choice(state: State, viewer: Viewer) -> Advice:
    """A free move, or what to do with a team that balks."""
    board, question = state.known(viewer.is_gm).board, own_question(state, viewer)
    assert isinstance(question, Choice)
    own, value = board.get(Vehicle, question.who or ""), respond(board, question, hint=True)
    place = [option.value for option in question.options].index(str(value))
    found = Advice(f"{question.options[place].label}.", own.id, Answer(value))
    if isinstance(question, FreeMove):
        pose, tactic = question.poses[place], own.tactic or tactic_for_goal(board, own)
        found.ghost = Ghost([own.rect, own.rig.rect(pose)], pose.facing)
        if tactic and pose != own.pose:
            irons = in_irons(board, own, pose.facing) and pose.facing is not own.facing
            way = question.options[place].label + ", through irons as the quickest way" * irons
            found.text = f"{way}, {Bearings(board, own, tactic).purpose}."
    return found


def _advised(game: Game, propose: Proposer, seen: Board) -> Advice:
    if (proposal := propose(game)) is None:
        raise Refusal("hint", "There is nothing to advise just now.")
    who, deed, _, leg, course = proposal[:5]
    text, steps = outline(game, proposal, propose)
    areas = (_area(there, one.deed, seen) for there, one in steps if isinstance(one.deed, Cast))
    board, found = game.board, Advice(text, who, area=next(areas, None))
    if isinstance(deed, Drive | EndTurn | Acts):
        found.command = deed
    if leg and course:
        poses = [leg.pose, *(stride.after.pose for stride in leg.follow(course.steps))]
        found.ghost = Ghost([*map(leg.rig.rect, poses)], poses[-1].facing)
    elif isinstance(deed, Walk):
        way = way_to(board, board.get(Creature, who), deed.x, deed.y)
        found.ghost = Ghost([way.start, way.end], Facing.NORTH)
    return found


def _area(board: Board, deed: Cast, seen: Board) -> PowerArea:
    """A GM who plays alone is not shown whom it would catch in hiding."""
    area = area_of(board, deed)
    return replace(area, caught=tuple(one for one in area.caught if one.id in seen.things))
