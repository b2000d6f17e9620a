"""The GM's say over tactics and the goal."""

from functools import partial

from msgspec.structs import replace

from wideturn.rules.driving.checks import why_undrivable
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.play import Play
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.tactic import Conduct, RunRace, Tactic
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.after_the_fight import CallVictory, DriveOn
from wideturn.rules.turn.deeds import Drive, EndTurn
from wideturn.rules.turn.game import answer
from wideturn.rules.turn.judging import PlayOn
from wideturn.rules.turn.mending import tell_gm
from wideturn.rules.turn.preparing import Start
from wideturn.table.autopilot import can_follow, is_tactics_free_move
from wideturn.table.commands import messages
from wideturn.table.commands.draft import Draft
from wideturn.table.commands.enmity import amend_with_sides
from wideturn.table.commands.likely import join_the_order
from wideturn.table.commands.spoilers import named_spoiler
from wideturn.table.commands.starting import start
from wideturn.table.log.lines import Confided
from wideturn.table.seats import played_as_one
from wideturn.tactics.propose import propose, respond

TACTICS_TURN = "{}’s turn"
_MOST_DEEDS = 50
"""In one command. The table is busy meanwhile, and so would not hear Pause."""


def direct(draft: Draft, command: messages.Directing) -> None:
    match command:
        case messages.SetTactic():
            draft.sum_up("{}’s tactic", command.id)
            amend_with_sides(draft, partial(_set_tactic, command))
            handed = played_as_one(draft.board, draft.board.thing(command.id))
            vacated = tuple(id for id in draft.roster.vacated if id not in handed)
            draft.roster = replace(draft.roster, vacated=vacated)
        case Start():
            start(draft)
        case messages.Mend():
            spoiler = named_spoiler(draft.board, draft.roster, command.spoiler)
            draft.sum_up("a mend")
            amend_with_sides(draft, spoiler.mend)
            if spoiler.key == "rivals" and draft.board.setting.race:
                # She has said to let them race, and need not say so again after Start.
                draft.roster = replace(draft.roster, self_play=True)
        case messages.FollowTactic():
            if draft.game.clock.preparing and not draft.game.pending:
                start(draft)
            if not (can_follow(draft.game, draft.roster) or _has_a_free_move(draft)):
                raise Refusal("tactic", "This turn is not a tactic’s to play.")
            play_turn(draft)
        case CallVictory():
            draft.sum_up("calling it a victory")
            draft.apply(command)
        case DriveOn():
            draft.sum_up("the end of combat")
            draft.apply(command)
        case PlayOn():
            draft.sum_up("playing on")
            draft.apply(command)


def _set_tactic(command: messages.SetTactic, play: Play) -> None:
    board, tactic = play.board, command.tactic
    piece = board.thing(command.id)
    if isinstance(piece, Creature) and not isinstance(tactic, Tactic):
        group = [one for one in board.every(Creature) if piece.group and one.group == piece.group]
        for member in [piece] if command.alone else (piece, *group):
            play.change(member, tactic=tactic)
            if not tactic:
                _take_the_helm(play, member)
        if tactic and piece.initiative is None:
            join_the_order(play, play.now(piece))
    elif isinstance(piece, Vehicle) and not isinstance(tactic, Conduct):
        if target := getattr(tactic, "target", None):
            board.thing(target)
        if isinstance(tactic, RunRace) and board.setting.race is None:
            raise Refusal("tactic", "A race needs a finish line. Draw one under Goal.")
        play.change(piece, tactic=tactic)
    else:
        raise Refusal("tactic", f"That is no tactic for {piece.title}.")


def _take_the_helm(play: Play, driver: Creature) -> None:
    """A driver acts in her vehicle's turn, so its tactic would go on playing her."""
    if (vehicle := play.board.driven_by(driver)) and vehicle.tactic:
        play.change(vehicle, tactic=None)
        tell_gm(play, f"You play {vehicle.title} too, as it shares {driver.title}’s turn.")


def _has_a_free_move(draft: Draft) -> bool:
    played = draft.played
    return played is not None and is_tactics_free_move(draft.roster, played.board, played.question)


def _move_freely(draft: Draft) -> None:
    assert draft.played
    question = draft.played.question
    assert question
    way = respond(draft.played.board, question, hint=True)
    draft.sum_up(TACTICS_TURN, question.who or "")
    draft.take(answer(draft.played.game, question, way, draft.oracle))


def play_turn(draft: Draft) -> None:
    """To its end, or to a question that is a player's. It is one step to undo.

    A large group's turn stops part-way, and is then due to go on.
    """
    if _has_a_free_move(draft):
        _move_freely(draft)
        return
    serial = draft.turn = draft.following = draft.game.clock.serial
    # Only a vehicle's turn can pass to a player part-way, and asking takes a look at every member.
    of_vehicle = isinstance(draft.board.things.get(draft.game.clock.turn or ""), Vehicle)
    for _ in range(_MOST_DEEDS):
        _, clock, pending = draft.game
        if clock.serial != serial or clock.is_over or pending:
            return
        if of_vehicle and not can_follow(draft.game, draft.roster):
            return
        proposal = propose(draft.game, hint=draft.roster.everyone)
        deed = proposal.deed if proposal else EndTurn()
        if proposal and not draft.events:
            if proposal.idling:
                _tell_plan(draft, draft.game.clock.turn or "", proposal.idling, idle=True)
            draft.sum_up(TACTICS_TURN, proposal.who)
        if proposal and isinstance(deed, Drive):
            adrift = why_undrivable(draft.board, draft.board.get(Vehicle, proposal.who))
            _tell_plan(draft, proposal.who, proposal.reason, idle=bool(adrift))
        if proposal and proposal.aside and draft.idle.get(proposal.who) != proposal.aside:
            draft.idle[proposal.who] = proposal.aside
            why = f"{draft.board.thing(proposal.who).title} {proposal.aside}."
            draft.events.append(Confided(Rule.TACTIC, proposal.who, why))
        draft.apply(deed)
    if draft.roster.self_play and not draft.game.pending:
        draft.following = None  # So Pause holds the rest of it back.


def _tell_plan(draft: Draft, id: str, reason: str, idle: bool) -> None:
    """One that does nothing is told once, until it changes."""
    if draft.idle.pop(id, None) != reason:
        plan = f"The plan: {draft.board.thing(id).title} {reason}."
        draft.events.append(Confided(Rule.TACTIC, id, plan))
    if idle:
        draft.idle[id] = reason


def pause(draft: Draft, why: str) -> None:
    draft.stop_tactics()
    draft.say(f"The tactics pause: {why}.")
