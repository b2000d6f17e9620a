"""What makes a good blow miss: a veil on the target, blindness, fog and mirror images."""

from msgspec.structs import replace

from wideturn.rules.combat.attacks import Blow, gap_to, heights_of, squares_of
from wideturn.rules.combat.cover import is_blocked
from wideturn.rules.combat.damage import victim_of
from wideturn.rules.combat.effects import change_effects, end_effect
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.dice import Dice, Rolled
from wideturn.rules.engine.happenings import LostImage
from wideturn.rules.engine.play import Play
from wideturn.rules.engine.questions import Purpose
from wideturn.rules.model.board import Board
from wideturn.rules.model.body import Body
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.effect import Effect, in_force
from wideturn.rules.model.grid import FEET
from wideturn.rules.model.modifiers import Stat
from wideturn.rules.model.obstacle import Object
from wideturn.rules.model.parts import WHOLE
from wideturn.rules.model.scene import Actor
from wideturn.rules.model.space import at_altitude
from wideturn.rules.model.terms import Term
from wideturn.rules.model.vehicle import Vehicle

PARTIAL, TOTAL = 20, 50
NEAR_MISS = 5
"""A miss by no more than this still takes an image."""


def concealment(board: Board, blow: Blow) -> Term | None:
    """The percentage of hits that miss, if any do."""
    attacker, attack, target, aim = blow[:4]
    victim = victim_of(target, aim)
    veiled = victim if isinstance(victim, Body) else target
    found = _fogs(board, blow)
    if isinstance(veiled, Body | Vehicle):
        found += veiled.modifiers(Stat.CONCEALMENT, style=attack.style)
    if isinstance(attacker, Creature):
        found += (Term(row.name, TOTAL) for row in attacker.hindrances if row.blind)
    return max(found, key=lambda one: one.value, default=None)


def _fogs(board: Board, blow: Blow) -> list[Term]:
    """Those that either of them stands in, or that lie between them. A hidden one is not yet."""
    attacker, _, target, aim = blow[:4]
    own, other = squares_of(board, attacker), squares_of(board, target, aim)
    there = (one for one in board.around(own.joined(other)) if type(one) is Object)
    fogs = [one for one in there if one.hazard and one.hazard.fog and not one.hidden]
    if not fogs:
        return []
    near = gap_to(board, attacker, target, aim).feet(board.options) <= FEET
    low = [(own, heights_of(board, attacker)[0]), (other, heights_of(board, target)[0])]

    def veils(fog: Object) -> bool:
        level = [rect for rect, altitude in low if at_altitude(fog, altitude)]
        between = len(level) == len(low) and is_blocked((own.centre, other.centre), fog.blocks)
        return between or any(map(fog.touches, level))

    return [Term(fog.title, PARTIAL if near else TOTAL) for fog in fogs if veils(fog)]


def images_of(blow: Blow, veil: Term | None) -> Effect | None:
    """They fool nobody who cannot see her."""
    if not isinstance(blow.target, Creature) or (veil and veil.value >= TOTAL):
        return None
    return next((one for one in in_force(blow.target.effects) if one.images), None)


def is_fooled(play: Play, blow: Blow, images: int, roller: Actor) -> bool:
    die, prompt = Dice(1, images + 1), "the images: only a 1 finds the real one"
    return play.roll(Purpose.MISS, die, roller, prompt, blow.target) > 1


def is_near_miss(rolled: Rolled) -> bool:
    return not rolled.success and rolled.check.dc - rolled.total <= NEAR_MISS


def lose_image(play: Play, target: Creature, effect: Effect) -> None:
    fewer = replace(effect, images=effect.images - 1)
    change_effects(
        play, target, WHOLE, lambda own: (fewer if one == effect else one for one in own)
    )
    play.tell(LostImage(Rule.EFFECT, target.id, fewer.images))
    if not fewer.images:
        end_effect(play, target, WHOLE, effect.key)
