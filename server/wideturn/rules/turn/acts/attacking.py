"""A creature's attack, and her full attack."""

from typing import Annotated, NamedTuple

from msgspec import Meta
from msgspec.structs import replace

from wideturn.rules.combat.attacks import (
    Blow,
    aims_at,
    attack_check,
    extra_in_style,
    price_of_more,
    why_blocked,
    why_not_reach,
)
from wideturn.rules.combat.damage import victim_of
from wideturn.rules.combat.striking import strike
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.dice import Check
from wideturn.rules.engine.happenings import BeganFullAttack
from wideturn.rules.engine.play import Play
from wideturn.rules.model.attack import MAX_BLOWS, Attack, Attacks, blows_of, routine_of
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature, Feat
from wideturn.rules.model.fields import Id, Modifier
from wideturn.rules.model.grid import FEET
from wideturn.rules.model.modifiers import Stat
from wideturn.rules.model.parts import WHOLE, Aim, PartName, PullerNumber
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.terms import total
from wideturn.rules.model.turn_state import ActionsSpent, TurnState
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.act import Act, Offer
from wideturn.rules.turn.actions_left import in_words, why_unpaid
from wideturn.rules.turn.loading import FREE, time_to_load, unloaded, wield
from wideturn.rules.turn.rounds import is_on_turn

_VITAL = {Feat.VITAL_STRIKE: 1, Feat.IMPROVED_VITAL_STRIKE: 2, Feat.GREATER_VITAL_STRIKE: 3}


def _vital_dice(creature: Creature) -> int:
    return max((_VITAL.get(feat, 0) for feat in creature.feats), default=0)


class Assault(Act, frozen=True, kw_only=True):
    """What one attack and a full attack have in common."""

    flanking: bool = False
    allowed: Annotated[bool, Meta(description="The GM lets it through a wall.")] = False

    rule = Rule.ATTACK
    defence = "AC"

    def blows(self, board: Board, clock: TurnState) -> list[Blow]:
        raise NotImplementedError

    def later_blows(self, board: Board, clock: TurnState) -> Attacks | None:
        """Those that she has left after it. None if her turn has no such attack left."""
        raise NotImplementedError

    def why_not(self, board: Board, clock: TurnState) -> str | None:
        first, *rest = self.blows(board, clock)
        victim_of(first.target, first.aim)
        reasons = (why_not_reach(board, blow) for blow in (first, *rest))
        return next(filter(None, reasons), None) or (
            None if self.allowed else why_blocked(board, first)
        )

    def check(self, board: Board) -> Check:
        return attack_check(board, self.blows(board, TurnState())[0])

    def objection(self, board: Board, clock: TurnState) -> str | None:
        if not is_on_turn(board, clock, self.id):
            return None
        attacker, spent, blows = (
            self.actor(board),
            clock.spent_by(self.id),
            self.blows(board, clock),
        )
        if self.later_blows(board, clock) is None:
            left = ", ".join(f"{one.name} {one.bonus:+}".strip() for one in spent.blows)
            return f"The blows left are {left}" if left else "No attack is left this turn"
        mount, melee = board.mount_of(attacker), any(not one.attack.range for one in blows)
        if mount and mount.covered > FEET and melee and spent.attacks + len(blows) > 1:
            return "After a ride of more than 5 ft, a rider has one melee attack"
        return self._why_unloaded(board, clock, blows) or super().objection(board, clock)

    def _why_unloaded(self, board: Board, clock: TurnState, blows: list[Blow]) -> str | None:
        attacker, names = self.actor(board), [one.attack.name for one in blows]
        spent = clock.spent_by(self.id)
        if why_unpaid(spent, attacker, self.cost):
            return None
        for weapon in (one.attack for one in blows):
            time, name = time_to_load(attacker, weapon), weapon.name.lower()
            if time != FREE and names.count(weapon.name) > 1:
                return f"The {name} must be loaded after each shot"
            if (self.id, weapon.name) in clock.unloaded and why_unpaid(
                spent.plus(self.cost), attacker, time
            ):
                takes = in_words(FREE, attacker, time)
                return f"The {name} is not loaded, and that takes a {takes}"
        return None

    def loading(self, board: Board, clock: TurnState) -> ActionsSpent:
        """What it takes to load her weapon first."""
        empty = unloaded(clock, self.actor(board)) if clock.unloaded else []
        names = {one.attack.name for one in self.blows(board, clock)} if empty else ()
        return next(
            (time_to_load(self.actor(board), one) for one in empty if one.name in names), FREE
        )

    def price(self, board: Board, clock: TurnState) -> ActionsSpent:
        return self.cost.plus(self.loading(board, clock))

    def provokes(self, board: Board, clock: TurnState) -> bool:
        return any(one.attack.range and not one.attack.siege for one in self.blows(board, clock))

    def doing(self) -> str:
        return "by shooting"

    def leave(self, play: Play, blows: Attacks) -> None:
        """Notes those that she can still make this turn, the best first."""
        if play.clock.has_begun(self.id):
            blows = tuple(sorted(blows, key=lambda one: -one.bonus))
            play.clock = play.clock.with_spent(replace(play.clock.spent_by(self.id), blows=blows))


