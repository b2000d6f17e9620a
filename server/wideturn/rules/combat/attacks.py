"""One blow at a creature, at an object, or at a part of a vehicle: whether it can be made, and
what it must roll.
"""

import math
from typing import NamedTuple

from msgspec.structs import replace

from wideturn.rules.combat.cover import WALL_COVER, Cover, cover
from wideturn.rules.combat.damage import part_name, victim_of, with_victim
from wideturn.rules.combat.defences import COVER, armour_class
from wideturn.rules.combat.favoured import favoured_bonus
from wideturn.rules.engine.dice import Check
from wideturn.rules.model.attack import Attack
from wideturn.rules.model.board import Board
from wideturn.rules.model.body import Body
from wideturn.rules.model.conditions import Actions
from wideturn.rules.model.creature import Creature, Feat
from wideturn.rules.model.distance import Gap
from wideturn.rules.model.grid import FEET, Rect
from wideturn.rules.model.modifiers import Stat
from wideturn.rules.model.obstacle import Object, Wall
from wideturn.rules.model.parts import WHOLE, Aim, PartName
from wideturn.rules.model.scene import Actor, Thing
from wideturn.rules.model.space import heights
from wideturn.rules.model.terms import Term, terms
from wideturn.rules.model.vehicle import Vehicle

WHEELS_PENALTY = -10
FLANKING = Term("Flanking", 2)
CHARGE = 2
POINT_BLANK = 30


class Blow(NamedTuple):
    """An attack that is about to be made."""

    attacker: Actor
    attack: Attack
    target: Thing
    aim: Aim = WHOLE
    modifier: int = 0
    die: int | None = None
    """What stands for the d20 when she has rolled and added up by herself."""
    flanking: bool = False
    spell: bool = False
    """It is a power's touch or ray, and no weapon."""
    charging: bool = False
    vital: int = 0
    """How many more times the weapon's dice are rolled."""
    arrows: int = 1
    alone: bool = False
    """No blow follows it."""
    finishing: bool = False
    """A coup de grace: a critical hit, with no roll."""
    conjured: bool = False
    """It strikes by itself, so nothing that helps or hinders her counts."""
    in_passing: bool = False
    """An attack of opportunity at one who moves."""

    @property
    def flanks(self) -> bool:
        return self.flanking and not self.attack.range


def squares_of(board: Board, thing: Thing, aim: Aim = WHOLE) -> Rect:
    """The target's squares, to which distances are measured."""
    if isinstance(thing, Vehicle):
        return thing.team_block if aim.part is PartName.PULLER and thing.team_length else thing.hull
    if isinstance(thing, Creature):
        return board.space(thing)
    return thing.span if isinstance(thing, Wall) else thing.rect


def heights_of(board: Board, thing: Thing) -> tuple[int, int]:
    deck = board.carrier(thing) if isinstance(thing, Creature | Object) else None
    return heights(deck or thing)


def gap_to(
    board: Board, attacker: Thing, target: Thing, aim: Aim = WHOLE, start: Aim = WHOLE
) -> Gap:
    (own, _), (base, top) = heights_of(board, attacker), heights_of(board, target)
    ends = squares_of(board, attacker, start), squares_of(board, target, aim)
    return Gap.between(*ends, max(base - own, own - top, 0))


def cover_of(board: Board, attacker: Actor, target: Thing, aim: Aim = WHOLE) -> Cover | None:
    ends = squares_of(board, attacker), squares_of(board, target, aim)
    altitudes = heights_of(board, attacker)[0], heights_of(board, target)[0]
    return cover(board, *ends, altitudes, target.id)


def increments(board: Board, blow: Blow) -> int:
    feet = gap_to(board, blow.attacker, blow.target, blow.aim).feet(board.options)
    return math.ceil(feet / blow.attack.range) if blow.attack.range else 0


def is_watchful(creature: Creature, made: int) -> bool:
    """Whether she has an attack of opportunity left, when she has `made` so many this round."""
    if Feat.COMBAT_REFLEXES not in creature.feats:
        return not (made or creature.off_guard)
    unfit = any(row.off_guard and not row.unready for row in creature.hindrances)
    return made <= max(creature.dexterity, 0) and not unfit


