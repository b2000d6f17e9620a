"""Using a power: concentration, its dice, and then each victim."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from wideturn.rules.combat.areas import (
    Casting,
    Victim,
    is_at_edge,
    shares_of,
    squares_of,
    victims_of,
)
from wideturn.rules.combat.attacks import Blow
from wideturn.rules.combat.concentration import distraction, is_spell, is_sustained
from wideturn.rules.combat.conjuring import leave_behind, teleport
from wideturn.rules.combat.crews import sailor_of, sweep_deck
from wideturn.rules.combat.damage import (
    DamageKind,
    Saved,
    Wound,
    heal,
    hurt,
    part_name,
    repair,
    roll_damage,
    victim_of,
)
from wideturn.rules.combat.effects import dispel, end_effects, give_effect, rolled_out, throw_down
from wideturn.rules.combat.saves import saving_throw
from wideturn.rules.combat.striking import deal, roll_to_hit
from wideturn.rules.combat.victims import beyond_its_strength, takes_hold, works_on
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.dice import Check, Dice
from wideturn.rules.engine.events import Attempt, Tried
from wideturn.rules.engine.happenings import LeftToTheGm, Spread, Unaffected, UsedPower, Warded
from wideturn.rules.engine.play import Play
from wideturn.rules.engine.questions import Purpose
from wideturn.rules.model.area import Square, blocks_of
from wideturn.rules.model.attack import Attack, more_damage, read_damage
from wideturn.rules.model.board import Board
from wideturn.rules.model.body import Body
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.effect import MAX_ROUNDS, Effect, Save, SaveKind, Until, in_force
from wideturn.rules.model.grid import FEET
from wideturn.rules.model.parts import WHOLE, Aim, PartName, PropulsionKind
from wideturn.rules.model.power import Affects, Power, PowerPart, Shape
from wideturn.rules.model.scene import Actor, Thing
from wideturn.rules.model.terms import Term, terms, total
from wideturn.rules.model.vehicle import Vehicle


class _Dealt(NamedTuple):
    """A part, with its dice rolled."""

    part: PowerPart
    dice: Dice | None
    amount: tuple[Term, ...]
    only: Victim | None
    """Whom a missile or a ray is for."""


def use_power(play: Play, casting: Casting) -> None:
    caster, power = casting[:2]
    squares = squares_of(play.board, casting)
    victims = victims_of(play.board, casting, squares)
    spell = is_spell(caster, power)
    early = spell and power.comes_early
    used = UsedPower(Rule.POWER, caster.id, power.name, spell, power.by_hand, power.gist, early)
    with play.all_at_once(used):
        if distracted := distraction(play.board, casting):
            check, why = distracted
            prompt = f"concentration {why}"
            rolled = play.decide(play.d20(Purpose.CONCENTRATION, check, caster, prompt), anew=True)
            tried = Tried(Rule.POWER, caster.id, Attempt.CONCENTRATE, rolled, why=why)
            if not play.tell(tried).success:
                return
        before, dealt = play.board.fork(), list(_roll_dice(play, casting, victims))
        energy = next((one.energy for one in power.every_part if one.energy), None)
        look = energy or ("positive" if power.heals else "")
        play.tell(Spread(Rule.POWER, caster.id, blocks_of(squares), look))
        spared = beyond_its_strength(casting, victims)
        for victim in victims:
            meant = [
                one
                for one in dealt
                if one.only in (None, victim) and works_on(caster, power, one.part, victim)
            ]
            hers = [one for one in meant if takes_hold(power, one.part, victim)]
            if meant and (victim in spared or not hers):
                play.tell(Unaffected(Rule.POWER, victim.thing.id, power.name, part_name(*victim)))
            elif hers and _gets_through(play, casting, victim):
                _Suffering(play, before, casting, victim).suffer(hers)
            if squares and victim.aim == WHOLE:
                _thin_crew(play, casting, victim.thing, squares, dealt)
        leave_behind(play, casting, squares)
        if power.shape is Shape.PLACE:
            teleport(play, casting)
        if power.harms:
            end_effects(play, caster, WHOLE, Until.ATTACKS)
        if power.sustained and not is_sustained(caster, power):
            give_effect(play, caster, WHOLE, Effect(name=power.name, rounds=power.sustained.rounds))


def _roll_dice(play: Play, casting: Casting, victims: list[Victim]) -> Iterator[_Dealt]:
    """Once, whoever is caught. Those of an attack wait for its hit."""
    caster, power = casting[:2]
    shares = shares_of(casting, victims)
    if shares and all(_adds_up(power, one) for one in shares):
        yield from _volleys(play, casting, shares)
        return
    first = (
        replace(power, damage=more_damage(power.damage, power.once))
        if power.once and power.damage
        else power
    )
    for number, part in enumerate((first, *(power,) * (power.times - 1), *power.parts)):
        only = shares[number] if number < len(shares) else None
        text = part.damage or part.heals if part.attack is None else ""
        what = f"{power.name}: the {'healing' if part.heals else f'{part.energy or str()} damage'}"
        which = f" ({number + 1} of {power.times})" * bool(only)
        prompt = " ".join(what.split()) + which
        yield _Dealt(part, *roll_damage(play, text or "0", caster, prompt), only)


def _adds_up(power: Power, victim: Victim) -> bool:
    """Whether several of its missiles do to her just what one would with all their dice."""
    body, more = victim_of(*victim), power.parts or power.save or power.effect or power.dispels
    if more or power.attack is not None or not (power.damage and isinstance(body, Body)):
        return False
    resistances = body.resist, *(one.resist for one in body.effects)
    resisted = power.energy and any(one.against(power.energy) for one in resistances)
    changed = resisted or power.energy in body.vulnerable
    return read_damage(power.damage)[2] >= 0 and not changed


def _volleys(play: Play, casting: Casting, shares: list[Victim]) -> Iterator[_Dealt]:
    """One roll for all the missiles that go to one victim."""
    caster, power = casting[:2]
    number, sides, bonus = read_damage(power.damage)
    for victim in (one for n, one in enumerate(shares) if one not in shares[:n]):
        count = shares.count(victim)
        plus = bonus * count + power.once * (victim == shares[0])
        dice = f"{number * count}d{sides}+{plus}" if number else str(plus)
        which = "all" if count == power.times else f"{count} of"
        prompt = f"{power.name}: the damage of {which} {power.times}"
        yield _Dealt(power, *roll_damage(play, dice, caster, prompt), victim)


def _thin_crew(
    play: Play, casting: Casting, ship: Thing, squares: list[Square], dealt: list[_Dealt]
) -> None:
    if isinstance(ship, Vehicle) and ship.berth:
        (caster, power), sailor = casting[:2], Victim(sailor_of(ship))
        felt = (one for one in dealt if works_on(caster, power, one.part, sailor))
        harms = [(total(one.amount), one.part.save) for one in felt if one.part.damage]
        sweep_deck(play, ship, squares, power.name, harms)


def _gets_through(play: Play, casting: Casting, victim: Victim) -> bool:
    (caster, power), thing, body = casting[:2], victim.thing, victim_of(*victim)
    for effect in in_force(body.effects) if isinstance(body, Body) else ():
        if effect.wards_off(power.name):
            play.tell(Warded(Rule.POWER, thing.id, effect.name, power.name, part_name(*victim)))
            return False
    resistance = body.spell_resistance if isinstance(body, Body) else 0
    if power.caster_level is None or not resistance or thing.id == caster.id:
        return True
    check = Check((Term("Caster level", power.caster_level),), (Term("Its own", resistance),))
    prompt = f"the check against {thing.title}’s spell resistance"
    rolled = play.d20(Purpose.RESISTANCE, check, caster, prompt, thing)
    tried = Tried(Rule.POWER, caster.id, Attempt.OVERCOME, rolled, thing.id, defence="SR")
    return play.tell(tried).success


def save_check(board: Board, casting: Casting, victim: Victim, save: Save) -> Check | None:
    """An object makes none."""
    (caster, power), body = casting[:2], victim_of(*victim)
    if not isinstance(body, Body | Vehicle):
        return None
    check = saving_throw(board, body, save.kind, Term(power.name, save.dc))
    deck = board.carrier(body) if isinstance(body, Creature) else None
    if deck is None or save.kind is not SaveKind.REFLEX:
        return check
    burst = power.shape is Shape.BURST
    aboard = is_at_edge(casting.at, deck.hull) if burst else caster.aboard == deck.id
    return Check(check.bonus + terms(("Cover", 1, not aboard)), check.against, naturals=True)


def blow_of(casting: Casting, part: PowerPart, victim: Victim) -> Blow | None:
    """The touch attack that it takes, if any."""
    if part.attack is None:
        return None
    caster, power = casting[:2]
    step = power.increment or (power.range if power.range > FEET else 0)
    attack = Attack(
        name=power.name,
        bonus=part.attack,
        damage=part.damage or "0",
        energy=part.energy,
        range=0 if power.conjured else step,
        touch=part.touch,
    )
    return Blow(caster, attack, *victim, spell=True, conjured=power.conjured)


class _Suffering:
    """Of one victim. She saves with the figures that she had `before` any of it."""

    def __init__(self, play: Play, before: Board, casting: Casting, victim: Victim) -> None:
        self.play, self.before, self.casting, self.victim = play, before, casting, victim
        self.saves: dict[tuple[SaveKind, int], bool] = {}
        self.rounds = 0
        """Of the effect that she was last given."""

    def suffer(self, parts: list[_Dealt]) -> None:
        play, (thing, aim) = self.play, self.victim
        for part, dice, amount, _ in parts:
            blow = blow_of(self.casting, part, Victim(play.now(thing), aim))
            attacked = blow and roll_to_hit(play, Rule.POWER, blow, which=" ")
            if attacked and not attacked.hit:
                continue
            saved = Saved(self._saves(part.save), part.save.kind) if part.save else None
            halves = saved if part.save and part.save.half else None
            negated = bool(saved and saved.success and not halves)
            if part.damage and not negated:
                if blow and attacked:
                    deal(play, Rule.POWER, blow, attacked, saved=halves)
                else:
                    self._hurt(
                        Wound(DamageKind.of(part.energy, DamageKind.IMPACT), amount), halves, dice
                    )
            if not negated:
                self._leave_to_the_gm()
            body = victim_of(play.now(thing), aim)
            alive = not (isinstance(body, Body) and body.dead)
            meant = isinstance(body, Body) or self.casting.power.affects is Affects.OBJECTS
            if part.heals and alive and meant:
                if isinstance(body, Vehicle):
                    repair(play, Rule.POWER, body, *amount)
                else:
                    heal(play, Rule.POWER, thing, *amount, aim=aim)
            if alive and meant and isinstance(thing, Actor):
                self._afflict(thing, part, saved=bool(saved and saved.success))

    def _leave_to_the_gm(self) -> None:
        """Says whom a gist applies to. An area that nobody resists is about the place."""
        power, (thing, aim) = self.casting.power, self.victim
        if power.gist and (power.shape is Shape.TARGETS or power.save or power.caster_level):
            self.play.tell(LeftToTheGm(Rule.POWER, thing.id, power.name, part_name(thing, aim)))

    def _afflict(self, piece: Actor, part: PowerPart, saved: bool) -> None:
        play, aim, caster = self.play, self.victim.aim, self.casting.caster
        if effect := part.lesser if saved else part.effect:
            effect = rolled_out(play, effect, caster, halved=saved)
            if part.outlasts and effect.rounds:
                effect = replace(effect, rounds=min(self.rounds + effect.rounds, MAX_ROUNDS))
            self.rounds = effect.rounds or 0
            give_effect(play, piece, aim, effect)
        if part.trips and not saved:
            throw_down(play, Rule.POWER, piece, aim)
        if part.dispels and not saved:
            dispel(play, caster, part.dispels, piece, aim)

    def _saves(self, save: Save) -> bool:
        """Parts that ask for the same save share one roll."""
        if (save.kind, save.dc) not in self.saves:
            self.saves[save.kind, save.dc] = self._roll(save)
        return self.saves[save.kind, save.dc]

    def _roll(self, save: Save) -> bool:
        play, (caster, power), (thing, aim) = self.play, self.casting[:2], self.victim
        if not (check := save_check(self.before, self.casting, self.victim, save)):
            return False
        puller = part_name(thing, aim) or None
        why = f"against {power.name}"
        prompt = f"{puller or thing.title}'s {save.kind.capitalize()} save {why}"
        rolled = play.d20(Purpose.SAVE, check, thing, prompt, caster)
        tried = Tried(Rule.POWER, thing.id, Attempt(save.kind), rolled, caster.id, puller, why=why)
        return play.tell(tried).success

    def _hurt(self, wound: Wound, saved: Saved | None, dice: Dice | None) -> None:
        """Sails and a dirigible take it with the hull."""
        (thing, aim), caster = self.victim, self.casting.caster
        part = thing.propulsion_part if isinstance(thing, Vehicle) and aim == WHOLE else None
        aloft = part and part.hp > 0 and part.kind is not PropulsionKind.ENGINE
        for one in [aim, Aim(PartName.PROPULSION)] if aloft else [aim]:
            hurt(
                self.play,
                Rule.POWER,
                thing,
                wound,
                aim=one,
                saved=saved,
                dice=dice,
                attacker=caster,
            )