def full_attack(creature: Creature, routine: Attacks) -> Attacks:
    """Its blows, with any extra attack last.

    Effects give one between them. One that is only for melee or ranged attacks, as Rapid Shot is,
    gives one more.
    """
    blows = blows_of(routine)
    anywhere = total(creature.modifiers(Stat.EXTRA_ATTACK)) > 0
    extra = anywhere + bool(extra_in_style(creature, blows[0]))
    return blows + blows[:1] * extra


class Strike(Assault, frozen=True, tag="attack"):
    """One blow. It can be the first of a full attack, or a later one."""

    target: Id
    attack: Attack
    part: PartName = PartName.HULL
    puller: PullerNumber = 0
    modifier: Modifier = 0
    total: Annotated[Modifier | None, Meta(description="Typed, in place of d20 and bonus.")] = None
    natural_20: bool = False
    vital: Annotated[bool, Meta(description="A Vital Strike, which no blow follows.")] = False
    alone: Annotated[
        bool, Meta(description="No blow follows it, so it pays for no extra attack.")
    ] = False

    cost = ActionsSpent(attacks=1)

    def blows(self, board: Board, clock: TurnState) -> list[Blow]:
        attacker, target, aim = (
            self.actor(board),
            board.thing(self.target),
            Aim(self.part, self.puller),
        )
        blow = Blow(attacker, self.attack, target, aim, self.modifier, self.total, self.flanking)
        if self.vital or self.alone:
            blow = blow._replace(vital=_vital_dice(attacker) * self.vital, alone=True)
        return [blow]

    def later_blows(self, board: Board, clock: TurnState) -> Attacks | None:
        attacker, spent, own = (
            self.actor(board),
            clock.spent_by(self.id),
            blows_of((self.attack,))[0],
        )
        left = spent.blows
        if self.vital or self.alone:
            return None if spent.attacks else ()
        if not spent.attacks:
            # A typed total stands for whichever weapon she likes, so her longest routine is open.
            weapons = attacker.attacks if self.total is not None else ()
            routines = (routine_of(attacker.attacks, one) for one in weapons or (self.attack,))
            left = max((full_attack(attacker, one) for one in routines), key=len)
        if not left or (self.total is None and own not in left):
            return None
        place = left.index(own) if own in left else 0
        return left[:place] + left[place + 1 :]

    def do(self, play: Play) -> None:
        later = self.later_blows(play.board, play.clock)
        super().do(play)
        self.leave(play, later or ())

    def carry_out(self, play: Play) -> None:
        strike(play, self.rule, self.blows(play.board, play.clock)[0], natural_20=self.natural_20)
        if self.total is None:  # A typed total stands for whichever weapon she likes.
            wield(play, self.actor(play.board), self.attack)


