"""Attacks of opportunity between creatures."""

from collections.abc import Iterable

from msgspec.structs import replace

from wideturn.rules.combat.attacks import Blow, attack_of_opportunity, cover_bonus, is_watchful
from wideturn.rules.combat.flanking import flanks, foes_near, threatens
from wideturn.rules.combat.striking import strike
from wideturn.rules.engine.book import Citation
from wideturn.rules.engine.citations import cite
from wideturn.rules.engine.events import Hurt, Shifted
from wideturn.rules.engine.happenings import Provoked
from wideturn.rules.engine.play import Play
from wideturn.rules.engine.questions import NO, YES, Choice, Option, Topic
from wideturn.rules.model.attack import blows_of
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.grid import Rect
from wideturn.rules.model.turn_state import TurnState

OPPORTUNITY = cite(
    "opportunity_on_foot",
    Citation(
        "Attack of opportunity",
        "Core Rulebook, chapter 8, Attacks of Opportunity",
        "One who shoots, casts a spell, gives first aid, stands up or leaves a square lets each "
        "foe who has her in reach make one melee attack, once a round, unless that foe is "
        "flat-footed or in a grapple, or she has cover from him, as she has aboard a vehicle. "
        "A 5-foot step is safe, as is the first square of a withdrawal. "
        "A grapple lets only its target, whose damage comes off the check. A spell "
        "that is swift or cast defensively gives no opening, but its ray does.",
        "It is made at once, and only a player is asked. Everyone has hers back as a new round "
        "begins. One who has shot a bow, a crossbow or a musket has her hands full until her next "
        "turn, and threatens only with a bite, a kick or the like.",
    ),
)
BY_MOVING = "by moving"


def on_guard(
    board: Board, clock: TurnState, actor: Creature, within: Rect | None = None
) -> list[Creature]:
    """The foes in sight, near her or near `within`, who are ready for an opening."""
    if not board.options.in_combat or board.hides(actor):
        return []
    near = foes_near(board, actor, within)
    ready = (one for one in near if is_watchful(one, clock.reacted.count(one.id)))
    return sorted((one for one in ready if not _grapples(board, one)), key=lambda one: one.id)


def _grapples(board: Board, creature: Creature) -> bool:
    """For the reins. Neither of the two has a hand free."""
    deck = board.carrier(creature)
    return bool(deck and deck.grappler and creature.id in (deck.grappler, deck.driver))


def is_open_to(board: Board, foe: Creature, actor: Creature) -> bool:
    """Any cover denies him an opening, and a vehicle gives cover from all who are not aboard."""
    return threatens(board, foe, actor) and not cover_bonus(board, foe, actor)


def threatening(board: Board, clock: TurnState, actor: Creature) -> list[Creature]:
    """Those who would strike if she gave an opening, as far as she can tell."""
    return [one for one in on_guard(board, clock, actor) if is_open_to(board, one, actor)]


def _blow(play: Play, foe: Creature, target: Creature, doing: str) -> Blow | None:
    foe, target = play.now(foe), play.now(target)
    attack = attack_of_opportunity(foe, play.clock.reacted.count(foe.id))
    if not attack or target.hp < 0:
        return None
    blow = Blow(foe, blows_of((attack,))[0], target, alone=True, in_passing=doing == BY_MOVING)
    if not is_open_to(play.board, foe, target):
        return None
    return blow._replace(flanking=flanks(play.board, foe, target))


def interrupt(play: Play, actor: Creature, foes: Iterable[Creature], doing: str = "") -> None:
    """Each of them who can strikes at her now."""
    able = [one for one in foes if play.in_a_game and _blow(play, one, actor, doing)]
    if able:
        play.tell(Provoked(OPPORTUNITY, actor.id, tuple(one.id for one in able), doing))
    for foe in able:
        question = Choice(
            who=foe.id,
            about=(actor.id,),
            prompt=f"{actor.title} gives {foe.title} an attack of opportunity {doing}".strip()
            + ".",
            topic=Topic.INTERRUPT,
            options=(Option(YES, "Attack"), Option(NO, "No attack")),
        )
        if (blow := _blow(play, foe, actor, doing)) and play.ask(question) == YES:
            play.clock = replace(play.clock, reacted=(*play.clock.reacted, foe.id))
            with play.aside():
                strike(play, OPPORTUNITY, blow)


def wounds_from_openings(play: Play, id: str) -> int:
    """Those taken since her last step, in the deed under way."""
    wounds = 0
    for event in play.events:
        if isinstance(event, Shifted):
            wounds = 0
        elif isinstance(event, Hurt) and (event.rule, event.subject) == (OPPORTUNITY, id):
            wounds += event.amount or 0
    return wounds
