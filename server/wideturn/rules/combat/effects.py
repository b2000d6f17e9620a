"""Gaining and losing effects and conditions, for a piece or for one of its team."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from wideturn.rules.combat.aboard import get_down
from wideturn.rules.combat.damage import (
    DamageKind,
    Saved,
    Wound,
    heal,
    hurt,
    roll_damage,
    victim_of,
    with_victim,
)
from wideturn.rules.combat.saves import saves
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.dice import Check
from wideturn.rules.engine.events import Attempt, Tried
from wideturn.rules.engine.happenings import (
    Affected,
    ChangedCondition,
    Recurred,
    Relieved,
    Shrugged,
    Unseated,
)
from wideturn.rules.engine.play import Play
from wideturn.rules.engine.questions import Purpose
from wideturn.rules.model.body import Body
from wideturn.rules.model.conditions import Condition
from wideturn.rules.model.creature import Creature, Puller
from wideturn.rules.model.effect import (
    MAX_EFFECTS,
    MAX_IMAGES,
    MAX_MODIFIERS,
    MAX_ROUNDS,
    Dose,
    Effect,
    Effects,
    Until,
    in_force,
)
from wideturn.rules.model.fields import MAX_COUNT, MAX_MODIFIER, Refusal, without
from wideturn.rules.model.modifiers import Stat, StatModifier, Style
from wideturn.rules.model.parts import WHOLE, Aim, PartName
from wideturn.rules.model.scene import Actor, Thing
from wideturn.rules.model.terms import Term, total
from wideturn.rules.model.vehicle import Vehicle

_DISPEL_BASE = 11


def bearer_of(piece: Thing, aim: Aim) -> Actor | Puller:
    """Whoever has the effects. Refuses what can have none."""
    if not isinstance(found := victim_of(piece, aim), Actor | Puller):
        raise Refusal("effect", "Only a creature, a puller or a vehicle can have an effect.")
    return found


def bearers(piece: Actor) -> list[tuple[Aim, Actor | Puller]]:
    """The piece itself, and each of its team."""
    team = enumerate(piece.pullers if isinstance(piece, Vehicle) else ())
    return [(WHOLE, piece), *((Aim(PartName.PULLER, number), one) for number, one in team)]


def puller_name(bearer: Actor | Puller) -> str:
    """Empty unless the bearer is a puller."""
    return bearer.name if isinstance(bearer, Puller) else ""


def change_effects(
    play: Play, piece: Actor, aim: Aim, change: Callable[[Effects], Iterable[Effect]]
) -> None:
    bearer = bearer_of(piece := play.now(piece), aim)
    play.put(with_victim(piece, aim, replace(bearer, effects=tuple(change(bearer.effects)))))


def rolled_out(play: Play, effect: Effect, roller: Actor, halved: bool = False) -> Effect:
    """With figures in place of its dice. A save for half has `halved` any weakness."""
    if not (dice := effect.dice):
        return effect

    def roll(text: str, what: str) -> int:
        prompt = f"{effect.name}: {what}"
        return total(roll_damage(play, text or "0", roller, prompt, purpose=Purpose.EFFECT)[1])

    rounds = min(roll(dice.rounds, "its rounds"), MAX_ROUNDS)
    temporary = min(roll(dice.temporary_hp, "the temporary hit points"), MAX_COUNT)
    images = min(roll(dice.images, "the images"), MAX_IMAGES)
    # Two points of Strength make one of its modifier.
    lost = min(roll(dice.weakness, "the Strength lost") // (4 if halved else 2), MAX_MODIFIER)
    weak = (StatModifier(to, -lost, only=Style.MELEE) for to in (Stat.ATTACK, Stat.DAMAGE) if lost)
    return replace(
        effect,
        dice=None,
        rounds=rounds or effect.rounds,
        temporary_hp=temporary or effect.temporary_hp,
        images=images or effect.images,
        modifiers=(*effect.modifiers, *weak)[:MAX_MODIFIERS],
    )


def give_effect(
    play: Play, piece: Actor, aim: Aim, effect: Effect, rule: str = Rule.EFFECT
) -> None:
    """It takes the place of any of the same name, and its rounds count from now."""
    effect = rolled_out(play, effect, piece)
    bearer = bearer_of(play.now(piece), aim)
    others, puller = [one for one in bearer.effects if one.key != effect.key], puller_name(bearer)
    if len(others) >= MAX_EFFECTS:
        title = puller or piece.title
        raise Refusal(
            "limit", f"{title} has {MAX_EFFECTS} effects, which is the most. End one first."
        )
    change_effects(play, piece, aim, lambda _: (*others, effect))
    timers = (one for one in play.clock.timers if one.of != (piece.id, puller, effect.key))
    play.clock = replace(play.clock, timers=tuple(timers))
    brought = _brought(bearer, effect)
    play.tell(Affected(rule, piece.id, effect.name, effect.rounds, puller, brought))
    for condition in effect.conditions:
        if isinstance(bearer, Body) and condition in bearer.immune:
            play.tell(Shrugged(Rule.CONDITION, piece.id, condition.label, puller))


def end_effect(play: Play, piece: Actor, aim: Aim, key: str) -> None:
    bearer = bearer_of(play.now(piece), aim)
    if ended := [one for one in bearer.effects if one.key == key]:
        change_effects(play, piece, aim, lambda effects: (one for one in effects if one.key != key))
        lost = _brought(bearer_of(play.now(piece), aim), ended[-1])
        over = play.tell(Relieved(Rule.EFFECT, piece.id, ended[-1].name, puller_name(bearer), lost))
        if debt := ended[-1].debt:
            repaid = Wound(DamageKind.EXACT, (Term(f"Lent by {ended[-1].name}", debt),))
            with play.because(over):
                hurt(play, Rule.EFFECT, piece, repaid, aim=aim)


def end_effects(play: Play, piece: Actor, aim: Aim, until: Until) -> None:
    """Those that last only until this."""
    for effect in bearer_of(play.now(piece), aim).effects:
        if effect.until is until:
            end_effect(play, piece, aim, effect.key)


def _brought(bearer: Actor | Puller, effect: Effect) -> tuple[str, ...]:
    """The conditions that it adds to a bearer who is without it."""
    if not isinstance(bearer, Body):
        return ()
    spared = {*bearer.immune, *bearer.all_conditions}
    return tuple(one.hindrance.name.lower() for one in effect.conditions if one not in spared)


def set_condition(play: Play, piece: Actor, aim: Aim, condition: Condition, on: bool) -> None:
    """One that comes off comes off her effects too, as when she stands up."""
    body = victim_of(piece := play.now(piece), aim)
    assert isinstance(body, Creature | Puller)
    gains = on and condition not in body.immune
    changed = replace(body, conditions=without(body.conditions, condition) + (condition,) * gains)
    play.put(with_victim(piece, aim, changed if on else changed.rid_of(condition)))


def change_condition(play: Play, piece: Actor, aim: Aim, condition: Condition, on: bool) -> None:
    """By someone's hand, so it is told, and one that she is immune to is refused."""
    body = victim_of(play.now(piece), aim)
    if not isinstance(body, Creature | Puller):
        raise Refusal("condition", "A condition goes on a vehicle's team or on its driver.")
    word, puller = condition.hindrance.name.lower(), puller_name(body)
    if on and condition in body.immune:
        raise Refusal("immune", f"{puller or piece.title} is immune to being {condition.label}.")
    if on is not (condition in body.all_conditions):
        set_condition(play, piece, aim, condition, on)
        play.tell(ChangedCondition(Rule.CONDITION, piece.id, word, on, puller))


