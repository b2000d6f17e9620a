"""Making one blow: the roll to hit, concealment, a critical hit, and the damage."""

from collections.abc import Callable

from msgspec.structs import replace

from wideturn.rules.combat.attacks import Blow, as_met, attack_check, gap_to, knacks
from wideturn.rules.combat.bleeding import start_bleeding
from wideturn.rules.combat.concealment import (
    concealment,
    images_of,
    is_fooled,
    is_near_miss,
    lose_image,
)
from wideturn.rules.combat.damage import (
    DamageKind,
    Saved,
    Wound,
    hurt,
    part_name,
    part_of,
    victim_of,
)
from wideturn.rules.combat.effects import end_effects
from wideturn.rules.combat.flanking import partner_of
from wideturn.rules.engine.dice import Dice, Rolled
from wideturn.rules.engine.events import AUTOMATIC, Attacked, Concealment
from wideturn.rules.engine.play import Play
from wideturn.rules.engine.questions import Purpose
from wideturn.rules.model.attack import Attack, read_damage
from wideturn.rules.model.board import Board
from wideturn.rules.model.body import Body
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.effect import Until
from wideturn.rules.model.modifiers import Stat
from wideturn.rules.model.parts import WHOLE, PartName
from wideturn.rules.model.protection import CRITICALS, PRECISION
from wideturn.rules.model.terms import Term, terms, total

SNEAK_RANGE = 30
_D100 = Dice(1, 100)


def _physical(attack: Attack) -> DamageKind:
    return DamageKind.RANGED if attack.range and not attack.siege else DamageKind.MELEE


def kind_of(attack: Attack) -> DamageKind:
    return DamageKind.of(attack.energy, _physical(attack))


def strike(
    play: Play,
    rule: str,
    blow: Blow,
    *,
    natural_20: bool = False,
    gunner: Creature | None = None,
    misfire: int = 0,
    which: str = "",
    damage: Callable[[int], Wound] | None = None,
) -> Attacked:
    """The roll to hit, and the damage of a hit. `damage` gives that, by its multiplier, in place
    of the attack's dice.
    """
    attacked = roll_to_hit(
        play, rule, blow, natural_20=natural_20, gunner=gunner, misfire=misfire, which=which
    )
    if attacked.hit and damage:
        wound = damage(blow.attack.multiplier if attacked.critical else 1)
        with play.because(attacked):
            hurt(play, rule, blow.target, wound, aim=blow.aim, attacker=blow.attacker)
    elif attacked.hit and blow.attack.wounds:
        for arrow in range(blow.arrows):
            deal(play, rule, blow, attacked, gunner, second=arrow > 0)
    with play.because(play.cause or attacked):
        end_effects(play, gunner or blow.attacker, WHOLE, Until.ATTACKS)
    return attacked


def roll_to_hit(
    play: Play,
    rule: str,
    blow: Blow,
    *,
    natural_20: bool = False,
    gunner: Creature | None = None,
    misfire: int = 0,
    which: str = "",
) -> Attacked:
    """A vehicle's dice are rolled by its `gunner`, if there is one. A die of `misfire` or less
    misses. `which` says, to whoever rolls real dice, which of several blows this is. `damage`
    stands in for its dice, and is given how many times a critical hit counts.
    """
    attacker, attack, target, aim, _, die = blow[:6]
    roller = gunner or attacker
    check, part = attack_check(play.board, blow), part_name(target, aim)
    sure = attack.automatic or blow.finishing
    if sure:
        rolled = AUTOMATIC
    elif die is None:
        prompt = f"the attack on {part_of(target.title, part)}{which}".strip()
        rolled = play.d20(Purpose.ATTACK, check, roller, prompt, target)
        rolled = replace(rolled, verdict=False) if rolled.die <= misfire else rolled
    else:
        rolled = Rolled(check, die, "Typed total", verdict=natural_20 or None)
        play.use_up(roller, check)
    # One of several blows is not the deed's own check, for the GM to overrule.
    rolled = rolled if which or sure else play.decide(rolled)
    attacked = Attacked(rule, attacker.id, target.id, part, bool(attack.range), rolled)
    if isinstance(attacker, Creature):
        partner = partner_of(play.board, attacker, target) if blow.flanks else None
        # A typed total stands for whichever weapon she likes.
        weapon = "" if blow.spell or die is not None else attack.name
        attacked = replace(attacked, weapon=weapon, partner=partner.id if partner else "")
    veil = None if sure else concealment(play.board, blow)
    if attacked.hit and veil:
        shown = play.roll(Purpose.MISS, _D100, roller, "concealment: high is a hit", target)
        attacked = replace(attacked, concealment=Concealment(shown, shown <= veil.value, veil))
    mirrored = None if sure else images_of(blow, veil)
    if attacked.hit and mirrored:
        attacked = replace(attacked, fooled=is_fooled(play, blow, mirrored.images, roller))
    if blow.finishing and _takes_criticals(blow):
        attacked = replace(attacked, confirmation=AUTOMATIC)
    elif attacked.hit and die is None and rolled.die >= attack.threat and _takes_criticals(blow):
        second = play.d20(Purpose.ATTACK, check, roller, "confirming the critical hit", target)
        attacked = replace(attacked, confirmation=second)
    attacked = play.tell(replace(attacked, plus=attack.plus * attacked.hit))
    if mirrored and isinstance(target, Creature) and (attacked.fooled or is_near_miss(rolled)):
        with play.because(attacked):
            lose_image(play, target, mirrored)
    return attacked