class FullAttack(Assault, frozen=True):
    """Every blow of a routine, at one target. When that drops, the rest wait for another: they are
    then the `attacks` of a new full attack, which costs nothing more.
    """

    target: Id
    attacks: Annotated[tuple[Attack, ...], Meta(min_length=1, max_length=MAX_BLOWS + 2)]
    part: PartName = PartName.HULL
    puller: PullerNumber = 0
    modifier: Modifier = 0

    rule = Rule.FULL_ATTACK
    cost = ActionsSpent(attacks=2)

    def goes_on(self, clock: TurnState) -> bool:
        return self.attacks == clock.spent_by(self.id).blows

    def blows(self, board: Board, clock: TurnState) -> list[Blow]:
        attacker, target, aim = (
            self.actor(board),
            board.thing(self.target),
            Aim(self.part, self.puller),
        )
        goes_on = self.goes_on(clock)
        attacks = self.attacks if goes_on else full_attack(attacker, self.attacks)
        first, *rest = (
            Blow(attacker, one, target, aim, self.modifier, None, self.flanking) for one in attacks
        )
        many = Feat.MANYSHOT in attacker.feats and first.attack.is_bow and not goes_on
        return [first._replace(arrows=2) if many else first, *rest]

    def check(self, board: Board) -> Check:
        return attack_check(
            board, replace(self, attacks=self.attacks[:1]).blows(board, TurnState())[0]
        )

    def later_blows(self, board: Board, clock: TurnState) -> Attacks | None:
        return () if self.goes_on(clock) or not clock.spent_by(self.id).attacks else None

    def carry_out(self, play: Play) -> None:
        blows, results = self.blows(play.board, play.clock), list[str]()
        with play.all_at_once(BeganFullAttack(self.rule, self.id, self.target)):
            for number, blow in enumerate(blows, 1):
                so_far = f", after {', '.join(results)}" * bool(results)
                now = blow._replace(attacker=play.now(blow.attacker), target=play.now(blow.target))
                made = strike(
                    play, Rule.ATTACK, now, which=f" (blow {number} of {len(blows)}{so_far})"
                )
                wield(play, self.actor(play.board), blow.attack)
                results.append("a hit" if made.hit else "a miss")
                if victim_of(play.now(blow.target), blow.aim).hp < 0:
                    break
        self.leave(play, tuple(blow.attack for blow in blows[len(results) :]))


class Stance(NamedTuple):
    """What her player adds to an attack."""

    modifier: int = 0
    flanking: bool = False
    allowed: bool = False
    """She is the GM, who can let it through a wall."""
    split: bool = False
    """Her one blow is the first of a full attack, whose others may go to other foes."""


_PLAIN = Stance()


def assaults(
    clock: TurnState, creature: Creature, target: str, aim: Aim, attack: Attack, split: bool = False
) -> list[Assault]:
    """With one weapon: its next blow, and the full attack if that is more than one."""
    left, routine = clock.spent_by(creature.id).blows, routine_of(creature.attacks, attack)
    same = [one for one in left if (one.name, one.damage) == (attack.name, attack.damage)]
    single = not (split or clock.spent_by(creature.id).attacks)
    vital = single and bool(_vital_dice(creature)) and not attack.siege
    alone = single and bool(price_of_more(creature, attack))
    found: list[Assault] = [
        Strike(creature.id, target, same[0] if same else attack, *aim, vital=vital, alone=alone)
    ]
    if len(left if same else full_attack(creature, routine)) > 1:
        found.append(FullAttack(creature.id, target, left if same else routine, *aim))
    return found


def attack_offers(
    board: Board,
    clock: TurnState,
    creature: Creature,
    target: Thing,
    attack: Attack,
    stance: Stance = _PLAIN,
) -> list[Offer]:
    """With one weapon, at a vehicle's driver and at each part."""
    aims = [(target.id, aim) for aim in aims_at(target)]
    if isinstance(target, Vehicle) and (driver := board.driver(target)) and driver != creature:
        aims.insert(0, (driver.id, WHOLE))

    def offer(deed: Assault) -> Offer:
        assert isinstance(deed, Strike | FullAttack)
        deed = replace(deed, modifier=stance.modifier, flanking=stance.flanking)
        found = deed.offer(board, clock)
        if stance.allowed and found.why_not:
            waived = replace(deed, allowed=True).offer(board, clock)
            return found if waived.why_not else waived._replace(objection=found.why_not)
        return found

    found = (assaults(clock, creature, id, aim, attack, stance.split) for id, aim in aims)
    return [offer(deed) for deeds in found for deed in deeds]