def throw_down(play: Play, rule: str, piece: Actor, aim: Aim) -> None:
    """A rider comes out of the saddle."""
    if isinstance(piece := play.now(piece), Creature):
        if piece.mount:
            play.tell(Unseated(rule, piece.id))
            get_down(play, piece)
        play.knock_prone(rule, piece)
    elif aim != WHOLE:
        set_condition(play, piece, aim, Condition.PRONE, True)


def dispel(play: Play, caster: Creature, level: int, piece: Actor, aim: Aim) -> None:
    """One check ends the strongest spell on her that it is good enough for. The caster is taken to
    name what harms a friend, or what helps anyone else.
    """
    friend = piece.id == caster.id or piece.is_ally_of(caster)
    spells = [one for one in bearer_of(play.now(piece), aim).effects if one.caster_level]
    spells = [one for one in spells if one.is_harmful is friend] or spells
    if not spells:
        return
    spells.sort(key=lambda one: -one.caster_level)
    against = Term("Base", _DISPEL_BASE), Term("Its caster level", spells[-1].caster_level)
    check = Check((Term("Caster level", level),), against)
    rolled = play.d20(Purpose.RESISTANCE, check, caster, "the dispel check", piece)
    if play.tell(Tried(Rule.POWER, caster.id, Attempt.DISPEL, rolled, piece.id)).success:
        beaten = (one for one in spells if _DISPEL_BASE + one.caster_level <= rolled.total)
        end_effect(play, piece, aim, next(beaten).key)