def attack_of_opportunity(creature: Creature, made: int) -> Attack | None:
    """The attack that she would make one with, if she is fit to."""
    attack = creature.ready_melee
    fit = attack and is_watchful(creature, made) and not why_not_attack(creature, attack)
    return attack if fit else None


def why_not_attack(attacker: Actor, attack: Attack) -> str | None:
    """Whatever the target."""
    if not (isinstance(attacker, Creature) and attacker.hindrances):
        return None
    if (worst := attacker.worst) and worst.allows <= Actions.ONE_MOVE:
        return (
            f"{attacker.title} cannot act"
            if not attacker.can_act
            else f"{attacker.title} is {worst.name.lower()}"
        )
    if attack.range and attacker.prone and not (attack.from_prone or attack.touch or attack.siege):
        return f"{attacker.title} cannot use that lying down"
    return None


def why_not_reach(board: Board, blow: Blow) -> str | None:
    """Whatever is in between."""
    attacker, attack, target = blow[:3]
    if reason := why_not_attack(attacker, attack):
        return reason
    if attacker.id == target.id:
        return "Nobody attacks herself"
    gap = gap_to(board, attacker, target, blow.aim)
    feet, most = gap.feet(board.options), attack.range * attack.increments
    own = attacker.reach if isinstance(attacker, Creature) else 0
    if attack.range and feet > most:
        return f"{target.title} is {feet} ft away, out of range: it carries {most} ft"
    if not attack.range and gap.reach > (own if attack.reach is None else attack.reach):
        return f"{target.title} is {feet} ft away, out of reach"
    return None


def why_blocked(board: Board, blow: Blow) -> str | None:
    """The GM can allow it all the same."""
    found = cover_of(board, blow.attacker, blow.target, blow.aim)
    return f"{found.behind} is in the way" if found and found.total else None


def why_not_hit(board: Board, blow: Blow) -> str | None:
    return why_not_reach(board, blow) or why_blocked(board, blow)


def point_blank(board: Board, blow: Blow) -> tuple[Term, ...]:
    """What that feat adds to this blow, both to hit and to damage."""
    attacker, attack, target, aim = blow[:4]
    has_it = isinstance(attacker, Creature) and Feat.POINT_BLANK_SHOT in attacker.feats
    shoots = has_it and attack.range and not (attack.siege or attack.automatic)
    near = shoots and gap_to(board, attacker, target, aim).feet(board.options) <= POINT_BLANK
    return terms(("Point-Blank Shot", 1, near))


def knacks(board: Board, blow: Blow) -> tuple[Term, ...]:
    """All that adds to this blow by whom it is aimed at, both to hit and to damage."""
    attacker, attack, target, aim = blow[:4]
    found = point_blank(board, blow)
    if isinstance(attacker, Creature) and attacker.favoured and not (attack.siege or blow.spell):
        victim = victim_of(target, aim)
        found += favoured_bonus(attacker, victim) if isinstance(victim, Body) else ()
    return found


def as_met(blow: Blow) -> Thing:
    """The target as the blow finds it: flat-footed against one who is not seen."""
    attacker, _, target, aim = blow[:4]
    if not (isinstance(attacker, Creature) and attacker.hindrances and attacker.unseen):
        return target
    victim = victim_of(target, aim)
    if not isinstance(victim, Body):
        return target
    return with_victim(target, aim, replace(victim, unready=True))


def extra_in_style(attacker: Actor, attack: Attack) -> set[str]:
    """Her effects that add a blow only to melee or only to ranged attacks, as Rapid Shot does."""
    in_style = attacker.modifiers(Stat.EXTRA_ATTACK, style=attack.style)
    anywhere = attacker.modifiers(Stat.EXTRA_ATTACK) if in_style else ()
    return {one.label for one in in_style if one.value > 0 and one not in anywhere}


def price_of_more(attacker: Actor, attack: Attack) -> tuple[Term, ...]:
    """What those effects take off each blow of a full attack."""
    if not (more := extra_in_style(attacker, attack)):
        return ()
    aim = attacker.modifiers(Stat.ATTACK, style=attack.style)
    return tuple(one for one in aim if one.value < 0 and one.label in more)


