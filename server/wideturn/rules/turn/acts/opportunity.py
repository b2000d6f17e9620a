"""Attacks of opportunity between creatures. Those against one who moves hold no turn up."""

from msgspec.structs import replace

from wideturn.rules.combat.attacks import (
    Blow,
    attack_check,
    attack_of_opportunity,
    why_not_hit,
)
from wideturn.rules.combat.flanking import flanks, foes_near, threatens
from wideturn.rules.combat.striking import strike
from wideturn.rules.engine.book import Citation
from wideturn.rules.engine.citations import cite
from wideturn.rules.engine.dice import Check
from wideturn.rules.engine.events import Hurt
from wideturn.rules.engine.happenings import Provoked
from wideturn.rules.engine.play import Play
from wideturn.rules.engine.questions import NO, YES, Choice, Option, Topic
from wideturn.rules.model.attack import blows_of
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Id, refuse
from wideturn.rules.model.turn_state import TurnState
from wideturn.rules.turn.act import Act, Offer


def _blow(attacker: Creature, target: Creature) -> Blow | None:
    if not (attack := attack_of_opportunity(attacker)):
        return None
    return Blow(attacker, blows_of((attack,))[0], target, alone=True)


class Opportunity(Act, frozen=True):
    target: Id

    rule = cite(
        "opportunity_on_foot",
        Citation(
            "Attack of opportunity",
            "Core Rulebook, chapter 8, Attacks of Opportunity",
            "One who shoots, casts a spell, stands up or moves more than a 5-foot step lets each "
            "foe who has her in reach make one melee attack, once a round, unless that foe is "
            "flat-footed or in a grapple. A grapple lets only its target, whose damage comes off "
            "the check. A spell that is swift or cast defensively gives no opening, but its ray "
            "does.",
            "It is made at once, and only a player is asked. Against one who moves it is offered "
            "afterwards, until her next turn, since she may have withdrawn or tumbled. Only the "
            "square that she starts from counts. Everyone has hers back as a new round begins.",
        ),
    )
    defence = "AC"
    any_time = True

    def why_not(self, board: Board, clock: TurnState) -> str | None:
        is_open = (self.id, self.target) in open_to_strike(board, clock)
        return None if is_open else "That chance has passed"

    def objection(self, board: Board, clock: TurnState) -> None:
        return None

    def blow(self, board: Board) -> Blow:
        blow = _blow(self.actor(board), board.get(Creature, self.target))
        assert blow
        return blow._replace(flanking=flanks(board, self.actor(board), blow.target))

    def check(self, board: Board) -> Check:
        return attack_check(board, self.blow(board))

    @classmethod
    def offered(cls, board: Board, clock: TurnState, creature: Creature) -> list[Offer]:
        hers = (cls(*pair) for pair in open_to_strike(board, clock) if pair[0] == creature.id)
        return [one.offer(board, clock) for one in hers]

    def do(self, play: Play) -> None:
        """It takes none of her actions, and does not begin her turn."""
        refuse("act", self.why_not(play.board, play.clock))
        self.carry_out(play)

    def carry_out(self, play: Play) -> None:
        hers = self.blow(play.board)
        others = tuple(pair for pair in play.clock.openings if pair[0] != self.id)
        play.clock = replace(play.clock, reacted=(*play.clock.reacted, self.id), openings=others)
        strike(play, self.rule, hers)


def open_to_strike(board: Board, clock: TurnState) -> list[tuple[str, str]]:
    """Of the clock's openings, those whose two creatures are on this board and still up."""

    def stands(id: str, target_id: str) -> bool:
        one, target = board.things.get(id), board.things.get(target_id)
        if not (isinstance(one, Creature) and isinstance(target, Creature)):
            return False
        return target.hp >= 0 and id not in clock.reacted and _blow(one, target) is not None

    return [pair for pair in clock.openings if stands(*pair)]


def _in_sight_of(board: Board, actor: Creature) -> list[Creature]:
    exposed = board.options.in_combat and not board.hides(actor)
    return [one for one in foes_near(board, actor) if not _grapples(board, one)] if exposed else []


def _grapples(board: Board, creature: Creature) -> bool:
    """For the reins. Neither of the two has a hand free."""
    deck = board.carrier(creature)
    return bool(deck and deck.grappler and creature.id in (deck.grappler, deck.driver))


def is_threatened(board: Board, actor: Creature) -> bool:
    """As far as she can tell."""
    return any(
        threatens(board, one, actor) for one in _in_sight_of(board, actor) if not one.off_guard
    )


def could_strike(board: Board, clock: TurnState, actor: Creature) -> list[str]:
    """The ids of those in sight who would get an attack if she gave an opening."""
    able = (one for one in _in_sight_of(board, actor) if one.id not in clock.reacted)
    blows = (_blow(one, actor) for one in able)
    return sorted(one.attacker.id for one in blows if one and not why_not_hit(board, one))


def do_under_threat(play: Play, act: Act) -> None:
    """With the blows that it provokes, and the openings that it leaves."""
    board, clock, actor = play.board, play.clock, play.board.things.get(act.id)
    foes = could_strike(board, clock, actor) if isinstance(actor, Creature) else []
    if not (foes and play.in_a_game and _can_go_on(play, act)):
        act.do(play)
        return
    moves_off = act.moves_off(board, clock)
    if act.provokes(board, clock):
        struck = [id for id in foes if id == act.opponent(board)] if act.maneuver else foes
        interrupt(play, act.id, struck, act.doing())
    if not _can_go_on(play, act):
        act.forfeit(play)
        return
    act.do(play)
    if moves_off:
        _leave_open(play, act.id, foes)


def _can_go_on(play: Play, act: Act) -> bool:
    return act.actor(play.board).can_act and not act.why_not(play.board, play.clock)


def interrupt(play: Play, id: str, foes: list[str], doing: str = "") -> None:
    actor = play.board.get(Creature, id)
    if foes:
        play.tell(Provoked(Opportunity.rule, id, tuple(foes), doing))
    for foe in (play.board.get(Creature, one) for one in foes):
        question = Choice(
            who=foe.id,
            about=(id,),
            prompt=f"{actor.title} gives {foe.title} an attack of opportunity {doing}".strip()
            + ".",
            topic=Topic.INTERRUPT,
            options=(Option(YES, "Attack"), Option(NO, "No attack")),
        )
        if play.now(actor).hp >= 0 and play.ask(question) == YES:
            Opportunity(foe.id, id).carry_out(play)


def wounds_from_openings(play: Play, id: str) -> int:
    """In the deed under way."""
    blows = (one for one in play.events if isinstance(one, Hurt) and one.rule == Opportunity.rule)
    return sum(one.amount or 0 for one in blows if one.subject == id)


def _leave_open(play: Play, id: str, threats: list[str]) -> None:
    """Once the deed is done. One whom it has felled gets none."""
    clock = play.clock
    new = tuple((one, id) for one in threats if (one, id) not in clock.openings)
    standing = open_to_strike(play.board, replace(clock, openings=new))
    play.clock = replace(clock, openings=(*clock.openings, *standing))
    if standing:
        play.tell(Provoked(Opportunity.rule, id, tuple(one for one, _ in standing)))