def may_save_again(piece: Actor) -> bool:
    return piece.held or any(one.save for _, body in bearers(piece) for one in body.effects)


def saves_late(piece: Actor) -> bool:
    bodies: tuple[Actor | Puller, ...] = (
        (piece, *piece.team) if type(piece) is Vehicle else (piece,)
    )
    return any(one.saves_late for body in bodies for one in body.effects)


def save_again(play: Play, piece: Actor, late: bool = False) -> None:
    """Against each effect that allows a new save as a turn begins, or else as it ends."""
    for aim, bearer in bearers(piece):
        for effect in in_force(bearer.effects):
            save = effect.save if effect.saves_late is late else None
            if save and saves(
                play,
                Rule.EFFECT,
                piece,
                save.kind,
                Term(effect.name, save.dc),
                aim=aim,
                why=f"to shake off {effect.name}",
            ):
                with play.because(play.events[-1]):
                    end_effect(play, piece, aim, effect.key)


def recur(play: Play, piece: Actor, puller: str, key: str) -> None:
    """An effect deals its damage for the round, or heals."""
    for aim, bearer in bearers(piece):
        effect = next((one for one in in_force(bearer.effects) if one.key == key), None)
        alive = not (bearer.destroyed if isinstance(bearer, Vehicle) else bearer.dead)
        if puller_name(bearer) == puller and alive and effect and effect.repeats:
            with play.because(play.tell(Recurred(Rule.EFFECT, piece.id, effect.name, puller))):
                _repeat(play, piece, aim, effect.name, effect.repeats)


def _repeat(play: Play, piece: Actor, aim: Aim, name: str, repeat: Dose) -> None:
    dice, parts = roll_damage(play, repeat.damage or repeat.heals or "0", piece, name)
    if repeat.heals:
        heal(play, Rule.EFFECT, piece, *parts, aim=aim)
        return
    saved = None
    if save := repeat.save:
        saved = Saved(
            saves(
                play,
                Rule.EFFECT,
                piece,
                save.kind,
                Term(name, save.dc),
                aim=aim,
                why=f"against {name}",
            ),
            save.kind,
        )
        if not save.half and saved.success:
            return
    wound = Wound(DamageKind.of(repeat.energy, DamageKind.IMPACT), parts)
    # Its dice are among the piece's own figures.
    hurt(
        play,
        Rule.EFFECT,
        piece,
        wound,
        aim=aim,
        saved=saved if save and save.half else None,
        dice=dice,
        attacker=piece,
    )