def _modifiers(blow: Blow) -> tuple[Term, ...]:
    if blow.conjured:
        return ()
    found = blow.attacker.modifiers(Stat.ATTACK, style=blow.attack.style)
    if not (found and (blow.alone or blow.spell or blow.charging)):
        return found
    spared = price_of_more(blow.attacker, blow.attack)
    return tuple(one for one in found if one not in spared)


def attack_check(board: Board, blow: Blow) -> Check:
    attacker, attack, target, aim, modifier, die = blow[:6]
    if attack.automatic:
        return Check((), ())
    beyond_first = max(increments(board, blow) - 1, 0)
    mount = board.mount_of(attacker) if attack.range and isinstance(attacker, Creature) else None
    bonus = (
        *terms((attack.name or "Attack bonus", attack.bonus, die is None)),
        *_modifiers(blow),
        *knacks(board, blow),
        *terms(
            ("Modifier", modifier, modifier),
            (*FLANKING, blow.flanks),
            ("Charge", CHARGE, blow.charging),
            ("Range", -2 * beyond_first, beyond_first),
            (part_name(target, aim), WHEELS_PENALTY, aim.part is PartName.WHEELS),
        ),
        *_jolts(mount),
        *_into_melee(board, blow),
    )
    against = armour_class(board, attack, as_met(blow), aim) + cover_bonus(
        board, attacker, target, aim
    )
    return Check(bonus, against + _mobility(blow), naturals=die is None)


def _mobility(blow: Blow) -> tuple[Term, ...]:
    """A dodge bonus, which she loses when she is off her guard."""
    target = blow.target
    if not (blow.in_passing and isinstance(target, Creature)):
        return ()
    return terms(("Mobility", 4, Feat.MOBILITY in target.feats and not target.off_guard))


def _into_melee(board: Board, blow: Blow) -> tuple[Term, ...]:
    """One who is much larger than the friends beside her is easier to pick out."""
    attacker, attack, target = blow[:3]
    if not (board.options.into_melee and attack.range) or attack.siege:
        return ()
    if not (isinstance(attacker, Creature) and isinstance(target, Creature)):
        return ()
    near = (one for one in board.near(board.space(target).grown(1)) if isinstance(one, Creature))
    friends = [
        one.size.rank
        for one in near
        if one.id not in (attacker.id, attacker.mount) and one.is_ally_of(attacker)
        if one.is_foe_of(target) and not (one.helpless or board.hides(one))
        if gap_to(board, one, target).reach <= FEET
    ]
    if not friends or target.helpless or Feat.PRECISE_SHOT in attacker.feats:
        return ()
    larger = target.size.rank - max(friends)
    return terms(("Into a melee", -4 if larger < 2 else -2, larger < 3))


def cover_bonus(board: Board, attacker: Actor, target: Thing, aim: Aim = WHOLE) -> tuple[Term, ...]:
    if found := cover_of(board, attacker, target, aim):
        return (Term(f"Cover: {found.behind}", WALL_COVER),)
    deck = attacker.id if isinstance(attacker, Vehicle) else attacker.aboard
    return terms(
        ("Cover", COVER, isinstance(target, Creature) and target.aboard not in (None, deck))
    )


def _jolts(mount: Creature | None) -> tuple[Term, ...]:
    """Its speed is named, since a condition may have halved it."""
    if mount is None or mount.covered <= (speed := mount.best_speed):
        return ()
    runs = mount.covered > 2 * speed
    return (Term(f"Mount past {'twice ' * runs}its speed of {speed} ft", -8 if runs else -4),)


def aims_at(target: Thing) -> list[Aim]:
    """What there is left of it to hit, the likeliest first."""
    if not isinstance(target, Vehicle):
        return [WHOLE]
    team = [Aim(PartName.PULLER, n) for n, puller in enumerate(target.pullers) if puller.hp >= 0]
    standing = [Aim(name) for name, part in target.parts.fitted.items() if part.hp > 0]
    return [*team, *standing, WHOLE, Aim(PartName.WHEELS)]