def _takes_criticals(blow: Blow) -> bool:
    if isinstance(victim := victim_of(blow.target, blow.aim), Body):
        return CRITICALS not in victim.immune
    return blow.aim.part is PartName.WHEELS or blow.attack.siege


def sneak_dice(board: Board, blow: Blow) -> str | None:
    """The attacker's sneak attack dice, if this blow adds them."""
    attacker, attack, target, aim = blow[:4]
    victim = victim_of(as_met(blow), aim)
    if not (isinstance(attacker, Creature) and attacker.sneak and isinstance(victim, Body)):
        return None
    near = gap_to(board, attacker, target, aim).feet(board.options) <= SNEAK_RANGE
    barred = attack.siege or PRECISION in victim.immune or concealment(board, blow)
    return attacker.sneak if (victim.off_guard or blow.flanks) and near and not barred else None


def deal(
    play: Play,
    rule: str,
    blow: Blow,
    hit: Attacked,
    gunner: Creature | None = None,
    saved: Saved | None = None,
    second: bool = False,
) -> None:
    """A `second` arrow has no critical hit and no sneak attack."""
    attacker, attack, target, aim = blow[:4]
    times, roller = attack.multiplier if hit.critical and not second else 1, gunner or attacker
    whom, at_most = part_of(target.title, part_name(target, aim)), aim.part is PartName.WHEELS

    def throw(text: str, what: str, times: int = 1) -> tuple[Term, ...]:
        """`what` names dice that are not the weapon's own."""
        number, sides, bonus = read_damage(text)
        dice, named = Dice(number * times, sides), f" {what}" * bool(what)
        if not number:
            return (Term(what.capitalize() or "Damage", bonus * times),)
        if at_most:
            first = Term(f"{dice}{named} at its most", dice.totals[-1])
        else:
            prompt = f"the{named} damage to {whom}"
            first = Term(f"{dice}{named}", play.roll(Purpose.DAMAGE, dice, roller, prompt, target))
        return first, *terms((f"{what.capitalize() or 'Damage'} bonus", bonus * times, bonus))

    number, sides, _ = read_damage(attack.damage)
    parts = throw(attack.damage, "second arrow’s" * second, times)
    if blow.vital and number:
        parts += throw(f"{number}d{sides}", "Vital Strike", blow.vital)
    if not (attack.energy or blow.spell):
        changes = attacker.modifiers(Stat.DAMAGE, style=attack.style)
        parts += tuple(Term(label, value * times) for label, value in changes)
    parts += tuple(Term(label, value * times) for label, value in knacks(play.board, blow))
    parts += terms(("At least 1", 1 - total(parts), total(parts) < 1))
    bleeds = [attack.bleed]
    if not second and (sneak := sneak_dice(play.board, blow)):
        parts += throw(sneak, "sneak attack")
        bleeds.append(attacker.sneak_bleed if isinstance(attacker, Creature) else "")
    sums = {
        DamageKind.of(attack.energy, DamageKind.IMPACT) if blow.spell else kind_of(attack): parts
    }
    for extra in attack.extra:
        kind, more = (
            DamageKind.of(extra.energy, _physical(attack)),
            throw(extra.damage, extra.energy or "extra"),
        )
        sums[kind] = (
            sums.get(kind, ()) + more + terms(("At least 0", -total(more), total(more) < 0))
        )
    dice = Dice(number * times, sides) if number and not at_most else None
    wounds = (Wound(kind, parts, attack.qualities) for kind, parts in sums.items())
    with play.because(hit):
        lost = hurt(play, rule, target, *wounds, aim=aim, saved=saved, dice=dice, attacker=attacker)
        if lost and any(bleeds):
            start_bleeding(play, target, aim, *filter(None, bleeds))
